// Ball joints, which with limits are cone-twist joints.
#include "generated/physics/joints/ball.h"

#include "commands/physics/joints/joints.h"

/*: topic Ball joints */

/*: kind ball_joint of joint
    @noun a ball joint
    @from CreatePhysicsBallJoint
 */
bool is_ball_joint(Ref joint) {
    return joint_of(joint)->type == JOINT_BALL;
}

/*: CreatePhysicsBallJoint(a:body?, b:body, x#, y#, z#, axis_x#=1, axis_y#=0, axis_z#=0) -> joint
    Pins two bodies together at a point, about which they turn freely. With limits it is a shoulder or a hip.
    a: The first body, or 0 for the world.
    b: The second body.
    x, y, z: [-1e6..1e6] {length} flat(z) The point, in the world.
    axis_x, axis_y, axis_z: flat(axis_z) The twist axis and the middle of the cone, such as the direction of a limb.
    @log 420
    @fails a and b are the same body
    @fails the axis is 0,0,0
    @see PhysicsBallJointConeLimit, PhysicsBallJointTwistLimit, PhysicsBallJointFriction
 */
int32_t do_CreatePhysicsBallJoint(Ref a, Ref b, float x, float y, float z, float axis_x, float axis_y, float axis_z) {
    Vec3 axis = {axis_x, axis_y, axis_z};
    if (!physics_joint_check_bodies(a, b) || !physics_joint_check_axis("axis", &axis))
        return 0;
    JointDefinition joint = joint_define_ball(b.world->core, joint_end_id(a), b.id, vec3(x, y, z), axis);
    return physics_joint_add(b.world, &joint);
}

/*: PhysicsBallJointConeLimit(joint:ball_joint, enable, angle#)
    Keeps B's twist axis within a cone about A's.
    joint: A ball joint.
    enable: True turns it on.
    angle: [0..3.141593] {radians} From the middle of the cone to its side.
    @log 421
    @readers
 */
void do_PhysicsBallJointConeLimit(Ref joint, int32_t enable, float angle) {
    if (physics_joint_ensure_detail(joint))
        physics_joint_set_limit(joint, &detail_of(joint)->cone, (JointLimit){enable != 0, 0, angle}, 1);
}

void read_PhysicsBallJointConeLimit(Ref joint, int32_t *enable, float *angle) {
    *enable = read_detail_of(joint)->cone.enabled;
    *angle = read_detail_of(joint)->cone.upper;
}

/*: PhysicsBallJointTwistLimit(joint:ball_joint, enable, lower#, upper#)
    Limits how far B turns about its twist axis.
    joint: A ball joint.
    enable: True turns it on.
    lower: [-3.141593..3.141593] {radians} The least twist.
    upper: [-3.141593..3.141593] {radians} The greatest, which is not below `lower`.
    @log 422
    @fails lower is above upper
    @readers
    @3d PhysicsBallJointConeLimit
 */
void do_PhysicsBallJointTwistLimit(Ref joint, int32_t enable, float lower, float upper) {
    JointLimit limit = {enable != 0, lower, upper};
    if (physics_joint_check_limit(joint, limit, 1) && physics_joint_ensure_detail(joint))
        physics_joint_set_limit(joint, &detail_of(joint)->angular.limit, limit, 1);
}

void read_PhysicsBallJointTwistLimit(Ref joint, int32_t *enable, float *lower, float *upper) {
    physics_joint_read_limit(read_detail_of(joint)->angular.limit, enable, lower, upper);
}

/*: PhysicsBallJointFriction(joint:ball_joint, torque#)
    Makes the joint stiff: it resists turning in any direction with up to this torque.
    joint: A ball joint.
    torque: [0..1e15] {torque} 0 at first.
    @log 423
    @readers
 */
void do_PhysicsBallJointFriction(Ref joint, float torque) {
    if (!physics_joint_ensure_detail(joint))
        return;
    detail_of(joint)->max_torque = torque;
    joint_commit(joint);
}

void read_PhysicsBallJointFriction(Ref joint, float *torque) {
    *torque = read_detail_of(joint)->max_torque;
}

/*: PhysicsBallJointSpring(joint:ball_joint, enable, hertz#, damping#, max_torque#=0)
    Turns B toward a target, as a muscle does. While it is on, it takes the place of the joint's friction.
    joint: A ball joint.
    enable: True turns it on.
    hertz: [0..10000] {hertz} How often the two bodies would swing on it each second.
    damping: [0..1000] The damping ratio: 0 keeps swinging, and 1 settles soonest without overshooting.
    max_torque: [0..1e15] {torque} The most torque that it may use, or 0 for no limit.
    @log 645
    @readers
    @see PhysicsBallJointTarget
 */
void do_PhysicsBallJointSpring(Ref joint, int32_t enable, float hertz, float damping, float max_torque) {
    if (!physics_joint_ensure_detail(joint))
        return;
    detail_of(joint)->max_drive_torque = max_torque;
    physics_joint_set_spring(joint, &detail_of(joint)->drive, enable, hertz, damping);
}

void read_PhysicsBallJointSpring(Ref joint, int32_t *enable, float *hertz, float *damping, float *max_torque) {
    physics_joint_read_spring(read_detail_of(joint)->drive, enable, hertz, damping);
    *max_torque = read_detail_of(joint)->max_drive_torque;
}

/*: PhysicsBallJointTarget(joint:ball_joint, pitch#, yaw#, roll#)
    Sets the rotation that the joint's spring turns B to. It is measured in A's axes, from the pose that B had when the
    joint was made.
    joint: A ball joint.
    pitch, yaw, roll: {degrees} flat(pitch,yaw) How far to turn B; 0,0,0 at first.
    @log 646
    @readers
    @see PhysicsBallJointSpring
 */
void do_PhysicsBallJointTarget(Ref joint, float pitch, float yaw, float roll) {
    if (!physics_joint_ensure_detail(joint))
        return;
    detail_of(joint)->offset.rotation = quat_from_euler(pitch, yaw, roll);
    joint_commit(joint);
}

void read_PhysicsBallJointTarget(Ref joint, float *pitch, float *yaw, float *roll) {
    split_vec3(quat_to_euler(read_detail_of(joint)->offset.rotation), pitch, yaw, roll);
}

/*: PhysicsBallJointConeAngle(joint:ball_joint) -> float {radians}
    Returns the angle between B's twist axis and A's.
    joint: A ball joint.
 */
float do_PhysicsBallJointConeAngle(Ref joint) {
    return joint_cone_angle(joint.world->core, joint_of(joint));
}

/*: PhysicsBallJointTwistAngle(joint:ball_joint) -> float {radians}
    Returns how far B has turned about its twist axis, within half a turn either way.
    joint: A ball joint.
 */
float do_PhysicsBallJointTwistAngle(Ref joint) {
    return joint_twist_angle(joint.world->core, joint_of(joint));
}
