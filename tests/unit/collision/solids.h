// A shape of every kind, made through the public commands. Each function returns the new shape.
#pragma once

#include "tests/unit/collision/specimens.h"
#include "tests/unit/support/physics.h"

typedef enum {
    BOX,
    SPHERE,
    CAPSULE,
    CYLINDER,
    CONE,
    HULL,
    SPHERE_HULL,
    PARTS,
    SOLID_COUNT,
    MESH = SOLID_COUNT,
    HEIGHTFIELD,
    PLANE
} Kind;

// Frees the model.
int add_mesh(int body, Model *model);
// Solids are a metre high about the origin, but for a capsule, which is half as thick; the rest have their tops at 0.
int add_shape(int body, Kind kind, float width);
// A static body with its top at 0.
int add_floor(int world, Kind kind, float width);
