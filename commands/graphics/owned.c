#include "commands/graphics/owned.h"

#include "commands/table.h"

static bool make_room(Owned *owned) {
    if (owned->count < owned->capacity)
        return true;
    int32_t live = 0;
    for (int32_t i = 0; i < owned->count; i++)
        if (handle_find(owned->items[i].handle).object)
            owned->items[live++] = owned->items[i];
    owned->count = live;
    return ARRAY_RESERVE(owned, 2 * (int64_t)live + 1);
}

int32_t owned_add(Owned *owned, const OwnedKind *kind, void *object) {
    if (!object)
        return command_fail_memory();
    int32_t handle = make_room(owned) ? command_new_handle(kind->kind, object, 0) : command_fail_memory();
    if (handle)
        ARRAY_PUSH_RESERVED(owned, (OwnedHandle){handle, kind});
    else
        kind->destroy(object);
    return handle;
}

void owned_free(const OwnedKind *kind, int32_t handle) {
    if (handle != 0 && handle_issued_kind(handle) != (int32_t)kind->kind) {
        command_fail("%d is not %s", handle, kinds[kind->kind].noun);
        return;
    }
    void *object = handle_find(handle).object;
    handle_free(handle);
    if (object)
        kind->destroy(object);
}

void owned_free_all(Owned *owned) {
    for (int32_t i = 0; i < owned->count; i++)
        owned_free(owned->items[i].kind, owned->items[i].handle);
    ARRAY_FREE(owned);
}
