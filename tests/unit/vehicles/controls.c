// The drive train, the settings, and what the commands refuse.
#include "tests/unit/vehicles/garage.h"

static float rim_speed(const Built *built, int wheel) {
    return PhysicsWheelSpin(GetPhysicsWheel(built->vehicle, wheel)) * built->diameter / 2;
}

TEST(negative_throttle_brakes_and_then_reverses) {
    Built car = build_saloon(level_world());
    launch(&car, 10);
    DrivePhysicsVehicle(car.vehicle, -1, 0, 0, 0);
    run_for(car.world, 1);
    ASSERT_NEAR(PhysicsVehicleSpeed(car.vehicle), 1.5, 0.5);
    ASSERT(PhysicsVehicleGear(car.vehicle) == 1);
    run_for(car.world, 6);
    ASSERT_NEAR(PhysicsVehicleSpeed(car.vehicle), -11, 0.01);
    ASSERT(PhysicsVehicleGear(car.vehicle) == -1);
    DrivePhysicsVehicle(car.vehicle, 1, 0, 0, 0);
    run_for(car.world, 3);
    ASSERT(PhysicsVehicleSpeed(car.vehicle) > 5 && PhysicsVehicleGear(car.vehicle) == 1);
}

TEST(the_same_controls_again_let_it_sleep_and_others_wake_it) {
    Built car = build_saloon(level_world());
    for (int step = 0; step < 120; step++) {
        DrivePhysicsVehicle(car.vehicle, 0, 1, 0, 0);
        StepPhysics(car.world, STEP, 4);
    }
    ASSERT(!GetPhysicsBodyAwake(car.body));
    DrivePhysicsVehicle(car.vehicle, 0.05f, 1, 0, 0);
    run_for(car.world, 3);
    ASSERT(PhysicsVehicleSpeed(car.vehicle) > 0.1f);
}

TEST(the_engines_note_is_smooth_and_falls_at_each_change_up) {
    Built car = build_saloon(level_world());
    DrivePhysicsVehicle(car.vehicle, 1, 0, 0, 0);
    float rpm = PhysicsVehicleRPM(car.vehicle), highest = 0;
    int falls = 0;
    for (int step = 0; step < 3000; step++) {
        StepPhysics(car.world, STEP, 4);
        ASSERT_NEAR(PhysicsVehicleRPM(car.vehicle), rpm, 280);
        rpm = PhysicsVehicleRPM(car.vehicle);
        falls += rpm < highest - 1000;
        highest = rpm < highest - 1000 ? 0 : fmaxf(highest, rpm);
        ASSERT(rpm > 800 && rpm <= 6500);
    }
    ASSERT(falls >= 4 && PhysicsVehicleGear(car.vehicle) == 5);
    ASSERT_NEAR(PhysicsVehicleSpeed(car.vehicle) * 3.6f, 185, 10);
}

TEST(a_manual_gearbox_holds_its_gear_at_the_limit_of_its_ratio) {
    Built car = build_saloon(level_world());
    PhysicsVehicleAutomatic(car.vehicle, false);
    PhysicsVehicleEngine(car.vehicle, 300, 3000);
    PhysicsVehicleGearRatio(car.vehicle, 2, 8);
    ShiftPhysicsVehicle(car.vehicle, 2);
    DrivePhysicsVehicle(car.vehicle, 1, 0, 0, 0);
    run_for(car.world, 6);
    ASSERT(PhysicsVehicleGear(car.vehicle) == 2);
    ASSERT_NEAR(PhysicsWheelSpin(GetPhysicsWheel(car.vehicle, 1)), 3000 * PI_FLOAT / 30 / 8, 0.05);
    ShiftPhysicsVehicle(car.vehicle, 0);
    run_for(car.world, 2);
    ASSERT_NEAR(PhysicsVehicleSpeed(car.vehicle), 12.2, 0.1);
    ASSERT_NEAR(PhysicsVehicleRPM(car.vehicle), 3000, 1);
}

TEST(in_neutral_it_rolls_down_a_hill) {
    Built car = build_saloon(level_world());
    PhysicsWorldGravity(car.world, 0, -9.81f, 1);
    run_for(car.world, 3);
    ASSERT(!GetPhysicsBodyAwake(car.body));
    ShiftPhysicsVehicle(car.vehicle, 0);
    run_for(car.world, 3);
    ASSERT_NEAR(PhysicsVehicleSpeed(car.vehicle), 3 * 0.88 / 1.04, 0.05);
}

