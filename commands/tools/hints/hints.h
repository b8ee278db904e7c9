// Notices a running program that is legal but plainly not doing what its author meant, and says so on stderr. It only
// looks, so no result depends on it.
#pragma once

#include "core/basic/basic.h"

typedef struct Hints Hints;

// Call before basic_run. The program's commands must be all_commands, in order. NULL without memory, and then the
// program runs unwatched.
Hints *hints_begin(BasicProgram *program);
// Takes NULL too.
void hints_end(Hints *hints);
