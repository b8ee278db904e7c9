#include "commands/tools/replay/dump_commands.h"

#include <stdio.h>

#include "commands/replay/contents.h"

typedef struct {
    Dump *dump;
    int32_t number;
    const World *world;
} Scope;

typedef struct {
    char text[48];
    uint64_t key;
} DumpVariable;

static bool is_object(LoggedType type) {
    return type == LOGGED_BODY || type == LOGGED_SHAPE || type == LOGGED_JOINT;
}

static Identity identity_of(Scope scope, LoggedType type, int32_t id) {
    return contents_identity(scope.world, content_kinds[type - LOGGED_BODY], id);
}

static DumpVariable variable_for(Scope scope, LoggedType type, int32_t id) {
    static const char *const nouns[] = {"body", "shape", "joint"};
    uint32_t serial = identity_of(scope, type, id).serial;
    DumpVariable variable = {.key = (uint64_t)scope.number << 36 | (uint64_t)type << 32 | serial};
    int length = snprintf(variable.text, sizeof variable.text, "%s%u", nouns[type - LOGGED_BODY], (unsigned)serial);
    if (scope.number > 1)
        snprintf(variable.text + length, sizeof variable.text - (size_t)length, "_%d", scope.number);
    return variable;
}

static int32_t generation_of(const Dump *dump, int32_t number) {
    return key_map_get(&dump->generations, (uint64_t)number) + 1;
}

bool dump_forget_variables(Dump *dump, int32_t number) {
    return key_map_set(&dump->generations, (uint64_t)number, generation_of(dump, number)) ||
           trouble_memory(dump->trouble);
}

static void write_assignment(Scope scope, DumpVariable variable) {
    basic_write(&scope.dump->out, "%s = ", variable.text);
    scope.dump->out.has_failed |=
        !key_map_set(&scope.dump->variables, variable.key, generation_of(scope.dump, scope.number));
}

// From 1.
static int32_t place_in(const IntArray *order, int32_t id) {
    int32_t place = 1;
    while (place < order->count && order->items[place - 1] != id)
        place++;
    return place;
}

static int32_t place_on_body(const World *world, int32_t shape) {
    int32_t place = 1;
    for (int32_t id = world_body(world, world_shape(world, shape)->body)->first_shape; id != shape; place++)
        id = world_shape(world, id)->next;
    return place;
}

static void look_up(Scope scope, LoggedType type, int32_t id) {
    DumpVariable variable = variable_for(scope, type, id);
    if (!identity_of(scope, type, id).handle ||
        key_map_get(&scope.dump->variables, variable.key) == generation_of(scope.dump, scope.number))
        return;
    BasicWriter *out = &scope.dump->out;
    int32_t body = type == LOGGED_SHAPE ? world_shape(scope.world, id)->body : NO_ID;
    if (type == LOGGED_SHAPE)
        look_up(scope, LOGGED_BODY, body);
    write_assignment(scope, variable);
    if (type == LOGGED_BODY)
        basic_write(out, "GetPhysicsBody(world%d, %d)\n", scope.number,
                    place_in(age_list_ids(&scope.world->body_order), id));
    else if (type == LOGGED_JOINT)
        basic_write(out, "GetPhysicsJoint(world%d, %d)\n", scope.number,
                    place_in(age_list_ids(&scope.world->joint_order), id));
    else
        basic_write(out, "GetPhysicsShape(%s, %d)\n", variable_for(scope, LOGGED_BODY, body).text,
                    place_on_body(scope.world, id));
}

static void write_geometry(BasicWriter *out, const Geometry *geometry) {
    basic_write(out, "geometry = CreatePhysicsGeometry()\n");
    for (int32_t i = 0; i < geometry->vertices.count; i++) {
        Vec3 vertex = geometry->vertices.items[i];
        const float numbers[] = {vertex.x, vertex.y, vertex.z, geometry->diameters.items[i]};
        basic_write(out, "AddPhysicsVertex geometry");
        for (int32_t n = 0; n < (numbers[3] != 0 ? 4 : 3); n++) {
            basic_write(out, ", ");
            basic_write_value(out, VALUE_FLOAT, (Value){.f = numbers[n]});
        }
        basic_write(out, "\n");
    }
    for (int32_t i = 0; i < geometry->indices.count; i += 3) {
        const int32_t *corners = &geometry->indices.items[i];
        basic_write(out, "AddPhysicsTriangle geometry, %d, %d, %d\n", corners[0], corners[1], corners[2]);
    }
}

