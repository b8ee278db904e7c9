// What joints of every family share: lists, names, collision, overloads, running out of memory, and equal results on
// every SIMD path.
#include "commands/physics/world.h"
#include "tests/unit/joints/rig.h"
#include "tests/unit/support/program.h"

TEST(lists_are_oldest_first_even_when_ids_are_reused) {
    int32_t world = rig_world(0), a = rig_sphere(world, VEC3_ZERO, 1, 1), b = rig_sphere(world, vec3(2, 0, 0), 1, 1);
    int32_t freed = CreatePhysicsWeldJoint(a, b, 0, 0, 0), first = CreatePhysicsWeldJoint(b, a, 0, 0, 0);
    int32_t second = CreatePhysicsMouseJoint(b, 0, 0, 0);
    FreePhysicsJoint(freed);
    int32_t third = CreatePhysicsMotorJoint(0, a);
    ASSERT(CountPhysicsJoints(world) == 3 && CountPhysicsJoints(a) == 2 && CountPhysicsJoints(b) == 2);
    ASSERT(GetPhysicsJoint(world, 1) == first && GetPhysicsJoint(world, 2) == second &&
           GetPhysicsJoint(world, 3) == third);
    ASSERT(GetPhysicsJoint(a, 1) == first && GetPhysicsJoint(a, 2) == third && GetPhysicsJoint(b, 2) == second);
    ASSERT_HARMLESS_REFUSAL(world, GetPhysicsJoint(a, 3), "index must be between 1 and 2");
}

TEST(a_joint_is_found_by_its_name) {
    int32_t world = rig_world(0), body = rig_sphere(world, VEC3_ZERO, 1, 1);
    CreatePhysicsMouseJoint(body, 0, 0, 0);
    int32_t joint = CreatePhysicsMouseJoint(body, 0, 0, 0);
    PhysicsJointName(joint, "grip");
    ASSERT_CONTAINS(GetPhysicsJointName(joint), "grip");
    ASSERT(FindPhysicsJoint(world, "grip") == joint && !FindPhysicsJoint(world, "gri") && !FindPhysicsJoint(world, ""));
}

TEST(jointed_bodies_collide_only_when_told_to) {
    int32_t world = rig_world(RIG_GRAVITY), ground = rig_ground(world, 0.6f);
    int32_t ball = rig_sphere(world, vec3(0, 0.5f, 0), 1, 1);
    run_for(world, 0.1f);
    int32_t slider = CreatePhysicsSliderJoint(ground, ball, 0, 0, 0, 0, 1, 0);
    PhysicsSliderJointLimit(slider, true, -0.3f, 1);
    rig_step(world);
    ASSERT(count_events(world, PHYSICS_CONTACT_END) == 1 && !GetPhysicsJointCollide(slider));
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyY(ball), 0.2, 0.001);
    PhysicsJointCollide(slider, true);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsBodyY(ball), 0.5, 0.001);
    PhysicsJointCollide(slider, false);
    run_for(world, 1);
    FreePhysicsJoint(slider);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsBodyY(ball), 0.5, 0.001);
}

TEST_EACH(a_sleeper_falls_when_what_holds_it_goes, 3) {
    int32_t world = rig_world(RIG_GRAVITY), hook = CreatePhysicsBody(world, 0, PHYSICS_STATIC);
    int32_t lamp = rig_sphere(world, vec3(0, -1, 0), 0.5f, 1),
            joint = CreatePhysicsBallJoint(hook, lamp, 0, 0, 0, 1, 0, 0);
    PhysicsWorldSleep(world, true);
    run_for(world, 1);
    ASSERT(CountAwakePhysicsBodies(world) == 0);
    if (_i == 0)
        FreePhysicsJoint(joint);
    else if (_i == 1)
        FreePhysicsBody(hook);
    else
        PhysicsBodyEnabled(hook, false);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyY(lamp), -6, 0.03);
}

