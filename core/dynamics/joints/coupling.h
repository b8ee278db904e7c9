// A rigid row that ties together the motions of up to four bodies, each in a direction of its own: what pulleys and
// gears are made of. Ends are read and written one after another, so several may be the same body.
#pragma once

#include "core/dynamics/joints/compliance.h"

typedef struct {
    const int32_t *slots;
    const WideMass *mass;
    WideMotion lever; // what a unit impulse on the row gives this body, about its centre of mass
} CouplingEnd;

LANES_INLINE CouplingEnd coupling_end(const JointPair *pair, int32_t side, WideMotion impulse) {
    return (CouplingEnd){pair->slots[side],
                         &pair->mass[side],
                         {impulse.linear, wide_add(impulse.angular, wide_cross(pair->arm[side], impulse.linear))}};
}

LANES_INLINE Lanes motion_dot(WideMotion a, WideMotion b) {
    return wide_dot(a.linear, b.linear) + wide_dot(a.angular, b.angular);
}

LANES_INLINE WideMotion motion_scale(WideMotion motion, Lanes factor) {
    return (WideMotion){wide_scale(motion.linear, factor), wide_scale(motion.angular, factor)};
}

// The compliance that a dead row of these ends stays under.
LANES_INLINE Lanes coupling_noise(const CouplingEnd *end) {
    const WideMass *mass = end->mass;
    const WideSymmetric *inertia = &mass->inverse_inertia;
    return LOCKED_SHARE *
           (wide_dot(end->lever.linear, end->lever.linear) *
                (mass->inverse_mass.x + mass->inverse_mass.y + mass->inverse_mass.z) +
            wide_dot(end->lever.angular, end->lever.angular) * (inertia->xx + inertia->yy + inertia->zz));
}

// 0 if the row is dead.
static inline Lanes coupling_mass(const CouplingEnd *ends, int32_t count) {
    Lanes compliance = LANES_ZERO, least = LANES_ZERO;
    for (int32_t i = 0; i < count; i++) {
        WideVelocity response = mass_respond(ends[i].mass, ends[i].lever.linear, ends[i].lever.angular);
        Lanes own = motion_dot(ends[i].lever, response);
        compliance += own;
        least += PIVOT_SHARE * own + coupling_noise(&ends[i]);
        for (int32_t j = 0; j < i; j++) {
            LaneMask slots, others;
            memcpy(&slots, ends[i].slots, sizeof slots);
            memcpy(&others, ends[j].slots, sizeof others);
            compliance += lanes_keep(LANES_COMPARE(slots == others), 2.0f * motion_dot(ends[j].lever, response));
        }
    }
    return lanes_inverse_above(compliance, least);
}

// The size of the speed that an impulse alone would give the row.
LANES_INLINE Lanes coupling_response(Lanes impulse, Lanes mass) {
    return lanes_abs(impulse) * lanes_inverse_above(mass, LANES_ZERO);
}

static inline Lanes coupling_speed(const SolverContext *context, const CouplingEnd *ends, int32_t count) {
    Lanes speed = LANES_ZERO;
    for (int32_t i = 0; i < count; i++)
        speed += motion_dot(ends[i].lever, solver_gather_velocity(context->velocities, ends[i].slots));
    return speed;
}

static inline void coupling_apply(const SolverContext *context, const CouplingEnd *ends, int32_t count, Lanes impulse) {
    for (int32_t i = 0; i < count; i++) {
        WideVelocity velocity = solver_gather_velocity(context->velocities, ends[i].slots);
        WideVelocity response = mass_respond(ends[i].mass, ends[i].lever.linear, ends[i].lever.angular);
        solver_scatter_velocity(context->velocities, ends[i].slots,
                                (WideVelocity){wide_add_scaled(velocity.linear, response.linear, impulse),
                                               wide_add_scaled(velocity.angular, response.angular, impulse)});
    }
}
