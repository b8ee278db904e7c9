// The commands that work on a joint of any family, and the checks that the families share.
#include "generated/physics/joints/joints.h"

#include "commands/physics/joints/joints.h"
#include "commands/physics/limits.h"

/*: topic Joints */
/*: const PHYSICS_DISTANCE_JOINT = 1   What PhysicsJointType returns for a distance joint. */
/*: const PHYSICS_BALL_JOINT = 2   What PhysicsJointType returns for a ball joint. */
/*: const PHYSICS_HINGE_JOINT = 3   What PhysicsJointType returns for a hinge joint. */
/*: const PHYSICS_SLIDER_JOINT = 4   What PhysicsJointType returns for a slider joint. */
/*: const PHYSICS_WELD_JOINT = 5   What PhysicsJointType returns for a weld joint. */
/*: const PHYSICS_WHEEL_JOINT = 6   What PhysicsJointType returns for a wheel joint. */
/*: const PHYSICS_MOTOR_JOINT = 7   What PhysicsJointType returns for a motor joint. */
/*: const PHYSICS_MOUSE_JOINT = 8   What PhysicsJointType returns for a mouse joint. */
/*: const PHYSICS_PULLEY_JOINT = 9   What PhysicsJointType returns for a pulley joint. */
/*: const PHYSICS_GEAR_JOINT = 10   What PhysicsJointType returns for a gear joint. */
/*: const PHYSICS_PATH_JOINT = 11   What PhysicsJointType returns for a path joint. */

int32_t physics_joint_add(PhysicsWorld *world, const JointDefinition *definition) {
    if (!physics_check_room(world->core->joint_ids.count, WORLD_JOINT_LIMIT, "joints"))
        return 0;
    // The handle comes first, because making a joint wakes its bodies, which could not be undone.
    JointDefinition made = *definition;
    made.joint.handle = command_new_handle(KIND_JOINT, world, id_set_lowest_absent(&world->core->joint_ids));
    if (made.joint.handle && joint_create(world->core, &made) == NO_ID) {
        handle_free(made.joint.handle);
        return command_fail_memory();
    }
    return made.joint.handle;
}

JointDetail *physics_joint_ensure_detail(Ref joint) {
    JointDetail *detail = joint_ensure_detail(joint.world->core, joint.id);
    if (!detail)
        command_fail_memory();
    return detail;
}

bool physics_joint_check_bodies(Ref a, Ref b) {
    return joint_end_id(a) != b.id ||
           command_fail("a and b are the same body; pass two bodies, or 0 as a to join b to the world");
}

bool physics_joint_check_axis(const char *name, Vec3 *axis) {
    Vec3 size = vec3_abs(*axis);
    float largest = vec3_greatest(size);
    if (largest == 0)
        return command_fail("%s_x, %s_y and %s_z are all 0; give a direction, such as 1,0,0", name, name, name);
    // Dividing first keeps the square of a very short vector from vanishing.
    *axis = vec3_normalize(vec3(axis->x / largest, axis->y / largest, axis->z / largest));
    return true;
}

bool physics_joint_check_spin_axis(const PhysicsWorld *world, const char *name, Vec3 *axis, const char *command_2d) {
    if (world->core->planar && (axis->x != 0 || axis->y != 0 || axis->z <= 0))
        return command_fail("%s_x, %s_y and %s_z must be 0,0,1 in a 2D world, not %g,%g,%g; use %s", name, name, name,
                            (double)axis->x, (double)axis->y, (double)axis->z, command_2d);
    return physics_joint_check_axis(name, axis);
}

bool physics_joint_check_limit(Ref joint, JointLimit wanted, float scale) {
    bool is_distance = joint_of(joint)->type == JOINT_DISTANCE;
    return wanted.lower <= wanted.upper ||
           command_fail("%s (%g) must not be above %s (%g); swap them", is_distance ? "min" : "lower",
                        (double)(wanted.lower * scale), is_distance ? "max" : "upper", (double)(wanted.upper * scale));
}

bool physics_joint_set_limit(Ref joint, JointLimit *limit, JointLimit wanted, float scale) {
    if (!physics_joint_check_limit(joint, wanted, scale))
        return false;
    *limit = wanted;
    joint_commit(joint);
    return true;
}

/*: FreePhysicsJoint(joint:joint)
    Frees a joint, and any gear joint that uses it, and wakes its bodies.
    joint: The joint to free.
    @log 400
    @frees
 */
void do_FreePhysicsJoint(Ref joint) {
    joint_destroy(joint.world->core, joint.id);
}

