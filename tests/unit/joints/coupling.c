// Pulleys and gears against Atwood's machine and the laws of gear trains.
#include "tests/unit/joints/rig.h"

static int32_t hang_pulley(int32_t world, float mass_a, float mass_b, float ratio) {
    int32_t a = rig_sphere(world, vec3(-1, 0, 0), 0.5f, mass_a), b = rig_sphere(world, vec3(1, 0, 0), 0.5f, mass_b);
    return CreatePhysicsPulleyJoint(a, b, -1, 0, 0, 1, 0, 0, -1, 5, 0, 1, 5, 0, ratio);
}

TEST_EACH(a_pulley_accelerates_as_atwood_s_machine, 2) {
    float ratio = _i ? 2.5f : 1;
    int32_t world = rig_world(RIG_GRAVITY), pulley = hang_pulley(world, 3, 2, ratio);
    run_for(world, 0.5f);
    float rise = RIG_GRAVITY * (3 * ratio - 2) / (3 * ratio * ratio + 2);
    ASSERT_NEAR(PhysicsBodyVelocityY(PhysicsJointBodyB(pulley)), rise * 0.5f, 0.001);
    ASSERT_NEAR(PhysicsBodyVelocityY(PhysicsJointBodyA(pulley)), -ratio * rise * 0.5f, 0.001);
    ASSERT_NEAR(PhysicsPulleyJointLengthA(pulley) + ratio * PhysicsPulleyJointLengthB(pulley), 5 + 5 * ratio, 0.001);
    ASSERT_VEC3_NEAR(rig_force(pulley), vec3(0, 2 * (RIG_GRAVITY + rise), 0), 0.001);
    ASSERT(PhysicsJointRatio(pulley) == ratio);
}

TEST_EACH(a_body_hauled_up_to_its_wheel_stops_there, 2) {
    int32_t world = rig_world(RIG_GRAVITY), pulley = hang_pulley(world, _i ? 1 : 30, _i ? 30 : 1, 2);
    run_for(world, 6);
    int32_t light = _i ? PhysicsJointBodyA(pulley) : PhysicsJointBodyB(pulley);
    ASSERT_NEAR(PhysicsBodyY(light), 5, 0.02);
    ASSERT_VEC3_NEAR(velocity_of(light), VEC3_ZERO, 0.001);
}

// A wheel of 1 kg m² that turns about Z.
static int32_t mount_wheel(int32_t world, int32_t frame, float x) {
    return CreatePhysicsHingeJoint(frame, rig_sphere(world, vec3(x, 0, 0), 1, 10), x, 0, 0, 0, 0, 1);
}

TEST(a_train_of_gears_multiplies_its_ratios_and_never_slips) {
    int32_t world = rig_world(RIG_GRAVITY);
    int32_t first = mount_wheel(world, 0, 0), second = mount_wheel(world, 0, 2), third = mount_wheel(world, 0, 4);
    CreatePhysicsGearJoint(first, second, 2);
    int32_t gear = CreatePhysicsGearJoint(second, third, 3);
    PhysicsHingeJointMotor(first, true, 60, 500);
    run_for(world, 20);
    ASSERT_NEAR(PhysicsHingeJointSpeed(second), -30, 0.001);
    ASSERT_NEAR(PhysicsHingeJointSpeed(third), 10, 0.001);
    ASSERT(PhysicsHingeJointAngle(first) > 1100);
    ASSERT_NEAR(PhysicsHingeJointAngle(first), 6 * PhysicsHingeJointAngle(third), 0.001);
    ASSERT(PhysicsGearJointJointA(gear) == second && PhysicsGearJointJointB(gear) == third);
}

TEST(a_geared_load_counts_by_the_square_of_the_ratio) {
    int32_t world = rig_world(0), driver = mount_wheel(world, 0, 0), load = mount_wheel(world, 0, 2);
    int32_t gear = CreatePhysicsGearJoint(driver, load, -2);
    PhysicsHingeJointMotor(driver, true, 100, 5);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsHingeJointSpeed(driver), 5 / (1 + 0.25), 0.002);
    ASSERT_NEAR(PhysicsHingeJointSpeed(load), 2, 0.002);
    ASSERT_VEC3_NEAR(rig_torque(gear), vec3(0, 0, 2), 0.001);
}

