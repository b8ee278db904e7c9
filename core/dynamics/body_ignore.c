// The pairs of bodies that never collide: a map to find one, and a list for each body.
#include "core/dynamics/internal.h"

static IgnoredPair *pair_at(const World *world, int32_t index) {
    return &world->ignored_pairs.items[index];
}

static int32_t body_at_side(const IgnoredPair *pair, int32_t side) {
    return side ? pair->high : pair->low;
}

// Points a pair's neighbours in one of its lists at other places.
static void point_neighbours(const World *world, const IgnoredPair *pair, int32_t side, int32_t forward, int32_t back) {
    int32_t body = body_at_side(pair, side), previous = pair->previous[side], next = pair->next[side];
    if (previous == NO_ID)
        world_body(world, body)->first_ignored = forward;
    else
        pair_at(world, previous)->next[pair_at(world, previous)->high == body] = forward;
    if (next != NO_ID)
        pair_at(world, next)->previous[pair_at(world, next)->high == body] = back;
}

bool ignored_pair_link(World *world, int32_t index) {
    IgnoredPair *pair = pair_at(world, index);
    if (!key_map_set(&world->ignored_places, pair_key(pair->low, pair->high), index + 1))
        return false;
    for (int32_t side = 0; side < 2; side++) {
        pair->previous[side] = NO_ID;
        pair->next[side] = world_body(world, body_at_side(pair, side))->first_ignored;
        point_neighbours(world, pair, side, index, index);
    }
    return true;
}

// The last pair takes its place.
static void remove_pair(World *world, int32_t index) {
    const IgnoredPair *pair = pair_at(world, index);
    key_map_remove(&world->ignored_places, pair_key(pair->low, pair->high));
    for (int32_t side = 0; side < 2; side++)
        point_neighbours(world, pair, side, pair->next[side], pair->previous[side]);
    ARRAY_REMOVE_SWAP(&world->ignored_pairs, index);
    if (index == world->ignored_pairs.count)
        return;
    key_map_set(&world->ignored_places, pair_key(pair->low, pair->high), index + 1);
    for (int32_t side = 0; side < 2; side++)
        point_neighbours(world, pair, side, index, index);
}

static bool add_pair(World *world, int32_t a, int32_t b) {
    IgnoredPair pair = {.low = min_int(a, b), .high = max_int(a, b)};
    return key_map_reserve(&world->ignored_places, world->ignored_pairs.count + 1) &&
           ARRAY_PUSH(&world->ignored_pairs, pair) && ignored_pair_link(world, world->ignored_pairs.count - 1);
}

bool body_is_ignored(const World *world, int32_t a, int32_t b) {
    return world->ignored_pairs.count > 0 && world_body(world, a)->first_ignored != NO_ID &&
           key_map_has(&world->ignored_places, pair_key(a, b));
}

bool body_set_ignored(World *world, int32_t a, int32_t b, bool ignored) {
    int32_t index = key_map_get(&world->ignored_places, pair_key(a, b)) - 1;
    if ((index != NO_ID) == ignored)
        return true;
    if (!ignored)
        remove_pair(world, index);
    else if (!add_pair(world, a, b))
        return false;
    body_refilter_pair(world, a, b);
    return true;
}

void body_forget_ignored(World *world, int32_t id) {
    while (world_body(world, id)->first_ignored != NO_ID)
        remove_pair(world, world_body(world, id)->first_ignored);
}
