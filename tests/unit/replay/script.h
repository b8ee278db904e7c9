// Seeded random calls of the whole command set, made up from the declarations. Objects are picked by their order in the
// world, so the same state of `random` does the same to a copy. Many calls are refused, which must change nothing.
#pragma once

#include "commands/table.h"
#include "tests/unit/support/test.h"

typedef struct {
    TestRandom random;
    int world;
    bool is_planar;
    bool uses_entities; // and images and the mouse, none of which a snapshot or a copy brings back
    const CommandInfo *last_command;
    bool was_done;
} Script;

// With a floor and a few bodies and joints.
Script script_begin(uint64_t seed, bool is_planar, bool uses_entities);
// Calls one command that does not step.
void script_call(Script *script);
// StepPhysics or UpdatePhysics. Returns the number of steps.
int script_step(Script *script);
// Calls this one, with random arguments.
void script_try(Script *script, const CommandInfo *command);
bool script_may_call(const Script *script, const CommandInfo *command);

// What scripts are made of, for tour.c.

enum { SCRIPT_GEOMETRY_COLUMNS = 3 };

// The world's units in a metre.
float script_length_scale(const Script *script);
// In metres, and `height` is upward.
int script_add_box(Script *script, int type, float x, float height, float width);
// Returns the vehicle.
int script_add_cart(Script *script);
// A grid of two rows in 3D, and a simple outline in 2D.
int script_make_geometry(Script *script);
