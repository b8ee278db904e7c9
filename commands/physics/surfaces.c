// What shapes are made of, and how they behave when touched.
#include "generated/physics/surfaces.h"

#include "commands/physics/world.h"
#include "tumble/physics.h"

/*: kind material struct PhysicsMaterial *
    @noun a physics material
    @from CreatePhysicsMaterial
 */
typedef struct PhysicsMaterial {
    float friction, restitution;
    int32_t handle;
} PhysicsMaterial;

#define SET_SURFACE(shape, member, value)                                                                              \
    do {                                                                                                               \
        ShapeSurface surface = shape_of(shape)->surface;                                                               \
        surface.member = value;                                                                                        \
        body_shape_set_surface((shape).world->core, (shape).id, surface);                                              \
    } while (0)

/*: topic Surfaces and materials */

/*: PhysicsShapeFriction(shape:shape, friction#)
    Sets how well a shape grips. A touching pair uses the geometric mean of theirs, so 0 on either is ice.
    shape: The shape to change.
    friction: [0..1000] 0.6 at first; rubber is about 1.
    @log 240
    @readers
 */
void do_PhysicsShapeFriction(Ref shape, float friction) {
    SET_SURFACE(shape, friction, friction);
}

void read_PhysicsShapeFriction(Ref shape, float *friction) {
    *friction = shape_of(shape)->surface.friction;
}

/*: PhysicsShapeRestitution(shape:shape, restitution#)
    Sets how well a shape bounces. A touching pair uses the larger of theirs.
    shape: The shape to change.
    restitution: [0..10] The share of its speed that a bounce gives back: 0 at first, and above 1 for a pinball bumper.
    @log 241
    @readers
 */
void do_PhysicsShapeRestitution(Ref shape, float restitution) {
    SET_SURFACE(shape, restitution, restitution);
}

void read_PhysicsShapeRestitution(Ref shape, float *restitution) {
    *restitution = shape_of(shape)->surface.restitution;
}

/*: PhysicsBodyFriction(body:body, friction#)
    Sets the friction of all a body's shapes, and of those that it is given later.
    body: The body to change.
    friction: [0..1000] As for PhysicsShapeFriction; 0.6 at first.
    @log 641
    @readers
 */
void do_PhysicsBodyFriction(Ref body, float friction) {
    body_set_friction(body.world->core, body.id, friction);
}

void read_PhysicsBodyFriction(Ref body, float *friction) {
    *friction = body_friction(body_of(body));
}

/*: PhysicsBodyRestitution(body:body, restitution#)
    Sets the restitution of all a body's shapes, and of those that it is given later.
    body: The body to change.
    restitution: [0..10] As for PhysicsShapeRestitution; 0 at first.
    @log 642
    @readers
 */
void do_PhysicsBodyRestitution(Ref body, float restitution) {
    body_set_restitution(body.world->core, body.id, restitution);
}

void read_PhysicsBodyRestitution(Ref body, float *restitution) {
    *restitution = body_of(body)->restitution;
}

/*: PhysicsShapeRollingResistance(shape:shape, resistance#)
    Makes round shapes roll to a stop, as if going up a slope of this gradient. A pair uses the larger of theirs.
    shape: The ball, or what it rolls on.
    resistance: [0..10] 0 at first; a snooker cloth is about 0.01.
    @log 242
    @readers
 */
void do_PhysicsShapeRollingResistance(Ref shape, float resistance) {
    SET_SURFACE(shape, rolling_resistance, resistance);
}

void read_PhysicsShapeRollingResistance(Ref shape, float *resistance) {
    *resistance = shape_of(shape)->surface.rolling_resistance;
}

/*: PhysicsShapeSurfaceVelocity(shape:shape, x#, y#, z#=0)
    Makes a shape a conveyor: it stays where it is, but drags along what touches it.
    shape: The belt.
    x, y, z: [-1e6..1e6] {speed} flat(z) The velocity of its surface, local to the shape.
    @log 243
    @readers
 */
void do_PhysicsShapeSurfaceVelocity(Ref shape, float x, float y, float z) {
    SET_SURFACE(shape, velocity, vec3(x, y, z));
}

void read_PhysicsShapeSurfaceVelocity(Ref shape, float *x, float *y, float *z) {
    split_vec3(shape_of(shape)->surface.velocity, x, y, z);
}

/*: PhysicsShapeDensity(shape:shape, density#)
    Changes what a shape adds to its body's mass, unless PhysicsBodyMass has set that.
    shape: The shape to change.
    density: [0..1e9] {density} Water is 1000 in 3D.
    @log 244
    @readers
 */
