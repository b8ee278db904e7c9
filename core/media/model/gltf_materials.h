// glTF's materials as brushes: the base colour with its texture and alpha, and the emission as a layer that is added.
// Metalness, roughness, occlusion and normal maps are left out, since the lighting has no such terms.
#pragma once

#include "core/media/model/gltf_document.h"

// Where a texture's coordinates come from. Each vertex gets them already moved, so a texture needs no placing of its own.
typedef struct {
    int32_t set; // n in TEXCOORD_n
    TextureMatrix matrix;
} GltfCoordinates;

// What a material means for the vertices that wear it.
typedef struct {
    Vec3 linear_color; // vertex colours are multiplied by it, because in drawing they replace the brush's
    bool blends, is_masked;
    GltfCoordinates coordinates[2]; // the base colour's, and the emission's
} GltfLook;

#define GLTF_PLAIN_COORDINATES(set) ((GltfCoordinates){set, {{1, 0, 0}, {0, 1, 0}}})
#define GLTF_PLAIN_LOOK ((GltfLook){{1, 1, 1}, false, false, {GLTF_PLAIN_COORDINATES(0), GLTF_PLAIN_COORDINATES(1)}})

// Adds them all to data that has none, and fills in a look for each.
void gltf_add_materials(Gltf *gltf, ModelData *data, GltfLook *looks);
// Sets one of a vertex's two sets of coordinates, from those of the file's set that the look names for it.
void gltf_place_vertex(MeshVertex *vertex, const GltfLook *look, int32_t slot, float u, float v);
// From the file's colour for it. Returns the effects that this needs.
int32_t gltf_color_vertex(MeshVertex *vertex, const GltfLook *look, Vec3 linear, float alpha);
