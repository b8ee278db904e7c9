// The commands against textbook mechanics.
#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"

TEST(a_fall_of_20_metres_takes_2_seconds) {
    int world = world_with_ground(), cube = cube_at(world, vec3(0, 20.5f, 0)), steps = 0;
    for (; !PhysicsTouch(cube, 0) && steps < 200; steps++)
        StepPhysics(world, STEP, 4);
    ASSERT_NEAR(steps, 120, 1);
    ASSERT_NEAR(PhysicsEventSpeed(world, 1), 20, 0.3);
}

TEST(a_cube_slides_as_far_as_the_mean_friction_allows) {
    int world = world_with_ground(), cube = cube_at(world, vec3(0, 0.5f, 0));
    PhysicsShapeFriction(first_shape(GetPhysicsBody(world, 1)), 0.8f);
    PhysicsShapeFriction(first_shape(cube), 0.2f);
    PhysicsBodyVelocity(cube, 3, 0, 4);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(position_of(cube), vec3(0.6f * 3.125f, 0.5f, 0.8f * 3.125f), 0.05); // v^2 / (2 * 0.4 * g)
}

TEST(an_elastic_collision_keeps_momentum_and_energy) {
    int world = world_without_ground(), light = ball_at(world, vec3(-2, 0, 0), 1),
        heavy = ball_at(world, vec3(0, 0.5f, 0), 1);
    PhysicsWorldGravity(world, 0, 0, 0);
    PhysicsBodyMass(light, 1);
    PhysicsBodyMass(heavy, 3);
    PhysicsShapeRestitution(first_shape(light), 1);
    PhysicsShapeFriction(first_shape(light), 0);
    PhysicsBodyVelocity(light, 4, 0, 0);
    run_for(world, 1);
    ASSERT(PhysicsBodySpeed(heavy) > 1);
    ASSERT_VEC3_NEAR(vec3_add_scaled(velocity_of(light), velocity_of(heavy), 3), vec3(4, 0, 0), 1e-3);
    ASSERT_NEAR(vec3_length_squared(velocity_of(light)) + 3 * vec3_length_squared(velocity_of(heavy)), 16, 0.16);
}

TEST(each_shape_has_its_textbook_mass_and_inertia) {
    const float pi = PI_FLOAT, rod = pi * 2, ends = 4 * pi / 3; // a capsule's two parts
    const struct {
        int (*add)(int body, float diameter, float height, float density);
        float mass, about_y, about_x, center_y;
    } shapes[] = {
        {PhysicsBodyCylinder, 4 * pi, 2 * pi, 4 * pi * 19 / 12, 0},
        {PhysicsBodyCone, 4 * pi / 3, 0.4f * pi, 4 * pi / 3 * (0.15f + 0.6f), -1},
        {PhysicsBodyCapsule, rod + ends, rod / 2 + 0.4f * ends, rod * 7 / 12 + ends * (0.4f + 1 + 0.75f), 0},
    };
    int world = world_without_ground();
    for (int i = 0; i < 3; i++) {
        int body = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO);
        shapes[i].add(body, 2, 4, 1);
        ASSERT_NEAR(GetPhysicsBodyMass(body), shapes[i].mass, 1e-3);
        ASSERT_NEAR(PhysicsBodyInertiaY(body), shapes[i].about_y, 1e-3);
        ASSERT_NEAR(PhysicsBodyInertiaX(body), shapes[i].about_x, 1e-3);
        ASSERT_NEAR(PhysicsBodyCenterOfMassY(body), shapes[i].center_y, 1e-4);
    }
    int box = box_at(world, PHYSICS_DYNAMIC, VEC3_ZERO, vec3(1, 2, 3)), ball = ball_at(world, VEC3_ZERO, 2);
    ASSERT_VEC3_NEAR(vec3(PhysicsBodyInertiaX(box), PhysicsBodyInertiaY(box), PhysicsBodyInertiaZ(box)),
                     vec3(6500, 5000, 2500), 0.1);
    ASSERT_NEAR(PhysicsBodyInertiaZ(ball), 0.4f * 1000 * ends, 0.1);
    ASSERT_NEAR(GetPhysicsBodyMass(body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO)), 1, 0);
}

