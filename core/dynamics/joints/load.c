#include "core/dynamics/joints/load.h"

#include "core/dynamics/joints/links.h"
#include "core/dynamics/joints/path.h"
#include "core/dynamics/tuning.h"

float joint_strain(const World *world, const Joint *joint) {
    const Body *body = world_body(world, joint->body[1]);
    float gap = UNNOTICED_GAP;
    if (body->first_shape != NO_ID && UNNOTICED_GAP_SHARE * body->outer_extent < gap)
        gap =
            min_float(UNNOTICED_GAP_SHARE * max_float(body->outer_extent, vec3_length(joint->frames[1].position)), gap);
    return max_float(joint->linear_load / gap, joint_read_detail(world, joint)->angular_load / UNNOTICED_BEND);
}

bool joint_is_rigid(const World *world, const Joint *joint) {
    switch (joint->kernel) {
    case JOINT_KERNEL_SPRING:
        return joint_detail(world, joint)->linear.limit.enabled || joint_is_winch(joint_detail(world, joint));
    case JOINT_KERNEL_WELD: return !(joint_detail(world, joint)->linear.spring.hertz > 0);

    case JOINT_KERNEL_MOUSE:
    case JOINT_KERNEL_PULLEY:
    case JOINT_KERNEL_PATH: return false;
    default: return true;
    }
}

// From a body's centre of mass to where the joint at a place in its ring holds it.
static Vec3 anchor_arm(const World *world, const Body *body, int32_t place) {
    const Joint *joint = world_joint(world, place / JOINT_MAX_BODIES);
    Pose frame = joint->frames[place % JOINT_MAX_BODIES];
    if (joint->type == JOINT_PATH && place % JOINT_MAX_BODIES == 0)
        frame.position = pose_apply(frame, path_point(world, joint_detail(world, joint)->place));
    return vec3_sub(frame.position, body->local_center);
}

bool joints_feel_spin(const World *world, const Body *body) {
    bool is_uneven = body->inertia.x != body->inertia.y || body->inertia.y != body->inertia.z;
    for (int32_t place = body->first_joint; place != NO_ID; place = joint_next_place(world, body, place)) {
        const Joint *joint = world_joint(world, place / JOINT_MAX_BODIES);
        if (joint->type != JOINT_GEAR && vec3_length(anchor_arm(world, body, place)) > UNNOTICED_GAP)
            return true;
    }
    return is_uneven && !world->planar;
}

Mat3 inverse_inertia_add(Mat3 inverse, Vec3 axis, float moment) {
    Vec3 spin = mat3_apply(inverse, axis);
    float factor = -moment / (1 + moment * vec3_dot(axis, spin));
    return (Mat3){vec3_add_scaled(inverse.x, spin, factor * spin.x), vec3_add_scaled(inverse.y, spin, factor * spin.y),
                  vec3_add_scaled(inverse.z, spin, factor * spin.z)};
}

// A pull at the end of an arm is a spring that swings the body toward it: its geometric stiffness (Tournier and others,
// "Stable Constrained Dynamics"). The midpoint rule takes a spring into the mass, times the substep squared, and so does
// this, for the part that is too stiff for the substeps to follow. It acts across the arm: a bead still spins on its cord.
JointPull joints_pull_on(const World *world, const Body *body, float substep) {
    Vec3 hardest = VEC3_ZERO;
    float most = 0, needed = 0;
    for (int32_t place = body->first_joint; place != NO_ID; place = joint_next_place(world, body, place)) {
        const Joint *joint = world_joint(world, place / JOINT_MAX_BODIES);
        if (joint->type == JOINT_GEAR)
            continue;
        Vec3 arm = anchor_arm(world, body, place);
        float squared = vec3_length_squared(arm);
        float moment = max_float(sqrtf(squared * vec3_length_squared(joint->force)) * substep * substep,
                                 LEAST_INERTIA_SHARE * body->mass * squared);
        needed += moment;
        if (moment > most) {
            most = moment;
            hardest = arm;
        }
    }
    return (JointPull){hardest, needed};
}

Mat3 joints_steady_inertia(const Body *body, Mat3 inverse, JointPull pull) {
    float needed = pull.inertia;
    Vec3 along = quat_rotate(body->pose.rotation, vec3_normalize(pull.arm)), across = vec3_perpendicular(along);
    // Rounding would swamp the smaller part of a more uneven inertia, so there is a limit to how free the spin can be.
    float least = max_float(LEAST_INERTIA_SHARE * needed - vec3_least(body->inertia), 0);
    Mat3 even = mat3_scale(inverse, vec3_least(body->inertia) / (vec3_least(body->inertia) + least));
    float own = symmetric3_across(symmetric3_of(even), along);
    if (!(needed * own > 1))
        return even;
    return inverse_inertia_add(inverse_inertia_add(even, across, needed - 1 / own), vec3_cross(along, across),
                               needed - 1 / own);
}
