#include "commands/graphics/polling.h"
#include "commands/graphics/session.h"
#include "core/base/memory.h"
#include "tests/unit/planar/scene.h"
#include "tumble/graphics.h"
#include "tumble/scene.h"

enum { BLACK = 0, RED = 0xFF0000, GREEN = 0x00FF00 };

static int32_t open_screen(void) {
    session_begin(&(SessionOptions){.is_headless = true});
    Graphics(200, 200, 0, 0);
    return scene2d_world(0);
}

static int32_t pixel(int32_t x, int32_t y) {
    return ReadPixel(x, y, 0) & 0xFFFFFF;
}

TEST_EACH(shapes_are_filled_outlined_and_smooth, 4) {
    int32_t world = open_screen(), body = CreatePhysicsBody2D(world, 100, 100, PHYSICS_STATIC);
    switch (_i) {
    case 0: PhysicsBodyRect(body, 80, 80, 1); break;
    case 1: PhysicsBodyCircle(body, 80, 1); break;
    case 2: PhysicsBodyCapsule2D(body, 80, 120, 1); break;
    default: PhysicsBodyPolygon(body, GEOMETRY(-40, -40, 0, -20, 40, -40, 40, 40, -40, 40), 1);
    }
    PhysicsBodyColor(body, 255, 0, 0);
    DrawPhysicsWorld(world, 3);
    ASSERT(pixel(100, 100) == RED && pixel(137, 100) == RED && pixel(143, 100) == BLACK);
    ASSERT((pixel(139, 100) & GREEN) && pixel(140, 100) != BLACK && pixel(140, 100) >> 16 < 250);
    ASSERT((pixel(135, 135) == RED) == (_i == 0 || _i == 3) && (pixel(100, 70) == RED) == (_i != 3));
    session_end();
}

TEST(the_view_moves_the_picture_and_the_mouse_alike) {
    int32_t world = open_screen(), box = scene2d_rect(world, 1000, 500, 10, 10, PHYSICS_STATIC);
    PhysicsBodyColor(box, 0, 255, 0);
    PhysicsWorldView(world, 980, 490, 4);
    DrawPhysicsWorld(world, 3);
    ASSERT(pixel(63, 23) == GREEN && pixel(97, 57) == GREEN && pixel(57, 40) == BLACK);
    Color(255, 0, 0);
    DrawPhysicsLine2D(world, 980, 520, 1020, 520, 4);
    DrawPhysicsLine(0, 180.5f, 0, 100, 180.5f, 0);
    ASSERT(pixel(100, 120) == RED && pixel(50, 180) == RED);
    MoveMouse(80, 40);
    ASSERT(PhysicsMouseX(world) == 1000 && PhysicsMouseY(world) == 500);
    session_end();
}

TEST_EACH(each_flag_lists_its_own_lines, 2) {
    int32_t world = _i ? scene2d_world(10) : CreatePhysicsWorld(0, 10, 0), bodies[2];
    float metre = _i ? METRE : 1;
    for (int32_t i = 0; i < 2; i++) {
        bodies[i] = CreatePhysicsBody(world, 0, i ? PHYSICS_DYNAMIC : PHYSICS_STATIC);
        (void)(_i ? PhysicsBodyRect(bodies[i], metre, metre, 1) : PhysicsBodyBox(bodies[i], 1, 1, 1, 1));
        PhysicsBodyPosition(bodies[i], 0, i ? -metre : 0, 0);
    }
    CreatePhysicsDistanceJoint(0, bodies[1], 3 * metre, -metre, 0, 0, -metre, 0);
    scene2d_run(world, 2);
    PhysicsRayCast(world, -4 * metre, 0, 0, 8 * metre, 0, 0, -1, 0, 0);
    int32_t axes = _i ? 2 : 3, edges = _i ? 8 : 24, total = 0;
    int32_t expected[] = {edges, 1 + 2 * axes, (_i ? 2 : 4) * (1 + axes), edges, axes, 1 + axes};
    for (int32_t flag = 0; flag < 6; flag++) {
        ASSERT_NEAR(CountPhysicsLines(world, 1 << flag), expected[flag], 0);
        total += expected[flag];
    }
    ASSERT_NEAR(PhysicsLineX(world, 1, 0), -4 * metre, 1e-4);
    ASSERT_NEAR(PhysicsLineX(world, 1, 1), -0.5f * metre, 1e-3);
    PhysicsBodyColor(bodies[0], 0, 255, 0);
    ASSERT(CountPhysicsLines(world, 63) == total && PhysicsLineColor(world, 1) == GREEN);
    ASSERT_NEAR(fabsf(PhysicsLineY(world, 1, 0)), 0.5f * metre, 1e-4);
    ASSERT_REFUSED(PhysicsLineX(world, total + 1, 0), "CountPhysicsLines");
    scene2d_run(world, 2);
    ASSERT(!CountPhysicsLines(world, PHYSICS_DRAW_CASTS));
}

