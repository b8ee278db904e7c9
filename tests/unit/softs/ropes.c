#include "tests/unit/softs/samples.h"

static int load_on(int world, int rope, int particle, float kg) {
    int load = ball_at(world, particle_at(rope, particle), 0.3f);
    PhysicsBodyMass(load, kg);
    PinPhysicsSoft(rope, particle, load);
    return load;
}

TEST_EACH(a_rope_of_a_kilogram_holds_a_tonne, 12) {
    static const float lengths[] = {0.5f, 3, 20}, rates[] = {30, 240};
    float length = lengths[_i % 3], rate = rates[_i / 3 % 2];
    int world = world_without_ground();
    Vec3 end = vec3_scale(_i < 6 ? vec3(0, -1, 0) : vec3(0.8f, -0.6f, 0), length);
    int rope = rope_between(world, VEC3_ZERO, end, 0, 0.05f);
    PinPhysicsSoft(rope, 1, 0);
    int load = load_on(world, rope, CountPhysicsParticles(rope), 1000);
    for (int i = 0; (float)i < 3 * rate; i++) {
        StepPhysics(world, 1 / rate, 4);
        ASSERT_NEAR(vec3_length(position_of(load)) / length, 1, 0.005);
        ASSERT_NEAR(rope_length(rope) / length, 1, 0.02);
    }
    ASSERT(_i >= 6 || (falls_asleep(world, rope, 3) && CountAwakePhysicsBodies(world) == 0));
}

// Odd ones are dropped from above the hook, and snap the rope taut. They pass through it, or would land on it first.
TEST_EACH(a_rope_of_any_size_stretches_little_under_a_tonne_that_swings_or_drops, 60) {
    TestRandom random = {(uint64_t)_i};
    float length = 0.3f * powf(100, test_random_float(&random, 0, 1)), rate = _i % 3 ? 60 : _i % 4 ? 30 : 200;
    float angle = test_random_float(&random, 0, 1.5f) + (_i % 2 ? 1.4f : 0), size = test_random_float(&random, 0.1f, 1);
    Vec3 along = vec3(sinf(angle), -cosf(angle), 0);
    int world = world_without_ground(), rope = rope_between(world, VEC3_ZERO, vec3_scale(along, length), 0,
                                                            0.005f * powf(20, test_random_float(&random, 0, 1)));
    int load = ball_at(world, vec3_scale(along, length + (_i % 4 == 2 ? size / 2 : 0)), size);
    PhysicsBodyMass(load, 1000);
    PinPhysicsSoft(rope, 1, 0);
    PinPhysicsSoft(rope, CountPhysicsParticles(rope), load);
    PhysicsSoftFilter(rope, 1, _i % 2 ? 0 : -1);
    float height = PhysicsBodyY(load);
    for (int i = 0; (float)i < 3 * rate; i++) {
        StepPhysics(world, 1 / rate, 4);
        ASSERT_THAT(rope_length(rope) < 1.02f * length, "%g m became %g", (double)length, (double)rope_length(rope));
        ASSERT(PhysicsBodyY(load) < height + 0.01f * length);
    }
}

TEST(a_loaded_rope_stays_straight_when_its_hook_is_jerked) {
    int world = world_without_ground(), rope = CreatePhysicsRope(world, 0, 0, 0, 0, -5, 0, 0, 0.08f, 10);
    int hook = body_at(world, PHYSICS_KINEMATIC, VEC3_ZERO), last = CountPhysicsParticles(rope);
    PinPhysicsSoft(rope, 1, hook);
    load_on(world, rope, last, 2000);
    for (int i = 0; i < 120; i++) {
        PhysicsBodyVelocity(hook, i / 15 % 2 ? -0.5f : 0.5f, 0, 0);
        StepPhysics(world, STEP, 4);
        for (int k = 2; k < last; k++)
            ASSERT_VEC3_NEAR(
                particle_at(rope, k),
                vec3_lerp(particle_at(rope, 1), particle_at(rope, last), (float)(k - 1) / (float)(last - 1)), 0.04);
    }
}

