// Driven by the declarations: every command gets each kind of bad argument in every position, and every generated reader
// gives back what its setter was given.
#include <stdio.h>

#include "commands/table.h"
#include "core/scene/entity.h"
#include "tests/unit/support/physics.h"
#include "tests/unit/support/program.h"
#include "tumble/scene.h"

// One live handle of every kind, those of physics all in one world.
typedef struct {
    int of[KIND_COUNT];
    int pivot, second_body;
    bool is_2d;
} Samples;

static void add_joint_samples(int *of, int a, int b) {
    of[KIND_DISTANCE_JOINT] = CreatePhysicsDistanceJoint(a, b, 0, 0, 0, 3, 0, 0);
    of[KIND_HINGE_JOINT] = of[KIND_JOINT] = CreatePhysicsHingeJoint(a, b, 1, 0, 0, 0, 0, 1);
    of[KIND_SLIDER_JOINT] = CreatePhysicsSliderJoint(0, a, 0, 0, 0, 1, 0, 0);
    of[KIND_WELD_JOINT] = CreatePhysicsWeldJoint(a, b, 1, 0, 0);
    of[KIND_WHEEL_JOINT] = CreatePhysicsWheelJoint(a, b, 3, 0, 0, 0, 1, 0, 0, 0, 1);
    of[KIND_MOTOR_JOINT] = CreatePhysicsMotorJoint(a, b);
    of[KIND_MOUSE_JOINT] = CreatePhysicsMouseJoint(b, 3, 0, 0);
    of[KIND_PULLEY_JOINT] = CreatePhysicsPulleyJoint(a, b, 0, 0, 0, 3, 0, 0, 0, 9, 0, 3, 9, 0, 1);
    int line = CreatePhysicsGeometry();
    for (int i = 0; i < 2; i++)
        AddPhysicsVertex(line, (float)i * 9, 0, 0, 0);
    of[KIND_PATH_JOINT] = CreatePhysicsPathJoint(a, b, line, false);
    FreePhysicsGeometry(line);
    of[KIND_GEAR_JOINT] = CreatePhysicsGearJoint(of[KIND_HINGE_JOINT], of[KIND_SLIDER_JOINT], 1);
}

static Samples make_samples(bool is_2d) {
    static int unread_object;
    Samples samples = {.is_2d = is_2d, .pivot = CreatePivot(0)};
    int *of = samples.of;
    // Checks never look inside these, and no handler is to be reached.
    for (int kind = 1; kind < KIND_COUNT; kind++)
        if (kinds[kind].base == kinds[kind].id && !kinds[kind].is_in_world)
            of[kind] = handle_create(kind, &unread_object, 0);
    PhysicsErrorMode(0);
    int world = of[KIND_WORLD] = is_2d ? CreatePhysicsWorld2D(4, 0, 10) : CreatePhysicsWorld(0, -10, 0);
    of[KIND_BODY] = body_at(world, PHYSICS_DYNAMIC, VEC3_ZERO);
    samples.second_body = body_at(world, PHYSICS_DYNAMIC, vec3(3, 0, 0));
    of[KIND_SHAPE] = is_2d ? PhysicsBodyRect(of[KIND_BODY], 1, 1, 1) : PhysicsBodyBox(of[KIND_BODY], 1, 1, 1, 1);
    of[KIND_CHARACTER] = CreatePhysicsCharacter(world, 0, 1, 2);
    of[KIND_SOFT] = CreatePhysicsRope(world, 0, 9, 0, 4, 9, 0, 0, 0.5f, 1);
    of[KIND_MATERIAL] = CreatePhysicsMaterial(1, 1);
    add_joint_samples(of, of[KIND_BODY], samples.second_body);
    if (!is_2d) {
        of[KIND_BALL_JOINT] = CreatePhysicsBallJoint(of[KIND_BODY], samples.second_body, 1, 0, 0, 1, 0, 0);
        int model = CreateCube(0);
        PositionEntity(CreateCube(model), 2, 0, 0, false);
        of[KIND_RAGDOLL] = CreatePhysicsRagdollFromEntity(world, model, 70);
        of[KIND_VEHICLE] = CreatePhysicsVehicle(samples.second_body, PHYSICS_CAR);
        of[KIND_WHEEL] = AddPhysicsWheel(of[KIND_VEHICLE], 0, 0, 0, 0, 1, 0.2f, PHYSICS_DRIVEN);
    }
    of[KIND_ENTITY] = of[KIND_MESH] = CreateCube(0);
    of[KIND_MD2] = CreateCube(0);
    ((Entity *)handle_find(of[KIND_MD2]).object)->mesh->shape_count = 1;
    of[KIND_CAMERA] = CreateCamera(0);
    of[KIND_LIGHT] = CreateLight(1, 0);
    of[KIND_SPRITE] = CreateSprite(0);
    of[KIND_TERRAIN] = CreateTerrain(2, 0);
    PhysicsErrorMode(2);
    return samples;
}

