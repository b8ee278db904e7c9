// Joints, characters, cars and ropes that are made by gestures, and then run.
#include "commands/tools/editor/playing.h"
#include "tests/unit/editor/hands.h"
#include "tumble/scene.h"

#define FLOOR_2D                                                                                                       \
    WORLD_2D "ground = CreatePhysicsBody2D(world, 1000, 420, PHYSICS_STATIC)\nPhysicsBodyRect ground, 2000, 40\n"
#define GROUND_3D WORLD_3D "ground = CreatePhysicsBody(world, 0, PHYSICS_STATIC)\nPhysicsBodyPlane ground\n"
#define PENDULUM_2D TWO_BOXES_2D "cord = CreatePhysicsDistanceJoint(0, a, 100, 0, 0, 100, 100, 0)\n"

static const float DENSITIES[] = {0.1f, 10, 3000};

TEST_EACH(a_ticked_motor_lifts_any_arm_and_a_ticked_limit_stops_it, 6) {
    bool is_slider = _i % 2;
    begin(test_format(WORLD_2D "arm = CreatePhysicsBody2D(world, 100, 100)\nPhysicsBodyRect arm, 200, 20, %g\n"
                               "load = CreatePhysicsBody2D(world, 0, 100)\nPhysicsBodyCircle load, 60, "
                               "%g\nCreatePhysicsWeldJoint arm, load, 20, 100\n"
                               "joint = CreatePhysics%s\n",
                      (double)DENSITIES[_i / 2], 5 * (double)DENSITIES[_i / 2],
                      is_slider ? "SliderJoint(0, arm, 220, 100, 0, 0, -1)" : "HingeJoint2D(0, arm, 220, 100)"));
    click(pixel_of(220, 100, 0));
    click_in_panel(0, "JointMotor, enable");
    run_edited(30);
    ASSERT_NEAR(is_slider ? PhysicsSliderJointPosition(edited("joint")) / 25
                          : PhysicsHingeJointAngle(edited("joint")) / (PI_FLOAT / 2),
                0.85, 0.16);
    click_in_panel(0, "JointLimit, enable");
    run_edited(300);
    ASSERT_NEAR(is_slider ? PhysicsSliderJointPosition(edited("joint")) / 200
                          : PhysicsHingeJointAngle(edited("joint")) / (PI_FLOAT / 4),
                1, 0.02);
}

TEST(ticking_keeps_values_that_were_chosen) {
    begin(TWO_BOXES_2D "j = CreatePhysicsHingeJoint2D(0, a, 50, 100)\nPhysicsHingeJointMotor j, False, 0, 7\n");
    click(pixel_of(50, 100, 0));
    click_in_panel(0, "JointMotor, enable");
    ASSERT_CONTAINS(edited_text(), "PhysicsHingeJointMotor j, True, 0, 7\n");
}

TEST_EACH(added_wheels_carry_any_chassis_and_a_ticked_motor_drives_it, 3) {
    begin(test_format(FLOOR_2D "car = CreatePhysicsBody2D(world, 1000, 340)\nPhysicsBodyRect car, 160, 30, %g\n"
                               "a = CreatePhysicsBody2D(world, 940, 380)\nPhysicsBodyCircle a, 40\n"
                               "b = CreatePhysicsBody2D(world, 1060, 380)\nPhysicsBodyCircle b, 40\n",
                      (double)(const float[]){3, 30, 300}[_i]));
    for (int32_t i = 0; i < 2; i++) {
        choose_tool(JOINT_TOOLS_TOP, WHEEL_TOOL);
        click(pixel_of(1000, 340, 0));
        click(pixel_of(i ? 940 : 1060, 385, 0));
    }
    run_edited(90);
    ASSERT_NEAR(PhysicsBodyY(edited("car")), 344.5, 3);
    ASSERT(PhysicsBodySpeed(edited("car")) < 1);
    click_in_panel(0, "SpinMotor, enable");
    run_edited(180);
    ASSERT_NEAR(PhysicsBodyVelocityX(edited("car")), 150, 10);
    ASSERT_NEAR(PhysicsBodyRoll(edited("car")), 0, 5);
}

