// Reduces pictures to the few colours that a GIF allows, by Heckbert's median cut.
#pragma once

#include "core/media/pixels.h"

// One of a GIF's 256 entries is left for marking pixels that have not changed.
enum { PALETTE_LIMIT = 255, PALETTE_CELLS = 1 << 18 };

// Zeroed at first. Colours are told apart by six bits of each of red, green and blue.
typedef struct {
    uint32_t counts[PALETTE_CELLS];
    uint32_t cells[PALETTE_CELLS];
    uint8_t nearest[PALETTE_CELLS]; // an entry plus 1, or 0 until it is needed
    uint8_t entries[PALETTE_LIMIT][3];
    int32_t count;
} Palette;

void palette_sample(Palette *palette, const PixelBuffer *picture);
// After at least one sample.
void palette_choose(Palette *palette);
// Writes an entry for each pixel.
void palette_apply(Palette *palette, const PixelBuffer *picture, uint8_t *entries);
