#include "core/replay/state.h"

#include <stdlib.h>

#include "core/dynamics/soft/soft.h"
#include "core/replay/world_tables.h"

typedef struct {
    ByteWriter *out;
    const World *world;
    GeometryWriter *geometry;
    Trouble *trouble;
    bool is_for_hash;
    RowList rows;
} Writing;

static int compare_ignored_pairs(const void *first, const void *second) {
    const IgnoredPair *a = *(void *const *)first, *b = *(void *const *)second;
    return a->low != b->low ? a->low - b->low : a->high - b->high;
}

static void put_table(Writing *writing, WorldTable table, unsigned roles) {
    RowList *rows = &writing->rows;
    if (!schema_has_role(table.schema, roles))
        return;
    if (!world_table_rows(table, rows)) {
        writing->out->has_failed = true;
        return;
    }
    if (table.schema == &ignored_pair_schema && rows->count > 1)
        qsort((void *)rows->items, (size_t)rows->count, sizeof *rows->items, compare_ignored_pairs);
    // Events may still name free slots at the end, but those reach no result.
    while (writing->is_for_hash && rows->count > 0 && !rows->items[rows->count - 1])
        rows->count--;
    table_write(writing->out, table.schema, roles, rows);
}

static void put_tables(Writing *writing, unsigned roles) {
    put_table(writing, (WorldTable){&world_schema, (void *)writing->world, 1, false}, roles);
    for (int32_t i = 0; i < WORLD_TABLE_COUNT; i++)
        put_table(writing, world_table(writing->world, i), roles);
}

static bool put_geometry(Writing *writing) {
    const World *world = writing->world;
    int32_t section = section_begin(writing->out, "geometry");
    for (int32_t id = 0; id < world->shapes.count; id++) {
        const BodyShape *shape = world_shape(world, id);
        if (shape->alive && !geometry_put(writing->geometry, writing->out, &shape->geometry, writing->trouble))
            return false;
    }
    put_block_end(writing->out, section);
    return true;
}

static void put_names(ByteWriter *out, const World *world) {
    int32_t section = section_begin(out, "names");
    for (NamedKind kind = 0; kind < NAMED_KIND_COUNT; kind++) {
        for (int32_t id = 0; id < named_count(world, kind); id++) {
            const int32_t *name = named_slot(world, kind, id);
            if (!name || !*name)
                continue;
            put_varint(out, kind);
            put_varint(out, (uint64_t)id);
            put_string(out, string_view(world_name(world, *name)));
        }
    }
    put_block_end(out, section);
}

static void put_patches(Writing *writing) {
    const World *world = writing->world;
    ByteWriter *out = writing->out;
    writing->rows.count = 0;
    int32_t section = section_begin(out, "patch_counts");
    for (int32_t id = 0; id < world->contacts.count; id++) {
        const Contact *contact = &world->contacts.items[id];
        if (!contact->alive)
            continue;
        uint64_t count = 0;
        for (int32_t patch = contact->first_patch; patch != NO_ID; patch = world->patches.items[patch].next, count++)
            out->has_failed |= !ARRAY_PUSH(&writing->rows, &world->patches.items[patch]);
        put_varint(out, count);
    }
    put_block_end(out, section);
    table_write(out, &patch_schema, ROLE_CACHE, &writing->rows);
}

static bool put_state(Writing writing) {
    ByteWriter *out = writing.out;
    int32_t section = section_begin(out, "logical");
    put_tables(&writing, writing.is_for_hash ? ROLE_STATE : ROLE_STATE | ROLE_LABEL);
    bool has_geometry = put_geometry(&writing);
    if (!writing.is_for_hash)
        put_names(out, writing.world);
    put_block_end(out, section);

    section = section_begin(out, "cache");
    put_tables(&writing, ROLE_CACHE);
    put_patches(&writing);
    put_block_end(out, section);
    ARRAY_FREE(&writing.rows);
    return has_geometry && (!out->has_failed || trouble_memory(writing.trouble));
}

bool state_write(ByteWriter *out, const World *world, GeometryWriter *geometry, Trouble *trouble) {
    return put_state((Writing){.out = out, .world = world, .geometry = geometry, .trouble = trouble});
}

bool state_put_hash(ByteWriter *out, const World *world, GeometryWriter *geometry, Trouble *trouble) {
    int32_t begin = out->bytes.count;
    if (!put_state(
            (Writing){.out = out, .world = world, .geometry = geometry, .trouble = trouble, .is_for_hash = true}))
        return false;
    uint64_t hash = bytes_hash(out->bytes.items + begin, (size_t)(out->bytes.count - begin));
    out->bytes.count = begin;
    put_u64(out, hash);
    return true;
}

bool state_hash(const World *world, uint64_t *hash) {
    ByteWriter out = {0};
    GeometryWriter geometry = {0};
    bool is_written = state_put_hash(&out, world, &geometry, &(Trouble){0});
    ByteReader written = written_bytes(&out);
    *hash = take_u64(&written);
    geometry_writer_free(&geometry);
    byte_writer_free(&out);
    return is_written;
}

typedef struct {
    int32_t id, is_awake;
    Pose pose;
    Vec3 linear_velocity, angular_velocity;
} Motion;

_Static_assert(sizeof(Motion) == 15 * sizeof(float), "padding must not be hashed");

enum { MOTION_BATCH = 64 };

uint64_t state_motion_hash(const World *world) {
    // Each batch is hashed together with the hash of those before it.
    struct {
        uint64_t before;
        Motion bodies[MOTION_BATCH];
    } batch;
    batch.before = (uint64_t)world->shape_ids.count << 32 | (uint64_t)world->joint_ids.count;
    for (int32_t id = 0; id < world->bodies.count;) {
        size_t count = 0;
        for (; id < world->bodies.count && count < MOTION_BATCH; id++) {
            const Body *body = world_body(world, id);
            if (body->alive)
                batch.bodies[count++] =
                    (Motion){id, body->awake, body->pose, body->linear_velocity, body->angular_velocity};
        }
        if (count > 0)
            batch.before = bytes_hash(&batch, sizeof batch.before + count * sizeof(Motion));
    }
    for (int32_t i = 0; i < world->soft_order.count; i++) {
        const Soft *soft = world_soft(world, world->soft_order.items[i]);
        const Particle *middle = &soft_particles(world, soft)[soft->particles.count / 2];
        // Its bounds stand for the rest of its particles.
        Pose extremes = {soft->bounds.min,
                         {soft->bounds.max.x, soft->bounds.max.y, soft->bounds.max.z, soft->top_speed}};
        batch.bodies[0] = (Motion){soft->cut_count, soft->awake, extremes, middle->position, middle->velocity};
        batch.before = bytes_hash(&batch, sizeof batch.before + sizeof(Motion));
    }
    return batch.before;
}