TEST(a_compound_has_the_joint_centre_and_inertia) {
    int world = world_without_ground(), body = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO);
    PhysicsBodyBox(body, 1, 1, 1, 30);
    int light = PhysicsBodyBox(body, 1, 1, 1, 10);
    PhysicsShapeOffset(light, 4, 0, 0, 0, 0, 0);
    ASSERT_NEAR(PhysicsBodyCenterOfMassX(body), 1, 1e-5);
    ASSERT_NEAR(PhysicsBodyInertiaY(body), 40.0 / 6 + 30 + 90, 1e-3);
    PhysicsBodyMass(body, 80);
    ASSERT_NEAR(PhysicsBodyInertiaY(body), 2 * (40.0 / 6 + 30 + 90), 1e-3);
    PhysicsBodyMass(body, 0);
    FreePhysicsShape(light);
    ASSERT(GetPhysicsBodyMass(body) == 30 && PhysicsBodyCenterOfMassX(body) == 0 && CountPhysicsShapes(body) == 1);
}

TEST(damping_divides_speed_each_step) {
    int world = world_without_ground(), ball = ball_at(world, VEC3_ZERO, 1);
    PhysicsBodyGravityScale(ball, 0);
    PhysicsBodyDamping(ball, 1, 3);
    PhysicsBodyVelocity(ball, 10, 0, 0);
    PhysicsBodyAngularVelocity(ball, 0, 10, 0);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyVelocityX(ball), 10 * pow(1 + 1.0 / 60, -60), 1e-3);
    ASSERT_NEAR(PhysicsBodyAngularVelocityY(ball), 10 * pow(1 + 3.0 / 60, -60), 1e-3);
}

TEST(forces_last_one_step_and_heed_their_mode) {
    int world = world_without_ground(), cube = cube_at(world, vec3(5, 0, 0));
    PhysicsWorldGravity(world, 0, 0, 0);
    PhysicsBodyRotation(cube, 0, 90, 0);
    ApplyPhysicsForce(cube, 6000, 0, 0, 0);
    run_for(world, 0.1f);
    ASSERT_VEC3_NEAR(velocity_of(cube), vec3(0.1f, 0, 0), 1e-5);
    ApplyPhysicsImpulse(cube, 0, 0, 2, PHYSICS_LOCAL | PHYSICS_IGNORE_MASS);
    ASSERT_VEC3_NEAR(velocity_of(cube), vec3(-1.9f, 0, 0), 1e-5);
    ApplyPhysicsAngularImpulse(cube, 0, 0, 3, PHYSICS_LOCAL | PHYSICS_IGNORE_MASS);
    ASSERT_VEC3_NEAR(spin_of(cube), vec3(-3, 0, 0), 1e-4);

    ResetPhysicsBody(cube, 5, 0, 0, 0, 0, 0);
    ApplyPhysicsImpulseAt(cube, 0, 1000, 0, 5.5f, 0, 0, 0);
    ASSERT_VEC3_NEAR(spin_of(cube), vec3(0, 0, 3), 1e-4);
    ASSERT_NEAR(PhysicsBodyPointVelocityY(cube, 5.5f, 0, 0), 2.5, 1e-4);
    ApplyPhysicsForceAt(cube, 0, -60000, 0, 0.5f, 0, 0, PHYSICS_LOCAL);
    ApplyPhysicsTorque(cube, 10000, 0, 0, 0);
    StepPhysics(world, STEP, 4);
    ASSERT_VEC3_NEAR(spin_of(cube), vec3(1, 0, 0), 1e-3);
}

