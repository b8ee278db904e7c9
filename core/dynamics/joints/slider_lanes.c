// The slider: B's anchor stays on A's X axis. Its rotation is locked, or all but the twist about that axis.
#include "core/dynamics/joints/rows.h"

enum { ROW_RAIL = 0, ROW_ROTATION = 2, ROW_TRAVEL = 5, ROW_TWISTING_TRAVEL = 4 };

static void configure(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    joint_axis_configure(context, &batch->settings.axes[0], &detail->linear, lane);
}

static void aim(RowBatch *batch, const JointPoses *poses) {
    WideMat3 axes = wide_quat_to_matrix(poses->frame[0]);
    rows_aim_rail(batch, poses, &axes, &batch->rows[ROW_TRAVEL]);
    rows_aim_aligned(&batch->rows[ROW_ROTATION], poses);
}

static void aim_twisting(RowBatch *batch, const JointPoses *poses) {
    WideMat3 axes = wide_quat_to_matrix(poses->frame[0]);
    rows_aim_rail(batch, poses, &axes, &batch->rows[ROW_TWISTING_TRAVEL]);

    WideQuat relative = poses_relative(poses);
    WideQuat swing = swing_of(relative, (WideQuat){relative.x, LANES_ZERO, LANES_ZERO, relative.w});
    WideMat3 swung = wide_quat_to_matrix(wide_quat_mul(poses->frame[0], swing));
    row_aim(&batch->rows[ROW_ROTATION], swung.y, 2.0f * swing.y);
    row_aim(&batch->rows[ROW_ROTATION + 1], swung.z, 2.0f * swing.z);
}

static const RowLayout slider_layout = {.locked_count = 5,
                                        .axis_count = 1,
                                        .linear_rows = 3U << ROW_RAIL | 1U << ROW_TRAVEL,
                                        .configure = configure,
                                        .aim = aim};
static const RowLayout twisting_slider_layout = {.locked_count = 4,
                                                 .axis_count = 1,
                                                 .linear_rows = 3U << ROW_RAIL | 1U << ROW_TWISTING_TRAVEL,
                                                 .configure = configure,
                                                 .aim = aim_twisting};

ROW_KERNELS(slider);
ROW_KERNELS(twisting_slider);
