// What a vehicle does with no tuning, at every size.
#include "tests/unit/vehicles/garage.h"

static const int KINDS[] = {PHYSICS_CAR, PHYSICS_BIKE, PHYSICS_TRACKED};

// Runs the body for each generated vehicle of a kind, in a level world of its own.
#define FOR_EACH_VEHICLE(built, kind)                                                                                  \
    for (int number = 0; number < GARAGE_SIZE; number++)                                                               \
        for (Built built = build_vehicle(level_world(), kind, number); (built).world;                                  \
             FreePhysicsWorld((built).world), (built).world = 0)

#define ASSERT_WITHIN(value, low, high)                                                                                \
    ASSERT_THAT((double)(value) >= (low) && (double)(value) <= (high), "vehicle %d: %s is %g", number, #value,         \
                (double)(value))

static float seconds_until_asleep(const Built *built) {
    int steps = 0;
    for (; steps < 600 && GetPhysicsBodyAwake(built->body); steps++)
        StepPhysics(built->world, STEP, 4);
    return (float)steps * STEP;
}

static bool drives_only_its_front(const Built *built) {
    return !(GetPhysicsWheelFlags(GetPhysicsWheel(built->vehicle, CountPhysicsWheels(built->vehicle))) &
             PHYSICS_DRIVEN);
}

TEST_EACH(it_stands_at_the_height_that_it_was_built, 3) {
    FOR_EACH_VEHICLE(built, KINDS[_i]) {
        float seconds = seconds_until_asleep(&built), load = 0;
        ASSERT_WITHIN(seconds, 0.4, 1);
        ASSERT_WITHIN(vec3_distance(position_of(built.body), vec3(0, built.height, 0)), 0, 0.0005);
        for (int i = 1; i <= CountPhysicsWheels(built.vehicle); i++)
            load += PhysicsWheelLoad(GetPhysicsWheel(built.vehicle, i));
        ASSERT_WITHIN(load / (built.mass * 9.81f), 0.999, 1.001);
    }
}

TEST_EACH(it_parks_on_a_hill_facing_any_way_and_sleeps, 3) {
    FOR_EACH_VEHICLE(built, KINDS[_i]) {
        Quat slope = {-sinf(0.2f), 0, 0, cosf(0.2f)}; // 23 degrees
        Quat turn = quat_mul(slope, (Quat){0, sinf(0.4f * (float)number), 0, cosf(0.4f * (float)number)});
        Vec3 place = quat_rotate(slope, vec3(0, built.height, 0));
        PhysicsBodyQuat(built.ground, slope.x, slope.y, slope.z, slope.w);
        PhysicsBodyQuat(built.body, turn.x, turn.y, turn.z, turn.w);
        PhysicsBodyPosition(built.body, place.x, place.y, place.z);
        float seconds = seconds_until_asleep(&built);
        ASSERT_WITHIN(seconds, 0.5, KINDS[_i] == PHYSICS_TRACKED ? 6 : 3);
        // A bike also rights itself.
        ASSERT_WITHIN(vec3_distance(position_of(built.body), place) / built.length, 0,
                      KINDS[_i] == PHYSICS_BIKE ? 0.1 : 0.012);
        place = position_of(built.body);
        PhysicsWorldSleep(built.world, false);
        run_for(built.world, 3);
        ASSERT_WITHIN(vec3_distance(position_of(built.body), place), 0, 0.001);
    }
}

TEST_EACH(it_reaches_100_kmh_in_9_seconds_going_straight_and_stops_in_45_metres, 2) {
    FOR_EACH_VEHICLE(built, KINDS[_i]) {
        float seconds = 0, skid = 0;
        DrivePhysicsVehicle(built.vehicle, 1, 0, 0, 0);
        for (; seconds < 20 && PhysicsVehicleSpeed(built.vehicle) < HUNDRED_KMH; seconds += STEP) {
            StepPhysics(built.world, STEP, 4);
            skid = fmaxf(skid, greatest_skid(&built));
        }
        // Speeding up takes the weight off front wheels.
        ASSERT_WITHIN(seconds, 8.95, drives_only_its_front(&built) ? 11.1 : KINDS[_i] == PHYSICS_BIKE ? 10.2 : 9.25);
        ASSERT_WITHIN(skid, 0, 0.05);
        ASSERT_WITHIN(PhysicsVehicleGear(built.vehicle), 3, 3);
        float start = PhysicsBodyZ(built.body);
        DrivePhysicsVehicle(built.vehicle, 0, 0, 1, 0);
        seconds = seconds_until_asleep(&built);
        ASSERT_WITHIN(seconds, 3.5, 7);
        ASSERT_WITHIN(PhysicsBodyZ(built.body) - start, 44, 46);
        ASSERT_WITHIN(PhysicsBodyX(built.body), -0.03, 0.03);
    }
}

// At full lock, then swerving, then braking as it swerves. Returns the least that its top points upward.
static float swerve(const Built *built, float *drift) {
    float upright = 1;
    for (int step = 0; step < 360; step++) {
        DrivePhysicsVehicle(built->vehicle, step < 260 ? 1 : -1, step < 120 || step / 40 % 2 ? 1 : -1, 0, 0);
        StepPhysics(built->world, STEP, 4);
        upright = fminf(upright, axis_of(built->body, vec3(0, 1, 0)).y);
        *drift = fmaxf(*drift, PhysicsVehicleSpeed(built->vehicle) > 8 ? drift_of(built) : 0);
    }
    return upright;
}

