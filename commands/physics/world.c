#include "commands/physics/world.h"

void physics_world_after_change(PhysicsWorld *world, const CommandInfo *command, const Value *arguments,
                                const CheckedValue *checked, const Value *result, bool is_logged) {
    (void)command, (void)arguments, (void)checked, (void)result, (void)is_logged;
    world->is_broken = world->core->out_of_memory;
}
