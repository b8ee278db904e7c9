// What acts on the rows that a joint leaves free: grips, springs, motors and limits. They are solved one after another,
// limits last so that they have the final say. A part that no lane has is skipped; lanes without it are left untouched
// when it runs, so a joint's result does not depend on its neighbours in the batch.
#include "core/dynamics/joints/rows.h"

void joint_axis_configure(const SolverContext *context, Axis *axis, const JointAxis *settings, int32_t lane) {
    if (settings->spring.enabled && settings->spring.hertz > 0) {
        LANE(axis->has_spring, lane) = -1;
        LANE(axis->omega, lane) = 2 * PI_FLOAT * settings->spring.hertz;
        LANE(axis->damping_ratio, lane) = settings->spring.damping;
        LANE(axis->target, lane) = settings->spring.target;
        LANE(axis->max_spring_impulse, lane) = INFINITY;
    }
    if (settings->motor.enabled) {
        LANE(axis->has_motor, lane) = -1;
        LANE(axis->speed, lane) = settings->motor.speed;
        LANE(axis->max_motor_impulse, lane) = settings->motor.max_effort * context->substep;
    }
    if (settings->limit.enabled) {
        LANE(axis->has_limit, lane) = -1;
        LANE(axis->lower, lane) = settings->limit.lower;
        LANE(axis->upper, lane) = settings->limit.upper;
    }
}

// Gives a free row an impulse where the mask holds, and passes its effect on to all the free rows.
LANES_INLINE void push(const RowBatch *batch, RowPass *pass, int32_t index, LaneMask mask, Lanes impulse) {
    const Row *rows = batch->rows;
    pass->change[index] = lanes_select(mask, pass->change[index] + impulse, pass->change[index]);
    for (int32_t i = batch->layout->locked_count; i < layout_row_count(batch->layout); i++) {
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

static void solve_grip(const RowBatch *batch, RowPass *pass, const Grip *grip, int32_t first) {
    const Row *rows = &batch->rows[first];
    WideVec3 speed = {pass->speed[first], pass->speed[first + 1], pass->speed[first + 2]};
    WideVec3 error = {rows[0].last_position, rows[1].last_position, rows[2].last_position};
    error = wide_sub_scaled(error, (WideVec3){rows[0].last_speed, rows[1].last_speed, rows[2].last_speed},
                            grip->softness.recall);
    WideVec3 before = {rows[0].impulse, rows[1].impulse, rows[2].impulse};
    WideVec3 wanted = wide_add(before, factors3_impulse(&grip->factors, grip->softness, speed, error, before));
    WideVec3 change = wide_sub(wide_clamp_length(wanted, grip->max_impulse), before);
    push(batch, pass, first, ~MASK_NONE, change.x);
    push(batch, pass, first + 1, ~MASK_NONE, change.y);
    push(batch, pass, first + 2, ~MASK_NONE, change.z);
}

// A linear spring is tuned for the bodies' reduced mass, and an angular one for their reduced inertia about the axis.
LANES_INLINE Lanes spring_lightness(const RowBatch *batch, int32_t index) {
    const Row *row = &batch->rows[index];
    if (!layout_is_linear(batch->layout, index))
        return lanes_splat(1);
    Lanes travel = row_travel(batch, row);
    LaneMask can_travel = lanes_greater(travel, row->least_pivot) & lanes_greater(row->mass, LANES_ZERO);
    return lanes_select(can_travel, row->coupling[index] / travel, lanes_splat(1));
}

static void solve_spring(const RowBatch *batch, RowPass *pass, Axis *axis, int32_t index) {
    const Row *row = &batch->rows[index];
    WideSoftness softness =
        softness_spring(axis->omega, axis->damping_ratio, spring_lightness(batch, index), pass->context->substep);
    Lanes error = row->last_position - axis->target - softness.recall * row->last_speed;
    Lanes wanted =
        axis->spring_impulse + softness_impulse(softness, row->mass, pass->speed[index], error, axis->spring_impulse);
    wanted = lanes_clamp(wanted, -axis->max_spring_impulse, axis->max_spring_impulse);
    push(batch, pass, index, axis->has_spring, accumulate(&axis->spring_impulse, axis->has_spring, wanted));
}

// A limit wins over a motor of any strength: the motor aims no further than the limit, and never pulls back from it.
static void aim_motor(Axis *axis, Lanes position, float inverse_substep) {
    Lanes to_lower = (axis->lower - position) * inverse_substep, to_upper = (axis->upper - position) * inverse_substep;
    Lanes speed = axis->speed + axis->catch_up;
    LaneMask at_lower = axis->has_limit & lanes_less(speed, to_lower);
    LaneMask at_upper = axis->has_limit & lanes_greater(speed, to_upper);
    axis->motor_speed = lanes_select(at_lower, to_lower, lanes_select(at_upper, to_upper, speed));
    axis->least_motor_impulse = lanes_keep(~at_upper, -axis->max_motor_impulse);
    axis->most_motor_impulse = lanes_keep(~(at_lower | axis->only_pulls), axis->max_motor_impulse);
}

static void solve_motor(const RowBatch *batch, RowPass *pass, Axis *axis, int32_t index) {
    aim_motor(axis, batch->rows[index].error, pass->context->inverse_substep);
    Lanes wanted = axis->motor_impulse + batch->rows[index].mass * (axis->motor_speed - pass->speed[index]);
    wanted = lanes_clamp(wanted, axis->least_motor_impulse, axis->most_motor_impulse);
    push(batch, pass, index, axis->has_motor, accumulate(&axis->motor_impulse, axis->has_motor, wanted));
}

static void solve_limits(const RowBatch *batch, RowPass *pass, Axis *axis, int32_t index) {
    const Row *row = &batch->rows[index];
    Lanes position = lanes_select(batch->pair.is_direct, row->error, row->position);
    LaneMask is_alive = lanes_greater(row->mass, LANES_ZERO);
    Lanes lower = stop_impulse(pass->context, pass->rigid, row->mass, pass->speed[index], position - axis->lower,
                               lanes_keep(is_alive, axis->lower_impulse));
    push(batch, pass, index, axis->has_limit, accumulate(&axis->lower_impulse, axis->has_limit, lower));
    Lanes upper = stop_impulse(pass->context, pass->rigid, row->mass, -pass->speed[index], axis->upper - position,
                               lanes_keep(is_alive, axis->upper_impulse));
    push(batch, pass, index, axis->has_limit, -accumulate(&axis->upper_impulse, axis->has_limit, upper));
}

void joint_drives_solve(RowBatch *batch, RowPass *pass) {
    const RowLayout *layout = batch->layout;
    Axis *axes = batch->settings.axes;
    int32_t first_axis = layout_first_axis(layout);
    for (int32_t i = 0; i < layout->grip_count; i++)
        solve_grip(batch, pass, &batch->settings.grips[i], layout->locked_count + 3 * i);
    for (int32_t i = 0; i < layout->axis_count; i++) {
        if (mask_any(axes[i].has_spring))
            solve_spring(batch, pass, &axes[i], first_axis + i);
        if (mask_any(axes[i].has_motor))
            solve_motor(batch, pass, &axes[i], first_axis + i);
    }
    for (int32_t i = 0; i < layout->axis_count; i++)
        if (mask_any(axes[i].has_limit))
            solve_limits(batch, pass, &axes[i], first_axis + i);
}
