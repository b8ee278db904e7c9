// What a carving has done to a body's image, so that restoring a snapshot can undo it or do it again.
#pragma once

#include "commands/physics/display_versions.h"
#include "commands/physics/world.h"

typedef struct {
    int32_t frame, x, y;
    uint32_t color;
} LostPixel;

typedef ARRAY(LostPixel) LostPixels;

// `before` is the body's look, and `image` the one that lost the pixels: the same, or a copy that it shows now.
// False without memory.
bool scar_note(PhysicsWorld *world, Look before, int32_t image, const LostPixels *lost);
