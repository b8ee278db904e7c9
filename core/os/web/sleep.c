#include "core/os/clock.h"
#include "core/os/web/page.h"

void clock_sleep(int64_t time) {
    page_wait((double)time / CLOCK_MILLISECOND);
}
