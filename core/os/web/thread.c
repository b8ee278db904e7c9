// Threads would need headers from the server, which a file or a plain host does not send. So there is only one.
#include "core/os/thread.h"

#include "core/base/memory.h"

bool thread_start(Thread *thread) {
    (void)thread;
    return false;
}

void thread_join(Thread *thread) {
    (void)thread;
}

void thread_yield(void) {}

int32_t thread_core_count(void) {
    return 1;
}

Monitor *monitor_create(void) {
    return memory_allocate(0);
}

void monitor_destroy(Monitor *monitor) {
    memory_free(monitor);
}

void monitor_lock(Monitor *monitor) {
    (void)monitor;
}

void monitor_unlock(Monitor *monitor) {
    (void)monitor;
}

void monitor_wait(Monitor *monitor) {
    (void)monitor;
}

void monitor_wake_all(Monitor *monitor) {
    (void)monitor;
}
