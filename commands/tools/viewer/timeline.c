#include "commands/tools/viewer/timeline.h"

#include <stdlib.h>

#include "commands/graphics/display.h"
#include "commands/tools/history/wording.h"
#include "core/render/smooth.h"

enum { NAME_LIMIT = 16, NAME_GAP = 14, NAME_LIFT = 4, TIP_REACH = 2, TIP_LINE_LIMIT = 6, LONGEST_TIP_LINE = 130 };

static const Pixel MARK_COLORS[MARK_KIND_COUNT] = {0xFFF0B44Cu, 0xFF5FD38Du, WIDGET_ALERT, WIDGET_ALERT};
static const Pixel DIM = 0x50FFFFFFu;
// A hit this fast, in metres a second, makes a mark of half the height.
static const float TYPICAL_HIT = 3;

static int32_t bin_of(const Marks *marks, int32_t frame) {
    return (int32_t)((int64_t)clamp_int(frame, 0, marks->length) * (TIMELINE_BINS - 1) / max_int(marks->length, 1));
}

void timeline_mark(void *marks, const Entry *entry) {
    EventType type = entry->kind == ENTRY_EVENT ? entry->event.type : EVENT_CONTACT_END;
    if (type == EVENT_CONTACT_END || type == EVENT_SENSOR_END)
        return;
    MarkKind kind = type == EVENT_CONTACT_BEGIN    ? MARK_HIT
                    : type == EVENT_SENSOR_BEGIN   ? MARK_SENSOR
                    : type == EVENT_JOINT_OVERLOAD ? MARK_OVERLOAD
                                                   : MARK_BREAK;
    Entry *kept = &((Marks *)marks)->bins[bin_of(marks, entry->frame)][kind];
    if (kept->count == 0 || (kind == MARK_HIT && entry->event.speed > kept->event.speed))
        *kept = *entry;
}

int32_t timeline_find_mark(const Marks *marks, int32_t frame, int32_t direction) {
    int32_t nearest = frame;
    for (int32_t bin = 0; bin < TIMELINE_BINS; bin++) {
        for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
            const Entry *entry = &marks->bins[bin][kind];
            if (entry->count > 0 && (entry->frame - frame) * direction > 0 &&
                (nearest == frame || (nearest - entry->frame) * direction > 0))
                nearest = entry->frame;
        }
    }
    return nearest;
}

static float along(const Marks *marks, int32_t frame) {
    return min_float((float)frame / (float)max_int(marks->length, 1), 1);
}

// `low` and `high` are fractions of the height, from the bottom.
static void draw_mark(PixelRect rect, float place, float thickness, float low, float high, Pixel color) {
    float height = (float)(rect.bottom - rect.top);
    smooth_rect(display_canvas(), floorf((float)rect.left + place * ((float)(rect.right - rect.left) - thickness)),
                (float)rect.bottom - high * height, thickness, (high - low) * height, color);
}

static void draw_marks(const Marks *marks, PixelRect rect, Pixel mask) {
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        for (int32_t bin = 0; bin < TIMELINE_BINS; bin++) {
            const Entry *entry = &marks->bins[bin][kind];
            float hit = max_float(entry->event.speed, 0);
            if (entry->count > 0)
                draw_mark(rect, along(marks, entry->frame), 2, kind == MARK_SENSOR ? 0.7f : 0,
                          kind == MARK_HIT ? 0.12f + 0.88f * hit / (hit + TYPICAL_HIT) : 1, MARK_COLORS[kind] & mask);
        }
    }
}

static void draw_presses(Timeline timeline, PixelRect rect) {
    float width = (float)(rect.right - rect.left);
    for (int32_t i = 0; i < timeline.history->presses.count; i++) {
        const Press *press = &timeline.history->presses.items[i];
        float from = along(timeline.all, press->first_frame) * width,
              to = along(timeline.all, press->last_frame) * width;
        smooth_rect(display_canvas(), (float)rect.left + from, (float)rect.bottom + 1, max_float(to - from, 1), 3,
                    WIDGET_ACCENT);
    }
}

typedef struct {
    MarkKind kind;
    const Entry *entry;
} Mark;

static int compare_interest(const void *first, const void *second) {
    const Mark *a = first, *b = second;
    if (a->kind != b->kind)
        return a->kind > b->kind ? -1 : 1;
    if (a->kind == MARK_HIT && a->entry->event.speed != b->entry->event.speed)
        return a->entry->event.speed > b->entry->event.speed ? -1 : 1;
    return (a->entry->frame > b->entry->frame) - (a->entry->frame < b->entry->frame);
}

