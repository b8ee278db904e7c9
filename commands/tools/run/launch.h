// One run of a program, for `tumble run` with or without --watch.
#pragma once

#include "commands/tools/run/run_options.h"
#include "core/basic/basic.h"

// False after printing which file --record or --screenshot must not replace.
bool cli_check_outputs(const BasicProgram *program, const RunOptions *options);
SessionOptions cli_session_options(const BasicProgram *program, const RunOptions *options);
// Prints why a session did not begin, and returns the exit status.
int cli_report_session_problem(const char *problem);
// Runs it in the session that has begun. False after printing its error.
bool cli_launch(BasicProgram *program, const RunOptions *options);
// Due however the program ended: closes its files and ends the session. False after printing what was not written.
bool cli_finish_launch(void);
