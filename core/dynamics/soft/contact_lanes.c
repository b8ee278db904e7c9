// Holds softs' points out of shapes and out of each other. Friction takes back the substep's slip, up to the friction
// times the push that the contact has just given.
#include "core/dynamics/soft/wide.h"

LANES_INLINE Lanes forgiven(const float *overlaps, float undone) {
    return lanes_max(lanes_load(overlaps) - undone, LANES_ZERO);
}

// As mass times distance. `give` and `sliding_give` are inverse masses.
LANES_INLINE WideVec3 contact_push(WideVec3 normal, Lanes depth, WideVec3 motion, Lanes friction, Lanes give,
                                   Lanes sliding_give) {
    Lanes pressure = safe_quotient(lanes_max(depth, LANES_ZERO), give);
    WideVec3 slip = wide_sub_scaled(motion, normal, wide_dot(motion, normal));
    Lanes distance = wide_length(slip);
    Lanes rubbing = safe_quotient(lanes_min(distance, friction * pressure * sliding_give), distance * sliding_give);
    return wide_sub_scaled(wide_scale(normal, pressure), slip, rubbing);
}

LANES_INLINE void scatter_if_pressed(SoftPoint *points, const int32_t *indices, WidePoint point, WideVec3 push,
                                     Lanes weight, LaneMask is_pressed) {
    point.at = wide_select(is_pressed, move_point(point, push, weight).at, point.at);
    scatter_points(points, indices, point);
}

static void hold_plain(const SoftArrays *soft, const PlainContactGroup *groups, int32_t count, float undone) {
    for (int32_t i = 0; i < count * SOFT_GROUP; i += LANE_COUNT) {
        const PlainContactGroup *group = &groups[i / SOFT_GROUP];
        int32_t place = i % SOFT_GROUP;
        WidePoint point = gather_points(soft->points, group->point + place);
        WideVec3 normal = load_vectors(&group->normal, place);
        Lanes depth =
            lanes_load(group->offset + place) - forgiven(group->overlap + place, undone) - wide_dot(normal, point.at);
        LaneMask is_pressed = lanes_greater(depth, LANES_ZERO);
        if (!mask_any(is_pressed))
            continue;
        WideVec3 motion = wide_sub(point.at, gather_points(soft->starts, group->point + place).at);
        WideVec3 push =
            contact_push(normal, depth, motion, lanes_load(group->friction + place), point.weight, point.weight);
        scatter_if_pressed(soft->points, group->point + place, point, push, lanes_splat(1), is_pressed);
    }
}

typedef struct {
    WidePoint points[3];
    Lanes weights[3];
    WideVec3 mean, normal, arm;
    Lanes depth, crowding;
} ShapeTouch;

LANES_INLINE ShapeTouch measure_touch(const SoftArrays *soft, const ShapeContactGroup *group, int32_t place,
                                      float undone, const ProxyMotion *proxies, size_t stride) {
    ShapeTouch touch = {
        .mean = WIDE_ZERO, .normal = load_vectors(&group->normal, place), .arm = load_vectors(&group->arm, place)};
#pragma GCC unroll 3
    for (int32_t k = 0; k < 3; k++) {
        touch.points[k] = gather_points(soft->points, group->points[k] + place);
        touch.weights[k] = lanes_load(group->weights[k] + place);
        touch.mean = wide_add_scaled(touch.mean, touch.points[k].at, touch.weights[k]);
    }
    LaneQuad shift = solver_gather_quad(proxies, stride, group->proxy + place, offsetof(ProxyMotion, shift));
    LaneQuad turn = solver_gather_quad(proxies, stride, group->proxy + place, offsetof(ProxyMotion, turn));
    WideVec3 moved = wide_add(wide_from_quad(shift), wide_cross(wide_from_quad(turn), touch.arm));
    touch.depth = lanes_load(group->offset + place) - forgiven(group->overlap + place, undone) -
                  wide_dot(touch.normal, wide_sub(touch.mean, moved));
    touch.crowding = shift.w;
    return touch;
}

static void find_pressed(const SoftArrays *soft, ShapeContactGroup *groups, int32_t count, float undone,
                         const ProxyMotion *proxies, size_t stride) {
    for (int32_t i = 0; i < count * SOFT_GROUP; i += LANE_COUNT) {
        ShapeContactGroup *group = &groups[i / SOFT_GROUP];
        Lanes depth = measure_touch(soft, group, i % SOFT_GROUP, undone, proxies, stride).depth;
        lanes_store(group->push.x + i % SOFT_GROUP, lanes_keep(lanes_greater(depth, LANES_ZERO), lanes_splat(1)));
    }
}

