// Pictures in the editor, and the slingshot example's levels, which are what these gestures make.
#include "tests/unit/editor/hands.h"

#define FLAG_2D                                                                                                        \
    WORLD_2D                                                                                                           \
    "picture = LoadImage(\"flag.bmp\")\nflag = CreatePhysicsBody2D(world, 200, 200)\n"                                 \
    "PhysicsBodyImage flag, picture\npole = PhysicsBodyRect(flag, 20, 100)\nPhysicsShapeName pole, \"wood\"\n"         \
    "PhysicsShapeOffset pole, -90, 0\n"

static void save_flag(void) {
    run_basic("i = CreateImage(200, 100) : SetBuffer ImageBuffer(i) : Rect 0, 0, 20, 100 : SaveImage i, \"flag.bmp\"\n"
              "CreateDir \"art\" : SaveImage i, \"art/other.png\"",
              "");
}

static void assert_bounds(const char *variable, float left, float top, float right, float bottom) {
    int32_t body = edited(variable);
    ASSERT_VEC3_NEAR(vec3(PhysicsBodyMinX(body), PhysicsBodyMinY(body), 0), vec3(left, top, 0), 0.05);
    ASSERT_VEC3_NEAR(vec3(PhysicsBodyMaxX(body), PhysicsBodyMaxY(body), 0), vec3(right, bottom, 0), 0.05);
}

TEST_EACH(grips_resize_and_mirror_a_picture_with_its_collider, 2) {
    save_flag();
    begin(FLAG_2D);
    click(pixel_of(110, 200, 0));
    if (_i)
        click_in_panel(100, "Replaces the body's shapes");
    drag(LEFT, pixel_of(300, 250, 0), pixel_of(200, 200, 0));
    ASSERT_CONTAINS(edited_text(), "PhysicsBodyImageScale flag, 0.5, 0.5\n");
    assert_bounds("flag", 100, 150, 110, 200);
    drag(LEFT, pixel_of(200, 175, 0), pixel_of(50, 175, 0));
    ASSERT_CONTAINS(edited_text(), "PhysicsBodyImageScale flag, -0.25, 0.5\n");
    assert_bounds("flag", 95, 150, 100, 200);
    click_in_panel(0, "Turns the picture and the shapes over");
    assert_bounds("flag", 50, 150, 55, 200);
    for (int32_t i = 0; i < 3 + _i; i++)
        press_with_control(KEY_Z);
    ck_assert_str_eq(edited_text(), FLAG_2D);
}

TEST(a_mirrored_chain_is_still_solid_from_above) {
    begin(WORLD_2D "hill = CreatePhysicsBody2D(world, 200, 200, PHYSICS_STATIC)\ng = CreatePhysicsGeometry()\n"
                   "AddPhysicsVertex g, -50, 0\nAddPhysicsVertex g, 150, 0\nPhysicsBodyChain hill, g\n"
                   "ball = CreatePhysicsBody2D(world, 100, 150)\nPhysicsBodyCircle ball, 20\n");
    click(pixel_of(300, 200, 0));
    click_in_panel(0, "Turns the picture and the shapes over");
    run_edited(60);
    ASSERT_NEAR(PhysicsBodyY(edited("ball")), 190, 0.5);
}

TEST(fitting_and_copying_keep_a_shapes_variable_and_name) {
    save_flag();
    begin(FLAG_2D);
    click(pixel_of(110, 200, 0));
    click_in_panel(100, "Replaces the body's shapes");
    ASSERT(PhysicsShapeType(edited("pole")) == PHYSICS_POLYGON);
    press_with_control(KEY_D);
    ck_assert_str_eq(GetPhysicsShapeName(edited("pole")), "wood");
    ck_assert_str_eq(GetPhysicsShapeName(GetPhysicsShape(edited("flag2"), 1)), "wood");
}

TEST(the_browser_shows_pictures_and_goes_into_folders) {
    save_flag();
    begin(WORLD_2D);
    choose_tool(SHAPE_TOOLS_TOP, IMAGE_TOOL);
    click(pixel_of(100, 100, 0));
    frame_draw(&editor);
    ASSERT(editor.browser.entries.count == 3 && editor.browser.entries.items[0].thumbnail.width == 80);
    click_picture("art");
    click_picture("other.png");
    ASSERT_CONTAINS(edited_text(), "LoadImage(\"art/other.png\")");
}

