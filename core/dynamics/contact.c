// The life of contacts and their patches.
#include "core/dynamics/character/character.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/step/workspace.h"
#include "core/dynamics/vehicle/vehicle.h"

bool contact_is_allowed(const World *world, int32_t shape_a, int32_t shape_b) {
    const BodyShape *a = world_shape(world, shape_a), *b = world_shape(world, shape_b);
    if (a->body == b->body || !filters_allow(world, a->filter, b->filter) ||
        (shape_is_static_only(a->geometry.kind) && shape_is_static_only(b->geometry.kind)))
        return false;
    const Body *body_a = world_body(world, a->body), *body_b = world_body(world, b->body);
    BodyType livelier = body_a->type > body_b->type ? body_a->type : body_b->type;
    if (livelier < (a->sensor || b->sensor ? BODY_KINEMATIC : BODY_DYNAMIC))
        return false;
    return !body_is_ignored(world, a->body, b->body) &&
           (body_a->first_joint == NO_ID || !joints_forbid_collision(world, a->body, b->body));
}

// Sensors come first, then bodies that cannot be pushed.
static int32_t rank_of(const World *world, int32_t id) {
    const BodyShape *shape = world_shape(world, id);
    return shape->sensor ? 0 : world_body(world, shape->body)->type != BODY_DYNAMIC ? 1 : 2;
}

bool contact_starts_with(const World *world, int32_t first, int32_t second) {
    int32_t difference = rank_of(world, first) - rank_of(world, second);
    return difference != 0 ? difference < 0 : first < second;
}

static float drift_limit_of(const BodyShape *shape) {
    return shape_is_static_only(shape->geometry.kind) ? COLLISION_MARGIN
                                                      : min_float(shape->inner_extent * DRIFT_SHARE, COLLISION_MARGIN);
}

void contact_derive(const World *world, Contact *contact) {
    const BodyShape *a = world_shape(world, contact->ends[0].shape), *b = world_shape(world, contact->ends[1].shape);
    contact->friction = sqrtf(a->surface.friction * b->surface.friction);
    contact->restitution = max_float(a->surface.restitution, b->surface.restitution);
    contact->rolling_resistance = max_float(a->surface.rolling_resistance, b->surface.rolling_resistance);
    contact->has_conveyor = !vec3_equal(a->surface.velocity, VEC3_ZERO) || !vec3_equal(b->surface.velocity, VEC3_ZERO);
    contact->drift_limit = min_float(drift_limit_of(a), drift_limit_of(b));
}

Vec3 contact_conveyor_velocity(const World *world, const Contact *contact) {
    const BodyShape *a = world_shape(world, contact->ends[0].shape), *b = world_shape(world, contact->ends[1].shape);
    Vec3 belts = vec3_sub(quat_rotate(body_shape_pose(world, b).rotation, b->surface.velocity),
                          quat_rotate(body_shape_pose(world, a).rotation, a->surface.velocity));
    return world->characters.count > 0 ? vec3_add(belts, characters_tread(world, contact)) : belts;
}

void contact_update_activity(World *world, int32_t id) {
    const Contact *contact = world_contact(world, id);
    if (contact->stale || id_set_has(&world->awake_bodies, contact->ends[0].body) ||
        id_set_has(&world->awake_bodies, contact->ends[1].body))
        id_set_add(&world->active_contacts, id);
    else
        id_set_remove(&world->active_contacts, id);
}

void contact_make_stale(World *world, int32_t id) {
    world_contact(world, id)->stale = true;
    id_set_add(&world->active_contacts, id);
}

static ContactEnd *end_of(const World *world, int32_t id, int32_t body) {
    Contact *contact = world_contact(world, id);
    return &contact->ends[contact_side(contact, body)];
}

// Where the list of this end's body points at its contact.
static int32_t *link_to(const World *world, const ContactEnd *end) {
    return end->previous == NO_ID ? &world_body(world, end->body)->first_contact
                                  : &end_of(world, end->previous, end->body)->next;
}

// In front of its shape's other contacts, or else of all of its body's.
static void link_end(World *world, int32_t id, ContactEnd *end) {
    BodyShape *shape = world_shape(world, end->shape);
    end->body = shape->body;
    end->next = shape->first_contact != NO_ID ? shape->first_contact : world_body(world, end->body)->first_contact;
    end->previous = NO_ID;
    if (end->next != NO_ID) {
        ContactEnd *next = end_of(world, end->next, end->body);
        end->previous = next->previous;
        next->previous = id;
    }
    *link_to(world, end) = shape->first_contact = id;
    world_body(world, end->body)->contact_count++;
}

static void unlink_end(World *world, int32_t id, const ContactEnd *end) {
    BodyShape *shape = world_shape(world, end->shape);
    if (shape->first_contact == id)
        shape->first_contact = contact_next_of(world, id, end->body, end->shape);
    if (end->next != NO_ID)
        end_of(world, end->next, end->body)->previous = end->previous;
    *link_to(world, end) = end->next;
    world_body(world, end->body)->contact_count--;
}

bool contact_link(World *world, int32_t id) {
    Contact *contact = world_contact(world, id);
    if (!key_map_set(&world->pairs, pair_key(contact->ends[0].shape, contact->ends[1].shape), id + 1))
        return false;
    link_end(world, id, &contact->ends[0]);
    link_end(world, id, &contact->ends[1]);
    contact->type_a = (uint8_t)world_body(world, contact->ends[0].body)->type;
    contact->sensor = world_shape(world, contact->ends[0].shape)->sensor;
    contact_derive(world, contact);
    id_set_add(&world->contact_ids, id);
    if (contact->sensor)
        id_set_add(&world->sensor_contacts, id);
    contact_update_activity(world, id);
    return true;
}

