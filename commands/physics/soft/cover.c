#include "commands/physics/soft/cover.h"

#include "commands/physics/geometry.h"
#include "commands/physics/soft/soft_mesh.h"
#include "core/scene/mesh_edit.h"
#include "core/scene/transform.h"
#include "tumble/physics.h"

// Vertices are one particle within this share of the mesh's size, and share a normal within about a tenth of a radian.
#define WELD_SHARE 1e-5f
#define NORMAL_STEPS 8.0f

void cover_free(SoftCover *cover) {
    ARRAY_FREE(&cover->vertices);
    ARRAY_FREE(&cover->triangles);
}

typedef struct {
    SoftCover cover;
    Geometry *geometry;
    Affine matrix;
    Bounds bounds;
    KeyMap particles, normals; // from a place to its particle plus 1, and from that and a normal to a vertex plus 1
    int32_t face_count;
} Welding;

// For a value from 0 to 1.
static uint32_t steps_of(float value, float steps) {
    return (uint32_t)(clamp_float(value, 0, 1) * steps + 0.37f);
}

static bool weld_vertex(Welding *welding, const MeshVertex *vertex) {
    Vec3 position = affine_apply(welding->matrix, vertex->position);
    if (!(vec3_length(position) <= 2 * SOFT_GREATEST_COORDINATE))
        return command_fail("source has a vertex that is not finite, or is more than %.0f metres from the origin",
                            (double)SOFT_GREATEST_COORDINATE);
    Vec3 place =
        vec3_scale(vec3_sub(vertex->position, welding->bounds.min), 1 / vec3_greatest(bounds_size(welding->bounds)));
    WideKey key = wide_key(steps_of(place.x, 1 / WELD_SHARE), steps_of(place.y, 1 / WELD_SHARE),
                           steps_of(place.z, 1 / WELD_SHARE) + 1);
    CoverVertex made = {key_map_get_wide(&welding->particles, key) - 1, 0};
    if (made.particle < 0) {
        made.particle = welding->geometry->vertices.count;
        if (made.particle == SOFT_PARTICLE_LIMIT)
            return command_fail(
                "source has more than the %d different vertices that a soft may have; use a coarser mesh",
                SOFT_PARTICLE_LIMIT);
        if (!geometry_add_vertex(welding->geometry, position, 0) ||
            !key_map_set_wide(&welding->particles, key, made.particle + 1))
            return command_fail_memory();
    }
    uint32_t facing = 0;
    for (int32_t axis = 0; axis < 3; axis++)
        facing = facing << 8 | steps_of((vec3_component(vertex->normal, axis) + 1) / 2, 2 * NORMAL_STEPS);
    key = wide_key((uint32_t)made.particle, facing, 1);
    made.smoothed = key_map_get_wide(&welding->normals, key) - 1;
    if (made.smoothed < 0)
        made.smoothed = welding->cover.vertices.count;
    return (key_map_set_wide(&welding->normals, key, made.smoothed + 1) &&
            ARRAY_PUSH(&welding->cover.vertices, made)) ||
           command_fail_memory();
}

static bool weld_surface(Welding *welding, const Surface *surface) {
    int32_t first = welding->cover.vertices.count;
    for (int32_t i = 0; i < surface->vertices.count; i++)
        if (!weld_vertex(welding, &surface->vertices.items[i]))
            return false;
    for (int32_t i = 0; welding->cover.vertices.count > first && i < surface->triangles.count; i++) {
        CoverTriangle made = {surface->triangles.items[i], NO_ID};
        int32_t corners[3] = {0};
        for (int32_t k = 0; surface_triangle_is_whole(surface, made.whole) && k < 3; k++)
            corners[k] = welding->cover.vertices.items[first + made.whole.corners[k]].particle;
        const Vec3 *places = welding->geometry->vertices.items;
        if (corners[0] != corners[1] &&
            soft_keeps_triangle(places[corners[0]], places[corners[1]], places[corners[2]])) {
            made.face = welding->face_count++;
            if (!geometry_add_triangle(welding->geometry, corners[0], corners[1], corners[2]))
                return false;
        }
        if (!ARRAY_PUSH(&welding->cover.triangles, made))
            return command_fail_memory();
    }
    return true;
}

// Gives each surface a twin that faces the other way, so that cloth is lit rightly from behind.
static bool add_backs(Mesh *mesh, SoftCover *cover) {
    int32_t surfaces = mesh->surfaces.count, vertices = cover->vertices.count, triangles = cover->triangles.count;
    if (!ARRAY_RESERVE(&cover->vertices, 2 * (int64_t)vertices) ||
        !ARRAY_RESERVE(&cover->triangles, 2 * (int64_t)triangles) || !mesh_append(mesh, mesh, false))
        return false;
    for (int32_t i = 0; i < vertices; i++)
        ARRAY_PUSH_RESERVED(&cover->vertices, (CoverVertex){cover->vertices.items[i].particle,
                                                            cover->vertices.items[i].smoothed + vertices});
    for (int32_t i = surfaces; i < mesh->surfaces.count; i++) {
        Surface *back = mesh->surfaces.items[i];
        surface_flip(back);
        for (int32_t k = 0; k < back->triangles.count && cover->triangles.count < 2 * triangles; k++)
            ARRAY_PUSH_RESERVED(&cover->triangles,
                                (CoverTriangle){back->triangles.items[k],
                                                cover->triangles.items[cover->triangles.count - triangles].face});
    }
    return true;
}

