// A world's arrays as the tables of a state, for state_write.c and state_read.c.
#pragma once

#include "core/dynamics/world.h"
#include "core/replay/schema.h"

// Each array that is stored row for row: its name, its member, its schema, and whether it has slots that are not alive.
#define WORLD_TABLES(X)                                                                                                \
    X(bodies, bodies, body_schema, true)                                                                               \
    X(shapes, shapes, shape_schema, true)                                                                              \
    X(joints, joints, joint_schema, true)                                                                              \
    X(joint_details, joint_details, joint_detail_schema, false)                                                        \
    X(contacts, contacts, contact_schema, true)                                                                        \
    X(characters, characters, character_schema, false)                                                                 \
    X(path_knots, path_knots, path_knot_schema, true)                                                                  \
    X(vehicles, vehicles, vehicle_schema, true)                                                                        \
    X(wheels, wheels, wheel_schema, true)                                                                              \
    X(body_order, body_order.slots, body_order_schema, false)                                                          \
    X(joint_order, joint_order.slots, joint_order_schema, false)                                                       \
    X(ignored_pairs, ignored_pairs, ignored_pair_schema, false)                                                        \
    X(softs, softs, soft_schema, true)                                                                                 \
    X(particles, particles, particle_schema, false)                                                                    \
    X(soft_links, soft_links, soft_link_schema, false)                                                                 \
    X(soft_faces, soft_faces, soft_face_schema, false)                                                                 \
    X(events, events, event_schema, false)                                                                             \
    X(pending_events, pending_events, pending_event_schema, false)                                                     \
    X(previous_events, previous_events, previous_event_schema, false)

typedef struct {
    const Schema *schema;
    void *items;
    int32_t count;
    bool has_free_slots;
} WorldTable;

#define WORLD_TABLE_NUMBER(name, array, schema, has_free_slots) WORLD_TABLE_##name,
enum { WORLD_TABLES(WORLD_TABLE_NUMBER) WORLD_TABLE_COUNT };

WorldTable world_table(const World *world, int32_t number);
// The table's rows, with NULL for free slots. False without memory.
bool world_table_rows(WorldTable table, RowList *rows);
bool schema_has_role(const Schema *schema, unsigned roles);
