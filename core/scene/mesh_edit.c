#include "core/scene/mesh_edit.h"

#include <string.h>

#include "core/base/key_map.h"

void surface_transform(Surface *surface, Affine map) {
    Mat3 normals = mat3_cofactor(map.linear);
    for (int32_t i = 0; i < surface->vertices.count; i++) {
        MeshVertex *vertex = &surface->vertices.items[i];
        vertex->position = affine_apply(map, vertex->position);
        vertex->normal = vec3_normalize(mat3_apply(normals, vertex->normal));
    }
    surface_moved(surface);
}

void mesh_transform(Mesh *mesh, Affine map) {
    for (int32_t i = 0; i < mesh->surfaces.count; i++)
        surface_transform(mesh->surfaces.items[i], map);
}

static float stretch(float wanted, float size, float if_flat) {
    return size > 0 ? wanted / size : if_flat;
}

void mesh_fit(Mesh *mesh, Bounds box, bool keeps_shape) {
    Bounds now = mesh_bounds(mesh);
    Vec3 size = bounds_size(now), wanted = bounds_size(box);
    float if_flat = keeps_shape ? FLT_MAX : 1;
    Vec3 scale = {stretch(wanted.x, size.x, if_flat), stretch(wanted.y, size.y, if_flat),
                  stretch(wanted.z, size.z, if_flat)};
    if (keeps_shape) {
        float least = vec3_least(scale);
        scale = least < FLT_MAX ? vec3(least, least, least) : vec3(1, 1, 1);
    }
    mesh_transform(mesh,
                   (Affine){mat3_diagonal(scale), vec3_sub(bounds_center(box), vec3_mul(bounds_center(now), scale))});
}

void surface_flip(Surface *surface) {
    for (int32_t i = 0; i < surface->vertices.count; i++)
        surface->vertices.items[i].normal = vec3_sub(VEC3_ZERO, surface->vertices.items[i].normal);
    for (int32_t i = 0; i < surface->triangles.count; i++) {
        const int32_t *corners = surface->triangles.items[i].corners;
        MeshTriangle reversed = {{corners[0], corners[2], corners[1]}};
        surface->triangles.items[i] = reversed;
    }
    surface_moved(surface);
}

void mesh_flip(Mesh *mesh) {
    for (int32_t i = 0; i < mesh->surfaces.count; i++)
        surface_flip(mesh->surfaces.items[i]);
}

// Room for finding which vertices share a position.
typedef struct {
    KeyMap first_at; // from a position to the first vertex there, from 1
    int32_t *twins;  // that vertex, for each one
} Welder;

static WideKey position_key(Vec3 position) {
    position = vec3_add(position, VEC3_ZERO); // makes -0 into 0
    uint32_t bits[3];
    memcpy(bits, &position, sizeof bits);
    return wide_key(bits[0], bits[1], bits[2]);
}

static void find_twins(Welder *welder, const Surface *surface) {
    for (int32_t i = 0; i < surface->vertices.count; i++) {
        Vec3 position = surface->vertices.items[i].position;
        int32_t first = key_map_get_wide(&welder->first_at, position_key(position));
        welder->twins[i] = first ? first - 1 : i;
        if (!first && vec3_is_finite(position))
            key_map_set_wide(&welder->first_at, position_key(position), i + 1);
    }
    // Key by key, since clearing would cost each small surface as much as the largest.
    for (int32_t i = 0; i < surface->vertices.count; i++)
        if (welder->twins[i] == i && vec3_is_finite(surface->vertices.items[i].position))
            key_map_remove_wide(&welder->first_at, position_key(surface->vertices.items[i].position));
}

static void update_normals(Welder *welder, Surface *surface) {
    MeshVertex *vertices = surface->vertices.items;
    find_twins(welder, surface);
    for (int32_t i = 0; i < surface->vertices.count; i++)
        vertices[i].normal = VEC3_ZERO;
    for (int32_t i = 0; i < surface->triangles.count; i++) {
        MeshTriangle triangle = surface->triangles.items[i];
        if (!surface_triangle_is_whole(surface, triangle))
            continue;
        Vec3 a = vertices[triangle.corners[0]].position;
        Vec3 face = vec3_normalize(vec3_cross(vec3_sub(vertices[triangle.corners[1]].position, a),
                                              vec3_sub(vertices[triangle.corners[2]].position, a)));
        for (int32_t corner = 0; corner < 3; corner++) {
            Vec3 *sum = &vertices[welder->twins[triangle.corners[corner]]].normal;
            *sum = vec3_add(*sum, face);
        }
    }
    for (int32_t i = 0; i < surface->vertices.count; i++)
        vertices[i].normal =
            welder->twins[i] == i ? vec3_normalize(vertices[i].normal) : vertices[welder->twins[i]].normal;
    surface_restyled(surface);
}

