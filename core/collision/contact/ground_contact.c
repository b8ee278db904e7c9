// Quick ways for simple ground. Where the triangles near a piece all face much the same way and leave no border, no edge
// can meet it from the side. Flat ground is then a plane.
//
// On gentle curves, everything is seen from above. The gap between a polyhedron and the ground is then least at one of
// three kinds of place: its vertex over a triangle, its edge across a triangle's side, or a triangle's corner under its
// face. Each triangle reports the places that it has. One on a border is reported by every triangle there, and if the
// gap widens into them all, the piece rests on that ridge or peak and takes the normal from it. Otherwise the normal is
// that of a triangle which rises towards the piece. A sphere, a capsule or a cylinder on its side is its lowest line.
#include "core/collision/contact/clip.h"
#include "core/collision/contact/ground_points.h"

// A cylinder whose axis is nearer to the ground's normal than this may touch with its cap.
#define LYING_COSINE 0.8f
// A piece that is sunk by more than this share of its inner radius may have a better way out than up.
#define SHALLOW_SHARE 0.25f

static bool is_flat(const Resting *resting) {
    const ManifoldScratch *scratch = resting->ground->scratch;
    QuadVector origin = quad_vector_splat(scratch->near_triangles.items[0].corners[0].at);
    for (int32_t first = 0; first < scratch->near_triangles.count; first += 4) {
        TriangleQuad quad;
        triangle_quad_load(&quad, scratch->near_triangles.items + first, scratch->near_triangles.count - first);
        Quad height = quad_splat(0);
#pragma GCC unroll 3
        for (int32_t i = 0; i < 3; i++)
            height =
                quad_max(quad_abs(quad_vector_along(quad_vector_sub(quad.corners[i], origin), resting->up)), height);
        if (quad_bits(height <= 0.1f * resting->tie) != 15)
            return false;
    }
    return true;
}

// The piece may be beside the ground, beyond a border that is not near. It is not, if its deepest point is over it.
static bool rest_on_plane(Resting *resting) {
    Ground *ground = resting->ground;
    const ListedTriangle *triangles = ground->scratch->near_triangles.items;
    Feature lowest;
    ClippedPoints clipped;
    convex_feature(ground->piece, vec3_negate(resting->up), &lowest);
    clipped_points_begin(&clipped, resting->up, ground->margin, 0);
    clip_to_plane(&clipped, &lowest, vec3_dot(resting->up, triangles->corners[0].at));
    const ManifoldPoint *deepest = clipped.points;
    for (int32_t i = 1; i < clipped.count; i++)
        deepest = clipped.points[i].separation < deepest->separation ? &clipped.points[i] : deepest;
    bool is_over_ground = clipped.count == 0;
    for (int32_t i = 0; i < ground->scratch->near_triangles.count && !is_over_ground; i++) {
        Vec3 corners[3];
        listed_triangle_corners(&triangles[i], corners);
        is_over_ground = triangle_covers(corners, resting->front, deepest->point);
    }
    if (!is_over_ground || !has_room(resting, clipped.count))
        return false;
    for (int32_t i = 0; i < clipped.count; i++)
        ARRAY_PUSH_RESERVED(&ground->scratch->loose, (LoosePoint){.point = clipped.points[i], .normal = resting->up});
    return true;
}

static bool find_points(Resting *resting) {
    const Convex *piece = resting->ground->piece;
    if (piece->kind >= CONVEX_SEGMENT)
        return rest_round(resting);
    if (is_flat(resting) && rest_on_plane(resting))
        return true;
    if (convex_is_polyhedron(piece))
        return rest_polyhedron(resting);
    return piece->kind == CONVEX_CYLINDER && fabsf(vec3_dot(piece->place.axes.y, resting->up)) < LYING_COSINE &&
           rest_round(resting);
}

bool ground_collide(Ground *ground) {
    ManifoldScratch *scratch = ground->scratch;
    const QuadVector *sums = &ground->front_sums;
    Vec3 sum = vec3_add(vec3_add(quad_vector_lane(sums, 0), quad_vector_lane(sums, 1)),
                        vec3_add(quad_vector_lane(sums, 2), quad_vector_lane(sums, 3)));
    float length = vec3_length(sum), size = ground->piece->inner_radius;
    if (ground->sides == (GROUND_FRONT | GROUND_BACK) ||
        !(length >= GENTLE_COSINE * (float)scratch->near_triangles.count))
        return false;
    Vec3 front = {sum.x / length, sum.y / length, sum.z / length};
    Resting resting = {ground,          front, ground->sides == GROUND_BACK ? vec3_negate(front) : front,
                       tie_depth(size), 0,     false};
    int32_t first = scratch->loose.count;
    bool is_simple = find_points(&resting) && resting.least_separation >= -SHALLOW_SHARE * size;
    // A round piece whose lowest line is all over the one triangle near it cannot meet a border first.
    bool is_alone = ground->piece->kind >= CONVEX_SEGMENT && scratch->near_triangles.count == 1 && !resting.has_twins &&
                    scratch->loose.count - first == (ground->piece->kind == CONVEX_POINT ? 1 : 2);
    if (!is_simple || !(is_alone || ground_has_no_border(ground))) {
        scratch->loose.count = first;
        return false;
    }
    ground->failed |= resting.has_twins && !merge_twins(scratch, first);
    return true;
}
