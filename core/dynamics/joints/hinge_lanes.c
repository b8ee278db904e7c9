// The hinge: the anchors together, the frames' Z axes in line, and an axis about them. The angle counts whole turns.
// Within a step it leaves out those made before, and so do the limits and the target, which keeps it precise.
#include "core/dynamics/joints/families.h"
#define ROWS_ARE_UNROLLED
#include "core/dynamics/joints/rows_solve.h"

enum { ROW_POINT = 0, ROW_TILT = 3, ROW_TURN = 5 };

static void configure(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    JointAxis axis = detail->angular;
    double turned = 2 * PI_DOUBLE * detail->turns;
    axis.limit.lower = (float)((double)axis.limit.lower - turned);
    axis.limit.upper = (float)((double)axis.limit.upper - turned);
    axis.spring.target = (float)((double)axis.spring.target - turned);
    joint_axis_configure(context, &batch->settings.axes[0], &axis, lane);
    LANE(batch->settings.angle, lane) = detail->angle;
}

static void aim(RowBatch *batch, const JointPoses *poses) {
    rows_aim_world(&batch->rows[ROW_POINT], poses->gap);

    // A's frame swung onto B's axis: rows across that axis feel none of B's spin, and do not go round with it.
    WideQuat relative = poses_relative(poses);
    WideQuat swing = swing_of(relative, (WideQuat){LANES_ZERO, LANES_ZERO, relative.z, relative.w});
    WideMat3 axes = wide_quat_to_matrix(wide_quat_mul(poses->frame[0], swing));
    row_aim(&batch->rows[ROW_TILT], axes.x, 2.0f * swing.x);
    row_aim(&batch->rows[ROW_TILT + 1], axes.y, 2.0f * swing.y);

    Lanes angle = 2.0f * lanes_atan2(relative.z, relative.w);
    batch->settings.turns += turns_in(batch->settings.angle - angle);
    batch->settings.angle = angle;
    row_aim(&batch->rows[ROW_TURN], axes.z, angle + 2 * PI_FLOAT * batch->settings.turns);
}

static void store(const RowBatch *batch, JointDetail *detail, int32_t lane) {
    joint_add_turns(detail, (double)LANE(batch->settings.turns, lane), LANE(batch->settings.angle, lane));
}

static const RowLayout hinge_layout = {.locked_count = 5,
                                       .axis_count = 1,
                                       .linear_rows = 7U << ROW_POINT,
                                       .configure = configure,
                                       .aim = aim,
                                       .store = store};

UNROLLED_ROW_KERNELS(hinge);
