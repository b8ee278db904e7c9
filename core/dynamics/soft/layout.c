// Lays out a soft's links, rest shape, rings and elements. Its threads and tethers have files of their own.
#include "core/dynamics/soft/layout.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "core/dynamics/soft/tuning.h"

void soft_layout_free(SoftLayout *layout) {
    ARRAY_FREE(&layout->links);
    ARRAY_FREE(&layout->long_links);
    ARRAY_FREE(&layout->bends);
    ARRAY_FREE(&layout->shape);
    ARRAY_FREE(&layout->rings);
    ARRAY_FREE(&layout->ring_starts);
    ARRAY_FREE(&layout->elements);
    ARRAY_FREE(&layout->boxes);
    ARRAY_FREE(&layout->pins);
    ARRAY_FREE(&layout->tether_lengths);
}

// A digest rather than a flag tells when a layout is stale, so that restoring a snapshot keeps those that still fit.
static uint64_t digest_structure(const World *world, const Soft *soft) {
    uint64_t digest = soft->kind;
    for (int32_t i = 0; i < soft->particles.count; i++) {
        const Particle *particle = &soft_particles(world, soft)[i];
        digest = XXH64(&(SoftPoint){particle->rest, particle->mass}, sizeof(SoftPoint), digest);
    }
    for (int32_t i = 0; i < soft->links.count; i++) {
        SoftLink link = soft_links(world, soft)[i];
        digest = XXH64(&link, offsetof(SoftLink, cut) + sizeof(bool), digest);
    }
    for (int32_t i = 0; i < soft->faces.count; i++) {
        SoftFace face = soft_faces(world, soft)[i];
        digest = XXH64(&face, offsetof(SoftFace, cut) + sizeof(bool), digest);
    }
    return digest | 1;
}

static uint64_t digest_pins(const World *world, const Soft *soft) {
    uint64_t digest = soft->layout_key;
    for (int32_t i = 0; i < soft->particles.count; i++)
        if (soft_particles(world, soft)[i].pinned)
            digest = XXH64(&i, sizeof i, digest);
    return digest | 1;
}

static Vec3 face_area_vector(const Particle *particles, const SoftFace *face) {
    Vec3 first = particles[face->corners[0]].rest;
    return vec3_scale(vec3_cross(vec3_sub(particles[face->corners[1]].rest, first),
                                 vec3_sub(particles[face->corners[2]].rest, first)),
                      0.5f);
}

typedef struct {
    float extent;  // the length or area of the soft that it answers for
    int32_t turns; // faces that run along it, less those that run against it
} LinkShare;

// Returns the length or area of the whole soft. Cuts change neither that nor the shares, so the rest stays as stiff.
static float measure(SoftLayout *layout, const World *world, const Soft *soft, LinkShare *shares) {
    const Particle *particles = soft_particles(world, soft);
    const SoftLink *links = soft_links(world, soft);
    double length = 0, area = 0, volume = 0;
    bool is_closed = layout->keeps_shape;
    for (int32_t i = 0; i < soft->faces.count; i++) {
        const SoftFace *face = &soft_faces(world, soft)[i];
        Vec3 vector = face_area_vector(particles, face);
        area += (double)vec3_length(vector);
        volume += (double)vec3_dot(vector, particles[face->corners[0]].rest) / 3;
        for (int32_t side = 0; side < 3; side++) {
            shares[face->links[side]].extent += vec3_length(vector);
            shares[face->links[side]].turns += links[face->links[side]].ends[0] == face->corners[side] ? 1 : -1;
        }
    }
    layout->longest = 0;
    for (int32_t i = 0; i < soft->links.count; i++) {
        length += (double)links[i].length;
        layout->longest = max_float(layout->longest, links[i].length);
        is_closed &= shares[i].turns == 0;
        if (soft->faces.count == 0) {
            shares[i].extent = links[i].length;
            volume += (double)vec3_cross(particles[links[i].ends[0]].rest, particles[links[i].ends[1]].rest).z / 2;
        }
    }
    layout->spacing = (float)(length / soft->links.count);
    layout->size = (float)(soft->faces.count > 0 ? sqrt(area) : soft->kind == SOFT_ROPE ? length : length / 2);
    layout->size = max_float(layout->size, SOFT_LEAST_LINK);
    // Two sheets back to back are closed too, but hold nothing.
    double least = 1e-4 * (double)layout->size * (soft->faces.count > 0 ? area : length);
    layout->volume = is_closed && fabs(volume) > least ? (float)volume : 0;
    return (float)(soft->faces.count > 0 ? area : length);
}

