// fuzz-seeds log|world|scene FOLDER writes small valid files that between them hold every shape, joint and kind of record.
#include <stdio.h>
#include <stdlib.h>

#include "commands/replay/recorder.h"
#include "commands/tools/editor/model/scene_file.h"
#include "core/os/path.h"
#include "tests/unit/replay/golden_scenes.h"
#include "tests/unit/replay/tour.h"
#include "tumble/physics.h"

enum { GROUP_SIZE = 4, SCRIPT_COUNT = 24 };

static bool wants_logs, wants_scenes;
static const char *folder;

static const char *next_path(void) {
    static char path[1024];
    static int count;
    snprintf(path, sizeof path, "%s/seed%d", folder, ++count);
    return path;
}

static void play(Script *script, int calls) {
    for (int call = 0; call < calls; call++)
        script_call(script);
    script_step(script);
}

static void play_with_rollback(Script *script) {
    play(script, 4);
    int snapshot = CreatePhysicsSnapshot(script->world);
    play(script, 4);
    if (test_random_int(&script->random, 0, 2) == 0)
        RestorePhysicsSnapshot(script->world, snapshot);
    FreePhysicsSnapshot(snapshot);
    play(script, 2);
}

// As the editor would save it.
static void save_as_scene(int world, const char *path) {
    Model model = {0};
    SceneFile file = {0};
    char name[32];
    snprintf(name, sizeof name, "%s.bb", path_file_name(path));
    SavePhysicsWorld(world, path);
    if (!scene_file_open(&file, &model, path, -1) || !scene_file_save_as(&file, &model, name) || remove(path) != 0)
        abort();
    model_close(&model);
    scene_file_free(&file);
}

// Frees the world.
static void keep(Script script) {
    if (wants_logs) {
        StartPhysicsRecording(script.world, next_path());
        play_with_rollback(&script);
    } else if (wants_scenes) {
        save_as_scene(script.world, next_path());
    } else {
        SavePhysicsWorld(script.world, next_path());
    }
    FreePhysicsWorld(script.world);
}

// The group, and the static bodies that it touches.
static int copy_group(int world, int first) {
    int copy = CopyPhysicsWorld(world);
    for (int pass = 0; pass < 2; pass++) {
        for (int place = CountPhysicsBodies(copy); place > 0; place--) {
            int body = GetPhysicsBody(copy, place);
            bool is_static = GetPhysicsBodyType(body) == PHYSICS_STATIC;
            if (pass == 0 ? !is_static && (place < first || place >= first + GROUP_SIZE)
                          : is_static && CountPhysicsContacts(body) == 0)
                FreePhysicsBody(body);
        }
    }
    return copy;
}

static void keep_golden_groups(int scene) {
    int world = golden_scenes[scene].build();
    golden_play(world, 0, 55);
    for (int first = 2; first <= CountPhysicsBodies(world); first += GROUP_SIZE - 1)
        keep((Script){{(uint64_t)first}, copy_group(world, first), .is_planar = golden_is_planar(scene)});
    FreePhysicsWorld(world);
}

static Script small_script(int seed) {
    Script script = script_begin((uint64_t)seed, seed % 2, false);
    for (int i = 0; i < 5; i++)
        FreePhysicsBody(GetPhysicsBody(script.world, 5));
    return script;
}

// A file for every few recorded commands. Their objects are alone in the world.
static void keep_each_command(bool is_planar) {
    enum { COMMANDS_A_FILE = 6 };
    Tour tour = tour_begin(script_begin(0, is_planar, false));
    for (int first = 0; first < tour.count; first += COMMANDS_A_FILE) {
        Script script = tour.script;
        script.world = CopyPhysicsWorld(script.world);
        while (CountPhysicsBodies(script.world) > 1)
            FreePhysicsBody(GetPhysicsBody(script.world, 2));
        FreePhysicsSoft(GetPhysicsSoft(script.world, 1));
        if (wants_logs)
            StartPhysicsRecording(script.world, next_path());
        for (int i = first; i < min_int(first + COMMANDS_A_FILE, tour.count); i++)
            tour_call_plainly(&script, tour.commands[i]);
        StepPhysics(script.world, 1.0f / 60, 1);
        if (wants_logs)
            FreePhysicsWorld(script.world);
        else
            keep(script);
    }
    FreePhysicsWorld(tour.script.world);
}

static void keep_run(void) {
    recorder_begin_run(next_path(), NULL, NULL, &(Trouble){0});
    Script solid = small_script(0);
    play(&solid, 2);
    Script planar = small_script(1);
    play(&planar, 2);
    FreePhysicsWorld(solid.world);
    play_with_rollback(&planar);
    FreePhysicsWorld(planar.world);
    recorder_end_run();
}

int main(int argc, char **argv) {
    if (argc != 3)
        return EXIT_FAILURE;
    wants_logs = strcmp(argv[1], "log") == 0;
    wants_scenes = strcmp(argv[1], "scene") == 0;
    folder = argv[2];
    PhysicsErrorMode(2);
    for (int scene = 0; scene < GOLDEN_CROWD; scene++)
        keep_golden_groups(scene);
    for (int seed = 0; seed < SCRIPT_COUNT; seed++) {
        Script script = small_script(seed);
        for (int round = 0; round < seed / 2; round++)
            play(&script, 10);
        keep(script);
    }
    keep_each_command(false);
    keep_each_command(true);
    if (wants_logs)
        keep_run();
    return EXIT_SUCCESS;
}
