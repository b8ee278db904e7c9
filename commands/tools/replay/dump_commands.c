#include "commands/tools/replay/dump_commands.h"

#include "commands/tools/replay/dump_data.h"
#include "commands/tools/replay/dump_variables.h"

typedef struct {
    Dump *dump;
    int32_t number;
    PhysicsWorld *world;
} Scope;

static DumpedObject object_of(Scope scope, const LoggedValue *value) {
    return (DumpedObject){scope.number, scope.world->core, codec_object_kind(value->type), value->value.i};
}

static bool is_object(const LoggedValue *value) {
    return codec_object_kind(value->type) != KIND_NONE;
}

static bool is_default(const ParameterInfo *parameter, const LoggedValue *argument) {
    if (!parameter->has_default || parameter->kinds[0])
        return parameter->has_default && argument->type == LOGGED_NOTHING;
    // Floats are compared as bits, since -0 is not 0.
    return parameter->type != VALUE_STRING && argument->value.i == parameter->default_value.i;
}

// The statements that an argument needs before it go to the dump meanwhile.
static void write_argument(Scope scope, ValueType type, const LoggedValue *argument, BasicWriter *out) {
    if (is_object(argument)) {
        dump_look_up(scope.dump, object_of(scope, argument));
        basic_write(out, "%s", dump_variable(scope.dump, object_of(scope, argument)));
    } else if (argument->type == LOGGED_WORLD) {
        basic_write(out, "world%d", scope.number);
    } else if (argument->type == LOGGED_GEOMETRY) {
        basic_write(out, "geometry%d", dump_geometry(scope.dump, argument->geometry));
    } else if (argument->type == LOGGED_FLOAT && !isfinite(argument->value.f)) {
        trouble_invalid(scope.dump->trouble, "command", "number");
    } else {
        basic_write_value(out, type, argument->value);
    }
}

static void run(Scope scope, const LoggedCommand *command) {
    Value result;
    if (!codec_makes_steps(command->info) && scope.dump->trouble->kind == TROUBLE_NONE)
        codec_run(scope.world, command, &result, scope.dump->trouble);
    if (scope.world->is_broken)
        trouble_memory(scope.dump->trouble);
}

// Arguments are named before the command may free them, and its result after it is made.
static void spell_and_run(Scope scope, const LoggedCommand *command) {
    BasicWriter *out = &scope.dump->out, arguments = {0};
    int32_t count = command->info->parameter_count;
    while (count > 0 && is_default(&command->info->parameters[count - 1], &command->arguments[count - 1]))
        count--;
    for (int32_t i = 0; i < count; i++) {
        basic_write(&arguments, "%s", i > 0 ? ", " : "");
        write_argument(scope, command->info->parameters[i].type, &command->arguments[i], &arguments);
    }
    run(scope, command);
    bool makes_object = is_object(&command->result) && command->info->result_kind;
    if (makes_object)
        dump_assign(scope.dump, object_of(scope, &command->result));
    basic_write(out, makes_object ? "%s(" : "%s ", command->info->name);
    put_rest(&out->passage, written_bytes(&arguments.passage));
    basic_write(out, "%s", makes_object ? ")\n" : "\n");
    byte_writer_free(&arguments.passage);
}

bool dump_command(Dump *dump, int32_t number, PhysicsWorld *world, ByteReader encoded) {
    Scope scope = {dump, number, world};
    LoggedCommand command;
    if (!codec_take_command(encoded, &command, dump->trouble))
        return false;
    if (dump_pack_command(dump, number, &command, encoded)) {
        run(scope, &command);
    } else {
        dump_write_batch(dump, number);
        spell_and_run(scope, &command);
        if (codec_makes_steps(command.info))
            basic_end_passage(&dump->out, dump->frame);
    }
    dump_release_geometry(dump, &command);
    return dump->trouble->kind == TROUBLE_NONE;
}
