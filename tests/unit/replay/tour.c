#include "tests/unit/replay/tour.h"

#include "tumble/physics.h"

enum { RANDOM_TRIES = 3, MOST_BODIES = 28, MOST_JOINTS = 24, MOST_SOFTS = 4 };

static bool needs_vehicle(const CommandInfo *command) {
    HandleKind kind = command->parameters[0].kinds[0]->base;
    return kind == KIND_VEHICLE || kind == KIND_WHEEL;
}

Tour tour_begin(Script script) {
    Tour tour = {.script = script};
    ASSERT(logged_command_count <= TOUR_COMMAND_LIMIT);
    for (int32_t i = 0; i < logged_command_count; i++) {
        if (!script_may_call(&script, logged_commands[i]) || (script.is_planar && needs_vehicle(logged_commands[i])))
            continue;
        int place = test_random_int(&tour.script.random, 0, tour.count);
        tour.commands[tour.count++] = tour.commands[place];
        tour.commands[place] = logged_commands[i];
    }
    return tour;
}

static int new_body(Script *script, int type) {
    return script_add_box(script, type, test_random_float(&script->random, -3, 6), 3, 1);
}

// Its arguments are made as for any other command.
static int new_joint(Script *script, HandleKind kind) {
    static const char *const makers[KIND_COUNT] = {
        [KIND_JOINT] = "CreatePhysicsWeldJoint",          [KIND_WELD_JOINT] = "CreatePhysicsWeldJoint",
        [KIND_BALL_JOINT] = "CreatePhysicsBallJoint",     [KIND_DISTANCE_JOINT] = "CreatePhysicsDistanceJoint",
        [KIND_HINGE_JOINT] = "CreatePhysicsHingeJoint",   [KIND_SLIDER_JOINT] = "CreatePhysicsSliderJoint",
        [KIND_WHEEL_JOINT] = "CreatePhysicsWheelJoint",   [KIND_MOTOR_JOINT] = "CreatePhysicsMotorJoint",
        [KIND_MOUSE_JOINT] = "CreatePhysicsMouseJoint",   [KIND_PATH_JOINT] = "CreatePhysicsPathJoint",
        [KIND_PULLEY_JOINT] = "CreatePhysicsPulleyJoint", [KIND_GEAR_JOINT] = "CreatePhysicsGearJoint"};
    ASSERT_THAT(makers[kind], "tours do not know how to make %s", kinds[kind].noun);
    tour_call_plainly(script, library_command_named(makers[kind]));
    return GetPhysicsJoint(script->world, CountPhysicsJoints(script->world));
}

// `geometry` gets one that is to be freed after the call.
static int new_handle(Script *script, const CommandInfo *command, const ParameterInfo *parameter, int *geometry) {
    const KindInfo *kind = parameter->kinds[parameter->kinds[1] ? 1 : 0];
    float scale = script_length_scale(script);
    bool needs_static = command->refusals && strstr(command->refusals, "body is dynamic");
    switch (kind->id) {
    case KIND_WORLD: return script->world;
    case KIND_ENTITY: return 0;
    case KIND_BODY: return new_body(script, needs_static ? PHYSICS_STATIC : PHYSICS_DYNAMIC);
    case KIND_SHAPE: return GetPhysicsShape(new_body(script, PHYSICS_DYNAMIC), 1);
    case KIND_CHARACTER: return CreatePhysicsCharacter(script->world, 0, 0.5f * scale, 1.8f * scale);
    case KIND_VEHICLE: return script_add_cart(script);
    case KIND_WHEEL: return GetPhysicsWheel(script_add_cart(script), 1);
    case KIND_SOFT: return CreatePhysicsRope(script->world, 0, 0, 0, scale, 0, 0, 0, 0.05f * scale, 1);
    case KIND_GEOMETRY: return *geometry = script_make_geometry(script);
    default: return new_joint(script, kind->id);
    }
}

