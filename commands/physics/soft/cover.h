// Making a soft from a program's own mesh entity, which then follows it.
#pragma once

#include "commands/physics/soft/softs.h"
#include "core/scene/entity.h"

// Calls the logged command on the geometry that the entity comes to. Returns the soft's handle, or 0 after command_fail.
int32_t cover_create_soft(PhysicsWorld *world, SoftKind kind, Entity *source, float kg);
// Deforms the entity's mesh, unless the program has since added to it or taken from it.
void cover_deform(const SoftCover *cover, Entity *entity, const World *world, const Soft *soft);
void cover_free(SoftCover *cover);
