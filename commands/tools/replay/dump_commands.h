// Logged commands as BASIC statements.
#pragma once

#include "commands/tools/replay/dump_state.h"

// Writes the command and runs it, since only the world knows its objects' serials. A step is only written.
bool dump_command(Dump *dump, int32_t number, PhysicsWorld *world, ByteReader encoded);
