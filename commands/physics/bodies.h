// What the commands that make bodies share.
#pragma once

#include "commands/physics/world.h"

// Makes a body and gives it a handle. NO_ID after command_fail.
int32_t physics_add_body(PhysicsWorld *world, BodyType type, Pose pose);
