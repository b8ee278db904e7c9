// Puts a bundle's files on the disk, where the program can read and change them as it does any others.
#pragma once

#include "commands/tools/bundle/bundle.h"

// Into a folder that exists, whose path ends in a slash. A file that is missing is written. One that an earlier version
// of the bundle left there is replaced or removed, unless it has been changed since. False after printing why not.
bool bundle_unpack(const Bundle *bundle, const char *folder);
