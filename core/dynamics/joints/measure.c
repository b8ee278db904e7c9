// Reads a joint's positions and speeds from its bodies as they stand, so the readings are right at once after any
// change, not only after a step.
#include "core/base/elementary.h"
#include "core/dynamics/joints/families.h"
#include "core/dynamics/joints/path.h"

Pose joint_world_frame(const World *world, const Joint *joint, int32_t side) {
    if (joint->type == JOINT_GEAR) {
        joint = world_joint(world, joint_detail(world, joint)->sources[side]);
        side = 1;
    }
    int32_t body = joint->body[side];
    Pose frame = joint->frames[side];
    if (joint->type == JOINT_PATH && side == 0)
        frame = pose_mul(frame, path_sample(world, path_place_of(world, joint)).frame);
    return body == NO_ID ? frame : pose_mul(world_body(world, body)->pose, frame);
}

// B's frame as A's sees it, its rotation the short way round.
static Pose relative_frame(const World *world, const Joint *joint) {
    Pose relative = pose_relative(joint_world_frame(world, joint, 0), joint_world_frame(world, joint, 1));
    Quat q = relative.rotation;
    return (Pose){relative.position, q.w < 0 ? (Quat){-q.x, -q.y, -q.z, -q.w} : q};
}

static float angle_about_z(const World *world, const Joint *hinge) {
    Quat relative = relative_frame(world, hinge).rotation;
    return 2 * atan2_float(relative.z, relative.w);
}

// The turns that a hinge has made since it was last counted, if it went the short way round to `angle`.
static double new_turns(const JointDetail *hinge, float angle) {
    return floor((double)(hinge->angle - angle) / (2 * PI_DOUBLE) + 0.5);
}

void joint_add_turns(JointDetail *hinge, double turns, float angle) {
    double sum = hinge->turns + turns;
    if (!(fabs(sum) <= INT32_MAX))
        return;
    hinge->turns = (int32_t)sum;
    hinge->angle = angle;
}

void joint_count_turns(const World *world, const Joint *hinge) {
    JointDetail *detail = joint_detail(world, hinge);
    float angle = angle_about_z(world, hinge);
    joint_add_turns(detail, new_turns(detail, angle), angle);
}

double joint_position(const World *world, const Joint *joint) {
    if (joint->type == JOINT_PATH)
        return path_distance(world, path_place_of(world, joint));
    if (joint->type == JOINT_HINGE) {
        float angle = angle_about_z(world, joint);
        const JointDetail *detail = joint_detail(world, joint);
        return 2 * PI_DOUBLE * (detail->turns + new_turns(detail, angle)) + (double)angle;
    }
    Vec3 gap = relative_frame(world, joint).position;
    return (double)(joint->type == JOINT_DISTANCE ? vec3_length(gap) : gap.x);
}

static Vec3 velocity_at(const World *world, int32_t body, Vec3 point) {
    return body == NO_ID ? VEC3_ZERO : body_point_velocity(world_body(world, body), point);
}

static Vec3 angular_velocity_of(const World *world, int32_t body) {
    return body == NO_ID ? VEC3_ZERO : world_body(world, body)->angular_velocity;
}

float joint_speed(const World *world, const Joint *joint) {
    Pose a = joint_world_frame(world, joint, 0), b = joint_world_frame(world, joint, 1);
    if (joint->type == JOINT_HINGE || joint->type == JOINT_WHEEL) {
        Vec3 spin = vec3_sub(angular_velocity_of(world, joint->body[1]), angular_velocity_of(world, joint->body[0]));
        return quat_unrotate(b.rotation, spin).z;
    }
    Vec3 velocity =
        vec3_sub(velocity_at(world, joint->body[1], b.position), velocity_at(world, joint->body[0], b.position));
    if (joint->type == JOINT_DISTANCE)
        return vec3_dot(velocity, vec3_normalize(vec3_sub(b.position, a.position)));
    return quat_unrotate(a.rotation, velocity).x;
}

static double coupled_part(const World *world, const Joint *joint, int32_t side) {
    if (joint->type == JOINT_GEAR)
        return joint_position(world, world_joint(world, joint_detail(world, joint)->sources[side]));
    return (double)vec3_distance(joint_world_frame(world, joint, side).position,
                                 joint_detail(world, joint)->ground[side]);
}

double joint_coupled_total(const World *world, const Joint *joint) {
    return coupled_part(world, joint, 0) + (double)joint_detail(world, joint)->ratio * coupled_part(world, joint, 1);
}

float joint_steering_angle(const World *world, const Joint *wheel) {
    Vec3 axle = quat_rotate(relative_frame(world, wheel).rotation, vec3(0, 0, 1));
    return atan2_float(axle.y, axle.z);
}

float joint_cone_angle(const World *world, const Joint *ball) {
    Vec3 axis = quat_rotate(relative_frame(world, ball).rotation, vec3(1, 0, 0));
    return atan2_float(sqrtf(axis.y * axis.y + axis.z * axis.z), axis.x);
}

float joint_twist_angle(const World *world, const Joint *ball) {
    Quat relative = relative_frame(world, ball).rotation;
    return 2 * atan2_float(relative.x, relative.w);
}
