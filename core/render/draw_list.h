// One RenderWorld, frozen: all that is needed to paint it, now or later, whatever becomes of the scene meanwhile.
// A camera's shot is made of passes, a pass of batches, and a batch is one draw call of instances in one style.
#pragma once

#include "core/render/asset.h"
#include "core/scene/camera.h"
#include "core/scene/scene.h"

enum {
    DRAW_LIGHT_LIMIT = 8,
    DRAW_SHADOW_LIMIT = 2,                // lights that cast shadows
    SHADOW_VIEW_LIMIT = 6,                // depth maps for one such light
    BONES_A_ROW = 512,                    // of the texture that holds a list's bones, three texels each
    DRAW_BONE_LIMIT = 2048 * BONES_A_ROW, // every driver allows so many rows
    SHADOW_MAP_GRID = 1024,               // a depth map's side is a multiple of this
};

typedef struct {
    int32_t first, count;
} DrawRange;

typedef struct {
    Affine matrix; // a skin's bones are in the world already, and its matrix has the first one's index as its X
    Vec3 color;
    float alpha;
} DrawInstance;

typedef enum { COORDINATES_FIRST, COORDINATES_SECOND, COORDINATES_SPHERE } LayerCoordinates;

typedef struct {
    Asset *picture;
    TextureMatrix matrix;
    LayerBlend blend;
    LayerCoordinates coordinates;
} DrawLayer;

// Has no padding, because it is fingerprinted as bytes, up to its last layer.
typedef struct {
    Asset *geometry;
    double alpha_cutoff; // a float would leave padding
    BlendMode blend;     // BLEND_AUTOMATIC is opaque
    int32_t effects;
    float shininess;
    int32_t layer_count;
    DrawLayer layers[BRUSH_LAYER_COUNT];
} DrawStyle;

typedef struct {
    int32_t style;
    bool uses_depth;
    DrawRange instances;
} DrawBatch;

// The scene as seen from one place: a camera, its reflection, or a light.
typedef struct {
    Affine eye; // from the view's space to the world
    ViewVolume volume;
    bool is_mirrored;
    DrawRange batches;
} DrawPass;

typedef struct {
    Light light;
    Vec3 position, direction;
} DrawLight;

typedef struct {
    Camera camera;
    CameraArea viewport;
    DrawRange passes;                     // its reflections, and then what it sees itself
    DrawRange shadows[DRAW_SHADOW_LIMIT]; // passes, for each of the first `shadow_count` lights
} DrawShot;

typedef struct {
    ARRAY(DrawShot) shots;
    ARRAY(DrawPass) passes;
    ARRAY(DrawBatch) batches;
    ARRAY(DrawStyle) styles; // each is a user of its assets
    ARRAY(DrawInstance) instances;
    ARRAY(Affine) bones; // in whole rows
    ARRAY(WireLine) lines;
    DrawLight lights[DRAW_LIGHT_LIMIT]; // those with shadows come first
    int32_t light_count, shadow_count;
    Vec3 ambient;
    Sky sky;
    bool is_wireframe;
    bool covers_screen;     // nothing that was drawn before can show through, in colour or in depth
    int64_t triangle_count; // that the cameras draw
} DrawList;

// Adds a style, as a user of its assets. False if there is no memory.
bool draw_list_add_style(DrawList *list, const DrawStyle *style);
// Takes NULL. Makes no OpenGL calls.
void draw_list_free(DrawList *list);
