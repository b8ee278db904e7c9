// Takes bodies into the solver's slots, and their results back out.
#include "core/base/elementary.h"
#include "core/dynamics/joints/load.h"
#include "core/dynamics/solver/kernels.h"
#include "core/dynamics/solver/strain.h"
#include "core/dynamics/step/stages.h"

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
    return loss < 1e-3f ? 1 - (loss + damping * context->step) / 2 : max_float((1 - retention) / loss, LEAST_MASS);
}

// Adds a substep's share of a change over the whole step.
static void add_gain(Vec3 *gain, Vec3 change, const SolverContext *context) {
    if (!vec3_equal(change, VEC3_ZERO))
        *gain = vec3_add_scaled(*gain, limit_length(change, GREATEST_SPEED), 1 / (float)context->substep_count);
}

static void load_dynamic(const GroupSolver *solver, int32_t slot, int32_t id, BodyDrive *drive) {
    const SolverContext *context = &solver->context;
    SolverBody *record = &solver->bodies[slot];
    const World *world = context->world;
    const Body *body = world_body(world, id);
    drive->linear_retention = retention_of(body->linear_damping, context);
    drive->angular_retention = retention_of(body->angular_damping, context);
    float response = response_of(body->linear_damping, drive->linear_retention, context);
    Mat3 inverse = body_inverse_inertia(world, body);
    if (solver->group->has_joints && body->first_joint != NO_ID) {
        // The direct solver steadies a mechanism itself, by the tension that it has at the time.
        bool is_steadied = solver->direct && solver->direct->slots.items[slot].is_in_mechanism;
        inverse = joints_steady_inertia(world, body, inverse, is_steadied ? 0 : context->substep);
    }
    if (body->angular_damping > 0)
        inverse = mat3_scale(inverse, response_of(body->angular_damping, drive->angular_retention, context));
    *record = (SolverBody){vec3_scale(body_inverse_mass(world, body), response),
                           inverse.x.x,
                           inverse.y.x,
                           inverse.z.x,
                           inverse.y.y,
                           inverse.z.y,
                           inverse.z.z,
                           body->center,
                           body->pose.rotation};
    drive->linear_gain = without_axes(vec3_scale(world->gravity, body->gravity_scale * context->substep * response),
                                      body_position_locks(world, body));
    if (id_set_has(&world->driven_bodies, id)) {
        // A body that has been sent somewhere goes straight there.
        if (body->target.has_position)
            drive->linear_gain = VEC3_ZERO;
        add_gain(&drive->linear_gain, vec3_mul(record->inverse_mass, body->carried_impulse), context);
        add_gain(&drive->angular_gain, mat3_apply(inverse, body->carried_angular_impulse), context);
    }
    drive->max_linear_speed = min_float(body->max_linear_speed, GREATEST_SPEED);
    drive->max_angular_speed = min_float(body->max_angular_speed, GREATEST_SPEED);
    if (body_rotation_locks(world, body) == 0 &&
        (body->inertia.x != body->inertia.y || body->inertia.y != body->inertia.z)) {
        drive->principal_axes = quat_mul(body->pose.rotation, body->principal_axes);
        drive->inertia = vec3_scale(body->inertia, body->inverse_mass);
        float turn = vec3_length(body->angular_velocity) * context->substep;
        drive->is_held = (solver->group->has_joints && body->first_joint != NO_ID) ||
                         (turn > SPINNING_TURN && turn < 1 && !islands_body_is_alone(solver->islands, id));
    }
}

