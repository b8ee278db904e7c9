// LANE_COUNT patches of one kind, as the contact kernels hold them: a head, B's side, A's side unless A is static, and
// parts that only some need. Each part is as long as its number of points makes it, so a pass reads no spare bytes.
//
// Directions and lever arms are fixed for the step, and the separation follows the bodies' motion to first order, which
// is exact for a rolling ball. Friction acts once for the patch: a force at its middle, and a twist about its normal.
#pragma once

#include "core/dynamics/internal.h"
#include "core/dynamics/solver/kernels.h"
#include "core/dynamics/solver_gather.h"

#define UNROLLED _Pragma("GCC unroll 4")

// One body's part in a row: the lever arm crossed with the direction, and the spin that a unit impulse gives it.
typedef struct {
    WideVec3 lever, spin;
} RowEnd;

typedef struct {
    Lanes mass, inverse_mass, impulse;
    Lanes separation, first_separation; // now, and as the step began
} BatchPoint;

// What a point needs only if it is one of several.
typedef struct {
    Lanes twist_arm;         // its distance from the middle
    Lanes inverse_pivots[2]; // 1 / D in the two factorisations
} BatchMember;

typedef struct {
    WideVec3 tangents[2];
    Lanes surface_speeds[2], friction_impulses[2];
    Lanes friction_mass[3]; // a symmetric matrix
    Lanes friction;
    Lanes twist_mass, twist_impulse;
    Lanes total_impulse, approach_speed, drift_limit;
    WideVec3 normal;
    Lanes normal_inverse_mass; // of both bodies, without turning
    BatchPoint points[];
} BatchHead;

// The rows are the points', then the tangents', and then, for several points, the spin from a twist. A flat batch has
// one tangent and no twist, and keeps only the Z of each vector.
typedef struct {
    int32_t slots[LANE_COUNT];
    WideVec3 inverse_mass;
    Lanes rows[];
} BatchSide;

LANES_INLINE RowEnd side_row(const BatchSide *side, int32_t row, bool flat) {
    if (flat)
        return (RowEnd){{LANES_ZERO, LANES_ZERO, side->rows[2 * row]},
                        {LANES_ZERO, LANES_ZERO, side->rows[2 * row + 1]}};
    return ((const RowEnd *)side->rows)[row];
}

LANES_INLINE void side_set_row(BatchSide *side, int32_t row, bool flat, RowEnd end) {
    if (flat) {
        side->rows[2 * row] = end.lever.z;
        side->rows[2 * row + 1] = end.spin.z;
    } else {
        ((RowEnd *)side->rows)[row] = end;
    }
}

LANES_INLINE WideVec3 *side_twist_spin(BatchSide *side, int32_t point_count) {
    return (WideVec3 *)((RowEnd *)side->rows + point_count + 2);
}

// Of two vectors that, in a flat batch, lie along Z.
LANES_INLINE Lanes spin_dot(WideVec3 a, WideVec3 b, bool flat) {
    return flat ? a.z * b.z : wide_dot(a, b);
}

// How a patch's points act on each other, for solving them together. Pairs of points are numbered by pair_index.
typedef struct {
    Lanes coupling;   // the speed at one from a unit impulse at the other
    Lanes factors[2]; // below the diagonal of L, in an LDL factorisation for pushing and one for relaxing
} BatchPair;

// For k < i.
LANES_INLINE int32_t pair_index(int32_t i, int32_t k) {
    return i * (i - 1) / 2 + k;
}

typedef struct {
    WideSymmetric inverse_inertias[2];
    Lanes arm; // the torque that a unit of normal force can hold
    WideVec3 impulse;
} BatchRolling;

typedef struct {
    int32_t point_count;
    bool two_sided, flat, rolls, bounces;
    size_t sides[2], members, pairs, rolling, bounce_speeds, size; // offsets
} BatchLayout;

LANES_INLINE BatchLayout batch_layout(int32_t kind, bool bounces) {
    BatchLayout layout = {.point_count = (kind & CONTACT_POINT_BITS) + 1,
                          .two_sided = kind & CONTACT_TWO_SIDED,
                          .flat = kind & CONTACT_FLAT,
                          .rolls = kind & CONTACT_ROLLING,
                          .bounces = bounces};
    size_t points = (size_t)layout.point_count;
    size_t side_size =
        sizeof(BatchSide) + (layout.flat ? (points + 1) * 2 * sizeof(Lanes)
                                         : (points + 2) * sizeof(RowEnd) + (points > 1 ? sizeof(WideVec3) : 0));
    layout.sides[1] = sizeof(BatchHead) + points * sizeof(BatchPoint);
    layout.sides[0] = layout.sides[1] + (layout.two_sided ? side_size : 0);
    layout.members = layout.sides[0] + side_size;
    layout.pairs = layout.members + (points > 1 ? points * sizeof(BatchMember) : 0);
    layout.rolling = layout.pairs + points * (points - 1) / 2 * sizeof(BatchPair);
    layout.bounce_speeds = layout.rolling + (layout.rolls ? sizeof(BatchRolling) : 0);
    layout.size = layout.bounce_speeds + (bounces ? points * sizeof(Lanes) : 0);
    return layout;
}

