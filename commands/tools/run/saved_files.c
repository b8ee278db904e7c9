#include "commands/tools/run/saved_files.h"

#include "core/os/clock.h"
#include "core/os/path.h"

#define LOOK_INTERVAL (50 * CLOCK_MILLISECOND)

static struct stat status_of(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status : (struct stat){0};
}

static bool is_same_version(const struct stat *a, const struct stat *b) {
    return a->st_ino == b->st_ino && a->st_size == b->st_size && a->st_mtim.tv_sec == b->st_mtim.tv_sec &&
           a->st_mtim.tv_nsec == b->st_mtim.tv_nsec;
}

bool saved_files_add(SavedFiles *saved, const char *path) {
    // The program may change folder.
    WatchedFile file = {path_make_absolute(path), status_of(path)};
    if (file.path && ARRAY_PUSH(&saved->files, file))
        return true;
    memory_free(file.path);
    return false;
}

bool saved_files_are_new(SavedFiles *saved) {
    int64_t now = clock_system_time();
    if (now - saved->looked_at < LOOK_INTERVAL)
        return false;
    saved->looked_at = now;
    bool is_changing = false;
    for (int32_t i = 0; i < saved->files.count; i++) {
        WatchedFile *file = &saved->files.items[i];
        struct stat status = status_of(file->path);
        is_changing |= !is_same_version(&status, &file->status);
        file->status = status;
    }
    saved->has_changed |= is_changing;
    return saved->has_changed && !is_changing;
}

void saved_files_clear(SavedFiles *saved) {
    for (int32_t i = 0; i < saved->files.count; i++)
        memory_free(saved->files.items[i].path);
    ARRAY_FREE(&saved->files);
    *saved = (SavedFiles){0};
}
