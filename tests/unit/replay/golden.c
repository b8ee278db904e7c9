// What must never change unnoticed: the golden hashes, the files of earlier releases, and the names and numbers that
// files use. `make golden` runs these with TUMBLE_REWRITE_GOLDEN set, which rewrites them first.
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "commands/replay/player.h"
#include "core/base/simd.h"
#include "core/replay/version.h"
#include "core/replay/world_tables.h"
#include "tests/unit/replay/logs.h"
#include "tests/unit/replay/tour.h"

#define HASHES_PATH "tests/portable/golden.txt"
#define LISTS_PATH "docs/file-format-lists.md"
#define FIXTURES "tests/unit/replay/fixtures"

enum { FIXTURE_STEPS = 75, FIXTURE_SCENE_COUNT = GOLDEN_CROWD };
// After the scenes come two that mix all recorded commands.
enum { FIXTURE_TOUR = FIXTURE_SCENE_COUNT, FIXTURE_PLANAR_TOUR, FIXTURE_COUNT };

static void rewrite_if_asked(const char *path, const char *text) {
    FILE *file = getenv("TUMBLE_REWRITE_GOLDEN") ? fopen(path, "w") : NULL;
    ASSERT(!file || (fputs(text, file) >= 0 && fclose(file) == 0));
}

static const char *golden_hashes(SimdPath path, int threads) {
    setenv("TUMBLE_SIMD", simd_path_name(path), 1);
    const char *text = test_format("simulation %d\n", SIMULATION_VERSION);
    for (int scene = 0; scene < GOLDEN_SCENE_COUNT; scene++) {
        int world = golden_scenes[scene].build();
        PhysicsWorldThreads(world, threads);
        golden_play(world, 0, golden_scenes[scene].steps);
        text = test_format("%s%s %s\n", text, golden_scenes[scene].name, PhysicsWorldHash(world));
        FreePhysicsWorld(world);
    }
    ASSERT_NO_ERROR();
    return text;
}

TEST(hashes_hold_for_each_simd_path_and_thread_count) {
    const char *computed = golden_hashes(simd_default_path(), 1), *rewrite = getenv("TUMBLE_REWRITE_GOLDEN");
    // New hashes under an old version would make users' logs look as if they had diverged.
    if (rewrite && (strcmp(rewrite, "unreleased") == 0 ||
                    strncmp(computed, read_whole_file(HASHES_PATH, NULL), strcspn(computed, "\n") + 1) != 0))
        rewrite_if_asked(HASHES_PATH, computed);
    ASSERT_THAT(strcmp(computed, read_whole_file(HASHES_PATH, NULL)) == 0,
                "results have changed; if that is meant, raise SIMULATION_VERSION and run `make golden`:\n%s",
                computed);
    int threads = 4;
    for (SimdPath path = 0; path < SIMD_PATH_COUNT; path++)
        if (simd_is_supported(path))
            ck_assert_str_eq(golden_hashes(path, threads = threads % 4 + 1), computed);
    ck_assert_str_eq(golden_hashes(simd_default_path(), 4), computed);
}

TEST(the_scenes_use_every_shape_and_joint) {
    uint32_t shapes = 0, joints = 0;
    for (int scene = 0; scene < FIXTURE_SCENE_COUNT; scene++) {
        int handle = golden_scenes[scene].build();
        const World *world = ((PhysicsWorld *)handle_find(handle).object)->core;
        for (int32_t id = NO_ID; (id = id_set_next(&world->shape_ids, id)) != NO_ID;)
            shapes |= 1U << world_shape(world, id)->geometry.kind;
        for (int i = 1; i <= CountPhysicsJoints(handle); i++)
            joints |= 1U << PhysicsJointType(GetPhysicsJoint(handle, i));
        FreePhysicsWorld(handle);
    }
    ck_assert_uint_eq(shapes, (2U << SHAPE_CHAIN) - 2);
    ck_assert_uint_eq(joints, (2U << PHYSICS_PATH_JOINT) - 2);
}

static const char *fixture_path(int scene, const char *ending) {
    const char *name = scene < FIXTURE_TOUR    ? golden_scenes[scene].name
                       : scene == FIXTURE_TOUR ? "tour"
                                               : "tour-planar";
    return test_format(FIXTURES "/%s-format%d-simulation%d.%s", name, FORMAT_VERSION, SIMULATION_VERSION, ending);
}

static int record_fixture(int scene, const char *log) {
    if (scene >= FIXTURE_TOUR) {
        Script script = script_begin(1, scene == FIXTURE_PLANAR_TOUR, false);
        tour_record(script, log, FIXTURE_STEPS);
        return script.world;
    }
    int world = golden_scenes[scene].build();
    StartPhysicsRecording(world, log);
    golden_play(world, 0, FIXTURE_STEPS);
    return world;
}

static void write_fixtures(int scene) {
    int world = record_fixture(scene, fixture_path(scene, "tumble"));
    SavePhysicsWorld(world, fixture_path(scene, "world"));
    FreePhysicsWorld(world);
}

