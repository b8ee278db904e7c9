#include "core/os/library.h"

#include <string.h>

#include "core/os/windows/module.h"
#include "core/os/windows/names.h"

// Only from Tumble's own folder. Windows would also search the current one, which is that of the program being run.
Library *library_load(const char *name, int32_t version) {
    char file[256], path[PATH_CAPACITY];
    snprintf(file, sizeof file, "lib%s%s%.0d.dll", name, version ? "-" : "", version);
    if (!module_find_beside(file, path))
        return NULL;
    WidePath wide = windows_path(path);
    for (wchar_t *slash = wide.text; (slash = wcschr(slash, L'/'));)
        *slash = L'\\';
    return (Library *)LoadLibraryW(wide.text);
}

bool library_find(Library *library, const char *name, void *function) {
    FARPROC address = GetProcAddress((HMODULE)library, name);
    memcpy(function, &address, sizeof address);
    return address != NULL;
}

void library_keep_graphics_driver(void) {}
