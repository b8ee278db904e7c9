// The passes over contacts that change velocities. One body of code serves them all, and is compiled for each pass and
// number of points, with and without a moving A, and flat or not.
#include "core/dynamics/solver/contact_batch.h"
#include "core/dynamics/solver/friction.h"

typedef struct {
    ContactBatch batch;
    BatchLayout layout;
    WideVelocity a, b;
} Solving;

LANES_INLINE PatchMotion motion_of(const Solving *s) {
    return patch_motion(&s->batch, s->layout, s->a, s->b);
}

LANES_INLINE WideVec3 angular_difference(const Solving *s) {
    return s->layout.two_sided ? wide_sub(s->b.angular, s->a.angular) : s->b.angular;
}

LANES_INLINE void apply_linear(Solving *s, WideVec3 impulse) {
    s->b.linear = wide_add(s->b.linear, wide_mul(s->batch.b->inverse_mass, impulse));
    if (s->layout.two_sided)
        s->a.linear = wide_sub(s->a.linear, wide_mul(s->batch.a->inverse_mass, impulse));
}

LANES_INLINE void apply_spin(Solving *s, WideVec3 spin_a, WideVec3 spin_b) {
    s->b.angular = wide_add(s->b.angular, spin_b);
    if (s->layout.two_sided)
        s->a.angular = wide_sub(s->a.angular, spin_a);
}

// From a torque about the tangents.
LANES_INLINE WideVec3 tipping_spin(const BatchSide *side, Lanes x, Lanes y, bool flat) {
    if (flat)
        return (WideVec3){LANES_ZERO, LANES_ZERO, side->flat_spin * y};
    return wide_add_scaled(wide_scale(side->spins[0], x), side->spins[1], y);
}

// Impulses along the normal: their sum, and their moments about the middle.
typedef struct {
    Lanes sum, x_moment, y_moment;
} Pressing;

LANES_INLINE WideVec3 pressing_spin(const BatchSide *side, BatchLayout layout, Pressing pressing) {
    Lanes x = side->arm.y * pressing.sum, y = side->arm.x * pressing.sum;
    if (layout.point_count > 1) {
        x += pressing.y_moment;
        y += pressing.x_moment;
    }
    return tipping_spin(side, x, -y, layout.flat);
}

LANES_INLINE void apply_points(Solving *s, const Lanes *impulses) {
    Pressing pressing = {impulses[0], LANES_ZERO, LANES_ZERO};
    if (s->layout.point_count > 1)
        pressing = (Pressing){impulses[0], s->batch.members[0].x * impulses[0], s->batch.members[0].y * impulses[0]};
    UNROLLED for (int32_t i = 1; i < s->layout.point_count; i++) {
        pressing.sum += impulses[i];
        pressing.x_moment += s->batch.members[i].x * impulses[i];
        pressing.y_moment += s->batch.members[i].y * impulses[i];
    }
    apply_linear(s, wide_scale(s->batch.head->normal, pressing.sum));
    apply_spin(s, pressing_spin(s->batch.a, s->layout, pressing), pressing_spin(s->batch.b, s->layout, pressing));
}

LANES_INLINE void apply_twist(Solving *s, Lanes impulse) {
    apply_spin(s, wide_scale(s->batch.a->spins[2], impulse), wide_scale(s->batch.b->spins[2], impulse));
}

LANES_INLINE WideVec3 friction_spin(const BatchSide *side, Lanes x, Lanes y, bool flat) {
    WideVec3 spin = tipping_spin(side, -side->arm.z * y, side->arm.z * x, flat);
    return flat ? spin : wide_add_scaled(spin, side->spins[2], side->arm.x * y - side->arm.y * x);
}

LANES_INLINE void apply_friction(Solving *s, Lanes x, Lanes y) {
    const BatchHead *head = s->batch.head;
    bool flat = s->layout.flat;
    WideVec3 impulse = wide_scale(head->tangents[0], x);
    apply_linear(s, flat ? impulse : wide_add_scaled(impulse, head->tangents[1], y));
    apply_spin(s, friction_spin(s->batch.a, x, y, flat), friction_spin(s->batch.b, x, y, flat));
}

