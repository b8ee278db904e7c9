// All that the commands which only BASIC has remember. runtime_end frees what it holds and overwrites it whole.
#pragma once

#include "commands/runtime/resource.h"
#include "core/base/array.h"
#include "core/os/file.h"

typedef struct {
    Resource *newest_resource;
    struct Stream *writers;
    ByteArray command_line;
    int32_t random_state;
    char program_folder[PATH_CAPACITY];
    char write_problem[512];
} RuntimeState;

extern RuntimeState runtime;
