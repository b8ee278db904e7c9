// A generated scene: a world, a stream of seeded numbers, and bodies of random forms, sizes and masses.
// Odd seeds are 2D, at one pixel a metre and with gravity towards -y, so that one test serves both kinds of world.
#pragma once

#include <math.h>

#include "core/base/rotation.h"
#include "tests/unit/support/physics.h"

// The seed that TEST_SEEDS has reached, for a failure to name.
extern int trial_seed;

// Runs with `seed` counting from 0. They share a process, since starting one costs more than most trials do.
#define TEST_SEEDS(name, count)                                                                                        \
    static void name##_trial(int seed);                                                                                \
    TEST(name) {                                                                                                       \
        for (trial_seed = 0; trial_seed < (count); trial_seed++)                                                       \
            name##_trial(trial_seed);                                                                                  \
    }                                                                                                                  \
    static void name##_trial(int seed)

// As ASSERT_NEAR, and names the seed.
#define ASSERT_LAW(actual, expected, tolerance)                                                                        \
    trial_assert_law(__FILE__, __LINE__, #actual, (double)(actual), (double)(expected), (double)(tolerance))
void trial_assert_law(const char *file, int line, const char *what, double actual, double expected, double tolerance);

enum { TRIAL_MOST_BODIES = 48 };

typedef struct {
    TestRandom random;
    bool is_planar;
    int world;
    int count;
    int bodies[TRIAL_MOST_BODIES]; // the dynamic ones
} Trial;

// In 2D a cylinder is a hexagon and a cone is a triangle.
typedef enum { OUTLINE_BALL, OUTLINE_BOX, OUTLINE_CAPSULE, OUTLINE_CYLINDER, OUTLINE_CONE, OUTLINE_COUNT } Outline;

typedef struct {
    Outline outline;
    Vec3 size; // of its bounds
    float mass, friction, restitution;
} Specimen;

// The same seed gives the same numbers. Nothing in its world sleeps.
Trial trial_open(int seed, float gravity);
float trial_between(Trial *trial, float low, float high);
// Even in the logarithm.
float trial_magnitude(Trial *trial, float low, float high);
// In 2D these keep to the plane.
Vec3 trial_direction(Trial *trial);
Vec3 trial_axis(Trial *trial);
Quat trial_rotation(Trial *trial);
// No side of its bounds is longer than `size`, or shorter than 0.3 of it.
Specimen trial_specimen(Trial *trial, float size, float mass);
Specimen box_specimen(Vec3 size, float mass);

int trial_add(Trial *trial, Specimen specimen, int type, Vec3 position, Quat rotation);
// A static slab whose top is y = 0.
int trial_add_floor(Trial *trial, float friction);
// PHYSICS_BALL_JOINT, PHYSICS_HINGE_JOINT or PHYSICS_WELD_JOINT. A hinge takes a random axis.
int trial_join(Trial *trial, int type, int a, int b, Vec3 anchor);
void trial_set_rotation(const Trial *trial, int body, Quat rotation);
void trial_set_motion(const Trial *trial, int body, Vec3 velocity, Vec3 spin);
