// A dump reads well, and runs whatever the log holds.
#include "core/basic/limits.h"
#include "tests/unit/replay/logs.h"

// Runs the dump, which must write no file, and returns how it begins and ends.
static const char *check_dump(const char *program, int32_t kibibyte_limit) {
    ProgramRun run = run_basic(program, "--no-hints --record log");
    ASSERT_THAT(run.status == 0 && strlen(run.out) >= 16, "%s", run.err);
    const char *dump = scratch_path("dump.bb");
    ASSERT(run_shell("$TUMBLE replay %s --dump > %s && rm %s", scratch_path("log"), dump, scratch_path("log")).status ==
           0);
    ASSERT(run_shell("test $(wc -c < %s) -lt %d", dump, kibibyte_limit * 1024).status == 0);
    ProgramRun again = run_shell("(ulimit -f 0; $TUMBLE run %s --headless --no-hints 2>&1) | cat", dump);
    ck_assert_str_eq(again.out, run.out);
    return run_shell("grep -v '^Data' %s | head -n 60; grep -v '^Data' %s | tail -n 60", dump, dump).out;
}

TEST(variables_are_called_after_bodies_whatever_their_names) {
    const char *dump =
        check_dump("Data \"pig\", \"crate\", \"CRATE\", \"crate_2\", \"Next\", \"End\", \"world1\", \"2 be: Stop\", "
                   "\"é\", \"\", \"body10\", \"i\"\n"
                   "w = CreatePhysicsWorld()\n"
                   "For n = 1 To 12 : Read name$ : b = CreatePhysicsBody(w, 0) : PhysicsBodyName b, name : Next\n"
                   "For f = 1 To 3 : For n = 1 To 12 : ApplyPhysicsImpulse GetPhysicsBody(w, n), n, 0, 0 : Next : "
                   "StepPhysics w : Next\n"
                   "Print PhysicsWorldHash(w)",
                   8);
    static const char *const names[] = {"pig",         "crate_2",        "CRATE_3", "Next_5", "End_6",
                                        "body_world1", "body_2_be_Stop", "body9",   "body10", "i_12"};
    for (int32_t i = 0; i < COUNT_OF(names); i++)
        ASSERT_CONTAINS(dump, test_format("\n%s = CreatePhysicsBody(", names[i]));
}

TEST(a_shared_mesh_is_written_once_and_a_terrain_is_packed) {
    const char *dump = check_dump(
        "w = CreatePhysicsWorld() : large = CreateSphere(16) : small = CreateCube() : StepPhysics w\n"
        "For i = 1 To 50\n"
        "    c = CopyEntity(large) : PositionEntity c, i * 3, 9, 0\n"
        "    PhysicsBodyMesh CreatePhysicsBody(w, c, PHYSICS_STATIC)\n"
        "    c = CopyEntity(small) : PositionEntity c, i * 3, 5, 0 : PhysicsBodyHull CreatePhysicsBody(w, c)\n"
        "Next\n"
        "g = CreatePhysicsGeometry()\n"
        "For i = 0 To 128 * 128 - 1 : AddPhysicsVertex g, i Mod 128, Rnd(1), i / 128 : Next\n"
        "PhysicsBodyHeightfield CreatePhysicsBody(w, 0, PHYSICS_STATIC), g, 128\n"
        "StepPhysics w : Print PhysicsWorldHash(w)",
        128);
    ASSERT_CONTAINS(dump, "geometry1 = UnpackPhysicsGeometry(");
    ASSERT_CONTAINS(dump, "\nAddPhysicsVertex geometry2, ");
    ASSERT_CONTAINS(dump, "\nFreePhysicsGeometry geometry2\n");
}

TEST(a_world_that_no_commands_lead_to_needs_no_file) {
    ASSERT_CONTAINS(check_dump("w = CreatePhysicsWorld() : b = CreatePhysicsBody(w, 0) : PhysicsBodyName b, \"ball\"\n"
                               "c = CopyPhysicsWorld(w) : PhysicsBodySphere GetPhysicsBody(c, 1), 1 : StepPhysics c\n"
                               "Print PhysicsWorldHash(w) : Print PhysicsWorldHash(c)",
                               8),
                    "world2 = UnpackPhysicsWorld(");
}

