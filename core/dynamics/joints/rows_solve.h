// Factors and solves a batch of rows; see rows.h. Rows are factored once for each pose of the bodies: when the step
// begins, and in each relaxing pass, which leaves them ready for the next substep.
//
// Most families share one copy of this, in rows_lanes.c. Those that come in thousands compile their own, with the layout
// known and the loops unrolled.
#pragma once

#include "core/dynamics/joints/rows_drive.h"

LANES_INLINE Lanes row_speed(const RowLayout *layout, const RowBatch *batch, int32_t index,
                             const WideMotion *relative) {
    return wide_dot(batch->rows[index].direction,
                    layout_is_linear(layout, index) ? relative->linear : relative->angular);
}

LANES_INLINE void add_row_impulse(const RowLayout *layout, const RowBatch *batch, int32_t index, Lanes impulse,
                                  WideMotion *sum) {
    if (layout_is_linear(layout, index))
        sum->linear = wide_add_scaled(sum->linear, batch->rows[index].direction, impulse);
    else
        sum->angular = wide_add_scaled(sum->angular, batch->rows[index].direction, impulse);
}

LANES_INLINE WideMotion total_impulse(const RowLayout *layout, const RowBatch *batch) {
    WideMotion sum = {WIDE_ZERO, WIDE_ZERO};
    EACH_ROW for (int32_t i = 0; i < layout_row_count(layout); i++)
        add_row_impulse(layout, batch, i, batch->rows[i].impulse, &sum);
    return sum;
}

// The relative velocity that a unit impulse on a row causes.
LANES_INLINE WideMotion row_response(const RowLayout *layout, const RowBatch *batch, int32_t index) {
    const JointPair *pair = &batch->pair;
    WideVec3 direction = batch->rows[index].direction;
    bool is_linear = layout_is_linear(layout, index);
    WideVec3 turn_a = wide_symmetric_apply(pair->mass[0].inverse_inertia,
                                           is_linear ? wide_cross(pair->arm[0], direction) : direction);
    WideVec3 turn_b = wide_symmetric_apply(pair->mass[1].inverse_inertia,
                                           is_linear ? wide_cross(pair->arm[1], direction) : direction);
    WideVec3 sweep = wide_add(wide_cross(turn_a, pair->arm[0]), wide_cross(turn_b, pair->arm[1]));
    return (WideMotion){is_linear ? wide_add(sweep, wide_mul(pair_inverse_mass(pair), direction)) : sweep,
                        wide_add(turn_a, turn_b)};
}

LANES_INLINE void measure_compliance(const RowLayout *layout, RowBatch *batch) {
    EACH_ROW for (int32_t i = 0; i < layout_row_count(layout); i++) {
        Row *row = &batch->rows[i];
        WideMotion response = row_response(layout, batch, i);
        EACH_ROW for (int32_t j = 0; j <= i; j++) row->coupling[j] = row_speed(layout, batch, j, &response);
        Lanes noise = layout_is_linear(layout, i) ? pair_linear_noise(&batch->pair, row_travel(batch, row))
                                                  : pair_angular_noise(&batch->pair);
        row->least_pivot = PIVOT_SHARE * row->coupling[i] + noise;
    }
}

// Takes a locked row out of all that follow it. Working from the last row up leaves the entries still needed intact.
LANES_INLINE void eliminate(const RowLayout *layout, RowBatch *batch, int32_t index) {
    Row *rows = batch->rows;
    EACH_ROW for (int32_t i = layout_row_count(layout) - 1; i > index; i--) {
        Lanes share = rows[i].coupling[index] * rows[index].mass;
        EACH_ROW for (int32_t j = index + 1; j <= i; j++) rows[i].coupling[j] -= share * rows[j].coupling[index];
        rows[i].position -= share * rows[index].position;
        rows[i].coupling[index] = share;
    }
}

LANES_INLINE void factor_grip(Grip *grip, const Row rows[3], int32_t first) {
    const Lanes *x = rows[0].coupling + first, *y = rows[1].coupling + first, *z = rows[2].coupling + first;
    grip->factors = factors3_of((WideSymmetric){x[0], y[0], z[0], y[1], z[1], z[2]},
                                (WideVec3){rows[0].least_pivot, rows[1].least_pivot, rows[2].least_pivot});
}

