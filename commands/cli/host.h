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

// False after printing the error. Either way it goes back through cli_free_program, and must not move until then.
bool cli_compile_program(HostedProgram *hosted, const char *path);
void cli_free_program(HostedProgram *hosted);
