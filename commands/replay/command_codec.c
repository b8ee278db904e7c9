#include "commands/replay/command_codec.h"

#include "commands/replay/contents.h"

static LoggedType type_for_kind(int32_t kind) {
    switch (kind) {
    case KIND_WORLD: return LOGGED_WORLD;
    case KIND_BODY: return LOGGED_BODY;
    case KIND_SHAPE: return LOGGED_SHAPE;
    case KIND_JOINT: return LOGGED_JOINT;
    case KIND_GEOMETRY: return LOGGED_GEOMETRY;
    case KIND_VEHICLE: return LOGGED_VEHICLE;
    case KIND_WHEEL: return LOGGED_WHEEL;
    case KIND_SOFT: return LOGGED_SOFT;
    default: return LOGGED_NOTHING;
    }
}

HandleKind codec_object_kind(LoggedType type) {
    for (int32_t k = 0; k < CONTENT_KIND_COUNT; k++)
        if (type_for_kind((int32_t)content_kinds[k]) == type)
            return content_kinds[k];
    return KIND_NONE;
}

static LoggedType type_for_value(ValueType type) {
    static const LoggedType types[] = {[VALUE_NONE] = LOGGED_NOTHING,
                                       [VALUE_INT] = LOGGED_INT,
                                       [VALUE_FLOAT] = LOGGED_FLOAT,
                                       [VALUE_STRING] = LOGGED_STRING};
    return types[type];
}

static void put_geometry(ByteWriter *out, const Geometry *geometry) {
    int32_t block = put_block_begin(out);
    put_varint(out, (uint64_t)geometry->vertices.count);
    put_varint(out, (uint64_t)geometry->indices.count / 3);
    put_bytes(out, geometry->vertices.items, (size_t)geometry->vertices.count * sizeof(Vec3));
    put_bytes(out, geometry->diameters.items, (size_t)geometry->vertices.count * sizeof(float));
    put_bytes(out, geometry->indices.items, (size_t)geometry->indices.count * sizeof(int32_t));
    put_block_end(out, block);
}

int64_t codec_geometry_size(const CommandInfo *command, const CheckedValue *checked) {
    for (int32_t i = 0; i < command->parameter_count; i++) {
        if (!command->parameters[i].kinds[0] || checked[i].ref.kind != KIND_GEOMETRY)
            continue;
        const Geometry *geometry = checked[i].ref.object;
        return 4 * (4 * (int64_t)geometry->vertices.count + geometry->indices.count);
    }
    return 0;
}

// Every command that builds a world passes through here, so short values are gathered, and written together.
typedef struct {
    ByteWriter *out;
    uint8_t *next;
    uint8_t bytes[(COMMAND_PARAMETER_LIMIT + 5) * (1 + VARINT_SIZE_LIMIT)];
} Gathered;

static ByteWriter *write_gathered(Gathered *gathered) {
    put_bytes(gathered->out, gathered->bytes, (size_t)(gathered->next - gathered->bytes));
    gathered->next = gathered->bytes;
    return gathered->out;
}

static void put_ref(Gathered *gathered, Ref ref) {
    LoggedType type = type_for_kind(ref.kind);
    *gathered->next++ = (uint8_t)type;
    if (type == LOGGED_GEOMETRY)
        put_geometry(write_gathered(gathered), ref.object);
    else if (type != LOGGED_NOTHING && type != LOGGED_WORLD)
        gathered->next = store_varint(gathered->next, (uint64_t)ref.id);
}

static void put_plain(Gathered *gathered, ValueType type, const Value *value) {
    *gathered->next++ = (uint8_t)type_for_value(type);
    if (type == VALUE_INT) {
        gathered->next = store_varint(gathered->next, zigzag(value->i));
    } else if (type == VALUE_FLOAT) {
        memcpy(gathered->next, &value->f, sizeof value->f);
        gathered->next += sizeof value->f;
    } else if (type == VALUE_STRING) {
        put_string(write_gathered(gathered), value->s);
    }
}

