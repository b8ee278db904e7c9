// The pedals, the gearbox, the engine and the differential. The engine has no inertia of its own: it turns with the
// driven wheels, except where they are slower than it can be.
#include "core/dynamics/vehicle/driver.h"
#include "core/dynamics/vehicle/tuning.h"

typedef struct {
    float throttle, brake; // 0 to 1
} Pedals;

void vehicle_shift(Vehicle *vehicle, int32_t gear) {
    // There is no need to wait between forward and reverse, since it stands still.
    if (gear != vehicle->gear)
        vehicle->time_in_gear = gear > 0 && vehicle->gear > 0 ? 0 : LEAST_TIME_IN_GEAR;
    vehicle->gear = gear;
}

// Throttle against the way that it is going brakes, and then an automatic changes direction.
static Pedals choose_pedals(const VehicleLayout *layout, float speed) {
    Vehicle *vehicle = layout->vehicle;
    float throttle = vehicle->controls.throttle;
    Pedals pedals = {fabsf(throttle), vehicle->controls.brake};
    bool is_against = vehicle->gear > 0 && throttle < 0;
    if (vehicle->is_automatic && throttle != 0) {
        is_against = (throttle > 0 ? -speed : speed) > PARKING_SPEED;
        if (!is_against)
            vehicle_shift(vehicle, throttle < 0 ? GEAR_REVERSE : max_int(vehicle->gear, 1));
    }
    if (is_against)
        pedals = (Pedals){0, max_float(pedals.throttle, pedals.brake)};
    bool may_park = throttle == 0 && vehicle->gear != GEAR_NEUTRAL && layout->driven_count > 0;
    vehicle->is_parked = may_park && fabsf(speed) < (vehicle->is_parked ? UNPARKING_SPEED : PARKING_SPEED);
    return vehicle->is_parked ? (Pedals){0, 1} : pedals;
}

// At the greatest rpm.
static float top_speed_in(const VehicleLayout *layout, int32_t gear) {
    return vehicle_max_engine_spin(layout->vehicle) * layout->driven_radius / layout_gear_ratio(layout, gear);
}

// It heeds no more slip than a tyre has while it grips, so that wheelspin and jumps change nothing.
static void choose_gear(const VehicleLayout *layout, float speed, float rim_speed, float throttle) {
    Vehicle *vehicle = layout->vehicle;
    speed = clamp_float(rim_speed, speed, speed * (1 + PEAK_SLIP_ALONG));
    if (!vehicle->is_automatic || vehicle->gear <= 0 || vehicle->time_in_gear < LEAST_TIME_IN_GEAR)
        return;
    float share = EASY_SHIFT_SHARE + (HARD_SHIFT_SHARE - EASY_SHIFT_SHARE) * throttle;
    int32_t gear = vehicle->gear;
    while (gear < vehicle->gear_count && speed > share * top_speed_in(layout, gear))
        gear++;
    while (gear > 1 && speed < DOWNSHIFT_SHARE * share * top_speed_in(layout, gear - 1))
        gear--;
    vehicle_shift(vehicle, gear);
}

static float mean_driven_speed(const VehicleLayout *layout) {
    float sum = 0;
    for (int32_t i = 0; i < layout->count; i++)
        if (layout->wheels[i]->flags & WHEEL_DRIVEN)
            sum += layout->wheels[i]->spin * layout->wheels[i]->radius;
    return sum / (float)max_int(layout->driven_count, 1);
}

// What the engine does at the rims of all the driven wheels together.
typedef struct {
    float drive, braking;
    float headroom; // what their mean speed may gain before the greatest rpm; negative in reverse
    bool is_revving;
} EngineOutput;

