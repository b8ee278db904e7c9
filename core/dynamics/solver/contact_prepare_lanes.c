// Turns patches into batches for the solver.

#include "core/dynamics/solver/contact_batch.h"

_Static_assert(offsetof(Contact, drift_limit) == offsetof(Contact, center_offset) + sizeof(Vec3) &&
                   offsetof(Contact, rolling_resistance) == offsetof(Contact, friction) + 2 * sizeof(float),
               "these are gathered together");

typedef struct {
    WideMass mass;
    WideVelocity velocity;
    WideVec3 center;
    WideVec3 turn;         // since the manifold was made, as a rotation vector
    WideSymmetric turning; // the inverse inertia in the patch's axes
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

// The two slots, the alertness and the depth. Filling lanes one by one would wait for all the batch's earlier stores.
LANES_INLINE LaneQuad gather_items(const SolverContact *items) {
    const void *records[LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        records[lane] = &items[lane];
    return lanes_gather(records, offsetof(SolverContact, slots));
}

// From one rotation to another that is near it, as a rotation vector. The arcsine is by its series.
LANES_INLINE WideVec3 turn_since(WideQuat then, WideQuat now, bool flat) {
    WideQuat turn =
        flat ? (WideQuat){LANES_ZERO, LANES_ZERO, now.z * then.w - now.w * then.z, now.w * then.w + now.z * then.z}
             : wide_quat_mul(now, wide_quat_conjugate(then));
    Lanes squared = flat ? turn.z * turn.z : wide_dot(wide_from_quad(turn), wide_from_quad(turn));
    return wide_scale(wide_from_quad(turn), lanes_flip_sign(2.0f + squared * (1.0f / 3 + squared * 0.25f), turn.w));
}

LANES_INLINE void prepare_side(const GroupSolver *solver, const SolverContact *items, const BatchRecords *records,
                               int32_t side, bool flat, BatchSide *batch, PreparedBody *body) {
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        batch->slots[lane] = items[lane].slots[side];
    WidePose start = solver_gather_start(solver->context.bodies, batch->slots);
    body->mass = solver_gather_mass(solver->context.bodies, batch->slots);
    body->velocity = solver_gather_velocity(solver->context.velocities, batch->slots);
    body->center = start.position;
    WideQuat then = lanes_gather(records->contacts, offsetof(Contact, rotations) + (size_t)side * sizeof(Quat));
    body->turn = turn_since(then, start.rotation, flat);
    batch->inverse_mass = body->mass.inverse_mass;
}

LANES_INLINE void prepare_static_side(const World *world, const BatchRecords *records, PreparedBody *body) {
    const void *bodies[LANE_COUNT];
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        bodies[lane] = world_body(world, records->links[lane]->bodies[0]);
    *body = (PreparedBody){.center = wide_from_quad(lanes_gather(bodies, offsetof(Body, center)))};
}

// An orthonormal basis without a square root (Duff and others, "Building an Orthonormal Basis, Revisited").
LANES_INLINE void find_tangents(WideVec3 normal, WideVec3 tangents[2], bool flat) {
    if (flat) {
        tangents[0] = (WideVec3){-normal.y, normal.x, LANES_ZERO};
        tangents[1] = WIDE_ZERO;
        return;
    }
    Lanes sign = lanes_flip_sign(lanes_splat(1), normal.z), factor = -1.0f / (sign + normal.z);
    Lanes product = normal.x * normal.y * factor;
    tangents[0] = (WideVec3){1.0f + sign * normal.x * normal.x * factor, sign * product, -sign * normal.x};
    tangents[1] = (WideVec3){product, sign + normal.y * normal.y * factor, -normal.y};
}

LANES_INLINE void prepare_turning(const BatchHead *head, BatchSide *side, PreparedBody *body, WideVec3 arm, bool flat) {
    WideSymmetric inverse = body->mass.inverse_inertia;
    side->arm = in_patch_axes(head, arm, flat);
    if (flat) {
        side->flat_spin = inverse.zz;
        body->turning = (WideSymmetric){.yy = inverse.zz};
        return;
    }
    side->spins[0] = wide_symmetric_apply(inverse, head->tangents[0]);
    side->spins[1] = wide_symmetric_apply(inverse, head->tangents[1]);
    side->spins[2] = wide_symmetric_apply(inverse, head->normal);
    WideVec3 x = in_patch_axes(head, side->spins[0], false), y = in_patch_axes(head, side->spins[1], false);
    body->turning = (WideSymmetric){x.x, x.y, x.z, y.y, y.z, wide_dot(side->spins[2], head->normal)};
}

// Returns the middle of the patch, where friction acts. Points count for less the farther they were from touching,
// as in Box3D.
LANES_INLINE WideVec3 place_points(const Preparation *p, const BatchRecords *records) {
    BatchHead *head = p->batch.head;
    WideVec3 anchors[MANIFOLD_MAX_POINTS], middle = WIDE_ZERO;
    Lanes total_weight = LANES_ZERO;
    WideVec3 drift = wide_sub(wide_sub(p->b.center, p->a.center), p->offset);
    Lanes lift;
    WideVec3 slope, turn = wide_sub(p->b.turn, p->a.turn), normal = head->normal;
    if (p->layout.flat) {
        lift = (drift.x + p->a.turn.z * p->offset.y) * normal.x + (drift.y - p->a.turn.z * p->offset.x) * normal.y;
        slope = (WideVec3){normal.y * turn.z, -normal.x * turn.z, LANES_ZERO};
    } else {
        lift = wide_dot(wide_sub(drift, wide_cross(p->a.turn, p->offset)), normal);
        slope = wide_cross(normal, turn);
    }
    for (int32_t i = 0; i < p->layout.point_count; i++) {
        LaneQuad source = gather_patch(records, offsetof(Patch, points) + (size_t)i * sizeof(PatchPoint));
        anchors[i] = wide_from_quad(source);
        Lanes separation = source.w + (lift + wide_dot(slope, anchors[i]));
        head->points[i].separation = head->points[i].first_separation = separation;
        if (p->layout.point_count == 1)
            return anchors[0];
        Lanes weight =
            lanes_clamp(1.5f - separation * (1 / TOUCH_END_GAP), lanes_splat(LEAST_POINT_WEIGHT), lanes_splat(1));
        middle = wide_add_scaled(middle, anchors[i], weight);
        total_weight += weight;
    }
    middle = wide_scale(middle, 1.0f / total_weight);
    for (int32_t i = 0; i < p->layout.point_count; i++) {
        WideVec3 place = in_patch_axes(head, wide_sub(anchors[i], middle), p->layout.flat);
        p->batch.members[i].x = place.x;
        p->batch.members[i].y = place.y;
        if (!p->layout.flat)
            p->batch.members[i].twist_arm = lanes_sqrt(place.x * place.x + place.y * place.y);
    }
    return middle;
}

// A unit impulse along the normal at (x, y) has the torque t = (y, -x, 0), and moves another point at t' · I⁻¹ t.
LANES_INLINE Lanes side_coupling(const Preparation *p, const BatchSide *side, WideSymmetric turning, int32_t i,
                                 int32_t k) {
    Lanes xi = side->arm.x, yi = side->arm.y, xk = xi, yk = yi;
    if (p->layout.point_count > 1) {
        xi += p->batch.members[i].x;
        yi += p->batch.members[i].y;
        xk += p->batch.members[k].x;
        yk += p->batch.members[k].y;
    }
    if (p->layout.flat)
        return xi * turning.yy * xk;
    return yi * (turning.xx * yk - turning.xy * xk) + xi * (turning.yy * xk - turning.xy * yk);
}

// The speed at one point from a unit impulse at another.
LANES_INLINE Lanes point_coupling(const Preparation *p, int32_t i, int32_t k) {
    Lanes coupling = p->batch.head->normal_inverse_mass + side_coupling(p, p->batch.b, p->b.turning, i, k);
    return p->layout.two_sided ? coupling + side_coupling(p, p->batch.a, p->a.turning, i, k) : coupling;
}

LANES_INLINE void prepare_points(const Preparation *p, const BatchRecords *records, Lanes substep, Softness soft) {
    BatchHead *head = p->batch.head;
    PatchMotion motion = patch_motion(&p->batch, p->layout, p->a.velocity, p->b.velocity);
    LaneQuad quad = gather_patch(records, offsetof(Patch, forces));
    Lanes forces[MANIFOLD_MAX_POINTS] = {quad.x, quad.y, quad.z, quad.w};
    quad = gather_patch(records, offsetof(Patch, depths));
    Lanes depths[MANIFOLD_MAX_POINTS] = {quad.x, quad.y, quad.z, quad.w};
    head->approach_speed = LANES_ZERO;
    head->unrest = motion.linear.x * motion.linear.x + motion.linear.y * motion.linear.y +
                   wide_dot(motion.angular, motion.angular) * wide_dot(p->batch.b->arm, p->batch.b->arm);
    for (int32_t i = 0; i < p->layout.point_count; i++) {
        BatchPoint *point = &head->points[i];
        point->inverse_mass = point_coupling(p, i, i);
        point->mass = lanes_inverse_above(point->inverse_mass, p->least_inverse_mass);
        point->impulse = lanes_keep(lanes_greater(point->mass, LANES_ZERO), forces[i] * substep);
        // Whatever the stiffness now is, the point is in balance where it was before.
        point->learnt = point->impulse - depths[i] * point->mass * spring_rate(soft);
        Lanes approach = -point_speed(&p->batch, p->layout, motion, i);
        head->approach_speed = lanes_max(approach, head->approach_speed);
    }
    // New surface keeps coming into a patch that rolls, so it does not hold a twist as one that stands does (Kalker's
    // spin creep).
    if (p->layout.point_count > 1 && !p->layout.flat) {
        Lanes roll = lanes_sqrt(motion.angular.x * motion.angular.x + motion.angular.y * motion.angular.y);
        Lanes twist = lanes_abs(motion.angular.z) + STANDING_SPIN, share = twist / (twist + roll);
        for (int32_t i = 0; i < p->layout.point_count; i++)
            p->batch.members[i].twist_arm *= share;
    }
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
            p->batch.pairs[pair_index(i, k)].coupling = point_coupling(p, i, k);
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
    LaneMask is_regular = lanes_greater(determinant, lanes_splat(LOCKED_FRICTION_SHARE));
    scale = lanes_select(is_regular, scale / determinant, scale);
    inverse[0] = lanes_select(is_regular, second, first) * scale;
    inverse[1] = lanes_select(is_regular, -cross, cross) * scale;
    inverse[2] = lanes_select(is_regular, first, second) * scale;
}

// Adds what turning gives to the symmetric matrix of sliding speeds from unit impulses along the tangents: for
// tangents s and t, (arm × s) · I⁻¹ (arm × t).
LANES_INLINE void add_sliding(Lanes matrix[3], WideVec3 arm, WideSymmetric turning, bool flat) {
    if (flat) {
        matrix[0] += arm.z * turning.yy * arm.z;
        return;
    }
    WideVec3 spin = {turning.xy * arm.z - turning.xz * arm.y, turning.yy * arm.z - turning.yz * arm.y,
                     turning.yz * arm.z - turning.zz * arm.y};
    matrix[0] += spin.y * arm.z - spin.z * arm.y;
    matrix[1] += spin.z * arm.x - spin.x * arm.z;
    matrix[2] += (turning.zz * arm.x - turning.xz * arm.z) * arm.x - (turning.xz * arm.x - turning.xx * arm.z) * arm.z;
}

LANES_INLINE void prepare_friction(const Preparation *p, WideVec3 impulse) {
    BatchHead *head = p->batch.head;
    WideVec3 inverse_mass = wide_add(p->a.mass.inverse_mass, p->b.mass.inverse_mass);
    WideVec3 x = wide_mul(inverse_mass, head->tangents[0]), y = wide_mul(inverse_mass, head->tangents[1]);
    Lanes matrix[3] = {wide_dot(x, head->tangents[0]), wide_dot(x, head->tangents[1]), wide_dot(y, head->tangents[1])};
    add_sliding(matrix, p->batch.b->arm, p->b.turning, p->layout.flat);
    if (p->layout.two_sided)
        add_sliding(matrix, p->batch.a->arm, p->a.turning, p->layout.flat);
    if (p->layout.flat) {
        head->friction_mass[0] = lanes_inverse_above(matrix[0], p->least_inverse_mass);
    } else {
        head->sliding.xx = matrix[0];
        head->sliding.xy = matrix[1];
        head->sliding.yy = matrix[2];
        invert_friction(matrix[0], matrix[1], matrix[2], p->least_inverse_mass, head->friction_mass);
    }
    head->twist_impulse = LANES_ZERO;
    for (int32_t i = 0; i < 2; i++) {
        head->friction_impulses[i] = wide_dot(impulse, head->tangents[i]);
        head->surface_speeds[i] = LANES_ZERO;
    }
}

LANES_INLINE void prepare_twist(const Preparation *p, WideVec3 impulse) {
    BatchHead *head = p->batch.head;
    WideSymmetric turning = p->layout.two_sided ? wide_symmetric_add(p->a.turning, p->b.turning) : p->b.turning;
    head->twist_mass = lanes_inverse_above(turning.zz, (turning.xx + turning.yy + turning.zz) * LOCKED_CONTACT_SHARE);
    head->twist_impulse = wide_dot(impulse, head->normal);
    WideVec3 slip = wide_cross((WideVec3){p->b.turning.xz, p->b.turning.yz, p->b.turning.zz}, p->batch.b->arm);
    if (p->layout.two_sided)
        slip =
            wide_add(slip, wide_cross((WideVec3){p->a.turning.xz, p->a.turning.yz, p->a.turning.zz}, p->batch.a->arm));
    head->sliding.xz = slip.x;
    head->sliding.yz = slip.y;
    head->sliding.zz = turning.zz;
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

// Arms are fixed for the step, so friction alone would carry a crate along the tangent of a turntable, and it would creep
// off. The longer arm really moves with the other body, and at time t that adds -w × (vb - va) t to the slip. The spin w is
// the slower of the two, which is the carrier's whether the load rests or rolls. A substep's speed is that of its middle.
//
// For a patch that is made for the middle of the step, t counts from there, and the same goes for its normal. So a load that
// is whirled round by a drum is pressed on it all the way, and is not jolted onto a new tangent in each step.
LANES_INLINE void prepare_curving(const Preparation *p, Lanes substep, LaneMask is_midway, float substep_count) {
    BatchHead *head = p->batch.head;
    WideVec3 of_a = p->a.velocity.angular, of_b = p->b.velocity.angular;
    WideVec3 spin = wide_select(lanes_less(wide_dot(of_b, of_b), wide_dot(of_a, of_a)), of_b, of_a);
    spin = wide_keep(lanes_greater(wide_dot(spin, spin), lanes_splat(CARRYING_SPIN * CARRYING_SPIN)), spin);
    WideVec3 curving = wide_cross(wide_sub(p->b.velocity.linear, p->a.velocity.linear), wide_scale(spin, substep));
    BatchCarrier *carrier = p->batch.carrier;
    Lanes before = 0.5f + lanes_keep(is_midway, lanes_splat(substep_count / 2));
    for (int32_t i = 0; i < (p->layout.flat ? 1 : 2); i++) {
        carrier->curving[i] = wide_dot(curving, head->tangents[i]);
        head->surface_speeds[i] -= before * carrier->curving[i];
    }
    carrier->curving[2] = lanes_keep(is_midway, wide_dot(curving, head->normal));
    carrier->rise = -before * carrier->curving[2];
    carrier->risen = LANES_ZERO;
    Lanes sag = carrier->curving[2] * substep * (substep_count * substep_count / 8);
    for (int32_t i = 0; i < p->layout.point_count; i++)
        head->points[i].separation = head->points[i].first_separation += sag;
}

// The impulse under which a patch would sink noticeably, where the direct solver could help with that; else infinite.
LANES_INLINE Lanes strained_impulse_of(const Preparation *p, Lanes alertness, Softness soft) {
    LaneMask is_watched = lanes_less_equal(LANES_ZERO, alertness);
    if (p->layout.two_sided) {
        WideVec3 of_a = p->a.mass.inverse_mass, of_b = p->b.mass.inverse_mass;
        Lanes a = of_a.x + of_a.y + of_a.z, b = of_b.x + of_b.y + of_b.z, heavier = lanes_min(a, b);
        Lanes contrast = lanes_max(a, b) * lanes_inverse_above(heavier, LANES_ZERO) * (1 / MASS_CONTRAST);
        // Iterations take up a far heavier body's load so slowly that it has to be noticed early.
        Lanes early = lanes_min(contrast * contrast, lanes_splat(EARLIEST_NOTICE));
        alertness = lanes_max(lanes_keep(lanes_greater(contrast, lanes_splat(1)), early), alertness);
    }
    const BatchHead *head = p->batch.head;
    return head->drift_limit * (NOTICED_SINK_SHARE * spring_rate(soft)) /
           lanes_keep(is_watched, alertness * head->normal_inverse_mass);
}

// An iteration corrects a stack's sway by only a share of it, which falls as the square of its height. In a heap that is on
// the move, far more is lost in the motion.
LANES_INLINE Lanes calm_impulse_of(const BatchHead *head, Lanes alertness, Lanes depth) {
    Lanes unnoticed =
        lanes_keep(lanes_equal(alertness, LANES_ZERO),
                   lanes_min(CALM_UNREST_SHARE * lanes_sqrt(head->unrest), lanes_splat(CALM_UNREST_SPEED)));
    return head->points[0].mass * (CALM_SPEED / (depth * depth) + unnoticed);
}

LANES_INLINE void prepare_batch(const GroupSolver *solver, const SolverBlock *block, BatchLayout layout,
                                int32_t index) {
    const SolverContact *items = batch_items(solver, block, index);
    batch_prefetch(solver, items, PATCH_RECORDS, 0,
                   offsetof(Patch, points) + (size_t)layout.point_count * sizeof(PatchPoint));
    BatchRecords records = batch_records(solver, items);
    Preparation p;
    p.layout = layout;
    p.batch = batch_at(solver, block, layout, index);
    BatchHead *head = p.batch.head;
    if (layout.two_sided)
        prepare_side(solver, items, &records, 0, layout.flat, p.batch.a, &p.a);
    else
        prepare_static_side(solver->context.world, &records, &p.a);
    prepare_side(solver, items, &records, 1, layout.flat, p.batch.b, &p.b);
    LaneQuad offset = lanes_gather(records.contacts, offsetof(Contact, center_offset));
    p.offset = wide_from_quad(offset);
    head->drift_limit = offset.w;
    WideVec3 inverse_mass = wide_add(p.a.mass.inverse_mass, p.b.mass.inverse_mass);
    p.least_inverse_mass = lanes_max((inverse_mass.x + inverse_mass.y + inverse_mass.z) * LOCKED_CONTACT_SHARE,
                                     lanes_splat(LOCKED_CONTACT_SHARE / GREATEST_MASS));
    LaneQuad surface = lanes_gather(records.contacts, offsetof(Contact, friction));
    Lanes substep = lanes_splat(solver->context.substep);
    head->normal = wide_from_quad(gather_patch(&records, offsetof(Patch, normal)));
    head->normal_inverse_mass = wide_dot(head->normal, wide_mul(inverse_mass, head->normal));
    head->friction = surface.x;
    head->restitution = surface.y;
    LaneQuad watch = gather_items(items);
    head->strained_impulse = strained_impulse_of(&p, watch.z, solver->softness[block->type]);
    head->total_impulse = LANES_ZERO;
    batch_prefetch(solver, items, CONTACT_RECORDS, offsetof(Contact, has_conveyor), offsetof(Contact, clearance));
    find_tangents(head->normal, head->tangents, layout.flat);
    WideVec3 middle = place_points(&p, &records);
    prepare_turning(head, p.batch.b, &p.b, middle, layout.flat);
    if (layout.two_sided)
        prepare_turning(head, p.batch.a, &p.a, wide_add(middle, p.offset), layout.flat);
    prepare_points(&p, &records, substep, solver->softness[block->type]);
    head->calm_impulse = calm_impulse_of(head, watch.z, watch.w);
    prefetch_record((const char *)head + layout.size, layout.size);
    WideVec3 force = wide_from_quad(gather_patch(&records, offsetof(Patch, friction_force)));
    prepare_friction(&p, wide_scale(force, substep));
    prepare_conveyors(solver->context.world, &records, head);
    if (layout.two_sided)
        prepare_curving(&p, substep, lanes_equal(surface.w, head->drift_limit * MIDWAY_CLEARANCE),
                        (float)solver->context.substep_count);
    if (layout.point_count == 1 && !layout.rolls)
        return;
    WideVec3 torque = wide_scale(wide_from_quad(gather_patch(&records, offsetof(Patch, friction_torque))), substep);
    if (layout.point_count > 1)
        prepare_pairs(&p, solver->softness[block->type]);
    if (layout.point_count > 1 && !layout.flat)
        prepare_twist(&p, torque);
    if (layout.rolls)
        prepare_rolling(&p, middle, surface.z, block->type == CONSTRAINT_FIRM_CONTACT, torque);
}

LANES_INLINE void prepare_batches(const GroupSolver *solver, const SolverBlock *block, int32_t kind) {
    BatchLayout layout = batch_layout(kind, kind & CONTACT_ROLLING);
    for (int32_t i = 0; i < block->batch_count; i++)
        prepare_batch(solver, block, layout, i);
}

// The commonest kinds are compiled apart. For the rest the mask changes nothing, and tells the compiler what to leave out.
void LANES_NAME(contacts_prepare)(const GroupSolver *solver, const SolverBlock *block) {
    if (block->kind == (CONTACT_FLAT | CONTACT_TWO_SIDED | 1))
        prepare_batches(solver, block, CONTACT_FLAT | CONTACT_TWO_SIDED | 1);
    else if (block->kind == CONTACT_TWO_SIDED)
        prepare_batches(solver, block, CONTACT_TWO_SIDED);
    else if (block->kind & CONTACT_FLAT)
        prepare_batches(solver, block, (block->kind & ~2) | CONTACT_FLAT);
    else
        prepare_batches(solver, block, block->kind & ~CONTACT_FLAT);
}
