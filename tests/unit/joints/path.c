// The path joint.
#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"

// A level circle about the origin that starts on +X and goes toward +Z, or an upright one that goes toward +Y.
static int circle(float radius, int points, bool is_upright) {
    int geometry = CreatePhysicsGeometry();
    for (int i = 0; i <= points; i++) {
        float angle = 2 * PI_FLOAT * (float)i / (float)points, across = radius * sinf(angle);
        AddPhysicsVertex(geometry, radius * cosf(angle), is_upright ? across : 0, is_upright ? 0 : across, 0);
    }
    return geometry;
}

static int join(int a, int b, int geometry, bool loop) {
    int joint = CreatePhysicsPathJoint(a, b, geometry, loop);
    FreePhysicsGeometry(geometry);
    return joint;
}

static int line(Vec3 from, Vec3 to) {
    int geometry = CreatePhysicsGeometry();
    AddPhysicsVertex(geometry, from.x, from.y, from.z, 0);
    AddPhysicsVertex(geometry, to.x, to.y, to.z, 0);
    return geometry;
}

static float gap_of(int joint) {
    Vec3 anchors[2];
    for (int side = 0; side < 2; side++)
        anchors[side] =
            vec3(PhysicsJointAnchorX(joint, side), PhysicsJointAnchorY(joint, side), PhysicsJointAnchorZ(joint, side));
    return vec3_distance(anchors[0], anchors[1]);
}

static float energy_of(int cube) {
    return vec3_length_squared(velocity_of(cube)) / 2 + vec3_length_squared(spin_of(cube)) / 12 +
           10 * PhysicsBodyY(cube);
}

TEST(a_train_goes_round_a_loop_at_its_motors_speed_facing_along_it) {
    int world = world_without_ground(), engine = cube_at(world, vec3(20, 0, 0));
    int joint = join(0, engine, circle(20, 16, false), true);
    ASSERT(PhysicsJointType(joint) == PHYSICS_PATH_JOINT);
    ASSERT_NEAR(PhysicsPathJointLength(joint), 40 * PI_FLOAT, 0.02);
    PhysicsPathJointMotor(joint, true, 10, 1e7f);
    run_for(world, 15);
    ASSERT_NEAR(PhysicsPathJointPosition(joint), 150 - 40 * PI_FLOAT, 0.02);
    ASSERT_VEC3_NEAR(position_of(engine), vec3(20 * cosf(7.5f), 0, 20 * sinf(7.5f)), 0.02);
    ASSERT_NEAR(PhysicsBodyYaw(engine), 7.5f * 180 / PI_FLOAT - 360, 0.2);
    ASSERT_VEC3_NEAR(spin_of(engine), vec3(0, -0.5f, 0), 0.01);
    ASSERT_NEAR(PhysicsPathJointSpeed(joint), 10, 0.001);
    ASSERT_NEAR(hypotf(PhysicsJointForceX(joint), PhysicsJointForceZ(joint)), 1000.0 * 10 * 10 / 20, 100);
    ASSERT_NEAR(PhysicsJointForceY(joint), 10000, 0.1);
}

TEST(a_coaster_loops_the_loop_upside_down_and_keeps_its_energy) {
    int world = world_without_ground(), car = cube_at(world, vec3(0, -8, 0));
    int joint = join(0, car, circle(8, 12, true), true);
    PhysicsBodyVelocity(car, 22, 0, 0);
    PhysicsBodyAngularVelocity(car, 0, 0, 22.0f / 8);
    float energy = energy_of(car);
    for (int step = 0; step < 1200; step++) {
        StepPhysics(world, STEP, 4);
        ASSERT(gap_of(joint) < 0.002f);
        // Its top faces the middle.
        ASSERT_NEAR(PhysicsBodyPointY(car, 0, 8, 0), 0, 0.05);
    }
    ASSERT_NEAR(energy_of(car), energy, 0.01 * 22 * 22 / 2);
}

