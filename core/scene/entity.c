#include "core/scene/entity.h"

#include <assert.h>

#include "core/base/handle.h"
#include "core/scene/rig.h"
#include "core/scene/scene.h"
#include "core/scene/transform.h"

static EntityList *siblings_of(Entity *entity) {
    return entity->parent ? &entity->parent->children : &entity->scene->roots;
}

static void link_last(Entity *entity, Entity *parent) {
    entity->parent = parent;
    EntityList *list = siblings_of(entity);
    entity->previous = list->last;
    entity->next = NULL;
    *(list->last ? &list->last->next : &list->first) = entity;
    list->last = entity;
    list->count++;
}

static void unlink_entity(Entity *entity) {
    EntityList *list = siblings_of(entity);
    *(entity->previous ? &entity->previous->next : &list->first) = entity->next;
    *(entity->next ? &entity->next->previous : &list->last) = entity->previous;
    list->count--;
    list->cursor = NULL;
}

static void set_kind_defaults(Entity *entity) {
    if (entity->kind == ENTITY_CAMERA) {
        entity->camera = (Camera){.projection = PROJECTION_PERSPECTIVE,
                                  .zoom = 1,
                                  .has_viewport = entity->scene->has_viewport,
                                  .viewport = entity->scene->viewport,
                                  .near_range = 1,
                                  .far_range = 1000,
                                  .clears_color = true,
                                  .clears_depth = true,
                                  .fog_near = 1,
                                  .fog_far = 1000};
    } else if (entity->kind == ENTITY_LIGHT) {
        entity->light = (Light){.kind = LIGHT_DIRECTIONAL, .color = {1, 1, 1}, .range = 1000, .outer_degrees = 90};
    } else if (entity->kind == ENTITY_SPRITE) {
        entity->sprite = (Sprite){.view = SPRITE_FACING, .x_scale = 1, .y_scale = 1};
        entity->brush.effects = FX_FULL_BRIGHT;
    }
}

Entity *entity_create(Scene *scene, EntityKind kind, Entity *parent) {
    Entity *entity = scene_has_room(scene, 1) ? memory_allocate(sizeof *entity) : NULL;
    if (!entity)
        return NULL;
    scene->entity_count++;
    entity->kind = kind;
    entity->scene = scene;
    entity->is_stale = true;
    entity->local = (Placement){POSE_IDENTITY, {1, 1, 1}};
    entity->brush = BRUSH_PLAIN;
    entity->collider = (Collider){.x_radius = 1, .y_radius = 1, .box = {{-1, -1, -1}, {1, 1, 1}}, .obscures = true};
    entity->collider.previous = AFFINE_IDENTITY;
    set_kind_defaults(entity);
    link_last(entity, parent);
    return entity;
}

static void free_childless(Entity *entity) {
    if (entity->body && entity->scene->observer.freeing)
        entity->scene->observer.freeing(entity);
    unlink_entity(entity);
    entity->scene->entity_count--;
    handle_free(entity->handle);
    if (entity->kind == ENTITY_MESH)
        mesh_release(entity->mesh);
    else if (entity->kind == ENTITY_TERRAIN)
        terrain_release(entity->terrain);
    rig_detach(entity);
    brush_release(&entity->brush);
    ARRAY_FREE(&entity->collider.hits);
    memory_free(entity->name);
    memory_free(entity);
}

void entity_free(Entity *entity) {
    Entity *at = entity;
    while (at) {
        while (at->children.first)
            at = at->children.first;
        Entity *above = at == entity ? NULL : at->parent;
        free_childless(at);
        at = above;
    }
}

static Entity *copy_alone(const Entity *original, Entity *parent) {
    char *name = original->name ? memory_duplicate_string(original->name) : NULL;
    Entity *copy = name || !original->name ? memory_allocate(sizeof *copy) : NULL;
    if (!copy) {
        memory_free(name);
        return NULL;
    }
    *copy = *original;
    copy->scene->entity_count++;
    copy->name = name;
    copy->rig = NULL;
    copy->handle = copy->body = 0;
    copy->is_stale = true;
    copy->may_hold_body = copy->is_captured = copy->is_hidden = false;
    copy->children = (EntityList){0};
    copy->collider.hits.items = NULL;
    copy->collider.hits.count = copy->collider.hits.capacity = 0;
    copy->brush = BRUSH_PLAIN;
    brush_assign(&copy->brush, &original->brush);
    if (copy->kind == ENTITY_MESH)
        mesh_retain(copy->mesh);
    else if (copy->kind == ENTITY_TERRAIN)
        terrain_retain(copy->terrain);
    link_last(copy, parent);
    return copy;
}

// The copy is built as a root and moved at the end, since its parent may be part of what is being copied.
Entity *entity_copy(Entity *original, Entity *parent) {
    Entity *top = copy_alone(original, NULL);
    if (!top)
        return NULL;
    Entity *source = original, *copy = top;
    for (Entity *next = entity_next(original, original); next; next = entity_next(next, original)) {
        for (; copy != top && source != next->parent; source = source->parent)
            copy = copy->parent;
        source = next;
        copy = copy_alone(source, copy);
        if (!copy) {
            entity_free(top);
            return NULL;
        }
    }
    if (!rigs_copy(original, top)) {
        entity_free(top);
        return NULL;
    }
    entity_relink(top, parent);
    return top;
}

static void note_body_within(Entity *entity) {
    for (; entity && !entity->may_hold_body; entity = entity->parent)
        entity->may_hold_body = true;
}

void entity_make_rigid(Entity *entity) {
    if (!entity->is_rigid)
        entity->fitted_rotation = entity->local.pose.rotation;
    entity->is_rigid = true;
}

void entity_set_body(Entity *entity, int32_t body) {
    entity->body = body;
    entity_make_rigid(entity);
    note_body_within(entity);
}

void entity_relink(Entity *entity, Entity *parent) {
    assert(entity != parent);
    unlink_entity(entity);
    link_last(entity, parent);
    entity_mark_stale(entity);
    if (entity->may_hold_body)
        note_body_within(parent);
}

Entity *entity_next(const Entity *entity, const Entity *top) {
    return entity->children.first ? entity->children.first : entity_skip(entity, top);
}

Entity *entity_skip(const Entity *entity, const Entity *top) {
    for (; entity != top; entity = entity->parent)
        if (entity->next)
            return entity->next;
    return NULL;
}

Entity *entity_find_with_body(Entity *entity, const Entity *top) {
    while (entity && !entity->body)
        entity = entity->may_hold_body ? entity_next(entity, top) : entity_skip(entity, top);
    return entity;
}

Entity *entity_child(Entity *entity, int32_t index) {
    EntityList *list = &entity->children;
    assert(index >= 0 && index < list->count);
    if (index == list->count - 1)
        return list->last;
    if (!list->cursor || index < list->cursor_index / 2) {
        list->cursor = list->first;
        list->cursor_index = 0;
    }
    for (; list->cursor_index < index; list->cursor_index++)
        list->cursor = list->cursor->next;
    for (; list->cursor_index > index; list->cursor_index--)
        list->cursor = list->cursor->previous;
    return list->cursor;
}

bool entity_is_within(const Entity *entity, const Entity *top) {
    if (!top->children.first)
        return entity == top;
    while (entity && entity != top)
        entity = entity->parent;
    return entity != NULL;
}

int32_t entity_count_within(const Entity *top) {
    int32_t count = 0;
    for (const Entity *at = top; at; at = entity_next(at, top))
        count++;
    return count;
}
