// Turns patches into batches for the solver.

#include "core/dynamics/solver/contact_batch.h"

// A row whose inverse mass is below this share of the bodies' own is held by locks, and is left out.
#define LOCKED_SHARE 1e-6f
#define RIGID_PADDING 1.003f

_Static_assert(offsetof(Contact, drift_limit) == offsetof(Contact, center_offset) + sizeof(Vec3) &&
                   offsetof(Contact, rolling_resistance) == offsetof(Contact, friction) + 2 * sizeof(float),
               "these are gathered together");

typedef struct {
    WideMass mass;
    WideVelocity velocity;
    WideVec3 center;
    WideVec3 turn; // since the manifold was made, as a rotation vector
} PreparedBody;

typedef struct {
    BatchLayout layout;
    ContactBatch batch;
    PreparedBody a, b;
    WideVec3 offset; // from A's centre to B's, when the manifold was made
    Lanes least_inverse_mass;
} Preparation;

LANES_INLINE LaneQuad gather_patch(const BatchRecords *records, size_t offset) {
    return lanes_gather((const void *const *)records->patches, offset);
}

LANES_INLINE void prepare_side(const GroupSolver *solver, const SolverContact *items, const BatchRecords *records,
                               int32_t side, BatchSide *batch, PreparedBody *body) {
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        batch->slots[lane] = items[lane].slots[side];
    WidePose start = solver_gather_start(solver->context.bodies, batch->slots);
    body->mass = solver_gather_mass(solver->context.bodies, batch->slots);
    body->velocity = solver_gather_velocity(solver->context.velocities, batch->slots);
    body->center = start.position;
    WideQuat then = lanes_gather(records->contacts, offsetof(Contact, rotations) + (size_t)side * sizeof(Quat));
    WideQuat turn = wide_quat_mul(start.rotation, wide_quat_conjugate(then));
    body->turn = wide_scale(wide_from_quad(turn), lanes_flip_sign(lanes_splat(2), turn.w));
    batch->inverse_mass = body->mass.inverse_mass;
}

