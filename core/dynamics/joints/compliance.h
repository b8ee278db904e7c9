// How a joint's rows give way. A row's compliance is the speed that a unit impulse gives it, the inverse of its
// effective mass; its softness turns a speed and an error into an impulse.
//
// Locked bodies, and so all planar ones, leave rows that cannot move, or that only repeat other rows. Such a row is
// dead: its pivot is no more than rounding noise, its mass is taken as 0, and it gets no impulse.
#pragma once

#include "core/dynamics/joints/strength.h"
#include "core/dynamics/tuning.h"

// impulse = -mass * (damping * speed + stiffness * error) - decay * accumulated (Erin Catto, "Soft Constraints").
typedef struct {
    Lanes damping, stiffness, decay;

    Lanes recall; // a spring takes this times the last substep's speed off its error
} WideSoftness;

// The relaxing pass takes out the speed that closing an error left behind.
LANES_INLINE WideSoftness softness_at(const SolverContext *context, float hertz, bool use_bias) {
    if (!use_bias)
        return (WideSoftness){.damping = lanes_splat(1)};
    float damping_ratio = PI_FLOAT * hertz * (1 / RIGID_BIAS_RATE - context->substep);
    Softness soft = softness_of(hertz, max_float(damping_ratio, RIGID_DAMPING_RATIO), context->substep);
    return (WideSoftness){lanes_splat(soft.mass_scale), lanes_splat(soft.mass_scale * soft.bias_rate),
                          lanes_splat(soft.impulse_scale), LANES_ZERO};
}

LANES_INLINE WideSoftness softness_rigid(const SolverContext *context, bool use_bias) {
    return softness_at(context, context->joint_hertz, use_bias);
}

LANES_INLINE WideSoftness softness_select(LaneMask mask, WideSoftness a, WideSoftness b) {
    return (WideSoftness){lanes_select(mask, a.damping, b.damping), lanes_select(mask, a.stiffness, b.stiffness),
                          lanes_select(mask, a.decay, b.decay), lanes_select(mask, a.recall, b.recall)};
}

// An iteration only stops the joints of a mechanism, and leaves their errors to the direct solver.
LANES_INLINE WideSoftness softness_of_pair(WideSoftness rigid, const JointPair *pair) {
    rigid.damping = lanes_select(pair->is_direct, lanes_splat(1), rigid.damping);
    rigid.stiffness = lanes_keep(~pair->is_direct, rigid.stiffness);
    rigid.decay = lanes_keep(~pair->is_direct, rigid.decay);
    return rigid;
}

// A spring of angular frequency `omega` on a row that has `lightness` times the compliance that it was tuned for.
// It pulls from the mean of its last, present and next lengths, weighted 1, 2, 1: the midpoint rule, which is stable at
// any stiffness and keeps its energy. Iterations do not solve it exactly, so a spring that the substeps can barely follow
// also pulls from further ahead, which damps it. Like a rigid joint it takes at least four substeps for a cycle.
LANES_INLINE WideSoftness softness_spring(Lanes omega, Lanes damping_ratio, Lanes lightness, float substep) {
    omega = lanes_min(omega, lanes_splat(PI_FLOAT / 2 / substep));
    Lanes turn = omega * substep, stiffness = turn * turn * lightness;
    Lanes haste = lanes_min(stiffness * (4 / (PI_FLOAT * PI_FLOAT)), lanes_splat(1));
    Lanes resistance = 2.0f * damping_ratio * turn * lightness + (0.25f + 0.75f * haste * haste) * stiffness;
    Lanes decay = 1.0f / (1.0f + resistance);
    return (WideSoftness){resistance * decay, turn * omega * lightness * decay, decay,
                          (1.0f - haste * haste) * (substep / 4)};
}

LANES_INLINE Lanes softness_impulse(WideSoftness soft, Lanes mass, Lanes speed, Lanes error, Lanes accumulated) {
    return -(mass * (soft.damping * speed + soft.stiffness * error) + soft.decay * accumulated);
}

