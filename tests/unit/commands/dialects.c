// The same car, from C and from the other dialects that Debian has, ends on the hash that `tumble run` gets.
#include "tests/unit/commands/gambas.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static ProgramRun run_beside_binding(const char *dialect, const char *command) {
    return run_shell("cp examples/dialects/* $BUILD/bindings/%s/* '%s' && cd '%s' && "
                     "HOME=$PWD LD_LIBRARY_PATH=$BUILD %s %s",
                     dialect, scratch_path(""), scratch_path(""), HOST_ENVIRONMENT, command);
}

static void expect_same_car(ProgramRun run) {
    ProgramRun own = run_shell("$TUMBLE run examples/dialects/car.bb --headless");
    ASSERT_CONTAINS(own.out, "Drove 10 m\n"); // 240 N on 104 kg, wheels' inertia included, up to 5 m/s
    ASSERT_THAT(run.status == 0, "%s%s", run.out, run.err);
    ck_assert_str_eq(run.out, own.out);
}

TEST(the_car_drives_in_yabasic) {
    expect_same_car(run_beside_binding("yabasic", "yabasic car.yab"));
}

TEST(the_car_drives_in_gambas) {
    expect_same_car(run_beside_binding("gambas", GAMBAS " car.gbs"));
}

TEST(the_car_drives_in_c) {
    const char *car = scratch_path("car");
    expect_same_car(run_shell("%s -std=c99 -I$BUILD/include examples/dialects/car.c -L$BUILD -ltumble -o %s && "
                              "LD_LIBRARY_PATH=$BUILD %s",
                              HOST_COMPILER, car, car));
}

TEST(strings_and_errors_cross_to_yabasic_and_back) {
    const char *source = "import tumble\nPhysicsErrorMode(2)\nb = CreatePhysicsBody(CreatePhysicsWorld(), 0)\n"
                         "PhysicsBodyName(b, \"Crate\")\nPhysicsBodySphere(b, -1)\n"
                         "print GetPhysicsBodyName$(b), \" \", PhysicsError$()\n";
    scratch_write("strings.yab", source, strlen(source));
    ASSERT_CONTAINS(run_beside_binding("yabasic", "yabasic strings.yab").out,
                    "Crate PhysicsBodySphere: diameter must be");
}

TEST(an_unsigned_mask_from_yabasic_keeps_its_bits) {
    const char *source =
        "import tumble\nw = CreatePhysicsWorld() : PhysicsBodyPlane(CreatePhysicsBody(w, 0, 0))\n"
        "for layer = 1 to 2\n"
        "  b = CreatePhysicsBody(w, 0) : PhysicsBodyPosition(b, 5 * layer, 1, 0) : PhysicsBodySphere(b, 1)\n"
        "  PhysicsBodyFilter(b, 1, bitnot(layer))\n"
        "  for i = 1 to 120 : StepPhysics(w) : next i\n"
        "  if PhysicsBodyY(b) > 0 then print \"rests\" else print \"falls\" endif\n"
        "next layer\n";
    scratch_write("mask.yab", source, strlen(source));
    ck_assert_str_eq(run_beside_binding("yabasic", "yabasic mask.yab").out, "falls\nrests\n");
}

TEST(gambas_passes_substrings_and_saves_where_it_was_run) {
    const char *source =
        "Include \"tumble.gbs\"\n"
        "Dim w As Integer = CreatePhysicsWorld()\n"
        "Dim b As Integer = CreatePhysicsBody(w, 0)\n"
        "Dim s As String = \"CrateAndMore\"\n"
        "PhysicsBodyName(b, Left(s, 5))\n"
        "SavePhysicsWorld(w, Mid(s, 6, 3))\n"
        "PhysicsBodyName(b, \"\")\n"
        "w = LoadPhysicsWorld(Application.Dir &/ \"And\")\n"
        "Print \"[\"; GetPhysicsBodyName(GetPhysicsBody(w, 1)); \"][\"; GetPhysicsBodyName(b); \"]\"\n";
    scratch_write("strings.gbs", source, strlen(source));
    ProgramRun run = run_beside_binding("gambas", GAMBAS " strings.gbs && ls And");
    ASSERT_THAT(strcmp(run.out, "[Crate][]\nAnd\n") == 0, "%s%s", run.out, run.err);
}

TEST(the_headers_compile_as_c_plus_plus) {
    ProgramRun run = run_shell("cat $BUILD/include/tumble/*.h | g++ -x c++ -std=c++11 -Wall -Wextra -pedantic -Werror "
                               "-fsyntax-only -");
    ASSERT_THAT(run.status == 0, "%s", run.err);
}