TEST(a_copy_is_pasted_into_a_scene_in_another_folder_with_its_picture_and_joints) {
    save_flag();
    begin(FLAG_2D "CreatePhysicsHingeJoint2D 0, flag, 110, 150\nother = CreatePhysicsBody2D(world, 0, "
                  "0)\nPhysicsBodyIgnore flag, other, True\n");
    press_with_control(KEY_V);
    ASSERT_CONTAINS(editor.notice, "Nothing has been copied");
    click(pixel_of(110, 200, 0));
    press_with_control(KEY_X);
    ASSERT(!strstr(edited_text(), "flag"));
    begin_named("art/second.bb", "w = CreatePhysicsWorld2D()\n");
    press_with_control(KEY_V);
    press_with_control(KEY_V);
    ASSERT_CONTAINS(edited_text(), "LoadImage(\"../flag.bmp\")\nflag = CreatePhysicsBody2D(w, 200, 200)\n");
    ASSERT_CONTAINS(edited_text(), "CreatePhysicsHingeJoint2D 0, flag2, 130, 170\n");
    ASSERT(GetPhysicsBodyImage(edited("flag2")));
    begin(WORLD_3D);
    press_with_control(KEY_V);
    ASSERT_CONTAINS(editor.notice, "What was copied is 2D");
}

enum { FIT_RECT = -100, FIT_CIRCLE = -30, STATIC_BUTTON = 0 };

static CanvasPoint at(float x, float y) {
    return pixel_of(x, y, 0);
}

static void place_picture(const char *name, float x, float y, int32_t fit) {
    choose_tool(SHAPE_TOOLS_TOP, IMAGE_TOOL);
    click(at(x, y));
    click_picture(name);
    click_in_panel(fit, "Replaces the body's shapes");
}

// The copy lands 20 pixels down and to the right, and is dragged from there.
static void copy_to(float from_x, float from_y, float x, float y) {
    click(at(20, 20));
    click(at(from_x, from_y));
    click_in_bar("Ctrl+D");
    drag(LEFT, at(from_x + 20, from_y + 20), at(x, y));
}

// By the knob above a plank.
static void lay_flat(float x, float y) {
    drag(LEFT, at(x, y - 85), at(x + 85, y));
}

static void begin_level(int32_t level) {
    begin_named(test_format("level%d.bb", level), "; A level of slingshot.bb. Change it with tumble edit.\n" WORLD_2D);
    ASSERT(frame_fit(&editor, (WindowSize){EDITOR_FIRST_WIDTH, EDITOR_FIRST_HEIGHT, 1}));
    if (level > 1)
        click_in_bar("Ctrl+V");
}

static void end_level(int32_t level) {
    const char *name = test_format("level%d.bb", level), *made = test_format(BUILD_FOLDER "/%s", name);
    click_in_bar("Ctrl+S");
    ProgramRun run = run_shell("cp '%s' %s && diff examples/slingshot/%s %s", scratch_path(name), made, name, made);
    ASSERT_THAT(run.status == 0, "%s differs from the example:\n%.2000s%s", made, run.out, run.err);
}

static void build_hut(void) {
    choose_tool(SHAPE_TOOLS_TOP, RECTANGLE_TOOL);
    drag(LEFT, at(0, 540), at(800, 600));
    click_in_panel(STATIC_BUTTON, "A body that never moves");
    click_in_panel(0, "Fills a shape with an image");
    click_picture("earth.png");
    place_picture("sling.png", 130, 490, FIT_RECT);
    click_in_panel(STATIC_BUTTON, "A body that never moves");
    // The pig's picture is 512 pixels wide.
    place_picture("pig.png", 400, 280, FIT_CIRCLE);
    drag(LEFT, at(656, 536), at(184, 64));
    drag(LEFT, at(164, 44), at(600, 520));
    place_picture("plank.png", 560, 490, FIT_RECT);
    copy_to(560, 490, 640, 490);
    copy_to(640, 490, 600, 330);
    lay_flat(600, 330);
    drag(LEFT, at(600, 330), at(600, 430));
    drag(LEFT, at(850, 650), at(-10, 10));
}

TEST(the_slingshot_games_levels_are_built_with_the_mouse_alone) {
    run_shell("cp examples/slingshot/*.png '%s'", scratch_path(""));
    begin_level(1);
    build_hut();
    click_in_bar("Ctrl+C");
    end_level(1);

    begin_level(2);
    copy_to(560, 490, 560, 370);
    copy_to(640, 490, 640, 370);
    copy_to(600, 430, 600, 310);
    copy_to(600, 520, 600, 400);
    place_picture("stone.png", 480, 520, FIT_RECT);
    copy_to(480, 520, 480, 480);
    end_level(2);

    begin_level(3);
    copy_to(600, 520, 600, 400);
    copy_to(600, 520, 730, 520);
    place_picture("stone.png", 420, 520, FIT_RECT);
    copy_to(420, 520, 420, 480);
    copy_to(420, 480, 420, 440);
    copy_to(420, 440, 480, 330);
    choose_tool(JOINT_TOOLS_TOP, DISTANCE_TOOL);
    click(at(480, 120));
    click(at(480, 330));
    end_level(3);
}
