// The plain ball joint. Chains, nets and cloth are made of thousands of these, so its three rows are solved here
// without the tables of rows.h. With centres x and arms r, it holds
//     C = (xb + rb) - (xa + ra) = 0,    dC/dt = (vb + wb × rb) - (va + wa × ra),
// and an impulse p on B changes that by K p, where K = 1/ma + 1/mb - [ra] Ia⁻¹ [ra] - [rb] Ib⁻¹ [rb].
#include "core/dynamics/joints/compliance.h"

typedef struct {
    WideVec3 impulse, gap;
    Factors3 factors;
    JointPair pair;
    Strength strength;
} PointBatch;

// What a body's turning adds to the compliance of a point at `arm`.
LANES_INLINE WideSymmetric lever_compliance(const WideSymmetric *m, WideVec3 arm) {
    // The angular velocities from unit impulses along the three axes, without the terms that are zero or not needed.
    WideVec3 x = {m->xy * arm.z - m->xz * arm.y, m->yy * arm.z - m->yz * arm.y, m->yz * arm.z - m->zz * arm.y};
    WideVec3 y = {m->xz * arm.x - m->xx * arm.z, m->yz * arm.x - m->xy * arm.z, m->zz * arm.x - m->xz * arm.z};
    WideVec3 z = {m->xx * arm.y - m->xy * arm.x, m->xy * arm.y - m->yy * arm.x, LANES_ZERO};
    WideVec3 along_x = wide_cross(x, arm), along_y = wide_cross(y, arm);
    return (WideSymmetric){along_x.x, along_x.y, along_x.z, along_y.y, along_y.z, wide_cross(z, arm).z};
}

LANES_INLINE void factor(PointBatch *batch, WideVec3 gap) {
    const JointPair *pair = &batch->pair;
    WideVec3 travel = pair_inverse_mass(pair);
    WideSymmetric k = wide_symmetric_add(lever_compliance(&pair->mass[0].inverse_inertia, pair->arm[0]),
                                         lever_compliance(&pair->mass[1].inverse_inertia, pair->arm[1]));
    k.xx += travel.x;
    k.yy += travel.y;
    k.zz += travel.z;
    batch->gap = gap;
    batch->factors = factors3_of(k, (WideVec3){PIVOT_SHARE * k.xx + pair_linear_noise(pair, travel.x),
                                               PIVOT_SHARE * k.yy + pair_linear_noise(pair, travel.y),
                                               PIVOT_SHARE * k.zz + pair_linear_noise(pair, travel.z)});
}

static void prepare(const SolverContext *context, void *memory, const SolverJoint *solver_joints) {
    PointBatch *batch = memory;
    const Joint *joints[LANE_COUNT];
    joints_look_up(context, solver_joints, joints);
    const void *forces[LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        forces[lane] = joints[lane];
    batch->impulse =
        wide_scale(wide_from_quad(lanes_gather(forces, offsetof(Joint, force))), lanes_splat(context->substep));
    joint_strength_prepare(context, &batch->strength, joints);
    factor(batch, joint_pair_prepare(context, &batch->pair, joints, solver_joints, (int32_t[]){0, 1}));
}

// The angular part is a negative zero because adding that changes no number, so compilers drop the sum.
LANES_INLINE WideMotion at_anchor(WideVec3 impulse) {
    return (WideMotion){impulse, wide_negate(WIDE_ZERO)};
}

static void warm_start(const SolverContext *context, void *batches, int32_t batch_count) {
    for (PointBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        if (batch->strength.is_watched)
            batch->impulse =
                wide_scale(batch->impulse, strength_end_substep(&batch->strength, at_anchor(batch->impulse)));
        WideVelocity bodies[2];
        pair_gather(context, &batch->pair, bodies);
        pair_apply(context, &batch->pair, bodies, at_anchor(batch->impulse));
    }
}

static bool solve(const SolverContext *context, void *batches, int32_t batch_count, bool use_bias) {
    WideSoftness softness = softness_rigid(context, use_bias);
    bool any_yields = false;
    for (PointBatch *batch = batches; batch_count > 0; batch++, batch_count--) {
        if (!use_bias)
            factor(batch, pair_follow(context, &batch->pair).gap);
        WideVelocity bodies[2];
        pair_gather(context, &batch->pair, bodies);
        WideVec3 speed = pair_relative(&batch->pair, bodies).linear;

        WideVec3 change = use_bias ? factors3_impulse(&batch->factors, softness_of_pair(softness, &batch->pair), speed,
                                                      batch->gap, batch->impulse)
                                   : factors3_stop(&batch->factors, speed);
        WideVec3 impulse = wide_add(batch->impulse, change);
        if (batch->strength.is_watched) {
            impulse = wide_scale(impulse, strength_share(&batch->strength, at_anchor(impulse)));
            change = wide_select(batch->strength.yields, wide_sub(impulse, batch->impulse), change);
            any_yields |= strength_is_at_limit(&batch->strength, batch->pair.is_direct);
        }
        batch->impulse = impulse;
        pair_apply(context, &batch->pair, bodies, at_anchor(change));
    }
    return any_yields;
}

static void store(const SolverContext *context, void *memory, const SolverJoint *joints, int32_t used_lanes) {
    const PointBatch *batch = memory;
    Lanes speed = wide_length(pair_response(&batch->pair, at_anchor(batch->impulse)).linear);
    joint_store_reaction(context, joints, used_lanes, &(Reaction){{batch->impulse, WIDE_ZERO}, speed, LANES_ZERO},
                         batch->strength);
}

static void view_joint(void *batches, int32_t place, JointView *view) {
    PointBatch *batch = (PointBatch *)batches + place / LANE_COUNT;
    int32_t lane = place % LANE_COUNT;
    joint_view_begin(view, &batch->pair, &batch->strength, &(WideMotion){batch->impulse, WIDE_ZERO}, lane);
    Lanes *impulses[3] = {&batch->impulse.x, &batch->impulse.y, &batch->impulse.z};
    Vec3 gap = wide_lane(&batch->gap, lane);
    for (int32_t axis = 0; axis < 3; axis++)
        view->holds[view->hold_count++] =
            (JointHold){HOLD_LOCK, true, vec3(axis == 0, axis == 1, axis == 2), vec3_component(gap, axis),
                        .impulse = lane_address(impulses[axis], lane)};
}

const JointKernels LANES_NAME(joint_point_kernels) = {sizeof(PointBatch), prepare, warm_start, solve, store,
                                                      view_joint};
