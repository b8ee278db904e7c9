// `tumble pack` and `replay --web`, with stand-ins for the players. `make test-ports` runs the real ones.
#include <string.h>

#include "commands/bridge/table.h"
#include "commands/tools/bundle/unpack.h"
#include "tests/unit/support/program.h"
#include "tests/unit/support/test.h"

static ProgramRun in_scratch(const char *command) {
    return run_shell("cd '%s' && PATH=$PWD/bin:$PATH && %s", scratch_path(""), command);
}

static void write_text(const char *name, const char *text) {
    ASSERT(in_scratch(test_format("mkdir -p \"$(dirname '%s')\"", name)).status == 0);
    scratch_write(name, text, strlen(text));
}

static void install_tumble(void) {
    ASSERT(in_scratch("mkdir bin && cp \"$TUMBLE\" bin").status == 0);
}

static void install_players(void) {
    install_tumble();
    write_text("bin/players/linux-player", sources_checksum);
    write_text("bin/players/web-player", sources_checksum);
}

// As the player does.
static void unpack(const char *packed) {
    Bundle bundle = {0};
    FILE *file = file_open(scratch_path(packed));
    ASSERT(file && bundle_read(&bundle, file));
    fclose(file);
    ASSERT(in_scratch("mkdir -p kept").status == 0);
    ASSERT(bundle_unpack(&bundle, scratch_path("kept/")));
    bundle_free(&bundle);
}

static const char *unpacked_files(void) {
    return in_scratch("cd kept/files && find . -type f -o -empty | LC_ALL=C sort | cut -c3- | tr '\\n' ' '").out;
}

TEST(it_takes_what_the_program_names_and_nothing_else) {
    install_players();
    write_text("game/main.bb", "Include \"Lib\\a.bb\"\nData \"LEVEL.txt\"\nart$=\"..\\art\\\"\nx$=art+\"a.txt\"\n"
                               "y$=art+\"\\b.txt\"\nWriteFile \"saves/slot\"+n\nz$=\"lost.png\"");
    const char *const others[] = {"game/lib/a.bb", "game/level.txt", "game/diary.txt", "game/saves/slot1",
                                  "art/a.txt",     "art/b.txt",      "art/c.txt"};
    for (int32_t i = 0; i < COUNT_OF(others); i++)
        write_text(others[i], "");
    ProgramRun run = in_scratch("tumble pack game/main.bb --linux -o out && test -x out");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT_CONTAINS(run.out, " 0  game/level.txt\n");
    ASSERT_CONTAINS(run.err, "no file is called \"lost.png\"");
    unpack("out");
    ck_assert_str_eq(unpacked_files(), "art/a.txt art/b.txt game/level.txt game/lib/a.bb game/main.bb game/saves ");
}

TEST(add_takes_folders_but_for_hidden_files_earlier_packs_and_loops) {
    install_players();
    write_text("g/main.bb", "Print 1");
    write_text("g/maps/deep/1.txt", "1");
    write_text("g/maps/.git/config", "secret");
    write_text("g/one.txt", "1");
    write_text("g/two.txt", "2");
    ProgramRun run = in_scratch("cd g && ln -s .. maps/deep/up && tumble pack main.bb --linux -o maps/old && "
                                "tumble pack main.bb --linux -o ../out --add maps --add=one.txt");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    unpack("out");
    ck_assert_str_eq(unpacked_files(), "main.bb maps/deep/1.txt one.txt ");
}

