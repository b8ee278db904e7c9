#include "core/replay/world_tables.h"

#include "core/dynamics/character.h"
#include "core/dynamics/joints/joint.h"

WorldTable world_table(const World *world, int32_t number) {
    // Holes are not stored.
    age_list_ids(&world->body_order);
    age_list_ids(&world->joint_order);
#define VIEW(name, array, schema, has_free_slots) {&(schema), world->array.items, world->array.count, has_free_slots},
    const WorldTable tables[] = {WORLD_TABLES(VIEW)};
    return tables[number];
}

bool world_table_rows(WorldTable table, RowList *rows) {
    if (!ARRAY_RESIZE(rows, table.count))
        return false;
    for (int32_t i = 0; i < table.count; i++) {
        uint8_t *row = (uint8_t *)table.items + (size_t)i * table.schema->row_size;
        rows->items[i] = !table.has_free_slots || row[table.schema->fields[0].offset] ? row : NULL;
    }
    return true;
}

bool schema_has_role(const Schema *schema, unsigned roles) {
    for (int32_t i = 0; i < schema->field_count; i++)
        if (schema->fields[i].role & roles)
            return true;
    return false;
}

int32_t named_count(const World *world, NamedKind kind) {
    const int32_t counts[] = {world->bodies.count, world->shapes.count, world->joints.count, LAYER_COUNT};
    return counts[kind];
}

int32_t *named_slot(const World *world, NamedKind kind, int32_t id) {
    switch (kind) {
    case NAMED_BODY: return world_body(world, id)->alive ? &world_body(world, id)->name : NULL;
    case NAMED_SHAPE: return world_shape(world, id)->alive ? &world_shape(world, id)->name : NULL;
    case NAMED_JOINT: return world_joint(world, id)->alive ? &world_joint(world, id)->name : NULL;
    default: return (int32_t *)&world->layer_names[id];
    }
}
