// Loading textures, and how they are drawn.
#include "tests/unit/scene/stage.h"

enum { M = STAGE_MIDDLE };

static uint32_t texel(int32_t texture, int32_t frame, int32_t x, int32_t y) {
    return (uint32_t)ReadPixel(x, y, TextureBuffer(texture, frame));
}

static int32_t plain_texture(uint32_t color, int32_t flags) {
    int32_t texture = CreateTexture(1, 1, flags, 1);
    WritePixel(0, 0, (int32_t)color, TextureBuffer(texture, 0));
    return texture;
}

// Red, green, then blue, white, in blocks of four by four.
static int32_t quartered_texture(int32_t flags) {
    static const int32_t colors[] = {RED, GREEN, BLUE, WHITE};
    int32_t texture = CreateTexture(8, 8, flags, 1);
    for (int32_t i = 0; i < 64; i++)
        WritePixel(i % 8, i / 8, colors[i % 8 / 4 + 2 * (i / 32)], TextureBuffer(texture, 0));
    return texture;
}

// Its face is 32 pixels wide.
static int32_t cube_wearing(int32_t texture) {
    int32_t cube = bright_cube(WHITE, 2);
    EntityTexture(cube, texture, 0, 0);
    return cube;
}

TEST(sizes_round_up_and_flags_decide_the_alpha) {
    stage_begin_screen();
    const uint32_t pixels[] = {0xFF000000, 0xFF306090, 0xFF306090, 0xFF306090, 0xFF306090, 0xFF306090};
    const char *path = write_picture("Two.bmp", 2, 1, pixels);
    ASSERT(texel(LoadTexture(path, 1), 0, 0, 0) == 0xFF000000);
    ASSERT(texel(LoadTexture(path, 2), 0, 1, 0) == 0x60306090);
    int32_t masked = LoadTexture(scratch_path("two.BMP"), 4);
    ASSERT(texel(masked, 0, 0, 0) == 0 && texel(masked, 0, 1, 0) == 0xFF306090);
    ASSERT_CONTAINS(TextureName(masked), "/Two.bmp");
    int32_t odd = LoadTexture(write_picture("odd.bmp", 3, 2, pixels), 1), made = CreateTexture(100, 0, 0, 0);
    ASSERT(TextureWidth(odd) == 4 && TextureHeight(odd) == 2 && TextureWidth(made) == 128 && TextureHeight(made) == 1);
    TextureFilter("TWO", 2);
    ASSERT(texel(LoadTexture(path, 1), 0, 1, 0) == 0x60306090);
    ClearTextureFilters();
    ASSERT(texel(LoadTexture(path, 1), 0, 1, 0) == 0xFF306090);
}

TEST(frames_are_cut_along_the_rows) {
    stage_begin_screen();
    const uint32_t pixels[] = {0xFF000001, 0xFF000002, 0xFF000003, 0xFF000004};
    const char *path = write_picture("cells.bmp", 2, 2, pixels);
    int32_t texture = LoadAnimTexture(path, 1, 1, 1, 1, 3);
    ASSERT(texel(texture, 0, 0, 0) == 0xFF000002 && texel(texture, 1, 0, 0) == 0xFF000003);
    screen_test_expect_errors();
    ASSERT(LoadAnimTexture(path, 1, 3, 1, 0, 1) == 0 && LoadAnimTexture(path, 1, 1, 1, 1, 4) == 0);
    ASSERT_REFUSED("cells.bmp\" is 2 by 2 pixels, so it has 4 cells of 1 by 1, not the 5");
    SetBuffer(TextureBuffer(texture, 2));
    FreeTexture(texture);
    ASSERT(GraphicsBuffer() == BackBuffer());
    screen_test_expect_errors();
    ASSERT(TextureBuffer(CreateTexture(4, 4, 0, 2), 2) == 0);
    ASSERT_REFUSED("between 0 and 1");
    ASSERT(CreateTexture(8192, 8192, 0, 1000) == 0);
    ASSERT_REFUSED("too many");
}

static void v_runs_down_and_textures_are_scaled_moved_and_turned(void) {
    stage_restart();
    int32_t texture = quartered_texture(0);
    cube_wearing(texture);
    RenderWorld(1);
    ASSERT_PIXEL(M - 8, M - 8, RED);
    ASSERT_PIXEL(M + 8, M - 8, GREEN);
    ASSERT_PIXEL(M - 8, M + 8, BLUE);
    ScaleTexture(texture, 2, 1);
    RenderWorld(1);
    ASSERT_PIXEL(M + 8, M - 8, RED);
    ScaleTexture(texture, 1, 1);
    PositionTexture(texture, 0.25f, 0);
    RenderWorld(1);
    ASSERT_PIXEL(M, M - 8, RED);
    PositionTexture(texture, 0, 0);
    RotateTexture(texture, 90);
    RenderWorld(1);
    ASSERT_PIXEL(M + 8, M - 8, RED);
}

