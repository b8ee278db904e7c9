// What RenderWorld gathers, looked at without OpenGL.
#include "commands/scene/current.h"
#include "core/render/gather.h"
#include "tests/unit/scene/stage.h"

static Gatherer gatherer;
static AssetStore assets;
static DrawList *list;

static const DrawList *gather(void) {
    draw_list_free(list);
    list = gather_scene(&gatherer, &assets, scene_current(), 1);
    ASSERT(list);
    return list;
}

TEST(five_thousand_cubes_are_one_draw_call_however_they_were_made) {
    stage_begin_screen();
    int32_t first = placed(CreateCube(0), 0, 0, 200);
    for (int32_t i = 1; i < 5000; i++)
        EntityColor(placed(i % 2 ? CreateCube(0) : CopyEntity(first, 0), (float)(i % 100), 0, 200), (float)(i % 255), 0,
                    0);
    ASSERT(gather()->batches.count == 1 && list->batches.items[0].instances.count == 5000);
    ASSERT(assets.assets.count == 1);
    ScaleMesh(first, 2, 1, 1);
    ASSERT(gather()->batches.count == 2);
    RenderWorld(1);
    ASSERT(TrisRendered() == 60000);
}

TEST(what_is_out_of_view_hidden_or_clear_is_left_out) {
    int32_t camera = stage_begin_screen(), cube = bright_cube(RED, -9);
    ASSERT(gather()->triangle_count == 0);
    MeshCullBox(cube, -1, -1, -1, 2, 2, 20);
    ASSERT(gather()->triangle_count == 12);
    EntityAlpha(cube, 0);
    ASSERT(gather()->triangle_count == 0);
    placed(CreateTerrain(256, 0), -10, -5, 0);
    CameraRange(camera, 1, 50);
    CameraZoom(camera, 2);
    ASSERT(gather()->triangle_count == 2 * TERRAIN_PATCH_CELLS * TERRAIN_PATCH_CELLS);
    CameraProjMode(camera, 0);
    ASSERT(gather()->shots.count == 0);
}

TEST(a_frame_hides_the_last_only_if_every_pixel_is_cleared) {
    int32_t left = stage_begin_screen(), right = CreateCamera(0);
    CameraViewport(left, 0, 0, STAGE_MIDDLE, STAGE_SIDE);
    CameraViewport(right, STAGE_MIDDLE, 0, 500, STAGE_SIDE);
    ASSERT(gather()->covers_screen);
    CameraClsMode(right, true, false);
    ASSERT(!gather()->covers_screen);
    CameraClsMode(right, true, true);
    CameraViewport(right, 1, 0, STAGE_MIDDLE, STAGE_SIDE);
    ASSERT(!gather()->covers_screen);
}

TEST(a_mesh_that_changes_every_frame_does_not_fill_the_memory) {
    stage_begin_screen();
    placed(CreateSphere(8, 0), 0, 0, 5);
    int32_t changing = GetSurface(bright_cube(RED, 5), 1), most = 0;
    const Asset *steady = gather()->styles.items[0].geometry;
    for (int32_t frame = 0; frame < 30000; frame++) {
        VertexTexCoords(changing, 0, (float)frame, 0, 0, 0);
        ASSERT(gather()->styles.items[0].geometry == steady);
        most = max_int(most, assets.assets.count);
    }
    ASSERT(most < 8000);
}

TEST(changing_a_height_remakes_the_patches_on_both_sides_of_a_border) {
    Terrain *edited = terrain_create(128), *fresh = terrain_create(128);
    terrain_set_shaded(edited, true);
    terrain_set_shaded(fresh, true);
    static const int32_t places[] = {0, 1, 63, 64, 65, 127};
    for (int32_t i = 0; i < COUNT_OF(places); i++) {
        terrain_set_height(edited, places[i], places[i], 1);
        terrain_set_height(fresh, places[i], places[i], 1);
        terrain_set_shaded(fresh, false);
        terrain_set_shaded(fresh, true);
        for (int32_t patch = 0; patch < 4; patch++)
            ASSERT(asset_for_surface(&assets, terrain_patch_mesh(edited, patch, 0)->surfaces.items[0]) ==
                   asset_for_surface(&assets, terrain_patch_mesh(fresh, patch, 0)->surfaces.items[0]));
    }
    terrain_release(edited);
    terrain_release(fresh);
}

TEST_EACH(a_coarse_patch_covers_its_square_and_keeps_its_whole_border, TERRAIN_LEVEL_COUNT) {
    Terrain *terrain = terrain_create(128);
    const Surface *surface = terrain_patch_mesh(terrain, 1, _i)->surfaces.items[0];
    float area = 0;
    int32_t border_edges = 0;
    for (int32_t i = 0; i < surface->triangles.count; i++) {
        Vec3 at[3];
        for (int32_t k = 0; k < 3; k++)
            at[k] = vec3_sub(surface->vertices.items[surface->triangles.items[i].corners[k]].position, vec3(96, 0, 32));
        area += vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0])).y / 2;
        for (int32_t k = 0; k < 3; k++) {
            Vec3 middle = vec3_abs(vec3_lerp(at[k], at[(k + 1) % 3], 0.5f));
            border_edges += middle.x == 32 || middle.z == 32;
        }
    }
    ASSERT(area == 64 * 64 && border_edges == 4 * 64);
    terrain_release(terrain);
}

TEST(far_terrain_is_drawn_coarsely_unless_more_detail_is_asked_for) {
    stage_begin_screen();
    int32_t terrain = placed(CreateTerrain(128, 0), -64, -5, 400);
    ASSERT(gather()->triangle_count > 0 && list->triangle_count < 128 * 128 / 8);
    TerrainDetail(terrain, 1000000, false);
    ASSERT(gather()->triangle_count == 2 * 128 * 128);
}
