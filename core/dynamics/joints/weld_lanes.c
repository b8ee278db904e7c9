// The weld: all six rows locked. With a spring, every way in which the two bodies can shake has its frequency.
#include "core/dynamics/joints/rows.h"

static void configure(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    (void)context;
    LANE(batch->settings.omega, lane) = 2 * PI_FLOAT * detail->linear.spring.hertz;
    LANE(batch->settings.damping_ratio, lane) = detail->linear.spring.damping;
}

static const RowLayout weld_layout = {
    .locked_count = 6, .linear_rows = 7, .configure = configure, .aim = rows_aim_together};

ROW_KERNELS(weld);