TEST(moving_everything_takes_a_cords_anchor_and_moving_its_bob_does_not) {
    begin(PENDULUM_2D);
    drag(LEFT, pixel_of(110, 110, 0), pixel_of(160, 110, 0));
    ASSERT_CONTAINS(edited_text(), "(0, a, 100, 0, 0, 150, 100, 0)");
    select_too(pixel_of(300, 100, 0));
    press(CHARACTER_DOWN);
    ASSERT_CONTAINS(edited_text(), "(0, a, 100, 10, 0, 150, 110, 0)");
    press(CHARACTER_ESCAPE);
    drag(LEFT, pixel_of(50, -30, 0), pixel_of(200, 200, 0));
    drag(LEFT, pixel_of(160, 120, 0), pixel_of(160, 140, 0));
    ASSERT_CONTAINS(edited_text(), "(0, a, 100, 30, 0, 150, 130, 0)");
}

TEST(a_joint_to_the_background_of_a_3d_scene_leaves_the_ground_solid) {
    begin(GROUND_3D "a = CreatePhysicsBody(world, 0)\nPhysicsBodyPosition a, 0, 1, 0\nPhysicsBodyBox a, 1, 1, 1\n");
    choose_tool(JOINT_TOOLS_TOP, DISTANCE_TOOL);
    click(pixel_of(2, 0, 0));
    click(pixel_of(0, 1, 0));
    ASSERT_CONTAINS(edited_text(), "CreatePhysicsDistanceJoint(0, a, ");
    run_edited(120);
    ASSERT_NEAR(PhysicsBodyMinY(edited("a")), 0, 0.01);
}

TEST(undo_takes_back_a_polygons_point_and_not_an_earlier_edit) {
    begin(WORLD_2D);
    choose_tool(SHAPE_TOOLS_TOP, CIRCLE_TOOL);
    click(pixel_of(400, 400, 0));
    choose_tool(SHAPE_TOOLS_TOP, POLYGON_TOOL);
    const float points[][2] = {{100, 100}, {200, 100}, {200, 200}, {300, 300}};
    for (int32_t i = 0; i < COUNT_OF(points); i++)
        click(pixel_of(points[i][0], points[i][1], 0));
    press_with_control(KEY_Z);
    press(CHARACTER_ENTER);
    ASSERT(edited("circle1") && CountPhysicsShapeVertices(GetPhysicsShape(edited("polygon1"), 1)) == 3);
}

TEST(the_3d_grid_is_hidden_by_what_stands_on_it) {
    begin(WORLD_3D "a = CreatePhysicsBody(world, 0)\nPhysicsBodyPosition a, 0, 1, 0\nPhysicsBodyBox a, 2, 2, 2\n");
    CanvasPoint face = pixel_of(0, 0.9f, -1), open = pixel_of(0, 0, -2);
    int32_t on_face = 0, on_floor = 0;
    for (int32_t i = -40; i < 40; i++) {
        on_face += color_at((int32_t)face.x + i, (int32_t)face.y, 0) != color_at((int32_t)face.x, (int32_t)face.y, 0);
        on_floor +=
            color_at((int32_t)open.x + i, (int32_t)open.y, 0) != color_at((int32_t)open.x + i + 1, (int32_t)open.y, 0);
    }
    ASSERT_THAT(on_face == 0 && on_floor > 1, "%d and %d", on_face, on_floor);
}

TEST_EACH(a_character_stands_where_it_was_put, 2) {
    begin(_i ? GROUND_3D : FLOOR_2D);
    choose_tool(SHAPE_TOOLS_TOP, CHARACTER_TOOL);
    click(_i ? pixel_of(1, 0, 0) : pixel_of(1000, 400, 0));
    run_edited(10);
    ASSERT(PhysicsCharacterOnGround(edited("hero")));
    ASSERT_NEAR(PhysicsBodyX(edited("hero")), _i ? 1 : 1000, 0.01);
}

TEST(a_2d_car_drives_off) {
    begin(FLOOR_2D);
    choose_tool(SHAPE_TOOLS_TOP, CAR_TOOL);
    click(pixel_of(1000, 400, 0));
    ASSERT(editor.selection.count == 3);
    run_edited(120);
    ASSERT(PhysicsBodyX(edited("car")) > 1200 && fabsf(PhysicsBodyRoll(edited("car"))) < 5);
}

enum { KEY_UP = 200, KEY_RIGHT = 205 };

// Returns the body as it is in the running world.
static int32_t play_holding(int32_t key, const char *variable) {
    press(' ');
    send_event(INPUT_KEY, key, true);
    press(key == KEY_UP ? CHARACTER_UP : CHARACTER_RIGHT);
    for (int32_t i = 0; i < 20; i++)
        playing_advance(&editor, 0.1);
    return build_handle(&editor.running, document_variable(&editor.model.document, variable));
}

