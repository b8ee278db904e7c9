// Where bodies are and how they move.
#include "generated/physics/motion.h"

#include "commands/physics/bodies.h"
#include "commands/physics/link.h"
#include "core/dynamics/joints/turns.h"
#include "core/scene/scene.h"

void physics_teleport(PhysicsWorld *world, int32_t body, Pose pose) {
    Body *state = world_body(world->core, body);
    Pose before = state->pose, previous = state->previous_pose;
    body_set_pose(world->core, body, pose);
    // What did not change goes on being interpolated, so a body that is steered every frame still glides.
    Vec3 at = pose.position;
    state->previous_pose.position = vec3(at.x == before.position.x ? previous.position.x : at.x,
                                         at.y == before.position.y ? previous.position.y : at.y,
                                         at.z == before.position.z ? previous.position.z : at.z);
    if (quat_equal(pose.rotation, before.rotation))
        state->previous_pose.rotation = previous.rotation;
    link_move_entity(world, body);
}

/*: topic Moving bodies */

/*: PhysicsBodyPosition(body:body, x#, y#, z#=0)
    Teleports a body, keeping its rotation and velocity. The readers give where the last step left it.
    body: The body to move.
    x, y, z: {length} flat(z) Where its origin is in the world.
    @log 130
    @readers PhysicsBodyX PhysicsBodyY PhysicsBodyZ
    @see PhysicsBodyMoveTo, ResetPhysicsBody
 */
void do_PhysicsBodyPosition(Ref body, float x, float y, float z) {
    physics_teleport(body.world, body.id, (Pose){{x, y, z}, body_of(body)->pose.rotation});
}

void read_PhysicsBodyPosition(Ref body, float *x, float *y, float *z) {
    split_vec3(body_of(body)->pose.position, x, y, z);
}

/*: PhysicsBodyRotation(body:body, pitch#, yaw#, roll#)
    Turns a body at once, as RotateEntity would, keeping its position and velocity.
    body: The body to turn.
    pitch, yaw, roll: {degrees} flat(pitch,yaw) Its rotation in the world.
    @log 131
    @in2d PhysicsBodyAngle
    @readers PhysicsBodyPitch PhysicsBodyYaw PhysicsBodyRoll
    @see PhysicsBodyTurnTo, PhysicsBodyQuat
 */
void do_PhysicsBodyRotation(Ref body, float pitch, float yaw, float roll) {
    physics_teleport(body.world, body.id, (Pose){body_of(body)->pose.position, quat_from_euler(pitch, yaw, roll)});
}

void read_PhysicsBodyRotation(Ref body, float *pitch, float *yaw, float *roll) {
    split_vec3(quat_to_euler(body_of(body)->pose.rotation), pitch, yaw, roll);
}

/*: PhysicsBodyQuat(body:body, x#, y#, z#, w#)
    Turns a body at once to a quaternion's rotation.
    body: The body to turn.
    x, y, z, w: flat(x,y) The quaternion. It is normalised, so it must not be all zeros.
    @log 132
    @in2d PhysicsBodyAngle
    @readers
    @fails all four numbers are 0
 */
void do_PhysicsBodyQuat(Ref body, float x, float y, float z, float w) {
    Quat rotation = {x, y, z, w};
    if (quat_dot(rotation, rotation) < 1e-12f)
        command_fail("x, y, z and w are all 0, which is no rotation; pass 0,0,0,1 for an unturned body");
    else
        physics_teleport(body.world, body.id, (Pose){body_of(body)->pose.position, quat_normalize(rotation)});
}

void read_PhysicsBodyQuat(Ref body, float *x, float *y, float *z, float *w) {
    split_vec3(quat_vector(body_of(body)->pose.rotation), x, y, z);
    *w = body_of(body)->pose.rotation.w;
}

// Adds every body that joints tie to those already in `found`. Static bodies are anchors, and end the search.
static bool find_jointed_bodies(const World *core, KeyArray *found, KeyMap *seen) {
    for (int32_t i = 0; i < found->count; i++) {
        int32_t body = (int32_t)found->items[i];
        for (int32_t link = joint_first_of_body(core, body); link != NO_ID;
             link = joint_next_of_body(core, body, link)) {
            const Joint *joint = world_joint(core, link);
            for (int32_t side = 0; side < 2; side++) {
                int32_t other = joint->body[side];
                if (other == NO_ID || key_map_has(seen, (uint64_t)other) ||
                    world_body(core, other)->type == BODY_STATIC)
                    continue;
                if (!ARRAY_PUSH(found, (uint64_t)other) || !key_map_set(seen, (uint64_t)other, 1))
                    return false;
            }
        }
    }
    return true;
}

