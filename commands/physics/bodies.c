// Making and freeing bodies, and their settings.
#include "commands/physics/bodies.h"

#include "commands/physics/limits.h"
#include "commands/physics/link.h"
#include "commands/physics/shapes.h"
#include "generated/physics/bodies.h"
#include "tumble/physics.h"

/*: const PHYSICS_STATIC = 0     A body that never moves by itself, such as the ground. */
/*: const PHYSICS_KINEMATIC = 1  A body that goes where the program sends it, pushing others aside. */
/*: const PHYSICS_DYNAMIC = 2    A body that gravity, forces and collisions move. */

int32_t physics_add_body(PhysicsWorld *world, BodyType type, Pose pose) {
    if (!physics_check_room(world->core->body_ids.count, WORLD_BODY_LIMIT, "bodies"))
        return NO_ID;
    int32_t handle = command_new_handle(KIND_BODY, world, NO_ID);
    int32_t id = handle ? body_create(world->core, type, pose) : NO_ID;
    if (id == NO_ID) {
        handle_free(handle);
        command_fail_memory();
        return NO_ID;
    }
    handle_rebind(handle, world, id);
    world_body(world->core, id)->handle = handle;
    return id;
}

void physics_warn_of_static_velocity(PhysicsWorld *world) {
    if (world->has_warned_of_velocity || world->replay)
        return;
    world->has_warned_of_velocity = true;
    command_warn("body is static, so it stays still; make it PHYSICS_KINEMATIC or PHYSICS_DYNAMIC to move it");
}

/*: topic Bodies */

/*: CreatePhysicsBody(world:world, entity:entity?, type=PHYSICS_DYNAMIC) -> body
    Makes a body at an entity's place in the world. From then on steps move the entity, and moving the entity moves the
    body. It collides with nothing until it is given a shape.
    world: The world that it lives in.
    entity: What shows it. With 0 the body starts at the origin, for programs that draw for themselves.
    type: [0..2] PHYSICS_STATIC, PHYSICS_KINEMATIC or PHYSICS_DYNAMIC.
    @log 100
    @in2d CreatePhysicsBody2D
    @see PhysicsBodyFit, PhysicsBodyBox, CreatePhysicsBody2D, FreePhysicsBody
    @fails entity already has a body
    @fails entity is not 0 in a 2D world
 */
int32_t do_CreatePhysicsBody(Ref world, Entity *entity, int32_t type) {
    if (!entity)
        return body_handle(world.world, physics_add_body(world.world, (BodyType)type, POSE_IDENTITY));
    command_skip_log();
    if (!link_check_new(world.world, entity))
        return 0;
    return link_new_body(CreatePhysicsBody(world.world->handle, 0, type), entity);
}

/*: FreePhysicsBody(body:body)
    Frees a body with its shapes and joints, and leaves its entity. FreeEntity frees both.
    body: The body to free.
    @log 101
    @frees
 */
void do_FreePhysicsBody(Ref body) {
    link_set(body.world, body.id, NULL);
    body_destroy(body.world->core, body.id);
}

/*: PhysicsBodyWorld(body:body) -> world
    Returns the world that a body is in.
    body: The body to ask.
 */
int32_t do_PhysicsBodyWorld(Ref body) {
    return body.world->handle;
}

/*: PhysicsBodyType(body:body, type)
    Changes how a body moves. When it becomes dynamic, its meshes are split into convex parts.
    body: The body to change. One with a plane or a terrain cannot be dynamic.
    type: [0..2] PHYSICS_STATIC, PHYSICS_KINEMATIC or PHYSICS_DYNAMIC.
    @log 102
    @readers
    @fails a body with a plane or a terrain would become dynamic
 */
void do_PhysicsBodyType(Ref body, int32_t type) {
    if (type != BODY_STATIC && body_of(body)->shape_count > MOVING_BODY_SHAPE_LIMIT)
        command_fail("body has %d shapes, and only a static body may have more than %d; free some first",
                     body_of(body)->shape_count, MOVING_BODY_SHAPE_LIMIT);
    else if (type != BODY_DYNAMIC || physics_make_shapes_movable(body))
        body_set_type(body.world->core, body.id, (BodyType)type);
}

void read_PhysicsBodyType(Ref body, int32_t *type) {
    *type = (int32_t)body_of(body)->type;
}

/*: PhysicsBodyEnabled(body:body, enable)
    Takes a body out of the world or puts it back. While out it does not move, collide, or show to queries, and its
    joints rest.
    body: The body to change.
    enable: True, as at first, or False.
    @log 103
    @readers
 */
void do_PhysicsBodyEnabled(Ref body, int32_t enable) {
    body_set_enabled(body.world->core, body.id, enable);
}

void read_PhysicsBodyEnabled(Ref body, int32_t *enable) {
    *enable = body_of(body)->enabled;
}

