// The human figure that a ragdoll is made as.
#pragma once

#include "commands/physics/ragdoll/ragdoll.h"
#include "core/base/vector.h"

typedef struct {
    int32_t world; // its handle
    Vec3 feet;
    float yaw, height, mass;
} FigureOrder;

const char *figure_part_name(int32_t part);
// At the origin, and without a body.
int32_t figure_make_entity(int32_t part, float height);
// Makes the parts with public commands, so that a log needs to know nothing of ragdolls. If one of those is refused it
// stops, leaving what it made in `ragdoll`.
void figure_build(const FigureOrder *order, Ragdoll *ragdoll);
