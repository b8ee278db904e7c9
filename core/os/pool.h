// Worker threads for running numbered tasks. They spin between runs, so that a run costs well under a microsecond,
// until pool_rest sends them to sleep. One thread at a time may use a pool, and it works as worker 0.
#pragma once

#include <stdint.h>

enum { POOL_MAX_THREADS = 64 };

typedef struct Pool Pool;
typedef void PoolTask(void *context, int32_t task, int32_t worker);

// The number that TUMBLE_THREADS gives, or else a number that suits this machine.
int32_t pool_default_thread_count(void);

// `thread_count` includes the caller. NULL without memory. If the system refuses threads, the rest do their share.
Pool *pool_create(int32_t thread_count);
void pool_destroy(Pool *pool);

// Returns when tasks 0 to count - 1 have all run. Each worker starts on the same share of every run, which keeps its
// data in its own cache, and then helps the others. A task must not start a run.
void pool_run(Pool *pool, int32_t count, PoolTask *task, void *context);
// The workers use no processor time from now until the next run.
void pool_rest(Pool *pool);
