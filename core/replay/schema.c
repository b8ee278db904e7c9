// The schemas of the world, its bodies and shapes, and their contacts and events.
#include "core/dynamics/breaking/breaking.h"
#include "core/dynamics/character/character.h"
#include "core/replay/schema_fields.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are member names

#define ROW World
static const Field world_fields[] = {
    STATE("planar", planar, FLAG),
    STATE("pixels_per_metre", pixels_per_metre, AMOUNT),
    STATE("allow_sleep", allow_sleep, FLAG),
    STATE("gravity", gravity, ARGUMENT),
    OPTIONAL_STATE("wind", wind, WITHIN(-201, 201)),
    STATE("layer_masks", layer_masks, ANY_INT),
    STATE("update_step", update_step, WITHIN(0.99e-4, 1)),
    STATE("update_substeps", update_substeps, WITHIN(1, 64)),
    // These follow the frame rate, which must not show in the hash.
    LABEL("carried_time", carried_time, WITHIN(0, 20)),
    LABEL("fresh_time", fresh_time, WITHIN(0, 20)),
    LABEL("interpolating", interpolating, FLAG),
    LABEL("step_count", step_count, WITHIN(0, 2 * (double)GREATEST_STEP_COUNT)),
    LABEL("last_serial", last_serial, ANY_INT),
    // Tables and sections of their own
    OMITTED(layer_names),
    OMITTED(names),
    OMITTED(bodies),
    OMITTED(body_order),
    OMITTED(shapes),
    OMITTED(contacts),
    OMITTED(patches),
    OMITTED(joints),
    OMITTED(joint_details),
    OMITTED(joint_order),
    OMITTED(path_knots),
    OMITTED(vehicles),
    OMITTED(wheels),
    OMITTED(characters),
    OMITTED(softs),
    OMITTED(particles),
    OMITTED(soft_links),
    OMITTED(soft_faces),
    OMITTED(ignored_pairs),
    OMITTED(events),
    OMITTED(pending_events),
    OMITTED(previous_events),
    // Derived
    OMITTED(body_ids),
    OMITTED(shape_ids),
    OMITTED(contact_ids),
    OMITTED(patch_ids),
    OMITTED(name_ids),
    OMITTED(joint_ids),
    OMITTED(knot_ids),
    OMITTED(vehicle_ids),
    OMITTED(wheel_ids),
    OMITTED(awake_bodies),
    OMITTED(kinematic_bodies),
    OMITTED(driven_bodies),
    OMITTED(moved_bodies),
    OMITTED(soft_order),
    OMITTED(soft_ids),
    OMITTED(soft_tie_ids),
    OMITTED(awake_soft_count),
    OMITTED(freed_particles),
    OMITTED(freed_soft_links),
    OMITTED(freed_soft_faces),
    OMITTED(soft_tree),
    OMITTED(soft_ties),
    OMITTED(soft_tie_places),
    OMITTED(tears),
    OMITTED(shatterings),
    OMITTED(sensor_contacts),
    OMITTED(patched_contacts),
    OMITTED(active_contacts),
    OMITTED(moved_shapes),
    OMITTED(pairs),
    OMITTED(trees),
    OMITTED(sensor_count),
    OMITTED(ignored_places),
    OMITTED(oldest_names),
    OMITTED(milestones),
    OMITTED(mass_ledgers),
    OMITTED(has_stale_extents),
    OMITTED(farthest_center),
    OMITTED(lull),
    OMITTED(pending_list),
    OMITTED(event_list),
    OMITTED(touch_revision),
    OMITTED(stepping),
    OMITTED(out_of_memory),
    OMITTED(host),
};
const Schema world_schema = SCHEMA("world", world_fields);
#undef ROW

