// One log that is being written, with the reporting of its troubles. Logs that are still open when the program exits
// are ended properly.
#pragma once

#include "core/replay/log_writer.h"

typedef struct Recording {
    LogWriter log;
    char *path;
    bool has_warned;
    _Atomic(const void *) thread; // that used it last
    int64_t process;
    struct Recording *next;
} Recording;

// NULL after trouble.
Recording *recording_open(const char *path, Trouble *trouble);
// Call after each use of the log. It tells the user, once, if writing has failed.
void recording_check(Recording *recording);
// Ends the worlds that are still in it, and frees it. False if any of it could not be written.
bool recording_close(Recording *recording);
