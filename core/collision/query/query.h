// Distances, overlaps, casts and times of impact between posed shapes. Points and normals are in the world. Nothing
// here allocates. Of two shapes at least one must not be static-only, or they never meet.
#pragma once

#include "core/collision/shapes/shape.h"

typedef struct {
    float distance; // 0 if they overlap
    Vec3 point_a, point_b;
    Vec3 normal; // from A to B; may be zero if they overlap
} ShapeDistance;

// False, with `result` untouched, if they are farther apart than `max_distance`.
bool shapes_distance(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b, float max_distance,
                     ShapeDistance *result);
// A mesh is only its surface: a shape wholly inside a closed mesh does not overlap it.
bool shapes_overlap(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b);

typedef struct {
    float fraction; // of the displacement or the sweep
    Vec3 point;
    Vec3 normal;  // out of the shape that was hit, towards what was cast
    int32_t part; // the triangle, part or segment; 0 for a convex shape
} CastHit;

// The nearest hit up to `max_fraction`; `hit` is untouched if there is none. A ray misses a solid that it starts inside.
bool shape_ray_cast(const Shape *shape, const Pose *pose, Vec3 origin, Vec3 displacement, float max_fraction,
                    CastHit *hit);

// A mover that rests on something is a little sunk in it. So that it can slide over the joins in a floor, it passes any
// face that it would skim by less than a millimetre. A free one passes only what it is flush with.
typedef enum { CAST_SLIDING, CAST_FREE } CastManner;

// Moves `mover` until it touches `target`. One that starts touching or overlapping hits at fraction 0, with the normal
// that leads out soonest, unless it is moving along or away from that surface.
bool shape_cast(const Shape *target, Pose target_pose, const Shape *mover, Pose mover_pose, Vec3 displacement,
                float max_fraction, CastManner manner, CastHit *hit);

// A shape's motion through a step: its body's centre of mass moves in a line while the body turns about it.
typedef struct {
    Pose from, to; // the centre of mass, and the body's rotation
    Pose shape;    // the shape as seen from that frame
} Sweep;

static inline Pose sweep_pose(const Sweep *sweep, float fraction) {
    if (fraction == 0 || fraction == 1)
        return pose_mul(fraction == 0 ? sweep->from : sweep->to, sweep->shape);
    return pose_mul(pose_lerp(sweep->from, sweep->to, fraction), sweep->shape);
}

// The first fraction, above 0, at which `mover` comes within about COLLISION_SLOP of `target`. Surfaces that it touches
// at the start, or only grazes, stop it only if it would sink deep into them, so sliding and rolling are not held up.
bool shapes_time_of_impact(const Shape *target, const Sweep *target_sweep, const Shape *mover, const Sweep *mover_sweep,
                           float max_fraction, CastHit *hit);
// The same over the whole sweep. `stays_clear` says whether they are sure to keep COLLISION_MARGIN apart all the way,
// which is found only for a target that is a mesh. What stands prouder than `highest_step` in the mover's way is no graze,
// however large the mover.
bool shapes_look_ahead(const Shape *target, const Sweep *target_sweep, const Shape *mover, const Sweep *mover_sweep,
                       float highest_step, CastHit *hit, bool *stays_clear);
