// What recording, seeking and snapshots cost, on one thread and in processor time. The argument is a path for logs.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>

#include "tumble/physics.h"

enum { PILE_BODIES = 4000, PILE_STEPS = 400, PILE_RUNS = 3, DRIVE_STEPS = 3600, SNAPSHOT_RUNS = 51 };

static double milliseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[count / 2];
}

static void report(const char *what, double value, const char *unit, double limit) {
    printf("  %-52s %8.2f %-3s target: under %.4g%s\n", what, value, unit, limit, value < limit ? "" : "   MISSED");
}

static double kilobytes_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? (double)status.st_size / 1000 : -1;
}

static int body_at(int world, int type, float x, float y, float z) {
    int body = CreatePhysicsBody(world, 0, type);
    PhysicsBodyPosition(body, x, y, z);
    return body;
}

static int world_with_ground(void) {
    int world = CreatePhysicsWorld(0, -9.81f, 0);
    PhysicsWorldThreads(world, 1);
    PhysicsBodyBox(body_at(world, PHYSICS_STATIC, 0, -1, 0), 400, 2, 400, 1000);
    return world;
}

static double timed_step(int world) {
    double start = milliseconds();
    StepPhysics(world, 1.0f / 60, 4);
    return milliseconds() - start;
}

static int make_pile(int count) {
    int world = world_with_ground();
    PhysicsWorldSleep(world, false);
    for (int side = -1; side <= 1; side += 2) {
        PhysicsBodyBox(body_at(world, PHYSICS_STATIC, (float)side * 12.5f, 20, 0), 1, 40, 26, 1000);
        PhysicsBodyBox(body_at(world, PHYSICS_STATIC, 0, 20, (float)side * 12.5f), 26, 40, 1, 1000);
    }
    for (int n = 0; n < count; n++) {
        int column = n % 16, row = n / 16 % 16, layer = n / 256;
        float shift = 0.2f * (float)(layer % 2);
        int body = body_at(world, PHYSICS_DYNAMIC, ((float)column - 7.5f) * 1.4f + shift, 1 + 1.4f * (float)layer,
                           ((float)row - 7.5f) * 1.4f + shift);
        if (n % 3 == 0)
            PhysicsBodyBox(body, 1, 1, 1, 1000);
        else if (n % 3 == 1)
            PhysicsBodySphere(body, 1, 1000);
        else
            PhysicsBodyCapsule(body, 0.6f, 1.2f, 1000);
    }
    return world;
}

// Two piles take turns of a few steps, so that whatever else the machine is doing slows both alike.
static void time_recording(const char *path) {
    enum { TURN = 10 };
    double overheads[PILE_RUNS], plain_time = 0;
    for (int run = 0; run < PILE_RUNS; run++) {
        int plain = make_pile(PILE_BODIES), recorded = make_pile(PILE_BODIES);
        double recorded_time = plain_time = 0;
        StartPhysicsRecording(recorded, path);
        for (int step = 0; step < 2 * PILE_STEPS; step++)
            *(step / TURN % 2 ? &recorded_time : &plain_time) += timed_step(step / TURN % 2 ? recorded : plain);
        overheads[run] = 100 * (recorded_time / plain_time - 1);
        FreePhysicsWorld(plain);
        FreePhysicsWorld(recorded);
    }
    printf("The pile: %.2f ms a step, and a log of %.0f KB\n", plain_time / PILE_STEPS, kilobytes_of(path));
    report("Recording slows its steps by", median(overheads, PILE_RUNS), "%", 15);
}

// Like a game, it sets every motor in every frame.
static void drive(const char *path) {
    int world = world_with_ground(), chassis = body_at(world, PHYSICS_DYNAMIC, 0, 1, 0), joints[4];
    StartPhysicsRecording(world, path);
    PhysicsBodyBox(chassis, 1.6f, 0.4f, 2.8f, 20);
    for (int i = 0; i < 4; i++) {
        float x = i % 2 ? 1.1f : -1.1f, z = i < 2 ? 1 : -1;
        int wheel = body_at(world, PHYSICS_DYNAMIC, x, 0.6f, z);
        PhysicsShapeFriction(PhysicsBodySphere(wheel, 0.8f, 20), 1);
        joints[i] = CreatePhysicsWheelJoint(chassis, wheel, x, 0.6f, z, 0, 1, 0, 1, 0, 0);
        PhysicsWheelJointSuspension(joints[i], true, 4, 0.7f);
        PhysicsWheelJointSteering(joints[i], i < 2, 6, 0.8f, 40);
    }
    static const float steering[] = {0, 0.4f, 0.4f, -0.4f, 0.4f};
    for (int step = 0; step < DRIVE_STEPS; step++) {
        for (int i = 0; i < 4; i++) {
            PhysicsWheelJointSpinMotor(joints[i], true, step % 600 < 480 ? 15 : -15, 20);
            if (i < 2)
                PhysicsWheelJointSteeringTarget(joints[i], steering[step / 70 % 5]);
        }
        StepPhysics(world, 1.0f / 60, 4);
    }
    FreePhysicsWorld(world);
}

static void time_seeking(const char *path) {
    drive(path);
    int replay = OpenPhysicsReplay(path);
    double slowest = 0;
    // Backwards, so that each starts from a keyframe.
    for (int frame = DRIVE_STEPS; frame >= 0; frame -= 10) {
        double start = milliseconds();
        SeekPhysicsReplay(replay, frame);
        double time = milliseconds() - start;
        slowest = time > slowest ? time : slowest;
    }
    printf("A car driven for a minute%s\n", PhysicsReplayDivergence(replay) ? ", WHOSE LOG DIVERGES" : "");
    report("Its log", kilobytes_of(path), "KB", 256);
    report("The slowest seek, of every tenth frame", slowest, "ms", 50);
    FreePhysicsReplay(replay);
}

static void time_snapshots(void) {
    int world = make_pile(1000);
    for (int step = 0; step < 200; step++)
        timed_step(world);
    double steps[SNAPSHOT_RUNS], creations[SNAPSHOT_RUNS], restores[SNAPSHOT_RUNS];
    for (int run = 0; run < SNAPSHOT_RUNS; run++) {
        double start = milliseconds();
        int snapshot = CreatePhysicsSnapshot(world);
        creations[run] = milliseconds() - start;
        timed_step(world);
        start = milliseconds();
        RestorePhysicsSnapshot(world, snapshot);
        restores[run] = milliseconds() - start;
        FreePhysicsSnapshot(snapshot);
        timed_step(world);
        steps[run] = timed_step(world);
    }
    double step = median(steps, SNAPSHOT_RUNS);
    printf("1000 touching bodies: %.2f ms a step\n", step);
    report("A snapshot", median(creations, SNAPSHOT_RUNS), "ms", step);
    report("A restore", median(restores, SNAPSHOT_RUNS), "ms", step);
    FreePhysicsWorld(world);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: bench-replay SCRATCH_FILE\n", stderr);
        return 2;
    }
    PhysicsErrorMode(0);
    time_recording(argv[1]);
    time_seeking(argv[1]);
    time_snapshots();
    remove(argv[1]);
    return 0;
}
