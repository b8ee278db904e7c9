// Finds a group's constraints in their batches, and which bodies they join.
#include "core/dynamics/solver/direct/members.h"

#include <string.h>

#include "core/dynamics/joints/load.h"

void direct_solver_free(DirectSolver *direct) {
    ARRAY_FREE(&direct->members);
    ARRAY_FREE(&direct->joints.starts);
    ARRAY_FREE(&direct->joints.members);
    ARRAY_FREE(&direct->contacts.starts);
    ARRAY_FREE(&direct->contacts.members);
    ARRAY_FREE(&direct->mechanisms);
    ARRAY_FREE(&direct->slots);
    ARRAY_FREE(&direct->region_slots);
    ARRAY_FREE(&direct->region_members);
    direct_free(&direct->system);
    ARRAY_FREE(&direct->row_sources);
    ARRAY_FREE(&direct->joint_sources);
    id_set_free(&direct->marked);
    ARRAY_FREE(&direct->seeds);
    ARRAY_FREE(&direct->blocks);
    ARRAY_FREE(&direct->rubs);
    ARRAY_FREE(&direct->struck_slots);
}

static const SolverBlock *block_of(const DirectSolver *direct, int32_t member) {
    return &direct->run->solver.plan->blocks.items[direct->members.items[member].block];
}

static int32_t item_of(const DirectSolver *direct, int32_t member) {
    return block_of(direct, member)->first_item + direct->members.items[member].place;
}

static IndexSpan spare_lanes_of(const DirectSolver *direct, const SolverBlock *block, int32_t place) {
    int32_t lanes = direct->run->lane_count, used = block->item_count - place;
    return (IndexSpan){used, place == (block->batch_count - 1) * lanes ? lanes - used : 0};
}

// Of the members from `first` to `end`, leaving out joints of no mechanism.
static bool list_by_body(const DirectSolver *direct, Adjacency *lists, int32_t first, int32_t end) {
    int32_t body_count = direct->run->solver.group->bodies.count;
    if (!ARRAY_RESIZE(&lists->starts, body_count + 2) || !ARRAY_RESIZE(&lists->members, 2 * (int64_t)(end - first) + 1))
        return false;
    int32_t *starts = lists->starts.items;
    memset(starts, 0, (size_t)lists->starts.count * sizeof *starts);
    for (int32_t is_filling = 0; is_filling < 2; is_filling++) {
        for (int32_t i = first; i < end; i++) {
            const Member *member = &direct->members.items[i];
            for (int32_t side = 0; side < 2 && (member->mechanism != NO_ID || !member_is_joint(direct, i)); side++) {
                if (!slot_can_move(direct, member->slots[side]))
                    continue;
                if (is_filling)
                    lists->members.items[starts[member->slots[side] + 1]++] = i;
                else
                    starts[member->slots[side] + 2]++;
            }
        }
        for (int32_t slot = 2; !is_filling && slot < lists->starts.count; slot++)
            starts[slot] += starts[slot - 1];
    }
    return true;
}

static bool begin_slots(DirectSolver *direct) {
    const SolverGroup *group = direct->run->solver.group;
    if (!ARRAY_RESIZE(&direct->members, (int64_t)group->joints.count + group->contacts.count) ||
        !ARRAY_RESIZE(&direct->slots, group->bodies.count))
        return false;
    memset(direct->slots.items, 0, (size_t)direct->slots.count * sizeof(SlotState));
    return true;
}

// A gear links one end of each source, which can move if either can. The sources link the others to those.
static void choose_gear_ends(const DirectSolver *direct, const SolverJoint *gear, Member *member) {
    member->is_gear = true;
    if (!slot_can_move(direct, gear->slots[0]))
        member->slots[0] = gear->slots[2];
    if (gear->slots[1] == member->slots[0] ||
        (!slot_can_move(direct, gear->slots[1]) && gear->slots[3] != member->slots[0]))
        member->slots[1] = gear->slots[3];
}

