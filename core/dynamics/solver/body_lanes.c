// Integrates bodies' velocities and poses.
//
// In a group of contacts alone this also does the warm start of every substep but the first. A contact's directions and
// lever arms are fixed for the step, so applying its impulses again changes each body's velocity by just what the
// constraints changed it by in the substep before. That is one subtraction a body, in place of a pass over the contacts.
#include "core/dynamics/solver/body_batch.h"

typedef struct {
    int32_t of[LANE_COUNT];
} Slots;

LANES_INLINE Slots slots_of(int32_t batch) {
    Slots slots;
    for (int32_t lane = 0; lane < LANE_COUNT; lane++)
        slots.of[lane] = batch * LANE_COUNT + lane;
    return slots;
}

// Takes out of a spin what the torque of its one locked axis would, and leaves the rest of its momentum.
LANES_INLINE WideVec3 within_lock(const BodyBatch *batch, WideQuat axes, WideVec3 local) {
    WideVec3 all = wide_splat(vec3(1, 1, 1));
    WideVec3 axis = wide_quat_unrotate(axes, wide_without_axes(all, ~batch->rotation_locks));
    WideVec3 response = {axis.x / batch->inertia.x, axis.y / batch->inertia.y, axis.z / batch->inertia.z};
    return wide_select(LANES_COMPARE(batch->rotation_locks != 0),
                       wide_sub_scaled(local, response, wide_dot(axis, local) / wide_dot(axis, response)), local);
}

// Euler's equations in the principal axes, by a symmetric splitting, which is stable up to two radians a substep.
// Scaling back to the energy that it began with keeps it bounded beyond that.
LANES_INLINE WideVec3 tumble(const BodyBatch *batch, WideVec3 spin) {
    WideQuat axes = wide_quat_mul(batch->rotation, batch->principal_axes);
    WideVec3 local = wide_quat_unrotate(axes, spin), euler = batch->euler, before = local;
    local.x += 0.5f * euler.x * local.y * local.z;
    local.y += 0.5f * euler.y * local.z * local.x;
    local.z += euler.z * local.x * local.y;
    local.y += 0.5f * euler.y * local.z * local.x;
    local.x += 0.5f * euler.x * local.y * local.z;
    bool has_locks = mask_any(batch->tumbles & LANES_COMPARE(batch->rotation_locks != 0));
    if (has_locks)
        local = within_lock(batch, axes, local);
    Lanes ratio = wide_dot(before, wide_mul(batch->inertia, before)) / wide_dot(local, wide_mul(batch->inertia, local));
    WideVec3 change = wide_sub(wide_scale(local, lanes_sqrt(ratio)), before);
    LaneMask is_sound = lanes_greater(ratio, lanes_splat(0.25f)) & lanes_less(ratio, lanes_splat(4));
    change = wide_quat_rotate(axes, change);
    if (has_locks)
        change = wide_without_axes(change, batch->rotation_locks);
    return wide_select(batch->tumbles & ~batch->is_held & is_sound, wide_add(spin, change), spin);
}

// A constraint takes away whatever part of a change it forbids, and so would take energy from what `tumble` gives. For a
// body that is held the change is therefore split about the move, and comes to Euler's equations at the spin with which
// it really moved, which does no work. This is that change; it is left out above a radian a substep.
LANES_INLINE WideVec3 euler_change(const BodyBatch *batch, WideVec3 local, float substep) {
    LaneMask is_sound = lanes_less(wide_dot(local, local) * (substep * substep), lanes_splat(1));
    return wide_keep(is_sound,
                     wide_mul(batch->euler, (WideVec3){local.y * local.z, local.z * local.x, local.x * local.y}));
}

