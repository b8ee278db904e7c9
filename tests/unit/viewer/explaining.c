// `tumble replay --events` and `--body`, whose words the viewer shares.
#include <stdio.h>

#include "core/replay/version.h"
#include "tests/unit/replay/logs.h"

static const char PARTS[] = "Function Crate(world, x#)\n"
                            "    b = CreatePhysicsBody(world, 0) : PhysicsBodyName b, \"crate\"\n"
                            "    s = PhysicsBodyBox(b, 1, 1, 1) : PhysicsBodyPosition b, x, .5, 0\n"
                            "    If x > 0 Then PhysicsShapeFriction s, .006\n"
                            "    Return b\n"
                            "End Function\n";

// Both crates are pushed, and the slippery one slides on into a door and breaks its hinge.
static const char GAME[] =
    "Include \"%s\"\n"
    "Graphics 64, 48 : w = CreatePhysicsWorld()\n"
    "g = CreatePhysicsBody(w, 0, PHYSICS_STATIC) : PhysicsBodyPlane g : PhysicsBodyName g, \"ground\"\n"
    "a = Crate(w, -2) : b = Crate(w, 2)\n"
    "d = CreatePhysicsBody(w, 0) : PhysicsBodyBox d, 2, 2, .1 : PhysicsBodyPosition d, 2, 1.1, 5\n"
    "h = CreatePhysicsHingeJoint(0, d, 1, 1.1, 5) : PhysicsJointOverload h, 800, 0, True\n"
    "PhysicsBodyName d, \"door\" : StartPhysicsRecording w, \"own\"\n"
    "For f = 1 To 100\n"
    "    If KeyHit(57) Then PhysicsBodyVelocity a, 0, 0, 6 : PhysicsBodyVelocity b, 0, 0, 6\n"
    "    If KeyDown(200) Then ApplyPhysicsForce a, 1, 0, 0\n"
    "    If f = 90 Then PhysicsExplosion w, -2, 0, 2, 4, 5\n"
    "    If f = 95 Then FreePhysicsBody a : a = CreatePhysicsBody(w, 0)\n"
    "    StepPhysics w : Flip\n"
    "Next\n";

static void record(const char *include) {
    ASSERT(run_shell("mkdir -p %s", scratch_path("lib")).status == 0);
    scratch_write("lib/parts.bb", PARTS, strlen(PARTS));
    const char *game = test_format(GAME, include);
    ProgramRun run = run_shell("$TUMBLE run %s --headless --no-hints --keys 57:10,200:20-30 --record %s",
                               scratch_write("game.bb", game, strlen(game)), scratch_path("log"));
    ASSERT_THAT(run.status == 0, "%s", run.err);
}

static const char *ask(const char *log, const char *options) {
    ProgramRun run = run_shell("$TUMBLE replay %s %s", log[0] == '/' ? log : scratch_path(log), options);
    ASSERT_THAT(run.status == 0, "%s", run.err);
    return run.out;
}

TEST(events_name_bodies_joints_and_keys) {
    record("lib/parts.bb");
    const char *events = ask("log", "--events");
    ASSERT_CONTAINS(events, "frame 1: crate #2 touches ground\n");
    ASSERT_CONTAINS(events, "frame 11: Space is held\nframes 21-30: Up is held\n");
    ASSERT_CONTAINS(events, ": door and crate #3 collide at 5.5");
    ASSERT_CONTAINS(events, ": hinge joint 1 between the world and door breaks under 800 N and ");
    ASSERT_CONTAINS(events, "; its limit is 800 N\n");
    // The newer body takes the freed one's id, but not its parting.
    ASSERT(!strstr(events, "body 5"));
    ck_assert_str_eq(ask("log", "--events --frame 25 --to 40"), "frames 21-30: Up is held\n");
    ck_assert_str_eq(
        ask(rewrite_file(scratch_path("log"), CONTAINER_LOG, SIMULATION_VERSION + 1, NULL, NULL), "--events"), events);
}

