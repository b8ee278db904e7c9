// LoadPhysicsScene, and what is said when a scene is included wrongly.
#include "tests/unit/editor/scenes.h"
#include "commands/graphics/levels/scene_words.h"
#include "tests/unit/screen/fixture.h"

#define SWING_2D                                                                                                       \
    WORLD_2D "bob = CreatePhysicsBody2D(world, 100, 50)\nPhysicsBodyCircle bob, 20\n"                                  \
             "cord = CreatePhysicsDistanceJoint(0, bob, 0, 0, 0, 100, 50, 0)\n"                                        \
             "door = CreatePhysicsBody2D(world, 300, 0)\nPhysicsBodyRect door, 80, 10\n"                               \
             "hinge = CreatePhysicsHingeJoint2D(0, door, 260, 0)\nPhysicsJointFrame hinge, 0, 260, 5, 0\n"             \
             "hero = CreatePhysicsCharacter(world, 0, 20, 40)\nPhysicsBodyName hero, \"player\"\n"
#define PICTURE_2D                                                                                                     \
    WORLD_2D "picture = LoadImage(\"Dot.bmp\")\ndot = CreatePhysicsBody2D(world, 1, 1)\nPhysicsBodyImage dot, "        \
             "picture\n"
#define SAVE_DOT "i = CreateImage(2, 2) : WritePixel 0, 0, $FF0000, ImageBuffer(i) : SaveImage i, \"dot.bmp\"\n"

static const char *write_scene(const char *text) {
    return scratch_write("scene.bb", text, strlen(text));
}

TEST(the_loader_knows_every_command_that_the_editor_writes) {
    for (int32_t i = 0; i < all_command_count; i++)
        ASSERT_THAT(command_belongs_in_scene(all_commands[i]) == (scene_command_named(all_commands[i]->name) != NULL),
                    "%s", all_commands[i]->name);
}

TEST(a_loaded_scene_runs_bit_for_bit_as_an_included_one_and_its_log_verifies) {
    write_scene(SWING_2D);
    const char *steps = "\nFor i = 1 To 60 : StepPhysics world : Next : Print PhysicsWorldHash(world)";
    ProgramRun included = run_basic(test_format("Include \"scene.bb\"%s", steps), "");
    ProgramRun loaded = run_basic(test_format(WORLD_2D "LoadPhysicsScene world, \"SCENE.BB\"%s", steps),
                                  test_format("--record '%s'", scratch_path("run.tumble")));
    ASSERT_THAT(loaded.status == 0 && *loaded.out, "%s", loaded.err);
    ck_assert_str_eq(loaded.out, included.out);
    ASSERT(run_shell("$TUMBLE replay '%s' --verify", scratch_path("run.tumble")).status == 0);
    ASSERT(CountPhysicsReplayWorlds(OpenPhysicsReplay(scratch_path("run.tumble"))) == 1);
}

TEST(a_moved_copy_keeps_its_distance_from_the_first) {
    screen_test_begin((SessionOptions){0});
    int32_t world = CreatePhysicsWorld2D(50, 0, 9.8f);
    ASSERT(LoadPhysicsScene(world, write_scene(SWING_2D), 0, 0, 0) == 3);
    ASSERT(LoadPhysicsScene(world, scratch_path("scene.bb"), 1000, -300, 0) == 3);
    ASSERT(FindPhysicsBody(world, "bob") == GetPhysicsBody(world, 1) && FindPhysicsBody(world, "player") &&
           FindPhysicsJoint(world, "hinge"));
    for (int32_t step = 0; step < 20; step++)
        StepPhysics(world, 1.0f / 60, 4);
    for (int32_t i = 1; i <= 3; i++) {
        ASSERT_NEAR(PhysicsBodyX(GetPhysicsBody(world, i + 3)) - PhysicsBodyX(GetPhysicsBody(world, i)), 1000, 0.1);
        ASSERT_NEAR(PhysicsBodyY(GetPhysicsBody(world, i + 3)) - PhysicsBodyY(GetPhysicsBody(world, i)), -300, 0.1);
    }
}

