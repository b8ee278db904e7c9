// The planar kinds of shape. The entry points of shape.h, manifold.h and query.h hand those kinds to these functions,
// and say what they do. Poses lie in z = 0 and turn about Z alone. Of two shapes, at most one is static-only.
#pragma once

#include "core/collision/contact/manifold.h"
#include "core/collision/query/query.h"

ShapeMass planar_mass(const Shape *shape, float density);
Bounds planar_bounds(const Shape *shape, Pose pose);
ShapeExtents planar_extents(const Shape *shape, Vec3 center);
Submerged planar_submerged(const Shape *shape, Pose pose, HalfSpace water);

// Appends to scratch->manifolds. A chain ignores whatever has its centre behind it.
bool planar_collide(const ShapePair *pair, ManifoldScratch *scratch);

// Distances are measured to either side of a chain, but casts and sweeps only hit its solid side.
bool planar_distance(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b, float max_distance,
                     ShapeDistance *result);
bool planar_ray_cast(const Shape *shape, Pose pose, Vec3 origin, Vec3 displacement, float max_fraction, CastHit *hit);
bool planar_cast(const Shape *target, Pose target_pose, const Shape *mover, Pose mover_pose, Vec3 displacement,
                 float max_fraction, CastManner manner, CastHit *hit);
bool planar_time_of_impact(const Shape *target, const Sweep *target_sweep, const Shape *mover, const Sweep *mover_sweep,
                           float max_fraction, float highest_step, CastHit *hit);

// For polygons and chains: the words that follow the kind, which `shape` already has.
bool planar_encode(const Shape *shape, IntArray *words);
ShapeError planar_decode(Shape *shape, const int32_t *words, int32_t count);
