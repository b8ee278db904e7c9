// Reading the corners of a 2D shape, for programs that draw it themselves.
#include "generated/physics/planar/vertices.h"

#include "commands/physics/marks.h"
#include "core/collision/planar/outline.h"

enum { HALF_CIRCLE_STEPS = 16 };

static int32_t count_vertices(const Shape *shape) {
    Vec3 rim[MARKS_MAX_RIM_POINTS];
    return shape_data(shape)           ? shape->outline->count
           : shape->kind == SHAPE_EDGE ? 2
                                       : marks_rim(shape, HALF_CIRCLE_STEPS, rim);
}

static Vec3 vertex_of(const Shape *shape, int32_t index) {
    Vec3 rim[MARKS_MAX_RIM_POINTS];
    if (shape_data(shape))
        return vec2_to_vec3(shape->outline->points[index]);
    if (shape->kind == SHAPE_EDGE)
        return index ? vec3(shape->edge.x2, shape->edge.y2, 0) : vec3(shape->edge.x1, shape->edge.y1, 0);
    marks_rim(shape, HALF_CIRCLE_STEPS, rim);
    return rim[index];
}

/*: topic 2D shapes */

/*: CountPhysicsShapeVertices(shape:shape) -> int
    Returns how many corners a shape's outline has. A circle or a capsule gives points round its rim.
    shape: The shape to ask.
    @2d CountPhysicsLines
    @see PhysicsShapeVertexX, DrawPhysicsPolygon
 */
int32_t do_CountPhysicsShapeVertices(Ref shape) {
    return count_vertices(&shape_of(shape)->geometry);
}

/*: PhysicsShapeVertex{X,Y}(shape:shape, i) -> float {length}
    Returns where in the world a corner of a shape is. They go in order along its outline.
    shape: The shape to ask.
    i: From 1 to CountPhysicsShapeVertices.
    @2d PhysicsLineX
    @fails the shape has no such corner
 */
float do_PhysicsShapeVertexXY(Ref shape, int32_t i, int32_t which) {
    const BodyShape *state = shape_of(shape);
    if (!physics_check_index("i", i, count_vertices(&state->geometry), "CountPhysicsShapeVertices"))
        return 0;
    return vec3_component(pose_apply(body_shape_pose(shape.world->core, state), vertex_of(&state->geometry, i - 1)),
                          which);
}
