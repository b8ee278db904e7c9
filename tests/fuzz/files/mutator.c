// Inputs are real files. Each mutation unpacks one, changes it, and packs it again with right checksums.
#include "tests/fuzz/files/mutator.h"

#include "core/replay/container.h"
#include "core/replay/version.h"

enum { CHUNK_LIMIT = 64, RECORD_LIMIT = 256, UNPACKED_SIZE_LIMIT = 256 << 10 };

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t size_limit, unsigned seed);

static bool one_in(TestRandom *random, int32_t count) {
    return test_random_int(random, 1, count) == 1;
}

float awkward_float(TestRandom *random, float usual) {
    static const float sizes[] = {0,    1e-45f, 1e-30f, 1e-12f, 1e-7f, 1e-4f, 0.5f,  1,       3.14159f, 1e3f,
                                  1e5f, 1e6f,   1e9f,   1e11f,  1e15f, 1e20f, 1e30f, FLT_MAX, INFINITY, NAN};
    if (one_in(random, 4))
        return one_in(random, 2) ? usual * test_random_float(random, 0.99f, 1.01f)
                                 : usual + test_random_float(random, -2, 2);
    float size = sizes[test_random_int(random, 0, COUNT_OF(sizes) - 1)];
    return one_in(random, 3) ? -size : size;
}

int32_t awkward_int(TestRandom *random, int32_t usual) {
    static const int32_t values[] = {INT32_MIN, -2, 63, 64, 127, 255, 256, 65535, 1 << 24, INT32_MAX - 1, INT32_MAX};
    switch (test_random_int(random, 0, 3)) {
    case 0: return values[test_random_int(random, 0, COUNT_OF(values) - 1)];
    case 1: return (int32_t)((uint32_t)usual + (uint32_t)test_random_int(random, -3, 3));
    case 2: return (int32_t)((uint32_t)usual ^ 1U << test_random_int(random, 0, 31));
    default: return test_random_int(random, -1, 12);
    }
}

void mutate_in_place(TestRandom *random, uint8_t *bytes, int32_t size) {
    if (size < 4)
        return;
    int32_t at = test_random_int(random, 0, size - 4);
    if (one_in(random, 3)) {
        size_t window = (size_t)min_int(size - at, 16);
        LLVMFuzzerMutate(bytes + at, window, window);
        return;
    }
    Value value;
    at -= size % 4 == 0 ? at % 4 : 0;
    memcpy(&value, bytes + at, 4);
    if (one_in(random, 2))
        value.f = awkward_float(random, value.f);
    else if (one_in(random, 2))
        value.i = awkward_int(random, value.i);
    else
        memcpy(&value, bytes + at % 4 + 4 * test_random_int(random, 0, (size - at % 4) / 4 - 1), 4);
    memcpy(bytes + at, &value, 4);
}

// Drops, repeats or swaps items. There is room for one more.
static void shuffle(TestRandom *random, void *items, size_t item_size, int32_t *count) {
    uint8_t *a = (uint8_t *)items + item_size * (size_t)test_random_int(random, 0, *count - 1);
    uint8_t *b = (uint8_t *)items + item_size * (size_t)test_random_int(random, 0, *count - 1);
    uint8_t *end = (uint8_t *)items + item_size * (size_t)*count, spare[64];
    memcpy(spare, b, item_size);
    int32_t change = test_random_int(random, -1, 1);
    if (change < 0)
        memmove(a, a + item_size, (size_t)(end - a) - item_size);
    else if (change > 0)
        memmove(a + item_size, a, (size_t)(end - a));
    else
        memmove(b, a, item_size);
    if (change >= 0)
        memcpy(a, spare, item_size);
    *count += change;
}

typedef struct {
    uint64_t type, world;
    ByteReader content;
} Record;

static bool mutate_records(TestRandom *random, ByteWriter *content) {
    Record records[RECORD_LIMIT + 1];
    int32_t count = 0;
    for (ByteReader in = written_bytes(content); bytes_left(&in) > 0 && count < RECORD_LIMIT;) {
        uint64_t type = take_varint(&in), world = take_varint(&in), size = take_varint(&in);
        const uint8_t *bytes = take_bytes(&in, size);
        if (bytes)
            records[count++] = (Record){type, world, byte_reader(bytes, size)};
    }
    if (count == 0)
        return false;
    Record *record = &records[test_random_int(random, 0, count - 1)];
    int32_t size = (int32_t)bytes_left(&record->content);
    switch (test_random_int(random, 0, 11)) {
    case 0: record->type = (uint64_t)test_random_int(random, 0, 9); break;
    case 1: record->world = (uint64_t)test_random_int(random, 0, 3); break;
    case 2: record->content.end -= test_random_int(random, 0, min_int(size, 12)); break;
    case 3:
    case 4: shuffle(random, records, sizeof *records, &count); break;
    default: mutate_in_place(random, (uint8_t *)record->content.next, min_int(size, 256));
    }
    ByteWriter out = {0};
    for (int32_t i = 0; i < count; i++) {
        put_varint(&out, records[i].type);
        put_varint(&out, records[i].world);
        put_varint(&out, bytes_left(&records[i].content));
        put_bytes(&out, records[i].content.next, bytes_left(&records[i].content));
    }
    byte_writer_free(content);
    *content = out;
    return true;
}

