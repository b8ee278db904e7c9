// The panel that shows the report on a body.
#pragma once

#include "commands/tools/history/report.h"
#include "commands/tools/stage/widgets.h"

enum { INSPECTOR_WIDTH = 440 };

// Zeroed at first.
typedef struct {
    Report report;
    int32_t scroll; // in rows
} Inspector;

// Returns the line that was clicked, if it tells of a frame or another body, or else NULL. It uses up the wheel's clicks.
const ReportLine *inspector_show(Inspector *inspector, Pointer *pointer, PixelRect rect);
