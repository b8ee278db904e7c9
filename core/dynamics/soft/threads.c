// Threads are runs of links that continue each other in the rest shape, such as a rope, or a sheet's warp and weft. Bends
// and long links lie along them.
//
// A substep passes a pull on by about one link, so a fine soft would stretch and droop more than a coarse one. Both reach
// over several links, which makes up for that.
#include "core/dynamics/soft/layout.h"
#include "core/dynamics/soft/tuning.h"

// Cloth has only the first, and from every second particle of a thread. It is odd, so those share no particle.
static const int32_t LONG_LINK_SPANS[] = {5, 17};
// A hub has no threads: finding them would take the square of its links.
enum { MOST_THREADED_LINKS = 16 };

typedef struct {
    int32_t points[3];
    float share, depth, give;
} BendDraft;

typedef struct {
    int32_t point;
    float distance; // along the thread
} ThreadStop;

// An end is twice its link's number, plus which of the two it is.
typedef struct {
    const SoftLayout *layout;
    const Soft *soft;
    const Particle *particles;
    const SoftLink *links;
    int32_t *partners; // for each end, the one that continues it, or NO_ID
    bool *is_walked;   // by link
    bool *is_diagonal; // by link
    ARRAY(ThreadStop) stops;
    ARRAY(BendDraft) bends;
    ARRAY(LinkDraft) long_links;
} Threading;

static int32_t point_at(const Threading *threading, int32_t end) {
    return threading->links[end / 2].ends[end % 2];
}

static Vec3 direction_from(const Threading *threading, int32_t end) {
    return vec3_normalize(vec3_sub(threading->particles[point_at(threading, end ^ 1)].rest,
                                   threading->particles[point_at(threading, end)].rest));
}

// Pairs the ends that meet at one point, the straightest first.
static void pair_ends(Threading *threading, const uint64_t *ends, int32_t count) {
    Vec3 directions[MOST_THREADED_LINKS];
    for (int32_t i = 0; i < count; i++)
        directions[i] = direction_from(threading, key_second(ends[i]));
    for (;;) {
        float straightest = threading->soft->faces.count > 0 ? -THREAD_COSINE : 2;
        int32_t first = NO_ID, second = NO_ID;
        for (int32_t i = 0; i < count; i++) {
            for (int32_t k = 0; k < i; k++) {
                int32_t a = key_second(ends[i]), b = key_second(ends[k]);
                float cosine = vec3_dot(directions[i], directions[k]);
                if (threading->partners[a] == NO_ID && threading->partners[b] == NO_ID && cosine < straightest) {
                    straightest = cosine;
                    first = a;
                    second = b;
                }
            }
        }
        if (first == NO_ID)
            return;
        threading->partners[first] = second;
        threading->partners[second] = first;
    }
}

static bool find_partners(Threading *threading) {
    KeyArray ends = {0};
    if (!ARRAY_RESERVE(&ends, 2 * threading->soft->links.count))
        return false;
    for (int32_t end = 0; end < 2 * threading->soft->links.count; end++) {
        threading->partners[end] = NO_ID;
        if (!threading->links[end / 2].cut)
            ARRAY_PUSH_RESERVED(&ends, (uint64_t)point_at(threading, end) << 32 | (uint64_t)end);
    }
    keys_sort(&ends);
    for (int32_t first = 0, next = 0; first < ends.count; first = next) {
        while (next < ends.count && key_first(ends.items[next]) == key_first(ends.items[first]))
            next++;
        if (next - first <= MOST_THREADED_LINKS)
            pair_ends(threading, ends.items + first, next - first);
    }
    ARRAY_FREE(&ends);
    return true;
}

// A bend of spans a and b, whose middle is d from straight, has the curvature 2 d / (a b). A soft that stands out by the
// length h stores g h³ / 2 times that squared in each kilogram.
static bool add_bend(Threading *threading, const ThreadStop *middle, int32_t span) {
    const ThreadStop *before = middle - span, *after = middle + span;
    if (before->point == after->point || before->point == middle->point || after->point == middle->point)
        return true;
    const Particle *particles = threading->particles;
    float a = middle->distance - before->distance, b = after->distance - middle->distance, share = a / (a + b);
    float overhang = STIFFEST_OVERHANG * threading->layout->size, ratio = a * b / (overhang * overhang);
    float depth = vec3_distance(particles[middle->point].rest,
                                vec3_lerp(particles[before->point].rest, particles[after->point].rest, share));
    return ARRAY_PUSH(&threading->bends,
                      (BendDraft){{before->point, middle->point, after->point},
                                  share,
                                  depth > 1e-3f * (a + b) ? depth : 0,
                                  ratio * ratio * overhang / (4 * STANDARD_GRAVITY * particles[middle->point].mass)});
}

