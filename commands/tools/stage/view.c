#include "commands/tools/stage/view.h"

#include <stdlib.h>

#include "commands/graphics/display.h"
#include "tumble/scene.h"

static const float DEGREES_PER_PIXEL = 0.4f, STEEPEST_PITCH = 89, ZOOM_PER_CLICK = 1.15f;
static const float LEAST_REACH = 0.02f, GREATEST_REACH = 1e5f, FARTHEST_FOCUS = 1e6f;
static const float CAMERA_ZOOM = 1.6f;

static Quat rotation_of(const View *view) {
    return quat_from_euler(view->pitch, view->yaw, 0);
}

static Vec3 within_range(Vec3 point) {
    return vec3_max(vec3_min(point, vec3(FARTHEST_FOCUS, FARTHEST_FOCUS, FARTHEST_FOCUS)),
                    vec3(-FARTHEST_FOCUS, -FARTHEST_FOCUS, -FARTHEST_FOCUS));
}

float view_scale(const View *view) {
    return (float)min_int(display_width(), display_height()) / 2 / view->reach;
}

// In pixels, from the middle of the screen to where the focus is shown.
static Vec3 shift_of(const View *view) {
    return vec3((float)(view->covered.left - view->covered.right) / 2, (float)-view->covered.bottom / 2, 0);
}

Vec3 view_point_at(const View *view, float x, float y) {
    Vec3 from_middle =
        vec3_sub(vec3(x - (float)display_width() / 2, y - (float)display_height() / 2, 0), shift_of(view));
    return vec3_add_scaled(vec3(view->focus.x, view->focus.y, 0), from_middle, 1 / view_scale(view));
}

void view_orbit(View *view, float dx, float dy) {
    view->yaw = fmodf(view->yaw - dx * DEGREES_PER_PIXEL, 360);
    view->pitch = clamp_float(view->pitch + dy * DEGREES_PER_PIXEL, -STEEPEST_PITCH, STEEPEST_PITCH);
}

void view_pan(View *view, bool is_planar, float dx, float dy) {
    Vec3 movement = is_planar ? vec3(dx, dy, 0) : quat_rotate(rotation_of(view), vec3(dx, -dy, 0));
    view->focus = within_range(vec3_add_scaled(view->focus, movement, -1 / view_scale(view)));
}

void view_zoom(View *view, int32_t wheel_clicks) {
    for (int32_t click = 0; click < abs(wheel_clicks); click++)
        view->reach *= wheel_clicks > 0 ? 1 / ZOOM_PER_CLICK : ZOOM_PER_CLICK;
    view->reach = clamp_float(view->reach, LEAST_REACH, GREATEST_REACH);
}

// The camera's distance for each metre of reach. Its zoom is measured across the screen's width.
static float distance_per_reach(void) {
    return CAMERA_ZOOM * (float)display_width() / (float)display_height();
}

void view_place_camera(const View *view, int32_t camera) {
    float distance = view->reach * distance_per_reach();
    Vec3 shift = vec3_scale(shift_of(view), 1 / view_scale(view));
    Vec3 eye = vec3_add(view->focus, quat_rotate(rotation_of(view), vec3(-shift.x, shift.y, -distance)));
    CameraZoom(camera, CAMERA_ZOOM);
    CameraRange(camera, distance / 50, distance * 60);
    CameraFogRange(camera, distance * 3, distance * 25);
    PositionEntity(camera, eye.x, eye.y, eye.z, false);
    RotateEntity(camera, view->pitch, view->yaw, 0, false);
}

float view_reach_for(const View *view, Bounds bounds, bool is_planar) {
    float side = (float)min_int(display_width(), display_height()), reach = 0;
    float across = (float)(display_width() - view->covered.left - view->covered.right) / side;
    float upright = (float)(display_height() - view->covered.bottom) / side;
    Vec3 half = vec3_scale(bounds_size(bounds), 0.5f);
    for (int32_t corner = 0; corner < 8; corner++) {
        Vec3 seen = vec3_mul(half, vec3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1));
        seen = is_planar ? vec3(seen.x, seen.y, 0) : quat_rotate(quat_conjugate(rotation_of(view)), seen);
        // What is nearer than the focus looks larger.
        reach = max_float(reach,
                          max_float(fabsf(seen.x) / across, fabsf(seen.y) / upright) - seen.z / distance_per_reach());
    }
    return reach;
}

void view_approach(View *view, Vec3 focus, float reach, float fraction) {
    view->focus = vec3_lerp(view->focus, within_range(focus), min_float(3 * fraction, 1));
    view->reach += (clamp_float(reach, LEAST_REACH, GREATEST_REACH) - view->reach) * fraction;
}
