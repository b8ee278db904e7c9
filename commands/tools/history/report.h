// All that a log tells of one body at one frame, as lines: its state, shapes, contacts and joints, and its past.
#pragma once

#include "commands/tools/history/wording.h"

typedef enum { LINE_TITLE, LINE_HEADING, LINE_PLAIN, LINE_FAINT, LINE_ALERT } LineStyle;

typedef struct {
    LineStyle style;
    int32_t text;  // for report_text
    int32_t frame; // that it tells of, or -1
    int32_t body;  // another one that it tells of, or 0
} ReportLine;

// Zeroed at first.
typedef struct {
    ARRAY(ReportLine) lines;
    ByteWriter texts;
} Report;

typedef enum {
    REPORT_BRIEF, // long lists are cut, and of the commands from one line of the program only the latest is there
    REPORT_WHOLE,
} ReportLength;

// Replaces the lines with those for the frame that `replay` is at. Contacts, loads and sleep are left out while that
// follows the pose track. False without memory.
bool report_make(Report *report, const History *history, int32_t body, const Replay *replay, ReportLength length);
void report_free(Report *report);

static inline const char *report_text(const Report *report, const ReportLine *line) {
    return (const char *)report->texts.bytes.items + line->text;
}

// Goes through a body's entries and its world's together, oldest first. Zeroed but for the first two at first.
typedef struct {
    const History *history;
    int32_t body;
    int32_t own_count, world_count;
} Past;

// NULL after the last.
const Entry *past_next(Past *past);
