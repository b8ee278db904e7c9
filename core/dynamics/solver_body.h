// Bodies as the solver's kernels see them: arrays of aligned records, indexed by slot and laid out afresh each step.
//
// Within a colour no two constraints share a slot. An end of a joint that is the world, or a static or kinematic body,
// has a slot of its own with no inverse mass, so kernels gather and scatter every lane without a test. Lanes that a
// batch does not need repeat its first constraint, and so write the same values again.
#pragma once

#include "core/base/rotation.h"

// All that changes in a planar world is in the second half.
typedef struct {
    float unused[2];
    Vec3 angular, linear;
} SolverVelocity;

// The motion since the step began. The centre is SolverBody.center + position, the rotation is
// rotation * SolverBody.rotation, and a lever arm in world axes is turned by `rotation` alone.
typedef struct {
    Vec3 position;
    float unused;
    Quat rotation;
} SolverDelta;

typedef struct {
    float xx, xy, xz, yy, yz, zz;
} Symmetric3;

static inline Symmetric3 symmetric3_of(Mat3 m) {
    return (Symmetric3){m.x.x, m.y.x, m.z.x, m.y.y, m.z.y, m.z.z};
}

static inline Mat3 symmetric3_to_matrix(Symmetric3 k) {
    return (Mat3){{k.xx, k.xy, k.xz}, {k.xy, k.yy, k.yz}, {k.xz, k.yz, k.zz}};
}

// As the step began. The inverse inertia is symmetric, in world axes, and held for the whole step. Locks make zeros in
// it and in the inverse mass, so a constraint's effective mass may be singular; in a planar world it always is.
typedef struct {
    Vec3 inverse_mass; // for each world axis
    Symmetric3 inverse_inertia;
    Vec3 center;
    Quat rotation;
} SolverBody;

// The mean of an inverse inertia about the axes that lie across an arm.
static inline float symmetric3_across(Symmetric3 k, Vec3 arm) {
    float along = arm.x * (k.xx * arm.x + 2 * (k.xy * arm.y + k.xz * arm.z)) +
                  arm.y * (k.yy * arm.y + 2 * k.yz * arm.z) + arm.z * k.zz * arm.z;
    return (k.xx + k.yy + k.zz - along / vec3_length_squared(arm)) / 2;
}

// What a group of islands is solved with. Islands under strain take more substeps, so the substep differs between
// islands and between steps: keep what the next step starts from as forces, not impulses.
typedef struct {
    struct World *world;
    const SolverBody *bodies;
    SolverVelocity *velocities;
    SolverVelocity *nudges; // move the bodies in this substep, and are then dropped: they undo errors and give no speed
    SolverVelocity *coasting; // the velocities as this substep began; only in a group that follows poses
    SolverDelta *deltas;
    float step, substep, inverse_substep; // seconds
    int32_t substep_count;
    float joint_hertz; // the stiffness of what should be rigid
    float limb_hertz;  // and of the joints of limp figures
} SolverContext;

// A constraint's softness over one substep (Erin Catto, "Soft Constraints"):
// impulse = -mass * mass_scale * (speed + bias_rate * error) - impulse_scale * accumulated.
typedef struct {
    float bias_rate, mass_scale, impulse_scale;
} Softness;

static inline Softness softness_of(float hertz, float damping_ratio, float substep) {
    if (hertz <= 0)
        return (Softness){0, 0, 1};
    float omega = 2 * PI_FLOAT * hertz, damping = 2 * damping_ratio + substep * omega;
    float stiffness = substep * omega * damping;
    return (Softness){omega / damping, stiffness / (1 + stiffness), 1 / (1 + stiffness)};
}

enum { JOINT_MAX_BODIES = 4 };

// A joint as the solver hands it to the kernels. A body that a joint names twice has the same slot twice.
typedef struct {
    int32_t joint;
    int32_t slots[JOINT_MAX_BODIES];
    int32_t rank;   // among its band's joints, in order of id
    bool is_direct; // it is in a mechanism, which solver/direct/ holds together
    bool is_limb;   // it is in a limp figure
} SolverJoint;
