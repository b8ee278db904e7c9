// Triangles on the surfaces of shapes. Round kinds are traced by their farthest points in a fan of
// directions, which serves them all alike.
#include "core/collision/shapes/surface.h"

#include <assert.h>

#include "core/collision/shapes/mesh.h"
#include "core/collision/shapes/parts.h"

void divide_circle(SineCosine *angles, int32_t count) {
    SineCosine half = exact_sincos(PI_DOUBLE / count);
    SineCosine step = {2 * half.sine * half.cosine, 1 - 2 * half.sine * half.sine};
    angles[0] = half;
    for (int32_t i = 1; i < count; i++)
        angles[i] = (SineCosine){angles[i - 1].sine * step.cosine + angles[i - 1].cosine * step.sine,
                                 angles[i - 1].cosine * step.cosine - angles[i - 1].sine * step.sine};
}

static void visit_round_triangles(const Convex *convex, int32_t rings, TriangleVisitor *visit, void *context) {
    assert(rings >= 2 && rings <= SURFACE_MAX_RINGS);
    int32_t around = 2 * rings;
    SineCosine angles[2 * SURFACE_MAX_RINGS] = {0};
    divide_circle(angles, around);
    Vec3 rows[2][2 * SURFACE_MAX_RINGS], top = surface_point(convex, vec3(0, 1, 0));
    for (int32_t i = 0; i < around; i++)
        rows[1][i] = top;
    // Straight sides need only the first ring and the last.
    int32_t stride = convex->kind == CONVEX_CYLINDER || convex->kind == CONVEX_CONE ? rings - 1 : 1;
    for (int32_t ring = 0, row = 0; ring < rings + stride; ring += stride, row ^= 1) {
        SineCosine down = ring < rings ? angles[ring] : (SineCosine){0, -1};
        Vec3 *below = rows[row], *above = rows[row ^ 1];
        for (int32_t i = 0; i < around; i++)
            below[i] = surface_point(convex, vec3((float)(down.sine * angles[i].sine), (float)down.cosine,
                                                  (float)(down.sine * angles[i].cosine)));
        for (int32_t i = 0, before = around - 1; i < around; before = i++)
            if (!visit(context, (Vec3[]){above[before], below[before], below[i]}, 0) ||
                !visit(context, (Vec3[]){above[before], below[i], above[i]}, 0))
                return;
    }
}

void surface_visit_triangles(const Convex *convex, int32_t rings, TriangleVisitor *visit, void *context) {
    SmallHull room;
    if (convex->kind == CONVEX_BOX)
        hull_visit_triangles(hull_of_box(&room, convex->half_size), visit, context);
    else if (convex->kind == CONVEX_HULL)
        hull_visit_triangles(convex->hull, visit, context);
    else
        visit_round_triangles(convex, rings, visit, context);
}

typedef struct {
    Bounds box;
    TriangleVisitor *visit;
    void *context;
    bool stopped;
} TriangleFilter;

static bool visit_if_in_box(void *context, const Vec3 corners[3], int32_t index) {
    TriangleFilter *filter = context;
    if (bounds_overlap(filter->box, triangle_bounds(corners)))
        filter->stopped = !filter->visit(filter->context, corners, index);
    return !filter->stopped;
}

void shape_visit_triangles(const Shape *shape, Bounds box, TriangleVisitor *visit, void *context) {
    TriangleFilter filter = {box, visit, context, false};
    SmallHull room;
    switch (shape->kind) {
    case SHAPE_MESH:
    case SHAPE_HEIGHTFIELD: mesh_visit_box(shape->mesh, box, visit, context); break;
    case SHAPE_BOX: hull_visit_triangles(hull_of_box(&room, shape->half_size), visit_if_in_box, &filter); break;
    case SHAPE_HULL: hull_visit_triangles(shape->hull, visit_if_in_box, &filter); break;
    case SHAPE_PARTS:
        for (int32_t i = 0; i < shape->parts->count && !filter.stopped; i++)
            hull_visit_triangles(shape->parts->hulls[i], visit_if_in_box, &filter);
        break;
    default: break;
    }
}
