// The paths that bodies have taken in this step: straight from the previous pose, and turning evenly about the centre of
// mass. A sleeping or static body has stayed where it is.
#pragma once

#include "core/dynamics/step/stages.h"

// The centre of mass and the rotation: as the step began, and some way along.
Pose path_start(const Body *body);
Pose path_center_at(const Body *body, float fraction);
Sweep path_sweep_of(const World *world, const BodyShape *shape);
// A point well inside a convex shape, in its own space.
static inline Vec3 shape_middle(const Shape *shape) {
    return !shape_data(shape) && shape->kind != SHAPE_CONE ? VEC3_ZERO : shape_mass(shape, 1).center;
}

// The most that any point of its surface has moved.
float path_reach(const World *world, const Body *body);
// Holds a shape all through the step.
Bounds path_bounds(const World *world, const BodyShape *shape);
// The same, from its bounds at the two ends.
Bounds path_bounds_between(const Body *body, Bounds start, Bounds end);
bool paths_meet(const World *world, const BodyShape *target, const BodyShape *mover, CastHit *hit);

// The contact of two shapes that have met, or NO_ID if they have none.
int32_t contact_between(const World *world, int32_t shape, int32_t other);
