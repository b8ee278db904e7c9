// Everything that is promised of a wheel joint: its frames, defaults, errors, waking, lifetime and reactions.
#include "tests/unit/joints/rig.h"
#include "tests/unit/support/program.h"
#include "tumble/scene.h"

typedef struct {
    int32_t world, chassis, wheel, joint;
} Corner;

// A wheel of 10 kg and 1 kg m², beside a chassis that is held still.
static Corner make_corner(float gravity) {
    Corner corner = {.world = rig_world(gravity)};
    corner.chassis = CreatePhysicsBody(corner.world, 0, PHYSICS_STATIC);
    corner.wheel = rig_sphere(corner.world, vec3(1, 0, 0), 1, 10);
    corner.joint = CreatePhysicsWheelJoint(corner.chassis, corner.wheel, 1, 0, 0, 0, 1, 0, 1, 0, 0);
    return corner;
}

// Where one of a frame's axes points in the world.
static Vec3 frame_axis(int32_t joint, int32_t side, Vec3 axis) {
    int32_t pivot = CreatePivot(0);
    RotateEntity(pivot, GetPhysicsJointFrame(joint, side, 4), GetPhysicsJointFrame(joint, side, 5),
                 GetPhysicsJointFrame(joint, side, 6), false);
    TFormVector(axis.x, axis.y, axis.z, pivot, 0);
    return rig_direction(side ? PhysicsJointBodyB(joint) : PhysicsJointBodyA(joint),
                         vec3(TFormedX(), TFormedY(), TFormedZ()));
}

TEST(it_is_a_positive_handle_of_type_6_from_chassis_to_wheel) {
    Corner c = make_corner(0);
    ASSERT(c.joint > 0 && PhysicsJointType(c.joint) == 6);
    ASSERT(PhysicsJointBodyA(c.joint) == c.chassis && PhysicsJointBodyB(c.joint) == c.wheel);
}

TEST(world_axes_make_both_frames_even_on_rotated_and_parented_bodies) {
    int32_t world = rig_world(0), parent = CreatePivot(0), child = CreatePivot(parent);
    RotateEntity(parent, 20, 70, -15, false);
    PositionEntity(child, 1, 2, 3, false);
    RotateEntity(child, -40, 10, 100, false);
    int32_t chassis = rig_box(world, vec3(4, 0, 1), vec3(1, 1, 2), 50),
            wheel = CreatePhysicsBody(world, child, PHYSICS_DYNAMIC);
    PhysicsBodyRotation(chassis, 33, -120, 8);
    // Neither is a unit vector, and the axle leans toward the suspension.
    int32_t joint = CreatePhysicsWheelJoint(chassis, wheel, 5, 6, 7, 0, 3, 4, 2, 0.6f, 0.8f);
    Vec3 start = position_of(wheel);
    for (int32_t side = 0; side < 2; side++) {
        ASSERT_VEC3_NEAR(frame_axis(joint, side, vec3(1, 0, 0)), vec3(0, 0.6f, 0.8f), 1e-4);
        ASSERT_VEC3_NEAR(frame_axis(joint, side, vec3(0, 0, 1)), vec3(1, 0, 0), 1e-4);
        ASSERT_VEC3_NEAR(
            vec3(PhysicsJointAnchorX(joint, side), PhysicsJointAnchorY(joint, side), PhysicsJointAnchorZ(joint, side)),
            vec3(5, 6, 7), 1e-5);
    }
    ASSERT_NEAR(PhysicsWheelJointTravel(joint), 0, 1e-5);
    ASSERT_NEAR(PhysicsWheelJointSteeringAngle(joint), 0, 1e-5);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(position_of(wheel), start, 1e-3);
}

