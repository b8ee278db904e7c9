// The motor joint: a linear and an angular grip draw B's frame to an offset from A's, each with a capped effort.
#include "core/dynamics/joints/rows.h"

enum { ROW_POINT = 0, ROW_ROTATION = 3 };

static void configure(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    float rate = detail->correction / context->step;
    grip_configure(context, &batch->settings.grips[0], detail->max_force, rate, lane);
    grip_configure(context, &batch->settings.grips[1], detail->max_torque, rate, lane);
}

static void aim(RowBatch *batch, const JointPoses *poses) {
    pair_act_at_b(&batch->pair, poses);
    rows_aim_world(&batch->rows[ROW_POINT], poses->gap);
    rows_aim_aligned(&batch->rows[ROW_ROTATION], poses);
}

static const RowLayout motor_layout = {
    .grip_count = 2, .linear_rows = 7U << ROW_POINT, .configure = configure, .aim = aim};

ROW_KERNELS(motor);