// False if the command is not for this kind of world. Floats rise, so that lower limits stay below upper ones.
static bool fill_good_arguments(const CommandInfo *command, const Samples *samples, Value *arguments) {
    if (command->worlds == (samples->is_2d ? WORLDS_3D_ONLY : WORLDS_2D_ONLY))
        return false;
    for (int i = 0; i < command->parameter_count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        double number = parameter->type == VALUE_INT ? 1 : 0.125 * (i + 1);
        if (parameter->has_range && (number < parameter->low || number > parameter->high))
            number = number < parameter->low ? parameter->low : parameter->high;
        if (parameter->is_zero_in_2d && samples->is_2d)
            number = 0;
        if (parameter->kinds[0]) {
            arguments[i].i = samples->of[parameter->kinds[0]->id];
            ASSERT_THAT(arguments[i].i || samples->is_2d, "make_samples lacks a %s", parameter->kinds[0]->name);
            if (!arguments[i].i)
                return false;
        } else {
            arguments[i] = parameter->type == VALUE_STRING  ? (Value){.s = string_view("text")}
                           : parameter->type == VALUE_FLOAT ? (Value){.f = (float)number}
                                                            : (Value){.i = (int32_t)number};
        }
    }
    return true;
}

typedef struct {
    const CommandInfo *command;
    const Value *good;
    int position;
    int *refusals;
} Trial;

static void expect_refusal(Trial trial, Value bad, const char *reason) {
    const CommandInfo *command = trial.command;
    Value arguments[COMMAND_PARAMETER_LIMIT], result = {.i = 1};
    memcpy(arguments, trial.good, sizeof arguments);
    arguments[trial.position] = bad;
    const char *name = command->parameters[trial.position].name;
    ASSERT_THAT(!command_try(command, arguments, &result), "%s took a bad %s", command->name, name);
    char start[128];
    snprintf(start, sizeof start, "%s: ", command->name);
    const char *message = command_last_error();
    ASSERT_THAT(strstr(message, start) == message && strstr(message, name) && strstr(message, reason),
                "%s with a bad %s should mention \"%s\", but says: %s", command->name, name, reason, message);
    ASSERT(command->result_type == VALUE_STRING ? result.s.length == 0 : result.i == 0);
    ++*trial.refusals;
}

static bool takes(const ParameterInfo *parameter, HandleKind kind) {
    return parameter->kinds[0]->id == kind || (parameter->kinds[1] && parameter->kinds[1]->id == kind);
}

static void try_bad_handles(Trial trial, const Samples *samples, const Samples *elsewhere) {
    const ParameterInfo *parameter = &trial.command->parameters[trial.position];
    const KindInfo *kind = parameter->kinds[0];
    int stale = handle_create((int32_t)kind->base, &trial, 0);
    handle_free(stale);
    expect_refusal(trial, (Value){.i = stale}, "has been freed");
    expect_refusal(trial, (Value){.i = -1}, "is -1, not");
    if (!parameter->allows_no_handle)
        expect_refusal(trial, (Value){.i = 0}, "is 0, not");
    HandleKind wrong = takes(parameter, KIND_MATERIAL) ? KIND_GEOMETRY : KIND_MATERIAL;
    expect_refusal(trial, (Value){.i = samples->of[wrong]}, kinds[wrong].noun);
    if (kind->id != kind->base) {
        int other_joint = samples->of[takes(parameter, KIND_WELD_JOINT) ? KIND_MOTOR_JOINT : KIND_WELD_JOINT];
        int sibling = kind->base == KIND_JOINT  ? other_joint
                      : kind->base == KIND_BODY ? samples->second_body
                                                : samples->pivot;
        expect_refusal(trial, (Value){.i = sibling}, kind->noun);
    }
    const KindInfo *first = trial.command->parameters[0].kinds[0];
    if (trial.position && kind->is_in_world && first && first->is_in_world)
        expect_refusal(trial, (Value){.i = elsewhere->of[kind->id]}, "different physics worlds");
}

