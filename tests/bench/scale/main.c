// Times each job at one size and at ten times that size, on one thread. A ratio near 100 would be a quadratic cost.
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "core/base/memory.h"
#include "tests/bench/scale/scale.h"

enum { JOB_LIMIT = 16, STEPS = 5 };

typedef struct {
    const char *names[JOB_LIMIT];
    double seconds[JOB_LIMIT], mark;
    int count;
} Times;

static Times times;
int handles[HANDLE_LIMIT];

void lap(const char *name) {
    double now = (double)clock() / CLOCKS_PER_SEC;
    if (name) {
        times.names[times.count] = name;
        times.seconds[times.count++] = now - times.mark;
    }
    times.mark = now;
}

int scattered(int i, int count) {
    return (int)((int64_t)i * 7919 % count);
}

int side_of(int count) {
    return (int)sqrt(count);
}

float grid_x(int i, int count) {
    return 2 * (float)(i % side_of(count));
}

float grid_z(int i, int count) {
    int row = i / side_of(count);
    return 2 * (float)row;
}

void step(int world) {
    for (int i = 0; i < STEPS; i++)
        StepPhysics(world, 1.0f / 60, 4);
    lap("step");
}

void free_scattered(void (*free_one)(int handle), int count) {
    for (int i = 0; i < count; i++)
        free_one(handles[scattered(i, count)]);
    lap("free");
}

void add_ground(int world) {
    PhysicsBodyPlane(CreatePhysicsBody(world, 0, PHYSICS_STATIC));
}

int add_cube(int world, int entity, float x, float y, float z) {
    int body = CreatePhysicsBody(world, entity, PHYSICS_DYNAMIC);
    PhysicsBodyBox(body, 1, 1, 1, 20);
    PhysicsBodyPosition(body, x, y, z);
    return body;
}

void cast_rays(int world, int count, float width) {
    for (int i = 0; i < count; i++)
        PhysicsRayCast(world, grid_x(i, count) / 2 / (float)side_of(count) * width, 9,
                       grid_z(i, count) / 2 / (float)side_of(count) * width, 0, -20, 0, -1, 0, 0);
    lap("cast rays");
}

static Times measure(const Case *measured, int count) {
    int world = measured->is_2d ? CreatePhysicsWorld2D(1, 0, 10) : CreatePhysicsWorld(0, -10, 0);
    PhysicsWorldThreads(world, 1);
    times = (Times){0};
    lap(NULL);
    measured->run(world, count);
    FreePhysicsWorld(world);
    return times;
}

static void compare_sizes(const Case *measured) {
    Times small = measure(measured, measured->count), large = measure(measured, 10 * measured->count);
    printf("%d and %d %s: ms of processor time, and their ratio\n", measured->count, 10 * measured->count,
           measured->name);
    for (int i = 0; i < small.count; i++)
        printf("  %-14s %9.1f %9.1f %6.1f\n", small.names[i], 1000 * small.seconds[i], 1000 * large.seconds[i],
               large.seconds[i] / small.seconds[i]);
    fflush(stdout);
}

int main(int argc, char **argv) {
    const Case *const lists[] = {body_cases, assembly_cases};
    PhysicsErrorMode(0);
    for (int i = 0; i < COUNT_OF(lists); i++)
        for (const Case *measured = lists[i]; measured->name; measured++)
            if (argc == 1 || strstr(measured->name, argv[1]))
                compare_sizes(measured);
    return 0;
}
