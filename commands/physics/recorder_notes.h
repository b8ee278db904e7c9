// What a world tells its recorder, which commands/replay supplies.
#pragma once

#include "commands/table.h"

struct PhysicsWorld;

// After a command with a log number has succeeded on a world that has a recorder. `arguments` are as they were passed.
void recorder_note_command(struct PhysicsWorld *world, const CommandInfo *command, const Value *arguments,
                           const CheckedValue *checked, Value result);
// After each of UpdatePhysics's steps, likewise.
void recorder_note_update_step(struct PhysicsWorld *world);
// These may be called for any world.
void recorder_note_new_world(struct PhysicsWorld *world);
// Before the world is freed. It ends the world's own log.
void recorder_note_world_freed(struct PhysicsWorld *world);
