// Wheels and what they stand on.
#include "core/collision/query/query.h"
#include "core/dynamics/vehicle/wheel_cast.h"
#include "tests/unit/vehicles/garage.h"

static float highest_speed_upward(const Built *built, float seconds) {
    float highest = 0;
    for (int step = 0; step < (int)(seconds * 60); step++) {
        StepPhysics(built->world, STEP, 4);
        highest = fmaxf(highest, fabsf(PhysicsBodyVelocityY(built->body)));
    }
    return highest;
}

TEST(the_closed_form_agrees_with_a_cylinder_cast) {
    TestRandom random = {20};
    int hits = 0, on_edges = 0;
    for (int trial = 0; trial < 3000; trial++) {
        Shape box = {SHAPE_BOX, .half_size = vec3_add(vec3(0.4f, 0.4f, 0.4f), test_random_vec3(&random, 0.3f))};
        Vec3 tilt = test_random_vec3(&random, 15);
        Pose pose = {test_random_vec3(&random, 0.6f), quat_from_euler(tilt.x, 12 * tilt.y, tilt.z)};
        pose.position.y = -0.3f - box.half_size.y;
        WheelCast cast = {MATRIX_POSE_IDENTITY, 0.3f, test_random_float(&random, 0.02f, 0.2f), -1, 1};
        Shape wheel = {SHAPE_CYLINDER, .radius = cast.radius, .half_height = cast.half_width};
        CastHit expected;
        WheelHit found;
        // Steep hits are on walls, which a wheel passes over.
        if (!shape_cast(&box, pose, &wheel, (Pose){{0, 1, 0}, quat_from_euler(0, 0, 90)}, vec3(0, -2, 0), 1, CAST_FREE,
                        &expected) ||
            expected.normal.y < 0.6f)
            continue;
        ASSERT(wheel_cast(&cast, &box, pose, &found));
        ASSERT_NEAR(found.lift, 1 - 2 * expected.fraction, 0.001);
        hits++;
        on_edges += !vec3_equal(found.normal, found.face_normal);
    }
    ASSERT_THAT(hits > 1000 && on_edges > 300, "%d hits, %d on edges", hits, on_edges);
}

TEST_EACH(it_climbs_a_kerb_from_rest_and_is_not_launched_at_speed, 2) {
    for (int number = 0; number < GARAGE_SIZE; number += _i ? 1 : 3) {
        Built built = build_vehicle(level_world(), PHYSICS_CAR, number);
        float speed = _i ? 5 + (float)(number % 6) * 6 : 0, height = built.diameter / 5;
        launch(&built, speed);
        float edge = PhysicsBodyZ(built.body) + 0.6f * built.length + speed / 7;
        box_at(built.world, PHYSICS_STATIC, vec3(0, 0, edge + 200), vec3(100, 2 * height, 400));
        DrivePhysicsVehicle(built.vehicle, 0.7f, 0, 0, 0);
        float upward = highest_speed_upward(&built, _i ? 3 : 5);
        ASSERT_THAT(upward < sqrtf(2 * 9.81f * height), "vehicle %d rose at %g m/s", number, (double)upward);
        ASSERT_NEAR(PhysicsBodyY(built.body), built.height + height, 0.1f * height);
        ASSERT(PhysicsVehicleSpeed(built.vehicle) > fmaxf(0.95f * speed, 5));
        FreePhysicsWorld(built.world);
    }
}

static void lay_floor(int world, int kind) {
    int geometry = CreatePhysicsGeometry(), columns = 9, rows = 200;
    for (int i = 0; i < columns * rows; i++) {
        int row = i / columns;
        AddPhysicsVertex(geometry, (float)(i % columns) * 2.3f - 9, 0, (float)row * 0.7f - 9, 0);
        if (row > 0 && i % columns > 0) {
            AddPhysicsTriangle(geometry, i, i - 1, i - columns);
            AddPhysicsTriangle(geometry, i - 1, i - columns, i - columns - 1);
        }
        if (kind == 2)
            box_at(world, PHYSICS_STATIC, vec3((float)(i % columns) * 2 - 8, -0.5f, (float)row * 0.75f - 9),
                   vec3(2, 1, 0.75f));
    }
    if (kind == 0)
        PhysicsBodyMesh(body_at(world, PHYSICS_STATIC, VEC3_ZERO), geometry, 1);
    if (kind == 1)
        PhysicsBodyHeightfield(body_at(world, PHYSICS_STATIC, VEC3_ZERO), geometry, columns);
    FreePhysicsGeometry(geometry);
}

