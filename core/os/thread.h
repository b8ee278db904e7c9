// Threads, and a way for them to sleep.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The caller sets the first two, and keeps it in one place until it is joined.
typedef struct {
    void (*run)(void *argument);
    void *argument;
    uintptr_t handle;
} Thread;

// False if the system refuses, as one without threads always does.
bool thread_start(Thread *thread);
void thread_join(Thread *thread);
void thread_yield(void);
// Those that this process may use.
int32_t thread_core_count(void);

// A mutex with a condition variable.
typedef struct Monitor Monitor;

// NULL without memory.
Monitor *monitor_create(void);
void monitor_destroy(Monitor *monitor);
void monitor_lock(Monitor *monitor);
void monitor_unlock(Monitor *monitor);
// Unlocks it while it sleeps. It may wake for no reason.
void monitor_wait(Monitor *monitor);
void monitor_wake_all(Monitor *monitor);
