// Times the 2D pyramid in Tumble and Box2D in turn, on one thread, and prints the medians.
#include "tests/bench/pyramid2d.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "tumble/physics.h"

enum { ROUNDS = 3 };

#define METRE 50.0f

float pyramid_x(int row, int n) {
    return (float)n + (float)(row - PYRAMID_BASE + 1) / 2;
}

float pyramid_y(int row) {
    return (float)row + 0.5f;
}

double pyramid_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int32_t add_rect(int32_t world, float x, float y, float width, float height, int32_t type) {
    int32_t body = CreatePhysicsBody2D(world, x * METRE, -y * METRE, type);
    PhysicsShapeFriction(PhysicsBodyRect(body, width * METRE, height * METRE, PYRAMID_DENSITY), PYRAMID_FRICTION);
    return body;
}

static PyramidRun pyramid_in_tumble(void) {
    int32_t world = CreatePhysicsWorld2D(METRE, 0, PYRAMID_GRAVITY), top = 0;
    PhysicsWorldSleep(world, 0);
    PhysicsWorldThreads(world, 1);
    add_rect(world, 0, -1, PYRAMID_FLOOR_WIDTH, 2, PHYSICS_STATIC);
    for (int row = 0; row < PYRAMID_BASE; row++)
        for (int n = 0; n < PYRAMID_BASE - row; n++)
            top = add_rect(world, pyramid_x(row, n), pyramid_y(row), 1, 1, PHYSICS_DYNAMIC);
    double start = pyramid_clock();
    for (int step = 0; step < PYRAMID_STEPS; step++)
        StepPhysics(world, 1.0f / 60, 4);
    PyramidRun run = {.seconds = pyramid_clock() - start};
    run.top_x = PhysicsBodyX(top) / METRE;
    run.top_y = -PhysicsBodyY(top) / METRE;
    FreePhysicsWorld(world);
    return run;
}

static int by_time(const void *first, const void *second) {
    double a = ((const PyramidRun *)first)->seconds, b = ((const PyramidRun *)second)->seconds;
    return (a > b) - (a < b);
}

static double report_median(const char *engine, PyramidRun *runs) {
    qsort(runs, ROUNDS, sizeof *runs, by_time);
    PyramidRun median = runs[ROUNDS / 2];
    printf("  %-10s %7.2f ms a step   the top sinks %.2f m and drifts %.2f m\n", engine,
           1000 * median.seconds / PYRAMID_STEPS, (double)(pyramid_y(PYRAMID_BASE - 1) - median.top_y),
           (double)median.top_x);
    return median.seconds;
}

int main(void) {
    PyramidRun tumble[ROUNDS], box2d[ROUNDS];
    PhysicsErrorMode(0);
    printf("pyramid2d: %d squares, %d steps, one thread, median of %d\n", PYRAMID_BASE * (PYRAMID_BASE + 1) / 2,
           PYRAMID_STEPS, ROUNDS);
    for (int round = 0; round < ROUNDS; round++) {
        tumble[round] = pyramid_in_tumble();
        box2d[round] = pyramid_in_peer();
    }
    double own = report_median("Tumble", tumble), other = report_median(pyramid_peer_name, box2d);
    printf("  Tumble is %.2f times as fast.\n", other / own);
    return 0;
}
