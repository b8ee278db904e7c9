// Finds the files that a program needs. Whatever is false here has printed why.
#pragma once

#include "commands/tools/bundle/packer.h"
#include "core/base/key_map.h"
#include "core/basic/basic.h"

typedef struct {
    char *place;    // where the program will look for it: absolute, without "." or ".."; a folder's ends in a slash
    char *source;   // where it is; NULL for a folder, and for a converted model
    ByteArray made; // the converted model
} Needed;

// Zeroed at first, but for the packer.
typedef struct {
    const Packer *packer;
    ARRAY(Needed) needed; // the program itself is the first
    KeyMap places;
    bool has_failed;
} Gathering;

// Its sources, and the files and folders that its strings name.
bool gather_program(Gathering *gathering, const BasicProgram *program);
// A file, or all that is in a folder but for hidden files and packed programs.
bool gather_path(Gathering *gathering, const char *path);
void gathering_free(Gathering *gathering);

// For the files that name others. `source` is NULL for a folder. The result is NULL if it was there already, or after a
// failure, and lasts until the next call.
Needed *gather_at(Gathering *gathering, const char *place, const char *source);
