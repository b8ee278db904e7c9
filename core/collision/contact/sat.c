// The separating axis test for polyhedra, in A's space. Pairs of edges are pruned on the Gauss map (Gregorius, "The
// Separating SeparatingAxis Test between Convex Polyhedra"), after each edge is bounded alone (Overturf, "Improvements to the
// Separating SeparatingAxis"). The last axis is cached, and kept while it still separates or its depth has hardly changed.
#include <string.h>

#include "core/collision/contact/gap.h"

typedef enum { AXIS_NONE, AXIS_FACE_A, AXIS_FACE_B, AXIS_EDGES } AxisKind;

typedef struct {
    AxisKind kind;
    int32_t index_a, index_b;
    Vec3 normal;
    float separation;
} SeparatingAxis;

typedef struct {
    const Hull *a, *b;
    MatrixPose place; // of B
    Vec3 center_a, center_b;
    float inner_a, inner_b;
} HullPair;

// An edge, with the arc of normals between its two faces.
typedef struct {
    Vec3 from, along;
    Vec3 normal, twin_normal;
} Arc;

static const Hull *hull_of(const Convex *convex, SmallHull *room) {
    return convex->kind == CONVEX_HULL  ? convex->hull
           : convex->kind == CONVEX_BOX ? hull_of_box(room, convex->half_size)
                                        : hull_of_triangle(room, convex->corners, convex->normal);
}

static Vec3 lowest_of_b(const HullPair *pair, Vec3 normal) {
    Vec3 local = vec3_negate(mat3_apply_transposed(pair->place.axes, normal));
    return matrix_pose_apply(&pair->place, pair->b->vertices[hull_support(pair->b, local)]);
}

static SeparatingAxis face_of_a(const HullPair *pair, int32_t face) {
    HalfSpace plane = pair->a->planes[face];
    return (SeparatingAxis){AXIS_FACE_A, face, 0, plane.normal,
                            half_space_height(plane, lowest_of_b(pair, plane.normal))};
}

static SeparatingAxis face_of_b(const HullPair *pair, int32_t face) {
    HalfSpace plane = pair->b->planes[face];
    Vec3 normal = vec3_negate(mat3_apply(pair->place.axes, plane.normal));
    Vec3 highest = pair->a->vertices[hull_support(pair->a, normal)];
    return (SeparatingAxis){AXIS_FACE_B, 0, face, normal,
                            vec3_dot(vec3_sub(pair->place.origin, highest), normal) - plane.offset};
}

static inline Arc arc_of(const Hull *hull, int32_t index) {
    HullEdge edge = hull->edges[index];
    Vec3 from = hull->vertices[edge.from];
    return (Arc){from, vec3_sub(hull->vertices[edge.to], from), hull->planes[edge.face].normal,
                 hull->planes[edge.twin_face].normal};
}

static inline Arc arc_placed(Arc arc, const MatrixPose *place) {
    return (Arc){matrix_pose_apply(place, arc.from), mat3_apply(place->axes, arc.along),
                 mat3_apply(place->axes, arc.normal), mat3_apply(place->axes, arc.twin_normal)};
}

// Whether a direction at right angles to the edge points away from both its faces. This suits a triangle's half turn too.
static inline bool arc_holds(const Arc *arc, Vec3 direction) {
    Vec3 sideways = vec3_cross(arc->along, direction);
    return vec3_dot(sideways, arc->normal) <= 0 && vec3_dot(sideways, arc->twin_normal) >= 0;
}

// Whether some normal of the arc puts `point` at least `height` above the edge.
static inline bool arc_may_reach(const Arc *arc, Vec3 point, float height) {
    Vec3 offset = vec3_sub(point, arc->from);
    if (max_float(vec3_dot(offset, arc->normal), vec3_dot(offset, arc->twin_normal)) >= height)
        return true;
    return arc_holds(arc, offset) && (height < 0 || vec3_length_squared(vec3_cross(offset, arc->along)) >=
                                                        height * height * vec3_length_squared(arc->along));
}

// False unless the two edges make a face of B - A.
static inline bool cross_arcs(const Arc *a, const Arc *b, SeparatingAxis *axis) {
    float first = vec3_dot(b->normal, a->along), second = vec3_dot(b->twin_normal, a->along);
    if (first * second >= 0)
        return false;
    Vec3 direction = vec3_add_scaled(vec3_scale(b->normal, -fabsf(second)), b->twin_normal, -fabsf(first));
    if (!arc_holds(a, direction))
        return false;
    axis->normal = vec3_normalize(direction);
    axis->separation = vec3_dot(vec3_sub(b->from, a->from), axis->normal);
    return vec3_length_squared(axis->normal) > 0.5f;
}

// A face cannot beat `best` if the ball inside the other hull already lies lower than that.
static SeparatingAxis best_face(const HullPair *pair, float limit, float tie) {
    SeparatingAxis best = {.separation = -FLT_MAX, .normal = {0, 1, 0}};
    for (int32_t face = 0; face < pair->a->face_count && best.separation <= limit; face++)
        if (half_space_height(pair->a->planes[face], pair->center_b) - pair->inner_b > best.separation) {
            SeparatingAxis axis = face_of_a(pair, face);
            best = axis.separation > best.separation ? axis : best;
        }
    Vec3 center_a = matrix_pose_unapply(&pair->place, pair->center_a);
    float to_beat = best.separation + tie;
    for (int32_t face = 0; face < pair->b->face_count && best.separation <= limit; face++)
        if (half_space_height(pair->b->planes[face], center_a) - pair->inner_a > to_beat) {
            SeparatingAxis axis = face_of_b(pair, face);
            best = axis.separation > to_beat ? axis : best;
            to_beat = max_float(to_beat, axis.separation);
        }
    return best;
}

