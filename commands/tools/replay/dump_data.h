// What keeps a dump short enough to run: a geometry is written once however often it is used, and large geometry and the
// later commands of a long log are packed.
#pragma once

#include "commands/tools/replay/dump_state.h"

// Before anything is written, for each command, so that a geometry can be freed after its last use.
void dump_count_geometry(Dump *dump, const LoggedCommand *command);
// The number in the name of the geometry's variable. The first time, it writes the statements that make it.
int32_t dump_geometry(Dump *dump, ByteReader geometry);
// After each use.
void dump_release_geometry(Dump *dump, const LoggedCommand *command);

// Takes the command into its world's batch, and is true, if the program has grown too long for more statements.
bool dump_pack_command(Dump *dump, int32_t world, const LoggedCommand *command, ByteReader encoded);
// Before any statement about that world.
void dump_write_batch(Dump *dump, int32_t world);
