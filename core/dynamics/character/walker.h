// How a character feels its way: what is underfoot, and what is ahead.
#pragma once

#include "core/dynamics/character/character.h"

typedef struct {
    const World *world;
    const Character *character;
    const BodyShape *capsule;
    Vec3 up;
    Vec3 center;        // of the capsule, now
    float least_upness; // the cosine of the steepest slope that it can stand on
} Walker;

// False if the character has no capsule, or is not an enabled dynamic body.
bool walker_begin(Walker *walker, const World *world, const Character *character);

typedef enum { FOOTING_NONE, FOOTING_STEEP, FOOTING_FIRM } FootingKind;

typedef struct {
    FootingKind kind;
    int32_t shape;
    Vec3 point, normal;
    float drop; // how far down the capsule must go to rest there; negative to climb
} Footing;

// What the capsule would rest on if it were moved level by `offset`, and then by up to `climb` up or `reach` down.
Footing walker_footing(const Walker *walker, Vec3 offset, float climb, float reach);
const Body *footing_body(const Walker *walker, const Footing *footing);
// The mean velocity, over the coming seconds, of the spot that it stands on.
Vec3 footing_velocity(const Walker *walker, const Footing *footing, float seconds);
// From 0 on ground without friction to 1 on ordinary ground.
float footing_sureness(const Walker *walker, const Footing *footing);

// How much of a level displacement the scenery allows, sliding along walls and passing over what is lower than `climb`.
Vec3 walker_slide(const Walker *walker, Vec3 displacement, float climb);
// Whether scenery keeps the capsule from giving way by `distance` to a body that pushes it along the unit vector `push`.
bool walker_is_pinned(const Walker *walker, int32_t pusher, Vec3 push, float distance);
// Whether the capsule could be this much taller.
bool walker_has_headroom(const Walker *walker, float growth);

static inline Vec3 level_part(Vec3 vector) {
    return vec3(vector.x, 0, vector.z);
}
