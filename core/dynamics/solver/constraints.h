// The table of constraints. The planner and the passes know a type only by its row here.
//
// Joints and contacts are also known to the direct solver, and have lists of their own. Every other type is *linked*: as
// each step begins it says which of its constraints are awake and what bodies each acts on. The solver then puts those
// bodies in one island, gives them slots, colours the constraints so that none of a colour share a body, and calls the
// type's kernel for each pass of each substep.
#pragma once

#include "core/base/simd.h"
#include "core/dynamics/world.h"

// In the order in which an iteration takes them. The last has the last word.
typedef enum {
    CONSTRAINT_JOINT,
    // The linked types go here.
    CONSTRAINT_VEHICLE,
    CONSTRAINT_SOFT,
    CONSTRAINT_CONTACT,
    CONSTRAINT_FIRM_CONTACT, // with a body that cannot be pushed
    CONSTRAINT_TYPE_COUNT
} ConstraintType;

// A type's constraints are batched by kind, a number below this that means nothing to the solver.
enum { CONSTRAINT_KIND_LIMIT = 32 };

// What the solver does to constraints, in this order. All but the first and last repeat in each substep.
typedef enum {
    PASS_PREPARE,    // writes to no body, and may not read the deltas
    PASS_FIND_HITS,  // marks the patches that may bounce in the coming substep; only where something bounces
    PASS_WARM_START, // applies the last impulses again, once gravity has acted
    PASS_PUSH,       // solves with the bias that undoes overlap and error; the bodies then move
    PASS_RELAX,      // solves without it, which takes back the speed that it added; friction too
    PASS_STORE,      // writes to no body
} SolverPass;

struct GroupSolver;
struct SolverBlock;

// For one SIMD path.
typedef struct {
    size_t (*batch_size)(int32_t kind); // the memory that the solver keeps for a batch through the step
    // Blocks of one colour may run at once on other threads. PASS_PUSH and PASS_RELAX may be repeated: see is_repeat.
    void (*run)(const struct GroupSolver *solver, SolverPass pass, const struct SolverBlock *block);
} ConstraintKernels;

typedef struct {
    const ConstraintKernels *(*kernels)(SimdPath path);
    bool is_scalar; // a batch is one constraint, and not one for each lane

    // For a linked type. Calls constraint_link for each of its constraints that is awake, in an order that depends
    // only on the world's state. False without memory.
    bool (*link_all)(World *world);
    // Its island is falling asleep. May be NULL.
    void (*fall_asleep)(World *world, int32_t id);
} ConstraintClass;

extern const ConstraintClass constraint_classes[CONSTRAINT_TYPE_COUNT];

// A constraint of a linked type, for one step.
typedef struct {
    ConstraintType type;
    int32_t id, kind;
    int32_t end_count; // its bodies, which may be none
    int32_t work;      // in patches' worth, for sharing islands among threads
    bool is_restless;  // keeps its island awake; its kernel may set this as late as PASS_STORE
    int32_t first_end; // set by constraint_link
} ConstraintLink;

// A body may be named twice. One that is NO_ID, static, kinematic or asleep gets a slot of its own with no inverse mass.
// False without memory.
bool constraint_link(World *world, ConstraintLink link, const int32_t *bodies);

static inline bool constraint_is_contact(ConstraintType type) {
    return type == CONSTRAINT_CONTACT || type == CONSTRAINT_FIRM_CONTACT;
}
