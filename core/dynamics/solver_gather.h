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

LANES_INLINE void solver_scatter_quad(void *records, size_t size, const int32_t *slots, size_t offset, LaneQuad quad) {
    void *lanes[LANE_COUNT];
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        lanes[lane] = (char *)records + size * (uint32_t)slots[lane];
    lanes_scatter(lanes, offset, quad);
}

LANES_INLINE WideVelocity solver_gather_velocity(const SolverVelocity *velocities, const int32_t *slots) {
    LaneQuad first = solver_gather_quad(velocities, sizeof *velocities, slots, 0);
    LaneQuad second = solver_gather_quad(velocities, sizeof *velocities, slots, offsetof(SolverVelocity, angular.z));
    return (WideVelocity){{second.y, second.z, second.w}, {first.z, first.w, second.x}};
}

// Leaves the spin about X and Y as it was.
LANES_INLINE void solver_scatter_flat_velocity(SolverVelocity *velocities, const int32_t *slots, WideVelocity v) {
    solver_scatter_quad(velocities, sizeof *velocities, slots, offsetof(SolverVelocity, angular.z),
                        (LaneQuad){v.angular.z, v.linear.x, v.linear.y, v.linear.z});
}

LANES_INLINE void solver_scatter_velocity(SolverVelocity *velocities, const int32_t *slots, WideVelocity v) {
    int32_t kept[LANE_COUNT]; // or the compiler would read them again after the first stores
    memcpy(kept, slots, sizeof kept);
    solver_scatter_quad(velocities, sizeof *velocities, kept, 0,
                        (LaneQuad){v.angular.x, v.angular.y, v.angular.x, v.angular.y});
    solver_scatter_flat_velocity(velocities, kept, v);
}

LANES_INLINE WidePose solver_gather_delta(const SolverDelta *deltas, const int32_t *slots) {
    return (WidePose){
        wide_from_quad(solver_gather_quad(deltas, sizeof *deltas, slots, offsetof(SolverDelta, position))),
        solver_gather_quad(deltas, sizeof *deltas, slots, offsetof(SolverDelta, rotation))};
}

LANES_INLINE WideMass solver_gather_mass(const SolverBody *bodies, const int32_t *slots) {
    LaneQuad first = solver_gather_quad(bodies, sizeof *bodies, slots, offsetof(SolverBody, inverse_mass));
    LaneQuad second = solver_gather_quad(bodies, sizeof *bodies, slots, offsetof(SolverBody, inverse_inertia.xy));
    LaneQuad third = solver_gather_quad(bodies, sizeof *bodies, slots, offsetof(SolverBody, inverse_inertia.zz));
    return (WideMass){wide_from_quad(first), {first.w, second.x, second.y, second.z, second.w, third.x}};
}

// The centre of mass and the rotation as the step began.
LANES_INLINE WidePose solver_gather_start(const SolverBody *bodies, const int32_t *slots) {
    LaneQuad third = solver_gather_quad(bodies, sizeof *bodies, slots, offsetof(SolverBody, inverse_inertia.zz));
    return (WidePose){{third.y, third.z, third.w},
                      solver_gather_quad(bodies, sizeof *bodies, slots, offsetof(SolverBody, rotation))};
}
