// Finds what each wheel stands on. A wheel meets whatever its chassis's first shape would collide with.
#include "core/base/elementary.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/step/stages.h"
#include "core/dynamics/vehicle/driver.h"
#include "core/dynamics/vehicle/tuning.h"
#include "core/dynamics/vehicle/wheel_cast.h"

enum { VEHICLES_PER_TASK = 16 };

typedef struct {
    VehicleLayout layout;
    WheelCast casts[VEHICLE_WHEEL_LIMIT];
    Bounds reaches[VEHICLE_WHEEL_LIMIT], reach;
} Search;

static WheelCast cast_of(const World *world, const VehicleLayout *layout, const Wheel *wheel, Vec3 own_axle,
                         const Mat3 *axes) {
    const Body *body = layout->body;
    Vec3 hub = vec3_add(body->pose.position, mat3_apply(*axes, wheel->hub)), axle = mat3_apply(*axes, own_axle);
    float travel = layout_travel(layout, wheel);
    // It looks as far as it will fall in this step, so that a landing is met in time.
    float fall = -vec3_dot(vec3_sub(body_point_velocity(body, hub), layout->vehicle->ground_velocity), axes->y);
    return (WheelCast){{{axle, axes->y, vec3_cross(axle, axes->y)}, hub},
                       wheel->radius,
                       wheel->width / 2,
                       -travel - max_float(fall, 0) * world->host.workspace->seconds,
                       travel};
}

static bool may_stand_on(const World *world, int32_t chassis, const BodyShape *shape) {
    const Body *body = world_body(world, chassis);
    Filter filter = body->first_shape == NO_ID ? body->filter : world_shape(world, body->first_shape)->filter;
    return shape->body != chassis && !shape->sensor && filters_allow(world, filter, shape->filter) &&
           !body_is_ignored(world, chassis, shape->body) &&
           (body->first_joint == NO_ID || !joints_forbid_collision(world, chassis, shape->body));
}

// The ground is a plane for the step. On an edge the wheel really follows an arc, which ends on the face, so the plane
// is that arc's chord. With its tangent, a kerb would be a ramp as long as the step's travel, and launch a fast car.
static Vec3 normal_for_step(const WheelHit *hit, float radius, float travelled) {
    float arc = radius * vec3_distance(hit->normal, hit->face_normal);
    if (!(arc > 0))
        return hit->normal;
    float share = travelled < arc ? 1 - travelled / (2 * arc) : arc / (2 * travelled);
    return vec3_normalize(vec3_lerp(hit->face_normal, hit->normal, share));
}

static void cast_wheels_at(const World *world, const Search *search, int32_t id) {
    const BodyShape *shape = world_shape(world, id);
    Pose pose = body_shape_pose(world, shape);
    for (int32_t i = 0; i < search->layout.count; i++) {
        const WheelCast *cast = &search->casts[i];
        WheelContact *best = &search->layout.wheels[i]->contact;
        WheelHit hit;
        if (!bounds_overlap(search->reaches[i], shape->bounds) || !wheel_cast(cast, &shape->geometry, pose, &hit))
            continue;
        // Ties go to the lower id, so that the trees' layout reaches no result.
        bool is_best = best->shape == NO_ID || hit.lift > best->lift || (hit.lift == best->lift && id < best->shape);
        if (!is_best || (shape->one_way && vec3_dot(hit.normal, body_shape_upper_side(world, shape)) < ONE_WAY_COSINE))
            continue;
        Vec3 velocity = vec3_sub(body_point_velocity(search->layout.body, cast->place.origin),
                                 body_point_velocity(world_body(world, shape->body), cast->place.origin));
        float travelled = vec3_length(velocity) * world->host.workspace->seconds;
        *best = (WheelContact){id, hit.lift, normal_for_step(&hit, cast->radius, travelled)};
    }
}

static void cast_wheels(const World *world, Vehicle *vehicle) {
    Search search;
    vehicle_lay_out(world, vehicle, &search.layout);
    driver_steer(world, &search.layout, world->host.workspace->seconds);
    Mat3 axes = quat_to_matrix(search.layout.body->pose.rotation);
    search.reach = BOUNDS_EMPTY;
    for (int32_t i = 0; i < search.layout.count; i++) {
        Wheel *wheel = search.layout.wheels[i];
        wheel->contact.shape = NO_ID;
        search.casts[i] = cast_of(world, &search.layout, wheel, wheel->axle, &axes);
        search.reaches[i] = wheel_cast_bounds(&search.casts[i]);
        search.reach = bounds_union(search.reach, search.reaches[i]);
    }
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++) {
        TreeQuery query;
        tree_query_begin(&query, &world->trees[type], search.reach);
        for (int32_t id; (id = tree_query_next(&query)) != TREE_NONE;)
            if (may_stand_on(world, vehicle->body, world_shape(world, id)))
                cast_wheels_at(world, &search, id);
    }
}

static void cast_vehicles(World *world, Worker *worker, void *context, int32_t first, int32_t end) {
    (void)worker;
    const IntArray *ids = context;
    for (int32_t i = first; i < end; i++)
        cast_wheels(world, world_vehicle(world, ids->items[i]));
}