TEST(axes_must_be_finite_not_zero_and_not_parallel) {
    Corner c = make_corner(0);
    int32_t a = c.chassis, b = c.wheel;
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(a, b, 0, 0, 0, 0, NAN, 0, 1, 0, 0),
                            "suspension_y must be a finite");
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(a, b, 0, 0, 0, 0, 1, 0, INFINITY, 0, 0),
                            "axle_x must be a finite");
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(a, b, 0, 0, NAN, 0, 1, 0, 1, 0, 0), "z must be a finite");
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(a, b, 0, 0, 0, 0, 0, 0, 1, 0, 0),
                            "suspension_z are all 0");
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(a, b, 0, 0, 0, 0, 1, 0, 0, 0, 0), "axle_z are all 0");
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(a, b, 0, 0, 0, 1, 2, 3, -2, -4, -6),
                            "parallel to the suspension");
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(a, b, 0, 0, 0, 0, 1, 0, 0.0001f, 1, 0), "parallel");
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(a, b, 0, 0, 0, 0, 1, 0, 0.09f, 1000, 0), "parallel");
    ASSERT(CreatePhysicsWheelJoint(a, b, 0, 0, 0, 0, 1, 0, 0.00011f, 1, 0));
    ASSERT(CreatePhysicsWheelJoint(a, b, 0, 0, 0, 0, 1e-30f, 0, 1e-30f, 0, 0));
}

TEST(bad_handles_mixed_worlds_and_other_families_are_refused) {
    Corner c = make_corner(0), other = make_corner(0);
    int32_t freed = rig_sphere(c.world, VEC3_ZERO, 1, 1), hinge = CreatePhysicsHingeJoint(0, c.wheel, 0, 0, 0, 1, 0, 0);
    FreePhysicsBody(freed);
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(0, c.wheel, 0, 0, 0, 0, 1, 0, 1, 0, 0), "body_a is 0");
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(c.wheel, c.wheel, 0, 0, 0, 0, 1, 0, 1, 0, 0),
                            "the same body");
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(c.chassis, freed, 0, 0, 0, 0, 1, 0, 1, 0, 0),
                            "has been freed");
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(c.chassis, c.world, 0, 0, 0, 0, 1, 0, 1, 0, 0),
                            "body_b is a physics world");
    ASSERT_HARMLESS_REFUSAL(c.world, CreatePhysicsWheelJoint(c.chassis, other.wheel, 0, 0, 0, 0, 1, 0, 1, 0, 0),
                            "different physics worlds");
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsWheelJointSpinMotor(hinge, true, 1, 1),
                            "joint is a hinge joint, not a wheel joint");
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsWheelJointTravel(hinge), "not a wheel joint");
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsWheelJointTravel(12344), "joint is 12344");
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsHingeJointAngle(c.joint), "joint is a wheel joint, not a hinge joint");
}

TEST(a_refusal_stops_a_basic_program_with_a_runtime_error) {
    ProgramRun run = run_basic("w=CreatePhysicsWorld()\nb=CreatePhysicsBody(w,0)\n"
                               "CreatePhysicsWheelJoint(b,b,0,0,0,0,1,0,1,0,0)\nPrint \"went on\"\n",
                               "");
    ASSERT(run.status == 1 && !*run.out);
    ASSERT_CONTAINS(run.err, "program.bb:3: CreatePhysicsWheelJoint: body_a and body_b are the same body");
}

TEST(only_the_suspension_starts_on) {
    Corner c = make_corner(RIG_GRAVITY);
    ASSERT(GetPhysicsWheelJointSuspension(c.joint, 1) == 1 && GetPhysicsWheelJointSuspension(c.joint, 2) == 1);
    ASSERT(GetPhysicsWheelJointSuspension(c.joint, 3) == 0.7f && GetPhysicsWheelJointSuspensionLimit(c.joint, 1) == 0);
    ASSERT(GetPhysicsWheelJointSpinMotor(c.joint, 1) == 0 && GetPhysicsWheelJointSpinMotor(c.joint, 3) == 0);
    ASSERT(GetPhysicsWheelJointSteering(c.joint, 1) == 0 && GetPhysicsWheelJointSteering(c.joint, 4) == 0);
    ASSERT(GetPhysicsWheelJointSteeringLimit(c.joint, 1) == 0);
    PhysicsBodyAngularVelocity(c.wheel, 5, 2, 3);
    run_for(c.world, 4);
    ASSERT_NEAR(PhysicsWheelJointTravel(c.joint), -10 / (4 * PI_DOUBLE * PI_DOUBLE), 0.0005);
    ASSERT_VEC3_NEAR(spin_of(c.wheel), vec3(5, 0, 0), 0.001);
}

