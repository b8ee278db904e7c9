// What a program does to a body's motion: velocities, forces, targets and the settings that limit them.
//
// Forces reach the solver as the impulse that they give over a step. An update that ends between two steps carries
// the impulse of its leftover time into the next one, so the motion is the same at any frame rate.
#include "core/dynamics/internal.h"

Vec3 limit_length_with_care(Vec3 v, float limit) {
    if (vec3_length(v) <= limit)
        return v;
    if (isnan(v.x) || isnan(v.y) || isnan(v.z))
        return VEC3_ZERO;
    v = vec3_min(vec3_max(v, vec3(-FLT_MAX, -FLT_MAX, -FLT_MAX)), vec3(FLT_MAX, FLT_MAX, FLT_MAX));
    float largest = max_float(fabsf(v.x), max_float(fabsf(v.y), fabsf(v.z)));
    Vec3 small = {v.x / largest, v.y / largest, v.z / largest};
    return vec3_scale(small, min_float(limit / vec3_length(small), largest));
}

static inline void write_linear_velocity(const World *world, Body *body, Vec3 velocity) {
    uint8_t locks = body_position_locks(world, body);
    body->linear_velocity = velocity;
    // Programs set velocities very often, and few need either of these.
    if (locks || !(vec3_length_squared(velocity) < GREATEST_SPEED * GREATEST_SPEED))
        body->linear_velocity = limit_length(without_axes(body->linear_velocity, locks), GREATEST_SPEED);
}

static inline void write_angular_velocity(const World *world, Body *body, Vec3 velocity) {
    body->angular_velocity = limit_length(without_axes(velocity, body_rotation_locks(world, body)), GREATEST_SPEED);
}

void body_set_linear_velocity(World *world, int32_t id, Vec3 velocity) {
    Body *body = world_body(world, id);
    if (body->type == BODY_STATIC)
        return;
    body->target.holds_linear = false;
    write_linear_velocity(world, body, velocity);
    body_wake(world, id);
}

void body_set_angular_velocity(World *world, int32_t id, Vec3 velocity) {
    Body *body = world_body(world, id);
    if (body->type == BODY_STATIC)
        return;
    body->target.holds_angular = false;
    write_angular_velocity(world, body, velocity);
    body_wake(world, id);
}

void body_stop(World *world, int32_t id) {
    Body *body = world_body(world, id);
    body->linear_velocity = body->angular_velocity = body->force = body->torque = VEC3_ZERO;
    body->carried_impulse = body->carried_angular_impulse = VEC3_ZERO;
    body->target = (BodyTarget){.pose = POSE_IDENTITY};
    id_set_remove(&world->driven_bodies, id);
}

// False for a body that no step will move, which the caller then teleports.
static bool start_travel(World *world, int32_t id) {
    Body *body = world_body(world, id);
    if (body->type == BODY_STATIC || !body->enabled)
        return false;
    body->target.time = 0;
    id_set_add(&world->driven_bodies, id);
    body_wake(world, id);
    return true;
}

void body_move_to(World *world, int32_t id, Vec3 position) {
    Body *body = world_body(world, id);
    if (!start_travel(world, id)) {
        body_set_pose(world, id, (Pose){position, body->pose.rotation});
        return;
    }
    body->target.pose.position = position;
    body->target.has_position = true;
}

void body_turn_to(World *world, int32_t id, Quat rotation) {
    Body *body = world_body(world, id);
    if (!start_travel(world, id)) {
        body_set_pose(world, id, (Pose){body->pose.position, rotation});
        return;
    }
    body->target.pose.rotation = rotation;
    body->target.has_rotation = true;
}

static Vec3 add_force(Vec3 total, Vec3 added, float factor) {
    return limit_length(vec3_add_scaled(total, added, factor), GREATEST_FORCE);
}

void body_apply_force(World *world, int32_t id, Vec3 force, Vec3 torque) {
    Body *body = world_body(world, id);
    if (body->type != BODY_DYNAMIC || !body->enabled || (vec3_equal(force, VEC3_ZERO) && vec3_equal(torque, VEC3_ZERO)))
        return;
    body->force = add_force(body->force, force, 1);
    body->torque = add_force(body->torque, torque, 1);
    id_set_add(&world->driven_bodies, id);
    body_wake(world, id);
}

void body_apply_impulse(World *world, int32_t id, Vec3 impulse, Vec3 angular_impulse) {
    Body *body = world_body(world, id);
    if (body->type != BODY_DYNAMIC || !body->enabled)
        return;
    Vec3 spin = mat3_apply(body_inverse_inertia(world, body), angular_impulse);
    write_linear_velocity(world, body, vec3_add_scaled(body->linear_velocity, impulse, body->inverse_mass));
    write_angular_velocity(world, body, vec3_add(body->angular_velocity, spin));
    body_wake(world, id);
}

void body_set_damping(World *world, int32_t id, float linear, float angular) {
    world_body(world, id)->linear_damping = linear;
    world_body(world, id)->angular_damping = angular;
    body_wake(world, id);
}

void body_set_gravity_scale(World *world, int32_t id, float scale) {
    world_body(world, id)->gravity_scale = scale;
    body_wake(world, id);
}

