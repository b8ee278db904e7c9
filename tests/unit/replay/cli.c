// `tumble run --record` and `--replay`, and `tumble replay`, from outside.
#include "core/media/picture.h"
#include "core/replay/log.h"
#include "core/replay/version.h"
#include "tests/unit/replay/logs.h"

// Two worlds, pushed by the keys, the clock and a seed from the clock.
static const char GAME[] = "Graphics 64, 48\n"
                           "Delay 1234 : SeedRnd MilliSecs()\n"
                           "solid = CreatePhysicsWorld() : flat = CreatePhysicsWorld2D()\n"
                           "PhysicsBodyPlane CreatePhysicsBody(solid, 0, PHYSICS_STATIC)\n"
                           "cube = CreateCube() : EntityColor cube, 255, 0, 0 : PositionEntity cube, 0, 2, 0\n"
                           "crate = CreatePhysicsBody(solid, cube) : PhysicsBodyBox crate, 2, 2, 2\n"
                           "PhysicsBodyName crate, \"crate\"\n"
                           "PhysicsBodyCircle CreatePhysicsBody2D(flat, Rnd(100), 0), 20\n"
                           "For frame = 1 To 100\n"
                           "    If KeyDown(200) Then ApplyPhysicsImpulse crate, %s, 0, 0\n"
                           "    If frame = 50 Then MoveEntity cube, 0, Rnd(1, 2), 0\n"
                           "    StepPhysics solid : StepPhysics flat : Flip\n"
                           "Next\n"
                           "Print PhysicsWorldHash(flat)\n";

static ProgramRun run_game(const char *push, const char *options) {
    return run_basic(test_format(GAME, push), test_format("--no-hints %s", options));
}

// Returns what the game printed.
static const char *record_game(void) {
    ProgramRun run = run_game("37.5", test_format("--keys 200:30-40 --record %s", scratch_path("log")));
    ASSERT_THAT(run.status == 0 && !run.err[0], "%s", run.err);
    return run.out;
}

static ProgramRun replay(const char *log, const char *options) {
    return run_shell("$TUMBLE replay %s %s", log, options);
}

TEST(a_run_verifies_and_is_summarised) {
    const char *hash = record_game();
    ProgramRun run = replay(scratch_path("log"), "--verify");
    ck_assert_int_eq(run.status, 0);
    ck_assert_str_eq(run.out, test_format("Verified 200 frames, ending on hash %.16s.\n", hash));
    run = replay(scratch_path("log"), "--info");
    ASSERT_CONTAINS(run.out, "200 frames, 1.67 s");
    ASSERT_CONTAINS(run.out, "1: 3D, frames 0 to 199, up to 2 bodies, 2 shapes and 0 joints");
    ASSERT_CONTAINS(run.out, test_format("up to 1 bodies, 1 shapes and 0 joints, final hash %s", hash));
    run = replay(scratch_path("log"), "--dump");
    ASSERT_CONTAINS(run.out, "\nPhysicsBodyName crate, \"crate\"\n");
    ASSERT_CONTAINS(run_basic(run.out, "").out, hash);
}

TEST(a_run_repeats_from_its_log_and_a_change_is_located) {
    const char *hash = record_game(), *options = test_format("--replay %s", scratch_path("log"));
    ProgramRun run = run_game("37.5", options);
    ck_assert_str_eq(run.out, hash);
    ck_assert_str_eq(run.err, "tumble: the run matches all 200 frames of the log\n");
    ck_assert_int_eq(run.status, 0);
    run = run_game("37.6", options);
    ck_assert_str_eq(run.err, "tumble: the run differs from the log from frame 61 on (after 30 Flips)\n");
    ck_assert_int_eq(run.status, 1);
    run = run_basic("End", options);
    ASSERT_CONTAINS(run.err, "from frame 1 on: the program ended before it");
    ck_assert_int_eq(run_game("37.5", test_format("%s --frames 10", options)).status, 0);
    run = run_game("37.5", test_format("--replay %s", record_scene(GOLDEN_PLANAR, 1, NULL)));
    ASSERT(run.status == 1 && strstr(run.err, "holds no keys, mouse or clock"));
}

TEST(a_program_that_fails_leaves_a_whole_log_beside_its_own) {
    ProgramRun run = run_basic("w = CreatePhysicsWorld() : b = CreatePhysicsBody(w, 0) : StepPhysics w\n"
                               "StartPhysicsRecording w, \"own\" : StepPhysics w\n"
                               "c = CopyPhysicsWorld(w) : StepPhysics c : FreePhysicsWorld c : StepPhysics w\n"
                               "PhysicsBodySphere b, -1\n",
                               test_format("--record %s", scratch_path("log")));
    ck_assert_int_eq(run.status, 1);
    run = replay(scratch_path("log"), "--verify");
    ASSERT(strstr(run.out, "Verified 4 frames") && !run.err[0]);
    run = replay(scratch_path("own"), "--verify");
    ASSERT(strstr(run.out, "Verified 2 frames") && !run.err[0]);
}

static bool push_harder(void *context, const Chunk *chunk, ByteWriter *content) {
    const float push = 37.5f;
    uint8_t *found = chunk->type == CHUNK_RECORDS ? find_bytes(content, &push, sizeof push) : NULL;
    if (found)
        memcpy(found, context, sizeof push);
    return found;
}

