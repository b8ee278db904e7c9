#include "tests/fuzz/model/play.h"

#include "core/media/model/model.h"
#include "core/scene/skin.h"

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

void play_model_data(ModelData *data, const char *path) {
    Scene scene = SCENE_INITIALIZER;
    Entity *model = NULL;
    data->textures.count = 0; // they would be looked for on the disk
    if (model_from_data(&scene, &(ModelRequest){.path = path, .keeps_parts = true}, data, &model).status == LOAD_DONE)
        play(&scene, model);
    scene_reset(&scene);
}
