// Contact manifolds: where two shapes touch, or are about to. Results depend on the arguments alone.
#pragma once

#include "core/collision/shapes/shape.h"

enum { MANIFOLD_MAX_POINTS = 4 };

typedef struct {
    Vec3 point;       // in the world, midway between the two surfaces
    float separation; // along the normal; negative when they overlap
    uint32_t id;      // stays the same while the same features meet, so impulses can be carried over
} ManifoldPoint;

typedef struct {
    Vec3 normal;   // in the world, from A to B
    int32_t count; // 1 to MANIFOLD_MAX_POINTS
    ManifoldPoint points[MANIFOLD_MAX_POINTS];
} Manifold;

// For a routine that finds no points. The first's separation then says how far apart the shapes are at least.
static inline void manifold_leave_empty(Manifold *manifold, float clearance) {
    manifold->count = 0;
    manifold->points[0].separation = clearance;
}

// What a pair remembers from one call to the next. It starts zeroed and affects results; any bits are safe.
typedef struct {
    uint32_t words[2];
} PairCache;

typedef struct {
    const Shape *a, *b; // in either order
    Pose pose_a, pose_b;
    float margin; // points farther apart are left out; usually COLLISION_MARGIN
    // How far B will move relative to A in the coming step, or zero. Where shapes only graze each other, as at the
    // join of two floors, it picks the normal that does not trip the mover.
    Vec3 motion;
} ShapePair;

// One for each thread, zeroed at first. It grows to the largest pair met, and then allocates no more.
typedef struct {
    ARRAY(Manifold) manifolds; // the last call's result
    float clearance;           // if that is empty, the shapes are at least this far apart; 0 where that is not known
    ARRAY(struct ListedTriangle) triangles, near_triangles;
    ARRAY(struct TriangleContact) contacts;
    ARRAY(struct LoosePoint) loose;
    IntArray slots;
    ARRAY(ManifoldPoint) points;
} ManifoldScratch;

void manifold_scratch_free(ManifoldScratch *scratch);

// Fills scratch->manifolds; false without memory. Two convex shapes have at most one manifold. With a mesh, parts or
// a concave outline there is one for each distinct normal, in no lasting order: match points by id across all of them.
bool shapes_collide(const ShapePair *pair, PairCache *cache, ManifoldScratch *scratch);

// Whether a pair with this kind in it may have more than one manifold.
static inline bool shape_is_composite(ShapeKind kind) {
    return shape_has_mesh(kind) || kind == SHAPE_PARTS || kind == SHAPE_POLYGON || kind == SHAPE_CHAIN;
}
