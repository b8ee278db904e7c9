// Short ways to set up 2D scenes through the public commands. A refused command fails the test, outside ASSERT_REFUSED.
#pragma once

#include "tests/unit/support/physics.h"

// The scenes' scale, in pixels a metre.
#define METRE 50.0f

// Gravity is in m/s², downward.
int32_t scene2d_world(float gravity);
// A static slab whose top is y = 0.
int32_t scene2d_floor(int32_t world);
int32_t scene2d_rect(int32_t world, float x, float y, float width, float height, int32_t type);
// A dynamic square a metre wide, of 10 kg.
int32_t scene2d_box(int32_t world, float x, float y);
int32_t scene2d_ball(int32_t world, float x, float y, float diameter);
// From pairs of coordinates.
int32_t scene2d_geometry(const float *coordinates, int32_t count);
#define GEOMETRY(...) scene2d_geometry((const float[]){__VA_ARGS__}, sizeof((float[]){__VA_ARGS__}) / sizeof(float) / 2)

typedef struct {
    int32_t counts[PHYSICS_SHATTER + 1]; // by event type
    int32_t first_step[PHYSICS_SHATTER + 1];
} EventTally;

EventTally scene2d_run(int32_t world, int32_t steps);