// In 2D, an axis that may have a z is one that things turn about, and must lie along Z.
static bool is_in_turning_axis(const CommandInfo *command, const char *name) {
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const ParameterInfo *z = &command->parameters[i];
        if ((strcmp(z->name, "axis_z") == 0 || strcmp(z->name, "axle_z") == 0) && !z->is_zero_in_2d &&
            strncmp(z->name, name, strlen("axis_")) == 0)
            return true;
    }
    return false;
}

// Values rise along the parameters, so that lower limits are below upper ones, and points and axes differ.
static Value plain_value(const Script *script, const CommandInfo *command, int32_t index) {
    const ParameterInfo *parameter = &command->parameters[index];
    if (parameter->type == VALUE_STRING)
        return (Value){.s = string_view("plain")};
    if (script->is_planar && is_in_turning_axis(command, parameter->name))
        return (Value){.f = strchr(parameter->name, 'z') ? 1 : 0};
    if (script->is_planar && (parameter->is_zero_in_2d || strcmp(parameter->name, "vz") == 0))
        return (Value){.i = 0};
    if (parameter->has_default && strcmp(parameter->name, "z") != 0) // whose default is for 2D
        return parameter->default_value;
    if (strcmp(parameter->name, "columns") == 0)
        return (Value){.i = SCRIPT_GEOMETRY_COLUMNS};
    double value = parameter->type == VALUE_INT ? 1 : 0.5 + 0.125 * index;
    if (parameter->has_range)
        value = fmin(fmax(value, parameter->low), parameter->high);
    if (parameter->type == VALUE_INT)
        return (Value){.i = (int32_t)value};
    return (Value){.f = (float)value *
                        (parameter->unit && parameter->unit->is_pixels_in_2d ? script_length_scale(script) : 1)};
}

void tour_call_plainly(Script *script, const CommandInfo *command) {
    Value arguments[COMMAND_PARAMETER_LIMIT], result;
    int geometry = 0;
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        arguments[i] = parameter->kinds[0] ? (Value){.i = new_handle(script, command, parameter, &geometry)}
                                           : plain_value(script, command, i);
    }
    ASSERT_THAT(command_try(command, arguments, &result), "tour.c needs other arguments for %s", command_last_error());
    if (geometry)
        FreePhysicsGeometry(geometry);
    script->last_command = command;
    script->was_done = true;
}

// Most of a step's time would go to a knot of joints that contradict each other. The first body, the floor, stays.
static void thin_out(Script *script) {
    int world = script->world;
    for (int count; (count = CountPhysicsBodies(world)) > MOST_BODIES;)
        FreePhysicsBody(GetPhysicsBody(world, test_random_int(&script->random, 2, count)));
    while (CountPhysicsJoints(world) > MOST_JOINTS)
        FreePhysicsJoint(GetPhysicsJoint(world, 1));
    while (CountPhysicsSofts(world) > MOST_SOFTS)
        FreePhysicsSoft(GetPhysicsSoft(world, 1));
}

void tour_call(Tour *tour) {
    Script *script = &tour->script;
    const CommandInfo *command = tour->commands[tour->called++ % tour->count];
    script->was_done = false;
    for (int tries = 0; tries < RANDOM_TRIES && !script->was_done; tries++)
        script_try(script, command);
    if (!script->was_done)
        tour_call_plainly(script, command);
    thin_out(script);
}

void tour_record(Script script, const char *log, int steps) {
    Tour tour = tour_begin(script);
    int world = script.world, snapshot = 0;
    StartPhysicsRecording(world, log);
    for (int step = 1; step < steps; step++) {
        if (step == steps / 2)
            snapshot = CreatePhysicsSnapshot(world);
        if (step == steps / 2 + 3)
            RestorePhysicsSnapshot(world, snapshot);
        while (tour.called * (steps - 1) < tour.count * step)
            tour_call(&tour);
        script_call(&tour.script);
        StepPhysics(world, 1.0f / 60, 4);
    }
    PhysicsWorldStepRate(world, 60, 4);
    ASSERT(UpdatePhysics(world, 1.0f / 60) == 1);
    FreePhysicsSnapshot(snapshot);
}
