// The gear: position_a + ratio * position_b is fixed, where each position is a hinge's angle or a slider's travel. The
// error is found in double precision as the step begins and followed from there, so gears never slip, however long
// they run.
#include "core/dynamics/joints/coupling.h"
#include "core/dynamics/joints/families.h"

typedef struct {
    JointPair pair;
    WideQuat start_frames[2];
    LaneMask is_hinge;
    Lanes weight;        // 1 for the first source, and the ratio for the second
    Lanes position;      // a hinge's is within half a turn
    WideMotion reaction; // on its B, from a unit impulse
} GearSource;

typedef struct {
    GearSource sources[2];
    Strength strength;
    CouplingEnd ends[JOINT_MAX_BODIES]; // in the order of Joint.body
    Lanes error, mass, impulse;
} GearBatch;

// Returns how far the source has moved since it was last aimed.
static Lanes aim_source(GearBatch *batch, int32_t index, const JointPoses *poses) {
    GearSource *source = &batch->sources[index];
    WideMat3 axes = wide_quat_to_matrix(poses->frame[0]);
    WideMotion axis = {wide_keep(~source->is_hinge, axes.x), wide_keep(source->is_hinge, axes.z)};
    pair_act_at_b(&source->pair, poses);
    source->reaction = motion_scale(axis, source->weight);
    batch->ends[index] = coupling_end(&source->pair, 1, source->reaction);
    batch->ends[2 + index] = coupling_end(&source->pair, 0, motion_scale(axis, -source->weight));

    WideQuat relative = poses_relative(poses);
    Lanes position =
        lanes_select(source->is_hinge, 2.0f * lanes_atan2(relative.z, relative.w), wide_dot(poses->gap, axes.x));
    Lanes moved = position - source->position;
    source->position = position;
    return moved - lanes_keep(source->is_hinge, 2 * PI_FLOAT * turns_in(moved));
}

static void prepare_source(const SolverContext *context, GearBatch *batch, const Joint *const gears[LANE_COUNT],
                           const SolverJoint *solver_joints, int32_t index) {
    GearSource *source = &batch->sources[index];
    const Joint *joints[LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        const JointDetail *gear = joint_detail(context->world, gears[lane]);
        joints[lane] = world_joint(context->world, gear->sources[index]);
        LANE(source->is_hinge, lane) = joints[lane]->type == JOINT_HINGE ? -1 : 0;
        LANE(source->weight, lane) = index == 0 ? 1 : gear->ratio;
    }
    source->position = LANES_ZERO;
    JointPoses poses =
        joint_poses_prepare(context, &source->pair, joints, solver_joints, (int32_t[]){2 + index, index});
    memcpy(source->start_frames, poses.frame, sizeof poses.frame);
    aim_source(batch, index, &poses);
}

static void prepare(const SolverContext *context, void *memory, const SolverJoint *solver_joints) {
    GearBatch *batch = memory;
    const Joint *gears[LANE_COUNT];
    joints_look_up(context, solver_joints, gears);
    joint_strength_prepare(context, &batch->strength, gears);
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        const JointDetail *gear = joint_detail(context->world, gears[lane]);
        LANE(batch->error, lane) = (float)(joint_coupled_total(context->world, gears[lane]) - gear->total);
        LANE(batch->impulse, lane) = gear->efforts.rows[0] * context->substep;
    }
    prepare_source(context, batch, gears, solver_joints, 0);
    prepare_source(context, batch, gears, solver_joints, 1);
    batch->mass = coupling_mass(batch->ends, JOINT_MAX_BODIES);
}

static WideMotion impulse_on_b(const GearBatch *batch, Lanes impulse) {
    return motion_scale(batch->sources[1].reaction, impulse);
}

static void warm_start(const SolverContext *context, void *batches, int32_t batch_count) {
    for (GearBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        batch->impulse *= strength_end_substep(&batch->strength, impulse_on_b(batch, batch->impulse));
        coupling_apply(context, batch->ends, JOINT_MAX_BODIES, batch->impulse);
    }
}

static void follow(const SolverContext *context, GearBatch *batch) {
    for (int32_t index = 0; index < 2; index++) {
        JointPoses poses = poses_follow(context, &batch->sources[index].pair, batch->sources[index].start_frames);
        batch->error += batch->sources[index].weight * aim_source(batch, index, &poses);
    }
    batch->mass = coupling_mass(batch->ends, JOINT_MAX_BODIES);
}

static bool solve(const SolverContext *context, void *batches, int32_t batch_count, bool use_bias) {
    WideSoftness rigid = softness_rigid(context, use_bias);
    bool any_yields = false;
    for (GearBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        if (!use_bias)
            follow(context, batch);
        WideSoftness softness = softness_of_pair(rigid, &batch->sources[0].pair);
        Lanes speed = coupling_speed(context, batch->ends, JOINT_MAX_BODIES);
        Lanes impulse = batch->impulse + softness_impulse(softness, batch->mass, speed, batch->error, batch->impulse);
        impulse *= strength_share(&batch->strength, impulse_on_b(batch, impulse));
        coupling_apply(context, batch->ends, JOINT_MAX_BODIES, impulse - batch->impulse);
        batch->impulse = impulse;
        any_yields |= strength_is_at_limit(&batch->strength, batch->sources[0].pair.is_direct);
    }
    return any_yields;
}

static void store(const SolverContext *context, void *memory, const SolverJoint *joints, int32_t used_lanes) {
    const GearBatch *batch = memory;
    Lanes speed = coupling_response(batch->impulse, batch->mass);
    LaneMask is_angular = batch->sources[0].is_hinge; // the row is in the first source's units
    Reaction reaction = {impulse_on_b(batch, batch->impulse), lanes_keep(~is_angular, speed),
                         lanes_keep(is_angular, speed)};
    joint_store_reaction(context, joints, used_lanes, &reaction, batch->strength);
    for (int32_t lane = 0; lane < used_lanes; lane++)
        joint_detail(context->world, world_joint(context->world, joints[lane].joint))->efforts.rows[0] =
            LANE(batch->impulse, lane) * context->inverse_substep;
}

static SolverVelocity lane_of_motion(const WideMotion *motion, int32_t lane) {
    return (SolverVelocity){.linear = wide_lane(&motion->linear, lane), .angular = wide_lane(&motion->angular, lane)};
}

static void view_gear(void *batches, int32_t place, JointView *view) {
    GearBatch *batch = (GearBatch *)batches + place / LANE_COUNT;
    int32_t lane = place % LANE_COUNT;
    WideMotion impulse = impulse_on_b(batch, batch->impulse);
    joint_view_begin(view, &batch->sources[1].pair, &batch->strength, &impulse, lane);
    for (int32_t end = 0; end < JOINT_MAX_BODIES; end++) {
        view->gear.slots[end] = batch->ends[end].slots[lane];
        view->gear.levers[end] = lane_of_motion(&batch->ends[end].lever, lane);
    }
    for (int32_t index = 0; index < 2; index++)
        view->gear.reactions[index] = lane_of_motion(&batch->sources[index].reaction, lane);
    view->holds[view->hold_count++] =
        (JointHold){HOLD_LOCK, !LANE(batch->sources[0].is_hinge, lane), .value = LANE(batch->error, lane),
                    .impulse = lane_address(&batch->impulse, lane)};
}

const JointKernels LANES_NAME(joint_gear_kernels) = {sizeof(GearBatch), prepare, warm_start, solve, store, view_gear};
