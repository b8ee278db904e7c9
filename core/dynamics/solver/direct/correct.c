// Solves a region after an iteration, and gives its batches the answers.
#include "core/dynamics/solver/direct/members.h"

// Whether the iteration has left nothing worth solving for.
static bool is_settled(const DirectSystem *system) {
    for (const DirectRow *row = system->rows.items; row < system->rows.items + system->rows.count; row++) {
        if (row->is_slack && row->lower == -INFINITY) // friction that slides
            continue;
        if ((row->shortfall > (double)SETTLED_SPEED && row->impulse < row->upper) ||
            (row->shortfall < -(double)SETTLED_SPEED && row->impulse > row->lower))
            return false;
    }
    return true;
}

static void keep_impulses(const DirectSolver *direct) {
    for (int32_t i = 0; i < direct->system.rows.count; i++) {
        const DirectRow *row = &direct->system.rows.items[i];
        const RowSource *source = &direct->row_sources.items[i];
        if (!source->own)
            continue;
        float impulse = clamp_float((float)((double)row->impulse + row->change), row->lower, row->upper);
        member_write(direct, source->member, source->own, &impulse);
        if (source->sum)
            member_add(direct, source->member, source->sum, source->sign * (impulse - row->impulse));
        if (source->learnt)
            member_write(direct, source->member, source->learnt,
                         &(float){impulse - min_float(source->unlearnt, impulse)});
    }
    for (int32_t i = 0; i < direct->joint_sources.count; i++) {
        const JointSource *joint = &direct->joint_sources.items[i];
        if (joint->cap != NO_ID)
            member_write(direct, joint->member, joint->yields,
                         &(int32_t){direct->system.caps.items[joint->cap].is_reached ||
                                            direct->system.caps.items[joint->cap + 1].is_reached
                                        ? -1
                                        : 0});
        if (joint->is_bounded) {
            const DirectRow *row = &direct->system.rows.items[direct->system.links.items[joint->link].first_row];
            member_write(direct, joint->member, joint->yields, &(int32_t){row->stiffness == 0 ? -1 : 0});
        }
    }
}

static void add_changes(const DirectSolver *direct, SolverVelocity *velocities, float share) {
    for (int32_t i = 0; i < direct->region_slots.count; i++)
        velocity_add_scaled(&velocities[direct->region_slots.items[i]],
                            direct_velocity_change(&direct->system.bodies.items[i]), share);
}

// The rows hold only for small turns, so a larger answer is cut short and the next substep goes on from there.
static void nudge_joints(DirectSolver *direct) {
    const SolverContext *context = &direct->run->solver.context;
    region_clear_rows(direct);
    for (int32_t i = 0; i < direct->region_members.count; i++)
        if (member_is_joint(direct, direct->region_members.items[i]))
            joint_rows_add(direct, direct->region_members.items[i], JOINT_ROWS_NUDGE);
        else
            contact_rows_add_for_nudge(direct, direct->region_members.items[i]);
    if (direct->out_of_memory || !region_solve(direct))
        return;
    float spin = 0;
    for (int32_t i = 0; i < direct->system.bodies.count; i++)
        spin = max_float(vec3_length(direct_velocity_change(&direct->system.bodies.items[i]).angular), spin);
    float turn = spin * context->substep;
    add_changes(direct, context->nudges, turn > GREATEST_NUDGE_TURN ? GREATEST_NUDGE_TURN / turn : 1);
}

// Returns whether a joint needs nudging.
static bool add_rows(DirectSolver *direct, SolverPass pass) {
    bool is_open = false, has_patches = false;
    region_clear_rows(direct);
    for (int32_t i = 0; i < direct->region_members.count; i++) {
        int32_t member = direct->region_members.items[i];
        has_patches |= !member_is_joint(direct, member);
        if (member_is_joint(direct, member))
            is_open |= joint_rows_add(direct, member, pass == PASS_PUSH ? JOINT_ROWS_PUSH : JOINT_ROWS_RELAX);
        else
            contact_rows_add(direct, member, pass);
    }
    if (has_patches)
        contact_rows_bound(direct);
    return is_open;
}

static Vec3 not_far_from(Vec3 before, Vec3 guess) {
    return vec3_add(before, limit_length(vec3_sub(guess, before), EXPECTED_CHANGE_SHARE * vec3_length(before)));
}

typedef enum {
    EXPECT_ITERATED, // the iteration's velocities are a good guess at those that the bodies will move with, except just after a hit
    EXPECT_SOLVED,   // the last attempt's
    EXPECT_STRAIGHT, // no curving at all, which can only lose energy
} Expectation;

