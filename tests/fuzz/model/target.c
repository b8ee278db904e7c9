// Reads a .b3d, MD2 or DDS file, and plays what it can of it.
#include <string.h>

#include "core/media/model/b3d_file.h"
#include "core/media/model/md2_file.h"
#include "core/media/model/model.h"
#include "core/media/picture.h"
#include "core/scene/morph.h"
#include "core/scene/skin.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void play(Scene *scene, Entity *model) {
    Entity *copy = entity_copy(model, NULL);
    if (!copy || !animator_adopt_sequences(copy->rig, model->rig) || !animator_play(copy->rig, 1, PLAY_PING_PONG, 7, 2))
        return;
    for (int32_t i = 0; i < 4; i++)
        scene_animate(scene, 1);
    for (Entity *at = copy; at; at = entity_next(at, copy)) {
        Affine *maps = entity_has_skin(at) ? memory_allocate_items((size_t)at->rig->bones.count, sizeof *maps) : NULL;
        if (maps)
            skin_pose(at, 1, maps);
        memory_free(maps);
    }
}

static void read_b3d(Scene *scene, const ByteArray *file) {
    ModelData data = {0};
    Entity *model = NULL;
    if (b3d_file_read(file, &data).status == LOAD_DONE) {
        data.textures.count = 0; // they would be looked for on the disk
        if (model_from_data(scene, &(ModelRequest){.path = "a.b3d", .keeps_parts = true}, &data, &model).status ==
            LOAD_DONE)
            play(scene, model);
    }
    model_data_free(&data);
}

static void read_md2(Scene *scene, const ByteArray *file) {
    Entity *model = entity_create(scene, ENTITY_MESH, NULL);
    if (model && (model->mesh = mesh_create()) && md2_file_read(file, model->mesh).status == LOAD_DONE &&
        morph_play(model, PLAY_LOOP, 0.7f, 0, 9999, 1)) {
        scene_animate(scene, 2);
        morph_apply(model);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    ByteArray file = {0};
    if (size < 4 || !ARRAY_RESIZE(&file, size))
        return 0;
    memcpy(file.items, bytes, size);
    Scene scene = SCENE_INITIALIZER;
    PixelBuffer picture = {0};
    if (memcmp(bytes, "DDS ", 4) == 0)
        picture_decode(&picture, bytes, file.count, NULL);
    else
        (bytes[0] == 'B' ? read_b3d : read_md2)(&scene, &file);
    pixels_free(&picture);
    scene_reset(&scene);
    ARRAY_FREE(&file);
    return 0;
}
