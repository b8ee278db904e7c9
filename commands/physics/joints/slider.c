// Slider joints.
#include "generated/physics/joints/slider.h"

#include "commands/physics/joints/joints.h"

/*: topic Slider joints */

/*: kind slider_joint of joint
    @noun a slider joint
    @from CreatePhysicsSliderJoint
 */
bool is_slider_joint(Ref joint) {
    return joint_of(joint)->type == JOINT_SLIDER;
}

/*: CreatePhysicsSliderJoint(a:body?, b:body, x#, y#, z#, axis_x#, axis_y#, axis_z#=0) -> joint
    Lets B travel along one axis of A without turning, like a drawer or a lift.
    a: The first body, or 0 for the world.
    b: The second body.
    x, y, z: [-1e6..1e6] {length} flat(z) A point on the axis, in the world.
    axis_x, axis_y, axis_z: flat(axis_z) The direction of positive travel.
    @log 440
    @fails a and b are the same body
    @fails the axis is 0,0,0
    @see PhysicsSliderJointLimit, PhysicsSliderJointMotor, PhysicsSliderJointSpring, PhysicsSliderJointTwist
 */
int32_t do_CreatePhysicsSliderJoint(Ref a, Ref b, float x, float y, float z, float axis_x, float axis_y, float axis_z) {
    Vec3 axis = {axis_x, axis_y, axis_z};
    if (!physics_joint_check_bodies(a, b) || !physics_joint_check_axis("axis", &axis))
        return 0;
    JointDefinition joint = joint_define_slider(b.world->core, joint_end_id(a), b.id, vec3(x, y, z), axis);
    return physics_joint_add(b.world, &joint);
}

/*: PhysicsSliderJointLimit(joint:slider_joint, enable, lower#, upper#)
    Keeps the position within a range.
    joint: A slider joint.
    enable: True turns it on.
    lower: [-1e6..1e6] {length} The least position.
    upper: [-1e6..1e6] {length} The greatest, which is not below `lower`.
    @log 441
    @fails lower is above upper
    @readers
 */
void do_PhysicsSliderJointLimit(Ref joint, int32_t enable, float lower, float upper) {
    physics_joint_set_limit(joint, &detail_of(joint)->linear.limit, (JointLimit){enable != 0, lower, upper},
                            physics_length_scale(joint.world));
}

void read_PhysicsSliderJointLimit(Ref joint, int32_t *enable, float *lower, float *upper) {
    physics_joint_read_limit(detail_of(joint)->linear.limit, enable, lower, upper);
}

/*: PhysicsSliderJointMotor(joint:slider_joint, enable, speed#, max_force#)
    Drives B along the axis. At speed 0 it is a brake, or friction.
    joint: A slider joint.
    enable: True turns it on.
    speed: {speed} The speed to reach, relative to A.
    max_force: [0..1e15] {force} The most force that it may use.
    @log 442
    @readers
 */
void do_PhysicsSliderJointMotor(Ref joint, int32_t enable, float speed, float max_force) {
    physics_joint_set_motor(joint, &detail_of(joint)->linear.motor, enable, speed, max_force);
}

void read_PhysicsSliderJointMotor(Ref joint, int32_t *enable, float *speed, float *max_force) {
    physics_joint_read_motor(detail_of(joint)->linear.motor, enable, speed, max_force);
}

/*: PhysicsSliderJointSpring(joint:slider_joint, enable, hertz#, damping#, target#=0)
    Draws the slider to a position.
    joint: A slider joint.
    enable: True turns it on.
    hertz: [0..10000] {hertz} How often the two bodies would bounce on it each second.
    damping: [0..1000] The damping ratio: 0 keeps bouncing, and 1 settles soonest without overshooting.
    target: [-1e6..1e6] {length} The position at which it rests.
    @log 443
    @readers
 */
void do_PhysicsSliderJointSpring(Ref joint, int32_t enable, float hertz, float damping, float target) {
    detail_of(joint)->linear.spring.target = target;
    physics_joint_set_spring(joint, &detail_of(joint)->linear.spring, enable, hertz, damping);
}

void read_PhysicsSliderJointSpring(Ref joint, int32_t *enable, float *hertz, float *damping, float *target) {
    physics_joint_read_spring(detail_of(joint)->linear.spring, enable, hertz, damping);
    *target = detail_of(joint)->linear.spring.target;
}

/*: PhysicsSliderJointTwist(joint:slider_joint, enable)
    Lets B turn about the axis too, like a ring on a pole.
    joint: A slider joint.
    enable: True frees the twist. False, as at first, brings it back to zero and holds it.
    @log 444
    @readers
    @3d CreatePhysicsWheelJoint2D
 */
void do_PhysicsSliderJointTwist(Ref joint, int32_t enable) {
    detail_of(joint)->can_twist = enable != 0;
    joint_commit(joint);
}

void read_PhysicsSliderJointTwist(Ref joint, int32_t *enable) {
    *enable = detail_of(joint)->can_twist;
}

/*: PhysicsSliderJointPosition(joint:slider_joint) -> float {length}
    Returns how far B has travelled along the axis since the joint was made.
    joint: A slider joint.
 */
float do_PhysicsSliderJointPosition(Ref joint) {
    return (float)joint_position(joint.world->core, joint_of(joint));
}

/*: PhysicsSliderJointSpeed(joint:slider_joint) -> float {speed}
    Returns how fast B is travelling along the axis, relative to A.
    joint: A slider joint.
 */
float do_PhysicsSliderJointSpeed(Ref joint) {
    return joint_speed(joint.world->core, joint_of(joint));
}

/*: PhysicsSliderJointMotorForce(joint:slider_joint) -> float {force}
    Returns the force that the motor put on B as the last step ended.
    joint: A slider joint.
 */
float do_PhysicsSliderJointMotorForce(Ref joint) {
    return detail_of(joint)->motor_effort;
}
