// Turns what is in a world into a scene's lines.
#pragma once

#include "commands/cli/editor/model/model.h"

// Fills an empty model, and commits. Contacts, sleep and entities are not carried over.
bool import_world(Model *model, const PhysicsWorld *source);

// Gives a 2D body the picture in this file, which is named from the scene's folder. Pending until model_commit.
bool import_image(Model *model, int32_t body, const char *file);
// Replaces the body's shapes with those that PhysicsBodyFitImage makes, written out in full. Likewise pending.
bool import_fitted_shapes(Model *model, int32_t body, int32_t shape_type);
