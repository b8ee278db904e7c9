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
// Whether scripts call it.
bool script_has_command(const CommandInfo *command);
