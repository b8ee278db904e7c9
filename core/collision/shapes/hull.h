// Convex polyhedra. Faces are convex polygons, wound so that cross products of their edges point outward.
#pragma once

#include "core/collision/shapes/quad.h"
#include "core/collision/shapes/shape.h"

enum {
    HULL_MAX_FACES = 2 * HULL_MAX_VERTICES - 4,
    HULL_MAX_EDGES = 3 * HULL_MAX_VERTICES - 6,
};

typedef struct {
    uint16_t from, to;
    uint16_t face, twin_face; // `face` runs from `from` to `to`, and its twin the other way
} HullEdge;

struct Hull {
    ShapeData data;
    int32_t vertex_count, face_count, edge_count;
    const Vec3 *vertices;
    const Vec3Quad *vertex_quads; // the same in fours, filled up with the first
    const HalfSpace *planes;
    const HullEdge *edges;
    const uint16_t *face_starts; // face f has corners[face_starts[f]] up to corners[face_starts[f + 1]]
    const uint8_t *corners;
    Bounds bounds;
    ShapeMass unit_mass;
    float inner_radius; // from the centre of mass to the nearest face
};

// All that defines a hull; the rest is worked out from it.
typedef struct {
    int32_t vertex_count, face_count;
    Vec3 vertices[HULL_MAX_VERTICES];
    uint16_t face_starts[HULL_MAX_FACES + 1];
    uint8_t corners[2 * HULL_MAX_EDGES];
} HullDraft;

// SHAPE_MALFORMED unless the faces close up into a convex solid. The draft's indices must be in range.
ShapeError hull_assemble(Hull **result, const HullDraft *draft);
// The hull of the points, with at most `max_vertices` corners.
ShapeError hull_build(Hull **hull, const Vec3 *points, int32_t count, int32_t max_vertices);
void hull_visit_triangles(const Hull *hull, TriangleVisitor *visit, void *context);

// Room for a box or a two-sided triangle in the form of a hull, without its mass. It points into itself.
typedef struct {
    Hull hull;
    Vec3 vertices[8];
    Vec3Quad vertex_quads[2];
    HalfSpace planes[6];
} SmallHull;

// Bits 0, 1 and 2 of the index are set on the positive side of X, Y and Z.
static inline Vec3 box_vertex(Vec3 half, int32_t index) {
    return vec3(index & 1 ? half.x : -half.x, index & 2 ? half.y : -half.y, index & 4 ? half.z : -half.z);
}

// Its vertices are numbered as by box_vertex. Face 2 * axis is the positive one.
const Hull *hull_of_box(SmallHull *room, Vec3 half_size);
const Hull *hull_of_triangle(SmallHull *room, const Vec3 corners[3], Vec3 normal);
// The vertices of each face of a box, four to a face.
extern const uint8_t HULL_BOX_CORNERS[24];

// A vertex that is farthest in a direction.
static inline int32_t hull_support(const Hull *hull, Vec3 direction) {
    QuadMask index = {0, 1, 2, 3}, best = index;
    Quad reach = quad_dot(hull->vertex_quads, direction);
    for (int32_t i = 1; 4 * i < hull->vertex_count; i++) {
        Quad along = quad_dot(&hull->vertex_quads[i], direction);
        index += 4;
        best = quad_choose(along > reach, index, best);
        reach = quad_max(along, reach);
    }
    int32_t vertex = best[quad_greatest_lane(reach)];
    return vertex < hull->vertex_count ? vertex : 0;
}

static inline float half_space_height(HalfSpace plane, Vec3 point) {
    return vec3_dot(plane.normal, point) - plane.offset;
}

// Whether every coordinate is finite and within SHAPE_MAX_COORDINATE.
bool points_are_in_range(const Vec3 *points, int32_t count);
Bounds points_bounds(const Vec3 *points, int32_t count);
