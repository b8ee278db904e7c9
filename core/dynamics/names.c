#include "core/dynamics/names.h"

#include <string.h>

#include "core/base/encoding.h"
#include "core/dynamics/joints/joint.h"

int32_t named_count(const World *world, NamedKind kind) {
    const int32_t counts[] = {world->bodies.count, world->shapes.count, world->joints.count, LAYER_COUNT};
    return counts[kind];
}

int32_t *named_slot(const World *world, NamedKind kind, int32_t id) {
    switch (kind) {
    case NAMED_BODY: return world_body(world, id)->alive ? &world_body(world, id)->name : NULL;
    case NAMED_SHAPE: return world_shape(world, id)->alive ? &world_shape(world, id)->name : NULL;
    case NAMED_JOINT: return world_joint(world, id)->alive ? &world_joint(world, id)->name : NULL;
    default: return (int32_t *)&world->layer_names[id];
    }
}

// Only bodies and joints are looked up by name, so the others need no order.
static uint32_t serial_of(const World *world, NamedKind kind, int32_t id) {
    return kind == NAMED_BODY    ? world_body(world, id)->serial
           : kind == NAMED_JOINT ? world_joint(world, id)->serial
                                 : 0;
}

// FNV-1a, without regard to letter case.
static WideKey key_of(NamedKind kind, const char *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)ascii_lower(*text)) * 0x100000001B3U;
    return (WideKey){hash, kind};
}

// Room in the map is reserved.
static void link_name(World *world, WideKey key, int32_t slot) {
    NameSlot *slots = world->names.items, *name = &slots[slot];
    int32_t oldest = key_map_get_wide(&world->oldest_names, key) - 1;
    name->previous = name->next = slot;
    bool is_oldest = oldest == NO_ID || name->serial < slots[oldest].serial;
    if (is_oldest)
        key_map_set_wide(&world->oldest_names, key, slot + 1);
    if (oldest == NO_ID)
        return;
    name->previous = slots[oldest].previous;
    while (!is_oldest && slots[name->previous].serial > name->serial)
        name->previous = slots[name->previous].previous;
    name->next = slots[name->previous].next;
    slots[name->previous].next = slots[name->next].previous = slot;
}

static void free_name(World *world, NamedKind kind, int32_t slot) {
    NameSlot *slots = world->names.items, *name = &slots[slot];
    WideKey key = key_of(kind, name->text);
    if (name->next == slot)
        key_map_remove_wide(&world->oldest_names, key);
    else if (key_map_get_wide(&world->oldest_names, key) == slot + 1)
        key_map_set_wide(&world->oldest_names, key, name->next + 1);
    slots[name->previous].next = name->next;
    slots[name->next].previous = name->previous;
    *name = (NameSlot){0};
    id_set_remove(&world->name_ids, slot);
}

bool world_set_name(World *world, NamedKind kind, int32_t id, const char *text) {
    int32_t *name = named_slot(world, kind, id);
    if (!*name && !*text)
        return true;
    // Made first, since the text may be another name's.
    NameSlot made = {.owner = id, .serial = serial_of(world, kind, id)};
    memcpy(made.text, text, strnlen(text, NAME_SIZE - 1));
    int32_t slot = *name ? *name - 1 : id_set_lowest_absent(&world->name_ids);
    if (*made.text && (!id_set_reserve(&world->name_ids, slot + 1) ||
                       !key_map_reserve(&world->oldest_names, world->oldest_names.count + 1) ||
                       (slot == world->names.count && !ARRAY_RESIZE(&world->names, slot + 1))))
        return false;
    if (*name)
        free_name(world, kind, slot);
    *name = *made.text ? slot + 1 : 0;
    if (!*name)
        return true;
    world->names.items[slot] = made;
    id_set_add(&world->name_ids, slot);
    link_name(world, key_of(kind, made.text), slot);
    return true;
}

int32_t world_find_named(const World *world, NamedKind kind, const char *text) {
    int32_t oldest = key_map_get_wide(&world->oldest_names, key_of(kind, text)) - 1;
    for (int32_t slot = oldest; slot != NO_ID;) {
        const NameSlot *name = &world->names.items[slot];
        if (ascii_compare_ignoring_case(name->text, text) == 0)
            return name->owner;
        slot = name->next == oldest ? NO_ID : name->next;
    }
    return NO_ID;
}
