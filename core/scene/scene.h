// A scene: the entity tree and all else that the entity commands remember. One thread uses it at a time.
#pragma once

#include "core/scene/entity.h"

typedef enum { MOVED_POSITION = 1, MOVED_ROTATION = 2 } EntityChange;

// Hears, at once, of entities whose `body` is not 0. Any function may be NULL; none may free or relink entities.
typedef struct {
    // A program's edit of it, or of an ancestor, changed these parts of its world pose.
    void (*moved)(Entity *entity, int32_t changes);
    // It is about to be freed.
    void (*freeing)(Entity *entity);
    // These parts of its pose are about to be changed by some amount, so it should now be where its body really is.
    void (*nudging)(Entity *entity, int32_t parts);
} SceneObserver;

typedef struct {
    Vec3 from, to;
    uint32_t color; // 0xRRGGBB
} WireLine;

// A brush that a program holds by handle.
typedef struct SceneBrush {
    Brush brush;
    int32_t handle, slot;
} SceneBrush;

enum { COLLISION_TYPE_LIMIT = 999, SCENE_ENTITY_LIMIT = 1000000 };

typedef enum { RESPONSE_STOP = 1, RESPONSE_SLIDE, RESPONSE_SLIDE_LEVEL } CollisionResponse;

typedef struct {
    int32_t source_type, target_type;
    TargetShape shape;
    CollisionResponse response;
} CollisionRule;

typedef struct {
    Vec3 zenith, horizon;
} Sky;

struct Scene {
    EntityList roots;
    int32_t entity_count;
    SceneObserver observer;
    int32_t screen_width, screen_height; // what a camera without a viewport fills
    bool has_viewport;                   // 2D drawing is confined, and so is a new camera
    CameraArea viewport;
    Vec3 ambient;
    Sky sky;
    bool is_wireframe;
    ARRAY(WireLine) lines; // drawn by the next render, then forgotten
    ARRAY(SceneBrush *) brushes;
    ARRAY(Texture *) textures; // those with handles, a reference each
    ARRAY(CollisionRule) collision_rules;
    // The results that programs read back one number at a time.
    SceneHit picked;
    Vec3 transformed, projected;
};

#define SCENE_INITIALIZER                                                                                              \
    {                                                                                                                  \
        .screen_width = 400, .screen_height = 300, .ambient = {0.5f, 0.5f, 0.5f},                                      \
        .sky = {{70 / 255.0f, 130 / 255.0f, 210 / 255.0f}, {200 / 255.0f, 216 / 255.0f, 232 / 255.0f}},                \
    }

static inline bool scene_has_room(const Scene *scene, int32_t entity_count) {
    return entity_count <= SCENE_ENTITY_LIMIT - scene->entity_count;
}

// Frees all that the scene holds and puts back the defaults. The observer and the screen's size stay.
void scene_reset(Scene *scene);
void scene_free_entities(Scene *scene);
void scene_free_brushes(Scene *scene);
void scene_free_textures(Scene *scene);

// False if there is no memory. It is dropped if millions are waiting.
bool scene_add_line(Scene *scene, Vec3 from, Vec3 to, uint32_t color);
// Remembers every entity's placement, for renders that tween from it.
void scene_capture(Scene *scene);

// NULL if there is none.
const CollisionRule *scene_find_rule(const Scene *scene, int32_t source_type, int32_t target_type);

// A copy of the brush with no handle yet, or NULL.
SceneBrush *scene_add_brush(Scene *scene, const Brush *brush);
void scene_free_brush(Scene *scene, SceneBrush *brush);
// Lists a texture that is about to get a handle, and takes a reference. False if there is no memory.
bool scene_hold_texture(Scene *scene, Texture *texture);
// Undoes that, and frees the handle.
void scene_drop_texture(Scene *scene, Texture *texture);

// Walk every entity that is not hidden, parents first.
Entity *scene_first_shown(const Scene *scene);
Entity *scene_next_shown(const Entity *entity);
