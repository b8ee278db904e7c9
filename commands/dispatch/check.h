// Checks a call's arguments against the command's declaration.
#pragma once

#include "commands/table.h"

// Fills `checked`, and sets `*found` to the physics world that the arguments are in, if any. False after command_fail.
bool check_arguments(const CommandInfo *command, const Value *arguments, CheckedValue *checked,
                     struct PhysicsWorld **found);
