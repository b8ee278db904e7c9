#include "commands/tools/viewer/timeline.h"

#include "commands/graphics/display.h"
#include "core/render/smooth.h"

#define CONTACT_MARK 0xFFF0B44Cu
#define SENSOR_MARK 0xFF5FD38Du

// A hit this fast, in metres a second, makes a mark of half the height.
static const float TYPICAL_HIT = 3;

static void mark_event(void *context, int32_t frame, const Event *event) {
    Timeline *timeline = context;
    int64_t bin = (int64_t)frame * (TIMELINE_BINS - 1) / timeline->length;
    timeline->bins[bin].has_contact |= event->type == EVENT_CONTACT_BEGIN;
    timeline->bins[bin].has_sensor |= event->type == EVENT_SENSOR_BEGIN;
    timeline->bins[bin].has_joint |= event->type == EVENT_JOINT_OVERLOAD || event->type == EVENT_JOINT_BREAK;
    if (event->type == EVENT_CONTACT_BEGIN)
        timeline->bins[bin].hardest_hit = max_float(timeline->bins[bin].hardest_hit, event->speed);
}

bool timeline_read(Timeline *timeline, Replay *replay) {
    *timeline = (Timeline){.length = max_int(replay->log.length, 1)};
    return log_visit_events(&replay->log, mark_event, timeline, &replay->trouble);
}

// `low` and `high` are fractions of the height, from the bottom.
static void draw_mark(PixelRect rect, float along, float thickness, float low, float high, Pixel color) {
    float height = (float)(rect.bottom - rect.top);
    smooth_rect(display_canvas(), (float)rect.left + along * ((float)(rect.right - rect.left) - thickness),
                (float)rect.bottom - high * height, thickness, (high - low) * height, color);
}

bool timeline_show(const Timeline *timeline, const Pointer *pointer, PixelRect rect, int32_t divergence,
                   int32_t *frame) {
    float fraction;
    bool is_dragged = widget_slider(pointer, rect, &fraction);
    if (is_dragged)
        *frame = (int32_t)((double)fraction * timeline->length + 0.5);
    for (int32_t bin = 0; bin < TIMELINE_BINS; bin++) {
        float along = (float)bin / (TIMELINE_BINS - 1), hit = timeline->bins[bin].hardest_hit;
        if (timeline->bins[bin].has_contact)
            draw_mark(rect, along, 2, 0, 0.12f + 0.88f * hit / (hit + TYPICAL_HIT), CONTACT_MARK);
        if (timeline->bins[bin].has_sensor)
            draw_mark(rect, along, 2, 0.7f, 1, SENSOR_MARK);
        if (timeline->bins[bin].has_joint)
            draw_mark(rect, along, 2, 0, 1, WIDGET_ALERT);
    }
    if (divergence > 0)
        draw_mark(rect, (float)divergence / (float)timeline->length, 5, 0.6f, 1.2f, WIDGET_ALERT);
    draw_mark(rect, (float)*frame / (float)timeline->length, 3, -0.15f, 1.15f, WIDGET_TEXT);
    return is_dragged;
}