TEST(gravity_is_taken_only_from_a_scene_that_changes_it) {
    screen_test_begin((SessionOptions){0});
    int32_t world = CreatePhysicsWorld(0, -1, 0);
    LoadPhysicsScene(world, write_scene(WORLD_3D "a = CreatePhysicsBody(world, 0)\n"), 1, 2, 3);
    ASSERT(PhysicsWorldGravityY(world) == -1 && PhysicsBodyZ(FindPhysicsBody(world, "a")) == 3);
    LoadPhysicsScene(world, write_scene("w = CreatePhysicsWorld(0, -20, 0)"), 0, 0, 0);
    ASSERT(PhysicsWorldGravityY(world) == -20);
}

TEST(a_bad_line_is_named_and_adds_nothing) {
    static const char *const cases[][2] = {
        {SWING_2D "DeleteFile \"scene.bb\"",
         "scene.bb:11: this line is other code than a scene's: DeleteFile is not one"},
        {SWING_2D "\r\nPhysicsBodyCircle bob, -1\r\n", "scene.bb:12: PhysicsBodyCircle: diameter must be"},
        {SWING_2D "PhysicsBodyCircle bobb, 1",
         "body of PhysicsBodyCircle must be a variable that an earlier line sets"},
        {SWING_2D "PhysicsBodyCircle bob, Rnd(9)", "diameter of PhysicsBodyCircle must be a plain number"},
        {SWING_2D "PhysicsBodyRect bob, 1", "too few arguments"},
        {SWING_2D "Include \"scene.bb\"", "scene.bb:11: this line is other code"},
        {SWING_2D WORLD_2D, "scene.bb:11: this line makes a second world"},
        {WORLD_3D, "scene.bb:1: this is a 3D scene"},
        {"; nothing", "is not a scene"}};
    screen_test_begin((SessionOptions){0});
    screen_test_expect_errors();
    int32_t world = CreatePhysicsWorld2D(50, 0, 9.8f);
    const char *hash = test_format("%s", PhysicsWorldHash(world));
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT(LoadPhysicsScene(world, write_scene(cases[i][0]), 0, 0, 0) == 0);
        ASSERT_REFUSED(cases[i][1]);
        ck_assert_str_eq(PhysicsWorldHash(world), hash);
    }
    LoadPhysicsScene(world, "absent.bb", 0, 0, 0);
    ASSERT_REFUSED("\"absent.bb\" does not exist");
}

TEST(pictures_are_found_beside_the_scene_and_read_once) {
    run_basic(SAVE_DOT, "");
    screen_test_graphics(3, 2);
    int32_t world = CreatePhysicsWorld2D(50, 0, 0);
    LoadPhysicsScene(world, write_scene(PICTURE_2D), 0, 0, 0);
    LoadPhysicsScene(world, scratch_path("scene.bb"), 2, 1, 0);
    ASSERT(GetPhysicsBodyImage(GetPhysicsBody(world, 1)) == GetPhysicsBodyImage(GetPhysicsBody(world, 2)));
    DrawPhysicsImages(world);
    ASSERT_PICTURE("r.. ..r");
    FreeImage(GetPhysicsBodyImage(GetPhysicsBody(world, 1)));
    LoadPhysicsScene(world, scratch_path("scene.bb"), 0, 0, 0);
    ASSERT(GetPhysicsBodyImage(GetPhysicsBody(world, 3)));
}

TEST(running_out_of_memory_at_any_point_adds_no_body) {
    screen_test_begin((SessionOptions){0});
    screen_test_expect_errors();
    const char *path = write_scene(SWING_2D);
    for (int32_t nth = 1, count = 0; !count; nth++) {
        int32_t world = CreatePhysicsWorld2D(50, 0, 9.8f);
        memory_fail_request(nth);
        count = LoadPhysicsScene(world, path, 1, 1, 0);
        memory_fail_request(0);
        ASSERT_THAT(CountPhysicsBodies(world) == count, "with request %d failing", nth);
        FreePhysicsWorld(world);
    }
}