void do_PhysicsShapeDensity(Ref shape, float density) {
    body_shape_set_density(shape.world->core, shape.id, density);
}

void read_PhysicsShapeDensity(Ref shape, float *density) {
    *density = shape_of(shape)->density;
}

/*: PhysicsShapeSensor(shape:shape, enable)
    Makes a shape a trigger: things pass through it, and it reports them. It adds no mass to a body with a solid shape.
    shape: The shape to change.
    enable: True, or False as at first.
    @log 245
    @readers
    @see PhysicsTouch, CountPhysicsContacts, CountPhysicsEvents
 */
void do_PhysicsShapeSensor(Ref shape, int32_t enable) {
    body_shape_set_sensor(shape.world->core, shape.id, enable);
}

void read_PhysicsShapeSensor(Ref shape, int32_t *enable) {
    *enable = shape_of(shape)->sensor;
}

/*: PhysicsShapeOneWay(shape:shape, enable)
    Makes a shape solid only from its upper side, like a platform that can be jumped through from below.
    shape: The shape to change. Its upper side is its local +Y, or -Y in 2D.
    enable: True, or False as at first.
    @log 246
    @readers
 */
void do_PhysicsShapeOneWay(Ref shape, int32_t enable) {
    body_shape_set_one_way(shape.world->core, shape.id, enable);
}

void read_PhysicsShapeOneWay(Ref shape, int32_t *enable) {
    *enable = shape_of(shape)->one_way;
}

/*: PhysicsShapeWater(shape:shape, density#, drag#=1)
    Makes a shape a sensor full of water, in which less dense bodies and softs float. Shapes' own density is only 20 at first
    (10 in 2D), so water of 40 floats them half under.
    shape: The pool. Its top is the water's surface.
    density: [0..1e9] {density} Of the water; 0 drains it.
    drag: [0..1000] How strongly it slows what is in it, per second.
    @log 247
    @readers
 */
void do_PhysicsShapeWater(Ref shape, float density, float drag) {
    body_shape_set_water(shape.world->core, shape.id, density, drag);
}

void read_PhysicsShapeWater(Ref shape, float *density, float *drag) {
    *density = shape_of(shape)->water_density;
    *drag = shape_of(shape)->water_drag;
}

/*: CreatePhysicsMaterial(friction#, restitution#) -> material
    Makes a material that can be given to shapes in any world.
    friction: [0..1000] As for PhysicsShapeFriction.
    restitution: [0..10] As for PhysicsShapeRestitution.
    @see PhysicsShapeMaterial
 */
int32_t do_CreatePhysicsMaterial(float friction, float restitution) {
    PhysicsMaterial *material = memory_allocate(sizeof *material);
    int32_t handle = material ? command_new_handle(KIND_MATERIAL, material, 0) : command_fail_memory();
    if (material && handle)
        *material = (PhysicsMaterial){friction, restitution, handle};
    else
        memory_free(material);
    return handle;
}

/*: PhysicsShapeMaterial(shape:shape, material:material)
    Gives a shape a material's friction and restitution. The reader gives 0 once the material is freed or no longer
    matches the shape.
    shape: The shape to change.
    material: What it is made of.
    @changes
    @readers
 */
void do_PhysicsShapeMaterial(Ref shape, PhysicsMaterial *material) {
    PhysicsWorld *world = shape.world;
    int32_t handle = shape_of(shape)->handle;
    if (!ARRAY_RESERVE(&world->materials, shape.id + 1)) {
        command_fail_memory();
        return;
    }
    while (world->materials.count <= shape.id)
        ARRAY_PUSH_RESERVED(&world->materials, (MaterialUse){0});
    world->materials.items[shape.id] = (MaterialUse){handle, material->handle};
    PhysicsShapeFriction(handle, material->friction);
    PhysicsShapeRestitution(handle, material->restitution);
}

void read_PhysicsShapeMaterial(Ref shape, int32_t *material) {
    const BodyShape *state = shape_of(shape);
    MaterialUse use =
        shape.id < shape.world->materials.count ? shape.world->materials.items[shape.id] : (MaterialUse){0};
    const PhysicsMaterial *used = use.shape == state->handle ? handle_find(use.material).object : NULL;
    bool matches = used && used->friction == state->surface.friction && used->restitution == state->surface.restitution;
    *material = matches ? used->handle : 0;
}

/*: FreePhysicsMaterial(material:material)
    Frees a material. Shapes keep the friction and restitution that it gave them.
    material: The material to free.
    @frees
 */
void do_FreePhysicsMaterial(PhysicsMaterial *material) {
    handle_free(material->handle);
    memory_free(material);
}