LANES_INLINE bool twists(const Solving *s) {
    return s->layout.point_count > 1 && !s->layout.flat;
}

LANES_INLINE void apply_rolling(Solving *s, WideVec3 impulse) {
    s->b.angular = wide_add(s->b.angular, wide_symmetric_apply(s->batch.rolling->inverse_inertias[1], impulse));
    if (s->layout.two_sided)
        s->a.angular = wide_sub(s->a.angular, wide_symmetric_apply(s->batch.rolling->inverse_inertias[0], impulse));
}

LANES_INLINE void warm_start(Solving *s) {
    const BatchHead *head = s->batch.head;
    Lanes impulses[MANIFOLD_MAX_POINTS];
    UNROLLED for (int32_t i = 0; i < s->layout.point_count; i++) impulses[i] = head->points[i].impulse;
    apply_points(s, impulses);
    apply_friction(s, head->friction_impulses[0], head->friction_impulses[1]);
    if (twists(s))
        apply_twist(s, head->twist_impulse);
    if (s->layout.rolls)
        apply_rolling(s, s->batch.rolling->impulse);
}

// The bodies have not moved again by the next substep's push, so that pass uses these too.
LANES_INLINE void follow_move(const GroupSolver *solver, const Solving *s) {
    BatchHead *head = s->batch.head;
    WideVelocity b = solver_gather_velocity(solver->shifts, s->batch.b->slots), a = b;
    if (s->layout.two_sided)
        a = solver_gather_velocity(solver->shifts, s->batch.a->slots);
    PatchMotion shift = patch_motion(&s->batch, s->layout, a, b);
    if (s->layout.two_sided) {
        BatchCarrier *carrier = s->batch.carrier;
        if (!solver->is_repeat) {
            carrier->rise += carrier->curving[2];
            carrier->risen += carrier->rise * solver->context.substep;
        }
        shift.linear.z += carrier->risen;
    }
    UNROLLED for (int32_t i = 0; i < s->layout.point_count; i++) head->points[i].separation =
        head->points[i].first_separation + point_speed(&s->batch, s->layout, shift, i);
    for (int32_t i = 0; i < (s->layout.flat ? 1 : 2) && s->layout.two_sided && !solver->is_repeat; i++)
        head->surface_speeds[i] += s->batch.carrier->curving[i];
}

LANES_INLINE Lanes coupling_of(const Solving *s, int32_t i, int32_t k) {
    return s->batch.pairs[i > k ? pair_index(i, k) : pair_index(k, i)].coupling;
}

// Solves all the points at once as if all were pushing, and goes as far towards that as leaves no impulse below 0.
// Taking the points only one after another would set a box spinning that lands flat, and let tall ones rock.
LANES_INLINE void solve_together(const Solving *s, SolverPass pass, PointNeed *needs, Lanes *changes) {
    const BatchPoint *points = s->batch.head->points;
    int32_t count = s->layout.point_count, which = pass != PASS_PUSH;
    UNROLLED for (int32_t i = 0; i < count; i++) {
        changes[i] = needs[i].shortfall;
        UNROLLED for (int32_t k = 0; k < i; k++) changes[i] -=
            s->batch.pairs[pair_index(i, k)].factors[which] * changes[k];
    }
    Lanes share = lanes_splat(1);
    UNROLLED for (int32_t i = count - 1; i >= 0; i--) {
        changes[i] *= s->batch.members[i].inverse_pivots[which];
        UNROLLED for (int32_t k = i + 1; k < count; k++) changes[i] -=
            s->batch.pairs[pair_index(k, i)].factors[which] * changes[k];
        share = lanes_min(points[i].impulse / lanes_max(-changes[i], LANES_ZERO), share); // passes over 0 / 0
    }
    UNROLLED for (int32_t i = 0; i < count; i++) changes[i] *= share;
    UNROLLED for (int32_t i = 0; i < count; i++) {
        Lanes gained =
            (pass == PASS_PUSH ? points[i].inverse_mass + needs[i].give : points[i].inverse_mass) * changes[i];
        UNROLLED for (int32_t k = 0; k < count; k++) if (k != i) gained += coupling_of(s, i, k) * changes[k];
        needs[i].shortfall -= gained;
    }
}

