// The things that `tumble replay` can do with a log. Each takes a replay that has just been opened, and returns the exit
// status after printing whatever went wrong.
#pragma once

#include "commands/tools/history/extract.h"
#include "commands/tools/terminal/replay_messages.h"

int replay_verify(Replay *replay);
int replay_print_info(Replay *replay);
int replay_save_page(const Replay *replay, const char *path);
int replay_dump(Replay *replay);
int replay_explain(Replay *replay, Extract extract);
