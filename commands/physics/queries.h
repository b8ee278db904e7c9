// What the 2D and 3D query commands share. Each fills one of the world's lists and returns the number of hits.
#pragma once

#include "commands/physics/world.h"

// The three arguments that end every query command.
typedef struct {
    int32_t mask;
    Ref ignore_body;
    int32_t flags;
} QueryOptions;

// A NULL shape casts a ray.
int32_t physics_cast(PhysicsWorld *world, const Shape *shape, Pose start, Vec3 displacement, QueryOptions options);
int32_t physics_overlap(PhysicsWorld *world, const Shape *shape, Pose pose, QueryOptions options);