LANES_INLINE WideVelocity gather(const SolverVelocity *velocities, const BatchSide *side, bool flat) {
    WideVelocity velocity = solver_gather_velocity(velocities, side->slots);
    if (flat)
        velocity.angular.x = velocity.angular.y = velocity.linear.z = LANES_ZERO;
    return velocity;
}

// What a flat batch has worked out for the other motions is dropped here, and so by the compiler.
LANES_INLINE void scatter(SolverVelocity *velocities, const BatchSide *side, bool flat, WideVelocity velocity) {
    if (flat) {
        velocity.linear.z = LANES_ZERO;
        solver_scatter_flat_velocity(velocities, side->slots, velocity);
    } else {
        solver_scatter_velocity(velocities, side->slots, velocity);
    }
}

LANES_INLINE void gather_both(const SolverVelocity *velocities, Solving *s) {
    if (s->layout.two_sided)
        s->a = gather(velocities, s->batch.a, s->layout.flat);
    s->b = gather(velocities, s->batch.b, s->layout.flat);
}

LANES_INLINE void scatter_both(SolverVelocity *velocities, const Solving *s) {
    if (s->layout.two_sided)
        scatter(velocities, s->batch.a, s->layout.flat, s->a);
    scatter(velocities, s->batch.b, s->layout.flat, s->b);
}

// Undoes deep overlap by moving the bodies. Each point takes what it would need alone, and all are scaled by the one
// factor that does best, so a box that is level stays level.
LANES_INLINE void nudge(const GroupSolver *solver, Solving s, const PointNeed *needs) {
    const BatchPoint *points = s.batch.head->points;
    int32_t count = s.layout.point_count;
    gather_both(solver->context.nudges, &s);
    PatchMotion motion = motion_of(&s);
    Lanes impulses[MANIFOLD_MAX_POINTS], work = LANES_ZERO, response = LANES_ZERO;
    UNROLLED for (int32_t i = 0; i < count; i++) {
        Lanes shortfall = lanes_max(needs[i].excess - point_speed(&s.batch, s.layout, motion, i), LANES_ZERO);
        impulses[i] = lanes_keep(lanes_greater(needs[i].excess, LANES_ZERO), shortfall * points[i].mass);
        work += impulses[i] * shortfall;
        Lanes speed = points[i].inverse_mass * impulses[i];
        UNROLLED for (int32_t k = 0; k < i; k++) speed += 2.0f * coupling_of(&s, i, k) * impulses[k];
        response += speed * impulses[i];
    }
    Lanes scale = lanes_min(work / response, lanes_splat(1)); // passes over 0 / 0
    UNROLLED for (int32_t i = 0; i < count; i++) impulses[i] *= lanes_max(scale, LANES_ZERO);
    apply_points(&s, impulses);
    scatter_both(solver->context.nudges, &s);
}

// Returns the most that it changed a point's impulse by.
LANES_INLINE Lanes solve_points(const GroupSolver *solver, Solving *s, SolverPass pass, Softness soft) {
    BatchHead *head = s->batch.head;
    int32_t count = s->layout.point_count;
    PatchMotion motion = motion_of(s);
    if (s->layout.two_sided)
        motion.linear.z +=
            pass == PASS_PUSH ? s->batch.carrier->rise + s->batch.carrier->curving[2] : s->batch.carrier->rise;
    Lanes changes[MANIFOLD_MAX_POINTS];
    PointNeed needs[MANIFOLD_MAX_POINTS];
    UNROLLED for (int32_t i = 0; i < count; i++) needs[i] =
        point_need(solver, &head->points[i], point_speed(&s->batch, s->layout, motion, i), pass, soft);
    if (pass == PASS_PUSH) {
        Lanes excess = needs[0].excess;
        UNROLLED for (int32_t i = 1; i < count; i++) excess = lanes_max(needs[i].excess, excess);
        if (__builtin_expect(mask_any(lanes_greater(excess, LANES_ZERO)), 0))
            nudge(solver, *s, needs);
    }
    if (count > 1)
        solve_together(s, pass, needs, changes);
    UNROLLED for (int32_t i = 0; i < count; i++) {
        Lanes old = head->points[i].impulse, start = count > 1 ? old + changes[i] : old;
        Lanes impulse = lanes_max(start + needs[i].mass * needs[i].shortfall, LANES_ZERO);
        UNROLLED for (int32_t k = i + 1; k < count; k++) needs[k].shortfall -= coupling_of(s, i, k) * (impulse - start);
        head->points[i].impulse = impulse;
        changes[i] = impulse - old;
    }
    apply_points(s, changes);
    Lanes stir = lanes_abs(changes[0]);
    UNROLLED for (int32_t i = 1; i < count; i++) stir = lanes_max(lanes_abs(changes[i]), stir);
    return stir;
}

