// Files, by the system's own paths in UTF-8; path.h finds those from the names that programs write. Whatever fails
// sets errno. Writing goes through save.h.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { PATH_CAPACITY = 4096 }; // bytes, with the NUL

typedef enum { FILE_ABSENT, FILE_ORDINARY, FILE_FOLDER, FILE_DEVICE /* or a pipe */ } FileKind;

// The same for every path and link that leads to one file.
typedef struct {
    uint64_t volume, number;
} FileIdentity;

// All zero if there is no such file.
typedef struct {
    FileKind kind;
    FileIdentity identity;
    int64_t size;
    int64_t modified;  // only for telling one version from another
    bool is_read_only; // marked so, which Tumble respects even for a user whom the system would let through
} FileStatus;

// Links are followed.
FileStatus file_status(const char *path);
FileStatus file_status_of_stream(FILE *stream);

static inline bool file_identity_equals(FileIdentity a, FileIdentity b) {
    return a.volume == b.volume && a.number == b.number;
}

// Whether two paths lead to one file, or would if it were made. False if either is NULL.
bool file_is_same(const char *a, const char *b);
// The absolute path without links. The file need not exist, but its folder must.
bool file_resolve(const char *path, char resolved[PATH_CAPACITY]);

// For reading bytes, or NULL.
FILE *file_open(const char *path);
// The second tells whether file_open has opened the file that was last given to the first, whose path must last until
// NULL is given. They are for a program, on its main thread.
void file_watch_opening(const char *path);
bool file_was_opened(void);
// From now `see` hears of each file that file_open opens, until NULL is given. It too is for a program's main thread.
void file_report_opening(void (*see)(void *context, const char *path), void *context);
// As getc, for a stream that only one thread uses.
int file_read_byte(FILE *stream);
bool file_is_terminal(FILE *stream);
bool file_make_executable(FILE *stream);
// Deletes a link, not what it leads to.
bool file_delete(const char *path);