TEST(a_falling_rack_spins_its_pinion) {
    int32_t world = rig_world(RIG_GRAVITY), pinion = mount_wheel(world, 0, 0);
    int32_t rack = CreatePhysicsSliderJoint(0, rig_box(world, vec3(2, 0, 0), vec3(0.2f, 3, 0.2f), 4), 2, 0, 0, 0, 1, 0);
    CreatePhysicsGearJoint(rack, pinion, -0.5f);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsSliderJointSpeed(rack), -RIG_GRAVITY * 4 / (4 + 1 / 0.25f), 0.002);
    ASSERT_NEAR(PhysicsSliderJointPosition(rack), 0.5f * PhysicsHingeJointAngle(pinion), 0.001);
}

TEST(gears_on_a_free_frame_keep_its_angular_momentum) {
    int32_t world = rig_world(0), frame = rig_sphere(world, VEC3_ZERO, 1, 20); // 2 kg m²
    int32_t left = mount_wheel(world, frame, -1), right = mount_wheel(world, frame, 1);
    CreatePhysicsGearJoint(left, right, -1);
    PhysicsHingeJointMotor(left, true, 6, 10);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsHingeJointSpeed(right), 6, 0.001);
    ASSERT_NEAR(PhysicsBodyAngularVelocityZ(frame), -2.0 * 6 / (2 + 2 * (1 + 10)), 0.001);
}

TEST(a_kinematic_wheel_drives_a_gear_through_many_turns) {
    int32_t world = rig_world(0), driver = mount_wheel(world, 0, 0), load = mount_wheel(world, 0, 2);
    CreatePhysicsGearJoint(driver, load, 3);
    PhysicsBodyType(PhysicsJointBodyB(driver), PHYSICS_KINEMATIC);
    PhysicsBodyAngularVelocity(PhysicsJointBodyB(driver), 0, 0, 9);
    run_for(world, 3);
    ASSERT_NEAR(PhysicsHingeJointAngle(driver), 27, 0.001);
    ASSERT_NEAR(PhysicsHingeJointAngle(load), -9, 0.001);
}

TEST(a_gear_goes_with_any_joint_or_body_that_it_uses) {
    int32_t world = rig_world(0), frame = rig_sphere(world, VEC3_ZERO, 1, 1);
    int32_t hinges[] = {mount_wheel(world, frame, 2), mount_wheel(world, 0, 4), mount_wheel(world, 0, 6)};
    int32_t first = CreatePhysicsGearJoint(hinges[0], hinges[1], 1),
            second = CreatePhysicsGearJoint(hinges[1], hinges[2], 1);
    FreePhysicsBody(frame);
    ASSERT(!PhysicsExists(first) && PhysicsExists(second) && CountPhysicsJoints(world) == 3);
    FreePhysicsJoint(hinges[2]);
    ASSERT(!PhysicsExists(second) && CountPhysicsJoints(world) == 1);
    rig_step(world);
}

TEST(bad_couplings_are_refused) {
    int32_t world = rig_world(0), first = mount_wheel(world, 0, 0), second = mount_wheel(world, 0, 2);
    int32_t a = PhysicsJointBodyB(first), b = PhysicsJointBodyB(second);
    int32_t weld = CreatePhysicsWeldJoint(a, b, 0, 0, 0), gear = CreatePhysicsGearJoint(first, second, 1);
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsGearJoint(first, first, 1), "joint_a and joint_b are the same joint");
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsGearJoint(first, weld, 1),
                            "joint_b is a weld joint, not a hinge joint or a slider");
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsGearJoint(first, second, 0), "ratio must be at least");
    ASSERT_HARMLESS_REFUSAL(world, PhysicsJointFrame(gear, 0, 0, 0, 0, 0, 0, 0), "has no frames");
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsPulleyJoint(a, b, 0, 0, 0, 2, 0, 0, 0, 5, 0, 2, 0, 0, 1),
                            "gbx,gby,gbz and bx");
}
