// The path joint: B's anchor stays on a curve, and B turns as the curve does. With tangent t, and a turn of w for each
// metre along it, the locked rows are
//     the two speeds across t,  and  spin - w (t . velocity),
// which mix the linear and the angular as those of rows.h cannot. They are factored as L D Lᵀ with the travel along t
// last, so that the motor and the path's ends meet the inertia that the joint leaves them.
//
// Before the bodies move, B is aimed along the chord that it will travel; afterwards its velocity is brought onto the
// new tangent. That is RATTLE (Andersen), so a coaster keeps its energy through the bends.
#include "core/dynamics/joints/coupling.h"
#include "core/dynamics/joints/path.h"

enum { ROW_ACROSS = 0, ROW_TURN = 2, ROW_TRAVEL = 5, ROW_COUNT = 6 };

typedef struct {
    WideMotion direction;
    Lanes error, bend; // `bend` is the path's curvature along it
    Lanes mass, impulse;
    Lanes coupling[ROW_COUNT];
} PathRow;

typedef struct {
    JointPair pair;
    Strength strength;
    WideQuat start_frames[2];
    const JointDetail *details[LANE_COUNT];
    PathPlace places[LANE_COUNT];
    PathRow rows[ROW_COUNT];
    Lanes turns;                     // 1, or 0 if B swivels
    Lanes gaps[2], stop_impulses[2]; // to the path's start and end
    Lanes speed, max_motor_impulse, motor_impulse;
} PathBatch;

// The path where B is, in the path's space.
typedef struct {
    WideVec3 point, curvature, turn;
    WideQuat rotation;
} WideSample;

static WideSample follow_path(const World *world, PathBatch *batch, WideVec3 anchor) {
    WideSample wide = {WIDE_ZERO, WIDE_ZERO, WIDE_ZERO, {LANES_ZERO, LANES_ZERO, LANES_ZERO, LANES_ZERO}};
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        PathPlace place = batch->places[lane] = path_follow(world, batch->places[lane], wide_lane(&anchor, lane));
        PathSample sample = path_sample(world, place);
        wide_set_lane(&wide.point, lane, sample.frame.position);
        wide_set_lane(&wide.curvature, lane, sample.curvature);
        wide_set_lane(&wide.turn, lane, sample.turn);
        LANE(wide.rotation.x, lane) = sample.frame.rotation.x;
        LANE(wide.rotation.y, lane) = sample.frame.rotation.y;
        LANE(wide.rotation.z, lane) = sample.frame.rotation.z;
        LANE(wide.rotation.w, lane) = sample.frame.rotation.w;
        // Only the gap near an end has to be exact.
        const PathKnot *knot = world_knot(world, place.knot);
        double distance = knot->distance + (double)(place.fraction * knot->length);
        bool is_loop = path_is_loop(world, batch->details[lane]);
        LANE(batch->gaps[0], lane) = is_loop ? GREATEST_COORDINATE : (float)distance;
        LANE(batch->gaps[1], lane) =
            is_loop ? GREATEST_COORDINATE : (float)(batch->details[lane]->path_length - distance);
    }
    return wide;
}

static void factor(PathBatch *batch) {
    PathRow *rows = batch->rows;
    Lanes least_pivots[ROW_COUNT];
    for (int32_t i = 0; i < ROW_COUNT; i++) {
        WideMotion response = pair_response(&batch->pair, rows[i].direction);
        for (int32_t j = 0; j <= i; j++)
            rows[i].coupling[j] = motion_dot(rows[j].direction, response);
        WideVec3 line = rows[i].direction.linear;
        Lanes noise =
            i >= ROW_TURN && i < ROW_TRAVEL
                ? pair_angular_noise(&batch->pair)
                : pair_linear_noise(&batch->pair, wide_dot(line, wide_mul(pair_inverse_mass(&batch->pair), line)));
        least_pivots[i] = PIVOT_SHARE * rows[i].coupling[i] + noise;
    }
    for (int32_t k = 0; k < ROW_COUNT; k++) {
        rows[k].mass = lanes_inverse_above(rows[k].coupling[k], least_pivots[k]);
        for (int32_t i = ROW_COUNT - 1; i > k; i--) {
            Lanes share = rows[i].coupling[k] * rows[k].mass;
            for (int32_t j = k + 1; j <= i; j++)
                rows[i].coupling[j] -= share * rows[j].coupling[k];
            rows[i].error -= share * rows[k].error;
            rows[i].coupling[k] = share;
        }
    }
}

