// A box or a hull on gentle ground.
#include "core/collision/contact/ground_points.h"

// The part of a polyhedron that is low enough to matter, in the mesh's axes and from its own origin.
typedef struct {
    const Hull *hull;
    int32_t vertex_count, edge_count;
    bool has_faces;
    uint8_t ids[HULL_MAX_VERTICES];
    Vec3 vertices[HULL_MAX_VERTICES];
    struct {
        uint8_t from, to; // of those vertices
        uint16_t id;
    } edges[HULL_MAX_EDGES];
    Vec3 normals[HULL_MAX_FACES]; // of all its faces, once they are needed
} Underside;

// How high the near triangles rise above the piece's origin.
static float ceiling_of(const Resting *resting) {
    const ManifoldScratch *scratch = resting->ground->scratch;
    QuadVector origin = quad_vector_splat(resting->ground->piece->place.origin);
    Quad ceiling = quad_splat(-FLT_MAX);
    for (int32_t first = 0; first < scratch->near_triangles.count; first += 4) {
        TriangleQuad quad;
        triangle_quad_load(&quad, scratch->near_triangles.items + first, scratch->near_triangles.count - first);
#pragma GCC unroll 3
        for (int32_t i = 0; i < 3; i++)
            ceiling = quad_max(quad_vector_along(quad_vector_sub(quad.corners[i], origin), resting->up), ceiling);
    }
    return quad_greatest(ceiling);
}

static void underside_find(Underside *under, const Resting *resting, const Hull *hull) {
    const Mat3 *axes = &resting->ground->piece->place.axes;
    Vec3 up = mat3_apply_transposed(*axes, resting->up);
    float ceiling = ceiling_of(resting) + resting->ground->margin / GENTLE_COSINE;
    bool is_low[HULL_MAX_VERTICES], is_used[HULL_MAX_VERTICES], faces_down[HULL_MAX_FACES];
    for (int32_t i = 0; i < hull->vertex_count; i++) {
        is_low[i] = vec3_dot(hull->vertices[i], up) <= ceiling;
        is_used[i] = false;
    }
    // A face that is steeper than any of the ground can be met only at its lower edges, which a flatter one has too.
    for (int32_t i = 0; i < hull->face_count; i++)
        faces_down[i] = vec3_dot(hull->planes[i].normal, up) < 0;
    int32_t edge_count = 0, vertex_count = 0;
    for (int32_t i = 0; i < hull->edge_count; i++) {
        HullEdge edge = hull->edges[i];
        bool matters = (is_low[edge.from] | is_low[edge.to]) & (faces_down[edge.face] | faces_down[edge.twin_face]);
        is_used[edge.from] |= matters;
        is_used[edge.to] |= matters;
        under->edges[edge_count].id = (uint16_t)i;
        edge_count += matters;
    }
    uint8_t slots[HULL_MAX_VERTICES];
    for (int32_t i = 0; i < hull->vertex_count; i++) {
        slots[i] = (uint8_t)vertex_count;
        under->ids[vertex_count] = (uint8_t)i;
        vertex_count += is_used[i];
    }
    for (int32_t i = 0; i < vertex_count; i++)
        under->vertices[i] = mat3_apply(*axes, hull->vertices[under->ids[i]]);
    for (int32_t i = 0; i < edge_count; i++) {
        under->edges[i].from = slots[hull->edges[under->edges[i].id].from];
        under->edges[i].to = slots[hull->edges[under->edges[i].id].to];
    }
    under->hull = hull;
    under->vertex_count = vertex_count;
    under->edge_count = edge_count;
    under->has_faces = false;
}

static void meet_vertices(Resting *resting, const Underside *under, const Prisms *prisms, Position *positions) {
    for (int32_t i = 0; i < under->vertex_count; i++) {
        Position *at = &positions[i];
        locate(prisms, quad_vector_splat(under->vertices[i]), at);
        QuadMask is_met =
            (quad_max(quad_max(at->past[0], at->past[1]), at->past[2]) <= 0) & (at->height <= resting->ground->margin);
        for (uint32_t bits = quad_bits(is_met) & prisms->lanes; bits != 0; bits &= bits - 1) {
            int32_t lane = __builtin_ctz(bits);
            add_point(resting, under->vertices[i], quad_vector_lane(&prisms->normal, lane), at->height[lane],
                      under->ids[i]);
        }
    }
}

