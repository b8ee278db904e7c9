// Turns any text into a name that BASIC allows for a variable.
#pragma once

#include "commands/graphics/levels/scene_line.h"

// Whether it is a keyword, a command or a constant.
bool variable_is_reserved(const char *name);
// Each run of other characters becomes one underscore, and `noun` is added where the rest would not do. Returns the
// length, which leaves room for a number.
size_t variable_spell(const char *wish, const char *noun, char name[VARIABLE_SIZE]);
