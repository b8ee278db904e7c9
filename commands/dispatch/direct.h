// A short way from a C function to its handler, for the commands that take one thing in a world and then only numbers.
// The generator writes each one's checks in line. It serves a call only if all is plainly in order, and leaves the
// rest, and the wording of what is wrong with an argument, to command_call_from_c.
#pragma once

#include <stddef.h>
#include <string.h>

#include "commands/dispatch/thread.h"
#include "commands/physics/world.h"
#include "core/base/float_mode.h"

_Static_assert(sizeof(Ref) == sizeof(HandleTarget) && offsetof(Ref, id) == offsetof(HandleTarget, index) &&
                   offsetof(Ref, kind) == offsetof(HandleTarget, kind),
               "a handle's target can be copied into a Ref");

typedef struct {
    ThreadState *thread;
    PhysicsWorld *world;
    Ref subject; // the first argument
    bool is_2d;
    float length_scale; // the caller's units in a metre
} DirectCall;

// False if the call must go the long way.
INLINE bool direct_prepare(DirectCall *direct, const CommandInfo *command, int32_t handle, HandleKind kind) {
    direct->thread = find_this_thread();
    HandleTarget target = handle_find(handle);
    PhysicsWorld *world = direct->world = target.object;
    if (target.kind != (int32_t)kind || direct->thread->running || !float_mode_is_standard(float_mode_read()) ||
        world->is_broken || world->replay || (command->log_number && world->recorder))
        return false;
    // Whole, because reading two numbers as one word just after writing them apart stalls the processor.
    memcpy(&direct->subject, &target, sizeof target);
    direct->is_2d = world->pixels_per_metre > 0;
    direct->length_scale = direct->is_2d ? world->pixels_per_metre : 1;
    return true;
}

// These two stand either side of the handler.
INLINE void direct_enter(const DirectCall *direct, Call *call, const CommandInfo *command) {
    *call = (Call){.command = command};
    direct->thread->running = call;
}

// False if the handler refused.
INLINE bool direct_leave(const DirectCall *direct, const Call *call, const CommandInfo *command) {
    if (command->log_number && direct->world->core->out_of_memory)
        physics_world_break(direct->world);
    direct->thread->running = NULL;
    if (call->has_failed)
        command_report_to_host(command);
    return !call->has_failed;
}
