// The engine's structs as files and hashes see them. Every member is listed, even one that is not saved, and a test
// finds any that is missing. docs/file-format.md says what may change without a new format version.
#pragma once

#include "core/replay/table.h"

// A larger count is lowered to this as it is read, which leaves room for as many steps again.
#define GREATEST_STEP_COUNT INT64_C(1000000000000000000)

// The first field of each of these is `alive`.
extern const Schema body_schema, shape_schema, contact_schema, joint_schema;
extern const Schema path_knot_schema, vehicle_schema, wheel_schema;
extern const Schema world_schema, patch_schema, character_schema, ignored_pair_schema;
extern const Schema event_schema, pending_event_schema, previous_event_schema;
extern const Schema body_order_schema, joint_order_schema, joint_detail_schema;
// In schema_softs.c. The first field of the first is `alive`.
extern const Schema soft_schema, particle_schema, soft_link_schema, soft_face_schema;
