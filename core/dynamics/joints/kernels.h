// The joints' side of the solver. A batch holds LANE_COUNT joints of one JointKernel, in memory aligned for lanes.
// Each substep warm starts, solves with bias, moves the bodies, and solves without bias; that last pass must not be
// left out, because it is also where the joints follow the bodies' new poses.
#pragma once

#include <stddef.h>

#include "core/dynamics/joints/joint.h"

typedef struct {
    size_t batch_size; // a multiple of the size of a Lanes
    // `joints` has LANE_COUNT entries. The batch's memory may hold anything, and the solver's deltas are not read.
    void (*prepare)(const SolverContext *context, void *batch, const SolverJoint *joints);
    void (*warm_start)(const SolverContext *context, void *batches, int32_t batch_count);
    void (*solve)(const SolverContext *context, void *batches, int32_t batch_count, bool use_bias);
    void (*store)(const SolverContext *context, void *batch, const SolverJoint *joints, int32_t used_lanes);
} JointKernels;

// Indexed by Joint.kernel.
typedef struct {
    const JointKernels *of[JOINT_KERNEL_COUNT];
} JointKernelTable;

SIMD_DECLARE(const JointKernelTable, joint_kernels);
