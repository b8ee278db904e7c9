// A world's ragdolls. The engine knows only their bodies and joints; this list is what their handles name. A snapshot
// keeps a copy of it, so that ragdoll handles come and go with the bodies' handles.
#pragma once

#include "core/base/array.h"
#include "core/base/rotation.h"

struct PhysicsWorld;

enum { FIGURE_PART_COUNT = 13, RAGDOLL_PART_LIMIT = 32 };

// In metres from the origin. A model is not followed beyond this, so that the commands which place its parts never refuse.
#define RAGDOLL_RANGE 100000.0f

// False for one that is not a number.
static inline bool ragdoll_can_reach(Pose pose) {
    return vec3_length(pose.position) <= RAGDOLL_RANGE && quat_dot(pose.rotation, pose.rotation) > 0.5f;
}

// What a part needs in order to follow a bone.
typedef struct {
    int32_t parent;    // an earlier part; the first has none
    Quat rest;         // in its parent's axes, when the joint was made
    float hertz;       // of its muscle at half strength,
    float damping;     // which is then critical for all that hangs from it,
    float torque;      // and may use this much
    Pose recover_from; // relative to its parent, or for the first in the world
} RagdollMuscle;

// The ints that are not counts are handles. Any of the parts may have been freed since.
typedef struct Ragdoll {
    int32_t handle; // 0 for a free slot
    int32_t part_count;
    int32_t bodies[RAGDOLL_PART_LIMIT], joints[RAGDOLL_PART_LIMIT];
    int32_t entities[RAGDOLL_PART_LIMIT]; // a figure's own, or a model's bones
    float height, mass;

    // The rest is for one that was made from a model.
    int32_t model;
    float drive;
    float recovery;  // from 0 to 1, as it blends back into the animation at full drive
    int32_t carrier; // the body that the model rides on, and which its parts ignore
    int32_t harness; // a motor joint that holds up the first part while the muscles are in use
    Pose harness_origin;
    Vec3 last_target; // of the first part
    RagdollMuscle muscles[RAGDOLL_PART_LIMIT];
} Ragdoll;

typedef ARRAY(Ragdoll) RagdollArray;

// Frees a figure's entities, or gives a model its bones back.
void ragdoll_free_entities(const Ragdoll *ragdoll);
// Frees the handles, the entities and the list, when the world goes.
void ragdolls_free(struct PhysicsWorld *world);
// Replaces `to`, which ARRAY_FREE frees, with a copy. False without memory, and then it is unchanged.
bool ragdolls_copy(RagdollArray *to, const RagdollArray *from);
// Makes the handles of an earlier copy valid again, with their entities, and frees later ones. False without memory.
bool ragdolls_restore(struct PhysicsWorld *world, const RagdollArray *saved);