TEST(the_suspension_is_tuned_for_the_reduced_mass_and_stops_at_its_limits) {
    Corner c = make_corner(0);
    PhysicsBodyType(c.chassis, PHYSICS_DYNAMIC);
    PhysicsBodyPosition(c.chassis, 1, 0, 0);
    PhysicsBodyMass(c.chassis, 30);
    PhysicsJointFrame(c.joint, 0, 0, 0, 0, GetPhysicsJointFrame(c.joint, 0, 4), GetPhysicsJointFrame(c.joint, 0, 5),
                      GetPhysicsJointFrame(c.joint, 0, 6));
    PhysicsWheelJointSuspension(c.joint, true, 3, 0);
    PhysicsBodyVelocity(c.wheel, 0, 1, 0);
    ASSERT_NEAR(rig_period(c.world, PhysicsWheelJointTravel, c.joint, 0, 2), 1.0 / 3, 0.002);
    PhysicsWheelJointSuspension(c.joint, false, 3, 0);
    PhysicsWheelJointSuspensionLimit(c.joint, true, -0.1f, 0.2f);
    for (int32_t way = -1; way <= 1; way += 2) {
        PhysicsBodyVelocity(c.wheel, 0, 9 * (float)way, 0);
        run_for(c.world, 0.5f);
        ASSERT_NEAR(PhysicsWheelJointTravel(c.joint), way < 0 ? -0.1 : 0.2, 0.001);
    }
}

TEST_EACH(the_spin_motor_applies_its_torque_once_steered_or_not, 2) {
    Corner c = make_corner(0);
    PhysicsWheelJointSteering(c.joint, _i, 5, 1, 100);
    PhysicsWheelJointSpinMotor(c.joint, true, 6, 4);
    run_for(c.world, 1);
    ASSERT_NEAR(PhysicsWheelJointSpinSpeed(c.joint), 4, 0.001);
    ASSERT_NEAR(PhysicsWheelJointSpinTorque(c.joint), 4, 0.001);
    run_for(c.world, 1);
    ASSERT_VEC3_NEAR(spin_of(c.wheel), vec3(6, 0, 0), 0.001);
    ASSERT_NEAR(PhysicsWheelJointSpinTorque(c.joint), 0, 0.001);
}

TEST(steering_is_in_radians_to_the_left_and_yaw_stays_in_degrees) {
    Corner c = make_corner(0);
    PhysicsWheelJointSteering(c.joint, true, 5, 1, 1000);
    PhysicsWheelJointSteeringTarget(c.joint, 0.5f);
    run_for(c.world, 1);
    ASSERT_NEAR(PhysicsWheelJointSteeringAngle(c.joint), 0.5, 0.001);
    ASSERT_NEAR(PhysicsBodyYaw(c.wheel), 28.648, 0.001);
    ASSERT_NEAR(rig_direction(c.wheel, vec3(0, 0, 1)).x, -sin(0.5), 0.001);
    PhysicsWheelJointSteering(c.joint, false, 5, 1, 1000);
    run_for(c.world, 0.5f);
    ASSERT_NEAR(PhysicsWheelJointSteeringAngle(c.joint), 0, 0.001);
}

TEST(steering_keeps_to_its_torque_and_its_limits) {
    Corner c = make_corner(0);
    PhysicsWheelJointSteering(c.joint, true, 5, 1, 0.4f);
    PhysicsWheelJointSteeringTarget(c.joint, -1.5f);
    PhysicsWheelJointSteeringLimit(c.joint, true, -0.3f, 0.1f);
    run_for(c.world, 1);
    ASSERT_NEAR(PhysicsWheelJointSteeringAngle(c.joint), -0.2, 0.002);
    ASSERT_NEAR(PhysicsWheelJointSteeringTorque(c.joint), -0.4, 1e-4);
    run_for(c.world, 1);
    ASSERT_NEAR(PhysicsWheelJointSteeringAngle(c.joint), -0.3, 0.001);
    // The limit cancels the steering's torque in the whole reaction.
    ASSERT_NEAR(PhysicsWheelJointSteeringTorque(c.joint), -0.4, 1e-4);
    ASSERT_VEC3_NEAR(rig_torque(c.joint), VEC3_ZERO, 0.001);
}

