// The only folder that a fuzzed program can reach.
#pragma once

#include <stdbool.h>

#include "core/base/value.h"

enum { SCRATCH_PATH_SIZE = 512 };

typedef struct {
    char text[SCRATCH_PATH_SIZE];
} ScratchPath;

// Leaves the folder there and empty.
void scratch_clear(void);
// A name's path in the folder, or "" if it might lead out.
ScratchPath scratch_path(StringView name);
// Saves a source file there. False, and nothing saved, if one of its Includes might lead out.
bool scratch_save_source(const char *name, StringView source);