// The new accumulated impulse of a row that only pushes. An open gap may close within the substep, but no sooner.
LANES_INLINE Lanes stop_impulse(const SolverContext *context, WideSoftness rigid, Lanes mass, Lanes speed, Lanes gap,
                                Lanes accumulated) {
    Lanes change = lanes_select(lanes_greater(gap, LANES_ZERO), -(mass * (speed + gap * context->inverse_substep)),
                                softness_impulse(rigid, mass, speed, gap, accumulated));
    return lanes_max(accumulated + change, LANES_ZERO);
}

LANES_INLINE WideVec3 pair_inverse_mass(const JointPair *pair) {
    return wide_add(pair->mass[0].inverse_mass, pair->mass[1].inverse_mass);
}

// The compliance below which an angular row is dead, whatever the other rows.
LANES_INLINE Lanes pair_angular_noise(const JointPair *pair) {
    const WideSymmetric *a = &pair->mass[0].inverse_inertia, *b = &pair->mass[1].inverse_inertia;
    return LOCKED_SHARE * ((a->xx + a->yy + a->zz) + (b->xx + b->yy + b->zz));
}

// The same for a linear row, along which the bodies' inverse masses come to `travel`.
LANES_INLINE Lanes pair_linear_noise(const JointPair *pair, Lanes travel) {
    WideVec3 inverse_mass = pair_inverse_mass(pair);
    Lanes least = LOCKED_SHARE * (inverse_mass.x + inverse_mass.y + inverse_mass.z);
    return lanes_keep(lanes_less_equal(travel, least),
                      least + pair_angular_noise(pair) * (LEAST_LEVER_SQUARED / LOCKED_SHARE));
}

// Three rows' compliance as L D Lᵀ.
typedef struct {
    Lanes yx, zx, zy; // L
    WideVec3 mass;    // the inverse of D
} Factors3;

// `least` is the pivot below which each row is dead.
LANES_INLINE Factors3 factors3_of(WideSymmetric k, WideVec3 least) {
    Factors3 factors;
    factors.mass.x = lanes_inverse_above(k.xx, least.x);
    factors.yx = k.xy * factors.mass.x;
    factors.zx = k.xz * factors.mass.x;
    factors.mass.y = lanes_inverse_above(k.yy - factors.yx * k.xy, least.y);
    Lanes yz = k.yz - factors.zx * k.xy;
    factors.zy = yz * factors.mass.y;
    factors.mass.z = lanes_inverse_above(k.zz - factors.zx * k.xz - factors.zy * yz, least.z);
    return factors;
}

// Each row's speed or error with the rows before it held.
LANES_INLINE WideVec3 factors3_forward(const Factors3 *factors, WideVec3 v) {
    Lanes y = v.y - factors->yx * v.x;
    return (WideVec3){v.x, y, v.z - factors->zx * v.x - factors->zy * y};
}

// Adds to each row's impulse its answer to those of the rows after it.
LANES_INLINE WideVec3 factors3_back(const Factors3 *factors, WideVec3 impulse) {
    Lanes y = impulse.y - factors->zy * impulse.z;
    return (WideVec3){impulse.x - factors->yx * y - factors->zx * impulse.z, y, impulse.z};
}

// The impulse that stops the rows.
LANES_INLINE WideVec3 factors3_stop(const Factors3 *factors, WideVec3 speed) {
    return wide_negate(factors3_back(factors, wide_mul(factors->mass, factors3_forward(factors, speed))));
}

// As softness_impulse, for three rows at once.
LANES_INLINE WideVec3 factors3_impulse(const Factors3 *factors, WideSoftness soft, WideVec3 speed, WideVec3 error,
                                       WideVec3 accumulated) {
    speed = factors3_forward(factors, speed);
    error = factors3_forward(factors, error);
    Lanes own_x = accumulated.x + factors->yx * accumulated.y + factors->zx * accumulated.z;
    Lanes own_y = accumulated.y + factors->zy * accumulated.z;
    return factors3_back(factors, (WideVec3){softness_impulse(soft, factors->mass.x, speed.x, error.x, own_x),
                                             softness_impulse(soft, factors->mass.y, speed.y, error.y, own_y),
                                             softness_impulse(soft, factors->mass.z, speed.z, error.z, accumulated.z)});
}
