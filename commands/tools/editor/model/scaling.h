// Stretching and mirroring a 2D body, with its picture and all its shapes.
#pragma once

#include "commands/tools/editor/model/edits.h"

// About its origin, along its own axes. A negative factor mirrors. Pending until model_commit.
void edit_scale_body(Model *model, int32_t body, float x, float y);
// Where its picture lies, local to it. False if it has none that could be read.
bool edit_picture_bounds(const Model *model, int32_t body, Bounds *bounds);
