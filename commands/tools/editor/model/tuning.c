#include "commands/tools/editor/model/tuning.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/dynamics/joints/families.h"

static const float EARTH_GRAVITY = 9.8f;
// A motor is this many times as strong as it need be to hold up all that is joined to it.
static const float SPARE_STRENGTH = 2;
static const float STARTING_SECONDS = 0.15f;                                  // in which it gets that much up to speed
static const float MOTOR_SPIN = PI_FLOAT, MOTOR_SPEED = 1, DRIVING_SPEED = 3; // radians and metres a second
static const float SWING = PI_FLOAT / 4, SPRING_HERTZ = 2, STEERING_HERTZ = 20, SPRING_DAMPING = 0.7f;
static const float SAG_SHARE = 0.2f; // of a wheel's radius, when its car stands on it

// In kilograms and metres.
typedef struct {
    const Joint *joint;
    float gravity;
    float mass;        // of all that moves and is joined to it, however far off
    float sprung_mass; // of A and what is joined to it, less its wheels
    float own_mass;    // of B, or of A if B cannot move
    float size, reach; // of that body, from its centre and from the joint
    float length;      // between its anchors
} JointLoad;

static bool can_move(const World *world, int32_t body) {
    return body != NO_ID && world_body(world, body)->type == BODY_DYNAMIC;
}

static int32_t find_leader(int32_t *leaders, int32_t body) {
    while (leaders[body] != body)
        body = leaders[body] = leaders[leaders[body]];
    return body;
}

static float joined_mass(const World *world, int32_t body, bool counts_wheels) {
    int32_t *leaders = memory_allocate_items((size_t)world->bodies.count, sizeof *leaders);
    float mass = leaders ? 0 : world_body(world, body)->mass;
    for (int32_t id = 0; leaders && id < world->bodies.count; id++)
        leaders[id] = id;
    const IntArray *joints = age_list_ids(&world->joint_order), *bodies = age_list_ids(&world->body_order);
    for (int32_t i = 0; leaders && i < joints->count; i++) {
        const int32_t *ends = world_joint(world, joints->items[i])->body;
        if (can_move(world, ends[0]) && can_move(world, ends[1]) &&
            (counts_wheels || world_joint(world, joints->items[i])->type != JOINT_WHEEL)) {
            int32_t first = find_leader(leaders, ends[0]);
            leaders[first] = find_leader(leaders, ends[1]);
        }
    }
    for (int32_t i = 0; leaders && i < bodies->count; i++)
        mass += find_leader(leaders, bodies->items[i]) == find_leader(leaders, body)
                    ? world_body(world, bodies->items[i])->mass
                    : 0;
    memory_free(leaders);
    return mass;
}

static JointLoad measure(const Build *build, int32_t object) {
    World *world = build->world->core;
    const Joint *joint = build_joint(build, object);
    int32_t id = joint->body[can_move(world, joint->body[1]) || !can_move(world, joint->body[0])];
    const Body *body = world_body(world, id);
    Vec3 anchor = joint_world_frame(world, joint, 1).position;
    bodies_refresh_extents(world);
    float size =
        max_float(joint->type == JOINT_WHEEL ? bounds_size(body_bounds(world, id)).y / 2 : body->outer_extent, 0.01f);
    return (JointLoad){joint,
                       max_float(vec3_length(world->gravity), EARTH_GRAVITY),
                       max_float(joined_mass(world, id, true), 1e-6f),
                       can_move(world, joint->body[0]) ? joined_mass(world, joint->body[0], false) : 0,
                       max_float(body->mass, 1e-6f),
                       size,
                       vec3_distance(anchor, body->center) + size,
                       vec3_distance(anchor, joint_world_frame(world, joint, 0).position)};
}

static float two_digits(float value) {
    char text[32];
    snprintf(text, sizeof text, "%.2g", (double)value);
    return strtof(text, NULL);
}

// Hertz and damping are measured against the wheel's mass, and it is the chassis's share that they must carry.
static void spring_wheel(const Model *model, JointLoad load, Value *hertz_and_damping) {
    float wheel_count = model_is_planar(model) ? 2 : 4;
    float share = max_float(load.sprung_mass / wheel_count, load.own_mass / 10);
    float reduced = 1 / (1 / load.own_mass + 1 / (share * wheel_count));
    hertz_and_damping[0].f =
        two_digits(min_float(sqrtf(share * load.gravity / (SAG_SHARE * load.size * reduced)) / (2 * PI_FLOAT), 1000));
    hertz_and_damping[1].f = two_digits(min_float(SPRING_DAMPING * sqrtf(share / reduced), 1000));
}