/*: PhysicsJointType(joint:joint) -> int
    Returns a joint's family: 1 distance, 2 ball, 3 hinge, 4 slider, 5 weld, 6 wheel, 7 motor, 8 mouse, 9 pulley,
    10 gear or 11 path. PHYSICS_HINGE_JOINT and so on name these numbers.
    joint: Any joint.
 */
int32_t do_PhysicsJointType(Ref joint) {
    return (int32_t)joint_of(joint)->type;
}

/*: PhysicsJointBody{A,B}(joint:joint) -> body
    Returns one of a joint's bodies, or 0 for the world. A mouse joint's body is B. A gear joint's A and B are the B
    bodies of its two joints.
    joint: Any joint.
 */
int32_t do_PhysicsJointBodyAB(Ref joint, int32_t which) {
    return body_handle(joint.world, joint_of(joint)->body[which]);
}

/*: PhysicsJointCollide(joint:joint, enable)
    Lets a joint's two bodies collide with each other, which at first they do not.
    joint: Any joint.
    enable: True lets them collide, unless a filter or another joint between them forbids it.
    @log 401
    @readers
 */
void do_PhysicsJointCollide(Ref joint, int32_t enable) {
    joint_set_collide(joint.world->core, joint.id, enable != 0);
}

void read_PhysicsJointCollide(Ref joint, int32_t *enable) {
    *enable = joint_of(joint)->collide;
}

/*: PhysicsJointName(joint:joint, name$)
    Names a joint. The name is saved with its world.
    joint: Any joint.
    name: The name, or "" for none.
    @log 402
    @readers
    @see FindPhysicsJoint
 */
void do_PhysicsJointName(Ref joint, StringView name) {
    physics_set_name(joint.world, NAMED_JOINT, joint.id, name);
}

void read_PhysicsJointName(Ref joint, StringView *name) {
    *name = string_view(world_name(joint.world->core, joint_of(joint)->name));
}

/*: FindPhysicsJoint(world:world, name$) -> joint
    Returns the oldest joint with this name in any letter case, or 0 if there is none.
    world: The world to look in.
    name: A name given with PhysicsJointName.
    @see FindPhysicsBody
 */
int32_t do_FindPhysicsJoint(Ref world, StringView name) {
    int32_t id = physics_find_named(world.world->core, NAMED_JOINT, name);
    return id == NO_ID ? 0 : world_joint(world.world->core, id)->handle;
}

/*: CountPhysicsJoints(world_or_body:world|body) -> int
    Returns how many joints a world or a body has.
    world_or_body: A world, or a body, which counts the gear joints that move it too.
    @see GetPhysicsJoint
 */
int32_t do_CountPhysicsJoints(Ref world_or_body) {
    const World *core = world_or_body.world->core;
    return world_or_body.kind == KIND_WORLD ? core->joint_ids.count : body_of(world_or_body)->joint_count;
}

/*: GetPhysicsJoint(world_or_body:world|body, index) -> joint
    Returns one of a world's or a body's joints, oldest first.
    world_or_body: A world or a body.
    index: From 1 to CountPhysicsJoints.
    @fails index is outside the list
 */
int32_t do_GetPhysicsJoint(Ref world_or_body, int32_t index) {
    World *core = world_or_body.world->core;
    if (!physics_check_index("index", index, do_CountPhysicsJoints(world_or_body), "CountPhysicsJoints"))
        return 0;
    if (world_or_body.kind == KIND_WORLD)
        return world_joint(core, age_list_at(&core->joint_order, index - 1))->handle;
    return world_joint(core, joint_of_body_at(core, world_or_body.id, index - 1))->handle;
}

static bool check_has_frames(Ref joint) {
    return joint_of(joint)->type != JOINT_GEAR ||
           command_fail("joint is a gear joint, which has no frames; pass one of the joints that it couples");
}

/*: PhysicsJointFrame(joint:joint, side, x#, y#, z#, pitch#=0, yaw#=0, roll#=0)
    Sets where a joint is fixed to one of its bodies. The joint is at its zero when its two frames meet. A hinge turns
    about Z, a slider travels along X, and a ball joint twists about X; a wheel travels along A's X and spins about B's Z.
    joint: Any joint but a gear joint.
    side: [0..1] 0 for A, 1 for B.
    x, y, z: [-1e6..1e6] {length} flat(z) The anchor, in that body's own space, or in the world's if it has no body.
    pitch, yaw, roll: {degrees} flat(pitch,yaw) The frame's rotation in that space.
    @log 403
    @fails joint is a gear joint
    @see GetPhysicsJointFrame, PhysicsJointAnchorX
 */
