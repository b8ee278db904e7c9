// Shows one lane of a batch of patches to the direct solver.
#include "core/dynamics/solver/friction.h"

LANES_INLINE Vec3 in_world_axes(const ContactView *view, Vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(view->normal, v.z), view->tangents[0], v.x), view->tangents[1],
                           v.y);
}

void LANES_NAME(contacts_view)(const GroupSolver *solver, const SolverBlock *block, int32_t place, SolverPass pass,
                               ContactView *view) {
    BatchLayout layout = batch_layout(block->kind, block->kind & CONTACT_ROLLING);
    ContactBatch batch = batch_at(solver, block, layout, place / LANE_COUNT);
    BatchHead *head = batch.head;
    int32_t lane = place % LANE_COUNT;
    bool twists = layout.point_count > 1 && !layout.flat;
    view->normal = wide_lane(&head->normal, lane);
    for (int32_t i = 0; i < 2; i++) {
        view->tangents[i] = wide_lane(&head->tangents[i], lane);
        view->surface_speeds[i] = LANE(head->surface_speeds[i], lane);
        // A push is for the move that comes next.
        if (pass == PASS_PUSH && layout.two_sided && (i == 0 || !layout.flat))
            view->surface_speeds[i] += LANE(batch.carrier->curving[i], lane);
    }
    view->arms[0] = layout.two_sided ? in_world_axes(view, wide_lane(&batch.a->arm, lane)) : VEC3_ZERO;
    view->arms[1] = in_world_axes(view, wide_lane(&batch.b->arm, lane));
    view->unrest = LANE(head->unrest, lane);
    view->friction = LANE(head->friction, lane);
    view->restitution = LANE(head->restitution, lane);
    Lanes twist_arm = twists ? friction_twist_arm(&batch, layout.point_count) : LANES_ZERO;
    view->twist_arm = LANE(twist_arm, lane);
    view->friction_impulses[0] = lane_address(&head->friction_impulses[0], lane);
    view->friction_impulses[1] = layout.flat ? NULL : lane_address(&head->friction_impulses[1], lane);
    view->friction_impulses[2] = twists ? lane_address(&head->twist_impulse, lane) : NULL;
    view->total_impulse = lane_address(&head->total_impulse, lane);
    view->approach_speed = lane_address(&head->approach_speed, lane);
    Softness soft = solver->softness[block->type];
    float resting_depth = LANE(head->drift_limit, lane) * EASED_SINK_SHARE;
    float rise = !layout.two_sided ? 0
                                   : LANE(batch.carrier->rise, lane) +
                                         (pass == PASS_PUSH ? LANE(batch.carrier->curving[2], lane) : 0);
    view->point_count = layout.point_count;
    for (int32_t i = 0; i < layout.point_count; i++) {
        BatchPoint *point = &head->points[i];
        Vec3 offset = layout.point_count > 1 ? vec3(LANE(batch.members[i].x, lane), LANE(batch.members[i].y, lane), 0)
                                             : VEC3_ZERO;
        float separation = LANE(point->separation, lane), depth = clamp_float(-separation, 0, resting_depth);
        float speed = -max_float(separation, 0) * solver->context.inverse_substep - rise;
        float easing =
            pass == PASS_PUSH ? clamp_float((-separation - depth) * parting_rate(soft), 0, GREATEST_PUSH_SPEED) : 0;
        view->points[i] = (ContactViewPoint){in_world_axes(view, offset),
                                             separation,
                                             speed,
                                             easing,
                                             depth * LANE(point->mass, lane) * spring_rate(soft),
                                             lane_address(&point->impulse, lane),
                                             lane_address(&point->learnt, lane)};
    }
}
