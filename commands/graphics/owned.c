#include "commands/graphics/owned.h"

static bool make_room(IntArray *handles) {
    if (handles->count < handles->capacity)
        return true;
    int32_t live = 0;
    for (int32_t i = 0; i < handles->count; i++)
        if (handle_find(handles->items[i]).object)
            handles->items[live++] = handles->items[i];
    handles->count = live;
    return ARRAY_RESERVE(handles, 2 * (int64_t)live + 1);
}

int32_t owned_add(Owned *owned, void *object) {
    if (!object)
        return command_fail_memory();
    int32_t handle = make_room(&owned->handles) ? command_new_handle(owned->kind, object, 0) : command_fail_memory();
    if (handle)
        ARRAY_PUSH_RESERVED(&owned->handles, handle);
    else
        owned->destroy(object);
    return handle;
}

void owned_free(Owned *owned, int32_t handle) {
    if (handle != 0 && handle_issued_kind(handle) != (int32_t)owned->kind) {
        command_fail("%d is not %s", handle, owned->noun);
        return;
    }
    void *object = handle_find(handle).object;
    handle_free(handle);
    if (object)
        owned->destroy(object);
}

void owned_free_all(Owned *owned) {
    for (int32_t i = 0; i < owned->handles.count; i++)
        owned_free(owned, owned->handles.items[i]);
    ARRAY_FREE(&owned->handles);
}
