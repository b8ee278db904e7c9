// What the files of the world, its step and its solver need of each other, and nothing outside them does.
#pragma once

#include "core/base/prefetch.h"
#include "core/dynamics/tuning.h"
#include "core/dynamics/world.h"

// Passes on whether an allocation worked, and marks the world if not.
static inline bool world_has_room(World *world, bool worked) {
    if (!worked)
        world->out_of_memory = true;
    return worked;
}

// Makes room in every set that is indexed by such ids.
bool world_reserve_body_ids(World *world, int32_t limit);
bool world_reserve_shape_ids(World *world, int32_t limit);
bool world_reserve_contact_ids(World *world, int32_t limit);

// Bodies

static inline uint8_t body_position_locks(const World *world, const Body *body) {
    return (uint8_t)(body->position_locks | (world->planar ? AXIS_Z : 0));
}

static inline uint8_t body_rotation_locks(const World *world, const Body *body) {
    return (uint8_t)(body->rotation_locks | (world->planar ? AXIS_X | AXIS_Y : 0));
}

static inline Vec3 without_axes(Vec3 v, uint8_t axes) {
    return (Vec3){axes & AXIS_X ? 0 : v.x, axes & AXIS_Y ? 0 : v.y, axes & AXIS_Z ? 0 : v.z};
}

static inline bool body_is_moving(const Body *body) {
    return !vec3_equal(body->linear_velocity, VEC3_ZERO) || !vec3_equal(body->angular_velocity, VEC3_ZERO);
}

Vec3 limit_length_with_care(Vec3 v, float limit);

// Shortened to `limit` where it is longer, however long that is. Zero if it is not a number.
static inline Vec3 limit_length(Vec3 v, float limit) {
    return vec3_length_squared(v) < limit * limit ? v : limit_length_with_care(v, limit);
}

// Works out the mass, inertia and extents, and gives the local centre of mass that goes with them.
Vec3 body_derive_mass(World *world, int32_t id);
// The same, then moves the centre there and wakes the body.
void body_mass_changed(World *world, int32_t id);
// Wakes what rests on or against a shape, or on any of the body's if `shape` is NO_ID, and makes those contacts stale.
void body_disturb(World *world, int32_t id, int32_t shape);
// Enters a pair whose bodies are set into their lists and the world's map. False without memory.
bool ignored_pair_link(World *world, int32_t index);
// Ends the ignored pairs that it is in.
void body_forget_ignored(World *world, int32_t id);
// This body alone, whatever it is touching.
void body_fall_asleep(World *world, int32_t id);

// Whether it has a force or a target.
bool body_is_driven(const Body *body);
// Whether a step of this length ends at its target.
bool body_arrives(const Body *body, float seconds);
// Turns forces into carried impulses, and targets into velocities, for a step of which `fresh_seconds` belong to the
// forces now set.
void bodies_drive(World *world, float seconds, float fresh_seconds);
// Counts the step off the targets, and forgets the impulses that it used.
void bodies_end_drive(World *world, float seconds);
// Gives this time to the targets that have none yet. 0 makes them all due in the next step.
void bodies_schedule_targets(World *world, float seconds);
// Carries the forces' impulse over this time into the next step, and clears them.
void bodies_carry_forces(World *world, float seconds);

// Shapes

static inline bool is_ball(const Shape *shape) {
    return shape->kind == SHAPE_SPHERE || shape->kind == SHAPE_CIRCLE;
}

// Works out the bounds and extent.
void body_shape_derive(const World *world, BodyShape *shape);
// For a shape that was put somewhere: new fat bounds, a place in its tree, and a search for pairs. Room in the tree must
// have been reserved.
void body_shape_place(World *world, int32_t id);
// Without touching its body's mass or list.
void body_shape_release(World *world, int32_t id);
// Around `bounds`, reaching ahead by `travel`.
Bounds fat_bounds_around(Bounds bounds, Vec3 travel);
// In the world.
Vec3 body_shape_upper_side(const World *world, const BodyShape *shape);

// Contacts

// By filters, body types, ignored pairs and joints. Only reads, so any thread may call it.
bool contact_is_allowed(const World *world, int32_t shape_a, int32_t shape_b);
// Whether `first` is the A of the two shapes' contact.
bool contact_starts_with(const World *world, int32_t first, int32_t second);
// NO_ID without memory, which marks the world.
int32_t contact_create(World *world, int32_t shape_a, int32_t shape_b);
// Enters a contact whose shapes are set into its bodies' lists and the world's sets. False without memory.
bool contact_link(World *world, int32_t id);
// Gives its end event if it was touching.
void contact_destroy(World *world, int32_t id);
// Works out what follows from its shapes' sizes and surfaces.
void contact_derive(const World *world, Contact *contact);
// Replaces its patches with copies of these. Without memory it marks the world.
void contact_set_patches(World *world, int32_t id, const Patch *patches, int32_t count);
// Whether any point was closer than this when its manifold was made.
bool contact_is_within(const World *world, const Contact *contact, float gap);
// How far apart the nearest of a patch's points is now.
float contact_patch_gap(const World *world, const Contact *contact, const Patch *patch);
void contact_make_stale(World *world, int32_t id);
// Enters it into the active set or takes it out, as its bodies and staleness say.
void contact_update_activity(World *world, int32_t id);
// Gives the begin or end event if this is a change.
void contact_set_touching(World *world, int32_t id, bool touching);
// For a contact that stops touching between steps: takes it out of the lists that contacts_of_body has made.
void contact_unlist(World *world, int32_t id);
// How B's surface moves against A's, from conveyors and characters' feet alone.
Vec3 contact_conveyor_velocity(const World *world, const Contact *contact);

typedef struct {
    Vec3 point, normal; // from A to B
    float impulse, approach_speed;
} ContactSummary;

ContactSummary contact_summarise(const World *world, const Contact *contact);

typedef enum { DROP_ALL, DROP_FORBIDDEN } DropRule;

// Destroys contacts of a shape, or of the whole body if `shape` is NO_ID, and wakes what they held up.
void contacts_drop(World *world, int32_t body, int32_t shape, DropRule rule);
// For a body whose type has changed. The contacts that it may still have go on, with no events.
void contacts_follow_type(World *world, int32_t body);

static inline Contact *world_contact(const World *world, int32_t id) {
    return &world->contacts.items[id];
}

static inline Patch *world_patch(const World *world, int32_t id) {
    return &world->patches.items[id];
}

static inline int32_t contact_next_of_body(const World *world, int32_t id, int32_t body) {
    const Contact *contact = world_contact(world, id);
    return contact->ends[contact_side(contact, body)].next;
}

// These two walk the contacts of one of a body's shapes, or of them all if `shape` is NO_ID.
static inline int32_t contact_first_of(const World *world, int32_t body, int32_t shape) {
    return shape == NO_ID ? world_body(world, body)->first_contact : world_shape(world, shape)->first_contact;
}

static inline int32_t contact_next_of(const World *world, int32_t id, int32_t body, int32_t shape) {
    int32_t next = contact_next_of_body(world, id, body);
    if (next == NO_ID || shape == NO_ID)
        return next;
    const ContactEnd *ends = world_contact(world, next)->ends;
    return ends[0].shape == shape || ends[1].shape == shape ? next : NO_ID;
}

// Events

// Starts an empty list, and keeps the last as the previous one.
void events_start_list(World *world);
// Moves the pending events to the list.
void events_publish_pending(World *world);
