// Finds the triangles near a piece.
#include "core/collision/contact/ground.h"

#include "core/collision/shapes/mesh.h"

// A sphere or capsule is clear if it is too high, or too far past one side for its height. So is the cylinder in a capsule.
static QuadMask round_is_clear(const Ground *ground, const TriangleQuad *quad, QuadVector normal) {
    const Convex *round = ground->piece;
    const QuadVector *corners = quad->corners;
    QuadVector center = quad_vector_splat(round->place.origin),
               half = quad_vector_splat(vec3_scale(round->place.axes.y, round->half_height));
    Quad height = quad_max(quad_abs(quad_vector_dot(quad_vector_sub(center, corners[0]), normal)) -
                               quad_abs(quad_vector_dot(half, normal)),
                           quad_splat(0));
    float reach = (round->kind == CONVEX_CYLINDER ? round->radius : round->rounding) + ground->margin;
    Quad room = reach * reach - height * height;
    QuadMask is_clear = room < 0;
#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        QuadVector outward = quad_vector_cross(quad_vector_sub(corners[(i + 1) % 3], corners[i]), normal);
        Quad past =
            quad_vector_dot(quad_vector_sub(center, corners[i]), outward) - quad_abs(quad_vector_dot(half, outward));
        is_clear |= (past > 0) & (past * past > room * quad_vector_dot(outward, outward));
    }
    return is_clear;
}

// Returns those of the lanes that are near, and counts them in the ground's sums.
static uint32_t find_near(Ground *ground, const TriangleQuad *quad, uint32_t lanes) {
    const Convex *piece = ground->piece;
    QuadVector front = triangle_quad_normals(quad), corner = quad->corners[0];
    QuadMask is_ahead = quad_vector_dot(quad_vector_sub(quad_vector_splat(ground->center), corner), front) >= 0;
    is_ahead |= -(int32_t)ground->is_one_sided;
    QuadMask is_near = ((QuadMask){1, 2, 4, 8} & (int32_t)lanes) != 0;
    if (piece->kind < CONVEX_SEGMENT) {
        QuadVector down = quad_vector_negate_where(is_ahead, front);
        is_near &= quad_vector_dot(quad_vector_sub(corner, quad_vector_splat(piece->place.origin)), down) -
                       convex_quad_reach(piece, &down) <=
                   ground->margin;
    }
    if (piece->kind >= CONVEX_SEGMENT || piece->kind == CONVEX_CYLINDER)
        is_near &= ~round_is_clear(ground, quad, front);
    ground->front_sums =
        quad_vector_add(ground->front_sums, quad_vector_scale(front, (Quad)(is_near & (QuadMask)quad_splat(1))));
    ground->sides |= (quad_bits(is_near & is_ahead) != 0 ? GROUND_FRONT : 0) |
                     (quad_bits(is_near & ~is_ahead) != 0 ? GROUND_BACK : 0);
    return quad_bits(is_near);
}

static bool keep_triangles(void *context, const ListedTriangle *triangles, int32_t count) {
    Ground *ground = context;
    ManifoldScratch *scratch = ground->scratch;
    ground->failed = !ARRAY_RESERVE(&scratch->triangles, (int64_t)scratch->triangles.count + count) ||
                     !ARRAY_RESERVE(&scratch->near_triangles, (int64_t)scratch->near_triangles.count + count);
    if (ground->failed)
        return false;
    ListedTriangle *kept = scratch->triangles.items + scratch->triangles.count;
    ListedTriangle *near = scratch->near_triangles.items + scratch->near_triangles.count;
    for (int32_t first = 0; first < count; first += 4) {
        TriangleQuad quad;
        QuadMask outside[3];
        triangle_quad_load(&quad, triangles + first, count - first);
        uint32_t through = sieve_triangles(&ground->sieve, &quad, outside);
        if (through == 0)
            continue;
        uint32_t near_lanes = find_near(ground, &quad, through);
        for (int32_t lane = 0; lane < min_int(count - first, 4); lane++) {
            *kept = *near = triangles[first + lane];
#pragma GCC unroll 3
            for (int32_t i = 0; i < 3; i++)
                kept->corners[i].outside = near->corners[i].outside = (uint32_t)outside[i][lane];
            kept += through >> lane & 1;
            near += near_lanes >> lane & 1;
        }
    }
    scratch->triangles.count = (int32_t)(kept - scratch->triangles.items);
    scratch->near_triangles.count = (int32_t)(near - scratch->near_triangles.items);
    return true;
}

void ground_find(Ground *ground, const Shape *shape, const Convex *piece, float margin, ManifoldScratch *scratch) {
    ground->piece = piece;
    ground->center = convex_center(piece);
    ground->bounds = bounds_inflate(convex_bounds(piece), margin);
    ground->margin = margin;
    ground->is_one_sided = shape->kind == SHAPE_HEIGHTFIELD;
    ground->failed = false;
    ground->scratch = scratch;
    ground->front_sums = quad_vector_splat(VEC3_ZERO);
    ground->sides = 0;
    scratch->triangles.count = scratch->near_triangles.count = 0;
    sieve_around(&ground->sieve, piece, ground->bounds, margin, VEC3_ZERO, 0);
    mesh_list_box(shape->mesh, ground->bounds, &ground->sieve, keep_triangles, ground);
}

// A side is near unless both its ends are outside one plane, of the sieve or the bounds. Every triangle that has such a
// side is in the list. Each must be run along once each way, and then a sum that changes sign with direction is zero.
bool ground_has_no_border(const Ground *ground) {
    const ManifoldScratch *scratch = ground->scratch;
    Quad low = quad_of(ground->bounds.min), high = quad_of(ground->bounds.max);
    uint64_t sum = 0;
    for (int32_t t = 0; t < scratch->triangles.count; t++) {
        const ListedTriangle *triangle = &scratch->triangles.items[t];
        uint64_t hashes[3], outside[3];
#pragma GCC unroll 3
        for (int32_t i = 0; i < 3; i++) {
            Quad at = (Quad)((QuadMask)quad_load(&triangle->corners[i]) & (QuadMask){-1, -1, -1, 0});
            hashes[i] = corner_hash(triangle->corners[i].at);
            outside[i] = (uint64_t)triangle->corners[i].outside << 8 | quad_bits(at < low) << 4 | quad_bits(at > high);
        }
#pragma GCC unroll 3
        for (int32_t i = 0; i < 3; i++) {
            uint64_t from = hashes[i], to = hashes[(i + 1) % 3];
            uint64_t is_near = (outside[i] & outside[(i + 1) % 3]) == 0;
            sum += (from * (to >> 32) - to * (from >> 32)) & -is_near;
        }
    }
    return sum == 0;
}
