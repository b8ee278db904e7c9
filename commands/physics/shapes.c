// Shapes that are given by their size, and what all shapes have in common.
#include "commands/physics/shapes.h"

#include "commands/physics/limits.h"
#include "generated/physics/shapes.h"
#include "tumble/physics.h"

/*: const PHYSICS_BOX = 1       A type of shape: a box, or a rectangle in 2D. */
/*: const PHYSICS_SPHERE = 2    A type of shape: a sphere, or a circle in 2D. */
/*: const PHYSICS_CAPSULE = 3   A type of shape: a capsule. */
/*: const PHYSICS_CYLINDER = 4  A type of shape: a cylinder. */
/*: const PHYSICS_CONE = 5      A type of shape: a cone. */
/*: const PHYSICS_HULL = 6      A type of shape: a convex hull. */
/*: const PHYSICS_MESH = 7      A type of shape: triangles, or their convex parts. */
/*: const PHYSICS_TERRAIN = 8   A type of shape: a heightfield. */
/*: const PHYSICS_PLANE = 9     A type of shape: an infinite plane. */
/*: const PHYSICS_POLYGON = 10  A type of shape: a 2D polygon, convex or not. */
/*: const PHYSICS_EDGE = 11     A type of shape: a two-sided 2D edge. */
/*: const PHYSICS_CHAIN = 12    A type of shape: a one-sided 2D chain. */

int32_t physics_add_shape(Ref body, const Shape *geometry, float density) {
    World *core = body.world->core;
    if (!physics_check_room(core->shape_ids.count, WORLD_SHAPE_LIMIT, "shapes"))
        return 0;
    if (body_of(body)->type != BODY_STATIC && body_of(body)->shape_count >= MOVING_BODY_SHAPE_LIMIT)
        return command_fail("body has %d shapes, and only a static body may have more; use a mesh, or several bodies",
                            MOVING_BODY_SHAPE_LIMIT);
    int32_t handle = command_new_handle(KIND_SHAPE, body.world, NO_ID);
    int32_t id = handle ? body_shape_create(core, body.id, geometry, POSE_IDENTITY, density) : NO_ID;
    if (id == NO_ID) {
        handle_free(handle);
        return command_fail_memory();
    }
    handle_rebind(handle, body.world, id);
    return world_shape(core, id)->handle = handle;
}

// How many of x, y and z a kind's size uses; 0 if it has no size.
static int32_t dimensions_of(ShapeKind kind) {
    switch (kind) {
    case SHAPE_SPHERE:
    case SHAPE_CIRCLE: return 1;
    case SHAPE_CAPSULE:
    case SHAPE_CYLINDER:
    case SHAPE_CONE:
    case SHAPE_RECT:
    case SHAPE_CAPSULE_2D: return 2;
    case SHAPE_BOX: return 3;
    default: return 0;
    }
}

bool physics_sized_shape(const PhysicsWorld *world, ShapeKind kind, Vec3 size, Shape *shape) {
    bool is_capsule = kind == SHAPE_CAPSULE || kind == SHAPE_CAPSULE_2D;
    float scale = physics_length_scale(world);
    if (is_capsule && size.y < size.x)
        return command_fail("height runs from end to end, so it must be at least the diameter (%g), not %g",
                            (double)(size.x * scale), (double)(size.y * scale));
    *shape = (Shape){.kind = kind};
    if (kind == SHAPE_BOX || kind == SHAPE_RECT) {
        shape->half_size = vec3(size.x / 2, size.y / 2, kind == SHAPE_BOX ? size.z / 2 : 0);
        return true;
    }
    shape->radius = size.x / 2;
    if (dimensions_of(kind) == 2)
        shape->half_height = (size.y - (is_capsule ? size.x : 0)) / 2;
    return true;
}

static int32_t add_sized_shape(Ref body, ShapeKind kind, Vec3 size, float density) {
    Shape shape;
    return physics_sized_shape(body.world, kind, size, &shape) ? physics_add_shape(body, &shape, density) : 0;
}

/*: topic Shapes */

/*: PhysicsBodyBox(body:body, width#, height#, depth#, density#=20) -> shape
    Adds a box, centred on the body. Sized shapes ignore the entity's scale, and several shapes make a compound.
    body: The body that gets the shape.
    width, height, depth: [0.001..100000] {length} Its full size along local X, Y and Z. CreateCube is 2 by 2 by 2.
    density: [0..1e9] {density} Gives the body its mass. Water is 1000.
    @log 200
    @3d PhysicsBodyRect
    @see PhysicsBodyFit, PhysicsShapeOffset
 */
int32_t do_PhysicsBodyBox(Ref body, float width, float height, float depth, float density) {
    return add_sized_shape(body, SHAPE_BOX, vec3(width, height, depth), density);
}

