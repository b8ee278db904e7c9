// `tumble run` and `tumble check`. For each, argv[0] is the subcommand, and the result is the
// exit status.
#pragma once

#include "commands/tools/run/run_options.h"
#include "commands/tools/terminal/status.h"

int cli_run(int argc, char **argv);
// What it does once it has read its words.
int cli_run_program(const RunOptions *options);
int cli_check(int argc, char **argv);
