// The shapes of a 2D world.
#include "generated/physics/planar/shapes.h"

#include "commands/physics/geometry.h"
#include "commands/physics/shapes.h"
#include "core/collision/planar/outline.h"

static int32_t add_sized_shape(Ref body, ShapeKind kind, float width, float height, float density) {
    Shape shape;
    return physics_sized_shape(body.world, kind, vec3(width, height, 0), &shape)
               ? physics_add_shape(body, &shape, density)
               : 0;
}

/*: topic 2D shapes */

/*: PhysicsBodyRect(body:body, width#, height#, density#=10) -> shape
    Adds a rectangle, centred on the body.
    body: The body that gets the shape.
    width, height: [0.001..100000] {length} Its full size.
    density: [0..1e9] {density} Gives the body its mass.
    @log 610
    @2d PhysicsBodyBox
    @see PhysicsShapeOffset, PhysicsShapeSize
 */
int32_t do_PhysicsBodyRect(Ref body, float width, float height, float density) {
    return add_sized_shape(body, SHAPE_RECT, width, height, density);
}

/*: PhysicsBodyCircle(body:body, diameter#, density#=10) -> shape
    Adds a circle, centred on the body.
    body: The body that gets the shape.
    diameter: [0.001..100000] {length} Its full width.
    density: [0..1e9] {density} Gives the body its mass.
    @log 611
    @2d PhysicsBodySphere
    @see PhysicsShapeOffset, PhysicsShapeRollingResistance
 */
int32_t do_PhysicsBodyCircle(Ref body, float diameter, float density) {
    return add_sized_shape(body, SHAPE_CIRCLE, diameter, diameter, density);
}

/*: PhysicsBodyCapsule2D(body:body, diameter#, height#, density#=10) -> shape
    Adds an upright bar with round ends, centred on the body.
    body: The body that gets the shape.
    diameter: [0.001..100000] {length} Its full width.
    height: [0.001..100000] {length} From end to end; at least the diameter.
    density: [0..1e9] {density} Gives the body its mass.
    @fails height is less than diameter
    @log 612
    @2d PhysicsBodyCapsule
    @see PhysicsShapeOffset
 */
int32_t do_PhysicsBodyCapsule2D(Ref body, float diameter, float height, float density) {
    return add_sized_shape(body, SHAPE_CAPSULE_2D, diameter, height, density);
}

/*: PhysicsBodyEdge(body:body, x1#, y1#, x2#, y2#) -> shape
    Adds a line that is solid from both sides. It has no mass, and does not collide with edges or chains.
    body: The body that gets the shape, usually a static one.
    x1, y1, x2, y2: [-1000000..1000000] {length} Its ends, local to the body.
    @fails its ends are less than 1 mm apart
    @log 613
    @2d PhysicsBodyMesh
    @see PhysicsBodyChain
 */
int32_t do_PhysicsBodyEdge(Ref body, float x1, float y1, float x2, float y2) {
    double scale = body.world->pixels_per_metre;
    if (vec2_distance(vec2(x1, y1), vec2(x2, y2)) < SMALLEST_SIZE)
        return command_fail("x2, y2 must be at least %g from x1, y1, not %g, %g", SMALLEST_SIZE * scale, x2 * scale,
                            y2 * scale);
    return physics_add_shape(body, &(Shape){SHAPE_EDGE, .edge = {x1, y1, x2, y2}}, 0);
}

// The geometry's vertices in metres, or NULL after command_fail.
static Vec2 *flat_points(const Geometry *geometry, float pixels_per_metre) {
    for (int32_t i = 0; i < geometry->vertices.count; i++) {
        if (geometry->vertices.items[i].z != 0 || geometry->diameters.items[i] != 0) {
            bool is_off = geometry->vertices.items[i].z != 0;
            command_fail(
                "vertex %d of geometry must have %s 0 in a 2D world, not %g; use AddPhysicsVertex geometry,x,y", i,
                is_off ? "z" : "diameter",
                (double)(is_off ? geometry->vertices.items[i].z : geometry->diameters.items[i]));
            return NULL;
        }
    }
    Vec2 *points = memory_allocate_items((size_t)geometry->vertices.count, sizeof *points);
    if (!points)
        command_fail_memory();
    for (int32_t i = 0; points && i < geometry->vertices.count; i++)
        points[i] =
            vec2(geometry->vertices.items[i].x / pixels_per_metre, geometry->vertices.items[i].y / pixels_per_metre);
    return points;
}

