// The shaders that stand in for a fixed-function pipeline: lights at vertices, up to eight texture layers, fog and
// shadows. Each combination in use is compiled by itself, since software OpenGL pays for every branch that is left in.
#pragma once

#include "core/render/draw_list.h"

typedef enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_FIRST_UV,
    ATTRIBUTE_SECOND_UV,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_MATRIX, // four columns; this and the rest belong to the instance
    ATTRIBUTE_TINT = ATTRIBUTE_MATRIX + 4,
    ATTRIBUTE_COUNT,
    ATTRIBUTE_BONES = ATTRIBUTE_COUNT, // these two belong to the vertex, and are on only while a skin is drawn
    ATTRIBUTE_WEIGHTS,
} SurfaceAttribute;

// Layer n is on texture unit n, and the depth maps and the bones come after them.
enum { SHADOW_TEXTURE_UNIT = BRUSH_LAYER_COUNT, BONE_TEXTURE_UNIT };

typedef enum {
    UNIFORM_TO_CLIP,
    UNIFORM_TO_VIEW,
    UNIFORM_EYE,
    UNIFORM_AMBIENT,
    UNIFORM_LIGHTS, // three vec4 each: position and range; direction and outer cosine; colour and the cone's fade
    UNIFORM_FOG,    // its colour
    UNIFORM_FOG_RANGE,
    UNIFORM_SHININESS,
    UNIFORM_ALPHA_CUTOFF,
    UNIFORM_LAYER_ROWS,    // a TextureMatrix each
    UNIFORM_SHADOW_VIEWS,  // from the world to a depth map's clip space
    UNIFORM_SHADOW_TEXELS, // how wide each map's texel is in the world, per unit of clip w
    UNIFORM_SHADOW_RANGES, // each light's first map, and the one past its last
    UNIFORM_COUNT,
} SurfaceUniform;

// What a program is compiled for. Bytes only, because it is fingerprinted.
typedef struct {
    uint8_t tapped_layers; // a bit for each whose anisotropic filtering is left to the shader
    uint8_t is_lit, light_count, has_lamps, shadow_count, is_shiny;
    uint8_t has_fog, has_vertex_colors, is_flat, is_masked, has_cutoff, has_skin;
    uint8_t layer_count, layer_blends[BRUSH_LAYER_COUNT], layer_coordinates[BRUSH_LAYER_COUNT];
} SurfaceFeatures;

typedef struct {
    GLuint name;
    GLint uniforms[UNIFORM_COUNT];
    int64_t pass; // the painter's number for the pass whose uniforms it holds
} SurfaceProgram;

// A zeroed set is empty.
typedef struct {
    ARRAY(SurfaceProgram) programs;
    KeyMap table; // from fingerprints to places in the list, from 1
} SurfacePrograms;

// Good until the next call. NULL if there is no memory, or if the driver refuses it.
SurfaceProgram *surface_program(SurfacePrograms *set, const SurfaceFeatures *features);
void surface_programs_free(SurfacePrograms *set);
