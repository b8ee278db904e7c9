#include "tests/fuzz/commands/handles.h"

#include "commands/replay/contents.h"

static HandleList remembered;

void remember_handle(int32_t handle) {
    bool is_new = handle != 0;
    for (int32_t i = 0; i < remembered.count; i++)
        is_new &= remembered.items[i] != handle;
    if (is_new && remembered.count < HANDLE_LIST_LIMIT)
        remembered.items[remembered.count++] = handle;
}

void forget_handles(void) {
    remembered.count = 0;
}

int32_t remembered_handle(int32_t nth) {
    return remembered.count ? remembered.items[nth % remembered.count] : 0;
}

static void add_if_of_kind(int32_t handle, HandleKind kind, HandleList *list) {
    HandleTarget target = handle_find(handle);
    if (target.kind == (int32_t)kinds[kind].base && list->count < HANDLE_LIST_LIMIT &&
        (kind == kinds[kind].base || kind_tests[kind]((Ref){.object = target.object, target.index, target.kind})))
        list->items[list->count++] = handle;
}

static void add_parts(const World *core, HandleKind kind, HandleList *list) {
    HandleKind base = kinds[kind].base;
    for (int32_t id = 0; id < contents_slot_count(core, base); id++)
        if (contents_identity(core, base, id).handle)
            add_if_of_kind(*contents_identity(core, base, id).handle, kind, list);
}

static bool is_part_of_a_world(HandleKind kind) {
    for (int32_t i = 0; i < CONTENT_KIND_COUNT; i++)
        if (content_kinds[i] == kind)
            return true;
    return false;
}

void list_live_handles(HandleKind kind, HandleList *list) {
    HandleKind base = kinds[kind].base;
    list->count = 0;
    for (int32_t i = 0; i < remembered.count; i++) {
        HandleTarget target = handle_find(remembered.items[i]);
        if (!is_part_of_a_world(base))
            add_if_of_kind(remembered.items[i], kind, list);
        else if (target.kind == KIND_WORLD)
            add_parts(((const PhysicsWorld *)target.object)->core, kind, list);
    }
}
