// The panel, the list and the window's size, by gestures.
#include <stdlib.h>

#include "commands/tools/editor/model/game_screen.h"
#include "commands/tools/editor/rulers.h"
#include "tests/unit/editor/hands.h"

#define HINGED_2D TWO_BOXES_2D "hinge = CreatePhysicsHingeJoint2D(0, a, 50, 100)\n"

enum { DIALOG_LEFT = 290, DIALOG_FIRST_ROW = 246, DIALOG_COLUMN = 184 };

TEST(a_setting_changes_all_that_is_selected_and_is_undone_at_once) {
    const char *text =
        TWO_BOXES_2D "PhysicsBodyVelocity b, 1, 2\nc = CreatePhysicsBody2D(world, 500, 100)\nPhysicsBodyCircle c, 60\n";
    begin(text);
    press_with_control(KEY_A);
    type("/friction\r0.6\r");
    ASSERT(GetPhysicsShapeFriction(GetPhysicsShape(edited("c"), 1)) == 0.6f &&
           strstr(edited_text(), "Friction c_shape"));
    press_with_control(KEY_Z);
    ck_assert_str_eq(edited_text(), text);
    type("/velocity\r7\r");
    ASSERT_CONTAINS(edited_text(), "PhysicsBodyVelocity b, 7, 2\n");
    ASSERT_CONTAINS(edited_text(), "PhysicsBodyVelocity c, 7, 0\n");
    click_in_panel(198, "Takes this setting out");
    ASSERT(!strstr(edited_text(), "Velocity"));
    type("/width\r80\r");
    ASSERT_CONTAINS(edited_text(), "PhysicsBodyRect b, 80, 60\n");
    ASSERT_CONTAINS(editor.notice, "Changed 2 of 3");
    press(CHARACTER_ESCAPE);
    click_in_panel(0, "A body that never moves");
    ASSERT(GetPhysicsBodyType(edited("b")) == PHYSICS_STATIC && GetPhysicsBodyType(edited("c")) == PHYSICS_STATIC);
}

TEST(the_colour_is_the_one_that_is_drawn_and_is_picked_with_a_click) {
    begin(TWO_BOXES_2D);
    CanvasPoint inside = pixel_of(315, 115, 0);
    int32_t drawn = color_at((int32_t)inside.x, (int32_t)inside.y, 0);
    click(inside);
    type("/color\r");
    ASSERT(strtol(editor.panel.box.text, NULL, 10) == drawn >> 16);
    select_too(pixel_of(100, 100, 0));
    click_in_panel(0, "pick a colour");
    click((CanvasPoint){DIALOG_LEFT, DIALOG_FIRST_ROW + 4 * 26});
    ASSERT_CONTAINS(edited_text(), "PhysicsBodyColor a, 236, 19, 19\n");
    ASSERT_CONTAINS(edited_text(), "PhysicsBodyColor b, 236, 19, 19\n");
}

TEST(a_vertex_is_typed) {
    begin(WORLD_2D
          "a = CreatePhysicsBody2D(world, 100, 100)\ng = CreatePhysicsGeometry()\nAddPhysicsVertex g, -50, 50\n"
          "AddPhysicsVertex g, 50, 50\nAddPhysicsVertex g, 0, -50\nPhysicsBodyPolygon a, g\n");
    click(pixel_of(100, 110, 0));
    type("/vertex\r\t\t72.5\t61\r");
    ASSERT_CONTAINS(edited_text(), "AddPhysicsVertex g, 72.5, 61\n");
}

TEST(a_joints_body_is_picked_from_a_list_even_one_that_is_made_later) {
    begin(HINGED_2D "PhysicsJointName hinge, \"h\"\nlate = CreatePhysicsBody2D(world, 0, 100)\n");
    click(pixel_of(50, 100, 0));
    click_in_panel(0, "CreatePhysicsHingeJoint2D, a");
    click((CanvasPoint){DIALOG_LEFT + 2 * DIALOG_COLUMN, DIALOG_FIRST_ROW});
    ASSERT(PhysicsJointBodyA(edited("hinge")) == edited("late") && strstr(edited_text(), "PhysicsJointName hinge"));
    click_in_panel(0, "CreatePhysicsHingeJoint2D, a");
    click((CanvasPoint){DIALOG_LEFT, DIALOG_FIRST_ROW});
    ASSERT(PhysicsJointBodyA(edited("hinge")) == 0);
}

