// Gathers the families' kernels for one SIMD path.
#include "core/base/lanes.h"
#include "core/dynamics/solver/kernels.h"

extern const JointKernels LANES_NAME(joint_rod_kernels);
extern const JointKernels LANES_NAME(joint_spring_kernels);
extern const JointKernels LANES_NAME(joint_point_kernels);
extern const JointKernels LANES_NAME(joint_cone_twist_kernels);
extern const JointKernels LANES_NAME(joint_gripped_ball_kernels);
extern const JointKernels LANES_NAME(joint_hinge_kernels);
extern const JointKernels LANES_NAME(joint_slider_kernels);
extern const JointKernels LANES_NAME(joint_twisting_slider_kernels);
extern const JointKernels LANES_NAME(joint_weld_kernels);
extern const JointKernels LANES_NAME(joint_wheel_kernels);
extern const JointKernels LANES_NAME(joint_steered_wheel_kernels);
extern const JointKernels LANES_NAME(joint_motor_kernels);
extern const JointKernels LANES_NAME(joint_mouse_kernels);
extern const JointKernels LANES_NAME(joint_pulley_kernels);
extern const JointKernels LANES_NAME(joint_gear_kernels);
extern const JointKernels LANES_NAME(joint_path_kernels);

static const JointKernels *const families[JOINT_KERNEL_COUNT] = {
    [JOINT_KERNEL_ROD] = &LANES_NAME(joint_rod_kernels),
    [JOINT_KERNEL_SPRING] = &LANES_NAME(joint_spring_kernels),
    [JOINT_KERNEL_POINT] = &LANES_NAME(joint_point_kernels),
    [JOINT_KERNEL_CONE_TWIST] = &LANES_NAME(joint_cone_twist_kernels),
    [JOINT_KERNEL_GRIPPED_BALL] = &LANES_NAME(joint_gripped_ball_kernels),
    [JOINT_KERNEL_HINGE] = &LANES_NAME(joint_hinge_kernels),
    [JOINT_KERNEL_SLIDER] = &LANES_NAME(joint_slider_kernels),
    [JOINT_KERNEL_TWISTING_SLIDER] = &LANES_NAME(joint_twisting_slider_kernels),
    [JOINT_KERNEL_WELD] = &LANES_NAME(joint_weld_kernels),
    [JOINT_KERNEL_WHEEL] = &LANES_NAME(joint_wheel_kernels),
    [JOINT_KERNEL_STEERED_WHEEL] = &LANES_NAME(joint_steered_wheel_kernels),
    [JOINT_KERNEL_MOTOR] = &LANES_NAME(joint_motor_kernels),
    [JOINT_KERNEL_MOUSE] = &LANES_NAME(joint_mouse_kernels),
    [JOINT_KERNEL_PULLEY] = &LANES_NAME(joint_pulley_kernels),
    [JOINT_KERNEL_GEAR] = &LANES_NAME(joint_gear_kernels),
    [JOINT_KERNEL_PATH] = &LANES_NAME(joint_path_kernels),
};

static size_t batch_size(int32_t kind) {
    return families[kind]->batch_size;
}

static void run(const GroupSolver *solver, SolverPass pass, const SolverBlock *block) {
    const JointKernels *kernels = families[block->kind];
    const SolverContext *context = &solver->context;
    char *batches = block_batches(solver, block);
    const SolverJoint *joints = solver->plan->joints.items + block->first_item;
    if (pass == PASS_WARM_START)
        kernels->warm_start(context, batches, block->batch_count);
    else if (pass == PASS_PUSH || pass == PASS_RELAX)
        plan_mark(solver->plan, block, kernels->solve(context, batches, block->batch_count, pass == PASS_PUSH));
    for (int32_t i = 0; (pass == PASS_PREPARE || pass == PASS_STORE) && i < block->batch_count; i++) {
        int32_t first = i * LANE_COUNT;
        void *batch = batches + (size_t)i * kernels->batch_size;
        if (pass == PASS_PREPARE)
            kernels->prepare(context, batch, joints + first);
        else
            kernels->store(context, batch, joints + first, min_int(block->item_count - first, LANE_COUNT));
    }
}

const JointKernelTable LANES_NAME(joint_kernels) = {{batch_size, run}, families};
