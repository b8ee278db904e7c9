// The sum of a body's shapes' masses. It is exact, in fixed point, so a shape can be taken out again and the result is
// the same bits as if the rest had been summed afresh, in any order. A body with many shapes keeps its sum in a ledger,
// so that changing one shape does not cost as much as all of them.
#pragma once

#include "core/dynamics/body_shape.h"

// In double, because it is about the body's origin, which may be far from the centre.
typedef struct {
    double mass, moment[3], inertia[3][3];
} MassSum;

enum { MASS_TERM_COUNT = 10, MASS_DIGIT_COUNT = 8 };

typedef struct {
    int32_t body;
    bool has_stale_extents;
    int64_t digits[2][MASS_TERM_COUNT][MASS_DIGIT_COUNT]; // of solid shapes, and of sensors
} MassLedger;

// Of its solid shapes, or of its sensors if those have no mass. A body with many shapes gets a ledger here.
MassSum mass_sum_of(World *world, int32_t body);
// Call with -1 before a shape's geometry, offset, density or `sensor` changes or it goes, and with 1 after or once it is made.
void mass_ledger_enter(const World *world, const BodyShape *shape, int32_t sign);
void mass_ledger_close(World *world, int32_t body);