TEST_EACH(a_winch_winds_up_a_tonne, 2) {
    float diameter = _i ? 1.2f : 0.6f, arm = diameter / 2 + 0.02f;
    int world = world_without_ground(), drum = body_at(world, PHYSICS_KINEMATIC, VEC3_ZERO);
    PhysicsShapeOffset(PhysicsBodyCylinder(drum, diameter, 2, 1), 0, 0, 0, 90, 0, 0);
    int rope = rope_between(world, vec3(arm, 0, 0), vec3(arm, -6, 0), 0, 0.04f);
    PinPhysicsSoft(rope, 1, drum);
    int load = load_on(world, rope, CountPhysicsParticles(rope), 1000);
    PhysicsBodyAngularVelocity(drum, 0, 0, 0.5f / arm);
    run_for(world, 6);
    ASSERT_NEAR(PhysicsBodyY(load), -3, 0.08);
    ASSERT_NEAR(rope_length(rope), 6, 0.12);
}

TEST_EACH(a_slack_rope_hangs_as_a_catenary_and_sleeps, 8) {
    static const float diameters[] = {0.12f, 0.05f, 0.02f, 0.005f};
    float a = _i < 4 ? 2 : 0.8f;
    int world = world_without_ground(),
        rope = rope_between(world, vec3(-2, 0, 0), vec3(2, 0, 0), 2 * a * sinhf(2 / a), diameters[_i % 4]);
    PinPhysicsSoft(rope, 1, 0);
    PinPhysicsSoft(rope, CountPhysicsParticles(rope), 0);
    ASSERT(falls_asleep(world, rope, 15));
    for (int i = 1; i <= CountPhysicsParticles(rope); i++) {
        Vec3 at = particle_at(rope, i);
        ASSERT_NEAR((at.y - a * (coshf(at.x / a) - coshf(2 / a))) / coshf(at.x / a), 0, 0.012f * rope_length(rope) / 2);
    }
}

static void add_post(int world, int kind, float diameter) {
    int post = body_at(world, PHYSICS_STATIC, VEC3_ZERO);
    int shape = kind == 0   ? PhysicsBodyCylinder(post, diameter, 3, 1)
                : kind == 1 ? PhysicsBodyCapsule(post, diameter, 3, 1)
                            : PhysicsBodyBox(post, diameter, 3, diameter, 1);
    PhysicsShapeOffset(shape, 0, 0, 0, 90, 0, 0);
}

TEST_EACH(a_rope_wraps_round_a_post_of_any_thickness, 6) {
    float diameter = _i < 3 ? 0.6f : 0.02f, top = diameter / 2;
    int world = world_without_ground();
    add_post(world, _i % 3, diameter);
    int rope = rope_between(world, vec3(-2.03f, top + 0.2f, 0), vec3(2.03f, top + 0.2f, 0), 0, 0.05f);
    run_for(world, 8);
    ASSERT_NEAR(highest_particle(rope), top + 0.01f, 0.05);
    ASSERT(PhysicsParticleY(rope, 1) < -1.2f && PhysicsParticleY(rope, CountPhysicsParticles(rope)) < -1.2f);
    ASSERT_NEAR(rope_length(rope), 4.06, 0.04);
}

// Half a turn with a friction of 0.6 holds a ratio of exp(0.6 pi), which is 6.6.
TEST_EACH(loads_over_a_post_hold_or_slip_by_the_capstan_equation, 2) {
    int world = world_without_ground();
    add_post(world, 0, 1);
    int rope = rope_between(world, vec3(-2.5f, 0.53f, 0), vec3(2.5f, 0.53f, 0), 0, 0.05f);
    int heavy = load_on(world, rope, 1, 600), light = load_on(world, rope, CountPhysicsParticles(rope), 600);
    PhysicsBodyDamping(heavy, 3, 3);
    PhysicsBodyDamping(light, 3, 3);
    run_for(world, 5);
    float before = PhysicsBodyY(heavy);
    ASSERT_NEAR(rope_length(rope), 5, 0.1);
    PhysicsBodyMass(light, _i ? 60 : 150);
    run_for(world, 1);
    ASSERT_THAT(_i ? PhysicsBodyY(heavy) < before - 0.3f : PhysicsBodyY(heavy) > before - 0.03f, "it sank by %g",
                (double)(before - PhysicsBodyY(heavy)));
}

