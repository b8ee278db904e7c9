// A body's life, type, place and filtering.
#include "core/collision/shapes/mesh.h"
#include "core/dynamics/character/character.h"
#include "core/dynamics/internal.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/joints/turns.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/vehicle/vehicle.h"

int32_t body_create(World *world, BodyType type, Pose pose) {
    int32_t id = id_set_lowest_absent(&world->body_ids);
    if (!world_reserve_body_ids(world, id + 1) || !ARRAY_RESERVE(&world->bodies, id + 1) ||
        !ARRAY_PUSH(&world->body_order.slots, id))
        return NO_ID;
    world->bodies.count = max_int(world->bodies.count, id + 1);
    *world_body(world, id) = (Body){
        .pose = pose,
        .previous_pose = pose,
        .center = pose.position,
        .type = type,
        .alive = true,
        .enabled = true,
        .allow_sleep = true,
        .gravity_scale = 1,
        .max_linear_speed = DEFAULT_MAX_SPEED,
        .max_angular_speed = DEFAULT_MAX_SPEED,
        .target.pose = POSE_IDENTITY,
        .filter = FILTER_DEFAULT,
        .first_shape = NO_ID,
        .last_shape = NO_ID,
        .first_contact = NO_ID,
        .first_joint = NO_ID,
        .first_ignored = NO_ID,
        .next_to_visit = NO_ID,
        .serial = ++world->last_serial,
    };
    id_set_add(&world->body_ids, id);
    if (type == BODY_KINEMATIC)
        id_set_add(&world->kinematic_bodies, id);
    body_mass_changed(world, id);
    return id;
}

static uint32_t serial_of_body(const World *world, int32_t id) {
    return world_body(world, id)->serial;
}

void body_destroy(World *world, int32_t id) {
    characters_forget_body(world, id);
    vehicles_forget_body(world, id);
    softs_forget_body(world, id);
    joints_destroy_of_body(world, id);
    contacts_drop(world, id, NO_ID, DROP_ALL);
    Body *body = world_body(world, id);
    while (body->first_shape != NO_ID) {
        int32_t shape = body->first_shape;
        body->first_shape = world_shape(world, shape)->next;
        body_shape_release(world, shape);
    }
    body_forget_ignored(world, id);
    mass_ledger_close(world, id);
    age_list_remove(&world->body_order, world, id, serial_of_body);
    world_set_name(world, NAMED_BODY, id, "");
    id_set_remove(&world->body_ids, id);
    id_set_remove(&world->awake_bodies, id);
    id_set_remove(&world->kinematic_bodies, id);
    id_set_remove(&world->driven_bodies, id);
    id_set_remove(&world->moved_bodies, id);
    world_free_handle(world, body->handle);
    *body = (Body){0};
}

static void place_shapes(World *world, int32_t id) {
    for (int32_t shape = world_body(world, id)->first_shape; shape != NO_ID; shape = world_shape(world, shape)->next)
        body_shape_place(world, shape);
}

// Takes it out of its tree and the awake bodies, keeping its velocity and its contacts.
static void withdraw(World *world, int32_t id) {
    Body *body = world_body(world, id);
    if (!body->enabled)
        return;
    for (int32_t shape = body->first_shape; shape != NO_ID; shape = world_shape(world, shape)->next) {
        softs_disturb(world, world_shape(world, shape)->bounds);
        tree_remove(&world->trees[body->type], shape);
        id_set_remove(&world->moved_shapes, shape);
    }
    body->awake = false;
    body->previous_pose = body->pose;
    id_set_remove(&world->awake_bodies, id);
}

static bool reserve_tree(World *world, const Body *body, BodyType type) {
    Tree *tree = &world->trees[type];
    return world_has_room(world, tree_reserve(tree, tree->item_count + body->shape_count, world->shapes.count));
}

void body_set_type(World *world, int32_t id, BodyType type) {
    Body *body = world_body(world, id);
    if (body->type == type || !reserve_tree(world, body, type))
        return;
    if (body->enabled)
        joints_wake_of_body(world, id);
    body_disturb(world, id, NO_ID);
    withdraw(world, id);
    Vec3 linear = body->linear_velocity, angular = body->angular_velocity;
    body_stop(world, id);
    body->type = type;
    contacts_follow_type(world, id);
    if (type == BODY_KINEMATIC)
        id_set_add(&world->kinematic_bodies, id);
    else
        id_set_remove(&world->kinematic_bodies, id);
    body_mass_changed(world, id);
    body_set_linear_velocity(world, id, linear);
    body_set_angular_velocity(world, id, angular);
    place_shapes(world, id);
}

