// The entities that show a world's softs. None of this is simulated, saved or logged.
#pragma once

#include "core/base/key_map.h"
#include "core/scene/affine.h"
#include "core/scene/mesh.h"

typedef struct {
    int32_t particle;
    int32_t smoothed; // the first vertex that shares its normal
} CoverVertex;

typedef struct {
    MeshTriangle whole;
    int32_t face; // NO_ID if it has no area
} CoverTriangle;

typedef struct {
    int32_t soft, entity; // handles; a snapshot may bring the soft back
    // Of a program's own mesh, surface after surface. Both are empty if PhysicsSoftEntity made the entity.
    ARRAY(CoverVertex) vertices;
    ARRAY(CoverTriangle) triangles;
    bool is_current; // it shows the soft as it fell asleep
    Affine matrix;   // the entity's, then
    int32_t earlier; // the place of another with the same entity plus 1, or 0
} SoftCover;

typedef struct {
    ARRAY(SoftCover) list;
    KeyMap places; // from the handle of a soft or of an entity to its latest cover's place plus 1
} SoftCovers;

struct PhysicsWorld;

// Makes sure that covers_add cannot fail. False without memory.
bool covers_reserve(SoftCovers *covers);
void covers_add(SoftCovers *covers, SoftCover cover);
// Whether an entity shows a soft that is there.
bool covers_use_entity(const SoftCovers *covers, int32_t entity);

// Makes each entity look like its soft. Without memory, one may be left as it was.
void covers_follow(struct PhysicsWorld *world);
// The same for one soft, by its handle.
void covers_follow_soft(struct PhysicsWorld *world, int32_t soft);
// The same for all, after the softs have been replaced or moved by something other than a step.
void covers_refresh(struct PhysicsWorld *world);
// Frees, with a logged command, each soft that was made from an entity which has since been freed.
void covers_free_orphans(struct PhysicsWorld *world);
// From a soft's handle to that of the entity that shows it, or 0.
int32_t covers_find_entity(const struct PhysicsWorld *world, int32_t soft);
// For a soft that is about to be freed.
void covers_forget_soft(struct PhysicsWorld *world, int32_t soft);
void covers_free(struct PhysicsWorld *world);