static void aim(const World *world, PathBatch *batch, const JointPoses *poses) {
    pair_act_at_b(&batch->pair, poses);
    WideVec3 anchor = wide_quat_unrotate(poses->frame[0], poses->gap);
    WideSample sample = follow_path(world, batch, anchor);
    WideQuat frame = wide_quat_mul(poses->frame[0], sample.rotation);
    WideMat3 axes = wide_quat_to_matrix(frame);
    WideVec3 offset = wide_quat_unrotate(sample.rotation, wide_sub(anchor, sample.point));
    WideVec3 bend = wide_quat_unrotate(sample.rotation, sample.curvature);
    WideVec3 turn = wide_quat_unrotate(sample.rotation, sample.turn);
    WideQuat twist = poses_relative(&(JointPoses){.frame = {frame, poses->frame[1]}});

    const WideVec3 lines[] = {axes.x, axes.y, axes.z};
    const Lanes offsets[] = {offset.x, offset.y, offset.z}, bends[] = {bend.x, bend.y, bend.z};
    const Lanes turns[] = {turn.x, turn.y, turn.z}, twists[] = {twist.x, twist.y, twist.z};
    for (int32_t axis = 0; axis < 3; axis++) {
        PathRow *row = &batch->rows[axis == 0 ? ROW_TRAVEL : ROW_ACROSS + axis - 1];
        row->direction = (WideMotion){lines[axis], WIDE_ZERO};
        row->error = offsets[axis];
        row->bend = bends[axis];
        row = &batch->rows[ROW_TURN + axis];
        row->direction = motion_scale((WideMotion){wide_scale(axes.x, -turns[axis]), lines[axis]}, batch->turns);
        row->error = 2.0f * twists[axis] * batch->turns;
        row->bend = LANES_ZERO;
    }
    batch->gaps[0] += offset.x;
    batch->gaps[1] -= offset.x;
    factor(batch);
}

static void prepare(const SolverContext *context, void *memory, const SolverJoint *solver_joints) {
    PathBatch *batch = memory;
    const Joint *joints[LANE_COUNT];
    joints_look_up(context, solver_joints, joints);
    joint_strength_prepare(context, &batch->strength, joints);
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        const JointDetail *path = batch->details[lane] = joint_detail(context->world, joints[lane]);
        const AxisEfforts *last = path->efforts.axes;
        batch->places[lane] = path->place;
        LANE(batch->turns, lane) = path->can_twist ? 0 : 1;
        LANE(batch->speed, lane) = path->linear.motor.speed;
        LANE(batch->max_motor_impulse, lane) =
            path->linear.motor.enabled ? path->linear.motor.max_effort * context->substep : 0;
        LANE(batch->motor_impulse, lane) = path->linear.motor.enabled ? last->motor * context->substep : 0;
        LANE(batch->stop_impulses[0], lane) = last->lower * context->substep;
        LANE(batch->stop_impulses[1], lane) = last->upper * context->substep;
        for (int32_t i = 0; i < ROW_TRAVEL; i++)
            LANE(batch->rows[i].impulse, lane) =
                i >= ROW_TURN && path->can_twist ? 0 : path->efforts.rows[i] * context->substep;
    }
    batch->rows[ROW_TRAVEL].impulse = batch->motor_impulse + batch->stop_impulses[0] - batch->stop_impulses[1];
    JointPoses poses = joint_poses_prepare(context, &batch->pair, joints, solver_joints, (int32_t[]){0, 1});
    memcpy(batch->start_frames, poses.frame, sizeof poses.frame);
    aim(context->world, batch, &poses);
}

LANES_INLINE WideMotion motion_add_scaled(WideMotion sum, WideMotion more, Lanes factor) {
    return (WideMotion){wide_add_scaled(sum.linear, more.linear, factor),
                        wide_add_scaled(sum.angular, more.angular, factor)};
}

static WideMotion total_impulse(const PathBatch *batch) {
    WideMotion sum = {WIDE_ZERO, WIDE_ZERO};
    for (int32_t i = 0; i < ROW_COUNT; i++)
        sum = motion_add_scaled(sum, batch->rows[i].direction, batch->rows[i].impulse);
    return sum;
}

static void scale_impulses(PathBatch *batch, Lanes share) {
    for (int32_t i = 0; i < ROW_COUNT; i++)
        batch->rows[i].impulse *= share;
    batch->motor_impulse *= share;
    batch->stop_impulses[0] *= share;
    batch->stop_impulses[1] *= share;
}

static void warm_start(const SolverContext *context, void *batches, int32_t batch_count) {
    for (PathBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        scale_impulses(batch, strength_end_substep(&batch->strength, total_impulse(batch)));
        WideVelocity bodies[2];
        pair_gather(context, &batch->pair, bodies);
        pair_apply(context, &batch->pair, bodies, total_impulse(batch));
    }
}

// Returns the change in the travel's impulse. The motor asks for no more speed than the path's ends allow.
static Lanes solve_travel(const SolverContext *context, PathBatch *batch, WideSoftness rigid, Lanes speed) {
    const PathRow *row = &batch->rows[ROW_TRAVEL];
    Lanes wanted = lanes_clamp(batch->speed, -lanes_max(batch->gaps[0], LANES_ZERO) * context->inverse_substep,
                               lanes_max(batch->gaps[1], LANES_ZERO) * context->inverse_substep);
    Lanes motor = lanes_clamp(batch->motor_impulse + row->mass * (wanted - speed), -batch->max_motor_impulse,
                              batch->max_motor_impulse);
    Lanes change = motor - batch->motor_impulse;
    batch->motor_impulse = motor;
    for (int32_t end = 0; end < 2; end++) {
        float sign = end ? -1 : 1;
        Lanes impulse = stop_impulse(context, rigid, row->mass, sign * (speed + change * row->coupling[ROW_TRAVEL]),
                                     batch->gaps[end], batch->stop_impulses[end]);
        change += sign * (impulse - batch->stop_impulses[end]);
        batch->stop_impulses[end] = impulse;
    }
    return change;
}