static bool check_source(const PhysicsWorld *world, const Entity *source) {
    if (world->core->planar)
        return command_fail("source must be a geometry in a 2D world; use CreatePhysicsGeometry and AddPhysicsVertex");
    if (source->kind != ENTITY_MESH || mesh_size(source->mesh).triangles == 0)
        return command_fail(
            "source has no triangles of its own; use a mesh, such as the result of CreateSphere or LoadMesh");
    if (source->mesh->bones.count > 0 || source->mesh->shape_count > 0)
        return command_fail("source is an animated mesh, which cannot follow a soft too; load it with LoadMesh");
    if (source->body)
        return command_fail("source already has a physics body; use a copy of it, from CopyMesh");
    if (covers_use_entity(&world->covers, source->handle))
        return command_fail("source already shows a soft; use a copy of it, from CopyMesh");
    return true;
}

// Copies of an entity share its mesh, and must not deform with it. So this gives it one of its own.
static Mesh *mesh_to_deform(const Entity *source, SoftKind kind, SoftCover *cover) {
    if (source->mesh->references == 1 && kind != SOFT_CLOTH)
        return mesh_retain(source->mesh);
    Mesh *mesh = mesh_create();
    if (mesh && mesh_append(mesh, source->mesh, false) && (kind != SOFT_CLOTH || add_backs(mesh, cover)))
        return mesh;
    mesh_release(mesh);
    command_fail_memory();
    return NULL;
}

static void take_mesh(Entity *source, Mesh *mesh) {
    // The program may hold handles of its surfaces.
    for (int32_t i = 0;
         source->mesh->references == 1 && i < min_int(source->mesh->surfaces.count, mesh->surfaces.count); i++) {
        Surface *own = source->mesh->surfaces.items[i], *copy = mesh->surfaces.items[i];
        source->mesh->surfaces.items[i] = copy;
        mesh->surfaces.items[i] = own;
        copy->mesh = source->mesh;
        own->mesh = mesh;
    }
    mesh_release(source->mesh);
    source->mesh = mesh;
}

int32_t cover_create_soft(PhysicsWorld *world, SoftKind kind, Entity *source, float kg) {
    if (!check_source(world, source))
        return 0;
    Welding welding = {{.entity = source->handle},
                       geometry_create(),
                       *entity_world_matrix(source),
                       .bounds = mesh_bounds(source->mesh)};
    bool is_ready = welding.geometry && (covers_reserve(&world->covers) || command_fail_memory());
    for (int32_t i = 0; is_ready && i < source->mesh->surfaces.count; i++)
        is_ready = weld_surface(&welding, source->mesh->surfaces.items[i]);
    Mesh *mesh = is_ready ? mesh_to_deform(source, kind, &welding.cover) : NULL;
    if (mesh)
        welding.cover.soft = (kind == SOFT_CLOTH ? CreatePhysicsCloth
                                                 : CreatePhysicsSoftBody)(world->handle, welding.geometry->handle, kg);
    if (welding.geometry)
        geometry_free(welding.geometry);
    key_map_free(&welding.particles);
    key_map_free(&welding.normals);
    if (!mesh || !welding.cover.soft) {
        mesh_release(mesh);
        cover_free(&welding.cover);
        return 0;
    }
    take_mesh(source, mesh);
    covers_add(&world->covers, welding.cover);
    return welding.cover.soft;
}

// `normals` gathers the faces' for each vertex of the whole mesh.
static void deform_surface(Surface *surface, const CoverVertex *vertices, const CoverTriangle *triangles,
                           const SoftFace *faces, Vec3 *normals) {
    for (int32_t i = 0; i < surface->triangles.count; i++) {
        bool is_shown = triangles[i].face != NO_ID && !faces[triangles[i].face].cut &&
                        surface_triangle_is_whole(surface, triangles[i].whole);
        surface->triangles.items[i] = is_shown ? triangles[i].whole : (MeshTriangle){{0}};
        if (!is_shown)
            continue;
        const int32_t *corners = triangles[i].whole.corners;
        Vec3 first = surface->vertices.items[corners[0]].position;
        Vec3 normal = vec3_cross(vec3_sub(surface->vertices.items[corners[1]].position, first),
                                 vec3_sub(surface->vertices.items[corners[2]].position, first));
        for (int32_t k = 0; k < 3; k++)
            normals[vertices[corners[k]].smoothed] = vec3_add(normals[vertices[corners[k]].smoothed], normal);
    }
}

void cover_deform(const SoftCover *cover, Entity *entity, const World *world, const Soft *soft) {
    const Mesh *mesh = entity->mesh;
    MeshSize size = mesh_size(mesh);
    bool is_same = size.vertices == cover->vertices.count && size.triangles == cover->triangles.count;
    Vec3 *normals = is_same ? memory_allocate_items((size_t)size.vertices, sizeof *normals) : NULL;
    if (!normals)
        return;
    Affine into = soft_mesh_place(entity, soft);
    const Particle *particles = soft_particles(world, soft);
    for (int32_t pass = 0; pass < 2; pass++) {
        const CoverVertex *vertices = cover->vertices.items;
        const CoverTriangle *triangles = cover->triangles.items;
        for (int32_t i = 0; i < mesh->surfaces.count; i++) {
            Surface *surface = mesh->surfaces.items[i];
            for (int32_t k = 0; k < surface->vertices.count; k++) {
                MeshVertex *vertex = &surface->vertices.items[k];
                if (pass == 0)
                    vertex->position =
                        affine_apply(into, particle_draw_position(world, soft, &particles[vertices[k].particle]));
                else
                    vertex->normal = vec3_normalize(normals[vertices[k].smoothed]);
            }
            if (pass == 0)
                deform_surface(surface, vertices, triangles, soft_faces(world, soft), normals);
            surface_moved(surface);
            vertices += surface->vertices.count;
            triangles += surface->triangles.count;
        }
    }
    memory_free(normals);
}
