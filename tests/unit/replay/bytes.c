#include <zlib.h>

#include "core/replay/key_map.h"
#include "core/replay/quick_deflate.h"
#include "tests/unit/support/test.h"

TEST(numbers_have_the_documented_bytes) {
    ByteWriter out = {0};
    put_varint(&out, 300);
    put_signed(&out, -2);
    put_u32(&out, 0x01020304);
    put_float(&out, 1);
    put_string(&out, string_view("ab"));
    static const uint8_t expected[] = {0xAC, 2, 3, 4, 3, 2, 1, 0, 0, 0x80, 0x3F, 2, 'a', 'b', 0};
    ck_assert_int_eq(out.bytes.count, sizeof expected);
    ck_assert_mem_eq(out.bytes.items, expected, sizeof expected);
    byte_writer_free(&out);
    ASSERT(bytes_hash("", 0) == 0x2D06800538D394C2U);
}

TEST(extremes_read_back_and_any_shortage_fails) {
    ByteWriter out = {0};
    put_varint(&out, UINT64_MAX);
    put_signed(&out, INT64_MIN);
    int32_t block = put_block_begin(&out);
    put_double(&out, 0.1);
    put_block_end(&out, block);
    put_string(&out, (StringView){"a\0b", 3});
    for (int32_t size = 0; size <= out.bytes.count; size++) {
        ByteReader in = byte_reader(out.bytes.items, (size_t)size);
        bool is_right = take_varint(&in) == UINT64_MAX;
        is_right &= take_signed(&in) == INT64_MIN;
        ByteReader inner = take_block(&in);
        is_right &= take_double(&inner) == 0.1;
        is_right &= take_string(&in).length == 3;
        ASSERT(is_right == (size == out.bytes.count) && in.has_failed == !is_right);
    }
    byte_writer_free(&out);
}

TEST(a_key_map_keeps_all_that_it_is_given) {
    KeyMap map = {0};
    for (int32_t i = 0; i < 1000; i++)
        ASSERT(key_map_set(&map, (uint64_t)i << 32, i + 1));
    ASSERT(key_map_set(&map, 0, 7) && map.count == 1000);
    for (int32_t i = 0; i < 1000; i++)
        ASSERT(key_map_get(&map, (uint64_t)i << 32) == (i ? i + 1 : 7) && key_map_get(&map, (uint64_t)i * 2 + 1) == 0);
    key_map_free(&map);
}

// Noise, zeros, runs of every length, and odds that halve from byte to byte, which ask for the longest codes.
TEST_EACH(zlib_reads_what_is_quickly_deflated, 4) {
    enum { SIZE = 100001 };
    static uint8_t bytes[SIZE], unpacked[SIZE];
    static const int32_t sizes[] = {1, 7, 8, 9, 17, 32768, 32769, SIZE}, packed_percent[] = {102, 2, 25, 28};
    TestRandom random = {5};
    for (int32_t at = 0, run = 0; at < SIZE; at++, run--) {
        uint32_t bits = test_random_bits(&random);
        const uint32_t kinds[] = {bits, 0, run > 0 ? bytes[at - 1] : bits, (uint32_t)__builtin_ctz(bits | 1U << 31)};
        bytes[at] = (uint8_t)kinds[_i];
        run = run > 0 ? run : test_random_int(&random, 1, 600);
    }
    for (int32_t i = 0; i < COUNT_OF(sizes); i++) {
        ByteWriter out = {0};
        uLongf size = SIZE;
        put_quickly_deflated(&out, bytes, sizes[i]);
        ck_assert_int_eq(uncompress(unpacked, &size, out.bytes.items, (uLong)out.bytes.count), Z_OK);
        ASSERT(size == (uLongf)sizes[i] && memcmp(bytes, unpacked, size) == 0);
        ASSERT_THAT(sizes[i] < SIZE || out.bytes.count < SIZE / 100 * packed_percent[_i], "%d", out.bytes.count);
        byte_writer_free(&out);
    }
}
