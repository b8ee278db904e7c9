#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dl_iterate_phdr
#include "core/os/library.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

Library *library_load(const char *name, int32_t version) {
    char file[256];
    snprintf(file, sizeof file, "lib%s.so%s%.0d", name, version ? "." : "", version);
    return dlopen(file, RTLD_LAZY);
}

// C has no cast from an object pointer to a function pointer.
bool library_find(Library *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

static int keep_if_driver(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    (void)context;
    const char *name = library->dlpi_name;
    if (strstr(name, "/libEGL") || strstr(name, "/libGLX") || strstr(name, "/libgallium") || strstr(name, "_dri.so"))
        dlopen(name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
    return 0;
}

void library_keep_graphics_driver(void) {
    dl_iterate_phdr(keep_if_driver, NULL);
}
