// What the viewer shows of a log, and what the mouse does to it, without a display.
#include "commands/tools/viewer/showing.h"

#include <stdlib.h>

#include "commands/physics/shape_mesh.h"
#include "commands/tools/terminal/replay_messages.h"
#include "commands/tools/viewer/timeline.h"
#include "tests/unit/scene/stage.h"
#include "tumble/physics.h"

enum { SIDE = 200, MIDDLE = SIDE / 2 };

static Showing showing;

// A 3D world in which a ball lands, and then a 2D one with a ball at rest. Each takes 30 steps.
static void begin(void) {
    const char *program = "w=CreatePhysicsWorld() : PhysicsBodyPlane CreatePhysicsBody(w,0,PHYSICS_STATIC)\n"
                          "b=CreatePhysicsBody(w,0) : PhysicsBodySphere b,1 : PhysicsBodyPosition b,0,1,0\n"
                          "flat=CreatePhysicsWorld2D(50,0,0) : PhysicsBodyCircle CreatePhysicsBody2D(flat,0,0),50\n"
                          "For i=1 To 30 : StepPhysics w : StepPhysics flat : Next";
    ProgramRun run = run_basic(program, "--record run.tumble");
    ASSERT_THAT(run.status == 0, "%s", run.err);
    Replay *replay = replay_open_for_cli(scratch_path("run.tumble"));
    ASSERT(replay && showing_open(&showing, replay, SIDE, SIDE, true));
    ASSERT(showing_seek(&showing, 60) && showing_draw(&showing, 1));
}

static void end(void) {
    ASSERT(showing_close(&showing) == REPLAY_FINE);
    player_free(showing.replay);
}

// Returns whether there was a body there.
static bool click(int32_t x, int32_t y) {
    ASSERT(showing_draw(&showing, 1));
    showing_take_pointer(&showing, &(Pointer){.x = x, .y = y, .press_x = x, .press_y = y, .was_released = true});
    int32_t body = showing_selected_body(&showing);
    return body != NO_ID && world_body(showing_world(&showing)->world->core, body)->type == BODY_DYNAMIC;
}

static void drag(int32_t dx, int32_t dy, bool is_right_button) {
    showing_take_pointer(
        &showing,
        &(Pointer){.x = dx, .y = dy, .dx = dx, .dy = dy, .is_down = !is_right_button, .is_panning = is_right_button});
}

TEST(a_drag_orbits_in_3d_and_the_right_button_pans) {
    begin();
    ASSERT(click(MIDDLE, MIDDLE));
    drag(50, 25, false);
    ASSERT_NEAR(showing.view.yaw, VIEW_DEFAULT.yaw - 20, 1e-4);
    ASSERT_NEAR(showing.view.pitch, VIEW_DEFAULT.pitch + 10, 1e-4);
    ASSERT(showing.camera == CAMERA_OVERVIEW && click(MIDDLE, MIDDLE));
    drag(60, -50, true);
    ASSERT(showing.camera == CAMERA_ORBIT && !click(MIDDLE, MIDDLE) && click(MIDDLE + 60, MIDDLE - 50));
    showing.camera = CAMERA_FOLLOW;
    ASSERT(click(MIDDLE, MIDDLE));
    end();
}

TEST(a_drag_pans_in_2d_and_the_wheel_zooms) {
    begin();
    showing_next_world(&showing);
    ASSERT(showing_world(&showing)->world->core->planar);
    ASSERT(click(MIDDLE + 18, MIDDLE) && !click(MIDDLE + 32, MIDDLE));
    showing_take_pointer(&showing, &(Pointer){.wheel = 4});
    ASSERT(click(MIDDLE + 32, MIDDLE));
    drag(-60, 0, false);
    ASSERT(!click(MIDDLE, MIDDLE) && click(MIDDLE - 60, MIDDLE));
    showing_next_world(&showing);
    ASSERT(!showing_world(&showing)->world->core->planar && showing.camera == CAMERA_OVERVIEW);
    end();
}

TEST(the_timeline_marks_the_frame_of_a_landing) {
    begin();
    static Marks marks = {.length = 60};
    History history = {.watch_event = timeline_mark, .context = &marks};
    int32_t frame = 0, marked = 0, named = 0;
    ASSERT(history_read(&history, showing.replay));
    timeline_show((Timeline){&history, &marks, &marks, 0}, &(Pointer){0}, pixel_rect(0, 40, 122, 20), &frame);
    history_free(&history);
    for (int32_t i = 0; i < 122 * 40; i++)
        named += color_at(i % 122, i / 122, 0) >> 16 > 200;
    ASSERT(named > 20);
    ASSERT_NEAR(timeline_find_mark(&marks, 0, 1), 2 * 19, 2);
    for (int32_t x = 0; x < 122; x++)
        marked = color_at(x, 58, 0) == 0xF0B44C ? x : marked;
    // Half a metre takes 19 steps, a step of this world is two frames, and a frame is two pixels.
    ASSERT_NEAR(marked, 4 * 19, 6);
    end();
}

TEST(without_a_font_it_draws_all_but_its_labels) {
    setenv("TUMBLE_FONTS", scratch_path("."), 1);
    begin();
    widget_note(NULL, 0, 0, "unseen");
    ASSERT(showing_flip(&showing, false));
    end();
}

// The volume counts triangles by the way that they face, so it is right only if all face outwards.
TEST(each_round_shape_gets_a_closed_mesh_of_nearly_its_volume) {
    stage_begin();
    int32_t world = CreatePhysicsWorld(0, 0, 0), balls = CreatePhysicsGeometry();
    int32_t body = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);
    for (int32_t i = 0; i < 3; i++)
        AddPhysicsVertex(balls, i == 1, i == 2, 0, 2 + (float)i / 4);
    const int32_t shapes[] = {PhysicsBodySphere(body, 2, 1), PhysicsBodyCapsule(body, 1, 3, 1),
                              PhysicsBodyCylinder(body, 1, 3, 1), PhysicsBodyCone(body, 2, 3, 1),
                              PhysicsBodyHull(body, balls, 1)};
    const World *core = ((PhysicsWorld *)handle_find(world).object)->core;
    for (int32_t i = 0; i < COUNT_OF(shapes); i++) {
        const Shape *shape = &world_shape(core, handle_find(shapes[i]).index)->geometry;
        int32_t mesh = shape_mesh_create(shape);
        float volume = 0;
        for (int32_t n = 1; n <= CountSurfaces(mesh); n++) {
            for (int32_t surface = GetSurface(mesh, n), k = 0; k < CountTriangles(surface); k++) {
                Vec3 corners[3];
                for (int32_t corner = 0; corner < 3; corner++)
                    corners[corner] = vertex_position(surface, TriangleVertex(surface, k, corner));
                volume += vec3_dot(corners[0], vec3_cross(corners[1], corners[2])) / 6;
            }
        }
        ASSERT_NEAR(volume / shape_mass(shape, 1).mass, 0.97, 0.03);
    }
    FreePhysicsGeometry(balls);
    FreePhysicsWorld(world);
}
