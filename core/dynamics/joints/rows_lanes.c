// Moves a batch of rows between the world and the solver, and holds the copy of rows_solve.h that most families share.
#include "core/dynamics/joints/rows_solve.h"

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

static void load_impulses(const SolverContext *context, RowBatch *batch, const JointDetail *const details[LANE_COUNT]) {
    int32_t first_axis = layout_first_axis(batch->layout);
    const void *efforts[LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        efforts[lane] = details[lane]->efforts.axes;
        for (int32_t i = 0; i < first_axis; i++)
            LANE(batch->rows[i].impulse, lane) = details[lane]->efforts.rows[i] * context->substep;
    }
    for (int32_t i = 0; i < batch->layout->axis_count; i++) {
        Axis *axis = &batch->settings.axes[i];
        LaneQuad last = lanes_gather(efforts, (size_t)i * sizeof(AxisEfforts));
        axis->spring_impulse = lanes_keep(axis->has_spring, last.x * context->substep);
        axis->motor_impulse = lanes_keep(axis->has_motor, last.y * context->substep);
        axis->lower_impulse = lanes_keep(axis->has_limit, last.z * context->substep);
        axis->upper_impulse = lanes_keep(axis->has_limit, last.w * context->substep);
        batch->rows[first_axis + i].impulse =
            axis->spring_impulse + axis->motor_impulse + axis->lower_impulse - axis->upper_impulse;
    }
}

void joint_rows_prepare(const SolverContext *context, RowBatch *batch, const SolverJoint *solver_joints,
                        const RowLayout *layout) {
    const Joint *joints[LANE_COUNT];
    joints_look_up(context, solver_joints, joints);
    batch->layout = layout;
    memset(&batch->settings, 0, sizeof batch->settings);
    joint_strength_prepare(context, &batch->strength, joints);
    const JointDetail *details[LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        details[lane] = joint_detail(context->world, joints[lane]);

        layout->configure(context, batch, details[lane], lane);
    }
    load_impulses(context, batch, details);
    JointPoses poses = joint_poses_prepare(context, &batch->pair, joints, solver_joints, (int32_t[]){0, 1});
    memcpy(batch->start_frames, poses.frame, sizeof poses.frame);
    aim_and_factor(batch->layout, batch, &poses);
    LaneMask springs = lanes_greater(batch->settings.omega + batch->settings.grips[0].softness.recall, LANES_ZERO);
    for (int32_t i = 0; i < layout->axis_count; i++)
        springs |= batch->settings.axes[i].has_spring;
    batch->has_springs = mask_any(springs);
    for (int32_t i = 0; i < layout_row_count(layout); i++) {
        batch->rows[i].last_position = batch->rows[i].position;
        batch->rows[i].last_speed = LANES_ZERO;
    }
}

void joint_rows_warm_start(const SolverContext *context, void *batches, int32_t batch_count) {
    rows_warm_start(((RowBatch *)batches)->layout, context, batches, batch_count);
}

bool joint_rows_solve(const SolverContext *context, void *batches, int32_t batch_count, bool use_bias) {
    return rows_solve(((RowBatch *)batches)->layout, context, batches, batch_count, use_bias);
}

// A motor that has run into a limit is stalled, and so at its greatest effort, though the solver has no need of that.
static float motor_impulse_of(const Axis *axis, int32_t lane) {
    float speed = LANE(axis->speed, lane), most = LANE(axis->max_motor_impulse, lane);
    if (speed != 0 && LANE(axis->has_motor, lane) && LANE(axis->motor_speed, lane) / speed < STALLED_SHARE)
        return speed > 0 ? most : -most;
    return LANE(axis->motor_impulse, lane);
}

static void store_efforts(const RowBatch *batch, JointDetail *detail, int32_t lane, float rate) {
    for (int32_t i = 0; i < layout_first_axis(batch->layout); i++)
        detail->efforts.rows[i] = LANE(batch->rows[i].impulse, lane) * rate;
    detail->motor_effort = detail->spring_effort = 0;
    for (int32_t i = 0; i < batch->layout->axis_count; i++) {
        const Axis *axis = &batch->settings.axes[i];
        detail->efforts.axes[i] =
            (AxisEfforts){LANE(axis->spring_impulse, lane) * rate, LANE(axis->motor_impulse, lane) * rate,
                          LANE(axis->lower_impulse, lane) * rate, LANE(axis->upper_impulse, lane) * rate};
        detail->motor_effort += motor_impulse_of(axis, lane) * rate;
        detail->spring_effort += detail->efforts.axes[i].spring;
    }
}

