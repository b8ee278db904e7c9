// What the commands of vehicles and of wheels share.
#pragma once

#include "commands/physics/world.h"
#include "core/dynamics/vehicle/defaults.h"

enum { WORLD_VEHICLE_LIMIT = 100000, WORLD_WHEEL_LIMIT = 400000 };

static inline Vehicle *vehicle_of(Ref vehicle) {
    return world_vehicle(vehicle.world->core, vehicle.id);
}

static inline Wheel *wheel_of(Ref wheel) {
    return world_wheel(wheel.world->core, wheel.id);
}

static inline Ref wheel_vehicle(Ref wheel) {
    return (Ref){.world = wheel.world, .id = wheel_of(wheel)->vehicle, .kind = KIND_VEHICLE};
}

static inline VehicleLayout layout_of(Ref vehicle) {
    VehicleLayout layout;
    vehicle_lay_out(vehicle.world->core, vehicle_of(vehicle), &layout);
    return layout;
}

// Wakes it, for a command that is about to write its settings.
static inline Vehicle *vehicle_to_change(Ref vehicle) {
    body_wake(vehicle.world->core, vehicle_of(vehicle)->body);
    return vehicle_of(vehicle);
}