TEST(generated_coasters_stay_on_their_tracks_and_gain_no_energy) {
    TestRandom random = {11};
    for (int trial = 0; trial < 20; trial++) {
        int world = world_without_ground(), geometry = CreatePhysicsGeometry(), count = test_random_int(&random, 6, 14);
        for (int i = 0; i < count; i++) {
            float angle = 2 * PI_FLOAT * (float)i / (float)count;
            Vec3 point = vec3_add(vec3(40 * cosf(angle), 0, 40 * sinf(angle)), test_random_vec3(&random, 8));
            AddPhysicsVertex(geometry, i ? point.x : 40, i ? point.y : 12, i ? point.z : 0, 0);
        }
        int car = cube_at(world, vec3(40, 12, 0)), joint = join(0, car, geometry, true);
        PhysicsPathJointMotor(joint, true, 8, 1e7f);
        StepPhysics(world, STEP, 4);
        PhysicsPathJointMotor(joint, false, 0, 0);
        float energy = energy_of(car);
        for (int step = 0; step < 900; step++) {
            StepPhysics(world, STEP, 4);
            ASSERT_THAT(gap_of(joint) < 0.005f, "trial %d is off by %g", trial, (double)gap_of(joint));
        }
        ASSERT_THAT(energy_of(car) < energy + 1 && energy_of(car) > energy - 6, "trial %d: %g from %g", trial,
                    (double)energy_of(car), (double)energy);
        FreePhysicsWorld(world);
    }
}

TEST(an_open_path_stops_it_at_each_end) {
    int world = world_without_ground(), body = cube_at(world, vec3(3, 4, 0));
    int joint = join(0, body, line(VEC3_ZERO, vec3(6, 8, 0)), false);
    ASSERT_NEAR(PhysicsPathJointPosition(joint), 5, 1e-4);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsPathJointSpeed(joint), -8, 0.001);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(position_of(body), VEC3_ZERO, 0.002);
    ASSERT(!GetPhysicsBodyAwake(body));
    PhysicsPathJointMotor(joint, true, 4, 1e9f);
    run_for(world, 1);
    ASSERT_NEAR(PhysicsPathJointMotorForce(joint), 8000, 0.1);
    run_for(world, 3);
    ASSERT_VEC3_NEAR(position_of(body), vec3(6, 8, 0), 0.002);
    ASSERT(!GetPhysicsBodyAwake(body));
}

TEST(a_body_is_drawn_to_the_nearest_place_when_made_and_when_teleported) {
    int world = world_without_ground(), body = cube_at(world, vec3(0, 1, 23));
    int joint = join(0, body, circle(20, 16, false), true);
    run_for(world, 1);
    ASSERT_VEC3_NEAR(position_of(body), vec3(0, 0, 20), 0.001);
    PhysicsBodyPosition(body, 0, 0, -20);
    ASSERT_NEAR(PhysicsPathJointPosition(joint), 30 * PI_FLOAT, 0.02);
    run_for(world, 2);
    ASSERT_VEC3_NEAR(position_of(body), vec3(0, 0, -20), 0.05);
    ASSERT(PhysicsBodySpeed(body) < 0.01f);
}

TEST(a_cable_car_hangs_plumb_and_swings_as_a_pendulum) {
    int world = world_without_ground(), cabin = cube_at(world, vec3(0, -2, 0));
    int joint = join(0, cabin, line(VEC3_ZERO, vec3(0, 50, 100)), false);
    PhysicsJointFrame(joint, 1, 0, 2, 0, 0, 0, 0);
    PhysicsPathJointSwivel(joint, true);
    PhysicsPathJointMotor(joint, true, 1, 1e6f);
    float most = 0, sum = 0;
    for (int step = 0; step < 526; step++) { // three swings
        StepPhysics(world, STEP, 4);
        most = fmaxf(most, PhysicsBodyPitch(cabin));
        sum += PhysicsBodyPitch(cabin);
    }
    ASSERT_NEAR(most, 11, 1);
    ASSERT_NEAR(sum / 526, 0, 0.2);
    ASSERT_NEAR(PhysicsPathJointPosition(joint), 526 * STEP, 0.02);
}

