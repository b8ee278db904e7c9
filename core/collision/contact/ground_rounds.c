// A sphere, a capsule or a lying cylinder on gentle ground.
#include "core/collision/contact/ground_points.h"

// From a round piece's axis to the line on its surface that is lowest along each normal.
IN_REGISTERS QuadVector lowest_line(const Convex *piece, QuadVector normal) {
    if (piece->kind != CONVEX_CYLINDER)
        return quad_vector_scale(normal, quad_splat(-piece->rounding));
    QuadVector axis = quad_vector_splat(piece->place.axes.y);
    normal = quad_vector_sub(normal, quad_vector_scale(axis, quad_vector_dot(normal, axis)));
    return quad_vector_scale(normal, -piece->radius / quad_sqrt(quad_vector_dot(normal, normal)));
}

IN_REGISTERS Stretch line_over(const Prisms *prisms, QuadVector middle, Vec3 half, Position ends[2]) {
    locate(prisms, quad_vector_sub(middle, quad_vector_splat(half)), &ends[0]);
    locate(prisms, quad_vector_add(middle, quad_vector_splat(half)), &ends[1]);
    return stretch_over(&ends[0], &ends[1]);
}

// Each triangle is met by the line that is lowest for its own normal. At a ridge those lines can fall between two
// triangles, so each also takes the stretch of it that lies under the line for the mean normal. Where the two lines are d
// apart, that is too deep by up to d² / 2r, which has to be within the tie.
bool rest_round(Resting *resting) {
    const Convex *piece = resting->ground->piece;
    Vec3 half = vec3_scale(piece->place.axes.y, piece->half_height);
    QuadVector mean = lowest_line(piece, quad_vector_splat(resting->up));
    float radius = piece->kind == CONVEX_CYLINDER ? piece->radius : piece->rounding;
    for (int32_t first = 0; first < resting->ground->scratch->near_triangles.count; first += 4) {
        Prisms prisms;
        if (!prisms_load(&prisms, resting, first) || !has_room(resting, 8))
            return false;
        QuadVector own = lowest_line(piece, prisms.normal), apart = quad_vector_sub(own, mean);
        if (quad_bits(quad_vector_dot(apart, apart) <= 2 * radius * resting->tie) != 15)
            return false;
        Position ends[2];
        Stretch other = line_over(&prisms, mean, half, ends), stretch = line_over(&prisms, own, half, ends);
        QuadMask is_empty = stretch.ends[0] > stretch.ends[1], has_other = other.ends[0] <= other.ends[1];
        QuadMask wider[2] = {other.ends[0] < stretch.ends[0], stretch.ends[1] < other.ends[1]};
        Quad rise = ends[1].height - ends[0].height;
        for (int32_t end = 0; end < (piece->kind == CONVEX_POINT ? 1 : 2); end++) {
            QuadMask takes_other = has_other & (is_empty | wider[end]);
            Quad fraction = quad_select(takes_other, other.ends[end], stretch.ends[end]);
            QuadMask sides = quad_choose(takes_other, other.sides[end], stretch.sides[end]);
            Quad height = ends[0].height + rise * fraction;
            uint32_t bits = quad_bits((has_other | ~is_empty) & (height <= resting->ground->margin)) & prisms.lanes;
            for (; bits != 0; bits &= bits - 1) {
                int32_t lane = __builtin_ctz(bits);
                Vec3 point = vec3_add_scaled(quad_vector_lane(&own, lane), half, 2 * fraction[lane] - 1);
                LoosePoint *loose =
                    add_point(resting, point, quad_vector_lane(&prisms.normal, lane), height[lane], (uint32_t)end);
                if (sides[lane] != 0)
                    put_on_border(resting, loose, crossing_place(&prisms.triangles[lane], sides[lane], 0),
                                  (float)(1 - 2 * end) * rise[lane]);
            }
        }
    }
    return true;
}