TEST(positive_angles_go_the_documented_way) {
    int world = world_without_ground(), ball = ball_at(world, VEC3_ZERO, 1);
    PhysicsWorldGravity(world, 0, 0, 0);
    PhysicsBodyAngularVelocity(ball, 0, PI_FLOAT / 2, 0);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsBodyPointX(ball, 0, 0, 1), 1, 1e-3);
    ASSERT_NEAR(PhysicsBodyLocalZ(ball, 1, 0, 0), 1, 1e-3);
    ASSERT_NEAR(PhysicsBodyYaw(ball), -90, 0.05);
    ASSERT_NEAR(PhysicsRadians(180), PI_DOUBLE, 1e-6);
    ASSERT_NEAR(PhysicsDegrees(PI_FLOAT), 180, 1e-4);
}

TEST(locks_and_speed_caps_hold) {
    int world = world_without_ground(), cube = cube_at(world, VEC3_ZERO);
    PhysicsBodyPlanar(cube);
    PhysicsBodyMaxSpeed(cube, 2, 1);
    ApplyPhysicsImpulseAt(cube, 900, 900, 900, 0.5f, -0.5f, 0.3f, 0);
    run_for(world, 2);
    ASSERT(PhysicsBodyZ(cube) == 0 && GetPhysicsBodyLockRotation(cube, 2) == 1 &&
           GetPhysicsBodyLockRotation(cube, 3) == 0);
    ASSERT_VEC3_NEAR(spin_of(cube), vec3(0, 0, 1), 1e-3);
    ASSERT_NEAR(PhysicsBodySpeed(cube), 2, 1e-3);
}

TEST_EACH(a_raft_floats_as_deep_as_its_density_says, 2) {
    const float density = _i ? 750 : 250;
    int world = world_without_ground(), pool = box_at(world, PHYSICS_STATIC, vec3(0, -5, 0), vec3(40, 10, 40));
    int raft = box_at(world, PHYSICS_DYNAMIC, vec3(0, 1, 0), vec3(4, 1, 4));
    PhysicsShapeWater(first_shape(pool), 1000, 2);
    PhysicsShapeDensity(first_shape(raft), density);
    run_for(world, 20);
    ASSERT_NEAR(PhysicsBodyMinY(raft), -density / 1000, 0.02);
    ASSERT(GetPhysicsShapeSensor(first_shape(pool)) && PhysicsTouch(raft, pool));
}

static void add_water(int world, Vec3 top, float width, float density) {
    int pool = box_at(world, PHYSICS_STATIC, vec3(top.x, top.y - 5, 0), vec3(width, 10, 40));
    PhysicsShapeWater(first_shape(pool), density, 4);
}

TEST_EACH(waters_that_overlap_count_once, 5) {
    int world = world_without_ground(), raft = box_at(world, PHYSICS_DYNAMIC, VEC3_ZERO, vec3(8, 1, 8));
    PhysicsShapeDensity(first_shape(raft), 500);
    // The same water three times, two that overlap in part, two side by side over a third, one over a lower one.
    static const struct {
        Vec3 tops[3];
        float widths[3];
    } pools[] = {{{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}, {40, 40, 40}},
                 {{{-9, 0, 0}, {9, 0, 0}}, {20, 20}},
                 {{{-10, 0, 0}, {10, 0, 0}, {0, 0, 0}}, {20, 20, 40}},
                 {{{0, -0.2f, 0}, {0, 0, 0}}, {40, 40}},
                 {{{0, 0, 0}, {0, -0.25f, 0}}, {40, 40}}};
    for (int i = 0; i < 3 && pools[_i].widths[i] > 0; i++)
        add_water(world, pools[_i].tops[i], pools[_i].widths[i], _i == 4 && i == 0 ? 800 : 1000);
    run_for(world, 10);
    // In the last, a quarter of a metre of oil lies on the water.
    ASSERT_NEAR(PhysicsBodyMinY(raft), _i == 4 ? -0.55 : -0.5, 0.01);
    ASSERT_NEAR(PhysicsBodyMaxY(raft) - PhysicsBodyMinY(raft), 1, 0.01);
}

