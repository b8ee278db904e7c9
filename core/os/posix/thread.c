#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for sched_getaffinity
#include "core/os/thread.h"

#include <pthread.h>
#include <sched.h>

#include "core/base/memory.h"

static void *enter_thread(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool thread_start(Thread *thread) {
    pthread_t handle;
    if (pthread_create(&handle, NULL, enter_thread, thread) != 0)
        return false;
    thread->handle = (uintptr_t)handle;
    return true;
}

void thread_join(Thread *thread) {
    pthread_join((pthread_t)thread->handle, NULL);
}

void thread_yield(void) {
    sched_yield();
}

int32_t thread_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

struct Monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

Monitor *monitor_create(void) {
    Monitor *monitor = memory_allocate(sizeof *monitor);
    if (monitor)
        *monitor = (Monitor){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};
    return monitor;
}

void monitor_destroy(Monitor *monitor) {
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->mutex);
    memory_free(monitor);
}

void monitor_lock(Monitor *monitor) {
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_unlock(Monitor *monitor) {
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_wait(Monitor *monitor) {
    pthread_cond_wait(&monitor->condition, &monitor->mutex);
}

void monitor_wake_all(Monitor *monitor) {
    pthread_cond_broadcast(&monitor->condition);
}
