// Gathers the families' kernels for one SIMD path.
#include "core/base/lanes.h"
#include "core/dynamics/joints/kernels.h"

extern const JointKernels LANES_NAME(joint_rod_kernels);
extern const JointKernels LANES_NAME(joint_spring_kernels);
extern const JointKernels LANES_NAME(joint_point_kernels);
extern const JointKernels LANES_NAME(joint_cone_twist_kernels);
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

const JointKernelTable LANES_NAME(joint_kernels) = {{
    [JOINT_KERNEL_ROD] = &LANES_NAME(joint_rod_kernels),
    [JOINT_KERNEL_SPRING] = &LANES_NAME(joint_spring_kernels),
    [JOINT_KERNEL_POINT] = &LANES_NAME(joint_point_kernels),
    [JOINT_KERNEL_CONE_TWIST] = &LANES_NAME(joint_cone_twist_kernels),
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
}};