static void try_bad_numbers(Trial trial, const Samples *samples) {
    const ParameterInfo *parameter = &trial.command->parameters[trial.position];
    if (parameter->type == VALUE_INT) {
        if (parameter->has_range && parameter->low > INT32_MIN)
            expect_refusal(trial, (Value){.i = (int32_t)parameter->low - 1}, " must be ");
        if (parameter->has_range && parameter->high < INT32_MAX)
            expect_refusal(trial, (Value){.i = (int32_t)parameter->high + 1}, " must be ");
        return;
    }
    if (!parameter->allows_non_finite) {
        expect_refusal(trial, (Value){.f = NAN}, "not NaN");
        expect_refusal(trial, (Value){.f = INFINITY}, "not Infinity");
        expect_refusal(trial, (Value){.f = -INFINITY}, "not -Infinity");
    }
    const KindInfo *first = trial.command->parameters[0].kinds[0];
    bool is_planar = samples->is_2d && first && first->is_in_world;
    double scale = is_planar && parameter->unit && parameter->unit->is_pixels_in_2d ? 4 : 1;
    if (parameter->has_range)
        expect_refusal(trial, (Value){.f = (float)(scale * (parameter->low - 0.001 * fabs(parameter->low) - 1e-6))},
                       " must be ");
    if (parameter->has_range && isfinite(parameter->high))
        expect_refusal(trial, (Value){.f = (float)(scale * (parameter->high + 0.001 * fabs(parameter->high) + 1e-6))},
                       " must be ");
    if (is_planar && parameter->is_zero_in_2d)
        expect_refusal(trial, (Value){.f = 0.5f}, "must be 0 in a 2D world");
}

TEST_EACH(every_bad_argument_is_refused_by_name_and_changes_nothing, 2) {
    Samples samples = make_samples(_i), elsewhere = make_samples(_i);
    const char *hash = test_format("%s", PhysicsWorldHash(samples.of[KIND_WORLD]));
    int refusals = 0;
    for (int32_t i = 0; i < all_command_count; i++) {
        const CommandInfo *command = all_commands[i];
        Value good[COMMAND_PARAMETER_LIMIT] = {{0}};
        if (!fill_good_arguments(command, &samples, good))
            continue;
        for (int position = 0; position < command->parameter_count; position++) {
            Trial trial = {command, good, position, &refusals};
            if (command->parameters[position].kinds[0])
                try_bad_handles(trial, &samples, &elsewhere);
            else if (command->parameters[position].type != VALUE_STRING)
                try_bad_numbers(trial, &samples);
        }
        ASSERT_THAT(strcmp(hash, PhysicsWorldHash(samples.of[KIND_WORLD])) == 0, "%s changed the world", command->name);
    }
    ASSERT(refusals > 3 * all_command_count);
}

TEST_EACH(a_command_for_the_other_kind_of_world_says_what_to_use, 2) {
    Samples samples = make_samples(_i);
    int refusals = 0;
    for (int32_t i = 0; i < all_command_count; i++) {
        CommandInfo unmarked = *all_commands[i];
        Value arguments[COMMAND_PARAMETER_LIMIT], result;
        if (unmarked.worlds != (_i ? WORLDS_3D_ONLY : WORLDS_2D_ONLY))
            continue;
        unmarked.worlds = WORLDS_ANY;
        if (!fill_good_arguments(&unmarked, &samples, arguments))
            continue;
        ASSERT_THAT(!command_try(all_commands[i], arguments, &result), "%s ran", unmarked.name);
        ASSERT_CONTAINS(command_last_error(), _i ? "only for 3D worlds; use " : "only for 2D worlds; use ");
        refusals++;
    }
    ASSERT(refusals > 10);
}

static double number_in(Value value, ValueType type) {
    return type == VALUE_FLOAT ? (double)value.f : value.i;
}

TEST_EACH(every_reader_gives_back_what_was_set, 2) {
    Samples samples = make_samples(_i);
    int readings = 0;
    for (int32_t i = 0; i < all_command_count; i++) {
        const CommandInfo *reader = all_commands[i], *setter = reader->setter;
        Value given[COMMAND_PARAMETER_LIMIT], result;
        // A quaternion is normalised on its way in, and the samples have no real image.
        if (!setter || setter->library != LIBRARY_PHYSICS || strcmp(setter->name, "PhysicsBodyQuat") == 0 ||
            !fill_good_arguments(setter, &samples, given))
            continue;
        int snapshot = CreatePhysicsSnapshot(samples.of[KIND_WORLD]);
        ASSERT_THAT(command_try(setter, given, &result), "%s", command_last_error());
        for (int n = 1; n < setter->parameter_count; n++) {
            if (reader->setter_value && reader->setter_value != n)
                continue;
            ASSERT(command_try(reader, (Value[]){given[0], {.i = n}}, &result));
            if (reader->result_type == VALUE_STRING)
                ck_assert_str_eq(result.s.bytes, "text");
            else
                ASSERT_THAT(fabs(number_in(result, reader->result_type) -
                                 number_in(given[n], setter->parameters[n].type)) < 1e-4,
                            "%s gives %g for value %d", reader->name, number_in(result, reader->result_type), n);
            readings++;
        }
        RestorePhysicsSnapshot(samples.of[KIND_WORLD], snapshot);
        FreePhysicsSnapshot(snapshot);
    }
    ASSERT(readings > 100);
}
