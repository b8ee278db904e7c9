// The names of bodies, shapes, joints and layers. A name's number is its slot plus 1, and 0 is the empty name.
#pragma once

#include "core/dynamics/body.h"

enum { NAME_SIZE = 128 };

// The numbers are stored in files.
typedef enum { NAMED_BODY, NAMED_SHAPE, NAMED_JOINT, NAMED_LAYER, NAMED_KIND_COUNT } NamedKind;

// A free slot is empty. Names of one kind that hash alike form a ring, with the oldest owner's first.
typedef struct {
    char text[NAME_SIZE];
    int32_t owner;
    uint32_t serial; // the owner's
    int32_t previous, next;
} NameSlot;

int32_t named_count(const World *world, NamedKind kind);
// Where the name of an object is kept, or NULL if its slot is free.
int32_t *named_slot(const World *world, NamedKind kind, int32_t id);
// "" frees the name. The text is shorter than NAME_SIZE. False without memory, and then nothing has changed.
bool world_set_name(World *world, NamedKind kind, int32_t id, const char *text);
// The oldest of a kind that has this name in any letter case, or NO_ID.
int32_t world_find_named(const World *world, NamedKind kind, const char *text);
