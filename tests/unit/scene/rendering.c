// Cameras, blending and order, on pixels. Starting OpenGL is slow, so each test has several parts.
#include "commands/scene/current.h"
#include "tests/unit/scene/stage.h"

enum { M = STAGE_MIDDLE, GREY = 0x808080 };

static void x_is_right_y_is_up_and_zoom_magnifies(void) {
    int32_t camera = stage_restart();
    placed(bright_cube(RED, 0), 2, 2, 5);
    ASSERT_RENDERS(BLACK);
    ASSERT_PIXEL(M + 23, M - 24, RED);
    ASSERT_PIXEL(M + 24, M - 24, BLACK);
    ASSERT_PIXEL(M + 23, M - 25, BLACK);
    ASSERT_PIXEL(M - 16, M - 16, BLACK);
    CameraZoom(camera, 0.5f);
    CameraClsColor(camera, 0, 0, 255);
    RenderWorld(1);
    ASSERT_PIXEL(M + 11, M - 11, RED);
    ASSERT_PIXEL(M + 12, M - 11, BLUE);
}

static void orthographic_width_and_range(void) {
    int32_t camera = stage_restart(), cube = bright_cube(RED, 999);
    CameraProjMode(camera, 2);
    CameraZoom(camera, 0.25f);
    ASSERT_RENDERS(RED);
    ASSERT_PIXEL(M + 7, M, RED);
    ASSERT_PIXEL(M + 8, M, BLACK);
    placed(cube, 0, 0, 1001.5f);
    ASSERT_RENDERS(BLACK);
    placed(cube, 0, 0, 1.9f);
    ASSERT_RENDERS(BLACK);
    CameraProjMode(camera, 1);
    CameraRange(camera, 0, 100);
    ASSERT_RENDERS(RED);
}

static void fronts_wind_clockwise(void) {
    stage_restart();
    int32_t mesh = CreateMesh(0), surface = CreateSurface(mesh, 0);
    AddTriangle(surface, 0, 1, 2);
    AddTriangle(surface, 0, 1, 99999);
    AddVertex(surface, -2, -2, 4, 0, 0, 1);
    AddVertex(surface, 0, 2, 4, 0, 0, 1);
    AddVertex(surface, 2, -2, 4, 0, 0, 1);
    ASSERT_RENDERS(GREY);
    FlipMesh(mesh);
    ASSERT_RENDERS(BLACK);
    EntityFX(mesh, 16);
    ASSERT_RENDERS(GREY);
    WireFrame(true);
    ASSERT_RENDERS(BLACK);
    ASSERT(count_lit_pixels() > 60);
}

static void viewports_count_from_the_top_and_cameras_take_turns(void) {
    int32_t first = stage_restart(), second = CreateCamera(0);
    CameraClsColor(first, 255, 0, 0);
    CameraClsColor(second, 0, 255, 0);
    CameraViewport(second, 4, 2, 10, 10);
    RenderWorld(1);
    ASSERT_PIXEL(4, 2, GREEN);
    ASSERT_PIXEL(13, 11, GREEN);
    ASSERT_PIXEL(14, 11, RED);
    ASSERT_PIXEL(4, 12, RED);
    EntityOrder(second, 1);
    RenderWorld(1);
    ASSERT_PIXEL(4, 2, RED);
    HideEntity(second);
    CameraClsMode(first, false, true);
    bright_cube(GREEN, 4);
    ClsColor(0, 0, 255);
    Cls();
    ASSERT_RENDERS(GREEN);
    ASSERT_PIXEL(4, 2, BLUE);
}

static void a_frame_shows_the_scene_as_it_was_at_the_time(void) {
    stage_restart();
    int32_t cube = bright_cube(WHITE, 4), texture = CreateTexture(1, 1, 0, 1);
    WritePixel(0, 0, GREEN, TextureBuffer(texture, 0));
    EntityTexture(cube, texture, 0, 0);
    RenderWorld(1);
    WritePixel(0, 0, RED, TextureBuffer(texture, 0));
    ScaleMesh(cube, 0, 0, 0);
    ClearWorld(true, true, true);
    ASSERT_PIXEL(M, M, GREEN);
}

