// Finds the command that an unknown name means, where it uses an everyday word, or another engine's, for ours.
#pragma once

#include "core/basic/compiler/compiler.h"

// NULL if there is none.
const BasicCommand *synonyms_find_command(Compiler *compiler, const char *name);
