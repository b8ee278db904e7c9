// The distance between convex cores, by the method of Gilbert, Johnson and Keerthi. The simplex lives in B - A, in
// double precision, so that a small body on a vast floor still gets a clean normal.
#include "core/collision/contact/gap.h"

#include "core/collision/shapes/precise.h"

enum { MAX_ITERATIONS = 48 };

typedef struct {
    Precise difference, on_a;
} Corner;

typedef struct {
    Corner corners[4];
    int32_t count;
} Simplex;

// The point of a simplex nearest the origin, as weights of its corners.
typedef struct {
    double weights[4];
    Precise point;
    double distance_squared;
} Nearest;

static inline Precise core_support(const Convex *convex, Vec3 direction) {
    const MatrixPose *place = &convex->place;
    Precise local = precise(convex_local_support(convex, mat3_apply_transposed(place->axes, direction)));
    Precise point = precise_add_scaled(precise(place->origin), precise(place->axes.x), local.x);
    return precise_add_scaled(precise_add_scaled(point, precise(place->axes.y), local.y), precise(place->axes.z),
                              local.z);
}

static inline void try_segment(const Simplex *simplex, int32_t i, int32_t j, Nearest *best) {
    Precise from = simplex->corners[i].difference, edge = precise_sub(simplex->corners[j].difference, from);
    double along = -precise_dot(from, edge), whole = precise_dot(edge, edge);
    double t = along <= 0 ? 0 : along >= whole ? 1 : along / whole;
    Precise point = precise_add_scaled(from, edge, t);
    if (precise_dot(point, point) < best->distance_squared) {
        *best = (Nearest){.point = point, .distance_squared = precise_dot(point, point)};
        best->weights[i] = 1 - t;
        best->weights[j] = t;
    }
}

// Corner k is the newest. Only features that hold it can be nearer than the last simplex was.
static void try_triangle(const Simplex *simplex, int32_t i, int32_t j, int32_t k, Nearest *best) {
    Precise a = simplex->corners[i].difference, b = simplex->corners[j].difference, c = simplex->corners[k].difference;
    Precise ca = precise_sub(a, c), cb = precise_sub(b, c), normal = precise_cross(ca, cb);
    double whole = precise_dot(normal, normal);
    double u = precise_dot(precise_cross(cb, c), normal), v = precise_dot(precise_cross(c, ca), normal);
    if (u <= 0 || v <= 0 || u + v >= whole) {
        try_segment(simplex, i, k, best);
        try_segment(simplex, j, k, best);
        return;
    }
    Precise point = precise_scale(normal, precise_dot(normal, c) / whole);
    if (precise_dot(point, point) < best->distance_squared) {
        *best = (Nearest){.point = point, .distance_squared = precise_dot(point, point)};
        best->weights[i] = u / whole;
        best->weights[j] = v / whole;
        best->weights[k] = 1 - (u + v) / whole;
    }
}

// False if the origin is inside.
static bool try_tetrahedron(const Simplex *simplex, Nearest *best) {
    Precise apex = simplex->corners[3].difference;
    bool is_outside = false;
    for (int32_t i = 0; i < 3; i++) {
        int32_t j = (i + 1) % 3, other = (i + 2) % 3;
        Precise normal = precise_cross(precise_sub(simplex->corners[i].difference, apex),
                                       precise_sub(simplex->corners[j].difference, apex));
        double inward = precise_dot(normal, precise_sub(simplex->corners[other].difference, apex));
        if (inward * precise_dot(normal, apex) >= 0) {
            try_triangle(simplex, i, j, 3, best);
            is_outside = true;
        }
    }
    return is_outside;
}

// Drops the corners without weight, and returns the matching point of A.
static Precise shrink(Simplex *simplex, const Nearest *nearest) {
    Precise on_a = {0, 0, 0};
    int32_t kept = 0;
    for (int32_t i = 0; i < simplex->count; i++)
        if (nearest->weights[i] > 0) {
            on_a = precise_add_scaled(on_a, simplex->corners[i].on_a, nearest->weights[i]);
            simplex->corners[kept++] = simplex->corners[i];
        }
    simplex->count = kept;
    return on_a;
}

static Corner corner_along(const Convex *a, const Convex *b, Vec3 shift, Vec3 normal) {
    Precise on_a = core_support(a, normal), on_b = precise_add(core_support(b, vec3_negate(normal)), precise(shift));
    return (Corner){precise_sub(on_b, on_a), on_a};
}

bool gjk_closest(const Convex *a, const Convex *b, Vec3 shift, Vec3 guess, float limit, Gap *gap) {
    guess = vec3_normalize(guess);
    Simplex simplex;
    simplex.corners[0] = corner_along(a, b, shift, vec3_length_squared(guess) > 0 ? guess : vec3(0, 1, 0));
    simplex.count = 1;
    Precise point = simplex.corners[0].difference, on_a = simplex.corners[0].on_a;
    for (int32_t iteration = 0;; iteration++) {
        double distance = precise_length(point);
        if (distance < 1e-9)
            return false;
        Precise normal = precise_scale(point, 1 / distance);
        *gap = (Gap){precise_round(normal), (float)distance, precise_round(on_a)};
        Corner corner = corner_along(a, b, shift, gap->normal);
        double at_least = precise_dot(corner.difference, normal);
        if (at_least > (double)limit)
            gap->separation = (float)at_least;
        if (at_least > (double)limit || distance - at_least <= 1e-6 * distance)
            return true;

        simplex.corners[simplex.count++] = corner;
        Nearest nearest = {.distance_squared = DBL_MAX};
        if (simplex.count == 2)
            try_segment(&simplex, 0, 1, &nearest);
        else if (simplex.count == 3)
            try_triangle(&simplex, 0, 1, 2, &nearest);
        else if (!try_tetrahedron(&simplex, &nearest))
            return at_least > 0;
        if (nearest.distance_squared >= precise_dot(point, point) || iteration == MAX_ITERATIONS)
            return at_least > 0 || distance > 1e-3 * (double)convex_pair_size(a, b);
        point = nearest.point;
        on_a = shrink(&simplex, &nearest);
    }
}