void codec_put_command(ByteWriter *out, const CommandInfo *command, const Value *arguments, const CheckedValue *checked,
                       Value result, CommandPlace place) {
    Gathered gathered;
    gathered.out = out;
    gathered.next = store_varint(gathered.bytes, (uint64_t)command->log_number);
    gathered.next = store_varint(gathered.next, (uint64_t)command->parameter_count);
    for (int32_t i = 0; i < command->parameter_count; i++) {
        if (command->parameters[i].kinds[0])
            put_ref(&gathered, checked[i].ref);
        else
            put_plain(&gathered, command->parameters[i].type, &arguments[i]);
    }
    if (command->result_kind) {
        HandleTarget made = handle_find(result.i);
        put_ref(&gathered, (Ref){.object = made.object, .id = made.index, .kind = made.kind});
    } else {
        put_plain(&gathered, command->result_type, &result);
    }
    if (place.file)
        gathered.next = store_varint(store_varint(gathered.next, (uint64_t)place.file), (uint64_t)place.line);
    write_gathered(&gathered);
}

static LoggedValue take_value(ByteReader *in) {
    LoggedValue logged = {.type = take_u8(in)};
    switch (logged.type) {
    case LOGGED_NOTHING:
    case LOGGED_WORLD: break;
    case LOGGED_INT: logged.value.i = (int32_t)take_signed(in); break;
    case LOGGED_FLOAT: logged.value.f = take_float(in); break;
    case LOGGED_STRING: logged.value.s = take_string(in); break;
    case LOGGED_BODY:
    case LOGGED_SHAPE:
    case LOGGED_VEHICLE:
    case LOGGED_WHEEL:
    case LOGGED_SOFT:
    case LOGGED_JOINT: logged.value.i = take_count(in, INT32_MAX); break;
    case LOGGED_GEOMETRY: logged.geometry = take_block(in); break;
    default: in->has_failed = true;
    }
    return logged;
}

// So a log can never pass off a number as a handle, and reach what is not its own.
static bool takes_type(const ParameterInfo *parameter, LoggedType type) {
    if (!parameter->kinds[0])
        return type == type_for_value(parameter->type);
    for (const KindInfo *const *kind = parameter->kinds; *kind; kind++)
        if (type == type_for_kind((int32_t)(*kind)->base))
            return true;
    return type == LOGGED_NOTHING;
}

