// The words after `tumble run`.
#pragma once

#include "commands/graphics/session.h"
#include "commands/tools/terminal/options.h"

typedef struct {
    const char *program, *record, *replay;
    SessionOptions session;
    bool watches, gives_no_hints;
    int argument_count; // those after `--`, which are the program's own
    char **arguments;
} RunOptions;

extern const Usage RUN_USAGE;

OptionsResult cli_read_run_options(RunOptions *options, int argc, char **argv);