void body_set_max_speed(World *world, int32_t id, float linear, float angular) {
    world_body(world, id)->max_linear_speed = linear;
    world_body(world, id)->max_angular_speed = angular;
    body_wake(world, id);
}

void body_set_locks(World *world, int32_t id, uint8_t position_axes, uint8_t rotation_axes) {
    Body *body = world_body(world, id);
    body->position_locks = position_axes;
    body->rotation_locks = rotation_axes;
    write_linear_velocity(world, body, body->linear_velocity);
    write_angular_velocity(world, body, body->angular_velocity);
    body_wake(world, id);
}

void body_set_bullet(World *world, int32_t id, bool bullet) {
    world_body(world, id)->bullet = bullet;
    body_wake(world, id);
}

// Swaps between the body's own velocity, which waits in `held`, and the one that a target needs.
static Vec3 travel_velocity(bool is_travelling, bool *holds, Vec3 *held, Vec3 current, Vec3 needed) {
    Vec3 own = *holds ? *held : current;
    *holds = is_travelling;
    *held = is_travelling ? own : VEC3_ZERO;
    return is_travelling ? needed : own;
}

static void aim_at_target(const World *world, Body *body, float seconds) {
    BodyTarget *target = &body->target;
    float rate = 1 / max_float(target->time, seconds);
    Pose goal = {target->pose.position, target->has_rotation ? target->pose.rotation : body->pose.rotation};
    Vec3 turn = quat_to_rotation_vector(quat_mul(goal.rotation, quat_conjugate(body->pose.rotation)));
    write_angular_velocity(world, body,
                           travel_velocity(target->has_rotation, &target->holds_angular, &target->angular_velocity,
                                           body->angular_velocity, vec3_scale(turn, rate)));
    // A body that is only turned does so about its origin, as its entity does, so its centre has to travel too.
    bool swings = target->has_rotation && !vec3_equal(body->local_center, VEC3_ZERO);
    if (!target->has_position) {
        Vec3 own = target->holds_linear ? target->linear_velocity : body->linear_velocity;
        goal.position = vec3_add_scaled(body->pose.position, own, 1 / rate);
    }
    Vec3 way = vec3_sub(pose_apply(goal, body->local_center), body->center);
    write_linear_velocity(world, body,
                          travel_velocity(target->has_position || (swings && body->type == BODY_KINEMATIC),
                                          &target->holds_linear, &target->linear_velocity, body->linear_velocity,
                                          vec3_scale(way, rate)));
}

static bool is_travelling(const BodyTarget *target) {
    return target->has_position || target->has_rotation || target->holds_linear || target->holds_angular;
}

bool body_is_driven(const Body *body) {
    return is_travelling(&body->target) || !vec3_equal(body->force, VEC3_ZERO) ||
           !vec3_equal(body->torque, VEC3_ZERO) || !vec3_equal(body->carried_impulse, VEC3_ZERO) ||
           !vec3_equal(body->carried_angular_impulse, VEC3_ZERO);
}

bool body_arrives(const Body *body, float seconds) {
    return body->target.time <= seconds * ARRIVAL_TOLERANCE;
}

static void carry_force(Body *body, float seconds) {
    body->carried_impulse = add_force(body->carried_impulse, body->force, seconds);
    body->carried_angular_impulse = add_force(body->carried_angular_impulse, body->torque, seconds);
}

static int32_t next_driven(const World *world, int32_t after) {
    return id_set_next(&world->driven_bodies, after);
}

void bodies_drive(World *world, float seconds, float fresh_seconds) {
    for (int32_t id = NO_ID; (id = next_driven(world, id)) != NO_ID;) {
        Body *body = world_body(world, id);
        if (!body_is_driven(body))
            continue;
        body_wake(world, id);
        carry_force(body, fresh_seconds);
        if (is_travelling(&body->target))
            aim_at_target(world, body, seconds);
    }
}

void bodies_end_drive(World *world, float seconds) {
    for (int32_t id = NO_ID; (id = next_driven(world, id)) != NO_ID;) {
        Body *body = world_body(world, id);
        body->carried_impulse = body->carried_angular_impulse = VEC3_ZERO;
        if (body_arrives(body, seconds)) {
            body->target.has_position = body->target.has_rotation = false;
            body->target.time = 0;
        } else {
            body->target.time -= seconds;
        }
    }
}

void bodies_schedule_targets(World *world, float seconds) {
    for (int32_t id = NO_ID; (id = next_driven(world, id)) != NO_ID;) {
        BodyTarget *target = &world_body(world, id)->target;
        if ((target->has_position || target->has_rotation) && (target->time == 0 || seconds == 0))
            target->time = seconds;
    }
}

void bodies_carry_forces(World *world, float seconds) {
    for (int32_t id = NO_ID; (id = next_driven(world, id)) != NO_ID;) {
        Body *body = world_body(world, id);
        if (!vec3_equal(body->force, VEC3_ZERO) || !vec3_equal(body->torque, VEC3_ZERO))
            carry_force(body, seconds);
        body->force = body->torque = VEC3_ZERO;
        if (!body_is_driven(body))
            id_set_remove(&world->driven_bodies, id);
    }
}
