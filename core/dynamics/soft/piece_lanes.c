// Finds the nearest places on a triangle, hull, cylinder or cone to several points at once. Pieces are in their shape's
// space, and have no rounding.
#include "core/dynamics/soft/wide.h"

// From a piece to the points. Over a face, `normal` is that face's own; elsewhere it is zero.
typedef struct {
    WideVec3 away, normal;
} Approach;

LANES_INLINE WideVec3 away_from_segment(WideVec3 at, Vec3 from, Vec3 to) {
    Vec3 along = vec3_sub(to, from);
    WideVec3 offset = wide_sub(at, wide_splat(from));
    Lanes share = wide_dot(offset, wide_splat(along)) * (1 / max_float(vec3_length_squared(along), 1e-30f));
    return wide_sub_scaled(offset, wide_splat(along), lanes_clamp(share, LANES_ZERO, lanes_splat(1)));
}

LANES_INLINE WideVec3 shorter_of(WideVec3 a, WideVec3 b) {
    return wide_select(lanes_less(wide_dot(b, b), wide_dot(a, a)), b, a);
}

LANES_INLINE Approach approach_triangle(const Convex *triangle, WideVec3 at) {
    const Vec3 *corners = triangle->corners;
    WideVec3 normal = wide_splat(triangle->normal), away = away_from_segment(at, corners[2], corners[0]);
    LaneMask is_over = lanes_greater(wide_dot(normal, normal), LANES_ZERO);
    for (int32_t i = 0, before = 2; i < 3; before = i++) {
        Vec3 outward = vec3_cross(vec3_sub(corners[i], corners[before]), triangle->normal);
        is_over &= lanes_less_equal(wide_dot(wide_sub(at, wide_splat(corners[i])), wide_splat(outward)), LANES_ZERO);
        if (i > 0)
            away = shorter_of(away, away_from_segment(at, corners[before], corners[i]));
    }
    Lanes height = wide_dot(wide_sub(at, wide_splat(corners[0])), normal);
    return (Approach){wide_select(is_over, wide_scale(normal, height), away),
                      wide_keep(is_over, wide_scale(normal, lanes_flip_sign(lanes_splat(1), height)))};
}

// Only the face that a point is highest above can be nearest, and only if the point's shadow on it is under all the
// others. Otherwise an edge is. The height alone shows that a point is out of reach.
LANES_INLINE Approach approach_hull(const Hull *hull, WideVec3 at, Lanes reach) {
    Lanes height = lanes_splat(-FLT_MAX), heights[HULL_MAX_FACES];
    WideVec3 normal = WIDE_ZERO;
    for (int32_t i = 0; i < hull->face_count; i++) {
        WideVec3 own = wide_splat(hull->planes[i].normal);
        heights[i] = wide_dot(at, own) - hull->planes[i].offset;
        normal = wide_select(lanes_greater(heights[i], height), own, normal);
        height = lanes_max(heights[i], height);
    }
    height = lanes_max(height, LANES_ZERO);
    Approach face = {wide_scale(normal, height), normal};
    LaneMask is_near = lanes_less_equal(height, reach) & lanes_greater(height, LANES_ZERO);
    if (!mask_any(is_near))
        return face;
    Lanes excess = LANES_ZERO;
    for (int32_t i = 0; i < hull->face_count; i++)
        excess = lanes_max(heights[i] - wide_dot(face.away, wide_splat(hull->planes[i].normal)), excess);
    LaneMask is_beside = is_near & lanes_greater(excess, 2e-6f * (wide_length(at) + height));
    if (!mask_any(is_beside))
        return face;
    WideVec3 away = wide_sub(at, wide_splat(hull->vertices[0]));
    for (const HullEdge *edge = hull->edges; edge < hull->edges + hull->edge_count; edge++) {
        // The nearest edge has a face that looks toward the point.
        LaneMask faces_it = lanes_greater(lanes_max(heights[edge->face], heights[edge->twin_face]), LANES_ZERO);
        if (mask_any(faces_it & is_beside))
            away = wide_select(
                faces_it, shorter_of(away, away_from_segment(at, hull->vertices[edge->from], hull->vertices[edge->to])),
                away);
    }
    return (Approach){wide_select(is_beside, away, face.away), wide_keep(~is_beside, normal)};
}

// Worked in the half plane through the axis and the point.
LANES_INLINE Approach approach_cylinder_or_cone(const Convex *piece, WideVec3 at) {
    float radius = piece->radius, half = piece->half_height;
    Lanes across = lanes_sqrt(at.x * at.x + at.z * at.z);
    WideVec3 flat = {across, at.y, LANES_ZERO};
    WideVec3 away = {lanes_max(across - radius, LANES_ZERO),
                     at.y - lanes_clamp(at.y, lanes_splat(-half), lanes_splat(half)), LANES_ZERO};
    if (piece->kind == CONVEX_CONE) {
        Vec3 rim = {radius, -half, 0};
        LaneMask is_inside =
            lanes_greater(at.y, lanes_splat(-half)) & lanes_less(across * (2 * half), (half - at.y) * radius);
        away = wide_keep(~is_inside, shorter_of(away_from_segment(flat, vec3(0, -half, 0), rim),
                                                away_from_segment(flat, rim, vec3(0, half, 0))));
    }
    Lanes scale = safe_quotient(away.x, across);
    return (Approach){{at.x * scale, away.y, at.z * scale}, WIDE_ZERO};
}

static uint32_t measure(const Convex *piece, ProbeGroup *group) {
    uint32_t bits = 0;
    for (int32_t place = 0; place < SOFT_GROUP; place += LANE_COUNT) {
        WideVec3 at = load_vectors(&group->at, place);
        Lanes reach = lanes_load(group->reach + place);
        Approach approach = {WIDE_ZERO, WIDE_ZERO};
        if (piece->kind == CONVEX_TRIANGLE)
            approach = approach_triangle(piece, at);
        else if (piece->kind == CONVEX_HULL)
            approach = approach_hull(piece->hull, at, reach);
        else if (piece->kind == CONVEX_CYLINDER || piece->kind == CONVEX_CONE)
            approach = approach_cylinder_or_cone(piece, at);
        Lanes distance = wide_length(approach.away);
        LaneMask is_face = lanes_greater(wide_dot(approach.normal, approach.normal), LANES_ZERO);
        LaneMask is_clear = lanes_greater(distance, group->least_distance + 1e-5f * wide_length(at));
        store_vectors(
            &group->normal, place,
            wide_select(is_face, approach.normal, wide_scale(approach.away, safe_quotient(lanes_splat(1), distance))));
        store_vectors(&group->nearest, place, wide_sub(at, approach.away));
        lanes_store(group->distance + place, lanes_keep(is_clear, distance));
        bits |= mask_to_bits(lanes_less_equal(distance, reach)) << place;
    }
    return bits;
}

const SoftPieceKernels LANES_NAME(soft_piece_kernels) = {measure};
