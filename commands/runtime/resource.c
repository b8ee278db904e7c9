// The list of what the running program has open.
#include "commands/runtime/resource.h"

static Resource *newest;

int32_t resource_add(Resource *resource, HandleKind kind, const char *(*destroy)(Resource *resource)) {
    *resource = (Resource){.older = newest, .handle = command_new_handle(kind, resource, 0), .destroy = destroy};
    if (resource->handle == 0) {
        destroy(resource);
        return 0;
    }
    if (newest)
        newest->newer = resource;
    newest = resource;
    return resource->handle;
}

const char *resource_free(Resource *resource) {
    if (resource->older)
        resource->older->newer = resource->newer;
    if (resource->newer)
        resource->newer->older = resource->older;
    else
        newest = resource->older;
    handle_free(resource->handle);
    return resource->destroy(resource);
}

Resource *resource_newest(void) {
    return newest;
}
