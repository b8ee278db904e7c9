// The colour of a body or a soft is 0 until it has one. Its top byte tells one that the program chose from one that was
// copied from its entity. A copy waits in `entity_color`, which nothing draws or reads, so a program cannot feel that it is
// being recorded or saved. It becomes the colour of the world that is loaded or replayed.
#pragma once

#include <stdint.h>

#define COLOR_CHOSEN 0xFF000000u
#define COLOR_COPIED 0xFE000000u

static inline uint32_t chosen_color(int32_t red, int32_t green, int32_t blue) {
    return COLOR_CHOSEN | (uint32_t)(red << 16 | green << 8 | blue);
}

// For the readers.
static inline void split_color(uint32_t color, int32_t *red, int32_t *green, int32_t *blue) {
    *red = (int32_t)(color >> 16 & 255);
    *green = (int32_t)(color >> 8 & 255);
    *blue = (int32_t)(color & 255);
}
