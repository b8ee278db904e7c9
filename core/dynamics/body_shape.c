// The life and settings of attached shapes, and their places in the world's trees.
#include "core/dynamics/internal.h"
#include "core/dynamics/soft/soft.h"

#define DEFAULT_FRICTION 0.6f

Pose body_shape_pose(const World *world, const BodyShape *shape) {
    return pose_mul(world_body(world, shape->body)->pose, shape->offset);
}

Vec3 body_shape_upper_side(const World *world, const BodyShape *shape) {
    return quat_rotate(body_shape_pose(world, shape).rotation, vec3(0, world->planar ? -1.0f : 1.0f, 0));
}

void body_shape_derive(const World *world, BodyShape *shape) {
    shape->bounds = shape_bounds(&shape->geometry, body_shape_pose(world, shape));
    shape->inner_extent = shape_extents(&shape->geometry, VEC3_ZERO).inner;
}

Bounds fat_bounds_around(Bounds bounds, Vec3 travel) {
    Vec3 size = bounds_size(bounds);
    float longest = vec3_greatest(size);
    Vec3 ahead = limit_length(travel, longest / 2);
    bounds = bounds_inflate(bounds, COLLISION_MARGIN / 2 + min_float(longest * FAT_MARGIN_SHARE, FAT_MARGIN_LIMIT));
    return (Bounds){vec3_add(bounds.min, vec3_min(ahead, VEC3_ZERO)), vec3_add(bounds.max, vec3_max(ahead, VEC3_ZERO))};
}

// A sleeper is woken by contacts with moving bodies, which a shape that is simply put in its way need not be.
static void wake_overlapped(World *world, int32_t id) {
    const BodyShape *shape = world_shape(world, id);
    if (shape->sensor && shape->water_density <= 0)
        return;
    TreeQuery query;
    tree_query_begin(&query, &world->trees[BODY_DYNAMIC], shape->bounds);
    for (int32_t other; (other = tree_query_next(&query)) != TREE_NONE;)
        if (bounds_overlap(shape->bounds, world_shape(world, other)->bounds) && contact_is_allowed(world, id, other))
            body_wake(world, world_shape(world, other)->body);
}

void body_shape_place(World *world, int32_t id) {
    BodyShape *shape = world_shape(world, id);
    const Body *body = world_body(world, shape->body);
    softs_disturb(world, shape->bounds);
    body_shape_derive(world, shape);
    softs_disturb(world, shape->bounds);
    shape->fat_bounds = fat_bounds_around(shape->bounds, VEC3_ZERO);
    if (!body->enabled)
        return;
    Tree *tree = &world->trees[body->type];
    if (tree_contains(tree, id))
        tree_move(tree, id, shape->fat_bounds);
    else
        world_has_room(world, tree_insert(tree, id, shape->fat_bounds));
    id_set_add(&world->moved_shapes, id);
    shape->is_newly_placed = body->type != BODY_DYNAMIC && world->vehicle_ids.count > 0;
    if (body->type != BODY_DYNAMIC)
        wake_overlapped(world, id);
}

int32_t body_shape_create(World *world, int32_t body, const Shape *geometry, Pose offset, float density) {
    Body *owner = world_body(world, body);
    Tree *tree = &world->trees[owner->type];
    int32_t id = id_set_lowest_absent(&world->shape_ids);
    BodyShape shape = {
        .geometry = *geometry, // copied now, since it may lie in the array that is about to move
        .offset = offset,
        .body = body,
        .next = NO_ID,
        .previous = owner->last_shape,
        .first_contact = NO_ID,
        .filter = owner->filter,
        .surface = {.friction = body_friction(owner), .restitution = owner->restitution},
        .density = density,
        .bounds = BOUNDS_EMPTY,
        .alive = true,
    };
    if (!world_reserve_shape_ids(world, id + 1) || !tree_reserve(tree, tree->item_count + 1, id + 1) ||
        !ARRAY_RESERVE(&world->shapes, id + 1))
        return NO_ID;
    shape_retain(&shape.geometry);
    shape.serial = ++world->last_serial;
    world->shapes.count = max_int(world->shapes.count, id + 1);
    *world_shape(world, id) = shape;
    id_set_add(&world->shape_ids, id);
    *(owner->last_shape == NO_ID ? &owner->first_shape : &world_shape(world, owner->last_shape)->next) = id;
    owner->last_shape = id;
    owner->shape_count++;
    mass_ledger_enter(world, world_shape(world, id), 1);
    body_shape_place(world, id);
    body_mass_changed(world, body);
    return id;
}

void body_shape_release(World *world, int32_t id) {
    BodyShape *shape = world_shape(world, id);
    const Body *body = world_body(world, shape->body);
    if (body->enabled)
        tree_remove(&world->trees[body->type], id);
    softs_disturb(world, shape->bounds);
    id_set_remove(&world->moved_shapes, id);
    id_set_remove(&world->shape_ids, id);
    world->sensor_count -= shape->sensor;
    world_set_name(world, NAMED_SHAPE, id, "");
    shape_release(&shape->geometry);
    world_free_handle(world, shape->handle);
    *shape = (BodyShape){0};
}

