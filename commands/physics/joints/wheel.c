// Wheel joints, in 3D and in 2D: suspension, a spin motor and steering.
#include "generated/physics/joints/wheel.h"

#include "commands/physics/joints/joints.h"

/*: topic Wheel joints */

/*: kind wheel_joint of joint
    @noun a wheel joint
    @from CreatePhysicsWheelJoint
 */
bool is_wheel_joint(Ref joint) {
    return joint_of(joint)->type == JOINT_WHEEL;
}

// The sine of the least angle between the suspension and the axle.
#define LEAST_AXLE_LEAN 0.0001f

// Leaves the part of the axle that is square to the suspension. The cross product keeps its precision for axes that
// are almost parallel, where subtracting the projection would not.
static bool square_axle(Vec3 suspension, Vec3 *axle) {
    Vec3 across = vec3_cross(suspension, *axle);
    if (vec3_length(across) <= LEAST_AXLE_LEAN)
        return command_fail("axle_x, axle_y and axle_z are parallel to the suspension; give an axle across it, such as "
                            "1,0,0 for a suspension of 0,1,0");
    *axle = vec3_normalize(vec3_cross(across, suspension));
    return true;
}

/*: CreatePhysicsWheelJoint(body_a:body, body_b:body, x#, y#, z#, suspension_x#, suspension_y#, suspension_z#, axle_x#, axle_y#, axle_z#) -> joint
    Fixes a wheel to a chassis. It spins about the axle, and travels along and steers about the suspension. The
    suspension starts on, at 1 hertz and a damping of 0.7; the limits, the motor and the steering start off.
    body_a: The chassis.
    body_b: The wheel.
    x, y, z: [-1e6..1e6] {length} flat(z) The hub, in the world.
    suspension_x, suspension_y, suspension_z: flat(suspension_z) The direction of positive travel, usually up.
    axle_x, axle_y, axle_z: The direction of the axle. Only its part across the suspension counts.
    @log 460
    @fails body_a and body_b are the same body
    @fails the suspension or the axle is 0,0,0, or the two are parallel to within 0.0001
    @fails the axle is not along +Z in a 2D world
    @in2d CreatePhysicsWheelJoint2D
    @see PhysicsWheelJointSuspension, PhysicsWheelJointSpinMotor, PhysicsWheelJointSteering, PhysicsJointFrame
 */
int32_t do_CreatePhysicsWheelJoint(Ref body_a, Ref body_b, float x, float y, float z, float suspension_x,
                                   float suspension_y, float suspension_z, float axle_x, float axle_y, float axle_z) {
    Vec3 suspension = {suspension_x, suspension_y, suspension_z}, axle = {axle_x, axle_y, axle_z};
    if (body_a.id == body_b.id)
        return command_fail("body_a and body_b are the same body; pass the chassis, then the wheel");
    if (!physics_joint_check_axis("suspension", &suspension) ||
        !physics_joint_check_spin_axis(body_b.world, "axle", &axle, "CreatePhysicsWheelJoint2D") ||
        !square_axle(suspension, &axle))
        return 0;
    JointDefinition joint =
        joint_define_wheel(body_b.world->core, body_a.id, body_b.id, vec3(x, y, z), suspension, axle);
    return physics_joint_add(body_b.world, &joint);
}

/*: CreatePhysicsWheelJoint2D(a:body, b:body, x#, y#, axis_x#=0, axis_y#=-1) -> joint
    Fixes a wheel to a chassis in a 2D world. A positive spin is clockwise, and drives to the right. The suspension
    starts on, at 1 hertz and a damping of 0.7.
    a: The chassis.
    b: The wheel.
    x, y: [-1e6..1e6] {length} The hub, in the world.
    axis_x, axis_y: The direction of the suspension's positive travel; up the screen unless given.
    @log 461
    @fails a and b are the same body
    @fails the axis is 0,0
    @2d CreatePhysicsWheelJoint
    @see PhysicsWheelJointSuspension, PhysicsWheelJointSpinMotor
 */
