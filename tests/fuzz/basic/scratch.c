// Nothing here changes the current folder, since libFuzzer's own paths start from it. No command can make a link.
#include "tests/fuzz/basic/scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "core/base/encoding.h"
#include "core/base/memory.h"

enum { OPEN_FOLDER_LIMIT = 16 };

// The program gets a folder inside this one, which it may delete.
static char root[] = "/tmp/tumble-fuzz-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_tree(const char *path) {
    nftw(path, remove_entry, OPEN_FOLDER_LIMIT, FTW_DEPTH | FTW_PHYS);
}

static void remove_root(void) {
    remove_tree(root);
}

void scratch_clear(void) {
    static bool has_root;
    if (!has_root && (!mkdtemp(root) || atexit(remove_root) != 0))
        abort();
    has_root = true;
    ScratchPath folder = scratch_path(string_view(""));
    remove_tree(folder.text);
    if (mkdir(folder.text, 0700) != 0)
        abort();
}

ScratchPath scratch_path(StringView name) {
    ScratchPath path;
    int length = snprintf(path.text, sizeof path.text, "%s/files/%.*s", root, name.length, name.bytes);
    return length < SCRATCH_PATH_SIZE && !strstr(path.text, "..") ? path : (ScratchPath){""};
}

// The word's line must have no slash and no "..", whether or not the word is the keyword there.
static bool includes_only_neighbours(char *text, size_t length) {
    for (size_t i = 0; i < length; i++)
        text[i] = text[i] == '\0' ? ' ' : ascii_lower(text[i]);
    for (const char *next = strstr(text, "include"); next; next = strstr(next, "include"))
        for (; *next && *next != '\n'; next++)
            if (*next == '/' || *next == '\\' || (next[0] == '.' && next[1] == '.'))
                return false;
    return true;
}

bool scratch_save_source(const char *name, StringView source) {
    size_t length = 0;
    char *text = encoding_read_text_file(source.bytes, (size_t)source.length, &length);
    bool is_safe = text && includes_only_neighbours(text, length);
    memory_free(text);
    if (!is_safe)
        return false;
    FILE *file = fopen(scratch_path(string_view(name)).text, "wb");
    if (!file || fwrite(source.bytes, 1, (size_t)source.length, file) != (size_t)source.length || fclose(file) != 0)
        abort();
    return true;
}
