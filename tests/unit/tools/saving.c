// Every command and option that writes a file does it the same way, and none costs the user another file.
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/memory.h"
#include "core/os/save.h"
#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

#define WORLD                                                                                                          \
    "w = CreatePhysicsWorld(0, -10, 0)\nFor i = 1 To 40\nb = CreatePhysicsBody(w, 0) : PhysicsBodySphere b, 1 : "      \
    "PhysicsBodyPosition b, i * 3.1, i * 0.37, 0\nNext\n"
#define STEPS "For i = 1 To 90 : StepPhysics w : Next\n"
#define NOISE "Graphics 64, 64\nFor i = 0 To 4095 : WritePixel i Mod 64, i / 64, Rand($ffffff) : Next\n"

static ProgramRun in_scratch(const char *script) {
    return run_shell("cd '%s' && %s", scratch_path(""), script);
}

static void write_text(const char *name, const char *text) {
    scratch_write(name, text, strlen(text));
}

static ProgramRun run_game(const char *source, const char *options) {
    write_text("game.bb", source);
    return in_scratch(test_format("\"$TUMBLE\" run game.bb --headless %s", options));
}

static void assert_no_part_file(void) {
    ck_assert_str_eq(in_scratch("find . -name '*" SAVE_PART_ENDING "'").out, "");
}

// Each writes over 512 bytes to "out". `older` is a file of the same kind.
static const struct {
    const char *source, *words, *older;
} writers[] = {
    {WORLD "SavePhysicsWorld w, \"out\"", "run game.bb --headless", "old.tumble"},
    {WORLD "StartPhysicsRecording w, \"out\"\n" STEPS, "run game.bb --headless", "old.tumble"},
    {"SaveImage CreateImage(64, 64), \"out\"", "run game.bb --headless", "old.png"},
    {NOISE "SaveBuffer FrontBuffer(), \"out\"", "run game.bb --headless", "old.png"},
    {"CopyFile \"big\", \"out\"", "run game.bb --headless", "old.png"},
    {"f = WriteFile(\"out\")\nIf f = 0 Then RuntimeError \"read-only\"\nWriteLine f, String(\"x\", 9000)",
     "run game.bb --headless", "old.png"},
    {WORLD STEPS, "run game.bb --headless --record out", "old.tumble"},
    {NOISE, "run game.bb --headless --screenshot out", "old.png"},
    {"", "replay old.tumble --screenshot out", "old.png"},
    {"", "replay old.tumble --gif out", "old.png"},
};

static void make_older_files(void) {
    ProgramRun run =
        run_game("Graphics 8, 8 : StepPhysics CreatePhysicsWorld()", "--record old.tumble --screenshot old.png");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT(in_scratch("seq 9000 >big").status == 0);
}

// "out" is a link to "kept/real", which starts as the older file.
static ProgramRun write_through_link(int writer, const char *mode, const char *limit) {
    make_older_files();
    write_text("game.bb", writers[writer].source);
    return in_scratch(
        test_format("mkdir kept && cp %s kept/real && chmod %s kept/real && ln -s kept/real out && "
                    "(ulimit -f %s; MESA_SHADER_CACHE_DISABLE=true \"$TUMBLE\" %s; echo status $?) 2>&1 | cat",
                    writers[writer].older, mode, limit, writers[writer].words));
}

static bool is_older_file_kept(int writer) {
    return in_scratch(test_format("cmp %s kept/real", writers[writer].older)).status == 0;
}

TEST_EACH(a_link_is_followed_and_the_mode_is_kept, COUNT_OF(writers)) {
    ck_assert_str_eq(write_through_link(_i, "662", "unlimited").out, "status 0\n");
    struct stat status;
    ASSERT(lstat(scratch_path("out"), &status) == 0 && S_ISLNK(status.st_mode));
    ASSERT(stat(scratch_path("kept/real"), &status) == 0 && (status.st_mode & 0777) == 0662 && status.st_size > 512);
    ASSERT(!is_older_file_kept(_i));
    assert_no_part_file();
}

