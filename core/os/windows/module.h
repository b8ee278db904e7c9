// The .exe or DLL that this code is in.
#pragma once

#include "core/os/file.h"

// Whether there is a file of this name in its folder.
bool module_find_beside(const char *name, char path[PATH_CAPACITY]);
bool module_is_program(void);
