// The folders that come with the program. They are found from the executable, so an installation can be moved.
#pragma once

#include "core/os/file.h"

// `installed` is its path under share/, and `name` its name in the checkout. False if it is in neither place.
bool installed_folder(const char *installed, const char *name, char folder[PATH_CAPACITY]);
