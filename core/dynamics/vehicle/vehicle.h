// Vehicles: a dynamic body that faces +Z, carried by wheels that are not bodies. In each step ground.c casts the wheels
// at what lies under them, steering.c and drive_train.c turn the controls into steering angles and forces at the rims,
// and tyres.c solves the springs and the grip as one constraint. Functions take arguments that are already checked. See
// world.h for what logical, cache and derived mean.
#pragma once

#include "core/dynamics/world.h"

// The numbers of these two are public.
typedef enum { VEHICLE_CAR = 1, VEHICLE_BIKE, VEHICLE_TRACKED } VehicleKind;
enum { WHEEL_DRIVEN = 1, WHEEL_STEERED = 2, WHEEL_HANDBRAKE = 4, WHEEL_ALL_FLAGS = 7 };

enum { VEHICLE_WHEEL_LIMIT = 32, VEHICLE_GEAR_LIMIT = 18 };
enum { GEAR_REVERSE = -1, GEAR_NEUTRAL = 0 };

// Stands in a setting that the program has left to be worked out; see defaults.h.
#define WORKED_OUT (-1.0f)

typedef struct {
    float throttle, steer; // -1 to 1
    float brake, handbrake;
} VehicleControls;

typedef struct Vehicle {
    // Logical
    bool alive;
    bool is_automatic, has_anti_lock, has_traction_control, has_steering_assist;
    bool is_parked; // it has come to rest without throttle, so its brakes hold it
    VehicleKind kind;
    int32_t body;
    int32_t first_wheel; // a list through Wheel.next, oldest first
    VehicleControls controls;
    float engine_torque, brake_torque, handbrake_torque; // may be WORKED_OUT
    float gear_ratios[VEHICLE_GEAR_LIMIT + 1];           // likewise; reverse comes first
    int32_t gear_count;
    float max_rpm, max_steering_angle, differential_lock, anti_roll;
    int32_t gear;
    float time_in_gear, rpm;
    float steer;          // follows the control
    float lean;           // that a bike is aiming for; positive to the left
    Vec3 ground_velocity; // of what it last stood on

    // Cache
    float balance_torque;

    // Derived
    int32_t wheel_count;
    bool has_cast; // only within a step

    // Identity
    int32_t handle;
    uint32_t serial;
} Vehicle;

// How a wheel stands on its chassis.
typedef struct {
    float lift;  // above its place at rest
    float steer; // positive to the left
    float roll;  // about its axle; positive is forward
} WheelStance;

// Where a wheel meets the ground, or would if it reached down far enough.
typedef struct {
    int32_t shape; // or NO_ID
    float lift;    // that puts the wheel on it
    Vec3 normal;
} WheelContact;

typedef struct Wheel {
    // Logical
    bool alive;
    uint8_t flags;
    int32_t vehicle, next;
    Vec3 hub; // at rest, in the chassis's space
    float radius, width;
    float travel, hertz, grip_across; // may be WORKED_OUT
    float damping, grip_along;
    int32_t ground; // the body within its reach, or NO_ID; write it with wheel_set_ground
    WheelStance stance;
    WheelStance previous_stance; // before the last step, for drawing; its roll is not wrapped
    float spin, load, skid;
    float side_slip; // the tangent of the slip angle

    // Cache
    float force_along, force_across;

    // Derived
    int32_t partner;                            // the place in its vehicle of the wheel opposite, or its own
    int32_t previous_on_ground, next_on_ground; // a list from Body.first_wheel, in no lasting order

    // Only within a step
    WheelContact contact;
    Vec3 axle; // in the chassis's space, as it is steered

    // Identity
    int32_t handle;
    uint32_t serial;
} Wheel;

static inline Vehicle *world_vehicle(const World *world, int32_t id) {
    return &world->vehicles.items[id];
}

static inline Wheel *world_wheel(const World *world, int32_t id) {
    return &world->wheels.items[id];
}

// The vehicle whose chassis it is, or NULL.
static inline Vehicle *vehicle_of_body(const World *world, int32_t body) {
    int32_t place = world_body(world, body)->vehicle;
    return place ? world_vehicle(world, place - 1) : NULL;
}

// These two give NO_ID without memory, and then nothing has changed. Each takes the lowest id that is free.
int32_t vehicle_create(World *world, int32_t body, VehicleKind kind, int32_t handle);
int32_t wheel_create(World *world, int32_t vehicle, Vec3 hub, float radius, float width, uint8_t flags, int32_t handle);
// Frees its wheels too, and leaves the body.
void vehicle_destroy(World *world, int32_t id);
// Counts from 0, and must be in range.
int32_t vehicle_wheel_at(const World *world, const Vehicle *vehicle, int32_t place);

// Wakes it only if they differ from those that it has.
void vehicle_drive(World *world, Vehicle *vehicle, VehicleControls controls);
void vehicle_shift(Vehicle *vehicle, int32_t gear);
// Forward, over the ground.
float vehicle_speed(const World *world, const Vehicle *vehicle);

// In the chassis's space, at a fraction of the way through the last step. Its axle is X.
Pose wheel_local_pose(const Wheel *wheel, float fraction);
void wheel_set_ground(World *world, int32_t id, int32_t body);

// Wakes the vehicles that stand on it.
void vehicles_wake_on(World *world, int32_t body);
// Before a body is freed.
void vehicles_forget_body(World *world, int32_t body);
// Builds the derived state. False if the vehicles and wheels are not what commands could have made, or without memory
// (which sets out_of_memory).
bool vehicles_rebuild(World *world);

// Wakes those that have had something come under a wheel. For the start of a step, while the moved shapes are known.
void vehicles_wake_disturbed(World *world);
// A stage of the step: steers the awake vehicles' wheels, finds what each stands on, and wakes that. False if the world
// has run out of memory.
bool vehicles_find_ground(World *world);
// The same, for those that have been woken since.
bool vehicles_take_in_woken(World *world);
