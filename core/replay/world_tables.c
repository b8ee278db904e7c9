#include "core/replay/world_tables.h"

#include "core/dynamics/character/character.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/joints/path.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/vehicle/vehicle.h"

WorldTable world_table(const World *world, int32_t number) {
    // Holes are not stored.
    age_list_ids(&world->body_order);
    age_list_ids(&world->joint_order);
    softs_pack(world);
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
