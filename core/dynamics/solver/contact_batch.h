// LANE_COUNT patches of one kind, as the contact kernels hold them: a head, B's side, A's side unless A is static, and
// parts that only some need. Each part is as long as its number of points makes it, so a pass reads no spare bytes.
//
// Directions and lever arms are fixed for the step, and the separation follows the bodies' motion to first order, which
// is exact for a rolling ball. Friction acts once for the patch: a force at its middle, and a twist about its normal.
//
// Arms, spins and torques are worked in the patch's own axes: x and y along the tangents, and z along the normal. A side
// is then the same few numbers however many points there are. In a flat batch y is the world's Z, and the only axis of
// turning.
#pragma once

#include "core/dynamics/internal.h"
#include "core/dynamics/solver/kernels.h"
#include "core/dynamics/solver_gather.h"

#define UNROLLED _Pragma("GCC unroll 4")

typedef struct {
    Lanes mass, inverse_mass, impulse;
    Lanes learnt;                       // the part of the impulse that it bears without giving way
    Lanes separation, first_separation; // now, and as the step began
} BatchPoint;

// What a point needs only if it is one of several.
typedef struct {
    Lanes x, y;              // from the middle
    Lanes twist_arm;         // the length of that, or less if the patch rolls
    Lanes inverse_pivots[2]; // 1 / D in the two factorisations
} BatchMember;

typedef struct {
    WideVec3 tangents[2];
    Lanes surface_speeds[2], friction_impulses[2];
    Lanes friction_mass[3]; // a symmetric matrix
    WideSymmetric sliding;  // the slips along the tangents and about the normal, from unit impulses on them
    Lanes friction, restitution;
    Lanes twist_mass, twist_impulse;
    Lanes total_impulse, approach_speed, drift_limit;
    Lanes unrest;                         // the square of how fast it slid and rolled as the step began
    Lanes strained_impulse, calm_impulse; // it is marked above the first, while it changes by more than the second
    WideVec3 normal;
    Lanes normal_inverse_mass; // of both bodies, without turning
    BatchPoint points[];
} BatchHead;

typedef struct {
    int32_t slots[LANE_COUNT];
    WideVec3 inverse_mass;
    WideVec3 arm; // from the centre of mass to the middle of the patch
    union {
        WideVec3 spins[3]; // in the world, from a unit of torque about each of the patch's axes
        Lanes flat_spin;   // a flat side ends with this
    };
} BatchSide;

// How a patch's points act on each other, for solving them together. Pairs of points are numbered by pair_index.
typedef struct {
    Lanes coupling;   // the speed at one from a unit impulse at the other
    Lanes factors[2]; // below the diagonal of L, in an LDL factorisation for pushing and one for relaxing
} BatchPair;

// For k < i.
LANES_INLINE int32_t pair_index(int32_t i, int32_t k) {
    return i * (i - 1) / 2 + k;
}

// What only a patch with a moving A needs.
typedef struct {
    Lanes curving[3];  // is added to the surface speeds and the rise in each substep; see prepare_curving
    Lanes rise, risen; // is added to the speed at which its points open, and has been to their separations
} BatchCarrier;

typedef struct {
    WideSymmetric inverse_inertias[2];
    Lanes arm; // the torque that a unit of normal force can hold
    WideVec3 impulse;
} BatchRolling;

typedef struct {
    int32_t point_count;
    bool two_sided, flat, rolls;
    size_t sides[2], carrier, members, pairs, rolling, size; // offsets
} BatchLayout;

LANES_INLINE BatchLayout batch_layout(int32_t kind, bool rolls) {
    BatchLayout layout = {.point_count = (kind & CONTACT_POINT_BITS) + 1,
                          .two_sided = kind & CONTACT_TWO_SIDED,
                          .flat = kind & CONTACT_FLAT,
                          .rolls = rolls};
    size_t points = (size_t)layout.point_count;
    size_t side_size = layout.flat ? offsetof(BatchSide, flat_spin) + sizeof(Lanes) : sizeof(BatchSide);
    layout.sides[1] = sizeof(BatchHead) + points * sizeof(BatchPoint);
    layout.sides[0] = layout.sides[1] + (layout.two_sided ? side_size : 0);
    layout.carrier = layout.sides[0] + side_size;
    layout.members = layout.carrier + (layout.two_sided ? sizeof(BatchCarrier) : 0);
    layout.pairs = layout.members + (points > 1 ? points * sizeof(BatchMember) : 0);
    layout.rolling = layout.pairs + points * (points - 1) / 2 * sizeof(BatchPair);
    layout.size = layout.rolling + (layout.rolls ? sizeof(BatchRolling) : 0);
    return layout;
}

