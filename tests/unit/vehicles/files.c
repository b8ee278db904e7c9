// Vehicles in snapshots, saved worlds, logs, pose tracks, dumps and drawings.
#include "core/replay/version.h"
#include "tests/unit/replay/logs.h"
#include "tests/unit/vehicles/garage.h"

static void drive(int world, int from, int to) {
    int car = FindPhysicsVehicle(GetPhysicsBody(world, 2));
    for (int step = from; step < to; step++) {
        if (step % 25 == 0)
            DrivePhysicsVehicle(car, 1, step % 50 ? 1 : -0.5f, 0, step % 200 == 175);
        if (step == 110)
            PhysicsWheelGrip(GetPhysicsWheel(car, 3), 0.8f, 0.9f);
        StepPhysics(world, STEP, 4);
    }
}

TEST(a_snapshot_a_copy_and_a_saved_world_carry_on_bit_for_bit) {
    Built car = build_saloon(level_world());
    int wheel = GetPhysicsWheel(car.vehicle, 2);
    drive(car.world, 0, 90);
    int snapshot = CreatePhysicsSnapshot(car.world), copy = CopyPhysicsWorld(car.world);
    SavePhysicsWorld(car.world, scratch_path("saved"));
    drive(car.world, 90, 240);
    uint64_t hash = hash_of(car.world);
    FreePhysicsVehicle(car.vehicle);
    RestorePhysicsSnapshot(car.world, snapshot);
    ASSERT(FindPhysicsVehicle(car.body) == car.vehicle && GetPhysicsWheel(car.vehicle, 2) == wheel);
    const int worlds[] = {car.world, copy, LoadPhysicsWorld(scratch_path("saved"))};
    for (int i = 0; i < 3; i++) {
        drive(worlds[i], 90, 240);
        ASSERT(hash_of(worlds[i]) == hash);
    }
    FreePhysicsSnapshot(snapshot);
}

// The slab lifts the front of a tyre, and does not reach under its hub.
TEST(a_sleeping_car_that_was_copied_or_loaded_is_woken_as_the_original_is) {
    Built car = build_saloon(level_world());
    run_for(car.world, 1);
    ASSERT(!GetPhysicsBodyAwake(car.body));
    SavePhysicsWorld(car.world, scratch_path("saved"));
    const int worlds[] = {car.world, CopyPhysicsWorld(car.world), LoadPhysicsWorld(scratch_path("saved"))};
    for (int i = 0; i < 3; i++) {
        box_at(worlds[i], PHYSICS_STATIC, vec3(1.1f, 0.02f, car.wheelbase / 2 + 0.3f), vec3(1, 0.04f, 0.5f));
        run_for(worlds[i], 0.1f);
        ASSERT(GetPhysicsBodyAwake(GetPhysicsBody(worlds[i], 2)) && hash_of(worlds[i]) == hash_of(car.world));
    }
}

// It begins in mid-game, so that what it changes is not what it made.
static Built record_drive(void) {
    Built car = build_saloon(level_world());
    drive(car.world, 0, 10);
    StartPhysicsRecording(car.world, scratch_path("log"));
    drive(car.world, 10, 200);
    build_vehicle(car.world, PHYSICS_BIKE, 5);
    drive(car.world, 200, 390);
    StopPhysicsRecording(car.world);
    return car;
}

TEST(a_log_verifies_and_its_dump_comes_to_the_same_hash) {
    const char *hash = test_format("%s", PhysicsWorldHash(record_drive().world));
    ASSERT_CONTAINS(run_shell("$TUMBLE replay %s --verify", scratch_path("log")).out, hash);
    ProgramRun dump = run_shell("$TUMBLE replay %s --dump", scratch_path("log"));
    ASSERT_CONTAINS(dump.out, " = GetPhysicsWheel(vehicle");
    ASSERT_CONTAINS(dump.out, " = AddPhysicsWheel(vehicle");
    ASSERT_CONTAINS(run_basic(dump.out, "").out, hash);
}

TEST(the_viewers_report_on_a_chassis_has_its_wheels_and_the_commands_that_drove_it) {
    record_drive();
    const char *report = run_shell("$TUMBLE replay %s --body 2 --frame 100", scratch_path("log")).out;
    ASSERT_CONTAINS(report, "km/h, gear 1, ");
    ASSERT_CONTAINS(report, " N on body 1, ");
    ASSERT_CONTAINS(report, "DrivePhysicsVehicle");
}

TEST(the_pose_track_has_the_wheels_and_the_engine) {
    Built car = record_drive();
    expect_errors();
    int replay =
        OpenPhysicsReplay(rewrite_file(scratch_path("log"), CONTAINER_LOG, SIMULATION_VERSION + 1, NULL, NULL));
    ASSERT_CONTAINS(PhysicsError(), "pose track");
    SeekPhysicsReplay(replay, PhysicsReplayLength(replay));
    int world = PhysicsReplayWorld(replay, 1), played = FindPhysicsVehicle(GetPhysicsBody(world, 2));
    ASSERT_NEAR(PhysicsVehicleRPM(played), PhysicsVehicleRPM(car.vehicle), 5);
    ASSERT(PhysicsVehicleGear(played) == PhysicsVehicleGear(car.vehicle) && greatest_skid(&car) > 0.5f);
    for (int i = 1; i <= 4; i++) {
        int ours = GetPhysicsWheel(played, i), theirs = GetPhysicsWheel(car.vehicle, i);
        ASSERT_NEAR(PhysicsWheelY(ours), PhysicsWheelY(theirs), 0.003);
        ASSERT_NEAR(fabsf(PhysicsWheelQuatX(ours)), fabsf(PhysicsWheelQuatX(theirs)), 0.002);
        ASSERT_NEAR(fabsf(PhysicsWheelQuatY(ours)), fabsf(PhysicsWheelQuatY(theirs)), 0.002);
        ASSERT_NEAR(PhysicsWheelSpin(ours), PhysicsWheelSpin(theirs), 0.05);
        ASSERT_NEAR(PhysicsWheelSkid(ours), PhysicsWheelSkid(theirs), 0.005);
        ASSERT_NEAR(PhysicsWheelLoad(ours), PhysicsWheelLoad(theirs), 6);
        ASSERT(PhysicsWheelGround(ours) == GetPhysicsBody(world, 1));
    }
    ASSERT_NO_ERROR();
    FreePhysicsReplay(replay);
}

TEST_EACH(debug_drawing_shows_the_wheels, 3) {
    static const int flags[] = {PHYSICS_DRAW_SHAPES, PHYSICS_DRAW_JOINTS, PHYSICS_DRAW_CONTACTS};
    Built car = build_saloon(level_world());
    run_for(car.world, 0.1f);
    int with_wheels = CountPhysicsLines(car.world, flags[_i]);
    FreePhysicsVehicle(car.vehicle);
    ASSERT(with_wheels >= CountPhysicsLines(car.world, flags[_i]) + 4 * 4);
}
