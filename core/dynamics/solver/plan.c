// A constraint's key is its colour and kind together, and a counting sort by key lays out the batches. In a large island
// the key also says which region of the slots it is in, so that neighbouring batches, and each thread, keep to few bodies.
#include "core/dynamics/solver/plan.h"

#include <string.h>

#include "core/dynamics/internal.h"

enum {
    KIND_LIMIT = CONSTRAINT_KIND_LIMIT,
    MASK_COLOURS = 64,
    ITEMS_PER_BLOCK = 64,
    MOST_REGIONS = 32,
    LEAST_REGION_BITS = 7
};
enum { PREFETCH_DISTANCE = 16 };

_Static_assert((int)JOINT_KERNEL_COUNT <= KIND_LIMIT && (int)CONTACT_KIND_COUNT <= KIND_LIMIT, "a kind must fit a key");
_Static_assert(ITEMS_PER_BLOCK <= 64, "a block has one word of marks");

typedef struct {
    SolverPlan *plan;
    const Islands *islands;
    const SolverGroup *group;
    const Band *band;
    int32_t first_slot; // that the band's constraints can have
    SimdPath path;
    int32_t lane_count;
    int32_t region_bits, region_count; // a region has 2 to the power of region_bits slots
} Planner;

void plan_free(SolverPlan *plan) {
    ARRAY_FREE(&plan->slot_bodies);
    ARRAY_FREE(&plan->joints);
    ARRAY_FREE(&plan->contacts);
    ARRAY_FREE(&plan->links);
    ARRAY_FREE(&plan->link_slots);
    ARRAY_FREE(&plan->blocks);
    ARRAY_FREE(&plan->marks);
    ARRAY_FREE(&plan->colours);
    ARRAY_FREE(&plan->bands);
    ARRAY_FREE(&plan->slot_colours);
    ARRAY_FREE(&plan->keys);
    ARRAY_FREE(&plan->key_places);
    memory_free(plan->memory_block);
}

// Resizing keeps the pages that it has. Faulting them all in again would double a step's time.
bool plan_reserve_memory(SolverPlan *plan, size_t size) {
    if (size <= plan->memory_size)
        return true;
    size += size / 2;
    char *block = memory_resize(plan->memory_block, size + CACHE_LINE_SIZE);
    if (!block)
        return false;
    plan->memory_block = block;
    plan->memory = block + (CACHE_LINE_SIZE - (uintptr_t)block % CACHE_LINE_SIZE);
    plan->memory_size = size;
    return true;
}

// The lowest colour that none of the slots has. A hub that has used up the first 64 goes on counting from there.
static inline int32_t take_colour(SlotColours *colours, const int32_t *slots, int32_t count) {
    uint64_t taken = 0;
    for (int32_t i = 0; i < count; i++)
        taken |= colours[slots[i]].taken;
    if (taken != UINT64_MAX) {
        for (int32_t i = 0; i < count; i++)
            colours[slots[i]].taken |= ~taken & (taken + 1);
        return __builtin_ctzll(~taken);
    }
    int32_t overflow = 0;
    for (int32_t i = 0; i < count; i++)
        overflow = max_int(overflow, colours[slots[i]].overflow);
    for (int32_t i = 0; i < count; i++)
        colours[slots[i]].overflow = overflow + 1;
    return MASK_COLOURS + overflow;
}

static void clear_colours(const Planner *planner) {
    int32_t count = planner->band->slots.first + planner->band->slots.count - planner->first_slot;
    memset(planner->plan->slot_colours.items + planner->first_slot, 0, (size_t)count * sizeof(SlotColours));
}

static int32_t slot_of(const Planner *planner, int32_t body) {
    return planner->islands->nodes.items[body].slot;
}

static int32_t own_slot(SolverPlan *plan, int32_t body) {
    ARRAY_PUSH_RESERVED(&plan->slot_bodies, body);
    return plan->slot_bodies.count - 1;
}

