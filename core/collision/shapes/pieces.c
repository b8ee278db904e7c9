// Finds the convex pieces of a shape that lie near a box or along its path.
#include "core/collision/shapes/pieces.h"

#include "core/collision/shapes/mesh.h"

typedef struct {
    PieceVisitor *visit;
    void *context;
} Relay;

static bool relay_triangle(void *context, const Vec3 corners[3], int32_t index) {
    const Relay *relay = context;
    Convex triangle = convex_of_triangle(corners);
    return relay->visit(relay->context, &triangle, index);
}

void pieces_visit_box(const Shape *shape, Bounds box, PieceVisitor *visit, void *context) {
    if (shape_has_mesh(shape->kind)) {
        mesh_visit_box(shape->mesh, box, relay_triangle, &(Relay){visit, context});
        return;
    }
    for (int32_t i = 0; i < solid_piece_count(shape); i++) {
        if (shape->kind == SHAPE_PARTS && !bounds_overlap(box, shape->parts->hulls[i]->bounds))
            continue;
        Convex piece = solid_piece(shape, i, MATRIX_POSE_IDENTITY);
        if (!visit(context, &piece, i))
            return;
    }
}

void pieces_visit_path(const Shape *shape, Bounds box, Vec3 displacement, const float *max_fraction,
                       PieceVisitor *visit, void *context) {
    if (shape_has_mesh(shape->kind)) {
        mesh_visit_path(shape->mesh, box, displacement, max_fraction, relay_triangle, &(Relay){visit, context});
        return;
    }
    Vec3 travel = vec3_scale(displacement, *max_fraction);
    pieces_visit_box(shape, bounds_union(box, (Bounds){vec3_add(box.min, travel), vec3_add(box.max, travel)}), visit,
                     context);
}

void pieces_visit_near(const Shape *shape, Bounds box, const float *reach, PieceVisitor *visit, void *context) {
    if (shape_has_mesh(shape->kind))
        mesh_visit_near(shape->mesh, box, reach, relay_triangle, &(Relay){visit, context});
    else
        pieces_visit_box(shape, bounds_inflate(box, *reach), visit, context);
}
