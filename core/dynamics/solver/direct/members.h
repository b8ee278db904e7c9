// For the files of this folder: a group's constraints as a graph, the regions that are cut from it, and their rows.
#pragma once

#include "core/dynamics/internal.h"
#include "core/dynamics/solver/passes.h"

static inline bool direct_has_room(DirectSolver *direct, bool worked) {
    direct->out_of_memory |= !worked;
    return worked;
}

static inline bool member_is_joint(const DirectSolver *direct, int32_t member) {
    return member < direct->run->solver.group->joints.count;
}

static inline bool slot_can_move(const DirectSolver *direct, int32_t slot) {
    return slot != NO_ID && slot < direct->run->solver.group->bodies.count;
}

static inline const Body *body_of_slot(const DirectSolver *direct, int32_t slot) {
    return world_body(direct->run->solver.context.world, direct->run->solver.plan->slot_bodies.items[slot]);
}

static inline Island *island_of_slot(const DirectSolver *direct, int32_t slot) {
    return island_of(direct->run->solver.islands, direct->run->solver.plan->slot_bodies.items[slot]);
}

// Of a rigid row. The stiffer it is, the more rounds a region of many bodies takes.
static inline float rigid_weight(const DirectSolver *direct) {
    float count = (float)direct->region_slots.count;
    return direct->region_mass * max_float(LONE_RIGID_WEIGHT / (count * count), RIGID_WEIGHT);
}

// Of a patch's point, but for a bounce. In a heap many points share each load, so each can be softer. They must be, or the
// rounds would run out before it was known which of them push.
static inline float point_weight(const DirectSolver *direct) {
    const Island *island = island_of_slot(direct, direct->region_slots.items[0]);
    float count = (float)direct->region_slots.count;
    if (island->is_slender || island->joint_count > 0)
        return rigid_weight(direct);
    return direct->region_mass * max_float(LONE_RIGID_WEIGHT / (count * count), HEAP_RIGID_WEIGHT);
}

// members.c

// Lists the patches that the last pass marked, by rank, in `seeds`. False if there are none, or without memory.
bool members_list_marked(DirectSolver *direct);
bool member_is_marked(const DirectSolver *direct, int32_t member);
ContactLink *member_link(const DirectSolver *direct, int32_t member);
void member_view_contact(const DirectSolver *direct, int32_t member, SolverPass pass, ContactView *view);
void member_view_joint(const DirectSolver *direct, int32_t member, JointView *view);
// Writes to a member's lane, and to the spare lanes that repeat it.
static inline void member_write(const DirectSolver *direct, int32_t member, void *lane, const void *value) {
    memcpy(lane, value, sizeof(float));
    IndexSpan spares = direct->members.items[member].spare_lanes;
    for (int32_t i = 0; i < spares.count; i++)
        memcpy((float *)lane + spares.first + i, value, sizeof(float));
}

static inline void member_add(const DirectSolver *direct, int32_t member, float *lane, float change) {
    member_write(direct, member, lane, &(float){*lane + change});
}

// region.c

// Whether a patch joins the region. `is_yielding` says that the body it was reached from cannot hold out by itself.
typedef bool PatchTest(DirectSolver *direct, int32_t member, bool is_yielding, void *context);

// Makes the region of a member: whole mechanisms, and the patches that pass the test, if there is one. Its bodies go into
// an empty system. False without memory.
bool region_grow(DirectSolver *direct, int32_t seed, PatchTest *test, void *context);
// Empties the system of rows.
void region_clear_rows(DirectSolver *direct);
// Rows that are added from now on are this member's. False without memory.
bool region_add_link(DirectSolver *direct, int32_t member);
// False if it is too dense, or without memory.
bool region_solve(DirectSolver *direct);

// Sets a row's lever, and returns the speed that a velocity gives it.
__attribute__((always_inline)) static inline double set_lever(Motion6 *lever, Vec3 linear, Vec3 angular,
                                                              const SolverVelocity *velocity) {
    double x = lever->of[0] = (double)linear.x, y = lever->of[1] = (double)linear.y,
           z = lever->of[2] = (double)linear.z;
    double p = lever->of[3] = (double)angular.x, q = lever->of[4] = (double)angular.y,
           r = lever->of[5] = (double)angular.z;
    if (!velocity)
        return 0;
    return (x * (double)velocity->linear.x + y * (double)velocity->linear.y + z * (double)velocity->linear.z) +
           (p * (double)velocity->angular.x + q * (double)velocity->angular.y + r * (double)velocity->angular.z);
}

