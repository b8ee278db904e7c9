// Slope tiles: pictures that are solid on one side of a straight line from border to border.
#pragma once

#include "core/collision/planar/trace.h"

enum { RAMP_MAX_POINTS = 5 };

// The outline that the artist meant, with the line's ends on whole pixels, so that it meets the next tile's. Returns how
// many points it has, or 0 if the picture is no ramp.
int32_t ramp_find(Silhouette picture, Vec2 points[RAMP_MAX_POINTS]);
