// A world's ragdolls. The engine knows only their bodies and joints; this list is what their handles name. A snapshot
// keeps a copy of it, so that ragdoll handles come and go with the bodies' handles.
#pragma once

#include "core/base/array.h"

struct PhysicsWorld;

enum { RAGDOLL_PART_COUNT = 13 };

// All handles. Any of the parts may have been freed since.
typedef struct Ragdoll {
    int32_t handle; // 0 for a free slot
    int32_t bodies[RAGDOLL_PART_COUNT], joints[RAGDOLL_PART_COUNT], entities[RAGDOLL_PART_COUNT];
} Ragdoll;

typedef ARRAY(Ragdoll) RagdollArray;

void ragdoll_free_entities(const Ragdoll *ragdoll);
// Frees the handles, the entities and the list, when the world goes.
void ragdolls_free(struct PhysicsWorld *world);
// Replaces `to`, which ARRAY_FREE frees, with a copy. False without memory, and then it is unchanged.
bool ragdolls_copy(RagdollArray *to, const RagdollArray *from);
// Makes the handles of an earlier copy valid again, and frees later ones with their entities. False without memory.
bool ragdolls_restore(struct PhysicsWorld *world, const RagdollArray *saved);