// A soft of size L that hangs under gravity g and grows by the share e stores g L / (4 e) times its strain squared in each
// kilogram. A link of length l that answers for the mass m therefore has the compliance 2 e l² / (g L m).
static bool lay_out_links(SoftLayout *layout, const World *world, const Soft *soft) {
    LinkShare *shares = memory_allocate_items((size_t)soft->links.count, sizeof *shares);
    LinkDraft *drafts = memory_allocate_items((size_t)soft->links.count, sizeof *drafts);
    bool has_room = shares && drafts;
    if (has_room) {
        float whole = measure(layout, world, soft, shares);
        int32_t count = 0;
        for (int32_t i = 0; i < soft->links.count; i++) {
            const SoftLink *link = &soft_links(world, soft)[i];
            float mass = layout->mass * max_float(shares[i].extent / whole, 1e-9f);
            if (!link->cut)
                drafts[count++] =
                    (LinkDraft){{link->ends[0], link->ends[1]},
                                link->length,
                                2 * link->length * link->length / (STANDARD_GRAVITY * layout->size * mass)};
        }
        has_room = layout_group_links(layout, drafts, count, &layout->links);
    }
    memory_free(shares);
    memory_free(drafts);
    return has_room;
}

static bool lay_out_shape(SoftLayout *layout, const World *world, const Soft *soft) {
    const Particle *particles = soft_particles(world, soft);
    if (!ARRAY_RESIZE(&layout->shape, layout->group_count))
        return false;
    double mass = 0, moments[3] = {0};
    for (int32_t i = 0; i < soft->particles.count; i++) {
        mass += (double)particles[i].mass;
        for (int32_t axis = 0; axis < 3; axis++)
            moments[axis] += (double)particles[i].mass * (double)vec3_component(particles[i].rest, axis);
    }
    layout->mass = (float)mass;
    Vec3 center = {(float)(moments[0] / mass), (float)(moments[1] / mass), (float)(moments[2] / mass)};
    for (int32_t i = 0; i < layout->group_count * SOFT_GROUP; i++) {
        RestGroup *group = &layout->shape.items[i / SOFT_GROUP];
        bool is_real = i < soft->particles.count;
        group_set_vector(&group->rest, i % SOFT_GROUP, is_real ? vec3_sub(particles[i].rest, center) : VEC3_ZERO);
        group->mass[i % SOFT_GROUP] = is_real ? particles[i].mass : 0;
    }
    return true;
}

// The ring of one point, from the corners of faces that `corners` lists: each is the point, the next corner and the last.
static bool walk_ring(uint64_t *corners, int32_t count, int32_t point, IntArray *ring) {
    const KeyArray sorted = {corners, count, count};
    for (int32_t start = 0; start < count; start++) {
        if (corners[start] & 1)
            continue;
        if ((start > 0 && !ARRAY_PUSH(ring, point)) || !ARRAY_PUSH(ring, (int32_t)(corners[start] >> 21 & 0xFFFFF)))
            return false;
        for (int32_t at = start; at < count && !(corners[at] & 1);) {
            uint64_t last = corners[at] >> 1 & 0xFFFFF, wanted = (uint64_t)point << 20 | last;
            corners[at] |= 1;
            if (!ARRAY_PUSH(ring, (int32_t)last))
                return false;
            at = keys_place_of(&sorted, wanted << 21);
            at = at < count && corners[at] >> 21 == wanted ? at : count;
        }
    }
    return true;
}

static bool list_corners(const World *world, const Soft *soft, KeyArray *corners) {
    if (!ARRAY_RESERVE(corners, 3 * soft->faces.count + 1))
        return false;
    for (int32_t i = 0; i < 3 * soft->faces.count; i++) {
        const SoftFace *face = &soft_faces(world, soft)[i / 3];
        // The lowest bit is for walk_ring to mark it with.
        if (!face->cut)
            ARRAY_PUSH_RESERVED(corners, (uint64_t)face->corners[i % 3] << 41 |
                                             (uint64_t)face->corners[(i + 1) % 3] << 21 |
                                             (uint64_t)face->corners[(i + 2) % 3] << 1);
    }
    keys_sort(corners);
    return true;
}

static bool line_ring(const World *world, const Soft *soft, int32_t point, IntArray *ring) {
    const SoftLink *links = soft_links(world, soft);
    int32_t before = (point + soft->particles.count - 1) % soft->particles.count;
    return ARRAY_PUSH(ring, before < soft->links.count && !links[before].cut ? before : point) &&
           ARRAY_PUSH(ring, point < soft->links.count && !links[point].cut ? links[point].ends[1] : point);
}

static bool lay_out_rings(SoftLayout *layout, const World *world, const Soft *soft) {
    KeyArray corners = {0};
    IntArray ring = {0};
    bool has_room = list_corners(world, soft, &corners) && ARRAY_RESIZE(&layout->ring_starts, layout->group_count + 1);
    layout->rings.count = 0;
    for (int32_t group = 0, next = 0; has_room && group < layout->group_count; group++) {
        int32_t starts[SOFT_GROUP + 1] = {0}, rows = 2;
        ring.count = 0;
        for (int32_t place = 0, point = group * SOFT_GROUP; has_room && place < SOFT_GROUP; place++, point++) {
            int32_t first = next;
            while (next < corners.count && corners.items[next] >> 41 == (uint64_t)point)
                next++;
            if (point < soft->particles.count)
                has_room = soft->faces.count > 0 ? walk_ring(corners.items + first, next - first, point, &ring)
                                                 : line_ring(world, soft, point, &ring);
            starts[place + 1] = ring.count;
            rows = max_int(rows, ring.count - starts[place]);
        }
        rows |= soft->faces.count > 0;
        has_room = has_room && ARRAY_RESERVE(&layout->rings, layout->rings.count + rows * SOFT_GROUP);
        layout->ring_starts.items[group] = layout->rings.count;
        for (int32_t i = 0; has_room && i < rows * SOFT_GROUP; i++) {
            int32_t place = i % SOFT_GROUP, at = starts[place] + i / SOFT_GROUP;
            ARRAY_PUSH_RESERVED(&layout->rings,
                                point_offset(at < starts[place + 1] ? ring.items[at] : group * SOFT_GROUP + place));
        }
        layout->ring_starts.items[group + 1] = layout->rings.count;
    }
    ARRAY_FREE(&corners);
    ARRAY_FREE(&ring);
    return has_room;
}

