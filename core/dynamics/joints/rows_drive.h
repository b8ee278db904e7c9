// What acts on the rows that a joint leaves free: grips, springs, motors and limits. They are solved one after another,
// limits last so that they have the final say. A part that no lane has is skipped; lanes without it are left untouched
// when it runs, so a joint's result does not depend on its neighbours in the batch.
#pragma once

#include "core/dynamics/joints/rows.h"

#ifdef ROWS_ARE_UNROLLED
#define EACH_ROW _Pragma("GCC unroll 8")
#else
#define EACH_ROW
#endif

// Gives a free row an impulse where the mask holds, and passes its effect on to all the free rows.
LANES_INLINE void push(const RowLayout *layout, const RowBatch *batch, RowPass *pass, int32_t index, LaneMask mask,
                       Lanes impulse) {
    const Row *rows = batch->rows;
    pass->change[index] = lanes_select(mask, pass->change[index] + impulse, pass->change[index]);
    EACH_ROW for (int32_t i = layout->locked_count; i < layout_row_count(layout); i++) {
        Lanes compliance = i > index ? rows[i].coupling[index] : rows[index].coupling[i];
        pass->speed[i] = lanes_select(mask, pass->speed[i] + compliance * impulse, pass->speed[i]);
    }
}

// Returns by how much the accumulated impulse changed.
LANES_INLINE Lanes accumulate(Lanes *accumulated, LaneMask mask, Lanes wanted) {
    Lanes before = *accumulated;
    *accumulated = lanes_select(mask, wanted, before);
    return wanted - before;
}

LANES_INLINE void solve_grip(const RowLayout *layout, const RowBatch *batch, RowPass *pass, const Grip *grip,
                             int32_t first) {
    const Row *rows = &batch->rows[first];
    WideVec3 speed = {pass->speed[first], pass->speed[first + 1], pass->speed[first + 2]};
    WideVec3 error = {rows[0].last_position, rows[1].last_position, rows[2].last_position};
    WideVec3 recalled =
        wide_scale((WideVec3){rows[0].last_speed, rows[1].last_speed, rows[2].last_speed}, grip->softness.recall);
    error = wide_sub(error, wide_keep(lanes_greater(grip->softness.recall, LANES_ZERO), recalled));
    WideVec3 before = {rows[0].impulse, rows[1].impulse, rows[2].impulse};
    WideVec3 wanted = wide_add(before, factors3_impulse(&grip->factors, grip->softness, speed, error, before));
    WideVec3 change = wide_sub(wide_clamp_length(wanted, grip->max_impulse), before);
    push(layout, batch, pass, first, ~MASK_NONE, change.x);
    push(layout, batch, pass, first + 1, ~MASK_NONE, change.y);
    push(layout, batch, pass, first + 2, ~MASK_NONE, change.z);
}

// A linear spring is tuned for the bodies' reduced mass, and an angular one for their reduced inertia about the axis.
LANES_INLINE Lanes spring_lightness(const RowLayout *layout, const RowBatch *batch, int32_t index) {
    const Row *row = &batch->rows[index];
    if (!layout_is_linear(layout, index))
        return lanes_splat(1);
    Lanes travel = row_travel(batch, row);
    LaneMask can_travel = lanes_greater(travel, row->least_pivot) & lanes_greater(row->mass, LANES_ZERO);
    return lanes_select(can_travel, row->coupling[index] / travel, lanes_splat(1));
}

LANES_INLINE void solve_spring(const RowLayout *layout, const RowBatch *batch, RowPass *pass, Axis *axis,
                               int32_t index) {
    const Row *row = &batch->rows[index];
    WideSoftness softness = softness_spring(axis->omega, axis->damping_ratio, spring_lightness(layout, batch, index),
                                            pass->context->substep);
    Lanes error = row->last_position - axis->target - softness.recall * row->last_speed;
    Lanes wanted =
        axis->spring_impulse + softness_impulse(softness, row->mass, pass->speed[index], error, axis->spring_impulse);
    wanted = lanes_clamp(wanted, -axis->max_spring_impulse, axis->max_spring_impulse);
    push(layout, batch, pass, index, axis->has_spring, accumulate(&axis->spring_impulse, axis->has_spring, wanted));
}

