// Which commands a scene may hold, which is learnt from their declarations. The editor and LoadPhysicsScene share it.
#pragma once

#include "commands/table.h"

// In any letter case. NULL if there is none, or for the first if a scene may not hold it.
const CommandInfo *scene_command_named(const char *name);
const ConstantInfo *constant_named(const char *name);
bool command_is(const CommandInfo *command, const char *name);
// `names` ends with NULL.
bool command_is_among(const CommandInfo *command, const char *const *names);
bool command_belongs_in_scene(const CommandInfo *command);
// A setting is a setter of a world, or of something in one, that has generated readers.
bool command_is_setting(const CommandInfo *command);
// Settings of which an object may have several, such as one for each layer. The list ends with NULL.
extern const char *const REPEATED_SETTINGS[];

// -1 if it has none of that name.
int32_t command_parameter(const CommandInfo *command, const char *name);
// 0, 1 or 2 if the parameter is the x, y or z of a point in the world, and so changes when a scene is moved; else -1.
int32_t parameter_world_axis(const CommandInfo *command, int32_t index);
