// An open file.
#pragma once

#include <stdio.h>

#include "commands/runtime/resource.h"

typedef struct Stream Stream;

// Returns how many bytes there were.
size_t stream_read(Stream *stream, void *bytes, size_t size);
// False after refusing the running command.
bool stream_write(Stream *stream, const void *bytes, size_t size);
