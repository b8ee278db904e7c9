// The libraries and headers as a C host meets them.
#include "commands/table.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

// Under `make coverage` the linker also exports the bounds of the counters.
static void expect_exports(const char *listing, bool is_graphics) {
    ProgramRun run =
        run_shell("%s | awk 'NF == 3 && !/__llvm_prf_/ && $3 !~ /^__odr_asan/ {print $3}' | LC_ALL=C sort -f", listing);
    const char *expected = is_graphics ? "" : "tumble_private_table\n";
    for (int32_t i = 0; i < all_command_count; i++) {
        CommandLibrary library = all_commands[i]->library;
        if (is_graphics ? library == LIBRARY_GRAPHICS : library <= LIBRARY_SCENE)
            expected = test_format("%s%s\n", expected, all_commands[i]->name);
    }
    ASSERT(strlen(expected) > 1000);
    const char *wanted = scratch_write("wanted", expected, strlen(expected));
    run = run_shell("LC_ALL=C sort -f %s | diff - %s", wanted, scratch_write("found", run.out, strlen(run.out)));
    ck_assert_str_eq(run.out, "");
}

TEST(the_libraries_export_only_commands) {
    expect_exports("nm -D --defined-only $BUILD/libtumble.so", false);
    expect_exports("nm -g --defined-only $BUILD/libtumble.a", false);
    expect_exports("nm -D --defined-only $BUILD/libtumble_graphics.so", true);
    const char *needed = run_shell("objdump -p $BUILD/libtumble.so | grep NEEDED").out;
    ASSERT(strstr(needed, "libz") && !strstr(needed, "SDL") && !strstr(needed, "GL"));
}

static ProgramRun build_and_run(const char *source, const char *libraries, const char *launcher) {
    const char *host = scratch_path("host");
    return run_shell(
        "%s -std=c99 -Wall -Wextra -pedantic -Werror -I$BUILD/include %s -L$BUILD -Wl,-rpath,$BUILD %s -o %s && %s %s",
        HOST_COMPILER, scratch_write("host.c", source, strlen(source)), libraries, host, launcher, host);
}

TEST_EACH(a_physics_host_needs_one_header_and_outlives_its_mistakes, 2) {
    ProgramRun run = build_and_run("#include <stdio.h>\n"
                                   "#include <tumble/physics.h>\n"
                                   "int world_create, handle_find;\n"
                                   "int main(void) {\n"
                                   "    int world = CreatePhysicsWorld(0, -10, 0);\n"
                                   "    int body = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);\n"
                                   "    PhysicsBodySphere(body, -1, 1);\n"
                                   "    StepPhysics(world, 0.5f, 4);\n"
                                   "    printf(\"%.1f\", PhysicsBodyVelocityY(body));\n"
                                   "    FreePhysicsWorld(world);\n"
                                   "    return 0;\n"
                                   "}\n",
                                   _i ? "$BUILD/libtumble.a -lz -lm -pthread" : "-ltumble", "");
    ck_assert_str_eq(run.err, "PhysicsBodySphere: diameter must be between 0.001 and 100000, not -1\n");
    ck_assert_str_eq(run.out, "-5.0");
}

TEST(the_graphics_library_draws_the_other_ones_entities) {
    ProgramRun run =
        build_and_run("#include <stdio.h>\n"
                      "#include <tumble/graphics.h>\n"
                      "#include <tumble/physics.h>\n"
                      "#include <tumble/scene.h>\n"
                      "int main(void) {\n"
                      "    PhysicsErrorMode(2);\n"
                      "    Graphics3D(64, 48, 0, 2);\n"
                      "    int world = CreatePhysicsWorld(0, 0, 0), cube = CreateCube(0);\n"
                      "    CreateCamera(0);\n"
                      "    EntityColor(cube, 255, 0, 0);\n"
                      "    EntityFX(cube, 1);\n"
                      "    PhysicsBodyPosition(CreatePhysicsBody(world, cube, PHYSICS_DYNAMIC), 0, 0, 5);\n"
                      "    RenderWorld(1);\n"
                      "    printf(\"%06X \", ReadPixel(32, 24, 0) & 0xFFFFFF);\n"
                      "    ImageWidth(cube);\n"
                      "    puts(PhysicsError());\n"
                      "    EndGraphics();\n"
                      "    printf(\"%d bodies\", CountPhysicsBodies(world));\n"
                      "    FreePhysicsWorld(world);\n"
                      "    return 0;\n"
                      "}\n",
                      "-ltumble_graphics -ltumble", "ASAN_OPTIONS=detect_leaks=0 xvfb-run -a"); // D-Bus and Xlib leak
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT_CONTAINS(run.out, "FF0000 ImageWidth: image is an entity, not an image");
    ASSERT_CONTAINS(run.out, "0 bodies");
}

TEST(help_describes_a_command_or_searches) {
    const char *help = run_shell("$TUMBLE help physicsbodyposition").out;
    ASSERT_CONTAINS(help, "PhysicsBodyPosition body, x#, y#, z#=0");
    ASSERT_CONTAINS(help, "metres in 3D, pixels in 2D; 0 in 2D");
    ASSERT_CONTAINS(run_shell("$TUMBLE help wheel").out, "PhysicsWheelJointTravel#(joint)");
    ASSERT_CONTAINS(run_shell("$TUMBLE help").out, "\n  Moving bodies\n");
    ASSERT(run_shell("$TUMBLE help zzzz").status == 1 && run_shell("$TUMBLE zzzz").status == 2);
}
