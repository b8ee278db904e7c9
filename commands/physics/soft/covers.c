#include "generated/physics/soft/covers.h"

#include "commands/physics/soft/cover.h"
#include "commands/physics/soft/soft_mesh.h"
#include "core/scene/transform.h"
#include "tumble/physics.h"

static Entity *entity_of(const SoftCover *cover) {
    return handle_find(cover->entity).object;
}

static bool is_made_here(const SoftCover *cover) {
    return cover->vertices.count == 0;
}

static bool is_same_map(const Affine *a, const Affine *b) {
    return vec3_equal(a->translation, b->translation) && vec3_equal(a->linear.x, b->linear.x) &&
           vec3_equal(a->linear.y, b->linear.y) && vec3_equal(a->linear.z, b->linear.z);
}

static void follow(const PhysicsWorld *world, SoftCover *cover) {
    HandleTarget target = handle_find(cover->soft);
    Entity *entity = entity_of(cover);
    if (!entity || entity->body)
        return;
    if (!target.object) {
        // A snapshot has taken the soft away, and another may bring it back.
        if (is_made_here(cover) && entity->mesh->surfaces.count > 0) {
            entity->mesh->surfaces.items[0]->triangles.count = 0;
            surface_moved(entity->mesh->surfaces.items[0]);
        }
        return;
    }
    const Soft *soft = world_soft(world->core, target.index);
    if (cover->is_current && !soft->awake && is_same_map(&cover->matrix, entity_world_matrix(entity)))
        return;
    if (is_made_here(cover))
        soft_mesh_fit(entity, world->core, soft);
    else
        cover_deform(cover, entity, world->core, soft);
    cover->is_current = !soft->awake;
    cover->matrix = *entity_world_matrix(entity);
}

void covers_follow(PhysicsWorld *world) {
    for (int32_t i = 0; i < world->covers.count && !world->core->out_of_memory; i++)
        follow(world, &world->covers.items[i]);
}

void covers_refresh(PhysicsWorld *world) {
    for (int32_t i = 0; i < world->covers.count; i++)
        world->covers.items[i].is_current = false;
    covers_follow(world);
}

void covers_free_orphans(PhysicsWorld *world) {
    for (int32_t i = world->covers.count - 1; i >= 0; i--) {
        SoftCover cover = world->covers.items[i];
        if (entity_of(&cover))
            continue;
        ARRAY_REMOVE_SWAP(&world->covers, i);
        if (!is_made_here(&cover) && handle_find(cover.soft).object)
            FreePhysicsSoft(cover.soft);
        cover_free(&cover);
    }
}

// An entity that has been given a body is the program's now.
static void free_made_entity(const SoftCover *cover) {
    if (is_made_here(cover) && entity_of(cover) && !entity_find_with_body(entity_of(cover), entity_of(cover)))
        entity_free(entity_of(cover));
}

int32_t covers_find_entity(const PhysicsWorld *world, int32_t soft) {
    for (int32_t i = 0; i < world->covers.count; i++)
        if (world->covers.items[i].soft == soft && entity_of(&world->covers.items[i]))
            return world->covers.items[i].entity;
    return 0;
}

void covers_forget_soft(PhysicsWorld *world, int32_t soft) {
    for (int32_t i = 0; i < world->covers.count; i++)
        if (world->covers.items[i].soft == soft)
            free_made_entity(&world->covers.items[i]);
}

void covers_free(PhysicsWorld *world) {
    for (int32_t i = 0; i < world->covers.count; i++) {
        free_made_entity(&world->covers.items[i]);
        cover_free(&world->covers.items[i]);
    }
    ARRAY_FREE(&world->covers);
}

/*: topic Ropes, cloth and soft bodies */

/*: PhysicsSoftEntity(soft:soft) -> entity
    Returns the mesh entity that shows a soft, to colour and texture. If the soft was not made from one, the first call
    makes it. Steps keep it at the soft's middle, and bend its mesh.
    soft: The soft to show.
    @3d DrawPhysicsWorld
 */
int32_t do_PhysicsSoftEntity(Ref soft) {
    PhysicsWorld *world = soft.world;
    int32_t known = covers_find_entity(world, soft_of(soft)->handle);
    if (known)
        return known;
    if (!ARRAY_RESERVE(&world->covers, world->covers.count + 1))
        return command_fail_memory();
    Entity *entity = soft_mesh_create();
    if (!entity)
        return 0;
    if (!soft_mesh_fit(entity, world->core, soft_of(soft))) {
        entity_free(entity);
        return command_fail_memory();
    }
    ARRAY_PUSH_RESERVED(&world->covers, (SoftCover){.soft = soft_of(soft)->handle, .entity = entity->handle});
    return entity->handle;
}
