// A joint's rows in a system.
//
// Each locked row is a very stiff damped spring, tuned for the whole mechanism's mass in place of its own two bodies', so
// a chain gives no more at its lightest link. With error e, impulse p and weight w:
//     speed + curving + bias_rate e + p / w = 0.
// A tree is all but rigid. A closed loop has to give a little, or a bridge that is built level would have no finite
// tension. Its spring hardens under loads far beyond its weight, by the load alone, so it returns no more than it stored.
//
// `curving` is how fast the anchors part over the substep because each moves on an arc. Pushing against it, and relaxing
// at the new pose, is Andersen's RATTLE, which keeps a pendulum's energy.
#include "core/dynamics/solver/direct/members.h"

typedef struct {
    DirectSolver *direct;
    int32_t member;
    JointView view;
    const SolverVelocity *velocities;
    float weights[2], bias_rate; // for angular rows, and linear ones
    float nudge_rates[2];
    float closed_shares[2]; // of the error, by pushing
    float force, sways[3];  // see add_steadying
    SolverVelocity curving;
} JointRows;

static void weigh(JointRows *rows, const Mechanism *mechanism, JointRowsUse use) {
    const SolverContext *context = &rows->direct->run->solver.context;
    Softness soft = softness_of(context->joint_hertz * LOOP_STIFFENING, LOOP_DAMPING_RATIO, context->substep);
    float firmness = mechanism->is_closed ? soft.mass_scale / soft.impulse_scale : TREE_FIRMNESS;
    if (use == JOINT_ROWS_STRIKE) {
        firmness = max_float(rigid_weight(rows->direct) / mechanism->mass, firmness);
    } else if (mechanism->is_closed) {
        float load = vec3_length(rows->view.impulse) / mechanism->mass +
                     vec3_length(rows->view.angular_impulse) / sqrtf(mechanism->mass * mechanism->inertia);
        firmness *= sqrtf(1 + load * context->inverse_substep / LOOP_HARDENING_LOAD) / (float)mechanism->joint_count;
    }
    rows->weights[0] = firmness * mechanism->inertia;
    rows->weights[1] = firmness * mechanism->mass;
    rows->bias_rate = soft.bias_rate;
}

// Returns the length of the linear error.
static float measure_error(JointRows *rows, float share) {
    float squares[2] = {0, 0};
    for (const JointHold *hold = rows->view.holds; hold < rows->view.holds + rows->view.hold_count; hold++)
        if (hold->kind == HOLD_LOCK || (hold->kind == HOLD_STOP && hold->value < 0))
            squares[hold->is_linear] += hold->value * hold->value;
    float bend = sqrtf(squares[0]), gap = sqrtf(squares[1]);
    // What its load explains of a joint's error is not an error.
    float gives[2] = {vec3_length(rows->view.angular_impulse) / (rows->weights[0] * rows->bias_rate),
                      vec3_length(rows->view.impulse) / (rows->weights[1] * rows->bias_rate)};
    float pushed_bend = share * PUSHED_BEND + min_float(gives[0], LOADED_ERRORS * PUSHED_BEND),
          pushed_gap = share * PUSHED_GAP + min_float(gives[1], LOADED_ERRORS * PUSHED_GAP);
    rows->closed_shares[0] = bend > pushed_bend ? pushed_bend / bend : 1;
    rows->closed_shares[1] = gap > pushed_gap ? pushed_gap / gap : 1;
    float most = GREATEST_NUDGE_SHARE * rows->direct->run->solver.context.inverse_substep;
    rows->nudge_rates[0] = min_float(NUDGE_RATE + GREATEST_NUDGE_SPEED / max_float(bend, PUSHED_BEND), most);
    rows->nudge_rates[1] = min_float(NUDGE_RATE + GREATEST_NUDGE_SPEED / max_float(gap, PUSHED_GAP), most);
    return gap;
}

// How fast the end of an arm leaves its tangent over a substep: the rest of Rodrigues' formula, by Padé fractions.
static Vec3 arc_of(Vec3 spin, Vec3 arm, float substep) {
    float squared = vec3_length_squared(spin) * substep * substep;
    Vec3 sweep = vec3_cross(spin, arm);
    return vec3_add_scaled(vec3_scale(sweep, -squared / (6 + 0.3f * squared)), vec3_cross(spin, sweep),
                           substep / (2 + squared / 6));
}

