// What the commands of all joint families share.
#pragma once

#include "commands/physics/world.h"
#include "core/dynamics/joints/families.h"

static inline Joint *joint_of(Ref joint) {
    return world_joint(joint.world->core, joint.id);
}

// For a joint of any family but ball, which may have none.
static inline JointDetail *detail_of(Ref joint) {
    return joint_detail(joint.world->core, joint_of(joint));
}

static inline const JointDetail *read_detail_of(Ref joint) {
    return joint_read_detail(joint.world->core, joint_of(joint));
}

// NO_ID for handle 0, the world.
static inline int32_t joint_end_id(Ref body) {
    return body.world ? body.id : NO_ID;
}

// After writing a joint's settings.
static inline void joint_commit(Ref joint) {
    joint_changed(joint.world->core, joint.id);
}

// The new joint's handle, or 0 after command_fail.
int32_t physics_joint_add(PhysicsWorld *world, const JointDefinition *definition);

// The detail of any joint, for writing to, or NULL after command_fail.
JointDetail *physics_joint_ensure_detail(Ref joint);

// Each of these is false after command_fail, and has then changed nothing.
bool physics_joint_check_bodies(Ref a, Ref b);
// Normalises a direction, whose parameters are `name` followed by _x, _y and _z.
bool physics_joint_check_axis(const char *name, Vec3 *axis);
// The same for an axis to turn about. In a 2D world only +Z will do, and the message names `command_2d`.
bool physics_joint_check_spin_axis(const PhysicsWorld *world, const char *name, Vec3 *axis, const char *command_2d);
// `scale` turns the limit's values back to the caller's units, for the message.
bool physics_joint_check_limit(Ref joint, JointLimit wanted, float scale);
// Checks one of the joint's limits, and sets it.
bool physics_joint_set_limit(Ref joint, JointLimit *limit, JointLimit wanted, float scale);

static inline void physics_joint_read_limit(JointLimit limit, int32_t *enable, float *lower, float *upper) {
    *enable = limit.enabled;
    *lower = limit.lower;
    *upper = limit.upper;
}

static inline void physics_joint_set_motor(Ref joint, JointMotor *motor, int32_t enable, float speed,
                                           float max_effort) {
    *motor = (JointMotor){enable != 0, speed, max_effort};
    joint_commit(joint);
}

static inline void physics_joint_read_motor(JointMotor motor, int32_t *enable, float *speed, float *max_effort) {
    *enable = motor.enabled;
    *speed = motor.speed;
    *max_effort = motor.max_effort;
}

static inline void physics_joint_read_spring(JointSpring spring, int32_t *enable, float *hertz, float *damping) {
    *enable = spring.enabled;
    *hertz = spring.hertz;
    *damping = spring.damping;
}

// Leaves the spring's target as it is.
static inline void physics_joint_set_spring(Ref joint, JointSpring *spring, int32_t enable, float hertz,
                                            float damping) {
    *spring = (JointSpring){enable != 0, hertz, damping, spring->target};
    joint_commit(joint);
}
