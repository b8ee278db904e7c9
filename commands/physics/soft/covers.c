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

// A soft gets another only once its entity has gone, so its earlier ones show nothing.
static SoftCover *latest_of(const SoftCovers *covers, int32_t soft) {
    int32_t place = key_map_get(&covers->places, (uint64_t)soft);
    return place ? &covers->list.items[place - 1] : NULL;
}

bool covers_reserve(SoftCovers *covers) {
    int32_t count = covers->list.count + 1;
    return ARRAY_RESERVE(&covers->list, count) && key_map_reserve(&covers->places, 2 * (int64_t)count);
}

void covers_add(SoftCovers *covers, SoftCover cover) {
    cover.earlier = key_map_get(&covers->places, (uint64_t)cover.entity);
    ARRAY_PUSH_RESERVED(&covers->list, cover);
    (void)key_map_set(&covers->places, (uint64_t)cover.soft, covers->list.count);
    (void)key_map_set(&covers->places, (uint64_t)cover.entity, covers->list.count);
}

bool covers_use_entity(const SoftCovers *covers, int32_t entity) {
    int32_t place = key_map_get(&covers->places, (uint64_t)entity);
    while (place && !handle_find(covers->list.items[place - 1].soft).object)
        place = covers->list.items[place - 1].earlier;
    return place != 0;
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
    for (int32_t i = 0; i < world->covers.list.count && !world->core->out_of_memory; i++)
        follow(world, &world->covers.list.items[i]);
}

void covers_follow_soft(PhysicsWorld *world, int32_t soft) {
    SoftCover *cover = latest_of(&world->covers, soft);
    if (cover)
        follow(world, cover);
}

void covers_refresh(PhysicsWorld *world) {
    for (int32_t i = 0; i < world->covers.list.count; i++)
        world->covers.list.items[i].is_current = false;
    covers_follow(world);
}

// One that is waiting for covers_free_orphans to free its soft.
static bool is_orphan(const SoftCover *cover) {
    return !entity_of(cover) && !is_made_here(cover) && handle_find(cover->soft).object;
}

void covers_free_orphans(PhysicsWorld *world) {
    SoftCovers *covers = &world->covers;
    int32_t count = covers->list.count;
    bool has_dead = false;
    for (int32_t i = count - 1; i >= 0; i--) {
        has_dead |= !entity_of(&covers->list.items[i]);
        if (is_orphan(&covers->list.items[i]))
            FreePhysicsSoft(covers->list.items[i].soft);
    }
    if (!has_dead)
        return;
    covers->list.count = 0;
    key_map_clear(&covers->places);
    for (int32_t i = 0; i < count; i++) {
        SoftCover cover = covers->list.items[i];
        if (entity_of(&cover) || is_orphan(&cover))
            covers_add(covers, cover);
        else
            cover_free(&cover);
    }
}

// An entity that has been given a body is the program's now.
static void free_made_entity(const SoftCover *cover) {
    if (is_made_here(cover) && entity_of(cover) && !entity_find_with_body(entity_of(cover), entity_of(cover)))
        entity_free(entity_of(cover));
}

int32_t covers_find_entity(const PhysicsWorld *world, int32_t soft) {
    const SoftCover *cover = latest_of(&world->covers, soft);
    return cover && entity_of(cover) ? cover->entity : 0;
}

void covers_forget_soft(PhysicsWorld *world, int32_t soft) {
    const SoftCover *cover = latest_of(&world->covers, soft);
    if (cover)
        free_made_entity(cover);
}

void covers_free(PhysicsWorld *world) {
    for (int32_t i = 0; i < world->covers.list.count; i++) {
        free_made_entity(&world->covers.list.items[i]);
        cover_free(&world->covers.list.items[i]);
    }
    ARRAY_FREE(&world->covers.list);
    key_map_free(&world->covers.places);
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
    if (!covers_reserve(&world->covers))
        return command_fail_memory();
    Entity *entity = soft_mesh_create();
    if (!entity)
        return 0;
    if (!soft_mesh_fit(entity, world->core, soft_of(soft))) {
        entity_free(entity);
        return command_fail_memory();
    }
    covers_add(&world->covers, (SoftCover){.soft = soft_of(soft)->handle, .entity = entity->handle});
    return entity->handle;
}
