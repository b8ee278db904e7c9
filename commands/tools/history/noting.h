// Turns what a log's steps and commands did into entries, and decides which bodies each belongs to.
#pragma once

#include "commands/tools/history/entries.h"

// A replay's watch_step, whose context is the History.
void note_step(void *context, const ReplayWorld *played, int32_t first_event);
// Runs the command itself, since its arguments must be met before it frees them, and its result after it is made.
void note_command(HistoryScope scope, ByteReader encoded);
