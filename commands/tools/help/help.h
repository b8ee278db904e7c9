// `tumble help`.
#pragma once

#include <stdio.h>

void cli_print_usage(FILE *stream);
// argv[0] is "help". Returns the exit status.
int cli_help(int argc, char **argv);
