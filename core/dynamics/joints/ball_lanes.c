// The ball joint with limits, friction or a spring, also called the cone-twist joint. B's rotation is split into a twist about
// its X axis, and then a swing of that axis away from A's. A plain ball joint is in point_lanes.c.
#define ROWS_ARE_UNROLLED
#include "core/dynamics/joints/rows_solve.h"

enum { ROW_POINT = 0, ROW_FRICTION = 3 }; // the twist and the swing come last

// The target is kept in A's own axes, and is needed in those of its frame.
static void configure_drive(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    grip_configure_spring(context, &batch->settings.grips[0], detail->drive,
                          detail->max_drive_torque > 0 ? detail->max_drive_torque : JOINT_EFFORT_LIMIT, lane);
    Quat frame = world_joint(context->world, detail->joint)->frames[0].rotation;
    Quat target = quat_mul(quat_conjugate(frame), quat_mul(detail->offset.rotation, frame));
    LANE(batch->settings.is_driven, lane) = -1;
    LANE(batch->settings.target.x, lane) = target.x;
    LANE(batch->settings.target.y, lane) = target.y;
    LANE(batch->settings.target.z, lane) = target.z;
    LANE(batch->settings.target.w, lane) = target.w;
}

static void configure_limits(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    JointAxis swing = {.limit = {detail->cone.enabled, -INFINITY, detail->cone.upper}};
    joint_axis_configure(context, &batch->settings.axes[0], &detail->angular, lane);
    joint_axis_configure(context, &batch->settings.axes[1], &swing, lane);
}

static void configure_gripped(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    if (detail->drive.enabled && detail->drive.hertz > 0)
        configure_drive(context, batch, detail, lane);
    else
        grip_configure(context, &batch->settings.grips[0], detail->max_torque, 0, lane);
    configure_limits(context, batch, detail, lane);
}

static void aim_drive(RowBatch *batch, const JointPoses *poses) {
    Row *rows = &batch->rows[ROW_FRICTION];
    rows_aim_aligned(
        rows, &(JointPoses){poses->gap, {wide_quat_mul(poses->frame[0], batch->settings.target), poses->frame[1]}});
    for (int32_t i = 0; i < 3; i++)
        rows[i].position = lanes_keep(batch->settings.is_driven, rows[i].position);
}

// With xa and xb the frames' X axes and w the relative spin, the swing is the angle between them and grows at
// w · (xa × xb) / |xa × xb|. The twist grows at w · (xa + xb) / (1 + xa · xb), which is 0 for a spin that only swings.
static void aim_limits(RowBatch *batch, const JointPoses *poses) {
    rows_aim_world(&batch->rows[ROW_POINT], poses->gap);
    Row *twist = &batch->rows[layout_first_axis(batch->layout)], *swing = twist + 1;
    WideQuat relative = poses_relative(poses);
    WideVec3 x_a = wide_quat_to_matrix(poses->frame[0]).x, x_b = wide_quat_to_matrix(poses->frame[1]).x;
    Lanes cosine = wide_dot(x_a, x_b);
    // The twist changes ever faster as the swing nears half a turn, where it has no meaning.
    Lanes twist_rate = 1.0f / lanes_max(1.0f + cosine, lanes_splat(1 / GREATEST_TWIST_RATE));
    row_aim(twist, wide_scale(wide_add(x_a, x_b), twist_rate), 2.0f * lanes_atan2(relative.x, relative.w));

    WideVec3 across = wide_cross(x_a, x_b);
    Lanes sine = wide_length(across);
    row_aim(swing, wide_scale(across, lanes_inverse_above(sine, lanes_splat(1e-6f))), lanes_atan2(sine, cosine));
}

static void aim_gripped(RowBatch *batch, const JointPoses *poses) {
    if (mask_any(batch->settings.is_driven))
        aim_drive(batch, poses);
    else
        rows_aim_world(&batch->rows[ROW_FRICTION], WIDE_ZERO);
    aim_limits(batch, poses);
}

static const RowLayout cone_twist_layout = {.locked_count = 3,
                                            .axis_count = 2,
                                            .linear_rows = 7U << ROW_POINT,
                                            .configure = configure_limits,
                                            .aim = aim_limits};
static const RowLayout gripped_ball_layout = {.locked_count = 3,
                                              .grip_count = 1,
                                              .axis_count = 2,
                                              .linear_rows = 7U << ROW_POINT,
                                              .configure = configure_gripped,
                                              .aim = aim_gripped};

UNROLLED_ROW_KERNELS(cone_twist);
UNROLLED_ROW_KERNELS(gripped_ball);
