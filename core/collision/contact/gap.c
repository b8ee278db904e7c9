// The gap between any two convex pieces. Closed forms and faces are tried first, then GJK. Overlapping pieces are
// pulled a little apart along a trial normal, where GJK gives a better one; repeating this descends to the direction
// of least overlap. It keeps curved surfaces exact, and needs no polytope to expand.
#include "core/collision/contact/gap.h"

enum { MAX_DESCENTS = 12 };

static Gap gap_above(HalfSpace face, const Convex *b) {
    Vec3 lowest = convex_support(b, vec3_negate(face.normal));
    float height = half_space_height(face, lowest);
    return (Gap){face.normal, height, vec3_add_scaled(lowest, face.normal, -height)};
}

static bool face_covers(const Convex *a, Vec3 point, float tolerance) {
    Vec3 local = matrix_pose_unapply(&a->place, point);
    if (a->kind == CONVEX_TRIANGLE)
        return triangle_covers(a->corners, a->normal, local);
    Vec3 outside = vec3_sub(vec3_abs(local), a->half_size);
    return vec3_greatest(outside) <= tolerance;
}

// On floors and walls the answer is nearly always the face that B's centre is highest above.
static bool gap_on_face(const Convex *a, const Convex *b, float limit, Gap *gap) {
    if (a->kind != CONVEX_TRIANGLE && a->kind != CONVEX_BOX)
        return false;
    Vec3 center = convex_center(b);
    HalfSpace best = convex_face(a, 0);
    for (int32_t i = 1; i < convex_face_count(a); i++) {
        HalfSpace face = convex_face(a, i);
        best = half_space_height(face, center) > half_space_height(best, center) ? face : best;
    }
    *gap = gap_above(best, b);
    float size = convex_pair_size(a, b);
    return gap->separation > limit ||
           (gap->separation > -graze_depth(size) && face_covers(a, gap->point, 1e-4f * size));
}

static void try_normal(const Convex *a, const Convex *b, Vec3 direction, Gap *best) {
    Vec3 normal = vec3_normalize(direction);
    float separation = vec3_length_squared(normal) > 0.5f ? convex_gap_along(a, b, normal) : -FLT_MAX;
    if (separation > best->separation)
        *best = (Gap){normal, separation, VEC3_ZERO};
}

static bool has_spine(const Convex *convex) {
    return convex->kind == CONVEX_SEGMENT || convex->kind == CONVEX_CYLINDER || convex->kind == CONVEX_CONE;
}

// Tries both ways across B's spine and an edge of A.
static void try_crossing(const Convex *a, const Convex *b, Vec3 edge, Gap *best) {
    Vec3 across = vec3_cross(mat3_apply(a->place.axes, edge), b->place.axes.y);
    try_normal(a, b, across, best);
    try_normal(a, b, vec3_negate(across), best);
}

static void try_crossings(const Convex *a, const Convex *b, Gap *best) {
    for (int32_t i = 0; i < 3 && a->kind == CONVEX_TRIANGLE; i++)
        try_crossing(a, b, vec3_sub(a->corners[i], a->corners[(i + 1) % 3]), best);
    for (int32_t i = 0; i < 3 && a->kind == CONVEX_BOX; i++)
        try_crossing(a, b, vec3(i == 0, i == 1, i == 2), best);
    if (has_spine(a))
        try_crossing(a, b, vec3(0, 1, 0), best);
}

static Convex shrunken(const Convex *convex, float scale) {
    Convex small = *convex;
    small.place = (MatrixPose){mat3_scale(convex->place.axes, scale),
                               vec3_lerp(convex_center(convex), convex->place.origin, scale)};
    return small;
}

// Pieces that overlap only a little come apart when they shrink, in much the right direction.
static bool try_shrinking(const Convex *a, const Convex *b, Gap *best) {
    static const float scales[] = {0.9f, 0.6f};
    for (int32_t i = 0; i < COUNT_OF(scales); i++) {
        Convex small_a = shrunken(a, scales[i]), small_b = shrunken(b, scales[i]);
        Gap gap;
        if (gjk_closest(&small_a, &small_b, VEC3_ZERO, best->normal, FLT_MAX, &gap)) {
            try_normal(a, b, gap.normal, best);
            return true;
        }
    }
    return false;
}

// For pieces so deep in each other that nothing else points the way.
static void try_axes(const Convex *a, const Convex *b, Mat3 axes, Gap *best) {
    for (int32_t i = 0; i < 27; i++) {
        int32_t x = i % 3 - 1, y = i / 3 % 3 - 1, z = i / 9 - 1;
        try_normal(a, b, mat3_apply(axes, vec3((float)x, (float)y, (float)z)), best);
    }
}

