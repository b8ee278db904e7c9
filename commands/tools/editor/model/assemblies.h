// Things that take more than a body and a shape. Each returns the object to select, and is pending until model_commit.
#pragma once

#include "commands/tools/editor/model/edits.h"

// Both stand on the point.
int32_t edit_add_character(Model *model, Vec3 point);
int32_t edit_add_car(Model *model, Vec3 point);
