#include "core/replay/container.h"

#include <errno.h>
#include <stdio.h>
#define ZLIB_CONST
#include <zlib.h>

#include "core/os/file.h"
#include "core/replay/version.h"

// The high first byte and the line feed show up a transfer that treated the file as text.
static const uint8_t MAGIC[8] = {0x89, 'T', 'U', 'M', 'B', 'L', 'E', '\n'};

enum {
    CHECK_SIZE = 4,
    DEFLATE_RATIO_LIMIT = 1032, // the most that deflate can achieve, so a larger claim is false
    // Past this size a search for repeats would stall the game. Only records, which repeat from step to step, are
    // still worth it.
    THOROUGH_PACKING_LIMIT = 64 << 10,
    USUAL_LEVEL = 4,
    USUAL_MEMORY_LEVEL = 8,
    FIRST_READ_SIZE = 64 << 10,
};

static void *zlib_allocate(void *context, unsigned count, unsigned size) {
    (void)context;
    return memory_allocate_items(count, size);
}

static void zlib_free(void *context, void *block) {
    (void)context;
    memory_free(block);
}

static bool header_check_holds(const uint8_t *header, size_t size) {
    ByteReader check = byte_reader(header + size - CHECK_SIZE, CHECK_SIZE);
    return take_u32(&check) == (uint32_t)bytes_hash(header, size - CHECK_SIZE);
}

static void put_header_check(ByteWriter *out, int32_t begin) {
    if (!out->has_failed)
        put_u32(out, (uint32_t)bytes_hash(out->bytes.items + begin, (size_t)(out->bytes.count - begin)));
}

void container_put_header(ByteWriter *out, ContainerKind kind, uint32_t simulation_version) {
    int32_t begin = out->bytes.count;
    put_bytes(out, MAGIC, sizeof MAGIC);
    put_u32(out, FORMAT_VERSION);
    put_u32(out, kind);
    put_u32(out, simulation_version);
    put_header_check(out, begin);
}

