// The mouse joint: one springy grip draws a point of B to a target in the world.
#include "core/dynamics/joints/rows.h"

static void configure(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    grip_configure_spring(context, &batch->settings.grips[0], detail->linear.spring, detail->max_force, lane);
}

static void aim(RowBatch *batch, const JointPoses *poses) {
    rows_aim_world(batch->rows, poses->gap);
}

static const RowLayout mouse_layout = {.grip_count = 1, .linear_rows = 7, .configure = configure, .aim = aim};

ROW_KERNELS(mouse);
