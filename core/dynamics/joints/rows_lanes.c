// Prepares, factors and solves a batch of rows; see rows.h. Rows are factored once for each pose of the bodies: when
// the step begins, and in each relaxing pass, which leaves them ready for the next substep.
#include "core/dynamics/joints/rows.h"

LANES_INLINE Lanes row_speed(const RowBatch *batch, int32_t index, const WideMotion *relative) {
    return wide_dot(batch->rows[index].direction,
                    layout_is_linear(batch->layout, index) ? relative->linear : relative->angular);
}

LANES_INLINE void add_row_impulse(const RowBatch *batch, int32_t index, Lanes impulse, WideMotion *sum) {
    if (layout_is_linear(batch->layout, index))
        sum->linear = wide_add_scaled(sum->linear, batch->rows[index].direction, impulse);
    else
        sum->angular = wide_add_scaled(sum->angular, batch->rows[index].direction, impulse);
}

static WideMotion total_impulse(const RowBatch *batch) {
    WideMotion sum = {WIDE_ZERO, WIDE_ZERO};
    for (int32_t i = 0; i < layout_row_count(batch->layout); i++)
        add_row_impulse(batch, i, batch->rows[i].impulse, &sum);
    return sum;
}

// The relative velocity that a unit impulse on a row causes.
LANES_INLINE WideMotion row_response(const RowBatch *batch, int32_t index) {
    const JointPair *pair = &batch->pair;
    WideVec3 direction = batch->rows[index].direction;
    bool is_linear = layout_is_linear(batch->layout, index);
    WideVec3 turn_a = wide_symmetric_apply(pair->mass[0].inverse_inertia,
                                           is_linear ? wide_cross(pair->arm[0], direction) : direction);
    WideVec3 turn_b = wide_symmetric_apply(pair->mass[1].inverse_inertia,
                                           is_linear ? wide_cross(pair->arm[1], direction) : direction);
    WideVec3 sweep = wide_add(wide_cross(turn_a, pair->arm[0]), wide_cross(turn_b, pair->arm[1]));
    return (WideMotion){is_linear ? wide_add(sweep, wide_mul(pair_inverse_mass(pair), direction)) : sweep,
                        wide_add(turn_a, turn_b)};
}

static void measure_compliance(RowBatch *batch) {
    for (int32_t i = 0; i < layout_row_count(batch->layout); i++) {
        Row *row = &batch->rows[i];
        WideMotion response = row_response(batch, i);
        for (int32_t j = 0; j <= i; j++)
            row->coupling[j] = row_speed(batch, j, &response);
        Lanes noise = layout_is_linear(batch->layout, i) ? pair_linear_noise(&batch->pair, row_travel(batch, row))
                                                         : pair_angular_noise(&batch->pair);
        row->least_pivot = PIVOT_SHARE * row->coupling[i] + noise;
    }
}

// Takes a locked row out of all that follow it. Working from the last row up leaves the entries still needed intact.
static void eliminate(RowBatch *batch, int32_t index) {
    Row *rows = batch->rows;
    for (int32_t i = layout_row_count(batch->layout) - 1; i > index; i--) {
        Lanes share = rows[i].coupling[index] * rows[index].mass;
        for (int32_t j = index + 1; j <= i; j++)
            rows[i].coupling[j] -= share * rows[j].coupling[index];
        rows[i].position -= share * rows[index].position;
        rows[i].coupling[index] = share;
    }
}

static void factor_grip(Grip *grip, const Row rows[3], int32_t first) {
    const Lanes *x = rows[0].coupling + first, *y = rows[1].coupling + first, *z = rows[2].coupling + first;
    grip->factors = factors3_of((WideSymmetric){x[0], y[0], z[0], y[1], z[1], z[2]},
                                (WideVec3){rows[0].least_pivot, rows[1].least_pivot, rows[2].least_pivot});
}

