// Each field is checked by itself here. world_rebuild then checks that they agree with each other.
#include "core/replay/state.h"

#include "core/dynamics/character/character.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/joints/path.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/vehicle/vehicle.h"
#include "core/replay/world_tables.h"

typedef struct {
    World *world;
    GeometryReader *geometry;
    Trouble *trouble;
    int32_t id_counts[ID_KIND_COUNT];
    RowList rows;
    int64_t allowance; // the bytes of memory that tables may still take
} Reading;

static const float PIXELS_PER_METRE_FLOOR = 1e-6f;
// Zeros pack to next to nothing, so a state that asks for more than any real one is a trick to exhaust memory.
enum {
    GROWTH_LIMIT = 8,                         // the rows of paths grow fourfold in memory, and most others by half
    TABLES_SIZE_LIMIT = 2 * CHUNK_SIZE_LIMIT, // since a world has few enough of the former
    ROW_COUNT_LIMIT = 1 << 23,                // more than its contacts, or than the events that fit in a chunk
};

// -1 after trouble.
static int32_t allow_rows(Reading *reading, ByteReader sections, const Schema *schema) {
    int32_t count = table_row_count(sections, schema);
    reading->allowance -= count * (int64_t)schema->row_size;
    if (count >= 0 && count <= ROW_COUNT_LIMIT && reading->allowance >= 0)
        return count;
    trouble_invalid(reading->trouble, schema->name, "row count");
    return -1;
}

static bool read_table(Reading *reading, ByteReader sections, WorldTable table, unsigned roles) {
    if (!schema_has_role(table.schema, roles))
        return true;
    if (!world_table_rows(table, &reading->rows))
        return trouble_memory(reading->trouble);
    return table_read(sections, table.schema, roles, &reading->rows, reading->id_counts, reading->trouble);
}

static bool read_tables(Reading *reading, ByteReader sections, unsigned roles) {
    for (int32_t i = 0; i < WORLD_TABLE_COUNT; i++)
        if (!read_table(reading, sections, world_table(reading->world, i), roles))
            return false;
    return read_table(reading, sections, (WorldTable){&world_schema, reading->world, 1, false}, roles);
}

static bool resize_table(World *world, int32_t number, int32_t count) {
#define RESIZE(name, array, schema, has_free_slots)                                                                    \
    case WORLD_TABLE_##name: return ARRAY_RESIZE(&world->array, count);
    switch (number) {
        WORLD_TABLES(RESIZE)
    default: return false;
    }
}

// Gives the array its rows, all zero but for `alive`.
static bool make_table(Reading *reading, ByteReader logical, int32_t number) {
    const Schema *schema = world_table(reading->world, number).schema;
    int32_t count = allow_rows(reading, logical, schema);
    if (count < 0)
        return false;
    if (!resize_table(reading->world, number, count))
        return trouble_memory(reading->trouble);
    WorldTable table = world_table(reading->world, number);
    if (count > 0)
        memset(table.items, 0, (size_t)count * schema->row_size);
    Schema alive_only = {schema->name, schema->row_size, schema->fields, 1};
    return !table.has_free_slots ||
           read_table(reading, logical, (WorldTable){&alive_only, table.items, count, false}, ROLE_STATE);
}

static bool read_geometry(Reading *reading, ByteReader section) {
    for (int32_t id = 0; id < reading->world->shapes.count; id++) {
        BodyShape *shape = world_shape(reading->world, id);
        Shape geometry;
        if (!shape->alive)
            continue;
        if (!geometry_take(reading->geometry, &section, &geometry, reading->trouble))
            return false;
        shape->geometry = geometry;
        if (shape_is_planar(geometry.kind) != reading->world->planar)
            return trouble_invalid(reading->trouble, "geometry", "kind");
    }
    return true;
}

static bool read_names(Reading *reading, ByteReader section) {
    World *world = reading->world;
    while (bytes_left(&section) > 0) {
        uint64_t kind = take_varint(&section);
        int32_t id = take_count(&section, INT32_MAX);
        StringView text = take_string(&section);
        if (!section.has_failed && kind >= NAMED_KIND_COUNT)
            continue;
        bool fits = !section.has_failed && id < named_count(world, (NamedKind)kind) && text.length < NAME_SIZE;
        if (!fits || !named_slot(world, (NamedKind)kind, id))
            return trouble_invalid(reading->trouble, "names", NULL);
        if (!world_set_name(world, (NamedKind)kind, id, text.bytes))
            return trouble_memory(reading->trouble);
    }
    return true;
}