TEST(an_overload_is_reported_each_step_and_a_break_once) {
    int32_t world = rig_world(RIG_GRAVITY), beam = rig_box(world, vec3(1, 0, 0), vec3(2, 0.2f, 0.2f), 5);
    int32_t weld = CreatePhysicsWeldJoint(0, beam, 0, 0, 0);
    run_for(world, 0.5f);
    PhysicsJointOverload(weld, 51, 51, true);
    rig_step(world);
    ASSERT(CountPhysicsEvents(world) == 0);
    PhysicsJointOverload(weld, 49, 0, false);
    for (int32_t step = 0; step < 2; step++) {
        rig_step(world);
        ASSERT(CountPhysicsEvents(world) == 1 && PhysicsEventType(world, 1) == PHYSICS_JOINT_OVERLOAD);
    }
    PhysicsJointOverload(weld, 0, 49, true);
    rig_step(world);
    ASSERT(CountPhysicsEvents(world) == 1 && PhysicsEventType(world, 1) == PHYSICS_JOINT_BREAK && !PhysicsExists(weld));
    ASSERT(PhysicsEventJoint(world, 1) == weld && PhysicsEventBodyA(world, 1) == 0 &&
           PhysicsEventBodyB(world, 1) == beam);
    run_for(world, 1);
    ASSERT(CountPhysicsEvents(world) == 0);
    ASSERT_NEAR(PhysicsBodyVelocityY(beam), -10 * (1 + 0.75 / 60), 0.002); // it broke in the first of four substeps
}

enum { FAMILY_COUNT = 10 };

static int32_t make_joint(int32_t type, int32_t a, int32_t b) {
    Vec3 p = position_of(a), q = position_of(b);
    switch (type) {
    case PHYSICS_DISTANCE_JOINT: return CreatePhysicsDistanceJoint(a, b, p.x, p.y, p.z, q.x, q.y + 0.1f, q.z);
    case PHYSICS_BALL_JOINT: return CreatePhysicsBallJoint(a, b, p.x, p.y, p.z, 1, 0, 0);
    case PHYSICS_HINGE_JOINT: return CreatePhysicsHingeJoint(a, b, p.x, p.y, p.z, 0, 0, 1);
    case PHYSICS_SLIDER_JOINT: return CreatePhysicsSliderJoint(a, b, p.x, p.y, p.z, 1, 0.1f, 0);
    case PHYSICS_WELD_JOINT: return CreatePhysicsWeldJoint(a, b, p.x, p.y, p.z);
    case PHYSICS_WHEEL_JOINT: return CreatePhysicsWheelJoint(a, b, q.x, q.y, q.z, 0, 1, 0, 0, 0, 1);
    case PHYSICS_MOTOR_JOINT: return CreatePhysicsMotorJoint(a, b);
    case PHYSICS_MOUSE_JOINT: return CreatePhysicsMouseJoint(b, q.x, q.y + 0.1f, q.z);
    case PHYSICS_PULLEY_JOINT:
        return CreatePhysicsPulleyJoint(a, b, p.x, p.y, p.z, q.x, q.y, q.z, p.x, 9, p.z, q.x, 9, q.z, 2);
    default: {
        int32_t first = CreatePhysicsHingeJoint(0, a, p.x, p.y, p.z, 0, 0, 1);
        return CreatePhysicsGearJoint(first, CreatePhysicsSliderJoint(0, b, q.x, q.y, q.z, 0, 1, 0), 2);
    }
    }
}

TEST_EACH(every_family_reports_its_type_and_breaks_under_a_blow, FAMILY_COUNT) {
    int32_t world = rig_world(0), a = rig_sphere(world, VEC3_ZERO, 1, 1), b = rig_sphere(world, vec3(2, 0, 0), 1, 1);
    int32_t joint = make_joint(_i + 1, a, b);
    ASSERT(PhysicsJointType(joint) == _i + 1 && PhysicsJointBodyB(joint) == b);
    PhysicsJointOverload(joint, 5, 0, true);
    run_for(world, 0.2f);
    ApplyPhysicsImpulse(b, 10, 10, 10, 0);
    rig_step(world);
    ASSERT(count_events(world, PHYSICS_JOINT_BREAK) == 1 && !PhysicsExists(joint));
}

// Turns on a different mix of the family's options for each value of `bits`.
static void choose_options(int32_t joint, int32_t bits) {
    int32_t first = bits & 1, second = bits >> 1 & 1, third = bits >> 2 & 1;
    switch (PhysicsJointType(joint)) {
    case PHYSICS_DISTANCE_JOINT:
        PhysicsDistanceJointSpring(joint, first, 3 * (float)second, 0.2f);
        PhysicsDistanceJointLimit(joint, third, 1.9f, 2.1f);
        break;
    case PHYSICS_BALL_JOINT:
        PhysicsBallJointConeLimit(joint, first, 0.3f);
        PhysicsBallJointTwistLimit(joint, second, -0.1f, 0.1f);
        PhysicsBallJointFriction(joint, (float)third);
        break;
    case PHYSICS_HINGE_JOINT:
        PhysicsHingeJointLimit(joint, first, -0.2f, 0.2f);
        PhysicsHingeJointMotor(joint, second, 1, 2);
        PhysicsHingeJointSpring(joint, third, 2, 0.1f, 0.1f);
        break;
    case PHYSICS_SLIDER_JOINT:
        PhysicsSliderJointLimit(joint, first, -0.2f, 0.2f);
        PhysicsSliderJointMotor(joint, second, 1, 2);
        PhysicsSliderJointTwist(joint, third);
        break;
    case PHYSICS_WELD_JOINT: PhysicsWeldJointSpring(joint, 4 * (float)first, 0.3f); break;
    case PHYSICS_WHEEL_JOINT:
        PhysicsWheelJointSteering(joint, first, 3, 1, 5);
        PhysicsWheelJointSpinMotor(joint, second, 5, 1);
        PhysicsWheelJointSuspensionLimit(joint, third, -0.05f, 0.05f);
        break;
    default: break;
    }
}

