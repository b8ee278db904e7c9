// The solver's kernels for bodies and contacts, which are compiled once for each SIMD path.
#pragma once

#include "core/dynamics/solver/plan.h"

typedef struct Worker Worker;

// What the solver does to bodies.
typedef enum { BODIES_LOAD, BODIES_ACCELERATE, BODIES_MOVE } BodyPass;

// One group while it is being solved.
typedef struct GroupSolver {
    SolverContext context;
    const Islands *islands;
    const SolverGroup *group;
    const SolverPlan *plan;
    struct DirectSolver *direct; // NULL if the group is sliced
    SolverBody *bodies;          // the same as the context's, for loading
    SolverVelocity *shifts;      // by slot: the sums of each substep's travel and turn
    void *body_batches;
    int32_t substep_number;
    bool is_repeat;                           // of the last iteration
    Softness softness[CONSTRAINT_TYPE_COUNT]; // of the contacts
    float give_per_load;                      // see strain_give_per_load
} GroupSolver;

// For a linked type's kernel: the memory of a block's first batch.
static inline void *block_batches(const GroupSolver *solver, const SolverBlock *block) {
    return (char *)solver->plan->memory + block->offset;
}

// The constraint at a place in its block. Places after the last, up to a whole batch, repeat the first of that batch.
static inline ConstraintLink *block_link(const GroupSolver *solver, const SolverBlock *block, int32_t place) {
    return &solver->islands->links.items[solver->plan->links.items[block->first_item + place].link];
}

// The slots of its bodies, in the order in which it named them.
static inline const int32_t *block_slots(const GroupSolver *solver, const SolverBlock *block, int32_t place) {
    return solver->plan->link_slots.items + solver->plan->links.items[block->first_item + place].first_slot;
}

typedef struct {
    size_t batch_size;
    // Over a range of batches, of LANE_COUNT slots each.
    void (*run)(const GroupSolver *solver, BodyPass pass, int32_t first, int32_t end);
    // Gives the group's bodies their new poses, velocities and bounds. The range is of its list by id.
    void (*store)(const GroupSolver *solver, Worker *worker, int32_t first, int32_t end);
    // Keeps the next warm start from repeating this much of the change in a body's velocity.
    void (*discount)(const GroupSolver *solver, int32_t slot, SolverVelocity change);
    // How it has turned since the step began.
    Quat (*turn_of)(const GroupSolver *solver, int32_t slot);
} BodyKernels;

typedef struct {
    Vec3 offset; // from the middle
    float separation;
    float speed;    // that it asks for in this pass
    float easing;   // and besides, to get back to the depth at which it may rest
    float unlearnt; // the impulse that its spring gives, if it is no deeper than it may rest
    float *impulse, *learnt;
} ContactViewPoint;

// One patch of a batch as it stands, in world axes, for solving it together with others. Pointers are to its lane.
typedef struct {
    Vec3 normal, tangents[2];
    Vec3 arms[2]; // from each centre of mass to the middle
    float friction, restitution, twist_arm, surface_speeds[2];
    float unrest;                // the square of how fast it slid and rolled as the step began
    float *friction_impulses[3]; // along the tangents, and about the normal; NULL where it has none
    float *total_impulse, *approach_speed;
    int32_t point_count;
    ContactViewPoint points[MANIFOLD_MAX_POINTS];
} ContactView;

typedef struct {
    ConstraintKernels passes;
    void (*view)(const GroupSolver *solver, const SolverBlock *block, int32_t place, SolverPass pass,
                 ContactView *view);
} ContactKernels;

SIMD_DECLARE(const BodyKernels, body_kernels);
SIMD_DECLARE(const ContactKernels, contact_kernels);

// What acts on a body in each substep.
typedef struct {
    Vec3 linear_gain; // of velocity
    float linear_retention;
    Vec3 angular_gain;
    float angular_retention;
    bool shares_pushes; // with its mechanism, or with what a force presses it against
} BodyDrive;

// For a body with locks, joints, damping or forces: corrects its SolverBody and its drive, which were made for one without.
void solver_adjust_body(const GroupSolver *solver, int32_t slot, BodyDrive *drive);
