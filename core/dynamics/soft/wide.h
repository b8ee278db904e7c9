// Moves parts of groups into lanes and back. A group is SOFT_GROUP / LANE_COUNT batches, and `place` is where one starts.
#pragma once

#include "core/dynamics/soft/kernels.h"
#include "core/dynamics/solver_gather.h"

typedef struct {
    WideVec3 at;
    Lanes weight;
} WidePoint;

LANES_INLINE WidePoint gather_points(const SoftPoint *points, const int32_t *indices) {
    LaneQuad quad = solver_gather_quad(points, sizeof *points, indices, 0);
    return (WidePoint){wide_from_quad(quad), quad.w};
}

LANES_INLINE void scatter_points(SoftPoint *points, const int32_t *indices, WidePoint point) {
    solver_scatter_quad(points, sizeof *points, indices, 0, wide_to_quad(point.at, point.weight));
}

// The same by point_offset.
LANES_INLINE WidePoint gather_offsets(const SoftPoint *points, const int32_t *offsets) {
    LaneQuad quad = solver_gather_quad(points, 1, offsets, 0);
    return (WidePoint){wide_from_quad(quad), quad.w};
}

LANES_INLINE void scatter_offsets(SoftPoint *points, const int32_t *offsets, WidePoint point) {
    solver_scatter_quad(points, 1, offsets, 0, wide_to_quad(point.at, point.weight));
}

LANES_INLINE WidePoint load_points(const SoftPoint *first) {
    const void *lanes[LANE_COUNT];
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        lanes[lane] = first + lane;
    LaneQuad quad = lanes_gather(lanes, 0);
    return (WidePoint){wide_from_quad(quad), quad.w};
}

LANES_INLINE void store_points(SoftPoint *first, WidePoint point) {
    void *lanes[LANE_COUNT];
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        lanes[lane] = first + lane;
    lanes_scatter(lanes, 0, wide_to_quad(point.at, point.weight));
}

LANES_INLINE WidePoint move_point(WidePoint point, WideVec3 direction, Lanes push) {
    return (WidePoint){wide_add_scaled(point.at, direction, push * point.weight), point.weight};
}

LANES_INLINE WideVec3 load_vectors(const Vec3Group *group, int32_t place) {
    return (WideVec3){lanes_load(group->x + place), lanes_load(group->y + place), lanes_load(group->z + place)};
}

LANES_INLINE void store_vectors(Vec3Group *group, int32_t place, WideVec3 v) {
    lanes_store(group->x + place, v.x);
    lanes_store(group->y + place, v.y);
    lanes_store(group->z + place, v.z);
}

LANES_INLINE WideVec3 wide_apply(Mat3 m, WideVec3 v) {
    return wide_add_scaled(wide_add_scaled(wide_scale(wide_splat(m.x), v.x), wide_splat(m.y), v.y), wide_splat(m.z),
                           v.z);
}

// The quotient where the divisor is above a trace, and 0 elsewhere.
LANES_INLINE Lanes safe_quotient(Lanes dividend, Lanes divisor) {
    return lanes_keep(lanes_greater(divisor, lanes_splat(1e-25f)), dividend / divisor);
}

static inline float sum_places(const float places[SOFT_GROUP]) {
    return ((places[0] + places[1]) + (places[2] + places[3])) + ((places[4] + places[5]) + (places[6] + places[7]));
}
