// Moves what all joints share between the world and a batch.
#include "core/dynamics/joints/strength.h"
#include "core/dynamics/tuning.h"

// Points at each joint's frame on one side. `spare` has room for those that a motor joint's offset moves.
static void find_frames(const World *world, const Joint *const joints[LANE_COUNT], int32_t side,
                        const void *frames[LANE_COUNT], Pose spare[LANE_COUNT]) {
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        const Joint *joint = joints[lane];
        frames[lane] = &joint->frames[side];
        if (joint->type == JOINT_MOTOR && side == 0) {
            spare[lane] = pose_mul(joint->frames[0], joint_detail(world, joint)->offset);
            frames[lane] = &spare[lane];
        }
    }
}

static WideVec3 local_arms(const World *world, const Joint *const joints[LANE_COUNT], int32_t side) {
    static const Body no_body;
    const void *frames[LANE_COUNT], *bodies[LANE_COUNT];
    Pose spare[LANE_COUNT];
    find_frames(world, joints, side, frames, spare);
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        bodies[lane] = joints[lane]->body[side] == NO_ID ? &no_body : world_body(world, joints[lane]->body[side]);
    return wide_sub(wide_from_quad(lanes_gather(frames, offsetof(Pose, position))),
                    wide_from_quad(lanes_gather(bodies, offsetof(Body, local_center))));
}

// A locked body's inverse inertia has zeros, which stay with the world's axes. A ball's or a cube's is the same any way up.
static LaneMask turns_with_body(WideSymmetric m) {
    Lanes unevenness =
        lanes_abs(m.xx - m.yy) + lanes_abs(m.yy - m.zz) + lanes_abs(m.xy) + lanes_abs(m.xz) + lanes_abs(m.yz);
    Lanes least = lanes_min(m.xx, lanes_min(m.yy, m.zz));
    return lanes_greater(least, LANES_ZERO) & lanes_greater(unevenness, EVEN_INERTIA_SHARE * least);
}

void joint_pair_turn_inertia(const SolverContext *context, JointPair *pair, int32_t side, WideQuat turn) {
    WideSymmetric start = solver_gather_mass(context->bodies, pair->slots[side]).inverse_inertia;
    WideMat3 rows = wide_quat_to_matrix(wide_quat_conjugate(turn));
    WideVec3 x = wide_symmetric_apply(start, rows.x), y = wide_symmetric_apply(start, rows.y);
    LaneMask tumbles = pair->tumbles[side];
    pair->mass[side].inverse_inertia =
        (WideSymmetric){lanes_select(tumbles, wide_dot(x, rows.x), start.xx),
                        lanes_select(tumbles, wide_dot(x, rows.y), start.xy),
                        lanes_select(tumbles, wide_dot(x, rows.z), start.xz),
                        lanes_select(tumbles, wide_dot(y, rows.y), start.yy),
                        lanes_select(tumbles, wide_dot(y, rows.z), start.yz),
                        lanes_select(tumbles, wide_dot(wide_symmetric_apply(start, rows.z), rows.z), start.zz)};
}

WideVec3 joint_pair_prepare(const SolverContext *context, JointPair *pair, const Joint *const joints[LANE_COUNT],
                            const SolverJoint *solver_joints, const int32_t ends[2]) {
    WideVec3 centers[2];
    for (int32_t side = 0; side < 2; side++) {
        for (int32_t lane = 0; lane < LANE_COUNT; lane++)
            pair->slots[side][lane] = solver_joints[lane].slots[ends[side]];
        pair->mass[side] = solver_gather_mass(context->bodies, pair->slots[side]);
        pair->tumbles[side] = turns_with_body(pair->mass[side].inverse_inertia);
        WidePose start = solver_gather_start(context->bodies, pair->slots[side]);
        centers[side] = start.position;
        pair->arm[side] = pair->start_arm[side] =
            wide_quat_rotate(start.rotation, local_arms(context->world, joints, side));
    }
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        LANE(pair->is_direct, lane) = solver_joints[lane].is_direct ? -1 : 0;
        LANE(pair->is_limb, lane) = solver_joints[lane].is_limb ? -1 : 0;
    }
    pair->center_gap = wide_sub(centers[1], centers[0]);
    return wide_add(pair->center_gap, wide_sub(pair->arm[1], pair->arm[0]));
}

