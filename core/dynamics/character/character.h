// Characters: upright, frictionless, dynamic capsules whose velocity is planned before each step. The solver does the
// rest, so they push, are pushed, weigh on what they stand on and set off sensors like any other body.
// A character's capsule is its body's first shape. Up is +Y, or -Y in a planar world.
#pragma once

#include "core/dynamics/world.h"

// All logical, but for the last two, which matter only during a step.
typedef struct Character {
    int32_t body;
    int32_t ground;     // the body that it stands on, or NO_ID
    Vec3 move;          // the level velocity that the program wants
    Vec3 drift;         // level velocity from blows, or from the platform that it left; the ground wears it off
    Vec3 carried;       // the level velocity of the ground under it
    Vec3 last_velocity; // as the last step left it, so that a later change is known to be a blow
    float max_slope;    // radians
    float step_height;

    bool is_walking;
    float gravity_scale; // the body's own, while the step has another
} Character;

// Makes a body that has no shapes into a character. Returns its capsule, or NO_ID without memory.
int32_t character_create(World *world, int32_t body, float diameter, float height);
// NULL if the body is not a character.
Character *character_find(const World *world, int32_t body);
// NULL if the program has freed or replaced it, which leaves an ordinary body.
const BodyShape *character_capsule(const World *world, const Character *character);

void character_move(World *world, Character *character, Vec3 level_velocity);
// Does nothing in the air.
void character_jump(World *world, Character *character, float speed);
// Keeps its feet where they are. False, with no change, if there is no room to grow.
bool character_set_height(World *world, Character *character, float height);

void characters_before_step(World *world, float seconds);
void characters_after_step(World *world, float seconds);
void characters_forget_body(World *world, int32_t body);
// Builds the derived state of characters whose bodies are alive. False if two have one body.
bool characters_rebuild(World *world);