static EngineOutput run_engine(const VehicleLayout *layout, float throttle, float rim_speed, float seconds) {
    Vehicle *vehicle = layout->vehicle;
    EngineOutput output = {0};
    float revs = IDLE_SHARE + (1 - IDLE_SHARE) * throttle;
    if (vehicle->gear != GEAR_NEUTRAL && layout->driven_count > 0) {
        float top_speed = top_speed_in(layout, vehicle->gear), direction = vehicle->gear > 0 ? 1 : -1;
        float geared = clamp_float(direction * rim_speed / top_speed, 0, 1);
        revs = max_float(IDLE_SHARE + (LAUNCH_SHARE - IDLE_SHARE) * throttle, geared);
        float peak = layout_engine_torque(layout) * vehicle_max_engine_spin(vehicle) / top_speed;
        float curve = 1 - TORQUE_FALL * (revs - PEAK_TORQUE_SHARE) * (revs - PEAK_TORQUE_SHARE);
        float engaged = vehicle->time_in_gear < SHIFT_TIME ? 0 : peak;
        output.drive = direction * engaged * throttle * curve * (1 + CONVERTER_GAIN * (1 - geared / revs));
        output.braking = throttle == 0 ? engaged * ENGINE_BRAKING * geared : 0;
        output.headroom = direction * top_speed - rim_speed;
    }
    float wanted = revs * vehicle->max_rpm, most = REV_RATE * vehicle->max_rpm * seconds;
    output.is_revving = fabsf(wanted - vehicle->rpm) > most;
    vehicle->rpm = clamp_float(wanted, vehicle->rpm - most, vehicle->rpm + most);
    return output;
}

// The force at which it would slide, were all ground alike in how it answers load.
static float traction_of(const World *world, const Wheel *wheel) {
    return wheel->contact.shape == NO_ID
               ? 0
               : wheel->load * wheel->grip_along * world_shape(world, wheel->contact.shape)->surface.friction;
}

// An open differential gives each wheel the same. A lock moves the drive to the wheels that can use it, and draws their
// speeds together.
static void share_drive(const World *world, const VehicleLayout *layout, const EngineOutput *engine, float rim_speed,
                        float seconds, RimForces *rims) {
    float traction = 0, least_share = 1, even = 1 / (float)layout->driven_count;
    for (int32_t i = 0; i < layout->count; i++) {
        if (layout->wheels[i]->flags & WHEEL_DRIVEN) {
            traction += traction_of(world, layout->wheels[i]);
            least_share = min_float(layout->shares[i], least_share);
        }
    }
    float lock = layout->vehicle->kind == VEHICLE_TRACKED ? 0 : layout->vehicle->differential_lock;
    float coupling = engine->drive == 0 ? 0 : lock * lock * RIM_MASS_SHARE * least_share * layout->body->mass / seconds;
    for (int32_t i = 0; i < layout->count; i++) {
        const Wheel *wheel = layout->wheels[i];
        if (!(wheel->flags & WHEEL_DRIVEN))
            continue;
        float share = traction > 0 ? even + lock * (traction_of(world, wheel) / traction - even) : even;
        float speed = wheel->spin * wheel->radius;
        float drive = engine->drive * share + coupling * (rim_speed - speed);
        bool is_held_back = drive * engine->drive < 0;
        rims[i].drive = is_held_back ? 0 : drive;
        rims[i].top_speed = speed + engine->headroom;
        rims[i].brake += engine->braking * share + (is_held_back ? fabsf(drive) : 0);
    }
}

// The brakes are shared by the wheels' present loads, so that all reach their grip together.
static void share_brakes(const World *world, const VehicleLayout *layout, float brake, float speed, RimForces *rims) {
    float load = 0;
    for (int32_t i = 0; i < layout->count; i++)
        load += layout->wheels[i]->load;
    float torque = brake * layout_brake_torque(layout);
    float handbrake = layout->vehicle->controls.handbrake * layout_handbrake_torque(layout);
    float resistance = layout->body->mass * (ROLLING_DECELERATION + AIR_DRAG * speed * speed);
    for (int32_t i = 0; i < layout->count; i++) {
        const Wheel *wheel = layout->wheels[i];
        // A wheel in the air has to stop too.
        float share =
            load > 0 ? max_float(wheel->load / load, LEAST_LOAD_SHARE * layout->shares[i]) : layout->shares[i];
        rims[i] = (RimForces){.brake = torque * share / wheel->radius, .drag = resistance * layout->shares[i]};
        if (wheel->flags & WHEEL_HANDBRAKE)
            rims[i].drag += handbrake / (wheel->radius * (float)layout->handbrake_count);
        if (wheel->contact.shape != NO_ID)
            rims[i].drag += wheel->load * world_shape(world, wheel->contact.shape)->surface.rolling_resistance;
    }
}

