// Lights and shadows, on pixels. Starting OpenGL is slow, so each test has several parts.
#include "tests/unit/scene/stage.h"

enum { M = STAGE_MIDDLE };
enum { DIRECTIONAL = 1, POINT, SPOT };

// Its face is at z = 4.
static int32_t cube_in_the_dark(void) {
    stage_restart();
    AmbientLight(0, 0, 0);
    return placed(CreateCube(0), 0, 0, 5);
}

static void a_directional_light_shines_along_its_z(void) {
    int32_t cube = cube_in_the_dark(), light = CreateLight(DIRECTIONAL, 0);
    ASSERT_RENDERS(WHITE);
    RotateEntity(light, 0, 60, 0, false);
    LightColor(light, 255, 128, -128);
    AmbientLight(0, 0, 128);
    ScaleEntity(cube, 3, 0.5f, 1, false);
    ASSERT_RENDERS(0x804040);
    EntityColor(cube, 128, 255, 255);
    ASSERT_RENDERS(0x404040);
    HideEntity(light);
    ASSERT_RENDERS(0x000080);
}

static void a_point_light_is_range_over_distance_at_the_vertices(void) {
    cube_in_the_dark();
    int32_t light = placed(CreateLight(POINT, 0), 0, 0, -1996);
    ASSERT_RENDERS(0x808080);
    // The corners are 1.5 away, and a third as bright for their slant. The middle of the face is nearer, to no effect.
    LightRange(placed(light, 0, 0, 3.5f), 1.5f);
    ASSERT_RENDERS(0x555555);
}

static void a_spotlight_fades_across_its_cone(void) {
    cube_in_the_dark();
    int32_t light = placed(CreateLight(SPOT, 0), 0, 0, -996);
    ASSERT_RENDERS(WHITE);
    RotateEntity(light, 0, 46, 0, false);
    ASSERT_RENDERS(BLACK);
    RotateEntity(light, 0, 60, 0, false);
    LightConeAngles(light, 0, 180);
    ASSERT_RENDERS(0x808080);
    LightConeAngles(light, 125, 180);
    ASSERT_RENDERS(WHITE);
}

static void shininess_adds_a_highlight(void) {
    int32_t cube = cube_in_the_dark();
    CreateLight(DIRECTIONAL, 0);
    ScaleEntity(cube, 0.25f, 0.25f, 1, false);
    EntityColor(cube, 0, 0, 128);
    EntityShininess(cube, 0.5f);
    ASSERT_RENDERS(0x7878F8);
}

static void vertex_colours_flat_shading_and_forced_alpha(void) {
    int32_t cube = cube_in_the_dark(), surface = GetSurface(cube, 1);
    for (int32_t i = 0; i < 4; i++)
        VertexColor(surface, i, i == 0 ? 255 : 0, 255, 0, 0.5f);
    EntityFX(cube, 1);
    ASSERT_RENDERS(WHITE);
    EntityFX(cube, 1 + 2);
    ASSERT_RENDERS(0x78FF00);
    EntityFX(cube, 1 + 2 + 4);
    ASSERT_RENDERS(0xFFFF00);
    EntityFX(cube, 1 + 2 + 4 + 32);
    ASSERT_RENDERS(0x808000);
}

static void terrain_is_lit_as_if_flat_until_it_is_shaded(void) {
    int32_t camera = placed(stage_restart(), 4, 3, 4), terrain = CreateTerrain(8, 0),
            light = CreateLight(DIRECTIONAL, 0);
    RotateEntity(camera, 90, 0, 0, false);
    RotateEntity(light, 90, 0, 0, false);
    AmbientLight(0, 0, 0);
    ScaleEntity(terrain, 1, 8, 1, false);
    for (int32_t i = 0; i < 64; i++)
        ModifyTerrain(terrain, i % 8, i / 8, (float)(i % 8) / 8, false);
    placed(camera, 4, 9, 4);
    TerrainDetail(terrain, 100, true);
    ASSERT_RENDERS(WHITE);
    TerrainShading(terrain, true);
    ASSERT_RENDERS(0xB4B4B4);
}

TEST(lights) {
    stage_begin_screen();
    a_directional_light_shines_along_its_z();
    a_point_light_is_range_over_distance_at_the_vertices();
    a_spotlight_fades_across_its_cone();
    shininess_adds_a_highlight();
    vertex_colours_flat_shading_and_forced_alpha();
    terrain_is_lit_as_if_flat_until_it_is_shaded();
}

static void a_light_casts_a_shadow(int32_t kind) {
    enum { SHADE = 0x202020 };
    int32_t camera = placed(stage_restart(), 0, 8, 0), ground = placed(CreateCube(0), 0, -1, 0);
    RotateEntity(camera, 90, 0, 0, false);
    ScaleEntity(ground, 9, 1, 9, false);
    AmbientLight(32, 32, 32);
    // The caster is out of the camera's view, on the line from the light to the middle of the ground.
    int32_t caster = placed(CreateCube(0), 10, 10, 0), light = placed(CreateLight(kind, 0), 30, 30, 0);
    PointEntity(light, caster, 0);
    LightColor(light, 900, 900, 900);
    LightShadows(light, true);
    ASSERT_RENDERS(SHADE);
    for (int32_t i = 0; i < STAGE_SIDE; i++)
        ASSERT_PIXEL(i, 8, WHITE);
    ASSERT_PIXEL(2, M, WHITE);
    EntityFX(caster, 1);
    ASSERT_RENDERS(WHITE);
}

TEST(shadows) {
    stage_begin_screen();
    for (int32_t kind = DIRECTIONAL; kind <= SPOT; kind++)
        a_light_casts_a_shadow(kind);
}
