// Files that are cut off, damaged, foreign or hostile, and disks that fill.
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "commands/physics/player.h"
#include "core/replay/version.h"
#include "tests/unit/replay/logs.h"

static int start_falling(const char *log) {
    int world = CreatePhysicsWorld(0, -1, 0);
    PhysicsBodySphere(CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC), 1, 20);
    StartPhysicsRecording(world, log);
    return world;
}

static void step_times(int world, int count) {
    for (int step = 0; step < count; step++)
        StepPhysics(world, 1.0f / 60, 4);
}

static char *small_log(size_t *size) {
    int world = start_falling(scratch_path("whole"));
    step_times(world, 130);
    FreePhysicsWorld(world);
    expect_errors();
    return read_whole_file(scratch_path("whole"), size);
}

// Returns its length.
static int play_to_end(int replay) {
    while (StepPhysicsReplay(replay)) {
    }
    int length = PhysicsReplayLength(replay);
    ASSERT(PhysicsReplayFrame(replay) == length && PhysicsReplayDivergence(replay) == 0);
    FreePhysicsReplay(replay);
    return length;
}

TEST(a_log_cut_at_any_byte_plays_to_its_last_whole_chunk) {
    size_t size;
    const char *bytes = small_log(&size);
    int length = -1, lengths = 0;
    for (size_t cut = 0; cut < size; cut++) {
        Trouble trouble = {0};
        ByteReader part = byte_reader(bytes, cut);
        Replay *replay = player_open("cut", &part, &trouble);
        ASSERT((replay ? replay->log.container.ending : trouble).kind == TROUBLE_CUT);
        int found = replay && replay->log.world_count ? replay->log.length : -1;
        if (replay)
            player_free(replay);
        ASSERT(found >= length && found <= length + 60);
        if (found == length && cut % 500 != 0)
            continue;
        int handle = OpenPhysicsReplay(scratch_write("cut", bytes, cut));
        ASSERT_CONTAINS(PhysicsError(), found < 0 ? "is cut off" : test_format("plays up to frame %d", found));
        ck_assert_int_eq(handle ? play_to_end(handle) : -1, found);
        lengths += found != length;
        length = found;
    }
    ASSERT(length == 130 && lengths >= 4);
}

TEST(any_changed_byte_is_found) {
    size_t size;
    char *bytes = small_log(&size);
    for (size_t at = 0; at < size; at++) {
        Trouble trouble = {0};
        Container container;
        bytes[at] ^= 0x10;
        if (container_open_bytes(&container, bytes, size, CONTAINER_LOG, &trouble))
            trouble = container.ending;
        container_free(&container);
        bytes[at] ^= 0x10;
        ck_assert_int_eq(trouble.kind, at < 8 ? TROUBLE_FOREIGN : at < 12 ? TROUBLE_TOO_NEW : TROUBLE_CHECKSUM);
    }
}

TEST(the_cause_is_named) {
    size_t size;
    char *bytes = small_log(&size);
    ASSERT(!LoadPhysicsWorld(scratch_path("whole")));
    ASSERT_CONTAINS(PhysicsError(), "is a log, not a saved world; open it with OpenPhysicsReplay");
    ASSERT(!OpenPhysicsReplay(scratch_write("text", "Print \"hello\"", 13)));
    ASSERT_CONTAINS(PhysicsError(), "is not a Tumble log");
    ASSERT(!OpenPhysicsReplay(scratch_path("absent")));
    ASSERT_CONTAINS(PhysicsError(), "cannot be read: No such file");
    bytes[size - 100] ^= 1;
    int replay = OpenPhysicsReplay(scratch_write("damaged", bytes, size));
    ASSERT_CONTAINS(PhysicsError(), "fails its checksum; it plays up to frame 121");
    play_to_end(replay);
    bytes[8] = FORMAT_VERSION + 1;
    ASSERT(!OpenPhysicsReplay(scratch_write("new", bytes, size)));
    ASSERT_CONTAINS(PhysicsError(), test_format("is too new: it has format %d", FORMAT_VERSION + 1));
}

// Returns the log's length, and leaves the message of its opening.
static int record_in_child(bool is_killed) {
    const char *log = scratch_path("log");
    pid_t child = fork();
    if (child == 0) {
        step_times(start_falling(log), 150);
        if (is_killed)
            raise(SIGKILL);
        exit(0);
    }
    ASSERT(waitpid(child, NULL, 0) == child);
    expect_errors();
    return play_to_end(OpenPhysicsReplay(log));
}

TEST(a_killed_program_loses_under_a_second) {
    ck_assert_int_eq(record_in_child(true), 121);
    ASSERT_CONTAINS(PhysicsError(), "is cut off");
}

TEST(a_program_that_exits_without_stopping_loses_nothing) {
    ck_assert_int_eq(record_in_child(false), 150);
    ASSERT_NO_ERROR();
}

