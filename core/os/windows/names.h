// Windows' own forms of paths and errors.
#pragma once

#include <windows.h>

#include "core/os/file.h"

typedef struct {
    wchar_t text[PATH_CAPACITY];
} WidePath;

// Empty, which opens nothing, if it is too long.
WidePath windows_path(const char *utf8);
// With forward slashes. `wide` is NULL after a call that failed.
bool windows_path_to_utf8(const wchar_t *wide, char utf8[PATH_CAPACITY]);
// Returns `has_worked`, and if it is false sets errno from GetLastError.
bool windows_check(bool has_worked);
