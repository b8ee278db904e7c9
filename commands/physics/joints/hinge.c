// Hinge joints, in 3D and in 2D.
#include "generated/physics/joints/hinge.h"

#include "commands/physics/joints/joints.h"

/*: topic Hinge joints */

/*: kind hinge_joint of joint
    @noun a hinge joint
    @from CreatePhysicsHingeJoint
 */
bool is_hinge_joint(Ref joint) {
    return joint_of(joint)->type == JOINT_HINGE;
}

/*: CreatePhysicsHingeJoint(a:body?, b:body, x#, y#, z#, axis_x#=0, axis_y#=1, axis_z#=0) -> joint
    Lets B turn about one axis of A, like a door.
    a: The first body, or 0 for the world.
    b: The second body.
    x, y, z: [-1e6..1e6] {length} flat(z) A point on the axis, in the world.
    axis_x, axis_y, axis_z: The direction of the axis.
    @log 430
    @fails a and b are the same body
    @fails the axis is 0,0,0, or is not along +Z in a 2D world
    @in2d CreatePhysicsHingeJoint2D
    @see CreatePhysicsHingeJoint2D, PhysicsHingeJointLimit, PhysicsHingeJointMotor, PhysicsHingeJointSpring
 */
int32_t do_CreatePhysicsHingeJoint(Ref a, Ref b, float x, float y, float z, float axis_x, float axis_y, float axis_z) {
    Vec3 axis = {axis_x, axis_y, axis_z};
    if (!physics_joint_check_bodies(a, b) ||
        !physics_joint_check_spin_axis(b.world, "axis", &axis, "CreatePhysicsHingeJoint2D"))
        return 0;
    JointDefinition joint = joint_define_hinge(b.world->core, joint_end_id(a), b.id, vec3(x, y, z), axis);
    return physics_joint_add(b.world, &joint);
}

/*: CreatePhysicsHingeJoint2D(a:body?, b:body, x#, y#) -> joint
    Pins two bodies of a 2D world together at a point. A positive angle is clockwise.
    a: The first body, or 0 for the world.
    b: The second body.
    x, y: [-1e6..1e6] {length} The point, in the world.
    @log 431
    @fails a and b are the same body
    @2d CreatePhysicsHingeJoint
    @see PhysicsHingeJointLimit, PhysicsHingeJointMotor, PhysicsHingeJointSpring
 */
int32_t do_CreatePhysicsHingeJoint2D(Ref a, Ref b, float x, float y) {
    return do_CreatePhysicsHingeJoint(a, b, x, y, 0, 0, 0, 1);
}

/*: PhysicsHingeJointLimit(joint:hinge_joint, enable, lower#, upper#)
    Keeps the angle within a range, which may span many turns.
    joint: A hinge joint.
    enable: True turns it on.
    lower: {radians} The least angle.
    upper: {radians} The greatest, which is not below `lower`.
    @log 432
    @fails lower is above upper
    @readers
 */
void do_PhysicsHingeJointLimit(Ref joint, int32_t enable, float lower, float upper) {
    physics_joint_set_limit(joint, &detail_of(joint)->angular.limit, (JointLimit){enable != 0, lower, upper}, 1);
}

void read_PhysicsHingeJointLimit(Ref joint, int32_t *enable, float *lower, float *upper) {
    physics_joint_read_limit(detail_of(joint)->angular.limit, enable, lower, upper);
}

/*: PhysicsHingeJointMotor(joint:hinge_joint, enable, speed#, max_torque#)
    Turns B at a speed. At speed 0 it is a brake, or friction.
    joint: A hinge joint.
    enable: True turns it on.
    speed: {spin} The speed to reach, relative to A.
    max_torque: [0..1e15] {torque} The most torque that it may use.
    @log 433
    @readers
 */
void do_PhysicsHingeJointMotor(Ref joint, int32_t enable, float speed, float max_torque) {
    physics_joint_set_motor(joint, &detail_of(joint)->angular.motor, enable, speed, max_torque);
}

void read_PhysicsHingeJointMotor(Ref joint, int32_t *enable, float *speed, float *max_torque) {
    physics_joint_read_motor(detail_of(joint)->angular.motor, enable, speed, max_torque);
}

/*: PhysicsHingeJointSpring(joint:hinge_joint, enable, hertz#, damping#, target#=0)
    Draws the hinge to an angle.
    joint: A hinge joint.
    enable: True turns it on.
    hertz: [0..10000] {hertz} How often the two bodies would swing to and fro on it each second.
    damping: [0..1000] The damping ratio: 0 keeps bouncing, and 1 settles soonest without overshooting.
    target: {radians} The angle at which it rests.
    @log 434
    @readers
 */
void do_PhysicsHingeJointSpring(Ref joint, int32_t enable, float hertz, float damping, float target) {
    detail_of(joint)->angular.spring.target = target;
    physics_joint_set_spring(joint, &detail_of(joint)->angular.spring, enable, hertz, damping);
}

void read_PhysicsHingeJointSpring(Ref joint, int32_t *enable, float *hertz, float *damping, float *target) {
    physics_joint_read_spring(detail_of(joint)->angular.spring, enable, hertz, damping);
    *target = detail_of(joint)->angular.spring.target;
}

/*: PhysicsHingeJointAngle(joint:hinge_joint) -> float {radians}
    Returns how far B has turned relative to A since the joint was made, counting whole turns.
    joint: A hinge joint.
 */
float do_PhysicsHingeJointAngle(Ref joint) {
    return (float)joint_position(joint.world->core, joint_of(joint));
}

/*: PhysicsHingeJointSpeed(joint:hinge_joint) -> float {spin}
    Returns how fast B is turning relative to A.
    joint: A hinge joint.
 */
float do_PhysicsHingeJointSpeed(Ref joint) {
    return joint_speed(joint.world->core, joint_of(joint));
}

/*: PhysicsHingeJointMotorTorque(joint:hinge_joint) -> float {torque}
    Returns the torque that the motor put on B as the last step ended.
    joint: A hinge joint.
 */
float do_PhysicsHingeJointMotorTorque(Ref joint) {
    return detail_of(joint)->motor_effort;
}