typedef struct {
    ShapeKind kind;
    bool is_closed, is_reversed;
} OutlineStyle;

static int32_t refuse_outline(OutlineResult result, OutlineStyle style, const Geometry *geometry, float scale) {
    switch (result.error) {
    case OUTLINE_OUT_OF_RANGE:
        return command_fail("geometry must have every vertex within %g of its origin",
                            (double)(SHAPE_MAX_COORDINATE * scale));
    case OUTLINE_TOO_FEW_POINTS:
        return command_fail("geometry must have at least %d different vertices; add them with AddPhysicsVertex",
                            style.is_closed ? 3 : 2);
    case OUTLINE_TOO_MANY_POINTS:
        return command_fail("geometry must have at most %d vertices, not %d; use several shapes",
                            style.kind == SHAPE_POLYGON ? POLYGON_MAX_POINTS : CHAIN_MAX_POINTS,
                            geometry->vertices.count);
    case OUTLINE_COLLINEAR:
        return command_fail("geometry has all its vertices on one line; use PhysicsBodyEdge for a line");
    case OUTLINE_CROSSES:
        return command_fail(
            "geometry crosses itself: the edge from vertex %d to %d meets the edge from vertex %d to %d; "
            "add the vertices in order along the outline",
            result.edges[0][0], result.edges[0][1], result.edges[1][0], result.edges[1][1]);
    default: return command_fail_memory();
    }
}

static int32_t add_outline(Ref body, const Geometry *geometry, OutlineStyle style, float density) {
    Vec2 *points = flat_points(geometry, body.world->pixels_per_metre);
    if (!points)
        return 0;
    Shape shape;
    int32_t count = geometry->vertices.count;
    OutlineResult result = style.kind == SHAPE_POLYGON
                               ? outline_make_polygon(&shape, points, count)
                               : outline_make_chain(&shape, points, count, style.is_closed, style.is_reversed);
    memory_free(points);
    if (result.error)
        return refuse_outline(result, style, geometry, body.world->pixels_per_metre);
    int32_t handle = physics_add_shape(body, &shape, density);
    shape_release(&shape);
    return handle;
}

/*: PhysicsBodyPolygon(body:body, geometry:geometry, density#=10) -> shape
    Adds a solid polygon. Its outline may go either way round and may be concave, but must not cross itself.
    body: The body that gets the shape.
    geometry: Its 3 to 4096 corners in order, in pixels, local to the body. The shape keeps its own copy.
    density: [0..1e9] {density} Gives the body its mass.
    @fails the outline crosses or touches itself, or lies on one line
    @fails geometry has fewer than 3 different vertices or more than 4096
    @fails a vertex has a z or a diameter, or is over 1000 km out
    @log 614
    @2d PhysicsBodyHull
    @see CreatePhysicsGeometry, AddPhysicsVertex, PhysicsBodyFitImage
 */
int32_t do_PhysicsBodyPolygon(Ref body, Geometry *geometry, float density) {
    return add_outline(body, geometry, (OutlineStyle){.kind = SHAPE_POLYGON, .is_closed = true}, density);
}

/*: PhysicsBodyChain(body:body, geometry:geometry, loop=False, reverse=False) -> shape
    Adds a run of lines, for ground and walls, on whose joins nothing catches. It is solid from one side only: from
    above where it runs left to right, and so from outside when it goes round clockwise. It has no mass, must not cross
    itself, and does not collide with edges or chains.
    body: The body that gets the shape, usually a static one.
    geometry: Its points in order, in pixels, local to the body. The shape keeps its own copy.
    loop: True joins the last point to the first.
    reverse: True makes the other side solid.
    @fails the chain crosses or touches itself
    @fails geometry has fewer than 2 different vertices, or 3 for a loop, or more than 1048576
    @fails a vertex has a z or a diameter, or is over 1000 km out
    @log 615
    @2d PhysicsBodyMesh
    @see CreatePhysicsGeometry, AddPhysicsVertex, PhysicsBodyEdge
 */
int32_t do_PhysicsBodyChain(Ref body, Geometry *geometry, int32_t loop, int32_t reverse) {
    return add_outline(body, geometry, (OutlineStyle){SHAPE_CHAIN, loop != 0, reverse != 0}, 0);
}
