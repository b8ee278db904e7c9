#include "core/base/key_map.h"

#include "tests/unit/support/test.h"

TEST(a_key_map_keeps_all_that_it_is_given) {
    KeyMap map = {0};
    for (int32_t i = 0; i < 1000; i++)
        ASSERT(key_map_set(&map, (uint64_t)i << 32, i + 1));
    ASSERT(key_map_set(&map, 0, 7) && map.count == 1000);
    for (int32_t i = 0; i < 1000; i++)
        ASSERT(key_map_get(&map, (uint64_t)i << 32) == (i ? i + 1 : 7) && !key_map_has(&map, (uint64_t)i * 2 + 1));
    key_map_free(&map);
}

TEST(removing_a_key_leaves_the_others) {
    enum { KEY_COUNT = 200 };
    int32_t values[KEY_COUNT] = {0};
    KeyMap map = {0};
    TestRandom random = {3};
    for (int32_t turn = 1; turn < 5000; turn++) {
        int32_t key = test_random_int(&random, 0, KEY_COUNT - 1);
        values[key] = values[key] ? 0 : turn;
        if (values[key])
            ASSERT(key_map_set(&map, (uint64_t)key, turn));
        else
            key_map_remove(&map, (uint64_t)key);
        for (int32_t i = 0; i < KEY_COUNT; i++)
            ASSERT(key_map_get(&map, (uint64_t)i) == values[i]);
    }
    key_map_free(&map);
}

TEST(wide_keys_that_differ_in_any_part_are_apart_and_reserved_room_is_enough) {
    KeyMap map = {0};
    ASSERT(key_map_reserve(&map, 512));
    int64_t requests = memory_request_count();
    for (int32_t pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < 512; i++) {
            WideKey key = wide_key(i % 8, i / 8 % 8, i / 64);
            ASSERT(key_map_get_wide(&map, key) == pass * ((int32_t)i + 1) &&
                   key_map_set_wide(&map, key, (int32_t)i + 1));
        }
    ASSERT(memory_request_count() == requests);
    key_map_clear(&map);
    ASSERT(map.count == 0 && !key_map_get_wide(&map, wide_key(1, 1, 1)));
    key_map_free(&map);
}
