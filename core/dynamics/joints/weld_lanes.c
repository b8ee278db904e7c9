// The weld: all six rows locked. With a spring, every way in which the two bodies can shake has its frequency.
#include "core/dynamics/joints/rows.h"

enum { ROW_POINT = 0, ROW_ROTATION = 3 };

static void configure(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    (void)context;
    LANE(batch->settings.omega, lane) = 2 * PI_FLOAT * detail->linear.spring.hertz;
    LANE(batch->settings.damping_ratio, lane) = detail->linear.spring.damping;
}

static void aim(RowBatch *batch, const JointPoses *poses) {
    pair_act_at_b(&batch->pair, poses);
    rows_aim_world(&batch->rows[ROW_POINT], poses->gap);
    rows_aim_aligned(&batch->rows[ROW_ROTATION], poses);
}

static const RowLayout weld_layout = {
    .locked_count = 6, .linear_rows = 7U << ROW_POINT, .configure = configure, .aim = aim};

ROW_KERNELS(weld);
