// Generated vehicles, from a toy of 20 kg to a lorry of 40 t, on an endless plane under Earth's gravity.
#pragma once

#include "core/base/rotation.h"
#include "tests/unit/support/physics.h"

#define HUNDRED_KMH 27.78f

enum { GARAGE_SIZE = 24 };

typedef struct {
    int world, ground, body, vehicle;
    float mass, length, wheelbase, diameter;
    float height; // of the chassis's origin, as it was built
} Built;

// A world whose first body is the plane y = 0.
int level_world(void);
// It stands on y = 0 at the origin, facing +Z. Number 0 is the lightest, and GARAGE_SIZE - 1 the heaviest.
Built build_vehicle(int world, int kind, int number);
// A car of 1200 kg and 4 m from CreatePhysicsCar.
Built build_saloon(int world);

// Gives it a speed straight ahead, and lets its wheels come up to that.
void launch(const Built *built, float speed);
// In the world, of a direction on a body.
Vec3 axis_of(int body, Vec3 local);
// The angle between where it points and where it goes.
float drift_of(const Built *built);
float greatest_skid(const Built *built);
int wheels_on_ground(const Built *built);
