// Files whose checksums hold, and whose contents are impossible. tests/fuzz/ searches for more.
#include "core/replay/log_reader.h"
#include "core/replay/state.h"
#include "core/replay/table.h"
#include "core/replay/version.h"
#include "tests/unit/replay/logs.h"
#include "tests/unit/support/heap.h"

typedef struct {
    TestRandom random;
    int32_t chunks_to_skip;
} Vandal;

static bool vandalise(void *context, const Chunk *chunk, ByteWriter *content) {
    Vandal *vandal = context;
    if (chunk->size == 0 || vandal->chunks_to_skip-- != 0)
        return false;
    static const uint8_t bytes[] = {0, 1, 2, 3, 0x7F, 0x80, 0xFF};
    for (int32_t count = test_random_int(&vandal->random, 1, 3); count > 0; count--) {
        uint8_t *byte = &content->bytes.items[test_random_int(&vandal->random, 0, chunk->size - 1)];
        *byte = bytes[test_random_int(&vandal->random, 0, COUNT_OF(bytes) - 1)];
    }
    return true;
}

TEST_EACH(a_hostile_saved_world_is_refused_or_harmless, GOLDEN_CROWD) {
    int world = golden_scenes[_i].build(), refusals = 0, rounds = 120;
    golden_play(world, 0, 70);
    SavePhysicsWorld(world, scratch_path("world"));
    FreePhysicsWorld(world);
    expect_errors();
    Container container;
    ASSERT(container_open(&container, scratch_path("world"), CONTAINER_WORLD, &(Trouble){0}));
    int32_t state = container.chunks.count - 2;
    container_free(&container);
    Vandal vandal = {{(uint64_t)_i}, 0};
    for (int round = 0; round < rounds; round++) {
        vandal.chunks_to_skip = round % 5 ? state : test_random_int(&vandal.random, 0, state);
        uint32_t version = SIMULATION_VERSION + (round % 7 == 0);
        world = LoadPhysicsWorld(rewrite_file(scratch_path("world"), CONTAINER_WORLD, version, vandalise, &vandal));
        refusals += !world;
        if (!world) {
            ASSERT_CONTAINS(PhysicsError(), "is damaged: it has an impossible");
            continue;
        }
        golden_play(world, 63, 65);
        SavePhysicsWorld(world, scratch_path("again"));
        FreePhysicsWorld(world);
        world = LoadPhysicsWorld(scratch_path("again"));
        ASSERT_THAT(world, "%s", PhysicsError());
        FreePhysicsWorld(world);
    }
    ASSERT(refusals > rounds / 20 && refusals < rounds);
}

TEST(a_hostile_log_is_refused_or_harmless) {
    int world = golden_scenes[GOLDEN_PLANAR].build(), noticed = 0, rounds = 80;
    StartPhysicsRecording(world, scratch_path("log"));
    int snapshot = CreatePhysicsSnapshot(world);
    golden_play(world, 62, 70);
    RestorePhysicsSnapshot(world, snapshot);
    UpdatePhysics(world, 0.04f);
    FreePhysicsSnapshot(snapshot);
    FreePhysicsWorld(world);
    expect_errors();
    Vandal vandal = {{7}, 0};
    for (int round = 0; round < rounds; round++) {
        vandal.chunks_to_skip = test_random_int(&vandal.random, 3, 8);
        uint32_t version = SIMULATION_VERSION + (round % 3 == 0);
        int replay = OpenPhysicsReplay(rewrite_file(scratch_path("log"), CONTAINER_LOG, version, vandalise, &vandal));
        while (replay && StepPhysicsReplay(replay)) {
        }
        noticed += !replay || PhysicsReplayFrame(replay) < 10 || PhysicsReplayDivergence(replay) > 0;
        if (replay) {
            SeekPhysicsReplay(replay, 3);
            FreePhysicsReplay(replay);
        }
    }
    ASSERT(noticed > rounds / 20 && noticed < rounds);
}

// Cells are named, so that these cases outlive changes to the tables.
typedef struct {
    const char *table, *column;
    int scene;
    int32_t cell; // in every row
    double value;
    const char *refusal; // or NULL if the world must load and step
} Forgery;