// The parts of one batch. Those that its layout lacks must not be read; a static A's side is B's again.
typedef struct {
    BatchHead *head;
    BatchSide *a, *b;
    BatchCarrier *carrier;
    BatchMember *members;
    BatchPair *pairs;
    BatchRolling *rolling;
} ContactBatch;

LANES_INLINE ContactBatch batch_at(const GroupSolver *solver, const SolverBlock *block, BatchLayout layout,
                                   int32_t index) {
    char *start = (char *)solver->plan->memory + block->offset + (size_t)index * layout.size;
    return (ContactBatch){(void *)start,
                          (void *)(start + layout.sides[0]),
                          (void *)(start + layout.sides[1]),
                          (void *)(start + layout.carrier),
                          (void *)(start + layout.members),
                          (void *)(start + layout.pairs),
                          (void *)(start + layout.rolling)};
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

typedef enum { LINK_RECORDS, PATCH_RECORDS, CONTACT_RECORDS } RecordKind;

// Asks for the bytes from `start` to `end` of a later batch's records. They lie all over memory, and waiting for them
// would take longer than the arithmetic. Asking for too many at once waits as well.
LANES_INLINE void batch_prefetch(const GroupSolver *solver, const SolverContact *items, RecordKind kind, size_t start,
                                 size_t end) {
    enum { AHEAD = 16 };
    const World *world = solver->context.world;
    if (solver->plan->contacts.items + solver->plan->contacts.count - items < AHEAD + LANE_COUNT)
        return;
    for (const SolverContact *item = items + AHEAD; item < items + AHEAD + LANE_COUNT; item++) {
        const char *record = kind == LINK_RECORDS    ? (const char *)&solver->islands->contacts.items[item->link]
                             : kind == PATCH_RECORDS ? (const char *)world_patch(world, item->patch)
                                                     : (const char *)world_contact(world, item->contact);
        prefetch_record(record + start, end - start);
    }
}

// The batches of a group that needs no slicing are in a near cache already.
LANES_INLINE void batch_prefetch_next(const GroupSolver *solver, const ContactBatch *batch, BatchLayout layout) {
    if (group_is_sliced(solver->group))
        prefetch_record((const char *)batch->head + layout.size, layout.size);
}

LANES_INLINE WideVec3 in_patch_axes(const BatchHead *head, WideVec3 v, bool flat) {
    if (flat)
        return (WideVec3){v.y * head->normal.x - v.x * head->normal.y, LANES_ZERO,
                          v.x * head->normal.x + v.y * head->normal.y};
    return (WideVec3){wide_dot(v, head->tangents[0]), wide_dot(v, head->tangents[1]), wide_dot(v, head->normal)};
}

// How B moves against A, in the patch's axes. The compiler drops whatever is not read.
typedef struct {
    WideVec3 linear; // at the middle of the patch
    WideVec3 angular;
} PatchMotion;

LANES_INLINE PatchMotion turning_of(const BatchHead *head, const BatchSide *side, WideVec3 spin, bool flat) {
    if (flat)
        return (PatchMotion){{spin.z * side->arm.z, LANES_ZERO, -spin.z * side->arm.x},
                             {LANES_ZERO, spin.z, LANES_ZERO}};
    WideVec3 angular = in_patch_axes(head, spin, false);
    return (PatchMotion){wide_cross(angular, side->arm), angular};
}

// For velocities, or for travel and turn.
LANES_INLINE PatchMotion patch_motion(const ContactBatch *batch, BatchLayout layout, WideVelocity a, WideVelocity b) {
    PatchMotion motion = turning_of(batch->head, batch->b, b.angular, layout.flat);
    WideVec3 linear = b.linear;
    if (layout.two_sided) {
        PatchMotion other = turning_of(batch->head, batch->a, a.angular, layout.flat);
        motion = (PatchMotion){wide_sub(motion.linear, other.linear), wide_sub(motion.angular, other.angular)};
        linear = wide_sub(linear, a.linear);
    }
    motion.linear = wide_add(in_patch_axes(batch->head, linear, layout.flat), motion.linear);
    return motion;
}

// How fast a point opens.
LANES_INLINE Lanes point_speed(const ContactBatch *batch, BatchLayout layout, PatchMotion motion, int32_t i) {
    if (layout.point_count == 1)
        return motion.linear.z;
    Lanes speed = motion.linear.z - motion.angular.y * batch->members[i].x;
    return layout.flat ? speed : speed + motion.angular.x * batch->members[i].y;
}

// The impulse that a contact gives for each metre of overlap and kilogram.
static inline float spring_rate(Softness soft) {
    return soft.bias_rate * soft.mass_scale / soft.impulse_scale;
}

// The speed at which each metre of overlap is undone.
static inline float parting_rate(Softness soft) {
    return max_float(soft.bias_rate, LEAST_PARTING_RATE);
}

// The speed that a point concedes for each unit of impulse beyond what it has learnt.
LANES_INLINE Lanes point_give(const BatchPoint *point, Softness soft) {
    return point->inverse_mass * (soft.impulse_scale / soft.mass_scale);
}

// What a point asks for: to gain `shortfall` of speed, which takes `mass` of impulse for each unit.
typedef struct {
    Lanes shortfall, mass;
    Lanes give;   // 0 unless it overlaps
    Lanes excess; // the speed at which it should be nudged apart besides
} PointNeed;

// A point that is still apart may close its gap in this substep, and no more. One that overlaps is a damped spring,
//     speed = bias_rate * overlap - give * (impulse - learnt),
// but pushing gives it no more than a crawl, and the rest of that is left to nudging. Relaxing only stops it, and leaves
// alone a gap that nothing presses on: that hit belongs to the next substep.
LANES_INLINE PointNeed point_need(const GroupSolver *solver, const BatchPoint *point, Lanes speed, SolverPass pass,
                                  Softness soft) {
    Lanes closing = point->separation * solver->context.inverse_substep;
    LaneMask is_apart = lanes_greater(point->separation, LANES_ZERO);
    if (pass != PASS_PUSH) {
        Lanes shortfall = -lanes_max(closing, LANES_ZERO) - speed;
        LaneMask is_idle = is_apart & lanes_equal(point->impulse, LANES_ZERO);
        return (PointNeed){lanes_select(is_idle, lanes_min(shortfall, LANES_ZERO), shortfall), point->mass, LANES_ZERO,
                           LANES_ZERO};
    }
    Lanes give = lanes_keep(~is_apart, point_give(point, soft));
    Lanes pushing = -point->separation * soft.bias_rate;
    Lanes wanted = pushing - give * (point->impulse - point->learnt);
    // The heavy damping is for creep. A hit would rebound from it, and an overlap would be slow to come undone.
    Lanes beyond =
        lanes_max(lanes_min(wanted, pushing) - CREEP_SPEED, LANES_ZERO) + lanes_min(wanted + CREEP_SPEED, LANES_ZERO);
    Lanes haste = beyond * (parting_rate(soft) / soft.bias_rate - 1);
    Lanes given = lanes_min(wanted + haste, lanes_splat(GREATEST_PUSH_SPEED));
    Lanes excess = lanes_min(lanes_min(wanted, pushing) + haste, lanes_splat(GREATEST_NUDGE_SPEED)) -
                   lanes_max(speed, lanes_splat(GREATEST_PUSH_SPEED));
    return (PointNeed){lanes_select(is_apart, -closing, given) - speed,
                       lanes_select(is_apart, point->mass, point->mass * soft.mass_scale), give, excess};
}

void LANES_NAME(contacts_prepare)(const GroupSolver *solver, const SolverBlock *block);
void LANES_NAME(contacts_store)(const GroupSolver *solver, const SolverBlock *block);
void LANES_NAME(contacts_view)(const GroupSolver *solver, const SolverBlock *block, int32_t place, SolverPass pass,
                               ContactView *view);
