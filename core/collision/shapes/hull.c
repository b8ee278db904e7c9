// Turns vertices and face loops into a checked hull. Built hulls and those from files both come through here, which
// is why they agree bit for bit.
#include "core/collision/shapes/hull.h"

#include <string.h>

#include "core/collision/shapes/moments.h"

// How far, as a share of the hull's size, a face's corner may be from its plane.
#define FLATNESS 2e-4f

bool points_are_in_range(const Vec3 *points, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        Vec3 size = vec3_abs(points[i]);
        if (!(size.x <= SHAPE_MAX_COORDINATE && size.y <= SHAPE_MAX_COORDINATE && size.z <= SHAPE_MAX_COORDINATE))
            return false;
    }
    return true;
}

Bounds points_bounds(const Vec3 *points, int32_t count) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t i = 0; i < count; i++)
        bounds = bounds_include(bounds, points[i]);
    return bounds;
}

// Each side of a face must be matched by exactly one that runs the other way.
static bool find_edges(const HullDraft *draft, HullEdge *edges, int32_t edge_count) {
    enum { NO_FACE = UINT16_MAX };
    int16_t first[HULL_MAX_VERTICES], next[HULL_MAX_EDGES]; // lists of edges by their lower vertex
    memset(first, -1, sizeof first);
    int32_t count = 0;
    for (int32_t face = 0; face < draft->face_count; face++) {
        int32_t start = draft->face_starts[face], end = draft->face_starts[face + 1];
        for (int32_t i = start, before = end - 1; i < end; before = i++) {
            uint16_t from = draft->corners[before], to = draft->corners[i];
            uint16_t low = from < to ? from : to, high = from < to ? to : from;
            int32_t e = first[low];
            while (e >= 0 && edges[e].to != high)
                e = next[e];
            if (from == to || (e < 0 && count == edge_count))
                return false;
            if (e < 0) {
                e = count++;
                edges[e] = (HullEdge){low, high, NO_FACE, NO_FACE};
                next[e] = first[low];
                first[low] = (int16_t)e;
            }
            uint16_t *side = from < to ? &edges[e].face : &edges[e].twin_face;
            if (*side != NO_FACE)
                return false;
            *side = (uint16_t)face;
        }
    }
    return count == edge_count; // twice as many sides as edges, and none taken twice, so all are filled
}

static bool faces_use_every_vertex_once_each(const HullDraft *draft) {
    int32_t last_face[HULL_MAX_VERTICES] = {0};
    for (int32_t face = 0; face < draft->face_count; face++) {
        if (draft->face_starts[face + 1] - draft->face_starts[face] < 3)
            return false;
        for (int32_t i = draft->face_starts[face]; i < draft->face_starts[face + 1]; i++) {
            if (last_face[draft->corners[i]] == face + 1)
                return false;
            last_face[draft->corners[i]] = face + 1;
        }
    }
    for (int32_t i = 0; i < draft->vertex_count; i++)
        if (last_face[i] == 0)
            return false;
    return true;
}

// The plane lies on the outermost vertex. False if the face is bent, hollow-sided or not on the outside.
static bool find_plane(const HullDraft *draft, int32_t face, double tolerance, HalfSpace *plane) {
    const uint8_t *corners = draft->corners + draft->face_starts[face];
    const Vec3 *vertices = draft->vertices;
    int32_t count = draft->face_starts[face + 1] - draft->face_starts[face];
    Precise area = {0, 0, 0};
    for (int32_t i = 2; i < count; i++)
        area = precise_add(area,
                           precise_area_vector(vertices[corners[0]], vertices[corners[i - 1]], vertices[corners[i]]));
    Precise normal = precise_normalize(area);
    double offset = -DBL_MAX;
    for (int32_t i = 0; i < draft->vertex_count; i++) {
        double height = precise_dot(normal, precise(vertices[i]));
        offset = height > offset ? height : offset;
    }
    for (int32_t i = 0; i < count; i++) {
        Vec3 a = vertices[corners[i]], b = vertices[corners[(i + 1) % count]], c = vertices[corners[(i + 2) % count]];
        double turn = precise_dot(precise_area_vector(a, b, c), normal);
        if (offset - precise_dot(normal, precise(a)) > tolerance || turn < -tolerance * (double)vec3_distance(a, c))
            return false;
    }
    *plane = (HalfSpace){precise_round(normal), (float)offset};
    return precise_dot(normal, normal) > 0.5;
}

void hull_visit_triangles(const Hull *hull, TriangleVisitor *visit, void *context) {
    for (int32_t face = 0; face < hull->face_count; face++) {
        int32_t start = hull->face_starts[face];
        for (int32_t i = start + 2; i < hull->face_starts[face + 1]; i++) {
            Vec3 corners[3] = {hull->vertices[hull->corners[start]], hull->vertices[hull->corners[i - 1]],
                               hull->vertices[hull->corners[i]]};
            if (!visit(context, corners, face))
                return;
        }
    }
}

static bool weigh(Hull *hull) {
    Moments moments = {.origin = hull->vertices[0]};
    hull_visit_triangles(hull, moments_visit, &moments);
    hull->unit_mass = moments_mass(&moments);
    hull->inner_radius = FLT_MAX;
    for (int32_t face = 0; face < hull->face_count; face++)
        hull->inner_radius =
            min_float(hull->inner_radius, -half_space_height(hull->planes[face], hull->unit_mass.center));
    hull->inner_radius = max_float(hull->inner_radius, 1e-6f);
    return hull->unit_mass.mass > 0;
}

