#include "tests/fuzz/commands/calls.h"

#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "commands/physics/world.h"
#include "tests/fuzz/commands/arguments.h"
#include "tests/fuzz/commands/handles.h"
#include "tumble/physics.h"

enum { LIST_ITEMS_READ = 6 };

__attribute__((noreturn)) static void report(const char *what, int32_t handle, const char *fault) {
    fprintf(stderr, "FAULT: %s of h%d %s\n", what, handle, fault);
    abort();
}

static bool is_tracing(void) {
    static int8_t answer = -1;
    if (answer < 0)
        answer = getenv("TUMBLE_FUZZ_TRACE") != NULL;
    return answer;
}

static void print_call(const CommandInfo *command, const Value *arguments) {
    printf("%s%s(", command->result_kind ? "made=" : "", command->name);
    for (int32_t i = 0; i < command->parameter_count; i++) {
        const ParameterInfo *parameter = &command->parameters[i];
        printf("%s", i ? "," : "");
        if (parameter->type == VALUE_STRING)
            printf("\"%.*s\"", (int)strcspn(arguments[i].s.bytes, "\n\""), arguments[i].s.bytes);
        else if (parameter->type == VALUE_INT)
            printf("%s%d", parameter->kinds[0] && arguments[i].i > 0 ? "h" : "", arguments[i].i);
        else // BASIC has no exponents in its numbers
            printf(strchr(gcvt((double)arguments[i].f, 9, (char[32]){0}), 'e') ? "Float(\"%.9g\")" : "%.9g",
                   (double)arguments[i].f);
    }
    printf(")");
    fflush(stdout);
}

bool checked_call(const CommandInfo *command, const Value *arguments, Value *result) {
    if (is_tracing())
        print_call(command, arguments);
    bool is_done = command_try(command, arguments, result);
    if (is_tracing()) {
        if (is_done && command->result_kind)
            printf(" : h%d=made", result->i);
        printf("%s\n", is_done ? "" : " ; refused");
        fflush(stdout);
    }
    if (is_done && command->result_kind)
        remember_handle(result->i);
    if (command->result_type == VALUE_FLOAT && !isfinite(result->f))
        report(command->name, arguments[0].i, "is not finite");
    return is_done;
}

static int compare_with_name(const void *name, const void *command) {
    return strcasecmp(name, (*(const CommandInfo *const *)command)->name);
}

const CommandInfo *find_command(const char *name) {
    const CommandInfo *const *found =
        bsearch(name, all_commands, (size_t)all_command_count, sizeof(const CommandInfo *), compare_with_name);
    if (!found)
        report(name, 0, "is no command");
    return *found;
}

int32_t call_by_name(const char *name, const double *numbers) {
    const CommandInfo *command = find_command(name);
    Value arguments[COMMAND_PARAMETER_LIMIT], result = {0};
    for (int32_t i = 0; i < command->parameter_count; i++)
        arguments[i] = command->parameters[i].type == VALUE_INT ? (Value){.i = (int32_t)numbers[i]}
                                                                : (Value){.f = (float)numbers[i]};
    checked_call(command, arguments, &result);
    return result.i;
}

static void check_vector(Vec3 v, const char *what, int32_t handle) {
    if (!isfinite(v.x) || !isfinite(v.y) || !isfinite(v.z))
        report(what, handle, "is not finite");
}

static void check_body(const World *core, int32_t id) {
    const Body *body = world_body(core, id);
    check_vector(body->pose.position, "the position", body->handle);
    check_vector(body->center, "the centre", body->handle);
    check_vector(body->linear_velocity, "the velocity", body->handle);
    check_vector(body->angular_velocity, "the spin", body->handle);
    check_vector(vec3_scale(body->inertia, body->inverse_mass), "the mass", body->handle);
    check_vector(bounds_size(body_bounds(core, id)), "the size", body->handle);
    if (!(fabsf(quat_dot(body->pose.rotation, body->pose.rotation) - 1) < 0.001f))
        report("the rotation", body->handle, "is not a unit quaternion");
    if (core->planar && (body->pose.position.z != 0 || body->pose.rotation.x != 0 || body->pose.rotation.y != 0))
        report("the pose", body->handle, "has left the plane");
}

static void check_hits(const PhysicsHitArray *hits, int32_t world) {
    for (int32_t i = 0; i < hits->count; i++) {
        check_vector(hits->items[i].point, "a hit's point", world);
        check_vector(vec3_scale(hits->items[i].normal, hits->items[i].distance), "a hit's normal or distance", world);
    }
}

void check_worlds(void) {
    HandleList worlds;
    list_live_handles(KIND_WORLD, &worlds);
    for (int32_t i = 0; i < worlds.count; i++) {
        int32_t handle = worlds.items[i];
        const PhysicsWorld *world = handle_find(handle).object;
        for (int32_t id = NO_ID; (id = id_set_next(&world->core->body_ids, id)) != NO_ID;)
            check_body(world->core, id);
        check_hits(&world->hits, handle);
        check_hits(&world->overlaps, handle);
    }
}

// One that gives a float from a handle, and perhaps from a place in a list. Those that give back what a setter stored
// are left out, for speed.
static bool is_measuring_reader(const CommandInfo *command) {
    int32_t count = command->parameter_count;
    return command->library == LIBRARY_PHYSICS && command->result_type == VALUE_FLOAT && !command->setter &&
           count > 0 && command->parameters[0].kinds[0] &&
           (count == 1 || (count == 2 && command->parameters[1].type == VALUE_INT));
}

void check_readers(void) {
    for (int32_t i = 0; i < all_command_count; i++) {
        const CommandInfo *command = all_commands[i];
        if (!is_measuring_reader(command))
            continue;
        int32_t last = command->parameter_count == 2 ? LIST_ITEMS_READ : 1;
        HandleList live;
        list_live_handles(command->parameters[0].kinds[0]->id, &live);
        for (int32_t k = 0; k < live.count; k++) {
            Value arguments[] = {{.i = live.items[k]}, {.i = 1}}, result;
            for (; arguments[1].i <= last && command_try(command, arguments, &result); arguments[1].i++)
                if (!isfinite(result.f))
                    report(command->name, live.items[k], "is not finite");
        }
    }
}

void check_saving(int32_t world) {
    // A file of its own, since a log may still be being recorded to any of the others, and nothing can save over that.
    char path[256];
    snprintf(path, sizeof path, "%s.world", scratch_file(0));
    SavePhysicsWorld(world, path);
    int32_t loaded = LoadPhysicsWorld(path);
    remove(path);
    if (!loaded)
        report("the saved file", world, command_last_error());
    char hash[32];
    snprintf(hash, sizeof hash, "%s", PhysicsWorldHash(world));
    if (strcmp(hash, PhysicsWorldHash(loaded)) != 0)
        report("the saved file", world, "loads as another world");
    FreePhysicsWorld(loaded);
}
