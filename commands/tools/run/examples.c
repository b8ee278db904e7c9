// Lists, runs and copies the examples.
#include "commands/tools/run/examples.h"

#include <string.h>

#include "commands/tools/help/installed.h"
#include "commands/tools/run/copy_program.h"
#include "commands/tools/run/run.h"
#include "commands/tools/terminal/options.h"
#include "core/base/memory.h"
#include "core/os/folder.h"
#include "core/os/path.h"

enum { SUMMARY_SIZE = 256 };

static const Usage USAGE = {.tool = "examples", .synopsis = "[NAME [run options | --copy FOLDER]]"};

static void print_summary(const char *folder, const char *file_name) {
    char path[2 * PATH_CAPACITY], line[SUMMARY_SIZE] = "";
    snprintf(path, sizeof path, "%s/%s", folder, file_name);
    FILE *file = file_open(path);
    bool has_comment = file && fgets(line, sizeof line, file) && line[0] == ';';
    const char *summary = has_comment ? line + strspn(line, "; ") : "";
    printf("  %-14.*s  %.*s\n", (int)(strlen(file_name) - strlen(".bb")), file_name, (int)strcspn(summary, "\r\n"),
           summary);
    if (file)
        fclose(file);
}

static int list_examples(const char *folder) {
    NameArray names = {0};
    if (!folder_list(folder, &names)) {
        perror(folder);
        return STATUS_ERROR;
    }
    for (int32_t i = 0; i < names.count; i++)
        if (path_has_extension(names.items[i], ".bb"))
            print_summary(folder, names.items[i]);
    folder_free_names(&names);
    puts("\nRun one with `tumble examples NAME`, or take a copy to change with `tumble examples NAME --copy FOLDER`.");
    return STATUS_FINE;
}

// argv[1] has become the example's path. Any option but --copy is left to `tumble run`.
static int use_example(int argc, char **argv) {
    bool copies = false;
    for (int i = 2; i < argc && strcmp(argv[i], "--") != 0; i++)
        copies |= strncmp(argv[i], "--copy", strlen("--copy")) == 0;
    if (!copies)
        return cli_run(argc, argv);
    Usage usage = USAGE;
    usage.unknown_option_hint = " with --copy";
    const char *folder = NULL;
    Operands operands;
    OptionsResult result = options_read(usage, (Option[]){{"copy", .text = &folder}, {0}}, argc, argv, &operands);
    if (result == OPTIONS_READ && operands.count > 1)
        result = options_refuse(usage, "--copy takes one folder");
    if (result != OPTIONS_READ)
        return options_status(result);
    return cli_copy_program(argv[1], folder) ? STATUS_FINE : STATUS_ERROR;
}

int cli_examples(int argc, char **argv) {
    char folder[PATH_CAPACITY], name[2 * PATH_CAPACITY];
    Operands operands;
    // Only --help may come before the name.
    OptionsResult result = options_read(USAGE, &(Option){0}, argc > 1 ? 2 : 1, argv, &operands);
    if (result != OPTIONS_READ)
        return options_status(result);
    if (!installed_folder("tumble/examples", "examples", folder)) {
        fputs("tumble examples: they are not installed: there is no ../share/tumble/examples beside the program\n",
              stderr);
        return STATUS_ERROR;
    }
    if (operands.count == 0)
        return list_examples(folder);
    snprintf(name, sizeof name, "%s/%s%s", folder, argv[1], path_has_extension(argv[1], ".bb") ? "" : ".bb");
    char *word = argv[1], *path = path_find(name, strlen(name));
    int status;
    if (path && path_kind(path) == PATH_FILE && path_file_name(word) == word) {
        argv[1] = path;
        status = use_example(argc, argv);
        argv[1] = word;
    } else {
        status =
            options_status(options_refuse(USAGE, "`tumble examples` lists them, and there is none called %s", word));
    }
    memory_free(path);
    return status;
}
