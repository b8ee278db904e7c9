#include "commands/physics/recorder.h"

void recorder_note_command(struct PhysicsWorld *world, const CommandInfo *command, const Value *arguments,
                           const CheckedValue *checked, Value result) {
    (void)world, (void)command, (void)arguments, (void)checked, (void)result;
}

void recorder_note_update_step(struct PhysicsWorld *world) {
    (void)world;
}

void recorder_note_new_world(struct PhysicsWorld *world) {
    (void)world;
}

void recorder_note_world_freed(struct PhysicsWorld *world) {
    (void)world;
}