TEST(a_body_tells_its_materials_contacts_joints_and_commands) {
    record("lib/parts.bb");
    const char *crate = ask("log", "--body 'CRATE #3' --frame 30");
    ASSERT_CONTAINS(crate, "box 3: friction 0.006, restitution 0, density 20\n");
    ASSERT_CONTAINS(crate, "ground: 196.2 N, friction 0.06 (theirs is 0.6), sliding at 5.8");
    ASSERT_CONTAINS(crate, "frame 1: lib/parts.bb:4: PhysicsShapeFriction box 3, 0.006\n");
    ASSERT_CONTAINS(crate, "frame 11: game.bb:9: PhysicsBodyVelocity crate #3, 0, 0, 6\n");
    const char *door = ask("log", "--body door --frame 30");
    ASSERT_CONTAINS(door, "hinge joint 1 to the world: 78.4");
    ASSERT_CONTAINS(door, "breaks past 800 N\nJoints that break\n");
    ASSERT_CONTAINS(door, "game.bb:6: PhysicsJointOverload hinge joint 1, 800, 0, 1\n");
    ASSERT(!strstr(ask("log", "--events --body 3"), "PhysicsExplosion"));
    const char *freed = ask("log", "--body 2");
    ASSERT_CONTAINS(freed, "Body 2: crate\n  At frame 94\n");
    ASSERT_CONTAINS(freed, "frames 21-30: game.bb:10: ApplyPhysicsForce crate #2, 1, 0 (10 times)\n");
    ASSERT_CONTAINS(freed, "frame 90: game.bb:11: PhysicsExplosion world");
    ASSERT_CONTAINS(freed, "frame 95: game.bb:12: FreePhysicsBody crate #2\n");
    // A log that the program began has the commands from before, too.
    ASSERT_CONTAINS(ask("own", "--events --body crate"),
                    "frame 0: lib/parts.bb:4: PhysicsShapeFriction box 3, 0.006\n");
    ProgramRun run = run_shell("$TUMBLE replay %s --body doo", scratch_path("log"));
    ASSERT(run.status == 2 && strstr(run.err, "no body in the log is called \"doo\"; it has door."));
}

static bool look_for_folder(void *folder, const Chunk *chunk, ByteWriter *content) {
    (void)chunk;
    ASSERT(!find_bytes(content, folder, strlen(folder)));
    return false;
}

TEST(a_log_holds_no_full_path) {
    record(scratch_path("lib/parts.bb"));
    ASSERT_CONTAINS(ask("log", "--body 3"), "frame 1: lib/parts.bb:4: ");
    const char *inner = "Include \"../game.bb\"";
    ProgramRun run = run_shell("$TUMBLE run %s --headless --record %s",
                               scratch_write("lib/inner.bb", inner, strlen(inner)), scratch_path("log"));
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT_CONTAINS(ask("log", "--body door"), "frame 1: game.bb:5: ");
    char folder[256];
    snprintf(folder, sizeof folder, "%s", scratch_path(""));
    rewrite_file(scratch_path("log"), CONTAINER_LOG, SIMULATION_VERSION, look_for_folder, folder);
}

TEST(a_2d_world_is_told_of_in_pixels_and_a_name_stays_on_its_line) {
    ProgramRun run =
        run_basic("w = CreatePhysicsWorld2D(50, 0, 0)\n"
                  "PhysicsShapeSensor PhysicsBodyRect(CreatePhysicsBody2D(w, 100, 0, PHYSICS_STATIC), 9, 90), 1\n"
                  "PhysicsShapeName PhysicsBodyRect(CreatePhysicsBody2D(w, 200, 0, PHYSICS_STATIC), 9, 90), \"rim\"\n"
                  "b = CreatePhysicsBody2D(w, 0, 0) : PhysicsBodyCircle b, 20 : PhysicsBodyVelocity b, 300, 0\n"
                  "PhysicsBodyName b, \"a\" + Chr(10) + Chr(27) + Chr(233)\n"
                  "For i = 1 To 20 : UpdatePhysics w, .05 : Next\n",
                  "--no-hints --record log");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    const char *events = ask("log", "--events");
    ASSERT_CONTAINS(events, ": a??é enters body 1\nframe 2");
    ASSERT_CONTAINS(events, ": a??é hits body 2 (rim) at 300 px/s, impulse 7.5");
}
