// The ready-made meshes. Each fits -1..1 on every axis, and is NULL if there is no memory.
#pragma once

#include "core/scene/mesh.h"

Mesh *primitive_cube(void);
// `bands` from pole to pole, at least 2, and twice as many slices.
Mesh *primitive_sphere(int32_t bands);
// Half as wide as it is high. Each end has `end_bands`, at least 1, and there are four times as many slices.
Mesh *primitive_capsule(int32_t end_bands);
// These stand along Y, with at least 3 sides. Their flat ends, if any, are a second surface.
Mesh *primitive_cylinder(int32_t sides, bool has_ends);
Mesh *primitive_cone(int32_t sides, bool has_base);
