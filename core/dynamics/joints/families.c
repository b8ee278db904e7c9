// The frames and first settings of each family.
#include "core/dynamics/joints/families.h"

static Pose pose_of(const World *world, int32_t body) {
    return body == NO_ID ? POSE_IDENTITY : world_body(world, body)->pose;
}

// Both frames are `frame`, which is in the world.
static JointDefinition define(const World *world, JointType type, int32_t a, int32_t b, Pose frame) {
    Joint joint = {.type = type, .body = {a, b, NO_ID, NO_ID}};
    for (int32_t side = 0; side < 2; side++) {
        joint.frames[side] = pose_relative(pose_of(world, joint.body[side]), frame);
        joint.frames[side].rotation = quat_normalize(joint.frames[side].rotation);
    }
    return (JointDefinition){joint, joint_plain_detail};
}

static JointDefinition define_apart(const World *world, JointType type, int32_t a, int32_t b, Vec3 anchor_a,
                                    Vec3 anchor_b) {
    JointDefinition made = define(world, type, a, b, (Pose){anchor_a, QUAT_IDENTITY});
    made.joint.frames[1].position = pose_unapply(pose_of(world, b), anchor_b);
    return made;
}

// A frame whose X is `axis`. For an axis in the XY plane it is a turn about Z alone, as a planar world needs.
static Pose frame_along(Vec3 anchor, Vec3 axis) {
    Vec3 z = vec3_normalize(vec3_cross(axis, fabsf(axis.z) < 0.9f ? vec3_cross(vec3(0, 0, 1), axis) : vec3(0, 1, 0)));
    return (Pose){anchor, quat_from_matrix((Mat3){axis, vec3_cross(z, axis), z})};
}

JointDefinition joint_define_distance(const World *world, int32_t a, int32_t b, Vec3 anchor_a, Vec3 anchor_b) {
    JointDefinition made = define_apart(world, JOINT_DISTANCE, a, b, anchor_a, anchor_b);
    float length = vec3_distance(anchor_a, anchor_b);
    made.detail.linear.spring.target = made.detail.linear.limit.upper = length;
    return made;
}

JointDefinition joint_define_ball(const World *world, int32_t a, int32_t b, Vec3 anchor, Vec3 twist_axis) {
    return define(world, JOINT_BALL, a, b, frame_along(anchor, twist_axis));
}

JointDefinition joint_define_hinge(const World *world, int32_t a, int32_t b, Vec3 anchor, Vec3 axis) {
    return define(world, JOINT_HINGE, a, b, (Pose){anchor, quat_between(vec3(0, 0, 1), axis)});
}

JointDefinition joint_define_slider(const World *world, int32_t a, int32_t b, Vec3 anchor, Vec3 axis) {
    return define(world, JOINT_SLIDER, a, b, frame_along(anchor, axis));
}

JointDefinition joint_define_weld(const World *world, int32_t a, int32_t b, Vec3 anchor) {
    return define(world, JOINT_WELD, a, b, (Pose){anchor, QUAT_IDENTITY});
}

JointDefinition joint_define_wheel(const World *world, int32_t a, int32_t b, Vec3 anchor, Vec3 suspension, Vec3 axle) {
    Quat rotation = quat_from_matrix((Mat3){suspension, vec3_cross(axle, suspension), axle});
    JointDefinition made = define(world, JOINT_WHEEL, a, b, (Pose){anchor, rotation});
    made.detail.linear.spring = (JointSpring){.enabled = true, .hertz = 1, .damping = 0.7f};
    made.detail.angular.spring = (JointSpring){.hertz = 1, .damping = 0.7f};
    return made;
}

// The offset is measured in A's axes, from where B's origin is now.
JointDefinition joint_define_motor(const World *world, int32_t a, int32_t b) {
    JointDefinition made =
        define(world, JOINT_MOTOR, a, b, (Pose){pose_of(world, b).position, pose_of(world, a).rotation});
    made.detail.max_force = made.detail.max_torque = 1000;
    made.detail.correction = 0.3f;
    return made;
}

JointDefinition joint_define_mouse(const World *world, int32_t body, Vec3 anchor) {
    JointDefinition made = define(world, JOINT_MOUSE, NO_ID, body, (Pose){anchor, QUAT_IDENTITY});
    made.detail.linear.spring = (JointSpring){.enabled = true, .hertz = 5, .damping = 0.7f};
    made.detail.max_force = min_float(1000 * world_body(world, body)->mass, JOINT_EFFORT_LIMIT);
    return made;
}

JointDefinition joint_define_pulley(const World *world, int32_t a, int32_t b, const Vec3 anchors[2],
                                    const Vec3 ground[2], float ratio) {
    JointDefinition made = define_apart(world, JOINT_PULLEY, a, b, anchors[0], anchors[1]);
    made.detail.ground[0] = ground[0];
    made.detail.ground[1] = ground[1];
    made.detail.ratio = ratio;
    return made;
}

// The curve is given in the world, so A's frame is the world's.
JointDefinition joint_define_path(const World *world, int32_t a, int32_t b) {
    JointDefinition made = define(world, JOINT_PATH, a, b, POSE_IDENTITY);
    made.joint.frames[1].position = VEC3_ZERO;
    return made;
}

JointDefinition joint_define_gear(const World *world, int32_t first_source, int32_t second_source, float ratio) {
    const Joint *first = world_joint(world, first_source), *second = world_joint(world, second_source);
    JointDefinition made = {{.type = JOINT_GEAR,
                             .body = {first->body[1], second->body[1], first->body[0], second->body[0]},
                             .frames = {POSE_IDENTITY, POSE_IDENTITY}},
                            joint_plain_detail};
    made.detail.sources[0] = first_source;
    made.detail.sources[1] = second_source;
    made.detail.ratio = ratio;
    return made;
}
