// Notices that one of some files has been saved. It asks the file system now and then, which works on every kind of
// disk and however an editor saves.
#pragma once

#include "core/base/array.h"
#include "core/os/file.h"

typedef struct {
    char *path;
    FileStatus status;
} WatchedFile;

// All zero for none.
typedef struct {
    ARRAY(WatchedFile) files;
    int64_t looked_at;
    bool has_changed;
} SavedFiles;

// False if there is no memory.
bool saved_files_add(SavedFiles *saved, const char *path);
// Whether one has changed and has since been left alone, so that it is not half written. Cheap to ask often.
bool saved_files_are_new(SavedFiles *saved);
void saved_files_clear(SavedFiles *saved);
