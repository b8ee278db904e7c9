// Tumble installed somewhere else, and used from there.
#include "tests/unit/commands/gambas.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

// Only the installing rules are read, so nothing is built under the other tests' feet.
static ProgramRun make(const char *goal) {
    return run_shell(
        "env -u MAKEFLAGS make -s -f commands/install/install.mk -o all BUILD=$BUILD VERSION=%s MAJOR=1 %s",
        TUMBLE_VERSION, goal);
}

TEST(an_installed_copy_runs_examples_links_programs_and_uninstalls) {
    const char *prefix = scratch_path("with a space");
    ProgramRun run = make(test_format("install DESTDIR='%s' PREFIX=/opt/t", prefix));
    ASSERT_THAT(run.status == 0, "%s", run.err);
    run = run_shell("cd / && '%s/opt/t/bin/tumble' examples car --headless --frames 5", prefix);
    ASSERT_THAT(run.status == 0, "%s", run.err);
    run = run_shell(
        "cd '%s' && export PKG_CONFIG_PATH=opt/t/lib/pkgconfig PKG_CONFIG_SYSROOT_DIR=. && "
        "%s opt/t/share/tumble/examples/dialects/car.c $(pkg-config --cflags --libs tumble_graphics) -o ../car && "
        "LD_LIBRARY_PATH=opt/t/lib ../car",
        prefix, HOST_COMPILER);
    ASSERT_THAT(strstr(run.out, "Drove 10 m"), "%s", run.err);
    run = run_shell("bash -c 'PATH=$0/bin:$PATH; . \"$0/share/bash-completion/completions/tumble\"; "
                    "COMP_WORDS=(tumble examples bow) COMP_CWORD=2; _tumble; echo ${COMPREPLY[*]}; "
                    "COMP_WORDS=(tumble help StepPhysicsR); _tumble; echo ${COMPREPLY[*]}' '%s/opt/t'",
                    prefix);
    ck_assert_str_eq(run.out, "bowling\nStepPhysicsReplay\n");
    run = run_shell("cd '%s/opt/t/share/doc/tumble' && ls LICENSE docs/../examples/reference/2d.bb", prefix);
    ASSERT_THAT(run.status == 0, "the manual's links lead nowhere: %s", run.err);
    ASSERT(make(test_format("uninstall DESTDIR='%s' PREFIX=/opt/t", prefix)).status == 0);
    ck_assert_str_eq(run_shell("find '%s' ! -type d", prefix).out, "");
}

TEST(a_private_prefix_says_what_to_set_and_its_bindings_need_nothing) {
    const char *prefix = scratch_path("private");
    ProgramRun run = make(test_format("install PREFIX=%s refresh_library_cache=true", prefix));
    ASSERT_CONTAINS(run.out, test_format("export PATH=\"%s/bin:$PATH\"", prefix));
    ASSERT_CONTAINS(run.out, test_format("export PKG_CONFIG_PATH=\"%s/lib/pkgconfig\"", prefix));
    run = run_shell("cd %s && cp share/tumble/examples/dialects/* share/tumble/bindings/yabasic/* "
                    "share/tumble/bindings/gambas/* . && "
                    "%s car.c $(PKG_CONFIG_PATH=lib/pkgconfig pkg-config --cflags --libs tumble) -o car && "
                    "export HOME=$PWD && { ./car; %s yabasic car.yab; %s " GAMBAS " car.gbs; } | grep -c 'Drove 10 m'",
                    prefix, HOST_COMPILER, HOST_ENVIRONMENT, HOST_ENVIRONMENT);
    ASSERT_THAT(strcmp(run.out, "3\n") == 0, "%s%s", run.out, run.err);
    ASSERT_CONTAINS(read_whole_file(test_format("%s/share/tumble/bindings/qb64/tumble.bi", prefix), NULL),
                    test_format("Library \"%s/lib/tumble\"", prefix));
}

TEST(make_deps_says_when_the_system_is_too_old) {
    const char *query = "#!/bin/sh\ncase $2 in *Version*) printf 0.1.30-1.1;; *) echo install ok installed;; esac\n";
    ProgramRun run = run_shell("chmod +x %s && env -u MAKEFLAGS PATH=%s:$PATH make deps",
                               scratch_write("dpkg-query", query, strlen(query)), scratch_path(""));
    ASSERT(run.status != 0);
    ASSERT_CONTAINS(run.out, "too old to build Tumble: its python3-glad is 0.1.30-1.1");
}

TEST(the_library_unloads_with_its_threads_and_leaves_signals_and_locale_alone) {
    const char *source =
        "#include <dlfcn.h>\n#include <locale.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
        "#define CALL(Result, name, ...) ((Result (*)(__VA_ARGS__))dlsym(library, name))\n"
        "static void report(void) {\n"
        "    puts(setlocale(LC_ALL, NULL));\n"
        "    fflush(stdout);\n"
        "    if (system(\"grep -E '^(SigCgt|Threads)' /proc/$PPID/status | sed -E 's/[0-9a-f]{8}([0-9a-f]{8})/\\\\1/'; "
        "\"\n"
        "               \"grep -c libtumble /proc/$PPID/maps; true\")) exit(1);\n"
        "}\n"
        "int main(int argc, char **argv) {\n"
        "    void *library = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;\n"
        "    if (library) {\n"
        "        int world = CALL(int, \"CreatePhysicsWorld\", float, float, float)(0, -10, 0);\n"
        "        CALL(void, \"PhysicsWorldThreads\", int, int)(world, 3);\n"
        "        for (int i = 0; i < 2000; i++) CALL(int, \"CreatePhysicsBody\", int, int, int)(world, 0, 2);\n"
        "        CALL(void, \"StepPhysics\", int, float, int)(world, 0.01f, 4);\n"
        "        CALL(void, \"FreePhysicsWorld\", int)(world);\n"
        "        dlclose(library);\n"
        "    }\n"
        "    report();\n"
        "    return argc > 1 && !library;\n"
        "}\n";
    const char *host = scratch_path("host");
    ASSERT(run_shell("%s %s -ldl -o %s", HOST_COMPILER, scratch_write("host.c", source, strlen(source)), host).status ==
           0);
    ProgramRun alone = run_shell("%s", host),
               after = run_shell("ASAN_OPTIONS=detect_leaks=0 %s $BUILD/libtumble.so", host);
    ASSERT_THAT(after.status == 0, "%s", after.err);
    ASSERT_CONTAINS(alone.out, "Threads:\t1\n");
    ck_assert_str_eq(after.out, alone.out);
}
