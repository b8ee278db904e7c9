// Saving a file so that it is either whole or as it was, whatever happens half way.
#pragma once

#include <stddef.h>

#include "core/base/trouble.h"

// Writes a temporary file beside `path` and renames it. A symbolic link is followed, and permissions are kept.
bool atomic_file_write(const char *path, const void *bytes, size_t size, Trouble *trouble);