static const Forgery forgeries[] = {
    {"bodies", "center", GOLDEN_PLANAR, 2, 1e-45, "structure (in world)"},
    {"bodies", "pose.position", GOLDEN_PLANAR, 2, 1, "structure (in world)"},
    {"bodies", "local_center", GOLDEN_PLANAR, 2, 1, "structure (in world)"},
    {"shapes", "offset.position", GOLDEN_PLANAR, 2, 1, "structure (in world)"},
    {"characters", "carried", GOLDEN_PLANAR, 2, 1e-12, "structure (in world)"},
    {"world", "layer_masks", GOLDEN_PLANAR, 3, 0, "structure (in world)"},
    {"world", "pixels_per_metre", GOLDEN_PLANAR, 0, 0, "pixels_per_metre (in world)"},
    {"world", "carried_time", GOLDEN_PLANAR, 0, -1, "carried_time (in world)"},
    {"world", "carried_time", GOLDEN_PLANAR, 0, 20, NULL},
    {"bodies", "serial", GOLDEN_PLANAR, 0, 7, NULL},
    {"shapes", "offset.rotation", GOLDEN_SOLIDS, 3, 1.004, "offset.rotation (in shapes)"},
    {"shapes", "next", GOLDEN_SOLIDS, 0, 0, "structure (in world)"},
    {"characters", "body", GOLDEN_SOLIDS, 0, -1, "structure (in world)"},
    {"particles", "ignored_body", GOLDEN_SOFTS, 0, 0, "structure (in world)"},
    {"joint_order", "id", GOLDEN_JOINTS, 0, 0, "structure (in world)"},
};

static bool forge(void *context, const Chunk *chunk, ByteWriter *content) {
    const Forgery *forgery = context;
    if (chunk->type != CHUNK_STATE)
        return false;
    for (const char *const *half = (const char *[]){"logical", "cache", NULL}; *half; half++) {
        ByteReader table = section_find(section_find(written_bytes(content), *half), forgery->table);
        for (size_t rows = take_varint(&table); bytes_left(&table) > 0;) {
            const char *name = take_string(&table).bytes;
            CellType type = take_u8(&table);
            uint8_t *planes = (uint8_t *)take_bytes(&table, take_varint(&table) * rows), cell[8];
            if (strcmp(name, forgery->column) != 0)
                continue;
            size_t size = type == CELL_DOUBLE ? 8 : type == CELL_BYTE ? 1 : 4;
            if (type == CELL_DOUBLE)
                memcpy(cell, &forgery->value, size);
            else if (type == CELL_FLOAT)
                memcpy(cell, &(float){(float)forgery->value}, size);
            else
                memcpy(cell, &(int32_t){(int32_t)forgery->value}, size);
            for (size_t i = 0; i < size; i++)
                memset(planes + ((size_t)forgery->cell * size + i) * rows, cell[i], rows);
            return true;
        }
    }
    test_fail(__FILE__, __LINE__, "there is no column %s in %s", forgery->column, forgery->table);
}

TEST_EACH(a_forged_cell_is_refused_or_does_no_harm, COUNT_OF(forgeries)) {
    Forgery forgery = forgeries[_i];
    int world = golden_scenes[forgery.scene].build();
    CreatePhysicsCharacter(world, 0, 1, 2);
    golden_play(world, 0, 30);
    SavePhysicsWorld(world, scratch_path("world"));
    FreePhysicsWorld(world);
    expect_errors();
    world = LoadPhysicsWorld(rewrite_file(scratch_path("world"), CONTAINER_WORLD, SIMULATION_VERSION, forge, &forgery));
    if (forgery.refusal) {
        ASSERT_CONTAINS(PhysicsError(), forgery.refusal);
        return;
    }
    ASSERT(GetPhysicsBody(world, 1) != GetPhysicsBody(world, 2));
    ck_assert_int_le(UpdatePhysics(world, 0.04f), 3);
    SavePhysicsWorld(world, scratch_path("world"));
    FreePhysicsWorld(world);
    FreePhysicsWorld(LoadPhysicsWorld(scratch_path("world")));
    ASSERT_NO_ERROR();
}

