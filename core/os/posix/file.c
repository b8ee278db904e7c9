#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for locks that belong to a stream, not a process
#include "core/os/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/os/system.h"

enum { LINK_LIMIT = 40, PERMISSIONS = 0777, ANYONE_READS = 0444, ANYONE_WRITES = 0222 };

_Static_assert(PATH_CAPACITY >= PATH_MAX, "realpath may fill PATH_MAX bytes");

const char system_separators[] = "/";

static FileStatus describe(const struct stat *status) {
    return (FileStatus){.kind = S_ISREG(status->st_mode)   ? FILE_ORDINARY
                                : S_ISDIR(status->st_mode) ? FILE_FOLDER
                                                           : FILE_DEVICE,
                        .identity = {status->st_dev, status->st_ino},
                        .size = status->st_size,
                        .modified =
                            (int64_t)((uint64_t)status->st_mtim.tv_sec << 30 | (uint64_t)status->st_mtim.tv_nsec),
                        .is_read_only = !(status->st_mode & ANYONE_WRITES)};
}

FileStatus file_status(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? describe(&status) : (FileStatus){0};
}

FileStatus file_status_of_stream(FILE *stream) {
    struct stat status;
    return fstat(fileno(stream), &status) == 0 ? describe(&status) : (FileStatus){0};
}

static bool join(char path[PATH_CAPACITY], const char *folder, const char *name) {
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_CAPACITY, "%s/%s", strcmp(folder, "/") == 0 ? "" : folder, name) < PATH_CAPACITY;
}

// realpath gives up at a file that is yet to be made, so the last part is followed here.
bool file_resolve(const char *path, char resolved[PATH_CAPACITY]) {
    char rest[PATH_CAPACITY], folder[PATH_CAPACITY], target[PATH_CAPACITY];
    errno = ENOENT;
    if (!*path || !join(rest, *path == '/' ? "/" : ".", path))
        return false;
    for (int32_t links = 0; links < LINK_LIMIT; links++) {
        char *slash = strrchr(rest, '/');
        *slash = '\0';
        if (!realpath(*rest ? rest : "/", folder) || !join(resolved, folder, slash + 1))
            return false;
        ssize_t length = readlink(resolved, target, sizeof target - 1);
        if (length < 0)
            return true;
        target[length] = '\0';
        if (!join(rest, *target == '/' ? "/" : folder, target))
            return false;
    }
    errno = ELOOP;
    return false;
}

int file_read_byte(FILE *stream) {
    return getc_unlocked(stream);
}

bool file_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool file_make_executable(FILE *stream) {
    struct stat status;
    // Whoever may read it may run it.
    return fstat(fileno(stream), &status) == 0 &&
           fchmod(fileno(stream), (status.st_mode & PERMISSIONS) | (status.st_mode & ANYONE_READS) >> 2) == 0;
}

bool file_delete(const char *path) {
    return unlink(path) == 0;
}

static void close_keeping_errno(int file) {
    int cause = errno;
    close(file);
    errno = cause;
}

static FILE *stream_of(int file, const char *mode) {
    if (file >= 0 && file <= STDERR_FILENO) {
        int standard = file;
        file = fcntl(standard, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        close_keeping_errno(standard);
    }
    FILE *stream = file >= 0 ? fdopen(file, mode) : NULL;
    if (file >= 0 && !stream)
        close_keeping_errno(file);
    return stream;
}

FILE *system_open(const char *path, OpenMode mode) {
    static const struct {
        int flags;
        const char *letters;
    } modes[] = {[OPEN_READ] = {O_RDONLY, "rb"},
                 [OPEN_UPDATE] = {O_RDWR, "r+b"},
                 [OPEN_EMPTIED] = {O_RDWR | O_TRUNC, "r+b"},
                 [OPEN_WRITE] = {O_WRONLY | O_APPEND, "wb"}};
    return stream_of(open(path, modes[mode].flags | O_CLOEXEC), modes[mode].letters);
}

FILE *system_create(const char *path, const char *model) {
    struct stat old;
    bool has_model = stat(model, &old) == 0;
    int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, has_model ? 0600 : 0666);
    if (file >= 0 && has_model) {
        // Only root may give a file away, and anyone else keeps its group if they are in it.
        bool keeps_group = fchown(file, old.st_uid, old.st_gid) == 0 || fchown(file, (uid_t)-1, old.st_gid) == 0;
        mode_t others = old.st_mode & S_IRWXO;
        fchmod(file, keeps_group ? old.st_mode & PERMISSIONS : (old.st_mode & S_IRWXU) | others << 3 | others);
    }
    return stream_of(file, "r+b");
}

bool system_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool system_reach_disk(FILE *stream) {
    return fsync(fileno(stream)) == 0 || errno == EINVAL;
}

int64_t system_file_size_limit(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < INT64_MAX ? (int64_t)limit.rlim_cur : INT64_MAX;
}

// A claim is a lock on one byte, far beyond any file's end.
static struct flock lock_for(Claim claim, short type) {
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = ((off_t)1 << 62) + 2 * claim, .l_len = 1};
}

bool system_claim(FILE *stream, Claim claim) {
    struct flock lock = lock_for(claim, F_WRLCK);
    return fcntl(fileno(stream), F_OFD_SETLK, &lock) == 0;
}

void system_drop_claim(FILE *stream, Claim claim) {
    struct flock lock = lock_for(claim, F_UNLCK);
    fcntl(fileno(stream), F_OFD_SETLK, &lock);
}

bool system_is_claimed(const char *path, Claim claim) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    struct flock asked = lock_for(claim, F_WRLCK), found = asked;
    // Another program's lock on the whole file is not a claim.
    bool is_claimed =
        fcntl(file, F_OFD_GETLK, &found) == 0 && found.l_type != F_UNLCK && found.l_start == asked.l_start;
    close(file);
    return is_claimed;
}