TEST_EACH(a_read_only_file_is_refused, COUNT_OF(writers)) {
    ASSERT_CONTAINS(write_through_link(_i, "444", "unlimited").out, "read-only");
    ASSERT(is_older_file_kept(_i));
    assert_no_part_file();
}

TEST_EACH(a_write_that_fails_is_reported_and_leaves_the_older_file, COUNT_OF(writers)) {
    const char *output = write_through_link(_i, "644", "1").out;
    ASSERT_CONTAINS(output, "File too large");
    ASSERT_THAT(strstr(output, "status 0") || strstr(output, "status 1\n"), "%s", output);
    ASSERT(is_older_file_kept(_i));
    assert_no_part_file();
}

TEST(a_limit_on_file_size_does_not_kill_a_host_or_a_program_that_prints) {
    write_text("game.bb", "Print String(\"x\", 9000)");
    ProgramRun run = in_scratch("ulimit -f 1; \"$TUMBLE\" run game.bb --headless >printed");
    ASSERT(run.status == 1);
    ASSERT_CONTAINS(run.err, "output could not be written");

    PhysicsErrorMode(2);
    int world = CreatePhysicsWorld(0, 0, 0);
    struct rlimit before;
    ASSERT(getrlimit(RLIMIT_FSIZE, &before) == 0 &&
           setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, before.rlim_max}) == 0);
    SavePhysicsWorld(world, scratch_path("world"));
    ASSERT(setrlimit(RLIMIT_FSIZE, &before) == 0);
    ASSERT_CONTAINS(PhysicsError(), "File too large");
    FreePhysicsWorld(world);
}

TEST(a_link_to_nothing_and_the_longest_name_are_saved_to) {
    ASSERT(symlink("target", scratch_path("link")) == 0);
    ASSERT(save_bytes(scratch_path("link"), "new", 3, &(Trouble){0}));
    ck_assert_str_eq(read_whole_file(scratch_path("target"), NULL), "new");
    const char *longest = scratch_path(test_format("%0255d", 0));
    ASSERT(save_bytes(longest, "new", 3, &(Trouble){0}));
    ck_assert_str_eq(read_whole_file(longest, NULL), "new");
}

TEST(two_saves_to_one_name_at_once_do_not_mix) {
    Save first, second;
    ASSERT(save_begin(&first, scratch_path("a"), SAVE_WHOLE) && save_begin(&second, scratch_path("a"), SAVE_WHOLE));
    ASSERT(save_write(&first, "first", 5) && save_write(&second, "2nd", 3) && save_end(&second));
    ck_assert_str_eq(read_whole_file(scratch_path("a"), NULL), "2nd");
    ASSERT(save_end(&first));
    ck_assert_str_eq(read_whole_file(scratch_path("a"), NULL), "first");
    assert_no_part_file();
}

TEST(a_program_sees_what_it_has_written_before_it_closes_the_file) {
    write_text("a", "old\n");
    ProgramRun run =
        run_game("f = WriteFile(\"a\") : WriteLine f, \"new\"\n"
                 "d = ReadDir(\"\") : Repeat : n$ = NextFile(d) : Write Left(n, n > \"/\") : Until n = \"\"\n"
                 "Print FileSize(\"a\") + ReadLine(ReadFile(\"A\"))\n"
                 "DeleteFile \"a\" : CloseFile f : Print FileType(\"a\")",
                 "");
    ck_assert_str_eq(run.out, "ag5new\n0\n");
}

