// Why a file could not be read or written. The commands turn this into a message.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    TROUBLE_NONE,
    TROUBLE_MEMORY,
    TROUBLE_SYSTEM,     // `number` is errno
    TROUBLE_NOT_A_FILE, // a folder or a device is in the way
    TROUBLE_READ_ONLY,
    TROUBLE_IN_USE,      // a log is being written to it
    TROUBLE_FOREIGN,     // not one of our files
    TROUBLE_OTHER_KIND,  // a log where a saved world is wanted, or the reverse
    TROUBLE_TOO_NEW,     // `number` is the format version
    TROUBLE_NEW_COMMAND, // `number` is the log number of a command that this release lacks, or has in a shorter form
    TROUBLE_TOO_BIG,
    TROUBLE_CUT,      // `number` is the offset of the chunk that is not whole
    TROUBLE_CHECKSUM, // `number` is the offset of the chunk that fails it
    TROUBLE_INVALID,  // the checksums hold, but `part` makes no sense
} TroubleKind;

typedef struct {
    TroubleKind kind;
    int64_t number;
    const char *part, *field; // static strings, or NULL
} Trouble;

// These keep the first trouble, and return false.
static inline bool trouble_set(Trouble *trouble, TroubleKind kind, int64_t number) {
    if (trouble->kind == TROUBLE_NONE)
        *trouble = (Trouble){.kind = kind, .number = number};
    return false;
}

static inline bool trouble_memory(Trouble *trouble) {
    return trouble_set(trouble, TROUBLE_MEMORY, 0);
}

static inline bool trouble_invalid(Trouble *trouble, const char *part, const char *field) {
    if (trouble->kind == TROUBLE_NONE)
        *trouble = (Trouble){.kind = TROUBLE_INVALID, .part = part, .field = field};
    return false;
}