// The parts of one batch. Those that its layout lacks must not be read; a static A's side is B's again.
typedef struct {
    BatchHead *head;
    BatchSide *a, *b;
    BatchMember *members;
    BatchPair *pairs;
    BatchRolling *rolling;
    Lanes *bounce_speeds; // for each point: its speed of approach, and later the least at which it may part
} ContactBatch;

LANES_INLINE ContactBatch batch_at(const GroupSolver *solver, const SolverBlock *block, BatchLayout layout,
                                   int32_t index) {
    char *start = (char *)solver->plan->memory + block->offset + (size_t)index * layout.size;
    return (ContactBatch){(void *)start,
                          (void *)(start + layout.sides[0]),
                          (void *)(start + layout.sides[1]),
                          (void *)(start + layout.members),
                          (void *)(start + layout.pairs),
                          (void *)(start + layout.rolling),
                          (void *)(start + layout.bounce_speeds)};
}

// The records behind a batch's lanes.
typedef struct {
    ContactLink *links[LANE_COUNT];
    void *patches[LANE_COUNT];
    const void *contacts[LANE_COUNT];
} BatchRecords;

LANES_INLINE BatchRecords batch_records(const GroupSolver *solver, const SolverContact *items) {
    const World *world = solver->context.world;
    BatchRecords records;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        records.links[lane] = &solver->islands->contacts.items[items[lane].link];
        records.patches[lane] = world_patch(world, items[lane].patch);
        records.contacts[lane] = world_contact(world, items[lane].contact);
    }
    return records;
}

LANES_INLINE const SolverContact *batch_items(const GroupSolver *solver, const SolverBlock *block, int32_t index) {
    return solver->plan->contacts.items + block->first_item + index * LANE_COUNT;
}

// Patches and contacts lie all over memory, and waiting for them would take longer than the arithmetic.
LANES_INLINE void batch_prefetch(const GroupSolver *solver, const SolverContact *items, SolverPass pass,
                                 int32_t point_count) {
    enum { AHEAD = 16 };
    const World *world = solver->context.world;
    if (solver->plan->contacts.items + solver->plan->contacts.count - items < AHEAD + LANE_COUNT)
        return;
    for (const SolverContact *item = items + AHEAD; item < items + AHEAD + LANE_COUNT; item++) {
        if (pass == PASS_PREPARE) {
            prefetch_record(world_patch(world, item->patch),
                            offsetof(Patch, points) + (size_t)point_count * sizeof(PatchPoint));
            prefetch_record(&world_contact(world, item->contact)->has_conveyor,
                            offsetof(Contact, pair_cache) - offsetof(Contact, has_conveyor));
        } else {
            prefetch_record(world_patch(world, item->patch), offsetof(Patch, normal));
            __builtin_prefetch(&solver->islands->contacts.items[item->link]);
        }
    }
}

// How fast a row opens, given both bodies' spins and the difference of their linear velocities along it.
LANES_INLINE Lanes row_speed(const ContactBatch *batch, BatchLayout layout, int32_t row, Lanes linear, WideVec3 spin_a,
                             WideVec3 spin_b) {
    Lanes turning = spin_dot(side_row(batch->b, row, layout.flat).lever, spin_b, layout.flat);
    if (layout.two_sided)
        turning -= spin_dot(side_row(batch->a, row, layout.flat).lever, spin_a, layout.flat);
    return linear + turning;
}

// The speed in one row from a unit impulse in another, from turning.
LANES_INLINE Lanes row_coupling(const ContactBatch *batch, BatchLayout layout, int32_t row, int32_t other) {
    bool flat = layout.flat;
    Lanes coupling = spin_dot(side_row(batch->b, row, flat).lever, side_row(batch->b, other, flat).spin, flat);
    if (layout.two_sided)
        coupling += spin_dot(side_row(batch->a, row, flat).lever, side_row(batch->a, other, flat).spin, flat);
    return coupling;
}

void LANES_NAME(contacts_prepare)(const GroupSolver *solver, const SolverBlock *block);
void LANES_NAME(contacts_store)(const GroupSolver *solver, SolverPass pass, const SolverBlock *block);
