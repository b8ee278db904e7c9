// The life of vehicles and wheels, and the lists that tie wheels to what they stand on.
#include "core/dynamics/vehicle/vehicle.h"

#include "core/dynamics/internal.h"
#include "core/dynamics/vehicle/tuning.h"

int32_t vehicle_create(World *world, int32_t body, VehicleKind kind, int32_t handle) {
    int32_t id = id_set_lowest_absent(&world->vehicle_ids);
    if (!ARRAY_RESERVE(&world->vehicles, id + 1) || !id_set_reserve(&world->vehicle_ids, id + 1))
        return NO_ID;
    world->vehicles.count = max_int(world->vehicles.count, id + 1);
    id_set_add(&world->vehicle_ids, id);
    Vehicle *vehicle = world_vehicle(world, id);
    *vehicle = (Vehicle){.alive = true,
                         .is_automatic = true,
                         .has_anti_lock = true,
                         .has_traction_control = true,
                         .has_steering_assist = true,
                         .is_parked = true,
                         .kind = kind,
                         .body = body,
                         .first_wheel = NO_ID,
                         .engine_torque = WORKED_OUT,
                         .brake_torque = WORKED_OUT,
                         .handbrake_torque = WORKED_OUT,
                         .gear_count = DEFAULT_GEAR_COUNT,
                         .max_rpm = DEFAULT_MAX_RPM,
                         .max_steering_angle = DEFAULT_STEERING_ANGLE,
                         .differential_lock = DEFAULT_DIFFERENTIAL_LOCK,
                         .anti_roll = DEFAULT_ANTI_ROLL,
                         .gear = 1,
                         .time_in_gear = LEAST_TIME_IN_GEAR,
                         .rpm = IDLE_SHARE * DEFAULT_MAX_RPM,
                         .handle = handle,
                         .serial = ++world->last_serial};
    for (int32_t gear = 0; gear <= VEHICLE_GEAR_LIMIT; gear++)
        vehicle->gear_ratios[gear] = WORKED_OUT;
    world_body(world, body)->vehicle = id + 1;
    body_wake(world, body);
    return id;
}

// Two wheels share an anti-roll bar if each is the nearest to the other of those that lie more beside it than ahead.
static void pair_wheels(const World *world, const Vehicle *vehicle) {
    Wheel *wheels[VEHICLE_WHEEL_LIMIT];
    int32_t nearest[VEHICLE_WHEEL_LIMIT], count = 0;
    for (int32_t id = vehicle->first_wheel; id != NO_ID; id = world_wheel(world, id)->next)
        wheels[count++] = world_wheel(world, id);
    for (int32_t i = 0; i < count; i++) {
        float least_skew = AXLE_SKEW;
        nearest[i] = i;
        for (int32_t k = 0; k < count; k++) {
            Vec3 apart = vec3_abs(vec3_sub(wheels[k]->hub, wheels[i]->hub));
            if (apart.z < least_skew * apart.x) {
                least_skew = apart.z / apart.x;
                nearest[i] = k;
            }
        }
    }
    for (int32_t i = 0; i < count; i++)
        wheels[i]->partner = nearest[nearest[i]] == i ? nearest[i] : i;
}

int32_t vehicle_wheel_at(const World *world, const Vehicle *vehicle, int32_t place) {
    int32_t id = vehicle->first_wheel;
    for (; place > 0; place--)
        id = world_wheel(world, id)->next;
    return id;
}

int32_t wheel_create(World *world, int32_t vehicle, Vec3 hub, float radius, float width, uint8_t flags,
                     int32_t handle) {
    int32_t id = id_set_lowest_absent(&world->wheel_ids);
    if (!ARRAY_RESERVE(&world->wheels, id + 1) || !id_set_reserve(&world->wheel_ids, id + 1))
        return NO_ID;
    world->wheels.count = max_int(world->wheels.count, id + 1);
    id_set_add(&world->wheel_ids, id);
    *world_wheel(world, id) = (Wheel){.alive = true,
                                      .flags = flags,
                                      .vehicle = vehicle,
                                      .next = NO_ID,
                                      .hub = hub,
                                      .radius = radius,
                                      .width = width,
                                      .travel = WORKED_OUT,
                                      .hertz = WORKED_OUT,
                                      .grip_across = WORKED_OUT,
                                      .damping = DEFAULT_SUSPENSION_DAMPING,
                                      .grip_along = 1,
                                      .ground = NO_ID,
                                      .handle = handle,
                                      .serial = ++world->last_serial};
    Vehicle *owner = world_vehicle(world, vehicle);
    if (owner->wheel_count == 0)
        owner->first_wheel = id;
    else
        world_wheel(world, vehicle_wheel_at(world, owner, owner->wheel_count - 1))->next = id;
    owner->wheel_count++;
    pair_wheels(world, owner);
    body_wake(world, owner->body);
    return id;
}

void vehicle_destroy(World *world, int32_t id) {
    Vehicle *vehicle = world_vehicle(world, id);
    body_wake(world, vehicle->body);
    while (vehicle->first_wheel != NO_ID) {
        int32_t wheel_id = vehicle->first_wheel;
        Wheel *wheel = world_wheel(world, wheel_id);
        vehicle->first_wheel = wheel->next;
        wheel_set_ground(world, wheel_id, NO_ID);
        id_set_remove(&world->wheel_ids, wheel_id);
        world_free_handle(world, wheel->handle);
        *wheel = (Wheel){0};
    }
    world_body(world, vehicle->body)->vehicle = 0;
    id_set_remove(&world->vehicle_ids, id);
    world_free_handle(world, vehicle->handle);
    *vehicle = (Vehicle){0};
}

