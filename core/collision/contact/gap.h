// Finds how two convex pieces lie. Past `limit`, a result is only good for showing that they are farther apart.
#pragma once

#include "core/collision/contact/manifold.h"
#include "core/collision/shapes/convex.h"

// The closest points of the cores, with B moved by `shift`; the rounding is left out. False if the cores overlap.
// `guess` is roughly from A to B, or zero.
bool gjk_closest(const Convex *a, const Convex *b, Vec3 shift, Vec3 guess, float limit, Gap *gap);

// For any two pieces, apart or overlapping.
Gap gap_between(const Convex *a, const Convex *b, Vec3 guess, float limit);

// For two polyhedra, of which only A may be a triangle. Exact when they overlap; when they are apart the separation
// may fall short of the distance. Returns whether the point is sure to be where they meet; that of a face may
// lie beyond its sides.
bool sat_gap(const Convex *a, const Convex *b, float limit, PairCache *cache, Gap *gap);

// For two boxes, A in its own space: the best of the fifteen axes, with no point. When they are apart the separation may
// fall short of the distance.
Gap boxes_gap(const Convex *a, const Convex *b);

// Closed forms for spheres and capsules as B. False if there is none for A's kind, or if the cores overlap.
bool round_gap(const Convex *a, const Convex *b, Gap *gap);
// Quick ways for a triangle and a cylinder or cone; false where they do not hold. The first is for pieces that are apart,
// with B moved by `shift`, and nearest at a corner or side of the triangle. The second also takes a cylinder that just overlaps.
bool curved_border_gap(const Convex *a, const Convex *b, Vec3 shift, float limit, Gap *gap);
bool curved_triangle_gap(const Convex *a, const Convex *b, float limit, Gap *gap);

static inline Vec3 clamp_to_box(Vec3 point, Vec3 half_size) {
    return vec3_min(vec3_max(point, vec3_negate(half_size)), half_size);
}

// The point of a segment that is nearest to a box about the origin.
Vec3 segment_nearest_box(Vec3 from, Vec3 along, Vec3 half_size);

// Where the segments p + s u and q + t v come closest, for s and t from 0 to 1.
static inline void segments_closest(Vec3 p, Vec3 u, Vec3 q, Vec3 v, Vec3 *on_first, Vec3 *on_second) {
    Vec3 between = vec3_sub(q, p), across = vec3_cross(u, v);
    float uu = vec3_dot(u, u), vv = vec3_dot(v, v), across_squared = vec3_dot(across, across);
    float s = across_squared > 1e-12f * uu * vv
                  ? clamp_float(vec3_dot(vec3_cross(between, v), across) / across_squared, 0, 1)
                  : 0.5f;
    float t = vv > 0 ? clamp_float((s * vec3_dot(u, v) - vec3_dot(between, v)) / vv, 0, 1) : 0;
    *on_second = vec3_add_scaled(q, v, t);
    s = uu > 0 ? clamp_float(vec3_dot(vec3_sub(*on_second, p), u) / uu, 0, 1) : 0;
    *on_first = vec3_add_scaled(p, u, s);
}

// Sets the gap's point from two edges that its normal lies across. False if they pass each other beyond their ends.
static inline bool gap_cross_edges(Gap *gap, Vec3 from_a, Vec3 along_a, Vec3 from_b, Vec3 along_b, float tolerance) {
    Vec3 on_b;
    segments_closest(from_a, along_a, from_b, along_b, &gap->point, &on_b);
    return vec3_distance(gap_reverse(*gap).point, on_b) <= tolerance;
}

// Whether a point is straight above or below a triangle whose corners and normal are given.
static inline bool triangle_covers(const Vec3 corners[3], Vec3 normal, Vec3 point) {
    for (int32_t i = 0, before = 2; i < 3; before = i++)
        if (vec3_dot(vec3_cross(vec3_sub(corners[i], corners[before]), vec3_sub(point, corners[before])), normal) < 0)
            return false;
    return true;
}