// Eleven of each family, so that batches are mixed and the last is part empty. Every other pair is left at rest, where
// zeros of either sign abound.
static int32_t make_workshop(void) {
    int32_t world = rig_world(0);
    TestRandom random = {11};
    for (int32_t i = 0; i < 11 * FAMILY_COUNT; i++) {
        int32_t a = rig_box(world, vec3(0, 0, 9 * (float)i), vec3(1, 0.5f, 0.7f), 3);
        int32_t b = rig_box(world, vec3(2, 0, 9 * (float)i), vec3(0.4f, 1, 0.6f), 2);
        choose_options(make_joint(1 + i / 11, a, b), i % 11);
        Vec3 push = vec3_scale(test_random_vec3(&random, 3), (float)(i % 2));
        ApplyPhysicsImpulse(b, push.x, push.y, push.z, 0);
        ApplyPhysicsAngularImpulse(a, push.z, push.x, push.y, 0);
    }
    return world;
}

TEST(every_simd_path_and_thread_count_gives_the_same_bits) {
    const char *expected = NULL;
    for (SimdPath path = SIMD_SCALAR; path < SIMD_PATH_COUNT; path++) {
        if (!simd_is_supported(path))
            continue;
        int32_t world = make_workshop();
        ((PhysicsWorld *)handle_find(world).object)->core->host.simd = path;
        PhysicsWorldThreads(world, 1 + (int32_t)path);
        run_for(world, 1);
        expected = expected ? expected : rig_hash(world);
        ASSERT_CONTAINS(rig_hash(world), expected);
    }
}

TEST(a_saved_world_goes_on_exactly_as_the_first) {
    int32_t world = make_workshop();
    run_for(world, 0.3f);
    SavePhysicsWorld(world, scratch_path("workshop.world"));
    int32_t loaded = LoadPhysicsWorld(scratch_path("workshop.world"));
    run_for(world, 0.3f);
    run_for(loaded, 0.3f);
    ASSERT_CONTAINS(rig_hash(loaded), rig_hash(world));
}

TEST(a_joint_that_finds_no_memory_changes_nothing) {
    int32_t world = rig_world(0), body = rig_sphere(world, VEC3_ZERO, 1, 1), nth = 1;
    const char *before = rig_hash(world);
    PhysicsErrorMode(2);
    for (;; nth++) {
        memory_fail_request(nth);
        int32_t joint = CreatePhysicsWeldJoint(0, body, 0, 0, 0);
        memory_fail_request(0);
        if (joint)
            break;
        ASSERT_CONTAINS(PhysicsError(), "memory");
        ASSERT_CONTAINS(rig_hash(world), before);
    }
    ASSERT(nth > 1 && CountPhysicsJoints(body) == 1);
}

TEST(a_plain_ball_joint_takes_memory_only_for_a_first_setting) {
    int32_t world = rig_world(0),
            joint = CreatePhysicsBallJoint(0, rig_sphere(world, VEC3_ZERO, 1, 1), 0, 0, 0, 1, 0, 0);
    ASSERT(GetPhysicsBallJointFriction(joint) == 0 && PhysicsJointTorqueX(joint) == 0);
    ASSERT_HARMLESS_REFUSAL(world, PhysicsBallJointTwistLimit(joint, true, 1, -1), "swap them");
    const char *before = rig_hash(world);
    memory_fail_request(1);
    ASSERT_REFUSED(PhysicsBallJointFriction(joint, 3), "memory");
    ASSERT_CONTAINS(rig_hash(world), before);
    PhysicsBallJointFriction(joint, 3);
    ASSERT(GetPhysicsBallJointFriction(joint) == 3);
}