static SolverVelocity expected_velocity(const DirectSolver *direct, int32_t slot) {
    return slot_can_move(direct, slot) ? direct->slots.items[slot].expected
                                       : direct->run->solver.context.velocities[slot];
}

// A swing that is about to be damped will not curve as its present speed says.
static void find_curving(JointRows *rows) {
    const SolverContext *context = &rows->direct->run->solver.context;
    const int32_t *slots = rows->direct->members.items[rows->member].slots;
    SolverVelocity a = expected_velocity(rows->direct, slots[0]), b = expected_velocity(rows->direct, slots[1]);
    float substep = context->substep, kept[3];
    for (int32_t end = 0; end < 3; end++)
        kept[end] = rows->sways[end] * rows->force > STEADY_SWAY ? STEADY_SWAY / (rows->sways[end] * rows->force) : 1;
    const Vec3 *arms = rows->view.arms;
    Vec3 parting = vec3_sub(vec3_add(b.linear, vec3_cross(b.angular, arms[1])),
                            vec3_add(a.linear, vec3_cross(a.angular, arms[0])));
    Vec3 curving = vec3_add_scaled(vec3_scale(arc_of(b.angular, arms[1], substep), kept[1]),
                                   arc_of(a.angular, arms[0], substep), -kept[0]);
    float eased =
        substep / (1 + (vec3_length_squared(a.angular) + vec3_length_squared(b.angular)) * substep * substep / 4);
    if (rows->view.length > 0) {
        // Anchors that are apart also part by moving across the line between them.
        float length = rows->view.length, across = vec3_length_squared(vec3_cross(parting, rows->view.line)) * substep;
        curving = vec3_add_scaled(curving, rows->view.line,
                                  kept[2] * across / (sqrtf(length * length + across * substep) + length));
    } else if (rows->view.has_rail) {
        curving = vec3_add_scaled(curving, vec3_cross(a.angular, parting), -eased);
    }
    rows->curving =
        (SolverVelocity){.linear = curving, .angular = vec3_scale(vec3_cross(b.angular, a.angular), eased / 2)};
}

// The speed that a hold asks for.
static float speed_wanted(const JointRows *rows, const JointHold *hold, JointRowsUse use) {
    float share = rows->closed_shares[hold->is_linear];
    if (hold->kind == HOLD_MOTOR)
        return hold->value;
    float curving = vec3_dot(hold->direction, hold->is_linear ? rows->curving.linear : rows->curving.angular);
    if (hold->kind == HOLD_STOP && hold->value > 0)
        return -hold->value * rows->direct->run->solver.context.inverse_substep - curving;
    if (use == JOINT_ROWS_NUDGE)
        return -hold->value * (1 - share) * rows->nudge_rates[hold->is_linear];
    if (use != JOINT_ROWS_PUSH)
        return 0;
    return -curving - rows->bias_rate * hold->value * share - *hold->impulse / rows->weights[hold->is_linear];
}

static void add_hold(const JointRows *rows, const JointHold *hold, JointRowsUse use) {
    SolverVelocity levers[2];
    if (hold->is_linear)
        levers_along(levers, hold->direction, rows->view.arms[0], rows->view.arms[1]);
    else
        levers_about(levers, hold->direction);
    bool is_kept = use == JOINT_ROWS_PUSH || use == JOINT_ROWS_RELAX;
    RowSource source = {rows->member, is_kept ? hold->impulse : NULL, is_kept ? hold->row_impulse : NULL,
                        .sign = hold->sign};
    float speed = use == JOINT_ROWS_STRIKE ? 0 : speed_wanted(rows, hold, use);
    DirectRow *row = region_add_row(rows->direct, rows->velocities, levers, speed, source);
    row->weight = (double)rows->weights[hold->is_linear];
    row->share = hold->direction;
    row->is_angular = !hold->is_linear;
    if (hold->kind == HOLD_STOP) {
        row->lower = 0;

    } else if (hold->kind == HOLD_MOTOR) {
        row->lower = hold->least;
        row->upper = hold->most;
    }
    row->is_slack = row->impulse <= row->lower || row->impulse >= row->upper;
}

// A bounce is over at once, so only what is rigid now passes it on.
static bool is_needed(const JointHold *hold, JointRowsUse use) {
    if (hold->kind == HOLD_MOTOR)
        return use == JOINT_ROWS_PUSH || use == JOINT_ROWS_RELAX;
    if (hold->kind == HOLD_LOCK)
        return true;
    return use == JOINT_ROWS_STRIKE ? hold->value < TOUCH_BEGIN_GAP : hold->value < NEAR_STOP_GAP || *hold->impulse > 0;
}