TEST(verify_names_the_frame_and_the_body) {
    record_game();
    float push = 500;
    ProgramRun run =
        replay(rewrite_file(scratch_path("log"), CONTAINER_LOG, SIMULATION_VERSION, push_harder, &push), "--verify");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.out, "diverges from the log at frame 61 of 200");
    ASSERT_CONTAINS(run.out, "body 2 (\"crate\") of world 1 differs most");
    push = NAN;
    run = replay(rewrite_file(scratch_path("log"), CONTAINER_LOG, SIMULATION_VERSION, push_harder, &push), "--verify");
    ASSERT_CONTAINS(run.out, "was refused: ApplyPhysicsImpulse: x must be a finite number");
}

TEST(exit_statuses_tell_the_cases_apart) {
    size_t size;
    const char *log = record_scene(GOLDEN_PLANAR, 70, NULL);
    char *bytes = read_whole_file(log, &size);
    ProgramRun run = replay(rewrite_file(log, CONTAINER_LOG, SIMULATION_VERSION + 1, NULL, NULL), "--verify");
    ASSERT(run.status == 3 && strstr(run.err, "cannot be verified"));
    run = replay(scratch_write("cut", bytes, size - 100), "--verify");
    ASSERT(run.status == 0 && strstr(run.err, "is cut off") && strstr(run.out, "Verified 61 frames"));
    bytes[size - 100] ^= 1;
    run = replay(scratch_write("damaged", bytes, size), "--verify");
    ASSERT(run.status == 1 && strstr(run.err, "is damaged"));
    ck_assert_int_eq(replay("README.md", "--info").status, 1);
    ASSERT_CONTAINS(replay(log, "").err, "there is no display");
    static const char *const wrong[] = {"--verify --info",
                                        "--gif",
                                        "--frame x",
                                        "--screenshot a --frame 71",
                                        "--fast",
                                        "--info --body a",
                                        "--events --to 71",
                                        "--events --frame 9 --to 8",
                                        "--events --draw 2",
                                        "--gif a --draw 64",
                                        "--to 5"};
    for (int32_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_int_eq(replay(log, wrong[i]).status, 2);
}

static int32_t count_red(const char *path) {
    PixelBuffer picture;
    ck_assert_int_eq(picture_load(&picture, path, NULL).status, LOAD_DONE);
    int32_t count = 0;
    for (int32_t i = 0; i < picture.width * picture.height; i++)
        count += (picture.pixels[i] >> 16 & 255) > 90 && (picture.pixels[i] & 0xE0E0) == 0;
    pixels_free(&picture);
    return count;
}

TEST(pictures_show_bodies_in_their_entities_colours) {
    record_game();
    ProgramRun run = replay(scratch_path("log"), test_format("--screenshot %s --frame 150", scratch_path("a.png")));
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT(count_red(scratch_path("a.png")) > 20000);
    run = replay(scratch_path("log"), test_format("--gif %s --frame 190", scratch_path("a.gif")));
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT(count_red(scratch_path("a.gif")) > 7000);
}

// ApplyPhysicsImpulse becomes a command that no release has.
static bool use_unknown_command(void *context, const Chunk *chunk, ByteWriter *content) {
    (void)context;
    bool is_changed = false;
    for (ByteReader in = written_bytes(content); chunk->type == CHUNK_RECORDS && bytes_left(&in) > 0;) {
        uint64_t type = take_varint(&in);
        take_varint(&in);
        size_t size = take_varint(&in);
        uint8_t *command = (uint8_t *)take_bytes(&in, size);
        if (type == RECORD_COMMAND && size > 20) {
            memcpy(command, (uint8_t[]){0xFF, 0x7F}, 2);
            is_changed = true;
        }
    }
    return is_changed;
}

TEST(a_command_from_a_later_release_is_named_or_passed_over) {
    const char *log = record_scene(GOLDEN_PLANAR, 10, NULL);
    const char *later = rewrite_file(log, CONTAINER_LOG, SIMULATION_VERSION, use_unknown_command, NULL);
    ProgramRun run = replay(later, "--verify");
    ck_assert_int_eq(run.status, 1);
    ASSERT_CONTAINS(run.err, "is too new: it uses command number 16383");
    ck_assert_int_eq(replay(later, "--dump").status, 1);
    ASSERT_CONTAINS(replay(later, "--info").out, "10 frames");
}

TEST(a_run_that_outlasts_its_log_or_cannot_be_compared_says_so) {
    static const char program[] = "w = CreatePhysicsWorld() : For i = 1 To %d : StepPhysics w : Next";
    const char *log = scratch_path("log");
    ck_assert_int_eq(run_basic(test_format(program, 3), test_format("--record %s", log)).status, 0);
    ProgramRun run = run_basic(test_format(program, 4), test_format("--replay %s", log));
    ASSERT(run.status == 1 && strstr(run.err, "from frame 4 on: the log ends before it"));
    log = rewrite_file(log, CONTAINER_LOG, SIMULATION_VERSION + 1, NULL, NULL);
    run = run_basic(test_format(program, 3), test_format("--replay %s", log));
    ASSERT(run.status == 3 && strstr(run.err, "cannot be compared"));
}
