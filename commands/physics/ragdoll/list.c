// Keeps a world's list of ragdolls and their handles in step.
#include <string.h>

#include "commands/physics/ragdoll/ragdoll.h"
#include "commands/physics/world.h"
#include "tumble/scene.h"

void ragdoll_free_entities(const Ragdoll *ragdoll) {
    for (int32_t part = RAGDOLL_PART_COUNT - 1; part >= 0; part--)
        if (handle_find(ragdoll->entities[part]).kind != KIND_NONE)
            FreeEntity(ragdoll->entities[part]);
}

// Frees every handle, and the entities of the ragdolls that are not among those `kept`.
static void free_handles(const RagdollArray *ragdolls, const RagdollArray *kept) {
    for (int32_t i = 0; i < ragdolls->count; i++) {
        if (i >= kept->count || kept->items[i].handle != ragdolls->items[i].handle)
            ragdoll_free_entities(&ragdolls->items[i]);
        handle_free(ragdolls->items[i].handle);
    }
}

void ragdolls_free(PhysicsWorld *world) {
    free_handles(&world->ragdolls, &(RagdollArray){0});
    ARRAY_FREE(&world->ragdolls);
}

bool ragdolls_copy(RagdollArray *to, const RagdollArray *from) {
    if (!ARRAY_RESIZE(to, from->count))
        return false;
    if (from->count > 0)
        memcpy(to->items, from->items, (size_t)from->count * sizeof *from->items);
    return true;
}

bool ragdolls_restore(PhysicsWorld *world, const RagdollArray *saved) {
    if (!ARRAY_RESERVE(&world->ragdolls, saved->count))
        return false;
    free_handles(&world->ragdolls, saved);
    bool is_whole = ragdolls_copy(&world->ragdolls, saved);
    for (int32_t i = 0; i < saved->count; i++)
        is_whole &= !saved->items[i].handle || handle_rebind(saved->items[i].handle, world, i);
    return is_whole;
}