TEST(angles_are_shown_and_typed_in_degrees) {
    begin(HINGED_2D
          "PhysicsHingeJointLimit hinge, True, -0.5236, 1\nhero = CreatePhysicsCharacter(world, 0, 20, 40)\n");
    click(pixel_of(50, 100, 0));
    type("/limit\r\t");
    ck_assert_str_eq(editor.panel.box.text, "-30");
    type("\t90\r");
    ASSERT_CONTAINS(edited_text(), "hinge, True, -0.5236, 1.5708\n");
    click(pixel_of(0, 0, 0));
    type("/limits\r100\r");
    ASSERT_CONTAINS(editor.notice, "max_slope must be between 0 and 90.01 degrees, not 100");
}

TEST(common_settings_are_in_view_without_scrolling) {
    static const char *const common[] = {"PhysicsBodyName",        "PhysicsBodyColor, red", "PhysicsBodyMass",
                                         "PhysicsBodyRect, width", "PhysicsShapeFriction",  "PhysicsShapeRestitution",
                                         "PhysicsShapeSensor"};
    begin(TWO_BOXES_2D);
    click(pixel_of(100, 100, 0));
    int32_t found = 0;
    for (int32_t y = PANEL_TOP + 10; y < scene_bottom() && found < COUNT_OF(common); y += PANEL_ROW) {
        move_to(FIELD_X + 60, y);
        found += strstr(editor.hint, common[found]) != NULL;
    }
    ASSERT(found == COUNT_OF(common));
}

TEST(the_list_follows_the_selection_and_its_bar_is_dragged) {
    enum { LIST_TOP = 350, LAST_ROW_Y = LIST_TOP + 16 * 18 + 9 };
    const char *text = WORLD_2D;
    for (int32_t i = 0; i < 50; i++)
        text =
            test_format("%sb%d = CreatePhysicsBody2D(world, %d, 0)\nPhysicsBodyCircle b%d, 20\n", text, i, 20 * i, i);
    begin(text);
    click(pixel_of(20 * 40, 0, 0));
    frame_draw(&editor);
    ASSERT(color_at(2, LAST_ROW_Y, 0) == (SELECTED_FACE & PIXEL_RGB));
    drag(LEFT, (CanvasPoint){SCENE_LEFT - 3, 500}, (CanvasPoint){SCENE_LEFT - 30, 690});
    click((CanvasPoint){40, LAST_ROW_Y});
    ASSERT(editor_first_selected(&editor) == document_variable(&editor.model.document, "b49"));
}

TEST(the_screens_outline_is_chosen_and_kept_and_the_pointers_place_is_shown) {
    begin(WORLD_2D);
    click_in_panel(0, "The size of the outline");
    click((CanvasPoint){DIALOG_LEFT, DIALOG_FIRST_ROW + 16});
    begin(edited_text());
    ASSERT(game_screen_of(&editor.model.document).width == 320);
    point_at(pixel_of(123, 45, 0));
    frame_draw(&editor);
    char place[32];
    ASSERT(rulers_describe_pointer(&editor, place, sizeof place));
    ck_assert_str_eq(place, "123, 45");
    ASSERT((color_at(SCENE_LEFT + 320, SCENE_TOP + 125, 0) & 255) > 100 &&
           (color_at(SCENE_LEFT + 325, SCENE_TOP + 125, 0) & 255) < 60);
    // The ruler marks the pointer, and every hundred pixels.
    ASSERT(color_at(SCENE_LEFT + 123, scene_bottom() - 1, 0) == (EDITOR_MARK & PIXEL_RGB));
    ASSERT(color_at(SCENE_LEFT + 200, scene_bottom() - 1, 0) == (WIDGET_FAINT & PIXEL_RGB));
}

TEST_EACH(a_larger_window_gives_the_scene_the_room_and_a_denser_one_enlarges_all, 2) {
    begin(WORLD_2D);
    int32_t density = _i + 1;
    ASSERT(frame_fit(&editor, (WindowSize){1500 * density, 800 * density, (float)density}));
    ASSERT(!frame_fit(&editor, (WindowSize){1500 * density, 800 * density, (float)density}));
    ASSERT(GraphicsWidth() == 1500 * density && scene_right() == 1500 - PANEL_WIDTH);
    click((CanvasPoint){124 * (float)density, 72 * (float)density});
    click((CanvasPoint){1070 * (float)density, 740 * (float)density});
    ASSERT_CONTAINS(edited_text(), "circle1 = CreatePhysicsBody2D(world, 900, 700)");
}
