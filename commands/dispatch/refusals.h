// The wording of what is wrong with an argument. Each refuses the running command and returns false.
#pragma once

#include "commands/table.h"

// `found` is what the handle names, if anything.
__attribute__((cold)) bool refuse_handle(const CommandInfo *command, const ParameterInfo *parameter, bool is_2d,
                                         int32_t handle, Ref found);
// `scale` turns the declared bounds into the caller's units.
__attribute__((cold)) bool refuse_range(const ParameterInfo *parameter, double value, double scale);
__attribute__((cold)) bool refuse_off_plane(const CommandInfo *command, const ParameterInfo *parameter, double value);
__attribute__((cold)) bool refuse_non_finite(const ParameterInfo *parameter, float value);
