// What the panel shows of an object: the line that makes it, and every setter that the declarations give it.
#pragma once

#include "commands/tools/editor/model/edits.h"

typedef struct {
    SceneLine line;          // with the values that are in force
    const SceneLine *stored; // NULL if the scene leaves it as it is at first
    bool is_leading;         // it says what or where the object is, or is often changed
} ShownSetting;

typedef ARRAY(ShownSetting) ShownSettings;

typedef struct {
    char text[VARIABLE_SIZE];
} SettingTitle;

// The name comes first, then the maker and what is often changed, then the rest by title. Without memory some are missing.
void settings_list(const Model *model, int32_t object, ShownSettings *settings);
// "PhysicsWheelJointSpinMotor" gives "Spin motor".
SettingTitle setting_title(const CommandInfo *command);
// Pending until model_commit. `stored` is the line that it was shown from, or NULL.
void settings_change(Model *model, const SceneLine *stored, SceneLine line);
// The object's own line of this command, or its maker if the command is one. False if it has none.
bool settings_find(const Model *model, int32_t object, const CommandInfo *command, ShownSetting *shown);
// Gives it `count` of the arguments of `wanted`, which may be another object's line, by their names. A switch that is turned
// on brings values that work. False if it has no such arguments.
bool settings_change_like(Model *model, ShownSetting shown, const SceneLine *wanted, int32_t first, int32_t count);
// Whether the object can have one of REPEATED_SETTINGS, and adding a line of it that changes nothing yet.
bool settings_can_add(const Model *model, int32_t object, const char *command);
void settings_add(Model *model, int32_t object, const char *command);