// Writes the statements that an argument needs before it.
static bool prepare_argument(Scope scope, const LoggedValue *argument) {
    if (argument->type == LOGGED_FLOAT && !isfinite(argument->value.f))
        return trouble_invalid(scope.dump->trouble, "command", "number");
    if (is_object(argument->type))
        look_up(scope, argument->type, argument->value.i);
    if (argument->type != LOGGED_GEOMETRY)
        return true;
    Geometry geometry = {0};
    bool is_taken = codec_take_geometry(argument->geometry, &geometry, scope.dump->trouble);
    if (is_taken)
        write_geometry(&scope.dump->out, &geometry);
    codec_free_geometry(&geometry);
    return is_taken;
}

static bool is_default(const ParameterInfo *parameter, const LoggedValue *argument) {
    if (!parameter->has_default || parameter->kinds[0])
        return parameter->has_default && argument->type == LOGGED_NOTHING;
    // Floats are compared as bits, since -0 is not 0.
    return parameter->type != VALUE_STRING && argument->value.i == parameter->default_value.i;
}

static void write_arguments(Scope scope, const LoggedCommand *command, BasicWriter *out) {
    int32_t count = command->info->parameter_count;
    while (count > 0 && is_default(&command->info->parameters[count - 1], &command->arguments[count - 1]))
        count--;
    for (int32_t i = 0; i < count; i++) {
        const LoggedValue *argument = &command->arguments[i];
        basic_write(out, "%s", i > 0 ? ", " : "");
        if (is_object(argument->type))
            basic_write(out, "%s", variable_for(scope, argument->type, argument->value.i).text);
        else if (argument->type == LOGGED_WORLD)
            basic_write(out, "world%d", scope.number);
        else if (argument->type == LOGGED_GEOMETRY)
            basic_write(out, "geometry");
        else
            basic_write_value(out, command->info->parameters[i].type, argument->value);
    }
}

static void write_statement(Scope scope, const LoggedCommand *command, const ByteWriter *arguments) {
    BasicWriter *out = &scope.dump->out;
    bool makes_object = is_object(command->result.type) && command->info->result_kind;
    if (makes_object)
        write_assignment(scope, variable_for(scope, command->result.type, command->result.value.i));
    basic_write(out, makes_object ? "%s(" : "%s ", command->info->name);
    put_bytes(&out->passage, arguments->bytes.items, (size_t)arguments->bytes.count);
    out->has_failed |= arguments->has_failed;
    basic_write(out, "%s", makes_object ? ")\n" : "\n");
    for (int32_t i = 0; i < command->info->parameter_count; i++)
        if (command->arguments[i].type == LOGGED_GEOMETRY)
            basic_write(out, "FreePhysicsGeometry geometry\n");
}

bool dump_command(Dump *dump, int32_t number, PhysicsWorld *world, ByteReader encoded) {
    Scope scope = {dump, number, world->core};
    LoggedCommand command;
    if (!codec_take_command(encoded, &command, dump->trouble))
        return false;
    for (int32_t i = 0; i < command.info->parameter_count; i++)
        if (!prepare_argument(scope, &command.arguments[i]))
            return false;
    // Arguments are named before the command may free them, and its result after it is made.
    BasicWriter arguments = {0};
    write_arguments(scope, &command, &arguments);
    Value result;
    if (!codec_makes_steps(command.info))
        codec_run(world, &command, &result, dump->trouble);
    write_statement(scope, &command, &arguments.passage);
    byte_writer_free(&arguments.passage);
    if (world->is_broken)
        trouble_memory(dump->trouble);
    return dump->trouble->kind == TROUBLE_NONE;
}