TEST(joints_keep_their_settings_as_others_are_freed) {
    int32_t world = rig_world(0), body = rig_sphere(world, VEC3_ZERO, 1, 1), joints[6];
    for (int32_t i = 0; i < COUNT_OF(joints); i++)
        joints[i] = CreatePhysicsBallJoint(0, body, 0, 0, 0, 1, 0, 0);
    for (int32_t i = COUNT_OF(joints) - 1; i >= 0; i--)
        PhysicsBallJointFriction(joints[i], (float)i);
    for (int32_t freed = COUNT_OF(joints) - 1; freed >= 0; freed--) {
        FreePhysicsJoint(joints[freed]);
        for (int32_t i = 0; i < freed; i++)
            ASSERT(GetPhysicsBallJointFriction(joints[i]) == (float)i);
    }
}

TEST(degenerate_joints_are_refused) {
    int32_t world = rig_world(0), body = rig_sphere(world, VEC3_ZERO, 1, 1);
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsWeldJoint(body, body, 0, 0, 0), "a and b are the same body");
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsWeldJoint(body, 0, 0, 0, 0), "b is 0");
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsHingeJoint(0, body, 0, 0, 0, 0, 0, 0), "axis_z are all 0");
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsDistanceJoint(0, body, 1, 2, 3, 1, 2, 3), "the same point");
    ASSERT_HARMLESS_REFUSAL(world, CreatePhysicsHingeJoint2D(0, body, 0, 0), "use CreatePhysicsHingeJoint");
}

TEST_EACH(a_far_anchor_that_starts_out_of_place_does_not_blow_up, 8) {
    int32_t world = rig_world(RIG_GRAVITY), post = CreatePhysicsBody(world, 0, PHYSICS_STATIC);
    CreatePhysicsRagdoll(world, 0, 1, 0, 0, 1.8f, 70);
    int32_t limb = GetPhysicsBody(world, 6 + _i);
    int32_t joint = _i % 2 ? CreatePhysicsWheelJoint(limb, post, 2, -2, 1, 1, 1, 0, 0, 0, 1)
                           : CreatePhysicsSliderJoint(post, limb, 2, -2, 1, 1, 1, 0);
    PhysicsJointFrame(joint, 1, 2.5f, -2, 1, 1, 2, 3);
    for (int32_t step = 0; step < 100; step++) {
        StepPhysics(world, 0.025f, 1 + _i % 4);
        ASSERT_NEAR(vec3_length(rig_force(joint)), 0, 1e+07);
    }
    ASSERT(PhysicsExists(CopyPhysicsWorld(world)));
}

// Its planks weigh 5 kg. The load lands at 6 m/s, and must neither fall through nor be thrown back as high.
TEST_EACH(a_level_bridge_sags_and_catches_a_load_of_any_mass, 4) {
    enum { PLANKS = 20 };
    int32_t world = rig_world(RIG_GRAVITY), plank = 0, middle = 0;
    for (int32_t i = 0; i < PLANKS; i++) {
        int32_t next = rig_box(world, vec3((float)i + 0.5f, 0, 0), vec3(0.95f, 0.1f, 2), 5);
        CreatePhysicsHingeJoint(plank, next, (float)i, 0, 0, 0, 0, 1);
        plank = next;
        middle = i == PLANKS / 2 ? plank : middle;
    }
    CreatePhysicsHingeJoint(0, plank, PLANKS, 0, 0, 0, 0, 1);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsBodyY(middle), -0.25, 0.02);
    int32_t load = rig_box(world, vec3(0.5f * PLANKS, 2, 0), vec3(1.5f, 1, 1), 50 * powf(10, (float)_i));
    run_for(world, 0.7f);
    for (int32_t step = 0; step < 240; step++) {
        rig_step(world);
        ASSERT_NEAR(PhysicsBodyY(load), -0.3, 1.15);
    }
}

TEST_EACH(a_rope_that_touches_nothing_keeps_its_energy_for_a_minute, 2) {
    int32_t count = _i ? 12 : 2, world = rig_world(RIG_GRAVITY), link = 0;
    float size = _i ? 0.25f : 1, fall = 0, energy = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t next = rig_box(world, vec3(((float)i + 0.5f) * size, 0, 0), vec3(size, size / 8, size / 8), 1);
        PhysicsBodyFilter(next, 1, 0, 0);
        CreatePhysicsHingeJoint(link, next, (float)i * size, 0, 0, 0, 0, 1);
        link = next;
        fall += RIG_GRAVITY * PhysicsBodyX(link);
    }
    run_for(world, 60);
    for (int32_t i = 1; i <= count; i++)
        energy += rig_energy(GetPhysicsBody(world, i), RIG_GRAVITY);
    ASSERT_NEAR(energy / fall, 0, 0.03);
}
