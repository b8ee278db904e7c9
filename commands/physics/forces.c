// Forces, torques and impulses.
#include "generated/physics/forces.h"

#include "commands/physics/world.h"
#include "tumble/physics.h"

/*: const PHYSICS_LOCAL = 1        A mode of the Apply commands: directions and points are local to the body. */
/*: const PHYSICS_IGNORE_MASS = 2  A mode of the Apply commands: it gives an acceleration or a change of speed. */

typedef void Push(World *world, int32_t body, Vec3 linear, Vec3 angular);

static Vec3 in_world(const Body *body, Vec3 direction, int32_t mode) {
    return mode & PHYSICS_LOCAL ? quat_rotate(body->pose.rotation, direction) : direction;
}

// It is no error, because a program may well kick whatever a ray has hit.
static void warn_if_ignored(Ref body, Vec3 amount) {
    BodyType type = body_of(body)->type;
    if (type == BODY_DYNAMIC || vec3_equal(amount, VEC3_ZERO) || body.world->has_warned_of_force || body.world->replay)
        return;
    body.world->has_warned_of_force = true;
    command_warn(
        "body is %s, so it ignores forces and impulses; make it PHYSICS_DYNAMIC, or check GetPhysicsBodyType first",
        type == BODY_STATIC ? "static" : "kinematic");
}

// A NULL point is the centre of mass.
static void push_along(Push *push, Ref body, Vec3 amount, const Vec3 *point, int32_t mode) {
    warn_if_ignored(body, amount);
    const Body *state = body_of(body);
    Vec3 linear = vec3_scale(in_world(state, amount, mode), mode & PHYSICS_IGNORE_MASS ? state->mass : 1);
    Vec3 angular = VEC3_ZERO;
    if (point) {
        Vec3 at = mode & PHYSICS_LOCAL ? pose_apply(state->pose, *point) : *point;
        angular = vec3_cross(vec3_sub(at, state->center), linear);
    }
    push(body.world->core, body.id, linear, angular);
}

static void push_around(Push *push, Ref body, Vec3 amount, int32_t mode) {
    warn_if_ignored(body, amount);
    Vec3 angular = in_world(body_of(body), amount, mode);
    if (mode & PHYSICS_IGNORE_MASS)
        angular = mat3_apply(body_inertia(body_of(body)), angular);
    push(body.world->core, body.id, VEC3_ZERO, angular);
}

/*: topic Forces */

/*: ApplyPhysicsForce(body:body, x#, y#, z#=0, mode=0)
    Pushes a dynamic body through its centre of mass for the next step or update. Call it every frame for a steady push.
    body: The body to push.
    x, y, z: {force} flat(z) The force.
    mode: [0..3] Any of PHYSICS_LOCAL and PHYSICS_IGNORE_MASS, which makes it an acceleration in m/s^2.
    @log 150
    @see ApplyPhysicsImpulse, ApplyPhysicsForceAt
 */
void do_ApplyPhysicsForce(Ref body, float x, float y, float z, int32_t mode) {
    push_along(body_apply_force, body, vec3(x, y, z), NULL, mode);
}

/*: ApplyPhysicsImpulse(body:body, x#, y#, z#=0, mode=0)
    Kicks a dynamic body through its centre of mass, changing its velocity at once.
    body: The body to kick.
    x, y, z: {impulse} flat(z) The impulse.
    mode: [0..3] Any of PHYSICS_LOCAL and PHYSICS_IGNORE_MASS, which makes it a change of velocity in m/s.
    @log 151
    @see ApplyPhysicsForce, ApplyPhysicsImpulseAt
 */
void do_ApplyPhysicsImpulse(Ref body, float x, float y, float z, int32_t mode) {
    push_along(body_apply_impulse, body, vec3(x, y, z), NULL, mode);
}

/*: ApplyPhysicsTorque(body:body, x#, y#, z#, mode=0)
    Twists a dynamic body for the next step or update.
    body: The body to twist.
    x, y, z: {torque} flat(x,y) The torque about each axis.
    mode: [0..3] Any of PHYSICS_LOCAL and PHYSICS_IGNORE_MASS, which makes it an acceleration in radians/s^2.
    @log 152
    @in2d ApplyPhysicsTorque2D
    @see ApplyPhysicsAngularImpulse
 */
void do_ApplyPhysicsTorque(Ref body, float x, float y, float z, int32_t mode) {
    push_around(body_apply_force, body, vec3(x, y, z), mode);
}

/*: ApplyPhysicsAngularImpulse(body:body, x#, y#, z#, mode=0)
    Changes a dynamic body's spin at once.
    body: The body to spin.
    x, y, z: {angular_impulse} flat(x,y) The impulse about each axis.
    mode: [0..3] Any of PHYSICS_LOCAL and PHYSICS_IGNORE_MASS, which makes it a change of spin in radians/s.
    @log 153
    @see ApplyPhysicsTorque
 */
void do_ApplyPhysicsAngularImpulse(Ref body, float x, float y, float z, int32_t mode) {
    push_around(body_apply_impulse, body, vec3(x, y, z), mode);
}

/*: ApplyPhysicsForceAt(body:body, x#, y#, z#, px#, py#, pz#, mode=0)
    Pushes a dynamic body at a point for the next step or update, so that it turns as well.
    body: The body to push.
    x, y, z: {force} flat(z) The force.
    px, py, pz: {length} flat(pz) Where it acts.
    mode: [0..3] Any of PHYSICS_LOCAL, for both force and point, and PHYSICS_IGNORE_MASS.
    @log 154
 */
void do_ApplyPhysicsForceAt(Ref body, float x, float y, float z, float px, float py, float pz, int32_t mode) {
    push_along(body_apply_force, body, vec3(x, y, z), &(Vec3){px, py, pz}, mode);
}

/*: ApplyPhysicsImpulseAt(body:body, x#, y#, z#, px#, py#, pz#, mode=0)
    Kicks a dynamic body at a point, as a cue strikes a ball off centre.
    body: The body to kick.
    x, y, z: {impulse} flat(z) The impulse.
    px, py, pz: {length} flat(pz) Where it acts.
    mode: [0..3] Any of PHYSICS_LOCAL, for both impulse and point, and PHYSICS_IGNORE_MASS.
    @log 155
 */
void do_ApplyPhysicsImpulseAt(Ref body, float x, float y, float z, float px, float py, float pz, int32_t mode) {
    push_along(body_apply_impulse, body, vec3(x, y, z), &(Vec3){px, py, pz}, mode);
}