// The first part has the second-order term of a variational integrator too (Bou-Rabee and Marsden, "Hamilton-Pontryagin
// Integrators on Lie Groups"), without which a fast top goes round too slowly.
LANES_INLINE WideVec3 begin_tumble(BodyBatch *batch, WideVec3 spin, float substep) {
    WideQuat axes = wide_quat_mul(batch->rotation, batch->principal_axes);
    WideVec3 local = wide_quat_unrotate(axes, spin);
    WideVec3 midway = wide_add_scaled(local, euler_change(batch, local, substep), lanes_splat(0.5f));
    midway = wide_add_scaled(local, euler_change(batch, midway, substep), lanes_splat(0.5f));
    WideVec3 change = euler_change(batch, midway, substep);
    WideVec3 torque = wide_scale(wide_cross(midway, wide_mul(batch->inertia, change)), lanes_splat(substep / 12));
    batch->first_half = wide_add_scaled(
        (WideVec3){torque.x / batch->inertia.x, torque.y / batch->inertia.y, torque.z / batch->inertia.z}, change,
        lanes_splat(0.5f));
    return wide_select(batch->is_held, wide_add(spin, wide_quat_rotate(axes, batch->first_half)), spin);
}

// After the move, which has turned the body about `spin`.
LANES_INLINE WideVec3 end_tumble(BodyBatch *batch, WideVec3 spin, float substep) {
    WideQuat axes = wide_quat_mul(batch->rotation, batch->principal_axes);
    WideVec3 rest = wide_sub(euler_change(batch, wide_quat_unrotate(axes, spin), substep), batch->first_half);
    rest = wide_quat_rotate(axes, rest);
    batch->free_velocity.angular =
        wide_select(batch->is_held, wide_add(batch->free_velocity.angular, rest), batch->free_velocity.angular);
    return wide_select(batch->is_held, wide_add(spin, rest), spin);
}

// Skips the square root where no lane needs it, which changes nothing.
LANES_INLINE WideVec3 limit(WideVec3 v, Lanes greatest) {
    Lanes squared = wide_dot(v, v);
    LaneMask is_over = lanes_greater(squared, greatest * greatest);
    return mask_any(is_over) ? wide_select(is_over, wide_scale(v, greatest / lanes_sqrt(squared)), v) : v;
}

// A push on a light part of a mechanism, or on a raft under its load, gives it a great speed until the constraints have
// shared that out. So its limit is put on what they have left it with.
LANES_INLINE WideVec3 speed_up(const GroupSolver *solver, const BodyBatch *batch, WideVec3 velocity, Lanes retention,
                               WideVec3 gain, Lanes greatest) {
    if (mask_any(batch->shares_pushes)) {
        Lanes unshared = lanes_max(lanes_splat(GREATEST_UNSHARED_SPEED), greatest);
        velocity = limit(velocity, lanes_select(batch->shares_pushes, solver->substep_number > 0 ? greatest : unshared,
                                                lanes_splat(INFINITY)));
        greatest = lanes_select(batch->shares_pushes, unshared, greatest);
    }
    return limit(wide_add_scaled(gain, velocity, retention), greatest);
}

LANES_INLINE void accelerate(const GroupSolver *solver, BodyBatch *batch, const int32_t *slots) {
    WideVelocity now = solver_gather_velocity(solver->context.velocities, slots);
    if (solver->group->follows_poses)
        solver_scatter_velocity(solver->context.coasting, slots, now);
    WideVec3 spin = now.angular;
    if (mask_any(batch->is_held))
        spin = begin_tumble(batch, spin, solver->context.substep);
    if (mask_any(batch->tumbles & ~batch->is_held))
        spin = tumble(batch, spin);
    WideVelocity next = {
        speed_up(solver, batch, now.linear, batch->linear_retention, batch->gain.linear, batch->max_linear_speed),
        speed_up(solver, batch, spin, batch->angular_retention, batch->gain.angular, batch->max_angular_speed)};
    WideVelocity started = next;
    if (solver->substep_number > 0 && !solver->group->follows_poses) {
        started.linear = wide_add(next.linear, wide_sub(now.linear, batch->free_velocity.linear));
        started.angular = wide_add(next.angular, wide_sub(now.angular, batch->free_velocity.angular));
    }
    batch->free_velocity = next;
    solver_scatter_velocity(solver->context.velocities, slots, started);
}