// Long names fill the room for statements soon.
TEST(a_long_log_is_packed_with_its_worlds_snapshots_and_meshes) {
    const char *dump =
        check_dump("w = CreatePhysicsWorld() : flat = CreatePhysicsWorld2D() : e = CreateSphere(16) : name$ = "
                   "String(Chr(1), 127)\n"
                   "b = CreatePhysicsBody(w, 0) : PhysicsBodySphere b, 1 : p = CreatePhysicsBody2D(flat, 0, 0)\n"
                   "For f = 1 To 800\n"
                   "    For i = 1 To 25 : PhysicsBodyName b, Left(name, 120) + f : Next\n"
                   "    ApplyPhysicsForce b, Rnd(9), 0, 0 : StepPhysics w : UpdatePhysics flat, .02\n"
                   "    If f = 700 Then s = CreatePhysicsSnapshot(w)\n"
                   "    If f = 750 Then RestorePhysicsSnapshot w, s\n"
                   "    If f = 770 Then PhysicsBodyMesh CreatePhysicsBody(w, 0, PHYSICS_STATIC), e\n"
                   "Next\n"
                   "Print PhysicsWorldHash(w) : Print PhysicsWorldHash(flat)",
                   17 << 10);
    ASSERT_CONTAINS(dump, "RunPhysicsCommands world1, ");
    ASSERT_CONTAINS(dump, "RunPhysicsCommands world2, ");
    ASSERT_CONTAINS(dump, "RestorePhysicsSnapshot world1, ");
}

TEST(strings_in_data_do_not_count_as_source) {
    const char *path = scratch_path("big.bb");
    ProgramRun run =
        run_shell("{ echo 'Read a$ : Print Len(a)'; for i in $(seq %d); do printf 'Data \"%%01048576d\"\\n' 0; done; }"
                  " > %s && $TUMBLE run %s --headless",
                  SOURCE_SIZE_LIMIT / MEBIBYTE + 1, path, path);
    ck_assert_str_eq(run.out, "1048576\n");
}

TEST(text_that_no_dump_wrote_is_refused) {
    PhysicsErrorMode(2);
    int world = CreatePhysicsWorld(0, 0, 0);
    static const char *const texts[] = {"", "=", "not base64!",
                                        "iVRVTUJMRQo=", "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA"};
    for (int32_t i = 0; i < COUNT_OF(texts); i++) {
        ASSERT(!UnpackPhysicsWorld(texts[i]) && strstr(PhysicsError(), "text is not a packed world"));
        ASSERT(!UnpackPhysicsGeometry(texts[i]) && strstr(PhysicsError(), "text is not a packed geometry"));
        RunPhysicsCommands(world, texts[i]);
        ASSERT_CONTAINS(PhysicsError(), "text is not packed commands");
    }
    FreePhysicsWorld(world);
}

TEST(seeking_never_changes_what_a_frame_holds) {
    ASSERT(run_basic("a = CreatePhysicsWorld() : StepPhysics a : b = CreatePhysicsWorld2D(32)\n"
                     "PhysicsBodyCircle CreatePhysicsBody2D(b, 0, 0), 9 : StepPhysics b : StepPhysics b\n"
                     "FreePhysicsWorld b : StepPhysics a",
                     "--no-hints --record log")
               .status == 0);
    enum { FRAME_COUNT = 5 };
    const char *seen[FRAME_COUNT] = {0};
    for (int32_t first = 0; first < FRAME_COUNT; first++) {
        int replay = OpenPhysicsReplay(scratch_path("log"));
        SeekPhysicsReplay(replay, first);
        int world = PhysicsReplayWorld(replay, 2);
        for (int32_t i = 0; i < 2 * FRAME_COUNT; i++) {
            int32_t frame = (first + i * 3) % FRAME_COUNT;
            SeekPhysicsReplay(replay, frame);
            ck_assert_float_eq(PhysicsPixelsPerMetre(world), 32);
            seen[frame] = seen[frame] ? seen[frame] : test_format("%s", PhysicsWorldHash(world));
            ck_assert_str_eq(PhysicsWorldHash(world), seen[frame]);
        }
        FreePhysicsReplay(replay);
    }
}
