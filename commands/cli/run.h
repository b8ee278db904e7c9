// `tumble run` and `tumble check`. For each, argv[0] is the first word after the subcommand, and the result is the
// exit status.
#pragma once

enum { STATUS_FINE = 0, STATUS_ERROR = 1, STATUS_WRONG_USAGE = 2 };

int cli_run(int argc, char **argv);
int cli_check(int argc, char **argv);
