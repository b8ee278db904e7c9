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

// Anchors that are apart also part by moving across the line between them.
static WideVec3 curving_of(const SolverContext *context, const RowBatch *batch, const WideVelocity bodies[2]) {
    WideVec3 curving = pair_curving(context, &batch->pair, bodies);
    if (!batch->layout->is_distance)
        return curving;
    const Row *row = &batch->rows[0];
    WideVec3 across = wide_scale(wide_cross(pair_relative(&batch->pair, bodies).linear, row->direction),
                                 lanes_splat(context->substep));
    Lanes length = row->position + batch->settings.length, squared = wide_dot(across, across);
    Lanes growth = squared * lanes_inverse_above(lanes_sqrt(length * length + squared) + length, lanes_splat(1e-9f));
    return wide_keep(batch->pair.is_alone, wide_add_scaled(curving, row->direction, growth * context->inverse_substep));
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
    batch->is_watched = false;
    batch->peaks = (Peaks){LANES_ZERO, LANES_ZERO};
    const JointDetail *details[LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        details[lane] = joint_detail(context->world, joints[lane]);
        batch->is_watched |= details[lane]->overload_force > 0 || details[lane]->overload_torque > 0;
        layout->configure(context, batch, details[lane], lane);
    }
    load_impulses(context, batch, details);
    JointPoses poses = joint_poses_prepare(context, &batch->pair, joints, solver_joints, (int32_t[]){0, 1});
    memcpy(batch->start_frames, poses.frame, sizeof poses.frame);
    aim_and_factor(batch, &poses);
    WideVelocity bodies[2];
    pair_gather(context, &batch->pair, bodies);
    batch->curving = curving_of(context, batch, bodies);
}

void joint_rows_warm_start(const SolverContext *context, void *batches, int32_t batch_count) {
    for (RowBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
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
                          lanes_select(is_spring, spring.top_speed, pass->rigid.top_speed)};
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
        pass->change[i] = softness_impulse(softness, rows[i].mass, pass->speed[i], rows[i].last_position, own_impulse);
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

static void solve_batch(RowBatch *batch, RowPass *pass) {
    const RowLayout *layout = batch->layout;
    if (!pass->use_bias) {
        JointPoses poses = poses_follow(pass->context, &batch->pair, batch->start_frames);
        aim_and_factor(batch, &poses);
    }
    WideVelocity bodies[2];
    pair_gather(pass->context, &batch->pair, bodies);
    WideMotion relative = pair_relative(&batch->pair, bodies);
    if (pass->use_bias) {
        relative.linear = wide_add(relative.linear, batch->curving);
        pass->rigid.top_speed = closing_speed(bodies);
    } else {
        batch->curving = curving_of(pass->context, batch, bodies);
    }
    for (int32_t i = 0; i < layout_row_count(layout); i++) {
        pass->speed[i] = row_speed(batch, i, &relative);
        pass->change[i] = LANES_ZERO;
        if (pass->use_bias)
            batch->rows[i].last_position = batch->rows[i].position;
    }
    solve_locked(batch, pass);
    joint_drives_solve(batch, pass);
    pair_apply(pass->context, &batch->pair, bodies, commit_changes(batch, pass));
    if (pass->use_bias && batch->is_watched)
        peaks_sample(&batch->peaks, total_impulse(batch));
}

void joint_rows_solve(const SolverContext *context, void *batches, int32_t batch_count, bool use_bias) {
    RowPass pass = {.context = context, .use_bias = use_bias, .rigid = softness_rigid(context, use_bias)};
    for (RowBatch *batch = batches; batch_count > 0; batch++, batch_count--)
        solve_batch(batch, &pass);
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
        detail->motor_effort += detail->efforts.axes[i].motor;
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
    joint_store_reaction(context, joints, used_lanes, &reaction, batch->peaks);
    for (int32_t lane = 0; lane < used_lanes; lane++) {
        JointDetail *detail = joint_detail(context->world, world_joint(context->world, joints[lane].joint));
        store_efforts(batch, detail, lane, context->inverse_substep);
        if (batch->layout->store)
            batch->layout->store(batch, detail, lane);
    }
}
