// Finding what is under the mouse.
#pragma once

#include "commands/tools/stage/view.h"

// The id of the shape at a pixel, or NO_ID. Solid shapes come before sensors. `camera` is the entity that
// view_place_camera set up; a 2D world needs none.
int32_t pick_shape(const World *world, const View *view, int32_t camera, float x, float y);
