// The variables of a dump. Each is called after its object, and stays right through restores; an object that no
// statement made is looked up when it is first needed.
#pragma once

#include "commands/tools/replay/dump_state.h"

// An object in a world that is being played.
typedef struct {
    int32_t world; // its number
    const World *core;
    HandleKind kind;
    int32_t id;
} DumpedObject;

// Keeps the language's own words from being used.
void dump_reserve_words(Dump *dump);
// It lasts until the next call of any of these.
const char *dump_variable(Dump *dump, DumpedObject object);
// Writes "variable = ".
void dump_assign(Dump *dump, DumpedObject object);
// Writes a statement that sets the variable, unless it is set.
void dump_look_up(Dump *dump, DumpedObject object);
// For when the program's world has been replaced by a loaded one, which has other handles.
void dump_forget_variables(Dump *dump, int32_t world);