TEST(an_explosion_fades_to_its_edge) {
    int world = world_without_ground(), near = cube_at(world, vec3(1, 0, 0)),
        far = ball_at(world, vec3(0, 0, -4), 0.1f);
    int outside = cube_at(world, vec3(0, 5.2f, 0)), shielded = cube_at(world, vec3(-2, 0, 0));
    PhysicsBodyLayer(shielded, 1);
    PhysicsExplosion(world, 0, 0, 0, 10, 20, 1);
    ASSERT_VEC3_NEAR(velocity_of(near), vec3(16, 0, 0), 1e-4);
    ASSERT_VEC3_NEAR(velocity_of(far), vec3(0, 0, -4), 1e-4);
    ASSERT(PhysicsBodySpeed(outside) == 0 && PhysicsBodySpeed(shielded) == 0);
}

TEST(a_conveyor_carries_a_crate_along_its_own_axis) {
    int world = world_with_ground(), belt = GetPhysicsBody(world, 1), crate = cube_at(world, vec3(0, 0.5f, 0));
    PhysicsBodyRotation(belt, 0, 90, 0);
    run_for(world, 2);
    PhysicsShapeSurfaceVelocity(first_shape(belt), 0, 0, 2);
    run_for(world, 0.1f);
    ASSERT_NEAR(PhysicsContactSlip(crate, 1), 1.4, 0.05);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(velocity_of(crate), vec3(-2, 0, 0), 0.01);
}

TEST(a_one_way_shelf_is_passed_from_below_and_landed_on) {
    int world = world_with_ground(), shelf = box_at(world, PHYSICS_STATIC, vec3(0, 3, 0), vec3(4, 0.2f, 4));
    int ball = ball_at(world, vec3(0, 0.5f, 0), 1);
    PhysicsShapeOneWay(first_shape(shelf), 1);
    PhysicsBodyVelocity(ball, 0, 10, 0);
    run_for(world, 3);
    ASSERT_NEAR(PhysicsBodyY(ball), 3.6, 0.01);
}

TEST(a_reset_moves_and_stops_all_that_is_jointed) {
    int world = world_without_ground(), first = cube_at(world, VEC3_ZERO), second = cube_at(world, vec3(0, 0, 2));
    int third = cube_at(world, vec3(0, 0, 4)), loose = cube_at(world, vec3(9, 0, 0));
    CreatePhysicsBallJoint(first, second, 0, 0, 1, 1, 0, 0);
    CreatePhysicsBallJoint(third, second, 0, 0, 3, 1, 0, 0);
    run_for(world, 1);
    ResetPhysicsBody(first, 10, 20, 30, 0, 90, 0);
    ASSERT_VEC3_NEAR(position_of(third), vec3(6, 20, 30), 1e-3);
    ASSERT(PhysicsBodySpeed(third) == 0 && PhysicsBodySpeed(loose) > 9);
}

TEST(a_bodys_friction_and_restitution_reach_its_shapes_and_later_ones) {
    int world = world_with_ground(), crate = cube_at(world, vec3(0, 0.5f, 0));
    run_for(world, 1);
    PhysicsBodyFriction(crate, 0.15f);
    PhysicsBodyRestitution(crate, 0.25f);
    PhysicsBodyVelocity(crate, 6, 0, 0);
    run_for(world, 1);
    ASSERT_NEAR(velocity_of(crate).x, 3, 0.02);
    SavePhysicsWorld(world, scratch_path("surface.world"));
    int loaded = GetPhysicsBody(LoadPhysicsWorld(scratch_path("surface.world")), 2);
    int later = PhysicsBodySphere(loaded, 1, 20);
    ASSERT(GetPhysicsShapeFriction(later) == 0.15f && GetPhysicsShapeRestitution(later) == 0.25f);
    ASSERT(GetPhysicsShapeRestitution(first_shape(loaded)) == 0.25f && GetPhysicsBodyFriction(loaded) == 0.15f);
}

