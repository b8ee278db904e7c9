// All that dispatch knows of a world, which is the object behind a handle of an @in_world kind. Whichever folder
// declares those kinds supplies these.
#pragma once

#include "commands/table.h"

typedef struct {
    float pixels_per_metre; // 0 in 3D
    bool is_admitted;       // false after command_fail
} Admission;

// Before the call's numbers are checked. `parameter` names its first argument that is in this world.
Admission gate_admit(const void *object, const CommandInfo *command, const char *parameter);
// After the handler of a command that has a log number. `arguments` are as they were passed, and `is_logged` is false
// if the handler refused or asked to stay out of the log.
void gate_after_change(void *object, const CommandInfo *command, const Value *arguments, const CheckedValue *checked,
                       const Value *result, bool is_logged);
// An empty world of the same kind and scale that no log hears of, for finding out whether commands would be refused.
// Returns its handle, or 0 after command_fail.
int32_t gate_create_trial_world(const void *like);
