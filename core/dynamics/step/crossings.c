// Finds the sensors that something went right through in this step, or that went through something.
#include "core/dynamics/step/path.h"

enum { BODIES_PER_TASK = 16 };

static bool crosses(const World *world, int32_t own, int32_t other) {
    const BodyShape *mover = world_shape(world, own), *target = world_shape(world, other);
    if ((!mover->sensor && !target->sensor) || !contact_is_allowed(world, own, other))
        return false;
    CastHit hit;
    bool swaps = shape_is_static_only(mover->geometry.kind);
    return paths_meet(world, swaps ? mover : target, swaps ? target : mover, &hit);
}

static void find_shape_crossings(const World *world, Worker *worker, int32_t id) {
    Bounds path = path_bounds(world, world_shape(world, id));
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++) {
        TreeQuery query;
        tree_query_begin(&query, &world->trees[type], path);
        for (int32_t other; (other = tree_query_next(&query)) != TREE_NONE;)
            if (crosses(world, id, other))
                worker_has_room(worker, ARRAY_PUSH(&worker->pairs, (uint64_t)id << 32 | (uint64_t)other));
    }
}

static void find_crossings(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    const IntArray *bodies = context;
    for (int32_t i = first; i < end; i++)
        for (int32_t id = world_body(world, bodies->items[i])->first_shape; id != NO_ID;
             id = world_shape(world, id)->next)
            find_shape_crossings(world, worker, id);
}

bool crossings_find(World *world, IntArray *bodies) {
    Workspace *workspace = world->host.workspace;
    if (!workspace_run(world, bodies->count, BODIES_PER_TASK, find_crossings, bodies) ||
        !workspace_collect_pairs(world))
        return false;
    for (int32_t i = 0; i < workspace->keys.count; i++) {
        int32_t mover = key_first(workspace->keys.items[i]), other = key_second(workspace->keys.items[i]);
        int32_t id = contact_between(world, mover, other);
        if (id == NO_ID)
            id = contact_create(world, mover, other);
        if (id == NO_ID || !world_has_room(world, id_set_reserve(&workspace->crossed_sensors, id + 1)))
            return false;
        id_set_add(&workspace->crossed_sensors, id);
    }
    return true;
}
