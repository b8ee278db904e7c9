// A run waits only for tasks that were claimed, never for a worker to turn up, so a worker that is asleep or
// descheduled holds nothing up.
#include "core/os/pool.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#include "core/base/float_mode.h"
#include "core/base/memory.h"
#include "core/base/scalar.h"
#include "core/os/thread.h"

enum {
    MOST_DEFAULT_THREADS = 8, // beyond this the waits between colours outweigh the help
    SPINS_BEFORE_YIELDING = 2000,
};

typedef struct {
    // The unclaimed tasks: the next in the low half and the end in the high half. Claiming one also makes the run's
    // task and context visible, and they cannot change until that task is counted as done.
    _Alignas(CACHE_LINE_SIZE) _Atomic uint64_t share;
    Pool *pool;
    Thread thread;
    int32_t index;
    bool started;
} PoolWorker;

struct Pool {
    PoolTask *task;
    void *context;
    int32_t thread_count;
    _Atomic uint32_t run_number;
    atomic_bool resting;
    bool closing; // under the monitor
    _Alignas(CACHE_LINE_SIZE) _Atomic int32_t unfinished;
    _Alignas(CACHE_LINE_SIZE) Monitor *monitor;
    PoolWorker workers[];
};

int32_t pool_default_thread_count(void) {
    const char *setting = getenv("TUMBLE_THREADS");
    long asked = setting ? strtol(setting, NULL, 10) : 0;
    if (asked > 0)
        return asked < POOL_MAX_THREADS ? (int32_t)asked : POOL_MAX_THREADS;
    return clamp_int(thread_core_count(), 1, MOST_DEFAULT_THREADS);
}

static void spin(int32_t *spins) {
    if (*spins >= SPINS_BEFORE_YIELDING) {
        thread_yield();
        return;
    }
    ++*spins;
#if defined(__aarch64__)
    __asm__ volatile("yield");
#elif !defined(__wasm__)
    _mm_pause();
#endif
}

// The owner takes from the front and helpers from the back, so each keeps to neighbouring tasks. -1 if none is left.
static int32_t claim(PoolWorker *from, bool is_owner) {
    uint64_t share = atomic_load_explicit(&from->share, memory_order_relaxed);
    while ((uint32_t)share < share >> 32) {
        uint64_t rest = is_owner ? share + 1 : share - ((uint64_t)1 << 32);
        if (atomic_compare_exchange_weak_explicit(&from->share, &share, rest, memory_order_acquire,
                                                  memory_order_relaxed))
            return (int32_t)(uint32_t)(is_owner ? share : rest >> 32);
    }
    return -1;
}

static void work(Pool *pool, int32_t worker) {
    for (int32_t i = 0; i < pool->thread_count; i++) {
        PoolWorker *from = &pool->workers[(worker + i) % pool->thread_count];
        int32_t done = 0;
        for (int32_t task; (task = claim(from, i == 0)) >= 0; done++)
            pool->task(pool->context, task, worker);
        if (done)
            atomic_fetch_sub_explicit(&pool->unfinished, done, memory_order_release);
    }
}

// False when the pool is closing.
static bool sleep_while_resting(Pool *pool) {
    monitor_lock(pool->monitor);
    while (atomic_load(&pool->resting) && !pool->closing)
        monitor_wait(pool->monitor);
    bool is_open = !pool->closing;
    monitor_unlock(pool->monitor);
    return is_open;
}

static void worker_main(void *argument) {
    const PoolWorker *self = argument;
    Pool *pool = self->pool;
    float_mode_enter();
    uint32_t last_run = 0;
    while (sleep_while_resting(pool)) {
        for (int32_t spins = 0; !atomic_load_explicit(&pool->resting, memory_order_relaxed); spin(&spins)) {
            uint32_t run = atomic_load_explicit(&pool->run_number, memory_order_acquire);
            if (run != last_run) {
                last_run = run;
                work(pool, self->index);
                spins = 0;
            }
        }
    }
}

Pool *pool_create(int32_t thread_count) {
    Pool *pool = memory_allocate_aligned(sizeof(Pool) + (size_t)thread_count * sizeof(PoolWorker));
    if (!pool || !(pool->monitor = monitor_create())) {
        memory_free_aligned(pool);
        return NULL;
    }
    pool->thread_count = thread_count;
    pool_rest(pool);
    for (int32_t i = 1; i < thread_count; i++) {
        PoolWorker *worker = &pool->workers[i];
        worker->pool = pool;
        worker->index = i;
        worker->thread = (Thread){.run = worker_main, .argument = worker};
        worker->started = thread_start(&worker->thread);
    }
    return pool;
}

static void wake_workers(Pool *pool, bool to_close) {
    monitor_lock(pool->monitor);
    pool->closing = to_close;
    atomic_store(&pool->resting, to_close);
    monitor_unlock(pool->monitor);
    monitor_wake_all(pool->monitor);
}

void pool_destroy(Pool *pool) {
    if (!pool)
        return;
    wake_workers(pool, true);
    for (int32_t i = 1; i < pool->thread_count; i++)
        if (pool->workers[i].started)
            thread_join(&pool->workers[i].thread);
    monitor_destroy(pool->monitor);
    memory_free_aligned(pool);
}

void pool_run(Pool *pool, int32_t count, PoolTask *task, void *context) {
    pool->task = task;
    pool->context = context;
    atomic_store_explicit(&pool->unfinished, count, memory_order_relaxed);
    uint64_t threads = (uint64_t)pool->thread_count;
    for (uint64_t i = 0; i < threads; i++) {
        uint64_t first = (uint64_t)count * i / threads, end = (uint64_t)count * (i + 1) / threads;
        atomic_store_explicit(&pool->workers[i].share, end << 32 | first, memory_order_release);
    }
    atomic_fetch_add_explicit(&pool->run_number, 1, memory_order_release);
    if (atomic_load_explicit(&pool->resting, memory_order_relaxed))
        wake_workers(pool, false);
    work(pool, 0);
    for (int32_t spins = 0; atomic_load_explicit(&pool->unfinished, memory_order_acquire) > 0;)
        spin(&spins);
}

void pool_rest(Pool *pool) {
    atomic_store(&pool->resting, true);
}
