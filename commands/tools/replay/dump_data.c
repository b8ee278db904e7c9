#include "commands/tools/replay/dump_data.h"

#include "commands/tools/history/wording.h"
#include "core/replay/parcel.h"

enum {
    // Statements can be read and changed, but take about 20 times their size to compile.
    SPELT_PROGRAM_SIZE = 16 << 20,
    // About 400 vertices with their triangles. Within a batch, deflate finds the repeats of anything up to this size.
    SPELT_GEOMETRY_SIZE = 16 << 10,
    BATCH_SIZE = 1 << 20,
    BATCH_STEPS = 600, // a program can only be stopped between batches
};

static WideKey key_of(ByteReader geometry) {
    return (WideKey){bytes_hash(geometry.next, bytes_left(&geometry)), (uint32_t)bytes_left(&geometry)};
}

// A command has at most one.
static const ByteReader *geometry_of(const LoggedCommand *command) {
    for (int32_t i = 0; i < command->info->parameter_count; i++)
        if (command->arguments[i].type == LOGGED_GEOMETRY)
            return &command->arguments[i].geometry;
    return NULL;
}

// Returns the uses that are left.
static int32_t change_uses(Dump *dump, WideKey key, int32_t change) {
    int32_t uses = max_int(max_int(key_map_get_wide(&dump->geometry_uses, key), 1) - 1 + change, 0);
    dump->out.has_failed |= !key_map_set_wide(&dump->geometry_uses, key, uses + 1);
    return uses;
}

void dump_count_geometry(Dump *dump, const LoggedCommand *command) {
    if (geometry_of(command))
        change_uses(dump, key_of(*geometry_of(command)), 1);
}

static void write_parcel(Dump *dump, const char *before, ChunkType type, ByteReader content, const char *after) {
    ByteWriter file = {0};
    if (parcel_put(&file, type, content, dump->trouble))
        basic_write_packed(&dump->out, before, written_bytes(&file), after);
    byte_writer_free(&file);
}

static void spell_geometry(BasicWriter *out, int32_t number, const Geometry *geometry) {
    basic_write(out, "geometry%d = CreatePhysicsGeometry()\n", number);
    for (int32_t i = 0; i < geometry->vertices.count; i++) {
        Vec3 vertex = geometry->vertices.items[i];
        const float numbers[] = {vertex.x, vertex.y, vertex.z, geometry->diameters.items[i]};
        basic_write(out, "AddPhysicsVertex geometry%d", number);
        for (int32_t n = 0; n < (numbers[3] != 0 ? 4 : 3); n++) {
            basic_write(out, ", ");
            basic_write_value(out, VALUE_FLOAT, (Value){.f = numbers[n]});
        }
        basic_write(out, "\n");
    }
    for (int32_t i = 0; i < geometry->indices.count; i += 3) {
        const int32_t *corners = &geometry->indices.items[i];
        basic_write(out, "AddPhysicsTriangle geometry%d, %d, %d, %d\n", number, corners[0], corners[1], corners[2]);
    }
}

int32_t dump_geometry(Dump *dump, ByteReader geometry) {
    int32_t number = key_map_get_wide(&dump->geometry_numbers, key_of(geometry));
    if (number)
        return number;
    number = ++dump->geometry_count;
    dump->out.has_failed |= !key_map_set_wide(&dump->geometry_numbers, key_of(geometry), number);
    if (bytes_left(&geometry) > SPELT_GEOMETRY_SIZE) {
        Phrase statement = {""};
        phrase_add(&statement, "geometry%d = UnpackPhysicsGeometry(", number);
        write_parcel(dump, statement.text, CHUNK_GEOMETRY, geometry, ")");
        return number;
    }
    Geometry taken = {0};
    if (codec_take_geometry(geometry, &taken, dump->trouble))
        spell_geometry(&dump->out, number, &taken);
    geometry_clear(&taken);
    return number;
}

void dump_release_geometry(Dump *dump, const LoggedCommand *command) {
    if (!geometry_of(command))
        return;
    WideKey key = key_of(*geometry_of(command));
    int32_t number = key_map_get_wide(&dump->geometry_numbers, key);
    if (change_uses(dump, key, -1) > 0 || !number)
        return;
    basic_write(&dump->out, "FreePhysicsGeometry geometry%d\n", number);
    key_map_remove_wide(&dump->geometry_numbers, key);
}

void dump_write_batch(Dump *dump, int32_t world) {
    int32_t place = key_map_get(&dump->batch_places, (uint64_t)world);
    Batch *batch = place ? &dump->batches.items[place - 1] : NULL;
    if (!batch || (batch->commands.bytes.count == 0 && !batch->commands.has_failed))
        return;
    Phrase statement = {""};
    phrase_add(&statement, "RunPhysicsCommands world%d, ", world);
    write_parcel(dump, statement.text, CHUNK_RECORDS, written_bytes(&batch->commands), "");
    basic_end_passage(&dump->out, batch->first_frame);
    byte_writer_free(&batch->commands);
    *batch = (Batch){0};
}

// Worlds do not affect each other, so each has a batch of its own, however their commands were mixed.
static Batch *batch_for(Dump *dump, int32_t world) {
    int32_t place = key_map_get(&dump->batch_places, (uint64_t)world);
    if (place)
        return &dump->batches.items[place - 1];
    if (dump->batches.count == 0)
        basic_write(&dump->out, "; The rest is packed, since it would be too long to run as statements.\n");
    if (ARRAY_PUSH(&dump->batches, (Batch){0}) &&
        key_map_set(&dump->batch_places, (uint64_t)world, dump->batches.count))
        return &dump->batches.items[dump->batches.count - 1];
    dump->out.has_failed = true;
    return NULL;
}

bool dump_pack_command(Dump *dump, int32_t world, const LoggedCommand *command, ByteReader encoded) {
    bool is_long = dump->batches.count > 0 || basic_code_size(&dump->out) > SPELT_PROGRAM_SIZE;
    bool has_large_geometry = geometry_of(command) && bytes_left(geometry_of(command)) > SPELT_GEOMETRY_SIZE;
    Batch *batch = is_long && !has_large_geometry ? batch_for(dump, world) : NULL;
    if (!batch)
        return false;
    if (batch->commands.bytes.count == 0)
        batch->first_frame = dump->frame;
    put_block(&batch->commands, encoded);
    batch->step_count += codec_makes_steps(command->info);
    if (batch->commands.bytes.count > BATCH_SIZE || batch->step_count == BATCH_STEPS)
        dump_write_batch(dump, world);
    return true;
}
