// Makes one file from a player and a bundle. Whatever is false here has printed why.
#pragma once

#include "commands/tools/bundle/bundle.h"

typedef enum { TARGET_WINDOWS, TARGET_LINUX, TARGET_WEB, TARGET_COUNT } Target;

typedef struct {
    const char *tool, *output;
    Target target;
    ByteArray player, icon;
    Bundle bundle;
    int64_t output_size; // once it is written
} Packer;

// Checks that the output would replace nothing but an earlier one, and reads the player. packer_free is due either way.
bool packer_begin(Packer *packer, const char *tool, Target target, const char *output);
bool packer_add_bytes(Packer *packer, const char *name, const void *bytes, size_t size);
bool packer_add_file(Packer *packer, const char *name, const char *path);
// The face of the default font and the viewer, or else all that LoadFont may choose.
bool packer_add_fonts(Packer *packer, bool adds_all);
bool packer_set_icon(Packer *packer, const char *png);
bool packer_write(Packer *packer);
void packer_free(Packer *packer);

// Whether a packer wrote this file.
bool packer_made(const char *path);
// Prints "tumble TOOL: " and a line, and returns false.
__attribute__((format(printf, 2, 3))) bool packer_say(const Packer *packer, const char *format, ...);