static int32_t lanes_of(const Planner *planner, ConstraintType type) {
    return constraint_classes[type].is_scalar ? 1 : planner->lane_count;
}

static bool add_blocks(const Planner *planner, ConstraintType type, int32_t kind, int32_t count, int32_t *next_item) {
    SolverPlan *plan = planner->plan;
    size_t batch_size = constraint_classes[type].kernels(planner->path)->batch_size(kind);
    int32_t lanes = lanes_of(planner, type);
    for (int32_t done = 0; done < count; done += ITEMS_PER_BLOCK) {
        int32_t items = min_int(count - done, ITEMS_PER_BLOCK), batches = (items + lanes - 1) / lanes;
        if (!ARRAY_PUSH(&plan->blocks, (SolverBlock){type, kind, *next_item, items, batches, plan->batches_size}))
            return false;
        *next_item += batches * lanes;
        // Whole cache lines, so that the next block is aligned whatever it holds.
        plan->batches_size += ((size_t)batches * batch_size + CACHE_LINE_SIZE - 1) / CACHE_LINE_SIZE * CACHE_LINE_SIZE;
    }
    return true;
}

// Hubs can make thousands of colours, which would leave too many keys to count.
static void choose_regions(Planner *planner, int32_t colour_count) {
    int32_t last_slot = max_int(planner->group->bodies.count - 1, 0);
    bool is_spread = planner->group->is_shared && !group_is_sliced(planner->group);
    int32_t most = is_spread && colour_count <= MASK_COLOURS ? MOST_REGIONS : 1;
    planner->region_bits = LEAST_REGION_BITS;
    while (last_slot >> planner->region_bits >= most)
        planner->region_bits++;
    planner->region_count = (last_slot >> planner->region_bits) + 1;
}

static int32_t *place_of(const Planner *planner, SortKey key) {
    return &planner->plan->key_places
                .items[key.batch_type * planner->region_count + (key.slot >> planner->region_bits)];
}

// Turns the counts of a batch type's regions into where each starts, and returns their sum.
static int32_t place_regions(const Planner *planner, int32_t batch_type, int32_t first_item) {
    int32_t *places = place_of(planner, (SortKey){batch_type, 0}), total = 0;
    for (int32_t region = 0; region < planner->region_count; region++) {
        int32_t count = places[region];
        places[region] = first_item + total;
        total += count;
    }
    return total;
}

// Makes the blocks for `keys`, and leaves in `key_places` where each key's items start. Returns how many items there
// then are with the padding, or -1 without memory. Colours from `next_type` on hold the type after this one.
static int32_t lay_out(Planner *planner, ConstraintType type, int32_t next_type, int32_t colour_count,
                       int32_t next_item) {
    SolverPlan *plan = planner->plan;
    choose_regions(planner, colour_count);
    if (!ARRAY_RESIZE(&plan->key_places, (int64_t)colour_count * KIND_LIMIT * planner->region_count + 1))
        return -1;
    memset(plan->key_places.items, 0, (size_t)plan->key_places.count * sizeof(int32_t));
    for (int32_t i = 0; i < plan->keys.count; i++)
        ++*place_of(planner, plan->keys.items[i]);

    for (int32_t colour = 0; colour < colour_count; colour++) {
        int32_t first_block = plan->blocks.count;
        for (int32_t kind = 0; kind < KIND_LIMIT; kind++) {
            int32_t count = place_regions(planner, colour * KIND_LIMIT + kind, next_item);
            if (count > 0 && !add_blocks(planner, colour < next_type ? type : type + 1, kind, count, &next_item))
                return -1;
        }
        if (!ARRAY_PUSH(&plan->colours, (IndexSpan){first_block, plan->blocks.count - first_block}))
            return -1;
    }
    return next_item;
}

