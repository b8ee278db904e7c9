// Two boxes: the fifteen separating axes in closed form (Gottschalk, Lin and Manocha, "OBBTree"), then clipping in the
// space of the box whose face is touched, where its sides are the coordinate planes.
#include "core/collision/contact/clip.h"
#include "core/collision/contact/convex_contact.h"

// The other box as one box sees it. axes[j][i] is component i of the other's axis j.
typedef struct {
    float half[3], other_half[3];
    float axes[3][3], center[3];
    float gaps[3]; // along this box's axes
    int32_t best;  // the axis with the widest gap
} BoxView;

static void store(float *to, Vec3 v) {
    to[0] = v.x;
    to[1] = v.y;
    to[2] = v.z;
}

static Vec3 load(const float *from) {
    return vec3(from[0], from[1], from[2]);
}

static inline void view_box(BoxView *view, Vec3 half, Vec3 other_half, Mat3 axes, Vec3 center) {
    store(view->half, half);
    store(view->other_half, other_half);
    store(view->axes[0], axes.x);
    store(view->axes[1], axes.y);
    store(view->axes[2], axes.z);
    store(view->center, center);
    Vec3 reach = mat3_apply((Mat3){vec3_abs(axes.x), vec3_abs(axes.y), vec3_abs(axes.z)}, other_half);
    Vec3 gaps = vec3_sub(vec3_sub(vec3_abs(center), half), reach);
    store(view->gaps, gaps);
    view->best = gaps.y >= gaps.x && gaps.y >= gaps.z ? 1 : gaps.x >= gaps.z ? 0 : 2;
}

static const int32_t NEXT_AXIS[4] = {1, 2, 0, 1};

// The other box's axis that is most nearly along one of this box's.
static int32_t facing_axis(const BoxView *view, int32_t axis) {
    return vec3_greatest_axis(vec3_abs(vec3(view->axes[0][axis], view->axes[1][axis], view->axes[2][axis])));
}

// Boxes that are all but clear of each other in two directions meet only along a sliver, such as the join between two
// blocks of a floor. Contact there would catch what slides across, and can wait until it is deeper.
static bool meet_in_sliver(const BoxView *view, const BoxView *other_view, float graze) {
    int32_t axis = view->best;
    bool is_sliver = max_float(view->gaps[NEXT_AXIS[axis]], view->gaps[NEXT_AXIS[axis + 1]]) > -graze;
    for (int32_t j = 0; j < 3; j++)
        is_sliver |= other_view->gaps[j] > -graze && fabsf(view->axes[j][axis]) < 0.3f;
    return is_sliver;
}

// Finds the pair of edges with the widest gap, if that is wider than the approach has.
static bool find_edge_gap(const BoxView *view, float margin, float tie, Approach *approach) {
    Gap *gap = &approach->gap;
    Quad widest = quad_splat(-FLT_MAX), rows[3], sizes[3];
    QuadMask winners = {0};
    const float *other = view->other_half;
    for (int32_t i = 0; i < 3; i++) { // the other box's axes are across the lanes
        rows[i] = (Quad){view->axes[0][i], view->axes[1][i], view->axes[2][i], 0};
        sizes[i] = quad_abs(rows[i]);
    }
    for (int32_t i = 0; i < 3; i++) {
        int32_t i1 = NEXT_AXIS[i], i2 = NEXT_AXIS[i + 1];
        Quad size = sizes[i], length = quad_sqrt(rows[i1] * rows[i1] + rows[i2] * rows[i2]);
        Quad room = quad_abs(view->center[i2] * rows[i1] - view->center[i1] * rows[i2]) - view->half[i1] * sizes[i2] -
                    view->half[i2] * sizes[i1] -
                    (Quad){other[1], other[2], other[0], 0} * (Quad){size[2], size[0], size[1], 0} -
                    (Quad){other[2], other[0], other[1], 0} * (Quad){size[1], size[2], size[0], 0};
        Quad separation = room / quad_max(length, quad_splat(0.01f));
        QuadMask is_wider = (length > 0.01f) & (separation > widest);
        widest = quad_select(is_wider, separation, widest);
        winners = quad_choose(is_wider, (QuadMask){i, i, i, i}, winners);
    }
    int32_t best_j = quad_greatest_lane(widest), best_i = winners[best_j];
    if (!(widest[best_j] > gap->separation))
        return false;
    gap->separation = widest[best_j];
    if (gap->separation > margin)
        return true;
    Vec3 along_a = vec3(best_i == 0, best_i == 1, best_i == 2), along_b = load(view->axes[best_j]);
    Vec3 across = vec3_cross(along_a, along_b);
    gap->normal = vec3_scale(across, copysignf(1 / vec3_length(across), vec3_dot(across, load(view->center))));
    float from_a[3];
    Vec3 from_b = load(view->center);
    for (int32_t k = 0; k < 3; k++) {
        from_a[k] = copysignf(view->half[k], vec3_component(gap->normal, k));
        float side = k == best_j ? 1 : vec3_dot(load(view->axes[k]), gap->normal);
        from_b = vec3_add_scaled(from_b, load(view->axes[k]), -copysignf(view->other_half[k], side));
    }
    from_a[best_i] = -view->half[best_i];
    approach->is_sure = gap_cross_edges(gap, load(from_a), vec3_scale(along_a, 2 * view->half[best_i]), from_b,
                                        vec3_scale(along_b, 2 * view->other_half[best_j]), tie);
    return true;
}