TEST(it_pulls_away_up_a_steep_hill) {
    Built car = build_saloon(level_world());
    PhysicsWorldGravity(car.world, 0, -9.81f * cosf(0.5f), -9.81f * sinf(0.5f));
    DrivePhysicsVehicle(car.vehicle, 1, 0, 0, 0);
    run_for(car.world, 4);
    ASSERT(PhysicsVehicleSpeed(car.vehicle) > 3);
}

// With its left wheels on ice. Also gives how much faster their rims go than the others.
static float speed_on_split_ground(float lock, bool traction, float *ice_lead) {
    Built car = build_saloon(level_world());
    PhysicsBodyFriction(box_at(car.world, PHYSICS_STATIC, vec3(-50, 0, 0), vec3(100, 0.002f, 400)), 0.01f);
    PhysicsBodyLockRotation(car.body, false, true, false);
    PhysicsVehicleDifferential(car.vehicle, lock);
    PhysicsVehicleAssists(car.vehicle, true, traction, true);
    DrivePhysicsVehicle(car.vehicle, 1, 0, 0, 0);
    run_for(car.world, 2);
    *ice_lead = rim_speed(&car, 1) - rim_speed(&car, 2);
    return PhysicsVehicleSpeed(car.vehicle);
}

TEST(a_locked_differential_or_traction_control_stops_a_wheel_spinning_on_ice) {
    float rim, open = speed_on_split_ground(0, false, &rim);
    ASSERT_THAT(rim > 15, "%g at the rim, at %g", (double)rim, (double)open);
    float locked = speed_on_split_ground(1, false, &rim);
    ASSERT_THAT(locked > 5 * open && fabsf(rim) < 2, "%g at the rim, at %g; %g", (double)rim, (double)locked,
                (double)open);
    float controlled = speed_on_split_ground(0, true, &rim);
    ASSERT_THAT(controlled > 4 && fabsf(rim) < 0.5f, "%g at the rim, at %g", (double)rim, (double)controlled);
}

TEST(spinning_wheels_have_no_grip_left_for_turning) {
    for (int spins = 0; spins < 2; spins++) {
        Built car = build_saloon(level_world());
        for (int i = 1; i <= 2; i++)
            PhysicsWheelFlags(GetPhysicsWheel(car.vehicle, i), PHYSICS_STEERED);
        PhysicsVehicleEngine(car.vehicle, 600, 6500);
        PhysicsVehicleAssists(car.vehicle, true, !spins, false);
        launch(&car, 6);
        DrivePhysicsVehicle(car.vehicle, 1, 0.2f, 0, 0);
        run_for(car.world, 1.2f);
        ASSERT_THAT(spins ? drift_of(&car) > 0.22f && greatest_skid(&car) == 1 : drift_of(&car) < 0.1f, "%d: %g", spins,
                    (double)drift_of(&car));
    }
}

TEST(a_slow_turn_has_the_circle_that_the_lock_gives_and_scrubs_no_tyre) {
    Built car = build_saloon(level_world());
    PhysicsVehicleSteering(car.vehicle, 0.5f);
    DrivePhysicsVehicle(car.vehicle, 0.04f, -1, 0, 0);
    run_for(car.world, 5);
    ASSERT_NEAR(PhysicsVehicleSpeed(car.vehicle) / spin_of(car.body).y, car.wheelbase / tanf(0.5f), 0.08);
    for (int i = 1; i <= 4; i++)
        ASSERT_NEAR(PhysicsWheelSlipAngle(GetPhysicsWheel(car.vehicle, i)), 0, 0.005);
}

TEST(the_suspension_has_its_frequency_and_keeps_the_height) {
    Built car = build_saloon(level_world());
    for (int i = 1; i <= 4; i++)
        PhysicsWheelSuspension(GetPhysicsWheel(car.vehicle, i), 0.2f, 2, 0);
    PhysicsBodyVelocity(car.body, 0, -0.3f, 0);
    int crossings = 0;
    for (int step = 0; step < 175; step++) {
        bool was_below = step == 0 || PhysicsBodyY(car.body) < car.height;
        StepPhysics(car.world, STEP, 4);
        crossings += was_below != (PhysicsBodyY(car.body) < car.height);
    }
    ck_assert_int_eq(crossings, 11);
}

