// Finds where softs may touch each other or themselves in the coming step: each particle against the other's faces or
// links, and between ropes in 3D, link against link.
#include "core/dynamics/soft/nearest.h"
#include "core/dynamics/soft/work.h"
#include "core/dynamics/step/stages.h"

// The last keeps softs that are all made in one place from taking the square of their size.
enum { WALLS_AT_A_TIME = 2 * MOST_CANDIDATES, PAIR_CONTACTS_PER_POINT = 6 };

// A probe's best contact on either side of it.
typedef struct {
    PairContact contacts[2];
    float scores[2];
    int32_t count;
} Choice;

// The probes of one soft against the elements of another.
typedef struct {
    SoftPair pair;
    SoftWork *work;
    const SoftSearchKernels *kernels;
    int32_t probe_base, element_base; // their first points in the bunch
    const Particle *own_particles;    // if the two are one soft
    Vec3 drift;                       // of the elements
    float friction;
    Choice choice;
    bool has_room;
} Pairing;

static inline void offer(Pairing *pairing, const PairContact *contact, float score) {
    Choice *choice = &pairing->choice;
    // What has an inside is met on one side only.
    int32_t side =
        choice->count > 0 && pairing->pair.outward == 0 && vec3_dot(contact->normal, choice->contacts[0].normal) < 0;
    if (side < choice->count && !(score < choice->scores[side]))
        return;
    choice->count = max_int(choice->count, side + 1);
    choice->contacts[side] = *contact;
    choice->scores[side] = score;
}

static void keep_choice(Pairing *pairing) {
    for (int32_t i = 0; i < pairing->choice.count; i++)
        pairing->has_room &= ARRAY_PUSH(&pairing->work->pair_contacts, pairing->choice.contacts[i]);
    pairing->choice.count = 0;
}

static int32_t corner_of(const SoftArrays *soft, int32_t element, int32_t corner) {
    return soft->layout->elements.items[(uint32_t)element / SOFT_GROUP].corners[corner][(uint32_t)element % SOFT_GROUP];
}

static bool are_neighbours(const Pairing *pairing, int32_t point, int32_t element) {
    const Particle *particles = pairing->own_particles;
    float near = max_float(1.1f * pairing->pair.elements.layout->spacing, 1.5f * pairing->pair.thickness);
    for (int32_t k = 0; k < 3; k++)
        if (vec3_length_squared(vec3_sub(particles[point].rest,
                                         particles[corner_of(&pairing->pair.elements, element, k)].rest)) < near * near)
            return true;
    return false;
}

// The elements near the ways of two points, which may be one.
static int32_t list_candidates(const Pairing *pairing, int32_t first, int32_t second, int32_t found[MOST_CANDIDATES]) {
    const SoftPair *pair = &pairing->pair;
    Bounds box = BOUNDS_EMPTY;
    for (int32_t k = 0; k <= (first != second); k++) {
        Vec3 at = pair->probes.points[k ? second : first].at, velocity = pair->probes.velocities[k ? second : first].at;
        box = bounds_include(bounds_include(box, at),
                             vec3_add_scaled(at, vec3_sub(velocity, pairing->drift), pair->seconds));
    }
    box = bounds_inflate(box, pair->thickness + pair->margin);
    int32_t count = pairing->kernels->list_elements(pair->elements.layout, &box, found), kept = 0;
    if (!pairing->own_particles)
        return count;
    for (int32_t i = 0; i < count; i++)
        if (!are_neighbours(pairing, first, found[i]) &&
            (first == second || !are_neighbours(pairing, second, found[i])))
            found[kept++] = found[i];
    return kept;
}

// Against a link in 3D, which has no sides.
static void try_cord(Pairing *pairing, int32_t first, int32_t second, int32_t element) {
    const SoftArrays *probes = &pairing->pair.probes, *cords = &pairing->pair.elements;
    int32_t from = corner_of(cords, element, 0), to = corner_of(cords, element, 1);
    Vec3 a = probes->points[first].at, b = probes->points[second].at, c = cords->points[from].at,
         d = cords->points[to].at;
    Vec3 on_probe, on_cord;
    segments_closest(a, vec3_sub(b, a), c, vec3_sub(d, c), &on_probe, &on_cord);
    float s = nearest_along(on_probe, a, b), t = nearest_along(on_cord, c, d);
    Vec3 normal = vec3_normalize(vec3_sub(on_probe, on_cord));
    Vec3 closing = vec3_sub(vec3_lerp(cords->velocities[from].at, cords->velocities[to].at, t),
                            vec3_lerp(probes->velocities[first].at, probes->velocities[second].at, s));
    float gap = vec3_distance(on_probe, on_cord) - pairing->pair.thickness;
    if (gap > pairing->pair.margin + max_float(vec3_dot(normal, closing), 0) * pairing->pair.seconds ||
        vec3_equal(normal, VEC3_ZERO))
        return;
    offer(pairing,
          &(PairContact){{pairing->element_base + from, pairing->element_base + to, pairing->probe_base + first,
                          first != second ? pairing->probe_base + second : NO_ID},
                         {t - 1, -t, 1 - s, s},
                         normal,
                         pairing->pair.thickness,
                         gap,
                         pairing->friction,
                         false},
          gap);
}