static void aim_and_factor(RowBatch *batch, const JointPoses *poses) {
    const RowLayout *layout = batch->layout;
    layout->aim(batch, poses);
    for (int32_t i = 0; i < layout_row_count(layout); i++)
        batch->rows[i].error = batch->rows[i].position;
    measure_compliance(batch);
    for (int32_t i = 0; i < layout_row_count(layout); i++) {
        Row *row = &batch->rows[i];
        row->mass = lanes_inverse_above(row->coupling[i], row->least_pivot);
        if (i < layout->locked_count)
            eliminate(batch, i);
    }
    for (int32_t grip = 0, first = layout->locked_count; grip < layout->grip_count; grip++, first += 3)
        factor_grip(&batch->settings.grips[grip], &batch->rows[first], first);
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
    aim_and_factor(batch, &poses);
    LaneMask springs = lanes_greater(batch->settings.omega + batch->settings.grips[0].softness.recall, LANES_ZERO);
    for (int32_t i = 0; i < layout->axis_count; i++)
        springs |= batch->settings.axes[i].has_spring;
    batch->has_springs = mask_any(springs);
    for (int32_t i = 0; i < layout_row_count(layout); i++) {
        batch->rows[i].last_position = batch->rows[i].position;
        batch->rows[i].last_speed = LANES_ZERO;
    }
}

static void scale_impulses(RowBatch *batch, Lanes share) {
    for (int32_t i = 0; i < layout_row_count(batch->layout); i++)
        batch->rows[i].impulse *= share;
    for (Axis *axis = batch->settings.axes; axis < batch->settings.axes + batch->layout->axis_count; axis++) {
        axis->spring_impulse *= share;
        axis->motor_impulse *= share;
        axis->lower_impulse *= share;
        axis->upper_impulse *= share;
    }
}

// Like the positions, each is what it would be with the locked rows before it held.
static void recall_speeds(const SolverContext *context, RowBatch *batch) {
    WideVelocity bodies[2] = {solver_gather_velocity(context->coasting, batch->pair.slots[0]),
                              solver_gather_velocity(context->coasting, batch->pair.slots[1])};
    WideMotion relative = pair_relative(&batch->pair, bodies);
    for (int32_t i = 0; i < layout_row_count(batch->layout); i++) {
        Lanes speed = row_speed(batch, i, &relative);
        for (int32_t j = 0; j < min_int(i, batch->layout->locked_count); j++)
            speed -= batch->rows[i].coupling[j] * batch->rows[j].last_speed;
        batch->rows[i].last_speed = speed;
    }
}

void joint_rows_warm_start(const SolverContext *context, void *batches, int32_t batch_count) {
    for (RowBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        if (batch->strength.is_watched)
            scale_impulses(batch, strength_end_substep(&batch->strength, total_impulse(batch)));
        if (batch->has_springs)
            recall_speeds(context, batch);
        WideVelocity bodies[2];
        pair_gather(context, &batch->pair, bodies);
        pair_apply(context, &batch->pair, bodies, total_impulse(batch));
    }
}

static WideSoftness locked_softness(const RowBatch *batch, const RowPass *pass) {
    LaneMask is_spring = lanes_greater(batch->settings.omega, LANES_ZERO);
    if (!mask_any(is_spring))
        return pass->rigid;
    WideSoftness spring =
        softness_spring(batch->settings.omega, batch->settings.damping_ratio, lanes_splat(1), pass->context->substep);
    return (WideSoftness){lanes_select(is_spring, spring.damping, pass->rigid.damping),
                          lanes_select(is_spring, spring.stiffness, pass->rigid.stiffness),
                          lanes_select(is_spring, spring.decay, pass->rigid.decay),
                          lanes_select(is_spring, spring.top_speed, pass->rigid.top_speed),
                          lanes_keep(is_spring, spring.recall)};
}

// Forward substitution. It leaves the other rows with the speeds that they have once the locked ones are held.
static void solve_locked(const RowBatch *batch, RowPass *pass) {
    const Row *rows = batch->rows;
    WideSoftness softness = locked_softness(batch, pass);
    for (int32_t i = 0; i < batch->layout->locked_count; i++) {
        Lanes own_impulse = rows[i].impulse; // without the part that only answers later rows
        for (int32_t j = i + 1; j < layout_row_count(batch->layout); j++) {
            pass->speed[j] -= rows[j].coupling[i] * pass->speed[i];
            own_impulse += rows[j].coupling[i] * rows[j].impulse;
        }
        Lanes error = rows[i].last_position -
                      lanes_keep(lanes_greater(softness.recall, LANES_ZERO), softness.recall * rows[i].last_speed);
        pass->change[i] = softness_impulse(softness, rows[i].mass, pass->speed[i], error, own_impulse);
    }
}

