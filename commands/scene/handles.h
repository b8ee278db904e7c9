// Giving the scene's objects to programs. Most get a handle only when first asked for. A function that returns 0 for
// an object that exists has refused the running command. They are inline because both libraries need them.
#pragma once

#include "commands/command.h"
#include "commands/scene/current.h"
#include "core/scene/transform.h"

static inline int32_t handle_if_live(int32_t handle) {
    return handle_find(handle).object ? handle : 0;
}

// 0 for NULL.
static inline int32_t entity_handle(Entity *entity) {
    if (entity && !entity->handle)
        entity->handle = command_new_handle(KIND_ENTITY, entity, 0);
    return entity ? entity->handle : 0;
}

// Refuses the running command unless the scene has room for so many more.
static inline bool entity_check_room(int32_t count) {
    return scene_has_room(scene_current(), count) ||
           command_fail("there may be at most %d entities; free some, or join meshes with AddMesh", SCENE_ENTITY_LIMIT);
}

// For an entity that was just made, or NULL if there was no memory or room for it. It is freed if it gets no handle.
static inline int32_t entity_publish(Entity *entity) {
    if (!entity)
        return entity_check_room(1) ? command_fail_memory() : 0;
    int32_t handle = entity_handle(entity);
    if (!handle)
        entity_free(entity);
    return handle;
}

static inline int32_t entity_handle_new(EntityKind kind, Entity *parent) {
    return entity_publish(entity_create(scene_current(), kind, parent));
}

// Takes over the reference to the mesh, which is NULL if there was no memory for it.
static inline int32_t mesh_publish(Mesh *mesh, Entity *parent) {
    Entity *entity = mesh ? entity_create(scene_current(), ENTITY_MESH, parent) : NULL;
    if (entity)
        entity->mesh = mesh;
    else
        mesh_release(mesh);
    return entity_publish(entity);
}

// The same for a terrain.
static inline int32_t terrain_publish(Terrain *terrain, Entity *parent) {
    Entity *entity = terrain ? entity_create(scene_current(), ENTITY_TERRAIN, parent) : NULL;
    if (entity)
        entity->terrain = terrain;
    else
        terrain_release(terrain);
    return entity_publish(entity);
}

// 0 for NULL.
static inline int32_t surface_handle(Surface *surface) {
    if (surface && !surface->handle)
        surface->handle = command_new_handle(KIND_SURFACE, surface, 0);
    return surface ? surface->handle : 0;
}

// The handle of a new copy of the brush.
static inline int32_t brush_publish(const Brush *brush) {
    SceneBrush *held = scene_add_brush(scene_current(), brush);
    if (!held)
        return command_fail_memory();
    int32_t handle = held->handle = command_new_handle(KIND_BRUSH, held, 0);
    if (!handle)
        scene_free_brush(scene_current(), held);
    return handle;
}

// Each call is one more use of the handle, for FreeTexture to undo.
static inline int32_t texture_publish(Texture *texture) {
    if (!texture->handle) {
        if (!scene_hold_texture(scene_current(), texture))
            return command_fail_memory();
        texture->handle = command_new_handle(KIND_TEXTURE, texture, 0);
        if (!texture->handle) {
            scene_drop_texture(scene_current(), texture);
            return 0;
        }
    }
    texture->handle_uses += texture->handle_uses < INT32_MAX;
    return texture->handle;
}
