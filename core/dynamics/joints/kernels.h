// The joints' side of the solver. A batch holds LANE_COUNT joints of one JointKernel, in memory aligned for lanes.
// Each substep warm starts, solves with bias, moves the bodies, and solves without bias; that last pass must not be
// left out, because it is also where the joints follow the bodies' new poses.
#pragma once

#include <stddef.h>

#include "core/dynamics/joints/joint.h"
#include "core/dynamics/solver/constraints.h"

typedef enum {
    HOLD_LOCK,  // keeps `value`, an error, at 0
    HOLD_STOP,  // keeps `value`, a gap, from going below 0
    HOLD_MOTOR, // keeps the speed at `value`
} HoldKind;

// One of the rigid things that a joint does, along or about a direction. Its pointers are to a lane of the batch.
typedef struct {
    HoldKind kind;
    bool is_linear;
    Vec3 direction;
    float value;
    float least, most; // a motor's impulse
    float *impulse;
    float *row_impulse, sign; // a sum that `impulse` is part of, or NULL
} JointHold;

enum { JOINT_MOST_HOLDS = 12 };

// A gear's one hold acts on all of Joint.body.
typedef struct {
    int32_t slots[JOINT_MAX_BODIES];
    SolverVelocity levers[JOINT_MAX_BODIES]; // what a unit impulse gives each, about its centre of mass
    SolverVelocity reactions[2];             // and each source's B, about its anchor
} GearView;

// One joint of a batch as it stands, for solving it together with others.
typedef struct {
    Vec3 arms[2];
    Symmetric3 inverse_inertias[2];
    Vec3 line; // from A's anchor to B's, and its length, for a distance joint; else the length is 0
    float length;
    bool has_rail;                 // its linear rows turn with A
    Vec3 impulse, angular_impulse; // on B, all told
    float most[2];                 // see Strength
    int32_t *yields;
    float *peaks[2];
    int32_t hold_count;
    JointHold holds[JOINT_MOST_HOLDS];
    GearView gear; // only for one
} JointView;

typedef struct {
    size_t batch_size; // a multiple of the size of a Lanes
    // `joints` has LANE_COUNT entries. The batch's memory may hold anything, and the solver's deltas are not read.
    void (*prepare)(const SolverContext *context, void *batch, const SolverJoint *joints);
    void (*warm_start)(const SolverContext *context, void *batches, int32_t batch_count);
    // Returns whether any joint that is not in a mechanism is at its breaking point.
    bool (*solve)(const SolverContext *context, void *batches, int32_t batch_count, bool use_bias);
    void (*store)(const SolverContext *context, void *batch, const SolverJoint *joints, int32_t used_lanes);
    // `place` counts lanes from the first of `batches`. NULL for joints that are never in a mechanism.
    void (*view)(void *batches, int32_t place, JointView *view);
} JointKernels;

// `of` is indexed by Joint.kernel.
typedef struct {
    ConstraintKernels passes;
    const JointKernels *const *of;
} JointKernelTable;

SIMD_DECLARE(const JointKernelTable, joint_kernels);
