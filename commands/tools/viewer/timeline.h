// The viewer's timeline: the whole log from left to right, with its events marked.
#pragma once

#include "commands/replay/player.h"
#include "commands/tools/stage/widgets.h"

enum { TIMELINE_BINS = 480 };

typedef struct {
    int32_t length;
    struct {
        float hardest_hit; // the fastest approach of a contact that began
        bool has_contact, has_sensor, has_joint;
    } bins[TIMELINE_BINS];
} Timeline;

// False with the replay's trouble set.
bool timeline_read(Timeline *timeline, Replay *replay);
// While it is dragged it sets `frame`, and is true.
bool timeline_show(const Timeline *timeline, const Pointer *pointer, PixelRect rect, int32_t divergence,
                   int32_t *frame);