// Uses the mass about the axis of the spin, which needs no inverse and so is safe under locks.
LANES_INLINE void solve_rolling(Solving *s, Lanes pressure) {
    BatchRolling *rolling = s->batch.rolling;
    WideVec3 spin = angular_difference(s), axis = wide_normalize(spin);
    WideSymmetric inverse = wide_symmetric_add(rolling->inverse_inertias[0], rolling->inverse_inertias[1]);
    Lanes mass = lanes_inverse_above(wide_dot(axis, wide_symmetric_apply(inverse, axis)),
                                     (inverse.xx + inverse.yy + inverse.zz) * LOCKED_CONTACT_SHARE);
    WideVec3 impulse = wide_clamp_length(wide_sub_scaled(rolling->impulse, spin, mass), rolling->arm * pressure);
    apply_rolling(s, wide_sub(impulse, rolling->impulse));
    rolling->impulse = impulse;
}

LANES_INLINE void solve_flat_friction(Solving *s, Lanes pressure) {
    BatchHead *head = s->batch.head;
    Lanes limit = head->friction * pressure, slip = motion_of(s).linear.x + head->surface_speeds[0];
    Lanes impulse = lanes_clamp(head->friction_impulses[0] - head->friction_mass[0] * slip, -limit, limit);
    apply_friction(s, impulse - head->friction_impulses[0], LANES_ZERO);
    head->friction_impulses[0] = impulse;
}

LANES_INLINE void solve_friction(Solving *s, Lanes pressure) {
    BatchHead *head = s->batch.head;
    PatchMotion motion = motion_of(s);
    WideVec3 slip = {motion.linear.x + head->surface_speeds[0], motion.linear.y + head->surface_speeds[1],
                     motion.angular.z};
    WideVec3 impulse =
        friction_impulse(head, slip, head->friction * pressure,
                         twists(s) ? friction_twist_arm(&s->batch, s->layout.point_count) : LANES_ZERO, twists(s));
    apply_friction(s, impulse.x - head->friction_impulses[0], impulse.y - head->friction_impulses[1]);
    head->friction_impulses[0] = impulse.x;
    head->friction_impulses[1] = impulse.y;
    if (twists(s)) {
        apply_twist(s, impulse.z - head->twist_impulse);
        head->twist_impulse = impulse.z;
    }
}

LANES_INLINE Lanes pressure_of(const Solving *s) {
    Lanes pressure = s->batch.head->points[0].impulse;
    UNROLLED for (int32_t i = 1; i < s->layout.point_count; i++) pressure += s->batch.head->points[i].impulse;
    return pressure;
}

// Returns the lanes that were strained, before or after: a hit's impulse has to be taken back as exactly as it was given.
LANES_INLINE LaneMask solve(const GroupSolver *solver, Solving *s, SolverPass pass, Softness soft) {
    BatchHead *head = s->batch.head;
    Lanes before = pressure_of(s);
    Lanes stir = solve_points(solver, s, pass, soft);
    Lanes pressure = pressure_of(s);
    if (pass == PASS_RELAX) {
        head->total_impulse += solver->is_repeat ? pressure - before : pressure;
        if (s->layout.rolls)
            solve_rolling(s, pressure);
        if (s->layout.flat)
            solve_flat_friction(s, pressure);
        else
            solve_friction(s, pressure);
    }
    return lanes_greater(lanes_max(before, pressure), head->strained_impulse) & lanes_greater(stir, head->calm_impulse);
}

