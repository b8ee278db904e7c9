// glTF's typed arrays, whatever their numbers are stored as: floats or integers, normalised or not, interleaved or sparse.
#pragma once

#include "core/media/model/gltf_document.h"

// All zero for one that is absent. Once it is open, all of it lies within its buffers.
typedef struct {
    int32_t count, width; // of elements, and of numbers in each
    int32_t number_type;
    bool is_normalised;
    const uint8_t *elements; // NULL if they are all zero
    int32_t stride;
    // Those that replace some, by rising index.
    int32_t sparse_count, sparse_index_size;
    const uint8_t *sparse_indices, *sparse_elements;
} GltfAccessor;

// The one that an object's member names. An element must have from `least_width` to `most_width` numbers.
GltfAccessor gltf_accessor_open(Gltf *gltf, const cJSON *object, const char *name, int32_t least_width,
                                int32_t most_width);
// Sets `width` numbers, which are finite. A float holds any index that a mesh may have exactly.
void gltf_accessor_read(const GltfAccessor *accessor, int32_t index, float *numbers);

// Zero for an accessor that is absent.
static inline Vec3 gltf_accessor_vector(const GltfAccessor *accessor, int32_t index) {
    float numbers[4] = {0};
    gltf_accessor_read(accessor, index, numbers);
    return vec3(numbers[0], numbers[1], numbers[2]);
}