// The rotation by a rotation vector, not yet of unit length: tan(angle / 2) by its series.
LANES_INLINE WideQuat rotation_by(WideVec3 turn) {
    Lanes x = lanes_min(0.25f * wide_dot(turn, turn), lanes_splat(4));
    Lanes factor = 0.5f + x * (1.0f / 6 + x * (1.0f / 15 + x * (17.0f / 630 + x * (31.0f / 2835))));
    return wide_to_quad(wide_scale(turn, factor), lanes_splat(1));
}

LANES_INLINE void scatter_delta(const GroupSolver *solver, const BodyBatch *batch, const int32_t *slots) {
    SolverDelta *deltas = solver->context.deltas;
    solver_scatter_quad(deltas, sizeof *deltas, slots, offsetof(SolverDelta, position),
                        wide_to_quad(batch->shift.linear, LANES_ZERO));
    solver_scatter_quad(deltas, sizeof *deltas, slots, offsetof(SolverDelta, rotation), batch->rotation);
}

LANES_INLINE void move(const GroupSolver *solver, BodyBatch *batch, const int32_t *slots) {
    WideVelocity velocity = solver_gather_velocity(solver->context.velocities, slots);
    Lanes substep = lanes_splat(solver->context.substep);
    WideVelocity nudge = solver_gather_velocity(solver->context.nudges, slots);
    solver_scatter_velocity(solver->context.nudges, slots, (WideVelocity){WIDE_ZERO, WIDE_ZERO});
    WideVec3 turn = wide_scale(wide_add(limit(velocity.angular, batch->max_angular_speed), nudge.angular), substep);
    WideVec3 travel = wide_add(limit(velocity.linear, batch->max_linear_speed), nudge.linear);
    batch->shift.linear = wide_add_scaled(batch->shift.linear, travel, substep);
    batch->shift.angular = wide_add(batch->shift.angular, turn);
    batch->rotation = wide_quat_rescale(wide_quat_mul(rotation_by(turn), batch->rotation));
    if (mask_any(batch->is_held)) {
        velocity.angular = end_tumble(batch, velocity.angular, solver->context.substep);
        solver_scatter_velocity(solver->context.velocities, slots, velocity);
    }

    solver_scatter_velocity(solver->shifts, slots, batch->shift);
    if (solver->group->follows_poses || solver->substep_number == solver->context.substep_count - 1)
        scatter_delta(solver, batch, slots);
}

static void run(const GroupSolver *solver, BodyPass pass, int32_t first, int32_t end) {
    BodyBatch *batches = solver->body_batches;
    if (pass == BODIES_LOAD)
        for (int32_t i = first; i < end; i++)
            LANES_NAME(bodies_load)(solver, &batches[i], slots_of(i).of);
    else if (pass == BODIES_ACCELERATE)
        for (int32_t i = first; i < end; i++)
            accelerate(solver, &batches[i], slots_of(i).of);
    else
        for (int32_t i = first; i < end; i++)
            move(solver, &batches[i], slots_of(i).of);
}

static void discount(const GroupSolver *solver, int32_t slot, SolverVelocity change) {
    WideVelocity *unheld = &((BodyBatch *)solver->body_batches)[slot / LANE_COUNT].free_velocity;
    int32_t lane = slot % LANE_COUNT;
    wide_set_lane(&unheld->linear, lane, vec3_add(wide_lane(&unheld->linear, lane), change.linear));
    wide_set_lane(&unheld->angular, lane, vec3_add(wide_lane(&unheld->angular, lane), change.angular));
}

static Quat turn_of(const GroupSolver *solver, int32_t slot) {
    const WideQuat *turn = &((BodyBatch *)solver->body_batches)[slot / LANE_COUNT].rotation;
    int32_t lane = slot % LANE_COUNT;
    return (Quat){LANE(turn->x, lane), LANE(turn->y, lane), LANE(turn->z, lane), LANE(turn->w, lane)};
}

const BodyKernels LANES_NAME(body_kernels) = {sizeof(BodyBatch), run, LANES_NAME(bodies_store), discount, turn_of};
