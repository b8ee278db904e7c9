// All that a first 3D program needs besides its bodies. It is made with public commands, so a log holds its ground.
#include "generated/graphics/physics/stage.h"

#include "commands/graphics/physics/orbit.h"
#include "commands/physics/world.h"
#include "core/render/asset.h"
#include "tumble/graphics.h"
#include "tumble/physics.h"
#include "tumble/scene.h"

/*: topic Drawing physics */

enum { CHECKS_SIZE = 256 };

static const float CHECKS_METRES = 4;
static const Pixel LIGHT_CHECK = 0xFFFFFFFF, DARK_CHECK = 0xFFE0E0E0;

// Written straight to its pixels, which leaves the program's buffer and colours as they were.
static void paint_checks(int32_t ground) {
    int32_t texture = CreateTexture(CHECKS_SIZE, CHECKS_SIZE, TEXTURE_MIPMAPPED, 1);
    if (!texture)
        return;
    Pixel *pixel = texture_frame(handle_find(texture).object, 0)->buffer.pixels;
    for (int32_t y = 0; y < CHECKS_SIZE; y++)
        for (int32_t x = 0; x < CHECKS_SIZE; x++)
            *pixel++ = (x < CHECKS_SIZE / 2) == (y < CHECKS_SIZE / 2) ? DARK_CHECK : LIGHT_CHECK;
    ScaleTexture(texture, CHECKS_METRES, CHECKS_METRES);
    EntityTexture(ground, texture, 0, 0);
    FreeTexture(texture);
}

static void dress(int32_t camera, int32_t sun, int32_t ground) {
    CameraSky(camera, true);
    CameraZoom(camera, 1.4f);
    CameraRange(camera, 0.1f, 1000);
    CameraFogMode(camera, 1);
    CameraFogRange(camera, 40, 500);
    NameEntity(sun, "sun");
    RotateEntity(sun, 52, 35, 0, false);
    LightColor(sun, 165, 162, 152);
    LightShadows(sun, true);
    NameEntity(ground, "ground");
    EntityColor(ground, 150, 160, 150);
    paint_checks(ground);
}

/*: CreatePhysicsStage(world:world) -> camera
    Makes a sky, a sun with shadows and a solid checked ground at Y=0, and returns a camera that looks at the middle.
    Dragging with the mouse swings the camera about, and the wheel zooms, until the program moves it. The ground's body is
    named "ground", and its entity's parent also has a child named "sun". Call it after Graphics3D.
    world: The world that gets the ground.
    @changes
    @3d DrawPhysicsWorld
    @see CameraSky, FindPhysicsBody, DragPhysicsBodies
 */
int32_t do_CreatePhysicsStage(Ref world) {
    int32_t camera = CreateCamera(0), scenery = CreatePivot(0);
    int32_t ground = scenery ? CreatePlane(1, scenery) : 0, sun = scenery ? CreateLight(1, scenery) : 0;
    if (!command_has_failed())
        dress(camera, sun, ground);
    int32_t body = command_has_failed() ? 0 : CreatePhysicsBody(world.world->handle, ground, PHYSICS_STATIC);
    if (body && PhysicsBodyPlane(body))
        PhysicsBodyName(body, "ground");
    if (command_has_failed()) {
        if (scenery)
            FreeEntity(scenery);
        if (camera)
            FreeEntity(camera);
        return 0;
    }
    AmbientLight(112, 116, 126);
    orbit_begin(camera, world.world->handle);
    return camera;
}