static void tweening_draws_between_the_capture_and_now(void) {
    stage_restart();
    int32_t parent = placed(CreatePivot(0), -2, 0, 0);
    EntityParent(bright_cube(RED, 4), parent, false);
    CaptureWorld();
    placed(parent, 6, 0, 0);
    RenderWorld(0.25f);
    ASSERT_PIXEL(M + 7, M, RED);
    ASSERT_PIXEL(M + 8, M, BLACK);
    ASSERT_RENDERS(BLACK);
    ASSERT(EntityX(parent, true) == 6);
}

static void edges_are_smoothed_unless_that_is_switched_off(void) {
    for (int32_t is_smooth = 0; is_smooth < 2; is_smooth++) {
        stage_restart();
        AntiAlias(is_smooth);
        TurnEntity(bright_cube(WHITE, 2), 0, 0, 20, false);
        RenderWorld(1);
        int32_t partial = 0;
        for (int32_t i = 0; i < STAGE_SIDE * STAGE_SIDE; i++)
            partial += color_at(i % STAGE_SIDE, i / STAGE_SIDE, 0) % WHITE != 0;
        ASSERT(is_smooth ? partial > 50 : partial == 0);
    }
}

TEST(cameras) {
    stage_begin_screen();
    x_is_right_y_is_up_and_zoom_magnifies();
    orthographic_width_and_range();
    fronts_wind_clockwise();
    viewports_count_from_the_top_and_cameras_take_turns();
    a_frame_shows_the_scene_as_it_was_at_the_time();
    tweening_draws_between_the_capture_and_now();
    edges_are_smoothed_unless_that_is_switched_off();
}

static void blend_modes(void) {
    stage_restart();
    int32_t front = bright_cube(0x804000, 4);
    bright_cube(0x4080FF, 8);
    ASSERT_RENDERS(0x804000);
    EntityBlend(front, 2);
    ASSERT_RENDERS(0x202000);
    EntityBlend(front, 3);
    ASSERT_RENDERS(0xC0C0FF);
    EntityAlpha(front, 0.5f);
    ASSERT_RENDERS(0x80A0FF);
    EntityBlend(front, 0);
    ASSERT_RENDERS(0x606080);
    EntityAlpha(front, 1);
    EntityAutoFade(front, 4, 8);
    ASSERT_RENDERS(0x705040);
}

static void blended_things_go_far_to_near_and_write_no_depth(void) {
    stage_restart();
    int32_t nearer = bright_cube(RED, 4), farther = bright_cube(GREEN, 8);
    EntityAlpha(nearer, 0.5f);
    EntityAlpha(farther, 0.5f);
    ASSERT_RENDERS(0x804000);
    PositionMesh(farther, 0, 0, 7);
    placed(farther, 0, 0, 2);
    ASSERT_RENDERS(0x408000);
}

static void order_overrides_depth(void) {
    stage_restart();
    int32_t farther = bright_cube(GREEN, 8), nearer = bright_cube(RED, 4);
    EntityOrder(nearer, 1);
    ASSERT_RENDERS(GREEN);
    EntityOrder(farther, 2);
    ASSERT_RENDERS(RED);
    EntityOrder(nearer, 0);
    EntityOrder(farther, -1);
    ASSERT_RENDERS(GREEN);
    EntityOrder(nearer, -2);
    ASSERT_RENDERS(RED);
}

static void entity_and_surface_brushes_combine(void) {
    stage_restart();
    int32_t cube = placed(CreateCube(0), 0, 0, 5), brush = CreateBrush(255, 128, 128);
    BrushFX(brush, 1);
    BrushAlpha(brush, 0.5f);
    PaintSurface(GetSurface(cube, 1), brush);
    BrushColor(brush, 255, 255, 128);
    BrushFX(brush, 8);
    PaintEntity(cube, brush);
    FreeBrush(brush);
    ASSERT_RENDERS(0x402010);
}

