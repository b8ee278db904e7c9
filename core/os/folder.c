#include "core/os/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/encoding.h"
#include "core/os/system.h"

void folder_create_for(const char *file) {
    char path[PATH_CAPACITY];
    for (const char *slash = *file ? strpbrk(file + 1, system_separators) : NULL; slash;
         slash = strpbrk(slash + 1, system_separators)) {
        snprintf(path, sizeof path, "%.*s", (int)(slash - file), file);
        folder_create(path);
    }
}

typedef struct {
    NameArray *names;
    bool lacks_memory;
} Listing;

static void add_name(void *context, const char *name) {
    Listing *listing = context;
    char *copy = memory_duplicate_string(name);
    if (copy && ARRAY_PUSH(listing->names, copy))
        return;
    memory_free(copy);
    listing->lacks_memory = true;
}

static int32_t rank_of(const char *name) {
    return strcmp(name, ".") == 0 ? 0 : strcmp(name, "..") == 0 ? 1 : 2;
}

static int compare_names(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    int32_t order = rank_of(a) != rank_of(b) ? rank_of(a) - rank_of(b) : ascii_compare_ignoring_case(a, b);
    return order != 0 ? order : strcmp(a, b);
}

bool folder_list(const char *path, NameArray *names) {
    Listing listing = {.names = names};
    if (!folder_visit(path, add_name, &listing))
        return false;
    if (listing.lacks_memory) {
        folder_free_names(names);
        errno = ENOMEM;
        return false;
    }
    if (names->count > 0)
        qsort(names->items, (size_t)names->count, sizeof *names->items, compare_names);
    return true;
}

void folder_free_names(NameArray *names) {
    for (int32_t i = 0; i < names->count; i++)
        memory_free(names->items[i]);
    ARRAY_FREE(names);
}
