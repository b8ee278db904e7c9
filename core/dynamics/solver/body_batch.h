// LANE_COUNT slots, as the body kernels hold them through a step.
#pragma once

#include "core/dynamics/body_gather.h"
#include "core/dynamics/solver/kernels.h"

typedef struct {
    WideVelocity gain;
    Lanes linear_retention, angular_retention, max_linear_speed, max_angular_speed;
    WideVelocity free_velocity; // before this substep's constraints
    WideVelocity shift;
    WideQuat rotation; // since the step began
    LaneMask is_held;  // it tumbles, and its constraints would notice an error in that
    LaneMask tumbles;  // its principal moments differ, and it can turn about two axes or three
    LaneMask rotation_locks;
    LaneMask shares_pushes;
    WideQuat principal_axes; // in the world, as the step began
    WideVec3 inertia,
        euler; // any multiple of the first; `euler` holds the coefficients of Euler's equations, times the substep
    WideVec3 first_half; // of this substep's gyroscopic change, in the principal axes; only if it is held
} BodyBatch;

void LANES_NAME(bodies_load)(const GroupSolver *solver, BodyBatch *batch, const int32_t *slots);
void LANES_NAME(bodies_store)(const GroupSolver *solver, Worker *worker, int32_t first, int32_t end);
