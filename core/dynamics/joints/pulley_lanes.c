// The pulley: length_a + ratio * length_b is fixed, each length running from a wheel in the world to an anchor. A body
// that is hauled up to its wheel stops there, and the stop is put on the other body, whose weight is doing the hauling.
#include "core/dynamics/joints/coupling.h"

typedef struct {
    JointPair pair;
    Strength strength;
    WideVec3 start_reach[2]; // from each wheel to its body's centre of mass
    Lanes ratio, total, longest[2];

    WideVec3 direction[2]; // from each wheel to its anchor
    Lanes length[2];
    CouplingEnd rope[2], stops[2];
    Lanes rope_mass, stop_masses[2];
    Lanes rope_impulse, stop_impulses[2];
} PulleyBatch;

static void aim(PulleyBatch *batch, const WideVec3 moved[2]) {
    for (int32_t side = 0; side < 2; side++) {
        WideVec3 reach = wide_add(wide_add(batch->start_reach[side], moved[side]), batch->pair.arm[side]);
        WideVec3 direction = wide_normalize(reach);
        batch->direction[side] = direction;
        batch->length[side] = wide_length(reach);
        batch->rope[side] = coupling_end(&batch->pair, side, (WideMotion){direction, WIDE_ZERO});
        batch->stops[side] = coupling_end(&batch->pair, side, (WideMotion){wide_negate(direction), WIDE_ZERO});
        batch->stop_masses[side] = coupling_mass(&batch->stops[side], 1);
    }
    batch->rope[1].lever = motion_scale(batch->rope[1].lever, batch->ratio);
    batch->rope_mass = coupling_mass(batch->rope, 2);
}

static void prepare(const SolverContext *context, void *memory, const SolverJoint *solver_joints) {
    PulleyBatch *batch = memory;
    const Joint *joints[LANE_COUNT];
    joints_look_up(context, solver_joints, joints);
    joint_strength_prepare(context, &batch->strength, joints);
    joint_pair_prepare(context, &batch->pair, joints, solver_joints, (int32_t[]){0, 1});
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        const JointDetail *pulley = joint_detail(context->world, joints[lane]);
        LANE(batch->ratio, lane) = pulley->ratio;
        LANE(batch->total, lane) = (float)pulley->total;
        LANE(batch->rope_impulse, lane) = pulley->efforts.rows[0] * context->substep;
        for (int32_t side = 0; side < 2; side++) {
            Vec3 center = context->bodies[solver_joints[lane].slots[side]].center;
            wide_set_lane(&batch->start_reach[side], lane, vec3_sub(center, pulley->ground[side]));
            LANE(batch->stop_impulses[side], lane) = pulley->efforts.rows[1 + side] * context->substep;
        }
    }
    batch->longest[0] = batch->total - batch->ratio * PULLEY_LEAST_LENGTH;
    batch->longest[1] = (batch->total - PULLEY_LEAST_LENGTH) / batch->ratio;
    aim(batch, (WideVec3[]){WIDE_ZERO, WIDE_ZERO});
}

static WideMotion impulse_on_b(const PulleyBatch *batch) {
    Lanes size = batch->ratio * batch->rope_impulse - batch->stop_impulses[1];
    return (WideMotion){wide_scale(batch->direction[1], size), WIDE_ZERO};
}

static void apply_share(const SolverContext *context, const PulleyBatch *batch, Lanes share) {
    coupling_apply(context, batch->rope, 2, batch->rope_impulse * share);
    for (int32_t side = 0; side < 2; side++)
        coupling_apply(context, &batch->stops[side], 1, batch->stop_impulses[side] * share);
}

static void scale_impulses(PulleyBatch *batch, Lanes share) {
    batch->rope_impulse *= share;
    batch->stop_impulses[0] *= share;
    batch->stop_impulses[1] *= share;
}

static void warm_start(const SolverContext *context, void *batches, int32_t batch_count) {
    for (PulleyBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        scale_impulses(batch, strength_end_substep(&batch->strength, impulse_on_b(batch)));
        apply_share(context, batch, lanes_splat(1));
    }
}

static void solve_batch(const SolverContext *context, PulleyBatch *batch, WideSoftness softness) {
    for (int32_t side = 0; side < 2; side++) {
        const CouplingEnd *stop = &batch->stops[side];
        Lanes impulse = stop_impulse(context, softness, batch->stop_masses[side], coupling_speed(context, stop, 1),
                                     batch->longest[side] - batch->length[side], batch->stop_impulses[side]);
        coupling_apply(context, stop, 1, impulse - batch->stop_impulses[side]);
        batch->stop_impulses[side] = impulse;
    }
    Lanes error = batch->length[0] + batch->ratio * batch->length[1] - batch->total;
    Lanes change = softness_impulse(softness, batch->rope_mass, coupling_speed(context, batch->rope, 2), error,
                                    batch->rope_impulse);
    coupling_apply(context, batch->rope, 2, change);
    batch->rope_impulse += change;
}

static bool solve(const SolverContext *context, void *batches, int32_t batch_count, bool use_bias) {
    WideSoftness softness = softness_rigid(context, use_bias);
    bool any_yields = false;
    for (PulleyBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        if (!use_bias) {
            pair_follow(context, &batch->pair);
            aim(batch, (WideVec3[]){solver_gather_delta(context->deltas, batch->pair.slots[0]).position,
                                    solver_gather_delta(context->deltas, batch->pair.slots[1]).position});
        }
        solve_batch(context, batch, softness);
        Lanes share = strength_share(&batch->strength, impulse_on_b(batch));
        apply_share(context, batch, share - 1.0f);
        scale_impulses(batch, share);
        any_yields |= strength_is_at_limit(&batch->strength, MASK_NONE);
    }
    return any_yields;
}

static void store(const SolverContext *context, void *memory, const SolverJoint *joints, int32_t used_lanes) {
    const PulleyBatch *batch = memory;
    Reaction reaction = {impulse_on_b(batch), coupling_response(batch->rope_impulse, batch->rope_mass), LANES_ZERO};
    joint_store_reaction(context, joints, used_lanes, &reaction, batch->strength);
    for (int32_t lane = 0; lane < used_lanes; lane++) {
        float *efforts = joint_detail(context->world, world_joint(context->world, joints[lane].joint))->efforts.rows;
        efforts[0] = LANE(batch->rope_impulse, lane) * context->inverse_substep;
        for (int32_t side = 0; side < 2; side++)
            efforts[1 + side] = LANE(batch->stop_impulses[side], lane) * context->inverse_substep;
    }
}

const JointKernels LANES_NAME(joint_pulley_kernels) = {sizeof(PulleyBatch), prepare, warm_start, solve, store, NULL};
