// The table of names, and guesses at what a misspelt one was meant to be.
#pragma once

#include "core/basic/compiler/compiler.h"

// The one Name that is spelt so in any letter case; it is added if it is new.
Name *names_find(Compiler *compiler, const char *text, size_t length);
// The Name whose `global` is this field of this Type.
Name *names_find_field(Compiler *compiler, const Type *type, const Name *field);
// Adds the keywords and the host's commands and constants.
void names_add_built_ins(Compiler *compiler);

// How to spell a name if it could stand where the misspelt one does, or else NULL.
typedef const char *NameFilter(const Name *name, const void *context);
// "; did you mean X?" for the nearest name that the filter accepts, or "" if none is near.
const char *names_suggest(Compiler *compiler, const Name *misspelt, NameFilter *filter, const void *context);