TEST_EACH(stiffness_is_the_same_for_any_step_and_division, 9) {
    static const float diameters[] = {0.125f, 0.05f, 0.025f}, rates[] = {20, 60, 300};
    int world = world_without_ground();
    int hung = rope_between(world, vec3(0, 0, 5), vec3(0, -4, 5), 0, diameters[_i % 3]);
    int stiff = rope_between(world, VEC3_ZERO, vec3(4, 0, 0), 0, diameters[_i % 3]);
    PhysicsSoftStiffness(hung, 0.5f, 0);
    PhysicsSoftStiffness(stiff, 1, 1);
    PinPhysicsSoft(hung, 1, 0);
    for (int i = 1; PhysicsParticleX(stiff, i) < 3.02f; i++)
        PinPhysicsSoft(stiff, i, 0);
    for (int i = 0; (float)i < 12 * rates[_i / 3] && (PhysicsSoftAwake(hung) || PhysicsSoftAwake(stiff)); i++)
        StepPhysics(world, 1 / rates[_i / 3], 4);
    ASSERT_NEAR(rope_length(hung) / 4 - 1, 0.1, 0.025);
    ASSERT_NEAR(lowest_particle(stiff), -0.2, 0.05);
}

TEST_EACH(a_fine_rope_stretches_no_more_than_a_coarse_one, 8) {
    static const float diameters[] = {0.05f, 0.015f, 0.008f, 0.004f};
    int world = world_without_ground(), rope = rope_between(world, VEC3_ZERO, vec3(0, -4, 0), 0, diameters[_i % 4]);
    PhysicsSoftStiffness(rope, 0.5f, 0);
    PhysicsSoftTear(rope, _i < 4 ? 0 : 2);
    PinPhysicsSoft(rope, 1, 0);
    for (int i = 0; i < 720 && PhysicsSoftAwake(rope); i++)
        StepPhysics(world, STEP, 4);
    ASSERT_NEAR(rope_length(rope) / 4 - 1, 0.1, 0.025);
}

TEST(a_cut_drops_the_load_and_takes_one_link) {
    int world = world_without_ground(), rope = rope_between(world, VEC3_ZERO, vec3(0, -2, 0), 0, 0.05f);
    PinPhysicsSoft(rope, 1, 0);
    int load = load_on(world, rope, CountPhysicsParticles(rope), 50);
    ASSERT(falls_asleep(world, rope, 3));
    ck_assert_int_eq(CutPhysicsSofts(world, -1, -1, 0.1f, 1, -1, 0.1f, 0), 0);
    ck_assert_int_eq(CutPhysicsSofts(world, -1, -1, 0, 1, -1, 0, 0), 1);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyY(load), -7, 0.1);
    ASSERT_NEAR(PhysicsParticleY(rope, 5), -0.4, 0.01);
}

TEST_EACH(a_rope_tears_only_under_a_load_that_stretches_it, 2) {
    int world = world_without_ground(), rope = rope_between(world, VEC3_ZERO, vec3(0, -2, 0), 0, 0.05f);
    PhysicsSoftTear(rope, 0.3f);
    PinPhysicsSoft(rope, 1, 0);
    int load = load_on(world, rope, CountPhysicsParticles(rope), _i ? 200 : 2);
    run_for(world, 2);
    ASSERT((PhysicsBodyY(load) < -5) == _i);
}

TEST(a_rope_passes_momentum_between_its_bodies) {
    int world = world_without_ground(), rope = rope_between(world, VEC3_ZERO, vec3(2, 0, 0), 3, 0.05f);
    PhysicsWorldGravity(world, 0, 0, 0);
    int tug = load_on(world, rope, 1, 300), barge = load_on(world, rope, CountPhysicsParticles(rope), 100);
    PhysicsBodyVelocity(tug, -4, 0, 0);
    run_for(world, 1);
    ASSERT_NEAR(300 * velocity_of(tug).x + 100 * velocity_of(barge).x, -1200, 12);
    ASSERT_NEAR(velocity_of(barge).x, -3, 0.4);
}

TEST(a_pin_follows_its_body_and_goes_with_it) {
    int world = world_without_ground(), rope = rope_between(world, VEC3_ZERO, vec3(0, -1, 0), 0, 0.05f);
    int hook = body_at(world, PHYSICS_KINEMATIC, VEC3_ZERO);
    PinPhysicsSoft(rope, 1, hook);
    ASSERT(falls_asleep(world, rope, 3));
    PhysicsBodyVelocity(hook, 0, 1, 0);
    run_for(world, 1);
    ASSERT_NEAR(lowest_particle(rope), 0, 0.02);
    FreePhysicsBody(hook);
    run_for(world, 1);
    ASSERT(highest_particle(rope) < -2);
}

