#include "commands/vocabulary.h"

#include "core/base/memory.h"

const UnitInfo units[] = {
    {"length", "metres", "pixels", true},
    {"speed", "m/s", "pixels/s", true},
    {"acceleration", "m/s^2", "m/s^2", false},
    {"radians", "radians", "radians", false},
    {"spin", "radians/s", "radians/s", false},
    {"degrees", "degrees", "degrees", false},
    {"mass", "kg", "kg", false},
    {"inertia", "kg m^2", "kg m^2", false},
    {"density", "kg/m^3", "kg/m^2", false},
    {"force", "N", "N", false},
    {"torque", "N m", "N m", false},
    {"impulse", "N s", "N s", false},
    {"angular_impulse", "N m s", "N m s", false},
    {"seconds", "seconds", "seconds", false},
    {"hertz", "hertz", "hertz", false},
};
const int32_t unit_count = COUNT_OF(units);
