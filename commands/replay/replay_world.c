#include "commands/replay/replay_world.h"

#include "commands/physics/link.h"
#include "commands/physics/vehicle/wheel_entities.h"
#include "core/scene/transform.h"

// Stands in the map of entities for a link that was removed. No handle is even.
enum { DETACHED = 2 };

bool replay_world_make(ReplayWorld *played, struct Replay *replay) {
    if (!played->world)
        played->world = physics_world_adopt(world_create(VEC3_ZERO, false), 0);
    if (played->world)
        played->world->replay = replay;
    return played->world != NULL;
}

// After a failure, those that were issued for a state that never came must not point into the world.
static void free_unplaced_handles(const PhysicsWorld *world, const World *state) {
    for (int32_t k = 0; k < CONTENT_KIND_COUNT; k++) {
        for (int32_t id = 0; id < contents_slot_count(state, content_kinds[k]); id++) {
            const int32_t *handle = contents_identity(state, content_kinds[k], id).handle;
            const int32_t *placed = contents_identity(world->core, content_kinds[k], id).handle;
            if (handle && !(placed && *placed == *handle))
                handle_free(*handle);
        }
    }
}

bool replay_world_load(ReplayWorld *played, struct Replay *replay, World *state) {
    if (!replay_world_make(played, replay))
        return false;
    if (!contents_issue_handles(state, played->world, &played->handles) || !contents_replace(played->world, state)) {
        free_unplaced_handles(played->world, state);
        return false;
    }
    played->world->core->last_serial = played->known_serial = state->last_serial;
    track_reset(&played->track);
    played->is_live = true;
    return true;
}

bool replay_world_take_snapshot(ReplayWorld *played, int32_t number) {
    RecentSnapshot *snapshot = &played->snapshots[number % RECENT_SNAPSHOT_COUNT];
    if (!snapshot->contents)
        snapshot->contents = world_create(VEC3_ZERO, false);
    bool is_taken = snapshot->contents && replay_world_settle_handles(played) &&
                    world_copy(snapshot->contents, played->world->core);
    snapshot->number = is_taken ? number : 0;
    return is_taken;
}

bool replay_world_restore(ReplayWorld *played, const RecentSnapshot *snapshot) {
    // As in RestorePhysicsSnapshot, serials are not rewound.
    snapshot->contents->last_serial = played->world->core->last_serial;
    return replay_world_load(played, played->world->replay, snapshot->contents);
}

void replay_world_forget_snapshots(ReplayWorld *played) {
    for (int32_t i = 0; i < RECENT_SNAPSHOT_COUNT; i++) {
        world_destroy(played->snapshots[i].contents);
        played->snapshots[i] = (RecentSnapshot){0};
    }
}

static void free_world(ReplayWorld *played) {
    if (played->world)
        physics_world_free(played->world);
    played->world = NULL;
    key_map_free(&played->handles);
    key_map_free(&played->entities);
}

bool replay_world_empty(ReplayWorld *played, const World *model) {
    World *empty = world_create(VEC3_ZERO, model->planar);
    if (!empty)
        return false;
    empty->pixels_per_metre = model->pixels_per_metre;
    bool is_emptied = contents_replace(played->world, empty);
    world_destroy(empty);
    return is_emptied;
}

bool replay_world_retire(ReplayWorld *played) {
    played->is_live = false;
    track_free(&played->track);
    replay_world_forget_snapshots(played);
    world_destroy(played->last_state);
    played->last_state = NULL;
    if (!played->is_wanted) {
        free_world(played);
        return true;
    }
    return replay_world_empty(played, played->world->core);
}

static bool settle_handle(ReplayWorld *played, HandleKind kind, int32_t id) {
    Identity identity = contents_identity(played->world->core, kind, id);
    if (!identity.handle || identity.serial <= played->known_serial || !*identity.handle)
        return true;
    uint64_t key = identity_key(kind, identity.serial);
    int32_t lasting = key_map_get(&played->handles, key);
    if (!lasting)
        return key_map_set(&played->handles, key, *identity.handle);
    // A log whose serials repeat must not take a handle from an object that is using it.
    if (handle_find(lasting).kind != KIND_NONE)
        return true;
    if (!handle_rebind(lasting, played->world, id))
        return false;
    handle_free(*identity.handle);
    *identity.handle = lasting;
    return true;
}

bool replay_world_settle_handles(ReplayWorld *played) {
    const World *core = played->world->core;
    if (core->last_serial == played->known_serial)
        return true;
    for (int32_t k = 0; k < CONTENT_KIND_COUNT; k++)
        for (int32_t id = 0; id < contents_slot_count(core, content_kinds[k]); id++)
            if (!settle_handle(played, content_kinds[k], id))
                return false;
    played->known_serial = core->last_serial;
    return true;
}

bool replay_world_note_entities(ReplayWorld *played) {
    const PhysicsWorld *world = played->world;
    if (!world || (world->entity_count == 0 && played->entities.count == 0))
        return true;
    const IntArray *bodies = age_list_ids(&world->core->body_order);
    for (int32_t i = 0; i < bodies->count; i++) {
        const Entity *entity = link_entity_of(world, bodies->items[i]);
        uint64_t body = (uint64_t)body_handle(world, bodies->items[i]);
        if ((entity || key_map_get(&played->entities, body)) &&
            !key_map_set(&played->entities, body, entity ? entity->handle : DETACHED))
            return false;
    }
    return true;
}

bool replay_world_place_entities(ReplayWorld *played, float fraction) {
    PhysicsWorld *world = played->world;
    if (world)
        covers_refresh(world);
    if (!world || played->entities.count + world->wheel_entities.links.count == 0)
        return true;
    int32_t count = world->core->bodies.count;
    IntArray entities = {0};
    if (!ARRAY_RESIZE(&entities, count))
        return false;
    for (int32_t id = 0; id < count; id++) {
        const Body *body = world_body(world->core, id);
        entities.items[id] = body->alive ? key_map_get(&played->entities, (uint64_t)body->handle) : 0;
    }
    link_clear(world);
    bool is_linked = link_restore(world, &entities);
    ARRAY_FREE(&entities);
    for (int32_t id = 0; id < count; id++) {
        const Body *body = world_body(world->core, id);
        Entity *entity = link_entity_of(world, id);
        bool is_between = body->awake && fraction < 1;
        Pose pose = is_between ? pose_lerp(body->previous_pose, body->pose, fraction) : body->pose;
        if (entity)
            entity_follow_body(entity, pose);
        wheel_entities_follow(world, id, pose, is_between ? fraction : 1);
    }
    return is_linked;
}

void replay_world_free(ReplayWorld *played) {
    played->is_wanted = false;
    replay_world_retire(played);
    memory_free(played);
}