static void move_together(PhysicsWorld *world, int32_t leader, Pose to, KeyArray *group) {
    Pose from = world_body(world->core, leader)->pose;
    keys_sort(group);
    for (int32_t i = 0; i < group->count; i++) {
        int32_t id = (int32_t)group->items[i];
        Pose pose = pose_mul(to, pose_relative(from, world_body(world->core, id)->pose));
        physics_teleport(world, id, id == leader ? to : (Pose){pose.position, quat_normalize(pose.rotation)});
        body_stop(world->core, id);
    }
    for (int32_t i = 0; i < group->count; i++)
        joints_unwind_from_scenery(world->core, (int32_t)group->items[i]);
}

/*: ResetPhysicsBody(body:body, x#, y#, z#=0, pitch#=0, yaw#=0, roll#=0)
    Teleports a body together with all that is jointed to it, and stops them: how to put a car back on the road.
    Static bodies that it is jointed to stay where they are, and hinges on them forget their whole turns.
    body: The body to place.
    x, y, z: {length} flat(z) Where it goes.
    pitch, yaw, roll: {degrees} flat(pitch,yaw) Its rotation there.
    @log 133
 */
void do_ResetPhysicsBody(Ref body, float x, float y, float z, float pitch, float yaw, float roll) {
    KeyArray group = {0};
    KeyMap seen = {0};
    if (ARRAY_PUSH(&group, (uint64_t)body.id) && key_map_set(&seen, (uint64_t)body.id, 1) &&
        find_jointed_bodies(body.world->core, &group, &seen))
        move_together(body.world, body.id, (Pose){{x, y, z}, quat_from_euler(pitch, yaw, roll)}, &group);
    else
        command_fail_memory();
    ARRAY_FREE(&group);
    key_map_free(&seen);
}

/*: PhysicsBodyMoveTo(body:body, x#, y#, z#=0)
    Sends a body so that it arrives by the end of the next step, pushing and carrying others on the way. A static body
    is there at once.
    body: The body to send, usually a kinematic one.
    x, y, z: {length} flat(z) Where its origin goes.
    @log 134
    @see PhysicsBodyTurnTo, PhysicsBodyPosition
 */
void do_PhysicsBodyMoveTo(Ref body, float x, float y, float z) {
    body_move_to(body.world->core, body.id, vec3(x, y, z));
    link_lead_by_body(body.world, body.id, MOVED_POSITION);
    if (body_of(body)->type == BODY_STATIC)
        link_move_entity(body.world, body.id);
}

/*: PhysicsBodyTurnTo(body:body, pitch#, yaw#, roll#)
    Turns a body the short way round, so that it has this rotation by the end of the next step.
    body: The body to turn, usually a kinematic one.
    pitch, yaw, roll: {degrees} flat(pitch,yaw) The rotation that it reaches.
    @log 135
    @see PhysicsBodyMoveTo
 */
void do_PhysicsBodyTurnTo(Ref body, float pitch, float yaw, float roll) {
    body_turn_to(body.world->core, body.id, quat_from_euler(pitch, yaw, roll));
    link_lead_by_body(body.world, body.id, MOVED_ROTATION);
    if (body_of(body)->type == BODY_STATIC)
        link_move_entity(body.world, body.id);
}

/*: PhysicsBodyVelocity(body:body, x#, y#, z#=0)
    Sets the velocity of a body's centre of mass. A kinematic body keeps it, and a static one ignores it with a warning.
    body: The body to set moving.
    x, y, z: [-1e6..1e6] {speed} flat(z) The velocity in the world.
    @log 136
    @readers
    @see ApplyPhysicsImpulse, PhysicsBodySpeed
 */
void do_PhysicsBodyVelocity(Ref body, float x, float y, float z) {
    physics_check_velocity(body, vec3(x, y, z));
    body_set_linear_velocity(body.world->core, body.id, vec3(x, y, z));
    link_lead_by_body(body.world, body.id, MOVED_POSITION);
}

void read_PhysicsBodyVelocity(Ref body, float *x, float *y, float *z) {
    split_vec3(body_of(body)->linear_velocity, x, y, z);
}