void vehicle_drive(World *world, Vehicle *vehicle, VehicleControls controls) {
    VehicleControls old = vehicle->controls;
    if (controls.throttle != old.throttle || controls.steer != old.steer || controls.brake != old.brake ||
        controls.handbrake != old.handbrake)
        body_wake(world, vehicle->body);
    vehicle->controls = controls;
}

float vehicle_speed(const World *world, const Vehicle *vehicle) {
    const Body *body = world_body(world, vehicle->body);
    return quat_unrotate(body->pose.rotation, vec3_sub(body->linear_velocity, vehicle->ground_velocity)).z;
}

Pose wheel_local_pose(const Wheel *wheel, float fraction) {
    WheelStance now = wheel->stance, before = wheel->previous_stance;
    float back = 1 - fraction;
    Quat steer = quat_from_axis_angle(vec3(0, -1, 0), now.steer + back * (before.steer - now.steer));
    Quat roll = quat_from_axis_angle(vec3(1, 0, 0), now.roll + back * (before.roll - now.roll));
    return (Pose){vec3_add(wheel->hub, vec3(0, now.lift + back * (before.lift - now.lift), 0)), quat_mul(steer, roll)};
}

void wheel_set_ground(World *world, int32_t id, int32_t body) {
    Wheel *wheel = world_wheel(world, id);
    if (wheel->ground == body)
        return;
    if (wheel->ground != NO_ID) {
        if (wheel->previous_on_ground == NO_ID)
            world_body(world, wheel->ground)->first_wheel = wheel->next_on_ground + 1;
        else
            world_wheel(world, wheel->previous_on_ground)->next_on_ground = wheel->next_on_ground;
        if (wheel->next_on_ground != NO_ID)
            world_wheel(world, wheel->next_on_ground)->previous_on_ground = wheel->previous_on_ground;
    }
    wheel->ground = body;
    if (body == NO_ID)
        return;
    wheel->previous_on_ground = NO_ID;
    wheel->next_on_ground = world_body(world, body)->first_wheel - 1;
    if (wheel->next_on_ground != NO_ID)
        world_wheel(world, wheel->next_on_ground)->previous_on_ground = id;
    world_body(world, body)->first_wheel = id + 1;
}

void vehicles_wake_on(World *world, int32_t body) {
    for (int32_t id = world_body(world, body)->first_wheel - 1; id != NO_ID;
         id = world_wheel(world, id)->next_on_ground)
        body_wake(world, world_vehicle(world, world_wheel(world, id)->vehicle)->body);
}

void vehicles_forget_body(World *world, int32_t body) {
    const Body *gone = world_body(world, body);
    if (gone->vehicle)
        vehicle_destroy(world, gone->vehicle - 1);
    vehicles_wake_on(world, body);
    while (gone->first_wheel)
        wheel_set_ground(world, gone->first_wheel - 1, NO_ID);
}

// The schema has checked each of these against WORKED_OUT and its greatest value.
static bool is_setting(float value, float least) {
    return value == WORKED_OUT || value >= least;
}

static bool rebuild_wheel(World *world, int32_t id, int32_t vehicle) {
    Wheel *wheel = world_wheel(world, id);
    int32_t ground = wheel->ground;
    if (!wheel->alive || wheel->vehicle != vehicle || id_set_has(&world->wheel_ids, id) ||
        (ground != NO_ID && !world_has_body(world, ground)) || !is_setting(wheel->travel, LEAST_TRAVEL) ||
        !is_setting(wheel->hertz, LEAST_SUSPENSION_HERTZ) || !is_setting(wheel->grip_across, 0))
        return false;
    id_set_add(&world->wheel_ids, id);
    wheel->ground = NO_ID;
    wheel_set_ground(world, id, ground);
    return true;
}

static bool has_sound_settings(const Vehicle *vehicle) {
    for (int32_t gear = 0; gear <= VEHICLE_GEAR_LIMIT; gear++)
        if (!is_setting(vehicle->gear_ratios[gear], LEAST_GEAR_RATIO))
            return false;
    return is_setting(vehicle->engine_torque, 0) && is_setting(vehicle->brake_torque, 0) &&
           is_setting(vehicle->handbrake_torque, 0) && vehicle->gear <= vehicle->gear_count;
}

static bool rebuild_vehicle(World *world, int32_t id) {
    Vehicle *vehicle = world_vehicle(world, id);
    if (world->planar || !world_has_body(world, vehicle->body) || world_body(world, vehicle->body)->vehicle ||
        world_body(world, vehicle->body)->character || !has_sound_settings(vehicle))
        return false;
    world_body(world, vehicle->body)->vehicle = id + 1;
    id_set_add(&world->vehicle_ids, id);
    for (int32_t wheel = vehicle->first_wheel; wheel != NO_ID; wheel = world_wheel(world, wheel)->next)
        if (++vehicle->wheel_count > VEHICLE_WHEEL_LIMIT || !rebuild_wheel(world, wheel, id))
            return false;
    pair_wheels(world, vehicle);
    return true;
}

bool vehicles_rebuild(World *world) {
    if (!world_has_room(world, id_set_reserve(&world->vehicle_ids, world->vehicles.count) &&
                                   id_set_reserve(&world->wheel_ids, world->wheels.count)))
        return false;
    for (int32_t id = 0; id < world->vehicles.count; id++)
        if (world_vehicle(world, id)->alive && !rebuild_vehicle(world, id))
            return false;
    for (int32_t id = 0; id < world->wheels.count; id++)
        if (world_wheel(world, id)->alive != id_set_has(&world->wheel_ids, id))
            return false;
    return true;
}