// The squared radians that each unit of impulse swings an end through in a substep. A body that has no other arm cannot
// turn without moving what it hangs from or itself, so that mass counts too.
static float sway_of(const JointRows *rows, int32_t side) {
    const GroupSolver *solver = &rows->direct->run->solver;
    const Member *member = &rows->direct->members.items[rows->member];
    const Vec3 *arms = rows->view.arms;
    float squared = vec3_length_squared(arms[side]);
    if (!(squared > NEGLIGIBLE) || !slot_can_move(rows->direct, member->slots[side]))
        return 0;
    float turning = symmetric3_across(rows->view.inverse_inertias[side], arms[side]);
    float others = rows->direct->slots.items[member->slots[side]].arms_squared - squared, alone = squared - others;
    if (alone > 0) {
        float yielding = vec3_greatest(solver->bodies[member->slots[0]].inverse_mass) +
                         vec3_greatest(solver->bodies[member->slots[1]].inverse_mass);
        if (vec3_length_squared(arms[!side]) > NEGLIGIBLE)
            yielding +=
                vec3_length_squared(arms[!side]) * symmetric3_across(rows->view.inverse_inertias[!side], arms[!side]);
        turning = turning > 0 ? turning * yielding / (yielding + turning * alone) : 0;
    }
    return solver->context.substep * turning * sqrtf(squared);
}

static float line_sway_of(const JointRows *rows) {
    const GroupSolver *solver = &rows->direct->run->solver;
    const int32_t *slots = rows->direct->members.items[rows->member].slots;
    float inverse_mass =
        vec3_greatest(solver->bodies[slots[0]].inverse_mass) + vec3_greatest(solver->bodies[slots[1]].inverse_mass);
    return rows->view.length > 0 ? solver->context.substep * inverse_mass / rows->view.length : 0;
}

// A pull at the end of an arm is a spring that swings the body toward it: its geometric stiffness (Tournier and others,
// "Stable Constrained Dynamics"). Where that swing is too fast for the substeps, as when a chain snaps taut, it is taken
// implicitly, which is a damper across the arm (Andrews and others, "Geometric Stiffness for Real-time Constrained
// Multibody Dynamics"). Ends 0 and 1 are the arms, and 2 is the line of a distance joint.
static void add_steadying(const JointRows *rows, int32_t end) {
    float sway = rows->sways[end], impulse = rows->force;
    if (!(sway * impulse > STEADY_SWAY))
        return;
    Vec3 arm = end < 2 ? rows->view.arms[end] : rows->view.line;
    Vec3 along = vec3_normalize(arm), across = vec3_perpendicular(along);
    float stiffness = rows->direct->run->solver.context.substep * (end < 2 ? vec3_length(arm) : 1 / rows->view.length);
    for (int32_t i = 0; i < 2; i++, across = vec3_cross(along, across)) {
        SolverVelocity levers[2] = {{.linear = VEC3_ZERO}, {.linear = VEC3_ZERO}};
        if (end < 2)
            levers[end].angular = across;
        else
            levers_along(levers, across, rows->view.arms[0], rows->view.arms[1]);
        DirectRow *row = region_add_row(rows->direct, rows->velocities, levers, 0, (RowSource){.member = rows->member});
        row->weight = (double)(stiffness * (impulse - STEADY_SWAY / sway)) + (double)NEGLIGIBLE;
    }
}

// Returns the first of its two caps, or NO_ID.
static int32_t add_strength(const JointRows *rows) {
    DirectSystem *system = &rows->direct->system;
    const DirectLink *link = &system->links.items[system->links.count - 1];
    if (!(rows->view.most[0] < INFINITY || rows->view.most[1] < INFINITY))
        return NO_ID;
    for (int32_t i = 0; i < 2; i++) {
        DirectCap *cap = direct_add_cap(system, link->first_row, i ? rows->view.angular_impulse : rows->view.impulse,
                                        rows->view.most[i]);
        cap->is_angular = i;
        cap->is_strict = true;
    }
    return system->caps.count - 2;
}

// A joint that would break passes no bounce on. The substep that follows loads it instead, and breaks it if it must.
static bool takes_part(const JointView *view, JointRowsUse use) {
    if (use == JOINT_ROWS_STRIKE)
        return !(view->most[0] < INFINITY || view->most[1] < INFINITY);
    return view->most[0] > 0;
}

