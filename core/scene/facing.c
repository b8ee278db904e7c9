#include "core/scene/facing.h"

enum { PLANE_LEAST_CELLS = 16, PLANE_MOST_CELLS = 64 };

Mesh *facing_sprite_mesh(void) {
    Mesh *mesh = mesh_create();
    Surface *surface = mesh ? mesh_add_surface(mesh, NULL) : NULL;
    if (!surface || !surface_make_grid(surface, 1)) {
        mesh_release(mesh);
        return NULL;
    }
    for (int32_t i = 0; i < 4; i++) {
        float right = (float)(i & 1), up = (float)(i >> 1);
        surface->vertices.items[i] = mesh_vertex(vec3(2 * right - 1, 2 * up - 1, 0), vec3(0, 0, -1), right, 1 - up);
    }
    return mesh;
}

static Mat3 facing_forward(Vec3 forward, Vec3 up) {
    forward = vec3_normalize(forward);
    Vec3 right = vec3_normalize(vec3_cross(up, forward));
    return (Mat3){right, vec3_cross(forward, right), forward};
}

static Mat3 sprite_axes(SpriteView view, Mat3 own, Mat3 eye) {
    if (view == SPRITE_FACING)
        return eye;
    if (view == SPRITE_UPRIGHT)
        return facing_forward(eye.z, own.y);
    if (view == SPRITE_FIXED)
        return own;
    Vec3 level = vec3(eye.z.x, 0, eye.z.z);
    return mat3_mul(facing_forward(vec3_length(level) > 1e-6f ? level : vec3(0, 0, 1), vec3(0, 1, 0)), own);
}

Affine facing_sprite_matrix(const Sprite *sprite, const Affine *matrix, const Affine *eye) {
    Pose turned = {VEC3_ZERO, sprite->degrees != 0 ? quat_from_euler(0, 0, sprite->degrees) : QUAT_IDENTITY};
    Mat3 axes = mat3_mul(sprite_axes(sprite->view, matrix->linear, eye->linear),
                         affine_from_pose(turned, vec3(sprite->x_scale, sprite->y_scale, 1)).linear);
    return (Affine){axes, vec3_sub(matrix->translation, mat3_apply(axes, vec3(sprite->x_handle, sprite->y_handle, 0)))};
}

// Cells grow with their distance from the viewer, which keeps texture coordinates exact underfoot.
static float grid_offset(int32_t line, int32_t cells) {
    float even = 2 * (float)line / (float)cells - 1;
    return even * even * even * fabsf(even);
}

bool facing_fill_plane(Surface *surface, int32_t segments, const Affine *matrix, const Affine *eye,
                       const ViewVolume *volume) {
    Affine seen = affine_mul(affine_inverse(*matrix), *eye);
    surface_moved(surface);
    surface->triangles.count = 0;
    if (!(seen.translation.y > 0))
        return true;
    int32_t cells = 2 * (clamp_int(segments, PLANE_LEAST_CELLS, PLANE_MOST_CELLS) / 2);
    if (!surface_make_grid(surface, cells))
        return false;
    float radius = vec3_length(view_volume_corner(volume, volume->far_range));
    float x_reach = radius * vec3_length(mat3_transpose(seen.linear).x);
    float z_reach = radius * vec3_length(mat3_transpose(seen.linear).z);
    MeshVertex *vertex = surface->vertices.items;
    for (int32_t row = 0; row <= cells; row++) {
        for (int32_t column = 0; column <= cells; column++) {
            float x = seen.translation.x + x_reach * grid_offset(column, cells);
            float z = seen.translation.z + z_reach * grid_offset(row, cells);
            *vertex++ = mesh_vertex(vec3(x, 0, z), vec3(0, 1, 0), x, z);
        }
    }
    return true;
}