static void probe_cords(Pairing *pairing, int32_t first, int32_t second) {
    int32_t found[MOST_CANDIDATES];
    for (int32_t i = 0, count = list_candidates(pairing, first, second, found); i < count; i++)
        try_cord(pairing, first, second, found[i]);
    keep_choice(pairing);
}

static void offer_wall(Pairing *pairing, const WallGroup *group, int32_t place) {
    bool is_face = !pairing->pair.elements.is_line;
    // The kernel that holds it finds a face's normal from the order of its corners.
    int32_t second = is_face && group->side[place] < 0 ? 2 : 1, base = pairing->element_base;
    Vec3 weights = group_vector(&group->weights, place);
    offer(pairing,
          &(PairContact){{pairing->probe_base + group->point[place], base + group->corners[0][place],
                          base + group->corners[second][place],
                          is_face ? base + group->corners[3 - second][place] : NO_ID},
                         {1, -weights.x, -vec3_component(weights, second), -vec3_component(weights, 3 - second)},
                         group_vector(&group->normal, place),
                         pairing->pair.thickness,
                         group->gap[place],
                         pairing->friction,
                         is_face},
          group->score[place]);
}

static void choose_walls(Pairing *pairing, WallGroup *groups, uint32_t count) {
    for (uint32_t i = count; i % SOFT_GROUP != 0; i++) {
        WallGroup *group = &groups[i / SOFT_GROUP];
        group->point[i % SOFT_GROUP] = 0;
        for (int32_t k = 0; k < 3; k++)
            group->corners[k][i % SOFT_GROUP] = 0;
    }
    pairing->kernels->measure_walls(&pairing->pair, groups, (int32_t)(count + SOFT_GROUP - 1) / SOFT_GROUP);
    int32_t point = NO_ID;
    for (uint32_t i = 0; i < count; i++) {
        const WallGroup *group = &groups[i / SOFT_GROUP];
        if (!(group->score[i % SOFT_GROUP] < FLT_MAX))
            continue;
        if (group->point[i % SOFT_GROUP] != point)
            keep_choice(pairing);
        point = group->point[i % SOFT_GROUP];
        offer_wall(pairing, group, i % SOFT_GROUP);
    }
    keep_choice(pairing);
}

static void probe_walls(Pairing *pairing, const int32_t *points, int32_t point_count) {
    WallGroup groups[WALLS_AT_A_TIME / SOFT_GROUP];
    uint32_t count = 0;
    for (int32_t i = 0; i < point_count; i++) {
        int32_t found[MOST_CANDIDATES], found_count = list_candidates(pairing, points[i], points[i], found);
        for (int32_t n = 0; n < found_count; n++, count++) {
            WallGroup *group = &groups[count / SOFT_GROUP];
            group->point[count % SOFT_GROUP] = points[i];
            for (int32_t k = 0; k < 3; k++)
                group->corners[k][count % SOFT_GROUP] = corner_of(&pairing->pair.elements, found[n], k);
        }
        if (count > WALLS_AT_A_TIME - MOST_CANDIDATES || i + 1 == point_count) {
            choose_walls(pairing, groups, count);
            count = 0;
        }
    }
}

