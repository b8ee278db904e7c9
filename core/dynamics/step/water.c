// Buoyancy and drag. The surface is the top of the water's shape, as gravity sees it.
//
// Water is a stiff spring to a light body, so the lift is taken from where the body is about to be, and is corrected
// for the depth that the lift itself will change: one Newton step of an implicit integration.
#include "core/dynamics/step/stages.h"

// The stiffness is measured by raising the surface by this share of a shape's inner extent.
#define PROBE_SHARE 0.25f

// The waters that one shape is in are weighed against each other so many at a time.
enum { WATER_LIMIT = 32 };

// What one water does to one shape.
typedef struct {
    const BodyShape *water;
    HalfSpace surface;
    Submerged under; // as if the water had no sides
    float share;     // of that, what is within its sides and is not another water's
    float unshared;  // how much of what is within its sides that is
} Dip;

// Water stops at its sides, so the share of a shape's bounds that is beside it displaces nothing.
static float share_inside(Bounds water, const BodyShape *shape, Vec3 up) {
    Vec3 size = bounds_size(shape->bounds);
    Vec3 shared = bounds_size(bounds_shared(water, shape->bounds));
    float share = 1;
    for (int32_t axis = 0; axis < 3; axis++)
        if (fabsf(vec3_component(up, axis)) < 0.5f && vec3_component(size, axis) > 0)
            share *= clamp_float(vec3_component(shared, axis) / vec3_component(size, axis), 0, 1);
    return share;
}

static HalfSpace surface_of(const World *world, const BodyShape *water) {
    Vec3 up = vec3_normalize(vec3_negate(world->gravity));
    if (vec3_equal(up, VEC3_ZERO))
        up = body_shape_upper_side(world, water);
    Bounds box = water->bounds;
    Vec3 top = {up.x > 0 ? box.max.x : box.min.x, up.y > 0 ? box.max.y : box.min.y, up.z > 0 ? box.max.z : box.min.z};
    return (HalfSpace){up, vec3_dot(up, top)};
}

static Pose center_after(const Body *body, float seconds) {
    Vec3 half_turn = limit_length(vec3_scale(body->angular_velocity, seconds / 2), 1);
    Quat turn = {half_turn.x, half_turn.y, half_turn.z, 1};
    return (Pose){vec3_add_scaled(body->center, body->linear_velocity, seconds),
                  quat_normalize(quat_mul(turn, body->pose.rotation))};
}

// Leaves out of the last dip what the earlier ones have already displaced.
static void share_out(Dip *dips, int32_t last, const BodyShape *shape) {
    Dip *dip = &dips[last];
    float inside = share_inside(dip->water->bounds, shape, dip->surface.normal), share = inside;
    for (int32_t i = 0; i < last && dip->under.volume > 0; i++) {
        float common =
            share_inside(bounds_shared(dips[i].water->bounds, dip->water->bounds), shape, dip->surface.normal);
        share -= common * dips[i].unshared * min_float(dips[i].under.volume / dip->under.volume, 1);
    }
    dip->share = max_float(share, 0);
    dip->unshared = dip->share > 0 && dip->under.volume > 0 ? dip->share / inside : 0;
}

static void add_dip(const World *world, const Dip *dip, const BodyShape *shape, Pose pose, Vec3 center, Buoyancy *sum) {
    const BodyShape *water = dip->water;
    float density = water->water_density * dip->share;
    float displaced = dip->under.volume * density, probe = max_float(shape->inner_extent * PROBE_SHARE, 1e-4f);
    if (!(displaced > 0))
        return;
    HalfSpace raised = {dip->surface.normal, dip->surface.offset + probe};
    float deeper = shape_submerged(&shape->geometry, pose, raised).volume * density;
    sum->stiffness += max_float(deeper - displaced, 0) / probe * vec3_length(world->gravity);
    Vec3 lift = vec3_scale(world->gravity, -displaced);
    sum->lift = vec3_add(sum->lift, lift);
    sum->torque = vec3_add(sum->torque, vec3_cross(vec3_sub(dip->under.center, center), lift));
    Vec3 current = vec3_add(body_point_velocity(world_body(world, water->body), dip->under.center),
                            quat_rotate(body_shape_pose(world, water).rotation, water->surface.velocity));
    sum->dragged_mass += displaced * water->water_drag;
    sum->current = vec3_add_scaled(sum->current, current, displaced * water->water_drag);
}

