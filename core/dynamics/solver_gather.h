// Moves the solver's body records into lanes and back. `slots` always has LANE_COUNT entries.
#pragma once

#include <stddef.h>

#include "core/base/lane_math.h"
#include "core/dynamics/solver_body.h"

typedef struct {
    WideVec3 linear, angular;
} WideVelocity;

typedef struct {
    WideVec3 position;
    WideQuat rotation;
} WidePose;

typedef struct {
    WideVec3 inverse_mass;
    WideSymmetric inverse_inertia;
} WideMass;

LANES_INLINE LaneQuad solver_gather_quad(const void *records, size_t size, const int32_t *slots, size_t offset) {
    const void *lanes[LANE_COUNT];
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        lanes[lane] = (const char *)records + size * (uint32_t)slots[lane];
    return lanes_gather(lanes, offset);
}

// Two vectors, each followed by a spare float.
LANES_INLINE WideVelocity solver_gather_velocity(const SolverVelocity *velocities, const int32_t *slots) {
    size_t size = sizeof *velocities;
    return (WideVelocity){
        wide_from_quad(solver_gather_quad(velocities, size, slots, offsetof(SolverVelocity, linear))),
        wide_from_quad(solver_gather_quad(velocities, size, slots, offsetof(SolverVelocity, angular)))};
}

LANES_INLINE void solver_scatter_velocity(SolverVelocity *velocities, const int32_t *slots, WideVelocity velocity) {
    void *lanes[LANE_COUNT];
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        lanes[lane] = velocities + (uint32_t)slots[lane];
    lanes_scatter(lanes, offsetof(SolverVelocity, linear), wide_to_quad(velocity.linear, velocity.linear.z));
    lanes_scatter(lanes, offsetof(SolverVelocity, angular), wide_to_quad(velocity.angular, velocity.angular.z));
}

LANES_INLINE WidePose solver_gather_delta(const SolverDelta *deltas, const int32_t *slots) {
    return (WidePose){
        wide_from_quad(solver_gather_quad(deltas, sizeof *deltas, slots, offsetof(SolverDelta, position))),
        solver_gather_quad(deltas, sizeof *deltas, slots, offsetof(SolverDelta, rotation))};
}

LANES_INLINE WideMass solver_gather_mass(const SolverBody *bodies, const int32_t *slots) {
    LaneQuad first = solver_gather_quad(bodies, sizeof *bodies, slots, offsetof(SolverBody, inverse_mass));
    LaneQuad second = solver_gather_quad(bodies, sizeof *bodies, slots, offsetof(SolverBody, inverse_xy));
    LaneQuad third = solver_gather_quad(bodies, sizeof *bodies, slots, offsetof(SolverBody, inverse_zz));
    return (WideMass){wide_from_quad(first), {first.w, second.x, second.y, second.z, second.w, third.x}};
}

// The centre of mass and the rotation as the step began.
LANES_INLINE WidePose solver_gather_start(const SolverBody *bodies, const int32_t *slots) {
    LaneQuad third = solver_gather_quad(bodies, sizeof *bodies, slots, offsetof(SolverBody, inverse_zz));
    return (WidePose){{third.y, third.z, third.w},
                      solver_gather_quad(bodies, sizeof *bodies, slots, offsetof(SolverBody, rotation))};
}
