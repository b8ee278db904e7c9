// Quickhull (Barber, Dobkin and Huhdanpaa). Points are first moved onto a grid whose cells are exact both as floats
// and as integers, so "is this point above that triangle" is never wrong, and the surface is always closed and convex.
#include "core/collision/build/quickhull.h"

// Differences of 20 bits keep a 3x3 determinant within 64.
enum { GRID_BITS = 20, FLOAT_BITS = 23 };
// As shares of the whole size: what does not stick out, and what has no thickness.
#define RELATIVE_TOLERANCE 1e-5
#define THINNEST 2e-5

static double power_of_two_above(double value) {
    int exponent;
    (void)frexp(value > 1e-20 ? value : 1e-20, &exponent);
    return ldexp(1, exponent);
}

static double grid_step(float low, float high) {
    double by_size = ldexp(power_of_two_above((double)high - (double)low), -GRID_BITS);
    double by_place = ldexp(power_of_two_above((double)max_float(fabsf(low), fabsf(high))), -FLOAT_BITS);
    return by_size > by_place ? by_size : by_place;
}

static void snap_points(Quickhull *hull, const Vec3 *points) {
    Bounds b = points_bounds(points, hull->points.count);
    Precise step = {grid_step(b.min.x, b.max.x), grid_step(b.min.y, b.max.y), grid_step(b.min.z, b.max.z)};
    for (int32_t i = 0; i < hull->points.count; i++) {
        Precise p = precise(points[i]);
        Precise cell = {floor(p.x / step.x + 0.5), floor(p.y / step.y + 0.5), floor(p.z / step.z + 0.5)};
        hull->points.items[i] =
            (QuickhullPoint){.position = precise_round((Precise){cell.x * step.x, cell.y * step.y, cell.z * step.z}),
                             .cell = {(int32_t)cell.x, (int32_t)cell.y, (int32_t)cell.z}};
    }
    hull->tolerance = RELATIVE_TOLERANCE * (double)vec3_length(bounds_size(b)) + precise_length(step);
}

static Vec3 position_of(const Quickhull *hull, int32_t point) {
    return hull->points.items[point].position;
}

static bool is_above(const Quickhull *hull, const int32_t corners[3], int32_t point) {
    const QuickhullPoint *points = hull->points.items;
    int64_t u[3], v[3], w[3];
    for (int32_t axis = 0; axis < 3; axis++) {
        int64_t origin = points[corners[0]].cell[axis];
        u[axis] = points[corners[1]].cell[axis] - origin;
        v[axis] = points[corners[2]].cell[axis] - origin;
        w[axis] = points[point].cell[axis] - origin;
    }
    return w[0] * (u[1] * v[2] - u[2] * v[1]) + w[1] * (u[2] * v[0] - u[0] * v[2]) +
               w[2] * (u[0] * v[1] - u[1] * v[0]) >
           0;
}

// The index, or -1 without memory.
static int32_t add_triangle(Quickhull *hull, int32_t a, int32_t b, int32_t c) {
    Precise area = precise_area_vector(position_of(hull, a), position_of(hull, b), position_of(hull, c));
    QuickhullTriangle triangle = {.corners = {a, b, c},
                                  .normal = precise_normalize(area),
                                  .area = precise_length(area) / 2,
                                  .first_outside = -1,
                                  .farthest = -1,
                                  .alive = true};
    if (hull->spare.count == 0)
        return ARRAY_PUSH(&hull->triangles, triangle) ? hull->triangles.count - 1 : -1;
    int32_t index = hull->spare.items[--hull->spare.count];
    hull->triangles.items[index] = triangle;
    return index;
}

// Gives a point to the candidate that it is highest above, if there is one.
static void assign(Quickhull *hull, int32_t point, const int32_t *candidates, int32_t count) {
    QuickhullTriangle *best = NULL;
    double best_height = hull->tolerance;
    for (int32_t i = 0; i < count; i++) {
        QuickhullTriangle *triangle = &hull->triangles.items[candidates[i]];
        Precise offset =
            precise_sub(precise(position_of(hull, point)), precise(position_of(hull, triangle->corners[0])));
        double height = precise_dot(triangle->normal, offset);
        if (height > best_height) {
            best = triangle;
            best_height = height;
        }
    }
    if (!best || !is_above(hull, best->corners, point))
        return;
    hull->points.items[point].next_outside = best->first_outside;
    best->first_outside = point;
    if (best_height > best->height) {
        best->height = best_height;
        best->farthest = point;
    }
}

// The point farthest from `origin` once its offset along the given unit axes is ignored.
static int32_t farthest_from(const Quickhull *hull, Precise origin, const Precise *axes, int32_t axis_count,
                             Precise *best_offset) {
    int32_t best = 0;
    *best_offset = (Precise){0, 0, 0};
    for (int32_t i = 0; i < hull->points.count; i++) {
        Precise offset = precise_sub(precise(position_of(hull, i)), origin);
        for (int32_t k = 0; k < axis_count; k++)
            offset = precise_add_scaled(offset, axes[k], -precise_dot(offset, axes[k]));
        if (precise_dot(offset, offset) > precise_dot(*best_offset, *best_offset)) {
            best = i;
            *best_offset = offset;
        }
    }
    return best;
}