static void fog_is_linear_and_off_at_first(void) {
    int32_t camera = stage_restart(), cube = bright_cube(RED, 500.5f);
    ScaleMesh(cube, 99, 99, 1);
    ASSERT_RENDERS(RED);
    CameraFogMode(camera, 1);
    ASSERT_RENDERS(0x800000);
    CameraFogColor(camera, 0, 0, 255);
    CameraFogRange(camera, 400.5f, 800.5f);
    ASSERT_RENDERS(0xBF0040);
    EntityFX(cube, 1 + 8);
    ASSERT_RENDERS(RED);
}

static void a_plane_is_endless_from_above_and_a_mirror_reflects(void) {
    int32_t camera = placed(stage_restart(), 5000, 1, -3000), plane = CreatePlane(1, 0);
    RenderWorld(1);
    ASSERT_PIXEL(0, M + 1, GREY);
    ASSERT_PIXEL(STAGE_SIDE - 1, STAGE_SIDE - 1, GREY);
    ASSERT_PIXEL(M, M - 1, BLACK);
    EntityFX(plane, 16);
    placed(camera, 0, -1, 0);
    RenderWorld(1);
    ASSERT(count_lit_pixels() == 0);
    FreeEntity(plane);
    placed(CreateMirror(0), 0, -1, 0);
    placed(bright_cube(RED, 0), 2, 1, 5);
    EntityColor(placed(CreateSprite(0), -2, 1, 4), 0, 255, 0);
    RenderWorld(1);
    ASSERT_PIXEL(M + 23, M - 23, RED);
    ASSERT_PIXEL(M + 23, M + 23, RED);
    ASSERT_PIXEL(M - 16, M + 16, GREEN);
    ASSERT_PIXEL(M + 16, M, BLACK);
}

static void sprites_face_the_camera_and_have_their_own_size(void) {
    stage_restart();
    int32_t sprite = placed(CreateSprite(0), 0, 0, 4);
    RotateEntity(sprite, 0, 180, 90, false);
    ASSERT_RENDERS(WHITE);
    ASSERT(count_lit_pixels() == 16 * 16);
    ScaleSprite(sprite, 1.5f, 0.5f);
    HandleSprite(sprite, -1, 0);
    RenderWorld(1);
    ASSERT_PIXEL(M + 23, M, WHITE);
    ASSERT(count_lit_pixels() == 24 * 8);
    RotateSprite(sprite, 90);
    RenderWorld(1);
    ASSERT_PIXEL(M, M - 23, WHITE);
    RotateSprite(sprite, 0);
    SpriteViewMode(sprite, 2);
    RenderWorld(1);
    ASSERT(count_lit_pixels() == 0);
    SpriteViewMode(sprite, 3);
    RenderWorld(1);
    ASSERT_PIXEL(M, M + 23, WHITE);
}

static void an_upright_sprite_turns_with_the_cameras_yaw_alone(void) {
    int32_t camera = placed(stage_restart(), 4, 0, 0), sprite = CreateSprite(0);
    SpriteViewMode(sprite, 4);
    PointEntity(camera, sprite, 0);
    ASSERT_RENDERS(WHITE);
    ASSERT(count_lit_pixels() == 16 * 16);
    PointEntity(placed(camera, 1, 8, 0), sprite, 0);
    RenderWorld(1);
    ASSERT(count_lit_pixels() < 30);
}

static void lines_show_once_and_faintly_where_hidden(void) {
    stage_restart();
    bright_cube(BLUE, 4);
    ASSERT(scene_add_line(scene_current(), vec3(-8, -0.125f, 8), vec3(8, -0.125f, 8), RED));
    RenderWorld(1);
    ASSERT_PIXEL(4, M, RED);
    ASSERT_PIXEL(M, M, 0x4C00B3);
    ASSERT_RENDERS(BLUE);
}

TEST(blending_and_order) {
    stage_begin_screen();
    blend_modes();
    blended_things_go_far_to_near_and_write_no_depth();
    order_overrides_depth();
    entity_and_surface_brushes_combine();
    fog_is_linear_and_off_at_first();
    a_plane_is_endless_from_above_and_a_mirror_reflects();
    sprites_face_the_camera_and_have_their_own_size();
    an_upright_sprite_turns_with_the_cameras_yaw_alone();
    lines_show_once_and_faintly_where_hidden();
}
