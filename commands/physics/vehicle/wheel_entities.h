// The entities that show wheels. They are remembered by handle, so a wheel that a snapshot or a replay brings back has
// its entity again. Unlike a body's, the link goes one way: nothing that is done to the entity reaches the wheel.
#pragma once

#include "commands/physics/world.h"
#include "core/dynamics/vehicle/vehicle.h"
#include "core/scene/entity.h"

// Makes room for so many more. False without memory.
bool wheel_entities_reserve(WheelLinks *links, int32_t count);
// Replaces the wheel's link, and any that the entity has in this world. The entity may be NULL. There must be room.
void wheel_entity_set(PhysicsWorld *world, const Wheel *wheel, Entity *entity, Pose offset);
// Or NULL.
Entity *wheel_entity_of(const PhysicsWorld *world, const Wheel *wheel);
// Takes out the turn that a wheel has given it, or the entity that it is a copy of.
void wheel_entity_straighten(Entity *entity);
// Places those of a body that is a chassis and is drawn at `pose`, a fraction of the way through the last step.
void wheel_entities_follow(const PhysicsWorld *world, int32_t body, Pose pose, float fraction);