static ShapeError start_tetrahedron(Quickhull *hull) {
    static const ShapeError flat_errors[] = {SHAPE_TOO_FEW_POINTS, SHAPE_COLLINEAR, SHAPE_COPLANAR};
    Precise axes[3] = {{0, 0, 0}};
    int32_t p[4] = {farthest_from(hull, precise(position_of(hull, 0)), axes, 0, &axes[0])};
    for (int32_t k = 0; k < 3; k++) {
        p[k + 1] = farthest_from(hull, precise(position_of(hull, p[0])), axes, k, &axes[k]);
        if (precise_length(axes[k]) <= hull->tolerance * (THINNEST / RELATIVE_TOLERANCE) + 1e-9)
            return flat_errors[k];
        axes[k] = precise_normalize(axes[k]);
    }
    if (is_above(hull, p, p[3])) {
        int32_t second = p[1];
        p[1] = p[2];
        p[2] = second;
    }
    static const int32_t corners[4][3] = {{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}};
    static const int32_t neighbours[4][3] = {{1, 2, 3}, {0, 3, 2}, {0, 1, 3}, {0, 2, 1}};
    for (int32_t t = 0; t < 4; t++) {
        if (add_triangle(hull, p[corners[t][0]], p[corners[t][1]], p[corners[t][2]]) < 0)
            return SHAPE_NO_MEMORY;
        for (int32_t side = 0; side < 3; side++)
            hull->triangles.items[t].neighbours[side] = neighbours[t][side];
    }
    for (int32_t i = 0; i < hull->points.count; i++)
        assign(hull, i, (const int32_t[]){0, 1, 2, 3}, 4);
    return SHAPE_OK;
}

// Lists the triangles that `apex` is above, and marks them dead.
static bool remove_visible(Quickhull *hull, int32_t first, int32_t apex) {
    hull->visible.count = 0;
    if (!ARRAY_RESERVE(&hull->visible, hull->triangles.count))
        return false;
    QuickhullTriangle *triangles = hull->triangles.items;
    triangles[first].alive = false;
    ARRAY_PUSH_RESERVED(&hull->visible, first);
    for (int32_t i = 0; i < hull->visible.count; i++)
        for (int32_t side = 0; side < 3; side++) {
            int32_t next = triangles[hull->visible.items[i]].neighbours[side];
            if (triangles[next].alive && is_above(hull, triangles[next].corners, apex)) {
                triangles[next].alive = false;
                ARRAY_PUSH_RESERVED(&hull->visible, next);
            }
        }
    return true;
}

// Joins each side of the hole to `apex`, and appends the new triangles to `visible`.
static bool fill_hole(Quickhull *hull, int32_t apex) {
    int32_t dead_count = hull->visible.count;
    for (int32_t i = 0; i < 3 * dead_count; i++) {
        QuickhullTriangle dead = hull->triangles.items[hull->visible.items[i / 3]];
        int32_t from = dead.corners[i % 3], to = dead.corners[(i + 1) % 3], kept = dead.neighbours[i % 3];
        if (!hull->triangles.items[kept].alive)
            continue;
        int32_t added = add_triangle(hull, from, to, apex);
        if (added < 0 || !ARRAY_PUSH(&hull->visible, added))
            return false;
        hull->triangles.items[added].neighbours[0] = kept;
        hull->points.items[from].new_triangle = added;
        for (int32_t side = 0; side < 3; side++)
            if (hull->triangles.items[kept].corners[side] == to)
                hull->triangles.items[kept].neighbours[side] = added;
    }
    for (int32_t i = dead_count; i < hull->visible.count; i++) {
        QuickhullTriangle *added = &hull->triangles.items[hull->visible.items[i]];
        added->neighbours[1] = hull->points.items[added->corners[1]].new_triangle;
        hull->triangles.items[added->neighbours[1]].neighbours[2] = hull->visible.items[i];
    }
    return true;
}

static bool add_farthest_point(Quickhull *hull, int32_t triangle) {
    int32_t apex = hull->triangles.items[triangle].farthest;
    if (!remove_visible(hull, triangle, apex))
        return false;
    int32_t dead_count = hull->visible.count;
    if (!fill_hole(hull, apex))
        return false;
    for (int32_t i = 0; i < dead_count; i++) {
        int32_t dead = hull->visible.items[i];
        for (int32_t point = hull->triangles.items[dead].first_outside, next; point >= 0; point = next) {
            next = hull->points.items[point].next_outside;
            assign(hull, point, hull->visible.items + dead_count, hull->visible.count - dead_count);
        }
        if (!ARRAY_PUSH(&hull->spare, dead))
            return false;
    }
    return true;
}

ShapeError quickhull_run(Quickhull *hull, const Vec3 *points, int32_t count, int32_t max_vertices) {
    if (count < 4)
        return SHAPE_TOO_FEW_POINTS;
    if (!ARRAY_RESIZE(&hull->points, count))
        return SHAPE_NO_MEMORY;
    hull->triangles.count = hull->spare.count = 0;
    snap_points(hull, points);
    ShapeError error = start_tetrahedron(hull);
    while (error == SHAPE_OK && (hull->triangles.count - hull->spare.count) / 2 + 2 < max_vertices) {
        int32_t best = -1;
        double best_height = 0;
        for (int32_t t = 0; t < hull->triangles.count; t++)
            if (hull->triangles.items[t].alive && hull->triangles.items[t].height > best_height) {
                best = t;
                best_height = hull->triangles.items[t].height;
            }
        if (best < 0)
            break;
        error = add_farthest_point(hull, best) ? SHAPE_OK : SHAPE_NO_MEMORY;
    }
    return error;
}

void quickhull_free(Quickhull *hull) {
    ARRAY_FREE(&hull->points);
    ARRAY_FREE(&hull->triangles);
    ARRAY_FREE(&hull->visible);
    ARRAY_FREE(&hull->spare);
}
