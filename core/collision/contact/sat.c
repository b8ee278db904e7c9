// The separating axis test for polyhedra, in A's space. Pairs of edges are pruned on the Gauss map (Gregorius, "The
// Separating Axis Test between Convex Polyhedra"), after each edge is bounded alone (Overturf, "Improvements to the
// Separating Axis"). The last axis is cached, and kept while it still separates or its depth has hardly changed.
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

// What bounds the axes that one hull can offer, in its own space. No axis is better than the ball inside the other hull
// allows, nor than any one of the other's vertices does. The witness is the vertex that decided the best axis so far,
// which is near the contact, and so rules out most.
typedef struct {
    const Hull *hull;
    Vec3 center, witness;
    float inner;
    float heights[HULL_MAX_FACES]; // of the centre above each face
} Outlook;

// Returns the face that the centre is highest above.
static int32_t outlook_begin(Outlook *outlook, const Hull *hull, Vec3 center, float inner) {
    outlook->hull = hull;
    outlook->center = center;
    outlook->inner = inner;
    int32_t best = 0;
    float highest = -FLT_MAX;
    for (int32_t face = 0; face < hull->face_count; face++) {
        float height = outlook->heights[face] = half_space_height(hull->planes[face], center);
        best = height > highest ? face : best;
        highest = max_float(height, highest);
    }
    return best;
}

static inline bool face_may_beat(const Outlook *outlook, int32_t face, float separation) {
    return outlook->heights[face] - outlook->inner > separation &&
           half_space_height(outlook->hull->planes[face], outlook->witness) > separation;
}

// Lists the edges that may, and returns how many. Every normal of an edge is a blend of its faces', so one that puts the
// centre well above the edge needs a face that puts it above too.
static int32_t list_promising_edges(const Outlook *outlook, float separation, uint16_t *edges) {
    const Hull *hull = outlook->hull;
    float height = separation + outlook->inner;
    int32_t kept = 0;
    for (int32_t i = 0; i < hull->edge_count; i++) {
        if (height > 0 &&
            max_float(outlook->heights[hull->edges[i].face], outlook->heights[hull->edges[i].twin_face]) <= 0)
            continue;
        Arc arc = arc_of(hull, i);
        if (arc_may_reach(&arc, outlook->witness, separation) && arc_may_reach(&arc, outlook->center, height))
            edges[kept++] = (uint16_t)i;
    }
    return kept;
}

static void witness_axis(const HullPair *pair, Vec3 normal, Outlook *from_a, Outlook *from_b) {
    from_a->witness = lowest_of_b(pair, normal);
    from_b->witness = matrix_pose_unapply(&pair->place, pair->a->vertices[hull_support(pair->a, normal)]);
}

static SeparatingAxis best_edges(const HullPair *pair, const Outlook *from_a, const Outlook *from_b,
                                 SeparatingAxis best, float limit, float tie) {
    float to_beat = best.separation + tie;
    uint16_t edges_a[HULL_MAX_EDGES], edges_b[HULL_MAX_EDGES];
    int32_t count_a = list_promising_edges(from_a, to_beat, edges_a);
    int32_t count_b = count_a > 0 ? list_promising_edges(from_b, to_beat, edges_b) : 0;
    for (int32_t j = 0; j < count_b && best.separation <= limit; j++) {
        Arc arc_b = arc_placed(arc_of(pair->b, edges_b[j]), &pair->place);
        for (int32_t i = 0; i < count_a; i++) {
            Arc arc_a = arc_of(pair->a, edges_a[i]);
            SeparatingAxis axis = {AXIS_EDGES, edges_a[i], edges_b[j], VEC3_ZERO, 0};
            if (cross_arcs(&arc_a, &arc_b, &axis) && axis.separation > to_beat) {
                best = axis;
                to_beat = axis.separation;
            }
        }
    }
    return best;
}

// B's faces, and then pairs of edges, must be better by `tie` to count.
static SeparatingAxis best_axis(const HullPair *pair, float limit, float tie) {
    Outlook from_a, from_b;
    int32_t likeliest = outlook_begin(&from_a, pair->a, pair->center_b, pair->inner_b);
    SeparatingAxis best = face_of_a(pair, likeliest);
    from_a.witness = lowest_of_b(pair, best.normal);
    for (int32_t face = 0; face < pair->a->face_count && best.separation <= limit; face++)
        if (face != likeliest && face_may_beat(&from_a, face, best.separation)) {
            SeparatingAxis axis = face_of_a(pair, face);
            best = axis.separation > best.separation ? axis : best;
        }
    if (best.separation > limit)
        return best;
    outlook_begin(&from_b, pair->b, matrix_pose_unapply(&pair->place, pair->center_a), pair->inner_a);
    witness_axis(pair, best.normal, &from_a, &from_b);
    float to_beat = best.separation + tie;
    for (int32_t face = 0; face < pair->b->face_count && best.separation <= limit; face++)
        if (face_may_beat(&from_b, face, to_beat)) {
            SeparatingAxis axis = face_of_b(pair, face);
            best = axis.separation > to_beat ? axis : best;
            to_beat = max_float(to_beat, axis.separation);
        }
    if (best.separation > limit)
        return best;
    if (best.kind == AXIS_FACE_B)
        witness_axis(pair, best.normal, &from_a, &from_b);
    return best_edges(pair, &from_a, &from_b, best, limit, tie);
}