#define ROW Body
static const Field body_fields[] = {
    STATE("alive", alive, FLAG),
    STATE("type", type, WITHIN(BODY_STATIC, BODY_DYNAMIC)),
    POSE(STATE, "pose", pose, GREATEST_PLACE),
    STATE("center", center, UP_TO(GREATEST_CENTER)),
    STATE("linear_velocity", linear_velocity, FINITE),
    STATE("angular_velocity", angular_velocity, FINITE),
    STATE("enabled", enabled, FLAG),
    STATE("bullet", bullet, FLAG),
    STATE("allow_sleep", allow_sleep, FLAG),
    STATE("awake", awake, FLAG),
    STATE("has_custom_center", has_custom_center, FLAG),
    STATE("position_locks", position_locks, WITHIN(0, AXIS_ALL)),
    STATE("rotation_locks", rotation_locks, WITHIN(0, AXIS_ALL)),
    STATE("sleep_time", sleep_time, WITHIN(0, FLT_MAX)),
    STATE("force", force, FINITE),
    STATE("torque", torque, FINITE),
    STATE("carried_impulse", carried_impulse, FINITE),
    STATE("carried_angular_impulse", carried_angular_impulse, FINITE),
    STATE("linear_damping", linear_damping, AMOUNT),
    STATE("angular_damping", angular_damping, AMOUNT),
    STATE("gravity_scale", gravity_scale, ARGUMENT),
    STATE("max_linear_speed", max_linear_speed, AMOUNT),
    STATE("max_angular_speed", max_angular_speed, AMOUNT),
    STATE("local_center", local_center, UP_TO(GREATEST_LOCAL_CENTER)),
    STATE("custom_mass", custom_mass, WITHIN(0, FLT_MAX)),
    OPTIONAL_STATE("custom_inertia", custom_inertia, WITHIN(0, 1e15)),
    OPTIONAL_STATE("has_custom_friction", has_custom_friction, FLAG),
    OPTIONAL_STATE("custom_friction", custom_friction, AMOUNT),
    OPTIONAL_STATE("restitution", restitution, AMOUNT),
    OPTIONAL_STATE("fragile_speed", fragile_speed, AMOUNT),
    OPTIONAL_STATE("fragile_pieces", fragile_pieces, WITHIN(0, SHATTER_MOST_PIECES)),
    STATE("target.position", target.pose.position, UP_TO(GREATEST_PLACE)),
    STATE("target.rotation", target.pose.rotation, WITHIN(-1.01, 1.01)),
    STATE("target.time", target.time, ARGUMENT),
    STATE("target.has_position", target.has_position, FLAG),
    STATE("target.has_rotation", target.has_rotation, FLAG),
    STATE("target.holds_linear", target.holds_linear, FLAG),
    STATE("target.holds_angular", target.holds_angular, FLAG),
    STATE("target.linear_velocity", target.linear_velocity, FINITE),
    STATE("target.angular_velocity", target.angular_velocity, FINITE),
    FILTER,
    STATE("first_shape", first_shape, ID_OF(SHAPES)),
    POSE(STATE, "previous_pose", previous_pose, GREATEST_PLACE),
    LABEL("tag", tag, ANY_INT),
    LABEL("color", color, ANY_INT),
    LABEL("entity_color", entity_color, ANY_INT),
    IDENTITY,
    CACHE("strain", strain, WITHIN(0, FLT_MAX)),
    OMITTED(mass),
    OMITTED(inertia),
    OMITTED(principal_axes),
    OMITTED(inverse_mass),
    OMITTED(can_hang),
    OMITTED(inner_extent),
    OMITTED(outer_extent),
    OMITTED(turn_radius),
    OMITTED(shape_count),
    OMITTED(last_shape),
    OMITTED(next_to_visit),
    OMITTED(event_list),
    OMITTED(first_contact),
    OMITTED(first_joint),
    OMITTED(first_ignored),
    OMITTED(contact_count),
    OMITTED(joint_count),
    OMITTED(shape_cursor),
    OMITTED(joint_cursor),
    OMITTED(ledger),
    OMITTED(pending_list),
    OMITTED(disturbed_in),
    OMITTED(vehicle),
    OMITTED(first_wheel),
    OMITTED(character),
    OMITTED(first_rider),
    OMITTED(first_soft_tie),
};
const Schema body_schema = SCHEMA("bodies", body_fields);
#undef ROW

