// What few bodies have, and so is left out of the lanes that load them: locks, joints, damping and forces.
#include "core/base/elementary.h"
#include "core/dynamics/joints/load.h"
#include "core/dynamics/solver/kernels.h"
#include "core/dynamics/step/hanging.h"

// The share of its speed that a body keeps in each substep, so that over the step it is divided by 1 + damping * step.
static float retention_of(float damping, const SolverContext *context) {
    if (damping <= 0)
        return 1;
    double kept = 1 / (1 + (double)damping * (double)context->step);
    int32_t roots = context->substep_count;
    for (; roots % 2 == 0; roots /= 2)
        kept = sqrt(kept);
    return (float)(roots > 1 ? exact_pow(kept, 1.0 / roots) : kept);
}

// The share of a substep's push that damping leaves. With it a steady push a settles at a / damping at any step length.
// It applies to gravity and constraints alike, so a body weighs what it did.
static float response_of(float damping, float retention, const SolverContext *context) {
    float loss = damping * context->substep;
    // A float near 1 keeps too little of a small loss, and there the series is exact.
    return loss < 1e-3f ? 1 - (loss + damping * context->step) / 2
                        : max_float((1 - retention) / loss, LEAST_DAMPED_RESPONSE);
}

// Adds a substep's share of a change over the whole step.
static void add_gain(Vec3 *gain, Vec3 change, const SolverContext *context) {
    if (!vec3_equal(change, VEC3_ZERO))
        *gain = vec3_add_scaled(*gain, limit_length(change, GREATEST_SPEED), 1 / (float)context->substep_count);
}

static void damp(const SolverContext *context, const Body *body, SolverBody *record, BodyDrive *drive) {
    drive->linear_retention = retention_of(body->linear_damping, context);
    drive->angular_retention = retention_of(body->angular_damping, context);
    float response = response_of(body->linear_damping, drive->linear_retention, context);
    record->inverse_mass = vec3_scale(record->inverse_mass, response);
    drive->linear_gain = vec3_scale(drive->linear_gain, response);
    record->inverse_inertia =
        symmetric3_of(mat3_scale(symmetric3_to_matrix(record->inverse_inertia),
                                 response_of(body->angular_damping, drive->angular_retention, context)));
}

// Each moment is raised about its own axis, which leaves locked axes locked.
static void steady_hanging(const World *world, int32_t id, float least, SolverBody *record) {
    const Body *body = world_body(world, id);
    if (!(least > vec3_least(body->inertia)))
        return;
    Quat principal = quat_mul(body->pose.rotation, body->principal_axes);
    Vec3 pull = hanging_axis(world, id);
    Mat3 inverse = symmetric3_to_matrix(record->inverse_inertia);
    for (int32_t i = 0; i < 3; i++) {
        Vec3 axis = quat_rotate(principal, vec3(i == 0, i == 1, i == 2));
        float along = vec3_dot(axis, pull), needed = least * (1 - (1 - HANGING_TWIST_SHARE) * along * along);
        inverse = inverse_inertia_add(inverse, axis, max_float(needed - vec3_component(body->inertia, i), 0));
    }
    record->inverse_inertia = symmetric3_of(inverse);
}

void solver_adjust_body(const GroupSolver *solver, int32_t slot, BodyDrive *drive) {
    const SolverContext *context = &solver->context;
    const World *world = context->world;
    SolverBody *record = &solver->bodies[slot];
    int32_t id = solver->plan->slot_bodies.items[slot];
    const Body *body = world_body(world, id);
    if (body->rotation_locks)
        record->inverse_inertia = symmetric3_of(body_inverse_inertia(world, body));
    if (solver->group->has_joints && body->first_joint != NO_ID) {
        // The direct solver steadies a mechanism itself, by the tension that it has at the time.
        bool is_steadied = solver->group->has_mechanisms && solver->direct->slots.items[slot].is_in_mechanism;
        JointPull pull = joints_pull_on(world, body, is_steadied ? 0 : context->substep);
        drive->shares_pushes = is_steadied;
        if (pull.inertia > vec3_least(body->inertia))
            record->inverse_inertia =
                symmetric3_of(joints_steady_inertia(body, symmetric3_to_matrix(record->inverse_inertia), pull));
    }
    steady_hanging(world, id, solver->islands->nodes.items[id].hanging_inertia, record);
    if (body->linear_damping > 0 || body->angular_damping > 0)
        damp(context, body, record, drive);
    if (id_set_has(&world->driven_bodies, id)) {
        drive->shares_pushes |= body->first_joint == NO_ID && !islands_body_is_alone(solver->islands, id);
        // A body that has been sent somewhere goes straight there.
        if (body->target.has_position)
            drive->linear_gain = VEC3_ZERO;
        add_gain(&drive->linear_gain, vec3_mul(record->inverse_mass, body->carried_impulse), context);
        add_gain(&drive->angular_gain,
                 mat3_apply(symmetric3_to_matrix(record->inverse_inertia), body->carried_angular_impulse), context);
    }
    // A cap that the program has lowered is how it sets the body's speed, so nothing may feel the body pass it.
    drive->shares_pushes &= min_float(body->max_linear_speed, body->max_angular_speed) >= DEFAULT_MAX_SPEED;
}