static bool update_normals_of(Surface *const *surfaces, int32_t count) {
    int32_t most = 0;
    for (int32_t i = 0; i < count; i++)
        most = max_int(most, surfaces[i]->vertices.count);
    Welder welder = {.twins = memory_allocate_items((size_t)most, sizeof *welder.twins)};
    bool has_room = welder.twins && key_map_reserve(&welder.first_at, most);
    for (int32_t i = 0; has_room && i < count; i++)
        update_normals(&welder, surfaces[i]);
    key_map_free(&welder.first_at);
    memory_free(welder.twins);
    return has_room;
}

bool mesh_update_normals(Mesh *mesh) {
    return update_normals_of(mesh->surfaces.items, mesh->surfaces.count);
}

bool surface_update_normals(Surface *surface) {
    return update_normals_of(&surface, 1);
}

static MeshSize surface_size(const Surface *surface) {
    return (MeshSize){surface->vertices.count, surface->triangles.count};
}

static bool append_surface(Surface *surface, const Surface *source, MeshSize size) {
    int32_t first = surface->vertices.count;
    if (!ARRAY_RESERVE(&surface->vertices, (int64_t)first + size.vertices) ||
        !ARRAY_RESERVE(&surface->triangles, (int64_t)surface->triangles.count + size.triangles))
        return false;
    for (int32_t i = 0; i < size.vertices; i++)
        ARRAY_PUSH_RESERVED(&surface->vertices, source->vertices.items[i]);
    for (int32_t i = 0; i < size.triangles; i++) {
        const int32_t *corners = source->triangles.items[i].corners;
        if (max_int(corners[0], max_int(corners[1], corners[2])) < size.vertices)
            ARRAY_PUSH_RESERVED(&surface->triangles,
                                (MeshTriangle){{first + corners[0], first + corners[1], first + corners[2]}});
    }
    surface_moved(surface);
    return true;
}

bool mesh_append(Mesh *mesh, const Mesh *source, bool merges) {
    int32_t old_count = mesh->surfaces.count, source_count = source->surfaces.count;
    MeshSize *old_sizes = memory_allocate_items((size_t)old_count, sizeof *old_sizes);
    if (!old_sizes)
        return false;
    for (int32_t i = 0; i < old_count; i++)
        old_sizes[i] = surface_size(mesh->surfaces.items[i]);
    bool worked = true;
    for (int32_t i = 0; worked && i < source_count; i++) {
        const Surface *from = source->surfaces.items[i];
        Surface *to = merges ? mesh_find_surface(mesh, &from->brush) : NULL;
        to = to ? to : mesh_add_surface(mesh, &from->brush);
        worked = to && append_surface(to, from, source == mesh ? old_sizes[i] : surface_size(from));
    }
    if (!worked) {
        mesh_truncate(mesh, old_count);
        for (int32_t i = 0; i < old_count; i++) {
            mesh->surfaces.items[i]->vertices.count = old_sizes[i].vertices;
            mesh->surfaces.items[i]->triangles.count = old_sizes[i].triangles;
        }
    }
    memory_free(old_sizes);
    return worked;
}

uint8_t vertex_color_byte(float value) {
    return (uint8_t)(clamp_float(value, 0, 255) + 0.5f);
}

static float lamp_strength(const MeshVertex *vertex, float range, Vec3 lamp) {
    Vec3 to_lamp = vec3_sub(lamp, vertex->position);
    float facing = vec3_dot(vertex->normal, vec3_normalize(to_lamp));
    return facing > 0 ? facing * range / vec3_length(to_lamp) : 0;
}

void mesh_add_light(Mesh *mesh, Vec3 color, float range, Vec3 lamp) {
    for (int32_t i = 0; i < mesh->surfaces.count; i++) {
        Surface *surface = mesh->surfaces.items[i];
        for (int32_t k = 0; k < surface->vertices.count; k++) {
            MeshVertex *vertex = &surface->vertices.items[k];
            float strength = 255 * (range != 0 ? lamp_strength(vertex, range, lamp) : 1);
            for (int32_t channel = 0; channel < 3; channel++)
                vertex->color[channel] =
                    vertex_color_byte((float)vertex->color[channel] + vec3_component(color, channel) * strength);
        }
        surface_restyled(surface);
    }
}
