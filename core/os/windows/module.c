#include "core/os/windows/module.h"

#include "core/os/path.h"
#include "core/os/windows/names.h"

static HMODULE this_module(void) {
    static const wchar_t inside_it = 0;
    HMODULE module = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       &inside_it, &module);
    return module;
}

bool module_find_beside(const char *name, char path[PATH_CAPACITY]) {
    WidePath wide;
    DWORD length = GetModuleFileNameW(this_module(), wide.text, PATH_CAPACITY);
    if (!windows_path_to_utf8(length > 0 && length < PATH_CAPACITY ? wide.text : NULL, path))
        return false;
    int folder = (int)(path_file_name(path) - path);
    return snprintf(path + folder, (size_t)(PATH_CAPACITY - folder), "%s", name) < PATH_CAPACITY - folder &&
           path_kind(path) == PATH_FILE;
}

bool module_is_program(void) {
    return this_module() == GetModuleHandleW(NULL);
}
