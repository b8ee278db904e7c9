// `tumble run --watch`.
#pragma once

#include "commands/tools/run/run_options.h"

// Goes on until the window is closed. Returns the exit status.
int cli_watch(const RunOptions *options);
