// What the commands do for the bodies and shapes that breaking makes: handles, the list of pieces, and entities.
#pragma once

#include "core/base/array.h"

// Handles. The entity shows only while the body is there, whichever snapshot is restored.
typedef struct {
    int32_t body, entity;
    bool is_piece; // and so the entity was made for it
} BrokenLook;

typedef struct {
    IntArray latest;     // the handles of the pieces that PhysicsPiece gives
    uint32_t event_list; // the world's, plus 1, if a step made them
    bool is_in_blast;    // so the pieces of all that breaks are listed together
    bool has_blasted;    // something has broken in that blast
    ARRAY(BrokenLook) looks;
    int32_t swept_count; // how many looks were left when those without an entity were last dropped
} PhysicsPieces;

struct PhysicsWorld;

// Has the engine tell of what breaks.
void pieces_watch(struct PhysicsWorld *world);
// Before and after a command that may break several bodies.
static inline void pieces_set_in_blast(PhysicsPieces *pieces, bool is_in_blast) {
    pieces->is_in_blast = is_in_blast;
    pieces->has_blasted = false;
}

// After a snapshot has been restored.
void pieces_restore(struct PhysicsWorld *world);
// Frees the pieces' entities too. Their links must have been cleared.
void pieces_free(struct PhysicsWorld *world);
