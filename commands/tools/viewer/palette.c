#include "commands/tools/viewer/palette.h"

#include "core/base/scalar.h"

enum { CHANNEL_BITS = 6, LEVELS = 1 << CHANNEL_BITS };

// A run of `cells`, and how it would be cut.
typedef struct {
    int32_t first, end;
    int32_t channel;
    double mean[3], spread;
} Box;

static uint32_t cell_of(Pixel pixel) {
    return (pixel >> 18 & 63) << 12 | (pixel >> 10 & 63) << 6 | (pixel >> 2 & 63);
}

static int32_t level_of(uint32_t cell, int32_t channel) {
    return (int32_t)(cell >> (2 - channel) * CHANNEL_BITS & (LEVELS - 1)) * 255 / (LEVELS - 1);
}

void palette_sample(Palette *palette, const PixelBuffer *picture) {
    for (int32_t i = 0; i < picture->width * picture->height; i++)
        palette->counts[cell_of(picture->pixels[i])]++;
}

// Counts are weighed by their roots, so that a small bright body is not lost in a large floor.
static Box measure(const Palette *palette, int32_t first, int32_t end) {
    Box box = {.first = first, .end = end};
    for (int32_t channel = 0; channel < 3; channel++) {
        double weight = 0, sum = 0, squares = 0;
        for (int32_t i = first; i < end; i++) {
            double share = sqrt(palette->counts[palette->cells[i]]), level = level_of(palette->cells[i], channel);
            weight += share;
            sum += share * level;
            squares += share * level * level;
        }
        box.mean[channel] = sum / weight;
        double spread = squares - sum * box.mean[channel];
        if (spread > box.spread) {
            box.spread = spread;
            box.channel = channel;
        }
    }
    return box;
}

// Returns where the upper part begins.
static int32_t cut(Palette *palette, const Box *box) {
    int32_t middle = box->first;
    for (int32_t i = box->first; i < box->end; i++) {
        uint32_t cell = palette->cells[i];
        if (level_of(cell, box->channel) <= box->mean[box->channel]) {
            palette->cells[i] = palette->cells[middle];
            palette->cells[middle++] = cell;
        }
    }
    return middle;
}

void palette_choose(Palette *palette) {
    int32_t cell_count = 0;
    for (uint32_t cell = 0; cell < PALETTE_CELLS; cell++)
        if (palette->counts[cell])
            palette->cells[cell_count++] = cell;
    Box boxes[PALETTE_LIMIT] = {measure(palette, 0, cell_count)};
    for (palette->count = 1; palette->count < PALETTE_LIMIT; palette->count++) {
        Box *widest = boxes;
        for (int32_t i = 1; i < palette->count; i++)
            widest = boxes[i].spread > widest->spread ? &boxes[i] : widest;
        int32_t middle = cut(palette, widest);
        if (middle == widest->first || middle == widest->end)
            break;
        boxes[palette->count] = measure(palette, middle, widest->end);
        *widest = measure(palette, widest->first, middle);
    }
    for (int32_t i = 0; i < palette->count; i++)
        for (int32_t channel = 0; channel < 3; channel++)
            palette->entries[i][channel] = (uint8_t)(boxes[i].mean[channel] + 0.5);
}

static int32_t find_nearest(const Palette *palette, uint32_t cell) {
    int32_t nearest = 0, least = INT32_MAX;
    for (int32_t i = 0; i < palette->count; i++) {
        int32_t distance = 0;
        for (int32_t channel = 0; channel < 3; channel++) {
            int32_t difference = palette->entries[i][channel] - level_of(cell, channel);
            distance += difference * difference;
        }
        nearest = distance < least ? i : nearest;
        least = min_int(distance, least);
    }
    return nearest;
}

void palette_apply(Palette *palette, const PixelBuffer *picture, uint8_t *entries) {
    for (int32_t i = 0; i < picture->width * picture->height; i++) {
        uint32_t cell = cell_of(picture->pixels[i]);
        if (!palette->nearest[cell])
            palette->nearest[cell] = (uint8_t)(find_nearest(palette, cell) + 1);
        entries[i] = (uint8_t)(palette->nearest[cell] - 1);
    }
}
