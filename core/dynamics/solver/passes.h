// The order in which the kernels run over a planned group, and how threads share them.
#pragma once

#include "core/dynamics/solver/kernels.h"
#include "core/dynamics/step/workspace.h"

typedef struct GroupRun {
    GroupSolver solver;
    const BodyKernels *bodies;
    const ConstraintKernels *kernels[CONSTRAINT_TYPE_COUNT];
    const ContactKernels *contacts;
    const JointKernelTable *joints;
    int32_t lane_count;

    Worker *worker; // that does it all; NULL if the threads share it
} GroupRun;

// From loading the bodies to their last velocities.
void passes_run(GroupRun *run);
// Covers 0 to count - 1 in ranges, on the run's worker or on all.
void passes_spread(const GroupRun *run, int32_t count, int32_t grain, RangeTask *task, void *context);
