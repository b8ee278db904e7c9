#include "core/scene/scene.h"

#include "core/base/handle.h"

// A program that adds lines and never renders must not fill the memory.
enum { LINE_LIMIT = 1 << 22 };

void scene_reset(Scene *scene) {
    scene_free_entities(scene);
    scene_free_brushes(scene);
    scene_free_textures(scene);
    ARRAY_FREE(&scene->lines);
    ARRAY_FREE(&scene->collision_rules);
    Scene fresh = SCENE_INITIALIZER;
    fresh.observer = scene->observer;
    fresh.screen_width = scene->screen_width;
    fresh.screen_height = scene->screen_height;
    *scene = fresh;
}

void scene_free_entities(Scene *scene) {
    while (scene->roots.first)
        entity_free(scene->roots.first);
}

void scene_free_brushes(Scene *scene) {
    while (scene->brushes.count > 0)
        scene_free_brush(scene, scene->brushes.items[scene->brushes.count - 1]);
    ARRAY_FREE(&scene->brushes);
}

void scene_free_textures(Scene *scene) {
    while (scene->textures.count > 0)
        scene_drop_texture(scene, scene->textures.items[scene->textures.count - 1]);
    ARRAY_FREE(&scene->textures);
}

bool scene_add_line(Scene *scene, Vec3 from, Vec3 to, uint32_t color) {
    return scene->lines.count == LINE_LIMIT || ARRAY_PUSH(&scene->lines, (WireLine){from, to, color});
}

void scene_capture(Scene *scene) {
    for (Entity *entity = scene->roots.first; entity; entity = entity_next(entity, NULL)) {
        entity->captured = entity->local;
        entity->captured_alpha = entity->brush.alpha;
        entity->is_captured = true;
    }
}

const CollisionRule *scene_find_rule(const Scene *scene, int32_t source_type, int32_t target_type) {
    for (int32_t i = 0; i < scene->collision_rules.count; i++) {
        const CollisionRule *rule = &scene->collision_rules.items[i];
        if (rule->source_type == source_type && rule->target_type == target_type)
            return rule;
    }
    return NULL;
}

SceneBrush *scene_add_brush(Scene *scene, const Brush *brush) {
    SceneBrush *held = memory_allocate(sizeof *held);
    if (!held || !ARRAY_PUSH(&scene->brushes, held)) {
        memory_free(held);
        return NULL;
    }
    held->slot = scene->brushes.count - 1;
    brush_assign(&held->brush, brush);
    return held;
}

void scene_free_brush(Scene *scene, SceneBrush *brush) {
    scene->brushes.items[scene->brushes.count - 1]->slot = brush->slot;
    ARRAY_REMOVE_SWAP(&scene->brushes, brush->slot);
    handle_free(brush->handle);
    brush_release(&brush->brush);
    memory_free(brush);
}

bool scene_hold_texture(Scene *scene, Texture *texture) {
    if (!ARRAY_PUSH(&scene->textures, texture))
        return false;
    texture->slot = scene->textures.count - 1;
    texture_retain(texture);
    return true;
}

void scene_drop_texture(Scene *scene, Texture *texture) {
    scene->textures.items[scene->textures.count - 1]->slot = texture->slot;
    ARRAY_REMOVE_SWAP(&scene->textures, texture->slot);
    handle_free(texture->handle);
    texture->handle = texture->handle_uses = 0;
    texture_release(texture);
}

static Entity *shown_from(Entity *entity) {
    while (entity && entity->is_hidden)
        entity = entity_skip(entity, NULL);
    return entity;
}

Entity *scene_first_shown(const Scene *scene) {
    return shown_from(scene->roots.first);
}

Entity *scene_next_shown(const Entity *entity) {
    return shown_from(entity_next(entity, NULL));
}