TEST(including_a_scene_before_graphics_or_twice_is_explained) {
    run_basic(SAVE_DOT, "");
    write_scene(PICTURE_2D);
    ASSERT_CONTAINS(run_basic("Include \"scene.bb\"\nGraphics 64, 64\nDrawPhysicsImages world", "").err,
                    "loaded before Graphics");
    ASSERT_CONTAINS(run_basic("Include \"scene.bb\"\nInclude \"scene.bb\"", "").err, "use LoadPhysicsScene");
    ck_assert_str_eq(run_basic("Graphics 64, 64\nInclude \"scene.bb\"\nDrawPhysicsImages world", "").err, "");
}

// As the editor writes a path from a saved world: on the world or on a body, with both of its frames.
TEST_EACH(a_path_with_frames_is_moved_once_by_loading_and_by_the_editor, 4) {
    const char *scene = test_format(
        "w = CreatePhysicsWorld(0, 0, 0)\ntram = CreatePhysicsBody(w, 0)\nPhysicsBodyPosition tram, 1, 2, 0\n"
        "deck = CreatePhysicsBody(w, 0, PHYSICS_STATIC)\ng = CreatePhysicsGeometry()\nAddPhysicsVertex g, -5, 0\n"
        "AddPhysicsVertex g, 5, 0\npath = CreatePhysicsPathJoint(%s, tram, g)\n"
        "PhysicsJointFrame path, 0, 1, 0, 0, 0, 0, 90\nPhysicsJointFrame path, 1, 0, 0, 0\n",
        _i % 2 ? "deck" : "0");
    Vec3 shift = {30, 10, 4};
    int32_t world = CreatePhysicsWorld(0, 0, 0);
    if (_i < 2) {
        LoadPhysicsScene(world, write_scene(scene), shift.x, shift.y, shift.z);
    } else {
        open_scene(scene);
        int32_t bodies[] = {object_named("tram"), object_named("deck")};
        edit_move(&model, &(IntArray){bodies, 2, 2}, (Movement){.turn = QUAT_IDENTITY, .shift = shift});
        commit();
        LoadPhysicsScene(world, write_scene(scene_text()), 0, 0, 0);
    }
    int32_t path = FindPhysicsJoint(world, "path");
    ASSERT_VEC3_NEAR(vec3(PhysicsJointAnchorX(path, 0), PhysicsJointAnchorY(path, 0), PhysicsJointAnchorZ(path, 0)),
                     vec3_add(vec3(1, 2, 0), shift), 1e-3);
}

TEST(a_level_that_is_loaded_again_has_no_holes_in_its_pictures) {
    run_basic("i = CreateImage(40, 40) : SetBuffer ImageBuffer(i) : Rect 0, 0, 40, 40 : SaveImage i, \"dot.bmp\"", "");
    screen_test_graphics(3, 2);
    write_scene(PICTURE_2D "PhysicsBodyRect dot, 40, 40\n");
    for (int32_t round = 0; round < 2; round++) {
        int32_t world = CreatePhysicsWorld2D(50, 0, 0);
        LoadPhysicsScene(world, scratch_path("scene.bb"), 0, 0, 0);
        Cls();
        DrawPhysicsImages(world);
        ASSERT_PICTURE("### ###");
        CarvePhysicsBody(FindPhysicsBody(world, "dot"), 1, 1, 10);
        Cls();
        DrawPhysicsImages(world);
        ASSERT_PICTURE("... ...");
        FreePhysicsWorld(world);
    }
}

TEST(carving_a_body_leaves_a_fill_of_the_same_image_whole) {
    screen_test_graphics(3, 2);
    int32_t world = CreatePhysicsWorld2D(50, 0, 0), image = CreateImage(40, 40, 1);
    int32_t rock = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    WritePixel(20, 20, 0xFF0000, ImageBuffer(image, 0));
    PhysicsBodyRect(rock, 40, 40, 1);
    PhysicsBodyImage(rock, image, 0);
    PhysicsShapeImage(PhysicsBodyRect(CreatePhysicsBody2D(world, 99, 0, PHYSICS_STATIC), 40, 40, 1), image);
    CarvePhysicsBody(rock, 0, 0, 10);
    ASSERT((ReadPixel(20, 20, ImageBuffer(image, 0)) & 0xFFFFFF) == 0xFF0000);
    ASSERT((ReadPixel(20, 20, ImageBuffer(GetPhysicsBodyImage(rock), 0)) & 0xFFFFFF) == 0);
}