// Each key is the shape's id above a water's. Where waters overlap, the densest counts.
static void add_buoyancy(const World *world, const uint64_t *keys, int32_t count, Buoyancy *sum) {
    const BodyShape *shape = world_shape(world, key_low_id(keys[0]));
    const Body *body = world_body(world, shape->body);
    Pose center = center_after(body, world->host.workspace->seconds / 2);
    Pose pose = pose_mul(center, (Pose){vec3_sub(shape->offset.position, body->local_center), shape->offset.rotation});
    Dip dips[WATER_LIMIT];
    for (int32_t i = 0; i < count; i++) {
        Dip dip = {.water = world_shape(world, key_high_id(keys[i]))};
        dip.surface = surface_of(world, dip.water);
        dip.under = shape_submerged(&shape->geometry, pose, dip.surface);
        int32_t place = i;
        for (; place > 0 && dips[place - 1].water->water_density < dip.water->water_density; place--)
            dips[place] = dips[place - 1];
        dips[place] = dip;
    }
    for (int32_t i = 0; i < count; i++) {
        share_out(dips, i, shape);
        add_dip(world, &dips[i], shape, pose, center.position, sum);
    }
}

static void push_body(World *world, int32_t id, const Buoyancy *sum) {
    Body *body = world_body(world, id);
    float seconds = world->host.workspace->seconds;
    Vec3 weight = vec3_scale(world->gravity, body->mass * body->gravity_scale);
    Vec3 drag = vec3_add_scaled(sum->current, body->linear_velocity, -sum->dragged_mass);
    Vec3 spin_drag =
        vec3_scale(mat3_apply(body_inertia(body), body->angular_velocity), -sum->dragged_mass * body->inverse_mass);
    // It is the net force that shrinks, for the spring and for the drag, which leaves the balance where it is.
    float kept = 1 / (1 + (sum->stiffness * seconds + sum->dragged_mass) * seconds * body->inverse_mass);
    Vec3 force = vec3_sub(vec3_scale(vec3_add(vec3_add(sum->lift, drag), weight), kept), weight);
    body->carried_impulse = vec3_add_scaled(body->carried_impulse, force, seconds);
    body->carried_angular_impulse =
        vec3_add_scaled(body->carried_angular_impulse, vec3_add(sum->torque, spin_drag), kept * seconds);
    id_set_add(&world->driven_bodies, id);
}

static bool is_afloat(const World *world, const Contact *contact, const BodyShape *water, const BodyShape *shape) {
    return water->water_density > 0 && !shape->sensor && !shape_is_static_only(shape->geometry.kind) &&
           world_body(world, shape->body)->type == BODY_DYNAMIC &&
           (contact->stale ? sensor_overlaps(world, water, shape) : contact->touching);
}

// Lists in `keys` each awake shape with each water that it is in, and wakes those that the water moves.
static bool list_dips(World *world) {
    Workspace *workspace = world->host.workspace;
    workspace->keys.count = 0;
    if (!id_set_list_where(&world->active_contacts, IDS_ALSO_IN, &world->sensor_contacts, &workspace->ids) ||
        !ARRAY_RESERVE(&workspace->keys, workspace->ids.count))
        return false;
    for (int32_t i = 0; i < workspace->ids.count; i++) {
        const Contact *contact = world_contact(world, workspace->ids.items[i]);
        const BodyShape *water = world_shape(world, contact->ends[0].shape);
        const BodyShape *shape = world_shape(world, contact->ends[1].shape);
        if (!is_afloat(world, contact, water, shape))
            continue;
        if (body_is_moving(world_body(world, water->body)) || !vec3_equal(water->surface.velocity, VEC3_ZERO))
            body_wake(world, shape->body);
        if (world_body(world, shape->body)->awake)
            ARRAY_PUSH_RESERVED(&workspace->keys,
                                (uint64_t)contact->ends[1].shape << 32 | (uint64_t)contact->ends[0].shape);
    }
    keys_sort(&workspace->keys);
    return true;
}

bool water_apply(World *world) {
    Workspace *workspace = world->host.workspace;
    IdSet *floating = &workspace->marked;
    if (world->sensor_contacts.count == 0)
        return true;
    id_set_clear(floating);
    if (!world_has_room(world, id_set_reserve(floating, world->bodies.count) &&
                                   ARRAY_RESIZE(&workspace->buoyancies, world->bodies.count) && list_dips(world)))
        return false;
    const uint64_t *keys = workspace->keys.items;
    for (int32_t first = 0, end = 0; first < workspace->keys.count; first = end) {
        int32_t shape = key_low_id(keys[first]), body = world_shape(world, shape)->body;
        while (end < min_int(workspace->keys.count, first + WATER_LIMIT) && key_low_id(keys[end]) == shape)
            end++;
        if (!id_set_has(floating, body))
            workspace->buoyancies.items[body] = (Buoyancy){0};
        id_set_add(floating, body);
        add_buoyancy(world, keys + first, end - first, &workspace->buoyancies.items[body]);
    }
    for (int32_t id = NO_ID; (id = id_set_next(floating, id)) != NO_ID;)
        push_body(world, id, &workspace->buoyancies.items[id]);
    return true;
}
