// Meshes that are animated by whole shapes, one a frame, as MD2 models are. Copies share the mesh, so it is put into
// an entity's shape just before that entity is drawn.
#pragma once

#include "core/scene/rig.h"

static inline bool entity_is_morphed(const Entity *entity) {
    return entity->kind == ENTITY_MESH && entity->mesh->shape_count > 0;
}

// Plays from one frame to another, which are put in order and in range. False without memory.
bool morph_play(Entity *entity, int32_t mode, float speed, int32_t first, int32_t last, float transition);
// Among all its frames.
float morph_time(const Entity *entity);
// Writes the entity's present shape into its mesh's one surface.
void morph_apply(const Entity *entity);