#define ROW BodyShape
static const Field shape_fields[] = {
    STATE("alive", alive, FLAG),
    STATE("body", body, ID_OF(BODIES)),
    STATE("next", next, ID_OF(SHAPES)),
    POSE(STATE, "offset", offset, GREATEST_SHAPE_OFFSET),
    FILTER,
    STATE("friction", surface.friction, AMOUNT),
    STATE("restitution", surface.restitution, AMOUNT),
    STATE("rolling_resistance", surface.rolling_resistance, AMOUNT),
    STATE("surface_velocity", surface.velocity, FINITE),
    STATE("density", density, WITHIN(0, FLT_MAX)),
    STATE("water_density", water_density, AMOUNT),
    STATE("water_drag", water_drag, AMOUNT),
    STATE("sensor", sensor, FLAG),
    STATE("one_way", one_way, FLAG),
    IDENTITY,
    CACHE("newly_placed", is_newly_placed, FLAG),
    CACHE("fat_bounds", fat_bounds, FINITE),
    OMITTED(geometry), // a section of its own
    OMITTED(bounds),
    OMITTED(previous),
    OMITTED(first_contact),
    OMITTED(inner_extent),
};
const Schema shape_schema = SCHEMA("shapes", shape_fields);
#undef ROW

#define ROW Contact
#define CONTACT_END(column, end)                                                                                       \
    STATE(column, end.shape, ID_OF(SHAPES)), OMITTED(end.body), OMITTED(end.previous), OMITTED(end.next)
static const Field contact_fields[] = {
    STATE("alive", alive, FLAG),
    CONTACT_END("shape_a", ends[0]),
    CONTACT_END("shape_b", ends[1]),
    STATE("touching", touching, FLAG),
    STATE("passing", passing, FLAG),
    CACHE("stale", stale, FLAG),
    CACHE("pair_cache", pair_cache.words, ANY_INT),
    CACHE("clearance", clearance, FINITE),
    CACHE("center_offset", center_offset, FINITE),
    CACHE("rotation_a", rotations[0], FINITE),
    CACHE("rotation_b", rotations[1], FINITE),
    OMITTED(first_patch), // patches are stored in their contacts' order
    OMITTED(sensor),
    OMITTED(has_conveyor),
    OMITTED(type_a),
    OMITTED(point_count),
    OMITTED(patch_count),
    OMITTED(drift_limit),
    OMITTED(cleared_step),
    OMITTED(friction),
    OMITTED(restitution),
    OMITTED(rolling_resistance),
};
const Schema contact_schema = SCHEMA("contacts", contact_fields);
#undef ROW

