// Meshes that look like 3D shapes.
#pragma once

#include "core/collision/shapes/shape.h"

// A new mesh entity in the shape's space, or 0. Round kinds have darker quarters, so that spinning shows, and flat
// faces have texture coordinates that count metres.
int32_t shape_mesh_create(const Shape *shape);
// `color` is 0xRRGGBB.
void shape_mesh_paint(int32_t entity, uint32_t color);
// Whether one mesh would do for both.
bool shape_meshes_match(const Shape *a, const Shape *b);