TEST(anti_roll_bars_halve_the_lean_at_1) {
    float roll[2];
    for (int bars = 0; bars < 2; bars++) {
        Built car = build_saloon(level_world());
        PhysicsVehicleAntiRoll(car.vehicle, (float)bars);
        PhysicsWorldGravity(car.world, 2, -9.81f, 0);
        run_for(car.world, 3);
        roll[bars] = PhysicsBodyRoll(car.body);
    }
    ASSERT_NEAR(roll[1] / roll[0], 0.5, 0.03);
}

TEST(defaults_follow_a_change_of_mass_and_settings_do_not) {
    Built car = build_saloon(level_world());
    float torque = GetPhysicsVehicleEngine(car.vehicle, 1);
    PhysicsVehicleBrakes(car.vehicle, 100, 50);
    PhysicsBodyMass(car.body, 3600);
    ASSERT_NEAR(GetPhysicsVehicleEngine(car.vehicle, 1), 3 * torque, 0.01);
    ASSERT(GetPhysicsVehicleBrakes(car.vehicle, 1) == 100);
    run_for(car.world, 1);
    ASSERT_NEAR(PhysicsBodyY(car.body), car.height, 0.0005);
}

TEST(gears_are_added_in_order_and_removed_from_the_top) {
    int car = build_saloon(level_world()).vehicle;
    ASSERT_REFUSED(PhysicsVehicleGearRatio(car, 7, 1), "gear must be at most 6, not 7");
    ASSERT_REFUSED(PhysicsVehicleGearRatio(car, 0, 1), "neutral");
    ASSERT_REFUSED(PhysicsVehicleGearRatio(car, 1, 0), "only the gears from 2 up can be removed");
    ASSERT_REFUSED(ShiftPhysicsVehicle(car, 6), "PhysicsVehicleGearRatio adds gears");
    PhysicsVehicleGearRatio(car, 6, 3);
    PhysicsVehicleGearRatio(car, -1, 20);
    ShiftPhysicsVehicle(car, 6);
    ASSERT(GetPhysicsVehicleGearRatio(car, 6) == 3 && GetPhysicsVehicleGearRatio(car, -1) == 20);
    PhysicsVehicleGearRatio(car, 3, 0);
    ASSERT(PhysicsVehicleGear(car) == 2 && GetPhysicsVehicleGearRatio(car, 3) == 0);
}

TEST(what_cannot_be_a_chassis_is_refused) {
    Built car = build_saloon(level_world());
    ASSERT_REFUSED(CreatePhysicsVehicle(car.body, PHYSICS_CAR), "FindPhysicsVehicle");
    ASSERT_REFUSED(CreatePhysicsVehicle(car.ground, PHYSICS_CAR), "PhysicsBodyType chassis,PHYSICS_DYNAMIC");
    int character = CreatePhysicsCharacter(level_world(), 0, 1, 2);
    ASSERT_REFUSED(CreatePhysicsVehicle(character, PHYSICS_CAR), "is a character");
    ASSERT_REFUSED(DrivePhysicsVehicle(car.body, 1, 0, 0, 0), "CreatePhysicsCar or CreatePhysicsVehicle");
    ASSERT_REFUSED(GetPhysicsWheel(car.vehicle, 5), "between 1 and 4");
    while (CountPhysicsWheels(car.vehicle) < 32)
        AddPhysicsWheel(car.vehicle, 0, 0, -0.45f, 0, 0.64f, 0.2f, 0);
    ASSERT_REFUSED(AddPhysicsWheel(car.vehicle, 0, 0, 0, 0, 1, 1, 0), "has 32 wheels");
    run_for(car.world, 1);
    ASSERT(wheels_on_ground(&car) == 32);
}

TEST(freeing_a_vehicle_leaves_its_body_and_freeing_a_body_takes_its_vehicle) {
    Built car = build_saloon(level_world()), other = build_saloon(level_world());
    int wheel = GetPhysicsWheel(car.vehicle, 1), other_wheel = GetPhysicsWheel(other.vehicle, 1);
    run_for(car.world, 1);
    FreePhysicsVehicle(car.vehicle);
    ASSERT(!PhysicsExists(wheel) && !FindPhysicsVehicle(car.body));
    run_for(car.world, 1);
    ASSERT_NEAR(PhysicsBodyMinY(car.body), 0, 0.005);
    FreePhysicsBody(other.body);
    ASSERT(!PhysicsExists(other.vehicle) && !PhysicsExists(other_wheel));
}
