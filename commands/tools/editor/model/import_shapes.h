// A world's shapes as a scene's lines.
#pragma once

#include "commands/tools/editor/model/import_lines.h"

// Those of a body from `first` on. `body` is its object.
void import_shapes(Import *import, int32_t body, int32_t first);

// The command that makes such a shape, and the size of the box around it.
const char *import_shape_command(const Shape *shape);
Vec3 import_shape_size(const Shape *shape, float scale);
