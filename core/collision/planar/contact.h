// Where two pieces touch.
#pragma once

#include "core/collision/planar/piece.h"

// Ids use this many bits.
enum { PIECE_FEATURE_BITS = 8 };

typedef struct {
    Vec2 normal; // from A to B
    int32_t count;
    struct {
        Vec2 point;
        float separation;
        uint32_t id;
    } points[2];
} PlanarContact;

// No points if they are farther apart than `margin`, or meet only where an outline's join hides them. `motion` is
// B's relative to A in the coming step. `gap` is how far apart they are at least, hidden or not.
PlanarContact pieces_collide(const Piece *a, const Piece *b, float margin, Vec2 motion, float *gap);
