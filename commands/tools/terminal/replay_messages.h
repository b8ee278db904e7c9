// Telling the user about a log, for whatever in the tumble program opens one.
#pragma once

#include "commands/replay/player.h"

// Exit statuses.
enum { REPLAY_FINE, REPLAY_FAILED, REPLAY_WRONG_USAGE, REPLAY_UNVERIFIABLE };

// NULL after printing why not. It also says if the log is cut off or damaged further on.
Replay *replay_open_for_cli(const char *path);
// Prints the replay's trouble, and returns REPLAY_FAILED.
int replay_report_trouble(const Replay *replay);
// A name from a log, with anything that could drive a terminal replaced.
void replay_make_printable(char *name);
