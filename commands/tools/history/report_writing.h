// A report while it is being written, for report.c and report_present.c.
#pragma once

#include "commands/tools/history/report_lines.h"
#include "commands/tools/history/wording.h"

typedef struct {
    Report *report;
    const History *history;
    const Replay *replay;
    int32_t body, world; // the subject, and its world's number
    World *core;         // NULL unless the body is there at this frame
    int32_t id;
    int32_t list_limit;
} Writing;

static inline void add_line(const Writing *writing, ReportLine line, const char *text) {
    Report *report = writing->report;
    line.text = report->texts.bytes.count;
    put_bytes(&report->texts, text, strlen(text) + 1);
    report->texts.has_failed |= !ARRAY_PUSH(&report->lines, line);
}

static inline void add(const Writing *writing, LineStyle style, const char *text) {
    add_line(writing, (ReportLine){style, .frame = -1}, text);
}

static inline void add_remainder(const Writing *writing, int32_t count, const char *what) {
    Phrase phrase = {""};
    phrase_add(&phrase, "and %d %s", count - writing->list_limit, what);
    if (count > writing->list_limit)
        add(writing, LINE_FAINT, phrase.text);
}

// What the body is and does at this frame. It must be in its world.
void report_add_present(const Writing *writing);
