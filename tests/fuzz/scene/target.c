// Loads an input as a scene, into a 2D and a 3D world, and opens it as the editor does. A refusal must leave the world as
// it was. There is a picture beside it, "t.bmp".
#include <stdlib.h>

#include "commands/graphics/session.h"
#include "commands/tools/editor/model/scene_file.h"
#include "tests/fuzz/basic/scratch.h"
#include "tumble/graphics.h"
#include "tumble/physics.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void load_into(int32_t world, const char *path) {
    char hash[32];
    snprintf(hash, sizeof hash, "%s", PhysicsWorldHash(world));
    const Value arguments[] = {{.i = world}, {.s = string_view(path)}, {.f = 3}, {.f = -2}, {.f = 0}};
    Value count;
    bool is_loaded = command_try(command_named("LoadPhysicsScene"), arguments, &count);
    if (count.i != CountPhysicsBodies(world) || (!is_loaded && strcmp(hash, PhysicsWorldHash(world)) != 0))
        abort();
    StepPhysics(world, 1.0f / 60, 1);
    FreePhysicsWorld(world);
}

static void begin(void) {
    if (session_begin(&(SessionOptions){.is_headless = true}))
        abort();
    PhysicsErrorMode(ERROR_MODE_SILENT);
    scratch_clear();
    SaveImage(CreateImage(8, 8, 1), scratch_path(string_view("t.bmp")).text, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static bool has_begun;
    if (!has_begun)
        begin();
    has_begun = true;
    if (!scratch_save_source("scene.bb", (StringView){(const char *)bytes, (int32_t)size}))
        return 0;
    ScratchPath path = scratch_path(string_view("scene.bb"));
    load_into(CreatePhysicsWorld2D(50, 0, 9.8f), path.text);
    load_into(CreatePhysicsWorld(0, -9.8f, 0), path.text);
    Model model = {0};
    SceneFile file = {0};
    scene_file_open(&file, &model, path.text, -1);
    model_close(&model);
    scene_file_free(&file);
    return 0;
}
