// Characters: upright dynamic capsules with legs. The legs act through bounded forces (legs.c) and the solver does the
// rest, so characters push, are pushed, weigh on what they stand on and set off sensors like any other body.
// A character's capsule is its body's first shape. Up is +Y, or -Y in a planar world.
#pragma once

#include "core/dynamics/world.h"

// What the legs are doing in the step under way. All zero between steps.
typedef struct {
    bool is_supported;     // it has ground under it, or is seen from above
    bool is_planted;       // its feet grip through their contacts
    bool ground_gives_way; // that ground is a dynamic body
    bool is_lifted;        // the forces on it come to more than its weight
    bool is_rising;        // through the air
    bool yields;           // a kinematic body is going through it
    bool is_weightless;    // its body's gravity scale waits in the next member
    float gravity_scale;
    int32_t shape;  // that it is stepping onto
    float rise;     // the speed that it is lent for this step, to follow a slope or a stair
    float fall;     // its speed downward as the step began
    float grip;     // in m/s²: what its legs can still give
    float traction; // in m/s²: the most that the ground can take
    Vec3 shortfall; // the velocity that its legs have yet to give it
    Vec3 expected;  // its velocity after the step, if it is weightless or in the air, and hits nothing
    Vec3 tread;     // how fast it walks over what its feet grip
} Stance;

// A character's place in the list from Body.first_rider of the last body that it stood on, which is in no lasting order.
// Each is a body's id plus 1, or 0 for none.
typedef struct {
    int32_t bearer, previous, next;
} RiderLink;

// All logical, but for the last two. From `is_top_down` on, zero is the default.
typedef struct Character {
    int32_t body;
    int32_t ground;     // the body that it stands on, or NO_ID; write a body with character_stand_on
    Vec3 move;          // the level velocity that the program wants
    Vec3 pace;          // as much of that as its acceleration and the scenery have allowed so far
    Vec3 carried;       // the velocity of the ground under it, or of the last that it stood on
    Vec3 last_velocity; // as the last step left it, so that a later change is known to be a blow
    float max_slope;    // radians
    float step_height;

    bool is_top_down, has_accelerations;
    float ground_acceleration, air_acceleration;
    float strength; // 0: by its mass

    float grace; // seconds
    int32_t air_jumps, air_jumps_used;
    float late_jump_time;                    // for which it may still jump, having left the ground without one
    float early_jump_time, early_jump_speed; // for which a jump that was asked for in the air waits for a landing
    float drop_left;                         // how much farther it falls before one-way shapes can bear it again
    float turn;                              // of its ground, over the last step or update

    Stance stance;
    RiderLink rider;
} Character;

// In m/s²: an acceleration that is no limit.
#define CHARACTER_INSTANT 1e9f

// Makes a body that has no shapes into a character. Returns its capsule, or NO_ID without memory.
int32_t character_create(World *world, int32_t body, float diameter, float height);
// NULL if the body is not a character.
Character *character_find(const World *world, int32_t body);
// NULL if the program has freed or replaced it, which leaves an ordinary body.
const BodyShape *character_capsule(const World *world, const Character *character);

void character_stand_on(const World *world, Character *character, int32_t body);
void character_move(World *world, Character *character, Vec3 level_velocity);
void character_jump(World *world, Character *character, float speed);
// Does nothing unless it stands on a one-way shape.
void character_drop(World *world, Character *character);
void character_set_top_down(World *world, Character *character, bool is_top_down);
// The force with which it can push or resist.
float character_strength(const World *world, const Character *character);
// Keeps its feet where they are. False, with no change, if there is no room to grow.
bool character_set_height(World *world, Character *character, float height);

// The body of a wall that it is against, or NO_ID.
int32_t character_wall(const World *world, const Character *character);
// The body that pins it against another, or NO_ID.
int32_t character_crusher(const World *world, const Character *character);

// A step calls these in turn. The second and third stand on either side of the solver, and always return true.
void characters_before_step(World *world, float seconds);
bool characters_take_hold(World *world);
bool characters_let_go(World *world);
void characters_after_step(World *world, float seconds);
void characters_start_frame(World *world);
// What walking adds to the motion of B's surface against A's.
Vec3 characters_tread(const World *world, const Contact *contact);
// Whether a character in this contact goes through its one-way shape, even from above. `gap` is negative for an overlap.
bool characters_pass_through(const World *world, const Contact *contact, float gap);

void characters_forget_body(World *world, int32_t body);
// Builds the derived state of characters whose bodies are alive. False if two have one body.
bool characters_rebuild(World *world);
