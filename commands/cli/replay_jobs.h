// The things that `tumble replay` can do with a log. Each takes a replay that has just been opened, and returns the exit
// status after printing whatever went wrong.
#pragma once

#include "commands/physics/player.h"

enum { REPLAY_FINE, REPLAY_FAILED, REPLAY_WRONG_USAGE, REPLAY_UNVERIFIABLE };

int replay_verify(Replay *replay);
int replay_print_info(Replay *replay);
int replay_dump(Replay *replay);

// NULL after printing why not. It also says if the log is cut off or damaged further on.
Replay *replay_open_for_cli(const char *path);
// Prints the replay's trouble, and returns REPLAY_FAILED.
int replay_report_trouble(const Replay *replay);
// A name from a log, with anything that could drive a terminal replaced.
void replay_make_printable(char *name);