/*: PhysicsBodySphere(body:body, diameter#, density#=20) -> shape
    Adds a ball, centred on the body.
    body: The body that gets the shape.
    diameter: [0.001..100000] {length} Its full width. CreateSphere's is 2.
    density: [0..1e9] {density} Gives the body its mass.
    @log 201
    @3d PhysicsBodyCircle
    @see PhysicsShapeRollingResistance
 */
int32_t do_PhysicsBodySphere(Ref body, float diameter, float density) {
    return add_sized_shape(body, SHAPE_SPHERE, vec3(diameter, 0, 0), density);
}

/*: PhysicsBodyCapsule(body:body, diameter#, height#, density#=20) -> shape
    Adds a cylinder with round ends, standing along local Y.
    body: The body that gets the shape.
    diameter: [0.001..100000] {length} Its full width.
    height: [0.001..100000] {length} From end to end, so at least the diameter.
    density: [0..1e9] {density} Gives the body its mass.
    @log 202
    @3d PhysicsBodyCapsule2D
    @fails height is less than diameter
 */
int32_t do_PhysicsBodyCapsule(Ref body, float diameter, float height, float density) {
    return add_sized_shape(body, SHAPE_CAPSULE, vec3(diameter, height, 0), density);
}

/*: PhysicsBodyCylinder(body:body, diameter#, height#, density#=20) -> shape
    Adds a truly round cylinder, standing along local Y.
    body: The body that gets the shape.
    diameter, height: [0.001..100000] {length} Its full size. CreateCylinder is 2 by 2.
    density: [0..1e9] {density} Gives the body its mass.
    @log 203
    @3d PhysicsBodyRect or PhysicsBodyCircle
 */
int32_t do_PhysicsBodyCylinder(Ref body, float diameter, float height, float density) {
    return add_sized_shape(body, SHAPE_CYLINDER, vec3(diameter, height, 0), density);
}

/*: PhysicsBodyCone(body:body, diameter#, height#, density#=20) -> shape
    Adds a truly round cone with its tip along local +Y. The body's origin is half way up, as in CreateCone.
    body: The body that gets the shape.
    diameter, height: [0.001..100000] {length} The width of its base, and its full height.
    density: [0..1e9] {density} Gives the body its mass.
    @log 204
    @3d PhysicsBodyPolygon
 */
int32_t do_PhysicsBodyCone(Ref body, float diameter, float height, float density) {
    return add_sized_shape(body, SHAPE_CONE, vec3(diameter, height, 0), density);
}

/*: PhysicsBodyPlane(body:body) -> shape
    Adds endless ground: everything below the body's local y=0 is solid.
    body: A static or kinematic body.
    @log 205
    @3d PhysicsBodyEdge
    @fails body is dynamic
 */
int32_t do_PhysicsBodyPlane(Ref body) {
    if (body_of(body)->type == BODY_DYNAMIC)
        return command_fail("body is dynamic, and a plane cannot be; make the body with PHYSICS_STATIC");
    return physics_add_shape(body, &(Shape){.kind = SHAPE_PLANE}, 0);
}

/*: FreePhysicsShape(shape:shape)
    Takes a shape off its body and frees it.
    shape: The shape to free.
    @log 206
    @frees
 */
void do_FreePhysicsShape(Ref shape) {
    body_shape_destroy(shape.world->core, shape.id);
}

/*: PhysicsShapeBody(shape:shape) -> body
    Returns the body that a shape belongs to.
    shape: The shape to ask.
 */
int32_t do_PhysicsShapeBody(Ref shape) {
    return body_handle(shape.world, shape_of(shape)->body);
}

/*: PhysicsShapeType(shape:shape) -> int
    Returns what a shape is, from PHYSICS_BOX to PHYSICS_CHAIN.
    shape: The shape to ask.
 */
int32_t do_PhysicsShapeType(Ref shape) {
    static const int32_t types[] = {
        [SHAPE_BOX] = PHYSICS_BOX,           [SHAPE_SPHERE] = PHYSICS_SPHERE,       [SHAPE_CAPSULE] = PHYSICS_CAPSULE,
        [SHAPE_CYLINDER] = PHYSICS_CYLINDER, [SHAPE_CONE] = PHYSICS_CONE,           [SHAPE_HULL] = PHYSICS_HULL,
        [SHAPE_MESH] = PHYSICS_MESH,         [SHAPE_HEIGHTFIELD] = PHYSICS_TERRAIN, [SHAPE_PLANE] = PHYSICS_PLANE,
        [SHAPE_SPHERE_HULL] = PHYSICS_HULL,  [SHAPE_PARTS] = PHYSICS_MESH,          [SHAPE_RECT] = PHYSICS_BOX,
        [SHAPE_CIRCLE] = PHYSICS_SPHERE,     [SHAPE_CAPSULE_2D] = PHYSICS_CAPSULE,  [SHAPE_EDGE] = PHYSICS_EDGE,
        [SHAPE_POLYGON] = PHYSICS_POLYGON,   [SHAPE_CHAIN] = PHYSICS_CHAIN};
    return types[shape_of(shape)->geometry.kind];
}

