#include "core/os/file.h"

#include <fcntl.h>
#include <io.h>

#include "core/os/system.h"
#include "core/os/windows/names.h"

const char system_separators[] = "/\\";

// Sharing everything lets an open file be renamed, and backup semantics let a folder be opened.
static HANDLE open_handle(const char *path, DWORD access, DWORD disposition) {
    WidePath wide = windows_path(path);
    HANDLE file = CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              disposition, access ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS, NULL);
    return windows_check(file != INVALID_HANDLE_VALUE) ? file : NULL; // NOLINT(performance-no-int-to-ptr)
}

static HANDLE handle_of(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr)
}

static uint64_t join_halves(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static FileStatus describe(HANDLE file) {
    DWORD type = GetFileType(file);
    if (type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE)
        return (FileStatus){.kind = FILE_DEVICE};
    BY_HANDLE_FILE_INFORMATION about;
    if (!windows_check(GetFileInformationByHandle(file, &about)))
        return (FileStatus){0};
    return (FileStatus){
        .kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_ORDINARY,
        .identity = {about.dwVolumeSerialNumber, join_halves(about.nFileIndexHigh, about.nFileIndexLow)},
        .size = (int64_t)join_halves(about.nFileSizeHigh, about.nFileSizeLow),
        .modified = (int64_t)join_halves(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime),
        .is_read_only = about.dwFileAttributes & FILE_ATTRIBUTE_READONLY};
}

FileStatus file_status(const char *path) {
    HANDLE file = open_handle(path, 0, OPEN_EXISTING);
    if (!file)
        return (FileStatus){0};
    FileStatus status = describe(file);
    CloseHandle(file);
    return status;
}

FileStatus file_status_of_stream(FILE *stream) {
    return describe(handle_of(stream));
}

bool file_resolve(const char *path, char resolved[PATH_CAPACITY]) {
    WidePath wide = windows_path(path), full;
    HANDLE file = open_handle(path, 0, OPEN_EXISTING);
    DWORD length = file ? GetFinalPathNameByHandleW(file, full.text, PATH_CAPACITY, 0) : 0;
    if (file)
        CloseHandle(file);
    // Its answer starts with \\?\, which bars forward slashes. What follows is a drive, or UNC\ for a server.
    wchar_t *start = full.text + (length == 0 ? 0 : full.text[5] == L':' ? 4 : 6);
    if (start == full.text + 6)
        *start = L'\\';
    if (length == 0)
        length = GetFullPathNameW(wide.text, PATH_CAPACITY, full.text, NULL);
    return windows_path_to_utf8(length > 0 && length < PATH_CAPACITY ? start : NULL, resolved);
}

int file_read_byte(FILE *stream) {
    return getc(stream);
}

bool file_is_terminal(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(handle_of(stream), &mode);
}

// Windows goes by a name's ending.
bool file_make_executable(FILE *stream) {
    (void)stream;
    return true;
}

bool file_delete(const char *path) {
    WidePath wide = windows_path(path);
    return windows_check(DeleteFileW(wide.text));
}

static FILE *open_stream(const char *path, DWORD access, DWORD disposition, const char *letters) {
    HANDLE file = open_handle(path, access, disposition);
    int number = file ? _open_osfhandle((intptr_t)file, _O_BINARY) : -1;
    FILE *stream = number >= 0 ? _fdopen(number, letters) : NULL;
    if (number >= 0 && !stream)
        _close(number);
    else if (file && !stream)
        CloseHandle(file);
    return stream;
}

FILE *system_open(const char *path, OpenMode mode) {
    if (mode == OPEN_READ)
        return open_stream(path, GENERIC_READ, OPEN_EXISTING, "rb");
    if (mode == OPEN_WRITE)
        return open_stream(path, GENERIC_WRITE, OPEN_EXISTING, "wb");
    return open_stream(path, GENERIC_READ | GENERIC_WRITE, mode == OPEN_EMPTIED ? TRUNCATE_EXISTING : OPEN_EXISTING,
                       "r+b");
}

// A file's permissions come from its folder.
FILE *system_create(const char *path, const char *model) {
    (void)model;
    return open_stream(path, GENERIC_READ | GENERIC_WRITE, CREATE_NEW, "r+b");
}

bool system_rename(const char *from, const char *to) {
    WidePath wide_from = windows_path(from), wide_to = windows_path(to);
    return windows_check(MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING));
}

bool system_reach_disk(FILE *stream) {
    return windows_check(FlushFileBuffers(handle_of(stream)));
}

int64_t system_file_size_limit(void) {
    return INT64_MAX;
}

// A claim is a lock on one byte, far beyond any file's end.
static OVERLAPPED place_of(Claim claim) {
    return (OVERLAPPED){.Offset = 2 * (DWORD)claim, .OffsetHigh = 1U << 30};
}

static bool lock(HANDLE file, Claim claim, DWORD flags) {
    OVERLAPPED place = place_of(claim);
    return windows_check(LockFileEx(file, flags | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0, &place));
}

static void unlock(HANDLE file, Claim claim) {
    OVERLAPPED place = place_of(claim);
    UnlockFileEx(file, 0, 1, 0, &place);
}

bool system_claim(FILE *stream, Claim claim) {
    return lock(handle_of(stream), claim, LOCKFILE_EXCLUSIVE_LOCK);
}

void system_drop_claim(FILE *stream, Claim claim) {
    unlock(handle_of(stream), claim);
}

bool system_is_claimed(const char *path, Claim claim) {
    HANDLE file = open_handle(path, GENERIC_READ, OPEN_EXISTING);
    if (!file)
        return false;
    bool is_claimed = !lock(file, claim, 0) && GetLastError() == ERROR_LOCK_VIOLATION;
    unlock(file, claim);
    CloseHandle(file);
    return is_claimed;
}
