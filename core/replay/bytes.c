#include "core/replay/bytes.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <assert.h>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied to files as they lie in memory");

uint8_t *put_room(ByteWriter *writer, size_t size) {
    ByteArray *bytes = &writer->bytes;
    // The spare byte makes an empty request return a pointer too.
    if (writer->has_failed || size >= INT32_MAX || !ARRAY_RESERVE(bytes, (int64_t)bytes->count + (int64_t)size + 1)) {
        writer->has_failed = true;
        return NULL;
    }
    bytes->count += (int32_t)size;
    return bytes->items + bytes->count - size;
}

void put_bytes(ByteWriter *writer, const void *bytes, size_t size) {
    uint8_t *room = put_room(writer, size);
    if (room && size > 0)
        memcpy(room, bytes, size);
}

void put_u8(ByteWriter *writer, uint8_t value) {
    put_bytes(writer, &value, sizeof value);
}

void put_u32(ByteWriter *writer, uint32_t value) {
    put_bytes(writer, &value, sizeof value);
}

void put_u64(ByteWriter *writer, uint64_t value) {
    put_bytes(writer, &value, sizeof value);
}

void put_float(ByteWriter *writer, float value) {
    put_bytes(writer, &value, sizeof value);
}

void put_double(ByteWriter *writer, double value) {
    put_bytes(writer, &value, sizeof value);
}

void put_varint(ByteWriter *writer, uint64_t value) {
    uint8_t bytes[VARINT_SIZE_LIMIT];
    put_bytes(writer, bytes, (size_t)(store_varint(bytes, value) - bytes));
}

void put_signed(ByteWriter *writer, int64_t value) {
    put_varint(writer, zigzag(value));
}

void put_string(ByteWriter *writer, StringView string) {
    put_varint(writer, (uint64_t)string.length);
    put_bytes(writer, string.bytes, (size_t)string.length);
    put_u8(writer, 0);
}

int32_t put_block_begin(ByteWriter *writer) {
    put_u32(writer, 0);
    return writer->bytes.count;
}

void put_block_end(ByteWriter *writer, int32_t begin) {
    uint32_t size = (uint32_t)(writer->bytes.count - begin);
    if (!writer->has_failed)
        memcpy(writer->bytes.items + begin - sizeof size, &size, sizeof size);
}

void put_rest(ByteWriter *writer, ByteReader bytes) {
    writer->has_failed |= bytes.has_failed;
    put_bytes(writer, bytes.next, bytes_left(&bytes));
}

void put_block(ByteWriter *writer, ByteReader bytes) {
    put_u32(writer, (uint32_t)bytes_left(&bytes));
    put_rest(writer, bytes);
}

void byte_writer_clear(ByteWriter *writer) {
    writer->bytes.count = 0;
    writer->has_failed = false;
}

void byte_writer_free(ByteWriter *writer) {
    ARRAY_FREE(&writer->bytes);
    writer->has_failed = false;
}

ByteReader byte_reader(const void *bytes, size_t size) {
    const uint8_t *start = bytes ? bytes : (const uint8_t *)"";
    return (ByteReader){start, start + size, false};
}

static void fail(ByteReader *reader) {
    reader->next = reader->end;
    reader->has_failed = true;
}

const uint8_t *take_bytes(ByteReader *reader, uint64_t size) {
    if (reader->has_failed || size > bytes_left(reader)) {
        fail(reader);
        return NULL;
    }
    reader->next += size;
    return reader->next - size;
}

static void take_into(ByteReader *reader, void *value, size_t size) {
    const uint8_t *bytes = take_bytes(reader, size);
    if (bytes)
        memcpy(value, bytes, size);
}

uint8_t take_u8(ByteReader *reader) {
    if (reader->next < reader->end)
        return *reader->next++;
    fail(reader);
    return 0;
}

uint32_t take_u32(ByteReader *reader) {
    uint32_t value = 0;
    take_into(reader, &value, sizeof value);
    return value;
}

uint64_t take_u64(ByteReader *reader) {
    uint64_t value = 0;
    take_into(reader, &value, sizeof value);
    return value;
}

float take_float(ByteReader *reader) {
    float value = 0;
    take_into(reader, &value, sizeof value);
    return value;
}

double take_double(ByteReader *reader) {
    double value = 0;
    take_into(reader, &value, sizeof value);
    return value;
}

uint64_t take_varint(ByteReader *reader) {
    uint64_t value = 0;
    for (int32_t shift = 0; shift < 64; shift += 7) {
        uint8_t byte = take_u8(reader);
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    fail(reader);
    return 0;
}

int64_t take_signed(ByteReader *reader) {
    uint64_t value = take_varint(reader);
    return (int64_t)(value >> 1) ^ -(int64_t)(value & 1);
}

int32_t take_count(ByteReader *reader, int32_t limit) {
    uint64_t value = take_varint(reader);
    if (limit >= 0 && value <= (uint64_t)limit)
        return (int32_t)value;
    fail(reader);
    return 0;
}

StringView take_string(ByteReader *reader) {
    int32_t length = take_count(reader, INT32_MAX - 1);
    const uint8_t *bytes = take_bytes(reader, (uint64_t)length + 1);
    if (bytes && bytes[length] == 0)
        return (StringView){(const char *)bytes, length};
    fail(reader);
    return string_view("");
}

ByteReader take_block(ByteReader *reader) {
    uint32_t size = take_u32(reader);
    const uint8_t *bytes = take_bytes(reader, size);
    ByteReader block = byte_reader(bytes, bytes ? size : 0);
    block.has_failed = !bytes;
    return block;
}

uint64_t bytes_hash(const void *bytes, size_t size) {
    return XXH3_64bits(bytes ? bytes : "", size);
}