int32_t do_CreatePhysicsWheelJoint2D(Ref a, Ref b, float x, float y, float axis_x, float axis_y) {
    if (a.id == b.id)
        return command_fail("a and b are the same body; pass the chassis, then the wheel");
    if (axis_x == 0 && axis_y == 0)
        return command_fail("axis_x and axis_y are both 0; give a direction, such as 0,-1");
    return do_CreatePhysicsWheelJoint(a, b, x, y, 0, axis_x, axis_y, 0, 0, 0, 1);
}

/*: PhysicsWheelJointSuspension(joint:wheel_joint, enable, hertz#, damping#)
    Sets the spring that draws the travel to zero. Without it the wheel slides freely, as far as its limits.
    joint: A wheel joint.
    enable: True turns it on.
    hertz: [0..10000] {hertz} For the two bodies' reduced mass, which is mostly the wheel's: a heavy chassis needs more.
    damping: [0..1000] The damping ratio: 0 keeps bouncing, and 1 settles soonest without overshooting.
    @log 462
    @readers
 */
void do_PhysicsWheelJointSuspension(Ref joint, int32_t enable, float hertz, float damping) {
    physics_joint_set_spring(joint, &detail_of(joint)->linear.spring, enable, hertz, damping);
}

void read_PhysicsWheelJointSuspension(Ref joint, int32_t *enable, float *hertz, float *damping) {
    physics_joint_read_spring(detail_of(joint)->linear.spring, enable, hertz, damping);
}

/*: PhysicsWheelJointSuspensionLimit(joint:wheel_joint, enable, lower#, upper#)
    Keeps the travel within a range.
    joint: A wheel joint.
    enable: True turns it on.
    lower: [-1e6..1e6] {length} The least travel.
    upper: [-1e6..1e6] {length} The greatest, which is not below `lower`.
    @log 463
    @fails lower is above upper
    @readers
 */
void do_PhysicsWheelJointSuspensionLimit(Ref joint, int32_t enable, float lower, float upper) {
    physics_joint_set_limit(joint, &detail_of(joint)->linear.limit, (JointLimit){enable != 0, lower, upper},
                            physics_length_scale(joint.world));
}

void read_PhysicsWheelJointSuspensionLimit(Ref joint, int32_t *enable, float *lower, float *upper) {
    physics_joint_read_limit(detail_of(joint)->linear.limit, enable, lower, upper);
}

/*: PhysicsWheelJointSpinMotor(joint:wheel_joint, enable, speed#, max_torque#)
    Drives the wheel about its axle. At speed 0 it is a brake.
    joint: A wheel joint.
    enable: True turns it on.
    speed: {spin} The spin to reach. With an axle along +X, positive drives toward +Z.
    max_torque: [0..1e15] {torque} The most torque that it may use.
    @log 464
    @readers
 */
void do_PhysicsWheelJointSpinMotor(Ref joint, int32_t enable, float speed, float max_torque) {
    physics_joint_set_motor(joint, &detail_of(joint)->angular.motor, enable, speed, max_torque);
}

void read_PhysicsWheelJointSpinMotor(Ref joint, int32_t *enable, float *speed, float *max_torque) {
    physics_joint_read_motor(detail_of(joint)->angular.motor, enable, speed, max_torque);
}

/*: PhysicsWheelJointSteering(joint:wheel_joint, enable, hertz#, damping#, max_torque#)
    Lets the wheel steer, with a spring that turns it to its target. While this is off the wheel is held straight.
    joint: A wheel joint.
    enable: True turns it on.
    hertz: [0..10000] {hertz} How quickly it steers. At 0 the wheel swivels freely, like a castor.
    damping: [0..1000] The damping ratio: 0 keeps bouncing, and 1 settles soonest without overshooting.
    max_torque: [0..1e15] {torque} The most torque that it may use.
    @log 465
    @readers
    @3d PhysicsWheelJointSpinMotor, as a 2D wheel does not steer
    @see PhysicsWheelJointSteeringTarget, PhysicsWheelJointSteeringLimit
 */
