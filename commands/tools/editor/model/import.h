// Turns what is in a world into a scene's lines.
#pragma once

#include "commands/tools/editor/model/model.h"

// Fills an empty model, and commits. Contacts, sleep and entities are not carried over.
bool import_world(Model *model, const PhysicsWorld *source);

// The command that makes such a shape, and the size of the box around it.
const char *import_shape_command(const Shape *shape);
Vec3 import_shape_size(const Shape *shape, float scale);
