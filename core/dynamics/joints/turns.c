#include "core/dynamics/joints/turns.h"

#include "core/dynamics/joints/families.h"
#include "core/dynamics/joints/path.h"
#include "core/dynamics/tuning.h"

#define TURN (2 * PI_DOUBLE)

static void count_nearest(const World *world, const Joint *hinge, double angle) {
    joint_count_turns(world, hinge);
    JointDetail *detail = joint_detail(world, hinge);
    joint_add_turns(detail, floor((angle - joint_position(world, hinge)) / TURN + 0.5), detail->angle);
}

static bool is_within_a_turn(JointLimit limit) {
    return limit.enabled && (double)limit.upper - (double)limit.lower < TURN;
}

static double middle_of(JointLimit limit) {
    return ((double)limit.lower + (double)limit.upper) / 2;
}

void joint_follow_jump(const World *world, const Joint *hinge) {
    JointLimit limit = joint_detail(world, hinge)->angular.limit;
    if (is_within_a_turn(limit))
        count_nearest(world, hinge, middle_of(limit));
}

void joints_follow_teleport(const World *world, int32_t body) {
    for (int32_t id = joint_first_of_body(world, body); id != NO_ID; id = joint_next_of_body(world, body, id))
        if (world_joint(world, id)->type == JOINT_HINGE)
            joint_follow_jump(world, world_joint(world, id));
        else if (world_joint(world, id)->type == JOINT_PATH)
            path_find_place(world, world_joint(world, id));
}

// Takes the count that is nearest to the spring's target, or else to 0, of those that the limits allow.
static void unwind(const World *world, const Joint *hinge) {
    JointDetail *detail = joint_detail(world, hinge);
    JointAxis axis = detail->angular;
    float rest = axis.spring.enabled ? axis.spring.target : 0;
    if (!axis.limit.enabled) {
        count_nearest(world, hinge, (double)rest);
        return;
    }
    count_nearest(world, hinge, (double)clamp_float(rest, axis.limit.lower, axis.limit.upper));
    double angle = joint_position(world, hinge);
    joint_add_turns(detail,
                    (angle < (double)axis.limit.lower - HINGE_ROUNDING) -
                        (angle > (double)axis.limit.upper + HINGE_ROUNDING),
                    detail->angle);
}

static bool is_scenery(const World *world, int32_t body) {
    return body == NO_ID || world_body(world, body)->type == BODY_STATIC;
}

void joints_unwind_from_scenery(World *world, int32_t body) {
    for (int32_t id = joint_first_of_body(world, body); id != NO_ID; id = joint_next_of_body(world, body, id)) {
        const Joint *hinge = world_joint(world, id);
        if (hinge->type != JOINT_HINGE || !is_scenery(world, hinge->body[hinge->body[0] == body]))
            continue;
        unwind(world, hinge);
        // Setting a frame applies narrow limits, and lets the hinge's gears take it as it now stands.
        joint_set_frame(world, id, 1, hinge->frames[1]);
    }
}