TEST(the_arrow_keys_walk_a_character_in_play) {
    begin(FLOOR_2D "hero = CreatePhysicsCharacter(world, 0, 20, 40)\nPhysicsBodyPosition hero, 100, 380\n");
    ASSERT_NEAR(PhysicsBodyX(play_holding(KEY_RIGHT, "hero")), 490, 20);
}

TEST(a_3d_car_is_made_tuned_copied_driven_and_loaded_with_its_tyres) {
    begin(GROUND_3D);
    choose_tool(SHAPE_TOOLS_TOP, CAR_TOOL);
    click(pixel_of(1, 0, 0));
    type("/steering\r20\r");
    ASSERT_CONTAINS(edited_text(), "PhysicsVehicleSteering vehicle, 0.34907\n");
    press_with_control(KEY_D);
    ASSERT(CountPhysicsWheels(edited("vehicle2")) == 4);
    press(CHARACTER_DELETE);
    int32_t car = play_holding(KEY_UP, "car");
    ASSERT(PhysicsBodyZ(car) > 4 && fabsf(PhysicsBodyY(car) - 0.6f) < 0.1f);
    press_with_control(KEY_S);
    int32_t world = CreatePhysicsWorld(0, -9.8f, 0);
    LoadPhysicsScene(world, editor.file.path, 10, 0, 0);
    CreatePhysicsEntities(world);
    StepPhysics(world, 1.0f / 60, 4);
    int32_t tyre = PhysicsWheelEntity(GetPhysicsWheel(FindPhysicsVehicle(FindPhysicsBody(world, "car")), 2));
    ASSERT_VEC3_NEAR(vec3(EntityX(tyre, true), EntityY(tyre, true), MeshWidth(tyre)), vec3(11.85f, 0.35f, 0.2f), 0.02);
}

static void assert_rope_ends_at(const char *variable, float x, float y) {
    int32_t rope = edited(variable), last = CountPhysicsParticles(rope);
    ASSERT_VEC3_NEAR(vec3(PhysicsParticleX(rope, last), PhysicsParticleY(rope, last), 0), vec3(x, y, 0), 0.01);
    ASSERT_CONTAINS(edited_text(), test_format("PinPhysicsSoft %s, %d, a", variable, last));
}

TEST(a_rope_stays_tied_when_it_is_stretched_lengthened_and_copied_and_holds_its_load) {
    begin(TWO_BOXES_2D);
    choose_tool(SHAPE_TOOLS_TOP, ROPE_TOOL);
    click(pixel_of(100, -50, 0));
    click(pixel_of(100, 80, 0));
    assert_rope_ends_at("rope1", 100, 80);
    drag(LEFT, pixel_of(120, 120, 0), pixel_of(120, 220, 0));
    assert_rope_ends_at("rope1", 100, 180);
    press_with_control(KEY_D);
    ASSERT_CONTAINS(edited_text(), "rope2 = CreatePhysicsRope(world, 120, -30, 0, 120, 200, 0, 0, 5)");
    press_with_control(KEY_Z);
    click(pixel_of(100, 50, 0));
    type("/length\r300\r");
    assert_rope_ends_at("rope1", 100, 180);
    run_edited(240);
    float distance = hypotf(PhysicsBodyX(edited("a")) - 100, PhysicsBodyY(edited("a")) + 50);
    ASSERT_NEAR(distance, 320, 3);
    click(pixel_of(PhysicsBodyX(edited("a")) + 15, PhysicsBodyY(edited("a")) + 15, 0));
    press(CHARACTER_DELETE);
    ASSERT_CONTAINS(edited_text(), "PinPhysicsSoft rope1, 1\n");
    ASSERT(!strstr(edited_text(), ", a\n"));
}

TEST(a_3d_rope_ties_a_body_to_the_ground_and_is_moved_with_its_scene) {
    begin(GROUND_3D "a = CreatePhysicsBody(world, 0)\nPhysicsBodyPosition a, 0, 1, 0\nPhysicsBodyBox a, 1, 1, 1\n");
    choose_tool(SHAPE_TOOLS_TOP, ROPE_TOOL);
    click(pixel_of(2, 0, 0));
    click(pixel_of(0, 1, 0));
    ASSERT_CONTAINS(edited_text(), "PinPhysicsSoft rope1, 1\n");
    press_with_control(KEY_S);
    int32_t world = CreatePhysicsWorld(0, -9.8f, 0);
    ASSERT(LoadPhysicsScene(world, editor.file.path, 10, 0, 0) == 2);
    ASSERT_NEAR(PhysicsParticleX(GetPhysicsSoft(world, 1), 1), 12, 0.01);
}