static bool read_patches(Reading *reading, ByteReader cache) {
    World *world = reading->world;
    int32_t total = allow_rows(reading, cache, &patch_schema), used = 0;
    if (total < 0)
        return false;
    if (!ARRAY_RESIZE(&world->patches, total))
        return trouble_memory(reading->trouble);
    ByteReader counts = section_find(cache, "patch_counts");
    for (int32_t id = 0; id < world->contacts.count; id++) {
        Contact *contact = &world->contacts.items[id];
        int32_t count = contact->alive ? take_count(&counts, total - used) : 0;
        contact->first_patch = count > 0 ? used : NO_ID;
        for (; count > 0; count--, used++)
            world->patches.items[used] = (Patch){.next = count > 1 ? used + 1 : NO_ID};
    }
    if (counts.has_failed || used != total)
        return trouble_invalid(reading->trouble, "patch_counts", NULL);
    return read_table(reading, cache, (WorldTable){&patch_schema, world->patches.items, total, false}, ROLE_CACHE);
}

// Which pairs touch is logical state. The other contacts are only pairs that are near each other.
static void drop_caches(World *world) {
    for (int32_t id = 0; id < world->contacts.count; id++) {
        Contact *contact = &world->contacts.items[id];
        contact->alive &= contact->touching || contact->passing;
        contact->first_patch = NO_ID;
    }
}

static void take_color(uint32_t *color, uint32_t *entity_color) {
    *color = *entity_color ? *entity_color : *color;
    *entity_color = 0;
}

// A world that is read has no entities, so it shows their colours itself.
static void take_entity_colors(World *world) {
    for (int32_t id = 0; id < world->bodies.count; id++)
        take_color(&world_body(world, id)->color, &world_body(world, id)->entity_color);
    for (int32_t id = 0; id < world->softs.count; id++)
        take_color(&world_soft(world, id)->color, &world_soft(world, id)->entity_color);
}

static bool read_logical(Reading *reading, ByteReader logical) {
    World *world = reading->world;
    for (int32_t i = 0; i < WORLD_TABLE_COUNT; i++)
        if (!make_table(reading, logical, i))
            return false;
    reading->id_counts[IDS_OF_BODIES] = world->bodies.count;
    reading->id_counts[IDS_OF_SHAPES] = world->shapes.count;
    reading->id_counts[IDS_OF_JOINTS] = world->joints.count;
    reading->id_counts[IDS_OF_WHEELS] = world->wheels.count;
    if (!read_tables(reading, logical, ROLE_STATE | ROLE_LABEL))
        return false;
    if (world->planar ? world->pixels_per_metre < PIXELS_PER_METRE_FLOOR : world->pixels_per_metre != 0)
        return trouble_invalid(reading->trouble, "world", "pixels_per_metre");
    // An update leaves less than a step over. Any more would be steps that the next one's caller did not ask for.
    if (world->carried_time > (double)world->update_step)
        world->carried_time = (double)world->update_step;
    if (world->step_count > GREATEST_STEP_COUNT)
        world->step_count = GREATEST_STEP_COUNT;
    take_entity_colors(world);
    return read_geometry(reading, section_find(logical, "geometry"));
}

static bool read_world(Reading *reading, ByteReader state, bool uses_caches) {
    ByteReader logical = section_find(state, "logical"), cache = section_find(state, "cache");
    if (!read_logical(reading, logical))
        return false;
    if (!uses_caches)
        drop_caches(reading->world);
    else if (!read_tables(reading, cache, ROLE_CACHE) || !read_patches(reading, cache))
        return false;
    if (world_rebuild(reading->world, uses_caches))
        return read_names(reading, section_find(logical, "names"));
    return reading->world->out_of_memory ? trouble_memory(reading->trouble)
                                         : trouble_invalid(reading->trouble, "world", "structure");
}

World *state_read(ByteReader state, GeometryReader *geometry, bool uses_caches, Trouble *trouble) {
    int64_t allowance = GROWTH_LIMIT * (int64_t)bytes_left(&state);
    Reading reading = {.world = world_create(VEC3_ZERO, false),
                       .geometry = geometry,
                       .trouble = trouble,
                       .allowance = allowance < TABLES_SIZE_LIMIT ? allowance : TABLES_SIZE_LIMIT};
    if (!reading.world) {
        trouble_memory(trouble);
        return NULL;
    }
    bool is_read = read_world(&reading, state, uses_caches);
    ARRAY_FREE(&reading.rows);
    if (is_read)
        return reading.world;
    world_destroy(reading.world);
    return NULL;
}