/*: PhysicsBodyAngularVelocity(body:body, x#, y#, z#)
    Sets a body's spin. About +X it takes +Y to +Z, about +Y it takes +Z to +X, and about +Z it takes +X to +Y.
    body: The body to set spinning.
    x, y, z: [-1e6..1e6] {spin} flat(x,y) The spin about each of the world's axes.
    @log 137
    @in2d PhysicsBodySpin
    @readers
 */
void do_PhysicsBodyAngularVelocity(Ref body, float x, float y, float z) {
    physics_check_velocity(body, vec3(x, y, z));
    body_set_angular_velocity(body.world->core, body.id, vec3(x, y, z));
    link_lead_by_body(body.world, body.id, MOVED_ROTATION);
}

void read_PhysicsBodyAngularVelocity(Ref body, float *x, float *y, float *z) {
    split_vec3(body_of(body)->angular_velocity, x, y, z);
}

/*: PhysicsBodySpeed(body:body) -> float {speed}
    Returns how fast a body's centre of mass is moving, in whatever direction.
    body: The body to ask.
 */
float do_PhysicsBodySpeed(Ref body) {
    return vec3_length(body_of(body)->linear_velocity);
}

/*: PhysicsBodyPoint{X,Y,Z}(body:body, x#, y#, z#=0) -> float {length}
    Returns where a point on a body is in the world.
    body: The body that carries the point.
    x, y, z: {length} flat(z) The point, local to the body.
    @see PhysicsBodyLocalX
 */
float do_PhysicsBodyPointXYZ(Ref body, float x, float y, float z, int32_t which) {
    return vec3_component(pose_apply(body_of(body)->pose, vec3(x, y, z)), which);
}

/*: PhysicsBodyLocal{X,Y,Z}(body:body, x#, y#, z#=0) -> float {length}
    Returns where a point in the world is, local to a body.
    body: The body that it is measured from.
    x, y, z: {length} flat(z) The point in the world.
    @see PhysicsBodyPointX
 */
float do_PhysicsBodyLocalXYZ(Ref body, float x, float y, float z, int32_t which) {
    return vec3_component(pose_unapply(body_of(body)->pose, vec3(x, y, z)), which);
}

/*: PhysicsBodyPointVelocity{X,Y,Z}(body:body, x#, y#, z#=0) -> float {speed}
    Returns the velocity of the part of a body that is at a point in the world, its spin included.
    body: The body to ask.
    x, y, z: {length} flat(z) The point in the world.
 */
float do_PhysicsBodyPointVelocityXYZ(Ref body, float x, float y, float z, int32_t which) {
    return vec3_component(body_point_velocity(body_of(body), vec3(x, y, z)), which);
}

/*: PhysicsBodyMin{X,Y,Z}(body:body) -> float {length}
    Returns the least coordinate in the world that a body's shapes reach.
    body: The body to measure. Without shapes it is a point.
    @see PhysicsBodyMaxX
 */
float do_PhysicsBodyMinXYZ(Ref body, int32_t which) {
    return vec3_component(body_bounds(body.world->core, body.id).min, which);
}

/*: PhysicsBodyMax{X,Y,Z}(body:body) -> float {length}
    Returns the greatest coordinate in the world that a body's shapes reach.
    body: The body to measure. Without shapes it is a point.
    @see PhysicsBodyMinX
 */
float do_PhysicsBodyMaxXYZ(Ref body, int32_t which) {
    return vec3_component(body_bounds(body.world->core, body.id).max, which);
}

/*: PhysicsBodyDraw{X,Y,Z}(body:body) -> float {length}
    Returns where to draw a body: between its last two steps after UpdatePhysics, else where it is.
    body: The body to draw.
    @see PhysicsBodyDrawQuatX, PhysicsBodyDrawAngle
 */
float do_PhysicsBodyDrawXYZ(Ref body, int32_t which) {
    return vec3_component(body_draw_pose(body.world->core, body.id).position, which);
}

/*: PhysicsBodyDrawQuat{X,Y,Z,W}(body:body) -> float
    Returns the rotation to draw a body with, as a unit quaternion, interpolated as PhysicsBodyDrawX is.
    body: The body to draw.
 */
float do_PhysicsBodyDrawQuatXYZW(Ref body, int32_t which) {
    Quat rotation = body_draw_pose(body.world->core, body.id).rotation;
    return which == 3 ? rotation.w : vec3_component(quat_vector(rotation), which);
}
