// A mesh that looks like a soft of a 3D world: a tube for a rope, and for any other, its faces from both sides.
#pragma once

#include "core/dynamics/soft/soft.h"
#include "core/scene/entity.h"

// A new mesh entity with one empty surface and a handle, or NULL after command_fail.
Entity *soft_mesh_create(void);
// Moves the entity to the middle of the soft, and returns the map from the world to its space.
Affine soft_mesh_place(Entity *entity, const Soft *soft);
// Places the entity and remakes its first surface. False without memory.
bool soft_mesh_fit(Entity *entity, const World *world, const Soft *soft);
