// Picks, and the mapping between a camera's pixels and the world.
#include "tests/unit/scene/stage.h"

enum { BY_SPHERE = 1, BY_POLYGONS, BY_BOX };

static int32_t pickable(int32_t entity, int32_t mode) {
    stage_begin();
    EntityPickMode(entity, mode, true);
    return entity;
}

static Vec3 picked_point(void) {
    return vec3(PickedX(), PickedY(), PickedZ());
}

static Vec3 picked_normal(void) {
    return vec3(PickedNX(), PickedNY(), PickedNZ());
}

static int32_t pick_ahead(float x, float y) {
    return LinePick(x, y, 0, 0, 0, 20, 0);
}

TEST(the_nearest_shown_and_pickable_entity_wins) {
    placed(CreateCube(0), 0, 0, 3);
    int32_t farther = pickable(placed(CreateCube(0), 0, 0, 15), BY_POLYGONS), parent = CreatePivot(0);
    int32_t nearer = pickable(placed(CreateCube(parent), 0, 0, 6), BY_POLYGONS);
    EntityAlpha(nearer, 0);
    ASSERT(pick_ahead(-0.5f, -0.25f) == nearer && PickedEntity() == nearer);
    ASSERT_VEC3_NEAR(picked_point(), vec3(-0.5f, -0.25f, 5), 1e-6f);
    ASSERT_VEC3_NEAR(picked_normal(), vec3(0, 0, -1), 0);
    ASSERT(PickedTime() == 0.25f && PickedSurface() == GetSurface(nearer, 1) && PickedTriangle() == 1);
    HideEntity(parent);
    ASSERT(pick_ahead(0, 0) == farther);
    ASSERT(LinePick(0, 0, 10, 0, 0, 3.9f, 0) == 0 && PickedEntity() == 0 && PickedZ() == 14);
    ASSERT(LinePick(0, 0, 10, 0, 0, 4.1f, 0) == farther);
    FreeEntity(farther);
    ASSERT(PickedEntity() == 0 && PickedSurface() == 0);
}

TEST(spheres_and_boxes_are_not_scaled_but_polygons_are) {
    int32_t cube = pickable(placed(CreateCube(0), 0, 0, 10), BY_POLYGONS);
    ScaleEntity(cube, 3, 3, 3, false);
    ASSERT(pick_ahead(0, 0) && PickedZ() == 7);
    pickable(cube, BY_SPHERE);
    ASSERT(pick_ahead(0.6f, 0) && !PickedSurface());
    ASSERT_VEC3_NEAR(picked_normal(), vec3(0.6f, 0, -0.8f), 1e-5f);
    ASSERT(!pick_ahead(0.9f, 0.9f));
    pickable(cube, BY_BOX);
    ASSERT(pick_ahead(0.9f, 0.9f) && PickedZ() == 9 && !pick_ahead(1.1f, 0));
    EntityBox(cube, 0, -1, -1, 5, 2, 2);
    RotateEntity(cube, 0, -90, 0, false);
    ASSERT(pick_ahead(0, 0));
    ASSERT_NEAR(PickedZ(), 5, 1e-5f);
}

TEST_EACH(every_face_of_a_box_is_picked_from_outside, 6) {
    int32_t box = pickable(CreatePivot(0), BY_BOX);
    Vec3 out = vec3_scale(vec3(_i / 2 == 0, _i / 2 == 1, _i / 2 == 2), _i % 2 ? 1 : -1);
    ASSERT(LinePick(3 * out.x, 3 * out.y, 3 * out.z, -6 * out.x, -6 * out.y, -6 * out.z, 0) == box);
    ASSERT_VEC3_NEAR(picked_point(), out, 1e-6f);
}

TEST(only_fronts_are_picked) {
    int32_t room = pickable(CreateSphere(16, 0), BY_POLYGONS);
    ASSERT(!pick_ahead(0, 0));
    FlipMesh(room);
    ASSERT(pick_ahead(0, 0) == room);
    ScaleMesh(room, 4, 4, 4);
    ASSERT(pick_ahead(0, 0));
    ASSERT_NEAR(PickedZ(), 4, 1e-5f);
    int32_t plane = pickable(placed(CreatePlane(1, 0), 0, -9, 0), BY_POLYGONS);
    ASSERT(LinePick(500, 0, 0, 0, -10, 0, 0) == plane && !LinePick(500, -10, 0, 0, 10, 0, 0));
}

TEST(a_pick_with_a_radius_meets_edges_and_corners) {
    int32_t cube = pickable(placed(CreateCube(0), 0, 0, 11), BY_POLYGONS);
    ASSERT(!LinePick(1.6f, 0, 0, 0, 0, 20, 0.5f) && LinePick(1.6f, 0, 0, 0, 0, 20, 1) == cube);
    ASSERT_VEC3_NEAR(picked_point(), vec3(1, 0, 10), 1e-5f);
    ASSERT_NEAR(PickedTime(), 9.2f / 20, 1e-6f);
    ASSERT(LinePick(3, 3, 0, 0, 0, 20, 3) == cube);
    ASSERT_VEC3_NEAR(picked_normal(), vec3(2.0f / 3, 2.0f / 3, -1.0f / 3), 1e-5f);
}

TEST(no_ray_slips_between_a_meshs_triangles) {
    int32_t ball = pickable(placed(CreateSphere(12, 0), 100, -20, 7), BY_POLYGONS), surface = GetSurface(ball, 1);
    ScaleEntity(ball, 3, 0.5f, 2, false);
    RotateEntity(ball, 20, 30, 40, false);
    for (int32_t i = 0; i < CountVertices(surface); i++) {
        Vec3 corner = vertex_position(surface, i), out = world_vector(ball, corner.x, corner.y, corner.z);
        Vec3 from = vec3_add_scaled(world_position(ball), out, 2);
        ASSERT(LinePick(from.x, from.y, from.z, -2 * out.x, -2 * out.y, -2 * out.z, 0) == ball);
        ASSERT_NEAR(PickedTime(), 0.5f, 1e-4f);
    }
}