TEST(an_option_replaces_no_file_of_another_kind_or_that_the_run_reads) {
    static const char *const cases[][3] = {
        {"run game.bb --headless --record level.bb", "level.bb", "is not a log"},
        {"run game.bb --headless --record old.png", "old.png", "is not a log"},
        {"run game.bb --headless --record saved.world", "saved.world", "is not a log"},
        {"run game.bb --headless --record empty.bb", "empty.bb", "this run also uses"},
        {"run game.bb --headless --record hard --replay old.tumble", "hard", "this run also uses"},
        {"run game.bb --headless --record new --screenshot ./new", "level.bb", "this run also uses"},
        {"run game.bb --headless --screenshot old.tumble", "old.tumble", "is not a picture"},
        {"run game.bb --headless --screenshot notes", "notes", "is not a picture"},
        {"run game.bb --headless --watch --screenshot notes", "notes", "is not a picture"},
        {"run game.bb --headless --screenshot old.png", "old.png", "this run has read that file"},
        {"run game.bb --headless --screenshot scores", "level.bb", "is not a picture"},
        {"edit level.bb --screenshot level.bb", "level.bb", "this run also uses"},
        {"edit level.bb --screenshot game.bb", "game.bb", "is not a picture"},
        {"replay old.tumble --gif old.tumble", "old.tumble", "this run also uses"},
        {"replay old.tumble --screenshot level.bb", "level.bb", "is not a picture"},
    };
    make_older_files();
    ASSERT(run_game("SavePhysicsWorld CreatePhysicsWorld(), \"saved.world\"", "").status == 0);
    write_text("game.bb", "Include \"empty.bb\"\nLoadImage \"OLD.png\"\nWriteLine WriteFile(\"scores\"), 1");
    write_text("level.bb", "; a week's work");
    write_text("notes", "BMX tracks to add to the game, in order of merit");
    ASSERT(in_scratch("touch empty.bb && ln old.tumble hard").status == 0);
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        ProgramRun run =
            in_scratch(test_format("rm -f scores; cp %s before; \"$TUMBLE\" %s", cases[i][1], cases[i][0]));
        ASSERT_THAT(run.status != 0 && strstr(run.err, cases[i][2]), "%s: %s", cases[i][0], run.err);
        ASSERT(in_scratch(test_format("cmp before %s", cases[i][1])).status == 0);
    }
    ASSERT(run_game("", "--record empty.bb --screenshot old.png").status == 0);
}

TEST(a_run_can_open_as_a_ghost_the_log_that_it_will_replace) {
    const char *source = "If FileType(\"best\") Then Print PhysicsReplayLength(OpenPhysicsReplay(\"best\"))\n"
                         "w = CreatePhysicsWorld() : For i = 1 To CommandLine() : StepPhysics w : Next";
    ProgramRun first = run_game(source, "--record best -- 100");
    ASSERT(first.status == 0 && !*first.out && !*first.err);
    ck_assert_str_eq(run_game(source, "--record best -- 70").out, "100\n");
    ck_assert_str_eq(run_game(source, "-- 0").out, "70\n");
    assert_no_part_file();
}

TEST_EACH(nothing_writes_to_the_log_that_is_being_recorded, 2 * 7) {
    static const char *const lines[] = {"SavePhysicsWorld w, \"log\"",     "Print WriteFile(\"./LOG\")",
                                        "Print OpenFile(\"log\")",         "SaveImage CreateImage(1, 1), \"log\"",
                                        "CopyFile \"game.bb\", \"log\"",   "DeleteFile \"log\"",
                                        "StartPhysicsRecording w, \"log\""};
    if (_i % 2)
        ASSERT(run_game("", "--record log").status == 0);
    ProgramRun run =
        run_game(test_format("PhysicsErrorMode 1\n" WORLD STEPS "%s\n" STEPS, lines[_i / 2]), "--record log");
    ASSERT_CONTAINS(run.err, "a log that is being recorded");
    ck_assert_str_eq(run_game("Print PhysicsReplayLength(OpenPhysicsReplay(\"log\"))", "").out, "180\n");
}

TEST(nor_does_another_process) {
    int world = CreatePhysicsWorld(0, 0, 0);
    StartPhysicsRecording(world, scratch_path("log"));
    ProgramRun run = run_game("Print 1", "--record log");
    ASSERT(run.status == 1);
    ASSERT_CONTAINS(run.err, "a log that is being recorded");
    FreePhysicsWorld(world);
    ASSERT(run_game("Print 1", "--record log").status == 0);
}

