// Finds how far each particle is from a pin through the soft: Dijkstra's search, which also crosses faces by unfolding
// them (Novotni and Klein, "Computing Geodesic Distances on Triangular Meshes"). Along links alone it would find ways that
// are up to two fifths too long.
#include <string.h>

#include "core/dynamics/soft/layout.h"

// In metres. Its square still fits a float.
#define UNREACHED 1e15f

typedef struct {
    const Soft *soft;
    const SoftLink *links;
    const SoftFace *faces;
    KeyArray corners; // sorted: a particle, and three times a face of it plus which corner it is
    KeyArray heap;    // a distance's bits, and a particle
    bool *is_done;
    float *distances;
} Search;

static bool offer(Search *search, int32_t particle, float distance) {
    if (search->is_done[particle] || !(distance < search->distances[particle]))
        return true;
    search->distances[particle] = distance;
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    uint64_t key = (uint64_t)bits << 32 | (uint64_t)particle;
    if (!ARRAY_PUSH(&search->heap, key))
        return false;
    uint64_t *heap = search->heap.items;
    int32_t at = search->heap.count - 1;
    for (; at > 0 && heap[(at - 1) / 2] > key; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
    return true;
}

static int32_t take_nearest(Search *search) {
    uint64_t *heap = search->heap.items, top = heap[0], key = heap[--search->heap.count];
    int32_t at = 0;
    for (int32_t child; (child = 2 * at + 1) < search->heap.count; at = child) {
        child += child + 1 < search->heap.count && heap[child + 1] < heap[child];
        if (heap[child] >= key)
            break;
        heap[at] = heap[child];
    }
    heap[at] = key;
    return key_second(top);
}

// The distance to corner C, given those to A and B, if the straight way passes between them. A is at the origin, B lies
// along X, C above it, and the source below.
static float across_face(double to_a, double to_b, double ab, double ac, double bc) {
    double source_x = (to_a * to_a - to_b * to_b + ab * ab) / (2 * ab), c_x = (ac * ac - bc * bc + ab * ab) / (2 * ab);
    double below = to_a * to_a - source_x * source_x, above = ac * ac - c_x * c_x;
    if (below < 0 || above <= 0)
        return UNREACHED;
    double height = sqrt(below) + sqrt(above), crossing = source_x + (c_x - source_x) * sqrt(below) / height;
    return crossing >= 0 && crossing <= ab ? (float)sqrt((c_x - source_x) * (c_x - source_x) + height * height)
                                           : UNREACHED;
}

static bool spread_over_faces(Search *search, int32_t particle) {
    float own = search->distances[particle];
    for (int32_t i = keys_place_of(&search->corners, (uint64_t)particle << 32);
         i < search->corners.count && key_first(search->corners.items[i]) == particle; i++) {
        int32_t corner = key_second(search->corners.items[i]);
        const SoftFace *face = &search->faces[corner / 3];
        const int32_t others[] = {face->corners[(corner + 1) % 3], face->corners[(corner + 2) % 3]};
        const float sides[] = {search->links[face->links[corner % 3]].length,
                               search->links[face->links[(corner + 2) % 3]].length};
        float opposite = search->links[face->links[(corner + 1) % 3]].length;
        for (int32_t k = 0; k < 2; k++) {
            float distance = own + sides[k];
            if (search->is_done[others[1 - k]])
                distance = min_float(across_face((double)own, (double)search->distances[others[1 - k]],
                                                 (double)sides[1 - k], (double)sides[k], (double)opposite),
                                     distance);
            if (!offer(search, others[k], distance))
                return false;
        }
    }
    return true;
}

static bool spread_along_line(Search *search, int32_t particle) {
    int32_t count = search->soft->particles.count;
    const int32_t links[] = {(particle + count - 1) % count, particle};
    for (int32_t k = 0; k < 2; k++)
        if (links[k] < search->soft->links.count && !search->links[links[k]].cut &&
            !offer(search, search->links[links[k]].ends[k],
                   search->distances[particle] + search->links[links[k]].length))
            return false;
    return true;
}

static bool search_from(Search *search, int32_t pin, int32_t point_count) {
    for (int32_t i = 0; i < point_count; i++) {
        search->distances[i] = UNREACHED;
        search->is_done[i] = false;
    }
    bool has_room = offer(search, pin, 0);
    while (has_room && search->heap.count > 0) {
        int32_t particle = take_nearest(search);
        if (search->is_done[particle])
            continue;
        search->is_done[particle] = true;
        has_room = search->faces ? spread_over_faces(search, particle) : spread_along_line(search, particle);
    }
    return has_room;
}

// The pin that is farthest from those that have tethers, or NO_ID if all have.
static int32_t farthest_pin(const SoftLayout *layout) {
    int32_t farthest = NO_ID;
    float greatest = 0;
    for (int32_t i = 0; i < layout->pins.count; i++) {
        float least = UNREACHED;
        for (int32_t k = 0; k < layout->tether_count; k++)
            least = min_float(
                least, layout->tether_lengths.items[k * layout->group_count * SOFT_GROUP + layout->pins.items[i]]);
        if (least > greatest) {
            greatest = least;
            farthest = layout->pins.items[i];
        }
    }
    return farthest;
}

bool soft_lay_out_tethers(SoftLayout *layout, const World *world, const Soft *soft) {
    layout->pins.count = layout->tether_count = 0;
    for (int32_t i = 0; i < soft->particles.count; i++)
        if (soft_particles(world, soft)[i].pinned && !ARRAY_PUSH(&layout->pins, i))
            return false;
    if (layout->pins.count == 0)
        return true;
    int32_t points = layout->group_count * SOFT_GROUP;
    Search search = {soft, soft_links(world, soft), soft_faces(world, soft),
                     .is_done = memory_allocate_items((size_t)points, sizeof(bool))};
    bool has_room = search.is_done && ARRAY_RESERVE(&search.corners, 3 * soft->faces.count) &&
                    ARRAY_RESIZE(&layout->tether_lengths, points * min_int(layout->pins.count, MOST_TETHERS));
    for (int32_t i = 0; has_room && search.faces && i < 3 * soft->faces.count; i++)
        if (!search.faces[i / 3].cut)
            ARRAY_PUSH_RESERVED(&search.corners, (uint64_t)search.faces[i / 3].corners[i % 3] << 32 | (uint64_t)i);
    keys_sort(&search.corners);
    for (int32_t pin; has_room && layout->tether_count < MOST_TETHERS && (pin = farthest_pin(layout)) != NO_ID;) {
        search.distances = layout->tether_lengths.items + layout->tether_count * points;
        layout->tether_pins[layout->tether_count++] = pin;
        has_room = search_from(&search, pin, points);
    }
    // Between a rope's pins it is the cable that bears the load.
    for (int32_t k = 0; has_room && soft->kind == SOFT_ROPE && k < layout->tether_count; k++)
        for (int32_t i = 0; i < layout->pins.count; i++)
            layout->tether_lengths.items[k * points + layout->pins.items[i]] = UNREACHED;
    memory_free(search.is_done);
    ARRAY_FREE(&search.corners);
    ARRAY_FREE(&search.heap);
    return has_room;
}