// Spare lanes repeat the first of their batch.
static void pad_batches(const Planner *planner, int32_t first_block, void *items, size_t item_size) {
    for (int32_t i = first_block; i < planner->plan->blocks.count; i++) {
        const SolverBlock *block = &planner->plan->blocks.items[i];
        int32_t lanes = lanes_of(planner, block->type);
        char *first = (char *)items + (size_t)block->first_item * item_size;
        const char *model = first + (size_t)((block->batch_count - 1) * lanes) * item_size;
        for (int32_t spare = block->item_count; spare < block->batch_count * lanes; spare++)
            memcpy(first + (size_t)spare * item_size, model, item_size);
    }
}

static const JointLinkage *joint_at(const Planner *planner, int32_t i) {
    const Islands *islands = planner->islands;
    const IntArray *list = group_is_sliced(planner->group) ? &islands->banded_joints : &islands->grouped_joints;
    return &islands->joints.items[list->items[planner->band->joints.first + i]];
}

static int32_t colour_joints(const Planner *planner) {
    SolverPlan *plan = planner->plan;
    int32_t colour_count = 0;
    clear_colours(planner);
    for (int32_t i = 0; i < plan->keys.count; i++) {
        const JointLinkage *link = joint_at(planner, i);
        int32_t slots[JOINT_MAX_BODIES], count = 0;
        for (uint32_t ends = link->moving_ends; ends; ends &= ends - 1)
            slots[count++] = slot_of(planner, link->bodies[__builtin_ctz(ends)]);
        int32_t colour = take_colour(plan->slot_colours.items, slots, count);
        colour_count = max_int(colour_count, colour + 1);
        plan->keys.items[i] = (SortKey){colour * KIND_LIMIT + link->kernel, slot_of(planner, link->member)};
    }
    return colour_count;
}

static bool plan_joints(Planner *planner) {
    SolverPlan *plan = planner->plan;
    plan->keys.count = planner->band->joints.count;
    int32_t colour_count = colour_joints(planner), first_block = plan->blocks.count;
    int32_t item_count = lay_out(planner, CONSTRAINT_JOINT, colour_count, colour_count, plan->joints.count);
    if (item_count < 0 || !ARRAY_RESIZE(&plan->joints, item_count))
        return false;
    for (int32_t i = 0; i < plan->keys.count; i++) {
        const JointLinkage *link = joint_at(planner, i);
        SolverJoint *joint = &plan->joints.items[(*place_of(planner, plan->keys.items[i]))++];
        *joint = (SolverJoint){.joint = link->joint, .rank = i, .is_limb = link->assembly_kind == ASSEMBLY_LIMP};
        for (int32_t end = 0; end < (link->kernel == JOINT_KERNEL_GEAR ? JOINT_MAX_BODIES : 2); end++)
            joint->slots[end] =
                link->moving_ends >> end & 1 ? slot_of(planner, link->bodies[end]) : own_slot(plan, link->bodies[end]);
    }
    pad_batches(planner, first_block, plan->joints.items, sizeof(SolverJoint));
    return true;
}

// Lists the slots of a link's ends, and returns its colour.
static int32_t colour_link(const Planner *planner, const ConstraintLink *link) {
    SolverPlan *plan = planner->plan;
    const LinkEnd *ends = planner->islands->link_ends.items + link->first_end;
    int32_t *slots = plan->link_slots.items + plan->link_slots.count, moving = 0;
    for (int32_t end = 0; end < link->end_count; end++)
        if (ends[end].moves)
            slots[moving++] = slot_of(planner, ends[end].body);
    int32_t colour = take_colour(plan->slot_colours.items, slots, moving);
    for (int32_t end = 0; end < link->end_count; end++)
        slots[end] = ends[end].moves ? slot_of(planner, ends[end].body) : own_slot(plan, ends[end].body);
    plan->link_slots.count += link->end_count;
    return colour;
}