static void meet_edges(Resting *resting, const Underside *under, const Prisms *prisms, const Position *positions) {
    float margin = resting->ground->margin;
    for (int32_t i = 0; i < under->edge_count; i++) {
        const Position *from = &positions[under->edges[i].from], *to = &positions[under->edges[i].to];
        if (quad_bits(quad_min(from->height, to->height) <= margin) == 0)
            continue;
        Stretch stretch = stretch_over(from, to);
        Quad rise = to->height - from->height;
        Quad heights[2] = {from->height + rise * stretch.ends[0], from->height + rise * stretch.ends[1]};
        uint32_t bits = quad_bits((stretch.sides[0] != 0) & (heights[0] <= margin)) |
                        quad_bits((stretch.sides[1] != 0) & (heights[1] <= margin)) << 4;
        bits &= (quad_bits(stretch.ends[0] <= stretch.ends[1]) & prisms->lanes) * 0x11;
        for (; bits != 0; bits &= bits - 1) {
            int32_t end = __builtin_ctz(bits) / 4, lane = __builtin_ctz(bits) % 4;
            Vec3 point = vec3_lerp(under->vertices[under->edges[i].from], under->vertices[under->edges[i].to],
                                   stretch.ends[end][lane]);
            put_on_border(resting,
                          add_point(resting, point, quad_vector_lane(&prisms->normal, lane), heights[end][lane], 0),
                          crossing_place(&prisms->triangles[lane], stretch.sides[end][lane], under->edges[i].id),
                          (float)(1 - 2 * end) * rise[lane]);
        }
    }
}

// The corner is `gap` straight below a face with this outward normal.
static void meet_corner(Resting *resting, const Prisms *prisms, int32_t corner, int32_t lane, Vec3 face, float gap) {
    const ListedTriangle *triangle = &prisms->triangles[lane];
    Vec3 at = triangle->corners[corner].at, normal = quad_vector_lane(&prisms->normal, lane);
    bool falls_away = vec3_dot(vec3_sub(triangle->corners[(corner + 1) % 3].at, at), face) >= 0 &&
                      vec3_dot(vec3_sub(triangle->corners[(corner + 2) % 3].at, at), face) >= 0;
    float slope = falls_away ? 0 : -FLT_MIN - vec3_length_squared(vec3_add(normal, face));
    normal = falls_away ? vec3_negate(face) : normal;
    Vec3 point = vec3_add_scaled(quad_vector_lane(&prisms->corners[corner], lane), resting->up, gap);
    put_on_border(resting, add_point(resting, point, normal, gap * vec3_dot(resting->up, normal), 0), corner_hash(at),
                  slope);
}

// Casts each corner that is inside the sieve straight up into the hull.
static void meet_corners(Resting *resting, Underside *under, const Prisms *prisms, int32_t corner) {
    uint32_t bits = 0;
    for (int32_t lane = 0; prisms->lanes >> lane != 0; lane++)
        bits |= (uint32_t)(prisms->triangles[lane].corners[corner].outside == 0) << lane;
    if (bits == 0)
        return;
    const Hull *hull = under->hull;
    for (int32_t i = 0; i < hull->face_count && !under->has_faces; i++)
        under->normals[i] = mat3_apply(resting->ground->piece->place.axes, hull->planes[i].normal);
    under->has_faces = true;
    Quad enter = quad_splat(-FLT_MAX), leave = quad_splat(FLT_MAX);
    QuadMask faces = {0};
    for (int32_t i = 0; i < hull->face_count; i++) {
        float rise = vec3_dot(under->normals[i], resting->up);
        Quad crossing = (hull->planes[i].offset - quad_vector_along(prisms->corners[corner], under->normals[i])) *
                        (1 / (fabsf(rise) > 1e-6f ? rise : 1e-6f));
        QuadMask is_below = quad_splat(rise) < -1e-6f, enters = is_below & (crossing > enter);
        enter = quad_select(enters, crossing, enter);
        faces = quad_choose(enters, (QuadMask){i, i, i, i}, faces);
        leave = quad_select(is_below, leave, quad_min(crossing, leave));
    }
    for (bits &= quad_bits(enter <= quad_min(leave, quad_splat(resting->ground->margin))); bits != 0;
         bits &= bits - 1) {
        int32_t lane = __builtin_ctz(bits);
        meet_corner(resting, prisms, corner, lane, under->normals[faces[lane]], enter[lane]);
    }
}

bool rest_polyhedron(Resting *resting) {
    const Convex *piece = resting->ground->piece;
    SmallHull room;
    Underside under;
    underside_find(&under, resting, piece->kind == CONVEX_BOX ? hull_of_box(&room, piece->half_size) : piece->hull);
    for (int32_t first = 0; first < resting->ground->scratch->near_triangles.count; first += 4) {
        Prisms prisms;
        Position positions[HULL_MAX_VERTICES];
        if (!prisms_load(&prisms, resting, first) ||
            !has_room(resting, 4 * (under.vertex_count + 2 * under.edge_count + 3)))
            return false;
        meet_vertices(resting, &under, &prisms, positions);
        meet_edges(resting, &under, &prisms, positions);
        for (int32_t corner = 0; corner < 3; corner++)
            meet_corners(resting, &under, &prisms, corner);
    }
    return true;
}
