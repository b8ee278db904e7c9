// What the commands that make shapes share.
#pragma once

#include "commands/physics/world.h"

#define SMALLEST_SIZE 0.001f
#define LARGEST_SIZE 100000.0f

// Adds a shape at the body's origin and returns its handle, or 0 after command_fail. The caller keeps its own
// reference to the geometry.
int32_t physics_add_shape(Ref body, const Shape *geometry, float density);

// A kind that has a size, from full widths: a round kind takes its diameter from x and its height from y. Each width that
// it uses is at least SMALLEST_SIZE. False after command_fail, for a capsule that is wider than it is high.
bool physics_sized_shape(const PhysicsWorld *world, ShapeKind kind, Vec3 size, Shape *shape);

// Readies a body's shapes for it to be dynamic. False after command_fail, with nothing changed.
bool physics_make_shapes_movable(Ref body);
