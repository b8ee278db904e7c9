// The joints that tie one motion to another: pulleys and gears.
#include "generated/physics/joints/coupling.h"

#include "commands/physics/joints/joints.h"

/*: topic Pulleys and gears */

/*: kind pulley_joint of joint
    @noun a pulley joint
    @from CreatePhysicsPulleyJoint
 */
bool is_pulley_joint(Ref joint) {
    return joint_of(joint)->type == JOINT_PULLEY;
}

/*: kind gear_joint of joint
    @noun a gear joint
    @from CreatePhysicsGearJoint
 */
bool is_gear_joint(Ref joint) {
    return joint_of(joint)->type == JOINT_GEAR;
}

#define LEAST_RATIO 0.0001f

/*: CreatePhysicsPulleyJoint(a:body?, b:body, ax#, ay#, az#, bx#, by#, bz#, gax#, gay#, gaz#, gbx#, gby#, gbz#, ratio#=1) -> joint
    Hangs two bodies on a rope over two wheels that are fixed in the world. A's length plus `ratio` times B's stays as
    it is now, so the rope never goes slack. A body that is hauled up to its wheel stops there.
    a: The first body, or 0 for the world.
    b: The second body.
    ax, ay, az: [-1e6..1e6] {length} flat(az) Where the rope is tied to A, in the world.
    bx, by, bz: [-1e6..1e6] {length} flat(bz) Where it is tied to B.
    gax, gay, gaz: [-1e6..1e6] {length} flat(gaz) A's wheel, at least a centimetre from where the rope is tied.
    gbx, gby, gbz: [-1e6..1e6] {length} flat(gbz) B's wheel, likewise.
    ratio: [0.0001..10000] A moves this many times as far as B, and B feels this many times the force.
    @log 490
    @fails a and b are the same body
    @fails a wheel is less than a centimetre from where its rope is tied
 */
int32_t do_CreatePhysicsPulleyJoint(Ref a, Ref b, float ax, float ay, float az, float bx, float by, float bz, float gax,
                                    float gay, float gaz, float gbx, float gby, float gbz, float ratio) {
    Vec3 anchors[2] = {{ax, ay, az}, {bx, by, bz}}, ground[2] = {{gax, gay, gaz}, {gbx, gby, gbz}};
    static const char *const names[2] = {"gax,gay,gaz and ax,ay,az", "gbx,gby,gbz and bx,by,bz"};
    if (!physics_joint_check_bodies(a, b))
        return 0;
    for (int32_t side = 0; side < 2; side++)
        if (vec3_distance(anchors[side], ground[side]) < PULLEY_LEAST_LENGTH)
            return command_fail("%s are less than a centimetre apart; put the wheel above where the rope is tied",
                                names[side]);
    JointDefinition joint = joint_define_pulley(b.world->core, joint_end_id(a), b.id, anchors, ground, ratio);
    return physics_joint_add(b.world, &joint);
}

/*: PhysicsPulleyJointLength{A,B}(joint:pulley_joint) -> float {length}
    Returns the length of rope between one body and its wheel.
    joint: A pulley joint.
 */
float do_PhysicsPulleyJointLengthAB(Ref joint, int32_t which) {
    return vec3_distance(joint_world_frame(joint.world->core, joint_of(joint), which).position,
                         detail_of(joint)->ground[which]);
}

/*: CreatePhysicsGearJoint(joint_a:hinge_joint|slider_joint, joint_b:hinge_joint|slider_joint, ratio#=1) -> joint
    Couples two joints, so that the first's position plus `ratio` times the second's stays as it is now. Positions are
    radians and metres, in a 2D world too. A joint may be in any number of gear joints; freeing it frees them.
    joint_a, joint_b: Two different joints, each a hinge or a slider.
    ratio: [-10000..10000] The first moves this many times as fast, the other way if it is positive. Not 0.
    @log 491
    @fails joint_a and joint_b are the same joint
    @fails ratio is within 0.0001 of 0
 */
int32_t do_CreatePhysicsGearJoint(Ref joint_a, Ref joint_b, float ratio) {
    if (joint_a.id == joint_b.id)
        return command_fail("joint_a and joint_b are the same joint; pass two hinges or sliders");
    if (fabsf(ratio) < LEAST_RATIO)
        return command_fail(
            "ratio must be at least %g either side of 0, not %g; note that 1/2 is 0 in BASIC, and 1.0/2 is not",
            (double)LEAST_RATIO, (double)ratio);
    JointDefinition joint = joint_define_gear(joint_a.world->core, joint_a.id, joint_b.id, ratio);
    return physics_joint_add(joint_a.world, &joint);
}

/*: PhysicsJointRatio(joint:pulley_joint|gear_joint) -> float
    Returns the ratio that a pulley or a gear joint was made with.
    joint: A pulley or a gear joint.
 */
float do_PhysicsJointRatio(Ref joint) {
    return detail_of(joint)->ratio;
}

/*: PhysicsGearJointJoint{A,B}(joint:gear_joint) -> joint
    Returns one of the joints that a gear joint couples.
    joint: A gear joint.
 */
int32_t do_PhysicsGearJointJointAB(Ref joint, int32_t which) {
    return world_joint(joint.world->core, detail_of(joint)->sources[which])->handle;
}
