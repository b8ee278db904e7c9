#include "core/replay/geometry_store.h"

enum { WORD_SIZE = 4, INLINE_WORD_LIMIT = 64 };
// Only a mesh that repeats one vertex or triangle packs this well, and built, it would take thousands of times its bytes.
enum { PACKING_RATIO_LIMIT = 32, UNQUESTIONED_SIZE = 64 << 20 };

static bool encode(GeometryWriter *writer, const Shape *shape, ByteWriter *out) {
    writer->words.count = 0;
    if (!shape_encode(shape, &writer->words))
        return false;
    if (!shape_data(shape))
        put_varint(out, (uint64_t)writer->words.count);
    put_bytes(out, writer->words.items, (size_t)writer->words.count * WORD_SIZE);
    return !out->has_failed;
}

static bool remember(GeometryWriter *writer, int32_t place) {
    const StoredGeometry *stored = &writer->stored.items[place - 1];
    return key_map_set(&writer->by_address, (uintptr_t)shape_data(&stored->shape), place) &&
           key_map_set(&writer->by_digest, stored->digest, place);
}

// Returns its place, or 0.
static int32_t store(GeometryWriter *writer, const Shape *shape, Trouble *trouble) {
    byte_writer_clear(&writer->content);
    if (!encode(writer, shape, &writer->content))
        return trouble_memory(trouble);
    uint64_t digest = bytes_hash(writer->content.bytes.items, (size_t)writer->content.bytes.count);
    if (writer->chunks && !key_map_get(&writer->by_digest, digest) &&
        !container_put_chunk(writer->chunks, CHUNK_GEOMETRY, digest, &writer->content, trouble))
        return 0;
    if (!ARRAY_PUSH(&writer->stored, (StoredGeometry){.shape = *shape, .digest = digest}))
        return trouble_memory(trouble);
    shape_retain(shape);
    return remember(writer, writer->stored.count) ? writer->stored.count : trouble_memory(trouble);
}

bool geometry_put(GeometryWriter *writer, ByteWriter *out, const Shape *shape, Trouble *trouble) {
    if (!shape_data(shape))
        return encode(writer, shape, out) || trouble_memory(trouble);
    int32_t place = key_map_get(&writer->by_address, (uintptr_t)shape_data(shape));
    if (!place)
        place = store(writer, shape, trouble);
    if (!place)
        return false;
    writer->stored.items[place - 1].is_in_use = true;
    put_varint(out, 0);
    put_u64(out, writer->stored.items[place - 1].digest);
    return true;
}

void geometry_writer_prune(GeometryWriter *writer) {
    int32_t count = writer->stored.count;
    key_map_free(&writer->by_address);
    key_map_free(&writer->by_digest);
    writer->stored.count = 0;
    for (int32_t i = 0; i < count; i++) {
        StoredGeometry stored = writer->stored.items[i];
        if (!stored.is_in_use) {
            shape_release(&stored.shape);
        } else {
            stored.is_in_use = false;
            ARRAY_PUSH_RESERVED(&writer->stored, stored);
            remember(writer, writer->stored.count); // without memory, it is merely written again
        }
    }
}

void geometry_writer_free(GeometryWriter *writer) {
    for (int32_t i = 0; i < writer->stored.count; i++)
        shape_release(&writer->stored.items[i].shape);
    ARRAY_FREE(&writer->stored);
    key_map_free(&writer->by_address);
    key_map_free(&writer->by_digest);
    ARRAY_FREE(&writer->words);
    byte_writer_free(&writer->content);
}

bool geometry_reader_open(GeometryReader *reader, const Container *container, Trouble *trouble) {
    *reader = (GeometryReader){.container = container};
    int64_t allowance = UNQUESTIONED_SIZE;
    for (int32_t i = 0; i < container->chunks.count; i++) {
        const Chunk *chunk = &container->chunks.items[i];
        if (chunk->type != CHUNK_GEOMETRY)
            continue;
        if (!key_map_set(&reader->chunks, chunk->key, i + 1))
            return trouble_memory(trouble);
        allowance += PACKING_RATIO_LIMIT * (int64_t)chunk->packed_size - chunk->size;
    }
    return allowance >= 0 || trouble_invalid(trouble, "geometry", "size");
}

static bool decode(GeometryReader *reader, const uint8_t *bytes, int32_t size, Shape *shape, Trouble *trouble) {
    if (!bytes || size == 0 || size % WORD_SIZE != 0)
        return trouble_invalid(trouble, "geometry", "size");
    if (!ARRAY_RESIZE(&reader->words, size / WORD_SIZE))
        return trouble_memory(trouble);
    memcpy(reader->words.items, bytes, (size_t)size);
    ShapeError error = shape_decode(shape, reader->words.items, reader->words.count);
    if (error == SHAPE_NO_MEMORY)
        return trouble_memory(trouble);
    return error == SHAPE_OK || trouble_invalid(trouble, "geometry", NULL);
}

// Returns its place, or 0.
static int32_t load(GeometryReader *reader, uint64_t digest, Trouble *trouble) {
    int32_t chunk = key_map_get(&reader->chunks, digest);
    if (!chunk)
        return trouble_invalid(trouble, "geometry", "digest");
    if (!ARRAY_RESERVE(&reader->loaded, reader->loaded.count + 1))
        return trouble_memory(trouble);
    Shape shape;
    if (!container_unpack(reader->container, &reader->container->chunks.items[chunk - 1], &reader->content, trouble) ||
        !decode(reader, reader->content.bytes.items, reader->content.bytes.count, &shape, trouble))
        return 0;
    ARRAY_PUSH_RESERVED(&reader->loaded, shape);
    return key_map_set(&reader->by_digest, digest, reader->loaded.count) ? reader->loaded.count
                                                                         : trouble_memory(trouble);
}

bool geometry_take(GeometryReader *reader, ByteReader *in, Shape *shape, Trouble *trouble) {
    int32_t size = take_count(in, INLINE_WORD_LIMIT) * WORD_SIZE;
    if (size > 0)
        return decode(reader, take_bytes(in, (uint64_t)size), size, shape, trouble);
    uint64_t digest = take_u64(in);
    int32_t place = key_map_get(&reader->by_digest, digest);
    if (!place)
        place = load(reader, digest, trouble);
    if (!place)
        return false;
    *shape = reader->loaded.items[place - 1];
    shape_retain(shape);
    return true;
}

void geometry_reader_free(GeometryReader *reader) {
    for (int32_t i = 0; i < reader->loaded.count; i++)
        shape_release(&reader->loaded.items[i]);
    ARRAY_FREE(&reader->loaded);
    key_map_free(&reader->chunks);
    key_map_free(&reader->by_digest);
    ARRAY_FREE(&reader->words);
    byte_writer_free(&reader->content);
}
