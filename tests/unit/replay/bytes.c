#include "core/replay/bytes.h"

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
