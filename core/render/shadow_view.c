#include "core/render/shadow_view.h"

#include "core/base/elementary.h"

enum {
    CASCADE_COUNT = 4,
    CASCADE_RATIO = 4,       // each reaches this many times as far as the one before
    WIDEST_ONE_VIEW = 120,   // degrees; a wider spotlight is treated as a point light
    LAMP_DEPTH_RATIO = 4000, // a lamp's far range over its near one, which 24 bits of depth can resolve
};

// A little more than is needed, so that filtering at the edge of a view stays inside its map.
#define VIEW_MARGIN 1.02f

static Mat3 looking_along(Vec3 forward) {
    Vec3 right = vec3_perpendicular(forward);
    return (Mat3){right, vec3_cross(forward, right), forward};
}

static float farthest_corner(Vec3 from, Bounds box) {
    return vec3_length(vec3_max(vec3_abs(vec3_sub(box.min, from)), vec3_abs(vec3_sub(box.max, from))));
}

static float snap(float value, float step) {
    return floorf(value / step) * step;
}

// Around a sphere, and moved by whole texels, so that shadows hold still while the camera turns and moves.
static DrawPass cascade(Mat3 axes, const DrawPass *camera, float reach) {
    Vec3 corner = view_volume_corner(&camera->volume, reach);
    float middle =
        camera->volume.is_orthographic ? reach / 2 : min_float(reach, vec3_length_squared(corner) / (2 * reach));
    float radius = VIEW_MARGIN * vec3_length(camera->eye.linear.z) * vec3_distance(corner, vec3(0, 0, middle));
    Vec3 center = mat3_apply_transposed(axes, affine_apply(camera->eye, vec3(0, 0, middle)));
    float texel = 2 * radius / SHADOW_MAP_GRID;
    center = vec3(snap(center.x, texel), snap(center.y, texel), center.z);
    return (DrawPass){.eye = {axes, mat3_apply(axes, center)}, .volume = {true, radius, radius, -radius, radius}};
}

static int32_t cascades(const DrawLight *light, const DrawPass *camera, Bounds casters, DrawPass *views) {
    // Shadows fall beyond their casters. A power of two changes seldom, and each change shows.
    float needed = 2 * farthest_corner(VEC3_ZERO, affine_bounds(affine_inverse(camera->eye), casters));
    float reach = camera->volume.far_range;
    while (reach / 2 > max_float(needed, 4 * camera->volume.near_range))
        reach /= 2;
    for (int32_t i = CASCADE_COUNT - 1; i >= 0; i--) {
        views[i] = cascade(looking_along(light->direction), camera, reach);
        reach /= CASCADE_RATIO;
    }
    return CASCADE_COUNT;
}

static DrawPass lamp_view(Vec3 position, Vec3 forward, float half_width, float reach) {
    half_width *= VIEW_MARGIN;
    return (DrawPass){.eye = {looking_along(forward), position},
                      .volume = {false, half_width, half_width, reach / LAMP_DEPTH_RATIO, reach}};
}

int32_t shadow_views(const DrawLight *light, const DrawPass *camera, Bounds casters, DrawPass *views) {
    if (light->light.kind == LIGHT_DIRECTIONAL)
        return cascades(light, camera, casters, views);
    float reach = VIEW_MARGIN * farthest_corner(light->position, casters);
    if (light->light.kind == LIGHT_SPOT && light->light.outer_degrees <= WIDEST_ONE_VIEW) {
        SineCosine half = exact_sincos_degrees((double)max_float(light->light.outer_degrees, 1) / 2);
        views[0] = lamp_view(light->position, light->direction, (float)(half.sine / half.cosine), reach);
        return 1;
    }
    static const Vec3 faces[SHADOW_VIEW_LIMIT] = {{0, -1, 0}, {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}};
    for (int32_t i = 0; i < SHADOW_VIEW_LIMIT; i++)
        views[i] = lamp_view(light->position, faces[i], 1, reach);
    return SHADOW_VIEW_LIMIT;
}