TEST_EACH(a_rope_rests_on_every_kind_of_shape_and_falls_when_that_goes, 9) {
    int world = world_without_ground(), ground = body_at(world, PHYSICS_STATIC, VEC3_ZERO),
        geometry = CreatePhysicsGeometry();
    for (int i = 0; i < 9; i++)
        AddPhysicsVertex(geometry, (float)(i % 3 * 4 - 4), 0, (float)(i - i % 3 - 3), 0);
    for (int i = 0; i < 5; i += 1 + (i == 1)) {
        AddPhysicsTriangle(geometry, i, i + 3, i + 4);
        AddPhysicsTriangle(geometry, i, i + 4, i + 1);
    }
    if (_i == 0)
        AddPhysicsVertex(geometry, 0, -2, 0, 0);
    int shape = _i == 0   ? PhysicsBodyHull(ground, geometry, 1)
                : _i == 1 ? PhysicsBodyMesh(ground, geometry, 1)
                : _i == 2 ? PhysicsBodyHeightfield(ground, geometry, 3)
                : _i == 3 ? PhysicsBodyPlane(ground)
                : _i == 4 ? PhysicsBodyBox(ground, 8, 200, 8, 1)
                : _i == 5 ? PhysicsBodySphere(ground, 200, 1)
                : _i == 6 ? PhysicsBodyCapsule(ground, 200, 200, 1)
                : _i == 7 ? PhysicsBodyCylinder(ground, 8, 200, 1)
                          : PhysicsBodyCone(ground, 8, 200, 1);
    if (_i >= 4)
        PhysicsShapeOffset(shape, 0, -100, 0, _i == 8 ? 180 : 0, 0, 0);
    int rope = rope_between(world, vec3(-1, 2, 0.3f), vec3(1, 3, -0.2f), 0, 0.05f);
    PhysicsSoftVelocity(rope, 0, -40, 0);
    ASSERT(falls_asleep(world, rope, 10));
    ASSERT_NEAR(lowest_particle(rope), 0.02, 0.02);
    FreePhysicsShape(shape);
    run_for(world, 1);
    ASSERT(highest_particle(rope) < -2);
}

TEST(a_rope_lies_across_another) {
    int world = world_without_ground(), line = rope_between(world, vec3(-1, 0, 0), vec3(1, 0, 0), 0, 0.05f);
    PinPhysicsSoft(line, 1, 0);
    PinPhysicsSoft(line, CountPhysicsParticles(line), 0);
    int draped = rope_between(world, vec3(0.05f, 0.3f, -1.05f), vec3(0.05f, 0.3f, 1.05f), 0, 0.05f);
    run_for(world, 4);
    ASSERT_NEAR(highest_particle(draped), 0, 0.1);
}

TEST(in_2d_a_rope_bears_a_box_and_a_jelly_keeps_its_area) {
    PhysicsErrorMode(0);
    int world = CreatePhysicsWorld2D(50, 0, 10), rope = CreatePhysicsRope(world, 0, 0, 0, 200, 0, 0, 210, 0.05f, 1);
    PinPhysicsSoft(rope, 1, 0);
    PinPhysicsSoft(rope, CountPhysicsParticles(rope), 0);
    int box = CreatePhysicsBody2D(world, 100, -30, PHYSICS_DYNAMIC), outline = CreatePhysicsGeometry();
    PhysicsBodyRect(box, 40, 20, 100);
    for (int i = 0; i < 20; i++)
        AddPhysicsVertex(outline, 500 + 40 * cosf((float)i * PI_FLOAT / 10), -40 * sinf((float)i * PI_FLOAT / 10), 0,
                         0);
    int jelly = CreatePhysicsSoftBody(world, outline, 1), hill = CreatePhysicsGeometry();
    AddPhysicsVertex(hill, 400, 100, 0, 0);
    AddPhysicsVertex(hill, 600, 100, 0, 0);
    PhysicsBodyChain(CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC), hill, false, false);
    ASSERT(falls_asleep(world, jelly, 10) && falls_asleep(world, rope, 15));
    ASSERT_NEAR(PhysicsBodyY(box), 18, 8);
    ASSERT_NEAR(highest_particle(jelly), 99.25, 0.2);
    float area = 0;
    for (int i = 1; i <= 20; i++)
        area += vec3_cross(particle_at(jelly, i % 20 + 1), particle_at(jelly, i)).z / 2;
    ASSERT_NEAR(area / (10 * 1600 * sinf(PI_FLOAT / 10)), 1, 0.01);
}
