// A gear's row in a system. It is the one row that acts on more than two bodies.
#include "core/dynamics/solver/direct/members.h"

// Gives the last row the levers on its link's two bodies, and the system those on the gear's other two.
static void spread(DirectSolver *direct, int32_t member, const GearView *gear, const SolverVelocity *velocities,
                   DirectRow *row) {
    const int32_t *linked = direct->members.items[member].slots;
    int32_t slots[MOUNTED_ENDS] = {linked[0], linked[1], NO_ID, NO_ID};
    DirectMounts mounts = {direct->system.links.count - 1, direct->system.rows.count - 1, {NO_ID, NO_ID}, {{{0}}}};
    for (int32_t end = 0; end < JOINT_MAX_BODIES; end++) {
        int32_t slot = gear->slots[end], place = 0;
        Motion6 lever;
        row->shortfall -= set_lever(&lever, gear->levers[end].linear, gear->levers[end].angular,
                                    velocities ? &velocities[slot] : NULL);
        if (!slot_can_move(direct, slot))
            continue;
        while (slots[place] != slot && slots[place] != NO_ID)
            place++;
        slots[place] = slot;
        motion6_add_scaled(place < 2 ? &row->levers[place] : &mounts.levers[place - 2], &lever, 1);
        if (place >= 2)
            mounts.bodies[place - 2] = direct->slots.items[slot].index;
    }
    if (mounts.bodies[0] != NO_ID)
        direct_has_room(direct, ARRAY_PUSH(&direct->system.mounts, mounts));
}

// Its force or torque on B is in proportion to its one impulse, so its thresholds are bounds on that.
static void limit_to_strength(DirectSolver *direct, int32_t member, const JointView *view, DirectRow *row) {
    const SolverVelocity *on_b = &view->gear.reactions[1];
    bool is_angular = vec3_equal(on_b->linear, VEC3_ZERO);
    row->upper = view->most[is_angular] / max_float(vec3_length(is_angular ? on_b->angular : on_b->linear), NEGLIGIBLE);
    row->lower = -row->upper;
    row->is_strict = row->upper < INFINITY;
    row->is_slack = !(fabsf(row->impulse) < SLIDING_SHARE * row->upper);
    ARRAY_PUSH_RESERVED(&direct->joint_sources,
                        (JointSource){member, direct->system.links.count - 1, NO_ID, row->is_strict,
                                      .yields = view->yields, .peaks = {view->peaks[0], view->peaks[1]},
                                      .sums = {view->impulse, view->angular_impulse}});
}

DirectRow *gear_row_add(DirectSolver *direct, int32_t member, const JointView *view, const SolverVelocity *velocities,
                        float speed, bool is_kept) {
    DirectRow *row = region_add_row(direct, NULL, (SolverVelocity[2]){{.linear = VEC3_ZERO}}, speed,
                                    (RowSource){.member = member, .own = is_kept ? view->holds->impulse : NULL});
    spread(direct, member, &view->gear, velocities, row);
    if (is_kept)
        limit_to_strength(direct, member, view, row);
    return row;
}
