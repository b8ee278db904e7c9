// The mass of a mesh, from its own triangles and so whatever parts it is split into.
#pragma once

#include "core/collision/build/survey.h"
#include "core/collision/shapes/parts.h"

// Also marks the groups that are cavities. The mass is 0 if there is no solid, or if the winding does not tell what is
// inside one. False without memory.
bool weigh_mesh(Survey *survey, PartsWeight *weight);
