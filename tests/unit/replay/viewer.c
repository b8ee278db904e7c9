// The viewer's window under Xvfb, with real key presses and clicks. Its title tells what it is showing.
#include "commands/graphics/session.h"
#include "commands/tools/stage/picking.h"
#include "commands/tools/viewer/overview.h"
#include "tests/unit/replay/logs.h"
#include "tumble/graphics.h"
#include "tumble/scene.h"

static const char SCRIPT[] =
    "$TUMBLE replay \"$1\" --frame 5 & viewer=$!\n"
    "trap 'kill $viewer 2>/dev/null' EXIT\n"
    "window=$(timeout 60 xdotool search --sync --name 'log - frame') || exit 2\n"
    "await() {\n"
    "    for try in $(seq 1200); do\n"
    "        title=$(xdotool getwindowname $window) && [ \"$title\" = \"log - frame $1\" ] && return; sleep 0.05\n"
    "    done\n"
    "    echo \"wanted $1, not $title\" >&2; exit 3\n"
    "}\n"
    "xdotool mousemove --window $window 220 300 key Right; await 6\n"
    "xdotool key Left Left; await 4\n"
    "xdotool mousemove --window $window 695 296 click 1; await '4 - Body 1: ball'\n"
    "xdotool key f j Up Up Up Up space; await '40 - Body 1: ball'\n"
    "xdotool key b; await '0 - Body 1: ball'\n"
    "xdotool mousemove --window $window 305 628 mousedown 1; await '10 - Body 1: ball'\n"
    "xdotool mousemove --window $window 894 500; await '30 - Body 1: ball'\n"
    "xdotool mouseup 1 key slash w a l Return; await '30 - Body 2: wall'\n"
    "xdotool key slash Return; await '30 - Body 1: ball'\n"
    "xdotool mousemove --window $window 50 66 click 1; await '30 - Body 2: wall'\n"
    "xdotool key p; await '1 - Body 2: wall'\n"
    "xdotool key Escape; wait $viewer\n";

TEST(keys_clicks_and_the_timeline_drive_it) {
    int world = CreatePhysicsWorld2D(50, 0, 1), ball = CreatePhysicsBody2D(world, 300, 200, PHYSICS_DYNAMIC);
    PhysicsBodyCircle(ball, 100, 10);
    PhysicsBodyName(ball, "ball");
    int wall = CreatePhysicsBody2D(world, 300, 200, PHYSICS_STATIC);
    PhysicsShapeSensor(PhysicsBodyRect(wall, 20, 20, 10), true);
    PhysicsBodyName(wall, "wall");
    StartPhysicsRecording(world, scratch_path("log"));
    for (int step = 0; step < 40; step++)
        StepPhysics(world, 1.0f / 60, 4);
    FreePhysicsWorld(world);
    ProgramRun run = run_shell("ASAN_OPTIONS=detect_leaks=0 xvfb-run -a -s '-screen 0 1280x768x24' bash %s %s",
                               scratch_write("drive.sh", SCRIPT, strlen(SCRIPT)), scratch_path("log"));
    ASSERT_THAT(run.status == 0, "%d: %s", run.status, run.err);
}

TEST(the_view_frames_what_moves_and_picks_through_sensors) {
    ASSERT(!session_begin(&(SessionOptions){.is_headless = true}));
    int handle = CreatePhysicsWorld(0, 0, 0), camera = CreateCamera(0);
    const World *world = ((PhysicsWorld *)handle_find(handle).object)->core;
    PhysicsShapeSensor(PhysicsBodySphere(CreatePhysicsBody(handle, 0, PHYSICS_STATIC), 1, 20), true);
    for (int i = 0; i < 30; i++) {
        int body = CreatePhysicsBody(handle, 0, PHYSICS_DYNAMIC);
        PhysicsBodySphere(body, 0.5f, 20);
        PhysicsBodyPosition(body, 100, i == 29 ? -5000 : 7, 0);
    }
    PhysicsBodyPosition(GetPhysicsBody(handle, 1), 100, 7, 0);
    View view = VIEW_DEFAULT;
    ASSERT(overview_frame(&view, world, 1));
    ASSERT_VEC3_NEAR(view.focus, vec3(100, 7, 0), 0.01);
    float x = (float)GraphicsWidth() / 2, y = (float)GraphicsHeight() / 2, metre = view_scale(&view);
    view_orbit(&view, 123, -45);
    view_place_camera(&view, camera);
    ck_assert_int_eq(pick_shape(world, &view, camera, x, y), 1);
    ck_assert_int_eq(pick_shape(world, &view, camera, x + 0.4f * metre, y), 0);
    // What is at the focus moves with the mouse.
    view_pan(&view, false, 60, -40);
    view_place_camera(&view, camera);
    ck_assert_int_eq(pick_shape(world, &view, camera, x, y), NO_ID);
    ck_assert_int_eq(pick_shape(world, &view, camera, x + 60, y - 40), 1);
    FreePhysicsWorld(handle);
    session_end();
}