LANES_INLINE void aim_and_factor(const RowLayout *layout, RowBatch *batch, const JointPoses *poses) {
    layout->aim(batch, poses);
    EACH_ROW for (int32_t i = 0; i < layout_row_count(layout); i++) batch->rows[i].error = batch->rows[i].position;
    measure_compliance(layout, batch);
    EACH_ROW for (int32_t i = 0; i < layout_row_count(layout); i++) {
        Row *row = &batch->rows[i];
        row->mass = lanes_inverse_above(row->coupling[i], row->least_pivot);
        if (i < layout->locked_count)
            eliminate(layout, batch, i);
    }
    for (int32_t grip = 0, first = layout->locked_count; grip < layout->grip_count; grip++, first += 3)
        factor_grip(&batch->settings.grips[grip], &batch->rows[first], first);
}

LANES_INLINE void scale_impulses(const RowLayout *layout, RowBatch *batch, Lanes share) {
    EACH_ROW for (int32_t i = 0; i < layout_row_count(layout); i++) batch->rows[i].impulse *= share;
    for (Axis *axis = batch->settings.axes; axis < batch->settings.axes + layout->axis_count; axis++) {
        axis->spring_impulse *= share;
        axis->motor_impulse *= share;
        axis->lower_impulse *= share;
        axis->upper_impulse *= share;
    }
}

// Like the positions, each is what it would be with the locked rows before it held.
LANES_INLINE void recall_speeds(const RowLayout *layout, const SolverContext *context, RowBatch *batch) {
    WideVelocity bodies[2] = {solver_gather_velocity(context->coasting, batch->pair.slots[0]),
                              solver_gather_velocity(context->coasting, batch->pair.slots[1])};
    WideMotion relative = pair_relative(&batch->pair, bodies);
    EACH_ROW for (int32_t i = 0; i < layout_row_count(layout); i++) {
        Lanes speed = row_speed(layout, batch, i, &relative);
        EACH_ROW for (int32_t j = 0; j < min_int(i, layout->locked_count); j++) speed -=
            batch->rows[i].coupling[j] * batch->rows[j].last_speed;
        batch->rows[i].last_speed = speed;
    }
}

LANES_INLINE void rows_warm_start(const RowLayout *layout, const SolverContext *context, void *batches,
                                  int32_t batch_count) {
    for (RowBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        if (batch->strength.is_watched)
            scale_impulses(layout, batch, strength_end_substep(&batch->strength, total_impulse(layout, batch)));
        if (batch->has_springs)
            recall_speeds(layout, context, batch);
        WideVelocity bodies[2];
        pair_gather(context, &batch->pair, bodies);
        pair_apply(context, &batch->pair, bodies, total_impulse(layout, batch));
    }
}

LANES_INLINE WideSoftness locked_softness(const RowBatch *batch, const RowPass *pass) {
    LaneMask is_spring = lanes_greater(batch->settings.omega, LANES_ZERO);
    if (!mask_any(is_spring))
        return pass->rigid;
    WideSoftness spring =
        softness_spring(batch->settings.omega, batch->settings.damping_ratio, lanes_splat(1), pass->context->substep);
    return softness_select(is_spring, spring, pass->rigid);
}

// Forward substitution. It leaves the other rows with the speeds that they have once the locked ones are held.
LANES_INLINE void solve_locked(const RowLayout *layout, const RowBatch *batch, RowPass *pass) {
    const Row *rows = batch->rows;
    WideSoftness softness = locked_softness(batch, pass);
    EACH_ROW for (int32_t i = 0; i < layout->locked_count; i++) {
        Lanes own_impulse = rows[i].impulse; // without the part that only answers later rows
        EACH_ROW for (int32_t j = i + 1; j < layout_row_count(layout); j++) {
            pass->speed[j] -= rows[j].coupling[i] * pass->speed[i];
            own_impulse += rows[j].coupling[i] * rows[j].impulse;
        }
        Lanes error = rows[i].last_position -
                      lanes_keep(lanes_greater(softness.recall, LANES_ZERO), softness.recall * rows[i].last_speed);
        pass->change[i] = softness_impulse(softness, rows[i].mass, pass->speed[i], error, own_impulse);
    }
}