// Its row is in its first source's units, and as stiff as a lock on each source, one after the other, would be.
static bool add_gear(JointRows *rows, JointRowsUse use) {
    DirectSolver *direct = rows->direct;
    const JointView *view = &rows->view;
    float give = 0;
    for (const SolverVelocity *reaction = view->gear.reactions; reaction < view->gear.reactions + 2; reaction++)
        give += vec3_length_squared(reaction->angular) / rows->weights[0] +
                vec3_length_squared(reaction->linear) / rows->weights[1];
    rows->weights[0] = rows->weights[1] = 1 / give;
    measure_error(rows, 1);
    bool is_kept = use == JOINT_ROWS_PUSH || use == JOINT_ROWS_RELAX;
    DirectRow *row = gear_row_add(direct, rows->member, view, rows->velocities,
                                  use == JOINT_ROWS_STRIKE ? 0 : speed_wanted(rows, view->holds, use), is_kept);
    row->weight = (double)rows->weights[0];
    return is_kept && (rows->closed_shares[0] < 1 || rows->closed_shares[1] < 1);
}

bool joint_rows_add(DirectSolver *direct, int32_t member, JointRowsUse use) {
    const SolverContext *context = &direct->run->solver.context;
    JointRows rows;
    rows.direct = direct;
    rows.member = member;
    rows.velocities = use == JOINT_ROWS_NUDGE ? context->nudges : use == JOINT_ROWS_STRIKE ? NULL : context->velocities;
    rows.curving = (SolverVelocity){.linear = VEC3_ZERO};
    member_view_joint(direct, member, &rows.view);
    if (!takes_part(&rows.view, use) || !region_add_link(direct, member))
        return false;
    const Mechanism *mechanism = &direct->mechanisms.items[direct->members.items[member].mechanism];
    weigh(&rows, mechanism, use);
    if (direct->members.items[member].is_gear)
        return add_gear(&rows, use);
    int32_t link = direct->system.links.count - 1;
    for (int32_t side = 0; side < 2; side++)
        if (direct->system.links.items[link].bodies[side] != NO_ID)
            direct->system.bodies.items[direct->system.links.items[link].bodies[side]].inverse_inertia =
                rows.view.inverse_inertias[side];
    float gap = measure_error(&rows, mechanism->is_free && !mechanism->is_closed ? FREE_ERROR_SHARE : 1);
    rows.force =
        use == JOINT_ROWS_NUDGE ? mechanism->mass * gap * context->inverse_substep : vec3_length(rows.view.impulse);
    bool is_steadied = use == JOINT_ROWS_PUSH || use == JOINT_ROWS_NUDGE;
    for (int32_t end = 0; end < 3; end++)
        rows.sways[end] = !is_steadied ? 0 : end < 2 ? sway_of(&rows, end) : line_sway_of(&rows);
    if (use == JOINT_ROWS_PUSH)
        find_curving(&rows);
    for (const JointHold *hold = rows.view.holds; hold < rows.view.holds + rows.view.hold_count; hold++)
        if (is_needed(hold, use))
            add_hold(&rows, hold, use);
    if (use == JOINT_ROWS_STRIKE)
        return false;

    JointSource source = {member,
                          link,
                          use == JOINT_ROWS_NUDGE ? NO_ID : add_strength(&rows),
                          .yields = rows.view.yields,
                          .peaks = {rows.view.peaks[0], rows.view.peaks[1]},
                          .sums = {rows.view.impulse, rows.view.angular_impulse}};
    source.force = rows.force;
    for (int32_t end = 0; end < 3; end++) {
        add_steadying(&rows, end);
        source.sway = max_float(rows.sways[end], source.sway);
    }
    ARRAY_PUSH_RESERVED(&direct->joint_sources, source);
    return rows.closed_shares[0] < 1 || rows.closed_shares[1] < 1;
}

bool joint_rows_are_outgrown(const DirectSolver *direct, const JointSource *joint) {
    const DirectLink *link = &direct->system.links.items[joint->link];
    Vec3 impulse = VEC3_ZERO;
    for (int32_t i = link->first_row; i < link->first_row + link->row_count; i++) {
        const DirectRow *row = &direct->system.rows.items[i];
        if (direct->row_sources.items[i].own && !row->is_angular)
            impulse = vec3_add_scaled(impulse, row->share, row->impulse + (float)row->change);
    }
    return (vec3_length(impulse) - OUTGROWN_TENSION * joint->force) * joint->sway > STEADY_SWAY;
}
