// The racing example, driven by a program's own KeyDown, which wins over the built-in one.
#include <stdlib.h>

#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

// It has only the keys that a player has, and changes them no more than ten times a second.
static const char DRIVER[] = "Function KeyDown(key)\n"
                             "  body=PhysicsVehicleBody(car) : speed#=PhysicsVehicleSpeed(car)\n"
                             "  If key=200 Then frame=frame+1\n"
                             "  If key=200 And frame Mod 6=1\n"
                             "    aim=place+3+speed/8\n"
                             "    yaw#=ATan2(PhysicsBodyX(body)-CircuitX(aim),CircuitZ(aim)-PhysicsBodyZ(body))\n"
                             "    error=Sin(yaw-PhysicsBodyYaw(body))+0.12*PhysicsBodyAngularVelocityY(body)\n"
                             "    wish=16+24*Max(Cos(CircuitYaw(place+14)-CircuitYaw(place)),0)^4-speed\n"
                             "  EndIf\n"
                             "  If key=200 Then Return wish>0\n"
                             "  If key=208 Then Return wish<-2\n"
                             "  Return (key=203 And error>0.03) Or (key=205 And error<-0.03)\n"
                             "End Function\n";

// Drawing every frame would take minutes.
static const char JUDGE[] = "Function RenderWorld()\n"
                            "  If PhysicsBodyMinY(PhysicsVehicleBody(car))<0.02 Then Print \"scraped\"\n"
                            "End Function\n";

TEST(keys_take_it_round_and_the_ghost_repeats_the_best_lap) {
    const char *game = read_whole_file("examples/race.bb", NULL), *ending = strstr(game, "\tFlip\nWend");
    const char *program =
        test_format("Global frame, wish#, error#\n%.*s"
                    "  If laps=1 And ghost\n"
                    "    If lap\\steps=300 Then Rescue body,place ; so that the ghost finishes first\n"
                    "    If lap\\steps=best\\steps-1 Then Print \"ghost \"+(PhysicsBodyX(ghost)=x#)\n"
                    "  EndIf\n"
                    "  If laps=0 Then x#=PhysicsBodyX(body)\n"
                    "  If laps=2 Or frame>6000 Then End\n"
                    "%s%s%s",
                    (int)(ending - game), game, ending + strlen("\tFlip\n"), DRIVER, JUDGE);
    ASSERT(run_shell("cp -r examples/parts '%s'", scratch_path("")).status == 0);
    ProgramRun run = run_basic(program, "--no-hints");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ck_assert_str_eq(run.out, "ghost 1\n");
    ASSERT_CONTAINS(run.err, "Lap 1: ");
    ASSERT_NEAR(strtod(strstr(run.err, "Lap 1: ") + strlen("Lap 1: "), NULL), 36, 4);
}

TEST(it_checks_clean_and_draws) {
    ProgramRun run = run_shell("$TUMBLE check examples/race.bb && $TUMBLE run examples/race.bb --headless --frames 10");
    ASSERT_THAT(run.status == 0 && !*run.err, "%s", run.err);
}