// Until the mechanisms are known, each joint that could be in one is said to be in the first.
static bool list_joints(DirectSolver *direct) {
    const GroupSolver *solver = &direct->run->solver;
    const SolverPlan *plan = solver->plan;
    for (int32_t block = 0; block < plan->blocks.count && plan->blocks.items[block].type == CONSTRAINT_JOINT; block++) {
        for (int32_t place = 0; place < plan->blocks.items[block].item_count; place++) {
            const SolverJoint *joint = &plan->joints.items[plan->blocks.items[block].first_item + place];
            bool is_rigid =
                group_joint(solver->islands, solver->group, joint->rank)->assembly_kind == ASSEMBLY_MECHANISM &&
                joint_is_rigid(solver->context.world, world_joint(solver->context.world, joint->joint));
            direct->members.items[joint->rank] =
                (Member){block,
                         place,
                         {joint->slots[0], joint->slots[1]},
                         .mechanism = is_rigid ? 0 : NO_ID,
                         .spare_lanes = spare_lanes_of(direct, &plan->blocks.items[block], place)};
            if (plan->blocks.items[block].kind == JOINT_KERNEL_GEAR)
                choose_gear_ends(direct, joint, &direct->members.items[joint->rank]);
        }
    }
    return list_by_body(direct, &direct->joints, 0, solver->group->joints.count);
}

static bool list_contacts(DirectSolver *direct) {
    const SolverPlan *plan = direct->run->solver.plan;
    int32_t first = direct->run->solver.group->joints.count;
    if (!direct->run->solver.group->has_mechanisms && !begin_slots(direct))
        return false;
    for (int32_t index = 0; index < plan->blocks.count; index++) {
        const SolverBlock *block = &plan->blocks.items[index];
        for (int32_t place = 0; constraint_is_contact(block->type) && place < block->item_count; place++) {
            const SolverContact *item = &plan->contacts.items[block->first_item + place];
            int32_t a = block->kind & CONTACT_TWO_SIDED ? item->slots[0] : NO_ID;
            direct->members.items[first + item->rank] = (Member){index,
                                                                 place,
                                                                 {a, item->slots[1]},
                                                                 .mechanism = NO_ID,
                                                                 .spare_lanes = spare_lanes_of(direct, block, place)};
        }
    }
    direct->has_contacts = list_by_body(direct, &direct->contacts, first, direct->members.count);
    return direct->has_contacts;
}

static Mechanism weigh_region(const DirectSolver *direct, int32_t first_joint) {
    Vec3 origin = body_of_slot(direct, direct->region_slots.items[0])->center, moment = VEC3_ZERO;
    float spread = 0, own = 0;
    for (int32_t i = 0; i < direct->region_slots.count; i++) {
        const Body *body = body_of_slot(direct, direct->region_slots.items[i]);
        Vec3 place = vec3_sub(body->center, origin);
        moment = vec3_add_scaled(moment, place, body->mass / direct->region_mass);
        spread += body->mass * vec3_length_squared(place);
        own += vec3_greatest(body->inertia);
        // A small body on a long arm turns about its anchor.
        float reach = 0;
        for (int32_t k = direct->joints.starts.items[direct->region_slots.items[i]];
             k < direct->joints.starts.items[direct->region_slots.items[i] + 1]; k++) {
            int32_t member = direct->joints.members.items[k];
            if (direct->members.items[member].is_gear)
                continue;
            const Joint *joint = world_joint(direct->run->solver.context.world,
                                             direct->run->solver.plan->joints.items[item_of(direct, member)].joint);
            int32_t side = direct->members.items[member].slots[1] == direct->region_slots.items[i];
            float squared = vec3_length_squared(vec3_sub(joint->frames[side].position, body->local_center));
            direct->slots.items[direct->region_slots.items[i]].arms_squared += squared;
            reach = max_float(squared, reach);
        }
        own += body->mass * reach;
    }
    spread = max_float(spread - direct->region_mass * vec3_length_squared(moment), 0);
    bool is_anchored = false;
    for (int32_t i = 0; i < direct->system.links.count; i++)
        is_anchored |= direct->system.links.items[i].edge == NO_ID;
    bool is_free = island_of_slot(direct, direct->region_slots.items[0])->contact_count == 0;
    // No pose makes a gear's row repeat the others, as a loop's do when it is pulled straight.
    int32_t gear_count = 0;
    for (int32_t i = 0; i < direct->region_members.count; i++)
        gear_count += direct->members.items[direct->region_members.items[i]].is_gear;
    bool is_closed = direct->region_members.count - gear_count >= direct->region_slots.count + is_anchored;
    return (Mechanism){first_joint, direct->region_members.count, is_closed,
                       is_free,     direct->region_mass,          own + spread};
}

