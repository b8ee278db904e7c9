// Reads the options of `tumble run`. A value is the next word, or follows an equals sign.
#include "commands/tools/run/run_options.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands/tools/help/help.h"
#include "core/base/memory.h"
#include "core/os/file.h"

bool cli_refuse_run_options(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("tumble run: ", stderr);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs("\nusage: tumble run PROGRAM.bb [--record LOG] [--replay LOG] [--headless] [--frames N] [--keys SCRIPT]\n"
          "                             [--screenshot PNG] [--watch] [-- ARGS]\n",
          stderr);
    return false;
}

static bool read_frame_limit(const char *text, int32_t *limit) {
    char *end;
    errno = 0;
    long count = strtol(text, &end, 10);
    if (errno != 0 || *end || count < 1 || count > INT32_MAX)
        return cli_refuse_run_options("--frames needs a whole number from 1 up, not \"%s\"", text);
    *limit = (int32_t)count;
    return true;
}

// A slip of the shell's completion must not cost anyone a program or a log.
static bool check_output(const RunOptions *options, const char *option, const char *output, const char *other_output) {
    if (file_is_same(output, options->program) || file_is_same(output, options->replay) ||
        file_is_same(output, other_output))
        return cli_refuse_run_options("%s would overwrite %s, which this run also uses", option, output);
    return true;
}

typedef struct {
    const char *name;
    const char **value;
} ValueOption;

// Reads the option at argv[*index], and moves past its value if that is a word of its own.
static bool read_value(const ValueOption *known, int32_t known_count, int argc, char **argv, int *index) {
    const char *word = argv[*index];
    size_t length = strcspn(word, "=");
    for (int32_t i = 0; i < known_count; i++) {
        if (strlen(known[i].name) != length || strncmp(word, known[i].name, length) != 0)
            continue;
        if (*known[i].value)
            return cli_refuse_run_options("%s is given twice", known[i].name);
        bool has_next = *index + 1 < argc && strncmp(argv[*index + 1], "--", 2) != 0;
        *known[i].value = word[length] ? word + length + 1 : has_next ? argv[++*index] : "";
        return **known[i].value || cli_refuse_run_options("%s needs a value", known[i].name);
    }
    return cli_refuse_run_options("there is no option %s; the program's own arguments go after --", word);
}

bool cli_read_run_options(RunOptions *options, int argc, char **argv) {
    *options = (RunOptions){0};
    const char *frames = NULL;
    const ValueOption known[] = {{"--record", &options->record},
                                 {"--replay", &options->replay},
                                 {"--frames", &frames},
                                 {"--keys", &options->session.keys},
                                 {"--screenshot", &options->session.screenshot}};
    for (int i = 0; i < argc && !options->arguments; i++) {
        if (strcmp(argv[i], "--") == 0) {
            options->arguments = argv + i + 1;
            options->argument_count = argc - i - 1;
        } else if (cli_asks_for_help(argv[i])) {
            return options->wants_help = true;
        } else if (strcmp(argv[i], "--headless") == 0) {
            options->session.is_headless = true;
        } else if (strcmp(argv[i], "--watch") == 0) {
            options->watches = true;
        } else if (argv[i][0] == '-') {
            if (!read_value(known, COUNT_OF(known), argc, argv, &i))
                return false;
        } else if (options->program) {
            return cli_refuse_run_options("\"%s\" is one program too many; its own arguments go after --", argv[i]);
        } else {
            options->program = argv[i];
        }
    }
    if (!options->program)
        return cli_refuse_run_options("name the program to run");
    if (options->watches && (options->record || options->replay))
        return cli_refuse_run_options("--watch cannot go with --record or --replay, since a log holds one run");
    return (!frames || read_frame_limit(frames, &options->session.frame_limit)) &&
           check_output(options, "--record", options->record, NULL) &&
           check_output(options, "--screenshot", options->session.screenshot, options->record);
}
