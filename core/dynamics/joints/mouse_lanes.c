// The mouse joint: one springy grip draws a point of B to a target in the world.
#include "core/dynamics/joints/rows.h"

static void configure(const SolverContext *context, RowBatch *batch, const JointDetail *detail, int32_t lane) {
    Grip *grip = &batch->settings.grips[0];
    JointSpring spring = detail->linear.spring;
    WideSoftness softness = softness_spring(lanes_splat(2 * PI_FLOAT * spring.hertz), lanes_splat(spring.damping),
                                            lanes_splat(1), context->substep);
    LANE(grip->softness.damping, lane) = LANE(softness.damping, lane);
    LANE(grip->softness.stiffness, lane) = LANE(softness.stiffness, lane);
    LANE(grip->softness.decay, lane) = LANE(softness.decay, lane);
    LANE(grip->softness.recall, lane) = LANE(softness.recall, lane);
    LANE(grip->softness.top_speed, lane) = INFINITY;
    LANE(grip->max_impulse, lane) = detail->max_force * context->substep;
}

static void aim(RowBatch *batch, const JointPoses *poses) {
    rows_aim_world(batch->rows, poses->gap);
}

static const RowLayout mouse_layout = {.grip_count = 1, .linear_rows = 7, .configure = configure, .aim = aim};

ROW_KERNELS(mouse);
