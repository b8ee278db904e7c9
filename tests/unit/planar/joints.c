#include "tests/unit/planar/scene.h"

static int32_t hang(int32_t body, float length) {
    float x = PhysicsBodyX(body), y = PhysicsBodyY(body);
    return CreatePhysicsDistanceJoint(0, body, x, y - length, 0, x, y, 0);
}

TEST(a_joint_holds_two_bodies_at_their_anchors) {
    int32_t world = scene2d_world(10), post = scene2d_rect(world, 0, 0, 100, 10, PHYSICS_STATIC);
    int32_t box = scene2d_box(world, 150, 50), rod = CreatePhysicsDistanceJoint(post, box, 50, 0, 0, 130, 60, 0);
    ASSERT_NEAR(GetPhysicsDistanceJointLength(rod), 100, 1e-3);
    PhysicsDistanceJointLength(rod, 120);
    scene2d_run(world, 100);
    ASSERT(PhysicsJointBodyA(rod) == post && PhysicsJointBodyB(rod) == box);
    ASSERT_NEAR(hypotf(PhysicsBodyPointX(box, -20, 10, 0) - 50, PhysicsBodyPointY(box, -20, 10, 0)), 120, 0.03);
}

TEST_EACH(a_spring_swings_at_its_frequency_until_it_is_damped, 2) {
    int32_t world = scene2d_world(0), box = scene2d_box(world, 0, 100), crossings = 0;
    PhysicsDistanceJointSpring(hang(box, 100), 1, 2, (float)_i);
    PhysicsBodyVelocity(box, 0, 200, 0);
    for (int32_t step = 0; step < 128; step++) {
        bool was_below = PhysicsBodyY(box) >= 99.9f;
        scene2d_run(world, 1);
        crossings += was_below != (PhysicsBodyY(box) >= 99.9f);
    }
    ASSERT(crossings == (_i ? 0 : 8));
}

TEST(a_spring_stays_between_its_least_and_greatest_lengths) {
    int32_t world = scene2d_world(0), box = scene2d_box(world, 0, 100), spring = hang(box, 100);
    PhysicsDistanceJointSpring(spring, 1, 0.5f, 0);
    PhysicsDistanceJointLimit(spring, 1, 80, 130);
    PhysicsBodyVelocity(box, 0, 300, 0);
    float least = 100, greatest = 100;
    for (int32_t step = 0; step < 120; step++) {
        scene2d_run(world, 1);
        least = fminf(least, PhysicsBodyY(box));
        greatest = fmaxf(greatest, PhysicsBodyY(box));
    }
    ASSERT_NEAR(least, 80, 0.5);
    ASSERT_NEAR(greatest, 130, 0.5);
}

TEST_EACH(jointed_bodies_collide_only_when_asked_to, 2) {
    int32_t world = scene2d_world(10), box = scene2d_box(world, 0, -30);
    PhysicsJointCollide(CreatePhysicsSliderJoint(scene2d_floor(world), box, 0, -30, 0, 0, 1, 0), _i);
    scene2d_run(world, 40);
    ASSERT((PhysicsBodyY(box) < -24) == _i);
}

TEST_EACH(a_mouse_joint_lifts_a_body_by_its_anchor_if_it_is_strong_enough, 2) {
    int32_t world = scene2d_world(10), box = scene2d_box(world, 0, -25),
            mouse = CreatePhysicsMouseJoint(box, 0, -45, 0);
    scene2d_floor(world);
    PhysicsMouseJointSpring(mouse, 5, 0.7f, _i ? 1000 : 95);
    PhysicsMouseJointTarget(mouse, 0, -200, 0);
    scene2d_run(world, 120);
    ASSERT_NEAR(PhysicsBodyPointY(box, 0, -20, 0), _i ? -200 : -45, 1);
}

