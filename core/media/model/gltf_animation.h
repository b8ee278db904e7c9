// A glTF file's animations as clips. Those of morph targets' weights are left out.
#pragma once

#include "core/media/model/gltf_document.h"

// `targets` gives for each of the file's nodes the data's node that takes its keys, or MODEL_NONE.
void gltf_add_animations(Gltf *gltf, ModelData *data, const int32_t *targets);
