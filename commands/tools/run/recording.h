// The --record and --replay options of `tumble run`.
#pragma once

#include <stdbool.h>

// Call it before the program starts. Either path may be NULL. False after printing why the program cannot run.
bool cli_recording_begin(const char *record_path, const char *replay_path);
// Call it after session_end. `was_stopped` is for a program that --frames or its window ended. Returns the status to exit with.
int cli_recording_end(int status, bool was_stopped);
