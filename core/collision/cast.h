// Casts of one convex piece at another, in their working space.
#pragma once

#include "core/collision/convex.h"
#include "core/collision/query.h"

// Lowers `hit->fraction`, and fills in the point and normal, if B meets A by then. The rules are shape_cast's.
bool convex_cast(const Convex *a, Convex b, Vec3 displacement, CastHit *hit);
