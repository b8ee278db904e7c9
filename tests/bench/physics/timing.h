// Runs and times the steps of the open world.
#pragma once

enum { MOST_TIMED_STEPS = 600 };

typedef struct {
    double milliseconds[MOST_TIMED_STEPS];
    int count;
} StepTimes;

// Wall time, or with CLOCK=cpu in the environment, this thread's processor time.
double timer_milliseconds(void);

void run_steps(int count);
// Returns the mean time of a step. `watch` may be NULL; it is called after each step, and is not timed.
double time_steps(int count, void (*watch)(void));
// Those of the last time_steps.
const StepTimes *last_step_times(void);