TEST(a_setter_with_one_bad_argument_changes_nothing_and_wakes_nothing) {
    Corner c = make_corner(0);
    PhysicsWorldSleep(c.world, true);
    run_for(c.world, 1);
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsWheelJointSuspension(c.joint, true, 4, -1), "damping must be between");
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsWheelJointSuspension(c.joint, true, -4, 1), "hertz must be between");
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsWheelJointSuspensionLimit(c.joint, true, 1, -1),
                            "lower (1) must not be above upper (-1)");
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsWheelJointSpinMotor(c.joint, true, 4, -1), "max_torque must be between");
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsWheelJointSteering(c.joint, true, 4, 1, NAN),
                            "max_torque must be a finite");
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsWheelJointSteeringTarget(c.joint, 30), "angle must be between");
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsWheelJointSteeringLimit(c.joint, true, 0.5f, 0.4f), "must not be above");
    ASSERT_HARMLESS_REFUSAL(c.world, PhysicsJointFrame(c.joint, 2, 0, 0, 0, 0, 0, 0), "side must be between");
    ASSERT(GetPhysicsWheelJointSuspension(c.joint, 2) == 1 && CountAwakePhysicsBodies(c.world) == 0);
}

enum { SETTER_COUNT = 9 };

static void call_setter(int32_t joint, int32_t which) {
    switch (which) {
    case 0: PhysicsWheelJointSuspension(joint, true, 2, 0.5f); break;
    case 1: PhysicsWheelJointSuspensionLimit(joint, true, -0.2f, -0.1f); break;
    case 2: PhysicsWheelJointSpinMotor(joint, true, 3, 5); break;
    case 3: PhysicsWheelJointSteering(joint, true, 2, 1, 10); break;
    case 4: PhysicsWheelJointSteeringTarget(joint, 0.3f); break;
    case 5: PhysicsWheelJointSteeringLimit(joint, true, -0.1f, 0.2f); break;
    case 6: PhysicsJointFrame(joint, 0, 1, 0.2f, 0.1f, 0, -90, 90); break;
    case 7: PhysicsJointCollide(joint, true); break;
    default: PhysicsJointOverload(joint, 1e6f, 1e6f, false); break;
    }
}

TEST_EACH(every_setter_wakes_both_bodies, SETTER_COUNT) {
    Corner c = make_corner(0);
    PhysicsBodyType(c.chassis, PHYSICS_DYNAMIC);
    PhysicsWorldSleep(c.world, true);
    run_for(c.world, 1);
    ASSERT(CountAwakePhysicsBodies(c.world) == 0);
    call_setter(c.joint, _i);
    ASSERT(CountAwakePhysicsBodies(c.world) == 2);
}

TEST(getters_neither_wake_nor_change) {
    Corner c = make_corner(RIG_GRAVITY);
    PhysicsWorldSleep(c.world, true);
    run_for(c.world, 3);
    const char *before = rig_hash(c.world);
    ASSERT(PhysicsWheelJointTravel(c.joint) < 0 && PhysicsWheelJointSpinSpeed(c.joint) == 0);
    ASSERT(PhysicsWheelJointSpinTorque(c.joint) == 0 && PhysicsWheelJointSteeringTorque(c.joint) == 0);
    ASSERT(fabsf(PhysicsWheelJointSteeringAngle(c.joint)) < 1e-4f && GetPhysicsWheelJointSteeringTarget(c.joint) == 0);
    ASSERT(rig_force(c.joint).y > 90 && vec3_length(rig_torque(c.joint)) < 0.01f);
    ASSERT(CountAwakePhysicsBodies(c.world) == 0);
    ASSERT_CONTAINS(rig_hash(c.world), before);
}

