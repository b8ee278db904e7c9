// Pictures on 2D bodies. Both edits are pending until model_commit, and set the model's message when they are false.
#pragma once

#include "commands/tools/editor/model/model.h"

// Gives a body a picture, or fills a shape with it. The file is named from the scene's folder.
bool edit_set_image(Model *model, int32_t object, const char *file);
// Replaces the body's shapes with those that PhysicsBodyFitImage makes, written out in full.
bool edit_fit_to_image(Model *model, int32_t body, int32_t shape_type);
