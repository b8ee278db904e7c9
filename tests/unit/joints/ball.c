// Ball joints: cones, twist, friction, and long chains and nets under load.
#include "tests/unit/joints/rig.h"

TEST(a_conical_pendulum_keeps_its_circle) {
    int32_t world = rig_world(RIG_GRAVITY), bob = rig_sphere(world, vec3(0.6f, -0.8f, 0), 0.05f, 2);
    int32_t joint = CreatePhysicsBallJoint(0, bob, 0, 0, 0, 1, 0, 0);
    float rate = sqrtf(RIG_GRAVITY / 0.8f);
    PhysicsBodyVelocity(bob, 0, 0, -0.6f * rate);
    PhysicsBodyAngularVelocity(bob, 0, rate, 0);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyY(bob), -0.8, 0.001);
    ASSERT_NEAR(vec3_length(rig_force(joint)), 2 * RIG_GRAVITY / 0.8f, 0.1);
    ASSERT(vec3_equal(rig_torque(joint), VEC3_ZERO));
}

TEST(a_cone_holds_an_arm_up) {
    int32_t world = rig_world(RIG_GRAVITY), arm = rig_box(world, vec3(0, 0, 1), vec3(0.1f, 0.1f, 2), 3);
    int32_t joint = CreatePhysicsBallJoint(0, arm, 0, 0, 0, 0, 0, 1);
    PhysicsBallJointConeLimit(joint, true, 0.5f);
    run_for(world, 2);
    ASSERT_NEAR(PhysicsBallJointConeAngle(joint), 0.5, 0.002);
    ASSERT_VEC3_NEAR(position_of(arm), vec3(0, -sinf(0.5f), cosf(0.5f)), 0.002);
    ASSERT_VEC3_NEAR(rig_torque(joint), vec3(-30 * cosf(0.5f), 0, 0), 0.001);
}

TEST(limits_hold_however_the_arm_is_thrown) {
    int32_t world = rig_world(RIG_GRAVITY), arm = rig_box(world, vec3(0.5f, 0, 0), vec3(1, 0.2f, 0.1f), 3);
    int32_t joint = CreatePhysicsBallJoint(0, arm, 0, 0, 0, 1, 0, 0);
    PhysicsBallJointConeLimit(joint, true, 1.2f);
    PhysicsBallJointTwistLimit(joint, true, -0.3f, 0.6f);
    TestRandom random = {3};
    float least = 0, most = 0;
    for (int32_t step = 0; step < 600; step++) {
        Vec3 spin = test_random_vec3(&random, 15);
        if (step % 20 == 0)
            PhysicsBodyAngularVelocity(arm, spin.x, spin.y, spin.z);
        rig_step(world);
        ASSERT(PhysicsBallJointConeAngle(joint) < 1.22f && rig_gap(joint) < 0.003f);
        least = min_float(least, PhysicsBallJointTwistAngle(joint));
        most = max_float(most, PhysicsBallJointTwistAngle(joint));
    }
    ASSERT_NEAR(least, -0.3, 0.001);
    ASSERT_NEAR(most, 0.6, 0.001);
}

TEST(friction_slows_a_spin_about_any_axis_at_a_steady_rate) {
    int32_t world = rig_world(0), globe = rig_sphere(world, VEC3_ZERO, 2, 5); // 2 kg m²
    int32_t joint = CreatePhysicsBallJoint(0, globe, 0, 0, 0, 1, 0, 0);
    PhysicsBallJointFriction(joint, 3);
    PhysicsBodyAngularVelocity(globe, 1, 2, 2);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(spin_of(globe), vec3(0.5f, 1, 1), 0.001);
    ASSERT_VEC3_NEAR(rig_torque(joint), vec3(-1, -2, -2), 0.001);
    run_for(world, 1.1f);
    ASSERT_VEC3_NEAR(spin_of(globe), VEC3_ZERO, 1e-5);
}

// Returns a world with links of 1 kg, level and about to be let go.
static int32_t make_chain(int32_t link_count, float spacing, float diameter, float last_mass) {
    int32_t world = rig_world(9.81f), previous = 0;
    for (int32_t i = 1; i <= link_count; i++) {
        float x = spacing * (float)i;
        int32_t link = rig_sphere(world, vec3(x, 0, 0), diameter, i == link_count ? last_mass : 1);
        CreatePhysicsBallJoint(previous, link, x - spacing / 2, 0, 0, 1, 0, 0);
        previous = link;
    }
    return world;
}

