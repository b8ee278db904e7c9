// The lengths, in metres, below which collision stops telling things apart.
#pragma once

// Overlaps and gaps this small count as resting contact: they cannot be seen, and are far above rounding error.
#define COLLISION_SLOP 0.005f
// How far apart two slow shapes may be and still have contact points, so that a contact exists before it is needed.
#define COLLISION_MARGIN (4 * COLLISION_SLOP)
// No coordinate of a shape, in its own space, is larger. Products of four such lengths still fit a float.
#define SHAPE_MAX_COORDINATE 1e6f
// The half size of a plane's bounds.
#define SHAPE_PLANE_REACH 1e8f
