// The words after `tumble run`.
#pragma once

#include "commands/graphics/session.h"

typedef struct {
    const char *program, *record, *replay;
    SessionOptions session;
    bool watches, wants_help;
    int argument_count; // those after `--`, which are the program's own
    char **arguments;
} RunOptions;

// False after printing what is wrong.
bool cli_read_run_options(RunOptions *options, int argc, char **argv);
// Prints a complaint and the usage line, and returns false.
__attribute__((format(printf, 1, 2))) bool cli_refuse_run_options(const char *format, ...);
