// What the overview keeps in view, and the colours of neighbours.
#include "commands/tools/viewer/overview.h"

#include "commands/graphics/session.h"
#include "commands/tools/viewer/tints.h"
#include "tests/unit/support/physics.h"
#include "tumble/graphics.h"
#include "tumble/scene.h"

static World *core_of(int world) {
    return ((PhysicsWorld *)handle_find(world).object)->core;
}

static View frame(int world) {
    View view = VIEW_DEFAULT;
    ASSERT(overview_frame(&view, core_of(world), 1));
    return view;
}

static bool is_in_view(const View *view, int body) {
    int camera = CreateCamera(0);
    view_place_camera(view, camera);
    CameraProject(camera, PhysicsBodyX(body), PhysicsBodyY(body), PhysicsBodyZ(body));
    FreeEntity(camera);
    return ProjectedZ() > 0 && ProjectedX() > 0 && ProjectedX() < (float)GraphicsWidth() && ProjectedY() > 0 &&
           ProjectedY() < (float)GraphicsHeight();
}

TEST(the_only_moving_body_is_in_view_and_large_wherever_the_rest_lie) {
    ASSERT(!session_begin(&(SessionOptions){.is_headless = true}));
    TestRandom random = {1};
    for (int32_t trial = 0; trial < 40; trial++) {
        int world = world_with_ground();
        for (int32_t i = 0; i < 100; i++)
            cube_at(world, vec3((float)(i % 10), 0.5f, (float)(i / 10 % 10)));
        Vec3 place = test_random_vec3(&random, trial % 2 ? 20 : 2000);
        int walker = ball_at(world, vec3(place.x, 1, place.z), 1);
        PhysicsBodyVelocity(walker, 1, 0, 0);
        View view = frame(world);
        ASSERT(is_in_view(&view, walker) && view.reach < 14);
        FreePhysicsWorld(world);
    }
    session_end();
}

TEST(fallen_debris_is_let_go_but_not_what_hangs) {
    ASSERT(!session_begin(&(SessionOptions){.is_headless = true}));
    int world = world_without_ground(), level = box_at(world, PHYSICS_STATIC, VEC3_ZERO, vec3(8, 1, 8));
    for (int32_t i = 0; i < 50; i++)
        PhysicsBodyVelocity(cube_at(world, vec3((float)i, -20 - 10 * (float)i, 0)), 0, -30, 0);
    View view = frame(world);
    ASSERT(is_in_view(&view, level) && view.reach < 8);
    int survivor = cube_at(world, vec3(3, 1, 3));
    view = frame(world);
    ASSERT(is_in_view(&view, survivor) && view.reach < 8);
    int link = cube_at(world, vec3(0, -100, 0)), bob = cube_at(world, vec3(50, -200, 0));
    CreatePhysicsBallJoint(level, link, 0, 0, 0, 1, 0, 0);
    CreatePhysicsBallJoint(link, bob, 0, -100, 0, 1, 0, 0);
    PhysicsBodyVelocity(bob, -4, -2, 0);
    view = frame(world);
    ASSERT(is_in_view(&view, bob));
    FreePhysicsWorld(world);
    session_end();
}

// Walls of every width, of plain bricks and of white ones.
TEST(bricks_that_share_a_face_differ_in_colour) {
    for (int32_t trial = 0; trial < 28; trial++) {
        int32_t width = 1 + trial / 2, world = world_without_ground();
        for (int32_t i = 0; i < 6 * width; i++) {
            int32_t row = i / width,
                    brick = box_at(world, PHYSICS_DYNAMIC, vec3((float)(i % width), 0.4f * (float)row, 0),
                                   vec3(1, 0.4f, 0.4f));
            if (trial % 2)
                PhysicsBodyColor(brick, 255, 255, 255);
        }
        const World *core = core_of(world);
        ReplayWorld played = {.number = 1, .world = handle_find(world).object};
        Tints tints = {0};
        ASSERT(tints_lay(&tints, &played));
        for (int32_t i = 1; i < 6 * width; i++) {
            ASSERT(i % width == 0 || world_body(core, i)->color != world_body(core, i - 1)->color);
            ASSERT(i < width || world_body(core, i)->color != world_body(core, i - width)->color);
        }
        tints_lift(&tints, &played);
        ck_assert_uint_eq(world_body(core, 1)->color, trial % 2 ? 0xFFFFFFFF : 0);
        tints_free(&tints);
        FreePhysicsWorld(world);
    }
}
