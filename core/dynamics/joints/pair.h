// What every joint kernel starts from: two bodies in lanes, a frame on each, and the motion of B relative to A at those
// frames.
#pragma once

#include "core/dynamics/joints/kernels.h"
#include "core/dynamics/solver_gather.h"

// A linear and an angular part: a relative velocity, or an impulse on B and its opposite on A.
typedef WideVelocity WideMotion;

typedef struct {
    int32_t slots[2][LANE_COUNT];
    WideMass mass[2];
    LaneMask is_direct, is_limb; // see SolverJoint
    LaneMask tumbles[2];         // its inertia turns with it
    WideVec3 arm[2];             // from each centre of mass to where impulses act now
    // As the step began
    WideVec3 start_arm[2], center_gap;
} JointPair;

// The two frames now, in world axes.
typedef struct {
    WideVec3 gap; // from A's to B's
    WideQuat frame[2];
} JointPoses;

#define joint_pair_prepare LANES_NAME(joint_pair_prepare)
#define joint_poses_prepare LANES_NAME(joint_poses_prepare)
#define joint_pair_turn_inertia LANES_NAME(joint_pair_turn_inertia)

// Reads the bodies and frames of `joints`. `ends` says which two of the solver's slots are theirs. Returns the gap.
WideVec3 joint_pair_prepare(const SolverContext *context, JointPair *pair, const Joint *const joints[LANE_COUNT],
                            const SolverJoint *solver_joints, const int32_t ends[2]);
// The same, for a kernel that needs the frames' rotations too.
JointPoses joint_poses_prepare(const SolverContext *context, JointPair *pair, const Joint *const joints[LANE_COUNT],
                               const SolverJoint *solver_joints, const int32_t ends[2]);
LANES_INLINE void joints_look_up(const SolverContext *context, const SolverJoint *solver_joints,
                                 const Joint *joints[LANE_COUNT]) {
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        joints[lane] = world_joint(context->world, solver_joints[lane].joint);
}

// An impulse that met the inertia of an earlier pose would do work, and an unbalanced wheel would speed up by itself.
void joint_pair_turn_inertia(const SolverContext *context, JointPair *pair, int32_t side, WideQuat turn);

// Moves the arms and inertias with the bodies. The rotations that it returns are theirs since the step began.
LANES_INLINE JointPoses pair_follow(const SolverContext *context, JointPair *pair) {
    WidePose a = solver_gather_delta(context->deltas, pair->slots[0]);
    WidePose b = solver_gather_delta(context->deltas, pair->slots[1]);
    if (mask_any(pair->tumbles[0]))
        joint_pair_turn_inertia(context, pair, 0, a.rotation);
    if (mask_any(pair->tumbles[1]))
        joint_pair_turn_inertia(context, pair, 1, b.rotation);
    pair->arm[0] = wide_quat_rotate(a.rotation, pair->start_arm[0]);
    pair->arm[1] = wide_quat_rotate(b.rotation, pair->start_arm[1]);
    WideVec3 gap = wide_add(pair->center_gap, wide_sub(pair->arm[1], pair->arm[0]));
    return (JointPoses){wide_add(gap, wide_sub(b.position, a.position)), {a.rotation, b.rotation}};
}

LANES_INLINE JointPoses poses_follow(const SolverContext *context, JointPair *pair, const WideQuat start_frames[2]) {
    JointPoses moved = pair_follow(context, pair);
    return (JointPoses){
        moved.gap, {wide_quat_mul(moved.frame[0], start_frames[0]), wide_quat_mul(moved.frame[1], start_frames[1])}};
}

// For a joint whose anchors part: A then feels impulses where B's anchor is.
LANES_INLINE void pair_act_at_b(JointPair *pair, const JointPoses *poses) {
    pair->arm[0] = wide_add(pair->arm[0], poses->gap);
}

LANES_INLINE void pair_gather(const SolverContext *context, const JointPair *pair, WideVelocity bodies[2]) {
    bodies[0] = solver_gather_velocity(context->velocities, pair->slots[0]);
    bodies[1] = solver_gather_velocity(context->velocities, pair->slots[1]);
}

LANES_INLINE WideMotion pair_relative(const JointPair *pair, const WideVelocity bodies[2]) {
    WideVec3 a = wide_add(bodies[0].linear, wide_cross(bodies[0].angular, pair->arm[0]));
    WideVec3 b = wide_add(bodies[1].linear, wide_cross(bodies[1].angular, pair->arm[1]));
    return (WideMotion){wide_sub(b, a), wide_sub(bodies[1].angular, bodies[0].angular)};
}

// The change in a body's velocity from an impulse and an angular impulse at its centre of mass.
LANES_INLINE WideVelocity mass_respond(const WideMass *mass, WideVec3 impulse, WideVec3 angular_impulse) {
    return (WideVelocity){wide_mul(mass->inverse_mass, impulse),
                          wide_symmetric_apply(mass->inverse_inertia, angular_impulse)};
}

LANES_INLINE WideVelocity pair_respond(const JointPair *pair, int32_t side, WideMotion impulse) {
    return mass_respond(&pair->mass[side], impulse.linear,
                        wide_add(impulse.angular, wide_cross(pair->arm[side], impulse.linear)));
}

// The relative velocity that an impulse would cause.
LANES_INLINE WideMotion pair_response(const JointPair *pair, WideMotion impulse) {
    WideVelocity a = pair_respond(pair, 0, impulse);
    return pair_relative(
        pair, (WideVelocity[]){{wide_negate(a.linear), wide_negate(a.angular)}, pair_respond(pair, 1, impulse)});
}

// Adds an impulse to the velocities that pair_gather gave, and writes them back.
LANES_INLINE void pair_apply(const SolverContext *context, const JointPair *pair, const WideVelocity bodies[2],
                             WideMotion impulse) {
    WideVelocity a = pair_respond(pair, 0, impulse);
    solver_scatter_velocity(
        context->velocities, pair->slots[0],
        (WideVelocity){wide_sub(bodies[0].linear, a.linear), wide_sub(bodies[0].angular, a.angular)});
    WideVelocity b = pair_respond(pair, 1, impulse);
    solver_scatter_velocity(
        context->velocities, pair->slots[1],
        (WideVelocity){wide_add(bodies[1].linear, b.linear), wide_add(bodies[1].angular, b.angular)});
}

// B's frame as A's sees it, the short way round.
LANES_INLINE WideQuat poses_relative(const JointPoses *poses) {
    WideQuat q = wide_quat_mul(wide_quat_conjugate(poses->frame[0]), poses->frame[1]);
    return (WideQuat){lanes_flip_sign(q.x, q.w), lanes_flip_sign(q.y, q.w), lanes_flip_sign(q.z, q.w), lanes_abs(q.w)};
}

// What is left of a rotation once `twist`, its own part about one axis at any length, is taken out.
LANES_INLINE WideQuat swing_of(WideQuat rotation, WideQuat twist) {
    twist.w = lanes_max(twist.w, lanes_splat(1e-9f)); // at half a turn of swing, any twist will do
    return wide_quat_mul(rotation, wide_quat_conjugate(wide_quat_rescale(twist)));
}

// The whole turns nearest to an angle.
LANES_INLINE Lanes turns_in(Lanes angle) {
    return lanes_round(angle * (0.5f / PI_FLOAT));
}