int32_t contact_create(World *world, int32_t shape_a, int32_t shape_b) {
    int32_t id = id_set_lowest_absent(&world->contact_ids);
    if (!world_has_room(world, world_reserve_contact_ids(world, id + 1) && ARRAY_RESERVE(&world->contacts, id + 1)))
        return NO_ID;
    world->contacts.count = max_int(world->contacts.count, id + 1);
    bool in_order = contact_starts_with(world, shape_a, shape_b);
    Contact *contact = world_contact(world, id);
    *contact = (Contact){
        .ends = {{.shape = in_order ? shape_a : shape_b}, {.shape = in_order ? shape_b : shape_a}},
        .stale = true,
        .first_patch = NO_ID,
        .rotations = {QUAT_IDENTITY, QUAT_IDENTITY},
    };
    contact->alive = world_has_room(world, contact_link(world, id));
    return contact->alive ? id : NO_ID;
}

void contact_set_patches(World *world, int32_t id, const Patch *patches, int32_t count) {
    Contact *contact = world_contact(world, id);
    for (int32_t patch = contact->first_patch; patch != NO_ID; patch = world_patch(world, patch)->next)
        id_set_remove(&world->patch_ids, patch);
    contact->first_patch = NO_ID;
    contact->patch_count = contact->point_count = 0;
    id_set_remove(&world->patched_contacts, id);
    for (int32_t i = count - 1; i >= 0; i--) {
        int32_t patch = id_set_lowest_absent(&world->patch_ids);
        if (!world_has_room(world,
                            id_set_reserve(&world->patch_ids, patch + 1) && ARRAY_RESERVE(&world->patches, patch + 1)))
            return;
        world->patches.count = max_int(world->patches.count, patch + 1);
        id_set_add(&world->patch_ids, patch);
        id_set_add(&world->patched_contacts, id);
        *world_patch(world, patch) = patches[i];
        world_patch(world, patch)->next = contact->first_patch;
        contact->first_patch = patch;
        contact->point_count = (uint8_t)patches[i].count;
        contact->patch_count++;
    }
}

bool contact_is_within(const World *world, const Contact *contact, float gap) {
    for (int32_t id = contact->first_patch; id != NO_ID; id = world_patch(world, id)->next)
        for (int32_t i = 0; i < world_patch(world, id)->count; i++)
            if (world_patch(world, id)->points[i].separation < gap)
                return true;
    return false;
}

void contact_destroy(World *world, int32_t id) {
    contact_set_touching(world, id, false);
    contact_set_patches(world, id, NULL, 0);
    Contact *contact = world_contact(world, id);
    unlink_end(world, id, &contact->ends[0]);
    unlink_end(world, id, &contact->ends[1]);
    key_map_remove(&world->pairs, pair_key(contact->ends[0].shape, contact->ends[1].shape));
    id_set_remove(&world->contact_ids, id);
    id_set_remove(&world->active_contacts, id);
    id_set_remove(&world->sensor_contacts, id);
    *contact = (Contact){0};
}

static void drop(World *world, int32_t id) {
    const Contact *contact = world_contact(world, id);
    bool is_water = world_shape(world, contact->ends[0].shape)->water_density > 0;
    if (contact->patch_count > 0 || (contact->touching && (is_water || !contact->sensor))) {
        body_wake(world, contact->ends[0].body);
        body_wake(world, contact->ends[1].body);
    }
    contact_destroy(world, id);
}

// They go in order of id, because their end events are seen and a body's list has no lasting order.
void contacts_drop(World *world, int32_t body, int32_t shape, DropRule rule) {
    vehicles_wake_on(world, body);
    KeyArray *doomed = &world->host.workspace->keys;
    doomed->count = 0;
    for (int32_t id = contact_first_of(world, body, shape), next; id != NO_ID; id = next) {
        const Contact *contact = world_contact(world, id);
        next = contact_next_of(world, id, body, shape);
        if (rule == DROP_FORBIDDEN && contact_is_allowed(world, contact->ends[0].shape, contact->ends[1].shape))
            continue;
        if (!world_has_room(world, ARRAY_PUSH(doomed, (uint64_t)id)))
            drop(world, id);
    }
    keys_sort(doomed);
    for (int32_t i = 0; i < doomed->count; i++)
        drop(world, (int32_t)doomed->items[i]);
}

// B becomes A. The patches keep their points and forces, as the other body sees them.
static void swap_ends(const World *world, Contact *contact) {
    for (int32_t id = contact->first_patch; id != NO_ID; id = world_patch(world, id)->next) {
        Patch *patch = world_patch(world, id);
        patch->normal = vec3_negate(patch->normal);
        patch->friction_force = vec3_negate(patch->friction_force);
        patch->friction_torque = vec3_negate(patch->friction_torque);
        for (int32_t i = 0; i < patch->count; i++)
            patch->points[i].anchor = vec3_add(patch->points[i].anchor, contact->center_offset);
    }
    Contact before = *contact;
    for (int32_t side = 0; side < 2; side++) {
        contact->ends[side] = before.ends[1 - side];
        contact->rotations[side] = before.rotations[1 - side];
    }
    contact->center_offset = vec3_negate(before.center_offset);
    contact->pair_cache = (PairCache){0};
}

void contacts_follow_type(World *world, int32_t body) {
    contacts_drop(world, body, NO_ID, DROP_FORBIDDEN);
    for (int32_t id = world_body(world, body)->first_contact; id != NO_ID; id = contact_next_of_body(world, id, body)) {
        Contact *contact = world_contact(world, id);
        if (!contact_starts_with(world, contact->ends[0].shape, contact->ends[1].shape))
            swap_ends(world, contact);
        contact->type_a = (uint8_t)world_body(world, contact->ends[0].body)->type;
    }
}
