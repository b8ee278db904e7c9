#include "core/scene/rig.h"

Rig *rig_of(Entity *entity) {
    if (!entity->rig && (entity->rig = memory_allocate(sizeof *entity->rig)))
        *entity->rig = (Rig){.references = 1, .entity = entity};
    return entity->rig;
}

static void release(Rig *rig) {
    if (rig && --rig->references == 0)
        memory_free(rig);
}

static void free_list(RigList *list) {
    for (int32_t i = 0; i < list->count; i++)
        release(list->items[i]);
    ARRAY_FREE(list);
}

void rig_detach(Entity *entity) {
    Rig *rig = entity->rig;
    if (!rig)
        return;
    for (int32_t i = 0; i < rig->sequences.count; i++) {
        clip_release(rig->sequences.items[i].clip);
        memory_free(rig->sequences.items[i].name);
    }
    ARRAY_FREE(&rig->sequences);
    ARRAY_FREE(&rig->keys);
    ARRAY_FREE(&rig->blend_from);
    ARRAY_FREE(&rig->blend_from_shape);
    free_list(&rig->cast);
    free_list(&rig->bones);
    rig->entity = NULL;
    entity->rig = NULL;
    release(rig);
}

bool rig_list_add(RigList *list, Entity *entity) {
    Rig *rig = rig_of(entity);
    if (!rig || !ARRAY_PUSH(list, rig))
        return false;
    rig->references++;
    return true;
}

static bool copy_list(RigList *to, const RigList *from) {
    if (!ARRAY_RESERVE(to, from->count))
        return false;
    for (int32_t i = 0; i < from->count; i++) {
        Rig *copy = from->items[i] ? from->items[i]->copy : NULL;
        ARRAY_PUSH_RESERVED(to, copy);
        if (copy)
            copy->references++;
    }
    return true;
}

static bool copy_contents(Rig *to, const Rig *from) {
    to->is_animator = from->is_animator;
    if (from->is_held)
        to->entity->local = from->animated;
    if (!copy_list(&to->cast, &from->cast) || !copy_list(&to->bones, &from->bones) ||
        !ARRAY_RESERVE(&to->sequences, from->sequences.count))
        return false;
    for (int32_t i = 0; i < from->sequences.count; i++) {
        Sequence sequence = from->sequences.items[i];
        if (sequence.name && !(sequence.name = memory_duplicate_string(sequence.name)))
            return false;
        sequence.clip->references++;
        ARRAY_PUSH_RESERVED(&to->sequences, sequence);
    }
    return true;
}

bool rigs_copy(Entity *original, Entity *copy) {
    bool worked = true;
    for (Entity *from = original, *to = copy; worked && from && to;
         from = entity_next(from, original), to = entity_next(to, copy))
        if (from->rig)
            worked = (from->rig->copy = rig_of(to)) != NULL;
    for (Entity *from = original; worked && from; from = entity_next(from, original))
        if (from->rig)
            worked = copy_contents(from->rig->copy, from->rig);
    for (Entity *from = original; from; from = entity_next(from, original))
        if (from->rig)
            from->rig->copy = NULL;
    return worked;
}