/*: PhysicsBodyName(body:body, name$)
    Names a body. Logs and saved worlds keep the name.
    body: The body to name.
    name: Up to 127 bytes.
    @log 104
    @readers
    @see FindPhysicsBody, PhysicsBodyTag
    @fails name is too long, or holds Chr(0)
 */
void do_PhysicsBodyName(Ref body, StringView name) {
    physics_set_name(body.world, NAMED_BODY, body.id, name);
}

void read_PhysicsBodyName(Ref body, StringView *name) {
    *name = string_view(world_name(body.world->core, body_of(body)->name));
}

/*: PhysicsBodyTag(body:body, tag)
    Keeps a number of the program's own with a body, such as the Handle of a Type's object.
    body: The body to mark.
    tag: Any int; 0 at first.
    @log 105
    @readers
 */
void do_PhysicsBodyTag(Ref body, int32_t tag) {
    body_of(body)->tag = tag;
}

void read_PhysicsBodyTag(Ref body, int32_t *tag) {
    *tag = body_of(body)->tag;
}

/*: PhysicsBodyMass(body:body, kg#)
    Sets a body's mass, scaling its inertia to match. The reader gives the mass that it has, however it came by it.
    body: The body to change.
    kg: [0..1e9] {mass} 0.000001 at least, or 0 to go back to its shapes' densities. A body with neither weighs 1 kg.
    @log 106
    @readers
    @see PhysicsShapeDensity
    @fails kg is above 0 but below 0.000001
 */
void do_PhysicsBodyMass(Ref body, float kg) {
    if (kg > 0 && kg < 1e-6f)
        command_fail("kg must be 0, or between 0.000001 and 1000000000, not %g", (double)kg);
    else
        body_set_mass(body.world->core, body.id, kg);
}

void read_PhysicsBodyMass(Ref body, float *kg) {
    *kg = body_of(body)->mass;
}

/*: PhysicsBodyCenterOfMass(body:body, x#, y#, z#=0)
    Moves a body's centre of mass away from where its shapes put it. A low one keeps a car from rolling over.
    body: The body to change.
    x, y, z: [-100000..100000] {length} flat(z) The centre, local to the body.
    @log 107
    @readers
 */
void do_PhysicsBodyCenterOfMass(Ref body, float x, float y, float z) {
    body_set_center_of_mass(body.world->core, body.id, vec3(x, y, z));
}

void read_PhysicsBodyCenterOfMass(Ref body, float *x, float *y, float *z) {
    split_vec3(body_of(body)->local_center, x, y, z);
}

/*: PhysicsBodyInertia(body:body, x#, y#, z#)
    Sets how hard a body is to spin about each of its own axes, through its centre of mass. These moments then stay as
    they are when its mass or shapes change. The readers give the moments that it has, however it came by them.
    body: The body to change.
    x, y, z: [0..1e15] {inertia} flat(x,y) The moments of inertia; 0 takes that one from the shapes again.
    @log 643
    @readers
    @see PhysicsBodyMass, PhysicsBodyLockRotation
 */
void do_PhysicsBodyInertia(Ref body, float x, float y, float z) {
    body_set_inertia(body.world->core, body.id, vec3(x, y, z));
}

void read_PhysicsBodyInertia(Ref body, float *x, float *y, float *z) {
    Vec3 moments = body_moments(body_of(body));
    split_vec3(body.world->core->planar ? vec3(0, 0, moments.z) : moments, x, y, z);
}

/*: PhysicsBodyDamping(body:body, linear#, angular#=0)
    Slows a body as air would: each step divides a free body's speed by 1+damping*dt. Both are 0 at first.
    body: The body to change.
    linear: [0..1e6] Damping of its velocity, per second.
    angular: [0..1e6] Damping of its spin, per second.
    @log 108
    @readers
 */
void do_PhysicsBodyDamping(Ref body, float linear, float angular) {
    body_set_damping(body.world->core, body.id, linear, angular);
}

void read_PhysicsBodyDamping(Ref body, float *linear, float *angular) {
    *linear = body_of(body)->linear_damping;
    *angular = body_of(body)->angular_damping;
}

/*: PhysicsBodyGravityScale(body:body, scale#)
    Sets how strongly gravity pulls one body.
    body: The body to change.
    scale: [-1000..1000] 1 at first. 0 floats, and a negative scale rises.
    @log 109
    @readers
 */
void do_PhysicsBodyGravityScale(Ref body, float scale) {
    body_set_gravity_scale(body.world->core, body.id, scale);
}

void read_PhysicsBodyGravityScale(Ref body, float *scale) {
    *scale = body_of(body)->gravity_scale;
}