static bool plan_links_of_type(Planner *planner, const int32_t *list, int32_t count) {
    SolverPlan *plan = planner->plan;
    const ConstraintLink *links = planner->islands->links.items;
    int32_t colour_count = 0, first_block = plan->blocks.count, first_slot = plan->link_slots.count;
    plan->keys.count = count;
    clear_colours(planner);
    for (int32_t i = 0; i < count; i++) {
        int32_t colour = colour_link(planner, &links[list[i]]);
        colour_count = max_int(colour_count, colour + 1);
        plan->keys.items[i] = (SortKey){colour * KIND_LIMIT + links[list[i]].kind, 0};
    }
    int32_t item_count = lay_out(planner, links[*list].type, colour_count, colour_count, plan->links.count);
    if (item_count < 0 || !ARRAY_RESIZE(&plan->links, item_count))
        return false;
    for (int32_t i = 0; i < count; first_slot += links[list[i++]].end_count)
        plan->links.items[(*place_of(planner, plan->keys.items[i]))++] = (SolverLink){list[i], first_slot};
    pad_batches(planner, first_block, plan->links.items, sizeof(SolverLink));
    return true;
}

// They are listed type by type, and a group that has any is one band.
static bool plan_links(Planner *planner) {
    const Islands *islands = planner->islands;
    const int32_t *list = islands->grouped_links.items;
    IndexSpan span = planner->group->links;
    for (int32_t first = span.first, end = first; first < span.first + span.count; first = end) {
        while (end < span.first + span.count &&
               islands->links.items[list[end]].type == islands->links.items[list[first]].type)
            end++;
        if (!plan_links_of_type(planner, list + first, end - first))
            return false;
    }
    return true;
}

// Colours either the firm contacts or the others, counting from `first_colour`. Returns the next colour after them.
static int32_t colour_contacts(const Planner *planner, const int32_t *links, bool firm, int32_t first_colour) {
    SolverPlan *plan = planner->plan;
    int32_t end = first_colour;
    clear_colours(planner);
    for (int32_t i = 0; i < plan->keys.count; i++) {
        const ContactLink *link = &planner->islands->contacts.items[links[i]];
        if (!firm && i + PREFETCH_DISTANCE < plan->keys.count)
            prefetch_record(&planner->islands->contacts.items[links[i + PREFETCH_DISTANCE]], sizeof *link);
        if (link->firm != firm)
            continue;
        int32_t slots[2] = {slot_of(planner, link->bodies[firm ? 1 : 0]), slot_of(planner, link->bodies[1])};
        int32_t colour = first_colour + take_colour(plan->slot_colours.items, slots, 2);
        end = max_int(end, colour + 1);
        plan->keys.items[i] = (SortKey){colour * KIND_LIMIT + link->kind, slots[1]};
    }
    return end;
}

static bool plan_contacts(Planner *planner) {
    static const float alertnesses[] = {
        [WATCH_NEVER] = -1,      [WATCH_FOR_LANDING] = 1,        [WATCH_FOR_CONTRAST] = 0,
        [WATCH_FOR_SINKING] = 1, [WATCH_FOR_SWAY] = SWAY_NOTICE, [WATCH_FOR_GRIP] = EARLIEST_NOTICE};
    SolverPlan *plan = planner->plan;
    const Islands *islands = planner->islands;
    const IntArray *list = group_is_sliced(planner->group) ? &islands->banded_contacts : &islands->grouped_contacts;
    const int32_t *links = list->items + planner->band->contacts.first;
    plan->keys.count = planner->band->contacts.count;
    int32_t first_firm = colour_contacts(planner, links, false, 0), first_block = plan->blocks.count;
    int32_t colour_count = colour_contacts(planner, links, true, first_firm);
    int32_t item_count = lay_out(planner, CONSTRAINT_CONTACT, first_firm, colour_count, plan->contacts.count);
    if (item_count < 0 || !ARRAY_RESIZE(&plan->contacts, item_count))
        return false;
    for (int32_t i = 0; i < plan->keys.count; i++) {
        const ContactLink *link = &planner->islands->contacts.items[links[i]];
        SolverContact *contact = &plan->contacts.items[(*place_of(planner, plan->keys.items[i]))++];
        *contact = (SolverContact){
            links[i],   link->contact, link->patch, i, {0, slot_of(planner, link->bodies[1])}, alertnesses[link->watch],
            link->depth};
        if (link->kind & CONTACT_TWO_SIDED)
            contact->slots[0] = link->firm ? own_slot(plan, link->bodies[0]) : slot_of(planner, link->bodies[0]);
    }
    pad_batches(planner, first_block, plan->contacts.items, sizeof(SolverContact));
    return true;
}

