// What the commands for ropes, cloth and soft bodies share.
#pragma once

#include "commands/physics/world.h"
#include "core/dynamics/soft/soft.h"

static inline Soft *soft_of(Ref soft) {
    return world_soft(soft.world->core, soft.id);
}
