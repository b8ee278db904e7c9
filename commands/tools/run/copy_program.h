// Copies a program together with the files that it includes or names.
#pragma once

#include <stdbool.h>

// Makes the folder if need be. A file that is there already is never overwritten: unless it is the same as ours,
// nothing is copied. False after printing why.
bool cli_copy_program(const char *program, const char *folder);
