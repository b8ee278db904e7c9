// What follows from a vehicle's mass and the places of its wheels, and the settings that are worked out from that. None
// of it is kept, so it follows every change to the chassis.
#pragma once

#include "core/dynamics/vehicle/vehicle.h"

// Lengths are in the chassis's space.
typedef struct {
    Vehicle *vehicle;
    const Body *body;
    int32_t count;
    Wheel *wheels[VEHICLE_WHEEL_LIMIT];
    float shares[VEHICLE_WHEEL_LIMIT]; // of the weight, at rest; they add up to 1
    Vec3 spread;                       // of the hubs about their middle, as a root mean square
    float side_reach, end_reach;       // from the centre of mass to the outermost wheels on the nearer side, and end
    float wheelbase;
    float height; // of the centre of mass above the ground
    int32_t driven_count, handbrake_count;
    float radius, driven_radius; // means
} VehicleLayout;

void vehicle_lay_out(const World *world, Vehicle *vehicle, VehicleLayout *layout);

// Each of these is the program's setting if it made one.
float layout_engine_torque(const VehicleLayout *layout);
// Turns of the engine for one of the wheels. The gear is not neutral.
float layout_gear_ratio(const VehicleLayout *layout, int32_t gear);
float layout_brake_torque(const VehicleLayout *layout);
float layout_handbrake_torque(const VehicleLayout *layout);
float layout_travel(const VehicleLayout *layout, const Wheel *wheel);
float layout_hertz(const VehicleLayout *layout, const Wheel *wheel);
float layout_grip_across(const VehicleLayout *layout, const Wheel *wheel);

static inline bool layout_is_front(const VehicleLayout *layout, const Wheel *wheel) {
    return wheel->hub.z > layout->body->local_center.z + 0.01f * layout->wheelbase;
}

// In radians a second.
static inline float vehicle_max_engine_spin(const Vehicle *vehicle) {
    return vehicle->max_rpm * (PI_FLOAT / 30);
}
