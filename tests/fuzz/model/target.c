// Reads a .b3d, MD2 or DDS file, and plays what it can of it, or rewrites a .x file as it would be for assimp.
#include <string.h>

#include "core/media/model/b3d_file.h"
#include "core/media/model/md2_file.h"
#include "core/media/model/x_file.h"
#include "core/media/picture.h"
#include "core/scene/morph.h"
#include "core/scene/scene.h"
#include "tests/fuzz/model/play.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void read_b3d(const ByteArray *file) {
    ModelData data = {0};
    if (b3d_file_read(file, &data).status == LOAD_DONE)
        play_model_data(&data, "a.b3d");
    model_data_free(&data);
}

static void read_md2(const ByteArray *file) {
    Scene scene = SCENE_INITIALIZER;
    Entity *model = entity_create(&scene, ENTITY_MESH, NULL);
    if (model && (model->mesh = mesh_create()) && md2_file_read(file, model->mesh).status == LOAD_DONE &&
        morph_play(model, PLAY_LOOP, 0.7f, 0, 9999, 1)) {
        scene_animate(&scene, 2);
        morph_apply(model);
    }
    scene_reset(&scene);
}

static void read_dds(const ByteArray *file) {
    PixelBuffer picture = {0};
    picture_decode(&picture, file->items, file->count, NULL);
    pixels_free(&picture);
}

static void rewrite_x(const ByteArray *file) {
    ByteArray rewritten = {0};
    x_file_rewrite(file, &rewritten);
    ARRAY_FREE(&rewritten);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    ByteArray file = {0};
    if (size < 4 || !ARRAY_RESIZE(&file, size))
        return 0;
    memcpy(file.items, bytes, size);
    if (memcmp(bytes, "DDS ", 4) == 0)
        read_dds(&file);
    else if (bytes[0] == 'x')
        rewrite_x(&file);
    else
        (bytes[0] == 'B' ? read_b3d : read_md2)(&file);
    ARRAY_FREE(&file);
    return 0;
}