static void expect_velocities(const DirectSolver *direct, Expectation expectation) {
    const SolverContext *context = &direct->run->solver.context;
    for (int32_t i = 0; i < direct->region_slots.count; i++) {
        int32_t slot = direct->region_slots.items[i];
        SolverVelocity before = context->coasting[slot], now = context->velocities[slot];
        if (expectation == EXPECT_ITERATED)
            now = (SolverVelocity){.linear = not_far_from(before.linear, now.linear),
                                   .angular = not_far_from(before.angular, now.angular)};
        direct->slots.items[slot].expected =
            expectation == EXPECT_STRAIGHT ? (SolverVelocity){.linear = VEC3_ZERO} : now;
    }
}

// A small miss loses a little energy, which shows only where nothing else does. The last attempt stands unless it is far out.
static float missed_share_for(const DirectSolver *direct, int32_t attempt) {
    if (island_of_slot(direct, direct->region_slots.items[0])->contact_count > 0)
        return MISSED_ARC_SHARE;
    return attempt < MECHANISM_MOST_ATTEMPTS - 1 ? FREELY_MISSED_ARC_SHARE : LAST_MISSED_ARC_SHARE;
}

static bool is_outgrown(const DirectSolver *direct, float missed_share) {
    const SolverContext *context = &direct->run->solver.context;
    for (int32_t i = 0; i < direct->region_slots.count; i++) {
        const SlotState *state = &direct->slots.items[direct->region_slots.items[i]];
        Vec3 spin = context->velocities[direct->region_slots.items[i]].angular;
        float miss =
            vec3_distance(spin, state->expected.angular) * vec3_length(vec3_add(spin, state->expected.angular));
        if (state->arms_squared > 0 && miss * context->substep * context->substep > missed_share)
            return true;
    }
    for (int32_t i = 0; i < direct->joint_sources.count; i++)
        if (joint_rows_are_outgrown(direct, &direct->joint_sources.items[i]))
            return true;
    return false;
}

// The largest impulse on a link's linear rows, with or without the answer.
static float link_impulse(const DirectSolver *direct, const DirectLink *link, bool with_change) {
    double largest = 0;
    for (int32_t i = link->first_row; i < link->first_row + link->row_count; i++) {
        const DirectRow *row = &direct->system.rows.items[i];
        double size = fabs((double)row->impulse + (with_change ? row->change : 0));
        if (direct->row_sources.items[i].own && !row->is_angular && size > largest)
            largest = size;
    }
    return (float)largest;
}

// Notes each member's impulse as the substep found it, and returns the share of the answer that is fit to start the next.
static float warm_share(const DirectSolver *direct) {
    const DirectSystem *system = &direct->system;
    float share = 1;
    for (const DirectLink *link = system->links.items; link < system->links.items + system->links.count; link++) {
        if (link->row_count == 0)
            continue;
        Member *member = &direct->members.items[direct->row_sources.items[link->first_row].member];
        if (member->warm_substep != direct->run->solver.substep_number + 1) {
            member->warm_substep = direct->run->solver.substep_number + 1;
            member->warm_impulse = link_impulse(direct, link, false);
        }
        float fit = WARM_GROWTH * member->warm_impulse + WARM_SPEED * direct->region_mass;
        float impulse = link_impulse(direct, link, true);
        share = impulse * share > fit ? fit / impulse : share;
    }
    return share;
}

// After a landing the iterations take over, and could not take back what is left here. So each patch goes back to what it bore.
static void scale_impulses(DirectSolver *direct, float share) {
    DirectSystem *system = &direct->system;
    for (const DirectLink *link = system->links.items; link < system->links.items + system->links.count; link++) {
        if (direct->is_landing && link->row_count > 0) {
            float before = direct->members.items[direct->row_sources.items[link->first_row].member].warm_impulse;
            float now = link_impulse(direct, link, false);
            share = now > before ? before / now : 1;
        }
        for (DirectRow *row = system->rows.items + link->first_row;
             row < system->rows.items + link->first_row + link->row_count; row++)
            row->change = (double)row->impulse * ((double)share - 1);
    }
    direct_apply_changes(system);
}

