// The golden scenes on whatever platform this was built for, through the public commands alone.
//
//   portable hashes THREADS   prints each scene's hash
//   portable files FOLDER     writes each scene's log and saved world there, and plays them back
//   portable saving FOLDER    saves over files there, under a name that is not ASCII
//   portable play LOG WORLD   plays a log that was made elsewhere, and compares it with the world saved at its end
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/unit/replay/golden_scenes.h"
#include "tumble/physics.h"

enum { FILE_STEPS = 20, PATH_SIZE = 1024 };

static void print_hashes(int threads) {
    for (int scene = 0; scene < GOLDEN_SCENE_COUNT; scene++) {
        int world = golden_scenes[scene].build();
        PhysicsWorldThreads(world, threads);
        golden_play(world, 0, golden_scenes[scene].steps);
        printf("%s %s\n", golden_scenes[scene].name, PhysicsWorldHash(world));
        FreePhysicsWorld(world);
    }
}

static bool look_alike(int a, int b) {
    float tolerance = 0.0006f * fmaxf(PhysicsPixelsPerMetre(a), 1); // the track is rounded to millimetres
    bool are_alike = CountPhysicsBodies(a) == CountPhysicsBodies(b) && CountPhysicsJoints(a) == CountPhysicsJoints(b);
    for (int i = 1; are_alike && i <= CountPhysicsBodies(a); i++) {
        int ours = GetPhysicsBody(a, i), theirs = GetPhysicsBody(b, i);
        are_alike = fabsf(PhysicsBodyX(ours) - PhysicsBodyX(theirs)) < tolerance &&
                    fabsf(PhysicsBodyY(ours) - PhysicsBodyY(theirs)) < tolerance &&
                    fabsf(PhysicsBodyZ(ours) - PhysicsBodyZ(theirs)) < tolerance &&
                    CountPhysicsShapes(ours) == CountPhysicsShapes(theirs);
    }
    return are_alike;
}

static void play(const char *log, const char *saved_world) {
    int replay = OpenPhysicsReplay(log), saved = LoadPhysicsWorld(saved_world), played = PhysicsReplayWorld(replay, 1);
    while (StepPhysicsReplay(replay)) {
    }
    char hash[32];
    snprintf(hash, sizeof hash, "%s", PhysicsWorldHash(played));
    int divergence = PhysicsReplayDivergence(replay);
    if (divergence < 0)
        puts(look_alike(played, saved) ? "as it was seen" : "differs");
    else
        puts(divergence == 0 && strcmp(hash, PhysicsWorldHash(saved)) == 0 ? "bit for bit" : "differs");
    for (int step = 0; step < FILE_STEPS; step++)
        StepPhysics(saved, 1.0f / 60, 4);
    FreePhysicsWorld(saved);
    FreePhysicsReplay(replay);
}

static void write_and_play(const char *folder) {
    char log[PATH_SIZE], saved_world[PATH_SIZE];
    snprintf(log, sizeof log, "%s/scene.tumble", folder);
    snprintf(saved_world, sizeof saved_world, "%s/scene.world", folder);
    for (int scene = 0; scene < GOLDEN_CROWD; scene++) {
        int world = golden_scenes[scene].build();
        StartPhysicsRecording(world, log);
        golden_play(world, 0, FILE_STEPS);
        SavePhysicsWorld(world, saved_world);
        FreePhysicsWorld(world);
        play(log, saved_world);
    }
}

static void save_over_files(const char *folder) {
    char path[PATH_SIZE], alias[PATH_SIZE];
    snprintf(path, sizeof path, "%s/\xD0\xBC\xD0\xB8\xD1\x80.tumble", folder);
    snprintf(alias, sizeof alias, "%s/./\xD0\x9C\xD0\x98\xD0\xA0.TUMBLE", folder);
    int world = CreatePhysicsWorld(0, -10, 0);
    for (int steps = 70; steps <= 80; steps += 10) {
        StartPhysicsRecording(world, path);
        for (int i = 0; i < steps; i++)
            StepPhysics(world, 1.0f / 60, 1);
        PhysicsErrorMode(2);
        SavePhysicsWorld(world, alias);
        puts(strstr(PhysicsError(), "being recorded") ? "refused" : "not refused");
        PhysicsErrorMode(0);
        StopPhysicsRecording(world);
        int replay = OpenPhysicsReplay(alias);
        printf("%d\n", PhysicsReplayLength(replay));
        FreePhysicsReplay(replay);
    }
    FreePhysicsWorld(world);
}

int main(int argc, char **argv) {
    PhysicsErrorMode(0);
    if (argc == 3 && strcmp(argv[1], "hashes") == 0)
        print_hashes((int)strtol(argv[2], NULL, 10));
    else if (argc == 3 && strcmp(argv[1], "files") == 0)
        write_and_play(argv[2]);
    else if (argc == 3 && strcmp(argv[1], "saving") == 0)
        save_over_files(argv[2]);
    else if (argc == 4 && strcmp(argv[1], "play") == 0)
        play(argv[2], argv[3]);
    else
        return 2;
    return 0;
}