static SeparatingAxis best_edges(const HullPair *pair, SeparatingAxis best, float limit, float tie) {
    float to_beat = best.separation + tie;
    uint16_t edges_a[HULL_MAX_EDGES];
    int32_t count = 0;
    for (int32_t i = 0; i < pair->a->edge_count; i++) {
        Arc arc = arc_of(pair->a, i);
        if (arc_may_reach(&arc, pair->center_b, to_beat + pair->inner_b))
            edges_a[count++] = (uint16_t)i;
    }
    Vec3 center_a = matrix_pose_unapply(&pair->place, pair->center_a);
    for (int32_t j = 0; j < pair->b->edge_count && count > 0 && best.separation <= limit; j++) {
        Arc arc_b = arc_of(pair->b, j);
        if (!arc_may_reach(&arc_b, center_a, to_beat + pair->inner_a))
            continue;
        arc_b = arc_placed(arc_b, &pair->place);
        for (int32_t i = 0; i < count; i++) {
            Arc arc_a = arc_of(pair->a, edges_a[i]);
            SeparatingAxis axis = {AXIS_EDGES, edges_a[i], j, VEC3_ZERO, 0};
            if (cross_arcs(&arc_a, &arc_b, &axis) && axis.separation > to_beat) {
                best = axis;
                to_beat = axis.separation;
            }
        }
    }
    return best;
}

static bool recall_axis(const HullPair *pair, const PairCache *cache, SeparatingAxis *axis) {
    *axis = (SeparatingAxis){(AxisKind)(cache->words[0] >> 30), cache->words[0] >> 15 & 0x7fff,
                             cache->words[0] & 0x7fff, VEC3_ZERO, 0};
    if (axis->kind == AXIS_FACE_A && axis->index_a < pair->a->face_count) {
        *axis = face_of_a(pair, axis->index_a);
        return true;
    }
    if (axis->kind == AXIS_FACE_B && axis->index_b < pair->b->face_count) {
        *axis = face_of_b(pair, axis->index_b);
        return true;
    }
    if (axis->kind != AXIS_EDGES || axis->index_a >= pair->a->edge_count || axis->index_b >= pair->b->edge_count)
        return false;
    Arc arc_a = arc_of(pair->a, axis->index_a), arc_b = arc_placed(arc_of(pair->b, axis->index_b), &pair->place);
    return cross_arcs(&arc_a, &arc_b, axis);
}

static bool find_point(const HullPair *pair, const SeparatingAxis *axis, float tie, Gap *gap) {
    if (axis->kind == AXIS_EDGES) {
        Arc a = arc_of(pair->a, axis->index_a), b = arc_placed(arc_of(pair->b, axis->index_b), &pair->place);
        return gap_cross_edges(gap, a.from, a.along, b.from, b.along, tie);
    }
    gap->point = axis->kind == AXIS_FACE_B
                     ? pair->a->vertices[hull_support(pair->a, axis->normal)]
                     : vec3_add_scaled(lowest_of_b(pair, axis->normal), axis->normal, -axis->separation);
    return false;
}

bool sat_gap(const Convex *a, const Convex *b, float limit, PairCache *cache, Gap *gap) {
    SmallHull room_a, room_b;
    MatrixPose place = {mat3_mul(mat3_transpose(a->place.axes), b->place.axes),
                        matrix_pose_unapply(&a->place, b->place.origin)};
    HullPair pair = {hull_of(a, &room_a),
                     hull_of(b, &room_b),
                     place,
                     matrix_pose_unapply(&a->place, convex_center(a)),
                     matrix_pose_unapply(&a->place, convex_center(b)),
                     a->kind == CONVEX_TRIANGLE ? 0 : a->inner_radius,
                     b->inner_radius};
    float size = convex_pair_size(a, b), tie = tie_depth(size), cached_separation;
    memcpy(&cached_separation, &cache->words[1], sizeof cached_separation);
    SeparatingAxis axis;
    // A better axis can differ by no more than the overlap, so only a shallow one is safe to keep.
    bool is_kept = recall_axis(&pair, cache, &axis) &&
                   (axis.separation > limit ||
                    (fabsf(axis.separation - cached_separation) < tie && axis.separation > -graze_depth(size)));
    if (!is_kept) {
        axis = best_face(&pair, limit, tie);
        if (axis.separation <= limit)
            axis = best_edges(&pair, axis, limit, tie);
        cache->words[0] = (uint32_t)axis.kind << 30 | (uint32_t)axis.index_a << 15 | (uint32_t)axis.index_b;
        memcpy(&cache->words[1], &axis.separation, sizeof axis.separation);
    }
    *gap = (Gap){axis.normal, axis.separation, VEC3_ZERO};
    bool is_sure = axis.separation <= limit && find_point(&pair, &axis, tie, gap);
    *gap = (Gap){mat3_apply(a->place.axes, axis.normal), axis.separation, matrix_pose_apply(&a->place, gap->point)};
    return is_sure;
}