LANES_INLINE void prepare_static_side(const World *world, const BatchRecords *records, PreparedBody *body) {
    const void *bodies[LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        bodies[lane] = world_body(world, records->links[lane]->bodies[0]);
    *body = (PreparedBody){.center = wide_from_quad(lanes_gather(bodies, offsetof(Body, center)))};
}

LANES_INLINE RowEnd row_end(WideVec3 arm, WideVec3 direction, WideSymmetric inverse_inertia, bool flat) {
    WideVec3 lever = wide_cross(arm, direction);
    return (RowEnd){lever, flat ? wide_scale(lever, inverse_inertia.zz) : wide_symmetric_apply(inverse_inertia, lever)};
}

// Returns the row's inverse mass from turning.
LANES_INLINE Lanes prepare_row(const Preparation *p, int32_t row, WideVec3 anchor, WideVec3 direction) {
    bool flat = p->layout.flat;
    side_set_row(p->batch.b, row, flat, row_end(anchor, direction, p->b.mass.inverse_inertia, flat));
    if (p->layout.two_sided)
        side_set_row(p->batch.a, row, flat,
                     row_end(wide_add(anchor, p->offset), direction, p->a.mass.inverse_inertia, flat));
    return row_coupling(&p->batch, p->layout, row, row);
}

// Returns the middle of the patch, where friction acts. Points count for less the farther they are from touching.
LANES_INLINE WideVec3 prepare_points(const Preparation *p, const BatchRecords *records, Lanes substep) {
    BatchHead *head = p->batch.head;

    Lanes drift = wide_dot(wide_sub(wide_sub(p->b.center, p->a.center), p->offset), head->normal);
    Lanes opening = wide_dot(wide_sub(p->b.velocity.linear, p->a.velocity.linear), head->normal);
    LaneQuad quad = gather_patch(records, offsetof(Patch, forces));
    Lanes forces[MANIFOLD_MAX_POINTS] = {quad.x, quad.y, quad.z, quad.w}, total_weight = LANES_ZERO;
    WideVec3 anchors[MANIFOLD_MAX_POINTS], middle = WIDE_ZERO;
    head->approach_speed = LANES_ZERO;
    for (int32_t i = 0; i < p->layout.point_count; i++) {
        LaneQuad source = gather_patch(records, offsetof(Patch, points) + (size_t)i * sizeof(PatchPoint));
        BatchPoint *point = &head->points[i];

        anchors[i] = wide_from_quad(source);
        Lanes inverse_mass = head->normal_inverse_mass + prepare_row(p, i, anchors[i], head->normal);
        point->inverse_mass = inverse_mass;
        point->mass = lanes_inverse_above(inverse_mass, p->least_inverse_mass);
        point->impulse = lanes_keep(lanes_greater(point->mass, LANES_ZERO), forces[i] * substep);
        point->separation = source.w + row_speed(&p->batch, p->layout, i, drift, p->a.turn, p->b.turn);
        point->first_separation = point->separation;
        Lanes approach = -row_speed(&p->batch, p->layout, i, opening, p->a.velocity.angular, p->b.velocity.angular);
        head->approach_speed = lanes_max(approach, head->approach_speed);
        if (p->layout.bounces)
            p->batch.bounce_speeds[i] = approach;
        if (p->layout.point_count == 1)
            return anchors[0];
        Lanes weight = lanes_clamp(1.5f - point->separation * (1 / TOUCH_END_GAP), lanes_splat(1e-3f), lanes_splat(1));
        middle = wide_add_scaled(middle, anchors[i], weight);
        total_weight += weight;
    }
    middle = wide_scale(middle, 1.0f / total_weight);
    for (int32_t i = 0; i < p->layout.point_count && !p->layout.flat; i++)
        p->batch.members[i].twist_arm = wide_length(wide_sub(anchors[i], middle));
    return middle;
}

// Factorises the points' couplings, with the diagonal multiplied by `padding`. Four points on a face have only three
// motions between them, so some padding is needed for there to be an inverse.
LANES_INLINE void factorise(const Preparation *p, int32_t count, int32_t which, float padding) {
    Lanes pivots[MANIFOLD_MAX_POINTS];
    UNROLLED for (int32_t i = 0; i < count; i++) {
        BatchPair *row = &p->batch.pairs[pair_index(i, 0)];
        pivots[i] = p->batch.head->points[i].inverse_mass * padding;
        UNROLLED for (int32_t k = 0; k < i; k++) {
            Lanes rest = row[k].coupling;
            UNROLLED for (int32_t j = 0; j < k; j++) rest -=
                row[j].factors[which] * p->batch.pairs[pair_index(k, j)].factors[which] * pivots[j];
            row[k].factors[which] = rest * p->batch.members[k].inverse_pivots[which];
            pivots[i] -= row[k].factors[which] * rest;
        }
        p->batch.members[i].inverse_pivots[which] = lanes_inverse_above(pivots[i], p->least_inverse_mass);
    }
}

LANES_INLINE void prepare_pairs(const Preparation *p, Softness soft) {
    for (int32_t i = 1; i < p->layout.point_count; i++)
        for (int32_t k = 0; k < i; k++)
            p->batch.pairs[pair_index(i, k)].coupling =
                p->batch.head->normal_inverse_mass + row_coupling(&p->batch, p->layout, i, k);
    factorise(p, p->layout.point_count, 0, 1 / soft.mass_scale);
    factorise(p, p->layout.point_count, 1, RIGID_PADDING);
}

// The inverse of a symmetric 2x2 matrix, or its pseudo-inverse where locks leave one direction or none.
LANES_INLINE void invert_friction(Lanes first, Lanes cross, Lanes second, Lanes least, Lanes inverse[3]) {
    Lanes scale = lanes_inverse_above(first + second, least);
    first *= scale;
    cross *= scale;
    second *= scale;
    Lanes determinant = first * second - cross * cross;
    LaneMask is_regular = lanes_greater(determinant, lanes_splat(1e-5f));
    scale = lanes_select(is_regular, scale / determinant, scale);
    inverse[0] = lanes_select(is_regular, second, first) * scale;
    inverse[1] = lanes_select(is_regular, -cross, cross) * scale;
    inverse[2] = lanes_select(is_regular, first, second) * scale;
}

// An orthonormal basis without a square root (Duff and others, "Building an Orthonormal Basis, Revisited").
LANES_INLINE void find_tangents(WideVec3 normal, WideVec3 tangents[2]) {
    Lanes sign = lanes_flip_sign(lanes_splat(1), normal.z), factor = -1.0f / (sign + normal.z);
    Lanes product = normal.x * normal.y * factor;
    tangents[0] = (WideVec3){1.0f + sign * normal.x * normal.x * factor, sign * product, -sign * normal.x};
    tangents[1] = (WideVec3){product, sign + normal.y * normal.y * factor, -normal.y};
}

// Returns the tangent's inverse mass.
LANES_INLINE Lanes prepare_tangent(const Preparation *p, int32_t i, WideVec3 middle, WideVec3 inverse_mass) {
    WideVec3 tangent = p->batch.head->tangents[i];
    return wide_dot(tangent, wide_mul(inverse_mass, tangent)) +
           prepare_row(p, p->layout.point_count + i, middle, tangent);
}

LANES_INLINE void prepare_friction(const Preparation *p, WideVec3 middle, WideVec3 impulse) {
    BatchHead *head = p->batch.head;
    WideVec3 inverse_mass = wide_add(p->a.mass.inverse_mass, p->b.mass.inverse_mass);
    if (p->layout.flat) {
        head->tangents[0] = (WideVec3){-head->normal.y, head->normal.x, LANES_ZERO};
        head->tangents[1] = WIDE_ZERO;
        head->friction_mass[0] =
            lanes_inverse_above(prepare_tangent(p, 0, middle, inverse_mass), p->least_inverse_mass);
        head->twist_impulse = LANES_ZERO;
    } else {
        find_tangents(head->normal, head->tangents);
        Lanes first = prepare_tangent(p, 0, middle, inverse_mass), second = prepare_tangent(p, 1, middle, inverse_mass);
        Lanes cross = wide_dot(head->tangents[0], wide_mul(inverse_mass, head->tangents[1])) +
                      row_coupling(&p->batch, p->layout, p->layout.point_count, p->layout.point_count + 1);
        invert_friction(first, cross, second, p->least_inverse_mass, head->friction_mass);
    }
    for (int32_t i = 0; i < 2; i++) {
        head->friction_impulses[i] = wide_dot(impulse, head->tangents[i]);
        head->surface_speeds[i] = LANES_ZERO;
    }
}

LANES_INLINE Lanes trace_of(WideSymmetric m) {
    return m.xx + m.yy + m.zz;
}

LANES_INLINE void prepare_twist(const Preparation *p, WideVec3 impulse) {
    BatchHead *head = p->batch.head;
    WideVec3 *spin_a = side_twist_spin(p->batch.a, p->layout.point_count),
             *spin_b = side_twist_spin(p->batch.b, p->layout.point_count);
    *spin_b = wide_symmetric_apply(p->b.mass.inverse_inertia, head->normal);
    Lanes inverse_mass = wide_dot(head->normal, *spin_b), scale = trace_of(p->b.mass.inverse_inertia);
    if (p->layout.two_sided) {
        *spin_a = wide_symmetric_apply(p->a.mass.inverse_inertia, head->normal);
        inverse_mass += wide_dot(head->normal, *spin_a);
        scale += trace_of(p->a.mass.inverse_inertia);
    }
    head->twist_mass = lanes_inverse_above(inverse_mass, scale * LOCKED_SHARE);
    head->twist_impulse = wide_dot(impulse, head->normal);
}

LANES_INLINE void prepare_rolling(const Preparation *p, WideVec3 middle, Lanes resistance, bool firm,
                                  WideVec3 impulse) {
    const BatchHead *head = p->batch.head;
    Lanes radius = lanes_abs(wide_dot(middle, head->normal));
    if (!firm)
        radius = lanes_min(radius, lanes_abs(wide_dot(wide_add(middle, p->offset), head->normal)));
    if (p->layout.point_count > 1)
        impulse = wide_sub_scaled(impulse, head->normal, head->twist_impulse);
    *p->batch.rolling =
        (BatchRolling){{p->a.mass.inverse_inertia, p->b.mass.inverse_inertia}, radius * resistance, impulse};
}

static void prepare_conveyors(const World *world, const BatchRecords *records, BatchHead *head) {
    for (int32_t lane = 0; lane < LANE_COUNT; lane++) {
        const Contact *contact = records->contacts[lane];
        if (!contact->has_conveyor)
            continue;
        Vec3 velocity = contact_conveyor_velocity(world, contact);
        for (int32_t i = 0; i < 2; i++)
            LANE(head->surface_speeds[i], lane) = vec3_dot(velocity, wide_lane(&head->tangents[i], lane));
    }
}

LANES_INLINE void prepare_batch(const GroupSolver *solver, const SolverBlock *block, BatchLayout layout,
                                int32_t index) {
    const SolverContact *items = batch_items(solver, block, index);
    batch_prefetch(solver, items, PASS_PREPARE, layout.point_count);
    BatchRecords records = batch_records(solver, items);
    Preparation p;
    p.layout = layout;
    p.batch = batch_at(solver, block, layout, index);
    BatchHead *head = p.batch.head;
    if (layout.two_sided)
        prepare_side(solver, items, &records, 0, p.batch.a, &p.a);
    else
        prepare_static_side(solver->context.world, &records, &p.a);
    prepare_side(solver, items, &records, 1, p.batch.b, &p.b);
    LaneQuad offset = lanes_gather(records.contacts, offsetof(Contact, center_offset));
    p.offset = wide_from_quad(offset);
    head->drift_limit = offset.w;
    WideVec3 inverse_mass = wide_add(p.a.mass.inverse_mass, p.b.mass.inverse_mass);
    p.least_inverse_mass = lanes_max((inverse_mass.x + inverse_mass.y + inverse_mass.z) * LOCKED_SHARE,
                                     lanes_splat(LOCKED_SHARE / GREATEST_MASS));
    LaneQuad surface = lanes_gather(records.contacts, offsetof(Contact, friction));
    Lanes substep = lanes_splat(solver->context.substep);
    head->normal = wide_from_quad(gather_patch(&records, offsetof(Patch, normal)));
    head->normal_inverse_mass = wide_dot(head->normal, wide_mul(inverse_mass, head->normal));
    head->friction = surface.x;
    head->total_impulse = LANES_ZERO;
    WideVec3 middle = prepare_points(&p, &records, substep);
    WideVec3 force = wide_from_quad(gather_patch(&records, offsetof(Patch, friction_force)));
    prepare_friction(&p, middle, wide_scale(force, substep));
    prepare_conveyors(solver->context.world, &records, head);
    if (layout.point_count == 1 && !layout.rolls)
        return;
    WideVec3 torque = wide_scale(wide_from_quad(gather_patch(&records, offsetof(Patch, friction_torque))), substep);
    if (layout.point_count > 1)
        prepare_pairs(&p, solver->softness[block->phase]);
    if (layout.point_count > 1 && !layout.flat)
        prepare_twist(&p, torque);
    if (layout.rolls)
        prepare_rolling(&p, middle, surface.z, block->phase == PHASE_FIRM_CONTACTS, torque);
}

LANES_INLINE void prepare_batches(const GroupSolver *solver, const SolverBlock *block, int32_t kind) {
    BatchLayout layout = batch_layout(kind, solver->group->bounces);
    for (int32_t i = 0; i < block->batch_count; i++)
        prepare_batch(solver, block, layout, i);
}

// The masks change nothing, and tell the compiler what it can leave out.
void LANES_NAME(contacts_prepare)(const GroupSolver *solver, const SolverBlock *block) {
    if (block->kind & CONTACT_FLAT)
        prepare_batches(solver, block, (block->kind & ~2) | CONTACT_FLAT);
    else
        prepare_batches(solver, block, block->kind & ~CONTACT_FLAT);
}
