#include "core/base/handle.h"
#include "core/base/memory.h"
#include "tests/unit/support/test.h"

static int object;

TEST(a_freed_handle_stays_stale_and_keeps_its_kind) {
    int32_t first = handle_create(3, &object, 7);
    HandleTarget target = handle_find(first);
    ASSERT(first > 0 && target.object == &object && target.index == 7 && target.kind == 3);
    handle_free(first);
    int64_t requests = memory_request_count();
    for (int i = 0; i < 200000; i++) {
        int32_t handle = handle_create(3, &object, i);
        ASSERT(handle > first && !handle_find(first).object);
        handle_free(handle);
    }
    ASSERT(memory_request_count() - requests <= 1);
    ASSERT(handle_issued_kind(first) == 3);
    ASSERT(handle_rebind(first, &object, 9) && handle_find(first).index == 9);
}

TEST(a_handle_rounded_by_a_float_names_nothing) {
    int32_t handle = 0;
    while (handle < 1 << 24) {
        handle_free(handle);
        handle = handle_create(1, &object, 0);
    }
    for (int i = 0; i < 1000; i++)
        ASSERT(handle_create(1, &object, 0));
    for (int i = 0; i < 1000; i++)
        ASSERT(handle_find(handle + 2 * i).object && !handle_find((int32_t)(float)(handle + 2 * i)).object);
}

TEST(numbers_that_were_never_issued_name_nothing) {
    int32_t handle = handle_create(1, &object, 0);
    const int32_t others[] = {0, 1, -1, INT32_MIN, INT32_MAX, handle + 1, handle + 2};
    for (int32_t i = 0; i < COUNT_OF(others); i++)
        ASSERT(!handle_find(others[i]).object && !handle_issued_kind(others[i]));
}