TEST(a_mesh_squashed_flat_is_still_picked) {
    int32_t floor = pickable(CreateCube(0), BY_POLYGONS), level = pickable(CreateTerrain(8, 0), BY_POLYGONS);
    ScaleEntity(floor, 2, 0, 2, false);
    ScaleEntity(level, 2, 0, 2, false);
    ModifyTerrain(level, 5, 5, 1, false);
    ASSERT(LinePick(-1.5f, 5, 0, 0, -9, 0, 0) == floor && LinePick(10, 5, 10, 0, -9, 0, 0) == level);
}

TEST(picks_on_terrain_agree_with_its_heights) {
    int32_t terrain = pickable(placed(CreateTerrain(32, 0), -5, 2, 0), BY_POLYGONS);
    ScaleEntity(terrain, 2, 6, 3, false);
    TestRandom random = {1};
    for (int32_t i = 0; i < 32 * 32; i++)
        ModifyTerrain(terrain, i % 32, i / 32, test_random_float(&random, 0, 1), false);
    for (int32_t i = 0; i < 300; i++) {
        Vec3 from = vec3_add(vec3(27, 40, 48), test_random_vec3(&random, 30));
        Vec3 to = vec3_add(vec3(27, 0, 48), vec3_mul(test_random_vec3(&random, 30), vec3(1, 0, 1))),
             line = vec3_sub(to, from);
        ASSERT(LinePick(from.x, from.y, from.z, line.x, line.y, line.z, 0) == terrain);
        ASSERT_NEAR(PickedY(), TerrainY(terrain, PickedX(), 0, PickedZ()), 1e-3f);
        for (int32_t k = 0; k < 50; k++) {
            Vec3 before = vec3_lerp(from, picked_point(), (float)k / 50);
            ASSERT(before.y > TerrainY(terrain, before.x, 0, before.z));
        }
    }
}

TEST(a_camera_sees_ninety_degrees_across_whatever_its_shape) {
    stage_begin();
    int32_t camera = placed(CreateCamera(0), 0, 0, -10);
    CameraViewport(camera, 30, 40, 200, 100);
    CameraProject(camera, 10, 5, 0);
    ASSERT_VEC3_NEAR(vec3(ProjectedX(), ProjectedY(), ProjectedZ()), vec3(200, 0, 1), 1e-4f);
    CameraZoom(camera, 2);
    CameraProject(camera, -2.5f, 0, 0);
    ASSERT_NEAR(ProjectedX(), 50, 1e-4f);
    CameraProject(camera, 1, 1, -11);
    ASSERT(ProjectedX() == 0 && ProjectedZ() == 0);
    CameraProjMode(camera, 2);
    CameraRange(camera, 8, 100);
    CameraProject(camera, 4, 0, 50);
    ASSERT_NEAR(ProjectedX(), 200, 1e-4f);
}

TEST_EACH(a_camera_picks_the_point_that_projects_to_a_viewport_pixel, 2) {
    int32_t camera = placed(CreateCamera(0), 1, 20, 3), ground = pickable(CreatePlane(1, 0), BY_POLYGONS);
    RotateEntity(camera, 60, 25, 5, false);
    CameraViewport(camera, 30, 40, 200, 100);
    CameraProjMode(camera, 1 + _i);
    ASSERT(CameraPick(camera, 150, 70) == ground);
    CameraProject(camera, PickedX(), PickedY(), PickedZ());
    ASSERT_VEC3_NEAR(vec3(ProjectedX(), ProjectedY(), 0), vec3(150, 70, 0), 0.02f);
    CameraRange(camera, 1, 10);
    ASSERT(!CameraPick(camera, 150, 70));
}

TEST(being_in_view_and_being_visible_are_different_things) {
    int32_t wall = pickable(placed(CreateCube(0), 0, 0, 5), BY_POLYGONS), camera = CreateCamera(0);
    int32_t target = pickable(placed(CreateCube(0), 0, 0, 10), BY_POLYGONS);
    ASSERT(EntityInView(target, camera) && !EntityVisible(camera, target));
    ASSERT(EntityPick(camera, 5) == wall && EntityPick(camera, 3) == 0 && EntityPick(wall, 9) == target);
    EntityPickMode(wall, BY_POLYGONS, false);
    ASSERT(EntityVisible(camera, target));
    ASSERT(EntityInView(placed(target, 11.9f, 0, 10), camera) && !EntityInView(placed(target, 12.1f, 0, 10), camera));
    ASSERT(!EntityInView(placed(target, 0, 0, 1001.1f), camera) && !EntityInView(placed(target, 0, 0, -0.1f), camera));
}

TEST(meshes_intersect_only_where_triangles_cross) {
    stage_begin();
    int32_t cube = CreateCube(0), ball = CreateSphere(12, 0);
    ASSERT(MeshesIntersect(cube, placed(ball, 1.9f, 0.1f, 0.2f)) && MeshesIntersect(ball, cube));
    ASSERT(!MeshesIntersect(cube, placed(ball, 1.8f, 1.8f, 0)));
    ASSERT(MeshesIntersect(cube, placed(CreateCube(0), 1, 0, 0)));
    ScaleEntity(ball, 0.5f, 0.5f, 0.5f, false);
    ASSERT(!MeshesIntersect(cube, placed(ball, 0, 0, 0)));
}
