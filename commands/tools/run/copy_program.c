#include "commands/tools/run/copy_program.h"

#include "commands/tools/run/host.h"
#include "core/os/folder.h"
#include "core/os/interrupt.h"
#include "core/os/path.h"
#include "core/os/save.h"

enum { PATH_SIZE = 8192 };

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-"

typedef bool FileStep(const char *source, const char *copy);

static bool have_same_bytes(const char *a_path, const char *b_path) {
    FILE *a = file_open(a_path), *b = file_open(b_path);
    bool is_same = a && b;
    for (int byte = 0; is_same && byte != EOF;) {
        byte = getc(a);
        is_same = byte == getc(b);
    }
    if (a)
        fclose(a);
    if (b)
        fclose(b);
    return is_same;
}

static bool check_way_is_clear(const char *source, const char *copy) {
    if (path_kind(copy) == PATH_ABSENT || have_same_bytes(source, copy))
        return true;
    fprintf(stderr, "tumble examples: %s is there already and differs, so nothing was copied\n", copy);
    return false;
}

static bool copy_file(const char *source, const char *copy) {
    if (path_kind(copy) != PATH_ABSENT)
        return true;
    folder_create_for(copy);
    Trouble trouble = {0};
    if (save_copy(source, copy, &trouble))
        return true;
    fprintf(stderr, "tumble examples: cannot write %s: %s\n", copy, save_trouble_text(trouble));
    return false;
}

// Included files are named from the main one's folder, so their paths all start with it.
static bool for_each_source(const BasicProgram *program, const char *folder, FileStep *step) {
    const char *main_path = basic_source_path(program, 0), *source;
    size_t shared = (size_t)(path_file_name(main_path) - main_path);
    for (int32_t i = 0; (source = basic_source_path(program, i)); i++) {
        char copy[PATH_SIZE];
        snprintf(copy, sizeof copy, "%s/%s", folder, source + shared);
        if (strncmp(source, main_path, shared) == 0 && !step(source, copy))
            return false;
    }
    return true;
}

// An example's pictures and levels are in a folder of its own name.
static bool for_each_asset(const char *program, const char *folder, FileStep *step) {
    char own[PATH_CAPACITY], source[PATH_SIZE], copy[PATH_SIZE];
    NameArray names = {0};
    snprintf(own, sizeof own, "%.*s", (int)(strlen(program) - strlen(".bb")), program);
    bool went_well = path_kind(own) != PATH_FOLDER || folder_list(own, &names);
    if (!went_well)
        perror(own);
    for (int32_t i = 0; i < names.count && went_well; i++) {
        snprintf(source, sizeof source, "%s/%s", own, names.items[i]);
        snprintf(copy, sizeof copy, "%s/%s/%s", folder, path_file_name(own), names.items[i]);
        went_well = path_kind(source) != PATH_FILE || step(source, copy);
    }
    folder_free_names(&names);
    return went_well;
}

// And the files below that folder that its strings name, such as models.
static bool for_each_file(const BasicProgram *program, const char *folder, FileStep *step) {
    const char *main_path = basic_source_path(program, 0);
    int shared = (int)(path_file_name(main_path) - main_path);
    for (int32_t i = 0; i < basic_string_count(program); i++) {
        StringView name = basic_string(program, i);
        if (name.length == 0 || name.length > PATH_SIZE / 4)
            continue;
        char source[PATH_SIZE], copy[PATH_SIZE];
        snprintf(source, sizeof source, "%.*s%.*s", shared, main_path, name.length, name.bytes);
        snprintf(copy, sizeof copy, "%s/%.*s", folder, name.length, name.bytes);
        if (name.bytes[0] != '/' && !strstr(source + shared, "..") && path_kind(source) == PATH_FILE &&
            !step(source, copy))
            return false;
    }
    return for_each_source(program, folder, step);
}

// As one word for a shell.
static void print_quoted(const char *text) {
    const char *quote = text[strspn(text, PLAIN_CHARACTERS)] ? "'" : "";
    fputs(quote, stdout);
    for (; *text; text++)
        printf(*text == '\'' ? "'\\%c'" : "%c", *text);
    fputs(quote, stdout);
}

bool cli_copy_program(const char *program, const char *folder) {
    interrupt_catch();
    HostedProgram hosted;
    bool is_copied = cli_compile_program(&hosted, program) &&
                     for_each_file(hosted.program, folder, check_way_is_clear) &&
                     for_each_asset(program, folder, check_way_is_clear) &&
                     for_each_file(hosted.program, folder, copy_file) && for_each_asset(program, folder, copy_file);
    if (is_copied) {
        fputs("Copied. Run it with: tumble run ", stdout);
        print_quoted(folder);
        printf("/%s\n", path_file_name(program));
    }
    cli_free_program(&hosted);
    return is_copied;
}