// The lanes that repeat a joint must be told too.
static void set_mechanism(DirectSolver *direct, int32_t member, int32_t mechanism) {
    direct->members.items[member].mechanism = mechanism;
    SolverJoint *item = &direct->run->solver.plan->joints.items[item_of(direct, member)];
    IndexSpan spares = direct->members.items[member].spare_lanes;
    item->is_direct = mechanism != NO_ID;
    for (int32_t i = 0; i < spares.count; i++)
        item[spares.first + i].is_direct = mechanism != NO_ID;
}

static bool find_mechanism(DirectSolver *direct, int32_t joint) {
    if (!region_grow(direct, joint, NULL, NULL))
        return false;
    for (int32_t i = 0; i < direct->region_members.count; i++)
        if (!region_add_link(direct, direct->region_members.items[i]))
            return false;
    DirectResult result = direct_order(&direct->system);
    if (result == DIRECT_NO_MEMORY ||
        (result == DIRECT_DONE && !ARRAY_PUSH(&direct->mechanisms, weigh_region(direct, joint))))
        return false;
    for (int32_t i = 0; i < direct->region_members.count; i++)
        set_mechanism(direct, direct->region_members.items[i],
                      result == DIRECT_DONE ? direct->mechanisms.count - 1 : NO_ID);
    for (int32_t i = 0; i < direct->region_slots.count; i++)
        direct->slots.items[direct->region_slots.items[i]].is_in_mechanism = result == DIRECT_DONE;
    return true;
}

void direct_begin(DirectSolver *direct, const GroupRun *run) {
    direct->run = run;
    direct->system.kernels = SIMD_CHOOSE(run->solver.context.world->host.simd, direct_kernels);
    direct->out_of_memory = direct->has_contacts = false;
    direct->mechanisms.count = direct->struck_slots.count = direct->blocks.count = 0;
    direct->most_bodies = HEAP_REGION_MOST_BODIES;
    direct->visit = 0;
    direct->pass = 1;
    int32_t joint_count = run->solver.group->joints.count;
    if (!run->solver.group->has_mechanisms || !direct_has_room(direct, begin_slots(direct) && list_joints(direct)))
        return;
    for (int32_t i = 0; i < joint_count; i++)
        if (direct->members.items[i].mechanism != NO_ID && direct->members.items[i].visit == 0 &&
            !direct_has_room(direct, find_mechanism(direct, i)))
            return;
}

bool members_list_marked(DirectSolver *direct) {
    const SolverPlan *plan = direct->run->solver.plan;
    int32_t first = direct->run->solver.group->joints.count;
    IdSet *marked = &direct->marked;
    direct->seeds.count = 0;
    if (!direct_has_room(direct, id_set_reserve(marked, first + direct->run->solver.group->contacts.count)))
        return false;
    for (int32_t index = 0; index < plan->blocks.count; index++) {
        const SolverBlock *block = &plan->blocks.items[index];
        for (uint64_t marks = constraint_is_contact(block->type) ? plan->marks.items[index] : 0; marks;
             marks &= marks - 1)
            id_set_add(marked, first + plan->contacts.items[block->first_item + __builtin_ctzll(marks)].rank);
    }
    if (marked->count == 0)
        return false;
    bool has_room = direct_has_room(direct, ARRAY_RESERVE(&direct->seeds, marked->count));
    for (int32_t member = NO_ID; has_room && (member = id_set_next(marked, member)) != NO_ID;)
        ARRAY_PUSH_RESERVED(&direct->seeds, (uint64_t)member);
    id_set_clear(marked);
    if (!has_room)
        return false;
    return direct->has_contacts || direct_has_room(direct, list_contacts(direct));
}

bool member_is_marked(const DirectSolver *direct, int32_t member) {
    const Member *found = &direct->members.items[member];
    return direct->run->solver.plan->marks.items[found->block] >> found->place & 1;
}

ContactLink *member_link(const DirectSolver *direct, int32_t member) {
    const GroupSolver *solver = &direct->run->solver;
    return &solver->islands->contacts.items[solver->plan->contacts.items[item_of(direct, member)].link];
}

void member_view_contact(const DirectSolver *direct, int32_t member, SolverPass pass, ContactView *view) {
    direct->run->contacts->view(&direct->run->solver, block_of(direct, member), direct->members.items[member].place,
                                pass, view);
}

void member_view_joint(const DirectSolver *direct, int32_t member, JointView *view) {
    const SolverBlock *block = block_of(direct, member);
    direct->run->joints->of[block->kind]->view((char *)direct->run->solver.plan->memory + block->offset,
                                               direct->members.items[member].place, view);
}
