// Sequences of physics commands with wild but finite arguments, and live, stale and wrong handles. The commands come
// from the generated table, so a new one joins by itself. Nothing may crash, leak, hang, or stop being finite.
#include "commands/physics/world.h"
#include "tests/fuzz/commands/arguments.h"
#include "tests/fuzz/commands/calls.h"
#include "tests/fuzz/commands/handles.h"
#include "tests/fuzz/commands/scene.h"
#include "tumble/physics.h"
#include "tumble/scene.h"

// These keep an input quick, so that a slow one is a fault.
enum { CALL_LIMIT = 120, BODY_LIMIT = 24, WORLD_LIMIT = 3, STEPS_IN_AN_UPDATE = 4 };

// Readers outnumber the rest, so a group is picked first.
typedef enum { GROUP_MAKERS, GROUP_CHANGERS, GROUP_QUERIES, GROUP_OTHERS, GROUP_COUNT } Group;

static ARRAY(const CommandInfo *) groups[GROUP_COUNT];

static bool takes_part(const CommandInfo *command) {
    static const char *const entity_commands[] = {"CreateCube", "CreatePivot", "PositionEntity", "MoveEntity",
                                                  "TurnEntity", "ScaleEntity", "EntityParent",   "FreeEntity"};
    for (int32_t i = 0; i < COUNT_OF(entity_commands); i++)
        if (strcmp(command->name, entity_commands[i]) == 0)
            return true;
    return command->library == LIBRARY_PHYSICS && strcmp(command->name, "PhysicsErrorMode") != 0;
}

static Group group_of(const CommandInfo *command) {
    if (command->changes_world || command->library != LIBRARY_PHYSICS)
        return command->result_kind ? GROUP_MAKERS : GROUP_CHANGERS;
    return command->parameter_count > 2 || command->result_type == VALUE_NONE ||
                   (command->result_kind && !strstr(command->name, "Body"))
               ? GROUP_QUERIES
               : GROUP_OTHERS;
}

static int32_t count_live_handles(HandleKind kind) {
    HandleList live;
    list_live_handles(kind, &live);
    return live.count;
}

// Looks on from the input's choice for a command that has something to act on.
static const CommandInfo *choose_command(Input *input, Group group, bool is_2d) {
    int32_t place = next_byte(input) << 8;
    place |= next_byte(input);
    for (;; place += 7919) {
        const CommandInfo *command = groups[group].items[place % groups[group].count];
        const KindInfo *first = command->parameter_count ? command->parameters[0].kinds[0] : NULL;
        bool suits =
            command->worlds != (is_2d ? WORLDS_3D_ONLY : WORLDS_2D_ONLY) && (!first || count_live_handles(first->id));
        if (suits || place % 16 == 0)
            return command;
    }
}

static bool would_crowd(const CommandInfo *command) {
    HandleKind made = command->result_kind ? command->result_kind->base : KIND_NONE;
    return made == KIND_WORLD || made == KIND_REPLAY
               ? count_live_handles(KIND_WORLD) >= WORLD_LIMIT
               : (made == KIND_BODY || made == KIND_RAGDOLL) && count_live_handles(KIND_BODY) >= BODY_LIMIT;
}

static void call(Input *input, const CommandInfo *command) {
    Value arguments[COMMAND_PARAMETER_LIMIT] = {0}, result;
    choose_arguments(input, command, arguments);
    if (would_crowd(command))
        return;
    if (strcmp(command->name, "UpdatePhysics") == 0 && handle_find(arguments[0].i).kind == KIND_WORLD)
        arguments[1].f = min_float(arguments[1].f, STEPS_IN_AN_UPDATE / GetPhysicsWorldStepRate(arguments[0].i, 1));
    checked_call(command, arguments, &result);
}

static void take_turn(Input *input, int32_t world, float pixels_per_metre) {
    int32_t choice = next_byte(input);
    Group group = choice < 130   ? GROUP_CHANGERS
                  : choice < 170 ? GROUP_MAKERS
                  : choice < 194 ? GROUP_QUERIES
                                 : GROUP_OTHERS;
    if (choice < 200)
        call(input, choose_command(input, group, pixels_per_metre != 0));
    else if (choice < 203)
        make_geometry(input, pixels_per_metre);
    else if (choice < 206)
        check_readers();
    else if (choice < 230)
        call(input, find_command(choice < 212 ? "UpdatePhysics" : "StepPhysics"));
    else
        CALL(StepPhysics, world, 1.0 / 60, 4);
}

static void free_everything(void) {
    static const char *const frees[] = {"FreePhysicsReplay",   "FreePhysicsSnapshot", "FreePhysicsWorld",
                                        "FreePhysicsGeometry", "FreePhysicsMaterial", "FreeEntity"};
    for (int32_t i = 0; i < COUNT_OF(frees); i++) {
        const CommandInfo *command = find_command(frees[i]);
        HandleList live;
        list_live_handles(command->parameters[0].kinds[0]->id, &live);
        for (int32_t k = 0; k < live.count; k++)
            command_try(command, &(Value){.i = live.items[k]}, &(Value){0});
    }
    forget_handles();
    remove_scratch_files();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    for (int32_t i = groups[0].count ? all_command_count : 0; i < all_command_count; i++)
        if (takes_part(all_commands[i]))
            (void)ARRAY_PUSH(&groups[group_of(all_commands[i])], all_commands[i]);
    PhysicsErrorMode(ERROR_MODE_SILENT);
    Input input = {bytes, size};
    int32_t world = make_scene(&input);
    float pixels_per_metre = ((const PhysicsWorld *)handle_find(world).object)->pixels_per_metre;
    for (int32_t turn = 0; turn < CALL_LIMIT && input.left; turn++) {
        take_turn(&input, world, pixels_per_metre);
        check_worlds();
    }
    for (int32_t step = 0; step < 2; step++) {
        check_readers();
        CALL(StepPhysics, world, 1.0 / 60, 4);
        check_worlds();
    }
    if (PhysicsExists(world) && size % 4 == 0)
        check_saving(world);
    free_everything();
    return 0;
}