// A wide net: impacts.c looks closer.
LANES_INLINE LaneMask find_hits(const GroupSolver *solver, Solving *s) {
    const BatchHead *head = s->batch.head;
    LaneMask is_live = lanes_greater(head->restitution, LANES_ZERO), hits = MASK_NONE;
    if (!mask_any(is_live))
        return MASK_NONE;
    gather_both(solver->context.velocities, s);
    PatchMotion motion = motion_of(s);
    UNROLLED for (int32_t i = 0; i < s->layout.point_count; i++) {
        Lanes speed = point_speed(&s->batch, s->layout, motion, i);
        hits |=
            lanes_less(speed, lanes_splat(-BOUNCE_LEAST_SPEED)) &
            lanes_less(head->points[i].separation + 2 * solver->context.substep * speed, lanes_splat(TOUCH_BEGIN_GAP));
    }
    return hits & is_live;
}

LANES_INLINE void run_batches(const GroupSolver *solver, const SolverBlock *block, SolverPass pass, int32_t kind) {
    BatchLayout layout = batch_layout(kind, block->kind & CONTACT_ROLLING);
    Softness soft = solver->softness[block->type];
    uint64_t marks = 0;
    for (int32_t i = 0; i < block->batch_count; i++) {
        Solving s = {.batch = batch_at(solver, block, layout, i), .layout = layout};
        if (pass == PASS_FIND_HITS) {
            marks |= (uint64_t)mask_to_bits(find_hits(solver, &s)) << i * LANE_COUNT;
            continue;
        }
        batch_prefetch_next(solver, &s.batch, layout);
        if (pass == PASS_RELAX)
            follow_move(solver, &s);
        gather_both(solver->context.velocities, &s);
        if (pass == PASS_WARM_START)
            warm_start(&s);
        else
            marks |= (uint64_t)mask_to_bits(solve(solver, &s, pass, soft)) << i * LANE_COUNT;
        scatter_both(solver->context.velocities, &s);
    }
    plan_mark(solver->plan, block, marks & UINT64_MAX >> (64 - block->item_count));
}

LANES_INLINE void run_kinds(const GroupSolver *solver, const SolverBlock *block, SolverPass pass, int32_t sides) {
    switch (block->kind & (CONTACT_POINT_BITS | CONTACT_FLAT)) {
    case 0: run_batches(solver, block, pass, sides); break;
    case 1: run_batches(solver, block, pass, sides | 1); break;
    case 2: run_batches(solver, block, pass, sides | 2); break;
    case 3: run_batches(solver, block, pass, sides | 3); break;
    case CONTACT_FLAT: run_batches(solver, block, pass, sides | CONTACT_FLAT); break;
    default: run_batches(solver, block, pass, sides | CONTACT_FLAT | 1); break;
    }
}

LANES_INLINE void run_pass(const GroupSolver *solver, const SolverBlock *block, SolverPass pass) {
    if (block->kind & CONTACT_TWO_SIDED)
        run_kinds(solver, block, pass, CONTACT_TWO_SIDED);
    else
        run_kinds(solver, block, pass, 0);
}

static void run(const GroupSolver *solver, SolverPass pass, const SolverBlock *block) {
    switch (pass) {
    case PASS_PREPARE: LANES_NAME(contacts_prepare)(solver, block); break;
    case PASS_WARM_START: run_pass(solver, block, PASS_WARM_START); break;
    case PASS_PUSH: run_pass(solver, block, PASS_PUSH); break;
    case PASS_RELAX: run_pass(solver, block, PASS_RELAX); break;
    case PASS_FIND_HITS: run_pass(solver, block, PASS_FIND_HITS); break;
    case PASS_STORE: LANES_NAME(contacts_store)(solver, block); break;
    }
}

static size_t batch_size(int32_t kind) {
    return batch_layout(kind, kind & CONTACT_ROLLING).size;
}

const ContactKernels LANES_NAME(contact_kernels) = {{batch_size, run}, LANES_NAME(contacts_view)};