TEST(settings_frame_edits_and_waking_are_replayed) {
    Corner c = make_corner(RIG_GRAVITY);
    const char *log = scratch_path("wheel.log");
    PhysicsWorldSleep(c.world, true);
    StartPhysicsRecording(c.world, log);
    run_for(c.world, 3);
    ASSERT(CountAwakePhysicsBodies(c.world) == 0);
    for (int32_t which = 0; which < SETTER_COUNT; which++) {
        call_setter(c.joint, which);
        run_for(c.world, 0.2f);
    }
    StopPhysicsRecording(c.world);
    int32_t replay = OpenPhysicsReplay(log);
    while (StepPhysicsReplay(replay))
        continue;
    ASSERT(PhysicsReplayDivergence(replay) == 0);
    ASSERT_CONTAINS(rig_hash(PhysicsReplayWorld(replay, 1)), rig_hash(c.world));
}

TEST_EACH(freeing_either_body_its_entity_or_the_world_frees_the_joint, 5) {
    int32_t world = rig_world(0), entities[] = {CreatePivot(0), CreatePivot(0)}, bodies[2];
    for (int32_t side = 0; side < 2; side++)
        bodies[side] = CreatePhysicsBody(world, entities[side], PHYSICS_DYNAMIC);
    int32_t joint = CreatePhysicsWheelJoint(bodies[0], bodies[1], 0, 0, 0, 0, 1, 0, 1, 0, 0);
    ASSERT(PhysicsExists(joint));
    if (_i < 2)
        FreePhysicsBody(bodies[_i]);
    else if (_i < 4)
        FreeEntity(entities[_i - 2]);
    else
        FreePhysicsWorld(world);
    ASSERT(!PhysicsExists(joint));
    ASSERT_REFUSED(PhysicsWheelJointTravel(joint), "has been freed");
}

TEST(a_frame_edit_moves_the_wheel) {
    Corner c = make_corner(0);
    PhysicsJointFrame(c.joint, 0, 2, 0.5f, 3, 0, 0, 90); // X up and Z forward, in the chassis
    run_for(c.world, 4);
    ASSERT_VEC3_NEAR(position_of(c.wheel), vec3(2, 0.5f, 3), 0.001);
    ASSERT_VEC3_NEAR(rig_direction(c.wheel, vec3(1, 0, 0)), vec3(0, 0, 1), 0.001);
}

TEST(the_reaction_is_on_the_wheel_and_its_torque_leaves_out_the_force_s_moment) {
    Corner c = make_corner(RIG_GRAVITY);
    PhysicsBodyCenterOfMass(c.wheel, 0.2f, 0, 0);
    PhysicsWheelJointSuspensionLimit(c.joint, true, -0.1f, 0.1f);
    run_for(c.world, 2);
    ASSERT_VEC3_NEAR(rig_force(c.joint), vec3(0, 100, 0), 0.001);
    ASSERT_VEC3_NEAR(rig_torque(c.joint), vec3(0, 0, 20), 0.001); // about the hub; about the centre of mass it is 0
    PhysicsWheelJointSpinMotor(c.joint, true, 100, 3);
    run_for(c.world, 0.2f);
    ASSERT_NEAR(PhysicsWheelJointSpinTorque(c.joint), 3, 1e-4);
    ASSERT_VEC3_NEAR(rig_torque(c.joint), vec3(3, 0, 20), 0.001);
}

TEST(putting_a_wheel_back_after_a_teleport_takes_no_force) {
    Corner c = make_corner(0);
    PhysicsJointOverload(c.joint, 1000, 0, false);
    PhysicsBodyPosition(c.wheel, 1, 0, 0.1f);
    StepPhysics(c.world, 1.0f / 240, 1);
    ASSERT(CountPhysicsEvents(c.world) == 0);
    ASSERT(PhysicsBodyZ(c.wheel) < 0.08f);
    ASSERT_VEC3_NEAR(rig_force(c.joint), VEC3_ZERO, 0.01);
    ASSERT_VEC3_NEAR(velocity_of(c.wheel), VEC3_ZERO, 1e-3);
}