// Returns the number of slots.
static int32_t pad_slots(const Planner *planner) {
    while (planner->plan->slot_bodies.count % planner->lane_count != 0)
        own_slot(planner->plan, NO_ID);
    return planner->plan->slot_bodies.count;
}

static IndexSpan span_between(int32_t first, int32_t end) {
    return (IndexSpan){first, end - first};
}

static bool plan_band(Planner *planner) {
    SolverPlan *plan = planner->plan;
    const Band *band = planner->band;
    int32_t first_own = plan->slot_bodies.count, first_block = plan->blocks.count, first_colour = plan->colours.count;
    if (!ARRAY_RESERVE(&plan->keys,
                       max_int(max_int(band->contacts.count, band->joints.count), planner->group->links.count)) ||
        (band->joints.count > 0 && !plan_joints(planner)) || !plan_links(planner) ||
        (band->contacts.count > 0 && !plan_contacts(planner)))
        return false;
    int32_t lanes = planner->lane_count;
    PlanBand planned = {{{band->slots.first, (band->slots.count + lanes - 1) / lanes * lanes},
                         span_between(first_own, pad_slots(planner))},
                        span_between(first_block, plan->blocks.count),
                        span_between(first_colour, plan->colours.count)};
    return ARRAY_PUSH(&plan->bands, planned);
}

bool plan_make(SolverPlan *plan, const Islands *islands, const SolverGroup *group, SimdPath path) {
    Planner planner = {
        .plan = plan, .islands = islands, .group = group, .path = path, .lane_count = simd_lane_count(path)};
    plan->joints.count = plan->contacts.count = plan->blocks.count = plan->colours.count = plan->bands.count = 0;
    plan->links.count = plan->link_slots.count = 0;
    plan->batches_size = 0;
    int64_t most_slots = (int64_t)group->bodies.count + group->contacts.count + group->link_ends +
                         (int64_t)group->joints.count * JOINT_MAX_BODIES +
                         (int64_t)(group->bands.count + 1) * planner.lane_count;
    if (!ARRAY_RESERVE(&plan->slot_bodies, most_slots) || !ARRAY_RESIZE(&plan->slot_colours, group->bodies.count + 1) ||
        !ARRAY_RESERVE(&plan->link_slots, group->link_ends + 1))
        return false;
    plan->slot_bodies.count = group->bodies.count;
    for (int32_t i = 0; i < group->bodies.count; i++) {
        int32_t id = islands->grouped_bodies.items[group->bodies.first + i];
        plan->slot_bodies.items[slot_of(&planner, id)] = id;
    }
    pad_slots(&planner);
    for (int32_t i = 0; i < group->bands.count; i++) {
        planner.band = &islands->bands.items[group->bands.first + i];
        if (!plan_band(&planner))
            return false;
        planner.first_slot = planner.band->slots.first;
    }
    plan->whole = (PlanBand){{{0, plan->slot_bodies.count}}, {0, plan->blocks.count}, {0, plan->colours.count}};
    if (!ARRAY_RESERVE(&plan->marks, plan->blocks.count + 1))
        return false;
    memset(plan->marks.items, 0, (size_t)plan->blocks.count * sizeof *plan->marks.items);
    return true;
}