TEST_EACH(it_crosses_the_seams_of_meshes_and_tiles_at_speed_as_if_they_were_a_plane, 3) {
    for (int kind = PHYSICS_CAR; kind <= PHYSICS_BIKE; kind++) {
        Built pair[2];
        for (int i = 0; i < 2; i++) {
            pair[i] = build_vehicle(level_world(), kind, 12);
            if (i == 1) {
                FreePhysicsBody(pair[i].ground);
                lay_floor(pair[i].world, _i);
            }
            launch(&pair[i], 50);
            DrivePhysicsVehicle(pair[i].vehicle, 1, 0.4f, 0, 0);
        }
        for (int step = 0; step < 90; step++) {
            StepPhysics(pair[0].world, STEP, 4);
            StepPhysics(pair[1].world, STEP, 4);
            ASSERT_VEC3_NEAR(velocity_of(pair[1].body), velocity_of(pair[0].body), 0.001);
        }
    }
}

TEST(it_lands_from_a_height_on_its_wheels_and_does_not_bounce_back) {
    for (int number = 0; number < GARAGE_SIZE; number++) {
        Built built = build_vehicle(level_world(), PHYSICS_CAR, number);
        float drop = 2 * built.length, lowest = drop, rebound = 0;
        PhysicsBodyPosition(built.body, 0, built.height + drop, 0);
        for (int step = 0; step < 420; step++) {
            StepPhysics(built.world, STEP, 4);
            lowest = fminf(lowest, PhysicsBodyY(built.body) - built.height);
            rebound = lowest < 0 ? fmaxf(rebound, PhysicsBodyY(built.body) - built.height) : 0;
        }
        ASSERT_THAT(lowest > -0.32f * built.diameter && rebound < 0.3f * built.diameter &&
                        !GetPhysicsBodyAwake(built.body),
                    "vehicle %d sank by %g and rose by %g diameters", number, (double)(lowest / built.diameter),
                    (double)(rebound / built.diameter));
        FreePhysicsWorld(built.world);
    }
}

TEST(it_tips_a_see_saw_with_its_weight) {
    Built built = build_saloon(level_world());
    PhysicsBodyPosition(built.ground, 0, -1, 0);
    int plank = box_at(built.world, PHYSICS_DYNAMIC, vec3(0, -0.05f, 2), vec3(3, 0.1f, 12));
    PhysicsBodyMass(plank, 150);
    int hinge = CreatePhysicsHingeJoint(0, plank, 0, -0.05f, 2, 1, 0, 0);
    PhysicsHingeJointMotor(hinge, true, 0, 1e6f);
    run_for(built.world, 3);
    ASSERT_NEAR(PhysicsHingeJointMotorTorque(hinge), 1200 * 9.81 * 2, 100);
    ASSERT(CountAwakePhysicsBodies(built.world) == 0);
    PhysicsHingeJointMotor(hinge, false, 0, 0);
    run_for(built.world, 5);
    ASSERT_NEAR(PhysicsHingeJointAngle(hinge), -0.1506, 0.002);
    ASSERT(CountAwakePhysicsBodies(built.world) == 0 && wheels_on_ground(&built) == 4);
    DrivePhysicsVehicle(built.vehicle, 0.6f, 0, 0, 0);
    for (int step = 0; step < 600 && PhysicsBodyZ(built.body) < 6; step++)
        StepPhysics(built.world, STEP, 4);
    ASSERT(PhysicsHingeJointAngle(hinge) > 0.1f);
}

TEST(it_pushes_a_raft_back_with_the_momentum_that_it_gains) {
    Built built = build_saloon(level_world());
    PhysicsBodyPosition(built.ground, 0, -0.5f, 0);
    PhysicsBodyFriction(built.ground, 0);
    int raft = box_at(built.world, PHYSICS_DYNAMIC, vec3(0, -0.25f, 0), vec3(8, 0.5f, 40));
    PhysicsBodyMass(raft, 3000);
    DrivePhysicsVehicle(built.vehicle, 1, 0, 0, 0);
    run_for(built.world, 2);
    ASSERT(PhysicsBodyVelocityZ(built.body) > 6);
    ASSERT_NEAR(3000 * PhysicsBodyVelocityZ(raft), -1200 * PhysicsBodyVelocityZ(built.body), 0.2);
    ASSERT_NEAR(PhysicsVehicleSpeed(built.vehicle), PhysicsBodyVelocityZ(built.body) - PhysicsBodyVelocityZ(raft),
                0.05);
}

