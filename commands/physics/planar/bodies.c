// 2D worlds, their view, and the forms of the body commands that suit a plane.
#include "generated/physics/planar/bodies.h"

#include "commands/physics/bodies.h"
#include "core/base/elementary.h"
#include "core/collision/planar/vector.h"
#include "tumble/physics.h"

static float angle_of(Pose pose) {
    Vec2 x_axis = pose2_from_pose(pose).x_axis;
    return atan2_float(x_axis.y, x_axis.x);
}

/*: topic 2D worlds */

/*: CreatePhysicsWorld2D(pixels_per_metre#=50, gx#=0, gy#=9.8) -> world
    Makes a flat world that is measured in pixels, with +Y down and positive angles clockwise, as on the screen.
    pixels_per_metre: [0.001..100000] The scale. Choose it so that what moves is between about 0.1 and 10 metres across.
    gx, gy: [-100000..100000] {acceleration} Gravity.
    @see CreatePhysicsBody2D, DrawPhysicsWorld, CreatePhysicsWorld
 */
int32_t do_CreatePhysicsWorld2D(float pixels_per_metre, float gx, float gy) {
    return physics_world_create(vec3(gx, gy, 0), pixels_per_metre);
}

/*: PhysicsPixelsPerMetre(world:world) -> float
    Returns the scale that a 2D world was made with, or 0 for a 3D world.
    world: Which one.
 */
float do_PhysicsPixelsPerMetre(Ref world) {
    return world.world->pixels_per_metre;
}

/*: PhysicsWorldView(world:world, x#, y#, zoom#=1)
    Scrolls and zooms the picture of a 2D world. Drawing, dragging and PhysicsMouseX obey it; nothing else does.
    world: Which one.
    x, y: The point of the world, in pixels, that is shown at the top left of the screen.
    zoom: [0.001..1000] How many screen pixels show one of the world's.
    @2d a camera
    @readers PhysicsWorldViewX PhysicsWorldViewY PhysicsWorldViewZoom
    @see PhysicsMouseX, DrawPhysicsWorld
 */
void do_PhysicsWorldView(Ref world, float x, float y, float zoom) {
    PhysicsDisplay *display = &world.world->display;
    display->view_x = x;
    display->view_y = y;
    display->zoom = zoom;
}

void read_PhysicsWorldView(Ref world, float *x, float *y, float *zoom) {
    const PhysicsDisplay *display = &world.world->display;
    *x = display->view_x;
    *y = display->view_y;
    *zoom = physics_display_zoom(display);
}

/*: CreatePhysicsBody2D(world:world, x#, y#, type=PHYSICS_DYNAMIC) -> body
    Makes a body in a 2D world. It collides once it has a shape.
    world: Which one.
    x, y: [-1000000..1000000] {length} Where it starts.
    type: [0..2] PHYSICS_STATIC, PHYSICS_KINEMATIC or PHYSICS_DYNAMIC.
    @log 600
    @2d CreatePhysicsBody
    @see PhysicsBodyRect, PhysicsBodyCircle, PhysicsBodyPolygon
 */
int32_t do_CreatePhysicsBody2D(Ref world, float x, float y, int32_t type) {
    return body_handle(world.world, physics_add_body(world.world, (BodyType)type, (Pose){{x, y, 0}, QUAT_IDENTITY}));
}

/*: PhysicsBodyAngle(body:body, angle#)
    Turns a body to an angle at once. GetPhysicsBodyAngle gives one between minus and plus half a turn.
    body: Which one.
    angle: {radians} Clockwise on the screen.
    @log 601
    @2d PhysicsBodyRotation
    @readers
    @see PhysicsRadians, PhysicsBodySpin
 */
void do_PhysicsBodyAngle(Ref body, float angle) {
    Pose pose = {body_of(body)->pose.position, quat_from_axis_angle(vec3(0, 0, 1), angle)};
    physics_teleport(body.world, body.id, pose);
}

void read_PhysicsBodyAngle(Ref body, float *angle) {
    *angle = angle_of(body_of(body)->pose);
}

/*: PhysicsBodyDrawAngle(body:body) -> float {radians}
    Returns the angle at which to draw a body: between its last two steps under UpdatePhysics.
    body: Which one.
    @2d PhysicsBodyDrawQuatX, Y, Z and W
    @see PhysicsBodyDrawX, PhysicsBodyAngle
 */
float do_PhysicsBodyDrawAngle(Ref body) {
    return angle_of(body_draw_pose(body.world->core, body.id));
}

/*: PhysicsBodySpin(body:body, speed#)
    Sets how fast a body turns.
    body: Which one.
    speed: [-100000..100000] {spin} Clockwise on the screen.
    @log 602
    @2d PhysicsBodyAngularVelocity
    @readers
    @see ApplyPhysicsTorque2D
 */
void do_PhysicsBodySpin(Ref body, float speed) {
    physics_check_velocity(body, vec3(0, 0, speed));
    body_set_angular_velocity(body.world->core, body.id, vec3(0, 0, speed));
}

void read_PhysicsBodySpin(Ref body, float *speed) {
    *speed = body_of(body)->angular_velocity.z;
}

/*: PhysicsBodyFixedRotation(body:body, enable)
    Keeps a body from turning, whatever hits it.
    body: Which one.
    enable: True or False; False at first.
    @log 603
    @2d PhysicsBodyLockRotation
    @readers
 */
void do_PhysicsBodyFixedRotation(Ref body, int32_t enable) {
    uint8_t others = body_of(body)->rotation_locks & (AXIS_X | AXIS_Y);
    body_set_locks(body.world->core, body.id, body_of(body)->position_locks, (uint8_t)(others | (enable ? AXIS_Z : 0)));
}

void read_PhysicsBodyFixedRotation(Ref body, int32_t *enable) {
    *enable = (body_of(body)->rotation_locks & AXIS_Z) != 0;
}

/*: ApplyPhysicsTorque2D(body:body, torque#, mode=0)
    Twists a body during the next step.
    body: Which one.
    torque: {torque} Clockwise on the screen.
    mode: [0..3] PHYSICS_IGNORE_MASS makes it an angular acceleration.
    @changes
    @2d ApplyPhysicsTorque
    @see ApplyPhysicsAngularImpulse2D, PhysicsBodySpin
 */
void do_ApplyPhysicsTorque2D(Ref body, float torque, int32_t mode) {
    ApplyPhysicsTorque(body_of(body)->handle, 0, 0, torque, mode);
}

/*: ApplyPhysicsAngularImpulse2D(body:body, impulse#, mode=0)
    Gives a body a sudden twist.
    body: Which one.
    impulse: {angular_impulse} Clockwise on the screen.
    mode: [0..3] PHYSICS_IGNORE_MASS makes it a change of spin.
    @changes
    @2d ApplyPhysicsAngularImpulse
    @see ApplyPhysicsTorque2D
 */
void do_ApplyPhysicsAngularImpulse2D(Ref body, float impulse, int32_t mode) {
    ApplyPhysicsAngularImpulse(body_of(body)->handle, 0, 0, impulse, mode);
}
