// What worlds tell the recorder, which writes it to a log.
#pragma once

#include "commands/table.h"

struct PhysicsWorld;

// After a command with a log number has succeeded on a world that has a recorder. `arguments` are as they were passed.
void recorder_note_command(struct PhysicsWorld *world, const CommandInfo *command, const Value *arguments,
                           const CheckedValue *checked, Value result);
// Once a world has been made, loaded or copied.
void recorder_note_new_world(struct PhysicsWorld *world);
// Before a world is freed.
void recorder_note_world_freed(struct PhysicsWorld *world);
void recorder_note_update_step(struct PhysicsWorld *world);