static void assert_same_poses(int played, int saved, double tolerance) {
    ck_assert_int_eq(CountPhysicsBodies(played), CountPhysicsBodies(saved));
    ck_assert_int_eq(CountPhysicsJoints(played), CountPhysicsJoints(saved));
    for (int i = 1; i <= CountPhysicsBodies(saved); i++) {
        int ours = GetPhysicsBody(played, i), theirs = GetPhysicsBody(saved, i);
        ck_assert_int_eq(CountPhysicsShapes(ours), CountPhysicsShapes(theirs));
        ASSERT_NEAR(PhysicsBodyX(ours), PhysicsBodyX(theirs), tolerance);
        ASSERT_NEAR(PhysicsBodyY(ours), PhysicsBodyY(theirs), tolerance);
        ASSERT_NEAR(PhysicsBodyZ(ours), PhysicsBodyZ(theirs), tolerance);
    }
    ck_assert_int_eq(CountPhysicsSofts(played), CountPhysicsSofts(saved));
    for (int i = 1; i <= CountPhysicsSofts(saved); i++)
        for (int k = 1; k <= CountPhysicsParticles(GetPhysicsSoft(saved, i)); k++)
            ASSERT_NEAR(PhysicsParticleY(GetPhysicsSoft(played, i), k), PhysicsParticleY(GetPhysicsSoft(saved, i), k),
                        tolerance);
}

// Each log has a saved world of its last frame beside it.
static void check_fixture(const char *log) {
    int replay = OpenPhysicsReplay(log);
    bool is_simulated = PhysicsReplayDivergence(replay) == 0;
    ASSERT_THAT(replay && (PhysicsError()[0] == 0) == is_simulated, "%s does not open as it should", log);
    int saved = LoadPhysicsWorld(test_format("%.*s.world", (int)(strlen(log) - strlen(".tumble")), log));
    while (StepPhysicsReplay(replay)) {
    }
    ASSERT_NO_ERROR();
    ck_assert_int_eq(PhysicsReplayFrame(replay), FIXTURE_STEPS);
    ASSERT_THAT(PhysicsReplayDivergence(replay) <= 0, "%s diverges", log);
    int played = PhysicsReplayWorld(replay, 1);
    assert_same_poses(played, saved,
                      is_simulated                                      ? 0
                      : strstr(log, "planar") || strstr(log, "craters") ? 0.03
                                                                        : 0.0006);
    ASSERT(!is_simulated || hash_of(played) == hash_of(saved));
    if (strstr(log, "/tour-")) {
        StepPhysics(saved, 1.0f / 60, 4);
    } else {
        ASSERT(FindPhysicsBody(saved, "floor") && FindPhysicsBody(saved, "newcomer"));
        golden_play(saved, FIXTURE_STEPS, FIXTURE_STEPS + 5);
    }
    ASSERT_NO_ERROR();
    FreePhysicsWorld(saved);
    FreePhysicsReplay(replay);
}

TEST(files_of_every_release_still_open) {
    expect_errors();
    for (int scene = 0; scene < FIXTURE_COUNT; scene++) {
        const char *rewrite = getenv("TUMBLE_REWRITE_GOLDEN");
        FILE *kept = fopen(fixture_path(scene, "tumble"), "rb");
        ASSERT_THAT(kept || rewrite, "this release has no fixtures; run `make golden`");
        if (kept)
            fclose(kept);
        if (!kept || (rewrite && strcmp(rewrite, "unreleased") == 0))
            write_fixtures(scene);
    }
    glob_t logs;
    ASSERT(glob(FIXTURES "/*.tumble", 0, NULL, &logs) == 0);
    for (size_t i = 0; i < logs.gl_pathc; i++)
        check_fixture(logs.gl_pathv[i]);
    globfree(&logs);
}

static void list_columns(FILE *page, const Schema *schema) {
    static const char *const types[] = {"", "u8", "i32", "f32", "i64", "f64"};
    static const size_t sizes[] = {0, 1, 4, 4, 8, 8};
    fprintf(page, "\n### %s\n\n| Column | Cells | Role |\n|---|---|---|\n", schema->name);
    for (const Field *field = schema->fields; field < schema->fields + schema->field_count; field++)
        if (field->role != ROLE_OMITTED)
            fprintf(page, "| `%s` | %zu %s | %s |\n", field->name, field->size / sizes[field->type], types[field->type],
                    field->is_optional          ? "state, optional"
                    : field->role == ROLE_STATE ? "state"
                    : field->role == ROLE_LABEL ? "label"
                                                : "cache");
}

static void list_commands(FILE *page) {
    fputs("\n## Commands\n\n| Number | Command |\n|---|---|\n", page);
    for (int32_t i = 0; i < logged_command_count; i++) {
        const CommandInfo *command = logged_commands[i];
        fprintf(page, "| %d | `%s", command->log_number, command->name);
        for (int32_t p = 0; p < command->parameter_count; p++) {
            ValueType type = command->parameters[p].type;
            fprintf(page, "%s%s%s", p ? ", " : " ", command->parameters[p].name,
                    type == VALUE_FLOAT    ? "#"
                    : type == VALUE_STRING ? "$"
                                           : "");
        }
        fputs("` |\n", page);
    }
}

TEST(the_documented_columns_and_command_numbers_are_the_real_ones) {
    char *text;
    size_t size;
    FILE *page = open_memstream(&text, &size);
    fputs(
        "# Columns and command numbers\n\nThe names and numbers that [files](file-format.md) use. `make golden` writes "
        "this page, and a test compares it\nwith the code. A command keeps its number and parameters for good, and a "
        "column its name and cells.\n\n## Tables\n\n`pending_events` and `previous_events` have the columns of "
        "`events`.\n",
        page);
    list_columns(page, &world_schema);
    for (int32_t i = 0; i <= WORLD_TABLE_events; i++)
        list_columns(page, world_table(&(World){0}, i).schema);
    list_columns(page, &patch_schema);
    list_commands(page);
    fclose(page);
    rewrite_if_asked(LISTS_PATH, text);
    ASSERT_THAT(strcmp(text, read_whole_file(LISTS_PATH, NULL)) == 0,
                "run `make golden`, and see that " LISTS_PATH " has only gained lines and parameters");
    free(text);
}
