#include "core/scene/camera.h"

#include "core/scene/scene.h"
#include "core/scene/transform.h"

// Programs do ask for a near range of 0, which no projection can have.
#define NEAR_RANGE_IF_NONE 0.01f

CameraArea camera_viewport(const Entity *camera) {
    if (camera->camera.has_viewport)
        return camera->camera.viewport;
    return (CameraArea){0, 0, camera->scene->screen_width, camera->scene->screen_height};
}

ViewVolume camera_volume(const Entity *camera) {
    const Camera *lens = &camera->camera;
    CameraArea area = camera_viewport(camera);
    bool is_orthographic = lens->projection == PROJECTION_ORTHOGRAPHIC;
    float zoom = fabsf(lens->zoom) > 1e-9f ? lens->zoom : 1e-9f;
    float near_range = lens->near_range > 0 ? lens->near_range : NEAR_RANGE_IF_NONE;
    float half_width = (is_orthographic ? near_range : 1) / zoom;
    float half_height = half_width * (float)max_int(area.height, 1) / (float)max_int(area.width, 1);
    return (ViewVolume){is_orthographic, half_width, half_height, near_range, lens->far_range};
}

CameraRay camera_ray(Entity *camera, float x, float y) {
    CameraArea area = camera_viewport(camera);
    ViewVolume volume = camera_volume(camera);
    float right = (2 * x / (float)max_int(area.width, 1) - 1) * volume.half_width;
    float up = (1 - 2 * y / (float)max_int(area.height, 1)) * volume.half_height;
    Vec3 base = volume.is_orthographic ? vec3(right, up, 0) : VEC3_ZERO;
    Vec3 along = volume.is_orthographic ? vec3(0, 0, 1) : vec3(right, up, 1);
    const Affine *matrix = entity_world_matrix(camera);
    return (CameraRay){affine_apply(*matrix, vec3_add_scaled(base, along, volume.near_range)),
                       mat3_apply(matrix->linear, vec3_scale(along, volume.far_range - volume.near_range))};
}

Vec3 camera_project(Entity *camera, Vec3 point) {
    CameraArea area = camera_viewport(camera);
    ViewVolume volume = camera_volume(camera);
    Vec3 seen = affine_apply(affine_inverse(*entity_world_matrix(camera)), point);
    float depth = volume.is_orthographic ? 1 : seen.z;
    if (!(depth > 0))
        return VEC3_ZERO;
    return vec3((1 + seen.x / (depth * volume.half_width)) * 0.5f * (float)area.width,
                (1 - seen.y / (depth * volume.half_height)) * 0.5f * (float)area.height, volume.near_range);
}

Vec3 view_volume_corner(const ViewVolume *volume, float distance) {
    float spread = volume->is_orthographic ? 1 : distance;
    return vec3(volume->half_width * spread, volume->half_height * spread, distance);
}

// How far the box reaches along a direction.
static float box_reach(Vec3 center, const Mat3 *half_axes, Vec3 direction) {
    Vec3 spans = vec3_abs(mat3_apply_transposed(*half_axes, direction));
    return vec3_dot(center, direction) + spans.x + spans.y + spans.z;
}

bool view_volume_touches(const ViewVolume *volume, const Affine *to_view, Bounds box) {
    Vec3 center = affine_apply(*to_view, bounds_center(box)), half = vec3_scale(bounds_size(box), 0.5f);
    float width = fabsf(volume->half_width), height = fabsf(volume->half_height);
    float depth = volume->is_orthographic ? 1 : center.z;
    if (center.z >= volume->near_range && center.z <= volume->far_range && fabsf(center.x) <= width * depth &&
        fabsf(center.y) <= height * depth)
        return true;
    Mat3 axes = mat3_mul(to_view->linear, mat3_diagonal(half));
    float slope = volume->is_orthographic ? 0 : 1, margin = 1 - slope;
    return box_reach(center, &axes, vec3(0, 0, 1)) >= volume->near_range &&
           box_reach(center, &axes, vec3(0, 0, -1)) >= -volume->far_range &&
           box_reach(center, &axes, vec3(1, 0, slope * width)) >= -margin * width &&
           box_reach(center, &axes, vec3(-1, 0, slope * width)) >= -margin * width &&
           box_reach(center, &axes, vec3(0, 1, slope * height)) >= -margin * height &&
           box_reach(center, &axes, vec3(0, -1, slope * height)) >= -margin * height;
}
