// A page has no libraries to load.
#include "core/os/library.h"

#include <stddef.h>

Library *library_load(const char *name, int32_t version) {
    (void)name;
    (void)version;
    return NULL;
}

bool library_find(Library *library, const char *name, void *function) {
    (void)library;
    (void)name;
    (void)function;
    return false;
}

void library_keep_graphics_driver(void) {}
