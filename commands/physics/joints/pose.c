// The joints that hold or draw a body to a pose: weld, motor and mouse joints.
#include "generated/physics/joints/pose.h"

#include "commands/physics/joints/joints.h"

/*: topic Weld, motor and mouse joints */

/*: kind weld_joint of joint
    @noun a weld joint
    @from CreatePhysicsWeldJoint
 */
bool is_weld_joint(Ref joint) {
    return joint_of(joint)->type == JOINT_WELD;
}

/*: kind motor_joint of joint
    @noun a motor joint
    @from CreatePhysicsMotorJoint
 */
bool is_motor_joint(Ref joint) {
    return joint_of(joint)->type == JOINT_MOTOR;
}

/*: kind mouse_joint of joint
    @noun a mouse joint
    @from CreatePhysicsMouseJoint
 */
bool is_mouse_joint(Ref joint) {
    return joint_of(joint)->type == JOINT_MOUSE;
}

/*: CreatePhysicsWeldJoint(a:body?, b:body, x#, y#, z#=0) -> joint
    Holds two bodies together as they are now. For parts that never come apart, several shapes on one body are cheaper.
    a: The first body, or 0 for the world.
    b: The second body.
    x, y, z: [-1e6..1e6] {length} flat(z) Where the weld is, in the world.
    @log 450
    @fails a and b are the same body
    @see PhysicsWeldJointSpring, PhysicsJointOverload
 */
int32_t do_CreatePhysicsWeldJoint(Ref a, Ref b, float x, float y, float z) {
    if (!physics_joint_check_bodies(a, b))
        return 0;
    JointDefinition joint = joint_define_weld(b.world->core, joint_end_id(a), b.id, vec3(x, y, z));
    return physics_joint_add(b.world, &joint);
}

/*: PhysicsWeldJointSpring(joint:weld_joint, hertz#, damping#)
    Makes a weld springy, in position and in rotation.
    joint: A weld joint.
    hertz: [0..10000] {hertz} How often the two bodies would shake on it each second. 0, as at first, is rigid.
    damping: [0..1000] The damping ratio: 0 keeps bouncing, and 1 settles soonest without overshooting.
    @log 451
    @readers
 */
void do_PhysicsWeldJointSpring(Ref joint, float hertz, float damping) {
    physics_joint_set_spring(joint, &detail_of(joint)->linear.spring, hertz > 0, hertz, damping);
}

void read_PhysicsWeldJointSpring(Ref joint, float *hertz, float *damping) {
    *hertz = detail_of(joint)->linear.spring.hertz;
    *damping = detail_of(joint)->linear.spring.damping;
}

/*: CreatePhysicsMotorJoint(a:body?, b:body) -> joint
    Drives B to a pose relative to A, at first the one that it has now, with up to 1000 N and 1000 N m.
    a: The first body, or 0 for the world.
    b: The second body.
    @log 470
    @fails a and b are the same body
    @see PhysicsMotorJointOffset, PhysicsMotorJointStrength
 */
int32_t do_CreatePhysicsMotorJoint(Ref a, Ref b) {
    if (!physics_joint_check_bodies(a, b))
        return 0;
    JointDefinition joint = joint_define_motor(b.world->core, joint_end_id(a), b.id);
    return physics_joint_add(b.world, &joint);
}

/*: PhysicsMotorJointOffset(joint:motor_joint, x#, y#, z#=0, pitch#=0, yaw#=0, roll#=0)
    Sets the pose to drive B to. It is measured in A's axes, from the pose that B had when the joint was made.
    joint: A motor joint.
    x, y, z: [-1e6..1e6] {length} flat(z) How far to move B.
    pitch, yaw, roll: {degrees} flat(pitch,yaw) How far to turn it, about its origin.
    @log 471
    @readers
 */