static bool put_packed(ByteWriter *out, const ByteArray *content, bool is_repetitive) {
    bool is_large = content->count > THOROUGH_PACKING_LIMIT;
    z_stream stream = {.zalloc = zlib_allocate, .zfree = zlib_free};
    if (deflateInit2(&stream, is_large ? Z_BEST_SPEED : USUAL_LEVEL, Z_DEFLATED, MAX_WBITS, USUAL_MEMORY_LEVEL,
                     is_large && !is_repetitive ? Z_RLE : Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    stream.next_in = byte_reader(content->items, (size_t)content->count).next; // zlib may refuse NULL even for no bytes
    stream.avail_in = (uInt)content->count;
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
    stream.next_out = put_room(out, stream.avail_out);
    bool is_packed = stream.next_out && deflate(&stream, Z_FINISH) == Z_STREAM_END;
    if (is_packed)
        out->bytes.count -= (int32_t)stream.avail_out;
    deflateEnd(&stream);
    return is_packed;
}

bool container_put_chunk(ByteWriter *out, uint32_t type, uint64_t key, const ByteWriter *content, Trouble *trouble) {
    if (content->bytes.count > CHUNK_SIZE_LIMIT)
        return trouble_set(trouble, TROUBLE_TOO_BIG, 0);
    int32_t begin = out->bytes.count;
    if (content->has_failed || !put_room(out, CHUNK_HEADER_SIZE) ||
        !put_packed(out, &content->bytes, type == CHUNK_RECORDS))
        return trouble_memory(trouble);
    int32_t end = out->bytes.count, packed_size = end - begin - CHUNK_HEADER_SIZE;
    out->bytes.count = begin;
    put_u32(out, type);
    put_u64(out, key);
    put_u32(out, (uint32_t)packed_size);
    put_u32(out, (uint32_t)content->bytes.count);
    put_u64(out, bytes_hash(out->bytes.items + begin + CHUNK_HEADER_SIZE, (size_t)packed_size));
    put_header_check(out, begin);
    out->bytes.count = end;
    return true;
}

static bool read_header(Container *container, ContainerKind kind, Trouble *trouble) {
    size_t compared = container->size < sizeof MAGIC ? container->size : sizeof MAGIC;
    if (memcmp(container->bytes, MAGIC, compared) != 0)
        return trouble_set(trouble, TROUBLE_FOREIGN, 0);
    if (container->size < CONTAINER_HEADER_SIZE)
        return trouble_set(trouble, TROUBLE_CUT, 0);
    ByteReader header = byte_reader(container->bytes + sizeof MAGIC, CONTAINER_HEADER_SIZE - sizeof MAGIC);
    container->format_version = take_u32(&header);
    uint32_t found_kind = take_u32(&header);
    container->simulation_version = take_u32(&header);
    if (container->format_version > FORMAT_VERSION)
        return trouble_set(trouble, TROUBLE_TOO_NEW, container->format_version);
    if (!header_check_holds(container->bytes, CONTAINER_HEADER_SIZE))
        return trouble_set(trouble, TROUBLE_CHECKSUM, 0);
    if (container->format_version == 0 ||
        (found_kind != kind && found_kind != CONTAINER_LOG && found_kind != CONTAINER_WORLD))
        return trouble_set(trouble, TROUBLE_FOREIGN, 0);
    return found_kind == kind || trouble_set(trouble, TROUBLE_OTHER_KIND, 0);
}

// The header has a check of its own, which tells a damaged size from a file that was cut off.
static bool read_chunk(const Container *container, size_t offset, Chunk *chunk, Trouble *ending) {
    ByteReader reader = byte_reader(container->bytes + offset, container->size - offset);
    if (bytes_left(&reader) < CHUNK_HEADER_SIZE)
        return trouble_set(ending, TROUBLE_CUT, (int64_t)offset);
    if (!header_check_holds(reader.next, CHUNK_HEADER_SIZE))
        return trouble_set(ending, TROUBLE_CHECKSUM, (int64_t)offset);
    chunk->offset = offset;
    chunk->type = take_u32(&reader);
    chunk->key = take_u64(&reader);
    uint32_t packed_size = take_u32(&reader), size = take_u32(&reader);
    uint64_t checksum = take_u64(&reader);
    take_u32(&reader);
    if (size > CHUNK_SIZE_LIMIT || packed_size > INT32_MAX)
        return trouble_set(ending, TROUBLE_TOO_BIG, 0);
    if (size > (uint64_t)packed_size * DEFLATE_RATIO_LIMIT)
        return trouble_invalid(ending, "chunk", "size");
    chunk->packed_size = (int32_t)packed_size;
    chunk->size = (int32_t)size;
    const uint8_t *packed = take_bytes(&reader, packed_size);
    if (!packed)
        return trouble_set(ending, TROUBLE_CUT, (int64_t)offset);
    return bytes_hash(packed, packed_size) == checksum || trouble_set(ending, TROUBLE_CHECKSUM, (int64_t)offset);
}

static bool list_chunks(Container *container, Trouble *trouble) {
    Chunk chunk = {0};
    size_t offset = CONTAINER_HEADER_SIZE;
    while (chunk.type != CHUNK_END && read_chunk(container, offset, &chunk, &container->ending)) {
        if (!ARRAY_PUSH(&container->chunks, chunk))
            return trouble_memory(trouble);
        offset += CHUNK_HEADER_SIZE + (size_t)chunk.packed_size;
    }
    return true;
}

// Reads on until the container holds `capacity` bytes or the file ends.
static bool read_up_to(Container *container, FILE *file, size_t capacity, Trouble *trouble) {
    uint8_t *bytes = capacity > container->size ? memory_resize(container->bytes, capacity) : NULL;
    if (!bytes)
        return trouble_memory(trouble);
    container->bytes = bytes;
    container->size += fread(bytes + container->size, 1, capacity - container->size, file);
    return !ferror(file) || trouble_set(trouble, TROUBLE_SYSTEM, errno);
}

bool container_open(Container *container, const char *path, ContainerKind kind, Trouble *trouble) {
    *container = (Container){0};
    FILE *file = file_open(path);
    if (!file)
        return trouble_set(trouble, TROUBLE_SYSTEM, errno);
    bool is_read = read_up_to(container, file, FIRST_READ_SIZE, trouble) && read_header(container, kind, trouble);
    while (is_read && !feof(file))
        is_read = read_up_to(container, file, container->size + container->size / 2, trouble);
    fclose(file);
    if (is_read && list_chunks(container, trouble))
        return true;
    container_free(container);
    return false;
}

bool container_open_bytes(Container *container, const void *bytes, size_t size, ContainerKind kind, Trouble *trouble) {
    *container = (Container){.bytes = memory_duplicate(bytes, size), .size = size};
    if (!container->bytes)
        return trouble_memory(trouble);
    if (read_header(container, kind, trouble) && list_chunks(container, trouble))
        return true;
    container_free(container);
    return false;
}

bool container_unpack(const Container *container, const Chunk *chunk, ByteWriter *content, Trouble *trouble) {
    byte_writer_clear(content);
    // zlib promises progress only while there is room, so even an empty chunk gets a spare byte.
    size_t room = (size_t)chunk->size + 1;
    z_stream stream = {.zalloc = zlib_allocate,
                       .zfree = zlib_free,
                       .next_in = container->bytes + chunk->offset + CHUNK_HEADER_SIZE,
                       .avail_in = (uInt)chunk->packed_size,
                       .next_out = put_room(content, room),
                       .avail_out = (uInt)room};
    if (!stream.next_out || inflateInit(&stream) != Z_OK)
        return trouble_memory(trouble);
    int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    content->bytes.count = chunk->size;
    if (status == Z_MEM_ERROR)
        return trouble_memory(trouble);
    return (status == Z_STREAM_END && stream.avail_out == 1 && stream.avail_in == 0) ||
           trouble_invalid(trouble, "chunk", "packing");
}

void container_free(Container *container) {
    memory_free(container->bytes);
    ARRAY_FREE(&container->chunks);
    *container = (Container){0};
}
