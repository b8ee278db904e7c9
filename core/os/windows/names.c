#include "core/os/windows/names.h"

#include <errno.h>
#include <string.h>

WidePath windows_path(const char *utf8) {
    WidePath path;
    if (!MultiByteToWideChar(CP_UTF8, 0, utf8, -1, path.text, PATH_CAPACITY))
        path.text[0] = 0;
    return path;
}

bool windows_path_to_utf8(const wchar_t *wide, char utf8[PATH_CAPACITY]) {
    if (!windows_check(wide && WideCharToMultiByte(CP_UTF8, 0, wide, -1, utf8, PATH_CAPACITY - 1, NULL, NULL)))
        return false;
    for (char *slash = utf8; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return true;
}

static int errno_for(DWORD error) {
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION: return EACCES;
    case ERROR_LOCK_VIOLATION: return EAGAIN;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_DISK_FULL: return ENOSPC;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_NOT_ENOUGH_MEMORY: return ENOMEM;
    case ERROR_FILENAME_EXCED_RANGE:
    case ERROR_INSUFFICIENT_BUFFER: return ENAMETOOLONG;
    default: return EIO;
    }
}

bool windows_check(bool has_worked) {
    if (!has_worked)
        errno = errno_for(GetLastError());
    return has_worked;
}
