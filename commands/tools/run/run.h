// `tumble run` and `tumble check`. For each, argv[0] is the subcommand, and the result is the
// exit status.
#pragma once

#include "commands/tools/terminal/status.h"

int cli_run(int argc, char **argv);
int cli_check(int argc, char **argv);