static bool add_long_links(Threading *threading) {
    const ThreadStop *stops = threading->stops.items;
    int32_t count = threading->stops.count;
    for (int32_t level = 0; level < (threading->soft->faces.count > 0 ? 1 : COUNT_OF(LONG_LINK_SPANS)); level++) {
        int32_t span = LONG_LINK_SPANS[level];
        for (int32_t i = 0; count > 3 * span && i + span<count; i += threading->soft->faces.count> 0 ? 2 : 1)
            if (stops[i].point != stops[i + span].point &&
                !ARRAY_PUSH(&threading->long_links, (LinkDraft){{stops[i].point, stops[i + span].point},
                                                                stops[i + span].distance - stops[i].distance,
                                                                0}))
                return false;
    }
    return true;
}

static bool walk_thread(Threading *threading, int32_t start) {
    threading->stops.count = 0;
    float distance = 0;
    if (!ARRAY_PUSH(&threading->stops, (ThreadStop){point_at(threading, start), 0}))
        return false;
    for (int32_t end = start; end != NO_ID && !threading->is_walked[end / 2]; end = threading->partners[end ^ 1]) {
        threading->is_walked[end / 2] = true;
        distance += threading->links[end / 2].length;
        if (!ARRAY_PUSH(&threading->stops, (ThreadStop){point_at(threading, end ^ 1), distance}))
            return false;
    }
    int32_t last = threading->stops.count - 1;
    int32_t span = (int32_t)clamp_float(BEND_SPAN_SHARE * threading->layout->size * (float)last / distance + 0.5f, 1,
                                        (float)max_int(last / 2, 1));
    if (threading->is_diagonal[start / 2])
        return true;
    for (int32_t i = 1; i < last; i++)
        if (!add_bend(threading, &threading->stops.items[i], min_int(span, min_int(i, last - i))))
            return false;
    return add_long_links(threading);
}

// A link across a cell, which faces a right angle or nearly.
static void find_diagonals(Threading *threading, const SoftFace *faces) {
    for (int32_t i = 0; i < 3 * threading->soft->faces.count; i++) {
        const int32_t *sides = faces[i / 3].links;
        float own = threading->links[sides[i % 3]].length, a = threading->links[sides[(i + 1) % 3]].length,
              b = threading->links[sides[(i + 2) % 3]].length;
        threading->is_diagonal[sides[i % 3]] |= own > a && own > b && own * own > 0.95f * (a * a + b * b);
    }
}

static bool group_bends(SoftLayout *layout, const Threading *threading) {
    Colouring colouring = {0};
    int32_t spare = layout_spare_point(layout);
    bool has_room =
        colouring_run(&colouring, threading->bends.items, sizeof(BendDraft), threading->bends.count, 3, spare) &&
        ARRAY_RESIZE(&layout->bends, colouring.order.count / SOFT_GROUP);
    for (int32_t i = 0; has_room && i < colouring.order.count; i++) {
        BendGroup *group = &layout->bends.items[i / SOFT_GROUP];
        int32_t index = colouring.order.items[i], place = i % SOFT_GROUP;
        BendDraft bend = index == NO_ID ? (BendDraft){{spare, spare, spare}, 0, 0, 0} : threading->bends.items[index];
        for (int32_t k = 0; k < 3; k++)
            group->points[k][place] = bend.points[k];
        group->share[place] = bend.share;
        group->depth[place] = bend.depth;
        group->give[place] = bend.give;
    }
    colouring_free(&colouring);
    return has_room;
}

bool soft_lay_out_threads(SoftLayout *layout, const World *world, const Soft *soft) {
    layout->bends.count = layout->long_links.count = 0;
    if (layout->keeps_shape)
        return true;
    size_t links = (size_t)soft->links.count;
    Threading threading = {layout,
                           soft,
                           soft_particles(world, soft),
                           soft_links(world, soft),
                           memory_allocate_items(2 * links, sizeof(int32_t)),
                           memory_allocate_items(links, sizeof(bool)),
                           .is_diagonal = memory_allocate_items(links, sizeof(bool))};
    bool has_room = threading.partners && threading.is_walked && threading.is_diagonal && find_partners(&threading);
    if (has_room && soft->faces.count > 0)
        find_diagonals(&threading, soft_faces(world, soft));
    // Threads that have ends come first. What is left are loops.
    for (int32_t pass = 0; pass < 2; pass++)
        for (int32_t end = 0; has_room && end < 2 * soft->links.count; end++)
            if (!threading.links[end / 2].cut && !threading.is_walked[end / 2] &&
                (pass == 1 || threading.partners[end] == NO_ID))
                has_room = walk_thread(&threading, end);
    has_room = has_room && group_bends(layout, &threading) &&
               layout_group_links(layout, threading.long_links.items, threading.long_links.count, &layout->long_links);
    memory_free(threading.partners);
    memory_free(threading.is_walked);
    memory_free(threading.is_diagonal);
    ARRAY_FREE(&threading.stops);
    ARRAY_FREE(&threading.bends);
    ARRAY_FREE(&threading.long_links);
    return has_room;
}
