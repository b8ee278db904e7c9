// `tumble help`.
#pragma once

#include <stdbool.h>
#include <stdio.h>

bool cli_asks_for_help(const char *word);
void cli_print_usage(FILE *stream);
// argv[0] is the first word after "help". Returns the exit status.
int cli_help(int argc, char **argv);
