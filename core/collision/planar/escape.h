// Parting two shapes that are deep inside each other. Their pieces' contacts may then push in opposite directions, or
// be hidden, and would hold them together for ever.
#pragma once

#include "core/collision/planar/piece.h"

typedef struct {
    Vec2 direction; // for B to move in, in A's space
    float distance;
} Escape;

// The shortest straight way out among directions all round and the given ones. Neither shape is a chain.
Escape planar_find_escape(const Shape *a, const Shape *b, Pose2 b_in_a, const Vec2 *hints, int32_t hint_count);