TEST(welded_bodies_keep_their_places_through_a_blow) {
    int32_t world = scene2d_world(0), a = scene2d_box(world, 0, 0), b = scene2d_box(world, 100, 0);
    CreatePhysicsWeldJoint(a, b, 50, 0, 0);
    ApplyPhysicsImpulse(b, 0, 40, 0, 0);
    scene2d_run(world, 60);
    ASSERT_NEAR(GetPhysicsBodyAngle(a), 40 / (20 + 20.0 / 6), 0.002);
    ASSERT_NEAR(GetPhysicsBodyAngle(b), GetPhysicsBodyAngle(a), 2e-3);
    ASSERT_NEAR(PhysicsBodyLocalX(a, PhysicsBodyX(b), PhysicsBodyY(b), 0), 100, 0.2);
}

TEST(one_side_of_a_pulley_of_2_5_moves_2_5_times_as_far) {
    int32_t world = scene2d_world(10), a = scene2d_box(world, 0, 0), b = scene2d_box(world, 200, 0);
    CreatePhysicsPulleyJoint(a, b, 0, 0, 0, 200, 0, 0, 0, -300, 0, 200, -300, 0, 2.5f);
    scene2d_run(world, 60);
    ASSERT_NEAR(PhysicsBodyY(a) / PhysicsBodyY(b), -2.5, 0.01);
    ASSERT_NEAR(PhysicsBodyVelocityY(a), METRE * 10 * (1 - 1 / 2.5) / (1 + 1 / 6.25), 0.1);
}

TEST(a_motor_joint_reaches_its_offsets_as_fast_as_its_strength_and_correction_allow) {
    int32_t world = scene2d_world(0), boxes[3];
    for (int32_t i = 0; i < 3; i++) {
        int32_t leader = scene2d_rect(world, 0, 500 * (float)i, 10, 10, PHYSICS_KINEMATIC);
        int32_t motor = CreatePhysicsMotorJoint(leader, boxes[i] = scene2d_box(world, 0, 500 * (float)i));
        PhysicsBodyVelocity(leader, 0, 10, 0);
        PhysicsMotorJointOffset(motor, 50, 50, 0, 0, 0, 170);
        PhysicsMotorJointStrength(motor, i ? 1e5f : 0, i ? 1e5f : 0, i == 1 ? 0.3f : 0.05f);
    }
    scene2d_run(world, 6);
    ASSERT(PhysicsBodyX(boxes[1]) > 1.5f * PhysicsBodyX(boxes[2]));
    scene2d_run(world, 174);
    ASSERT(PhysicsBodyX(boxes[0]) == 0 && GetPhysicsBodyAngle(boxes[0]) == 0);
    for (int32_t i = 1; i < 3; i++) {
        ASSERT_NEAR(PhysicsBodyX(boxes[i]), 50, 0.05);
        ASSERT_NEAR(PhysicsBodyY(boxes[i]), 500 * i + 80, 0.05);
        ASSERT_NEAR(PhysicsBodyRoll(boxes[i]), 170, 0.5);
    }
}

TEST_EACH(a_hinge_motor_gains_speed_by_its_torque_up_to_its_setting, 3) {
    int32_t world = scene2d_world(10), box = scene2d_box(world, 0, 0), hinge = CreatePhysicsHingeJoint2D(0, box, 0, 0);
    PhysicsHingeJointMotor(hinge, 1, 5, (float[]){0, 10.0f / 6, 10000}[_i]);
    scene2d_run(world, 60);
    ASSERT_NEAR(GetPhysicsBodySpin(box), ((float[]){0, 1, 5})[_i], 0.001);
    ASSERT_NEAR(PhysicsHingeJointSpeed(hinge), GetPhysicsBodySpin(box), 1e-4);
}

TEST(a_hinges_limits_hold_with_and_without_its_motor) {
    int32_t world = scene2d_world(10), box = scene2d_box(world, 100, 0),
            hinge = CreatePhysicsHingeJoint2D(0, box, 0, 0);
    PhysicsHingeJointLimit(hinge, 1, -1, 0.5f);
    scene2d_run(world, 90);
    ASSERT_NEAR(PhysicsHingeJointAngle(hinge), 0.5, 0.001);
    PhysicsHingeJointMotor(hinge, 1, -3, 2000);
    scene2d_run(world, 90);
    ASSERT_NEAR(GetPhysicsBodyAngle(box), -1, 0.01);
}

