// `tumble check`: compiles programs without running them, and prints their warnings too.
#include "commands/tools/help/help.h"
#include "commands/tools/run/host.h"
#include "commands/tools/run/run.h"

static bool check_program(const char *path) {
    HostedProgram hosted;
    bool is_sound = cli_compile_program(&hosted, path);
    if (is_sound)
        basic_print_warnings(hosted.program, false, stderr);
    cli_free_program(&hosted);
    return is_sound;
}

int cli_check(int argc, char **argv) {
    if (argc > 0 && cli_asks_for_help(argv[0])) {
        cli_print_usage(stdout);
        return STATUS_FINE;
    }
    bool is_used_rightly = argc > 0;
    for (int i = 0; i < argc; i++)
        is_used_rightly &= argv[i][0] != '-';
    if (!is_used_rightly) {
        fputs("tumble check: name one or more programs; there are no options\n"
              "usage: tumble check PROGRAM.bb\n",
              stderr);
        return STATUS_WRONG_USAGE;
    }
    int status = STATUS_FINE;
    for (int i = 0; i < argc; i++)
        if (!check_program(argv[i]))
            status = STATUS_ERROR;
    return status;
}
