// Keeps a world's list of ragdolls and their handles in step.
#include <string.h>

#include "commands/physics/link.h"
#include "commands/physics/ragdoll/figure.h"
#include "commands/physics/ragdoll/puppet.h"
#include "tumble/scene.h"

void ragdoll_free_entities(const Ragdoll *ragdoll) {
    if (ragdoll->model)
        puppet_let_go(ragdoll);
    for (int32_t part = ragdoll->part_count - 1; !ragdoll->model && part >= 0; part--)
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
    id_set_free(&world->ragdoll_slots);
}

bool ragdolls_copy(RagdollArray *to, const RagdollArray *from) {
    if (!ARRAY_RESIZE(to, from->count))
        return false;
    if (from->count > 0)
        memcpy(to->items, from->items, (size_t)from->count * sizeof *from->items);
    return true;
}

// Gives a figure's parts the entities that they had a moment ago, or else new ones, where the saved ones have gone.
static bool dress_figure(PhysicsWorld *world, Ragdoll *ragdoll, const Ragdoll *before) {
    for (int32_t part = 0; part < ragdoll->part_count; part++) {
        HandleTarget body = handle_find(ragdoll->bodies[part]);
        if (body.kind == KIND_NONE || handle_find(ragdoll->entities[part]).kind != KIND_NONE)
            continue;
        bool has_one = before && handle_find(before->entities[part]).kind != KIND_NONE;
        ragdoll->entities[part] = has_one ? before->entities[part] : figure_make_entity(part, ragdoll->height);
        Entity *entity = handle_find(ragdoll->entities[part]).object;
        if (!entity || (!entity->body && !link_entity_of(world, body.index) && !link_set(world, body.index, entity)))
            return false;
        link_move_entity(world, body.index);
    }
    return true;
}

bool ragdolls_restore(PhysicsWorld *world, const RagdollArray *saved) {
    RagdollArray *ragdolls = &world->ragdolls;
    if (!ARRAY_RESERVE(ragdolls, saved->count) || !id_set_reserve(&world->ragdoll_slots, saved->count))
        return false;
    free_handles(ragdolls, saved);
    id_set_clear(&world->ragdoll_slots);
    bool is_whole = true;
    for (int32_t i = 0; i < saved->count; i++) {
        Ragdoll ragdoll = saved->items[i];
        bool is_kept = i < ragdolls->count && ragdolls->items[i].handle == ragdoll.handle;
        if (ragdoll.handle) {
            id_set_add(&world->ragdoll_slots, i);
            is_whole &= handle_rebind(ragdoll.handle, world, i) &&
                        (ragdoll.model || dress_figure(world, &ragdoll, is_kept ? &ragdolls->items[i] : NULL));
        }
        ragdolls->items[i] = ragdoll;
    }
    ragdolls->count = saved->count;
    puppets_after_step(world);
    return is_whole;
}
