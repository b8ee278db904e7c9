#include "core/dynamics/joints/load.h"

#include "core/dynamics/joints/links.h"

// How far a joint may give way unnoticed: in metres, as a share of a small body's reach, and in radians.
#define UNNOTICED_GAP 0.001f
#define UNNOTICED_SHARE 0.01f
#define UNNOTICED_BEND 0.004f

// A body's inertia is at least this share of what its mass has about its farthest anchor. With less, rounding swamps
// the smaller part of a joint's compliance; and a pendulum's period changes by only half this share.
#define LEAST_INERTIA_SHARE 1e-4f
// A force at the end of an arm is a spring that turns the body toward it: its geometric stiffness (Tournier and others,
// "Stable Constrained Dynamics"). The body is given enough inertia to take this many substeps for a radian of that
// swing, or a thin link in a taut chain would swing faster than the substeps could follow, and tear the chain apart.
#define SUBSTEPS_PER_RADIAN 2.0f

// A body this many times as heavy as another hardly answers to it.
#define FAR_HEAVIER 20.0f

float joint_strain(const World *world, const Joint *joint) {
    const Body *body = world_body(world, joint->body[1]);
    float gap = UNNOTICED_GAP;
    if (body->first_shape != NO_ID && UNNOTICED_SHARE * body->outer_extent < gap)
        gap = min_float(UNNOTICED_SHARE * max_float(body->outer_extent, vec3_length(joint->frames[1].position)), gap);
    return max_float(joint->linear_load / gap, joint_read_detail(world, joint)->angular_load / UNNOTICED_BEND);
}

static float inverse_mass_of(const World *world, int32_t body) {
    return body == NO_ID ? 0 : world_body(world, body)->inverse_mass;
}

bool joint_works_alone(const World *world, int32_t id) {
    bool is_leaf_a = joint_end_has_no_other(world, id, 0), is_leaf_b = joint_end_has_no_other(world, id, 1);
    if (is_leaf_a == is_leaf_b)
        return is_leaf_a;
    const int32_t *bodies = world_joint(world, id)->body;
    return inverse_mass_of(world, bodies[is_leaf_b]) >= FAR_HEAVIER * inverse_mass_of(world, bodies[is_leaf_a]);
}

bool joints_feel_spin(const World *world, const Body *body) {
    bool is_uneven = body->inertia.x != body->inertia.y || body->inertia.y != body->inertia.z;
    for (int32_t place = body->first_joint; place != NO_ID; place = joint_next_place(world, body, place)) {
        const Joint *joint = world_joint(world, place / JOINT_MAX_BODIES);
        if (joint->type != JOINT_GEAR &&
            vec3_distance(joint->frames[place % JOINT_MAX_BODIES].position, body->local_center) > UNNOTICED_GAP)
            return true;
    }
    return is_uneven && !world->planar;
}

static float least_inertia(const World *world, const Body *body, float substep) {
    // A body that hangs by one joint from what cannot be pushed swings with all its mass, and so never too fast.
    const Joint *first = world_joint(world, body->first_joint / JOINT_MAX_BODIES);
    bool is_pendulum = joint_next_place(world, body, body->first_joint) == NO_ID && joint_is_anchored(world, first);
    float longest_squared = 0, stiffness = 0;
    for (int32_t place = body->first_joint; place != NO_ID; place = joint_next_place(world, body, place)) {
        const Joint *joint = world_joint(world, place / JOINT_MAX_BODIES);
        if (joint->type == JOINT_GEAR)
            continue;
        Vec3 arm = vec3_sub(joint->frames[place % JOINT_MAX_BODIES].position, body->local_center);
        longest_squared = max_float(vec3_length_squared(arm), longest_squared);
        stiffness += sqrtf(vec3_length_squared(arm) * vec3_length_squared(joint->force));
    }
    float time = SUBSTEPS_PER_RADIAN * substep;
    return max_float(is_pendulum ? 0 : stiffness * time * time, LEAST_INERTIA_SHARE * body->mass * longest_squared);
}

const Body *joints_steady_body(const World *world, int32_t id, float substep, Body *spare) {
    const Body *body = world_body(world, id);
    if (body->first_joint == NO_ID)
        return body;
    float least = least_inertia(world, body, substep);
    Vec3 inertia = vec3_max(body->inertia, vec3(least, least, least));
    if (vec3_equal(inertia, body->inertia))
        return body;
    *spare = *body;
    spare->inertia = inertia;
    return spare;
}
