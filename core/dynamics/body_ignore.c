// The pairs of bodies that never collide, as one sorted list.
#include <string.h>

#include "core/dynamics/internal.h"

// The place of the first pair that is not before this one.
static int32_t place_of(const World *world, uint64_t key) {
    int32_t low = 0, high = world->ignored_pairs.count;
    while (low < high) {
        int32_t middle = low + (high - low) / 2;
        IdPair pair = world->ignored_pairs.items[middle];
        if (pair_key(pair.low, pair.high) < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_at(const World *world, int32_t place, int32_t a, int32_t b) {
    return place < world->ignored_pairs.count && world->ignored_pairs.items[place].low == min_int(a, b) &&
           world->ignored_pairs.items[place].high == max_int(a, b);
}

bool body_is_ignored(const World *world, int32_t a, int32_t b) {
    return world->ignored_pairs.count > 0 && world_body(world, a)->ignored_count > 0 &&
           is_at(world, place_of(world, pair_key(a, b)), a, b);
}

static void remove_pairs(World *world, int32_t first, int32_t count) {
    IdPair *pairs = world->ignored_pairs.items + first;
    for (int32_t i = 0; i < count; i++) {
        world_body(world, pairs[i].low)->ignored_count--;
        world_body(world, pairs[i].high)->ignored_count--;
    }
    world->ignored_pairs.count -= count;
    memmove(pairs, pairs + count, (size_t)(world->ignored_pairs.count - first) * sizeof *pairs);
}

static bool insert_pair(World *world, int32_t place, int32_t a, int32_t b) {
    if (!ARRAY_RESERVE(&world->ignored_pairs, world->ignored_pairs.count + 1))
        return false;
    IdPair *pair = world->ignored_pairs.items + place;
    memmove(pair + 1, pair, (size_t)(world->ignored_pairs.count++ - place) * sizeof *pair);
    *pair = (IdPair){min_int(a, b), max_int(a, b)};
    world_body(world, a)->ignored_count++;
    world_body(world, b)->ignored_count++;
    return true;
}

bool body_set_ignored(World *world, int32_t a, int32_t b, bool ignored) {
    int32_t place = place_of(world, pair_key(a, b));
    if (is_at(world, place, a, b) == ignored)
        return true;
    if (!ignored)
        remove_pairs(world, place, 1);
    else if (!insert_pair(world, place, a, b))
        return false;
    body_refilter(world, a);
    body_wake(world, b);
    return true;
}

void body_forget_ignored(World *world, int32_t id) {
    const Body *body = world_body(world, id);
    if (body->ignored_count == 0)
        return;
    // Those in which it is the lower body stand together, and the rest come before them.
    int32_t place = place_of(world, pair_key(id, id));
    remove_pairs(world, place, place_of(world, pair_key(id + 1, id + 1)) - place);
    while (body->ignored_count > 0) {
        while (world->ignored_pairs.items[--place].high != id) {
        }
        remove_pairs(world, place, 1);
    }
}
