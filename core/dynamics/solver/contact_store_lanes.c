// What follows the substeps: keeping the forces for the next step, learning from them, and deciding which patches touch.

#include "core/dynamics/solver/contact_batch.h"

// Zero where it is negligible, or is beyond sense or not a number.
LANES_INLINE Lanes tidy(Lanes value) {
    Lanes size = lanes_abs(value);
    return lanes_keep(lanes_greater(size, lanes_splat(NEGLIGIBLE)) & lanes_less(size, lanes_splat(GREATEST_FORCE)),
                      value);
}

LANES_INLINE LaneQuad tidy_quad(WideVec3 v, Lanes w) {
    return (LaneQuad){tidy(v.x), tidy(v.y), tidy(v.z), tidy(w)};
}

static void store_links(const GroupSolver *solver, const BatchHead *head, int32_t point_count,
                        const BatchRecords *records) {
    Lanes impulse = LANES_ZERO, first_gap = head->points[0].first_separation, gap = head->points[0].separation;
    for (int32_t i = 0; i < point_count; i++) {
        impulse += head->points[i].impulse;
        first_gap = lanes_min(first_gap, head->points[i].first_separation);
        gap = lanes_min(gap, head->points[i].separation);
    }
    // A pair that closes without pushing begins a step later, when there is an impulse to report if there will be one.
    LaneMask pushed = lanes_greater(head->total_impulse, LANES_ZERO),
             close = lanes_less(gap, lanes_splat(TOUCH_END_GAP));
    uint32_t stays = mask_to_bits(pushed | close);
    uint32_t begins = mask_to_bits(pushed | (close & lanes_less(first_gap, lanes_splat(TOUCH_BEGIN_GAP))));

    Lanes give = impulse * head->normal_inverse_mass * (solver->context.inverse_substep * solver->give_per_load);
    Lanes strain =
        tidy(give * lanes_max(give * (1 / BUCKLING_SINK), lanes_splat(1)) / (head->drift_limit * STRAINED_SINK_SHARE));
    Lanes stillness = tidy(1.0f / (1.0f + head->unrest * (1 / (RESTING_SPEED * RESTING_SPEED))));
    // The direct solver answers for a patch that is watched, even when it is too calm to need it.
    uint32_t watched = solver->direct ? mask_to_bits(lanes_greater(impulse, head->strained_impulse)) : 0;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        ContactLink *link = records->links[lane];
        link->touches = (link->was_touching ? stays : begins) >> lane & 1;
        link->is_direct |= watched >> lane & 1 && !link->is_too_dense;
        link->strain = LANE(strain, lane);
        link->stillness = (uint8_t)(LANE(stillness, lane) * UINT8_MAX);
    }
}

// The overlap at which a point's impulse is in balance. A point that has sunk by more than it should learns to bear its
// load higher up, which is an augmented Lagrangian's slow update of its multiplier. Learning lags behind a wall's sway and
// so feeds it. It therefore fades as the square of what is left to learn.
static Lanes depth_of(const GroupSolver *solver, const BatchHead *head, const BatchPoint *point, Softness soft) {
    Lanes learnt = lanes_max(point->learnt, -(LEAST_LEARNT_SHARE * point->impulse));
    Lanes depth = lanes_max(point_give(point, soft) * (point->impulse - learnt) * (1 / soft.bias_rate), LANES_ZERO);
    Lanes excess = lanes_max(lanes_min(depth, -point->separation) - head->drift_limit * RESTING_SINK_SHARE, LANES_ZERO);
    Lanes lesson = excess * excess / (excess + head->drift_limit * PLAIN_SINK_SHARE);
    return tidy(depth - lesson * (solver->context.step / (solver->context.step + LEARNING_TIME)));
}

static void store(const GroupSolver *solver, ContactBatch batch, BatchLayout layout, const BatchRecords *records,
                  Softness soft) {
    const BatchHead *head = batch.head;
    Lanes rate = lanes_splat(solver->context.inverse_substep);
    Lanes forces[MANIFOLD_MAX_POINTS] = {LANES_ZERO, LANES_ZERO, LANES_ZERO, LANES_ZERO};
    Lanes depths[MANIFOLD_MAX_POINTS] = {LANES_ZERO, LANES_ZERO, LANES_ZERO, LANES_ZERO};
    for (int32_t i = 0; i < layout.point_count; i++) {
        forces[i] = tidy(head->points[i].impulse * rate);
        depths[i] = depth_of(solver, head, &head->points[i], soft);
    }
    WideVec3 friction = wide_add_scaled(wide_scale(head->tangents[0], head->friction_impulses[0]), head->tangents[1],
                                        head->friction_impulses[1]);
    WideVec3 torque = layout.point_count > 1 ? wide_scale(head->normal, head->twist_impulse) : WIDE_ZERO;
    if (layout.rolls)
        torque = wide_add(torque, batch.rolling->impulse);
    lanes_scatter(records->patches, offsetof(Patch, forces), (LaneQuad){forces[0], forces[1], forces[2], forces[3]});
    lanes_scatter(records->patches, offsetof(Patch, depths), (LaneQuad){depths[0], depths[1], depths[2], depths[3]});
    lanes_scatter(records->patches, offsetof(Patch, friction_force),
                  tidy_quad(wide_scale(friction, rate), head->total_impulse));
    lanes_scatter(records->patches, offsetof(Patch, friction_torque),
                  tidy_quad(wide_scale(torque, rate), head->approach_speed));
    store_links(solver, head, layout.point_count, records);
}

void LANES_NAME(contacts_store)(const GroupSolver *solver, const SolverBlock *block) {
    BatchLayout layout = batch_layout(block->kind, block->kind & CONTACT_ROLLING);
    for (int32_t i = 0; i < block->batch_count; i++) {
        ContactBatch batch = batch_at(solver, block, layout, i);
        batch_prefetch(solver, batch_items(solver, block, i), PATCH_RECORDS, 0, offsetof(Patch, normal));
        batch_prefetch(solver, batch_items(solver, block, i), LINK_RECORDS, offsetof(ContactLink, was_touching),
                       sizeof(ContactLink));
        BatchRecords records = batch_records(solver, batch_items(solver, block, i));
        store(solver, batch, layout, &records, solver->softness[block->type]);
    }
}
