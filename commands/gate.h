// All that dispatch knows of a world. The object behind a handle of an @in_world kind begins with a Gate, which every
// call on that handle passes through.
#pragma once

#include "commands/table.h"

typedef struct Gate {
    // Before the call's numbers are checked. `parameter` names its first argument that is in this world. Sets
    // `*pixels_per_metre`, to 0 in 3D, or returns false after command_fail.
    bool (*admit)(struct Gate *gate, const CommandInfo *command, const char *parameter, float *pixels_per_metre);
    // After the handler of a command that has a log number. `arguments` are as they were passed, and `is_logged` is
    // false if the handler refused or asked to stay out of the log.
    void (*after_change)(struct Gate *gate, const CommandInfo *command, const Value *arguments,
                         const CheckedValue *checked, const Value *result, bool is_logged);
} Gate;
