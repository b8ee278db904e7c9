// The list of what the running program has open.
#include "commands/runtime/resource.h"

#include "commands/runtime/state.h"

int32_t resource_add(Resource *resource, HandleKind kind, const char *(*destroy)(Resource *resource)) {
    *resource = (Resource){
        .older = runtime.newest_resource, .handle = command_new_handle(kind, resource, 0), .destroy = destroy};
    if (resource->handle == 0) {
        destroy(resource);
        return 0;
    }
    if (runtime.newest_resource)
        runtime.newest_resource->newer = resource;
    runtime.newest_resource = resource;
    return resource->handle;
}

const char *resource_free(Resource *resource) {
    if (resource->older)
        resource->older->newer = resource->newer;
    if (resource->newer)
        resource->newer->older = resource->older;
    else
        runtime.newest_resource = resource->older;
    handle_free(resource->handle);
    return resource->destroy(resource);
}
