// The solver's kernels for bodies and contacts, which are compiled once for each SIMD path.
#pragma once

#include "core/dynamics/solver/plan.h"

// What the solver does to constraints, in this order. Warm start, push and relax repeat in each substep.
typedef enum {
    PASS_PREPARE,
    PASS_WARM_START,  // applies the last impulses again
    PASS_PUSH,        // solves with the bias that undoes overlap and error
    PASS_RELAX,       // solves without it, which takes back the speed that it added; friction too
    PASS_RELAX_AGAIN, // for a further sweep
    PASS_STORE,
    PASS_AIM_BOUNCE,
    PASS_BOUNCE,
    PASS_STORE_BOUNCE,
} SolverPass;

// What it does to bodies.
typedef enum { BODIES_LOAD, BODIES_ACCELERATE, BODIES_MOVE } BodyPass;

// One group while it is being solved.
typedef struct {
    SolverContext context;
    const Islands *islands;
    const SolverGroup *group;
    const SolverPlan *plan;
    SolverBody *bodies;     // the same as the context's, for loading
    SolverVelocity *shifts; // by slot: the sums of each substep's travel and turn
    void *body_batches;
    int32_t substep_number;
    Softness softness[PHASE_COUNT];
    float give_per_load; // how far a contact gives way at the usual stiffness, for each m/s² of force over mass
} GroupSolver;

typedef struct {
    size_t batch_size;
    // Over a range of batches, of LANE_COUNT slots each.
    void (*run)(const GroupSolver *solver, BodyPass pass, int32_t first, int32_t end);
} BodyKernels;

typedef struct {
    size_t (*batch_size)(int32_t kind, bool bounces);
    void (*run)(const GroupSolver *solver, SolverPass pass, const SolverBlock *block);
} ContactKernels;

SIMD_DECLARE(const BodyKernels, body_kernels);
SIMD_DECLARE(const ContactKernels, contact_kernels);

// What acts on a body in each substep.
typedef struct {
    Vec3 linear_gain; // of velocity
    float linear_retention;
    Vec3 angular_gain;
    float angular_retention;
    Quat principal_axes; // in the world, as the step began
    Vec3 inertia;        // any multiple of it; all 1 to leave out the gyroscopic effect
    float max_linear_speed;
    float max_angular_speed;
    float unused[3];
} BodyDrive;

// Fills a slot's SolverBody and velocity, and says what acts on it.
void solver_load_body(const GroupSolver *solver, int32_t slot, BodyDrive *drive);
// Shrinks the change from the `stopped` velocities to the present ones, in each island where it has added energy.
void solver_limit_rebound(const GroupSolver *solver, const SolverVelocity *stopped);
// Gives the body of a slot its new pose and velocity.
void solver_store_body(const GroupSolver *solver, int32_t slot);