// A hit's impulses have done their work. Applied again they would throw the bodies back, for the solver to catch, and it
// would not catch a light one exactly.
static void forget_hit(DirectSolver *direct, float share) {
    add_rows(direct, PASS_RELAX);
    if (direct->out_of_memory)
        return;
    for (const JointSource *joint = direct->joint_sources.items;
         joint < direct->joint_sources.items + direct->joint_sources.count; joint++)
        for (int32_t i = 0; i < 2; i++)
            member_write(direct, joint->member, joint->peaks[i],
                         &(float){max_float(vec3_length_squared(joint->sums[i]), *joint->peaks[i])});
    direct->joint_sources.count = 0;
    for (int32_t i = 0; i < direct->row_sources.count; i++)
        if (direct->row_sources.items[i].learnt)
            direct->row_sources.items[i].sum = NULL; // the impulse that is reported stays
    scale_impulses(direct, share);
    keep_impulses(direct);
    for (int32_t i = 0; i < direct->region_slots.count; i++) {
        SolverVelocity dropped = {.linear = VEC3_ZERO};
        velocity_add_scaled(&dropped, direct_velocity_change(&direct->system.bodies.items[i]), -1);
        direct->run->bodies->discount(&direct->run->solver, direct->region_slots.items[i], dropped);
    }
}

// Bodies that are hooked into each other cannot all be eased apart, and the answer strains their points more than it moves
// them. Impulses like that would throw them off as soon as a normal changed.
static bool is_jammed(const DirectSolver *direct) {
    const DirectSystem *system = &direct->system;
    double stored = 0, moving = 0;
    for (int32_t i = 0; i < system->rows.count; i++) {
        const DirectRow *row = &system->rows.items[i];
        stored += direct->row_sources.items[i].learnt ? row->change * row->change / row->weight : 0;
    }
    for (const DirectBody *body = system->bodies.items; body < system->bodies.items + system->bodies.count; body++)
        moving += motion6_dot(&body->change, &body->change);
    return stored >
           moving * (double)(JAMMED_STRAIN * (float)system->bodies.count * direct->region_mass / point_weight(direct));
}

bool correct_region(DirectSolver *direct, SolverPass pass) {
    bool is_open = false;
    float share = 1;
    direct->is_exact = true;
    direct->easing = EASING_NONE;
    for (int32_t attempt = 0; attempt <= MECHANISM_MOST_ATTEMPTS; attempt++) {
        if (pass == PASS_PUSH && direct->run->solver.group->has_mechanisms)
            expect_velocities(direct, attempt == 0                        ? EXPECT_ITERATED
                                      : attempt < MECHANISM_MOST_ATTEMPTS ? EXPECT_SOLVED
                                                                          : EXPECT_STRAIGHT);
        is_open = add_rows(direct, pass);
        if (direct->out_of_memory)
            return true;
        bool is_needed = !is_settled(&direct->system);
        if (is_needed && !region_solve(direct))
            return false;

        if (is_needed && direct->easing == EASING_ASKED && is_jammed(direct)) {
            direct->easing = EASING_JAMMED;
            attempt--;
            continue;
        }
        share = warm_share(direct);
        if (!is_needed)
            break;
        keep_impulses(direct);
        add_changes(direct, direct->run->solver.context.velocities, 1);
        if (pass != PASS_PUSH || !direct->is_exact || !is_outgrown(direct, missed_share_for(direct, attempt)))
            break;
    }
    if (is_open && pass == PASS_PUSH && direct->is_exact) {
        nudge_joints(direct);
        direct->is_exact = true;
    }
    if ((share < 1 || direct->is_landing) && pass == PASS_RELAX)
        forget_hit(direct, share);
    return true;
}

// The next push finds the same answer whether or not a mechanism was relaxed exactly. That is needed only for the speeds
// that a step ends with, for loads that may break it, and to keep the energy of one that touches nothing.
static bool needs_relaxing(const DirectSolver *direct, int32_t joint) {
    const GroupSolver *solver = &direct->run->solver;
    const int32_t *slots = direct->members.items[joint].slots;
    const Island *island = island_of_slot(direct, slots[slot_can_move(direct, slots[1])]);
    return solver->substep_number == solver->context.substep_count - 1 || island->can_break ||
           island->contact_count == 0;
}

void direct_correct(DirectSolver *direct, SolverPass pass) {
    direct->pass++;

    strained_correct(direct, pass);
    for (int32_t i = 0; i < direct->mechanisms.count && !direct->out_of_memory; i++) {
        int32_t joint = direct->mechanisms.items[i].first_joint;
        if (direct->members.items[joint].pass != direct->pass && (pass == PASS_PUSH || needs_relaxing(direct, joint)) &&
            region_grow(direct, joint, NULL, NULL))
            correct_region(direct, pass);
    }
}