// The most that such a chain is stretched in ten seconds, as a share of its length.
static float worst_stretch(int32_t link_count, float spacing, float diameter, float last_mass) {
    int32_t world = make_chain(link_count, spacing, diameter, last_mass);
    float worst = 0;
    for (int32_t step = 0; step < 600; step++) {
        rig_step(world);
        float gaps = 0;
        for (int32_t i = 1; i <= link_count; i++)
            gaps += rig_gap(GetPhysicsJoint(world, i));
        ASSERT(isfinite(gaps));
        worst = max_float(worst, gaps / (spacing * (float)link_count));
    }
    return worst;
}

TEST_EACH(a_chain_of_any_size_holds_its_weight, 8) {
    static const struct {
        int32_t links;
        float spacing, diameter, last_mass, stretch;
    } chains[] = {
        {20, 0.5f, 0.4f, 100, 0.01f},     {20, 0.5f, 0.4f, 1000, 0.01f},    {20, 0.5f, 0.4f, 10000, 0.01f},
        {20, 0.05f, 0.04f, 1000, 0.025f}, {20, 0.02f, 0.016f, 1000, 0.03f}, {50, 0.1f, 0.08f, 300, 0.02f},
        {5, 2, 1, 1000, 0.01f},           {20, 0.5f, 0.02f, 1, 0.03f}, // beads with next to no inertia
    };
    ASSERT_NEAR(worst_stretch(chains[_i].links, chains[_i].spacing, chains[_i].diameter, chains[_i].last_mass), 0,
                chains[_i].stretch);
}

// Errors that add energy feed on themselves, but may take half a minute to show.
TEST_EACH(a_flailing_chain_never_gains_energy, 3) {
    static const int32_t link_counts[] = {2, 5, 10};
    int32_t count = link_counts[_i], world = make_chain(count, 0.3f, 0.24f, 1);
    for (int32_t check = 0; check < 10; check++) {
        run_for(world, 4);
        float energy = 0, fall = 0;
        for (int32_t i = 1; i <= count; i++) {
            energy += rig_energy(GetPhysicsBody(world, i), 9.81f);
            fall += 9.81f * 0.3f * ((float)i - 0.5f);
        }
        ASSERT_THAT(energy < 0.02f * fall, "it has gained %g of what it could fall", (double)(energy / fall));
    }
}

TEST(a_swinging_weight_never_climbs_far_above_where_it_was_let_go) {
    int32_t world = make_chain(20, 0.5f, 0.4f, 1000), weight = GetPhysicsBody(world, CountPhysicsBodies(world));
    for (int32_t step = 0; step < 600; step++) {
        rig_step(world);
        ASSERT(PhysicsBodyY(weight) < 0.1f);
    }
}

TEST(a_hanging_net_keeps_its_knots) {
    enum { SIDE = 30 };
    int32_t world = rig_world(9.81f), knots[SIDE][SIDE];
    for (int32_t k = 0; k < SIDE; k++)
        for (int32_t i = 0; i < SIDE; i++) {
            knots[k][i] = ball_at(world, vec3((float)i, 0, (float)k), 0.8f);
            PhysicsBodyFilter(knots[k][i], 1, 0, 0);
            PhysicsBodyType(knots[k][i], k == 0 ? PHYSICS_STATIC : PHYSICS_DYNAMIC);
            if (i > 0)
                CreatePhysicsBallJoint(knots[k][i - 1], knots[k][i], (float)i - 0.5f, 0, (float)k, 1, 0, 0);
            if (k > 0)
                CreatePhysicsBallJoint(knots[k - 1][i], knots[k][i], (float)i, 0, (float)k - 0.5f, 1, 0, 0);
        }
    for (int32_t check = 0; check < 20; check++) {
        run_for(world, 0.2f);
        for (int32_t i = CountPhysicsJoints(world); i > 0; i--)
            ASSERT_NEAR(rig_gap(GetPhysicsJoint(world, i)), 0, 0.016);
    }
}