TEST(a_sleeping_car_is_carried_by_a_ferry_and_raised_by_a_lift) {
    Built built = build_saloon(level_world());
    int lift = box_at(built.world, PHYSICS_KINEMATIC, vec3(0, -0.6f, 0), vec3(6, 1, 12));
    run_for(built.world, 2);
    ASSERT(!GetPhysicsBodyAwake(built.body));
    PhysicsBodyVelocity(lift, 0, 0.1f, 0);
    run_for(built.world, 3);
    PhysicsBodyVelocity(lift, 0, 0, 0);
    run_for(built.world, 3);
    ASSERT_NEAR(PhysicsBodyY(built.body), built.height + 0.2f, 2e-4);
    ASSERT(!GetPhysicsBodyAwake(built.body) && PhysicsWheelGround(GetPhysicsWheel(built.vehicle, 1)) == lift);
    PhysicsBodyVelocity(lift, 1, 0, 2);
    run_for(built.world, 5);
    ASSERT_VEC3_NEAR(velocity_of(built.body), vec3(1, 0, 2), 2e-4);
    ASSERT_NEAR(PhysicsBodyZ(built.body), PhysicsBodyZ(lift), 0.4);
    ASSERT_NEAR(PhysicsVehicleSpeed(built.vehicle), 0, 2e-4);
}

TEST(a_conveyor_carries_it_or_lets_it_drive_on_the_spot) {
    Built built = build_saloon(level_world());
    run_for(built.world, 1);
    PhysicsShapeSurfaceVelocity(first_shape(built.ground), 1, 0, -2);
    run_for(built.world, 4);
    ASSERT_VEC3_NEAR(velocity_of(built.body), vec3(1, 0, -2), 2e-4);
    DrivePhysicsVehicle(built.vehicle, 0.2f, 0, 0, 0);
    for (int step = 0; step < 600 && PhysicsBodyVelocityZ(built.body) < 0; step++)
        StepPhysics(built.world, STEP, 4);
    ASSERT_NEAR(PhysicsWheelSpin(GetPhysicsWheel(built.vehicle, 1)) * built.diameter / 2, 2, 0.1);
}

static float stopping_distance(float friction, float grip, bool anti_lock) {
    Built built = build_saloon(level_world());
    launch(&built, 20);
    PhysicsBodyFriction(built.ground, friction);
    PhysicsVehicleAssists(built.vehicle, anti_lock, true, true);
    PhysicsVehicleBrakes(built.vehicle, 20000, 0);
    for (int i = 1; i <= 4; i++)
        PhysicsWheelGrip(GetPhysicsWheel(built.vehicle, i), grip, 1);
    float start = PhysicsBodyZ(built.body);
    DrivePhysicsVehicle(built.vehicle, 0, 0, 1, 0);
    run_for(built.world, 0.5f);
    ASSERT(anti_lock ? greatest_skid(&built) < 0.05f : greatest_skid(&built) == 1);
    run_for(built.world, 16);
    return PhysicsBodyZ(built.body) - start;
}

TEST(its_grip_follows_the_ground_and_is_less_in_a_skid) {
    const float ideal = 20 * 20 / (2 * 9.81f);
    ASSERT_NEAR(stopping_distance(0.6f, 1, true), ideal / 0.9f, 1);
    ASSERT_NEAR(stopping_distance(0.6f, 1, false), ideal / 0.8f, 1);
    ASSERT_NEAR(stopping_distance(0.12f, 1, false), 5 * ideal / 0.8f, 2);
    ASSERT_NEAR(stopping_distance(0.3f, 2, false), ideal / 0.8f, 1);
}

TEST_EACH(a_sleeping_car_falls_when_its_ground_no_longer_holds_it, 8) {
    Built built = build_saloon(level_world());
    run_for(built.world, 1);
    ASSERT(!GetPhysicsBodyAwake(built.body));
    switch (_i) {
    case 0: FreePhysicsBody(built.ground); break;
    case 1: FreePhysicsShape(first_shape(built.ground)); break;
    case 2: PhysicsBodyEnabled(built.ground, false); break;
    case 3: PhysicsBodyPosition(built.ground, 0, -9, 0); break;
    case 4: PhysicsShapeFilter(first_shape(built.ground), 1, 2, 0); break;
    case 5: PhysicsBodyIgnore(built.ground, built.body, true); break;
    case 6: PhysicsShapeSensor(first_shape(built.ground), true); break;
    default: PhysicsLayerCollision(built.world, 0, 0, false);
    }
    run_for(built.world, 0.5f);
    ASSERT_NEAR(PhysicsBodyVelocityY(built.body), -9.81 / 2, 0.001);
    ASSERT(wheels_on_ground(&built) == 0);
}