void body_shape_destroy(World *world, int32_t id) {
    const BodyShape *shape = world_shape(world, id);
    int32_t body = shape->body;
    contacts_drop(world, body, id, DROP_ALL);
    Body *owner = world_body(world, body);
    *(shape->previous == NO_ID ? &owner->first_shape : &world_shape(world, shape->previous)->next) = shape->next;
    *(shape->next == NO_ID ? &owner->last_shape : &world_shape(world, shape->next)->previous) = shape->previous;
    owner->shape_count--;
    cursor_step_back(&owner->shape_cursor, id, shape->previous);
    mass_ledger_enter(world, shape, -1);
    body_shape_release(world, id);
    body_mass_changed(world, body);
}

static int32_t neighbouring_shape(const World *world, int32_t id, int32_t direction) {
    return direction > 0 ? world_shape(world, id)->next : world_shape(world, id)->previous;
}

int32_t body_shape_at(World *world, int32_t body, int32_t place) {
    Body *owner = world_body(world, body);
    LinkedList list = {LIST_OF_SHAPES,    body, owner->first_shape, owner->last_shape, owner->shape_count,
                       neighbouring_shape};
    return cursor_seek(world, &owner->shape_cursor, &list, place);
}

static void reshaped(World *world, int32_t id) {
    int32_t body = world_shape(world, id)->body;
    body_disturb(world, body, id);
    body_shape_place(world, id);
    body_mass_changed(world, body);
}

void body_shape_set_geometry(World *world, int32_t id, const Shape *geometry) {
    BodyShape *shape = world_shape(world, id);
    Shape old = shape->geometry;
    mass_ledger_enter(world, shape, -1);
    shape->geometry = *geometry;
    mass_ledger_enter(world, shape, 1);
    shape_retain(&shape->geometry);
    contacts_drop(world, shape->body, id, DROP_FORBIDDEN);
    shape_release(&old);
    reshaped(world, id);
}

void body_shape_set_offset(World *world, int32_t id, Pose offset) {
    BodyShape *shape = world_shape(world, id);
    mass_ledger_enter(world, shape, -1);
    shape->offset = offset;
    mass_ledger_enter(world, shape, 1);
    reshaped(world, id);
}

void body_shape_set_density(World *world, int32_t id, float density) {
    BodyShape *shape = world_shape(world, id);
    mass_ledger_enter(world, shape, -1);
    shape->density = density;
    mass_ledger_enter(world, shape, 1);
    body_mass_changed(world, shape->body);
}

void body_shape_set_surface(World *world, int32_t id, ShapeSurface surface) {
    world_shape(world, id)->surface = surface;
    softs_disturb(world, world_shape(world, id)->bounds);
    body_disturb(world, world_shape(world, id)->body, id);
}

float body_friction(const Body *body) {
    return body->has_custom_friction ? body->custom_friction : DEFAULT_FRICTION;
}

void body_set_friction(World *world, int32_t id, float friction) {
    Body *body = world_body(world, id);
    body->has_custom_friction = friction != DEFAULT_FRICTION;
    body->custom_friction = body->has_custom_friction ? friction : 0;
    for (int32_t shape = body->first_shape; shape != NO_ID; shape = world_shape(world, shape)->next)
        world_shape(world, shape)->surface.friction = friction;
    body_disturb(world, id, NO_ID);
}

void body_set_restitution(World *world, int32_t id, float restitution) {
    Body *body = world_body(world, id);
    body->restitution = restitution;
    for (int32_t shape = body->first_shape; shape != NO_ID; shape = world_shape(world, shape)->next)
        world_shape(world, shape)->surface.restitution = restitution;
    body_disturb(world, id, NO_ID);
}

void body_shape_set_filter(World *world, int32_t id, Filter filter) {
    BodyShape *shape = world_shape(world, id);
    shape->filter = filter;
    contacts_drop(world, shape->body, id, DROP_FORBIDDEN);
    body_shape_place(world, id);
    body_wake(world, shape->body);
}

void body_shape_set_sensor(World *world, int32_t id, bool sensor) {
    BodyShape *shape = world_shape(world, id);
    if (shape->sensor == sensor)
        return;
    contacts_drop(world, shape->body, id, DROP_ALL);
    mass_ledger_enter(world, shape, -1);
    shape->sensor = sensor;
    mass_ledger_enter(world, shape, 1);
    shape->water_density = shape->water_drag = 0;
    world->sensor_count += sensor ? 1 : -1;
    reshaped(world, id);
}

void body_shape_set_one_way(World *world, int32_t id, bool one_way) {
    world_shape(world, id)->one_way = one_way;
    body_disturb(world, world_shape(world, id)->body, id);
}

void body_shape_set_water(World *world, int32_t id, float density, float drag) {
    body_shape_set_sensor(world, id, true);
    world_shape(world, id)->water_density = density;
    world_shape(world, id)->water_drag = drag;
    reshaped(world, id);
}

bool filters_allow(const World *world, Filter a, Filter b) {
    if (a.group != 0 && a.group == b.group)
        return a.group > 0;
    if (!(a.mask & b.category) || !(b.mask & a.category))
        return false;
    for (uint32_t layers = a.category; layers; layers &= layers - 1)
        if (world->layer_masks[__builtin_ctz(layers)] & b.category)
            return true;
    return false;
}
