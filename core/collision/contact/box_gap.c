// The separating axes of two boxes in lanes, for a cast that only needs to know which way they are apart.
#include "core/collision/contact/gap.h"
#include "core/collision/shapes/quad_vector.h"

typedef struct {
    QuadVector normal;
    Quad separation;
} Axes;

IN_REGISTERS void keep_wider(Axes *best, QuadVector normal, Quad separation) {
    QuadMask is_wider = separation > best->separation;
    *best = (Axes){{quad_select(is_wider, normal.x, best->normal.x), quad_select(is_wider, normal.y, best->normal.y),
                    quad_select(is_wider, normal.z, best->normal.z)},
                   quad_max(separation, best->separation)};
}

// Edges that are nearly parallel give no axis. Their faces do instead.
IN_REGISTERS void try_edges(Axes *best, QuadVector across, Quad reach, Vec3 center) {
    Quad length = quad_sqrt(quad_vector_dot(across, across)), inverse = 1 / quad_max(length, quad_splat(0.01f));
    Quad separation = (quad_abs(quad_vector_along(across, center)) - reach) * inverse;
    keep_wider(best, quad_vector_scale(across, inverse), quad_select(length > 0.01f, separation, quad_splat(-FLT_MAX)));
}

// How far B reaches along the cross products of one of A's axes with each of its own, from that row of its rotation.
IN_REGISTERS Quad reach_across(Quad row, Quad half) {
    return __builtin_shufflevector(half, half, 1, 2, 0, 1) * __builtin_shufflevector(row, row, 2, 0, 1, 2) +
           __builtin_shufflevector(half, half, 2, 0, 1, 2) * __builtin_shufflevector(row, row, 1, 2, 0, 1);
}

// The fourth lane repeats the first.
Gap boxes_gap(const Convex *a, const Convex *b) {
    const Mat3 *turn = &b->place.axes;
    Vec3 center = b->place.origin, half = a->half_size, other = b->half_size;
    Quad zero = quad_splat(0), other_half = {other.x, other.y, other.z, other.x};
    QuadVector axes = quad_vector_transpose(quad_of(turn->x), quad_of(turn->y), quad_of(turn->z), quad_of(turn->x));
    QuadVector sizes = {quad_abs(axes.x), quad_abs(axes.y), quad_abs(axes.z)};
    Quad own = quad_abs(quad_of(center)) - quad_of(half) - quad_abs(quad_of(turn->x)) * other.x -
               quad_abs(quad_of(turn->y)) * other.y - quad_abs(quad_of(turn->z)) * other.z;
    Axes best = {{{1, 0, 0, 1}, {0, 1, 0, 0}, {0, 0, 1, 0}}, __builtin_shufflevector(own, own, 0, 1, 2, 0)};
    keep_wider(&best, axes, quad_abs(quad_vector_along(axes, center)) - quad_vector_along(sizes, half) - other_half);
    try_edges(&best, (QuadVector){zero, -axes.z, axes.y},
              half.y * sizes.z + half.z * sizes.y + reach_across(sizes.x, other_half), center);
    try_edges(&best, (QuadVector){axes.z, zero, -axes.x},
              half.z * sizes.x + half.x * sizes.z + reach_across(sizes.y, other_half), center);
    try_edges(&best, (QuadVector){-axes.y, axes.x, zero},
              half.x * sizes.y + half.y * sizes.x + reach_across(sizes.z, other_half), center);
    int32_t lane = quad_greatest_lane(best.separation);
    Vec3 normal = quad_vector_lane(&best.normal, lane);
    return (Gap){vec3_scale(normal, copysignf(1, vec3_dot(normal, center))), best.separation[lane], VEC3_ZERO};
}
