// All that a log tells of one body at one frame, as lines: its state, shapes, contacts and joints, and its past.
#pragma once

#include "commands/tools/history/report_lines.h"
#include "commands/tools/history/wording.h"

typedef enum {
    REPORT_BRIEF, // long lists are cut, and of the commands from one line of the program only the latest is there
    REPORT_WHOLE,
} ReportLength;

// Replaces the lines with those for the frame that `replay` is at. Contacts, loads and sleep are left out while that
// follows the pose track. False without memory.
bool report_make(Report *report, const History *history, int32_t body, const Replay *replay, ReportLength length);
void report_free(Report *report);
