// Solves a set of bodies and constraint rows exactly, whatever their masses. It knows nothing of joints or contacts.
//
// A row has a lever on each of two bodies, and asks for a change of speed, its shortfall s. Its impulse changes by
//     d = w (s - J u),    held within its bounds,
// where u is the change of the bodies' velocities and w, its weight, is how stiff it is. With M u = Jᵀ d that gives
//     (M + Jᵀ W J) u = Jᵀ W s
// over the rows that are within their bounds. This matrix has a 6 by 6 block for each body and each linked pair, so a
// tree is factored in linear time (Baraff, "Linear-Time Dynamics using Lagrange Multipliers"), anchors to the world
// close no loops, and rows that repeat each other do no harm. Velocities are scaled by a square root of the inverse
// mass, which makes M the identity and a locked axis a column of zeros. Doubles carry the ratio of weights to masses.
#pragma once

#include "core/base/array.h"
#include "core/base/simd.h"
#include "core/dynamics/id_set.h"
#include "core/dynamics/solver_body.h"
#include "core/dynamics/tuning.h"

enum { FREEDOMS = 6 }; // linear, then angular

typedef struct {
    double of[FREEDOMS];
} Motion6;

typedef struct {
    Motion6 rows[FREEDOMS];
} Block6;

typedef struct {
    Vec3 inverse_mass;
    Symmetric3 inverse_inertia;

    double root_mass[3], root_xx, root_yx, root_zx, root_yy, root_zy, root_zz; // Cholesky factors of those two
    Motion6 change, step; // scaled by them: the answer so far, and the next move towards it

    int32_t first_edge, degree;
    int32_t place;                    // in the order of elimination, or NO_ID
    int32_t first_later, later_count; // its edges to bodies that come after it, in `later_edges`
} DirectBody;

// Two bodies that a link joins, or that elimination has.
typedef struct {
    int32_t bodies[2], next[2];
} DirectEdge;

// Rows that act on the same two bodies. A body that nothing can move is NO_ID.
typedef struct {
    int32_t bodies[2];
    int32_t first_row, row_count;
    int32_t edge; // or NO_ID
} DirectLink;

typedef struct {
    Motion6 levers[2];
    double shortfall, weight;
    double change;               // the answer
    float impulse, lower, upper; // so far, and the bounds on it
    Vec3 share;                  // what a unit of its impulse adds to its cap's sum
    bool is_angular;             // its levers have no linear part; it says which of a joint's two caps that is
    bool is_slack;               // a first guess: it stays as it is
    bool is_strict;              // the answer may hardly pass its bounds

    double unmet, slope; // the shortfall that is left, and what the step under way takes from that
    double pull;         // the change that its law gives for that shortfall,
    double stiffness;    // and how that grows with it
    double aim;          // the change that the whole of the step would give
} DirectRow;

// What a row does to two more bodies than its link's, as a gear's does to those that its wheels are mounted on. All four
// differ, or are NO_ID. The row has no cap.
typedef struct {
    int32_t link, row;
    int32_t bodies[2];
    Motion6 levers[2];
} DirectMounts;

// A bound on the length of a sum of rows: friction's cone, or the force or torque that breaks a joint.
typedef struct {
    int32_t link, first_row, row_count;
    bool is_angular; // only the rows that agree count
    bool is_strict;  // the answer may hardly pass it, however little speed that would give
    Vec3 sum;        // so far
    float radius;
    bool is_reached; // the answer

    // While it is reached it does not resist along its sum: a row of negative stiffness takes that away.
    Vec3 way;
    Motion6 levers[2];
    double stiffness;
} DirectCap;

typedef struct {
    const struct DirectKernels *kernels;
    ARRAY(DirectBody) bodies;
    ARRAY(DirectLink) links;
    ARRAY(DirectRow) rows;
    ARRAY(DirectCap) caps;
    ARRAY(DirectMounts) mounts;

    ARRAY(DirectEdge) edges;
    IntArray order, later_edges, pending;
    int64_t work;         // only ever grows: the rows of each round
    ARRAY(Block6) blocks; // the bodies', and then the edges'
} DirectSystem;

// Over the last link's rows from this one on. Its room must have been reserved.
static inline DirectCap *direct_add_cap(DirectSystem *system, int32_t first_row, Vec3 sum, float radius) {
    DirectCap *cap = &system->caps.items[system->caps.count++];
    cap->link = system->links.count - 1;
    cap->first_row = first_row;
    cap->row_count = system->rows.count - first_row;
    cap->is_angular = cap->is_strict = cap->is_reached = false;
    cap->sum = sum;
    cap->radius = radius;
    cap->stiffness = 0;
    return cap;
}

// The bodies of a row that has mounts are its link's and then those.
enum { MOUNTED_ENDS = 4 };

static inline int32_t direct_mounted_body(const DirectSystem *system, const DirectMounts *mounts, int32_t end) {
    return end < 2 ? system->links.items[mounts->link].bodies[end] : mounts->bodies[end - 2];
}

void direct_clear(DirectSystem *system);
void direct_free(DirectSystem *system);

typedef enum {
    DIRECT_DONE,
    DIRECT_UNSETTLED, // the rounds ran out: the answer is within the bounds and better than none, but not exact
    DIRECT_TOO_DENSE,
    DIRECT_NO_MEMORY
} DirectResult;

// A sheet has two edges for each body, and a ladder one and a half. Between them it is quicker to give up at once.
static inline bool direct_is_plainly_dense(int32_t body_count, int32_t edge_count) {
    return 4 * (int64_t)edge_count > 7 * (int64_t)body_count + 8 * DIRECT_MOST_NEIGHBOURS;
}

// Finds the order of elimination from the links alone.
DirectResult direct_order(DirectSystem *system);

// Orders the bodies, and sets each row's change of impulse and each body's of velocity. The levers are used up.
DirectResult direct_solve(DirectSystem *system);

// In place of solving: sets the bodies' changes from those that the rows have been given.
void direct_apply_changes(DirectSystem *system);

SolverVelocity direct_velocity_change(const DirectBody *body);

typedef struct DirectKernels {
    // Solves for the bodies' steps, with each row's pull and stiffness as they are.
    void (*find_steps)(DirectSystem *system);
} DirectKernels;

SIMD_DECLARE(const DirectKernels, direct_kernels);

// The edge between two bodies, or NO_ID.
int32_t direct_find_edge(const DirectSystem *system, int32_t a, int32_t b);

static inline int32_t direct_other_end(const DirectEdge *edge, int32_t body) {
    return edge->bodies[edge->bodies[0] == body];
}

static inline double motion6_dot(const Motion6 *a, const Motion6 *b) {
    return (a->of[0] * b->of[0] + a->of[2] * b->of[2] + a->of[4] * b->of[4]) +
           (a->of[1] * b->of[1] + a->of[3] * b->of[3] + a->of[5] * b->of[5]);
}

static inline void motion6_add_scaled(Motion6 *restrict sum, const Motion6 *restrict motion, double factor) {
#pragma GCC unroll 6
    for (int32_t i = 0; i < FREEDOMS; i++)
        sum->of[i] += motion->of[i] * factor;
}