static void limit_file_size(rlim_t size) {
    struct rlimit limit;
    signal(SIGXFSZ, SIG_IGN);
    ASSERT(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    limit.rlim_cur = size ? size : limit.rlim_max;
    ASSERT(setrlimit(RLIMIT_FSIZE, &limit) == 0);
}

TEST(a_full_disk_is_reported_once_and_the_game_goes_on) {
    expect_errors();
    int world = start_falling(scratch_path("log")), reports = 0;
    const char *save = scratch_write("save", "precious", 8);
    limit_file_size(6000);
    for (int step = 0; step < 1200; step++) {
        step_times(world, 1);
        reports += strstr(PhysicsError(), "cannot be written: File too large; the log ends here") != NULL;
    }
    limit_file_size(100);
    SavePhysicsWorld(world, save);
    limit_file_size(0);
    ASSERT_CONTAINS(PhysicsError(), "cannot be written");
    ck_assert_str_eq(read_whole_file(save, NULL), "precious");
    ck_assert_str_eq(run_shell("ls %s", scratch_path("")).out, "log\nsave\n");
    ck_assert_int_eq(reports, 1);
    ASSERT_NEAR(PhysicsBodyY(GetPhysicsBody(world, 1)), -200, 0.2);
    FreePhysicsWorld(world);
    int length = play_to_end(OpenPhysicsReplay(scratch_path("log")));
    ASSERT(length > 0 && length < 1200);
}

typedef struct {
    TestRandom random;
    int32_t chunks_to_skip;
} Vandal;

static bool vandalise(void *context, const Chunk *chunk, ByteWriter *content) {
    Vandal *vandal = context;
    if (chunk->size == 0 || vandal->chunks_to_skip-- != 0)
        return false;
    static const uint8_t bytes[] = {0, 1, 2, 3, 0x7F, 0x80, 0xFF};
    for (int32_t count = test_random_int(&vandal->random, 1, 3); count > 0; count--) {
        uint8_t *byte = &content->bytes.items[test_random_int(&vandal->random, 0, chunk->size - 1)];
        *byte = bytes[test_random_int(&vandal->random, 0, COUNT_OF(bytes) - 1)];
    }
    return true;
}

// TUMBLE_TEST_ROUNDS makes a longer hunt of it.
static int hostile_rounds(int usual) {
    const char *rounds = getenv("TUMBLE_TEST_ROUNDS");
    return rounds ? (int)strtol(rounds, NULL, 10) : usual;
}

TEST_EACH(a_hostile_saved_world_is_refused_or_harmless, GOLDEN_CROWD) {
    int world = golden_scenes[_i].build(), refusals = 0, rounds = hostile_rounds(120);
    golden_play(world, 0, 70);
    SavePhysicsWorld(world, scratch_path("world"));
    FreePhysicsWorld(world);
    expect_errors();
    Container container;
    ASSERT(container_open(&container, scratch_path("world"), CONTAINER_WORLD, &(Trouble){0}));
    int32_t state = container.chunks.count - 2;
    container_free(&container);
    Vandal vandal = {{(uint64_t)_i}, 0};
    for (int round = 0; round < rounds; round++) {
        vandal.chunks_to_skip = round % 5 ? state : test_random_int(&vandal.random, 0, state);
        uint32_t version = SIMULATION_VERSION + (round % 7 == 0);
        world = LoadPhysicsWorld(rewrite_file(scratch_path("world"), CONTAINER_WORLD, version, vandalise, &vandal));
        refusals += !world;
        if (!world) {
            ASSERT_CONTAINS(PhysicsError(), "is damaged: it has an impossible");
            continue;
        }
        golden_play(world, 63, 65);
        FreePhysicsWorld(world);
    }
    ASSERT(refusals > rounds / 20 && refusals < rounds);
}

TEST(a_hostile_log_is_refused_or_harmless) {
    int world = golden_scenes[GOLDEN_PLANAR].build(), noticed = 0, rounds = hostile_rounds(80);
    StartPhysicsRecording(world, scratch_path("log"));
    int snapshot = CreatePhysicsSnapshot(world);
    golden_play(world, 62, 70);
    RestorePhysicsSnapshot(world, snapshot);
    UpdatePhysics(world, 0.04f);
    FreePhysicsSnapshot(snapshot);
    FreePhysicsWorld(world);
    expect_errors();
    Vandal vandal = {{7}, 0};
    for (int round = 0; round < rounds; round++) {
        vandal.chunks_to_skip = test_random_int(&vandal.random, 3, 8);
        uint32_t version = SIMULATION_VERSION + (round % 3 == 0);
        int replay = OpenPhysicsReplay(rewrite_file(scratch_path("log"), CONTAINER_LOG, version, vandalise, &vandal));
        while (replay && StepPhysicsReplay(replay)) {
        }
        noticed += !replay || PhysicsReplayFrame(replay) < 10 || PhysicsReplayDivergence(replay) > 0;
        if (replay) {
            SeekPhysicsReplay(replay, 3);
            FreePhysicsReplay(replay);
        }
    }
    ASSERT(noticed > rounds / 20 && noticed < rounds);
}