// The two tracks run at a difference that gives the rate of turn, about the speed that the vehicle would have reached
// anyway. Their ends are dragged sideways, which takes a greater difference the longer they are.
static void steer_tracks(const World *world, const VehicleLayout *layout, const EngineOutput *engine, float rim_speed,
                         float seconds, DriveOrders *orders) {
    const Body *body = layout->body;
    float steer = layout->vehicle->steer, braking = 0;
    for (int32_t i = 0; i < layout->count; i++)
        braking += orders->rims[i].brake + orders->rims[i].drag;
    float downhill = quat_unrotate(body->pose.rotation, world->gravity).z * body->gravity_scale;
    float gain = engine->drive / body->mass * seconds, most_loss = braking / body->mass * seconds;
    gain = engine->drive > 0 ? min_float(gain, engine->headroom) : max_float(gain, min_float(engine->headroom, 0));
    float speed = rim_speed + gain + downhill * seconds;
    speed -= clamp_float(speed, -most_loss, most_loss);
    float turn_rate = min_float(TRACKED_TURN_RATE, TRACK_CORNERING_GRIP_SHARE * TRACK_GRIP_ACROSS * STANDARD_GRAVITY /
                                                       max_float(fabsf(speed), STANDING_SPEED));
    float lever = vec3_length_squared(layout->spread) / max_float(layout->spread.x, layout->radius);
    Vec3 velocity =
        quat_unrotate(body->pose.rotation, vec3_sub(body->linear_velocity, layout->vehicle->ground_velocity));
    float slide = velocity.x * velocity.z / max_float(vec3_length_squared(velocity), UNPARKING_SPEED * UNPARKING_SPEED);
    float wanted = steer * turn_rate - TRACK_SLIDE_RATE * slide;
    float lag = wanted + quat_unrotate(body->pose.rotation, body->angular_velocity).y;
    orders->track_speeds[0] = speed - (wanted + lag / 2) * lever;
    orders->track_speeds[1] = speed + (wanted + lag / 2) * lever;
    // The steering takes over from the plain drive within the first part of its travel.
    orders->track_force = TRACK_STEERING_FORCE * body->mass * min_float(4 * fabsf(steer), 1);
}

void driver_work_pedals(const World *world, const VehicleLayout *layout, float seconds, DriveOrders *orders) {
    Vehicle *vehicle = layout->vehicle;
    float speed = vehicle_speed(world, vehicle), rim_speed = mean_driven_speed(layout);
    vehicle->time_in_gear = min_float(vehicle->time_in_gear + seconds, LEAST_TIME_IN_GEAR);
    Pedals pedals = choose_pedals(layout, speed);
    choose_gear(layout, speed, rim_speed, pedals.throttle);
    EngineOutput engine = run_engine(layout, pedals.throttle, rim_speed, seconds);
    share_brakes(world, layout, pedals.brake, speed, orders->rims);
    if (layout->driven_count > 0)
        share_drive(world, layout, &engine, rim_speed, seconds, orders->rims);
    orders->track_force = orders->track_speeds[0] = orders->track_speeds[1] = 0;
    if (vehicle->kind == VEHICLE_TRACKED && vehicle->steer != 0)
        steer_tracks(world, layout, &engine, rim_speed, seconds, orders);
    orders->is_busy = pedals.throttle > 0 || engine.is_revving || vehicle->steer != vehicle->controls.steer;
}
