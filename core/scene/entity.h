// Entities: a tree of things with a place in the world. This file has their life and their family; transform.h has
// where they are. Nothing recurses, so a chain of parents may be any length.
#pragma once

#include "core/scene/terrain.h"

typedef struct Scene Scene;
typedef struct Entity Entity;

typedef enum {
    ENTITY_PIVOT,
    ENTITY_MESH,
    ENTITY_CAMERA,
    ENTITY_LIGHT,
    ENTITY_SPRITE,
    ENTITY_PLANE,
    ENTITY_MIRROR,
    ENTITY_TERRAIN,
    ENTITY_LISTENER,
} EntityKind;

typedef struct {
    int32_t x, y, width, height;
} CameraArea;

typedef enum { PROJECTION_OFF, PROJECTION_PERSPECTIVE, PROJECTION_ORTHOGRAPHIC } Projection;

typedef struct {
    Projection projection;
    float zoom, near_range, far_range;
    bool has_viewport; // otherwise it fills the screen
    CameraArea viewport;
    bool clears_color, clears_depth, has_fog, has_sky;
    bool has_fog_color; // otherwise its fog fades into its sky, if it has one
    Vec3 clear_color, fog_color;
    float fog_near, fog_far;
} Camera;

typedef enum { LIGHT_DIRECTIONAL = 1, LIGHT_POINT, LIGHT_SPOT } LightKind;

typedef struct {
    LightKind kind;
    Vec3 color; // may be negative, or above 1
    float range, inner_degrees, outer_degrees;
    bool casts_shadows;
} Light;

typedef enum { SPRITE_FACING = 1, SPRITE_FIXED, SPRITE_UPRIGHT, SPRITE_UPRIGHT_YAW } SpriteView;

typedef struct {
    SpriteView view;
    float x_scale, y_scale, x_handle, y_handle, degrees;
} Sprite;

// The shape that an entity shows to a pick or to a moving ellipsoid.
typedef enum { TARGET_NONE, TARGET_SPHERE, TARGET_POLYGONS, TARGET_BOX } TargetShape;

// Where a pick or a moving ellipsoid met an entity. It holds handles, so it may outlive what it names.
typedef struct {
    int32_t entity, surface, triangle;
    Vec3 point, normal;
    float fraction;
} SceneHit;

typedef struct {
    int32_t type; // 0 takes no part in collisions
    float x_radius, y_radius;
    Bounds box;
    TargetShape pick_shape;
    bool obscures;
    Affine previous; // its world matrix when it was last updated or reset
    ARRAY(SceneHit) hits;
} Collider;

typedef struct {
    Entity *first, *last;
    int32_t count;
    Entity *cursor; // the one last asked for by index, or NULL: loops over children then take linear time
    int32_t cursor_index;
} EntityList;

// Position and rotation, and the scale that acts before them.
typedef struct {
    Pose pose;
    Vec3 scale;
} Placement;

struct Entity {
    EntityKind kind;
    int32_t handle; // 0 if it has none; freed with the entity
    int32_t body;   // the handle of its physics body, or 0; see entity_set_body
    int32_t order;  // above 0 is drawn first, below 0 last
    bool is_hidden;
    bool is_stale;      // `world` and `matrix` need working out; if so, they do for every descendant too
    bool may_hold_body; // it or a descendant has had one; if so, this is set in every ancestor too
    bool is_stretched;  // it or an ancestor is scaled unevenly; worked out with `world`
    bool is_rigid;      // it has a body, or has not been turned since it had one
    bool is_captured;
    bool fades;
    Scene *scene;
    Entity *parent, *previous, *next;
    EntityList children;
    Placement local;
    Quat fitted_rotation; // the local one when it became rigid, or got its parent since
    Placement world;      // read these three through transform.h
    Quat drawn_rotation;
    Affine matrix;
    union {
        Mesh *mesh;
        Terrain *terrain;
        Camera camera;
        Light light;
        Sprite sprite;
        int32_t plane_segments;
    };
    Brush brush;
    float fade_near, fade_far;
    Placement captured; // `local` when the scene was last captured for tweening
    Collider collider;
    struct Rig *rig; // or NULL
    float captured_alpha;
    char *name;   // or NULL
    Entity *path; // scratch: the way back down from an ancestor
    union {
        Pose held_pose; // scratch: where its body keeps it while an ancestor is moved by physics
        Affine tweened; // scratch: read it through entity_tween
    };
};

// At its parent's origin, with Blitz's defaults for its kind; NULL if there is no memory or the scene is full. The
// parent may be NULL. A mesh or terrain entity is given its `mesh` or `terrain` by the caller, and then owns that reference.
Entity *entity_create(Scene *scene, EntityKind kind, Entity *parent);
// Frees its descendants too.
void entity_free(Entity *entity);
// Copies the whole subtree, sharing geometry and clips, without handles or bodies. The scene must have room. NULL without memory.
Entity *entity_copy(Entity *original, Entity *parent);
// Makes it the parent's last child, with its local placement as it is. The parent must not be in its subtree.
void entity_relink(Entity *entity, Entity *parent);
// Keeps a stretched parent from shearing it as physics turns it.
void entity_make_rigid(Entity *entity);
void entity_set_body(Entity *entity, int32_t body);

// Walks a subtree, parents first: `for (e = top; e; e = entity_next(e, top))`. With a NULL top, the rest of the scene.
Entity *entity_next(const Entity *entity, const Entity *top);
// The same, but passes over the entity's descendants.
Entity *entity_skip(const Entity *entity, const Entity *top);
// The first with a body from `entity` on, or NULL. It passes over whole subtrees that never had one.
Entity *entity_find_with_body(Entity *entity, const Entity *top);
// Counts from 0, and must be in range.
Entity *entity_child(Entity *entity, int32_t index);
bool entity_is_within(const Entity *entity, const Entity *top);
// Itself and its descendants.
int32_t entity_count_within(const Entity *top);
