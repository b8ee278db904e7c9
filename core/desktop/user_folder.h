// The folder in which the desktop lets Tumble keep things for its user.
#pragma once

#include "core/os/file.h"

// A file's path in it. The folder is made if need be. False if there can be none.
bool user_folder_path(const char *name, char path[PATH_CAPACITY]);