/*: PhysicsBodyMaxSpeed(body:body, linear#, angular#)
    Caps a body's speed and spin.
    body: The body to change.
    linear: [0..100000] {speed} 400 m/s at first.
    angular: [0..100000] {spin} 400 at first.
    @log 110
    @readers
 */
void do_PhysicsBodyMaxSpeed(Ref body, float linear, float angular) {
    body_set_max_speed(body.world->core, body.id, linear, angular);
}

void read_PhysicsBodyMaxSpeed(Ref body, float *linear, float *angular) {
    *linear = body_of(body)->max_linear_speed;
    *angular = body_of(body)->max_angular_speed;
}

static uint8_t axes_of(int32_t x, int32_t y, int32_t z) {
    return (uint8_t)((x ? AXIS_X : 0) | (y ? AXIS_Y : 0) | (z ? AXIS_Z : 0));
}

static void split_axes(uint8_t axes, int32_t *x, int32_t *y, int32_t *z) {
    *x = (axes & AXIS_X) != 0;
    *y = (axes & AXIS_Y) != 0;
    *z = (axes & AXIS_Z) != 0;
}

/*: PhysicsBodyLockPosition(body:body, lock_x, lock_y, lock_z)
    Stops a body from travelling along some of the world's axes.
    body: The body to change.
    lock_x, lock_y, lock_z: True locks that axis, and False frees it. In 2D, Z is always locked.
    @log 111
    @readers
 */
void do_PhysicsBodyLockPosition(Ref body, int32_t lock_x, int32_t lock_y, int32_t lock_z) {
    body_set_locks(body.world->core, body.id, axes_of(lock_x, lock_y, lock_z), body_of(body)->rotation_locks);
}

void read_PhysicsBodyLockPosition(Ref body, int32_t *lock_x, int32_t *lock_y, int32_t *lock_z) {
    split_axes(body_of(body)->position_locks, lock_x, lock_y, lock_z);
}

/*: PhysicsBodyLockRotation(body:body, lock_x, lock_y, lock_z)
    Stops a body from turning about some of the world's axes.
    body: The body to change.
    lock_x, lock_y, lock_z: True locks that axis, and False frees it. In 2D, X and Y are always locked.
    @log 112
    @readers
 */
void do_PhysicsBodyLockRotation(Ref body, int32_t lock_x, int32_t lock_y, int32_t lock_z) {
    body_set_locks(body.world->core, body.id, body_of(body)->position_locks, axes_of(lock_x, lock_y, lock_z));
}

void read_PhysicsBodyLockRotation(Ref body, int32_t *lock_x, int32_t *lock_y, int32_t *lock_z) {
    split_axes(body_of(body)->rotation_locks, lock_x, lock_y, lock_z);
}

/*: PhysicsBodyPlanar(body:body)
    Keeps a 3D body in its XY plane, for a side-on game: it locks travel along Z and turning about X and Y.
    body: The body to change.
    @log 113
    @3d CreatePhysicsBody2D, whose bodies are always planar
    @see PhysicsBodyLockPosition, PhysicsBodyLockRotation
 */
void do_PhysicsBodyPlanar(Ref body) {
    const Body *state = body_of(body);
    body_set_locks(body.world->core, body.id, state->position_locks | AXIS_Z, state->rotation_locks | AXIS_X | AXIS_Y);
}

/*: PhysicsBodyBullet(body:body, enable)
    Checks a body's whole path against all others after every step. Fast bodies stop at each other without it.
    body: The body to change.
    enable: True, or False as at first.
    @log 114
    @readers
 */
void do_PhysicsBodyBullet(Ref body, int32_t enable) {
    body_set_bullet(body.world->core, body.id, enable);
}

void read_PhysicsBodyBullet(Ref body, int32_t *enable) {
    *enable = body_of(body)->bullet;
}

/*: PhysicsBodyAllowSleep(body:body, enable)
    Lets a body sleep when it comes to rest. One that may not keeps all that it touches awake.
    body: The body to change.
    enable: True, as at first, or False.
    @log 115
    @readers
    @see PhysicsWorldSleep
 */
void do_PhysicsBodyAllowSleep(Ref body, int32_t enable) {
    body_set_allow_sleep(body.world->core, body.id, enable);
}

void read_PhysicsBodyAllowSleep(Ref body, int32_t *enable) {
    *enable = body_of(body)->allow_sleep;
}

/*: PhysicsBodyAwake(body:body, awake)
    Wakes a body, or stops it and puts it to sleep, with all that it touches or is jointed to.
    body: The body to change. A static body is never awake.
    awake: True or False.
    @log 116
    @readers
 */
void do_PhysicsBodyAwake(Ref body, int32_t awake) {
    if (awake)
        body_wake(body.world->core, body.id);
    else
        body_sleep(body.world->core, body.id);
}

void read_PhysicsBodyAwake(Ref body, int32_t *awake) {
    *awake = body_of(body)->awake;
}
