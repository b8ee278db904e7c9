#include "commands/tools/stage/view.h"

#include <stdlib.h>

#include "commands/graphics/display.h"
#include "tumble/scene.h"

static const float DEGREES_PER_PIXEL = 0.4f, STEEPEST_PITCH = 89, ZOOM_PER_CLICK = 1.15f;
static const float LEAST_REACH = 0.02f, GREATEST_REACH = 1e5f, FARTHEST_FOCUS = 1e6f;
static const float CAMERA_ZOOM = 1.6f;
// Framing: the share of the moving bodies to show, the room around them, and the largest level to show whole.
static const float FRAMED_SHARE = 0.9f, FRAME_MARGIN = 1.25f, LEAST_FRAMED_REACH = 2.5f, SMALL_LEVEL_REACH = 12;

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

Vec3 view_point_at(const View *view, float x, float y) {
    Vec3 from_middle = vec3(x - (float)display_width() / 2, y - (float)display_height() / 2, 0);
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

void view_place_camera(const View *view, int32_t camera) {
    // The camera's zoom is measured across the screen's width.
    float distance = view->reach * CAMERA_ZOOM * (float)display_width() / (float)display_height();
    Vec3 eye = vec3_add(view->focus, quat_rotate(rotation_of(view), vec3(0, 0, -distance)));
    CameraZoom(camera, CAMERA_ZOOM);
    CameraRange(camera, distance / 50, distance * 60);
    CameraFogRange(camera, distance * 3, distance * 25);
    PositionEntity(camera, eye.x, eye.y, eye.z, false);
    RotateEntity(camera, view->pitch, view->yaw, 0, false);
}

typedef ARRAY(float) Samples;

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static float quantile(Samples *samples, float share) {
    qsort(samples->items, (size_t)samples->count, sizeof(float), compare_floats);
    return samples->items[(int32_t)(share * (float)(samples->count - 1) + 0.5f)];
}

// Leaves out stragglers, such as a body that has fallen off the level.
static bool moving_bounds(const World *world, Bounds *bounds) {
    bodies_refresh_extents((World *)world); // only derived state changes
    Samples lows = {0}, highs = {0};
    float low[3] = {0}, high[3] = {0};
    const IntArray *bodies = age_list_ids(&world->body_order);
    bool has_room = ARRAY_RESERVE(&lows, bodies->count) && ARRAY_RESERVE(&highs, bodies->count);
    for (int32_t axis = 0; has_room && axis < 3; axis++) {
        lows.count = highs.count = 0;
        for (int32_t i = 0; i < bodies->count; i++) {
            const Body *body = world_body(world, bodies->items[i]);
            if (body->type == BODY_STATIC || !body->enabled || !vec3_is_finite(body->center))
                continue;
            float extent = axis == 2 && world->planar ? 0 : min_float(body->outer_extent, SMALL_LEVEL_REACH);
            ARRAY_PUSH_RESERVED(&lows, vec3_component(body->center, axis) - extent);
            ARRAY_PUSH_RESERVED(&highs, vec3_component(body->center, axis) + extent);
        }
        low[axis] = lows.count ? quantile(&lows, (1 - FRAMED_SHARE) / 2) : FLT_MAX;
        high[axis] = lows.count ? quantile(&highs, (1 + FRAMED_SHARE) / 2) : -FLT_MAX;
    }
    *bounds = (Bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
    ARRAY_FREE(&lows);
    ARRAY_FREE(&highs);
    return has_room;
}

static Bounds level_bounds(const World *world) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t id = id_set_next(&world->shape_ids, NO_ID); id != NO_ID; id = id_set_next(&world->shape_ids, id)) {
        const BodyShape *shape = world_shape(world, id);
        if (world_body(world, shape->body)->type == BODY_STATIC && shape->geometry.kind != SHAPE_PLANE)
            bounds = bounds_union(bounds, shape_bounds(&shape->geometry, body_shape_pose(world, shape)));
    }
    return bounds;
}

static bool is_empty(Bounds bounds) {
    return !(bounds.min.x <= bounds.max.x);
}

static float reach_of(Bounds bounds, bool is_planar) {
    Vec3 half = vec3_scale(bounds_size(bounds), 0.5f);
    float level = is_planar ? half.x : vec3_length(vec3(half.x, 0, half.z));
    return max_float(level * (float)display_height() / (float)display_width(), half.y);
}

bool view_frame_world(View *view, const World *world, float fraction) {
    Bounds bounds, level = level_bounds(world);
    if (!moving_bounds(world, &bounds))
        return false;
    // A 2D level that fits the screen is the picture that the program showed. In 3D the floor is mostly background.
    Bounds all = bounds_union(bounds, level);
    if (is_empty(bounds) || reach_of(all, world->planar) <= SMALL_LEVEL_REACH / (world->planar ? 1.0f : 3.0f))
        bounds = all;
    if (is_empty(bounds))
        return true;
    float reach = clamp_float(reach_of(bounds, world->planar) * FRAME_MARGIN, LEAST_FRAMED_REACH, GREATEST_REACH);
    view->focus = vec3_lerp(view->focus, within_range(bounds_center(bounds)), min_float(3 * fraction, 1));
    view->reach += (reach - view->reach) * fraction;
    return true;
}
