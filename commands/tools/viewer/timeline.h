// The viewer's timeline: the whole log from left to right, with its events marked and named, and the keys held.
#pragma once

#include "commands/tools/history/history.h"
#include "commands/tools/stage/widgets.h"

enum { TIMELINE_BINS = 480 };

// In rising order of interest.
typedef enum { MARK_HIT, MARK_SENSOR, MARK_OVERLOAD, MARK_BREAK, MARK_KIND_COUNT } MarkKind;

// Zeroed at first, but for the log's length.
typedef struct {
    int32_t length;
    Entry bins[TIMELINE_BINS][MARK_KIND_COUNT]; // the hardest hit, or the first of the others; `count` is 0 for none
} Marks;

// Takes any entry, and any more than once.
void timeline_mark(void *marks, const Entry *entry);
// The frame of the nearest mark after or before this one, or else the same.
int32_t timeline_find_mark(const Marks *marks, int32_t frame, int32_t direction);

typedef struct {
    const History *history;
    const Marks *all, *chosen; // the second stand out and are named; they may be the same
    int32_t divergence;
} Timeline;

// The names take a line above `rect`. While it is dragged it sets `frame`, and is true.
bool timeline_show(Timeline timeline, const Pointer *pointer, PixelRect rect, int32_t *frame);
// Spells out the marks that the mouse is over, above that line.
void timeline_show_tip(Timeline timeline, const Pointer *pointer, PixelRect rect);
