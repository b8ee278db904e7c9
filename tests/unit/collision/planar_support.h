// Random planar shapes, and slow, plain ways to measure them.
#pragma once

#include "core/collision/planar/outline.h"
#include "core/collision/planar/planar.h"
#include "tests/unit/support/test.h"

Pose flat_pose(float x, float y, float angle);
Pose flat_random_pose(TestRandom *random, float reach);
Shape flat_rect(float width, float height);
Shape flat_circle(float radius);
Shape flat_polygon(const Vec2 *points, int32_t count);
// A rectangle, circle or capsule, or a convex or star-shaped polygon, about a metre across. Release it afterwards.
Shape flat_random_solid(TestRandom *random, bool may_be_concave);
// From a point to the surface, negative inside.
float flat_signed_distance(const Shape *shape, Pose pose, Vec2 point);
// The least of that, from either shape, over many points of the other's surface.
float flat_sampled_gap(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b);