/*: CountPhysicsShapes(body:body) -> int
    Returns how many shapes a body has.
    body: The body to ask.
    @see GetPhysicsShape
 */
int32_t do_CountPhysicsShapes(Ref body) {
    return body_of(body)->shape_count;
}

/*: GetPhysicsShape(body:body, index) -> shape
    Returns one of a body's shapes, oldest first.
    body: The body to ask.
    index: From 1 to CountPhysicsShapes.
    @fails index is not in the list
 */
int32_t do_GetPhysicsShape(Ref body, int32_t index) {
    if (!physics_check_index("index", index, body_of(body)->shape_count, "CountPhysicsShapes"))
        return 0;
    return world_shape(body.world->core, body_shape_at(body.world->core, body.id, index - 1))->handle;
}

/*: PhysicsShapeOffset(shape:shape, x#, y#, z#=0, pitch#=0, yaw#=0, roll#=0)
    Places a shape on its body. The body's centre of mass and inertia follow.
    shape: The shape to move.
    x, y, z: [-100000..100000] {length} flat(z) Its centre, local to the body.
    pitch, yaw, roll: {degrees} flat(pitch,yaw) Its rotation, local to the body.
    @log 207
    @readers
 */
void do_PhysicsShapeOffset(Ref shape, float x, float y, float z, float pitch, float yaw, float roll) {
    body_shape_set_offset(shape.world->core, shape.id, (Pose){{x, y, z}, quat_from_euler(pitch, yaw, roll)});
}

void read_PhysicsShapeOffset(Ref shape, float *x, float *y, float *z, float *pitch, float *yaw, float *roll) {
    split_vec3(shape_of(shape)->offset.position, x, y, z);
    split_vec3(quat_to_euler(shape_of(shape)->offset.rotation), pitch, yaw, roll);
}

/*: PhysicsShapeSize(shape:shape, x#, y#, z#=0)
    Resizes a shape that was made from a size. The readers give the full widths of any shape, in its own axes.
    shape: A box, sphere, capsule, cylinder, cone, rectangle or circle.
    x: [0.001..100000] {length} Its width, or a round shape's diameter.
    y: [0..100000] {length} Its height. A sphere or a circle ignores it.
    z: [0..100000] {length} flat(z) A box's depth. Other shapes ignore it.
    @log 208
    @readers
    @fails shape was not made from a size
    @fails a width that it uses is below 0.001 m
    @fails a capsule would be wider than it is high
 */
void do_PhysicsShapeSize(Ref shape, float x, float y, float z) {
    ShapeKind kind = shape_of(shape)->geometry.kind;
    Vec3 size = {x, y, z};
    float scale = physics_length_scale(shape.world);
    if (!dimensions_of(kind))
        command_fail("shape was not made from a size, so it has none to change; free it and make another");
    for (int32_t axis = 1; axis < dimensions_of(kind); axis++)
        if (vec3_component(size, axis) < SMALLEST_SIZE)
            command_fail("%c must be between %g and %.7g for this shape, not %g", "xyz"[axis],
                         (double)(SMALLEST_SIZE * scale), (double)(LARGEST_SIZE * scale),
                         (double)(vec3_component(size, axis) * scale));
    Shape resized;
    if (!command_has_failed() && physics_sized_shape(shape.world, kind, size, &resized))
        body_shape_set_geometry(shape.world->core, shape.id, &resized);
}

void read_PhysicsShapeSize(Ref shape, float *x, float *y, float *z) {
    split_vec3(bounds_size(shape_bounds(&shape_of(shape)->geometry, POSE_IDENTITY)), x, y, z);
    if (shape.world->core->planar)
        *z = 0;
}

/*: PhysicsShapeName(shape:shape, name$)
    Names a shape, so that a program can tell which part of a body was hit.
    shape: The shape to name.
    name: Up to 127 bytes.
    @log 209
    @readers
    @fails name is too long, or holds Chr(0)
 */
void do_PhysicsShapeName(Ref shape, StringView name) {
    physics_set_name(shape.world, NAMED_SHAPE, shape.id, name);
}

void read_PhysicsShapeName(Ref shape, StringView *name) {
    *name = string_view(world_name(shape.world->core, shape_of(shape)->name));
}