static void clamping_and_the_second_coordinates(void) {
    stage_restart();
    int32_t across = quartered_texture(16), down = quartered_texture(32), cube = cube_wearing(across);
    ScaleTexture(across, 0.5f, 0.5f);
    ScaleTexture(down, 0.5f, 0.5f);
    RenderWorld(1);
    ASSERT_PIXEL(M + 4, M + 4, GREEN);
    EntityTexture(cube, down, 0, 0);
    RenderWorld(1);
    ASSERT_PIXEL(M + 4, M + 4, BLUE);
    for (int32_t i = 0; i < 4; i++)
        VertexTexCoords(GetSurface(cube, 1), i, 0.375f, 0.125f, 1, 1);
    TextureCoords(down, 1);
    ASSERT_RENDERS(GREEN);
}

static void mipmaps_are_on_until_the_filters_are_cleared(void) {
    stage_restart();
    for (int32_t has_mipmaps = 1; has_mipmaps >= 0; has_mipmaps--) {
        int32_t texture = quartered_texture(0), cube = cube_wearing(texture);
        ScaleTexture(texture, 1.0f / 64, 1.0f / 64);
        PositionTexture(texture, -0.25f, -0.25f);
        ASSERT_RENDERS(has_mipmaps ? 0x808080 : RED);
        FreeEntity(cube);
        ClearTextureFilters();
    }
}

static void a_plane_is_mapped_by_x_and_z_and_a_reflection_by_its_normals(void) {
    RotateEntity(placed(stage_restart(), 1000, 2, 0), 90, 0, 0, false);
    int32_t plane = CreatePlane(1, 0);
    EntityFX(plane, 1);
    EntityTexture(plane, quartered_texture(0), 0, 0);
    RenderWorld(1);
    ASSERT_PIXEL(M + 4, M - 4, RED);
    ASSERT_PIXEL(M + 12, M - 4, GREEN);
    ASSERT_PIXEL(M + 4, M - 12, BLUE);
    stage_restart();
    int32_t ball = placed(CreateSphere(16, 0), 0, 0, 2.5f);
    EntityFX(ball, 1);
    EntityTexture(ball, quartered_texture(64), 0, 0);
    TurnEntity(ball, 70, 20, 130, false);
    RenderWorld(1);
    ASSERT_PIXEL(M + 7, M - 7, GREEN);
    ASSERT_PIXEL(M - 7, M + 7, BLUE);
}

static void alpha_masks_and_frames(void) {
    int32_t camera = stage_restart(), cube = cube_wearing(plain_texture(0x80FF0000, 2));
    CameraClsColor(camera, 0, 0, 255);
    ASSERT_RENDERS(0x80007F);
    EntityTexture(cube, plain_texture(0x80FF0000, 1), 0, 0);
    ASSERT_RENDERS(RED);
    int32_t masked = CreateTexture(1, 1, 4, 2);
    WritePixel(0, 0, (int32_t)0xFF00FF00, TextureBuffer(masked, 1));
    EntityTexture(cube, masked, 0, 0);
    ASSERT_RENDERS(BLUE);
    EntityTexture(cube, masked, 1, 0);
    ASSERT_RENDERS(GREEN);
    EntityTexture(cube, masked, 99, 0);
    ASSERT_RENDERS(GREEN);
    SetBuffer(TextureBuffer(masked, 1));
    Plot(0, 0);
    ASSERT_RENDERS(WHITE);
}

static void a_loaded_sprite_adds_unless_it_has_alpha_or_a_mask(void) {
    static const int32_t flags[] = {1, 2, 4}, colors[] = {0xFF00FF, 0x5500AA, RED};
    const char *path = write_picture("red.bmp", 1, 1, (const uint32_t[]){0xFFFF0000});
    for (int32_t i = 0; i < 3; i++) {
        CameraClsColor(stage_restart(), 0, 0, 255);
        placed(LoadSprite(path, flags[i], 0), 0, 0, 4);
        ASSERT_RENDERS(colors[i]);
    }
    stage_restart();
    PaintMesh(bright_cube(WHITE, 2), LoadBrush(path, 1, 1, 1));
    ASSERT_RENDERS(RED);
}

static void layers_blend_over_those_below(void) {
    static const int32_t colors[] = {0x4080C0, 0x6060E0, 0x2020C0, 0xC0C0FF, 0x808080, 0x4040FF};
    stage_restart();
    int32_t upper = plain_texture(0x808040FF, 2);
    EntityTexture(cube_wearing(plain_texture(0xFF4080C0, 1)), upper, 0, 5);
    ASSERT_RENDERS(colors[2]);
    for (int32_t blend = 0; blend <= 5; blend++) {
        TextureBlend(upper, blend);
        ASSERT_RENDERS(colors[blend]);
    }
}

// Starting OpenGL is slow, so this has several parts.
TEST(drawing) {
    stage_begin_screen();
    v_runs_down_and_textures_are_scaled_moved_and_turned();
    clamping_and_the_second_coordinates();
    mipmaps_are_on_until_the_filters_are_cleared();
    a_plane_is_mapped_by_x_and_z_and_a_reflection_by_its_normals();
    alpha_masks_and_frames();
    a_loaded_sprite_adds_unless_it_has_alpha_or_a_mask();
    layers_blend_over_those_below();
}
