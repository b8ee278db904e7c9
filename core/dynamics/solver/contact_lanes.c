// The passes over contacts that change velocities. One body of code serves them all, and is compiled for each pass with
// and without a moving A.
#include "core/dynamics/solver/contact_batch.h"
#include "core/dynamics/tuning.h"

typedef struct {
    ContactBatch batch;
    int32_t point_count;
    bool two_sided;
    WideVelocity a, b;
} Solving;

LANES_INLINE WideVec3 linear_difference(const Solving *s) {
    return s->two_sided ? wide_sub(s->b.linear, s->a.linear) : s->b.linear;
}

LANES_INLINE WideVec3 angular_difference(const Solving *s) {
    return s->two_sided ? wide_sub(s->b.angular, s->a.angular) : s->b.angular;
}

LANES_INLINE void apply_linear(Solving *s, WideVec3 impulse) {
    s->b.linear = wide_add(s->b.linear, wide_mul(s->batch.b->inverse_mass, impulse));
    if (s->two_sided)
        s->a.linear = wide_sub(s->a.linear, wide_mul(s->batch.a->inverse_mass, impulse));
}

LANES_INLINE void apply_spin(Solving *s, const WideVec3 *spin_a, const WideVec3 *spin_b, Lanes impulse) {
    s->b.angular = wide_add_scaled(s->b.angular, *spin_b, impulse);
    if (s->two_sided)
        s->a.angular = wide_sub_scaled(s->a.angular, *spin_a, impulse);
}

LANES_INLINE void apply_friction(Solving *s, Lanes first, Lanes second) {
    const BatchHead *head = s->batch.head;
    apply_linear(s, wide_add_scaled(wide_scale(head->tangents[0], first), head->tangents[1], second));
    apply_spin(s, &s->batch.a->tangents[0].spin, &s->batch.b->tangents[0].spin, first);
    apply_spin(s, &s->batch.a->tangents[1].spin, &s->batch.b->tangents[1].spin, second);
}

LANES_INLINE void apply_rolling(Solving *s, WideVec3 impulse) {
    s->b.angular = wide_add(s->b.angular, wide_symmetric_apply(s->batch.rolling->inverse_inertias[1], impulse));
    if (s->two_sided)
        s->a.angular = wide_sub(s->a.angular, wide_symmetric_apply(s->batch.rolling->inverse_inertias[0], impulse));
}

LANES_INLINE void warm_start(Solving *s, bool rolls) {
    const BatchHead *head = s->batch.head;
    Lanes sum = LANES_ZERO;
    for (int32_t i = 0; i < s->point_count; i++) {
        apply_spin(s, &s->batch.a->points[i].spin, &s->batch.b->points[i].spin, head->points[i].impulse);
        sum += head->points[i].impulse;
    }
    apply_linear(s, wide_scale(head->normal, sum));
    apply_friction(s, head->friction_impulses[0], head->friction_impulses[1]);
    if (s->point_count > 1)
        apply_spin(s, &s->batch.a->twist_spin, &s->batch.b->twist_spin, head->twist_impulse);
    if (rolls)
        apply_rolling(s, s->batch.rolling->impulse);
}

// The bodies have not moved again by the next substep's push, so that pass uses these too.
LANES_INLINE void update_separations(const GroupSolver *solver, const Solving *s) {
    BatchHead *head = s->batch.head;
    WideVelocity b = solver_gather_velocity(solver->shifts, s->batch.b->slots), a = b;
    if (s->two_sided)
        a = solver_gather_velocity(solver->shifts, s->batch.a->slots);
    Lanes travel = wide_dot(s->two_sided ? wide_sub(b.linear, a.linear) : b.linear, head->normal);
    for (int32_t i = 0; i < s->point_count; i++) {
        const RowEnd *row_a = &s->batch.a->points[i], *row_b = &s->batch.b->points[i];
        head->points[i].separation =
            head->points[i].first_separation + row_speed(travel, row_a, row_b, a.angular, b.angular, s->two_sided);
    }
}