static void take_ground(World *world, const Vehicle *vehicle) {
    for (int32_t id = vehicle->first_wheel; id != NO_ID; id = world_wheel(world, id)->next) {
        int32_t shape = world_wheel(world, id)->contact.shape;
        int32_t ground = shape == NO_ID ? NO_ID : world_shape(world, shape)->body;
        wheel_set_ground(world, id, ground);
        if (ground != NO_ID && world_body(world, ground)->type == BODY_DYNAMIC && !world_body(world, ground)->awake)
            body_wake(world, ground);
    }
}

static Bounds bounds_of_wheels(const World *world, const Vehicle *vehicle) {
    Bounds wheels = BOUNDS_EMPTY;
    for (int32_t id = vehicle->first_wheel; id != NO_ID; id = world_wheel(world, id)->next) {
        const Wheel *wheel = world_wheel(world, id);
        Vec3 hub = vec3_add(wheel->hub, vec3(0, wheel->stance.lift, 0));
        wheels = bounds_union(wheels, bounds_around(hub, vec3(wheel->radius, wheel->radius, wheel->radius)));
    }
    return bounds_inflate(bounds_at_pose(wheels, world_body(world, vehicle->body)->pose), COLLISION_MARGIN);
}

// Whether a shape would hold a wheel higher than it stands.
static bool lifts_a_wheel(const World *world, Vehicle *vehicle, const BodyShape *shape) {
    VehicleLayout layout;
    vehicle_lay_out(world, vehicle, &layout);
    Mat3 axes = quat_to_matrix(layout.body->pose.rotation);
    for (int32_t i = 0; i < layout.count; i++) {
        // A sleeping wheel has no axle of this step, and a world that was copied or loaded has none of the last.
        float steer = layout.wheels[i]->stance.steer;
        WheelCast cast = cast_of(world, &layout, layout.wheels[i], vec3(cos_float(steer), 0, sin_float(steer)), &axes);
        WheelHit hit;
        if (wheel_cast(&cast, &shape->geometry, body_shape_pose(world, shape), &hit) &&
            hit.lift > layout.wheels[i]->stance.lift + TOUCH_BEGIN_GAP)
            return true;
    }
    return false;
}

// Wheels are in no tree, so nothing else tells a sleeping vehicle that something has come under them. A lift wakes it as
// soon as it is near, since it may also be about to carry it sideways.
static bool is_disturbed(const World *world, Vehicle *vehicle) {
    Bounds wheels = bounds_of_wheels(world, vehicle);
    for (BodyType type = world->moved_shapes.count > 0 ? BODY_STATIC : BODY_KINEMATIC; type <= BODY_DYNAMIC; type++) {
        TreeQuery query;
        tree_query_begin(&query, &world->trees[type], wheels);
        for (int32_t id; (id = tree_query_next(&query)) != TREE_NONE;) {
            const BodyShape *shape = world_shape(world, id);
            const Body *body = world_body(world, shape->body);
            bool is_moving = body->awake && body_is_moving(body);
            if ((is_moving || shape->is_newly_placed) && bounds_overlap(shape->bounds, wheels) &&
                may_stand_on(world, vehicle->body, shape) &&
                ((type == BODY_KINEMATIC && is_moving) || lifts_a_wheel(world, vehicle, shape)))
                return true;
        }
    }
    return false;
}

void vehicles_wake_disturbed(World *world) {
    for (int32_t id = NO_ID; (id = id_set_next(&world->vehicle_ids, id)) != NO_ID;) {
        Vehicle *vehicle = world_vehicle(world, id);
        const Body *body = world_body(world, vehicle->body);
        if (!body->awake && body->enabled && body->type == BODY_DYNAMIC && vehicle->wheel_count > 0 &&
            is_disturbed(world, vehicle))
            body_wake(world, vehicle->body);
    }
    for (int32_t id = NO_ID; (id = id_set_next(&world->moved_shapes, id)) != NO_ID;)
        world_shape(world, id)->is_newly_placed = false;
}

// Lists those that are awake and have not cast yet. False without memory.
static bool list_due(World *world, IntArray *ids) {
    ids->count = 0;
    for (int32_t id = NO_ID; (id = id_set_next(&world->vehicle_ids, id)) != NO_ID;) {
        Vehicle *vehicle = world_vehicle(world, id);
        if (vehicle->has_cast || !vehicle_is_running(world, vehicle))
            continue;
        vehicle->has_cast = true;
        if (!ARRAY_PUSH(ids, id))
            return false;
    }
    return true;
}

bool vehicles_find_ground(World *world) {
    for (int32_t id = NO_ID; (id = id_set_next(&world->vehicle_ids, id)) != NO_ID;)
        world_vehicle(world, id)->has_cast = false;
    return vehicles_take_in_woken(world);
}

bool vehicles_take_in_woken(World *world) {
    // Ground that is woken may wake other vehicles.
    IntArray *ids = &world->host.workspace->ids;
    for (int32_t awake = NO_ID; world->vehicle_ids.count > 0 && awake != world->awake_bodies.count;) {
        awake = world->awake_bodies.count;
        if (!world_has_room(world, list_due(world, ids)) ||
            !workspace_run(world, ids->count, VEHICLES_PER_TASK, cast_vehicles, ids))
            return false;
        for (int32_t i = 0; i < ids->count; i++)
            take_ground(world, world_vehicle(world, ids->items[i]));
    }
    return true;
}
