#include "commands/physics/soft/soft_mesh.h"

#include "commands/scene/handles.h"
#include "core/scene/mesh_edit.h"

enum { TUBE_SIDES = 8, RING_VERTICES = TUBE_SIDES + 1 };

Entity *soft_mesh_create(void) {
    Mesh *mesh = mesh_create();
    if (mesh && !mesh_add_surface(mesh, NULL)) {
        mesh_release(mesh);
        mesh = NULL;
    }
    int32_t handle = mesh_publish(mesh, NULL);
    return handle ? handle_find(handle).object : NULL;
}

Affine soft_mesh_place(Entity *entity, const Soft *soft) {
    entity_follow_body(entity, (Pose){bounds_center(soft->bounds), entity_drawn_pose(entity).rotation});
    return affine_inverse(*entity_world_matrix(entity));
}

// Colours that a program has painted on the vertices stay.
static bool resize_vertices(Surface *surface, int32_t count) {
    int32_t before = surface->vertices.count;
    if (!ARRAY_RESIZE(&surface->vertices, count))
        return false;
    for (int32_t i = before; i < count; i++)
        surface->vertices.items[i] = mesh_vertex(VEC3_ZERO, VEC3_ZERO, 0, 0);
    return true;
}

static void set_vertex(MeshVertex *vertex, Vec3 position, Vec3 normal, float u, float v) {
    MeshVertex fresh = mesh_vertex(position, normal, u, v);
    memcpy(fresh.color, vertex->color, sizeof fresh.color);
    *vertex = fresh;
}

// A texture goes once round the rope, and repeats along it at the same scale.
static bool fit_tube(Surface *surface, const World *world, const Soft *soft) {
    static const float turns[RING_VERTICES][2] = {{1, 0},  {0.7071f, 0.7071f},   {0, 1},  {-0.7071f, 0.7071f},
                                                  {-1, 0}, {-0.7071f, -0.7071f}, {0, -1}, {0.7071f, -0.7071f},
                                                  {1, 0}};
    int32_t count = soft->particles.count;
    if (!resize_vertices(surface, count * RING_VERTICES) || !ARRAY_RESERVE(&surface->triangles, count * 4 * TUBE_SIDES))
        return false;
    const Particle *particles = soft_particles(world, soft);
    const SoftLink *links = soft_links(world, soft);
    Vec3 across = VEC3_ZERO;
    for (int32_t i = 0, ring = 0; i < count; i++, ring += RING_VERTICES) {
        bool follows = i > 0 && !links[i - 1].cut, leads = i + 1 < count && !links[i].cut;
        Vec3 along = vec3_normalize(vec3_sub(particle_draw_position(world, soft, &particles[i + leads]),
                                             particle_draw_position(world, soft, &particles[i - follows])));
        // Each ring turns as little as it can from the one before, so the tube never twists.
        across = vec3_normalize(vec3_add_scaled(across, along, -vec3_dot(across, along)));
        across = vec3_equal(across, VEC3_ZERO) ? vec3_perpendicular(along) : across;
        for (int32_t k = 0; k < RING_VERTICES; k++) {
            Vec3 normal = vec3_add_scaled(vec3_scale(across, turns[k][0]), vec3_cross(along, across), turns[k][1]);
            set_vertex(&surface->vertices.items[ring + k],
                       vec3_add_scaled(particle_draw_position(world, soft, &particles[i]), normal, soft->radius),
                       normal, (float)k / TUBE_SIDES, particles[i].rest.x / (2 * PI_FLOAT * soft->radius));
        }
        for (int32_t k = 0; leads && k < TUBE_SIDES; k++) {
            surface_push_triangle(surface, ring + k, ring + k + 1, ring + RING_VERTICES + k);
            surface_push_triangle(surface, ring + k + 1, ring + RING_VERTICES + k + 1, ring + RING_VERTICES + k);
        }
        for (int32_t k = 1; follows != leads && k + 1 < TUBE_SIDES; k++)
            surface_push_triangle(surface, ring, ring + k + leads, ring + k + follows);
    }
    return true;
}

// A texture is spread over the rest shape's two longest sides. On a sheet its top is toward +Z.
static bool fit_faces(Surface *surface, const World *world, const Soft *soft) {
    int32_t count = soft->particles.count;
    if (!resize_vertices(surface, 2 * count) || !ARRAY_RESERVE(&surface->triangles, 2 * soft->faces.count))
        return false;
    const Particle *particles = soft_particles(world, soft);
    MeshVertex *vertices = surface->vertices.items;
    Bounds rest = BOUNDS_EMPTY;
    for (int32_t i = 0; i < count; i++)
        rest = bounds_include(rest, particles[i].rest);
    Vec3 size = vec3_max(bounds_size(rest), vec3(SOFT_LEAST_LINK, SOFT_LEAST_LINK, SOFT_LEAST_LINK));
    int32_t thinnest = vec3_greatest_axis(vec3_negate(size)), u = thinnest == 0 ? 2 : 0, v = thinnest == 1 ? 2 : 1;
    for (int32_t i = 0; i < count; i++) {
        Vec3 place = vec3_sub(particles[i].rest, rest.min);
        set_vertex(&vertices[i], particle_draw_position(world, soft, &particles[i]), VEC3_ZERO,
                   vec3_component(place, u) / vec3_component(size, u),
                   1 - vec3_component(place, v) / vec3_component(size, v));
    }
    for (int32_t i = 0; i < soft->faces.count; i++) {
        const SoftFace *face = &soft_faces(world, soft)[i];
        const int32_t *corners = face->corners;
        if (face->cut)
            continue;
        Vec3 first = vertices[corners[0]].position;
        Vec3 normal =
            vec3_cross(vec3_sub(vertices[corners[1]].position, first), vec3_sub(vertices[corners[2]].position, first));
        for (int32_t k = 0; k < 3; k++)
            vertices[corners[k]].normal = vec3_add(vertices[corners[k]].normal, normal);
        surface_push_triangle(surface, corners[0], corners[1], corners[2]);
        surface_push_triangle(surface, count + corners[0], count + corners[2], count + corners[1]);
    }
    for (int32_t i = 0; i < count; i++) {
        vertices[i].normal = vec3_normalize(vertices[i].normal);
        set_vertex(&vertices[count + i], vertices[i].position, vec3_negate(vertices[i].normal), vertices[i].uv[0][0],
                   vertices[i].uv[0][1]);
    }
    return true;
}

bool soft_mesh_fit(Entity *entity, const World *world, const Soft *soft) {
    if (entity->mesh->surfaces.count == 0)
        return true;
    Surface *surface = entity->mesh->surfaces.items[0];
    surface->triangles.count = 0;
    bool has_room = soft->kind == SOFT_ROPE ? fit_tube(surface, world, soft) : fit_faces(surface, world, soft);
    surface_transform(surface, soft_mesh_place(entity, soft));
    return has_room;
}