#define ROW Patch
#define PATCH_POINT(n)                                                                                                 \
    CACHE("point" #n ".anchor", points[n].anchor, FINITE), CACHE("point" #n ".separation", points[n].separation, FINITE)
static const Field patch_fields[] = {
    CACHE("count", count, WITHIN(1, MANIFOLD_MAX_POINTS)),
    CACHE("normal", normal, FINITE),
    PATCH_POINT(0),
    PATCH_POINT(1),
    PATCH_POINT(2),
    PATCH_POINT(3),
    CACHE("forces", forces, FINITE),
    CACHE("depths", depths, FINITE),
    CACHE("features", features, ANY_INT),
    CACHE("friction_force", friction_force, FINITE),
    CACHE("friction_torque", friction_torque, FINITE),
    CACHE("impulse", impulse, FINITE),
    CACHE("approach_speed", approach_speed, FINITE),
    OMITTED(next),
};
const Schema patch_schema = SCHEMA("patches", patch_fields);
#undef ROW

#define ROW Character
static const Field character_fields[] = {
    STATE("body", body, ID_OF(BODIES)),
    STATE("ground", ground, ID_OF(BODIES)),
    STATE("move", move, FINITE),
    STATE("carried", carried, FINITE),
    STATE("last_velocity", last_velocity, FINITE),
    STATE("max_slope", max_slope, AMOUNT),
    STATE("step_height", step_height, AMOUNT),
    OPTIONAL_STATE("pace", pace, FINITE),
    OPTIONAL_STATE("top_down", is_top_down, FLAG),
    OPTIONAL_STATE("has_accelerations", has_accelerations, FLAG),
    OPTIONAL_STATE("ground_acceleration", ground_acceleration, AMOUNT),
    OPTIONAL_STATE("air_acceleration", air_acceleration, AMOUNT),
    OPTIONAL_STATE("strength", strength, AMOUNT),
    OPTIONAL_STATE("grace", grace, AMOUNT),
    OPTIONAL_STATE("air_jumps", air_jumps, WITHIN(0, INT32_MAX)),
    OPTIONAL_STATE("air_jumps_used", air_jumps_used, WITHIN(0, INT32_MAX)),
    OPTIONAL_STATE("late_jump_time", late_jump_time, AMOUNT),
    OPTIONAL_STATE("early_jump_time", early_jump_time, AMOUNT),
    OPTIONAL_STATE("early_jump_speed", early_jump_speed, AMOUNT),
    OPTIONAL_STATE("drop_left", drop_left, AMOUNT),
    LABEL("turn", turn, FINITE), // it follows the frame rate
    OMITTED(stance),
    OMITTED(rider),
};
const Schema character_schema = SCHEMA("characters", character_fields);
#undef ROW

#define ROW IgnoredPair
static const Field ignored_pair_fields[] = {STATE("low", low, ID_OF(BODIES)), STATE("high", high, ID_OF(BODIES)),
                                            OMITTED(previous), OMITTED(next)};
const Schema ignored_pair_schema = SCHEMA("ignored_pairs", ignored_pair_fields);
#undef ROW

#define ROW Event
#define EVENT_OBJECT(column, member, kind)                                                                             \
    LABEL(column, member.id, ID_OF(kind)), LABEL(column ".serial", member.serial, ANY_INT), OMITTED(member.handle)
static const Field event_fields[] = {
    LABEL("type", type, WITHIN(EVENT_CONTACT_BEGIN, EVENT_SHATTER)),
    EVENT_OBJECT("body_a", bodies[0], BODIES),
    EVENT_OBJECT("body_b", bodies[1], BODIES),
    EVENT_OBJECT("shape_a", shapes[0], SHAPES),
    EVENT_OBJECT("shape_b", shapes[1], SHAPES),
    EVENT_OBJECT("joint", joint, JOINTS),
    LABEL("point", point, FINITE),
    LABEL("normal", normal, FINITE),
    LABEL("speed", speed, FINITE),
    LABEL("impulse", impulse, FINITE),
    LABEL("force", force, FINITE),
    LABEL("torque", torque, FINITE),
};
const Schema event_schema = SCHEMA("events", event_fields);
const Schema pending_event_schema = SCHEMA("pending_events", event_fields);
const Schema previous_event_schema = SCHEMA("previous_events", event_fields);
#undef ROW

// A row of a list of ids.
typedef struct {
    int32_t id;
} ListedId;

#define ROW ListedId
static const Field body_order_fields[] = {STATE("id", id, ID_OF(BODIES))};
static const Field joint_order_fields[] = {STATE("id", id, ID_OF(JOINTS))};
const Schema body_order_schema = SCHEMA("body_order", body_order_fields);
const Schema joint_order_schema = SCHEMA("joint_order", joint_order_fields);
#undef ROW

// NOLINTEND(bugprone-macro-parentheses)
