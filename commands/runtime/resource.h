// Banks, files and folders. Each starts with a Resource, which lists it so that the end of the program can free it.
#pragma once

#include "commands/command.h"

typedef struct Resource {
    struct Resource *older, *newer;
    int32_t handle;
    // Frees the whole object. Returns NULL, or a message if what was written to it has been lost.
    const char *(*destroy)(struct Resource *resource);
} Resource;

// Returns its new handle, or destroys it and returns 0 after refusing the running command.
int32_t resource_add(Resource *resource, HandleKind kind, const char *(*destroy)(Resource *resource));
// Returns what `destroy` does.
const char *resource_free(Resource *resource);
