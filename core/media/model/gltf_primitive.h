// A glTF primitive as a piece of a model, in the pose that the file gives before any animation: morphed by its
// default weights, and then skinned. Points and lines are left out.
#pragma once

#include "core/media/model/gltf_materials.h"

// How a node shows its mesh.
typedef struct {
    int32_t node;                    // in the model's data
    const cJSON *morph_weights;      // or NULL
    const Affine *joints;            // from the mesh's space to the scene's, by each joint of the skin; or NULL
    int32_t joint_count, first_bone; // the second is in the model's data
    const GltfLook *looks;           // by material
} GltfInstance;

void gltf_add_primitive(Gltf *gltf, ModelData *data, const cJSON *primitive, const GltfInstance *instance);
