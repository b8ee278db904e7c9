// Cuts a region from a group's graph, breadth first, and makes a system of it.
#include "core/dynamics/solver/direct/members.h"

static bool add_body(DirectSolver *direct, int32_t slot) {
    if (!slot_can_move(direct, slot) || direct->slots.items[slot].visit == direct->visit)
        return true;
    direct->slots.items[slot].visit = direct->visit;
    direct->slots.items[slot].index = direct->region_slots.count;
    direct->region_mass += body_of_slot(direct, slot)->mass;
    if (!ARRAY_PUSH(&direct->region_slots, slot) || !ARRAY_RESIZE(&direct->system.bodies, direct->region_slots.count))
        return false;
    const SolverBody *from = &direct->run->solver.bodies[slot];
    DirectBody *body = &direct->system.bodies.items[direct->region_slots.count - 1];
    // The solver has not loaded the bodies yet when it looks for mechanisms, and then no mass is read.
    if (direct->pass > 1) {
        body->inverse_mass = from->inverse_mass;
        body->inverse_inertia = from->inverse_inertia;
    }
    return true;
}

static bool add_member(DirectSolver *direct, int32_t index) {
    Member *member = &direct->members.items[index];
    member->visit = direct->visit;
    member->pass = direct->pass;
    return ARRAY_PUSH(&direct->region_members, index) && add_body(direct, member->slots[0]) &&
           add_body(direct, member->slots[1]);
}

// In a heap that is only a body which the seed's far outweigh, and only until the region has mass enough. Among
// joints it stays small: a net's are not in it, and a mechanism's must not wait on many rounds.
static bool is_yielding(const DirectSolver *direct, int32_t slot, float seed_mass) {
    const Island *island = island_of_slot(direct, slot);
    if (island->is_slender)
        return true;
    bool reaches_on = direct->region_mass < 2 * seed_mass && island->joint_count == 0;
    int32_t most = reaches_on ? direct->most_bodies : HEAP_REGION_BODIES;
    return direct->region_slots.count < most && body_of_slot(direct, slot)->mass * MASS_CONTRAST <= seed_mass;
}

static bool spread_from(DirectSolver *direct, int32_t slot, float seed_mass, PatchTest *test, void *context) {
    const Adjacency *joints = &direct->joints, *contacts = &direct->contacts;
    bool is_jointed = false;
    if (direct->run->solver.group->has_mechanisms) {
        for (int32_t i = joints->starts.items[slot]; i < joints->starts.items[slot + 1]; i++) {
            const Member *joint = &direct->members.items[joints->members.items[i]];
            is_jointed |= joint->mechanism != NO_ID;
            if (joint->mechanism != NO_ID && joint->visit != direct->visit &&
                !add_member(direct, joints->members.items[i]))
                return false;
        }
    }
    if (!test)
        return true;
    bool yields = is_yielding(direct, slot, seed_mass);
    for (int32_t i = contacts->starts.items[slot]; i < contacts->starts.items[slot + 1]; i++) {
        int32_t index = contacts->members.items[i];
        const Member *patch = &direct->members.items[index];
        // What holds a mechanism up costs little, and without it the joints would carry a hit through the floor.
        bool is_support = is_jointed && !slot_can_move(direct, patch->slots[0]);
        if (patch->visit != direct->visit && test(direct, index, yields || is_support, context) &&
            !add_member(direct, index))
            return false;
    }
    return true;
}

// These are walked by pointer, even when they are empty, so none may be NULL.
static bool has_arrays(DirectSolver *direct) {
    DirectSystem *system = &direct->system;
    return ARRAY_RESERVE(&system->links, 1) && ARRAY_RESERVE(&system->rows, 1) && ARRAY_RESERVE(&system->caps, 1) &&
           ARRAY_RESERVE(&system->later_edges, 1) && ARRAY_RESERVE(&direct->joint_sources, 1);
}

bool region_grow(DirectSolver *direct, int32_t seed, PatchTest *test, void *context) {
    direct->visit++;
    direct->region_slots.count = direct->region_members.count = 0;
    direct->region_mass = 0;
    direct->is_landing = false;
    direct_clear(&direct->system);
    region_clear_rows(direct);
    if (!direct_has_room(direct, has_arrays(direct) && add_member(direct, seed)))
        return false;
    float seed_mass = direct->region_mass;
    for (int32_t i = 0; i < direct->region_slots.count; i++)
        if (!direct_has_room(direct, spread_from(direct, direct->region_slots.items[i], seed_mass, test, context)))
            return false;
    return true;
}

void region_clear_rows(DirectSolver *direct) {
    direct->system.links.count = direct->system.rows.count = direct->system.caps.count = direct->system.mounts.count =
        0;
    direct->row_sources.count = direct->joint_sources.count = 0;
}

bool region_add_link(DirectSolver *direct, int32_t member) {
    DirectSystem *system = &direct->system;
    DirectLink link = {.first_row = system->rows.count};
    for (int32_t side = 0; side < 2; side++) {
        int32_t slot = direct->members.items[member].slots[side];
        link.bodies[side] = slot_can_move(direct, slot) ? direct->slots.items[slot].index : NO_ID;
    }
    enum { MOST_ROWS = JOINT_MOST_HOLDS + 6 };
    return direct_has_room(direct, ARRAY_RESERVE(&system->rows, (int64_t)system->rows.count + MOST_ROWS) &&
                                       ARRAY_RESERVE(&direct->row_sources, (int64_t)system->rows.count + MOST_ROWS) &&
                                       ARRAY_RESERVE(&system->caps, system->caps.count + 2) &&
                                       ARRAY_RESERVE(&direct->joint_sources, direct->joint_sources.count + 1) &&
                                       ARRAY_PUSH(&system->links, link));
}

bool region_solve(DirectSolver *direct) {
    DirectResult result = direct_solve(&direct->system);
    direct->is_exact = result == DIRECT_DONE;
    return direct_has_room(direct, result != DIRECT_NO_MEMORY) && result != DIRECT_TOO_DENSE;
}
