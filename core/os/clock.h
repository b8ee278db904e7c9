// A run's time, in nanoseconds from its start. A real clock sleeps; a virtual one jumps, and otherwise moves only when
// it is looked at, so it reads the same on every run.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define CLOCK_MILLISECOND INT64_C(1000000)
#define CLOCK_SECOND INT64_C(1000000000)
#define CLOCK_FRAME INT64_C(16666667) // a sixtieth of a second, rounded up

typedef struct {
    bool is_virtual;
    int64_t start;      // a real one's, on the system's clock
    int64_t now;        // a virtual one's
    int64_t looks;      // since it last jumped
    int64_t last_frame; // when a real one's last frame was due
} Clock;

// Real time, from no particular moment.
int64_t clock_system_time(void);
// A signal may cut it short.
void clock_sleep(int64_t time);

// In the user's time zone. The month and the day count from 1.
typedef struct {
    int32_t year, month, day, hour, minute, second;
} CalendarTime;
CalendarTime clock_calendar_time(void);

Clock clock_begin(bool is_virtual);
int64_t clock_now(const Clock *clock);
// What MilliSecs shows. A real clock starts from a number that differs between runs, since programs seed from it.
int32_t clock_milliseconds(const Clock *clock);

// These two move only a virtual clock. A look costs more the more there have been since the last wait: a frame's few
// hardly count, and a loop that waits by looking soon gets there.
void clock_look(Clock *clock);
void clock_spend(Clock *clock, int64_t time);

void clock_wait_until(Clock *clock, int64_t time);
// When the next of sixty frames a second is due. Lateness is made up for, unless it is over three frames.
int64_t clock_next_frame(Clock *clock);
