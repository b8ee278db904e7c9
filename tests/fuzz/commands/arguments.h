// Arguments made up from a command's declaration: mostly usual, often extreme, sometimes to be refused.
#pragma once

#include "commands/table.h"
#include "tests/fuzz/commands/input.h"

// Fills in all of the command's arguments. A file is always in a scratch folder.
void choose_arguments(Input *input, const CommandInfo *command, Value *arguments);
const char *scratch_file(int32_t which);
void remove_scratch_files(void);
