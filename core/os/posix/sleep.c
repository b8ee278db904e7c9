#include <time.h>

#include "core/os/clock.h"

void clock_sleep(int64_t time) {
    nanosleep(&(struct timespec){(time_t)(time / CLOCK_SECOND), (long)(time % CLOCK_SECOND)}, NULL);
}
