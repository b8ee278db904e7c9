// A line on the terminal that shows how far a long job has got. Short jobs, and jobs without a terminal, show none.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *job;
    int32_t total;
    bool has_terminal, is_shown;
    double next_time;
} Progress;

Progress progress_begin(const char *job, int32_t total);
void progress_show(Progress *progress, int32_t done);
// Erases the line.
void progress_end(Progress *progress);