// 80 by 60, holding a green L that is 60 by 40 with arms 10 thick.
static int32_t letter_image(void) {
    int32_t image = CreateImage(80, 60, 1);
    SetBuffer(ImageBuffer(image, 0));
    Color(0, 255, 0);
    Rect(0, 0, 10, 40, 1);
    Rect(0, 30, 60, 10, 1);
    SetBuffer(BackBuffer());
    return image;
}

TEST(an_image_turns_with_its_body_until_either_is_freed) {
    int32_t world = open_screen(), body = CreatePhysicsBody2D(world, 100, 100, PHYSICS_DYNAMIC), image = letter_image();
    PhysicsBodyImage(body, image, 0);
    PhysicsBodyAngle(body, PI_FLOAT / 2);
    DrawPhysicsImages(world);
    ASSERT(GetPhysicsBodyImage(body) == image && pixel(120, 65) == GREEN && pixel(65, 80) == BLACK);
    ASSERT_REFUSED(PhysicsBodyImage(body, image, 1), "frame must be between 0 and 0");
    FreePhysicsBody(body);
    body = CreatePhysicsBody2D(world, 100, 100, PHYSICS_DYNAMIC);
    ASSERT(!GetPhysicsBodyImage(body));
    PhysicsBodyImage(body, image, 0);
    FreeImage(image);
    Cls();
    DrawPhysicsImages(world);
    ASSERT(!GetPhysicsBodyImage(body) && pixel(65, 80) == BLACK);
    ASSERT_REFUSED(PhysicsBodyFitImage(body, PHYSICS_BOX, 1), "body has no image");
    PhysicsBodyImage(body, CreateImage(4, 4, 1), 0);
    ASSERT_REFUSED(PhysicsBodyFitImage(body, PHYSICS_MESH, 1), "every pixel is masked");
    ASSERT_REFUSED(PhysicsBodyFitImage(body, PHYSICS_CONE, 1), "shape_type must be");
    session_end();
}

TEST_EACH(shapes_fit_the_solid_pixels_of_an_image, 5) {
    int32_t type = (int32_t[]){PHYSICS_BOX, PHYSICS_SPHERE, PHYSICS_CAPSULE, PHYSICS_HULL, PHYSICS_MESH}[_i];
    float area = (float[]){2400, 400 * PI_FLOAT, 800 + 400 * PI_FLOAT, 2400 - 750, 900}[_i];
    int32_t world = open_screen(), image = letter_image();
    for (int32_t has_handle = 0; has_handle < 2; has_handle++) {
        int32_t body = CreatePhysicsBody2D(world, 0, 0, PHYSICS_DYNAMIC);
        HandleImage(image, 5 * has_handle, 0);
        PhysicsBodyImage(body, image, 0);
        ASSERT(PhysicsShapeBody(PhysicsBodyFitImage(body, type, METRE * METRE)) == body);
        ASSERT_NEAR(GetPhysicsBodyMass(body), area, 0.01);
        ASSERT_NEAR(PhysicsBodyMinX(body), (has_handle ? -5 : -40) + (type == PHYSICS_SPHERE ? 10 : 0), 0.001);
        ASSERT_NEAR(PhysicsBodyMaxY(body), has_handle ? 40 : 10, 0.01);
    }
    session_end();
}