// For a triangle as A, all follows from the heights h of its corners above B's faces, which are across the lanes. One of
// its sides makes an axis with an edge of B if it climbs one of that edge's faces and descends the other, by d1 and d2.
// The axis is then |d2| n1 + |d1| n2, the corners lie at |d2| h1 + |d1| h2 along it, and the third must not be lowest.
static SeparatingAxis best_triangle_edges(const HullPair *pair, const Quad *heights, SeparatingAxis best, float tie) {
    const Hull *hull = pair->b;
    float to_beat = best.separation + tie;
    for (int32_t j = 0; j < hull->edge_count; j++) {
        HullEdge edge = hull->edges[j];
        Quad h1 = heights[edge.face], h2 = heights[edge.twin_face];
        Quad d1 = (Quad){h1[1], h1[2], h1[0], h1[3]} - h1, d2 = (Quad){h2[1], h2[2], h2[0], h2[3]} - h2;
        Quad w1 = quad_abs(d2), w2 = quad_abs(d1), side = w1 * h1 + w2 * h2;
        Quad third = w1 * (Quad){h1[2], h1[0], h1[1], h1[3]} + w2 * (Quad){h2[2], h2[0], h2[1], h2[3]};
        // The axis is no longer than w1 + w2.
        QuadMask may_beat = (d1 * d2 < 0) & (third >= side) & (side > min_float(to_beat, 0) * (w1 + w2));
        for (uint32_t bits = quad_bits(may_beat); bits != 0; bits &= bits - 1) {
            int32_t i = __builtin_ctz(bits);
            Vec3 outward = vec3_add_scaled(vec3_scale(hull->planes[edge.face].normal, w1[i]),
                                           hull->planes[edge.twin_face].normal, w2[i]);
            float length = vec3_length(outward);
            if (side[i] > to_beat * length && length > 1e-12f) {
                to_beat = side[i] / length;
                best = (SeparatingAxis){AXIS_EDGES, i, j,
                                        mat3_apply(pair->place.axes, vec3_scale(outward, -1 / length)), to_beat};
            }
        }
    }
    return best;
}

static SeparatingAxis best_triangle_axis(const HullPair *pair, float limit, float tie) {
    // The face that looks at B's centre is the better, unless B is sunk most of the way through.
    int32_t side = half_space_height(pair->a->planes[0], pair->center_b) < 0;
    SeparatingAxis best = face_of_a(pair, side);
    if (best.separation > limit)
        return best;
    if (best.separation < -pair->inner_b) {
        SeparatingAxis back = face_of_a(pair, 1 - side);
        best = back.separation > best.separation ? back : best;
    }
    Vec3Quad corners;
    for (int32_t i = 0; i < 3; i++)
        quad_set(&corners, i, matrix_pose_unapply(&pair->place, pair->a->vertices[i]));
    quad_set(&corners, 3, VEC3_ZERO);
    Quad heights[HULL_MAX_FACES];
    float to_beat = best.separation + tie;
    for (int32_t face = 0; face < pair->b->face_count; face++) {
        HalfSpace plane = pair->b->planes[face];
        Quad height = heights[face] = quad_dot(&corners, plane.normal) - plane.offset;
        float separation = min_float(min_float(height[0], height[1]), height[2]);
        if (separation > to_beat) {
            to_beat = separation;
            best = (SeparatingAxis){AXIS_FACE_B, 0, face, vec3_negate(mat3_apply(pair->place.axes, plane.normal)),
                                    separation};
        }
    }
    return best.separation > limit ? best : best_triangle_edges(pair, heights, best, tie);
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

static bool is_on_b(const HullPair *pair, Vec3 point, float tolerance) {
    point = matrix_pose_unapply(&pair->place, point);
    for (int32_t face = 0; face < pair->b->face_count; face++)
        if (half_space_height(pair->b->planes[face], point) > tolerance)
            return false;
    return true;
}

static bool find_point(const HullPair *pair, const SeparatingAxis *axis, float tie, Gap *gap) {
    if (axis->kind == AXIS_EDGES) {
        Arc a = arc_of(pair->a, axis->index_a), b = arc_placed(arc_of(pair->b, axis->index_b), &pair->place);
        return gap_cross_edges(gap, a.from, a.along, b.from, b.along, tie);
    }
    gap->point = axis->kind == AXIS_FACE_B
                     ? pair->a->vertices[hull_support(pair->a, axis->normal)]
                     : vec3_add_scaled(lowest_of_b(pair, axis->normal), axis->normal, -axis->separation);
    // It spares a mesh's contact the clipping that would otherwise have to locate it.
    return axis->kind == AXIS_FACE_B && pair->a->face_count == 2 && is_on_b(pair, gap_reverse(*gap).point, tie);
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
        axis = a->kind == CONVEX_TRIANGLE ? best_triangle_axis(&pair, limit, tie) : best_axis(&pair, limit, tie);
        cache->words[0] = (uint32_t)axis.kind << 30 | (uint32_t)axis.index_a << 15 | (uint32_t)axis.index_b;
        memcpy(&cache->words[1], &axis.separation, sizeof axis.separation);
    }
    *gap = (Gap){axis.normal, axis.separation, VEC3_ZERO};
    bool is_sure = axis.separation <= limit && find_point(&pair, &axis, tie, gap);
    *gap = (Gap){mat3_apply(a->place.axes, axis.normal), axis.separation, matrix_pose_apply(&a->place, gap->point)};
    return is_sure;
}
