// Files that are cut off, damaged or foreign, and disks that fill.
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "commands/replay/player.h"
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