void body_set_enabled(World *world, int32_t id, bool enabled) {
    Body *body = world_body(world, id);
    if (body->enabled == enabled || !reserve_tree(world, body, body->type))
        return;
    if (!enabled) {
        joints_wake_of_body(world, id);
        joints_slacken_of_body(world, id);
        contacts_drop(world, id, NO_ID, DROP_ALL);
    }
    withdraw(world, id);
    body->enabled = enabled;
    if (!enabled)
        return;
    place_shapes(world, id);
    body_wake(world, id);
    joints_wake_of_body(world, id);
}

void body_disturb(World *world, int32_t id, int32_t shape) {
    Body *body = world_body(world, id);
    // Nothing undoes it within a lull, so many changes to a busy body cost one walk.
    if (!world->stepping && body->disturbed_in == world->lull + 1) {
        body_wake(world, id);
        return;
    }
    if (shape == NO_ID)
        body->disturbed_in = world->lull + 1;
    vehicles_wake_on(world, id);
    for (int32_t i = contact_first_of(world, id, shape); i != NO_ID; i = contact_next_of(world, i, id, shape)) {
        const Contact *contact = world_contact(world, i);
        contact_make_stale(world, i);
        if (contact->touching || contact->patch_count > 0)
            body_wake(world, contact->ends[1 - contact_side(contact, id)].body);
    }
    body_wake(world, id);
}

void body_set_pose(World *world, int32_t id, Pose pose) {
    Body *body = world_body(world, id);
    body->target.has_position = body->target.has_rotation = false;
    body->target.time = 0;
    body->previous_pose = pose;
    body_wake(world, id);
    // Programs often set a static body's pose in every frame, and what lies on it should still get to sleep.
    if (vec3_equal(pose.position, body->pose.position) && quat_equal(pose.rotation, body->pose.rotation))
        return;
    body->pose = pose;
    body->center = pose_apply(pose, body->local_center);
    body_disturb(world, id, NO_ID);
    softs_wake_pinned_to(world, id);
    joints_follow_teleport(world, id);
    joints_wake_of_body(world, id);
    place_shapes(world, id);
}

void body_refilter(World *world, int32_t id) {
    const Body *body = world_body(world, id);
    contacts_drop(world, id, NO_ID, DROP_FORBIDDEN);
    for (int32_t shape = body->first_shape; body->enabled && shape != NO_ID; shape = world_shape(world, shape)->next)
        id_set_add(&world->moved_shapes, shape);
    body_wake(world, id);
}

static int32_t refilter_cost(const Body *body) {
    return body->contact_count + body->shape_count;
}

// Either body's pairs include those between the two, so the choice reaches no result.
void body_refilter_pair(World *world, int32_t a, int32_t b) {
    body_refilter(world, refilter_cost(world_body(world, a)) < refilter_cost(world_body(world, b)) ? a : b);
    body_wake(world, a);
    body_wake(world, b);
}

void body_set_filter(World *world, int32_t id, Filter filter) {
    Body *body = world_body(world, id);
    body->filter = filter;
    for (int32_t shape = body->first_shape; shape != NO_ID; shape = world_shape(world, shape)->next)
        world_shape(world, shape)->filter = filter;
    body_refilter(world, id);
    place_shapes(world, id);
}

Bounds body_bounds(const World *world, int32_t id) {
    const Body *body = world_body(world, id);
    Bounds bounds = body->first_shape == NO_ID ? (Bounds){body->pose.position, body->pose.position} : BOUNDS_EMPTY;
    for (int32_t i = body->first_shape; i != NO_ID; i = world_shape(world, i)->next) {
        const BodyShape *shape = world_shape(world, i);
        bool is_loose = shape_has_mesh(shape->geometry.kind);
        bounds = bounds_union(bounds, is_loose ? mesh_tight_bounds(shape->geometry.mesh, body_shape_pose(world, shape))
                                               : shape->bounds);
    }
    return bounds;
}

float body_draw_fraction(const World *world, int32_t id) {
    bool is_between = world->interpolating && world_body(world, id)->awake;
    return is_between ? min_float((float)world->carried_time / world->update_step, 1) : 1;
}

Pose body_draw_pose(const World *world, int32_t id) {
    const Body *body = world_body(world, id);
    if (!world->interpolating || !body->awake)
        return body->pose;
    return pose_lerp(body->previous_pose, body->pose, body_draw_fraction(world, id));
}
