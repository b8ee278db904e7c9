// Changing a scene: history, settings, grips and joints.
#include "commands/tools/editor/model/assemblies.h"
#include "commands/tools/editor/model/copying.h"
#include "commands/tools/editor/model/ropes.h"
#include "commands/tools/editor/model/settings.h"
#include "core/dynamics/joints/families.h"
#include "tests/unit/editor/scenes.h"

#define DOOR_2D                                                                                                        \
    WORLD_2D "door = CreatePhysicsBody2D(world, 100, 0)\nPhysicsBodyRect door, 60, 20\n\n"                             \
             "hinge = CreatePhysicsHingeJoint2D(0, door, 70, 0)\nPhysicsHingeJointLimit hinge, True, 0, 1\n"
#define CHAIN_2D                                                                                                       \
    WORLD_2D                                                                                                           \
    "hill = CreatePhysicsBody2D(world, 10, 0, PHYSICS_STATIC)\np = CreatePhysicsGeometry()\n"                          \
    "AddPhysicsVertex p, 0, 0\nAddPhysicsVertex p, 50, 0\nAddPhysicsVertex p, 90, 40\nPhysicsBodyChain hill, p\n"

TEST(every_step_of_a_long_history_comes_back) {
    enum { STEPS = 200 };
    const char *texts[STEPS + 1];
    TestRandom random = {7};
    open_scene(DOOR_2D);
    texts[0] = scene_text();
    for (int32_t step = 1; step <= STEPS; step++) {
        IntArray *selection = selection_of("door");
        int32_t choice = test_random_int(&random, 0, 2), copy = document_variable(&model.document, "door2");
        if (choice == 0 && copy)
            edit_delete(&model, copy);
        else if (choice == 0)
            edit_duplicate(&model, selection);
        else
            edit_move(&model, selection, (Movement){.shift = {1, 0, 0}, .turn = quat_from_euler(0, 0, (float)choice)});
        commit();
        texts[step] = scene_text();
    }
    for (int32_t step = STEPS - 1; step >= 0; step--)
        ASSERT(model_undo(&model) && strcmp(scene_text(), texts[step]) == 0);
    ASSERT(!model_undo(&model));
    for (int32_t step = 1; step <= STEPS; step++)
        ASSERT(model_redo(&model) && strcmp(scene_text(), texts[step]) == 0);
    ASSERT(model_undo(&model));
    edit_delete(&model, object_named("door"));
    commit();
    ASSERT(!model_redo(&model));
}

TEST(a_refused_value_gives_the_commands_message_and_changes_nothing) {
    open_scene(DOOR_2D);
    SceneLine line = line_about("PhysicsBodyMass", object_named("door"));
    line.arguments[1].f = -1;
    edit_set(&model, line);
    ASSERT(!model_commit(&model));
    ASSERT_CONTAINS(model.message, "PhysicsBodyMass: kg must be");
    ck_assert_str_eq(scene_text(), DOOR_2D);
}

TEST(copies_take_their_joints_and_deleting_them_leaves_no_trace) {
    open_scene(DOOR_2D);
    edit_duplicate(&model, selection_of("door"));
    commit();
    ck_assert_int_eq(PhysicsJointBodyB(handle_named("hinge2")), handle_named("door2"));
    ASSERT_NEAR(GetPhysicsHingeJointLimit(handle_named("hinge2"), 3), 1, 0);
    edit_delete(&model, object_named("door2"));
    commit();
    ck_assert_str_eq(scene_text(), DOOR_2D);
    open_scene(CHAIN_2D);
    edit_duplicate(&model, selection_of("hill"));
    commit();
    drag_grip("hill2", GRIP_VERTEX, vec3(100, 40, 0), vec3(100, 80, 0), 0);
    ASSERT_NEAR(PhysicsBodyMaxY(handle_named("hill2")) - PhysicsBodyMaxY(handle_named("hill")), 40, 0.01);
    edit_delete(&model, object_named("hill2"));
    commit();
    ck_assert_str_eq(scene_text(), CHAIN_2D);
}

TEST(a_copied_shape_stays_with_its_body) {
    open_scene(DOOR_2D);
    IntArray *selection = selection_of("door");
    selection->items[0] = edit_sole_shape(&model, selection->items[0]);
    edit_duplicate(&model, selection);
    edit_move(&model, selection, (Movement){.shift = {0, 20, 0}, .turn = QUAT_IDENTITY});
    commit();
    ASSERT_CONTAINS(
        scene_text(),
        "60, 20\ndoor_shape = PhysicsBodyRect(door, 60, 20)\nPhysicsShapeOffset door_shape, 0, 20\n\nhinge");
}