TEST_EACH(a_car_does_not_roll_over_at_full_lock, 3) {
    FOR_EACH_VEHICLE(built, PHYSICS_CAR) {
        bool is_assisted = _i == 0;
        PhysicsVehicleAssists(built.vehicle, is_assisted, is_assisted, is_assisted);
        PhysicsBodyFriction(built.ground, _i == 2 ? 1.5f : 0.6f);
        launch(&built, 10 + (float)(number % 4) * 10);
        float drift = 0, tilt = acosf(swerve(&built, &drift));
        ASSERT_WITHIN(tilt, 0.02, 0.087);
        ASSERT_WITHIN(drift, 0, is_assisted ? 0.5 : 0.7);
    }
}

TEST(a_car_turns_left_as_hard_as_its_tyres_allow) {
    FOR_EACH_VEHICLE(built, PHYSICS_CAR) {
        launch(&built, 25);
        DrivePhysicsVehicle(built.vehicle, 0.5f, 1, 0, 0);
        run_for(built.world, 2.5f);
        ASSERT_WITHIN(-spin_of(built.body).y * PhysicsVehicleSpeed(built.vehicle) / 9.81f, 0.8, 0.9);
        ASSERT_WITHIN(PhysicsWheelSlipAngle(GetPhysicsWheel(built.vehicle, 1)), 0.06, 0.16);
        ASSERT(PhysicsBodyX(built.body) < 0);
    }
}

TEST(a_car_slides_with_the_handbrake) {
    FOR_EACH_VEHICLE(built, PHYSICS_CAR) {
        int rear = GetPhysicsWheel(built.vehicle, CountPhysicsWheels(built.vehicle));
        launch(&built, 20);
        DrivePhysicsVehicle(built.vehicle, 0, 1, 0, 1);
        run_for(built.world, 1.5f);
        ASSERT_WITHIN(drift_of(&built), 0.6, PI_DOUBLE + 1e-6);
        ASSERT(PhysicsWheelSpin(rear) == 0 && PhysicsWheelSkid(rear) == 1);
    }
}

TEST(a_bike_leans_into_turns_by_what_balances_them) {
    FOR_EACH_VEHICLE(built, PHYSICS_BIKE) {
        float steer = number % 2 ? 1 : -0.6f;
        launch(&built, 8 + (float)(number % 3) * 10);
        DrivePhysicsVehicle(built.vehicle, 0.2f, steer, 0, 0);
        run_for(built.world, 3);
        float balanced = atanf(-spin_of(built.body).y * PhysicsVehicleSpeed(built.vehicle) / 9.81f);
        float lean = asinf(axis_of(built.body, vec3(1, 0, 0)).y);
        ASSERT_WITHIN(lean / steer, 0.5, 0.75);
        ASSERT_WITHIN(lean - balanced, -0.12, 0.12);
        launch(&built, 30);
        float drift = 0, tilt = acosf(swerve(&built, &drift));
        ASSERT_WITHIN(tilt, 0.4, 0.7);
        ASSERT_WITHIN(drift, 0, 0.3);
        DrivePhysicsVehicle(built.vehicle, 0, 0, 1, 0);
        float seconds = seconds_until_asleep(&built);
        ASSERT_WITHIN(seconds, 0.5, 8);
        ASSERT_WITHIN(PhysicsBodyRoll(built.body), -0.2, 0.2);
    }
}

TEST(tracks_turn_it_on_the_spot_and_at_speed) {
    FOR_EACH_VEHICLE(built, PHYSICS_TRACKED) {
        DrivePhysicsVehicle(built.vehicle, 0, 1, 0, 0);
        run_for(built.world, 2);
        ASSERT_WITHIN(-spin_of(built.body).y, 1.1, 1.8);
        ASSERT_WITHIN(hypotf(PhysicsBodyX(built.body), PhysicsBodyZ(built.body)) / built.length, 0, 0.1);
        ASSERT(PhysicsWheelSpin(GetPhysicsWheel(built.vehicle, 1)) < 0);
        ASSERT(PhysicsWheelSpin(GetPhysicsWheel(built.vehicle, 2)) > 0);
        DrivePhysicsVehicle(built.vehicle, 1, 0, 0, 0);
        run_for(built.world, 4);
        ASSERT_WITHIN(PhysicsVehicleSpeed(built.vehicle), 9, 12);
        ASSERT_WITHIN(spin_of(built.body).y, -0.005, 0.005);
        float drift = 0, tilt = acosf(swerve(&built, &drift));
        ASSERT_WITHIN(tilt, 0, 0.2);
        ASSERT_WITHIN(drift, 0, 0.4);
    }
}

TEST_EACH(it_drives_alike_at_any_step_rate, 3) {
    static const int rates[] = {20, 60, 240}, substeps[] = {4, 1, 2};
    FOR_EACH_VEHICLE(built, PHYSICS_CAR) {
        if (number % 6 != 0)
            continue;
        DrivePhysicsVehicle(built.vehicle, 1, 0, 0, 0);
        for (int step = 0; step < 9 * rates[_i]; step++)
            StepPhysics(built.world, 1 / (float)rates[_i], substeps[_i]);
        ASSERT_WITHIN(PhysicsVehicleSpeed(built.vehicle), 27, 28.3);
        DrivePhysicsVehicle(built.vehicle, 0, 1, 1, 0);
        for (int step = 0; step < 9 * rates[_i]; step++)
            StepPhysics(built.world, 1 / (float)rates[_i], substeps[_i]);
        ASSERT_WITHIN(GetPhysicsBodyAwake(built.body), 0, 0);
        ASSERT_WITHIN(PhysicsBodyY(built.body) - built.height, -0.002, 0.002);
    }
}
