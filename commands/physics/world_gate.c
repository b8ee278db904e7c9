// Which calls a world lets in, and what follows each change to it.
#include "commands/gate.h"
#include "commands/physics/recorder_notes.h"
#include "commands/physics/world.h"
#include "core/dynamics/step/crowding.h"

static bool admits(const PhysicsWorld *world, const CommandInfo *command, const char *parameter) {
    bool is_2d = world->pixels_per_metre != 0;
    if (command->worlds == (is_2d ? WORLDS_3D_ONLY : WORLDS_2D_ONLY)) {
        const char *remedy = command->other_world_remedy;
        return command_fail("%s belongs to %s physics, and this command is only for %s worlds%s%s", parameter,
                            is_2d ? "2D" : "3D", is_2d ? "3D" : "2D", remedy ? "; use " : "", remedy ? remedy : "");
    }
    if (world->replay && !world->is_replaying && command->changes_world)
        return command_fail("%s is part of a replay, which cannot be changed; take it over with CopyPhysicsWorld",
                            parameter);
    if (world->is_broken && !(command->frees && command->parameters[0].kinds[0]->id == KIND_WORLD))
        return command_fail("%s cannot be used, because its world ran out of memory; free it with FreePhysicsWorld",
                            parameter);
    return true;
}

Admission gate_admit(const void *object, const CommandInfo *command, const char *parameter) {
    const PhysicsWorld *world = object;
    return (Admission){world->pixels_per_metre, admits(world, command, parameter)};
}

void gate_after_change(void *object, const CommandInfo *command, const Value *arguments, const CheckedValue *checked,
                       const Value *result, bool is_logged) {
    PhysicsWorld *world = object;
    if (world->core->out_of_memory) {
        world->is_broken = true;
        command_fail("%s, and the world can no longer be used; free it with FreePhysicsWorld",
                     world_is_crowded(world->core)
                         ? "too many shapes overlap, as they do when bodies are not given positions of their own"
                         : "there is not enough memory");
    } else if (is_logged && world->recorder) {
        recorder_note_command(world, command, arguments, checked, *result);
    }
}

int32_t gate_create_trial_world(const void *like) {
    const PhysicsWorld *model = like;
    const PhysicsWorld *trial =
        physics_world_adopt(world_create(model->core->gravity, model->core->planar), model->pixels_per_metre);
    return trial ? trial->handle : 0;
}
