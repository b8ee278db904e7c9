// This process.
#pragma once

#include "core/os/file.h"

int64_t process_id(void);
// The program's own file.
bool process_executable(char path[PATH_CAPACITY]);
// Sets what getenv gives, or removes it if `value` is NULL. False without memory.
bool process_set_variable(const char *name, const char *value);