static void element_corners(const World *world, const Soft *soft, int32_t element, int32_t corners[3]) {
    for (int32_t i = 0; i < 3; i++)
        corners[i] = soft->faces.count > 0 ? soft_faces(world, soft)[element].corners[i]
                                           : soft_links(world, soft)[element].ends[i > 0];
}

// Halves the elements along their longest side, again and again, at multiples of a power of two.
static void sort_elements(uint64_t *keys, int32_t count, const Vec3 *centers) {
    if (count <= SOFT_GROUP)
        return;
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t i = 0; i < count; i++)
        bounds = bounds_include(bounds, centers[key_second(keys[i])]);
    int32_t axis = vec3_greatest_axis(bounds_size(bounds)), half = SOFT_GROUP;
    float scale = 1e6f / max_float(vec3_greatest(bounds_size(bounds)), SOFT_LEAST_LINK);
    for (int32_t i = 0; i < count; i++) {
        int32_t element = key_second(keys[i]);
        keys[i] =
            (uint64_t)(vec3_component(vec3_sub(centers[element], bounds.min), axis) * scale) << 32 | (uint64_t)element;
    }
    keys_sort(&(KeyArray){keys, count, count});
    while (2 * half < count)
        half *= 2;
    sort_elements(keys, half, centers);
    sort_elements(keys + half, count - half, centers);
}

static bool lay_out_elements(SoftLayout *layout, const World *world, const Soft *soft) {
    const Particle *particles = soft_particles(world, soft);
    int32_t total = soft->faces.count > 0 ? soft->faces.count : soft->links.count, count = 0, corners[3];
    Vec3 *centers = memory_allocate_items((size_t)total, sizeof *centers);
    uint64_t *keys = memory_allocate_items((size_t)total, sizeof *keys);
    bool has_room = centers && keys;
    for (int32_t i = 0; has_room && i < total; i++) {
        element_corners(world, soft, i, corners);
        centers[i] =
            vec3_add(vec3_add(particles[corners[0]].rest, particles[corners[1]].rest), particles[corners[2]].rest);
        if (!(soft->faces.count > 0 ? soft_faces(world, soft)[i].cut : soft_links(world, soft)[i].cut))
            keys[count++] = (uint64_t)i;
    }
    sort_elements(keys, count, centers);
    layout->element_count = count;
    layout->level_count = 0;
    for (int32_t groups = count; groups > 1 || (groups == 1 && layout->level_count == 0); layout->level_count++) {
        groups = (groups + SOFT_GROUP - 1) / SOFT_GROUP;
        layout->level_starts[layout->level_count + 1] = layout->level_starts[layout->level_count] + groups;
    }
    has_room = has_room && ARRAY_RESIZE(&layout->elements, (count + SOFT_GROUP - 1) / SOFT_GROUP) &&
               ARRAY_RESIZE(&layout->boxes, layout->level_starts[layout->level_count]);
    for (int32_t i = 0; has_room && i < layout->elements.count * SOFT_GROUP; i++) {
        element_corners(world, soft, key_second(keys[min_int(i, count - 1)]), corners);
        for (int32_t k = 0; k < 3; k++)
            layout->elements.items[i / SOFT_GROUP].corners[k][i % SOFT_GROUP] = corners[k];
    }
    memory_free(centers);
    memory_free(keys);
    return has_room;
}

bool soft_layout_update(SoftLayout *layout, const World *world, Soft *soft) {
    if (!soft->layout_key)
        soft->layout_key = digest_structure(world, soft);
    if (!soft->pin_key)
        soft->pin_key = digest_pins(world, soft);
    if (layout->key != soft->layout_key) {
        layout->key = layout->pin_key = 0;
        layout->group_count = soft->particles.count / SOFT_GROUP + 1;
        layout->keeps_shape = soft->kind == SOFT_BODY && soft->cut_count == 0;
        if (!lay_out_shape(layout, world, soft) || !lay_out_links(layout, world, soft) ||
            !lay_out_rings(layout, world, soft) || !lay_out_elements(layout, world, soft) ||
            !soft_lay_out_threads(layout, world, soft))
            return false;
        layout->key = soft->layout_key;
    }
    if (layout->pin_key != soft->pin_key) {
        layout->pin_key = 0;
        if (!soft_lay_out_tethers(layout, world, soft))
            return false;
        layout->pin_key = soft->pin_key;
    }
    return true;
}