// The material library is not packed, so the colour can only have come from the converted model.
TEST(a_model_brings_its_textures_and_is_converted) {
    install_players();
    write_text("g/paint.bb",
               "Graphics 8,8 : i=CreateImage(2,2) : SaveImage i,\"../near.png\" : SaveImage i,\"../far.png\"");
    write_text("g/m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\nusemtl b\nf 3 2 1\n");
    write_text("g/m.mtl", test_format("newmtl a\nmap_Kd ../near.png\nnewmtl b\nmap_Kd %s\n", scratch_path("far.png")));
    write_text("g/main.bb", "Graphics3D 8,8 : Print CountSurfaces(LoadMesh(\"m.obj\"))");
    ProgramRun run = in_scratch("tumble g/paint.bb --headless && tumble pack g/main.bb --linux -o out && rm far.png");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    unpack("out");
    ck_assert_str_eq(unpacked_files(), "g/far.png g/m.obj g/m.obj.converted g/main.bb near.png ");
    run = in_scratch("tumble kept/files/g/main.bb --headless");
    ck_assert_str_eq(run.out, "2\n");
    ck_assert_str_eq(run.err, "");
    write_text("kept/files/g/m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    ck_assert_str_eq(in_scratch("tumble kept/files/g/main.bb --headless").out, "1\n");
}

TEST(a_map_brings_its_tilesets_and_a_scene_its_pictures) {
    install_players();
    write_text("g/paint.bb",
               "Graphics 8,8 : i=CreateImage(2,2) : SaveImage i,\"sets/t.png\" : SaveImage i,\"levels/s.png\"");
    write_text("g/sets/t.tsx", "<tileset name='t' tilewidth='2' tileheight='2'><image source='t.png'/></tileset>");
    write_text("g/levels/m.tmx", "<map orientation='orthogonal' width='1' height='1' tilewidth='2' tileheight='2'>"
                                 "<tileset firstgid='1' source='../sets/t.tsx'/></map>");
    write_text("g/levels/one.bb", "picture=LoadImage(\"s.png\")");
    write_text("g/main.bb", "LoadTileMap \"levels/m.tmx\" : LoadPhysicsScene world,\"levels/one.bb\"");
    ProgramRun run = in_scratch("tumble g/paint.bb --headless && tumble pack g/main.bb --linux -o out");
    ck_assert_str_eq(run.err, "");
    unpack("out");
    ck_assert_str_eq(unpacked_files(), "levels/m.tmx levels/one.bb levels/s.png main.bb sets/t.png sets/t.tsx ");
}

TEST(a_new_version_replaces_only_what_the_game_has_not_changed) {
    install_players();
    write_text("g/main.bb", "Print 1");
    ASSERT(in_scratch("cd g && for f in scores level dropped edited lost; do echo 1 > $f; done && "
                      "tumble pack main.bb --linux -o ../out --add .")
               .status == 0);
    unpack("out");
    ASSERT(in_scratch("cd kept/files && echo mine | tee scores edited saved && rm lost && cd ../../g && "
                      "echo 2 | tee scores level && rm dropped edited && tumble pack main.bb --linux -o ../out --add .")
               .status == 0);
    for (int32_t run = 0; run < 2; run++) {
        unpack("out");
        ck_assert_str_eq(in_scratch("cd kept/files && grep . *").out,
                         "edited:mine\nlevel:2\nlost:1\nmain.bb:Print 1\nsaved:mine\nscores:mine\n");
    }
}

TEST_EACH(what_cannot_be_packed_is_refused_and_nothing_is_written, 12) {
    static const struct {
        const char *words, *complaint;
        int status;
    } cases[] = {
        {"main.bb -o out", "choose one of", 2},
        {"main.bb --web --linux -o out", "choose one of", 2},
        {"main.bb --linux", "with -o", 2},
        {"main.bb --linux -o", "--output needs a value", 2},
        {"main.bb --windows -o out", "ends in .exe", 2},
        {"main.bb --windows -o out.exe", "run `make deps players`", 1},
        {"main.bb --linux -o main.bb", "would overwrite main.bb", 1},
        {"wrong.bb --linux -o out", "wrong.bb:1:", 1},
        {"main.bb --linux -o out --add absent", "no file or folder", 1},
        {"main.bb --linux -o out --add a:b", "rename it", 1},
        {"main.bb --linux -o out --add huge", "200 MB in all", 1},
        {"main.bb --linux -o out --icon main.bb", "is not a PNG", 1},
    };
    install_players();
    write_text("main.bb", "Print 1");
    write_text("wrong.bb", "Print (");
    ProgramRun run = in_scratch(test_format("touch a:b && truncate -s 201M huge && tumble pack %s", cases[_i].words));
    ASSERT_CONTAINS(run.err, cases[_i].complaint);
    ck_assert_int_eq(run.status, cases[_i].status);
    ck_assert_str_eq(in_scratch("cat main.bb && ls | grep out").out, "Print 1");
}

TEST(a_player_from_another_build_is_refused) {
    install_tumble();
    write_text("bin/players/linux-player", "123 456");
    write_text("main.bb", "Print 1");
    ASSERT_CONTAINS(in_scratch("tumble pack main.bb --linux -o out").err, "is from another build");
}

TEST(no_name_leads_out_of_its_folder) {
    const char *const unsafe[] = {"", "/a", "../a", "a/../../b", "a/.. /b", "a//b", "C:/a", "a\\..\\b", "a/."};
    for (int32_t i = 0; i < COUNT_OF(unsafe); i++)
        ASSERT_THAT(!bundle_name_is_safe(unsafe[i]), "%s", unsafe[i]);
    ASSERT(bundle_name_is_safe("a/..b/.c d/"));
}

// Three lengths of name, for base64's three endings.
TEST_EACH(a_replays_page_holds_the_log_and_its_name_as_text, 3) {
    install_players();
    write_text("main.bb", "StepPhysics CreatePhysicsWorld()");
    const char *page = test_format("<b>%.*s.html", _i, "xx");
    ProgramRun run =
        in_scratch(test_format("tumble main.bb --headless --record a.tumble && tumble replay a.tumble --web '%s' && "
                               "sed -n 's/^<script id=\"bundle\"[^>]*>\\(.*\\)<.script>/\\1/p' '%s' | base64 -d > out",
                               page, page));
    ASSERT_THAT(run.status == 0, "%s", run.err);
    ASSERT_CONTAINS(read_whole_file(scratch_path(page), NULL), "<title>&#60;b&#62;");
    unpack("out");
    ASSERT(in_scratch("cmp a.tumble kept/files/*.tumble").status == 0);
    ASSERT_CONTAINS(in_scratch("tumble replay a.tumble --web a.tumble").err, "would overwrite");
}
