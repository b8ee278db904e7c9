#include "core/dynamics/solver/bands.h"

#include <string.h>

#include "core/dynamics/internal.h"
#include "core/dynamics/tuning.h"

enum {
    SLOT_MULTIPLE = 8, // whole batches on every SIMD path
    MOST_CELLS = 4096,
};

typedef struct {
    const World *world;
    Islands *islands;
    SolverGroup *group;
    const int32_t *bodies;
    int32_t *by_slot; // scratch
} Slicer;

// The lowest and highest slots that a constraint moves.
typedef struct {
    int32_t low, high;
} SlotRange;

// Turns counts into the places where each starts.
static void place_counts(int32_t *counts, int32_t count) {
    for (int32_t i = 0, total = 0; i < count; i++) {
        int32_t own = counts[i];
        counts[i] = total;
        total += own;
    }
}

// Numbers the slots along the axis on which the bodies spread most. The cells are fixed in the world, and their edges
// avoid round numbers, so that a heap at rest keeps its order.
static void number_slots(const Slicer *slicer) {
    int32_t count = slicer->group->bodies.count, places[MOST_CELLS + 2] = {0};
    Vec3 *centers = slicer->islands->band_centers.items;
    Bounds box = BOUNDS_EMPTY;
    for (int32_t i = 0; i < count; i++) {
        centers[i] = world_body(slicer->world, slicer->bodies[i])->center;
        box = bounds_union(box, (Bounds){centers[i], centers[i]});
    }
    Vec3 size = bounds_size(box);
    float longest = vec3_greatest(size);
    int32_t axis = size.x > BAND_AXIS_SHARE * longest ? 0 : size.z > BAND_AXIS_SHARE * longest ? 2 : 1;
    double density = 1 << 16;
    while (density * (double)longest > MOST_CELLS - 1)
        density /= 2;
    double first = floor((double)vec3_component(box.min, axis) * density + BAND_CELL_OFFSET);
    for (int32_t i = 0; i < count; i++) {
        slicer->by_slot[i] = (int32_t)((double)vec3_component(centers[i], axis) * density + BAND_CELL_OFFSET - first);
        places[slicer->by_slot[i]]++;
    }
    place_counts(places, MOST_CELLS + 2);
    for (int32_t i = 0; i < count; i++)
        slicer->islands->nodes.items[slicer->bodies[i]].slot = places[slicer->by_slot[i]]++;
}

static SlotRange slots_of_contact(const Islands *islands, int32_t index) {
    const ContactLink *link = &islands->contacts.items[index];
    int32_t a = islands->nodes.items[link->bodies[link->firm]].slot, b = islands->nodes.items[link->bodies[1]].slot;
    return (SlotRange){min_int(a, b), max_int(a, b)};
}

static SlotRange slots_of_joint(const Islands *islands, int32_t index) {
    const JointLinkage *link = &islands->joints.items[index];
    SlotRange range = {INT32_MAX, 0};
    for (uint32_t ends = link->moving_ends; ends; ends &= ends - 1) {
        int32_t slot = islands->nodes.items[link->bodies[__builtin_ctz(ends)]].slot;
        range = (SlotRange){min_int(range.low, slot), max_int(range.high, slot)};
    }
    return range;
}

// Leaves in `by_slot` the highest slot that each is linked to.
static void find_reaches(const Slicer *slicer) {
    const Islands *islands = slicer->islands;
    IndexSpan contacts = slicer->group->contacts, joints = slicer->group->joints;
    memset(slicer->by_slot, 0, (size_t)slicer->group->bodies.count * sizeof(int32_t));
    for (int32_t i = 0; i < contacts.count + joints.count; i++) {
        SlotRange range =
            i < contacts.count
                ? slots_of_contact(islands, islands->grouped_contacts.items[contacts.first + i])
                : slots_of_joint(islands, islands->grouped_joints.items[joints.first + i - contacts.count]);
        slicer->by_slot[range.low] = max_int(slicer->by_slot[range.low], range.high);
    }
}

// Each band ends past all that the one before it reaches. Leaves in `by_slot` the band of each.
static bool add_bands(const Slicer *slicer) {
    SolverGroup *group = slicer->group;
    int32_t count = group->bodies.count, reach = 0;
    int32_t least = (int32_t)((int64_t)SMALLEST_BAND * count / (group->contacts.count + group->joints.count));
    for (int32_t first = 0, end; first < count; first = end, group->bands.count++) {
        end = min_int((max_int(first + least, reach) / SLOT_MULTIPLE + 1) * SLOT_MULTIPLE, count);
        if (!ARRAY_PUSH(&slicer->islands->bands, (Band){.slots = {first, end - first}}))
            return false;
        for (int32_t slot = first; slot < end; slot++) {
            reach = max_int(reach, slicer->by_slot[slot]);
            slicer->by_slot[slot] = group->bands.count;
        }
    }
    return true;
}

