// Pointing at a world. Dragging is an ordinary mouse joint, made and moved by public commands, so logs hold it.
#include "generated/graphics/physics/mouse.h"

#include "commands/graphics/display.h"
#include "commands/physics/world.h"
#include "core/scene/camera.h"
#include "tumble/graphics.h"
#include "tumble/physics.h"

// How far from a shape, in screen pixels, a click still picks it up.
#define GRAB_REACH 3.0f

/*: topic Physics and the mouse */

// In the world's pixels.
static Vec3 mouse_in_view(const PhysicsDisplay *display) {
    const Canvas *canvas = display_canvas();
    if (!canvas)
        return VEC3_ZERO;
    float x = (float)MouseX() - (float)canvas->origin_x, y = (float)MouseY() - (float)canvas->origin_y;
    float zoom = physics_display_zoom(display);
    return vec3(display->view_x + x / zoom, display->view_y + y / zoom, 0);
}

/*: PhysicsMouse{X,Y}(world:world) -> float
    Returns a coordinate of the point of a 2D world that is under the mouse, in the world's pixels.
    world: Which one.
    @2d PhysicsCameraPick
    @see PhysicsWorldView, PhysicsPointOverlap
 */
float do_PhysicsMouseXY(Ref world, int32_t which) {
    return vec3_component(mouse_in_view(&world.world->display), which);
}

// False after command_fail.
static bool find_ray(Entity *camera, float x, float y, CameraRay *ray) {
    *ray = camera_ray(camera, x, y);
    return (vec3_is_finite(ray->origin) && vec3_length(ray->displacement) < 1e12f) ||
           command_fail("camera has no view to pick through; check its CameraZoom, CameraRange and CameraViewport");
}

/*: PhysicsCameraPick(world:world, camera:camera, x#, y#, mask=-1, ignore_body:body=0, flags=0) -> int
    Sends a ray through a pixel, from the camera's near range to its far one, and returns the number of hits.
    world: Where to look.
    camera: Which one.
    x, y: The pixel, counted from the corner of the camera's viewport.
    mask: Only shapes whose category has one of these bits are found.
    ignore_body: A body to leave out, or 0.
    flags: [0..11] Any of PHYSICS_ALL, PHYSICS_SENSORS and PHYSICS_SOFTS.
    @fails the camera's zoom, range or viewport leaves it no view
    @3d PhysicsPointOverlap
    @see PhysicsHitBody, PhysicsHitX, PhysicsRayCast
 */
int32_t do_PhysicsCameraPick(Ref world, Entity *camera, float x, float y, int32_t mask, Ref ignore_body,
                             int32_t flags) {
    CameraRay ray;
    if (flags & PHYSICS_PARENT_SPACE)
        return command_fail("flags has PHYSICS_PARENT_SPACE, but a camera's ray is in the world; leave it out");
    if (!find_ray(camera, x, y, &ray))
        return 0;
    return PhysicsRayCast(world.world->handle, ray.origin.x, ray.origin.y, ray.origin.z, ray.displacement.x,
                          ray.displacement.y, ray.displacement.z, mask,
                          ignore_body.world ? body_of(ignore_body)->handle : 0, flags);
}

static bool is_movable(const void *world, const BodyShape *shape) {
    return world_body(world, shape->body)->type == BODY_DYNAMIC;
}

// The shape under the mouse, or NO_ID. The program's own lists of hits and overlaps are left alone.
static int32_t shape_at_point(PhysicsWorld *world, Vec3 pixel, int32_t mask) {
    float scale = world->pixels_per_metre;
    Shape finger = {SHAPE_CIRCLE, .radius = GRAB_REACH / (scale * physics_display_zoom(&world->display))};
    QueryFilter filter = {(uint32_t)mask, NO_ID, .accepts = is_movable, .context = world->core};
    if (!query_overlap(world->core, &finger, (Pose){vec3_scale(pixel, 1 / scale), QUAT_IDENTITY}, &filter,
                       &world->found))
        command_fail_memory();
    return world->found.count && !command_has_failed() ? world->found.items[0].shape : NO_ID;
}

static int32_t shape_on_ray(PhysicsWorld *world, CameraRay ray, int32_t mask) {
    QueryFilter filter = {.mask = (uint32_t)mask, .ignore_body = NO_ID};
    QueryHit hit;
    if (!query_cast_nearest(world->core, &(Cast){NULL, {ray.origin, QUAT_IDENTITY}, ray.displacement, CAST_FREE},
                            &filter, &hit) ||
        !is_movable(world->core, world_shape(world->core, hit.shape)))
        return NO_ID;
    world->display.drag_depth = hit.fraction;
    return hit.shape;
}

// In a 2D world the ray is only its origin, in pixels.
static bool find_pointer(const PhysicsWorld *world, Entity *camera, CameraRay *ray) {
    if (world->core->planar) {
        *ray = (CameraRay){mouse_in_view(&world->display), VEC3_ZERO};
        return !command_has_failed();
    }
    CameraArea viewport = camera_viewport(camera);
    return find_ray(camera, (float)(MouseX() - viewport.x), (float)(MouseY() - viewport.y), ray);
}

static void drag(PhysicsWorld *world, CameraRay ray, int32_t mask) {
    PhysicsDisplay *display = &world->display;
    int32_t shape = NO_ID;
    if (!display->was_button_down)
        shape = world->core->planar ? shape_at_point(world, ray.origin, mask) : shape_on_ray(world, ray, mask);
    Vec3 target = vec3_add_scaled(ray.origin, ray.displacement, display->drag_depth);
    if (shape != NO_ID)
        display->drag_joint = CreatePhysicsMouseJoint(body_handle(world, world_shape(world->core, shape)->body),
                                                      target.x, target.y, target.z);
    else if (PhysicsExists(display->drag_joint))
        PhysicsMouseJointTarget(display->drag_joint, target.x, target.y, target.z);
}

/*: DragPhysicsBodies(world:world, camera:camera=0, mask=-1)
    Lets the left mouse button pick up, carry and throw dynamic bodies. Call it once a frame.
    world: Which one.
    camera: The camera that shows a 3D world; 0 for a 2D world.
    mask: Only shapes whose category has one of these bits can be picked up.
    @fails camera is 0 in a 3D world, or is not 0 in a 2D one
    @changes
    @see PhysicsDraggedBody, CreatePhysicsMouseJoint, PhysicsWorldView
 */
void do_DragPhysicsBodies(Ref world, Entity *camera, int32_t mask) {
    PhysicsDisplay *display = &world.world->display;
    if (world.world->core->planar != !camera) {
        command_fail(camera ? "camera must be 0 in a 2D world, which is seen through PhysicsWorldView"
                            : "camera must not be 0 in a 3D world; pass the result of CreateCamera");
        return;
    }
    bool is_button_down = MouseDown(1);
    CameraRay ray;
    if (!is_button_down && PhysicsExists(display->drag_joint))
        FreePhysicsJoint(display->drag_joint);
    else if (is_button_down && find_pointer(world.world, camera, &ray))
        drag(world.world, ray, mask);
    display->was_button_down = is_button_down;
}

/*: PhysicsDraggedBody(world:world) -> body
    Returns the body that DragPhysicsBodies is holding, or 0.
    world: Which one.
    @see DragPhysicsBodies
 */
int32_t do_PhysicsDraggedBody(Ref world) {
    int32_t joint = world.world->display.drag_joint;
    return PhysicsExists(joint) ? PhysicsJointBodyB(joint) : 0;
}
