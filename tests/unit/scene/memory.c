// Every allocation of the scene's commands fails in turn, and so does every new handle.
#include "core/base/memory.h"
#include "commands/scene/current.h"
#include "tests/unit/scene/model_samples.h"
#include "tests/unit/support/heap.h"
#include "tumble/physics.h"

enum { SLACK = 16 }; // that malloc may add to a block of the screen's; its smallest block is larger

static const char *picture, *models[2];

static void build_and_collide(void) {
    int32_t camera = placed(CreateCamera(0), 0, 3, -9), ball = CreateSphere(4, 0);
    LightShadows(CreateLight(1, camera), true);
    NameEntity(CreateCone(3, true, CreateCylinder(3, true, ball)), "tip");
    int32_t copy = placed(CopyEntity(ball, 0), 0, 5, 0), surface = CreateSurface(CreateMesh(0), 0);
    FindChild(copy, "tip");
    AddMesh(CopyMesh(ball, 0), ball);
    UpdateNormals(ball);
    AddTriangle(surface, 0, 0, AddVertex(surface, 0, 0, 0, 0, 0, 0));
    GetSurfaceBrush(surface);
    CreateMirror(0);
    EntityType(ball, 2, true);
    EntityType(copy, 1, false);
    Collisions(1, 2, 2, 2);
    MoveEntity(copy, 0, -9, 0);
    UpdateWorld(1);
    EntityPickMode(ball, 2, true);
    LinePick(0, 0, -5, 0, 0, 9, 0);
    RenderWorld(1);
}

static void texture_and_draw(void) {
    placed(CreateCamera(0), 0, 3, -9);
    ModifyTerrain(LoadTerrain(picture, 0), 0, 0, 1, false);
    CreateTerrain(4, 0);
    TextureFilter("a", 2);
    EntityTexture(CreatePlane(1, 0), LoadAnimTexture(picture, 1, 1, 1, 0, 2), 1, 0);
    int32_t brush = LoadBrush(picture, 1, 1, 1);
    PaintEntity(LoadSprite(picture, 1, 0), brush);
    GetBrushTexture(brush, 0);
    TextureBuffer(CreateTexture(3, 3, 0, 2), 1);
    RenderWorld(1);
}

static void load_models(void) {
    CreateCamera(0);
    LoaderMatrix("b3d", 1, 0, 0, 0, 1, 0, 0, 0, 1);
    for (int32_t i = 0; i < COUNT_OF(models); i++)
        LoadAnimMesh(models[i], 0);
    RenderWorld(1);
}

// Returns how many requests for memory it made.
static int64_t run_failing(void (*script)(void), int64_t nth) {
    int64_t before = memory_request_count();
    heap_charge_for_handles(true);
    memory_fail_request(nth);
    script();
    memory_fail_request(0);
    heap_charge_for_handles(false);
    return memory_request_count() - before;
}

TEST_EACH(running_out_of_memory_is_an_error_and_leaks_nothing, 3) {
    void (*script)(void) = (void (*[])(void)){build_and_collide, texture_and_draw, load_models}[_i];
    stage_begin_screen();
    picture = write_picture("a.bmp", 2, 2, (const uint32_t[]){1, 2, 3, 4});
    models[0] = write_sample(SAMPLE_X);
    models[1] = write_sample(SAMPLE_B3D);
    int64_t requests = run_failing(script, 0), refusals = 0;
    int32_t triangles = TrisRendered();
    ASSERT(triangles > 0);
    screen_test_expect_errors();
    for (int64_t nth = 1; nth <= requests; nth++) {
        // The handle table grows now and then, but a leak comes every time.
        int64_t growth = INT64_MAX;
        bool was_refused = false;
        for (int32_t tries = 0; tries < 4 && growth > SLACK; tries++) {
            stage_restart();
            growth = -heap_bytes();
            run_failing(script, nth);
            was_refused = *PhysicsError() != 0;
            // What is not refused was done another way.
            ASSERT_THAT(was_refused || TrisRendered() == triangles, "request %d failed unnoticed", (int)nth);
            stage_restart();
            growth += heap_bytes();
        }
        ASSERT_THAT(growth <= SLACK, "request %d leaked %d bytes", (int)nth, (int)growth);
        refusals += was_refused;
    }
    ASSERT(refusals > requests * 3 / 4);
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
