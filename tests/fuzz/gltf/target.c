// Reads a glTF file, and plays what it can of it.
#include "core/media/model/gltf_document.h"
#include "core/media/model/gltf_file.h"
#include "tests/fuzz/model/play.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// Otherwise it would start assimp's process, or name a file of the machine's.
static bool stands_alone(const ByteArray *file) {
    Gltf gltf;
    gltf_open(&gltf, "a.gltf", file);
    bool is_alone = !gltf.is_version_1 && !gltf.needs_draco;
    for (int32_t i = 0; i < gltf.lists[GLTF_BUFFERS].count; i++)
        is_alone &= gltf_uri_holds_data(gltf_text(gltf.lists[GLTF_BUFFERS].items[i], "uri", "data:"));
    gltf_close(&gltf);
    return is_alone;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    ByteArray file = {0};
    ModelData data = {0};
    if (size == 0 || !ARRAY_RESIZE(&file, size))
        return 0;
    memcpy(file.items, bytes, size);
    if (stands_alone(&file) && gltf_file_read(NULL, "a.gltf", &file, &data).status == LOAD_DONE)
        play_model_data(&data, "a.gltf");
    model_data_free(&data);
    ARRAY_FREE(&file);
    return 0;
}
