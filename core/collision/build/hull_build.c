// Builds hulls from points: Quickhull's triangles are merged into flat faces, so that a box has six and rests on four
// corners. Should merging ever give a bad face, the plain triangles are used, which are valid by construction.
#include "core/collision/build/quickhull.h"

#include <string.h>

enum { NO_FACE = -1 };

typedef struct {
    Quickhull quickhull;
    IntArray face_of;   // for each triangle
    IntArray vertex_of; // for each point: its index in the draft, or -1
    int32_t face_count;
    HullDraft draft;
} HullBuilder;

static bool lies_in_plane_of(const Quickhull *hull, const QuickhullTriangle *triangle, const QuickhullTriangle *seed,
                             double tolerance) {
    Precise origin = precise(hull->points.items[seed->corners[0]].position);
    for (int32_t i = 0; i < 3; i++) {
        Precise corner = precise(hull->points.items[triangle->corners[i]].position);
        if (fabs(precise_dot(seed->normal, precise_sub(corner, origin))) > tolerance)
            return false;
    }
    return precise_dot(seed->normal, triangle->normal) > 0;
}

// Faces grow from the largest triangles, whose planes are the most trustworthy.
static void group_triangles(HullBuilder *builder, double tolerance) {
    const Quickhull *hull = &builder->quickhull;
    const QuickhullTriangle *triangles = hull->triangles.items;
    int32_t *face_of = builder->face_of.items;
    for (int32_t t = 0; t < hull->triangles.count; t++)
        face_of[t] = NO_FACE;
    for (builder->face_count = 0;; builder->face_count++) {
        int32_t seed = -1;
        for (int32_t t = 0; t < hull->triangles.count; t++)
            if (triangles[t].alive && face_of[t] == NO_FACE && (seed < 0 || triangles[t].area > triangles[seed].area))
                seed = t;
        if (seed < 0)
            return;
        int32_t members[HULL_MAX_FACES], count = 0;
        members[count++] = seed;
        face_of[seed] = builder->face_count;
        for (int32_t i = 0; i < 3 * count; i++) {
            int32_t next = triangles[members[i / 3]].neighbours[i % 3];
            if (face_of[next] == NO_FACE && lies_in_plane_of(hull, &triangles[next], &triangles[seed], tolerance)) {
                face_of[next] = builder->face_count;
                members[count++] = next;
            }
        }
    }
}

static bool is_border(const HullBuilder *builder, int32_t triangle, int32_t side) {
    const int32_t *face_of = builder->face_of.items;
    return face_of[builder->quickhull.triangles.items[triangle].neighbours[side]] != face_of[triangle];
}

// Only points where three faces or more meet are corners; the others lie within a face or along an edge.
static void choose_vertices(HullBuilder *builder) {
    const Quickhull *hull = &builder->quickhull;
    int32_t *vertex_of = builder->vertex_of.items;
    memset(vertex_of, 0, (size_t)hull->points.count * sizeof *vertex_of);
    for (int32_t t = 0; t < hull->triangles.count; t++)
        for (int32_t side = 0; side < 3 && hull->triangles.items[t].alive; side++)
            vertex_of[hull->triangles.items[t].corners[side]] += is_border(builder, t, side);
    HullDraft *draft = &builder->draft;
    draft->vertex_count = 0;
    for (int32_t i = 0; i < hull->points.count; i++) {
        vertex_of[i] = vertex_of[i] >= 3 ? draft->vertex_count++ : -1;
        if (vertex_of[i] >= 0)
            draft->vertices[vertex_of[i]] = hull->points.items[i].position;
    }
}

// Walks round a face's border from one of its sides, and appends the corners.
static void trace_face(HullBuilder *builder, int32_t first_triangle, int32_t first_side) {
    const QuickhullTriangle *triangles = builder->quickhull.triangles.items;
    HullDraft *draft = &builder->draft;
    uint16_t end = draft->face_starts[draft->face_count];
    int32_t triangle = first_triangle, side = first_side;
    do {
        int32_t vertex = builder->vertex_of.items[triangles[triangle].corners[side]];
        if (vertex >= 0)
            draft->corners[end++] = (uint8_t)vertex;
        side = (side + 1) % 3;
        int32_t pivot = triangles[triangle].corners[side];
        while (!is_border(builder, triangle, side)) {
            triangle = triangles[triangle].neighbours[side];
            side = triangles[triangle].corners[0] == pivot ? 0 : triangles[triangle].corners[1] == pivot ? 1 : 2;
        }
    } while (triangle != first_triangle || side != first_side);
    draft->face_starts[++draft->face_count] = end;
}

static ShapeError merge_and_assemble(HullBuilder *builder, double tolerance, Hull **hull) {
    group_triangles(builder, tolerance);
    choose_vertices(builder);
    bool traced[HULL_MAX_FACES] = {false};
    builder->draft.face_count = 0;
    for (int32_t t = 0; t < builder->quickhull.triangles.count; t++) {
        int32_t face = builder->face_of.items[t];
        for (int32_t side = 0; side < 3 && face != NO_FACE && !traced[face]; side++)
            if (is_border(builder, t, side)) {
                trace_face(builder, t, side);
                traced[face] = true;
            }
    }
    return hull_assemble(hull, &builder->draft);
}

static ShapeError build(HullBuilder *builder, Hull **hull, const Vec3 *points, int32_t count, int32_t max_vertices) {
    ShapeError error = quickhull_run(&builder->quickhull, points, count, max_vertices);
    if (error != SHAPE_OK)
        return error;
    if (!ARRAY_RESIZE(&builder->face_of, builder->quickhull.triangles.count) ||
        !ARRAY_RESIZE(&builder->vertex_of, count))
        return SHAPE_NO_MEMORY;
    static const double tolerances[] = {2, 0.25, -1}; // the last merges nothing
    error = SHAPE_MALFORMED;
    for (int32_t i = 0; i < COUNT_OF(tolerances) && error == SHAPE_MALFORMED; i++)
        error = merge_and_assemble(builder, tolerances[i] * builder->quickhull.tolerance, hull);
    return error == SHAPE_MALFORMED ? SHAPE_COPLANAR : error; // only a volume too small for a float is left
}

ShapeError hull_build(Hull **hull, const Vec3 *points, int32_t count, int32_t max_vertices) {
    HullBuilder builder = {0};
    ShapeError error = build(&builder, hull, points, count, max_vertices);
    quickhull_free(&builder.quickhull);
    ARRAY_FREE(&builder.face_of);
    ARRAY_FREE(&builder.vertex_of);
    return error;
}

ShapeError shape_make_hull(Shape *shape, const Vec3 *points, int32_t count) {
    if (!points_are_in_range(points, count))
        return SHAPE_OUT_OF_RANGE;
    Hull *hull;
    ShapeError error = hull_build(&hull, points, count, HULL_MAX_VERTICES);
    if (error == SHAPE_OK)
        *shape = (Shape){SHAPE_HULL, .hull = hull};
    return error;
}
