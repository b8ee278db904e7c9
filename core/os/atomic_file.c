#include "core/os/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/memory.h"

enum { SUFFIX_SIZE = 40, NAME_ATTEMPTS = 100, WRITE_SIZE_LIMIT = 1 << 30 };

#ifdef _WIN32
#include <io.h>
#include <windows.h>

static bool reach_disk(int file) {
    return _commit(file) == 0;
}

static bool replace_file(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

static const char *follow_links(const char *path, char buffer[PATH_MAX]) {
    (void)buffer;
    return path;
}
#else
#define O_BINARY 0

static bool reach_disk(int file) {
    return fsync(file) == 0 || errno == EINVAL;
}

static bool replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

static const char *follow_links(const char *path, char buffer[PATH_MAX]) {
    return realpath(path, buffer) ? buffer : path;
}
#endif

// Two threads may save to one path at once, so a name that is taken is passed over.
static int create_temporary(const char *path, char *name, size_t name_size, unsigned permissions) {
    int file = -1;
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        snprintf(name, name_size, "%s.%ld-%d.tmp", path, (long)getpid(), attempt);
        file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, permissions);
        if (file >= 0 || errno != EEXIST)
            break;
    }
    return file;
}

static bool write_all(int file, const char *bytes, size_t size) {
    while (size > 0) {
        ssize_t written = write(file, bytes, size < WRITE_SIZE_LIMIT ? (unsigned)size : WRITE_SIZE_LIMIT);
        if (written < 0 && errno == EINTR)
            continue;
        if (written <= 0)
            return false;
        bytes += written;
        size -= (size_t)written;
    }
    return true;
}

static bool fill_and_close(int file, const void *bytes, size_t size, Trouble *trouble) {
    bool is_filled = (write_all(file, bytes, size) && reach_disk(file)) || trouble_set(trouble, TROUBLE_SYSTEM, errno);
    return (close(file) == 0 || trouble_set(trouble, TROUBLE_SYSTEM, errno)) && is_filled;
}

bool atomic_file_write(const char *path, const void *bytes, size_t size, Trouble *trouble) {
    char resolved[PATH_MAX];
    path = follow_links(path, resolved);
    struct stat before;
    bool exists = stat(path, &before) == 0;
    if (exists && !S_ISREG(before.st_mode))
        return trouble_set(trouble, TROUBLE_NOT_A_FILE, 0);
    size_t name_size = strlen(path) + SUFFIX_SIZE;
    char *name = memory_allocate(name_size);
    if (!name)
        return trouble_memory(trouble);
    int file = create_temporary(path, name, name_size, exists ? before.st_mode & 0777U : 0666U);
    bool is_saved = file >= 0 && fill_and_close(file, bytes, size, trouble) && replace_file(name, path);
    if (!is_saved) {
        trouble_set(trouble, TROUBLE_SYSTEM, errno);
        if (file >= 0)
            remove(name);
    }
    memory_free(name);
    return is_saved;
}