// A row of the last link, free and unbounded, that asks for `speed`. The levers are of an impulse on B; A's is reversed.
// Passing its arguments through memory would take longer than all that it does.
__attribute__((always_inline)) static inline DirectRow *region_add_row(DirectSolver *direct,
                                                                       const SolverVelocity *velocities,
                                                                       const SolverVelocity levers[2], float speed,
                                                                       RowSource source) {
    DirectSystem *system = &direct->system;
    system->links.items[system->links.count - 1].row_count++;
    ARRAY_PUSH_RESERVED(&direct->row_sources, source);
    DirectRow *row = &system->rows.items[system->rows.count++];
    const int32_t *slots = direct->members.items[source.member].slots;
    double of_a = set_lever(&row->levers[0], vec3_negate(levers[0].linear), vec3_negate(levers[0].angular),
                            velocities && slots[0] != NO_ID ? &velocities[slots[0]] : NULL);
    double of_b =
        set_lever(&row->levers[1], levers[1].linear, levers[1].angular, velocities ? &velocities[slots[1]] : NULL);
    row->shortfall = (double)speed - of_a - of_b;
    row->impulse = source.own ? *source.own : 0;
    row->lower = -INFINITY;
    row->upper = INFINITY;
    row->share = VEC3_ZERO;
    row->is_slack = row->is_angular = row->is_strict = false;
    row->change = row->slope = 0;
    return row;
}

// The levers of an impulse along a direction at two arms, and of one about an axis.
static inline void levers_along(SolverVelocity levers[2], Vec3 direction, Vec3 arm_a, Vec3 arm_b) {
    levers[0] = (SolverVelocity){.linear = direction, .angular = vec3_cross(arm_a, direction)};
    levers[1] = (SolverVelocity){.linear = direction, .angular = vec3_cross(arm_b, direction)};
}

static inline void levers_about(SolverVelocity levers[2], Vec3 axis) {
    levers[0] = levers[1] = (SolverVelocity){.angular = axis};
}

static inline void velocity_add_scaled(SolverVelocity *sum, SolverVelocity change, float factor) {
    sum->linear = vec3_add_scaled(sum->linear, change.linear, factor);
    sum->angular = vec3_add_scaled(sum->angular, change.angular, factor);
}

// correct.c

// Solves the region that was last grown. False if it is too dense.
bool correct_region(DirectSolver *direct, SolverPass pass);

// strained.c

// Corrects the region round each patch that the last iteration marked.
void strained_correct(DirectSolver *direct, SolverPass pass);

// joint_rows.c

typedef enum {
    JOINT_ROWS_PUSH,
    JOINT_ROWS_RELAX,
    JOINT_ROWS_NUDGE,  // close what is left of a large error, by moving the bodies
    JOINT_ROWS_STRIKE, // pass a bounce on
} JointRowsUse;

// Adds a joint's link. Returns whether its error is more than pushing should close.
bool joint_rows_add(DirectSolver *direct, int32_t member, JointRowsUse use);
// Whether the answer loads a joint so much more than its rows were made for that they should be made again.
bool joint_rows_are_outgrown(const DirectSolver *direct, const JointSource *joint);

// gear_row.c

// The last link's row, but for its weight. `is_kept` says that its answer goes back to the gear.
DirectRow *gear_row_add(DirectSolver *direct, int32_t member, const JointView *view, const SolverVelocity *velocities,
                        float speed, bool is_kept);

// contact_rows.c

void contact_rows_add(DirectSolver *direct, int32_t member, SolverPass pass);
// Only keeps a nudge from driving its bodies into each other.
void contact_rows_add_for_nudge(DirectSolver *direct, int32_t member);
// Once all are added: bounds what the patches' rows may push with.
void contact_rows_bound(DirectSolver *direct);