// Back substitution: each locked row answers the impulses of those after it. Returns all that the pass adds.
static WideMotion commit_changes(RowBatch *batch, RowPass *pass) {
    WideMotion sum = {WIDE_ZERO, WIDE_ZERO};
    for (int32_t i = layout_row_count(batch->layout) - 1; i >= 0; i--) {
        Row *row = &batch->rows[i];
        for (int32_t j = min_int(i, batch->layout->locked_count) - 1; j >= 0; j--)
            pass->change[j] -= row->coupling[j] * pass->change[i];
        row->impulse += pass->change[i];
        add_row_impulse(batch, i, pass->change[i], &sum);
    }
    return sum;
}

// Takes back what the joint cannot bear.
static WideMotion yield(RowBatch *batch, WideMotion change) {
    WideMotion total = total_impulse(batch);
    Lanes share = strength_share(&batch->strength, total);
    scale_impulses(batch, share);
    LaneMask yields = batch->strength.yields;
    return (WideMotion){
        wide_select(yields, wide_add_scaled(change.linear, total.linear, share - 1.0f), change.linear),
        wide_select(yields, wide_add_scaled(change.angular, total.angular, share - 1.0f), change.angular)};
}

static void solve_batch(RowBatch *batch, RowPass *pass) {
    const RowLayout *layout = batch->layout;
    if (!pass->use_bias) {
        JointPoses poses = poses_follow(pass->context, &batch->pair, batch->start_frames);
        aim_and_factor(batch, &poses);
    }
    WideVelocity bodies[2];
    pair_gather(pass->context, &batch->pair, bodies);
    WideMotion relative = pair_relative(&batch->pair, bodies);
    if (pass->use_bias)
        pass->rigid.top_speed = closing_speed(bodies);
    for (int32_t i = 0; i < layout_row_count(layout); i++) {
        pass->speed[i] = row_speed(batch, i, &relative);
        pass->change[i] = LANES_ZERO;
        if (pass->use_bias && !layout->aims_once)
            batch->rows[i].last_position = batch->rows[i].position;
    }
    solve_locked(batch, pass);
    joint_drives_solve(batch, pass);
    WideMotion change = commit_changes(batch, pass);
    pair_apply(pass->context, &batch->pair, bodies, batch->strength.is_watched ? yield(batch, change) : change);
}

bool joint_rows_solve(const SolverContext *context, void *batches, int32_t batch_count, bool use_bias) {
    WideSoftness rigid = softness_rigid(context, use_bias);
    RowPass pass = {.context = context, .use_bias = use_bias};
    bool any_yields = false;
    for (RowBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        pass.rigid = softness_of_pair(rigid, &batch->pair);
        solve_batch(batch, &pass);
        any_yields |= strength_is_at_limit(&batch->strength, batch->pair.is_direct);
    }
    return any_yields;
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
    WideMotion impulse = total_impulse(batch), response = pair_response(&batch->pair, impulse);
    Lanes squares[2] = {LANES_ZERO, LANES_ZERO};
    for (int32_t i = 0; i < layout->locked_count; i++) {
        Lanes speed = row_speed(batch, i, &response);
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

// Springs and grips are not rigid, and are left out.
void joint_rows_view(void *batches, int32_t place, JointView *view) {
    RowBatch *batch = (RowBatch *)batches + place / LANE_COUNT;
    const RowLayout *layout = batch->layout;
    int32_t lane = place % LANE_COUNT, first_axis = layout_first_axis(layout);
    WideMotion impulse = total_impulse(batch);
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
    view->has_rail = layout->linear_rows >> first_axis != 0 && layout->locked_count > 0;
    if (layout->is_distance) {
        view->line = wide_lane(&batch->rows[0].direction, lane);
        view->length = max_float(LANE(batch->rows[0].error, lane) + LANE(batch->settings.length, lane), NEGLIGIBLE);
    }
}
