// A model file's contents as flat arrays, whatever its format: what the readers make, and entities are made from.
// Nothing in it is a pointer or has an invalid value, so it can come from another process and be checked afterwards.
#pragma once

#include "core/media/load.h"
#include "core/scene/animator.h"

enum { MODEL_NONE = -1, MODEL_NODE_LIMIT = 65536, MODEL_MATERIAL_LIMIT = 4096 };

// Some of the model's `bytes`.
typedef struct {
    int32_t first, count;
} ModelSpan;

typedef struct {
    int32_t parent; // an earlier node, or MODEL_NONE
    ModelSpan name;
    Affine matrix;    // into its parent's space
    Affine key_space; // from the space of its keys to its parent's; all zero if they are the same
} ModelNode;

// Triangles with one material. It has the vertices and triangles that follow those of the piece before it, and its
// triangles count from its own first vertex.
typedef struct {
    int32_t node;
    int32_t material; // or MODEL_NONE
    int32_t effects;  // besides the material's
    int32_t vertex_count, triangle_count;
    int32_t has_skin; // then it has as many skin vertices too, which follow in the same way and name the model's bones
} ModelPiece;

typedef struct {
    int32_t node;       // or MODEL_NONE for one that stays with the mesh
    int32_t is_at_rest; // the mesh was bound to it as both stand in the file, and `unbind` is not used
    Affine unbind;      // from the space of the skin vertices to the node's
} ModelBone;

// It has the keys that follow those of the clip before it. Their members are nodes, and their values are as the file has them.
typedef struct {
    ModelSpan name;
    float length; // in frames
    int32_t key_count;
    int32_t is_whole_pose; // what it does not move goes back to rest, if another clip moves it
} ModelClip;

// For the formats that count in seconds, so that a speed of 1 is right for a program that calls UpdateWorld at 60 Hz.
#define MODEL_FRAMES_A_SECOND 60.0f

// All that two uses of a picture must agree in to share a texture. The fields are Texture's.
typedef struct {
    int32_t flags, blend, coordinate_set;
    float u_scale, v_scale, u_offset, v_offset, degrees;
    int32_t needs_own_alpha; // TEXTURE_ALPHA counts only if the picture has one
    Vec3 tint; // unless it is zero, it multiplies the picture, and a texture without a name is this colour alone
} TextureSettings;

typedef struct {
    ModelSpan name;
    ModelSpan picture; // a picture file that is kept inside the model, or empty
    TextureSettings settings;
} ModelTexture;

// The fields are Brush's.
typedef struct {
    Vec3 color;
    float alpha, shininess, alpha_cutoff;
    int32_t blend, effects;
    int32_t textures[BRUSH_LAYER_COUNT]; // one that the model lacks is left off
    int32_t is_white_if_textured;
} ModelMaterial;

// SECTION(item type, name, the most that a model may have)
#define MODEL_SECTIONS(SECTION)                                                                                        \
    SECTION(uint8_t, bytes, 1 << 30)                                                                                   \
    SECTION(ModelNode, nodes, MODEL_NODE_LIMIT)                                                                        \
    SECTION(ModelPiece, pieces, MESH_SIZE_LIMIT)                                                                       \
    SECTION(MeshVertex, vertices, MESH_SIZE_LIMIT)                                                                     \
    SECTION(MeshTriangle, triangles, MESH_SIZE_LIMIT)                                                                  \
    SECTION(SkinVertex, skin_vertices, MESH_SIZE_LIMIT)                                                                \
    SECTION(ModelBone, bones, 16 * MODEL_NODE_LIMIT)                                                                   \
    SECTION(ModelClip, clips, MODEL_MATERIAL_LIMIT)                                                                    \
    SECTION(Key, keys, CLIP_KEY_LIMIT)                                                                                 \
    SECTION(ModelTexture, textures, MODEL_MATERIAL_LIMIT)                                                              \
    SECTION(ModelMaterial, materials, MODEL_MATERIAL_LIMIT)

#define MODEL_SECTION_NUMBER(Item, name, limit) MODEL_SECTION_##name,
typedef enum { MODEL_SECTIONS(MODEL_SECTION_NUMBER) MODEL_SECTION_COUNT } ModelSection;

// A zeroed one is empty.
// NOLINTNEXTLINE(bugprone-macro-parentheses): a declaration
#define MODEL_SECTION_ARRAY(Item, name, limit) ARRAY(Item) name;
typedef struct {
    MODEL_SECTIONS(MODEL_SECTION_ARRAY)
} ModelData;

size_t model_item_size(ModelSection section);
// Adds to a section, and returns the first new item for the caller to fill. NULL, and why in `*result`, on failure.
void *model_data_extend(ModelData *data, ModelSection section, int32_t count, LoadResult *result);
// These two add copies, unless `*result` holds a failure already. The first returns the index of the first, or MODEL_NONE.
int32_t model_data_append(ModelData *data, ModelSection section, const void *items, int32_t count, LoadResult *result);
ModelSpan model_data_add_bytes(ModelData *data, const void *bytes, int32_t count, LoadResult *result);
// Whether it has a node, and every index and span in it can be followed.
bool model_data_is_sound(const ModelData *data);
// For memory_free, or NULL if there is no memory.
char *model_data_text(const ModelData *data, ModelSpan span);
void model_data_free(ModelData *data);