TEST(a_set_inertia_decides_the_spin_and_outlasts_a_change_of_mass) {
    int world = world_without_ground(), rod = box_at(world, PHYSICS_DYNAMIC, VEC3_ZERO, vec3(3, 1, 1));
    PhysicsShapeOffset(first_shape(rod), 0, 0, 0, 0, 0, 30);
    float own = PhysicsBodyInertiaZ(rod);
    ASSERT_NEAR(own, 2500, 0.01);
    PhysicsBodyInertia(rod, 400, 800, 0);
    PhysicsBodyMass(rod, 1500);
    ApplyPhysicsAngularImpulse(rod, 400, 400, 2500, 0);
    ASSERT_VEC3_NEAR(spin_of(rod), vec3(1, 0.5f, 2), 1e-5);
    PhysicsBodyInertia(rod, 0, 0, 0);
    ASSERT_NEAR(PhysicsBodyInertiaX(rod), 1500 * (0.75 * 2 + 0.25 * 10) / 12, 0.01);

    int wheel = CreatePhysicsBody2D(CreatePhysicsWorld2D(50, 0, 0), 0, 0, PHYSICS_DYNAMIC);
    PhysicsBodyCircle(wheel, 100, 10);
    PhysicsBodyInertia(wheel, 0, 0, 4);
    ApplyPhysicsAngularImpulse2D(wheel, 2, 0);
    ASSERT_NEAR(GetPhysicsBodySpin(wheel), 0.5, 1e-6);
}

// Its centre of mass is half way to one side, which then bears three quarters.
TEST(contact_points_are_a_crates_corners_and_share_its_weight) {
    int world = world_with_ground(), crate = cube_at(world, vec3(3, 0.5f, 0));
    PhysicsBodyCenterOfMass(crate, 0.25f, 0, 0);
    run_for(world, 2);
    ASSERT(CountPhysicsContactPoints(crate, 1) == 4 && CountPhysicsContactPoints(GetPhysicsBody(world, 1), 1) == 4);
    float loads[2] = {0, 0};
    for (int n = 1; n <= 4; n++) {
        float x = PhysicsContactPointX(crate, 1, n) - 3;
        ASSERT_VEC3_NEAR(vec3(fabsf(x), PhysicsContactPointY(crate, 1, n), fabsf(PhysicsContactPointZ(crate, 1, n))),
                         vec3(0.5f, 0, 0.5f), 0.001);
        ASSERT_NEAR(PhysicsContactPointDepth(crate, 1, n), -PhysicsBodyPointY(crate, x, -0.5f, 0), 2e-5);
        loads[x > 0] += PhysicsContactPointImpulse(crate, 1, n) / STEP;
    }
    ASSERT_NEAR(loads[0], 2500, 25);
    ASSERT_NEAR(loads[1], 7500, 25);
    ASSERT_REFUSED(PhysicsContactPointX(crate, 1, 5), "CountPhysicsContactPoints");
    ASSERT_REFUSED(PhysicsContactPointDepth(crate, 2, 1), "CountPhysicsContacts");
}

TEST(a_ball_touches_at_one_point_as_it_bounces_and_rolls) {
    int world = world_with_ground(), ball = ball_at(world, vec3(0, 1.5f, 0), 1), touches = 0;
    PhysicsBodyRestitution(ball, 0.5f);
    PhysicsBodyVelocity(ball, 8, 0, 0);
    for (int i = 0; i < 180; i++) {
        run_for(world, STEP);
        if (CountPhysicsContacts(ball) == 0)
            continue;
        touches++;
        ASSERT(CountPhysicsContactPoints(ball, 1) == 1);
        ASSERT_NEAR(PhysicsContactPointDepth(ball, 1, 1), 0.5f - position_of(ball).y, 1e-4);
        ASSERT_NEAR(PhysicsContactPointX(ball, 1, 1), position_of(ball).x, 1e-4);
        ASSERT(PhysicsContactPointImpulse(ball, 1, 1) == PhysicsContactImpulse(ball, 1));
    }
    ASSERT(touches > 90);
}
