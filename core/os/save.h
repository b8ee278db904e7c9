// The one way to write a file. The bytes go to a part file beside it, which takes its name once it is whole, so a
// failure leaves the old file as it was. Links are followed, and permissions are kept. A read-only file is refused, as
// is a log that any process is recording. A device or a pipe is written straight through.
//
// Only a process that is killed leaves its part file, and the next save to that name removes it.
#pragma once

#include "core/base/trouble.h"
#include "core/os/file.h"

#define SAVE_PART_ENDING ".tumble-part"

typedef enum {
    SAVE_WHOLE,
    // These two are written bit by bit. They write over the old file if it is empty, or its folder takes no part file.
    SAVE_STREAM,
    SAVE_LOG,
    SAVE_UPDATE, // changes a file that exists, in place
} SaveKind;

typedef struct {
    FILE *stream; // for reading and seeking; NULL unless the save is under way
    SaveKind kind;
    Trouble trouble; // the first
    bool replaces_something;
    int64_t size_limit;
    char path[PATH_CAPACITY];
    char part[PATH_CAPACITY]; // "" once the stream is the file itself
} Save;

// After false there is nothing to end.
bool save_begin(Save *save, const char *path, SaveKind kind);
bool save_write(Save *save, const void *bytes, size_t size);
bool save_flush(Save *save);
// Gives the file its name now, although there is more to write.
bool save_publish(Save *save);
// After any trouble, which the caller may also set, it drops what has not been published and returns false.
bool save_end(Save *save);

// These two are a whole save. The first is for what must be read back later, so it refuses a device.
bool save_bytes(const char *path, const void *bytes, size_t size, Trouble *trouble);
bool save_copy(const char *from, const char *to, Trouble *trouble);

bool save_is_log_being_recorded(const char *path);
// To follow "cannot be written: ".
const char *save_trouble_text(Trouble trouble);
