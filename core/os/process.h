// This process.
#pragma once

#include "core/os/file.h"

// For a program's main function. A closed standard stream then stays one that fails, whatever is opened later, and
// passing the limit on a file's size is a failed write.
void process_prepare(void);

int64_t process_id(void);
// The program's own file.
bool process_executable(char path[PATH_CAPACITY]);
// Sets what getenv gives, or removes it if `value` is NULL. False without memory.
bool process_set_variable(const char *name, const char *value);