// The new impulse of a point is `start - gain * speed`, at least 0. Neither part waits for the points before it.
typedef struct {
    Lanes start, gain;
} PointRule;

// A point that is still apart may close its gap in this substep, and no more.
LANES_INLINE PointRule rule_of(const GroupSolver *solver, const Solving *s, int32_t i, SolverPass pass, Softness soft) {
    const BatchPoint *point = &s->batch.head->points[i];
    Lanes closing = point->separation * solver->context.inverse_substep;
    if (pass == PASS_BOUNCE)
        return (PointRule){point->impulse + point->mass * s->batch.bounce_speeds[i], point->mass};
    if (pass == PASS_RELAX)
        return (PointRule){point->impulse - point->mass * lanes_max(closing, LANES_ZERO), point->mass};
    LaneMask is_apart = lanes_greater(point->separation, LANES_ZERO);
    Lanes push = lanes_max(point->separation * soft.bias_rate, lanes_splat(-MAX_PUSH_SPEED));
    Lanes scale = lanes_select(is_apart, lanes_splat(1), lanes_splat(soft.mass_scale)), gain = point->mass * scale;
    return (PointRule){point->impulse * scale - gain * lanes_select(is_apart, closing, push), gain};
}

// The linear velocities only change along the normal, so one number follows them until all the points are done.
// Returns the sum of the changes.
LANES_INLINE Lanes solve_points(const GroupSolver *solver, Solving *s, SolverPass pass, Softness soft) {
    BatchHead *head = s->batch.head;
    Lanes linear = wide_dot(linear_difference(s), head->normal), sum = LANES_ZERO;
    for (int32_t i = 0; i < s->point_count; i++) {
        const RowEnd *a = &s->batch.a->points[i], *b = &s->batch.b->points[i];
        PointRule rule = rule_of(solver, s, i, pass, soft);
        Lanes speed = row_speed(linear, a, b, s->a.angular, s->b.angular, s->two_sided);
        Lanes impulse = lanes_max(rule.start - rule.gain * speed, LANES_ZERO),
              change = impulse - head->points[i].impulse;
        head->points[i].impulse = impulse;
        apply_spin(s, &a->spin, &b->spin, change);
        linear += head->normal_inverse_mass * change;
        sum += change;
    }
    apply_linear(s, wide_scale(head->normal, sum));
    return sum;
}

LANES_INLINE void solve_twist(Solving *s) {
    BatchHead *head = s->batch.head;
    Lanes limit = LANES_ZERO;
    for (int32_t i = 0; i < s->point_count; i++)
        limit += head->points[i].impulse * head->points[i].twist_arm;
    limit *= head->friction;
    Lanes speed = wide_dot(angular_difference(s), head->normal);
    Lanes impulse = lanes_clamp(head->twist_impulse - head->twist_mass * speed, -limit, limit);
    apply_spin(s, &s->batch.a->twist_spin, &s->batch.b->twist_spin, impulse - head->twist_impulse);
    head->twist_impulse = impulse;
}

// Uses the mass about the axis of the spin, which needs no inverse and so is safe under locks.
LANES_INLINE void solve_rolling(Solving *s, Lanes pressure) {
    BatchRolling *rolling = s->batch.rolling;
    WideVec3 spin = angular_difference(s), axis = wide_normalize(spin);
    WideSymmetric inverse = wide_symmetric_add(rolling->inverse_inertias[0], rolling->inverse_inertias[1]);
    Lanes mass = lanes_inverse_above(wide_dot(axis, wide_symmetric_apply(inverse, axis)),
                                     (inverse.xx + inverse.yy + inverse.zz) * 1e-6f);
    WideVec3 impulse = wide_clamp_length(wide_sub_scaled(rolling->impulse, spin, mass), rolling->arm * pressure);
    apply_rolling(s, wide_sub(impulse, rolling->impulse));
    rolling->impulse = impulse;
}

LANES_INLINE Lanes slip_of(const Solving *s, WideVec3 linear, int32_t i) {
    Lanes along = wide_dot(linear, s->batch.head->tangents[i]) + s->batch.head->surface_speeds[i];
    return row_speed(along, &s->batch.a->tangents[i], &s->batch.b->tangents[i], s->a.angular, s->b.angular,
                     s->two_sided);
}