static void solve_batch(const SolverContext *context, PathBatch *batch, bool use_bias) {
    PathRow *rows = batch->rows;
    WideSoftness rigid = softness_rigid(context, use_bias);
    WideVelocity bodies[2];
    pair_gather(context, &batch->pair, bodies);
    WideMotion relative = pair_relative(&batch->pair, bodies), sum = {WIDE_ZERO, WIDE_ZERO};
    Lanes travel = motion_dot(rows[ROW_TRAVEL].direction, relative), speeds[ROW_COUNT], changes[ROW_COUNT];
    Lanes inward = use_bias ? travel * travel * (context->substep / 2) : LANES_ZERO;
    for (int32_t i = 0; i < ROW_COUNT; i++)
        speeds[i] = motion_dot(rows[i].direction, relative) - rows[i].bend * inward;
    for (int32_t i = 0; i < ROW_TRAVEL; i++) {
        Lanes own_impulse = rows[i].impulse; // without the part that only answers later rows
        for (int32_t j = i + 1; j < ROW_COUNT; j++) {
            speeds[j] -= rows[j].coupling[i] * speeds[i];
            own_impulse += rows[j].coupling[i] * rows[j].impulse;
        }
        changes[i] = softness_impulse(rigid, rows[i].mass, speeds[i], rows[i].error, own_impulse);
    }
    changes[ROW_TRAVEL] = solve_travel(context, batch, rigid, speeds[ROW_TRAVEL]);
    for (int32_t i = ROW_COUNT - 1; i >= 0; i--) {
        for (int32_t j = 0; j < i; j++)
            changes[j] -= rows[i].coupling[j] * changes[i];
        rows[i].impulse += changes[i];
        sum = motion_add_scaled(sum, rows[i].direction, changes[i]);
    }
    WideMotion total = total_impulse(batch);
    Lanes share = strength_share(&batch->strength, total);
    scale_impulses(batch, share);
    pair_apply(context, &batch->pair, bodies, motion_add_scaled(sum, total, share - 1.0f));
}

static bool solve(const SolverContext *context, void *batches, int32_t batch_count, bool use_bias) {
    bool any_yields = false;
    for (PathBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        if (!use_bias) {
            JointPoses poses = poses_follow(context, &batch->pair, batch->start_frames);
            aim(context->world, batch, &poses);
        }
        solve_batch(context, batch, use_bias);
        any_yields |= strength_is_at_limit(&batch->strength, MASK_NONE);
    }
    return any_yields;
}

static void store(const SolverContext *context, void *memory, const SolverJoint *joints, int32_t used_lanes) {
    const PathBatch *batch = memory;
    WideMotion impulse = total_impulse(batch), response = pair_response(&batch->pair, impulse);
    Lanes squares[2] = {LANES_ZERO, LANES_ZERO};
    for (int32_t i = 0; i < ROW_TRAVEL; i++) {
        Lanes speed = motion_dot(batch->rows[i].direction, response);
        squares[i >= ROW_TURN] += speed * speed;
    }
    Reaction reaction = {impulse, lanes_sqrt(squares[0]), lanes_sqrt(squares[1])};
    joint_store_reaction(context, joints, used_lanes, &reaction, batch->strength);
    float rate = context->inverse_substep;
    for (int32_t lane = 0; lane < used_lanes; lane++) {
        JointDetail *path = joint_detail(context->world, world_joint(context->world, joints[lane].joint));
        path->place = batch->places[lane];
        for (int32_t i = 0; i < ROW_TRAVEL; i++)
            path->efforts.rows[i] = LANE(batch->rows[i].impulse, lane) * rate;
        path->efforts.axes[0] =
            (AxisEfforts){0, LANE(batch->motor_impulse, lane) * rate, LANE(batch->stop_impulses[0], lane) * rate,
                          LANE(batch->stop_impulses[1], lane) * rate};
        // A motor that has run into an end is stalled, and so at its greatest effort.
        float speed = LANE(batch->speed, lane), most = LANE(batch->max_motor_impulse, lane) * rate;
        bool is_stalled = speed != 0 && LANE(batch->gaps[speed > 0], lane) < STALLED_SHARE * fabsf(speed) / rate;
        path->motor_effort = !is_stalled ? path->efforts.axes[0].motor : speed > 0 ? most : -most;
    }
}

const JointKernels LANES_NAME(joint_path_kernels) = {sizeof(PathBatch), prepare, warm_start, solve, store, NULL};
