// Small scenes for the joint tests, made with the public commands. A refused command ends the test.
#pragma once

#include "tests/unit/support/physics.h"

#define RIG_GRAVITY 10.0f
#define RIG_PIXELS 40.0f // to the metre, in 2D

// Gravity pulls along -Y, and nothing sleeps.
int32_t rig_world(float gravity);
// Gravity pulls down the screen, along +Y.
int32_t rig_world_2d(float gravity);
// Its top is at y = 0.
int32_t rig_ground(int32_t world, float friction);
int32_t rig_sphere(int32_t world, Vec3 center, float diameter, float mass);
int32_t rig_box(int32_t world, Vec3 center, Vec3 size, float mass);
// In pixels.
int32_t rig_disc(int32_t world, float x, float y, float diameter, float mass);

void rig_step(int32_t world);
// The mean time between upward crossings of `level` by a reading, over some seconds.
float rig_period(int32_t world, float (*read)(int32_t handle), int32_t handle, float level, float seconds);

// Where a direction of the body's own points in the world.
Vec3 rig_direction(int32_t body, Vec3 local);
// Kinetic, and of its height, for a body whose own axes are its principal ones.
float rig_energy(int32_t body, float gravity);
Vec3 rig_force(int32_t joint);
Vec3 rig_torque(int32_t joint);
// How far apart the joint's two anchors are.
float rig_gap(int32_t joint);

// The call is refused with a message that has `part` in it, and the world's hash stays as it was.
#define ASSERT_HARMLESS_REFUSAL(world, call, part)                                                                     \
    do {                                                                                                               \
        const char *hash_before = rig_hash(world);                                                                     \
        ASSERT_REFUSED(call, part);                                                                                    \
        ASSERT_CONTAINS(rig_hash(world), hash_before);                                                                 \
    } while (0)

// A copy, which lasts until the test ends.
const char *rig_hash(int32_t world);
