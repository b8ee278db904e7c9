#include "commands/tools/editor/lens.h"

#include "commands/tools/stage/picking.h"
#include "core/collision/planar/vector.h"
#include "core/dynamics/joints/families.h"
#include "core/dynamics/soft/soft.h"
#include "core/scene/camera.h"

static const float FARTHEST_PIXEL = 1e5f;

static Entity *camera_of(const Editor *editor) {
    return handle_find(editor->stage.camera).object;
}

bool lens_project(const Editor *editor, Vec3 point, CanvasPoint *pixel) {
    const View *view = &editor->view;
    bool is_planar = model_is_planar(&editor->model);
    point = vec3_scale(point, 1 / model_scale(&editor->model));
    Vec3 seen = is_planar ? vec3_scale(vec3_sub(point, view_point_at(view, 0, 0)), view_scale(view))
                          : camera_project(camera_of(editor), point);
    *pixel = (CanvasPoint){seen.x, seen.y};
    return is_planar || (seen.z != 0 && fabsf(seen.x) < FARTHEST_PIXEL && fabsf(seen.y) < FARTHEST_PIXEL);
}

float lens_pixel_size(const Editor *editor) {
    return ui_scale() * model_scale(&editor->model) / view_scale(&editor->view);
}

Vec3 lens_forward(const Editor *editor) {
    Vec3 ahead = vec3(0, 0, 1);
    return model_is_planar(&editor->model)
               ? ahead
               : quat_rotate(quat_from_euler(editor->view.pitch, editor->view.yaw, 0), ahead);
}

static CameraRay pointer_ray(const Editor *editor) {
    return camera_ray(camera_of(editor), (float)editor->controls.pointer.x, (float)editor->controls.pointer.y);
}

bool lens_point_on_plane(const Editor *editor, Vec3 origin, Vec3 normal, Vec3 *point) {
    const Pointer *pointer = &editor->controls.pointer;
    if (model_is_planar(&editor->model)) {
        *point =
            vec3_scale(view_point_at(&editor->view, (float)pointer->x, (float)pointer->y), model_scale(&editor->model));
        return true;
    }
    CameraRay ray = pointer_ray(editor);
    float fraction = vec3_dot(vec3_sub(origin, ray.origin), normal) / vec3_dot(ray.displacement, normal);
    if (!(fraction >= 0 && fraction <= 1))
        return false;
    // Rounding must not take it off the plane.
    Vec3 met = vec3_add_scaled(ray.origin, ray.displacement, fraction);
    *point = vec3_add_scaled(met, normal, vec3_dot(vec3_sub(origin, met), normal));
    return true;
}

float lens_pixels_to(const Editor *editor, Vec3 point) {
    const Pointer *pointer = &editor->controls.pointer;
    CanvasPoint pixel;
    return lens_project(editor, point, &pixel)
               ? vec3_length(vec3(pixel.x - (float)pointer->x, pixel.y - (float)pointer->y, 0)) / ui_scale()
               : FLT_MAX;
}

int32_t lens_pick(const Editor *editor, Vec3 *point) {
    const World *world = editor_shown(editor)->world->core;
    const Pointer *pointer = &editor->controls.pointer;
    *point = editor->view.focus;
    if (!lens_point_on_plane(editor, VEC3_ZERO, vec3(0, 1, 0), point))
        lens_point_on_plane(editor, editor->view.focus, lens_forward(editor), point);
    int32_t shape = pick_shape(world, &editor->view, editor->stage.camera, (float)pointer->x, (float)pointer->y);
    if (shape == NO_ID || world->planar)
        return shape;
    CameraRay ray = pointer_ray(editor);
    QueryFilter filter = {.mask = UINT32_MAX, .ignore_body = NO_ID, .finds_sensors = world_shape(world, shape)->sensor};
    QueryHit hit;
    if (query_cast_nearest(world, &(Cast){NULL, {ray.origin, QUAT_IDENTITY}, ray.displacement, CAST_FREE}, &filter,
                           &hit))
        *point = hit.point;
    return shape;
}

Vec3 lens_joint_mark(const Editor *editor, int32_t joint) {
    const World *world = editor->model.build.world->core;
    const Joint *state = build_joint(&editor->model.build, joint);
    Vec3 a = joint_world_frame(world, state, 0).position, b = joint_world_frame(world, state, 1).position;
    if (state->type == JOINT_PULLEY) {
        a = joint_detail(world, state)->ground[0];
        b = joint_detail(world, state)->ground[1];
    }
    return vec3_scale(vec3_lerp(a, b, 0.5f), model_scale(&editor->model));
}

int32_t lens_pick_joint(const Editor *editor) {
    int32_t nearest = 0;
    float least = GRIP_PIXELS - 1;
    for (int32_t at = 0, joint; (joint = document_next(&editor->model.document, KIND_JOINT, 0, &at));) {
        float distance = lens_pixels_to(editor, lens_joint_mark(editor, joint));
        nearest = distance <= least ? joint : nearest;
        least = min_float(least, distance);
    }
    return nearest;
}

static float points_to_link(const Editor *editor, Vec3 from, Vec3 to) {
    CanvasPoint a, b;
    float scale = model_scale(&editor->model);
    if (!lens_project(editor, vec3_scale(from, scale), &a) || !lens_project(editor, vec3_scale(to, scale), &b))
        return FLT_MAX;
    Vec2 pointer = vec2((float)editor->controls.pointer.x, (float)editor->controls.pointer.y);
    return vec2_distance(pointer, vec2_nearest_on_segment(pointer, vec2(a.x, a.y), vec2(b.x, b.y))) / ui_scale();
}

int32_t lens_pick_soft(const Editor *editor) {
    const Build *build = &editor->model.build;
    const World *world = build->world->core;
    for (int32_t at = 0, object; (object = document_next(&editor->model.document, KIND_SOFT, 0, &at));) {
        const Soft *soft = world_soft(world, handle_find(build_handle(build, object)).index);
        const Particle *particles = soft_particles(world, soft);
        for (const SoftLink *link = soft_links(world, soft); link < soft_links(world, soft) + soft->links.count; link++)
            if (points_to_link(editor, particles[link->ends[0]].position, particles[link->ends[1]].position) <
                GRIP_PIXELS)
                return object;
    }
    return 0;
}
