// The plan for solving one group: slots for its bodies, and its constraints coloured, sorted and cut into batches.
//
// No two constraints of a colour share a slot, so they can be solved in any order, in any lanes and on any threads with
// the same result. Colours are dealt greedily in order of id, and so depend on nothing but the island. Each type of
// constraint has colours of its own, and so has each band.
#pragma once

#include "core/dynamics/joints/kernels.h"
#include "core/dynamics/solver/islands.h"

typedef struct {
    int32_t link; // in Islands.contacts
    int32_t contact, patch;
    int32_t rank; // among its band's patches, in order of id
    int32_t slots[2];
    float
        alertness; // how many times sooner than usual its load strains it: 0 only between unlike masses, below 0 never
    float depth;   // as in its link
} SolverContact;

typedef struct {
    int32_t link;       // in Islands.links
    int32_t first_slot; // in the plan's link_slots
} SolverLink;

// Batches of one kind and colour, which lie one after another: what a thread takes at a time.
typedef struct SolverBlock {
    ConstraintType type;
    int32_t kind;       // of that type
    int32_t first_item; // in the plan's joints, contacts or links, which are padded to whole batches
    int32_t item_count; // without the padding
    int32_t batch_count;
    size_t offset; // of the first batch in the plan's memory
} SolverBlock;

typedef struct {
    IndexSpan slots[2]; // of its bodies, and of its ends that have their own; both in whole batches
    IndexSpan blocks, colours;
} PlanBand;

typedef struct {
    uint64_t taken;   // of the first 64 colours
    int32_t overflow; // how far it has got with the colours after those
} SlotColours;

typedef struct {
    int32_t batch_type; // the colour and the kind together
    int32_t slot;       // of one of its bodies
} SortKey;

typedef struct {
    IntArray slot_bodies; // the group's bodies, then the ends that have a slot of their own; NO_ID for the world
    ARRAY(SolverJoint) joints;
    ARRAY(SolverContact) contacts;
    ARRAY(SolverLink) links;
    IntArray link_slots;
    ARRAY(SolverBlock) blocks;

    // For each block, a bit for each patch that the last pass found strained or about to hit; or 1 if a joint yields.
    ARRAY(uint64_t) marks;
    ARRAY(IndexSpan) colours; // of blocks
    ARRAY(PlanBand) bands;
    PlanBand whole; // all the bands as one

    void *memory;       // aligned; holds the batches, and then the arrays for the bodies
    void *memory_block; // that it lies in
    size_t memory_size, batches_size;

    // Only while planning
    ARRAY(SlotColours) slot_colours;
    ARRAY(SortKey) keys;
    IntArray key_places;
} SolverPlan;

// Other threads' blocks share the cache line, so it is written only when it has to be.
static inline void plan_mark(const SolverPlan *plan, const SolverBlock *block, uint64_t marks) {
    if (plan->marks.items[block - plan->blocks.items] != marks)
        plan->marks.items[block - plan->blocks.items] = marks;
}

// Slots are padded to a whole number of batches. False without memory.
bool plan_make(SolverPlan *plan, const Islands *islands, const SolverGroup *group, SimdPath path);
// Makes the memory at least this large; what it held is lost. False without memory.
bool plan_reserve_memory(SolverPlan *plan, size_t size);
void plan_free(SolverPlan *plan);
