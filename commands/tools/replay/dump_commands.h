// Logged commands as BASIC statements. A variable is named after its object's serial, so it stays right through
// restores; an object that no statement made is looked up when it is first needed.
#pragma once

#include "commands/replay/command_codec.h"
#include "commands/tools/replay/basic_writer.h"
#include "core/base/key_map.h"

typedef struct {
    BasicWriter out;
    KeyMap variables; // to the generation of their world in which they were set
    KeyMap generations;
    Trouble *trouble;
} Dump;

// Prints the command and runs it, since only the world knows its objects' serials. A step is only printed.
bool dump_command(Dump *dump, int32_t number, PhysicsWorld *world, ByteReader encoded);
// For when the program's world has been replaced by a loaded one, which has other handles.
bool dump_forget_variables(Dump *dump, int32_t number);
