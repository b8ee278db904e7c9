// The colour of a body or a soft is 0 until it has one. Its top byte tells one that the program chose from one that was
// only copied from its entity, for the viewer of a log or a saved world.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define COLOR_CHOSEN 0xFF000000u
#define COLOR_COPIED 0xFE000000u

static inline uint32_t chosen_color(int32_t red, int32_t green, int32_t blue) {
    return COLOR_CHOSEN | (uint32_t)(red << 16 | green << 8 | blue);
}

// For the readers. Colours are copied only for a recording or a saving, which a program must not be able to feel; so a
// copy shows only where there is no entity, as in the world that is loaded from it.
static inline void split_color(uint32_t color, bool has_entity, int32_t *red, int32_t *green, int32_t *blue) {
    int32_t shown = has_entity && color < COLOR_CHOSEN ? 0 : (int32_t)(color & 0xFFFFFF);
    *red = shown >> 16;
    *green = shown >> 8 & 255;
    *blue = shown & 255;
}
