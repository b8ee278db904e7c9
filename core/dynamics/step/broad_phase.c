// Finds new pairs. Only shapes that have left their fat bounds, or that a program has changed, look for any.
#include "core/dynamics/step/crowding.h"
#include "core/dynamics/step/stages.h"

enum { SHAPES_PER_TASK = 64, CROWDED_PAIRS_PER_SHAPE = 50 };

// Pairs that the trees have offered. Most are known already, and looking one up misses the caches, so they wait here
// while that memory comes.
typedef struct {
    int32_t count;
    uint64_t keys[32];
} Candidates;

static void keep_new_pairs(const World *world, Worker *worker, Candidates *candidates) {
    for (const uint64_t *key = candidates->keys; key < candidates->keys + candidates->count; key++)
        if (!key_map_has(&world->pairs, *key) && contact_is_allowed(world, key_first(*key), key_second(*key)))
            worker_has_room(worker, ARRAY_PUSH(&worker->pairs, *key));
    candidates->count = 0;
}

static void search_tree(const World *world, Worker *worker, int32_t id, const Tree *tree, Candidates *candidates) {
    TreeQuery query;
    const BodyShape *shape = world_shape(world, id);
    bool has_siblings = shape->next != NO_ID || shape->previous != NO_ID;
    tree_query_begin(&query, tree, shape->fat_bounds);
    for (int32_t other; (other = tree_query_next(&query)) != TREE_NONE;) {
        // When both have moved, the lower id finds the pair.
        if ((other <= id && id_set_has(&world->moved_shapes, other)) ||
            (has_siblings && world_shape(world, other)->body == shape->body))
            continue;
        candidates->keys[candidates->count++] = pair_key(id, other);
        key_map_prefetch(&world->pairs, pair_key(id, other));
        if (candidates->count == COUNT_OF(candidates->keys))
            keep_new_pairs(world, worker, candidates);
    }
}

static void search(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    const IntArray *shapes = context;
    Candidates candidates = {0};
    BodyType least_lively = world->sensor_count > 0 ? BODY_KINEMATIC : BODY_DYNAMIC;
    for (int32_t i = first; i < end && worker->pairs.count <= WORLD_PAIR_LIMIT; i++) {
        int32_t id = shapes->items[i];
        Filter filter = world_shape(world, id)->filter;
        if (filter.mask == 0 && filter.group <= 0)
            continue;
        BodyType own = world_body(world, world_shape(world, id)->body)->type;
        for (BodyType type = BODY_STATIC; type <= BODY_DYNAMIC; type++)
            if ((own >= least_lively || type >= least_lively) && world->trees[type].item_count > 0)
                search_tree(world, worker, id, &world->trees[type], &candidates);
    }
    keep_new_pairs(world, worker, &candidates);
}

// A worker stops only past the limit, so the answer is the same however the search was shared.
static bool pairs_are_within_limit(const World *world) {
    Workspace *workspace = world->host.workspace;
    workspace->pair_count = world->contact_ids.count;
    for (int32_t i = 0; i < workspace->thread_count; i++)
        workspace->pair_count += workspace->workers[i].pairs.count;
    return workspace->pair_count <= WORLD_PAIR_LIMIT;
}

bool world_is_crowded(const World *world) {
    return world->host.workspace->pair_count >
           min_int(WORLD_PAIR_LIMIT, CROWDED_PAIRS_PER_SHAPE * world->shape_ids.count);
}

bool broad_phase_find_pairs(World *world) {
    Workspace *workspace = world->host.workspace;
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++)
        tree_refit(&world->trees[type]);
    if (world->moved_shapes.count == 0)
        return true;
    if (!world_has_room(world, id_set_list(&world->moved_shapes, &workspace->ids)) ||
        !workspace_run(world, workspace->ids.count, SHAPES_PER_TASK, search, &workspace->ids) ||
        !world_has_room(world, pairs_are_within_limit(world)) || !workspace_collect_pairs(world))
        return false;
    id_set_clear(&world->moved_shapes);
    for (int32_t i = 0; i < workspace->keys.count; i++)
        if (contact_create(world, key_first(workspace->keys.items[i]), key_second(workspace->keys.items[i])) == NO_ID)
            return false;
    return true;
}