// A state whose only table claims so many rows, and is padded with zeros, which pack to next to nothing.
static bool claim_rows(void *context, const Chunk *chunk, ByteWriter *content) {
    enum { PADDING = 1 << 20 };
    if (chunk->type != CHUNK_STATE)
        return false;
    byte_writer_clear(content);
    int32_t logical = section_begin(content, "logical"), table = section_begin(content, "bodies");
    put_varint(content, *(const uint64_t *)context);
    memset(put_room(content, PADDING), 0, PADDING);
    put_block_end(content, table);
    put_block_end(content, logical);
    return true;
}

TEST(a_small_file_cannot_claim_a_large_table) {
    int world = CreatePhysicsWorld(0, 0, 0);
    SavePhysicsWorld(world, scratch_path("world"));
    FreePhysicsWorld(world);
    expect_errors();
    for (uint64_t rows = 100000; rows < 10000000000; rows *= 10) {
        const char *path = rewrite_file(scratch_path("world"), CONTAINER_WORLD, SIMULATION_VERSION, claim_rows, &rows);
        int64_t before = heap_bytes();
        heap_take_peak();
        ASSERT(!LoadPhysicsWorld(path));
        ASSERT_CONTAINS(PhysicsError(), "impossible row count (in bodies)");
        ck_assert_int_lt(heap_take_peak() - before, 2 << 20);
    }
}

TEST(time_that_a_state_carries_makes_one_step_at_most) {
    int world = CreatePhysicsWorld(0, 0, 0);
    PhysicsWorldStepRate(world, 10000, 64);
    SavePhysicsWorld(world, scratch_path("world"));
    FreePhysicsWorld(world);
    Forgery forgery = {"world", "carried_time", .value = 20};
    world = LoadPhysicsWorld(rewrite_file(scratch_path("world"), CONTAINER_WORLD, SIMULATION_VERSION, forge, &forgery));
    ck_assert_int_eq(UpdatePhysics(world, 0), 1);
    FreePhysicsWorld(world);
}

// Nothing reads the padding, so its pages are never touched.
TEST_EACH(the_largest_state_cannot_claim_more_than_a_gibibyte, 2) {
    static const struct {
        const char *table;
        uint64_t rows;
    } claims[] = {{"bodies", 3000000}, {"body_order", 100000000}};
    ByteWriter head = {0};
    int32_t logical = section_begin(&head, "logical"), table = section_begin(&head, claims[_i].table);
    put_varint(&head, claims[_i].rows);
    put_block_end(&head, table);
    put_block_end(&head, logical);
    put_string(&head, string_view("cache"));
    put_u32(&head, 0);
    uint8_t *state = memory_allocate(CHUNK_SIZE_LIMIT);
    memcpy(state, head.bytes.items, (size_t)head.bytes.count);
    Trouble trouble = {0};
    int64_t before = heap_bytes();
    heap_take_peak();
    ASSERT(!state_read(byte_reader(state, CHUNK_SIZE_LIMIT), NULL, true, &trouble));
    ck_assert_str_eq(trouble.field, "row count");
    ck_assert_int_lt(heap_take_peak() - before, 1 << 20);
    memory_free(state);
    byte_writer_free(&head);
}

// Each of these chunks is 8 MiB of zeros.
TEST(a_small_file_cannot_hold_huge_meshes) {
    ByteWriter file = {0}, zeros = {0}, chunk = {0};
    Trouble trouble = {0};
    memset(put_room(&zeros, 8 << 20), 0, 8 << 20);
    ASSERT(container_put_chunk(&chunk, CHUNK_GEOMETRY, 1, &zeros, &trouble));
    container_put_header(&file, CONTAINER_LOG, SIMULATION_VERSION);
    for (int count = 1; count <= 9; count++) {
        put_rest(&file, written_bytes(&chunk));
        Log log;
        ck_assert_int_eq(log_open_bytes(&log, file.bytes.items, (size_t)file.bytes.count, &trouble), count < 9);
        log_close(&log);
    }
    ck_assert_str_eq(trouble.part, "geometry");
    byte_writer_free(&file);
    byte_writer_free(&zeros);
    byte_writer_free(&chunk);
}
