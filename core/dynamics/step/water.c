// Buoyancy and drag. The surface is the top of the water's shape, as gravity sees it.
//
// Water is a stiff spring to a light body, so the lift is taken from where the body is about to be, and is corrected
// for the depth that the lift itself will change: one Newton step of an implicit integration.
#include "core/dynamics/step/stages.h"

// The stiffness is measured by raising the surface by this share of a shape's inner extent.
#define PROBE_SHARE 0.25f

// The water stops at its sides, so the share of a shape's bounds that is beside it displaces nothing.
static float share_inside(const BodyShape *water, const BodyShape *shape, Vec3 up) {
    Vec3 size = bounds_size(shape->bounds);
    Vec3 shared = bounds_size(bounds_shared(water->bounds, shape->bounds));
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

static void add_buoyancy(const World *world, const BodyShape *water, const BodyShape *shape, Buoyancy *sum) {
    const Body *body = world_body(world, shape->body);
    Pose center = center_after(body, world->host.workspace->seconds / 2);
    Pose pose = pose_mul(center, (Pose){vec3_sub(shape->offset.position, body->local_center), shape->offset.rotation});
    HalfSpace surface = surface_of(world, water);
    Submerged under = shape_submerged(&shape->geometry, pose, surface);
    float density = water->water_density * share_inside(water, shape, surface.normal);
    float displaced = under.volume * density, probe = max_float(shape->inner_extent * PROBE_SHARE, 1e-4f);
    if (!(displaced > 0))
        return;
    surface.offset += probe;
    float deeper = shape_submerged(&shape->geometry, pose, surface).volume * density;
    sum->stiffness += max_float(deeper - displaced, 0) / probe * vec3_length(world->gravity);
    Vec3 lift = vec3_scale(world->gravity, -displaced);
    sum->lift = vec3_add(sum->lift, lift);
    sum->torque = vec3_add(sum->torque, vec3_cross(vec3_sub(under.center, center.position), lift));
    Vec3 current = vec3_add(body_point_velocity(world_body(world, water->body), under.center),
                            quat_rotate(body_shape_pose(world, water).rotation, water->surface.velocity));
    sum->dragged_mass += displaced * water->water_drag;
    sum->current = vec3_add_scaled(sum->current, current, displaced * water->water_drag);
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

bool water_apply(World *world) {
    Workspace *workspace = world->host.workspace;
    IdSet *floating = &workspace->marked;
    if (world->sensor_contacts.count == 0)
        return true;
    id_set_clear(floating);
    if (!world_has_room(world, id_set_reserve(floating, world->bodies.count) &&
                                   ARRAY_RESIZE(&workspace->buoyancies, world->bodies.count) &&
                                   id_set_list_where(&world->active_contacts, IDS_ALSO_IN, &world->sensor_contacts,
                                                     &workspace->ids)))
        return false;
    for (int32_t i = 0; i < workspace->ids.count; i++) {
        const Contact *contact = world_contact(world, workspace->ids.items[i]);
        const BodyShape *water = world_shape(world, contact->ends[0].shape);
        const BodyShape *shape = world_shape(world, contact->ends[1].shape);
        if (!is_afloat(world, contact, water, shape))
            continue;
        if (body_is_moving(world_body(world, water->body)) || !vec3_equal(water->surface.velocity, VEC3_ZERO))
            body_wake(world, shape->body);
        if (!world_body(world, shape->body)->awake)
            continue;
        if (!id_set_has(floating, shape->body))
            workspace->buoyancies.items[shape->body] = (Buoyancy){0};
        id_set_add(floating, shape->body);
        add_buoyancy(world, water, shape, &workspace->buoyancies.items[shape->body]);
    }
    for (int32_t id = NO_ID; (id = id_set_next(floating, id)) != NO_ID;)
        push_body(world, id, &workspace->buoyancies.items[id]);
    return true;
}
