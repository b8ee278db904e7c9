// Numbers and strings as little-endian bytes. A writer that runs out of memory, or a reader that runs out of bytes,
// sets `has_failed` and goes on harmlessly, so a caller checks once at the end.
#pragma once

#include "core/base/array.h"
#include "core/base/value.h"

typedef struct {
    ByteArray bytes;
    bool has_failed;
} ByteWriter;

typedef struct {
    const uint8_t *next, *end;
    bool has_failed;
} ByteReader;

enum { VARINT_SIZE_LIMIT = 10 };

// Appends `size` uninitialised bytes and returns them, or NULL.
uint8_t *put_room(ByteWriter *writer, size_t size);
void put_bytes(ByteWriter *writer, const void *bytes, size_t size);
void put_u8(ByteWriter *writer, uint8_t value);
void put_u32(ByteWriter *writer, uint32_t value);
void put_u64(ByteWriter *writer, uint64_t value);
void put_float(ByteWriter *writer, float value);
void put_double(ByteWriter *writer, double value);
// Seven bits a byte, lowest first (LEB128).
void put_varint(ByteWriter *writer, uint64_t value);
// 0, -1, 1, -2... as the varints 0, 1, 2, 3...
void put_signed(ByteWriter *writer, int64_t value);
// The length, the bytes and a NUL, so that a reader can lend the string out where it lies.
void put_string(ByteWriter *writer, StringView string);
// A block is its size and then its bytes, so that a reader can skip what it does not know.
int32_t put_block_begin(ByteWriter *writer);
void put_block_end(ByteWriter *writer, int32_t begin);
// These two take what is left of a reader, and fail if it has.
void put_rest(ByteWriter *writer, ByteReader bytes);
void put_block(ByteWriter *writer, ByteReader bytes);
// Empties the writer, keeping its memory.
void byte_writer_clear(ByteWriter *writer);
void byte_writer_free(ByteWriter *writer);

ByteReader byte_reader(const void *bytes, size_t size);
// The next `size` bytes, or NULL.
const uint8_t *take_bytes(ByteReader *reader, uint64_t size);
uint8_t take_u8(ByteReader *reader);
uint32_t take_u32(ByteReader *reader);
uint64_t take_u64(ByteReader *reader);
float take_float(ByteReader *reader);
double take_double(ByteReader *reader);
uint64_t take_varint(ByteReader *reader);
int64_t take_signed(ByteReader *reader);
// A varint that fails the reader if it is above `limit`.
int32_t take_count(ByteReader *reader, int32_t limit);
StringView take_string(ByteReader *reader);
ByteReader take_block(ByteReader *reader);

static inline size_t bytes_left(const ByteReader *reader) {
    return (size_t)(reader->end - reader->next);
}

// Reads back what a writer holds, and has failed if the writer has.
static inline ByteReader written_bytes(const ByteWriter *writer) {
    ByteReader reader = byte_reader(writer->bytes.items, (size_t)writer->bytes.count);
    reader.has_failed = writer->has_failed;
    return reader;
}

static inline uint64_t zigzag(int64_t value) {
    return ((uint64_t)value << 1) ^ (value < 0 ? UINT64_MAX : 0);
}

// For loops that made room beforehand. Returns the byte after the varint.
static inline uint8_t *store_varint(uint8_t *to, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        *to++ = (uint8_t)(value | 0x80);
    *to++ = (uint8_t)value;
    return to;
}

// XXH3, 64 bits, seed 0: the checksum of chunks and the hash of worlds.
uint64_t bytes_hash(const void *bytes, size_t size);
