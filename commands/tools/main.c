// The tumble program: picks the subcommand.
#include <string.h>

#include "commands/tools/editor/edit.h"
#include "commands/tools/help/help.h"
#include "commands/tools/lsp/lsp.h"
#include "commands/tools/pack/pack.h"
#include "commands/tools/replay/replay.h"
#include "commands/tools/run/examples.h"
#include "commands/tools/run/run.h"
#include "core/base/memory.h"
#include "core/media/model/assimp_process.h"
#include "core/os/console.h"
#include "core/os/interrupt.h"
#include "core/os/path.h"
#include "core/os/process.h"

static int print_version(int argc, char **argv) {
    (void)argc;
    (void)argv;
    puts("tumble " TUMBLE_VERSION);
    return STATUS_FINE;
}

static int serve_as_child(int argc, char **argv) {
    (void)argc;
    (void)argv;
    child_serve(assimp_answer_requests);
    return STATUS_FINE;
}

static const struct {
    const char *name;
    int (*run)(int argc, char **argv); // argv[0] is the name
} subcommands[] = {
    {"run", cli_run},   {"check", cli_check},       {"replay", cli_replay},
    {"edit", cli_edit}, {"examples", cli_examples}, {"--version", print_version},
    {"help", cli_help}, {"--help", cli_help},       {"-h", cli_help},
    {"lsp", cli_lsp},   {"pack", cli_pack},         {CHILD_WORD, serve_as_child},
};

static int run_subcommand(int argc, char **argv) {
    for (int32_t i = 0; argc > 1 && i < COUNT_OF(subcommands); i++)
        if (strcmp(argv[1], subcommands[i].name) == 0)
            return subcommands[i].run(argc - 1, argv + 1);
    if (argc > 1 && path_has_extension(argv[1], ".bb"))
        return cli_run(argc, argv);
    if (argc > 1)
        fprintf(stderr, "tumble: \"%s\" is not a subcommand or a .bb file\n\n", argv[1]);
    cli_print_usage(stderr);
    return STATUS_WRONG_USAGE;
}

int main(int argc, char **argv) {
    process_prepare();
    console_begin(&argc, &argv);
    int status = run_subcommand(argc, argv);
    interrupt_obey();
    console_end(status);
    return status;
}