LANES_INLINE void solve_friction(Solving *s, Lanes pressure) {
    BatchHead *head = s->batch.head;
    WideVec3 linear = linear_difference(s);
    Lanes slips[2] = {slip_of(s, linear, 0), slip_of(s, linear, 1)};
    Lanes first = head->friction_impulses[0] - (head->friction_mass[0] * slips[0] + head->friction_mass[1] * slips[1]);
    Lanes second = head->friction_impulses[1] - (head->friction_mass[1] * slips[0] + head->friction_mass[2] * slips[1]);
    Lanes limit = head->friction * pressure, size = lanes_sqrt(first * first + second * second);
    Lanes scale = lanes_min(limit / size, lanes_splat(1)); // 1 where both are 0
    first *= scale;
    second *= scale;
    apply_friction(s, first - head->friction_impulses[0], second - head->friction_impulses[1]);
    head->friction_impulses[0] = first;
    head->friction_impulses[1] = second;
}

LANES_INLINE void solve(const GroupSolver *solver, Solving *s, SolverPass pass, Softness soft, bool rolls) {
    BatchHead *head = s->batch.head;
    Lanes change = solve_points(solver, s, pass, soft), pressure = head->points[0].impulse;
    if (pass == PASS_PUSH)
        return;
    for (int32_t i = 1; i < s->point_count; i++)
        pressure += head->points[i].impulse;
    head->total_impulse += pass == PASS_RELAX ? pressure : change;
    if (s->point_count > 1)
        solve_twist(s);
    if (rolls)
        solve_rolling(s, pressure);
    solve_friction(s, pressure);
}

LANES_INLINE void run_batches(const GroupSolver *solver, const SolverBlock *block, SolverPass pass, bool two_sided) {
    BatchLayout layout = batch_layout(block->kind, solver->group->bounces);
    SolverVelocity *velocities = solver->context.velocities;
    Softness soft = solver->softness[block->phase];
    for (int32_t i = 0; i < block->batch_count; i++) {
        Solving s = {
            .batch = batch_at(solver, block, layout, i), .point_count = layout.point_count, .two_sided = two_sided};
        if (pass == PASS_RELAX)
            update_separations(solver, &s);
        if (two_sided)
            s.a = solver_gather_velocity(velocities, s.batch.a->slots);
        s.b = solver_gather_velocity(velocities, s.batch.b->slots);
        if (pass == PASS_WARM_START)
            warm_start(&s, layout.rolls);
        else
            solve(solver, &s, pass, soft, layout.rolls);
        if (two_sided)
            solver_scatter_velocity(velocities, s.batch.a->slots, s.a);
        solver_scatter_velocity(velocities, s.batch.b->slots, s.b);
    }
}

LANES_INLINE void run_pass(const GroupSolver *solver, const SolverBlock *block, SolverPass pass) {
    if (block->kind & CONTACT_TWO_SIDED)
        run_batches(solver, block, pass, true);
    else
        run_batches(solver, block, pass, false);
}

static void run(const GroupSolver *solver, SolverPass pass, const SolverBlock *block) {
    switch (pass) {
    case PASS_PREPARE: LANES_NAME(contacts_prepare)(solver, block); break;
    case PASS_WARM_START: run_pass(solver, block, PASS_WARM_START); break;
    case PASS_PUSH: run_pass(solver, block, PASS_PUSH); break;
    case PASS_RELAX: run_pass(solver, block, PASS_RELAX); break;
    case PASS_BOUNCE: run_pass(solver, block, PASS_BOUNCE); break;
    case PASS_STORE:
    case PASS_AIM_BOUNCE:
    case PASS_STORE_BOUNCE: LANES_NAME(contacts_store)(solver, pass, block); break;
    }
}

static size_t batch_size(int32_t kind, bool bounces) {
    return batch_layout(kind, bounces).size;
}

const ContactKernels LANES_NAME(contact_kernels) = {batch_size, run};