void do_PhysicsWheelJointSteering(Ref joint, int32_t enable, float hertz, float damping, float max_torque) {
    detail_of(joint)->max_torque = max_torque;
    physics_joint_set_spring(joint, &detail_of(joint)->angular.spring, enable, hertz, damping);
}

void read_PhysicsWheelJointSteering(Ref joint, int32_t *enable, float *hertz, float *damping, float *max_torque) {
    physics_joint_read_spring(detail_of(joint)->angular.spring, enable, hertz, damping);
    *max_torque = detail_of(joint)->max_torque;
}

/*: PhysicsWheelJointSteeringTarget(joint:wheel_joint, angle#)
    Sets the angle to steer to, once PhysicsWheelJointSteering is on.
    joint: A wheel joint.
    angle: [-3.141593..3.141593] {radians} Positive turns left.
    @log 466
    @readers
    @3d PhysicsWheelJointSpinMotor, as a 2D wheel does not steer
 */
void do_PhysicsWheelJointSteeringTarget(Ref joint, float angle) {
    detail_of(joint)->angular.spring.target = angle;
    joint_commit(joint);
}

void read_PhysicsWheelJointSteeringTarget(Ref joint, float *angle) {
    *angle = detail_of(joint)->angular.spring.target;
}

/*: PhysicsWheelJointSteeringLimit(joint:wheel_joint, enable, lower#, upper#)
    Keeps the steering angle within a range, while steering is on.
    joint: A wheel joint.
    enable: True turns it on.
    lower: [-3.141593..3.141593] {radians} The least angle, to the right.
    upper: [-3.141593..3.141593] {radians} The greatest, which is not below `lower`.
    @log 467
    @fails lower is above upper
    @readers
    @3d PhysicsWheelJointSpinMotor, as a 2D wheel does not steer
 */
void do_PhysicsWheelJointSteeringLimit(Ref joint, int32_t enable, float lower, float upper) {
    physics_joint_set_limit(joint, &detail_of(joint)->angular.limit, (JointLimit){enable != 0, lower, upper}, 1);
}

void read_PhysicsWheelJointSteeringLimit(Ref joint, int32_t *enable, float *lower, float *upper) {
    physics_joint_read_limit(detail_of(joint)->angular.limit, enable, lower, upper);
}

/*: PhysicsWheelJointTravel(joint:wheel_joint) -> float {length}
    Returns how far the wheel has moved along the suspension. If that points up, a load makes it positive.
    joint: A wheel joint.
 */
float do_PhysicsWheelJointTravel(Ref joint) {
    return (float)joint_position(joint.world->core, joint_of(joint));
}

/*: PhysicsWheelJointSpinSpeed(joint:wheel_joint) -> float {spin}
    Returns how fast the wheel spins about its axle, relative to the chassis.
    joint: A wheel joint.
 */
float do_PhysicsWheelJointSpinSpeed(Ref joint) {
    return joint_speed(joint.world->core, joint_of(joint));
}

/*: PhysicsWheelJointSpinTorque(joint:wheel_joint) -> float {torque}
    Returns the torque that the spin motor put on the wheel as the last step ended.
    joint: A wheel joint.
 */
float do_PhysicsWheelJointSpinTorque(Ref joint) {
    return detail_of(joint)->motor_effort;
}

/*: PhysicsWheelJointSteeringAngle(joint:wheel_joint) -> float {radians}
    Returns the wheel's steering angle, positive to the left.
    joint: A wheel joint.
 */
float do_PhysicsWheelJointSteeringAngle(Ref joint) {
    return joint_steering_angle(joint.world->core, joint_of(joint));
}

/*: PhysicsWheelJointSteeringTorque(joint:wheel_joint) -> float {torque}
    Returns the torque that the steering put on the wheel as the last step ended, positive to the left.
    joint: A wheel joint.
 */
float do_PhysicsWheelJointSteeringTorque(Ref joint) {
    return detail_of(joint)->spring_effort;
}