// Turns coordinates so that the touched face's axis comes last.
static Vec3 to_face(const float *v, int32_t axis) {
    return vec3(v[NEXT_AXIS[axis]], v[NEXT_AXIS[axis + 1]], v[axis]);
}

static Vec3 from_face(Vec3 v, int32_t axis) {
    return axis == 2 ? v : axis == 1 ? vec3(v.y, v.z, v.x) : vec3(v.z, v.x, v.y);
}

// The other box's face that looks back at the touched one.
static void facing_corners(const BoxView *view, float side, uint32_t ids, ClipPoint corners[4]) {
    int32_t axis = view->best, j = facing_axis(view, axis), j1 = NEXT_AXIS[j], j2 = NEXT_AXIS[j + 1];
    bool is_positive = view->axes[j][axis] * side < 0;
    Vec3 middle = vec3_add_scaled(to_face(view->center, axis), to_face(view->axes[j], axis),
                                  is_positive ? view->other_half[j] : -view->other_half[j]);
    Vec3 u = vec3_scale(to_face(view->axes[j1], axis), view->other_half[j1]);
    Vec3 v = vec3_scale(to_face(view->axes[j2], axis), view->other_half[j2]);
    uint32_t id = ids | (uint32_t)is_positive << j, u_bit = 1u << j1, v_bit = 1u << j2;
    corners[0] = (ClipPoint){vec3_sub(vec3_sub(middle, u), v), id, id};
    corners[1] = (ClipPoint){vec3_sub(vec3_add(middle, u), v), id | u_bit, id | u_bit};
    corners[2] = (ClipPoint){vec3_add(vec3_add(middle, u), v), id | u_bit | v_bit, id | u_bit | v_bit};
    corners[3] = (ClipPoint){vec3_add(vec3_sub(middle, u), v), id | v_bit, id | v_bit};
}

