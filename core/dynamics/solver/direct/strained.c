// Chooses the regions round strained patches. In a slender island that is all of it, and in a heap a few bodies.
//
// Between those is a block: all the bodies that bear a heavy one or a landing, if they are not too many. Part of a block is worse
// than a few bodies, since nothing holds its edge and the impulses there are too great for the iterations to take back.
#include "core/dynamics/solver/direct/members.h"

static bool admits(DirectSolver *direct, int32_t member, bool is_yielding, void *context) {
    (void)context;
    return direct->members.items[member].pass != direct->pass && (is_yielding || member_is_marked(direct, member));
}

// Bricks that stand side by side bear nothing between them, and would only make a block dense.
static bool bears_load(const DirectSolver *direct, int32_t member, Vec3 way) {
    ContactView view;
    member_view_contact(direct, member, PASS_RELAX, &view);
    for (int32_t i = 0; i < view.point_count && fabsf(vec3_dot(view.normal, way)) > BEARING_COSINE; i++)
        if (*view.points[i].impulse > 0 || view.points[i].separation < TOUCH_BEGIN_GAP)
            return true;
    return false;
}

static bool admits_to_block(DirectSolver *direct, int32_t member, bool is_yielding, void *way) {
    return direct->region_slots.count <= BLOCK_MOST_BODIES && admits(direct, member, is_yielding, NULL) &&
           bears_load(direct, member, *(const Vec3 *)way);
}

static bool admits_to_landing(DirectSolver *direct, int32_t member, bool is_yielding, void *way) {
    (void)is_yielding;
    return admits_to_block(direct, member, true, way);
}

static bool admits_again(DirectSolver *direct, int32_t member, bool is_yielding, void *block) {
    (void)is_yielding;
    return direct->members.items[member].visit == ((const SolvedBlock *)block)->visit;
}

static bool slides(const DirectSolver *direct, int32_t slot) {
    const Adjacency *contacts = &direct->contacts;
    for (int32_t i = contacts->starts.items[slot]; i < contacts->starts.items[slot + 1]; i++) {
        ContactView view;
        member_view_contact(direct, contacts->members.items[i], PASS_RELAX, &view);
        if (view.unrest > TUMBLING_SPEED * TUMBLING_SPEED)
            return true;
    }
    return false;
}

// Like bodies that mostly slide or roll, as a row of crates before a plough does, are a heap on the move and not a stack.
static bool is_on_the_move(const DirectSolver *direct) {
    int32_t count = direct->region_slots.count, resting = 0;
    if (count < TUMBLING_BODIES || island_of_slot(direct, direct->region_slots.items[0])->joint_count > 0)
        return false;
    float least = GREATEST_MASS, most = 0;
    for (int32_t i = 0; i < count; i++) {
        least = min_float(body_of_slot(direct, direct->region_slots.items[i])->mass, least);
        most = max_float(body_of_slot(direct, direct->region_slots.items[i])->mass, most);
    }
    if (most > MASS_CONTRAST * least)
        return false;
    for (int32_t i = 0; i < count && 2 * resting < count; i++)
        resting += !slides(direct, direct->region_slots.items[i]);
    return 2 * resting < count;
}

static bool is_too_dense(DirectSolver *direct) {
    region_clear_rows(direct);
    for (int32_t i = 0; i < direct->region_members.count; i++)
        if (!region_add_link(direct, direct->region_members.items[i]))
            return true;
    return direct_order(&direct->system) != DIRECT_DONE;
}

static void release_members(DirectSolver *direct) {
    for (int32_t i = 0; i < direct->region_members.count; i++)
        direct->members.items[direct->region_members.items[i]].pass = 0;
}

static bool keep_block(DirectSolver *direct, int32_t seed, bool is_landing) {
    if (direct->region_slots.count <= BLOCK_MOST_BODIES && !is_too_dense(direct))
        return direct_has_room(direct, ARRAY_PUSH(&direct->blocks, (SolvedBlock){seed, direct->visit, is_landing}));
    island_of_slot(direct, direct->region_slots.items[0])->has_no_block = true;
    release_members(direct);
    return false;
}

static bool grow_block(DirectSolver *direct, int32_t seed, bool is_landing) {
    ContactView view;
    member_view_contact(direct, seed, PASS_RELAX, &view);
    direct->most_bodies = INT32_MAX;
    bool is_grown = region_grow(direct, seed, is_landing ? admits_to_landing : admits_to_block, &view.normal);
    direct->most_bodies = HEAP_REGION_MOST_BODIES;
    if (is_grown && is_on_the_move(direct)) // and is left to the iterations
        return false;
    return is_grown && keep_block(direct, seed, is_landing);
}

static bool has_contrast(const DirectSolver *direct, const Member *patch) {
    if (!slot_can_move(direct, patch->slots[0]))
        return false;
    float a = body_of_slot(direct, patch->slots[0])->mass, b = body_of_slot(direct, patch->slots[1])->mass;
    return max_float(a, b) > MASS_CONTRAST * min_float(a, b);
}

// False if there is nothing to solve. A heap's region that is cut short or too dense gives way to a block, if there is one.
static bool grow(DirectSolver *direct, int32_t seed, SolverPass pass) {
    const Member *patch = &direct->members.items[seed];
    const Island *island = island_of_slot(direct, patch->slots[1]);
    bool may_be_block = pass == PASS_PUSH && !island->is_slender && island->joint_count == 0 && !island->has_no_block;
    if (member_link(direct, seed)->watch == WATCH_FOR_LANDING && !has_contrast(direct, patch))
        return may_be_block && grow_block(direct, seed, true);
    if (!region_grow(direct, seed, admits, NULL))
        return false;
    int32_t count = direct->region_slots.count;
    if (may_be_block && count > HEAP_REGION_BODIES && (count >= HEAP_REGION_MOST_BODIES || is_too_dense(direct))) {
        release_members(direct);
        if (grow_block(direct, seed, false))
            return true;
        if (!region_grow(direct, seed, admits, NULL))
            return false;
    }
    return !is_on_the_move(direct);
}

static void correct_grown(DirectSolver *direct, SolverPass pass) {
    bool is_solved = correct_region(direct, pass);
    for (int32_t i = 0; i < direct->region_members.count; i++) {
        int32_t member = direct->region_members.items[i];
        if (!member_is_joint(direct, member))
            *(is_solved ? &member_link(direct, member)->is_direct : &member_link(direct, member)->is_too_dense) = true;
        else if (!is_solved || !direct->is_exact)
            direct->members.items[member].pass = 0; // its mechanism is solved by itself
    }
}

void strained_correct(DirectSolver *direct, SolverPass pass) {
    // Only relaxing forgets a hit, so it must have all the patches that the push gave one to.
    for (int32_t i = 0; i < direct->blocks.count && !direct->out_of_memory; i++) {
        SolvedBlock *block = &direct->blocks.items[i];
        if (region_grow(direct, block->seed, admits_again, block)) {
            direct->is_landing = block->is_landing;
            correct_grown(direct, pass);
        }
    }
    direct->blocks.count = 0;
    if (direct->out_of_memory || !members_list_marked(direct))
        return;
    for (int32_t i = 0; i < direct->seeds.count && !direct->out_of_memory; i++) {
        int32_t seed = (int32_t)direct->seeds.items[i];
        if (direct->members.items[seed].pass != direct->pass && grow(direct, seed, pass))
            correct_grown(direct, pass);
    }
}
