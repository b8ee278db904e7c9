// Small things that Blitz3D does, and its programs rely on.
#include "tests/unit/scene/model_samples.h"
#include "tests/unit/support/program.h"

static int32_t plain_texture(int32_t flags, uint32_t pixel) {
    int32_t texture = CreateTexture(1, 1, flags, 1);
    WritePixel(0, 0, (int32_t)pixel, TextureBuffer(texture, 0));
    return texture;
}

TEST(an_upper_layer_makes_alpha_count_only_with_blend_1_which_alone_blends_nothing) {
    CameraClsColor(stage_begin_screen(), 0, 0, 255);
    int32_t cube = bright_cube(0xFFFFFF, 4);
    EntityTexture(cube, plain_texture(3, 0x40FF0000), 0, 0);
    EntityTexture(cube, plain_texture(1, 0xFFFFFFFF), 0, 1);
    ASSERT_RENDERS(0xFF0000);
    EntityBlend(cube, 1);
    ASSERT_RENDERS(0x4000BF);
    FreeEntity(cube);
    int32_t long_one = placed(bright_cube(0xFF0000, 4), 0, 0, 12);
    ScaleEntity(long_one, 1, 1, 10, 0);
    EntityBlend(long_one, 1);
    EntityBlend(bright_cube(0x00FF00, 5), 1);
    ASSERT_RENDERS(0xFF0000);
}

TEST(alpha_is_tweened) {
    stage_begin_screen();
    int32_t cube = bright_cube(0xFF0000, 4);
    CaptureWorld();
    EntityAlpha(cube, 0);
    RenderWorld(0.5f);
    ASSERT_PIXEL(STAGE_MIDDLE, STAGE_MIDDLE, 0x800000);
}

TEST(a_local_change_of_parent_hits_nothing_on_the_way) {
    stage_begin();
    int32_t mover = CreatePivot(0);
    EntityType(mover, 1, 0);
    EntityType(placed(CreatePivot(0), 10, 0, 0), 2, 0);
    Collisions(1, 2, 1, 1);
    EntityParent(mover, placed(CreatePivot(0), 20, 0, 0), 0);
    UpdateWorld(1);
    ASSERT(EntityX(mover, 1) == 20);
}

TEST(a_new_camera_takes_the_viewport_until_the_buffer_is_set) {
    stage_begin_screen();
    Viewport(0, 0, 32, 32);
    CameraProject(CreateCamera(0), 0, 0, 5);
    ASSERT(ProjectedX() == 16);
    SetBuffer(BackBuffer());
    CameraProject(CreateCamera(0), 0, 0, 5);
    ASSERT(ProjectedX() == 32);
}

static uint32_t texel(int32_t texture, int32_t x) {
    return (uint32_t)ReadPixel(x, 0, TextureBuffer(texture, 0));
}

TEST(an_alpha_channel_counts_though_it_is_opaque) {
    stage_begin_screen();
    PUT(uint8_t, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8, 0, 30, 60, 255, 0, 0, 0, 0, 0, 0, 0, 0);
    ASSERT(texel(LoadTexture(scratch_write("solid.tga", binary.bytes, binary.size), 3), 0) == 0xFF3C1E00);
}

static void begin_dds(int32_t flags, const char *letters, int32_t bits) {
    binary = (BinaryFile){0};
    put("DDS ", 4);
    PUT(int32_t, 124, 0, 4, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 32, flags);
    put(letters, 4);
    PUT(int32_t, bits, 0xF00, 0xF0, 0xF, 0xF000, 0, 0, 0, 0, 0);
}

TEST_EACH(dds_textures_load_plain_or_compressed, 4) {
    static const char *const codes[] = {"DXT1", "DXT3", "DXT5", "none"};
    static const uint32_t rows[][4] = {{0xFF0000FF, 0xFFFF0000, 0xFF7F007F, 0},
                                       {0x000000FF, 0x11FF0000, 0x885500AA, 0xFFAA0055},
                                       {0xD20000FF, 0x00FF0000, 0xB45500AA, 0x1EAA0055},
                                       {0x11223344, 0x11223344, 0x11223344, 0x11223344}};
    stage_begin_screen();
    begin_dds(_i < 3 ? 4 : 0x41, codes[_i], 16);
    if (_i == 1)
        PUT(uint16_t, 0xF810, 0, 0, 0);
    if (_i == 2)
        PUT(uint16_t, 210, 07210, 0, 0);
    for (int32_t i = 0; i < 16 && _i == 3; i++)
        PUT(uint16_t, 0x1234);
    PUT(uint16_t, 0x001F, 0xF800, 0xE4, 0);
    int32_t texture = LoadTexture(scratch_write("a.dds", binary.bytes, binary.size), 3);
    for (int32_t x = 0; x < 4; x++)
        ASSERT_THAT(texel(texture, x) == rows[_i][x], "%08X at %d", texel(texture, x), x);
    screen_test_expect_errors();
    ASSERT(!LoadTexture(scratch_write("b.dds", binary.bytes, 135), 3));
    ASSERT_REFUSED("b.dds\" is damaged");
}

TEST(a_command_that_tumble_lacks_stops_a_program_only_when_it_is_reached) {
    const char *path =
        write_text("a.bb", "If KeyHit(59) Then ExecFile \"a\"\nPrint \"starts\"\nPrint Len(NetMsgData$())\n");
    ProgramRun run = run_shell("$TUMBLE run %s --headless", path), check = run_shell("$TUMBLE check %s", path);
    ASSERT(run.status != 0 && strcmp(run.out, "starts\n") == 0);
    ASSERT_CONTAINS(run.err, "a.bb:3: RuntimeError: NetMsgData is a Blitz3D command that Tumble does not support");
    ASSERT_CONTAINS(check.err, "a.bb:1: warning: ExecFile is a Blitz3D command");
}

TEST(a_game_that_tries_for_what_tumble_lacks_is_told_that_there_is_none) {
    ProgramRun run = run_shell(
        "$TUMBLE run %s --headless",
        write_text(
            "a.bb",
            "home$=CurrentDir() : ChangeDir \"..\"\nPrint SystemProperty(\"appdir\")=home\n"
            "Print OpenTCPStream(\"host\",80)+CreateUDPStream()+PlayCDTrack(1)+MoviePlaying(OpenMovie(\"a.avi\"))\n"
            "Print DottedIP(HostIP(CountHostIPs(\"\")))\nPrint GfxModeDepth(9)+\" \"+GfxModeWidth(9)\n"));
    ASSERT_THAT(run.status == 0 && strcmp(run.out, "1\n0\n127.0.0.1\n16 800\n") == 0, "%s%s", run.out, run.err);
    ASSERT_CONTAINS(run.err, "Tumble has no network");
}
