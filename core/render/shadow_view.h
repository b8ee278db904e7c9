// Where a light's depth maps look from. A directional light has cascades (Engel's cascaded shadow maps) around what the
// camera sees, the finest first; a spotlight has one view, and a point light the six faces of a cube. A point is tested
// in the first view that holds it, so one shader serves all three.
#pragma once

#include "core/render/draw_list.h"

// Fills in up to SHADOW_VIEW_LIMIT passes but for their batches, and returns how many. `casters` is in the world.
int32_t shadow_views(const DrawLight *light, const DrawPass *camera, Bounds casters, DrawPass *views);
