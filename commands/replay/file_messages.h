// Words for what went wrong with a log or a saved world.
#pragma once

#include "core/base/value.h"
#include "core/replay/container.h"

typedef struct {
    char text[700];
} FileMessage;

typedef enum { FILE_READING, FILE_WRITING } FileUse;

// A sentence that names the file, without a full stop.
FileMessage file_message(const char *path, ContainerKind kind, FileUse use, Trouble trouble);
// Refuses the running command with it. Returns 0.
int32_t file_fail(const char *path, ContainerKind kind, FileUse use, Trouble trouble);
// The path for a command's `file` argument, for memory_free. NULL after command_fail.
char *file_argument(StringView file);