void do_PhysicsJointFrame(Ref joint, int32_t side, float x, float y, float z, float pitch, float yaw, float roll) {
    if (check_has_frames(joint))
        joint_set_frame(joint.world->core, joint.id, side, (Pose){{x, y, z}, quat_from_euler(pitch, yaw, roll)});
}

/*: GetPhysicsJointFrame(joint:joint, side, n) -> float
    Returns part of a frame, in the units that PhysicsJointFrame takes.
    joint: Any joint but a gear joint.
    side: [0..1] 0 for A, 1 for B.
    n: [1..6] 1 x, 2 y, 3 z, 4 pitch, 5 yaw, 6 roll.
    @fails joint is a gear joint
 */
float do_GetPhysicsJointFrame(Ref joint, int32_t side, int32_t n) {
    if (!check_has_frames(joint))
        return 0;
    Pose frame = joint_of(joint)->frames[side];
    return n <= 3 ? vec3_component(frame.position, n - 1) * physics_length_scale(joint.world)
                  : vec3_component(quat_to_euler(frame.rotation), n - 4);
}

/*: PhysicsJointAnchor{X,Y,Z}(joint:joint, side=1) -> float {length}
    Returns where one end of a joint is in the world, for drawing a rope or a spring.
    joint: Any joint.
    side: [0..1] 0 for A, 1 for B.
 */
float do_PhysicsJointAnchorXYZ(Ref joint, int32_t side, int32_t which) {
    return vec3_component(joint_world_frame(joint.world->core, joint_of(joint), side).position, which);
}

/*: PhysicsJointForce{X,Y,Z}(joint:joint) -> float {force}
    Returns the force that a joint put on B as the last step ended, with its motors, springs and limits.
    joint: Any joint.
    @see PhysicsJointOverload
 */
float do_PhysicsJointForceXYZ(Ref joint, int32_t which) {
    return vec3_component(joint_of(joint)->force, which);
}

/*: PhysicsJointTorque{X,Y,Z}(joint:joint) -> float {torque}
    Returns the torque that a joint put on B as the last step ended. It is about the anchor, so it leaves out the moment
    of the joint's force.
    joint: Any joint.
    @see PhysicsJointOverload
 */
float do_PhysicsJointTorqueXYZ(Ref joint, int32_t which) {
    return vec3_component(read_detail_of(joint)->torque, which);
}

/*: PhysicsJointOverload(joint:joint, force#, torque#, breakable=False)
    Asks for a PHYSICS_JOINT_OVERLOAD event in each step in which a joint's reaction passes a threshold. Every substep
    is sampled, so a brief jolt counts even though PhysicsJointForceX never shows it.
    joint: Any joint.
    force: [0..1e15] {force} The threshold, or 0 for none.
    torque: [0..1e15] {torque} The threshold, or 0 for none.
    breakable: True breaks the joint at that moment and frees it, with a PHYSICS_JOINT_BREAK event instead.
    @log 404
    @readers
    @see PhysicsEventJoint
 */
void do_PhysicsJointOverload(Ref joint, float force, float torque, int32_t breakable) {
    JointDetail *target = physics_joint_ensure_detail(joint);
    if (!target)
        return;
    target->overload_force = force;
    target->overload_torque = torque;
    target->breakable = breakable != 0;
    target->ductile_slip = target->ductile_turn = 0;
    joint_commit(joint);
}

void read_PhysicsJointOverload(Ref joint, float *force, float *torque, int32_t *breakable) {
    const JointDetail *source = read_detail_of(joint);
    *force = source->overload_force;
    *torque = source->overload_torque;
    *breakable = source->breakable;
}

/*: PhysicsJointPeakForce(joint:joint) -> float {force}
    Returns the greatest force that a joint bore within its last step: what PhysicsJointOverload compared. It is 0 for a
    joint that had no threshold.
    joint: Any joint.
    @see PhysicsJointOverload, PhysicsEventForce
 */
float do_PhysicsJointPeakForce(Ref joint) {
    return read_detail_of(joint)->peak_force;
}

/*: PhysicsJointPeakTorque(joint:joint) -> float {torque}
    Returns the greatest torque that a joint bore within its last step: what PhysicsJointOverload compared. It is 0 for a
    joint that had no threshold.
    joint: Any joint.
    @see PhysicsJointOverload, PhysicsEventTorque
 */
float do_PhysicsJointPeakTorque(Ref joint) {
    return read_detail_of(joint)->peak_torque;
}
