#include "core/media/model/gltf_accessor.h"

#include <string.h>

// OpenGL's numbers for them.
enum { TYPE_INT8 = 5120, TYPE_UINT8, TYPE_INT16, TYPE_UINT16, TYPE_UINT32 = 5125, TYPE_FLOAT };

// 0 if it is no type.
static int32_t size_of(int32_t type) {
    static const int32_t sizes[] = {1, 1, 2, 2, 0, 4, 4};
    return type >= TYPE_INT8 && type <= TYPE_FLOAT ? sizes[type - TYPE_INT8] : 0;
}

static int32_t width_of(const char *shape) {
    static const char *const shapes[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    for (int32_t width = 0; width < COUNT_OF(shapes); width++)
        if (shapes[width] && strcmp(shape, shapes[width]) == 0)
            return width;
    return 0;
}

// So many bytes from where an object says, by its view and offset. NULL after a fault.
static const uint8_t *bytes_of(Gltf *gltf, const cJSON *object, int64_t size) {
    GltfBytes view = gltf_view_of(gltf, object);
    int32_t offset = gltf_whole_number(gltf, object, "byteOffset", 0);
    if (size > (int64_t)view.size - offset)
        gltf_fail(gltf, load_refuse("is damaged: one of its accessors runs past the end of its view"));
    return gltf_is_well(gltf) ? view.bytes + offset : NULL;
}

static void open_sparse(Gltf *gltf, const cJSON *sparse, GltfAccessor *accessor) {
    const cJSON *indices = gltf_member(sparse, "indices");
    int64_t count = accessor->sparse_count = gltf_whole_number(gltf, sparse, "count", 0);
    accessor->sparse_index_size = size_of(gltf_whole_number(gltf, indices, "componentType", 0));
    if (accessor->sparse_index_size == 0)
        gltf_fail_at(gltf, "componentType");
    accessor->sparse_indices = bytes_of(gltf, indices, count * accessor->sparse_index_size);
    accessor->sparse_elements =
        bytes_of(gltf, gltf_member(sparse, "values"), count * accessor->width * size_of(accessor->number_type));
}

GltfAccessor gltf_accessor_open(Gltf *gltf, const cJSON *object, const char *name, int32_t least_width,
                                int32_t most_width) {
    const cJSON *source = gltf_follow(gltf, object, name, GLTF_ACCESSORS);
    if (!source)
        return (GltfAccessor){0};
    GltfAccessor accessor = {.count = gltf_whole_number(gltf, source, "count", 0),
                             .width = width_of(gltf_text(source, "type", "")),
                             .number_type = gltf_whole_number(gltf, source, "componentType", 0),
                             .is_normalised = cJSON_IsTrue(gltf_member(source, "normalized"))};
    int32_t element_size = accessor.width * size_of(accessor.number_type);
    if (element_size == 0 || accessor.width < least_width || accessor.width > most_width)
        gltf_fail_at(gltf, name);
    if (accessor.count > 3 * MESH_SIZE_LIMIT)
        gltf_fail(gltf,
                  load_refuse("has more than the %d vertices or triangles that a model may have", MESH_SIZE_LIMIT));
    const cJSON *view = gltf_follow(gltf, source, "bufferView", GLTF_BUFFER_VIEWS);
    accessor.stride = max_int(gltf_whole_number(gltf, view, "byteStride", 0), element_size);
    if (view)
        accessor.elements = bytes_of(gltf, source, (int64_t)(accessor.count - 1) * accessor.stride + element_size);
    if (gltf_member(source, "sparse"))
        open_sparse(gltf, gltf_member(source, "sparse"), &accessor);
    return gltf_is_well(gltf) ? accessor : (GltfAccessor){0};
}

// NULL if it is all zero.
static const uint8_t *find_element(const GltfAccessor *accessor, int32_t index) {
    int32_t low = 0, high = accessor->sparse_count;
    while (low < high) {
        ptrdiff_t middle = low + (high - low) / 2;
        uint32_t found = load_little_endian(accessor->sparse_indices + middle * accessor->sparse_index_size,
                                            accessor->sparse_index_size);
        if (found == (uint32_t)index)
            return accessor->sparse_elements + middle * accessor->width * size_of(accessor->number_type);
        if (found < (uint32_t)index)
            low = (int32_t)middle + 1;
        else
            high = (int32_t)middle;
    }
    return accessor->elements ? accessor->elements + (ptrdiff_t)index * accessor->stride : NULL;
}

// Normalised, the greatest integer of a type stands for 1, and both of a signed type's least two for -1.
static float number_from(uint32_t bits, int32_t type, bool is_normalised) {
    float number, greatest;
    switch (type) {
    case TYPE_INT8: number = (int8_t)bits, greatest = INT8_MAX; break;
    case TYPE_UINT8: number = (float)bits, greatest = UINT8_MAX; break;
    case TYPE_INT16: number = (int16_t)bits, greatest = INT16_MAX; break;
    case TYPE_UINT16: number = (float)bits, greatest = UINT16_MAX; break;
    case TYPE_UINT32: return (float)bits;
    default: memcpy(&number, &bits, sizeof number); return isfinite(number) ? number : 0;
    }
    return is_normalised ? max_float(number / greatest, -1) : number;
}

void gltf_accessor_read(const GltfAccessor *accessor, int32_t index, float *numbers) {
    const uint8_t *element = index < accessor->count ? find_element(accessor, index) : NULL;
    int32_t size = size_of(accessor->number_type);
    for (ptrdiff_t i = 0; i < accessor->width; i++)
        numbers[i] = element ? number_from(load_little_endian(element + i * size, size), accessor->number_type,
                                           accessor->is_normalised)
                             : 0;
}
