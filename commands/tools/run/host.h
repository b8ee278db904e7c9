// The commands and constants, in the form that the BASIC compiler takes.
#pragma once

#include "core/basic/basic.h"

typedef struct {
    BasicHost host;
    BasicCommand *commands;
    BasicParameter *parameters;
    BasicConstant *constants;
    BasicProgram *program;
} HostedProgram;

// After either of these, even a failure, it goes back through cli_free_program, and must not move until then.
// The first makes all but the program, and is false if there is no memory. The second is false after printing the error.
bool cli_make_host(HostedProgram *hosted);
bool cli_compile_program(HostedProgram *hosted, const char *path);
void cli_free_program(HostedProgram *hosted);
