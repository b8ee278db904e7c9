#include "core/os/folder.h"

#include <string.h>

#include "core/os/windows/names.h"

bool folder_create(const char *path) {
    WidePath wide = windows_path(path);
    return windows_check(CreateDirectoryW(wide.text, NULL));
}

bool folder_delete(const char *path) {
    WidePath wide = windows_path(path);
    return windows_check(RemoveDirectoryW(wide.text));
}

bool folder_enter(const char *path) {
    WidePath wide = windows_path(path);
    return windows_check(SetCurrentDirectoryW(wide.text));
}

bool folder_current(char path[PATH_CAPACITY]) {
    WidePath wide;
    DWORD count = GetCurrentDirectoryW(PATH_CAPACITY, wide.text);
    if (!windows_path_to_utf8(count > 0 && count < PATH_CAPACITY ? wide.text : NULL, path))
        return false;
    size_t length = strlen(path);
    if (path[length - 1] != '/')
        memcpy(path + length, "/", 2);
    return true;
}

bool folder_visit(const char *path, void (*visit)(void *context, const char *name), void *context) {
    char name[PATH_CAPACITY];
    snprintf(name, sizeof name, "%s/*", path);
    WidePath pattern = windows_path(name);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(pattern.text, &entry);
    if (!windows_check(search != INVALID_HANDLE_VALUE)) // NOLINT(performance-no-int-to-ptr)
        return false;
    do {
        if (windows_path_to_utf8(entry.cFileName, name))
            visit(context, name);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return true;
}