// Back substitution: each locked row answers the impulses of those after it. Returns all that the pass adds.
LANES_INLINE WideMotion commit_changes(const RowLayout *layout, RowBatch *batch, RowPass *pass) {
    WideMotion sum = {WIDE_ZERO, WIDE_ZERO};
    EACH_ROW for (int32_t i = layout_row_count(layout) - 1; i >= 0; i--) {
        Row *row = &batch->rows[i];
        EACH_ROW for (int32_t j = min_int(i, layout->locked_count) - 1; j >= 0; j--) pass->change[j] -=
            row->coupling[j] * pass->change[i];
        row->impulse += pass->change[i];
        add_row_impulse(layout, batch, i, pass->change[i], &sum);
    }
    return sum;
}

// Takes back what the joint cannot bear.
LANES_INLINE WideMotion yield(const RowLayout *layout, RowBatch *batch, WideMotion change) {
    WideMotion total = total_impulse(layout, batch);
    Lanes share = strength_share(&batch->strength, total);
    scale_impulses(layout, batch, share);
    LaneMask yields = batch->strength.yields;
    return (WideMotion){
        wide_select(yields, wide_add_scaled(change.linear, total.linear, share - 1.0f), change.linear),
        wide_select(yields, wide_add_scaled(change.angular, total.angular, share - 1.0f), change.angular)};
}

LANES_INLINE void solve_batch(const RowLayout *layout, RowBatch *batch, RowPass *pass) {
    if (!pass->use_bias) {
        JointPoses poses = poses_follow(pass->context, &batch->pair, batch->start_frames);
        aim_and_factor(layout, batch, &poses);
        const Row *rows = batch->rows;
        if (layout->locked_count == 6 && batch->strength.is_watched)
            strength_note_slip(&batch->strength, (WideVec3){rows[0].error, rows[1].error, rows[2].error},
                               (WideVec3){rows[3].error, rows[4].error, rows[5].error});
    }
    WideVelocity bodies[2];
    pair_gather(pass->context, &batch->pair, bodies);
    WideMotion relative = pair_relative(&batch->pair, bodies);

    EACH_ROW for (int32_t i = 0; i < layout_row_count(layout); i++) {
        pass->speed[i] = row_speed(layout, batch, i, &relative);
        pass->change[i] = LANES_ZERO;
        if (pass->use_bias && !layout->aims_once)
            batch->rows[i].last_position = batch->rows[i].position;
    }
    solve_locked(layout, batch, pass);
    rows_drive(layout, batch, pass);
    WideMotion change = commit_changes(layout, batch, pass);
    pair_apply(pass->context, &batch->pair, bodies, batch->strength.is_watched ? yield(layout, batch, change) : change);
}

LANES_INLINE bool rows_solve(const RowLayout *layout, const SolverContext *context, void *batches, int32_t batch_count,
                             bool use_bias) {
    WideSoftness rigid = softness_rigid(context, use_bias), limb = softness_at(context, context->limb_hertz, use_bias);
    RowPass pass; // not cleared: solve_batch sets the rows that it uses
    pass.context = context;
    pass.use_bias = use_bias;
    bool any_yields = false;
    for (RowBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        pass.rigid = softness_of_pair(softness_select(batch->pair.is_limb, limb, rigid), &batch->pair);
        solve_batch(layout, batch, &pass);
        any_yields |= strength_is_at_limit(&batch->strength, batch->pair.is_direct);
    }
    return any_yields;
}

// As ROW_KERNELS, in a file that defines ROWS_ARE_UNROLLED before it includes this one.
#define UNROLLED_ROW_KERNELS(name)                                                                                     \
    static void prepare_##name(const SolverContext *context, void *batch, const SolverJoint *joints) {                 \
        joint_rows_prepare(context, batch, joints, &name##_layout);                                                    \
    }                                                                                                                  \
    static void warm_start_##name(const SolverContext *context, void *batches, int32_t batch_count) {                  \
        rows_warm_start(&name##_layout, context, batches, batch_count);                                                \
    }                                                                                                                  \
    static bool solve_##name(const SolverContext *context, void *batches, int32_t batch_count, bool use_bias) {        \
        return rows_solve(&name##_layout, context, batches, batch_count, use_bias);                                    \
    }                                                                                                                  \
    const JointKernels LANES_NAME(joint_##name##_kernels) = {sizeof(RowBatch), prepare_##name,   warm_start_##name,    \
                                                             solve_##name,     joint_rows_store, joint_rows_view}
