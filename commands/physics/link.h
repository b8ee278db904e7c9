// The link between a body and its entity. Steps move entities silently; a program's edits of an entity come back as
// ordinary commands, so that logs hold them.
#pragma once

#include "commands/physics/world.h"
#include "core/scene/entity.h"

// The body's entity, or NULL.
Entity *link_entity_of(const PhysicsWorld *world, int32_t body);
// Replaces the body's link; NULL only removes it. The entity has no other body. False without memory.
bool link_set(PhysicsWorld *world, int32_t body, Entity *entity);
// Puts the body's entity, if it has one, at the body's pose.
void link_move_entity(PhysicsWorld *world, int32_t body);
// The same for each body that the last step or update moved.
void link_move_stepped_entities(PhysicsWorld *world);
// Notes that a command, not the entity, now says where a kinematic body goes. `parts` are EntityChange bits.
void link_lead_by_body(PhysicsWorld *world, int32_t body, int32_t parts);
// Gives each body and soft that has no colour of its own its entity's, for the viewer of a log or a saved world.
void link_copy_colors(PhysicsWorld *world);
// Removes every link, as before the bodies are replaced.
void link_clear(PhysicsWorld *world);
// Links each live body to the entity that `entities` (a copy of world->entities) gives it, unless that one has gone or
// has another body by now, and moves it. False without memory.
bool link_restore(PhysicsWorld *world, const IntArray *entities);

// Whether a body of this world may be given the entity. False after command_fail.
bool link_check_new(const PhysicsWorld *world, const Entity *entity);
// Puts a body that was just made at the entity's pose and links the two. Returns the body's handle, or 0 after freeing it
// and command_fail.
int32_t link_new_body(int32_t handle, Entity *entity);
