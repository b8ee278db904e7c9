#include "core/os/clock.h"

#include <windows.h>

int64_t clock_system_time(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * CLOCK_SECOND +
           ticks.QuadPart % rate.QuadPart * CLOCK_SECOND / rate.QuadPart;
}

void clock_sleep(int64_t time) {
    Sleep((DWORD)((time + CLOCK_MILLISECOND - 1) / CLOCK_MILLISECOND));
}

CalendarTime clock_calendar_time(void) {
    SYSTEMTIME now;
    GetLocalTime(&now);
    return (CalendarTime){now.wYear, now.wMonth, now.wDay, now.wHour, now.wMinute, now.wSecond};
}
