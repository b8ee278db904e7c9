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

// Adds a substep's share of a change over the whole step.
static void add_gain(Vec3 *gain, Vec3 change, const SolverContext *context) {
    if (!vec3_equal(change, VEC3_ZERO))
        *gain = vec3_add_scaled(*gain, limit_length(change, GREATEST_SPEED), 1 / (float)context->substep_count);
}

static void load_dynamic(const SolverContext *context, int32_t id, SolverBody *record, BodyDrive *drive) {
    const World *world = context->world;
    Body steadied;
    const Body *body = joints_steady_body(world, id, context->substep, &steadied);
    Mat3 inverse = body_inverse_inertia(world, body);
    *record = (SolverBody){body_inverse_mass(world, body),
                           inverse.x.x,
                           inverse.y.x,
                           inverse.z.x,
                           inverse.y.y,
                           inverse.z.y,
                           inverse.z.z,
                           body->center,
                           body->pose.rotation};
    drive->linear_gain = without_axes(vec3_scale(world->gravity, body->gravity_scale * context->substep),
                                      body_position_locks(world, body));
    if (id_set_has(&world->driven_bodies, id)) {
        // A body that has been sent somewhere goes straight there.
        if (body->target.has_position)
            drive->linear_gain = VEC3_ZERO;
        add_gain(&drive->linear_gain, vec3_mul(record->inverse_mass, body->carried_impulse), context);
        add_gain(&drive->angular_gain, mat3_apply(inverse, body->carried_angular_impulse), context);
    }
    drive->linear_retention = retention_of(body->linear_damping, context);
    drive->angular_retention = retention_of(body->angular_damping, context);
    drive->max_linear_speed = min_float(body->max_linear_speed, GREATEST_SPEED);
    drive->max_angular_speed = min_float(body->max_angular_speed, GREATEST_SPEED);
    if (body_rotation_locks(world, body) == 0 &&
        (body->inertia.x != body->inertia.y || body->inertia.y != body->inertia.z)) {
        drive->principal_axes = quat_mul(body->pose.rotation, body->principal_axes);
        drive->inertia = vec3_scale(body->inertia, body->inverse_mass);
    }
}

void solver_load_body(const GroupSolver *solver, int32_t slot, BodyDrive *drive) {
    enum { AHEAD = 6 };
    int32_t id = solver->plan->slot_bodies.items[slot];
    // Slots that are cut into bands do not follow the order of the bodies in memory.
    if (group_is_sliced(solver->group) && slot + AHEAD < solver->group->bodies.count)
        prefetch_record(world_body(solver->context.world, solver->plan->slot_bodies.items[slot + AHEAD]), sizeof(Body));
    *drive = (BodyDrive){VEC3_ZERO, 1, VEC3_ZERO, 1, QUAT_IDENTITY, {1, 1, 1}, GREATEST_SPEED, GREATEST_SPEED, {0}};
    if (id == NO_ID) {
        solver->context.velocities[slot] = (SolverVelocity){.linear = VEC3_ZERO};
        solver->bodies[slot] = (SolverBody){.rotation = QUAT_IDENTITY};
        return;
    }
    const Body *body = world_body(solver->context.world, id);
    solver->context.velocities[slot] =
        (SolverVelocity){.angular = body->angular_velocity, .linear = body->linear_velocity};
    if (slot < solver->group->bodies.count)
        load_dynamic(&solver->context, id, &solver->bodies[slot], drive);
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
    float limit = islands_body_is_alone(solver->islands, id) ? LONE_SLEEP_SPEED : min_float(SLEEP_SPEED, reach);
    // The wait stands still while the body gathers speed, as a pole does when it starts to topple.
    bool is_gathering = speed > LONE_SLEEP_SPEED / 10 && speed_of(body) > speed_before * (1 + SLEEP_GROWTH_RATE * step);
    body->sleep_time = speed < limit ? min_float(body->sleep_time + (is_gathering ? 0 : step), SLEEP_SECONDS) : 0;
}

void solver_store_body(const GroupSolver *solver, int32_t slot) {
    World *world = solver->context.world;
    int32_t id = solver->plan->slot_bodies.items[slot];
    Body *body = world_body(world, id);
    float speed_before = speed_of(body);
    SolverVelocity velocity = solver->context.velocities[slot];
    SolverDelta delta = solver->context.deltas[slot];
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
}