TEST(an_engine_pulls_coupled_wagons_round_bends) {
    int world = world_without_ground(), bodies[8], joints[8];
    for (int i = 0; i < 8; i++) {
        Vec3 place = {15 * cosf(-0.15f * (float)i), 0, 15 * sinf(-0.15f * (float)i)};
        joints[i] = join(0, bodies[i] = cube_at(world, place), circle(15, 12, false), true);
        Vec3 ahead = position_of(bodies[i > 0 ? i - 1 : 0]);
        if (i > 0)
            CreatePhysicsDistanceJoint(bodies[i - 1], bodies[i], ahead.x, 0, ahead.z, place.x, 0, place.z);
    }
    PhysicsPathJointMotor(joints[0], true, 20, 16000);
    run_for(world, 5);
    ASSERT_NEAR(PhysicsPathJointSpeed(joints[7]), 10, 0.05);
    ASSERT(gap_of(joints[3]) < 0.002f);
    FreePhysicsJoint(joints[2]);
    SavePhysicsWorld(world, scratch_path("saved"));
    int loaded = LoadPhysicsWorld(scratch_path("saved"));
    run_for(world, 1);
    run_for(loaded, 1);
    const char *hash = test_format("%s", PhysicsWorldHash(world));
    ck_assert_str_eq(PhysicsWorldHash(loaded), hash);
}

TEST(a_path_on_a_free_body_pushes_it_back) {
    int world = world_without_ground(), carrier = cube_at(world, VEC3_ZERO), rider = cube_at(world, vec3(3, 0, 0));
    PhysicsWorldGravity(world, 0, 0, 0);
    PhysicsBodyInertia(carrier, 1e4f, 1e4f, 1e4f);
    int joint = join(carrier, rider, circle(3, 8, false), true);
    PhysicsPathJointMotor(joint, true, 2, 5000);
    run_for(world, 3);
    ASSERT_NEAR(PhysicsPathJointSpeed(joint), 2, 0.001);
    ASSERT_VEC3_NEAR(vec3_add(velocity_of(carrier), velocity_of(rider)), VEC3_ZERO, 0.001);
    ASSERT(spin_of(carrier).y > 0.1f && gap_of(joint) < 0.002f);
}

TEST(it_breaks_in_a_bend_that_is_taken_too_fast) {
    int world = world_without_ground(), car = cube_at(world, vec3(10, 0, 0));
    int joint = join(0, car, circle(10, 16, false), true);
    PhysicsWorldGravity(world, 0, 0, 0);
    PhysicsPathJointMotor(joint, true, 30, 2000);
    PhysicsJointOverload(joint, 10000, 0, true);
    run_for(world, 8);
    ASSERT(!PhysicsExists(joint));
    ASSERT_NEAR(PhysicsBodySpeed(car), 9.9, 0.1);
}

TEST(in_2d_it_is_in_pixels_and_turns_the_body) {
    world_without_ground();
    int world = CreatePhysicsWorld2D(50, 0, 10), body = CreatePhysicsBody2D(world, 200, 0, PHYSICS_DYNAMIC);
    PhysicsBodyRect(body, 30, 20, 10);
    int joint = join(0, body, circle(200, 16, true), true);
    PhysicsPathJointMotor(joint, true, 200, 1e5f);
    run_for(world, 4);
    ASSERT_NEAR(PhysicsPathJointPosition(joint), 800, 0.02);
    ASSERT_VEC3_NEAR(position_of(body), vec3(200 * cosf(4), 200 * sinf(4), 0), 0.1);
    ASSERT_NEAR(sinf(GetPhysicsBodyAngle(body)), sinf(4), 0.002);
    int off_plane = circle(200, 4, false);
    ASSERT_REFUSED(CreatePhysicsPathJoint(0, body, off_plane, true), "vertex 1 of geometry must have z 0");
    FreePhysicsGeometry(off_plane);
}

TEST(too_few_different_points_are_refused) {
    int world = world_without_ground(), body = cube_at(world, VEC3_ZERO);
    int dot = line(VEC3_ZERO, VEC3_ZERO), two = line(VEC3_ZERO, vec3(1, 0, 0));
    ASSERT_REFUSED(CreatePhysicsPathJoint(0, body, dot, false), "at least 2 different vertices");
    ASSERT_REFUSED(CreatePhysicsPathJoint(0, body, two, true), "at least 3 different vertices");
    for (int i = 0; i < 65536; i++)
        AddPhysicsVertex(two, (float)i, 1, 0, 0);
    ASSERT_REFUSED(CreatePhysicsPathJoint(0, body, two, false), "at most 65536 vertices");
    FreePhysicsGeometry(dot);
    FreePhysicsGeometry(two);
}
