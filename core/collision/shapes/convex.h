// A convex piece, placed in the space where a pair is worked on: a whole convex shape, a triangle of a mesh, or one of
// a solid's parts. Each is a core, swollen by `rounding`; a sphere's core is a point and a capsule's a segment.
#pragma once

#include "core/collision/shapes/hull.h"
#include "core/collision/shapes/precise.h"
#include "core/collision/shapes/quad_vector.h"
#include "core/collision/shapes/sphere_hull.h"

// A pose with its rotation as a matrix, which is quicker for many points.
typedef struct {
    Mat3 axes;
    Vec3 origin;
} MatrixPose;

#define MATRIX_POSE_IDENTITY ((MatrixPose){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

static inline MatrixPose matrix_pose_of(Pose pose) {
    return (MatrixPose){quat_to_matrix(pose.rotation), pose.position};
}

// B as seen from A.
static inline MatrixPose matrix_pose_between(Pose a, Pose b) {
    return matrix_pose_of(pose_relative(a, b));
}

static inline Vec3 matrix_pose_apply(const MatrixPose *place, Vec3 point) {
    return vec3_add(mat3_apply(place->axes, point), place->origin);
}

static inline Vec3 matrix_pose_unapply(const MatrixPose *place, Vec3 point) {
    return mat3_apply_transposed(place->axes, vec3_sub(point, place->origin));
}

IN_REGISTERS Bounds hull_bounds(const Hull *hull, const MatrixPose *place) {
    Mat3 rows = mat3_transpose(place->axes);
    QuadVector low = quad_vector_splat(vec3(FLT_MAX, FLT_MAX, FLT_MAX)), high = {-low.x, -low.y, -low.z};
    for (int32_t i = 0; 4 * i < hull->vertex_count; i++) {
        const Vec3Quad *four = &hull->vertex_quads[i];
        Quad x = quad_dot(four, rows.x), y = quad_dot(four, rows.y), z = quad_dot(four, rows.z);
        low = (QuadVector){quad_min(low.x, x), quad_min(low.y, y), quad_min(low.z, z)};
        high = (QuadVector){quad_max(high.x, x), quad_max(high.y, y), quad_max(high.z, z)};
    }
    Quad min = quad_of(place->origin) - quad_vector_greatest((QuadVector){-low.x, -low.y, -low.z});
    Quad max = quad_of(place->origin) + quad_vector_greatest(high);
    return (Bounds){{min[0], min[1], min[2]}, {max[0], max[1], max[2]}};
}

// In a pair, the kind that comes earlier here is A.
typedef enum {
    CONVEX_PLANE, // only as A, and only in its own space
    CONVEX_TRIANGLE,
    CONVEX_BOX,
    CONVEX_HULL,
    CONVEX_CYLINDER,
    CONVEX_CONE,
    CONVEX_SPHERES,
    CONVEX_SEGMENT,
    CONVEX_POINT,
} ConvexKind;

typedef struct {
    ConvexKind kind;
    float rounding;
    float inner_radius; // of a ball inside it; FLT_MAX for planes and triangles, so that the other piece sets the scale
    MatrixPose place;
    union {
        Vec3 half_size;
        struct {
            float radius, half_height;
        };
        struct {
            Vec3 corners[3];
            Vec3 normal;
        };
        const Hull *hull;
        const SphereHull *spheres;
    };
} Convex;

// Of a 3D shape that is not composite.
Convex convex_of_shape(const Shape *shape, MatrixPose place);
Convex convex_of_hull(const Hull *hull, MatrixPose place);
// The corners are in the working space.
Convex convex_of_triangle(const Vec3 corners[3]);

static inline Vec3 triangle_normal(const Vec3 corners[3]) {
    return precise_round(precise_normalize(precise_area_vector(corners[0], corners[1], corners[2])));
}

static inline Vec3 triangle_center(const Vec3 corners[3]) {
    return vec3_scale(vec3_add(vec3_add(corners[0], corners[1]), corners[2]), 1.0f / 3);
}

static inline Bounds triangle_bounds(const Vec3 corners[3]) {
    return bounds_include(bounds_include((Bounds){corners[0], corners[0]}, corners[1]), corners[2]);
}

// The core's farthest point along a unit vector, both in the piece's own space.
Vec3 convex_local_support(const Convex *convex, Vec3 direction);

// The rest is in the working space, and includes the rounding.
static inline Vec3 convex_support(const Convex *convex, Vec3 direction) {
    Vec3 local = convex_local_support(convex, mat3_apply_transposed(convex->place.axes, direction));
    return vec3_add_scaled(matrix_pose_apply(&convex->place, local), direction, convex->rounding);
}

// How far the piece reaches along a unit vector.
static inline float convex_reach(const Convex *convex, Vec3 direction) {
    Vec3 local = mat3_apply_transposed(convex->place.axes, direction);
    return vec3_dot(convex_local_support(convex, local), local) + vec3_dot(convex->place.origin, direction) +
           convex->rounding;
}

// The room between A and B along a unit vector from A to B.
static inline float convex_gap_along(const Convex *a, const Convex *b, Vec3 normal) {
    return -convex_reach(b, vec3_negate(normal)) - convex_reach(a, normal);
}

Vec3 convex_center(const Convex *convex);
Bounds convex_bounds(const Convex *convex);
// Its flat faces.
int32_t convex_face_count(const Convex *convex);
HalfSpace convex_face(const Convex *convex, int32_t face);
// In its own space.
HalfSpace convex_local_face(const Convex *convex, int32_t face);

static inline bool convex_is_polyhedron(const Convex *convex) {
    return convex->kind == CONVEX_TRIANGLE || convex->kind == CONVEX_BOX || convex->kind == CONVEX_HULL;
}

static inline bool convex_core_is_curved(const Convex *convex) {
    return convex->kind == CONVEX_CYLINDER || convex->kind == CONVEX_CONE || convex->kind == CONVEX_SPHERES;
}

// The length by which a pair's tolerances shrink when its pieces are tiny.
static inline float convex_pair_size(const Convex *a, const Convex *b) {
    return min_float(a->inner_radius, b->inner_radius);
}

// An overlap no deeper than this is a graze.
static inline float graze_depth(float size) {
    return min_float(COLLISION_SLOP, 0.2f * size);
}

// Separations this close count as equal, so that rounding does not flip a choice from step to step.
static inline float tie_depth(float size) {
    return 0.1f * graze_depth(size);
}

// How two pieces lie: the direction from A to B that separates them best.
typedef struct {
    Vec3 normal;
    float separation;
    Vec3 point; // on A, where it is nearest to B or deepest in it
} Gap;

// The same gap from B's side.
static inline Gap gap_reverse(Gap gap) {
    return (Gap){vec3_negate(gap.normal), gap.separation, vec3_add_scaled(gap.point, gap.normal, gap.separation)};
}