// A limit wins over a motor of any strength: the motor aims no further than the limit, and never pulls back from it.
LANES_INLINE void aim_motor(Axis *axis, Lanes position, float inverse_substep) {
    Lanes to_lower = (axis->lower - position) * inverse_substep, to_upper = (axis->upper - position) * inverse_substep;
    Lanes speed = axis->speed + axis->catch_up;
    LaneMask at_lower = axis->has_limit & lanes_less(speed, to_lower);
    LaneMask at_upper = axis->has_limit & lanes_greater(speed, to_upper);
    axis->motor_speed = lanes_select(at_lower, to_lower, lanes_select(at_upper, to_upper, speed));
    axis->least_motor_impulse = lanes_keep(~at_upper, -axis->max_motor_impulse);
    axis->most_motor_impulse = lanes_keep(~(at_lower | axis->only_pulls), axis->max_motor_impulse);
}

LANES_INLINE void solve_motor(const RowLayout *layout, const RowBatch *batch, RowPass *pass, Axis *axis,
                              int32_t index) {
    aim_motor(axis, batch->rows[index].error, pass->context->inverse_substep);
    Lanes wanted = axis->motor_impulse + batch->rows[index].mass * (axis->motor_speed - pass->speed[index]);
    wanted = lanes_clamp(wanted, axis->least_motor_impulse, axis->most_motor_impulse);
    push(layout, batch, pass, index, axis->has_motor, accumulate(&axis->motor_impulse, axis->has_motor, wanted));
}

// The direction is 1 for the lower limit and -1 for the upper. Most are idle: not pressed, and not reached in this substep.
LANES_INLINE void solve_stop(const RowLayout *layout, const RowBatch *batch, RowPass *pass, int32_t index,
                             LaneMask exists, Lanes gap, float direction, Lanes *impulse) {
    Lanes mass = batch->rows[index].mass, speed = direction * pass->speed[index];
    LaneMask is_clear = lanes_greater(lanes_min(gap, gap + speed * pass->context->substep), LANES_ZERO);
    LaneMask acts = exists & ~(is_clear & lanes_equal(*impulse, LANES_ZERO));
    if (!mask_any(acts))
        return;
    Lanes wanted = stop_impulse(pass->context, pass->rigid, mass, speed, gap,
                                lanes_keep(lanes_greater(mass, LANES_ZERO), *impulse));
    push(layout, batch, pass, index, acts, direction * accumulate(impulse, acts, wanted));
}

LANES_INLINE void solve_limits(const RowLayout *layout, const RowBatch *batch, RowPass *pass, Axis *axis,
                               int32_t index) {
    Lanes position = lanes_select(batch->pair.is_direct, batch->rows[index].error, batch->rows[index].position);
    solve_stop(layout, batch, pass, index, axis->has_limit, position - axis->lower, 1, &axis->lower_impulse);
    solve_stop(layout, batch, pass, index, axis->has_limit, axis->upper - position, -1, &axis->upper_impulse);
}

LANES_INLINE void rows_drive(const RowLayout *layout, RowBatch *batch, RowPass *pass) {
    Axis *axes = batch->settings.axes;
    int32_t first_axis = layout_first_axis(layout);
    EACH_ROW for (int32_t i = 0; i < layout->grip_count; i++)
        solve_grip(layout, batch, pass, &batch->settings.grips[i], layout->locked_count + 3 * i);
    EACH_ROW for (int32_t i = 0; i < layout->axis_count; i++) {
        if (mask_any(axes[i].has_spring))
            solve_spring(layout, batch, pass, &axes[i], first_axis + i);
        if (mask_any(axes[i].has_motor))
            solve_motor(layout, batch, pass, &axes[i], first_axis + i);
    }
    EACH_ROW for (int32_t i = 0; i < layout->axis_count; i++)
        solve_limits(layout, batch, pass, &axes[i], first_axis + i);
}