static void mutate_content(TestRandom *random, uint32_t type, ByteWriter *content) {
    if ((type == CHUNK_RECORDS && one_in(random, 2) && mutate_records(random, content)) ||
        (!one_in(random, 8) && mutate_state(random, content)))
        return;
    size_t size = (size_t)content->bytes.count, room = 64;
    if (size > 0 && !one_in(random, 6))
        mutate_in_place(random, content->bytes.items, content->bytes.count);
    else if (put_room(content, room))
        content->bytes.count = (int32_t)LLVMFuzzerMutate(content->bytes.items, size, size + room);
}

static void mutate_chunk_header(TestRandom *random, Chunk *chunk) {
    static const ChunkType types[] = {CHUNK_GEOMETRY, CHUNK_STATE, CHUNK_KEYFRAME, CHUNK_TRACK,
                                      CHUNK_RECORDS,  CHUNK_TAPE,  CHUNK_END};
    int32_t shift = 32 * test_random_int(random, 0, 1), half = (int32_t)(chunk->key >> shift);
    if (one_in(random, 3))
        chunk->type = types[test_random_int(random, 0, COUNT_OF(types) - 1)];
    else
        chunk->key ^= (uint64_t)(uint32_t)(half ^ awkward_int(random, half)) << shift;
}

// Larger chunks are picked more often.
static int32_t pick_chunk(TestRandom *random, const Chunk *chunks, int32_t count) {
    int32_t picked = 0;
    float total = 0;
    for (int32_t i = 0; i < count; i++) {
        float weight = sqrtf((float)chunks[i].size + 1);
        total += weight;
        picked = test_random_float(random, 0, total) < weight ? i : picked;
    }
    return picked;
}

static bool mutate_file(TestRandom *random, const Container *file, ContainerKind kind, ByteWriter *out) {
    Chunk chunks[CHUNK_LIMIT + 1];
    int32_t count = min_int(file->chunks.count, CHUNK_LIMIT), choice = test_random_int(random, 0, 31);
    if (count == 0)
        return false;
    memcpy(chunks, file->chunks.items, (size_t)count * sizeof *chunks);
    int32_t changed = choice < 2 ? -1 : choice < 5 ? count - 1 : pick_chunk(random, chunks, count);
    bool is_other_version = (file->simulation_version != SIMULATION_VERSION) != (choice == 0);
    if (choice == 1)
        shuffle(random, chunks, sizeof *chunks, &count);
    else if (choice >= 2 && choice < 5)
        chunks[changed].key = test_random_bits(random); // see script_seed_of
    else if (choice == 5)
        mutate_chunk_header(random, &chunks[changed]);

    Trouble trouble = {0};
    ByteWriter content = {0};
    container_put_header(out, kind, SIMULATION_VERSION + is_other_version);
    for (int32_t i = 0; i < count; i++) {
        const Chunk *chunk = &chunks[i];
        if (i != changed || chunk->size > UNPACKED_SIZE_LIMIT || !container_unpack(file, chunk, &content, &trouble)) {
            put_bytes(out, file->bytes + chunk->offset, CHUNK_HEADER_SIZE + (size_t)chunk->packed_size);
            continue;
        }
        for (int32_t times = choice > 5 ? test_random_int(random, 1, 2) : 0; times > 0; times--)
            mutate_content(random, chunk->type, &content);
        container_put_chunk(out, chunk->type, chunk->key, &content, &trouble);
    }
    byte_writer_free(&content);
    return !out->has_failed;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t size_limit, unsigned seed) {
    TestRandom random = {seed};
    ContainerKind kind = size > CONTAINER_HEADER_SIZE && bytes[12] == 'L' ? CONTAINER_LOG : CONTAINER_WORLD;
    Container file;
    // Now and then the checksums themselves are put to the test.
    if (one_in(&random, 100) || !container_open_bytes(&file, bytes, size, kind, &(Trouble){0}))
        return LLVMFuzzerMutate(bytes, size, size_limit);
    ByteWriter out = {0};
    if (mutate_file(&random, &file, kind, &out) && (size_t)out.bytes.count <= size_limit)
        memcpy(bytes, out.bytes.items, size = (size_t)out.bytes.count);
    byte_writer_free(&out);
    container_free(&file);
    return size;
}
