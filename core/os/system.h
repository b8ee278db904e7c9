// What each system's folder gives the portable files of core/os, beyond the public headers. Whatever fails sets errno.
#pragma once

#include "core/os/file.h"

// The characters that may part the folders of a path.
extern const char system_separators[];

typedef enum {
    OPEN_READ,
    OPEN_UPDATE,  // to read and write what is there
    OPEN_EMPTIED, // the same, after emptying it
    OPEN_WRITE,   // only to write, so that a pipe sees when its reader has gone
} OpenMode;

// The file must exist. It never takes the place of a closed standard stream, and may be renamed while it is open.
FILE *system_open(const char *path, OpenMode mode);
// A new file to read and write, or EEXIST. It gets the permissions and owner of `model`, if that exists.
FILE *system_create(const char *path, const char *model);
// Replaces `to` in one step.
bool system_rename(const char *from, const char *to);
// Returns once what has been flushed would outlast a power cut.
bool system_reach_disk(FILE *stream);
// The most bytes that this process may give a file.
int64_t system_file_size_limit(void);

// A claim tells every stream of every process that a file is in use. It bars nothing, and ends with its process.
typedef enum { CLAIM_PART, CLAIM_LOG } Claim;
// For a stream that can write. EAGAIN if another stream has the claim; any other error if the disk has no claims.
bool system_claim(FILE *stream, Claim claim);
void system_drop_claim(FILE *stream, Claim claim);
bool system_is_claimed(const char *path, Claim claim);
