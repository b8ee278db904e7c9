// The lines that draw a 3D shape: its edges, or rings round it.
#include <assert.h>

#include "core/collision/shapes/mesh.h"
#include "core/collision/shapes/parts.h"
#include "core/collision/shapes/surface.h"

typedef struct {
    LineVisitor *visit;
    void *context;
} LineSink;

static bool draw_triangle(void *context, const Vec3 corners[3], int32_t index) {
    (void)index;
    const LineSink *pen = context;
    for (int32_t i = 0; i < 3; i++)
        pen->visit(pen->context, corners[i], corners[(i + 1) % 3]);
    return true;
}

static void draw_hull(LineSink pen, const Hull *hull) {
    for (int32_t i = 0; i < hull->edge_count; i++)
        pen.visit(pen.context, hull->vertices[hull->edges[i].from], hull->vertices[hull->edges[i].to]);
}

// The farthest points along lean + u cos + v sin.
static void draw_outline(LineSink pen, const Convex *convex, Vec3 u, Vec3 v, Vec3 lean) {
    enum { SEGMENTS = 24 };
    SineCosine angles[SEGMENTS];
    divide_circle(angles, SEGMENTS);
    Vec3 points[SEGMENTS];
    for (int32_t i = 0; i < SEGMENTS; i++) {
        Vec3 direction = vec3_add_scaled(vec3_add_scaled(lean, u, (float)angles[i].cosine), v, (float)angles[i].sine);
        points[i] = surface_point(convex, vec3_normalize(direction));
    }
    for (int32_t i = 0, before = SEGMENTS - 1; i < SEGMENTS; before = i++)
        if (vec3_distance(points[before], points[i]) > 1e-4f * convex->inner_radius)
            pen.visit(pen.context, points[before], points[i]);
}

static void draw_round(LineSink pen, const Shape *shape) {
    Convex convex = convex_of_shape(shape, MATRIX_POSE_IDENTITY);
    Mat3 axes = MAT3_IDENTITY;
    draw_outline(pen, &convex, axes.x, axes.y, VEC3_ZERO);
    draw_outline(pen, &convex, axes.z, axes.y, VEC3_ZERO);
    draw_outline(pen, &convex, axes.x, axes.z, vec3(0, -1e-4f, 0));
    if (convex.kind != CONVEX_POINT && convex.kind != CONVEX_CONE)
        draw_outline(pen, &convex, axes.x, axes.z, vec3(0, 1e-4f, 0));
}

// A grid on whole metres over the box, coarser when the box is large.
static void draw_plane(LineSink pen, Bounds box) {
    enum { HALF_LINES = 20 };
    const float widest = 200;
    Bounds shown = {vec3_max(box.min, vec3(-SHAPE_MAX_COORDINATE, 0, -SHAPE_MAX_COORDINATE)),
                    vec3_min(box.max, vec3(SHAPE_MAX_COORDINATE, 0, SHAPE_MAX_COORDINATE))};
    Vec3 size = bounds_size(shown), middle = bounds_center(shown);
    float step = floorf(clamp_float(max_float(size.x, size.z), 2 * HALF_LINES, widest) / (2 * HALF_LINES));
    float x = floorf(middle.x / step) * step, z = floorf(middle.z / step) * step, reach = HALF_LINES * step;
    for (int32_t i = -HALF_LINES; i <= HALF_LINES; i++) {
        float offset = (float)i * step;
        pen.visit(pen.context, vec3(x + offset, 0, z - reach), vec3(x + offset, 0, z + reach));
        pen.visit(pen.context, vec3(x - reach, 0, z + offset), vec3(x + reach, 0, z + offset));
    }
}

void shape_visit_lines(const Shape *shape, Bounds box, LineVisitor *visit, void *context) {
    assert(!shape_is_planar(shape->kind));
    LineSink pen = {visit, context};
    SmallHull room;
    switch (shape->kind) {
    case SHAPE_MESH:
    case SHAPE_HEIGHTFIELD: mesh_visit_box(shape->mesh, box, draw_triangle, &pen); break;
    case SHAPE_PLANE: draw_plane(pen, box); break;
    case SHAPE_BOX: draw_hull(pen, hull_of_box(&room, shape->half_size)); break;
    case SHAPE_HULL: draw_hull(pen, shape->hull); break;
    case SHAPE_PARTS:
        for (int32_t i = 0; i < shape->parts->count; i++)
            draw_hull(pen, shape->parts->hulls[i]);
        break;
    default: draw_round(pen, shape);
    }
}
