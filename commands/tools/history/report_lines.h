// The lines of a report, as the panel and the terminal show them.
#pragma once

#include "core/replay/bytes.h"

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

static inline const char *report_text(const Report *report, const ReportLine *line) {
    return (const char *)report->texts.bytes.items + line->text;
}
