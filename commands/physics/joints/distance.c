// Distance joints: rods, springs and ropes.
#include "generated/physics/joints/distance.h"

#include "commands/physics/joints/joints.h"

/*: topic Distance joints */

/*: kind distance_joint of joint
    @noun a distance joint
    @from CreatePhysicsDistanceJoint
 */
bool is_distance_joint(Ref joint) {
    return joint_of(joint)->type == JOINT_DISTANCE;
}

/*: CreatePhysicsDistanceJoint(a:body?, b:body, ax#, ay#, az#, bx#, by#, bz#) -> joint
    Keeps a point on each body as far apart as they are now, like a rod with a ball joint at each end.
    a: The first body, or 0 for the world.
    b: The second body.
    ax, ay, az: [-1e6..1e6] {length} flat(az) The point on A, in the world.
    bx, by, bz: [-1e6..1e6] {length} flat(bz) The point on B, at least a millimetre away.
    @log 410
    @fails a and b are the same body
    @fails the two points are less than a millimetre apart
    @see PhysicsDistanceJointSpring, PhysicsDistanceJointLimit
 */
int32_t do_CreatePhysicsDistanceJoint(Ref a, Ref b, float ax, float ay, float az, float bx, float by, float bz) {
    if (!physics_joint_check_bodies(a, b))
        return 0;
    if (vec3_distance(vec3(ax, ay, az), vec3(bx, by, bz)) < JOINT_LEAST_LENGTH)
        return command_fail(
            "ax,ay,az and bx,by,bz are the same point; move them apart, or pin the bodies together with %s",
            b.world->core->planar ? "CreatePhysicsHingeJoint2D" : "CreatePhysicsBallJoint");
    JointDefinition joint =
        joint_define_distance(b.world->core, joint_end_id(a), b.id, vec3(ax, ay, az), vec3(bx, by, bz));
    return physics_joint_add(b.world, &joint);
}

/*: PhysicsDistanceJointLength(joint:distance_joint, length#)
    Sets the length of the rod, or the length at which the spring rests.
    joint: A distance joint.
    length: [0.001..1e6] {length} The length.
    @log 411
    @readers
    @see PhysicsDistanceJointDistance
 */
void do_PhysicsDistanceJointLength(Ref joint, float length) {
    detail_of(joint)->linear.spring.target = length;
    joint_commit(joint);
}

void read_PhysicsDistanceJointLength(Ref joint, float *length) {
    *length = detail_of(joint)->linear.spring.target;
}

/*: PhysicsDistanceJointLimit(joint:distance_joint, enable, min#, max#)
    Keeps the length within a range. While the spring is off, the joint is still a rod, of the nearest length allowed.
    joint: A distance joint.
    enable: True turns it on.
    min: [0..1e6] {length} The shortest length.
    max: [0..1e6] {length} The longest, which is not below `min`.
    @log 412
    @fails min is above max
    @readers
 */
void do_PhysicsDistanceJointLimit(Ref joint, int32_t enable, float min, float max) {
    physics_joint_set_limit(joint, &detail_of(joint)->linear.limit, (JointLimit){enable != 0, min, max},
                            physics_length_scale(joint.world));
}

void read_PhysicsDistanceJointLimit(Ref joint, int32_t *enable, float *min, float *max) {
    physics_joint_read_limit(detail_of(joint)->linear.limit, enable, min, max);
}

/*: PhysicsDistanceJointSpring(joint:distance_joint, enable, hertz#, damping#)
    Turns the rod into a spring. At 0 hertz it does not pull at all, so with a limit it is a rope.
    joint: A distance joint.
    enable: True turns it on.
    hertz: [0..10000] {hertz} How often the two bodies would bounce on it each second.
    damping: [0..1000] The damping ratio: 0 keeps bouncing, and 1 settles soonest without overshooting.
    @log 413
    @readers
 */
void do_PhysicsDistanceJointSpring(Ref joint, int32_t enable, float hertz, float damping) {
    physics_joint_set_spring(joint, &detail_of(joint)->linear.spring, enable, hertz, damping);
}

void read_PhysicsDistanceJointSpring(Ref joint, int32_t *enable, float *hertz, float *damping) {
    physics_joint_read_spring(detail_of(joint)->linear.spring, enable, hertz, damping);
}

/*: PhysicsDistanceJointMotor(joint:distance_joint, enable, speed#, max_force#)
    Makes a winch, which changes the length and gives the load real speed. At speed 0 it is a brake. On a rope it only
    pulls, and takes in any slack. With a spring above 0 hertz, the two act side by side.
    joint: A distance joint.
    enable: True turns it on. Turned off, a rod keeps the length that it has reached.
    speed: {speed} Positive pays out, and negative hauls in.
    max_force: [0..1e15] {force} The most force that it may use; a heavier load pulls it out.
    @log 644
    @readers
    @see PhysicsDistanceJointLimit
 */
void do_PhysicsDistanceJointMotor(Ref joint, int32_t enable, float speed, float max_force) {
    physics_joint_set_motor(joint, &detail_of(joint)->linear.motor, enable, speed, max_force);
}

void read_PhysicsDistanceJointMotor(Ref joint, int32_t *enable, float *speed, float *max_force) {
    physics_joint_read_motor(detail_of(joint)->linear.motor, enable, speed, max_force);
}

/*: PhysicsDistanceJointDistance(joint:distance_joint) -> float {length}
    Returns how far apart the two points are now.
    joint: A distance joint.
 */
float do_PhysicsDistanceJointDistance(Ref joint) {
    return (float)joint_position(joint.world->core, joint_of(joint));
}
