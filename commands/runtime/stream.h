// An open file.
#pragma once

#include <stdio.h>

#include "commands/runtime/bytes.h"
#include "commands/runtime/resource.h"
#include "core/base/array.h"
#include "core/os/save.h"

typedef struct Stream Stream;
struct Stream {
    Resource resource;
    FILE *file;
    char *path;
    Save *save; // NULL if it was opened only to read
    bool was_writing, has_failed;
    bool has_left_start;
    uint8_t utf16_mark[2]; // zero unless ReadLine has met one
    ByteArray line;
    Stream *next_writer;
};

// Its file, made ready to be read.
FILE *stream_for_reading(Stream *stream);
// Returns how many bytes there were.
size_t stream_read(Stream *stream, void *bytes, size_t size);
// False after refusing the running command.
bool stream_write(Stream *stream, const void *bytes, size_t size);
// One of `size` bytes. Past the end it is 0.
Number stream_read_number(Stream *stream, int32_t size);
bool stream_write_number(Stream *stream, int32_t size, Number number);
// A file that WriteFile is replacing keeps its old contents until it is closed. A program that names it again before
// then expects the new ones, so every file command calls this first.
void streams_publish(const char *path);
