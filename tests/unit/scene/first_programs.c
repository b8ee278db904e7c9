// The stage, the sky and the capsule, and the smoothness of what they show.
#include <stdlib.h>

#include "commands/graphics/state.h"
#include "core/desktop/driver.h"
#include "tests/unit/scene/stage.h"
#include "tumble/physics.h"

enum { M = STAGE_MIDDLE };

static void the_sky_runs_from_horizon_to_zenith_and_colours_the_fog(void) {
    int32_t camera = stage_restart();
    SkyColor(0, 0, 255, 255, 0, 0);
    ASSERT_RENDERS(BLACK);
    CameraSky(camera, true);
    ASSERT_RENDERS(RED);
    RotateEntity(camera, -90, 0, 0, false);
    ASSERT_RENDERS(BLUE);
    RotateEntity(camera, 0, 0, 0, false);
    bright_cube(GREEN, 4);
    ASSERT_RENDERS(GREEN);
    CameraFogMode(camera, 1);
    CameraFogRange(camera, 1, 2);
    ASSERT_RENDERS(RED);
    CameraFogColor(camera, 255, 255, 255);
    ASSERT_RENDERS(WHITE);
}

// The stripes run away from the camera, so only the slant could blur them.
static void stripes_stay_sharp_at_a_slant(void) {
    placed(stage_restart(), 0, 1, 0);
    int32_t floor = CreatePlane(1, 0), texture = CreateTexture(64, 64, 1 + 8, 1);
    for (int32_t i = 0; i < 64 * 64; i++)
        WritePixel(i % 64, i / 64, i % 64 < 32 ? (int32_t)0xFFFFFFFF : (int32_t)0xFF000000, TextureBuffer(texture, 0));
    ScaleTexture(texture, 2, 2);
    EntityTexture(floor, texture, 0, 0);
    EntityFX(floor, 1);
    RenderWorld(1);
    int32_t contrast = abs((color_at(M + 2, M + 3, 0) & 255) - (color_at(M - 3, M + 3, 0) & 255));
    ASSERT_THAT(contrast > (driver_is_software() ? 140 : 200), "%d", contrast);
}

TEST(sky_and_slanted_textures) {
    stage_begin_screen();
    the_sky_runs_from_horizon_to_zenith_and_colours_the_fog();
    stripes_stay_sharp_at_a_slant();
}

TEST(a_capsule_is_half_a_unit_from_its_axis_and_faces_out) {
    stage_begin();
    int32_t capsule = CreateCapsule(8, 0), surface = GetSurface(capsule, 1);
    ASSERT(MeshWidth(capsule) == 1 && MeshHeight(capsule) == 2 && MeshDepth(capsule) == 1);
    for (int32_t i = 0; i < CountVertices(surface); i++) {
        Vec3 point = vertex_position(surface, i);
        Vec3 outward = vec3_sub(point, vec3(0, clamp_float(point.y, -0.5f, 0.5f), 0));
        ASSERT(vec3_length(vec3_sub(vec3_scale(outward, 2), vertex_normal(surface, i))) < 1e-5f);
    }
    for (int32_t i = 0; i < CountTriangles(surface); i++)
        ASSERT(vec3_dot(triangle_front(surface, i), vertex_normal(surface, TriangleVertex(surface, i, 0))) > 0.9f);
}

TEST(the_stage_has_solid_ground_that_its_log_holds) {
    ProgramRun run = run_basic("Graphics3D 64,64 : world=CreatePhysicsWorld() : CreatePhysicsStage world\n"
                               "cube=CreateCube() : PositionEntity cube,0,3,0\n"
                               "PhysicsBodyFit CreatePhysicsBody(world,cube)\n"
                               "For i=1 To 120 : StepPhysics world : Next\n"
                               "ground=PhysicsBodyEntity(FindPhysicsBody(world,\"ground\"))\n"
                               "Print Int(EntityY(cube)*10)+EntityClass(FindChild(GetParent(ground),\"sun\"))\n",
                               test_format("--record %s", scratch_path("stage.tumble")));
    ck_assert_str_eq(run.out, "10Light\n");
    ASSERT(run_shell("$TUMBLE replay %s --verify", scratch_path("stage.tumble")).status == 0);
}

static void drag_by(int32_t pixels) {
    graphics.session.input.mouse.buttons[1].is_down = true;
    RenderWorld(1);
    graphics.session.input.pointer[0] += pixels;
    RenderWorld(1);
}

TEST(the_mouse_orbits_the_stages_camera_until_the_program_moves_it) {
    FreeEntity(stage_begin_screen());
    int32_t camera = CreatePhysicsStage(CreatePhysicsWorld(0, -10, 0));
    Vec3 start = world_position(camera);
    drag_by(225);
    Vec3 turned = world_position(camera);
    ASSERT(vec3_length(vec3_sub(turned, vec3(start.z, start.y, 0))) < 1e-3f);
    graphics.session.input.pointer[2]++;
    RenderWorld(1);
    ASSERT(vec3_length(vec3_sub(vec3_scale(world_position(camera), 1.15f), turned)) < 1e-3f);
    placed(camera, 1, 2, 3);
    drag_by(100);
    ASSERT(vec3_equal(world_position(camera), vec3(1, 2, 3)));
}