TEST_EACH(it_drives_over_round_shapes_and_loose_things, 4) {
    Built built = build_saloon(level_world());
    int thing = body_at(built.world, _i < 2 ? PHYSICS_STATIC : PHYSICS_DYNAMIC, vec3(0.8f, _i == 0 ? -1.9f : 0.05f, 8));
    if (_i == 0)
        PhysicsBodySphere(thing, 4, 1);
    else if (_i == 1)
        PhysicsShapeOffset(PhysicsBodyCapsule(thing, 0.1f, 1, 1), 0, 0, 0, 0, 0, 90);
    else
        PhysicsBodyBox(thing, 0.5f, 0.1f, 0.5f, _i == 2 ? 500 : 2);
    DrivePhysicsVehicle(built.vehicle, 0.3f, 0, 0, 0);
    int wheel = GetPhysicsWheel(built.vehicle, 2);
    float highest = 0;
    for (int step = 0; step < 300; step++) {
        StepPhysics(built.world, STEP, 4);
        highest = fmaxf(highest, PhysicsWheelY(wheel));
        ASSERT(PhysicsBodySpeed(thing) < 10 && fabsf(PhysicsBodyRoll(built.body)) < 6);
    }
    ASSERT_NEAR(highest, built.diameter / 2 + 0.1f, _i == 3 ? 0.1 : 0.02);
    ASSERT(PhysicsBodyZ(built.body) > 12);
}

TEST_EACH(a_trailer_on_an_ordinary_joint_follows_and_sleeps_with_its_car, 4) {
    Built built = build_vehicle(level_world(), PHYSICS_CAR, _i < 2 ? 12 : 21);
    float size = built.length, hitch = -0.55f * size, middle = hitch - 0.6f * size;
    int body = box_at(built.world, PHYSICS_DYNAMIC, vec3(0, built.height, middle),
                      vec3(0.35f * size, 0.1f * size, 0.7f * size));
    PhysicsBodyMass(body, built.mass * (_i % 2 ? 0.7f : 0.1f));
    int trailer = CreatePhysicsVehicle(body, PHYSICS_CAR);
    for (int side = -1; side <= 1; side += 2)
        AddPhysicsWheel(trailer, 0, (float)side * 0.18f * size, built.diameter / 2 - built.height, -0.1f * size,
                        built.diameter, 0.2f, 0);
    int joint = CreatePhysicsBallJoint(built.body, body, 0, built.diameter / 2, hitch, 0, 0, 1);
    for (int step = 0; step < 1200; step++) {
        DrivePhysicsVehicle(built.vehicle, 1, step >= 600 && step < 720 ? 0.5f : 0, 0, 0);
        StepPhysics(built.world, STEP, 4);
        ASSERT(axis_of(body, vec3(0, 1, 0)).y > 0.98f);
        ASSERT_NEAR(PhysicsJointAnchorX(joint, 0), PhysicsJointAnchorX(joint, 1), 5e-4);
    }
    ASSERT(PhysicsVehicleSpeed(trailer) > 25 && PhysicsBodyYaw(body) > 10);
    ASSERT_NEAR(PhysicsBodyYaw(body), PhysicsBodyYaw(built.body), 0.05);
    DrivePhysicsVehicle(built.vehicle, 0, 0, 1, 0);
    DrivePhysicsVehicle(trailer, 0, 0, 1, 0);
    run_for(built.world, 12);
    ck_assert_int_eq(CountAwakePhysicsBodies(built.world), 0);
}

// The slab reaches under one wheel from outside, and stays clear of the chassis.
TEST_EACH(a_sleeping_car_is_woken_by_what_comes_under_a_wheel_and_not_by_what_is_beside_it, 4) {
    Built built = build_saloon(level_world());
    run_for(built.world, 1);
    bool is_thrown = _i % 2, misses = _i / 2;
    float z = misses ? 0 : built.wheelbase / 2;
    int slab = box_at(built.world, is_thrown ? PHYSICS_DYNAMIC : PHYSICS_STATIC, vec3(is_thrown ? 2 : 1.1f, 0.02f, z),
                      vec3(1, 0.04f, 0.5f));
    ASSERT(!GetPhysicsBodyAwake(built.body));
    if (is_thrown)
        PhysicsBodyVelocity(slab, -4, 0, 0);
    bool has_woken = false, has_stood_on_it = false;
    for (int step = 0; step < 30; step++) {
        StepPhysics(built.world, STEP, 4);
        has_woken |= GetPhysicsBodyAwake(built.body);
        for (int i = 1; i <= 4; i++)
            has_stood_on_it |= PhysicsWheelGround(GetPhysicsWheel(built.vehicle, i)) == slab;
    }
    ASSERT(has_woken == !misses && has_stood_on_it == !misses);
}
