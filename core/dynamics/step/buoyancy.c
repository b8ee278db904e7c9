#include "core/dynamics/step/buoyancy.h"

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

static float top_of(Bounds box, Vec3 up) {
    Vec3 top = {up.x > 0 ? box.max.x : box.min.x, up.y > 0 ? box.max.y : box.min.y, up.z > 0 ? box.max.z : box.min.z};
    return vec3_dot(up, top);
}

HalfSpace water_surface(const World *world, const BodyShape *water) {
    Vec3 up = vec3_normalize(vec3_negate(world->gravity));
    if (vec3_equal(up, VEC3_ZERO))
        up = body_shape_upper_side(world, water);
    return (HalfSpace){up, top_of(water->bounds, up)};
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

static void add_dip(const World *world, const Dip *dip, Vec3 center, Buoyancy *sum) {
    const BodyShape *water = dip->water;
    float displaced = dip->under.volume * water->water_density * dip->share;
    if (!(displaced > 0))
        return;
    Vec3 lift = vec3_scale(world->gravity, -displaced);
    sum->lift = vec3_add(sum->lift, lift);
    sum->torque = vec3_add(sum->torque, vec3_cross(vec3_sub(dip->under.center, center), lift));
    Vec3 current = vec3_add(body_point_velocity(world_body(world, water->body), dip->under.center),
                            quat_rotate(body_shape_pose(world, water).rotation, water->surface.velocity));
    sum->dragged_mass += displaced * water->water_drag;
    sum->current = vec3_add_scaled(sum->current, current, displaced * water->water_drag);
}

// Each key is the shape's id above a water's. Where waters overlap, the densest counts.
static void add_buoyancy(const World *world, const uint64_t *keys, int32_t count, Pose center, Buoyancy *sum) {
    const BodyShape *shape = world_shape(world, key_first(keys[0]));
    Pose pose = pose_mul(center, shape_pose_from_center(world_body(world, shape->body), shape));
    Dip dips[WATER_LIMIT];
    for (int32_t i = 0; i < count; i++) {
        Dip dip = {.water = world_shape(world, key_second(keys[i]))};
        dip.surface = water_surface(world, dip.water);
        dip.under = shape_submerged(&shape->geometry, pose, dip.surface);
        sum->breaks_surface |= top_of(shape->bounds, dip.surface.normal) > dip.surface.offset;
        int32_t place = i;
        for (; place > 0 && dips[place - 1].water->water_density < dip.water->water_density; place--)
            dips[place] = dips[place - 1];
        dips[place] = dip;
    }
    for (int32_t i = 0; i < count; i++) {
        share_out(dips, i, shape);
        add_dip(world, &dips[i], center.position, sum);
    }
}

Buoyancy buoyancy_at(const World *world, const Body *body, Pose center) {
    const KeyArray *keys = &world->host.workspace->keys;
    Buoyancy sum = {0};
    for (int32_t shape = body->first_shape; shape != NO_ID; shape = world_shape(world, shape)->next) {
        int32_t end = keys_place_of(keys, (uint64_t)(shape + 1) << 32);
        for (int32_t first = keys_place_of(keys, (uint64_t)shape << 32); first < end; first += WATER_LIMIT)
            add_buoyancy(world, keys->items + first, min_int(end - first, WATER_LIMIT), center, &sum);
    }
    return sum;
}