// The manifold in the viewing box's space, with the normal leading out of that box.
static bool clip_to_face(const BoxView *view, uint32_t own_ids, float margin, float tie, Manifold *manifold) {
    int32_t axis = view->best, count = 4, current = 0;
    float side = view->center[axis] < 0 ? -1.0f : 1.0f;
    Vec3 half = to_face(view->half, axis);
    ClipPoint buffers[2][8];
    facing_corners(view, side, own_ids ^ ID_OF_A, buffers[0]);
    Bounds spread = BOUNDS_EMPTY;
    for (int32_t i = 0; i < 4; i++)
        spread = bounds_include(spread, buffers[0][i].position);
    const HalfSpace sides[4] = {
        {{1, 0, 0}, half.x + tie}, {{-1, 0, 0}, half.x + tie}, {{0, 1, 0}, half.y + tie}, {{0, -1, 0}, half.y + tie}};
    const float reaches[4] = {spread.max.x, -spread.min.x, spread.max.y, -spread.min.y};
    for (int32_t i = 0; i < 4; i++)
        if (reaches[i] > sides[i].offset) {
            count = clip_polygon(buffers[current], count, sides[i], own_ids | (uint32_t)(4 * axis + i),
                                 buffers[1 - current]);
            current = 1 - current;
        }
    ManifoldPoint points[8];
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        Vec3 p = buffers[current][i].position;
        float separation = side * p.z - half.z;
        points[kept] = (ManifoldPoint){from_face(vec3(p.x, p.y, p.z - 0.5f * side * separation), axis), separation,
                                       buffers[current][i].id};
        kept += separation <= margin;
    }
    manifold->normal = from_face(vec3(0, 0, side), axis);
    manifold_fill(manifold, points, kept, tie);
    return kept > 0;
}

// Crossed edges touch at one point; only boxes that are close to lying flat are worth clipping for more.
static bool collide_edges(const ShapePair *pair, const MatrixPose *place, Approach approach, Manifold *manifold) {
    Gap gap = approach.gap;
    Vec3 in_a = vec3_abs(gap.normal), in_b = vec3_abs(mat3_apply_transposed(place->axes, gap.normal)),
         most = vec3_max(in_a, in_b);
    if (approach.is_sure && vec3_greatest(most) < 0.99f) {
        manifold->normal = gap.normal;
        manifold->count = 1;
        manifold->points[0] = gap_point(gap);
        return true;
    }
    Convex a = convex_of_shape(pair->a, MATRIX_POSE_IDENTITY), b = convex_of_shape(pair->b, *place);
    return convex_manifold(&(ConvexPair){&a, &b, pair->margin, VEC3_ZERO}, approach, manifold);
}

// In A's space.
static bool collide_placed(const ShapePair *pair, const MatrixPose *place, Manifold *manifold) {
    Vec3 half_a = pair->a->half_size, half_b = pair->b->half_size, least = vec3_min(half_a, half_b);
    BoxView from_a, from_b;
    view_box(&from_a, half_a, half_b, place->axes, place->origin);
    manifold_leave_empty(manifold, from_a.gaps[from_a.best]);
    if (from_a.gaps[from_a.best] > pair->margin)
        return false;
    view_box(&from_b, half_b, half_a, mat3_transpose(place->axes), matrix_pose_unapply(place, VEC3_ZERO));
    float size = vec3_least(least), tie = tie_depth(size);
    bool is_face_of_b = from_b.gaps[from_b.best] > from_a.gaps[from_a.best] + tie;
    const BoxView *view = is_face_of_b ? &from_b : &from_a;
    manifold_leave_empty(manifold, view->gaps[view->best]);
    if (view->gaps[view->best] > pair->margin ||
        meet_in_sliver(view, is_face_of_b ? &from_a : &from_b, graze_depth(size)))
        return false;

    // When faces lie flat on each other, every pair of edges only repeats a face's axis.
    Approach approach = {{.separation = view->gaps[view->best] + tie}, true};
    if (fabsf(view->axes[facing_axis(view, view->best)][view->best]) < 0.99999f &&
        find_edge_gap(&from_a, pair->margin, tie, &approach)) {
        manifold_leave_empty(manifold, approach.gap.separation);
        return approach.gap.separation <= pair->margin && collide_edges(pair, place, approach, manifold);
    }

    if (!clip_to_face(view, is_face_of_b ? 0 : ID_OF_A, pair->margin, tie, manifold))
        return false;
    if (is_face_of_b) {
        manifold->normal = vec3_negate(manifold->normal);
        manifold_place(manifold, place);
    }
    return true;
}

bool boxes_collide(const ShapePair *pair, Manifold *manifold) {
    MatrixPose place = matrix_pose_between(pair->pose_a, pair->pose_b);
    if (!collide_placed(pair, &place, manifold)) {
        manifold->count = 0;
        return true;
    }
    place = matrix_pose_of(pair->pose_a);
    manifold_place(manifold, &place);
    return true;
}
