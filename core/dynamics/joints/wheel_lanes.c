// The wheel joint. The wheel travels along the chassis frame's X axis and steers about it, and spins about its own
// frame's Z axis, the axle. Only the axle is read from the wheel's frame, so no row goes round with a fast wheel.
// These axes are Box3D's.
// Steering is the last locked row while it is off, and the first axis while it is on.
#include "core/dynamics/joints/rows.h"

enum { ROW_RAIL = 0, ROW_CAMBER = 2, ROW_STEERING, ROW_TRAVEL, ROW_SPIN };

static void configure_rolling(const SolverContext *context, Axis axes[2], const JointDetail *detail, int32_t lane) {
    joint_axis_configure(context, &axes[0], &detail->linear, lane);
    joint_axis_configure(context, &axes[1], &(JointAxis){.motor = detail->angular.motor}, lane);
}

static void configure(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    configure_rolling(context, batch->settings.axes, detail, lane);
}

static void configure_steered(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    Axis *axes = batch->settings.axes;
    JointAxis steering = {.limit = detail->angular.limit, .spring = detail->angular.spring};
    joint_axis_configure(context, &axes[0], &steering, lane);
    LANE(axes[0].max_spring_impulse, lane) = detail->max_torque * context->substep;
    configure_rolling(context, &axes[1], detail, lane);
}

// With s the suspension's axis, a the axle and w the relative spin, the camber C = s · a is held at 0, and changes at
// w · (a × s). Steering is the angle of a about s, and the spin's speed is w · a.
static void aim(RowBatch *batch, const JointPoses *poses) {
    WideMat3 chassis = wide_quat_to_matrix(poses->frame[0]);
    WideVec3 axle = wide_quat_to_matrix(poses->frame[1]).z;
    WideVec3 lean = wide_mat3_apply_transposed(chassis, axle);
    WideVec3 rolling = wide_normalize(wide_cross(axle, chassis.x));
    rows_aim_rail(batch, poses, &chassis, &batch->rows[ROW_TRAVEL]);
    row_aim(&batch->rows[ROW_CAMBER], rolling, lean.x);
    // Down the suspension, so that positive is to the left, and square to the axle, so that spin is not steering.
    row_aim(&batch->rows[ROW_STEERING], wide_cross(axle, rolling), lanes_atan2(lean.y, lean.z));
    row_aim(&batch->rows[ROW_SPIN], axle, LANES_ZERO);
}

// The suspension is a spring too, but the spring that is reported is the steering's.
static void store(const RowBatch *batch, JointDetail *detail, int32_t lane) {
    (void)batch;
    (void)lane;
    detail->spring_effort = detail->angular.spring.enabled ? detail->efforts.axes[0].spring : 0;
}

enum { LINEAR_ROWS = 3U << ROW_RAIL | 1U << ROW_TRAVEL };

static const RowLayout wheel_layout = {
    .locked_count = 4, .axis_count = 2, .linear_rows = LINEAR_ROWS, .configure = configure, .aim = aim, .store = store};
static const RowLayout steered_wheel_layout = {.locked_count = 3,
                                               .axis_count = 3,
                                               .linear_rows = LINEAR_ROWS,
                                               .configure = configure_steered,
                                               .aim = aim,
                                               .store = store};

ROW_KERNELS(wheel);
ROW_KERNELS(steered_wheel);
