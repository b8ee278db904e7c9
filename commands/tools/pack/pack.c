#include "commands/tools/pack/pack.h"

#include <string.h>

#include "commands/tools/pack/follow.h"
#include "commands/tools/run/host.h"
#include "commands/tools/terminal/options.h"
#include "commands/tools/terminal/status.h"
#include "core/os/interrupt.h"
#include "core/os/path.h"

static const Usage USAGE = {.tool = "pack",
                            .synopsis = "PROGRAM.bb --windows | --linux | --web  -o FILE [--add PATH]... [--icon PNG]"};

typedef struct {
    const char *program, *output, *icon;
    Target target;
    OptionTexts added;
} Options;

static OptionsResult read_options(int argc, char **argv, Options *options) {
    bool is_asked[TARGET_COUNT] = {0};
    const Option known[] = {{"windows", .flag = &is_asked[TARGET_WINDOWS]},
                            {"linux", .flag = &is_asked[TARGET_LINUX]},
                            {"web", .flag = &is_asked[TARGET_WEB]},
                            {"output", .letter = 'o', .text = &options->output},
                            {"add", .texts = &options->added},
                            {"icon", .text = &options->icon},
                            {0}};
    Operands programs;
    OptionsResult result = options_read(USAGE, known, argc, argv, &programs);
    if (result != OPTIONS_READ)
        return result;
    if (programs.count != 1)
        return programs.count ? options_refuse(USAGE, "%s is a second program; each further file needs its own --add",
                                               programs.items[1])
                              : options_refuse(USAGE, "name the program to pack");
    if (is_asked[TARGET_WINDOWS] + is_asked[TARGET_LINUX] + is_asked[TARGET_WEB] != 1)
        return options_refuse(USAGE, "choose one of --windows, --linux and --web");
    if (!options->output)
        return options_refuse(USAGE, "name the file to make with -o");
    options->program = programs.items[0];
    options->target = is_asked[TARGET_WINDOWS] ? TARGET_WINDOWS : is_asked[TARGET_LINUX] ? TARGET_LINUX : TARGET_WEB;
    if (options->target == TARGET_WINDOWS && !path_has_extension(options->output, ".exe"))
        return options_refuse(USAGE, "Windows runs it only if its name ends in .exe");
    if (options->target == TARGET_WEB && !path_has_extension(options->output, ".html") &&
        !path_has_extension(options->output, ".htm"))
        return options_refuse(USAGE, "a browser opens it only if its name ends in .html");
    return OPTIONS_READ;
}

// Of the innermost folder that holds everything, with its slash.
static size_t root_length(const Gathering *gathering) {
    const char *first = gathering->needed.items[0].place;
    size_t length = strlen(first);
    for (int32_t i = 0; i < gathering->needed.count; i++)
        while (length > 0 &&
               (first[length - 1] != '/' || strncmp(first, gathering->needed.items[i].place, length) != 0))
            length--;
    return length;
}

// Two games that are both packed as "game" must not share their high scores, while two versions of one must. So the
// name also comes from those of the program and its folder.
static void name_storage(Bundle *bundle, const char *program) {
    const char *from = path_file_name(program) - 1;
    while (from > program && from[-1] != '/')
        from--;
    snprintf(bundle->folder, sizeof bundle->folder, "%.100s-%08x", bundle->name,
             (unsigned)bytes_hash(from, strlen(from)));
    for (char *at = bundle->folder; *at; at++)
        if ((unsigned char)*at < ' ' || strchr("<>:\"/\\|?*", *at))
            *at = '_';
}

static bool add_gathered(Packer *packer, const Gathering *gathering) {
    size_t root = root_length(gathering);
    name_storage(&packer->bundle, gathering->needed.items[0].place);
    snprintf(packer->bundle.start, sizeof packer->bundle.start, BUNDLE_FILES "%s",
             gathering->needed.items[0].place + root);
    for (int32_t i = 0; i < gathering->needed.count; i++) {
        const Needed *needed = &gathering->needed.items[i];
        char name[PATH_CAPACITY];
        snprintf(name, sizeof name, BUNDLE_FILES "%s", needed->place + root);
        if (interrupt_is_pending() ||
            !(needed->source ? packer_add_file(packer, name, needed->source)
                             : packer_add_bytes(packer, name, needed->made.items, (size_t)needed->made.count)))
            return false;
    }
    return true;
}

static void list_files(const Packer *packer) {
    for (int32_t i = 0; i < packer->bundle.files.count; i++) {
        const BundleFile *file = &packer->bundle.files.items[i];
        bool is_own = strncmp(file->name, BUNDLE_FILES, strlen(BUNDLE_FILES)) == 0;
        if (*path_file_name(file->name))
            printf("%10d  %s%s\n", file->size, is_own ? "" : "Tumble's ",
                   is_own ? file->name + strlen(BUNDLE_FILES) : file->name);
    }
    printf("Packed into %s, %.1f MB.\n", packer->output, (double)packer->output_size / 1e6);
}

static bool pack(const HostedProgram *hosted, const Options *options) {
    const BasicProgram *program = hosted->program;
    Packer packer;
    Gathering gathering = {.packer = &packer};
    bool is_packed =
        packer_begin(&packer, "pack", options->target, options->output) && gather_program(&gathering, program);
    for (int32_t i = 0; is_packed && i < options->added.count; i++)
        is_packed = gather_path(&gathering, options->added.items[i]);
    is_packed = is_packed && follow_references(&gathering, hosted) && add_gathered(&packer, &gathering) &&
                packer_add_fonts(&packer, basic_calls_command(program, "LoadFont")) &&
                (!options->icon || packer_set_icon(&packer, options->icon)) && packer_write(&packer);
    if (is_packed)
        list_files(&packer);
    gathering_free(&gathering);
    packer_free(&packer);
    return is_packed;
}

int cli_pack(int argc, char **argv) {
    Options options = {0};
    OptionsResult result = read_options(argc, argv, &options);
    int status = options_status(result);
    if (result == OPTIONS_READ) {
        interrupt_catch();
        HostedProgram hosted;
        status = cli_compile_program(&hosted, options.program) && pack(&hosted, &options) ? STATUS_FINE : STATUS_ERROR;
        cli_free_program(&hosted);
    }
    ARRAY_FREE(&options.added);
    return status;
}
