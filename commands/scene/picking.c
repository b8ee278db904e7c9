// Finding what lies along a line.
#include "generated/scene/picking.h"

#include "commands/scene/handles.h"
#include "commands/scene/probe.h"
#include "core/scene/camera.h"

/*: topic Picking */

static int32_t pick(Vec3 origin, Vec3 displacement, float radius) {
    Scene *scene = scene_current();
    Probe probe = probe_make(origin, displacement, radius, radius);
    for (Entity *entity = scene_first_shown(scene); entity; entity = scene_next_shown(entity))
        if (entity->collider.pick_shape != TARGET_NONE)
            probe_entity(&probe, entity, entity->collider.pick_shape, entity_world_matrix(entity));
    SceneHit hit = probe_result(&probe);
    if (command_has_failed())
        return 0;
    // Programs read PickedX after a miss, and expect the last point that was hit.
    if (!probe.entity) {
        hit.point = scene->picked.point;
        hit.normal = scene->picked.normal;
    }
    scene->picked = hit;
    return hit.entity;
}

/*: EntityPickMode(entity:entity, pick_geometry, obscurer=True)
    Lets an entity be picked, which at first none can be.
    entity: Which one.
    pick_geometry: [0..3] 0 not at all, 1 by its EntityRadius, 2 by the fronts of its triangles, 3 by its EntityBox.
    obscurer: Whether it blocks the view for EntityVisible.
 */
void do_EntityPickMode(Entity *entity, int32_t pick_geometry, int32_t obscurer) {
    entity->collider.pick_shape = (TargetShape)pick_geometry;
    entity->collider.obscures = obscurer != 0;
}

/*: LinePick(x#, y#, z#, dx#, dy#, dz#, radius#=0) -> entity
    The first pickable entity along a line, or 0.
    x, y, z: Where the line starts.
    dx, dy, dz: From there to its end.
    radius: More than 0 sends a ball along it.
    @see EntityPickMode, PickedX
 */
int32_t do_LinePick(float x, float y, float z, float dx, float dy, float dz, float radius) {
    return pick(vec3(x, y, z), vec3(dx, dy, dz), fabsf(radius));
}

/*: EntityPick(entity:entity, range#) -> entity
    The first pickable entity straight ahead of another, or 0.
    entity: Where to look from.
    range: How far along its +Z, in its own units.
 */
int32_t do_EntityPick(Entity *entity, float range) {
    const Affine *matrix = entity_world_matrix(entity);
    return pick(matrix->translation, vec3_scale(matrix->linear.z, range), 0);
}

/*: CameraPick(camera:camera, viewport_x#, viewport_y#) -> entity
    The pickable entity that a camera shows at a pixel, or 0.
    camera: Which one.
    viewport_x, viewport_y: The pixel, from the top left corner of its viewport.
    @see EntityPickMode, PickedX
 */
int32_t do_CameraPick(Entity *camera, float viewport_x, float viewport_y) {
    CameraRay ray = camera_ray(camera, viewport_x, viewport_y);
    return pick(ray.origin, ray.displacement, 0);
}

/*: EntityVisible(src_entity:entity, dest_entity:entity) -> int
    Whether no pickable obscurer lies between two entities' origins.
    src_entity, dest_entity: The two.
    @see EntityPickMode
 */
int32_t do_EntityVisible(Entity *src_entity, Entity *dest_entity) {
    Vec3 origin = entity_world_pose(src_entity).position;
    Probe probe = probe_make(origin, vec3_sub(entity_world_pose(dest_entity).position, origin), 0, 0);
    for (Entity *at = scene_first_shown(scene_current()); at && !probe.entity; at = scene_next_shown(at))
        if (at->collider.pick_shape != TARGET_NONE && at->collider.obscures && at != src_entity && at != dest_entity)
            probe_entity(&probe, at, at->collider.pick_shape, entity_world_matrix(at));
    return !probe.entity;
}

/*: Picked{X,Y,Z}() -> float
    Where in the world the last pick that hit anything met it.
 */
float do_PickedXYZ(int32_t which) {
    return vec3_component(scene_current()->picked.point, which);
}

/*: PickedN{X,Y,Z}() -> float
    Which way the surface faces there.
 */
float do_PickedNXYZ(int32_t which) {
    return vec3_component(scene_current()->picked.normal, which);
}

/*: PickedTime() -> float
    How far along its line the last pick got, from 0 to 1.
 */
float do_PickedTime(void) {
    return scene_current()->picked.fraction;
}

/*: PickedEntity() -> entity
    What the last pick hit, or 0 if it missed or that has been freed.
 */
int32_t do_PickedEntity(void) {
    return handle_if_live(scene_current()->picked.entity);
}

/*: PickedSurface() -> surface
    The surface that the last pick hit, or 0 if it was not a mesh's triangles.
 */
int32_t do_PickedSurface(void) {
    return handle_if_live(scene_current()->picked.surface);
}

/*: PickedTriangle() -> int
    The triangle of PickedSurface that the last pick hit, from 0.
 */
int32_t do_PickedTriangle(void) {
    return scene_current()->picked.triangle;
}

// Triangles are met only from the front, so each edge is tried both ways.
static bool edge_crosses(Vec3 a, Vec3 b, Entity *mesh) {
    Probe there = probe_make(a, vec3_sub(b, a), 0, 0), back = probe_make(b, vec3_sub(a, b), 0, 0);
    return probe_entity(&there, mesh, TARGET_POLYGONS, entity_world_matrix(mesh)) ||
           probe_entity(&back, mesh, TARGET_POLYGONS, entity_world_matrix(mesh));
}

static bool any_edge_crosses(Entity *mesh, Entity *other) {
    Affine matrix = *entity_world_matrix(mesh);
    Bounds reach = affine_bounds(*entity_world_matrix(other), mesh_bounds(other->mesh));
    if (!bounds_overlap(reach, affine_bounds(matrix, mesh_bounds(mesh->mesh))))
        return false;
    for (int32_t i = 0; i < mesh->mesh->surfaces.count; i++) {
        const Surface *surface = mesh->mesh->surfaces.items[i];
        for (int32_t k = 0; k < surface->triangles.count; k++) {
            MeshTriangle triangle = surface->triangles.items[k];
            for (int32_t edge = 0; edge < 3 && surface_triangle_is_whole(surface, triangle); edge++) {
                Vec3 a = affine_apply(matrix, surface->vertices.items[triangle.corners[edge]].position);
                Vec3 b = affine_apply(matrix, surface->vertices.items[triangle.corners[(edge + 1) % 3]].position);
                if (bounds_overlap(reach, bounds_include((Bounds){a, a}, b)) && edge_crosses(a, b, other))
                    return true;
            }
        }
    }
    return false;
}

/*: MeshesIntersect(mesh_a:mesh, mesh_b:mesh) -> int
    Whether any triangle of one mesh passes through one of another. A mesh wholly inside the other does not count.
    mesh_a, mesh_b: The two.
 */
int32_t do_MeshesIntersect(Entity *mesh_a, Entity *mesh_b) {
    return any_edge_crosses(mesh_a, mesh_b) || any_edge_crosses(mesh_b, mesh_a);
}
