// Casts of one convex piece at another, in their working space.
#pragma once

#include "core/collision/query/query.h"
#include "core/collision/shapes/convex.h"

// Replaces `hit` if B meets A no later than `hit->fraction`. The rules are shape_cast's.
bool convex_cast(const Convex *a, Convex b, Vec3 displacement, CastManner manner, CastHit *hit);
