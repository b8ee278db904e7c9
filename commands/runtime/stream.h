// An open file.
#pragma once

#include <stdio.h>

#include "commands/runtime/resource.h"

typedef struct Stream Stream;

// Returns how many bytes there were.
size_t stream_read(Stream *stream, void *bytes, size_t size);
// False after refusing the running command.
bool stream_write(Stream *stream, const void *bytes, size_t size);
// A file that WriteFile is replacing keeps its old contents until it is closed. A program that names it again before
// then expects the new ones, so every file command calls this first.
void streams_publish(const char *path);
