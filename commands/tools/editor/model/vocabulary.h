// What the editor learns from the declarations: how to read settings, and what their parameters mean.
#pragma once

#include "commands/graphics/levels/scene_words.h"

enum { CHOICE_LIMIT = 8 };

// Each in turn, by name, and then NULL. `at` starts as 0.
const CommandInfo *setting_next(int32_t *at);
// Fills in the setter's arguments as they are now, the handle first. False if the object has no such setting.
// A string lasts until the next command.
bool setting_read(const CommandInfo *setting, int32_t handle, Value *arguments);
// Whether it only says again what another setting does, or what the command that made the object does.
bool setting_is_redundant(const CommandInfo *setting, const CommandInfo *maker, bool is_planar);
// Floats may differ by rounding.
bool setting_values_agree(const CommandInfo *command, const Value *a, const Value *b);

bool parameter_is_flag(const ParameterInfo *parameter);
// The constants that its help offers, if they make up its whole range. Returns how many.
int32_t parameter_choices(const ParameterInfo *parameter, const ConstantInfo *choices[CHOICE_LIMIT]);
// How many parameters from this one on are one vector, rotation or colour: 1, 2 or 3.
int32_t parameter_group_size(const CommandInfo *command, int32_t first);