void do_PhysicsMotorJointOffset(Ref joint, float x, float y, float z, float pitch, float yaw, float roll) {
    detail_of(joint)->offset = (Pose){{x, y, z}, quat_from_euler(pitch, yaw, roll)};
    joint_commit(joint);
}

void read_PhysicsMotorJointOffset(Ref joint, float *x, float *y, float *z, float *pitch, float *yaw, float *roll) {
    Pose offset = detail_of(joint)->offset;
    split_vec3(offset.position, x, y, z);
    split_vec3(quat_to_euler(offset.rotation), pitch, yaw, roll);
}

/*: PhysicsMotorJointStrength(joint:motor_joint, max_force#, max_torque#, correction#=0.3)
    Sets how hard and how quickly a motor joint works.
    joint: A motor joint.
    max_force: [0..1e15] {force} The most force that it may use.
    max_torque: [0..1e15] {torque} The most torque that it may use.
    correction: [0..1] About the share of the way that it goes in each step. At 0 it only brakes, like friction.
    @log 472
    @readers
 */
void do_PhysicsMotorJointStrength(Ref joint, float max_force, float max_torque, float correction) {
    JointDetail *motor = detail_of(joint);
    motor->max_force = max_force;
    motor->max_torque = max_torque;
    motor->correction = correction;
    joint_commit(joint);
}

void read_PhysicsMotorJointStrength(Ref joint, float *max_force, float *max_torque, float *correction) {
    const JointDetail *motor = detail_of(joint);
    *max_force = motor->max_force;
    *max_torque = motor->max_torque;
    *correction = motor->correction;
}

/*: CreatePhysicsMouseJoint(body:body, x#, y#, z#=0) -> joint
    Takes hold of a point of a body, to draw it to a target on a spring: at first 5 hertz, a damping of 0.7, and up to
    1000 N for each kilogram.
    body: The body to hold.
    x, y, z: [-1e6..1e6] {length} flat(z) The point, in the world. It is the first target too.
    @log 480
    @see PhysicsMouseJointTarget, PhysicsMouseJointSpring, DragPhysicsBodies
 */
int32_t do_CreatePhysicsMouseJoint(Ref body, float x, float y, float z) {
    JointDefinition joint = joint_define_mouse(body.world->core, body.id, vec3(x, y, z));
    return physics_joint_add(body.world, &joint);
}

/*: PhysicsMouseJointTarget(joint:mouse_joint, x#, y#, z#=0)
    Sets where a mouse joint draws its point.
    joint: A mouse joint.
    x, y, z: [-1e6..1e6] {length} flat(z) The target, in the world.
    @log 481
    @readers
 */
void do_PhysicsMouseJointTarget(Ref joint, float x, float y, float z) {
    joint_of(joint)->frames[0].position = vec3(x, y, z);
    joint_commit(joint);
}

void read_PhysicsMouseJointTarget(Ref joint, float *x, float *y, float *z) {
    split_vec3(joint_of(joint)->frames[0].position, x, y, z);
}

/*: PhysicsMouseJointSpring(joint:mouse_joint, hertz#, damping#, max_force#)
    Sets how a mouse joint pulls.
    joint: A mouse joint.
    hertz: [0..10000] {hertz} How often the body would bounce on it each second. At 0 it does not pull.
    damping: [0..1000] The damping ratio: 0 keeps bouncing, and 1 settles soonest without overshooting.
    max_force: [0..1e15] {force} The most force that it may use.
    @log 482
    @readers
 */
void do_PhysicsMouseJointSpring(Ref joint, float hertz, float damping, float max_force) {
    detail_of(joint)->max_force = max_force;
    physics_joint_set_spring(joint, &detail_of(joint)->linear.spring, true, hertz, damping);
}

void read_PhysicsMouseJointSpring(Ref joint, float *hertz, float *damping, float *max_force) {
    const JointDetail *mouse = detail_of(joint);
    *hertz = mouse->linear.spring.hertz;
    *damping = mouse->linear.spring.damping;
    *max_force = mouse->max_force;
}
