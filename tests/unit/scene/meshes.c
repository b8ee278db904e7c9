// Primitives, surfaces and terrain.
#include "tests/unit/scene/stage.h"

static int32_t primitive(int32_t which) {
    stage_begin();
    switch (which) {
    case 0: return CreateCube(0);
    case 1: return CreateSphere(8, 0);
    case 2: return CreateCylinder(8, true, 0);
    default: return CreateCone(8, true, 0);
    }
}

static Vec3 mesh_size(int32_t mesh) {
    return vec3(MeshWidth(mesh), MeshHeight(mesh), MeshDepth(mesh));
}

TEST_EACH(a_primitive_spans_two_units_and_is_closed_with_its_fronts_outward, 4) {
    int32_t mesh = primitive(_i);
    ASSERT_VEC3_NEAR(mesh_size(mesh), vec3(2, 2, 2), 0);
    Vec3 area = VEC3_ZERO;
    for (int32_t index = 1; index <= CountSurfaces(mesh); index++) {
        int32_t surface = GetSurface(mesh, index);
        for (int32_t i = 0; i < CountTriangles(surface); i++) {
            Vec3 corners[3], front = triangle_front(surface, i);
            for (int32_t k = 0; k < 3; k++) {
                corners[k] = vertex_position(surface, TriangleVertex(surface, i, k));
                ASSERT(fabsf(corners[k].y) <= 1 && vec3_dot(front, corners[k]) > 0.3f);
                ASSERT(vec3_dot(front, vertex_normal(surface, TriangleVertex(surface, i, k))) > 0.9f);
            }
            area = vec3_add(area, vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
        }
    }
    ASSERT_VEC3_NEAR(area, VEC3_ZERO, 1e-4f);
}

TEST(primitives_are_laid_out_as_programs_expect) {
    int32_t cube = GetSurface(primitive(0), 1), sphere = GetSurface(primitive(1), 1),
            cone = GetSurface(primitive(3), 1);
    ASSERT(CountVertices(cube) == 24 && CountTriangles(cube) == 12);
    ASSERT(vec3_equal(vertex_position(cube, 0), vec3(-1, 1, -1)) && VertexU(cube, 0, 0) == 0 &&
           VertexV(cube, 0, 0) == 0);
    ASSERT(CountVertices(sphere) == 151 && CountTriangles(sphere) == 2 * 16 * 7);
    ASSERT(vec3_equal(vertex_position(cone, 0), vec3(0, 1, 0)));
    ASSERT(CountSurfaces(CreateCylinder(8, false, 0)) == 1 && CountSurfaces(CreateCone(0, true, 0)) == 2);
    ASSERT(CountTriangles(GetSurface(CreateSphere(1, 0), 1)) == 8);
}

TEST(vertices_and_triangles_count_from_zero_and_keep_what_is_set) {
    stage_begin();
    int32_t mesh = CreateMesh(0), surface = CreateSurface(mesh, 0);
    ASSERT(GetSurface(mesh, 1) == surface && MeshWidth(mesh) == 0);
    ASSERT(AddTriangle(surface, 0, 1, 2) == 0);
    ASSERT(AddVertex(surface, 1, 2, 3, 0.25f, 0.5f, 0.75f) == 0 && AddVertex(surface, 0, 0, 0, 0, 0, 1) == 1);
    UpdateNormals(mesh);
    ASSERT(VertexU(surface, 0, 0) == 0.25f && VertexV(surface, 0, 1) == 0.5f && VertexW(surface, 0, 0) == 0.75f);
    VertexTexCoords(surface, 0, 7, 8, 1, 1);
    ASSERT(VertexU(surface, 0, 1) == 7 && VertexU(surface, 0, 0) == 0.25f);
    ASSERT(VertexRed(surface, 1) == 255 && VertexAlpha(surface, 1) == 1);
    VertexColor(surface, 1, 300, 20, -4, 0.2f);
    ASSERT(VertexRed(surface, 1) == 255 && VertexGreen(surface, 1) == 20 && VertexBlue(surface, 1) == 0);
    ASSERT_NEAR(VertexAlpha(surface, 1), 0.2f, 1e-6f);
    VertexCoords(surface, 1, -4, 0, 0);
    VertexNormal(surface, 1, 0, 1, 0);
    ASSERT(MeshWidth(mesh) == 5 && VertexNY(surface, 1) == 1 && TriangleVertex(surface, 0, 2) == 2);
    ClearSurface(surface, false, true);
    ASSERT(CountVertices(surface) == 2 && CountTriangles(surface) == 0);
}

TEST(one_past_the_last_vertex_is_let_by_and_farther_is_refused) {
    int32_t mesh = primitive(0), surface = GetSurface(mesh, 1);
    VertexCoords(surface, 24, 9, 9, 9);
    ASSERT(VertexX(surface, 24) == 0 && TriangleVertex(surface, 12, 0) == 0 && MeshWidth(mesh) == 2);
    screen_test_expect_errors();
    VertexX(surface, 25);
    ASSERT_REFUSED("index is 25, but the surface has 24 vertices");
    ASSERT(GetSurface(mesh, 0) == 0);
    ASSERT_REFUSED("numbered from 1");
}

TEST(a_mesh_is_scaled_turned_moved_fitted_and_flipped) {
    int32_t mesh = primitive(0), surface = GetSurface(mesh, 1);
    ScaleMesh(mesh, 1, 2, 3);
    RotateMesh(mesh, 0, 90, 0);
    PositionMesh(mesh, 10, 0, 0);
    ASSERT_VEC3_NEAR(vertex_position(surface, 0), vec3(13, 2, -1), 1e-5f);
    ASSERT_VEC3_NEAR(vertex_normal(surface, 0), vec3(1, 0, 0), 1e-5f);
    FitMesh(mesh, 0, 0, 0, 3, 3, 3, true);
    ASSERT_VEC3_NEAR(vertex_position(surface, 0), vec3(3, 2.5f, 1), 1e-5f);
    FitMesh(mesh, 1, 1, 1, 4, 5, 6, false);
    ASSERT_VEC3_NEAR(vertex_position(surface, 0), vec3(5, 6, 1), 1e-5f);
    FlipMesh(mesh);
    ASSERT_VEC3_NEAR(triangle_front(surface, 0), vec3(-1, 0, 0), 1e-5f);
    ASSERT_VEC3_NEAR(vertex_normal(surface, 0), vec3(-1, 0, 0), 1e-5f);
}

TEST(normals_are_smoothed_across_vertices_in_one_place) {
    int32_t mesh = primitive(1), surface = GetSurface(mesh, 1);
    for (int32_t i = 0; i < CountVertices(surface); i++)
        VertexNormal(surface, i, 0, 0, 0);
    UpdateNormals(mesh);
    for (int32_t i = 0; i < CountVertices(surface); i++)
        ASSERT(vec3_dot(vertex_normal(surface, i), vertex_position(surface, i)) > 0.995f);
}

TEST(adding_a_mesh_joins_surfaces_of_one_look_and_a_copy_is_its_own) {
    int32_t mesh = primitive(0), red = CreateBrush(255, 0, 0), other = CopyMesh(mesh, 0);
    PositionMesh(other, 4, 0, 0);
    ASSERT(MeshWidth(mesh) == 2 && VertexX(GetSurface(mesh, 1), 0) == -1);
    AddMesh(other, mesh);
    int32_t surface = GetSurface(mesh, 1);
    ASSERT(CountSurfaces(mesh) == 1 && MeshWidth(mesh) == 6 && TriangleVertex(surface, 12, 1) == 25);
    ASSERT(FindSurface(mesh, red) == 0);
    PaintMesh(other, red);
    AddMesh(other, mesh);
    ASSERT(FindSurface(mesh, red) == GetSurface(mesh, 2) && FindSurface(mesh, GetSurfaceBrush(surface)) == surface);
    AddMesh(mesh, mesh);
    ASSERT(CountSurfaces(mesh) == 2 && CountTriangles(surface) == 48);
}

TEST(lighting_a_mesh_adds_to_its_vertex_colours) {
    int32_t mesh = primitive(0), surface = GetSurface(mesh, 1);
    LightMesh(mesh, -255, -255, -245, 0, 0, 0, 0);
    LightMesh(mesh, 200, 0, 0, 2, -1, 1, -5);
    ASSERT(VertexRed(surface, 0) == 100 && VertexBlue(surface, 0) == 10 && VertexRed(surface, 8) == 0);
}

TEST(terrain_heights_wrap_and_are_read_between_grid_points) {
    stage_begin();
    int32_t terrain = placed(CreateTerrain(4, 0), 100, 5, 0);
    ScaleEntity(terrain, 2, 10, 2, false);
    ModifyTerrain(terrain, 1, 1, 0.5f, false);
    ModifyTerrain(terrain, 4, 0, 7, false);
    ModifyTerrain(terrain, 9, -1, 1, false);
    ASSERT(TerrainSize(terrain) == 4 && TerrainHeight(terrain, 0, 4) == 1 && TerrainHeight(terrain, 1, 3) == 0);
    ASSERT_NEAR(TerrainY(terrain, 103, 0, 2), 7.5f, 1e-5f);
    ASSERT_NEAR(TerrainX(terrain, 103, 0, 2), 103, 1e-5f);
    ASSERT(TerrainY(terrain, 0, 0, 0) == 5);
    screen_test_expect_errors();
    ASSERT(CreateTerrain(100, 0) == 0);
    ASSERT_REFUSED("power of two");
}

TEST(a_height_maps_top_is_the_terrains_far_edge) {
    stage_begin_screen();
    const uint32_t pixels[] = {0xFFFFFFFF, 0xFF333333, 0xFF000000, 0xFF660000, 0, 0};
    int32_t terrain = LoadTerrain(write_picture("map.bmp", 2, 2, pixels), 0);
    ASSERT(TerrainHeight(terrain, 0, 1) == 1 && TerrainHeight(terrain, 0, 0) == 0);
    ASSERT(TerrainHeight(terrain, 1, 1) == 0.2f && TerrainHeight(terrain, 1, 0) == 0.4f);
    screen_test_expect_errors();
    ASSERT(LoadTerrain(write_picture("wide.bmp", 3, 2, pixels), 0) == 0);
    ASSERT_REFUSED("wide.bmp\" is 3 by 2");
}
