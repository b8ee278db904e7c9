// What a checked getter and a checked setter cost a C host.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tumble/physics.h"

enum { BODY_COUNT = 1000, ROUNDS = 2000, RUNS = 15 };

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void get_position(int body) {
    PhysicsBodyX(body);
}

static void set_velocity(int body) {
    PhysicsBodyVelocity(body, 1, 2, 3);
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void report(const char *name, void (*call)(int body), const int *bodies) {
    double times[RUNS];
    for (int run = 0; run < RUNS; run++) {
        double start = seconds_now();
        for (int round = 0; round < ROUNDS; round++)
            for (int i = 0; i < BODY_COUNT; i++)
                call(bodies[i]);
        times[run] = (seconds_now() - start) * 1e9 / ROUNDS / BODY_COUNT;
    }
    qsort(times, RUNS, sizeof *times, by_size);
    printf("  %-20s %5.1f ns\n", name, times[RUNS / 2]);
}

int main(void) {
    PhysicsErrorMode(0);
    int world = CreatePhysicsWorld(0, 0, 0), bodies[BODY_COUNT];
    for (int i = 0; i < BODY_COUNT; i++) {
        bodies[i] = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);
        PhysicsBodyPosition(bodies[i], 2 * (float)i, 0, 0);
        PhysicsBodySphere(bodies[i], 1, 1);
    }
    StepPhysics(world, 1.0f / 60, 4);
    printf("A call through the shared library, over %d bodies, median of %d\n", BODY_COUNT, RUNS);
    report("PhysicsBodyX", get_position, bodies);
    report("PhysicsBodyVelocity", set_velocity, bodies);
    FreePhysicsWorld(world);
    return 0;
}
