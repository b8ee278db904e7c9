#include "commands/tools/run/run_options.h"

const Usage RUN_USAGE = {"run",
                         "PROGRAM.bb [--record LOG] [--replay LOG] [--headless] [--frames N] [--keys SCRIPT]\n"
                         "                             [--screenshot PNG] [--watch] [--no-hints] [-- ARGS]",
                         "; the program's own arguments go after --"};

OptionsResult cli_read_run_options(RunOptions *options, int argc, char **argv) {
    *options = (RunOptions){0};
    const Option known[] = {{"record", .text = &options->record},
                            {"replay", .text = &options->replay},
                            {"headless", .flag = &options->session.is_headless},
                            {"frames", .number = &options->session.frame_limit, .least = 1},
                            {"keys", .text = &options->session.keys},
                            {"screenshot", .text = &options->session.screenshot},
                            {"watch", .flag = &options->watches},
                            {"no-hints", .flag = &options->gives_no_hints},
                            {0}};
    Operands operands;
    OptionsResult result = options_read(RUN_USAGE, known, argc, argv, &operands);
    if (result != OPTIONS_READ)
        return result;
    if (operands.before_dashes == 0)
        return options_refuse(RUN_USAGE, "name the program to run");
    if (operands.before_dashes > 1)
        return options_refuse(RUN_USAGE, "\"%s\" is one program too many; its own arguments go after --",
                              operands.items[1]);
    options->program = operands.items[0];
    options->arguments = operands.items + 1;
    options->argument_count = operands.count - 1;
    if (options->watches && (options->record || options->replay))
        return options_refuse(RUN_USAGE, "--watch cannot go with --record or --replay, since a log holds one run");
    return OPTIONS_READ;
}
