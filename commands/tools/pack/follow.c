#include "commands/tools/pack/follow.h"

#include <string.h>

#include "core/media/model/converted.h"
#include "core/media/model/model.h"
#include "core/media/tiles/tile_map.h"
#include "core/os/path.h"

typedef struct {
    Gathering *gathering;
    // The file being loaded, as "FOLDER/./NAME". The dot stays in every path that is found relative to it.
    char path[2 * PATH_CAPACITY];
} Follower;

static bool has_any_extension(const char *path, const char *const *extensions) {
    while (*extensions && !path_has_extension(path, *extensions))
        extensions++;
    return *extensions;
}

// A texture that is named by its place on this machine is looked for beside the model on any other.
static void see_opening(void *context, const char *path) {
    const Follower *follower = context;
    int folder_length = (int)(path_file_name(follower->path) - follower->path);
    char beside[3 * PATH_CAPACITY];
    snprintf(beside, sizeof beside, "%.*s%s", folder_length, follower->path, path_file_name(path));
    gather_at(follower->gathering, strncmp(path, follower->path, (size_t)folder_length) == 0 ? path : beside, path);
}

static void see_conversion(void *context, const char *path, ByteArray *converted) {
    const Follower *follower = context;
    char place[3 * PATH_CAPACITY];
    snprintf(place, sizeof place, "%s" CONVERTED_ENDING, path);
    Needed *needed = gather_at(follower->gathering, place, NULL);
    if (needed) {
        needed->made = *converted;
        *converted = (ByteArray){0};
    }
}

static int32_t no_flags(const char *name) {
    (void)name;
    return 0;
}

static void report_texture(const char *model, const char *name, const char *fault) {
    fprintf(stderr, "tumble pack: %s has a texture \"%s\", which %s\n", path_file_name(model), name, fault);
}

static LoadResult follow_model(Follower *follower, Child *reader) {
    Scene scene = SCENE_INITIALIZER;
    Entity *model = NULL;
    ModelRequest request = {
        .path = follower->path, .texture_flags = no_flags, .report_texture = report_texture, .reader = reader};
    converted_report(see_conversion, follower);
    LoadResult result = model_load(&scene, &request, &model);
    converted_report(NULL, NULL);
    scene_reset(&scene);
    return result;
}

static LoadResult follow_map(const char *path) {
    TileMap map = {0};
    LoadResult result = tile_map_load(&map, path);
    tile_map_free(&map);
    return result;
}

// A scene is BASIC, and names its pictures as a program does.
static LoadResult follow_scene(Gathering *gathering, const BasicHost *host, const char *path) {
    file_report_opening(NULL, NULL);
    BasicProgram *scene = basic_compile(host, path);
    if (scene && !basic_has_error(scene))
        gather_program(gathering, scene);
    basic_free(scene);
    return scene ? LOADED : LOAD_LACKS_MEMORY;
}

bool follow_references(Gathering *gathering, const HostedProgram *hosted) {
    static const char *const maps[] = {".tmx", ".tmj", NULL};
    bool loads_scenes = basic_calls_command(hosted->program, "LoadPhysicsScene");
    bool loads_maps = basic_calls_command(hosted->program, "LoadTileMap");
    static const char *const models[] = {".x",   ".3ds", ".b3d", ".obj", ".gltf", ".glb",
                                         ".md2", ".stl", ".ply", ".dae", ".fbx",  NULL};
    static const char *const midi[] = {".mid", ".midi", ".rmi", NULL};
    Follower follower = {.gathering = gathering};
    Child reader = {0};
    for (int32_t i = 0; i < gathering->needed.count && !gathering->has_failed; i++) {
        const char *source = gathering->needed.items[i].source;
        if (!source)
            continue;
        char *absolute = path_make_absolute(source);
        const char *name = path_file_name(source);
        LoadResult result = absolute ? LOADED : LOAD_LACKS_MEMORY;
        if (absolute)
            snprintf(follower.path, sizeof follower.path, "%.*s./%s", (int)(path_file_name(absolute) - absolute),
                     absolute, name);
        file_report_opening(see_opening, &follower);
        if (absolute && has_any_extension(name, models))
            result = follow_model(&follower, &reader);
        else if (absolute && has_any_extension(name, maps))
            result = follow_map(follower.path);
        else if (absolute && loads_maps && path_has_extension(name, ".json"))
            follow_map(follower.path); // it may well be no map
        else if (loads_scenes && path_has_extension(name, ".bb") && !basic_source_path(hosted->program, i))
            result = follow_scene(gathering, &hosted->host, source);
        else if (has_any_extension(name, midi))
            result = load_refuse("will not play, since players have no MIDI synthesiser; save it as Ogg Vorbis");
        file_report_opening(NULL, NULL);
        memory_free(absolute);
        if (result.status != LOAD_DONE)
            packer_say(gathering->packer, "%s %s", source, *result.fault ? result.fault : "does not fit in memory");
        gathering->has_failed |= result.status == LOAD_NO_MEMORY;
    }
    if (reader.answers)
        child_end(&reader);
    return !gathering->has_failed;
}