// The motions that are held are the locked rows, and the axes that are pressed against a limit.
static Reaction reaction_of(const RowBatch *batch) {
    const RowLayout *layout = batch->layout;
    WideMotion impulse = total_impulse(batch->layout, batch), response = pair_response(&batch->pair, impulse);
    Lanes squares[2] = {LANES_ZERO, LANES_ZERO};
    for (int32_t i = 0; i < layout->locked_count; i++) {
        Lanes speed = row_speed(batch->layout, batch, i, &response);
        squares[layout_is_linear(layout, i)] += speed * speed;
    }
    for (int32_t i = 0, row = layout_first_axis(layout); i < layout->axis_count; i++, row++) {
        const Axis *axis = &batch->settings.axes[i];
        Lanes speed = (axis->lower_impulse - axis->upper_impulse) * batch->rows[row].coupling[row];
        squares[layout_is_linear(layout, row)] += speed * speed;
    }
    return (Reaction){impulse, lanes_sqrt(squares[1]), lanes_sqrt(squares[0])};
}

void joint_rows_store(const SolverContext *context, void *memory, const SolverJoint *joints, int32_t used_lanes) {
    const RowBatch *batch = memory;
    Reaction reaction = reaction_of(batch);
    joint_store_reaction(context, joints, used_lanes, &reaction, batch->strength);
    for (int32_t lane = 0; lane < used_lanes; lane++) {
        JointDetail *detail = joint_detail(context->world, world_joint(context->world, joints[lane].joint));
        store_efforts(batch, detail, lane, context->inverse_substep);
        if (batch->layout->store)
            batch->layout->store(batch, detail, lane);
    }
}

static void view_axis(JointView *view, JointHold hold, Axis *axis, int32_t lane) {
    float position = hold.value;
    hold.row_impulse = hold.impulse;
    if (LANE(axis->has_motor, lane)) {
        JointHold *motor = &view->holds[view->hold_count++];
        *motor = hold;
        motor->kind = HOLD_MOTOR;
        motor->value = LANE(axis->motor_speed, lane);
        motor->least = LANE(axis->least_motor_impulse, lane);
        motor->most = LANE(axis->most_motor_impulse, lane);
        motor->impulse = lane_address(&axis->motor_impulse, lane);
    }
    for (int32_t is_upper = 0; is_upper < 2 && LANE(axis->has_limit, lane); is_upper++) {
        JointHold *stop = &view->holds[view->hold_count++];
        *stop = hold;
        stop->kind = HOLD_STOP;
        stop->sign = is_upper ? -1 : 1;
        stop->direction = vec3_scale(hold.direction, stop->sign);
        stop->value = is_upper ? LANE(axis->upper, lane) - position : position - LANE(axis->lower, lane);
        stop->impulse = lane_address(is_upper ? &axis->upper_impulse : &axis->lower_impulse, lane);
    }
}

// A motor joint's grip, as three motors. Whatever they do stays within its cap, and at the cap it is left to the iterations.
static void view_grip(JointView *view, RowBatch *batch, int32_t grip, int32_t lane) {
    Row *rows = &batch->rows[3 * grip];
    const Grip *settings = &batch->settings.grips[grip];
    Vec3 impulse = {LANE(rows[0].impulse, lane), LANE(rows[1].impulse, lane), LANE(rows[2].impulse, lane)};
    float most = LANE(settings->max_impulse, lane), room = (most - vec3_length(impulse)) / sqrtf(3);
    for (int32_t i = 0; i < 3 && vec3_length(impulse) < STRAINING_SHARE * most; i++)
        view->holds[view->hold_count++] =
            (JointHold){HOLD_MOTOR,
                        layout_is_linear(batch->layout, 3 * grip),
                        wide_lane(&rows[i].direction, lane),
                        -LANE(settings->softness.stiffness, lane) * LANE(rows[i].last_position, lane),
                        vec3_component(impulse, i) - room,
                        vec3_component(impulse, i) + room,
                        .impulse = lane_address(&rows[i].impulse, lane)};
}

// Springs and other grips are not rigid, and are left out.
void joint_rows_view(void *batches, int32_t place, JointView *view) {
    RowBatch *batch = (RowBatch *)batches + place / LANE_COUNT;
    const RowLayout *layout = batch->layout;
    int32_t lane = place % LANE_COUNT, first_axis = layout_first_axis(layout);
    WideMotion impulse = total_impulse(batch->layout, batch);
    joint_view_begin(view, &batch->pair, &batch->strength, &impulse, lane);
    for (int32_t i = 0; i < layout_row_count(layout); i++) {
        Row *row = &batch->rows[i];
        if (i >= layout->locked_count && i < first_axis)
            continue;
        JointHold hold = {HOLD_LOCK,
                          layout_is_linear(layout, i),
                          wide_lane(&row->direction, lane),
                          LANE(row->error, lane),
                          .impulse = lane_address(&row->impulse, lane),
                          .sign = 1};
        if (i < first_axis)
            view->holds[view->hold_count++] = hold;
        else
            view_axis(view, hold, &batch->settings.axes[i - first_axis], lane);
    }
    for (int32_t grip = 0; grip < layout->grip_count && layout->aims_once; grip++)
        view_grip(view, batch, grip, lane);
    view->has_rail = layout->linear_rows >> first_axis != 0 && layout->locked_count > 0;
    if (layout->is_distance) {
        view->line = wide_lane(&batch->rows[0].direction, lane);
        view->length = max_float(LANE(batch->rows[0].error, lane) + LANE(batch->settings.length, lane), NEGLIGIBLE);
    }
}