static Gap first_trial(const Convex *a, const Convex *b, Vec3 guess) {
    Gap best = {{0, 1, 0}, convex_gap_along(a, b, vec3(0, 1, 0)), VEC3_ZERO};
    try_normal(a, b, guess, &best);
    if (best.separation > -graze_depth(convex_pair_size(a, b)))
        return best;
    try_normal(a, b, vec3_sub(convex_center(b), convex_center(a)), &best);
    for (int32_t i = 0; i < convex_face_count(a); i++)
        try_normal(a, b, convex_face(a, i).normal, &best);
    for (int32_t i = 0; i < convex_face_count(b); i++)
        try_normal(a, b, vec3_negate(convex_face(b, i).normal), &best);
    if (has_spine(b))
        try_crossings(a, b, &best);
    if (best.separation < -graze_depth(convex_pair_size(a, b)) && !try_shrinking(a, b, &best)) {
        try_axes(a, b, a->place.axes, &best);
        try_axes(a, b, b->place.axes, &best);
    }
    return best;
}

// Each round can only widen the gap.
static Gap descend(const Convex *a, const Convex *b, Gap gap, float clearance) {
    float rounding = a->rounding + b->rounding;
    gap.point = convex_support(a, gap.normal);
    for (int32_t i = 0; i < MAX_DESCENTS; i++) {
        Vec3 shift = vec3_scale(gap.normal, max_float(clearance - rounding - gap.separation, 0));
        Gap apart;
        if (!curved_border_gap(a, b, shift, FLT_MAX, &apart) && !gjk_closest(a, b, shift, gap.normal, FLT_MAX, &apart))
            break;
        float turn = vec3_distance(apart.normal, gap.normal);
        gap = (Gap){apart.normal, apart.separation - vec3_dot(shift, apart.normal) - rounding,
                    vec3_add_scaled(apart.point, apart.normal, a->rounding)};
        if (turn < 1e-3f)
            break;
    }
    return gap;
}

static Gap gap_of_overlap(const Convex *a, const Convex *b, Vec3 guess, float clearance) {
    Gap gap = descend(a, b, first_trial(a, b, guess), clearance);
    if (gap.separation > -clearance)
        return gap;
    // Thin pieces have a second way out, straight back. It is taken if it is shorter, or if B's centre is on that side.
    Vec3 normal = vec3_negate(gap.normal);
    Gap back = {normal, convex_gap_along(a, b, normal), VEC3_ZERO};
    bool is_center_back = vec3_dot(convex_center(b), normal) > convex_reach(a, normal);
    return back.separation > gap.separation || is_center_back ? descend(a, b, back, clearance) : gap;
}

// How far apart pieces are pulled to measure them. Rounding error, on a large curve or far out, needs more than a
// tiny piece asks.
static float clearance_for(const Convex *a, const Convex *b) {
    float curve =
        max_float(convex_core_is_curved(a) ? a->inner_radius : 0, convex_core_is_curved(b) ? b->inner_radius : 0);
    return max_float(0.05f * convex_pair_size(a, b), 0.002f * curve) + 1e-5f * vec3_length(b->place.origin);
}

static Gap gap_in_order(const Convex *a, const Convex *b, Vec3 guess, float limit) {
    if (a->kind == CONVEX_PLANE)
        return gap_above((HalfSpace){{0, 1, 0}, 0}, b);
    Gap gap;
    if (round_gap(a, b, &gap) || gap_on_face(a, b, limit, &gap) || curved_triangle_gap(a, b, limit, &gap))
        return gap;
    // Nearer than this, GJK's normal is not to be trusted; on curves it needs much more room.
    bool is_curved = convex_core_is_curved(a) || convex_core_is_curved(b);
    float size = convex_pair_size(a, b), clearance = clearance_for(a, b), rounding = a->rounding + b->rounding;
    if (vec3_length_squared(guess) == 0)
        guess = vec3_sub(convex_center(b), convex_center(a));
    else if (is_curved && fabsf(convex_gap_along(a, b, guess)) < graze_depth(size))
        return gap_of_overlap(a, b, guess, clearance);
    bool is_apart = gjk_closest(a, b, VEC3_ZERO, guess, limit + rounding, &gap);
    if (is_apart && gap.separation > (is_curved ? 0.2f : 2e-4f) * clearance)
        return (Gap){gap.normal, gap.separation - rounding, vec3_add_scaled(gap.point, gap.normal, a->rounding)};
    if (!is_apart && convex_is_polyhedron(a) && convex_is_polyhedron(b)) {
        sat_gap(a, b, FLT_MAX, &(PairCache){0}, &gap);
        return descend(a, b, gap, clearance);
    }
    return gap_of_overlap(a, b, is_apart ? gap.normal : guess, clearance);
}

Gap gap_between(const Convex *a, const Convex *b, Vec3 guess, float limit) {
    return a->kind <= b->kind ? gap_in_order(a, b, guess, limit)
                              : gap_reverse(gap_in_order(b, a, vec3_negate(guess), limit));
}
