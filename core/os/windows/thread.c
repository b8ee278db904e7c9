#include "core/os/thread.h"

#include <process.h>
#include <windows.h>

#include "core/base/memory.h"

static unsigned __stdcall enter_thread(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool thread_start(Thread *thread) {
    thread->handle = _beginthreadex(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->handle != 0;
}

void thread_join(Thread *thread) {
    HANDLE handle = (HANDLE)thread->handle; // NOLINT(performance-no-int-to-ptr)
    WaitForSingleObject(handle, INFINITE);
    CloseHandle(handle);
}

void thread_yield(void) {
    SwitchToThread();
}

int32_t thread_core_count(void) {
    DWORD_PTR ours, all;
    return GetProcessAffinityMask(GetCurrentProcess(), &ours, &all) ? __builtin_popcountll(ours) : 1;
}

// All zero is how both begin.
struct Monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

Monitor *monitor_create(void) {
    return memory_allocate(sizeof(Monitor));
}

void monitor_destroy(Monitor *monitor) {
    memory_free(monitor);
}

void monitor_lock(Monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void monitor_unlock(Monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void monitor_wait(Monitor *monitor) {
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}

void monitor_wake_all(Monitor *monitor) {
    WakeAllConditionVariable(&monitor->condition);
}