static void hold_shapes(const SoftArrays *soft, ShapeContactGroup *groups, int32_t count, float undone, float seconds,
                        const ProxyMotion *proxies, size_t stride) {
    for (int32_t i = 0; i < count * SOFT_GROUP; i += LANE_COUNT) {
        ShapeContactGroup *group = &groups[i / SOFT_GROUP];
        int32_t place = i % SOFT_GROUP;
        ShapeTouch touch = measure_touch(soft, group, place, undone, proxies, stride);
        LaneMask is_pressed = lanes_greater(touch.depth, LANES_ZERO);
        store_vectors(&group->push, place, WIDE_ZERO);
        if (!mask_any(is_pressed))
            continue;
        LaneQuad slide = solver_gather_quad(proxies, stride, group->proxy + place, offsetof(ProxyMotion, slide));
        LaneQuad spin = solver_gather_quad(proxies, stride, group->proxy + place, offsetof(ProxyMotion, spin));
        WideVec3 motion =
            wide_sub(touch.mean, wide_add(wide_from_quad(slide), wide_cross(wide_from_quad(spin), touch.arm)));
        motion = wide_sub_scaled(motion, load_vectors(&group->belt, place), lanes_splat(seconds));
        Lanes give = LANES_ZERO;
#pragma GCC unroll 3
        for (int32_t k = 0; k < 3; k++) {
            motion =
                wide_sub_scaled(motion, gather_points(soft->starts, group->points[k] + place).at, touch.weights[k]);
            give += touch.weights[k] * touch.weights[k] * touch.points[k].weight;
        }
        WideVec3 push = contact_push(touch.normal, touch.depth, motion, lanes_load(group->friction + place),
                                     give + touch.crowding * lanes_load(group->normal_give + place),
                                     give + touch.crowding * lanes_load(group->sliding_give + place));
        store_vectors(&group->push, place, wide_keep(is_pressed, push));
#pragma GCC unroll 3
        for (int32_t k = 0; k < 3; k++)
            scatter_if_pressed(soft->points, group->points[k] + place, touch.points[k], push, touch.weights[k],
                               is_pressed);
    }
}

static void hold_pairs(const SoftArrays *softs, const PairContactGroup *groups, int32_t count, float undone) {
    for (int32_t i = 0; i < count * SOFT_GROUP; i += LANE_COUNT) {
        const PairContactGroup *group = &groups[i / SOFT_GROUP];
        int32_t place = i % SOFT_GROUP;
        WidePoint points[4];
        Lanes weights[4], give = LANES_ZERO;
        WideVec3 between = WIDE_ZERO, normal = load_vectors(&group->normal, place);
#pragma GCC unroll 4
        for (int32_t k = 0; k < 4; k++) {
            points[k] = gather_points(softs->points, group->points[k] + place);
            weights[k] = lanes_load(group->weights[k] + place);
            between = wide_add_scaled(between, points[k].at, weights[k]);
            give += weights[k] * weights[k] * points[k].weight;
        }
        WideVec3 own =
            wide_normalize(wide_cross(wide_sub(points[2].at, points[1].at), wide_sub(points[3].at, points[1].at)));
        normal = wide_select(lanes_greater(wide_dot(own, normal) * lanes_load(group->is_face + place), LANES_ZERO), own,
                             normal);
        Lanes depth =
            lanes_load(group->thickness + place) - forgiven(group->overlap + place, undone) - wide_dot(normal, between);
        LaneMask is_pressed = lanes_greater(depth, LANES_ZERO);
        if (!mask_any(is_pressed))
            continue;
#pragma GCC unroll 4
        for (int32_t k = 0; k < 4; k++)
            between = wide_sub_scaled(between, gather_points(softs->starts, group->points[k] + place).at, weights[k]);
        WideVec3 push = contact_push(normal, depth, between, lanes_load(group->friction + place), give, give);
#pragma GCC unroll 4
        for (int32_t k = 0; k < 4; k++)
            scatter_if_pressed(softs->points, group->points[k] + place, points[k], push, weights[k], is_pressed);
    }
}

const SoftContactKernels LANES_NAME(soft_contact_kernels) = {hold_plain, find_pressed, hold_shapes, hold_pairs};
