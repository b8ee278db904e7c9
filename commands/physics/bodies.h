// What the commands that make bodies share.
#pragma once

#include "commands/physics/world.h"

// Makes a body and gives it a handle. NO_ID after command_fail.
int32_t physics_add_body(PhysicsWorld *world, BodyType type, Pose pose);
// For a velocity that is about to be set: warns, once for each world, if the body is static and so ignores it.
void physics_check_velocity(Ref body, Vec3 velocity);
