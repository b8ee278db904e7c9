// Values that make a joint's motor, limit or spring work at once, for the bodies that it joins.
#pragma once

#include "commands/tools/editor/model/edits.h"

// For a setting whose switch is being turned on. Values that the scene has chosen are kept. The joint must be in the
// model's build.
void tuning_fill_in(const Model *model, SceneLine *line, bool is_in_scene);
// Gives a wheel joint that is still pending a spring that carries its chassis, and perhaps a motor that drives it.
void tuning_fit_wheel(Model *model, int32_t joint, bool is_driven);
