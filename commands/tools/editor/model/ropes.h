// Ropes, and the pins that tie their ends. The edits are pending until model_commit.
#pragma once

#include "commands/tools/editor/model/model.h"

// `ends` are bodies, or 0 for the world.
int32_t edit_add_rope(Model *model, const int32_t ends[2], const Vec3 points[2]);
// As document_replace. Pins are given by a particle's number, and a rope's length says how many it has, so if the line
// makes a rope this also keeps its pins at their places along it.
void edit_replace_line(Model *model, const SceneLine *old, SceneLine line);
// The lines that pin a rope's first and last particles, or NULL.
void rope_end_pins(const Model *model, int32_t rope, const SceneLine *pins[2]);
