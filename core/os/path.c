// Finds files as Windows would, by comparing each part of a path with its folder's entries.
#include "core/os/path.h"

#include <string.h>

#include "core/base/encoding.h"
#include "core/base/memory.h"
#include "core/os/folder.h"

PathKind path_kind(const char *path) {
    FileKind kind = file_status(path).kind;
    return kind == FILE_ABSENT ? PATH_ABSENT : kind == FILE_FOLDER ? PATH_FOLDER : PATH_FILE;
}

static bool is_slash(char character) {
    return character == '/' || character == '\\';
}

static bool is_absolute(const char *path, size_t length) {
    return (length > 0 && is_slash(path[0])) || (length > 2 && path[1] == ':' && is_slash(path[2]));
}

// Covers the Latin, Greek and Cyrillic capitals that lie at a fixed distance from their small letters.
static uint32_t fold_case(uint32_t character) {
    bool is_capital = (character >= 'A' && character <= 'Z') ||
                      (character >= 0xC0 && character <= 0xDE && character != 0xD7) ||
                      (character >= 0x391 && character <= 0x3AB) || (character >= 0x410 && character <= 0x42F);
    return is_capital ? character + 0x20 : character;
}

static bool is_same_name(const char *a, const char *b) {
    size_t a_length = strlen(a), b_length = strlen(b), a_position = 0, b_position = 0;
    while (a_position < a_length && b_position < b_length)
        if (fold_case(encoding_next(a, a_length, &a_position)) != fold_case(encoding_next(b, b_length, &b_position)))
            return false;
    return a_position == a_length && b_position == b_length;
}

typedef struct {
    char *part;
    size_t capacity;
    bool is_found;
} Respelling;

// Of several matches the lowest is taken, so that the order of the entries does not matter.
static void consider_name(void *context, const char *name) {
    Respelling *best = context;
    size_t size = strlen(name) + 1;
    if (size <= best->capacity && is_same_name(name, best->part) && (!best->is_found || strcmp(name, best->part) < 0)) {
        memcpy(best->part, name, size);
        best->is_found = true;
    }
}

// Respells the last part of `path`, which starts at `start`, as its folder has it.
static void respell_last_part(char path[PATH_CAPACITY], size_t start) {
    char folder[PATH_CAPACITY];
    snprintf(folder, sizeof folder, "%.*s", (int)start, path);
    folder_visit(start > 0 ? folder : ".", consider_name, &(Respelling){path + start, PATH_CAPACITY - start, false});
}

static char *respell(const char *written) {
    char path[PATH_CAPACITY] = "";
    size_t length = 0;
    while (*written) {
        size_t part = is_slash(*written) ? 1 : strcspn(written, "/\\");
        if (length + part >= sizeof path)
            return memory_duplicate_string("");
        memcpy(path + length, is_slash(*written) ? "/" : written, part);
        path[length + part] = '\0';
        if (!is_slash(*written) && path_kind(path) == PATH_ABSENT)
            respell_last_part(path, length);
        length = strlen(path);
        written += part;
    }
    return memory_duplicate_string(path);
}

static char *join(const char *folder, size_t folder_length, const char *name, size_t length) {
    char *path = memory_allocate(folder_length + length + 1);
    if (path) {
        memcpy(path, folder, folder_length);
        memcpy(path + folder_length, name, length);
    }
    return path;
}

char *path_find_beside(const char *file, const char *name, size_t length) {
    // Windows ignores the spaces at the end of a name.
    while (length > 0 && name[length - 1] == ' ')
        length--;
    if (length == 0 || length >= PATH_CAPACITY || memchr(name, '\0', length))
        return memory_duplicate_string("");
    size_t folder_length = is_absolute(name, length) ? 0 : (size_t)(path_file_name(file) - file);
    char *utf8 = encoding_to_utf8(name, length, &length);
    char *written = utf8 ? join(file, folder_length, utf8, length) : NULL;
    memory_free(utf8);
    if (!written || path_kind(written) != PATH_ABSENT)
        return written;
    char *found = respell(written);
    memory_free(written);
    return found;
}

char *path_find(const char *name, size_t length) {
    return path_find_beside("", name, length);
}

bool path_is_absolute(const char *path) {
    return is_absolute(path, strlen(path));
}

const char *path_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_slash(name[-1]))
        name--;
    return name;
}

bool path_has_extension(const char *path, const char *extension) {
    size_t length = strlen(path), extension_length = strlen(extension);
    return length >= extension_length && ascii_compare_ignoring_case(path + length - extension_length, extension) == 0;
}

char *path_make_absolute(const char *path) {
    char folder[PATH_CAPACITY];
    if (is_absolute(path, strlen(path)) || !folder_current(folder))
        return memory_duplicate_string(path);
    return join(folder, strlen(folder), path, strlen(path));
}
