// Random runs of the scene's commands with extreme numbers. The sanitizers' run of this is what finds the most.
#include "commands/scene/current.h"
#include "core/base/memory.h"
#include "tests/unit/scene/stage.h"

enum { POOL_SIZE = 24 };

static TestRandom dice;
static int32_t pool[POOL_SIZE];

static Value wild_value(const ParameterInfo *parameter) {
    static const float floats[] = {0, 0, 1, 1, -1, 0.5f, 2, 3, -7, 90, 1e-30f, 1e-6f, 1e6f, 1e20f, 3e38f, -3e38f};
    static const int32_t ints[] = {0, 0, 1, 1, 1, 2, 2, 2, 3, 4, 16, 64, -1, INT32_MAX, INT32_MIN};
    if (parameter->type == VALUE_STRING)
        return (Value){.s = string_view("a")};
    if (parameter->type == VALUE_FLOAT)
        return (Value){.f = floats[test_random_int(&dice, 0, COUNT_OF(floats) - 1)]};
    if (!parameter->kinds[0])
        return (Value){.i = ints[test_random_int(&dice, 0, COUNT_OF(ints) - 1)]};
    for (int32_t tries = 0; tries < POOL_SIZE; tries++) {
        int32_t handle = pool[test_random_int(&dice, 0, POOL_SIZE - 1)];
        if (handle_find(handle).kind == (int32_t)parameter->kinds[0]->base)
            return (Value){.i = parameter->allows_no_handle && tries % 2 ? 0 : handle};
    }
    return (Value){.i = 0};
}

static bool run_wild_command(void) {
    const CommandInfo *command;
    do
        command = all_commands[test_random_int(&dice, 0, all_command_count - 1)];
    while (command->library != LIBRARY_SCENE || strncmp(command->name, "Clear", 5) == 0);
    Value arguments[COMMAND_PARAMETER_LIMIT], result = {0};
    for (int32_t i = 0; i < command->parameter_count; i++)
        arguments[i] = wild_value(&command->parameters[i]);
    bool worked = command_try(command, arguments, &result);
    if (worked && command->result_kind && result.i) {
        pool[test_random_int(&dice, 1, POOL_SIZE - 1)] = result.i;
        if (command->result_kind->base == KIND_ENTITY) {
            EntityType(result.i, 1, false);
            EntityPickMode(result.i, 2, true);
        }
    }
    return worked;
}

TEST(no_run_of_commands_crashes_hangs_or_breaks_the_tree) {
    stage_begin_screen();
    int32_t done = 0;
    for (int32_t round = 0; round < 12; round++) {
        dice.state = (uint64_t)round;
        LightShadows(CreateLight(1 + round % 3, stage_restart()), true);
        Collisions(1, 1, 1 + round / 3 % 3, 2 + round % 2);
        pool[0] = CreateTexture(2, 2, round, 1);
        for (int32_t i = 1; i <= 1500; i++) {
            done += run_wild_command();
            if (i % 250 == 0) {
                UpdateWorld(1);
                RenderWorld(i % 500 ? 1 : 0.5f);
            }
        }
        for (const Entity *entity = scene_current()->roots.first; entity; entity = entity_next(entity, NULL))
            ASSERT(!entity->parent || !entity->parent->is_stale || entity->is_stale);
    }
    ASSERT(done > 9000);
}
