// Every allocation of the scene's commands fails in turn. The sanitizers' run of this is what finds a leak.
#include "core/base/memory.h"
#include "commands/scene/current.h"
#include "tests/unit/scene/stage.h"
#include "tumble/physics.h"

static void build_and_draw(const char *picture, const char *model) {
    int32_t camera = placed(CreateCamera(0), 0, 3, -9), ball = CreateSphere(4, 0), terrain = LoadTerrain(picture, 0);
    LightShadows(CreateLight(1, camera), true);
    NameEntity(CreateCone(3, true, CreateCylinder(3, true, ball)), "tip");
    int32_t copy = placed(CopyEntity(ball, 0), 0, 5, 0);
    AddMesh(CopyMesh(ball, 0), ball);
    UpdateNormals(ball);
    TextureFilter("a", 2);
    EntityTexture(CreatePlane(1, 0), LoadAnimTexture(picture, 1, 1, 1, 0, 2), 1, 0);
    PaintEntity(LoadSprite(picture, 1, 0), LoadBrush(picture, 1, 1, 1));
    TextureBuffer(CreateTexture(3, 3, 0, 2), 1);
    AddVertex(CreateSurface(CreateMesh(0), 0), 0, 0, 0, 0, 0, 0);
    LoadAnimMesh(model, terrain);
    EntityType(ball, 2, true);
    EntityType(copy, 1, false);
    Collisions(1, 2, 2, 2);
    MoveEntity(copy, 0, -9, 0);
    UpdateWorld(1);
    RenderWorld(1);
}

TEST(running_out_of_memory_is_an_error_and_never_a_crash) {
    stage_begin_screen();
    const char *picture = write_picture("a.bmp", 2, 2, (const uint32_t[]){1, 2, 3, 4});
    static const char text[] = "xof 0302txt 0032\nFrame fin { Mesh { 3; 0;0;0;, 0;1;0;, 1;0;0;; 1; 3;0,1,2;;\n"
                               "MeshMaterialList { 1; 1; 0;; Material { 1;1;1;1;; 0; 0;0;0;; 0;0;0;;\n"
                               "TextureFilename { \"a.bmp\"; } } } } }\n";
    const char *model = scratch_write("a.x", text, sizeof text - 1);
    screen_test_expect_errors();
    int64_t failures = 0;
    for (int64_t nth = 1;; nth++) {
        stage_restart();
        int64_t before = memory_request_count();
        memory_fail_request(nth);
        build_and_draw(picture, model);
        memory_fail_request(0);
        bool was_refused = *PhysicsError() != 0;
        failures += was_refused;
        if (memory_request_count() - before < nth) {
            ASSERT(!was_refused && TrisRendered() > 500);
            break;
        }
    }
    ASSERT(failures > 150);
}

TEST(a_refused_copy_or_addition_leaves_all_as_it_was) {
    screen_test_expect_errors();
    int32_t cube = CreateCube(0), other = CreateCylinder(40, true, cube), surface = GetSurface(cube, 1);
    PaintSurface(GetSurface(other, 2), CreateBrush(1, 2, 3));
    for (int64_t nth = 1; memory_fail_request(nth), !CopyEntity(cube, 0); nth++)
        ASSERT(scene_current()->roots.count == 1);
    for (int64_t nth = 1; memory_fail_request(nth), AddMesh(other, cube), CountSurfaces(cube) == 1; nth++)
        ASSERT(CountVertices(surface) == 24 && CountTriangles(surface) == 12);
    memory_fail_request(0);
    ASSERT_REFUSED("memory");
    ASSERT(CountTriangles(surface) == 92);
}
