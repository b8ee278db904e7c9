// From the controls to the wheels, once a step: steering, the gearbox, the engine and the brakes. A wheel's turning is
// measured at its rim, as a speed and a force.
#pragma once

#include "core/dynamics/vehicle/defaults.h"

// What acts on one wheel through a step.
typedef struct {
    float drive;     // positive is forward
    float top_speed; // that the drive takes it to, and no farther
    float brake;
    float drag; // a brake that anti-lock does not ease: the handbrake, and resistance
} RimForces;

typedef struct {
    RimForces rims[VEHICLE_WHEEL_LIMIT];
    // Tracks that are steering each aim for a speed, with up to this force more or less than they would have.
    float track_speeds[2], track_force; // left, then right
    bool is_busy;                       // something is still changing, so it must not sleep
} DriveOrders;

// Whether it takes part in this step.
static inline bool vehicle_is_running(const World *world, const Vehicle *vehicle) {
    const Body *body = world_body(world, vehicle->body);
    return body->awake && body->type == BODY_DYNAMIC && vehicle->wheel_count > 0;
}

// 0 for a wheel that drives the left track, 1 for the right, or NO_ID.
static inline int32_t layout_track_of(const VehicleLayout *layout, const Wheel *wheel) {
    bool is_in_track = layout->vehicle->kind == VEHICLE_TRACKED && wheel->flags & WHEEL_DRIVEN;
    return is_in_track ? wheel->hub.x > layout->body->local_center.x : NO_ID;
}

// Begins the wheels' step, and sets each one's axle.
void driver_steer(const World *world, const VehicleLayout *layout, float seconds);
// After the wheels have found the ground.
void driver_work_pedals(const World *world, const VehicleLayout *layout, float seconds, DriveOrders *orders);
