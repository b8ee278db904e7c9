#include "commands/tools/run/saved_files.h"

#include "core/os/clock.h"
#include "core/os/path.h"

#define LOOK_INTERVAL (50 * CLOCK_MILLISECOND)

static bool is_same_version(const FileStatus *a, const FileStatus *b) {
    return file_identity_equals(a->identity, b->identity) && a->size == b->size && a->modified == b->modified;
}

bool saved_files_add(SavedFiles *saved, const char *path) {
    // The program may change folder.
    WatchedFile file = {path_make_absolute(path), file_status(path)};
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
        FileStatus status = file_status(file->path);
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
