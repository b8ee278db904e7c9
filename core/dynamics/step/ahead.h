// Looking ahead. A pair that will meet in this step, too fast for the usual margin, is given the manifolds of that moment,
// with the gaps that it has still to close. The solver then stops or bounces it in the right substep, along with all
// that it touches. The meeting is found by a cast, so a near miss stays a miss, and slow pairs pay nothing.
#pragma once

#include "core/dynamics/step/stages.h"

typedef struct {
    Pose poses[2];      // of the shapes then, from B's centre of mass
    Vec3 center_offset; // as in Contact
    Quat rotations[2];  // likewise
    bool is_clear;      // they keep COLLISION_MARGIN apart all through the step
    float margin;       // for the manifolds, whether or not they meet
    Manifold
        tips; // what the cast found, for two corners that meet tip to tip; it has no point if a mesh could hide that
} Meeting;

static inline const Heading *heading_of(const Workspace *workspace, int32_t body) {
    static const Heading standing = {.horizon = 1};
    return id_set_has(&workspace->headed_bodies, body) ? &workspace->headings.items[body] : &standing;
}

// The most that a small turn about a body's centre moves a shape by. It is far less than the body's turn radius says for
// a trunk that rolls about its length, or for the middle of a see-saw.
static inline float shape_swing(const BodyShape *shape, Vec3 center, Vec3 turn) {
    return vec3_length(vec3_cross(turn, vec3_sub(bounds_center(shape->bounds), center))) +
           0.5f * sqrtf(vec3_length_squared(turn) * vec3_length_squared(bounds_size(shape->bounds)));
}

// A cast lets its mover graze things by a share of its own thickness, which could be all of a smaller target. So of two
// loose bodies the smaller is the mover.
static inline bool is_better_mover(const World *world, const BodyShape *shape, const BodyShape *other) {
    return world_body(world, shape->body)->outer_extent < world_body(world, other->body)->outer_extent &&
           !shape_is_static_only(shape->geometry.kind) && !shape_is_static_only(other->geometry.kind);
}

// As shape_swing, for all of a body, whose centre was here when its shapes' bounds were made.
float body_swing(const World *world, const Body *body, Vec3 center, Vec3 turn);

// Holds a shape all along its body's heading.
Bounds ahead_bounds(const Body *body, const BodyShape *shape, Heading heading);

static inline bool ahead_has_fast_body(const World *world, const Contact *contact) {
    const IdSet *fast = &world->host.workspace->fast_bodies;
    return id_set_has(fast, contact->ends[0].body) || id_set_has(fast, contact->ends[1].body);
}

// For the manifolds of a pair that already touches, such as a toppling pole and the floor, if it has a fast body.
float ahead_touching_margin(const World *world, const Contact *contact);

// The most that the two can close by in this step.
float ahead_closing(const World *world, const Contact *contact);
bool ahead_closes_fast(const World *world, const Contact *contact);

// A bounce goes by the normal and moment of the hit, so a live pair looks ahead at any speed that could give one. Scenery
// may have a low step, which a large body would be lifted onto once it was farther in than the step is high.
static inline bool ahead_is_needed(const World *world, const Contact *contact) {
    return (contact->restitution > 0 && !contact->touching &&
            ahead_closing(world, contact) > 0.5f * BOUNCE_LEAST_SPEED * world->host.workspace->seconds) ||
           (contact->type_a != BODY_DYNAMIC && !contact->touching && ahead_closing(world, contact) > SCENERY_CLOSING) ||
           (ahead_has_fast_body(world, contact) && ahead_closes_fast(world, contact));
}

// False if the two do not meet.
bool ahead_find_meeting(const World *world, const Contact *contact, Meeting *meeting);
// Whether a shape's heading was clear of a static one, and its body's path has kept so close to it that that still holds.
bool ahead_has_cleared(const World *world, int32_t shape, int32_t other);
// A hit at a corner sets a body spinning, and no manifold's points can follow that. But however it turns, its middle keeps
// its inner extent from the surface. This adds that as a point, where the middle would otherwise come closer.
void ahead_guard_middle(const World *world, const Contact *contact, Manifold *manifold);
