// Packs links into groups. Colouring settles the order in which each particle meets its links, and any packing that keeps
// that order gives the same result. This one is list scheduling, by longest chain first: the many links of a hub, such as a
// ball's pole, are spread among the others and do not each take a group of their own at the end.
#include "core/dynamics/soft/layout.h"

// A particle's links are so many groups apart, which lets the kernel begin a group before it has finished the last.
enum { LINK_SPACING = 2 };

// Each key is lower for a link that has a longer chain of others waiting on it, and ends with the link's place in `order`.
static void rank_links(const LinkDraft *links, const IntArray *order, int32_t *chains, KeyArray *ranked) {
    for (int32_t place = order->count - 1; place >= 0; place--) {
        if (order->items[place] == NO_ID)
            continue;
        const int32_t *ends = links[order->items[place]].ends;
        int32_t chain = chains[ends[0]] = chains[ends[1]] = max_int(chains[ends[0]], chains[ends[1]]) + 1;
        ARRAY_PUSH_RESERVED(ranked, (uint64_t)(INT32_MAX - chain) << 32 | (uint64_t)place);
    }
    keys_sort(ranked);
}

typedef struct {
    int32_t used;
    int32_t skip; // once it is full: the groups before this many places on are full too
} GroupRoom;

static int32_t first_with_room(GroupRoom *rooms, int32_t group) {
    for (; rooms[group].skip > 0; group += rooms[group].skip)
        rooms[group].skip += rooms[group + rooms[group].skip].skip;
    return group;
}

// `ready` is for each point the first group that may have it.
static bool place_link(LinkGroupArray *groups, GroupRoom *rooms, int32_t *ready, const LinkDraft *link, int32_t spare) {
    int32_t index = first_with_room(rooms, max_int(ready[link->ends[0]], ready[link->ends[1]]));
    while (groups->count <= index) {
        LinkGroup empty = {0};
        for (int32_t place = 0; place < SOFT_GROUP; place++)
            empty.ends[0][place] = empty.ends[1][place] = point_offset(spare);
        if (!ARRAY_PUSH(groups, empty))
            return false;
    }
    LinkGroup *group = &groups->items[index];
    int32_t place = rooms[index].used++;
    rooms[index].skip = rooms[index].used == SOFT_GROUP;
    for (int32_t end = 0; end < 2; end++) {
        group->ends[end][place] = point_offset(link->ends[end]);
        ready[link->ends[end]] = index + LINK_SPACING;
    }
    group->length[place] = link->length;
    group->give[place] = link->give;
    return true;
}

bool layout_group_links(const SoftLayout *layout, const LinkDraft *links, int32_t count, LinkGroupArray *groups) {
    Colouring colouring = {0};
    KeyArray ranked = {0};
    int32_t spare = layout_spare_point(layout);
    int32_t *chains = memory_allocate_items((size_t)spare, sizeof *chains);
    int32_t *ready = memory_allocate_items((size_t)spare, sizeof *ready);
    GroupRoom *rooms = memory_allocate_items((size_t)count * LINK_SPACING + 1, sizeof *rooms);
    bool has_room = chains && ready && rooms && ARRAY_RESERVE(&ranked, max_int(count, 1)) &&
                    colouring_run(&colouring, links, sizeof *links, count, 2, spare);
    if (has_room)
        rank_links(links, &colouring.order, chains, &ranked);
    groups->count = 0;
    for (int32_t i = 0; has_room && i < ranked.count; i++)
        has_room = place_link(groups, rooms, ready, &links[colouring.order.items[key_second(ranked.items[i])]], spare);
    colouring_free(&colouring);
    ARRAY_FREE(&ranked);
    memory_free(chains);
    memory_free(ready);
    memory_free(rooms);
    return has_room;
}