// A constraint goes with the later of its bodies. A firm contact goes one band later still, to have the last word.
static int32_t band_of(const Slicer *slicer, bool is_joint, int32_t index) {
    const Islands *islands = slicer->islands;
    if (is_joint)
        return slicer->by_slot[slots_of_joint(islands, index).high];
    int32_t band = slicer->by_slot[slots_of_contact(islands, index).high];
    return min_int(band + islands->contacts.items[index].firm, slicer->group->bands.count - 1);
}

static IndexSpan *constraints_of(const Slicer *slicer, bool is_joint, int32_t band) {
    Band *found = &slicer->islands->bands.items[slicer->group->bands.first + band];
    return is_joint ? &found->joints : &found->contacts;
}

static void sort_by_band(const Slicer *slicer, bool is_joint) {
    const Islands *islands = slicer->islands;
    IndexSpan all = is_joint ? slicer->group->joints : slicer->group->contacts;
    const int32_t *list = (is_joint ? &islands->grouped_joints : &islands->grouped_contacts)->items;
    int32_t *sorted = (is_joint ? &islands->banded_joints : &islands->banded_contacts)->items;
    int32_t *bands = islands->band_numbers.items;
    for (int32_t i = 0; i < all.count; i++) {
        bands[i] = band_of(slicer, is_joint, list[all.first + i]);
        constraints_of(slicer, is_joint, bands[i])->count++;
    }
    for (int32_t band = 0, used = all.first; band < slicer->group->bands.count; band++)
        span_place(constraints_of(slicer, is_joint, band), &used);
    for (int32_t i = 0; i < all.count; i++) {
        IndexSpan *span = constraints_of(slicer, is_joint, bands[i]);
        sorted[span->first + span->count++] = list[all.first + i];
    }
}

static bool slice(const World *world, Islands *islands, SolverGroup *group) {
    if (!ARRAY_RESERVE(&islands->band_centers, group->bodies.count) ||
        !ARRAY_RESERVE(&islands->band_slots, group->bodies.count) ||
        !ARRAY_RESERVE(&islands->banded_contacts, islands->contacts.count) ||
        !ARRAY_RESERVE(&islands->banded_joints, islands->joints.count) ||
        !ARRAY_RESERVE(&islands->band_numbers, max_int(group->contacts.count, group->joints.count)))
        return false;
    Slicer slicer = {world, islands, group, islands->grouped_bodies.items + group->bodies.first,
                     islands->band_slots.items};
    number_slots(&slicer);
    find_reaches(&slicer);
    if (!add_bands(&slicer))
        return false;
    if (group->bands.count < FEWEST_BANDS) {
        islands->bands.count = group->bands.first;
        group->bands.count = 0;
        return true;
    }
    sort_by_band(&slicer, false);
    sort_by_band(&slicer, true);
    return true;
}

static bool has_like_masses(const World *world, const Islands *islands, const SolverGroup *group) {
    float least = GREATEST_MASS, most = 0;
    for (int32_t i = 0; i < group->bodies.count; i++) {
        float mass = world_body(world, islands->grouped_bodies.items[group->bodies.first + i])->mass;
        least = min_float(mass, least);
        most = max_float(mass, most);
    }
    return most <= MASS_CONTRAST * least;
}

// Bands are at different substeps at any one time, so nothing in them can be solved directly or iterated again. Only a
// heap or a net that needs neither is sliced. A group this large is one island.
static bool is_worth_slicing(const World *world, const Islands *islands, const SolverGroup *group) {
    const Island *island = &islands->islands.items[group->first_island];
    return group->contacts.count + group->joints.count >= SMALLEST_SLICED_GROUP && !group->bounces &&
           group->links.count == 0 && !group->has_mechanisms && !island->can_break && !island->is_slender &&
           group->iterations == 1 && has_like_masses(world, islands, group);
}

bool bands_cut(const World *world, Islands *islands) {
    islands->bands.count = 0;
    for (int32_t i = 0; i < islands->groups.count; i++) {
        SolverGroup *group = &islands->groups.items[i];
        group->bands = (IndexSpan){islands->bands.count, 0};
        if (is_worth_slicing(world, islands, group) && !slice(world, islands, group))
            return false;
        if (group->bands.count > 0)
            continue;
        if (!ARRAY_PUSH(&islands->bands, (Band){{0, group->bodies.count}, group->contacts, group->joints}))
            return false;
        group->bands.count = 1;
    }
    return true;
}
