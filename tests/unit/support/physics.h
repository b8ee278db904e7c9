// Small scenes through the public commands. Gravity is 10, a step is 1/60 s, and shapes have a density of 1000.
#pragma once

#include "tests/unit/support/test.h"
#include "tumble/physics.h"

#define STEP (1.0f / 60)

// From here on a refused command ends the test, unless it is inside ASSERT_REFUSED.
int world_without_ground(void);
// The ground is 200 m wide with its top at y=0, and is the world's first body.
int world_with_ground(void);

int body_at(int world, int type, Vec3 position);
int box_at(int world, int type, Vec3 position, Vec3 size);
// A dynamic unit cube.
int cube_at(int world, Vec3 position);
int ball_at(int world, Vec3 position, float diameter);
int first_shape(int body);

void run_for(int world, float seconds);
Vec3 position_of(int body);
Vec3 velocity_of(int body);
Vec3 spin_of(int body);
int count_events(int world, int type);

#define ASSERT_REFUSED(call, message_part)                                                                             \
    (PhysicsErrorMode(2), PhysicsError(), (void)(call), ASSERT_CONTAINS(PhysicsError(), message_part),                 \
     PhysicsErrorMode(0))