TEST(tracing_without_memory_leaves_the_body_as_it_was) {
    int32_t world = open_screen(), image = letter_image(), body = CreatePhysicsBody2D(world, 0, 0, PHYSICS_DYNAMIC);
    SetBuffer(ImageBuffer(image, 0));
    Rect(50, 0, 20, 20, 1);
    PhysicsBodyImage(body, image, 0);
    PhysicsErrorMode(2);
    int32_t shape = 0, nth = 0;
    while (!shape) {
        ASSERT(!CountPhysicsShapes(body));
        memory_fail_request(++nth);
        shape = PhysicsBodyFitImage(body, PHYSICS_MESH, 10);
        memory_fail_request(0);
        ASSERT_CONTAINS(PhysicsError(), shape ? "" : "memory");
    }
    ASSERT(nth > 20 && CountPhysicsShapes(body) == 2);
    session_end();
}

TEST(a_3d_world_shows_in_the_next_render_only) {
    open_screen();
    Graphics3D(200, 200, 0, 0);
    int32_t world = CreatePhysicsWorld(0, 0, 0), body = CreatePhysicsBody(world, 0, PHYSICS_STATIC);
    CreateCamera(0);
    AntiAlias(0);
    PhysicsBodyBox(body, 10.1f, 10.1f, 2, 1);
    PhysicsBodyPosition(body, 0, 0, 11);
    PhysicsBodyColor(body, 0, 255, 0);
    DrawPhysicsWorld(world, 3);
    Color(255, 0, 0);
    DrawPhysicsLine(-1, -0.05f, 10, 1, -0.05f, 10);
    RenderWorld(1);
    ASSERT(pixel(150, 100) == GREEN && pixel(100, 100) == RED && pixel(120, 100) == BLACK);
    RenderWorld(1);
    ASSERT(pixel(150, 100) == BLACK && pixel(100, 100) == BLACK);
    session_end();
}

TEST_EACH(the_mouse_carries_and_throws_a_body, 2) {
    int32_t world = open_screen(), camera = 0, body;
    if (_i) {
        body = scene2d_ball(world, 100, 100, 40);
    } else {
        world = CreatePhysicsWorld(0, 0, 0);
        camera = CreateCamera(0);
        body = CreatePhysicsBody(world, 0, PHYSICS_DYNAMIC);
        PhysicsBodySphere(body, 2, 10);
        PhysicsBodyLockRotation(body, 1, 1, 1);
        PhysicsBodyPosition(body, 0, 0, 11);
        ASSERT(PhysicsCameraPick(world, camera, 100, 100, -1, 0, 0) == 1 && PhysicsHitBody(world, 1) == body);
        ASSERT_NEAR(PhysicsHitZ(world, 1), 10, 1e-3);
        ASSERT(!PhysicsCameraPick(world, camera, 120, 100, -1, 0, 0));
        int32_t rope = CreatePhysicsRope(world, -1, 0, 5, 1, 0, 5, 0, 0.1f, 1);
        ASSERT(PhysicsCameraPick(world, camera, 100, 100, -1, 0, PHYSICS_SOFTS) && PhysicsHitSoft(world, 1) == rope);
        FreePhysicsSoft(rope);
        ASSERT_REFUSED(PhysicsCameraPick(world, camera, 100, 100, -1, body, PHYSICS_PARENT_SPACE), "leave it out");
        ASSERT_REFUSED(DragPhysicsBodies(world, 0, -1), "camera must not be 0");
    }
    for (int32_t frame = 0; frame <= 70; frame++) {
        MoveMouse(100 + max_int(frame - 10, 0), 100);
        input_apply(session_input(), (InputEvent){INPUT_MOUSE, 1, frame >= 5 && frame < 70});
        DragPhysicsBodies(world, camera, -1);
        ASSERT(PhysicsDraggedBody(world) == (frame >= 5 && frame < 70 ? body : 0));
        scene2d_run(world, 1);
        Flip(1);
    }
    ASSERT(!CountPhysicsJoints(world));
    ASSERT_NEAR(PhysicsBodyVelocityX(body), _i ? 60 : 6, _i ? 3 : 0.3);
    session_end();
}
