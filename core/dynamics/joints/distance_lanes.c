// The distance joint: one row along the line between the anchors. It is locked, as a rod, unless the spring or the
// motor is on.
#include "core/dynamics/joints/families.h"
#include "core/dynamics/joints/rows.h"

static void configure_rod(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    (void)context;
    JointLimit limit = detail->linear.limit;
    float length = detail->linear.spring.target;
    LANE(batch->settings.length, lane) = limit.enabled ? clamp_float(length, limit.lower, limit.upper) : length;
}

static void configure_spring(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    Axis *axis = &batch->settings.axes[0];
    joint_axis_configure(context, axis, &detail->linear, lane);
    if (!joint_is_winch(detail))
        return;
    // A motor holds only a speed, and a swinging load would creep outward.
    float lag = detail->linear.spring.target -
                (float)joint_position(context->world, world_joint(context->world, detail->joint));
    LANE(axis->catch_up, lane) = clamp_float(lag, -WINCH_SLIP, WINCH_SLIP) * WINCH_CATCH_UP / context->step;
    LANE(axis->only_pulls, lane) = detail->linear.spring.enabled ? -1 : 0;
}

// Anchors that meet have no line between them, so they are parted along X, which a planar world has too.
static void aim(RowBatch *batch, const JointPoses *poses) {
    Lanes length = wide_length(poses->gap);
    WideVec3 direction = wide_select(lanes_greater(length, lanes_splat(1e-9f)), wide_scale(poses->gap, 1.0f / length),
                                     wide_splat(vec3(1, 0, 0)));
    row_aim(&batch->rows[0], direction, length - batch->settings.length);
}

static const RowLayout rod_layout = {
    .locked_count = 1, .linear_rows = 1, .is_distance = true, .configure = configure_rod, .aim = aim};
static const RowLayout spring_layout = {
    .axis_count = 1, .linear_rows = 1, .is_distance = true, .configure = configure_spring, .aim = aim};

ROW_KERNELS(rod);
ROW_KERNELS(spring);
