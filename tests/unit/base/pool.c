#include "core/os/pool.h"

#include <stdlib.h>
#include <time.h>

#include "tests/unit/support/test.h"

enum { MOST_TASKS = 100, THREADS = 4 };

static void count_run(void *context, int32_t task, int32_t worker) {
    int32_t *runs = context;
    runs[task] += worker >= 0 && worker < THREADS;
}

TEST(every_task_runs_once_before_the_run_returns) {
    Pool *pool = pool_create(THREADS);
    for (int32_t round = 0; round < 3000; round++) {
        int32_t runs[MOST_TASKS] = {0}, count = round % MOST_TASKS;
        pool_run(pool, count, count_run, runs);
        for (int32_t task = 0; task < MOST_TASKS; task++)
            ASSERT(runs[task] == (task < count));
        if (round % 7 == 0)
            pool_rest(pool);
    }
    pool_destroy(pool);
}

// Spinning would use 100 ms of processor time for each core that it could get.
TEST(resting_workers_use_no_processor_time) {
    Pool *pool = pool_create(THREADS);
    pool_run(pool, MOST_TASKS, count_run, (int32_t[MOST_TASKS]){0});
    pool_rest(pool);
    clock_t before = clock();
    nanosleep(&(struct timespec){0, 100000000}, NULL);
    ASSERT(clock() - before < CLOCKS_PER_SEC / 100);
    pool_destroy(pool);
}

TEST(the_environment_sets_the_thread_count_within_reason) {
    setenv("TUMBLE_THREADS", "3", 1);
    ASSERT(pool_default_thread_count() == 3);
    setenv("TUMBLE_THREADS", "99999999999999999999", 1);
    ASSERT(pool_default_thread_count() == POOL_MAX_THREADS);
    setenv("TUMBLE_THREADS", "many", 1);
    ASSERT(pool_default_thread_count() >= 1);
}
