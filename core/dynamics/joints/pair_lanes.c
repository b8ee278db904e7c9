// Moves what all joints share between the world and a batch.
#include "core/dynamics/joints/pair.h"

static void prepare_side(const SolverContext *context, JointPair *pair, const Joint *const joints[LANE_COUNT],
                         int32_t side, WideQuat body_rotation) {
    static const Body no_body;
    const void *frames[LANE_COUNT], *bodies[LANE_COUNT];
    Pose offset_frames[LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        const Joint *joint = joints[lane];
        bodies[lane] = joint->body[side] == NO_ID ? &no_body : world_body(context->world, joint->body[side]);
        frames[lane] = &joint->frames[side];
        if (joint->type == JOINT_MOTOR && side == 0) {
            offset_frames[lane] = pose_mul(joint->frames[0], joint->offset);
            frames[lane] = &offset_frames[lane];
        }
    }
    WideVec3 local_arm = wide_sub(wide_from_quad(lanes_gather(frames, offsetof(Pose, position))),
                                  wide_from_quad(lanes_gather(bodies, offsetof(Body, local_center))));
    pair->arm[side] = pair->start_arm[side] = wide_quat_rotate(body_rotation, local_arm);
    pair->start_frame[side] = wide_quat_mul(body_rotation, lanes_gather(frames, offsetof(Pose, rotation)));
}

JointPoses joint_pair_prepare(const SolverContext *context, JointPair *pair, const Joint *const joints[LANE_COUNT],
                              const SolverJoint *solver_joints, const int32_t ends[2]) {
    WideVec3 centers[2];
    for (int32_t side = 0; side < 2; side++) {
        for (int32_t lane = 0; lane < LANE_COUNT; lane++)
            pair->slots[side][lane] = solver_joints[lane].slots[ends[side]];
        pair->mass[side] = solver_gather_mass(context->bodies, pair->slots[side]);
        WidePose start = solver_gather_start(context->bodies, pair->slots[side]);
        centers[side] = start.position;
        prepare_side(context, pair, joints, side, start.rotation);
    }
    pair->center_gap = wide_sub(centers[1], centers[0]);
    return (JointPoses){wide_add(pair->center_gap, wide_sub(pair->arm[1], pair->arm[0])),
                        {pair->start_frame[0], pair->start_frame[1]}};
}

void joint_overload_prepare(const SolverContext *context, Overload *overload, const Joint *const joints[LANE_COUNT]) {
    overload->passed = MASK_NONE;
    overload->is_needed = false;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        float force = joints[lane]->overload_force, torque = joints[lane]->overload_torque;
        LANE(overload->impulse, lane) = force > 0 ? force * context->substep : INFINITY;
        LANE(overload->angular_impulse, lane) = torque > 0 ? torque * context->substep : INFINITY;
        overload->is_needed |= force > 0 || torque > 0;
    }
}

void joint_store_reaction(const SolverContext *context, const SolverJoint *joints, int32_t used_lanes,
                          const Reaction *reaction, const Overload *overload) {
    WideVec3 force = wide_scale(reaction->impulse.linear, lanes_splat(context->inverse_substep));
    WideVec3 torque = wide_scale(reaction->impulse.angular, lanes_splat(context->inverse_substep));
    for (int32_t lane = 0; lane < used_lanes; lane++) {
        Joint *joint = world_joint(context->world, joints[lane].joint);
        joint->force = wide_lane(&force, lane);
        joint->torque = wide_lane(&torque, lane);
        joint->linear_load = LANE(reaction->linear_speed, lane) * context->inverse_substep;
        joint->angular_load = LANE(reaction->angular_speed, lane) * context->inverse_substep;
        joint->overloaded = LANE(overload->passed, lane) != 0;
    }
}
