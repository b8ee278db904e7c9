// Checks joints that came from outside against the rules that commands keep, and links them into the world.
#include "core/dynamics/joints/links.h"
#include "core/dynamics/joints/path.h"

static bool is_within(float value, float low, float high) {
    return value >= low && value <= high;
}

static bool is_effort(float effort) {
    return is_within(effort, 0, JOINT_EFFORT_LIMIT);
}

static bool is_sound_limit(JointLimit limit) {
    return isfinite(limit.lower) && isfinite(limit.upper) && limit.lower <= limit.upper;
}

static bool is_sound_axis(const JointAxis *axis) {
    return is_sound_limit(axis->limit) && isfinite(axis->motor.speed) && is_effort(axis->motor.max_effort) &&
           is_within(axis->spring.hertz, 0, JOINT_HERTZ_LIMIT) &&
           is_within(axis->spring.damping, 0, JOINT_DAMPING_LIMIT) && isfinite(axis->spring.target);
}

static bool is_sound_frame(const World *world, Pose frame) {
    Quat q = frame.rotation;
    return vec3_is_finite(frame.position) && is_within(quat_dot(q, q), 0.999f, 1.001f) &&
           (!world->planar || (frame.position.z == 0 && q.x == 0 && q.y == 0));
}

static bool has_sound_settings(const World *world, const Joint *joint) {
    const JointDetail *detail = joint_read_detail(world, joint);
    return is_sound_frame(world, joint->frames[0]) && is_sound_frame(world, joint->frames[1]) &&
           is_sound_frame(world, detail->offset) && is_sound_axis(&detail->linear) && is_sound_axis(&detail->angular) &&
           is_sound_limit(detail->cone) && is_effort(detail->max_force) && is_effort(detail->max_torque) &&
           is_effort(detail->overload_force) && is_effort(detail->overload_torque) &&
           is_within(detail->correction, 0, 1) && is_within(detail->angle, -3.15f, 3.15f) && isfinite(detail->ratio) &&
           isfinite(detail->total) && (joint->type != JOINT_PULLEY || detail->ratio > 0);
}

// Joints are linked oldest first, so a gear's sources must already be in the set.
static bool has_sound_source(const World *world, const Joint *gear, int32_t index) {
    int32_t id = joint_detail(world, gear)->sources[index];
    if (id < 0 || !id_set_has(&world->joint_ids, id))
        return false;
    const Joint *source = world_joint(world, id);
    return (source->type == JOINT_HINGE || source->type == JOINT_SLIDER) && gear->body[index] == source->body[1] &&
           gear->body[2 + index] == source->body[0];
}

static bool has_sound_ends(const World *world, const Joint *joint) {
    const JointDetail *detail = joint_read_detail(world, joint);
    if (joint->type == JOINT_GEAR)
        return has_sound_source(world, joint, 0) && has_sound_source(world, joint, 1) &&
               detail->sources[0] != detail->sources[1];
    int32_t a = joint->body[0], b = joint->body[1];
    bool is_a_sound = a == NO_ID ? joint->type != JOINT_WHEEL : world_has_body(world, a) && joint->type != JOINT_MOUSE;
    return is_a_sound && world_has_body(world, b) && a != b && joint->body[2] == NO_ID && joint->body[3] == NO_ID &&
           detail->sources[0] == NO_ID && detail->sources[1] == NO_ID;
}

static bool claim_detail(World *world, int32_t id) {
    const Joint *joint = world_joint(world, id);
    if (joint->detail == NO_ID)
        return joint->type == JOINT_BALL;
    if (joint->detail < 0 || joint->detail >= world->joint_details.count || joint_detail(world, joint)->joint != NO_ID)
        return false;
    joint_detail(world, joint)->joint = id;
    return true;
}

static bool rebuild_joint(World *world, int32_t id) {
    if (id < 0 || id >= world->joints.count || id_set_has(&world->joint_ids, id))
        return false;
    Joint *joint = world_joint(world, id);
    if (!joint->alive || joint->type < JOINT_DISTANCE || joint->type >= JOINT_TYPE_LIMIT || !claim_detail(world, id) ||
        !has_sound_ends(world, joint) || !has_sound_settings(world, joint) ||
        (joint->type == JOINT_PATH && !path_rebuild(world, joint_detail(world, joint))))
        return false;
    joint->kernel = (uint8_t)joint_choose_kernel(world, joint);
    id_set_add(&world->joint_ids, id);
    joint_link(world, id);
    return true;
}

bool joints_rebuild(World *world, bool has_caches) {
    if (!id_set_reserve(&world->joint_ids, world->joints.count) ||
        !id_set_reserve(&world->knot_ids, world->path_knots.count)) {
        world->out_of_memory = true;
        return false;
    }
    for (int32_t id = 0; id < world->bodies.count; id++)
        world_body(world, id)->first_joint = NO_ID;
    for (int32_t i = 0; i < world->joint_details.count; i++) {
        world->joint_details.items[i].joint = NO_ID;
        if (!has_caches)
            world->joint_details.items[i].efforts = (JointEfforts){0};
    }
    const IntArray *joints = age_list_ids(&world->joint_order);
    for (int32_t i = 0; i < joints->count; i++)
        if (!rebuild_joint(world, joints->items[i]))
            return false;
    for (int32_t i = 0; i < world->joint_details.count; i++)
        if (world->joint_details.items[i].joint == NO_ID)
            return false;
    for (int32_t id = 0; id < world->path_knots.count; id++)
        if (world_knot(world, id)->alive != id_set_has(&world->knot_ids, id))
            return false;
    for (int32_t id = 0; id < world->joints.count; id++) {
        if (id_set_has(&world->joint_ids, id))
            continue;
        if (world_joint(world, id)->alive)
            return false;
        *world_joint(world, id) = (Joint){0};
    }
    return true;
}