TEST_EACH(a_slider_moves_along_its_axis_between_its_limits, 2) {
    float way = _i ? -1 : 1;
    int32_t world = scene2d_world(10), box = scene2d_box(world, 0, 0);
    int32_t slider = CreatePhysicsSliderJoint(0, box, 0, 0, 0, way, 0, 0);
    PhysicsSliderJointLimit(slider, 1, 20, 150);
    scene2d_run(world, 60);
    ASSERT(PhysicsSliderJointPosition(slider) > 19.5f);
    PhysicsSliderJointMotor(slider, 1, 100, 1000);
    scene2d_run(world, 10);
    ASSERT_NEAR(PhysicsBodyVelocityX(box), 100 * way, 0.1);
    scene2d_run(world, 120);
    ASSERT_NEAR(PhysicsBodyX(box), 150 * way, 0.3);
    ASSERT(fabsf(PhysicsBodyY(box)) < 0.1f && fabsf(GetPhysicsBodyAngle(box)) < 1e-3f);
}

TEST(one_motor_drives_a_train_of_two_sliders_and_two_hinges) {
    int32_t world = scene2d_world(0), joints[4];
    for (int32_t i = 0; i < 4; i++) {
        float x = 1000 * (float)i;
        int32_t body = scene2d_box(world, x, 0);
        joints[i] =
            i % 3 ? CreatePhysicsHingeJoint2D(0, body, x, 0) : CreatePhysicsSliderJoint(0, body, x, 0, 0, 1, 0, 0);
        if (i)
            CreatePhysicsGearJoint(joints[i - 1], joints[i], (float[]){-1, 2, 0.5f}[i - 1]);
    }
    PhysicsSliderJointMotor(joints[0], 1, -METRE, 10000);
    scene2d_run(world, 120);
    ASSERT_NEAR(PhysicsSliderJointPosition(joints[0]), -2 * METRE, 0.1);
    ASSERT_NEAR(PhysicsHingeJointAngle(joints[1]), -2, 0.002);
    ASSERT_NEAR(PhysicsHingeJointAngle(joints[2]), 1, 0.001);
    ASSERT_NEAR(PhysicsSliderJointPosition(joints[3]), -2 * METRE, 0.1);
}

TEST_EACH(a_car_sags_on_its_springs_within_their_limits_drives_and_brakes, 2) {
    int32_t world = scene2d_world(10), car = scene2d_rect(world, 0, -50, 150, 25, PHYSICS_DYNAMIC), axles[2];
    scene2d_floor(world);
    for (int32_t i = 0; i < 2; i++) {
        float x = i ? 60 : -60;
        axles[i] = CreatePhysicsWheelJoint2D(car, scene2d_ball(world, x, -25, METRE), x, -25, 0, -1);
        PhysicsWheelJointSuspension(axles[i], 1, 1.5f, 0.7f);
        PhysicsWheelJointSuspensionLimit(axles[i], _i, -3, 3);
    }
    scene2d_run(world, 120);
    double wheel = 10 * PI_DOUBLE / 4, stiffness = wheel * 15 / (wheel + 15) * pow(2 * PI_DOUBLE * 1.5, 2);
    ASSERT_NEAR(PhysicsWheelJointTravel(axles[0]), _i ? 3 : METRE * 75 / stiffness, 0.03);
    for (int32_t speed = 8; speed >= 0; speed -= 8) {
        for (int32_t i = 0; i < 2; i++)
            PhysicsWheelJointSpinMotor(axles[i], 1, (float)speed, 30);
        scene2d_run(world, 180);
        ASSERT_NEAR(PhysicsBodyVelocityX(car), 25 * speed, 2);
    }
}