TEST(grips_resize_turn_and_set_limits_in_2d) {
    open_scene(DOOR_2D);
    drag_grip("door", GRIP_SIZE, vec3(130, 0, 0), vec3(152, 0, 0), 10);
    ASSERT_CONTAINS(scene_text(), "(world, 110, 0)\nPhysicsBodyRect door, 80, 20\n");
    drag_grip("hinge", GRIP_SWING, vec3(120, 0, 0), vec3(70, -50, 0), 10);
    ASSERT_CONTAINS(scene_text(), "hinge, True, -1.5708, 1\n");
    drag_grip("door", GRIP_TURN, vec3(110, -35, 0), vec3(200, 3, 0), 10);
    ASSERT_CONTAINS(scene_text(), "PhysicsBodyRotation door, 0, 0, 90\n");
    ASSERT_CONTAINS(scene_text(), "(0, door, 110, -40)");
    drag_grip("hinge", GRIP_POINT, vec3(110, -40, 0), vec3(108, -29, 0), 10);
    ASSERT_NEAR(PhysicsJointAnchorY(handle_named("hinge"), 1), -30, 1e-3);
}

TEST(grips_move_turn_resize_and_aim_in_3d) {
    open_scene(WORLD_3D
               "b = CreatePhysicsBody(world, 0)\nPhysicsBodyCapsule b, 1, 2\n"
               "rail = CreatePhysicsSliderJoint(0, b, 0, 0, 0, 1, 0, 0)\nPhysicsSliderJointLimit rail, True, 0, 2\n");
    drag_grip("b", GRIP_ARROW, vec3(0, 1, 0), vec3(0, 1.72f, 0), 0.1f);
    ASSERT_CONTAINS(scene_text(), "PhysicsBodyPosition b, 0, 0.7, 0\n");
    drag_grip("b", GRIP_SIZE, vec3(0, 0.7f, 0.5f), vec3(0, 0.7f, 1.5f), 0.1f);
    ASSERT_CONTAINS(scene_text(), "PhysicsBodyCapsule b, 3, 3\n");
    drag_grip("rail", GRIP_AXIS, vec3(1, 0.7f, 0), vec3(0.1f, 0.7f, 2), 0.1f);
    drag_grip("rail", GRIP_TRAVEL, vec3(0, 0.7f, 2), vec3(0, 0.7f, -3), 0.1f);
    ASSERT_CONTAINS(scene_text(), "(0, b, 0, 0.7, 0, 0, 0, 1)\nPhysicsSliderJointLimit rail, True, -3, 0\n");
    drag_grip("b", GRIP_TURN, vec3(-0.7071f, 0.7f, 0.7071f), vec3(-1, 0.7f, -1), 0.1f);
    ASSERT_CONTAINS(scene_text(), "PhysicsBodyRotation b, 0, 90, 0\n");
}

static int32_t add_ball(float x) {
    int32_t body = edit_add_body(&model, "ball1", vec3(x, 0, 0), BODY_DYNAMIC);
    edit_add_shape(&model, body,
                   &(ShapePlan){.command = model_is_planar(&model) ? "PhysicsBodyCircle" : "PhysicsBodySphere",
                                .size = {1, 0, 0}});
    return body;
}

static int32_t add_joint(int32_t type) {
    int32_t ends[2];
    const Vec3 points[] = {{0, 0, 0}, {8, 0, 0}};
    for (int32_t side = 0; side < 2; side++) {
        ends[side] = add_ball(points[side].x);
        if (type == JOINT_GEAR)
            ends[side] = edit_add_joint(&model, JOINT_HINGE, (int32_t[]){0, ends[side]}, points);
    }
    return edit_add_joint(&model, type, ends, points);
}

// Whatever the panel shows must be accepted when it is entered again, and be read back from the file.
static void enter_every_setting(int32_t object) {
    ShownSettings settings = {0};
    settings_list(&model, object, &settings);
    for (int32_t i = 0; i < settings.count; i++) {
        settings_change(&model, settings.items[i].stored, settings.items[i].line);
        commit();
    }
    for (const char *const *name = REPEATED_SETTINGS; *name; name++)
        if (settings_can_add(&model, object, *name))
            settings_add(&model, object, *name);
    commit();
    ARRAY_FREE(&settings);
}

