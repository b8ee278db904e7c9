// How the reading of a picture, sound, font or model went. Paths are the system's own: Blitz-style lookup is the
// caller's.
#pragma once

#include "core/base/array.h"

typedef enum { LOAD_DONE, LOAD_REFUSED, LOAD_NO_MEMORY } LoadStatus;

typedef struct {
    LoadStatus status;
    // What is wrong, to follow the file's name: "does not exist". A file that loaded has one if part of it is missing.
    char fault[252];
} LoadResult;

#define LOADED ((LoadResult){.status = LOAD_DONE})
#define LOADED_IN_PART ((LoadResult){LOAD_DONE, "is cut short, so its end is missing"})
#define LOAD_LACKS_PIXELS ((LoadResult){LOAD_REFUSED, "is damaged or cut short: some of its pixels are missing"})
#define LOAD_LACKS_MEMORY ((LoadResult){.status = LOAD_NO_MEMORY})

__attribute__((format(printf, 1, 2))) LoadResult load_refuse(const char *format, ...);
// With the words of the library that could not read it.
LoadResult load_refuse_damaged(const char *library_message);

// Whether it is an ordinary file that can be read, and is neither empty nor over 2 GB. `size` may be NULL.
LoadResult load_check_file(const char *path, int32_t *size);
// Into an empty array, which is to be freed either way.
LoadResult load_bytes(ByteArray *bytes, const char *path);

static inline uint32_t load_little_endian(const uint8_t *bytes, int32_t size) {
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

static inline uint32_t load_big_endian(const uint8_t *bytes, int32_t size) {
    uint32_t value = 0;
    for (int32_t i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}
