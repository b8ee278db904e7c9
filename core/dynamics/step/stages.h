// The stages of a step, in the order that they run. Each returns false if the world has run out of memory.
#pragma once

#include "core/collision/query/query.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/step/workspace.h"

// Notes the fast bodies, and stretches their fat bounds over their way.
bool motion_look_ahead(World *world);
// Makes contacts for the moved shapes' new pairs.
bool broad_phase_find_pairs(World *world);
// Finds how far each fast body gets before a static shape stops it.
bool ahead_find_horizons(World *world);
// Brings the active contacts' patches up to date, drops the contacts that have parted, and wakes what is hit.
bool narrow_phase_run(World *world);
// Whether the manifolds just made for two dynamic bodies could be at a join in either. Only reads.
bool seams_may_hide(const World *world, const Contact *contact, const ManifoldScratch *scratch);
// Replaces the patches on edges that a neighbouring surface hides.
bool seams_drop_hidden_edges(World *world);
// Whether a sweep of a shape has hit scenery at an edge or a side that its neighbours hide. Only reads.
bool seams_hide_hit(const World *world, int32_t scenery, int32_t shape, const CastHit *hit);
// Adds the water's impulses to those that bodies carry.
bool water_apply(World *world);
HalfSpace water_surface(const World *world, const BodyShape *water);
// Solves the islands and moves their bodies.
bool solver_run(World *world);
// Moves the kinematic bodies, stops bullets, notes crossed sensors and updates the trees.
bool motion_finish(World *world);
// Gives the begin and end events.
bool touches_update(World *world);
// Puts still islands to sleep.
void islands_fall_asleep(World *world);

bool sensor_overlaps(const World *world, const BodyShape *a, const BodyShape *b);

// For a body that has just been moved: keeps it out of static shapes, and works out its shapes' bounds. `swerve` is how
// far it ended from where it was heading. `bounds` is NULL, or the new ones of its only shape. Any thread.
void motion_finish_body(World *world, Worker *worker, int32_t id, float swerve, const Bounds *bounds);
// The bounds alone.
void motion_update_bounds(World *world, Worker *worker, int32_t id);
// Puts the centre of mass here, turned so.
void motion_set_center(Body *body, Pose center);

// Its neighbours hold its ends, so only its middle has to be kept out, and taking it further back would tear it from them.
static inline bool is_limb(const World *world, int32_t id) {
    return !world_body(world, id)->bullet &&
           islands_assembly_kind(&world->host.workspace->islands, id) == ASSEMBLY_LIMP;
}

// Takes a body back along its path to the first static shape that it would otherwise go through. False if there is none.
bool continuous_stop_at_statics(World *world, int32_t id);
// These two take the swept bodies, in order of id, whose swept bounds must be in the trees. The first stops the
// workspace's darting ones at moving bodies.
bool continuous_stop_at_movers(World *world, IntArray *bodies);
bool crossings_find(World *world, IntArray *bodies);

// For a shape that is near a body and has no point, as at the join of two floors. The other floor bears the body only
// until it is a slop past the join, so this pair must be looked at again by then.
static inline void contact_watch_join(Contact *contact) {
    contact->clearance = min_float(COLLISION_SLOP - contact->drift_limit, min_float(contact->clearance, 0));
}
