// Divides a model into the parts of a ragdoll by its shape alone, so that it needs no names and may be any creature.
#pragma once

#include "commands/physics/ragdoll/ragdoll.h"
#include "core/scene/rig.h"

enum { LIMB_CORNERS = 26 };

// All in the world, as the model stands.
typedef struct {
    Entity *bone;
    int32_t parent; // an earlier limb; the first has none
    int32_t child_count;
    Pose pose;                  // the bone's
    Vec3 corners[LIMB_CORNERS]; // the farthest of its skin in each of so many directions
    Vec3 middle;                // of its skin
    float length, width;        // from the bone through that middle, and across
} Limb;

// A small piece that is below no limb in the model's tree, and so must be carried by the nearest.
typedef struct {
    Entity *entity;
    int32_t limb;
} Rider;

typedef struct {
    Limb limbs[RAGDOLL_PART_LIMIT];
    int32_t count;
    float size;          // the model's greatest extent
    ARRAY(Rider) riders; // for the caller to free
} Skeleton;

// In a limb's own axes: toward the faces, edges and corners of a cube.
Vec3 limb_direction(int32_t corner);
// Uses the model's skins, or if it has none its rigid parts. With no triangles there are no limbs. False without memory.
bool skeleton_find(Entity *model, Skeleton *skeleton);
// The model's own, or the first within it. NULL if there is none.
Rig *skeleton_animator(Entity *model);