JointPoses joint_poses_prepare(const SolverContext *context, JointPair *pair, const Joint *const joints[LANE_COUNT],
                               const SolverJoint *solver_joints, const int32_t ends[2]) {
    JointPoses poses = {.gap = joint_pair_prepare(context, pair, joints, solver_joints, ends)};
    for (int32_t side = 0; side < 2; side++) {
        const void *frames[LANE_COUNT];
        Pose spare[LANE_COUNT];
        find_frames(context->world, joints, side, frames, spare);
        poses.frame[side] = wide_quat_mul(solver_gather_start(context->bodies, pair->slots[side]).rotation,
                                          lanes_gather(frames, offsetof(Pose, rotation)));
    }
    return poses;
}

void joint_strength_prepare(const SolverContext *context, Strength *strength, const Joint *const joints[LANE_COUNT]) {
    *strength = (Strength){.most = {lanes_splat(INFINITY), lanes_splat(INFINITY)}};
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        if (joints[lane]->detail == NO_ID)
            continue;
        const JointDetail *detail = joint_detail(context->world, joints[lane]);
        LANE(strength->ductility[0], lane) = detail->ductile_slip;
        LANE(strength->ductility[1], lane) = detail->ductile_turn;
        float thresholds[2] = {detail->overload_force, detail->overload_torque};
        for (int32_t i = 0; i < 2; i++) {
            strength->is_watched |= thresholds[i] > 0;
            if (detail->breakable && thresholds[i] > 0)
                LANE(strength->most[i], lane) = max_float(thresholds[i] * context->substep, FLT_MIN);
        }
    }
}

void joint_view_begin(JointView *view, const JointPair *pair, Strength *strength, const WideMotion *impulse,
                      int32_t lane) {
    for (int32_t side = 0; side < 2; side++) {
        const WideSymmetric *k = &pair->mass[side].inverse_inertia;
        view->arms[side] = wide_lane(&pair->arm[side], lane);
        view->inverse_inertias[side] = (Symmetric3){LANE(k->xx, lane), LANE(k->xy, lane), LANE(k->xz, lane),
                                                    LANE(k->yy, lane), LANE(k->yz, lane), LANE(k->zz, lane)};
        view->peaks[side] = lane_address(&strength->peaks[side], lane);
        view->most[side] = LANE(strength->most[side], lane);
    }
    view->line = VEC3_ZERO;
    view->length = 0;
    view->has_rail = false;
    view->impulse = wide_lane(&impulse->linear, lane);
    view->angular_impulse = wide_lane(&impulse->angular, lane);
    view->yields = (int32_t *)&strength->yields + lane;
    view->hold_count = 0;
}

static float peak_effort(const SolverContext *context, float peak) {
    return min_float(sqrtf(peak) * context->inverse_substep, JOINT_EFFORT_LIMIT);
}

static bool passes(const SolverContext *context, float peak, float threshold) {
    return threshold > 0 && sqrtf(peak) > threshold * context->substep;
}

void joint_store_reaction(const SolverContext *context, const SolverJoint *joints, int32_t used_lanes,
                          const Reaction *reaction, Strength strength) {
    Lanes is_whole = strength_end_substep(&strength, reaction->impulse);
    WideVec3 force = wide_scale(reaction->impulse.linear, lanes_splat(context->inverse_substep));
    WideVec3 torque = wide_scale(reaction->impulse.angular, lanes_splat(context->inverse_substep));
    for (int32_t lane = 0; lane < used_lanes; lane++) {
        Joint *joint = world_joint(context->world, joints[lane].joint);
        joint->force = wide_lane(&force, lane);
        float rate = joints[lane].is_direct ? 0 : context->inverse_substep; // a mechanism needs no extra substeps
        joint->linear_load = LANE(reaction->linear_speed, lane) * rate;
        if (joint->detail == NO_ID)
            continue;
        JointDetail *detail = joint_detail(context->world, joint);
        detail->torque = wide_lane(&torque, lane);
        detail->angular_load = LANE(reaction->angular_speed, lane) * rate;
        // Without a threshold of its own, whether its substeps were sampled depends on the rest of the batch.
        bool is_watched = detail->overload_force > 0 || detail->overload_torque > 0;
        detail->peak_force = is_watched ? peak_effort(context, LANE(strength.peaks[0], lane)) : 0;
        detail->peak_torque = is_watched ? peak_effort(context, LANE(strength.peaks[1], lane)) : 0;
        joint->overloaded = detail->breakable
                                ? LANE(is_whole, lane) == 0
                                : passes(context, LANE(strength.peaks[0], lane), detail->overload_force) ||
                                      passes(context, LANE(strength.peaks[1], lane), detail->overload_torque);
    }
}