static bool probe_soft(const World *world, const ActiveSoft *from, ActiveSoft *to) {
    SoftWork *work = soft_work(world);
    const Soft *a = world_soft(world, from->id), *b = world_soft(world, to->id);
    int32_t base = work->softs.items[from->bunch].first_point;
    if (work->pair_contacts.count > PAIR_CONTACTS_PER_POINT * (work->points.count - base))
        return true;
    float seconds = world->host.workspace->seconds;
    const SoftLayout *own = &work->layouts.items[from->id], *other = &work->layouts.items[to->id];
    float margin =
        PAIR_MARGIN_SHARE * min_float(own->spacing, other->spacing) + vec3_length(world->gravity) * seconds * seconds;
    Pairing pairing = {{soft_arrays(world, from), soft_arrays(world, to), seconds, a->radius + b->radius, margin,
                        a == b || other->volume == 0 ? 0
                        : other->volume > 0          ? 1
                                                     : -1},
                       work,
                       SIMD_CHOOSE(world->host.simd, soft_search_kernels),
                       from->first_point - base,
                       to->first_point - base,
                       a == b ? soft_particles(world, a) : NULL,
                       to->drift,
                       sqrtf(a->friction * b->friction),
                       .has_room = ARRAY_RESIZE(&work->found, own->group_count * SOFT_GROUP)};
    const SoftPair *pair = &pairing.pair;
    if (!pairing.has_room)
        return false;
    if (!to->has_boxes)
        to->ways = pairing.kernels->fit_boxes(&pair->elements, to->drift, seconds);
    to->has_boxes = true;
    int32_t *points = work->found.items;
    // Round things that barely touch share much of their boxes, so a plane between them rules out far more.
    HalfSpace lid = {vec3_normalize(vec3_sub(bounds_center(a->bounds), bounds_center(b->bounds))), 0};
    lid.offset =
        pairing.kernels->reach_along(&pair->elements, to->drift, seconds, lid.normal) + pair->thickness + margin;
    int32_t count = pairing.kernels->list_points(&pair->probes, to->drift, seconds,
                                                 bounds_inflate(to->ways, pair->thickness + margin), lid, points);
    while (count > 0 && points[count - 1] >= a->particles.count)
        count--;
    if (!pair->elements.is_line || world->planar)
        probe_walls(&pairing, points, count);
    else if (pair->probes.is_line)
        for (int32_t i = 0; i < own->element_count; i++)
            probe_cords(&pairing, corner_of(&pair->probes, i, 0), corner_of(&pair->probes, i, 1));
    else
        for (int32_t i = 0; i < count; i++)
            probe_cords(&pairing, points[i], points[i]);
    return pairing.has_room;
}

bool soft_find_pair_contacts(World *world, ActiveSoft *a, ActiveSoft *b) {
    const SoftLayout *layouts = soft_work(world)->layouts.items;
    bool is_a_finer = layouts[a->id].spacing <= layouts[b->id].spacing;
    ActiveSoft *fine = is_a_finer ? a : b, *coarse = is_a_finer ? b : a;
    const SoftLayout *layout = &layouts[coarse->id];
    bool is_smooth =
        layout->volume != 0 && layouts[fine->id].volume != 0 && layout->spacing < SMOOTH_SPACING_SHARE * layout->size;
    return probe_soft(world, fine, coarse) && (a == b || is_smooth || probe_soft(world, coarse, fine));
}

bool soft_group_pair_contacts(SoftWork *work, ActiveSoft *first, int32_t point_count) {
    const IntArray *order = &work->colouring.order;
    if (!colouring_run(&work->colouring, work->pair_contacts.items, sizeof(PairContact), work->pair_contacts.count, 4,
                       point_count))
        return false;
    first->pair_groups = (IndexSpan){work->pair_groups.count, order->count / SOFT_GROUP};
    if (!ARRAY_RESIZE(&work->pair_groups, first->pair_groups.first + first->pair_groups.count))
        return false;
    static const PairContact unused = {.points = {NO_ID, NO_ID, NO_ID, NO_ID}};
    for (int32_t i = 0; i < order->count; i++) {
        PairContactGroup *group = &work->pair_groups.items[first->pair_groups.first + i / SOFT_GROUP];
        const PairContact *contact = order->items[i] == NO_ID ? &unused : &work->pair_contacts.items[order->items[i]];
        int32_t place = i % SOFT_GROUP;
        for (int32_t k = 0; k < 4; k++) {
            group->points[k][place] = contact->points[k] == NO_ID ? point_count - 1 : contact->points[k];
            group->weights[k][place] = contact->weights[k];
        }
        group_set_vector(&group->normal, place, contact->normal);
        float kept = (1 - ROCKING_PUSH_SHARE) * clamp_float(-contact->gap, 0, contact->thickness / 2);
        group->thickness[place] = contact->thickness - kept;
        group->overlap[place] = -contact->gap - kept;
        group->friction[place] = contact->friction;
        group->is_face[place] = contact->is_face;
    }
    return true;
}
