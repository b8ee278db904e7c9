// `tumble check`: compiles programs without running them, and prints their warnings too.
#include "commands/tools/run/host.h"
#include "commands/tools/run/run.h"
#include "commands/tools/terminal/options.h"

static bool check_program(const char *path) {
    HostedProgram hosted;
    bool is_sound = cli_compile_program(&hosted, path);
    if (is_sound)
        basic_print_warnings(hosted.program, false, stderr);
    cli_free_program(&hosted);
    return is_sound;
}

int cli_check(int argc, char **argv) {
    const Usage usage = {.tool = "check", .synopsis = "PROGRAM.bb..."};
    Operands programs;
    OptionsResult result = options_read(usage, &(Option){0}, argc, argv, &programs);
    if (result == OPTIONS_READ && programs.count == 0)
        result = options_refuse(usage, "name one or more programs");
    if (result != OPTIONS_READ)
        return options_status(result);
    int status = STATUS_FINE;
    for (int i = 0; i < programs.count; i++)
        if (!check_program(programs.items[i]))
            status = STATUS_ERROR;
    return status;
}