// Starts game.bb, sends the signal once it has said "ready", and prints the status. A shell has its jobs ignore SIGINT.
static ProgramRun signal_game(const char *source, const char *signal) {
    write_text("game.bb", source);
    return in_scratch(test_format(
        "mkfifo said typed; exec 3<>typed\n"
        "env --default-signal=INT,HUP \"$TUMBLE\" run game.bb --headless --record log <typed 2>said & game=$!\n"
        "exec 4<said; read word <&4; kill -%s $game; cat <&4; wait $game; echo $?",
        signal));
}

TEST_EACH(a_signal_leaves_files_flushed_and_the_log_whole, 5) {
    static const char *const cases[][3] = {
        {"INT", "Repeat : Forever", "printed\n130\n"},
        {"TERM", "Repeat : StepPhysics w : Forever", "printed\n143\n"},
        {"HUP", "Repeat : StepPhysics w : Flip : Forever", "printed\n129\n"},
        {"TERM", "Input : Print \"went on\"", "printed\n143\n"},
        {"INT", "Repeat : Delay 100 : Forever", "printed\n130\n"},
    };
    write_text("scores", "old");
    ProgramRun run = signal_game(
        test_format(WORLD STEPS "WriteLine WriteFile(\"scores\"), 12\nPrint \"printed\"\nDebugLog \"ready\"\n%s",
                    cases[_i][1]),
        cases[_i][0]);
    ck_assert_str_eq(run.out, cases[_i][2]);
    ck_assert_str_eq(read_whole_file(scratch_path("scores"), NULL), "12\r\n");
    assert_no_part_file();
    run = in_scratch("\"$TUMBLE\" replay log --verify && \"$TUMBLE\" run game.bb --headless --replay log");
    ASSERT_THAT(run.status == 0 && !strstr(run.err, "cut off"), "%s", run.err);
    ASSERT_CONTAINS(run.err, "matches all");
}

TEST(a_killed_run_keeps_the_older_log_and_its_own_until_the_next) {
    ASSERT(run_game("StepPhysics CreatePhysicsWorld()", "--record log").status == 0);
    ASSERT_CONTAINS(signal_game(WORLD STEPS "DebugLog \"ready\" : Repeat : Forever", "KILL").out, "137");
    ProgramRun run = run_game("Print PhysicsReplayLength(OpenPhysicsReplay(\"log\"))\n"
                              "Print PhysicsReplayLength(OpenPhysicsReplay(\"log" SAVE_PART_ENDING "\")) >= 60",
                              "");
    ck_assert_str_eq(run.out, "1\n1\n");
    ASSERT(run_game("", "--record log").status == 0);
    assert_no_part_file();
}

TEST(a_closed_pipe_ends_a_program_quietly_with_its_files_whole) {
    ProgramRun run = run_game(
        WORLD "WriteLine WriteFile(\"scores\"), 12\nRepeat : StepPhysics w : Print String(\"x\", 999) : Forever",
        "--record log | head -c 1");
    ASSERT_THAT(!*run.err, "%s", run.err);
    ck_assert_str_eq(read_whole_file(scratch_path("scores"), NULL), "12\r\n");
    run = in_scratch("\"$TUMBLE\" replay log --verify");
    ASSERT_THAT(run.status == 0 && !strstr(run.err, "cut off"), "%s", run.err);
}

TEST(text_for_a_closed_stream_lands_in_no_file) {
    ProgramRun run =
        run_game("f = WriteFile(\"a\") : g = WriteFile(\"b\")\nPrint String(\"x\", 9000) : DebugLog \"y\"\n"
                 "WriteLine f, 1 : WriteLine g, 2",
                 ">&- 2>&-");
    ASSERT(run.status == 1);
    ck_assert_str_eq(in_scratch("cat a b").out, "1\r\n2\r\n");
}
