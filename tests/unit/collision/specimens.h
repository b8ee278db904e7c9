// Random shapes and poses, meshes to order, and slow answers to check the quick ones against.
#pragma once

#include "core/collision/query/query.h"
#include "tests/unit/support/test.h"

#ifndef ROUNDS
#define ROUNDS 20 // for each case of a property test; define it higher for a long search
#endif

enum { CONVEX_KIND_COUNT = 7 };
extern const ShapeKind CONVEX_KINDS[CONVEX_KIND_COUNT];

// About a metre across, and often long or flat. Release it.
Shape specimen_convex(TestRandom *random, ShapeKind kind);
Vec3 specimen_direction(TestRandom *random);
// One in four is turned by right angles only, where ties are.
Pose specimen_pose(TestRandom *random, float reach);

static inline Pose pose_at(float x, float y, float z) {
    return (Pose){{x, y, z}, QUAT_IDENTITY};
}

// How far a convex shape reaches along a unit vector, from its definition alone.
float slow_reach(const Shape *shape, Pose pose, Vec3 direction);
// The widest gap in any direction, by search: the distance, or minus the least overlap. It never overestimates.
float slow_separation(const Shape *a, Pose pose_a, const Shape *b, Pose pose_b, Vec3 hint);
// Negative inside.
float slow_point_distance(const Shape *shape, Pose pose, Vec3 point, Vec3 hint);

// Start it zeroed.
typedef struct {
    ARRAY(Vec3) vertices;
    IntArray indices;
} Model;

void model_add_triangle(Model *model, Vec3 a, Vec3 b, Vec3 c);
void model_add_box(Model *model, Vec3 center, Vec3 half_size);
// Turns an outline of (radius, y) points about Y.
void model_add_turned(Model *model, const Vec3 *outline, int32_t count, int32_t segments);
// A square of `cells` by `cells` metres about the origin, with heights amplitude * sin(x) * cos(z).
void model_add_grid(Model *model, int32_t cells, float amplitude);
TriangleList model_triangles(const Model *model);
// Each frees the model.
Shape model_into_mesh(Model *model);
Shape model_into_parts(Model *model);
void model_free(Model *model);
