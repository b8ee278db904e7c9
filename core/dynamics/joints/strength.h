// A joint's thresholds in the solver. One that can break never carries more than they allow: its impulses are scaled
// down to them, and if that is so when a substep ends, it carries nothing from then on. Glue is ductile: it goes on
// carrying that much until its bodies have slipped or turned too far.
#pragma once

#include "core/dynamics/joints/pair.h"

typedef struct {
    bool is_watched;      // some lane has a threshold
    bool has_been_solved; // so its impulses are this step's
    Lanes most[2];        // linear and angular impulse; infinite unless it can break, and 0 once it has
    Lanes peaks[2];       // the squares of the greatest in any substep
    LaneMask yields;      // it was held to `most` when it was last solved
    LaneMask holds_on;    // it is glue that has not yet given all it can
    Lanes ductility[2];   // how far it may slip and turn
} Strength;

// Of the last substep.
typedef struct {
    WideMotion impulse;                // on B
    Lanes linear_speed, angular_speed; // that it alone would give the motions that the joint holds
} Reaction;

#define joint_strength_prepare LANES_NAME(joint_strength_prepare)
#define joint_store_reaction LANES_NAME(joint_store_reaction)
#define joint_view_begin LANES_NAME(joint_view_begin)

void joint_strength_prepare(const SolverContext *context, Strength *strength, const Joint *const joints[LANE_COUNT]);
void joint_store_reaction(const SolverContext *context, const SolverJoint *joints, int32_t used_lanes,
                          const Reaction *reaction, Strength strength);
// Fills in all of a view but its holds.
void joint_view_begin(JointView *view, const JointPair *pair, Strength *strength, const WideMotion *impulse,
                      int32_t lane);

// The share of an impulse that the joint can bear, which is exactly 1 unless it yields.
LANES_INLINE Lanes strength_share(Strength *strength, WideMotion impulse) {
    Lanes share = lanes_min(strength->most[0] / wide_length(impulse.linear), lanes_splat(1)); // passes over 0 / 0
    share = lanes_min(strength->most[1] / wide_length(impulse.angular), share);
    strength->yields = lanes_less(share, lanes_splat(1));
    strength->has_been_solved = true;
    return share;
}

// With a weld's errors after a substep's move.
LANES_INLINE void strength_note_slip(Strength *strength, WideVec3 slip, WideVec3 turn) {
    strength->holds_on = lanes_less(wide_dot(slip, slip), strength->ductility[0] * strength->ductility[0]) &
                         lanes_less(wide_dot(turn, turn), strength->ductility[1] * strength->ductility[1]);
}

// Whether any lane yields that has not broken yet, leaving out those that are solved directly.
LANES_INLINE bool strength_is_at_limit(const Strength *strength, LaneMask is_direct) {
    return strength->is_watched &&
           mask_any(strength->yields & ~is_direct & lanes_greater(strength->most[0], LANES_ZERO));
}

// With the impulse that a substep ended on. Returns 0 where the joint has broken, and 1 elsewhere.
LANES_INLINE Lanes strength_end_substep(Strength *strength, WideMotion impulse) {
    if (strength->has_been_solved) {
        strength->peaks[0] = lanes_max(wide_dot(impulse.linear, impulse.linear), strength->peaks[0]);
        strength->peaks[1] = lanes_max(wide_dot(impulse.angular, impulse.angular), strength->peaks[1]);
        strength->most[0] = lanes_keep(~strength->yields | strength->holds_on, strength->most[0]);
        strength->most[1] = lanes_keep(~strength->yields | strength->holds_on, strength->most[1]);
    }
    return lanes_keep(lanes_greater(strength->most[0], LANES_ZERO), lanes_splat(1));
}
