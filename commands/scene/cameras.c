// Cameras, and the mapping from the world to their pixels.
#include "generated/scene/cameras.h"

#include "commands/scene/arguments.h"
#include "commands/scene/handles.h"
#include "core/scene/camera.h"

/*: topic Cameras */

/*: kind camera of entity
    @noun a camera
    @from CreateCamera
 */
bool is_camera(Entity *entity) {
    return entity->kind == ENTITY_CAMERA;
}

/*: CreateCamera(parent:entity=0) -> camera
    Makes a camera. It looks along its +Z, sees 90 degrees across, and fills the screen at each RenderWorld;
    or the present Viewport, if there is one.
    parent: What it moves with.
 */
int32_t do_CreateCamera(Entity *parent) {
    return entity_handle_new(ENTITY_CAMERA, parent);
}

/*: CameraRange(camera:camera, near_range#, far_range#)
    Sets how near and how far a camera sees: 1 and 1000 at first. A very small near range makes far surfaces flicker.
    camera: Which one.
    near_range, far_range: The distances.
 */
void do_CameraRange(Entity *camera, float near_range, float far_range) {
    camera->camera.near_range = near_range;
    camera->camera.far_range = far_range;
}

/*: CameraZoom(camera:camera, zoom#)
    Magnifies a camera's picture. It sees 2*ATan(1/zoom) degrees from side to side.
    camera: Which one.
    zoom: 1 at first.
 */
void do_CameraZoom(Entity *camera, float zoom) {
    camera->camera.zoom = zoom;
}

/*: CameraProjMode(camera:camera, mode)
    Switches a camera off, or chooses its projection.
    camera: Which one.
    mode: 0 off, 1 perspective, 2 orthographic. An orthographic view is 2*near/zoom units wide.
 */
void do_CameraProjMode(Entity *camera, int32_t mode) {
    camera->camera.projection = mode == 0   ? PROJECTION_OFF
                                : mode == 2 ? PROJECTION_ORTHOGRAPHIC
                                            : PROJECTION_PERSPECTIVE;
}

/*: CameraViewport(camera:camera, x, y, width, height)
    Chooses the part of the screen that a camera draws in.
    camera: Which one.
    x, y: [-1000000..1000000] Its top left corner, in pixels.
    width, height: [-1000000..1000000] Its size. Without an area the camera draws nothing.
 */
void do_CameraViewport(Entity *camera, int32_t x, int32_t y, int32_t width, int32_t height) {
    camera->camera.has_viewport = true;
    camera->camera.viewport = (CameraArea){x, y, width, height};
}

/*: CameraClsColor(camera:camera, red#, green#, blue#)
    Sets a camera's background, which is black at first.
    camera: Which one.
    red, green, blue: [any] From 0 to 255.
 */
void do_CameraClsColor(Entity *camera, float red, float green, float blue) {
    camera->camera.clear_color = clamped_color_from_bytes(red, green, blue);
}

/*: CameraSky(camera:camera, enable)
    Gives a camera a sky in place of its plain background.
    camera: Which one.
    enable: True for a sky.
    @see SkyColor, CreatePhysicsStage
 */
void do_CameraSky(Entity *camera, int32_t enable) {
    camera->camera.has_sky = enable != 0;
}

/*: SkyColor(red#, green#, blue#, horizon_red#, horizon_green#, horizon_blue#)
    Sets the colours of the sky that CameraSky shows. It is a clear day at first.
    red, green, blue: [any] Straight up, from 0 to 255.
    horizon_red, horizon_green, horizon_blue: [any] At the horizon and below it.
    @see CameraSky
 */
void do_SkyColor(float red, float green, float blue, float horizon_red, float horizon_green, float horizon_blue) {
    scene_current()->sky = (Sky){clamped_color_from_bytes(red, green, blue),
                                 clamped_color_from_bytes(horizon_red, horizon_green, horizon_blue)};
}

/*: CameraClsMode(camera:camera, cls_color, cls_zbuffer)
    Chooses what a camera clears before it draws. It clears both at first.
    camera: Which one.
    cls_color: False draws over what is on the screen.
    cls_zbuffer: False lets what was drawn before hide what is farther away.
 */
void do_CameraClsMode(Entity *camera, int32_t cls_color, int32_t cls_zbuffer) {
    camera->camera.clears_color = cls_color != 0;
    camera->camera.clears_depth = cls_zbuffer != 0;
}

/*: CameraFogMode(camera:camera, mode)
    Switches a camera's fog on or off.
    camera: Which one.
    mode: 0 for none, 1 for fog that thickens evenly with distance.
 */
void do_CameraFogMode(Entity *camera, int32_t mode) {
    camera->camera.has_fog = mode != 0;
}

/*: CameraFogRange(camera:camera, near_range#, far_range#)
    Sets where a camera's fog lies: from 1 to 1000 at first.
    camera: Which one.
    near_range, far_range: The distances at which it starts, and at which it hides everything.
 */
void do_CameraFogRange(Entity *camera, float near_range, float far_range) {
    camera->camera.fog_near = near_range;
    camera->camera.fog_far = far_range;
}

/*: CameraFogColor(camera:camera, red#, green#, blue#)
    Sets the colour of a camera's fog. At first it is black, or the horizon's colour if the camera has a sky.
    camera: Which one.
    red, green, blue: [any] From 0 to 255.
 */
void do_CameraFogColor(Entity *camera, float red, float green, float blue) {
    camera->camera.has_fog_color = true;
    camera->camera.fog_color = clamped_color_from_bytes(red, green, blue);
}

/*: CameraProject(camera:camera, x#, y#, z#)
    Finds where a point shows in a camera's viewport, for ProjectedX, ProjectedY and ProjectedZ to read.
    camera: Which one.
    x, y, z: [any] The point, in the world.
 */
void do_CameraProject(Entity *camera, float x, float y, float z) {
    scene_current()->projected = camera_project(camera, vec3(x, y, z));
}

/*: Projected{X,Y,Z}() -> float
    The last CameraProject's pixel, from the viewport's corner. Z is the camera's near range. All are 0 for a point
    behind the camera.
 */
float do_ProjectedXYZ(int32_t which) {
    return vec3_component(scene_current()->projected, which);
}

/*: EntityInView(entity:entity, camera:camera) -> int
    Whether the box around a mesh, or any other entity's origin, is in a camera's field of view.
    entity: What to look for.
    camera: Which camera.
    @see EntityVisible
 */
int32_t do_EntityInView(Entity *entity, Entity *camera) {
    ViewVolume volume = camera_volume(camera);
    Affine world_to_view = affine_inverse(*entity_world_matrix(camera));
    Affine to_view = affine_mul(world_to_view, *entity_world_matrix(entity));
    return view_volume_touches(&volume, &to_view,
                               entity->kind == ENTITY_MESH ? mesh_bounds(entity->mesh) : (Bounds){0});
}
