// The files that a packed program or a replay's page carries, as bytes to put after a player:
//
//   varint kind, string name, string folder, string start, varint count
//   for each file: string name, varint size, u64 hash, block of zlib data
//   u64 size of all the above, u64 its hash, BUNDLE_MARK
//
// A bundle only ever meets the player that it was packed with, so the format has no version.
#pragma once

#include "core/os/file.h"
#include "core/replay/bytes.h"

#define BUNDLE_MARK "TUMBPACK"
// Where things lie in a bundle.
#define BUNDLE_FILES "files/"
#define BUNDLE_FONTS "fonts"
#define BUNDLE_ICON "icon.png"

enum { BUNDLE_FILE_LIMIT = 50000, BUNDLE_MEGABYTE_LIMIT = 200, BUNDLE_NAME_SIZE = 128, BUNDLE_TRAILER_SIZE = 24 };

typedef enum { BUNDLE_PROGRAM, BUNDLE_LOG } BundleKind;

typedef struct {
    char *name; // with forward slashes; a folder's ends in one
    int32_t size;
    uint64_t hash;
    ByteArray deflated;
} BundleFile;

// A zeroed one is empty.
typedef struct {
    BundleKind kind;
    char name[BUNDLE_NAME_SIZE];   // for a title
    char folder[BUNDLE_NAME_SIZE]; // the name of the one that it is unpacked into
    char start[PATH_CAPACITY];     // the program or the log, among the files
    ARRAY(BundleFile) files;
    int64_t total_size;
} Bundle;

// Whether it stays inside the folder that it is unpacked into, on every system.
bool bundle_name_is_safe(const char *name);
// Whether the limits leave room for one more file of this size.
bool bundle_has_room(const Bundle *bundle, int64_t size);
// False without memory.
bool bundle_add(Bundle *bundle, const char *name, const void *bytes, size_t size);
void bundle_write(const Bundle *bundle, ByteWriter *writer);

// From the end of a file, into an empty bundle, which is to be freed either way. False if there is none, or it is
// damaged, or there is no memory.
bool bundle_read(Bundle *bundle, FILE *stream);
bool bundle_inflate(const BundleFile *file, ByteArray *bytes);
void bundle_free(Bundle *bundle);
