#include "core/os/clock.h"

Clock clock_begin(bool is_virtual) {
    return (Clock){.is_virtual = is_virtual, .start = is_virtual ? 0 : clock_system_time()};
}

int64_t clock_now(const Clock *clock) {
    return clock->is_virtual ? clock->now : clock_system_time() - clock->start;
}

int32_t clock_milliseconds(const Clock *clock) {
    // Small enough that a program which keeps it in a float loses nothing for hours.
    int64_t first = clock->start / CLOCK_MILLISECOND % (1 << 22);
    return (int32_t)(uint32_t)(first + clock_now(clock) / CLOCK_MILLISECOND);
}

void clock_look(Clock *clock) {
    int64_t cost = (1 + clock->looks++ / 16) * 1000;
    clock_spend(clock, cost < CLOCK_MILLISECOND ? cost : CLOCK_MILLISECOND);
}

void clock_spend(Clock *clock, int64_t time) {
    // It stops after a century and more, which leaves room to add any wait to it.
    if (clock->now < INT64_MAX / 2)
        clock->now += time;
}

void clock_wait_until(Clock *clock, int64_t time) {
    int64_t left = time - clock_now(clock);
    if (left <= 0)
        return;
    if (clock->is_virtual) {
        clock_spend(clock, left);
        clock->looks = 0;
    } else {
        clock_sleep(left);
    }
}

int64_t clock_next_frame(Clock *clock) {
    int64_t now = clock_now(clock);
    if (clock->is_virtual)
        return now + CLOCK_FRAME;
    clock->last_frame += CLOCK_FRAME;
    if (clock->last_frame < now - 3 * CLOCK_FRAME)
        clock->last_frame = now;
    return clock->last_frame;
}
