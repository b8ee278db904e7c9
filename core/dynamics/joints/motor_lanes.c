// The motor joint: a linear and an angular grip draw B's frame to an offset from A's, each with a capped effort.
#include "core/dynamics/joints/rows.h"

static void configure(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    float rate = detail->correction / context->step;
    grip_configure(context, &batch->settings.grips[0], detail->max_force, rate, lane);
    grip_configure(context, &batch->settings.grips[1], detail->max_torque, rate, lane);
}

static const RowLayout motor_layout = {
    .grip_count = 2, .linear_rows = 7, .aims_once = true, .configure = configure, .aim = rows_aim_together};

ROW_KERNELS(motor);