static const Vec3Quad *fill_quads(Vec3Quad *quads, const Vec3 *vertices, int32_t count) {
    for (int32_t i = 0; i < count || i % 4 != 0; i++)
        quad_set(&quads[i / 4], i % 4, vertices[i < count ? i : 0]);
    return quads;
}

ShapeError hull_assemble(Hull **result, const HullDraft *draft) {
    int32_t corner_count = draft->face_starts[draft->face_count], edge_count = corner_count / 2;
    bool obeys_euler = corner_count % 2 == 0 && draft->vertex_count - edge_count + draft->face_count == 2;
    if (!obeys_euler || draft->vertex_count < 4 || !faces_use_every_vertex_once_each(draft))
        return SHAPE_MALFORMED;
    size_t vertex_bytes = (size_t)draft->vertex_count * sizeof(Vec3);
    size_t start_bytes = (size_t)(draft->face_count + 1) * sizeof(uint16_t);
    size_t quad_count = (size_t)(draft->vertex_count + 3) / 4;
    Hull *hull = shape_data_allocate(sizeof(Hull) + quad_count * sizeof(Vec3Quad) + vertex_bytes +
                                     (size_t)draft->face_count * sizeof(HalfSpace) +
                                     (size_t)edge_count * sizeof(HullEdge) + start_bytes + (size_t)corner_count);
    if (!hull)
        return SHAPE_NO_MEMORY;
    Vec3Quad *quads = (Vec3Quad *)(hull + 1);
    Vec3 *vertices = (Vec3 *)(quads + quad_count);
    HalfSpace *planes = (HalfSpace *)(vertices + draft->vertex_count);
    HullEdge *edges = (HullEdge *)(planes + draft->face_count);
    uint16_t *face_starts = (uint16_t *)(edges + edge_count);
    hull->vertex_count = draft->vertex_count;
    hull->face_count = draft->face_count;
    hull->edge_count = edge_count;
    hull->vertices = memcpy(vertices, draft->vertices, vertex_bytes);
    hull->vertex_quads = fill_quads(quads, vertices, draft->vertex_count);
    hull->planes = planes;
    hull->edges = edges;
    hull->face_starts = memcpy(face_starts, draft->face_starts, start_bytes);
    hull->corners = memcpy(face_starts + draft->face_count + 1, draft->corners, (size_t)corner_count);
    hull->bounds = points_bounds(vertices, draft->vertex_count);

    double tolerance = (double)(FLATNESS * vec3_length(bounds_size(hull->bounds)));
    bool valid = find_edges(draft, edges, edge_count);
    for (int32_t face = 0; valid && face < draft->face_count; face++)
        valid = find_plane(draft, face, tolerance, &planes[face]);
    if (!valid || !weigh(hull)) {
        memory_free(hull);
        return SHAPE_MALFORMED;
    }
    *result = hull;
    return SHAPE_OK;
}

const uint8_t HULL_BOX_CORNERS[24] = {1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3, 0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1};

static const Hull *small_hull(SmallHull *room, int32_t vertex_count, int32_t face_count, const HullEdge *edges,
                              const uint16_t *face_starts, const uint8_t *corners) {
    Hull *hull = &room->hull;
    hull->vertex_count = vertex_count;
    hull->face_count = face_count;
    hull->edge_count = vertex_count + face_count - 2;
    hull->vertices = room->vertices;
    hull->vertex_quads = fill_quads(room->vertex_quads, room->vertices, vertex_count);
    hull->planes = room->planes;
    hull->edges = edges;
    hull->face_starts = face_starts;
    hull->corners = corners;
    return hull;
}

const Hull *hull_of_box(SmallHull *room, Vec3 half) {
    static const uint16_t face_starts[] = {0, 4, 8, 12, 16, 20, 24};
    static const HullEdge edges[] = {{0, 1, 3, 5}, {2, 3, 5, 2}, {4, 5, 4, 3}, {6, 7, 2, 4},
                                     {0, 2, 5, 1}, {1, 3, 0, 5}, {4, 6, 1, 4}, {5, 7, 4, 0},
                                     {0, 4, 1, 3}, {1, 5, 3, 0}, {2, 6, 2, 1}, {3, 7, 0, 2}};
    static const Vec3 normals[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    for (int32_t i = 0; i < 8; i++)
        room->vertices[i] = box_vertex(half, i);
    for (int32_t face = 0; face < 6; face++)
        room->planes[face] = (HalfSpace){normals[face], vec3_component(half, face / 2)};
    return small_hull(room, 8, 6, edges, face_starts, HULL_BOX_CORNERS);
}

const Hull *hull_of_triangle(SmallHull *room, const Vec3 corners[3], Vec3 normal) {
    static const uint16_t face_starts[] = {0, 3, 6};
    static const uint8_t loops[] = {0, 1, 2, 0, 2, 1};
    static const HullEdge edges[] = {{0, 1, 0, 1}, {1, 2, 0, 1}, {2, 0, 0, 1}};
    memcpy(room->vertices, corners, 3 * sizeof *corners);
    float offset = vec3_dot(normal, corners[0]);
    room->planes[0] = (HalfSpace){normal, offset};
    room->planes[1] = (HalfSpace){vec3_negate(normal), -offset};
    return small_hull(room, 3, 2, edges, face_starts, loops);
}
