#include "commands/graphics/physics/orbit.h"

#include "commands/graphics/polling.h"
#include "commands/graphics/state.h"
#include "core/base/handle.h"
#include "core/scene/transform.h"
#include "tumble/graphics.h"
#include "tumble/physics.h"

static const Vec3 FOCUS = {0, 3, 0};
static const float FIRST_PITCH = 12, FIRST_DISTANCE = 20;
static const float DEGREES_PER_PIXEL = 0.4f, LOWEST_PITCH = 0, STEEPEST_PITCH = 89;
static const float ZOOM_PER_CLICK = 1.15f, LEAST_DISTANCE = 1, GREATEST_DISTANCE = 300;

enum { LEFT_BUTTON = 1, RIGHT_BUTTON = 2, CLICK_LIMIT = 64 };

// The focus sinks to the ground as the camera closes in, so that small things can be seen.
static void place(Orbit *orbit, Entity *camera) {
    Quat rotation = quat_from_euler(orbit->pitch, orbit->yaw, 0);
    Vec3 focus = vec3_scale(FOCUS, orbit->distance / FIRST_DISTANCE);
    entity_set_rotation(camera, rotation, SPACE_PARENT);
    entity_set_position(camera, vec3_add(focus, quat_rotate(rotation, vec3(0, 0, -orbit->distance))), SPACE_PARENT);
    orbit->pose = camera->local.pose;
}

void orbit_begin(int32_t camera, int32_t world) {
    Orbit *orbit = &graphics.mode.orbit;
    *orbit = (Orbit){.camera = camera, .world = world, .pitch = FIRST_PITCH, .distance = FIRST_DISTANCE};
    place(orbit, handle_find(camera).object);
}

static bool is_where_it_was_put(const Orbit *orbit, const Entity *camera) {
    return !camera->parent && !camera->body && vec3_equal(camera->local.pose.position, orbit->pose.position) &&
           quat_equal(camera->local.pose.rotation, orbit->pose.rotation);
}

// It only looks at the mouse, so MouseHit and MouseXSpeed still tell the program everything.
void orbit_follow_mouse(void) {
    Orbit *orbit = &graphics.mode.orbit;
    Entity *camera = handle_find(orbit->camera).object;
    if (!camera || !is_where_it_was_put(orbit, camera)) {
        orbit->camera = 0;
        return;
    }
    const InputState *input = session_input();
    int32_t moved[3];
    for (int32_t axis = 0; axis < 3; axis++) {
        moved[axis] = orbit->knows_pointer ? input_change(orbit->pointer[axis], input->pointer[axis]) : 0;
        orbit->pointer[axis] = input->pointer[axis];
    }
    orbit->knows_pointer = true;
    bool carries_body = PhysicsExists(orbit->world) && PhysicsDraggedBody(orbit->world);
    bool is_dragging =
        input->mouse.buttons[RIGHT_BUTTON].is_down || (input->mouse.buttons[LEFT_BUTTON].is_down && !carries_body);
    if (is_dragging && orbit->was_dragging) {
        orbit->yaw = fmodf(orbit->yaw - (float)moved[0] * DEGREES_PER_PIXEL, 360);
        orbit->pitch = clamp_float(orbit->pitch + (float)moved[1] * DEGREES_PER_PIXEL, LOWEST_PITCH, STEEPEST_PITCH);
    }
    orbit->was_dragging = is_dragging;
    for (int32_t clicks = clamp_int(moved[2], -CLICK_LIMIT, CLICK_LIMIT); clicks != 0; clicks += clicks > 0 ? -1 : 1)
        orbit->distance *= clicks > 0 ? 1 / ZOOM_PER_CLICK : ZOOM_PER_CLICK;
    orbit->distance = clamp_float(orbit->distance, LEAST_DISTANCE, GREATEST_DISTANCE);
    place(orbit, camera);
}
