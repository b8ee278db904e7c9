// Reads an entity as a vehicle: its descendants whose names start with "wheel", and the rest.
#pragma once

#include "commands/physics/vehicle/wheel_entities.h"

// Bounds are in the entity's drawn pose, with its scale applied.
typedef struct {
    Entity *entity;
    Bounds bounds; // its origin, if it has no vertices
} ModelWheel;

typedef struct {
    Pose pose;
    Bounds body;         // BOUNDS_EMPTY if nothing else has vertices
    int32_t wheel_count; // may be more than are listed
    ModelWheel wheels[VEHICLE_WHEEL_LIMIT];
} CarModel;

// Gives the wheels handles. False after command_fail.
bool car_model_read(Entity *entity, CarModel *model);
// Has a model's wheel turn about its middle, which follows the hub. There must be room for the link.
void car_model_attach_wheel(PhysicsWorld *world, const CarModel *model, const ModelWheel *shown, const Wheel *wheel);
// Gives each of a model's wheels to the vehicle's nearest. There must be room for the links.
void car_model_attach(PhysicsWorld *world, const CarModel *model, const Vehicle *vehicle);