TEST_EACH(every_family_is_made_and_every_declared_setter_is_offered, 2) {
    // A path cannot be made with the mouse.
    open_scene(test_format("%sg = CreatePhysicsGeometry()\nAddPhysicsVertex g, 0, 0\nAddPhysicsVertex g, 9, 0\n"
                           "tram = CreatePhysicsBody(world, 0)\npath = CreatePhysicsPathJoint(0, tram, g)\n",
                           _i ? WORLD_3D : WORLD_2D));
    enter_every_setting(object_named("path"));
    for (int32_t type = JOINT_DISTANCE; type < JOINT_PATH; type++) {
        int32_t joint = add_joint(type);
        commit();
        ck_assert_int_eq(PhysicsJointType(build_handle(&model.build, joint)), type);
        enter_every_setting(joint);
    }
    edit_add_character(&model, vec3(0, 50, 0));
    edit_add_car(&model, vec3(0, 90, 0));
    edit_add_rope(&model, (int32_t[]){0, 0}, (Vec3[]){{0, 70, 0}, {9, 70, 0}});
    commit();
    for (int32_t object = object_named("hero"); object <= model.document.last_object; object++)
        enter_every_setting(object);
    enter_every_setting(object_named("world"));
    enter_every_setting(object_named("ball1"));
    enter_every_setting(edit_sole_shape(&model, object_named("ball1")));
    const char *text = scene_text();
    const CommandInfo *setting;
    for (int32_t at = 0; (setting = setting_next(&at));) {
        const CommandInfo *command = setting;
        HandleKind kind = command->parameters[0].kinds[0]->id;
        bool is_made = kind != KIND_CHARACTER && (_i || (kind != KIND_VEHICLE && kind != KIND_WHEEL));
        if (is_made && command->worlds != (_i ? WORLDS_2D_ONLY : WORLDS_3D_ONLY) &&
            !setting_is_redundant(setting, document_maker(&model.document, object_named("ball1"))->command, !_i))
            ASSERT_CONTAINS(text, test_format("\n%s ", command->name));
    }
    const char *hash = test_format("%s\n", PhysicsWorldHash(handle_named("world")));
    open_scene(text);
    ck_assert_str_eq(scene_file.objection, "");
    ck_assert_str_eq(run_basic("Include \"scene.bb\"\nPrint PhysicsWorldHash(world)", "").out, hash);
}

TEST(running_out_of_memory_leaves_the_scene_as_it_was) {
    open_scene(DOOR_2D);
    IntArray *selection = selection_of("door");
    for (int64_t nth = 1;; nth++) {
        selection->items[0] = object_named("door");
        memory_fail_request(nth);
        edit_duplicate(&model, selection);
        edit_move(&model, selection, (Movement){.shift = {5, 0, 0}, .turn = QUAT_IDENTITY});
        bool is_done = model_commit(&model);
        memory_fail_request(0);
        if (is_done)
            break;
        ASSERT(strcmp(scene_text(), DOOR_2D) == 0);
    }
    ASSERT_NEAR(PhysicsBodyX(handle_named("door2")), 105, 1e-3);
}

TEST(adding_a_repeated_setting_overrules_none_that_is_there) {
    open_scene(WORLD_2D "PhysicsLayerCollision world, 0, 0, False\nPhysicsLayerName world, 0, \"walls\"\n"
                        "a = CreatePhysicsBody2D(world, 0, 0)\nb = CreatePhysicsBody2D(world, 0, 0)\n"
                        "PhysicsBodyIgnore b, a, True\n");
    int32_t count = model.document.lines.count;
    settings_add(&model, object_named("a"), "PhysicsBodyIgnore");
    settings_add(&model, object_named("world"), "PhysicsLayerCollision");
    settings_add(&model, object_named("world"), "PhysicsLayerName");
    commit();
    ck_assert_int_eq(model.document.lines.count, count + 3);
    ASSERT(GetPhysicsBodyIgnore(handle_named("a"), handle_named("b")));
    ASSERT(!GetPhysicsLayerCollision(handle_named("world"), 0, 0));
    ck_assert_str_eq(GetPhysicsLayerName(handle_named("world"), 0), "walls");
}

static Pose frame_in_world(const char *joint, int32_t side) {
    return joint_world_frame(model.build.world->core, build_joint(&model.build, object_named(joint)), side);
}

// The second time its bodies go too, and the frames must not move twice.
TEST_EACH(a_joint_that_is_moved_takes_its_frames_along, 2) {
    open_scene(WORLD_3D
               "a = CreatePhysicsBody(world, 0)\nPhysicsBodyPosition a, 1, 2, 3\nPhysicsBodyRotation a, 10, 40, 0\n"
               "b = CreatePhysicsBody(world, 0)\nPhysicsBodyRotation b, 0, 0, 70\n"
               "j = CreatePhysicsHingeJoint(a, b, 0, 1, 0, 0, 0, 1)\n"
               "PhysicsJointFrame j, 0, 1, 0, 0, 0, 20, 0\nPhysicsJointFrame j, 1, 0, 2, 0, 30, 0, 0\n");
    const Pose before[] = {frame_in_world("j", 0), frame_in_world("j", 1)};
    int32_t objects[] = {object_named("j"), object_named("a"), object_named("b")};
    Pose change = {{5, 0, -1}, quat_from_euler(0, 25, 10)};
    edit_move(&model, &(IntArray){objects, _i ? 3 : 1, 3},
              (Movement){.shift = change.position, .turn = change.rotation});
    commit();
    for (int32_t side = 0; side < 2; side++) {
        Pose wanted = pose_mul(change, before[side]), frame = frame_in_world("j", side);
        ASSERT_VEC3_NEAR(frame.position, wanted.position, 1e-3);
        ASSERT_NEAR(fabsf(quat_dot(frame.rotation, wanted.rotation)), 1, 1e-6);
    }
}
