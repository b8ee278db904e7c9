// Triangle meshes and heightfields, each with a four-way tree of its own. A heightfield is a mesh whose indices follow
// from its grid. The tree is a pure function of the triangles, so it is rebuilt rather than stored in files.
#pragma once

#include "core/collision/shapes/triangle_quad.h"

typedef struct Sieve Sieve;

enum {
    MESH_LEAF_SIZE = 16,
    MESH_SPATIAL_DEPTH = 24,                  // any deeper, ranges are halved by count
    MESH_MAX_DEPTH = MESH_SPATIAL_DEPTH + 16, // which gives this bound
};

// Children side by side, so that one test covers all four. An unused child has empty bounds.
typedef struct {
    float min[3][4], max[3][4];
    int32_t first[4];        // a node, or where a leaf starts in `leaves`
    uint8_t count[4];        // the triangles of a leaf; 0 for a node
    uint8_t vertex_count[4]; // of a leaf
} MeshNode;

// A leaf has its own copy of its vertices, followed by these, so that it is all fetched at once. Going by way of the mesh's
// indices would wait for memory three times over.
typedef struct {
    uint8_t corners[4]; // three of the leaf's vertices
    int32_t index;
} LeafTriangle;

struct TriangleMesh {
    ShapeData data;
    int32_t vertex_count, triangle_count;
    int32_t columns;  // 0 unless a heightfield
    bool is_reversed; // a heightfield whose cells must be wound the other way to face up
    Vec3 *vertices;
    int32_t *indices; // NULL for a heightfield
    ARRAY(MeshNode) nodes;
    IntArray leaves;     // as words
    int32_t solid_count; // the triangles that have area, which alone are in the leaves
    Bounds bounds;
};

static inline void mesh_triangle(const TriangleMesh *mesh, int32_t triangle, Vec3 corners[3]) {
    if (mesh->indices) {
        for (int32_t i = 0; i < 3; i++)
            corners[i] = mesh->vertices[mesh->indices[3 * (int64_t)triangle + i]];
        return;
    }
    int32_t cell = triangle / 2, first = cell + cell / (mesh->columns - 1);
    bool is_second = triangle % 2 == 1, swapped = is_second != mesh->is_reversed;
    corners[0] = mesh->vertices[first];
    corners[swapped ? 2 : 1] = mesh->vertices[first + (is_second ? 1 : mesh->columns)];
    corners[swapped ? 1 : 2] = mesh->vertices[first + mesh->columns + 1];
}

// Fills in `nodes`, `leaves`, `solid_count` and `bounds`.
ShapeError mesh_build_tree(TriangleMesh *mesh);
void mesh_visit_box(const TriangleMesh *mesh, Bounds box, TriangleVisitor *visit, void *context);
// The same in lists, less some that the sieve would stop, if there is one.
void mesh_list_box(const TriangleMesh *mesh, Bounds box, const Sieve *sieve, TriangleListVisitor *visit, void *context);
// Visits, roughly nearest first, the triangles that a moving box may meet. The visitor may lower `*max_fraction`.
void mesh_visit_path(const TriangleMesh *mesh, Bounds box, Vec3 displacement, const float *max_fraction,
                     TriangleVisitor *visit, void *context);
// The same in lists, less some that the sieve would stop. A short path's come in any order.
void mesh_list_path(const TriangleMesh *mesh, Bounds box, Vec3 displacement, const Sieve *sieve,
                    const float *max_fraction, TriangleListVisitor *visit, void *context);
// Visits, roughly nearest first, the triangles that may be within reach of a box. The visitor may lower `*reach`.
void mesh_visit_near(const TriangleMesh *mesh, Bounds box, const float *reach, TriangleVisitor *visit, void *context);
// The least bounds of a mesh at a pose. It searches the tree; shape_bounds only turns the mesh's own, which is quicker.
Bounds mesh_tight_bounds(const TriangleMesh *mesh, Pose pose);
