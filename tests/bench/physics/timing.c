#include "tests/bench/physics/timing.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "tests/bench/physics/engine.h"

static StepTimes times;

static clockid_t chosen_clock(void) {
    const char *name = getenv("CLOCK");
    return name && strcmp(name, "cpu") == 0 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
}

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

double timer_milliseconds(void) {
    return read_clock(chosen_clock());
}

void run_steps(int count) {
    for (int i = 0; i < count; i++)
        engine_step();
}

double time_steps(int count, void (*watch)(void)) {
    assert(count <= MOST_TIMED_STEPS);
    clockid_t clock = chosen_clock();
    double total = 0;
    for (int i = 0; i < count; i++) {
        double start = read_clock(clock);
        engine_step();
        times.milliseconds[i] = read_clock(clock) - start;
        total += times.milliseconds[i];
        if (watch)
            watch();
    }
    times.count = count;
    return total / count;
}

const StepTimes *last_step_times(void) {
    return &times;
}
