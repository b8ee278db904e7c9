// A rig: all that an entity has to do with animation. Most entities have none. One may play sequences on a cast of
// entities (animator.h), be a mesh that follows bones (skin.h), or play whole shapes (morph.h).
//
// A program may free or move any bone, so rigs point at each other's rigs, which are counted and outlast their entities.
#pragma once

#include "core/scene/clip.h"
#include "core/scene/entity.h"
#include "core/scene/playback.h"

typedef ARRAY(struct Rig *) RigList; // a reference to each; NULL for one that a copy left behind

// A stretch of a clip.
typedef struct {
    Clip *clip;
    float first, length;
    char *name; // or NULL
} Sequence;

typedef struct Rig {
    int32_t references; // its entity's, and those of lists
    Entity *entity;     // NULL once that is freed

    KeyList keys; // that wait to be made into a sequence

    bool is_animator;
    RigList cast;
    ARRAY(Sequence) sequences;
    int32_t sequence;
    Playback playback;      // of that sequence, or of the mesh's shapes
    ARRAY(Quat) blend_from; // by track

    RigList bones; // one for each of its mesh's

    int32_t first_shape; // of those being played
    ARRAY(struct MorphVertex) blend_from_shape;

    int32_t ragdoll;     // the handle of the last one that was made with it as a bone
    int32_t ridden_part; // of that ragdoll, from 1, if it is a loose piece that has no part of its own
    Pose seat;           // on that part
    // While a ragdoll places the entity, animation goes on in `animated`.
    bool is_held;
    Placement animated;

    struct Rig *copy; // scratch, NULL between uses
    int32_t place;    // scratch, 0 between uses
} Rig;

// The entity's rig, made if need be. NULL without memory.
Rig *rig_of(Entity *entity);
// For an entity that is being freed.
void rig_detach(Entity *entity);
// Adds an entity to a list. False without memory.
bool rig_list_add(RigList *list, Entity *entity);
// Gives a copy of a subtree the rigs of the original, stopped. False without memory.
bool rigs_copy(Entity *original, Entity *copy);

static inline Entity *rig_list_entity(const RigList *list, int32_t index) {
    return list->items[index] ? list->items[index]->entity : NULL;
}

// Its local placement as animation has it.
static inline const Placement *entity_animated_placement(const Entity *entity) {
    return entity->rig && entity->rig->is_held ? &entity->rig->animated : &entity->local;
}
