// Which joints a step has to look at, and what follows their solving: winding, keeping awake, overloads and breaks.
#include "core/dynamics/breaking/breaking.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/joints/families.h"
#include "core/dynamics/joints/turns.h"
#include "core/dynamics/step/workspace.h"

// Walking a body's ring costs about as much as looking at this many joints.
enum { JOINTS_WORTH_A_BODY = 4 };

static void report_overload(World *world, int32_t id) {
    Joint *joint = world_joint(world, id);
    bool breaks = joint_detail(world, joint)->breakable;
    joint->overloaded = false;
    event_add(world, (Event){.type = breaks ? EVENT_JOINT_BREAK : EVENT_JOINT_OVERLOAD,
                             .bodies = {event_body(world, joint->body[0]), event_body(world, joint->body[1])},
                             .shapes = {EVENT_OBJECT_NONE, EVENT_OBJECT_NONE},
                             .joint = {id, joint->serial, joint->handle},
                             .point = joint_world_frame(world, joint, 1).position,
                             .force = joint_detail(world, joint)->peak_force,
                             .torque = joint_detail(world, joint)->peak_torque});
    if (breaks)
        joint_destroy(world, id);
}

static bool has_awake_body(const World *world, const Joint *joint, BodyType type) {
    for (int32_t side = 0; side < 2; side++) {
        const Body *body = joint->body[side] == NO_ID ? NULL : world_body(world, joint->body[side]);
        if (body && body->type == type && body->awake)
            return true;
    }
    return false;
}

// A motor that keeps its speed with effort to spare is moving its bodies, however slowly.
static bool is_driving(const JointDetail *detail, const JointMotor *motor) {
    return motor->enabled && motor->speed != 0 && fabsf(detail->motor_effort) < STRAINING_SHARE * motor->max_effort;
}

// The length that a winch has let out moves on at its speed, but stays near the true one, which the load or a limit may
// hold back. It is the rod's length once the motor is off.
static void wind(const World *world, const Joint *joint, JointDetail *detail) {
    float length = (float)joint_position(world, joint);
    float wanted = detail->linear.spring.target + detail->linear.motor.speed * world->host.workspace->seconds;
    wanted = clamp_float(wanted, length - WINCH_SLIP, length + WINCH_SLIP);
    detail->linear.spring.target = clamp_float(wanted, JOINT_LEAST_LENGTH, SHAPE_MAX_COORDINATE);
}

static void finish_driven(World *world, const Joint *joint) {
    JointDetail *detail = joint_detail(world, joint);
    if (has_awake_body(world, joint, BODY_DYNAMIC)) {
        if (joint->type == JOINT_DISTANCE && joint_is_winch(detail))
            wind(world, joint, detail);
        if (is_driving(detail, joint->type == JOINT_HINGE || joint->type == JOINT_WHEEL ? &detail->angular.motor
                                                                                        : &detail->linear.motor))
            joint_wake_bodies(world, joint);
    } else if (joint->type == JOINT_HINGE && has_awake_body(world, joint, BODY_KINEMATIC)) {
        joint_count_turns(world, joint); // no kernel has, but it may be driving a gear
    }
}

static void forget_efforts(const World *world, Joint *joint) {
    joint->force = VEC3_ZERO;
    if (joint->detail == NO_ID)
        return;
    JointDetail *detail = joint_detail(world, joint);
    detail->torque = VEC3_ZERO;
    detail->motor_effort = detail->spring_effort = 0;
    detail->efforts = (JointEfforts){0};
}

void joints_slacken_of_body(World *world, int32_t body) {
    for (int32_t id = joint_first_of_body(world, body); id != NO_ID; id = joint_next_of_body(world, body, id))
        forget_efforts(world, world_joint(world, id));
}

static bool is_in_play(const World *world, const Joint *joint) {
    bool is_awake = false;
    for (int32_t end = 0; end < JOINT_MAX_BODIES; end++) {
        if (joint->body[end] == NO_ID)
            continue;
        if (id_set_has(&world->awake_bodies, joint->body[end]))
            is_awake = true;
        else if (!world_body(world, joint->body[end])->enabled)
            return false;
    }
    return is_awake;
}

// In a world that is mostly asleep, it is quicker to start from the bodies.
static bool list_candidates(World *world, IntArray *ids) {
    IdSet *found = &world->host.workspace->marked;
    if (JOINTS_WORTH_A_BODY * (int64_t)world->awake_bodies.count >= world->joint_ids.count)
        return id_set_list(&world->joint_ids, ids);
    id_set_clear(found);
    if (!id_set_reserve(found, world->joints.count))
        return false;
    for (int32_t body = NO_ID; (body = id_set_next(&world->awake_bodies, body)) != NO_ID;)
        for (int32_t id = joint_first_of_body(world, body); id != NO_ID; id = joint_next_of_body(world, body, id))
            id_set_add(found, id);
    return id_set_list(found, ids);
}

bool joints_list_in_play(World *world, IntArray *ids) {
    if (!list_candidates(world, ids))
        return false;
    int32_t kept = 0;
    for (int32_t i = 0; i < ids->count; i++)
        if (is_in_play(world, world_joint(world, ids->items[i])))
            ids->items[kept++] = ids->items[i];
    ids->count = kept;
    return true;
}

void joints_finish(World *world) {
    const IntArray *ids = &world->host.workspace->islands.joint_ids;
    for (int32_t i = 0; i < ids->count; i++) {
        int32_t id = ids->items[i];
        Joint *joint = world_joint(world, id);
        if (!joint->alive)
            continue;
        // Joints that cannot all be satisfied may fight until their numbers overflow. Such numbers must not start the
        // next step, nor reach a file.
        float size = vec3_length_squared(joint->force) + vec3_length_squared(joint_read_detail(world, joint)->torque);
        if (joint->type == JOINT_PULLEY) // its stop at A is no part of the force on B
            size += fabsf(joint_read_detail(world, joint)->efforts.rows[1]);
        if (!(size < JOINT_EFFORT_LIMIT * JOINT_EFFORT_LIMIT))
            forget_efforts(world, joint);
        if (joint->type == JOINT_HINGE || joint->type == JOINT_SLIDER || joint->type == JOINT_WHEEL ||
            joint->type == JOINT_DISTANCE || joint->type == JOINT_PATH)
            finish_driven(world, joint);
        if (joint->overloaded)
            report_overload(world, id);
        else if (joint->type == JOINT_WELD && joint_read_detail(world, joint)->ductile_slip > 0)
            glue_take_set(world, joint, world->host.workspace->seconds);
    }
}
