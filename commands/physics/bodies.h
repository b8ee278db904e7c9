// What the commands that make bodies share.
#pragma once

#include "commands/physics/world.h"

// Makes a body and gives it a handle. NO_ID after command_fail.
int32_t physics_add_body(PhysicsWorld *world, BodyType type, Pose pose);
// Moves its entity too.
void physics_teleport(PhysicsWorld *world, int32_t body, Pose pose);
// Once for each world.
void physics_warn_of_static_velocity(PhysicsWorld *world);

// For a velocity that is about to be set: warns if the body is static and so ignores it.
static inline void physics_check_velocity(Ref body, Vec3 velocity) {
    if (body_of(body)->type == BODY_STATIC && !vec3_equal(velocity, VEC3_ZERO))
        physics_warn_of_static_velocity(body.world);
}