void solver_load_body(const GroupSolver *solver, int32_t slot, BodyDrive *drive) {
    enum { AHEAD = 6 };
    int32_t id = solver->plan->slot_bodies.items[slot];
    // Slots that are cut into bands do not follow the order of the bodies in memory.
    if (group_is_sliced(solver->group) && slot + AHEAD < solver->group->bodies.count)
        prefetch_record(world_body(solver->context.world, solver->plan->slot_bodies.items[slot + AHEAD]), sizeof(Body));
    *drive = (BodyDrive){VEC3_ZERO, 1, VEC3_ZERO, 1, QUAT_IDENTITY, {1, 1, 1}, GREATEST_SPEED, GREATEST_SPEED, 0, {0}};
    if (id == NO_ID) {
        solver->context.velocities[slot] = (SolverVelocity){.linear = VEC3_ZERO};
        solver->bodies[slot] = (SolverBody){.rotation = QUAT_IDENTITY};
        return;
    }
    const Body *body = world_body(solver->context.world, id);
    solver->context.velocities[slot] =
        (SolverVelocity){.angular = body->angular_velocity, .linear = body->linear_velocity};
    if (slot < solver->group->bodies.count)
        load_dynamic(solver, slot, id, drive);
    else
        solver->bodies[slot] = (SolverBody){.center = body->center, .rotation = body->pose.rotation};
}

// Also makes zero of what is not a number.
static float flush(float value) {
    return fabsf(value) > NEGLIGIBLE ? value : 0;
}

static Vec3 tidy_velocity(Vec3 v, uint8_t locks, float limit) {
    v = without_axes(vec3(flush(v.x), flush(v.y), flush(v.z)), locks);
    return limit_length(v, min_float(limit, GREATEST_SPEED));
}

static float speed_of(const Body *body) {
    return vec3_length(body->linear_velocity) + vec3_length(body->angular_velocity) * body->outer_extent;
}

// A body that is being pushed out of another has travel without velocity, so both count.
static void update_sleep_time(const GroupSolver *solver, int32_t id, Vec3 travel, float speed_before) {
    Body *body = world_body(solver->context.world, id);
    float step = solver->context.step, reach = body->first_shape == NO_ID ? 1 : body->outer_extent;
    float linear = max_float(vec3_length_squared(body->linear_velocity), vec3_length_squared(travel) / (step * step));
    float speed = sqrtf(linear) + vec3_length(body->angular_velocity) * reach;

    // The wait stands still while the body gathers speed, as a pole does when it starts to topple.
    bool is_gathering = speed > SLEEP_SPEED / 10 && speed_of(body) > speed_before * (1 + SLEEP_GROWTH_RATE * step);
    body->sleep_time = speed < SLEEP_SPEED ? min_float(body->sleep_time + (is_gathering ? 0 : step), SLEEP_SECONDS) : 0;
}

float solver_store_body(const GroupSolver *solver, int32_t slot) {
    World *world = solver->context.world;
    int32_t id = solver->plan->slot_bodies.items[slot];
    Body *body = world_body(world, id);
    float speed_before = speed_of(body);
    SolverVelocity velocity = solver->context.velocities[slot];
    SolverDelta delta = solver->context.deltas[slot];
    float swerve = vec3_distance(delta.position, vec3_scale(body->linear_velocity, solver->context.step));
    body->linear_velocity = tidy_velocity(velocity.linear, body_position_locks(world, body), body->max_linear_speed);
    body->angular_velocity = tidy_velocity(velocity.angular, body_rotation_locks(world, body), body->max_angular_speed);
    body->previous_pose = body->pose;
    Pose center = {vec3_add(body->center, delta.position), quat_mul(delta.rotation, body->pose.rotation)};
    // Numbers can only overflow in a scene far beyond sense, and then the body stays where it was.
    if (vec3_length_squared(center.position) < GREATEST_COORDINATE * GREATEST_COORDINATE &&
        quat_dot(center.rotation, center.rotation) > 0.5f) {
        Quat q = quat_normalize(center.rotation);
        motion_set_center(body, (Pose){center.position, {flush(q.x), flush(q.y), flush(q.z), flush(q.w)}});
    }
    body->strain = strain_to_keep(island_of(solver->islands, id));
    update_sleep_time(solver, id, delta.position, speed_before);
    return swerve;
}
