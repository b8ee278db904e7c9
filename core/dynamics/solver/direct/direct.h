// What follows an iteration. Iterating passes a push on by one body at a time, and by no more than the lighter body's share, so
// it leaves chains stretched and light bodies squeezed. Those parts of a group are solved again here, exactly:
//
//   mechanisms, which are joints that form chains, trees and few loops, after every iteration;
//   the region round a contact that the iteration found strained;
//   the region round a hit that bounces, before the substep in which it falls.
//
// All of it goes in the order of the constraints' ids, so no result depends on lanes, threads or the packing of groups.
#pragma once

#include "core/dynamics/pair_key.h"
#include "core/dynamics/solver/direct/system.h"
#include "core/dynamics/solver/kernels.h"

// A joint or a patch of the group. They are numbered by rank, joints first.
typedef struct {
    int32_t block, place; // where its numbers are
    int32_t slots[2];     // NO_ID for a static body in a contact
    int32_t mechanism;    // NO_ID for a patch, or for a joint that is left to the iterations
    uint32_t visit;       // the last region that took it
    uint32_t pass;        // the last pass in which one did
    float warm_impulse;   // about its size when the substep began, or when a region first took it
    int32_t warm_substep; // that substep, from 1
    int32_t strikes;      // its bounces in this substep
    bool is_queued, is_gear;
    IndexSpan spare_lanes; // that repeat it, counted from its own
} Member;

// Each body's members, by rank.
typedef struct {
    IntArray starts, members;
} Adjacency;

typedef struct {
    int32_t first_joint;
    int32_t joint_count;
    bool is_closed;      // it has a loop, which may run through the world
    bool is_free;        // its island has no contacts
    float mass, inertia; // of all its bodies, about their common centre
} Mechanism;

typedef struct {
    uint32_t visit;
    int32_t index;      // in the system, while it is in the region
    float arms_squared; // the sum over its joints in a mechanism
    bool is_struck, is_in_mechanism;
    SolverVelocity expected; // to move with, as its joints' rows were made
    SolverVelocity deferred; // what bounces add once it has moved
    float deferred_energy;   // twice what that adds to its spin's, if it tumbles
} SlotState;

// Where a row's impulse is kept: lanes of its member's batch.
typedef struct {
    int32_t member;
    float *own;
    float *sum, sign;        // that counts it too, or NULL
    float *learnt, unlearnt; // a patch's point: what it learns, and what it leaves to its spring
} RowSource;

// A joint in the system, for what is done once the answer is known.
typedef struct {
    int32_t member, link, cap;
    bool is_bounded;   // it has no caps, and yields when its one row is at a bound
    float sway, force; // see add_steadying, and the impulse that the rows were made for
    int32_t *yields;
    float *peaks[2];
    Vec3 sums[2]; // its impulse and angular impulse
} JointSource;

// A patch that a bounce has pressed.
typedef struct {
    int32_t member;
    float impulse;
    Vec3 moment; // the impulse times where it acts, from the middle
} Rub;

// A region that the last push solved, and that the relax has to solve again.
typedef struct {
    int32_t seed;
    uint32_t visit;
    bool is_landing;
} SolvedBlock;

// Whether a region's patches ask to be eased apart.
typedef enum { EASING_NONE, EASING_ASKED, EASING_JAMMED } Easing;

// A thread's memory for all this. Only `run` means anything from one group to the next.
typedef struct DirectSolver {
    const struct GroupRun *run;
    bool out_of_memory;

    ARRAY(Member) members;
    Adjacency joints, contacts;
    bool has_contacts; // they are listed only when one is wanted
    ARRAY(Mechanism) mechanisms;
    ARRAY(SlotState) slots;
    uint32_t visit, pass;

    IntArray region_slots, region_members;
    float region_mass;
    int32_t most_bodies; // that a heap's region may reach on to
    Easing easing;
    bool is_landing; // it is a block that a body of like mass has landed on

    DirectSystem system;
    bool is_exact; // its last answer was
    ARRAY(RowSource) row_sources;
    ARRAY(JointSource) joint_sources;

    IdSet marked; // members
    KeyArray seeds;
    ARRAY(SolvedBlock) blocks;
    ARRAY(Rub) rubs;
    IntArray struck_slots;
} DirectSolver;

void direct_solver_free(DirectSolver *direct);

// Finds a planned group's mechanisms, and tells their joints. It comes before the joints are prepared.
void direct_begin(DirectSolver *direct, const struct GroupRun *run);
// After an iteration of PASS_PUSH or PASS_RELAX.
void direct_correct(DirectSolver *direct, SolverPass pass);
// After PASS_FIND_HITS: gives the bounces of the coming substep. The second is for once the bodies have moved.
void impacts_begin(DirectSolver *direct);
void impacts_end(DirectSolver *direct);
