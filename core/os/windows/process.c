#include "core/os/process.h"

#include <stdlib.h>

#include "core/os/windows/names.h"

// Windows has no limit to raise a signal, and never gives a file the handle of a standard stream.
void process_prepare(void) {}

int64_t process_id(void) {
    return GetCurrentProcessId();
}

bool process_executable(char path[PATH_CAPACITY]) {
    WidePath wide;
    DWORD length = GetModuleFileNameW(NULL, wide.text, PATH_CAPACITY);
    return windows_path_to_utf8(length > 0 && length < PATH_CAPACITY ? wide.text : NULL, path);
}

bool process_set_variable(const char *name, const char *value) {
    return _putenv_s(name, value ? value : "") == 0;
}