static const CommandInfo *find_command(int32_t log_number) {
    int32_t low = 0, high = logged_command_count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (logged_commands[middle]->log_number == log_number)
            return logged_commands[middle];
        if (logged_commands[middle]->log_number < log_number)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

bool codec_take_command(ByteReader in, LoggedCommand *command, Trouble *trouble) {
    int32_t log_number = take_count(&in, INT32_MAX);
    int32_t count = take_count(&in, INT32_MAX);
    const CommandInfo *info = command->info = find_command(log_number);
    if (in.has_failed)
        return trouble_invalid(trouble, "command", NULL);
    if (!info || count > info->parameter_count)
        return trouble_set(trouble, TROUBLE_NEW_COMMAND, log_number);
    for (int32_t i = 0; i < info->parameter_count; i++) {
        const ParameterInfo *parameter = &info->parameters[i];
        LoggedType default_type = parameter->kinds[0] ? LOGGED_NOTHING : type_for_value(parameter->type);
        command->arguments[i] =
            i < count ? take_value(&in) : (LoggedValue){.type = default_type, .value = parameter->default_value};
        if (in.has_failed || (i >= count && !parameter->has_default) ||
            !takes_type(parameter, command->arguments[i].type))
            return trouble_invalid(trouble, info->name, parameter->name);
    }
    command->result = take_value(&in);
    command->place = (CommandPlace){0};
    if (bytes_left(&in) > 0) {
        command->place.file = take_count(&in, INT32_MAX);
        command->place.line = take_count(&in, INT32_MAX);
    }
    return !in.has_failed || trouble_invalid(trouble, info->name, "result");
}

static bool take_number(ByteReader *in, float *number, double low) {
    *number = take_float(in);
    return (double)*number >= low && (double)*number <= PHYSICS_NUMBER_LIMIT;
}

bool codec_take_geometry(ByteReader in, Geometry *geometry, Trouble *trouble) {
    int32_t vertex_count = take_count(&in, GEOMETRY_VERTEX_LIMIT);
    int32_t index_count = 3 * take_count(&in, GEOMETRY_TRIANGLE_LIMIT);
    if (in.has_failed || bytes_left(&in) != ((uint64_t)vertex_count * 4 + (uint64_t)index_count) * 4)
        return trouble_invalid(trouble, "geometry", "size");
    if (!ARRAY_RESIZE(&geometry->vertices, vertex_count) || !ARRAY_RESIZE(&geometry->diameters, vertex_count) ||
        !ARRAY_RESIZE(&geometry->indices, index_count))
        return trouble_memory(trouble);
    bool fits = true;
    for (int32_t i = 0; i < vertex_count; i++) {
        Vec3 *vertex = &geometry->vertices.items[i];
        fits &= take_number(&in, &vertex->x, -PHYSICS_NUMBER_LIMIT);
        fits &= take_number(&in, &vertex->y, -PHYSICS_NUMBER_LIMIT);
        fits &= take_number(&in, &vertex->z, -PHYSICS_NUMBER_LIMIT);
    }
    for (int32_t i = 0; i < vertex_count; i++)
        fits &= take_number(&in, &geometry->diameters.items[i], 0);
    for (int32_t i = 0; i < index_count; i++) {
        uint32_t index = take_u32(&in);
        fits &= index < (uint32_t)vertex_count;
        geometry->indices.items[i] = (int32_t)index;
    }
    return fits || trouble_invalid(trouble, "geometry", "vertex");
}

PhysicsWorld *codec_take_origin(ByteReader *in, Trouble *trouble) {
    float pixels_per_metre = 0;
    Vec3 gravity = VEC3_ZERO;
    if (!take_number(in, &pixels_per_metre, 0) || !take_number(in, &gravity.x, -PHYSICS_NUMBER_LIMIT) ||
        !take_number(in, &gravity.y, -PHYSICS_NUMBER_LIMIT) || !take_number(in, &gravity.z, -PHYSICS_NUMBER_LIMIT)) {
        trouble_invalid(trouble, "origin", NULL);
        return NULL;
    }
    PhysicsWorld *world = physics_world_adopt(world_create(gravity, pixels_per_metre != 0), pixels_per_metre);
    if (!world)
        trouble_memory(trouble);
    return world;
}

// An id that names nothing becomes a handle that names nothing, which the command then refuses.
static int32_t handle_for_id(const PhysicsWorld *world, HandleKind kind, int32_t id) {
    Identity identity = contents_identity(world->core, kind, id);
    return identity.handle ? *identity.handle : -1;
}

static bool resolve(PhysicsWorld *world, const LoggedValue *logged, Value *value, Geometry *geometry,
                    Trouble *trouble) {
    switch (logged->type) {
    case LOGGED_NOTHING: value->i = 0; break;
    case LOGGED_WORLD: value->i = world->handle; break;
    case LOGGED_BODY: value->i = handle_for_id(world, KIND_BODY, logged->value.i); break;
    case LOGGED_SHAPE: value->i = handle_for_id(world, KIND_SHAPE, logged->value.i); break;
    case LOGGED_JOINT: value->i = handle_for_id(world, KIND_JOINT, logged->value.i); break;
    case LOGGED_VEHICLE: value->i = handle_for_id(world, KIND_VEHICLE, logged->value.i); break;
    case LOGGED_WHEEL: value->i = handle_for_id(world, KIND_WHEEL, logged->value.i); break;
    case LOGGED_SOFT: value->i = handle_for_id(world, KIND_SOFT, logged->value.i); break;
    case LOGGED_GEOMETRY:
        if (geometry->handle || !codec_take_geometry(logged->geometry, geometry, trouble))
            return trouble_invalid(trouble, "geometry", NULL);
        value->i = geometry->handle = handle_create(KIND_GEOMETRY, geometry, 0);
        return value->i || trouble_memory(trouble);
    default: *value = logged->value;
    }
    return true;
}

bool codec_run(PhysicsWorld *world, const LoggedCommand *command, Value *result, Trouble *trouble) {
    Value arguments[COMMAND_PARAMETER_LIMIT];
    Geometry geometry = {0};
    bool is_done = true;
    for (int32_t i = 0; is_done && i < command->info->parameter_count; i++)
        is_done = resolve(world, &command->arguments[i], &arguments[i], &geometry, trouble);
    world->is_replaying = true;
    is_done = is_done && command_try(command->info, arguments, result);
    world->is_replaying = false;
    geometry_clear(&geometry);
    return is_done;
}
