// Reads entities into geometries, so that shapes made from them can be logged without the entity.
#pragma once

#include "commands/physics/geometry.h"
#include "commands/physics/world.h"
#include "core/scene/entity.h"

// The triangles of `source` as it looks, scale included; a NULL source is the body's own entity. One without vertices of
// its own, such as a pivot, gives those of its descendants. A source under the body's entity keeps its place there, and
// any other is put at the body's origin. A terrain's vertices come row by row, and `needs_triangles` may leave out its
// triangles. NULL after command_fail, whose message calls the source `argument`.
Geometry *geometry_of_entity(Ref body, Entity *source, const char *argument, bool needs_triangles);
