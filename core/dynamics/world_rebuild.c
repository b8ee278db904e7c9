// Builds the derived state of a world that was read from outside, and checks that its parts agree as it goes.
#include "core/dynamics/character/character.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/vehicle/vehicle.h"

static bool is_live_shape(const World *world, int32_t id) {
    return id >= 0 && id < world->shapes.count && world_shape(world, id)->alive;
}

static bool is_flat(Pose pose) {
    return pose.position.z == 0 && pose.rotation.x == 0 && pose.rotation.y == 0;
}

static bool keeps_to_the_plane(const Body *body) {
    return is_flat(body->pose) && is_flat(body->previous_pose) && is_flat(body->target.pose) && body->center.z == 0 &&
           body->local_center.z == 0 && body->linear_velocity.z == 0 && body->angular_velocity.x == 0 &&
           body->angular_velocity.y == 0;
}

static bool is_sound_body(const World *world, const Body *body) {
    Quat goal = body->target.pose.rotation;
    if ((world->planar && !keeps_to_the_plane(body)) ||
        (body->target.has_rotation && fabsf(quat_dot(goal, goal) - 1) > 1e-4f))
        return false;
    if (body->type == BODY_STATIC)
        return !body->awake && !body_is_moving(body) && !body_is_driven(body);
    return body->enabled || !body->awake;
}

static bool rebuild_shape(World *world, int32_t id, bool has_caches) {
    BodyShape *shape = world_shape(world, id);
    const Body *body = world_body(world, shape->body);
    if (shape_is_planar(shape->geometry.kind) != world->planar ||
        (world->planar && (!is_flat(shape->offset) || shape->surface.velocity.z != 0)))
        return false;
    id_set_add(&world->shape_ids, id);
    world->sensor_count += shape->sensor;
    shape->first_contact = NO_ID;
    body_shape_derive(world, shape);
    if (!has_caches || !bounds_contain(shape->fat_bounds, shape->bounds))
        shape->fat_bounds = fat_bounds_around(shape->bounds, VEC3_ZERO);
    if (!body->enabled)
        return true;
    id_set_add(&world->moved_shapes, id);
    return world_has_room(world, tree_insert(&world->trees[body->type], id, shape->fat_bounds));
}

static bool rebuild_body(World *world, int32_t id, bool has_caches) {
    Body *body = world_body(world, id);
    if (!is_sound_body(world, body))
        return false;
    body->character = body->contact_count = body->joint_count = body->ledger = 0;
    body->shape_cursor = body->joint_cursor = (ListCursor){0};
    body->disturbed_in = body->pending_list = 0;
    body->first_ignored = body->first_contact = body->first_joint = body->last_shape = body->next_to_visit = NO_ID;
    for (int32_t shape = body->first_shape; shape != NO_ID; shape = world_shape(world, shape)->next) {
        if (!is_live_shape(world, shape) || id_set_has(&world->shape_ids, shape) ||
            world_shape(world, shape)->body != id || !rebuild_shape(world, shape, has_caches))
            return false;
        world_shape(world, shape)->previous = body->last_shape;
        body->last_shape = shape;
        body->shape_count++;
    }
    body_derive_mass(world, id);
    id_set_add(&world->body_ids, id);
    if (body->awake)
        id_set_add(&world->awake_bodies, id);
    if (body->type == BODY_KINEMATIC)
        id_set_add(&world->kinematic_bodies, id);
    if (body_is_driven(body))
        id_set_add(&world->driven_bodies, id);
    return true;
}

static bool rebuild_bodies(World *world, bool has_caches) {
    const IntArray *bodies = age_list_ids(&world->body_order);
    for (int32_t i = 0; i < bodies->count; i++) {
        int32_t id = bodies->items[i];
        if (!world_has_body(world, id) || id_set_has(&world->body_ids, id) || !rebuild_body(world, id, has_caches))
            return false;
    }
    for (int32_t id = 0; id < world->bodies.count; id++)
        if (world_body(world, id)->alive != id_set_has(&world->body_ids, id))
            return false;
    for (int32_t id = 0; id < world->shapes.count; id++)
        if (world_shape(world, id)->alive != id_set_has(&world->shape_ids, id))
            return false;
    return true;
}

