// A patch's rows in a system. Each point is rigid, and eases back to the depth at which it may rest. Whatever load
// that takes is learnt at once, since an exact answer cannot set a stack swinging as a slow one could.
//
// Friction is rigid too, within the budget that the iteration left it. One that followed the answer could jam.
#include "core/dynamics/solver/direct/members.h"

static void add_friction(DirectSolver *direct, int32_t member, const ContactView *view, float weight) {
    DirectSystem *system = &direct->system;
    float budget = 0;
    for (int32_t i = 0; i < view->point_count; i++)
        budget += view->friction * *view->points[i].impulse;
    if (!(budget > 0))
        return;
    weight = min_float(weight, budget / STICKING_SLIP);
    int32_t first_row = system->rows.count;
    Vec3 sum = VEC3_ZERO;

#pragma GCC unroll 3
    for (int32_t i = 0; i < 3; i++) {
        if (!view->friction_impulses[i] || (i == 2 && !(view->twist_arm > 0)))
            continue;
        SolverVelocity levers[2];
        if (i < 2)
            levers_along(levers, view->tangents[i], view->arms[0], view->arms[1]);
        else
            levers_about(levers, view->normal);
        DirectRow *row =
            region_add_row(direct, direct->run->solver.context.velocities, levers, i < 2 ? -view->surface_speeds[i] : 0,
                           (RowSource){.member = member, .own = view->friction_impulses[i]});
        row->weight = (double)(i < 2 ? weight : weight * view->twist_arm * view->twist_arm) + (double)NEGLIGIBLE;
        Vec3 share = row->share = vec3(i == 0, i == 1, i == 2 ? 1 / view->twist_arm : 0);
        sum = vec3_add_scaled(sum, share, row->impulse);
    }
    DirectCap *cap = direct_add_cap(system, first_row, sum, budget);
    cap->is_reached = !(vec3_length(sum) < SLIDING_SHARE * budget);
    for (int32_t i = first_row; cap->is_reached && i < system->rows.count; i++)
        system->rows.items[i].is_slack = true;
}

// Friction takes most of the rounds, and is worth them where it holds something still or drives a wheel. A heap only has to
// be kept from squeezing its light bodies through, and a point that is just hitting has no budget yet to share out.
static bool needs_friction(const DirectSolver *direct, const ContactLink *link, const ContactView *view) {
    if (link->watch == WATCH_FOR_GRIP || link->watch <= WATCH_FOR_CONTRAST)
        return link->watch == WATCH_FOR_GRIP;
    bool tumbles = view->unrest > TUMBLING_SPEED * TUMBLING_SPEED && direct->region_slots.count >= TUMBLING_BODIES;
    return !tumbles && (view->point_count > 1 || link->was_touching);
}

void contact_rows_add(DirectSolver *direct, int32_t member, SolverPass pass) {
    ContactView view;
    member_view_contact(direct, member, pass, &view);
    if (!region_add_link(direct, member))
        return;
    float weight = point_weight(direct);
    for (const ContactViewPoint *point = view.points; point < view.points + view.point_count; point++) {
        SolverVelocity levers[2];
        levers_along(levers, view.normal, vec3_add(view.arms[0], point->offset), vec3_add(view.arms[1], point->offset));
        RowSource source = {member, point->impulse, pass == PASS_RELAX ? view.total_impulse : NULL,
                            1,      point->learnt,  point->unlearnt};
        float easing = direct->easing == EASING_JAMMED ? 0 : point->easing;
        direct->easing = easing > 0 ? EASING_ASKED : direct->easing;
        DirectRow *row =
            region_add_row(direct, direct->run->solver.context.velocities, levers, point->speed + easing, source);
        row->weight = (double)weight;
        row->lower = 0;
        row->is_slack = row->impulse == 0;
        // As in the iterations, relaxing leaves a gap that nothing presses on to the next substep.
        if (pass == PASS_RELAX && point->separation > 0 && row->impulse == 0)
            row->upper = 0;
    }
    if (needs_friction(direct, member_link(direct, member), &view))
        add_friction(direct, member, &view, weight);
}

void contact_rows_add_for_nudge(DirectSolver *direct, int32_t member) {
    ContactView view;
    member_view_contact(direct, member, PASS_RELAX, &view);
    if (!region_add_link(direct, member))
        return;
    for (const ContactViewPoint *point = view.points; point < view.points + view.point_count; point++) {
        SolverVelocity levers[2];
        levers_along(levers, view.normal, vec3_add(view.arms[0], point->offset), vec3_add(view.arms[1], point->offset));
        DirectRow *row = region_add_row(direct, direct->run->solver.context.nudges, levers, point->speed,
                                        (RowSource){.member = member});
        row->weight = (double)rigid_weight(direct);
        row->lower = 0;
        row->is_slack = *point->impulse == 0;
    }
}

// A body that is crushed between two that cannot be pushed has no answer, and its impulses would grow without end.
void contact_rows_bound(DirectSolver *direct) {
    DirectRow *rows = direct->system.rows.items;
    double fastest = 0;
    for (int32_t i = 0; i < direct->system.rows.count; i++)
        fastest = rows[i].shortfall > fastest ? rows[i].shortfall : fastest;
    float speed = (float)fastest;
    for (int32_t i = 0; i < direct->region_slots.count; i++)
        speed = max_float(vec3_length(body_of_slot(direct, direct->region_slots.items[i])->linear_velocity), speed);
    float most = CRUSH_LEVERAGE * direct->region_mass * (CRUSH_SPEED + speed);
    for (int32_t i = 0; i < direct->system.rows.count; i++)
        if (!member_is_joint(direct, direct->row_sources.items[i].member) && rows[i].lower == 0 && rows[i].upper > 0)
            rows[i].upper = max_float(most, rows[i].impulse);
}