static void fill_in_motor(const Model *model, JointLoad load, Value *speed_and_strength, bool is_turning) {
    bool is_wheel = load.joint->type == JOINT_WHEEL;
    // A wheel that gave more than its grip would only spin, or throw the car on its back.
    float strength =
        load.mass * load.gravity * (is_wheel ? load.size / 4 : SPARE_STRENGTH * (is_turning ? load.reach : 1));
    if (is_turning && !is_wheel)
        strength += load.mass * load.reach * load.reach * MOTOR_SPIN / STARTING_SECONDS;
    float spin = is_wheel ? two_digits(DRIVING_SPEED / load.size * 180 / PI_FLOAT) * PI_FLOAT / 180 : MOTOR_SPIN;
    if (speed_and_strength[0].f == 0)
        speed_and_strength[0].f =
            is_turning ? round_to_step(spin, 1e-5)
                       : MOTOR_SPEED * model_scale(model) * (load.joint->type == JOINT_DISTANCE ? -1.0f : 1.0f);
    speed_and_strength[1].f = two_digits(strength);
}

static void fill_in_limit(const Model *model, JointLoad load, Value *range, bool is_turning) {
    float middle = load.joint->type == JOINT_DISTANCE ? load.length * model_scale(model) : 0;
    float half = is_turning   ? round_to_step(SWING, 1e-5)
                 : middle > 0 ? middle / 2
                              : load.size * model_scale(model) * (load.joint->type == JOINT_WHEEL ? 0.5f : 2);
    range[0].f = is_turning ? -half : two_digits(load.joint->type == JOINT_DISTANCE ? middle / 2 : -half);
    range[1].f = is_turning ? half : two_digits(middle + half);
}

// Such a setting is a joint, its switch, and then its values.
void tuning_fill_in(const Model *model, SceneLine *line, bool is_in_scene) {
    const CommandInfo *command = line->command;
    if (document_kind(&model->document, line_subject(line)) != KIND_JOINT || command->parameter_count < 3 ||
        !command->parameters[2].unit)
        return;
    JointLoad load = measure(&model->build, line_subject(line));
    Value *values = line->arguments + 2;
    bool is_turning = !command->parameters[2].unit->is_pixels_in_2d,
         steers = command_is(command, "PhysicsWheelJointSteering");
    if (command_parameter(command, "speed") == 2 && (values[1].f == 0 || !is_in_scene))
        fill_in_motor(model, load, values, is_turning);
    if (command_is(command, "PhysicsBallJointConeLimit")) {
        if (values[0].f == 0 || !is_in_scene)
            values[0].f = round_to_step(SWING, 1e-5);
    } else if (strstr(command->name, "Limit") && (values[0].f == values[1].f || !is_in_scene)) {
        fill_in_limit(model, load, values, is_turning);
    }
    if (command_parameter(command, "hertz") == 2 && !is_in_scene) {
        values[0].f = steers ? STEERING_HERTZ : SPRING_HERTZ;
        values[1].f = SPRING_DAMPING;
        if (command_is(command, "PhysicsWheelJointSuspension"))
            spring_wheel(model, load, values);
    }
    if (steers && values[2].f == 0)
        values[2].f = two_digits(SPARE_STRENGTH * load.mass * load.gravity * load.size);
}

void tuning_fit_wheel(Model *model, int32_t joint, bool is_driven) {
    Build trial = {0};
    if (!joint || !model_build(model, &trial))
        return;
    JointLoad load = measure(&trial, joint);
    SceneLine spring = line_about("PhysicsWheelJointSuspension", joint),
              motor = line_about("PhysicsWheelJointSpinMotor", joint);
    spring.arguments[1].i = motor.arguments[1].i = true;
    spring_wheel(model, load, spring.arguments + 2);
    fill_in_motor(model, load, motor.arguments + 2, true);
    edit_set(model, spring);
    if (is_driven)
        edit_set(model, motor);
    build_free(&trial);
}