// Most interesting first. Returns the count.
static int32_t list_marks(const Marks *marks, int32_t first_bin, int32_t last_bin, Mark *list) {
    int32_t count = 0;
    for (int32_t bin = max_int(first_bin, 0); bin <= min_int(last_bin, TIMELINE_BINS - 1); bin++)
        for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++)
            if (marks->bins[bin][kind].count > 0)
                list[count++] = (Mark){kind, &marks->bins[bin][kind]};
    qsort(list, (size_t)count, sizeof *list, compare_interest);
    return count;
}

static Phrase name_of(const History *history, const PastEvent *event) {
    Phrase name = word_subject(history, event->bodies[1]);
    if (event->joint || event->bodies[0])
        phrase_add(&name, "/%s", word_subject(history, event->joint ? event->joint : event->bodies[0]).text);
    return name;
}

// As many as fit, each beginning at its mark, or at the far end finishing there.
static void draw_names(Timeline timeline, PixelRect rect) {
    Mark marks[TIMELINE_BINS * MARK_KIND_COUNT];
    PixelRect taken[NAME_LIMIT];
    int32_t count = list_marks(timeline.chosen, 0, TIMELINE_BINS - 1, marks), taken_count = 0;
    for (int32_t i = 0; i < count && taken_count < NAME_LIMIT; i++) {
        Phrase name = name_of(timeline.history, &marks[i].entry->event);
        int32_t width = (int32_t)strlen(name.text) * widget_label_width("m"), height = widget_line_height();
        int32_t x = rect.left + (int32_t)(along(timeline.all, marks[i].entry->frame) * (float)(rect.right - rect.left));
        x = x + width > rect.right ? max_int(x - width, rect.left) : x;
        PixelRect place = pixel_rect(x, rect.top - NAME_LIFT - height, width + NAME_GAP, height);
        bool is_free = true;
        for (int32_t k = 0; k < taken_count; k++)
            is_free &= pixel_rect_is_empty(pixel_rect_intersect(taken[k], place));
        if (is_free)
            widget_text_within(taken[taken_count++] = place, MARK_COLORS[marks[i].kind], string_view(name.text));
    }
}

bool timeline_show(Timeline timeline, const Pointer *pointer, PixelRect rect, int32_t *frame) {
    float fraction;
    bool is_dragged = widget_slider(pointer, rect, &fraction);
    if (is_dragged)
        *frame = (int32_t)((double)fraction * timeline.all->length + 0.5);
    if (timeline.chosen != timeline.all)
        draw_marks(timeline.all, rect, DIM);
    draw_marks(timeline.chosen, rect, UINT32_MAX);
    draw_presses(timeline, rect);
    draw_names(timeline, rect);
    if (timeline.divergence > 0)
        draw_mark(rect, along(timeline.all, timeline.divergence), 5, 0.6f, 1.2f, WIDGET_ALERT);
    draw_mark(rect, along(timeline.all, *frame), 3, -0.15f, 1.15f, WIDGET_TEXT);
    return is_dragged;
}

void timeline_show_tip(Timeline timeline, const Pointer *pointer, PixelRect rect) {
    if (!pixel_rect_contains(rect, pointer->x, pointer->y))
        return;
    Mark marks[(2 * TIP_REACH + 1) * MARK_KIND_COUNT];
    int32_t bin = (pointer->x - rect.left) * (TIMELINE_BINS - 1) / (rect.right - rect.left - 1);
    int32_t count = list_marks(timeline.chosen, bin - TIP_REACH, bin + TIP_REACH, marks), width = 0;
    if (count == 0)
        count = list_marks(timeline.all, bin - TIP_REACH, bin + TIP_REACH, marks);
    count = min_int(count, TIP_LINE_LIMIT);
    Phrase lines = {""};
    for (int32_t i = 0; i < count; i++) {
        Phrase line = word_line(timeline.history, marks[i].entry);
        line.text[LONGEST_TIP_LINE] = '\0';
        width = max_int(width, widget_label_width(line.text));
        phrase_add(&lines, "%s\n", line.text);
    }
    if (count > 0)
        widget_note(NULL, max_int(min_int(pointer->x, rect.right - width - NAME_GAP), 0),
                    rect.top - (count + 3) * widget_line_height(), lines.text);
}
