#include "commands/tools/terminal/progress.h"

#include <stdio.h>

#include "core/os/clock.h"
#include "core/os/file.h"

static const double FIRST_DELAY = 0.5, INTERVAL = 0.1;

static double now(void) {
    return (double)clock_system_time() / CLOCK_SECOND;
}

Progress progress_begin(const char *job, int32_t total) {
    return (Progress){job, total, file_is_terminal(stderr), false, now() + FIRST_DELAY};
}

void progress_show(Progress *progress, int32_t done) {
    if (!progress->has_terminal || progress->total == 0 || now() < progress->next_time)
        return;
    fprintf(stderr, "\r%s: frame %d of %d (%.0f%%)", progress->job, done, progress->total,
            100.0 * done / progress->total);
    progress->is_shown = true;
    progress->next_time = now() + INTERVAL;
}

void progress_end(Progress *progress) {
    if (progress->is_shown)
        fputs("\r\033[K", stderr);
    progress->is_shown = false;
}