// A character is moved directly, so nothing else would keep it in the plane.
static bool characters_are_sound(const World *world) {
    for (int32_t i = 0; i < world->characters.count; i++) {
        const Character *character = &world->characters.items[i];
        if (!world_has_body(world, character->body) ||
            (character->ground != NO_ID && !world_has_body(world, character->ground)))
            return false;
        if (character->is_top_down ? !world->planar || character->ground != NO_ID
                                   : character->move.y != 0 || character->pace.y != 0)
            return false;
        if (world->planar && (character->move.z != 0 || character->pace.z != 0 || character->carried.z != 0 ||
                              character->last_velocity.z != 0))
            return false;
    }
    return true;
}

static bool settings_are_sound(const World *world) {
    for (int32_t a = 0; a < LAYER_COUNT; a++)
        for (int32_t b = 0; b < a; b++)
            if ((world->layer_masks[a] >> b & 1) != (world->layer_masks[b] >> a & 1))
                return false;
    return !world->planar || world->gravity.z == 0;
}

static bool rebuild_ignored_pairs(World *world) {
    for (int32_t i = 0; i < world->ignored_pairs.count; i++) {
        IgnoredPair pair = world->ignored_pairs.items[i];
        if (!world_has_body(world, pair.low) || !world_has_body(world, pair.high) || pair.low >= pair.high ||
            body_is_ignored(world, pair.low, pair.high) || !world_has_room(world, ignored_pair_link(world, i)))
            return false;
    }
    return true;
}

static bool rebuild_patches(World *world, int32_t id) {
    Contact *contact = world_contact(world, id);
    for (int32_t patch = contact->first_patch; patch != NO_ID; patch = world_patch(world, patch)->next) {
        if (contact->sensor || patch < 0 || patch >= world->patches.count || id_set_has(&world->patch_ids, patch))
            return false;
        int32_t count = world_patch(world, patch)->count;
        if (count < 1 || count > MANIFOLD_MAX_POINTS || (world->planar && world_patch(world, patch)->normal.z != 0))
            return false;
        id_set_add(&world->patch_ids, patch);
        id_set_add(&world->patched_contacts, id);
        if (contact->patch_count++ == 0)
            contact->point_count = (uint8_t)count;
    }
    return true;
}

static bool is_in_play(const World *world, int32_t shape) {
    return is_live_shape(world, shape) && world_body(world, world_shape(world, shape)->body)->enabled;
}

static bool rebuild_contact(World *world, int32_t id, bool has_caches) {
    Contact *contact = world_contact(world, id);
    int32_t a = contact->ends[0].shape, b = contact->ends[1].shape;
    if (!is_in_play(world, a) || !is_in_play(world, b) || !contact_is_allowed(world, a, b) ||
        !contact_starts_with(world, a, b) || key_map_has(&world->pairs, pair_key(a, b)))
        return false;
    if (!has_caches) {
        contact->stale = true;
        contact->first_patch = NO_ID;
        contact->rotations[0] = contact->rotations[1] = QUAT_IDENTITY;
    }
    return world_has_room(world, contact_link(world, id)) && rebuild_patches(world, id);
}

bool world_rebuild(World *world, bool has_caches) {
    if (!world_has_room(world, world_reserve_body_ids(world, world->bodies.count) &&
                                   world_reserve_shape_ids(world, world->shapes.count) &&
                                   world_reserve_contact_ids(world, world->contacts.count) &&
                                   id_set_reserve(&world->patch_ids, world->patches.count)))
        return false;
    if (!settings_are_sound(world) || !rebuild_bodies(world, has_caches) || !characters_are_sound(world) ||
        !rebuild_ignored_pairs(world) || !characters_rebuild(world) || !joints_rebuild(world, has_caches) ||
        !vehicles_rebuild(world) || !softs_rebuild(world))
        return false;
    for (int32_t id = 0; id < world->contacts.count; id++)
        if (world_contact(world, id)->alive && !rebuild_contact(world, id, has_caches))
            return false;
    return true;
}
