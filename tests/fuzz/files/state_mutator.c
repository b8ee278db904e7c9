// A cell's bytes lie far apart in a table, so changing bytes at random would hardly ever give a telling value.
#include "core/replay/table.h"
#include "tests/fuzz/files/mutator.h"

enum { COLUMN_LIMIT = 128 };

typedef struct {
    uint8_t *name, *planes;
    CellType type;
    int32_t width;
} Column;

typedef struct {
    Column columns[COLUMN_LIMIT];
    int32_t column_count, row_count;
} Table;

static bool pick_state(TestRandom *random, const ByteWriter *content, ByteReader *state) {
    static const char mark[] = "\7logical";
    int32_t found = 0;
    for (ByteReader in = written_bytes(content); bytes_left(&in) > sizeof mark; in.next++) {
        in.next = memchr(in.next, mark[0], bytes_left(&in) - sizeof mark);
        if (!in.next)
            break;
        if (memcmp(in.next, mark, sizeof mark) == 0 && test_random_int(random, 0, found++) == 0)
            *state = in;
    }
    return found > 0;
}

// Larger sections are picked more often.
static ByteReader pick_section(TestRandom *random, ByteReader sections, bool *is_table) {
    ByteReader picked = byte_reader(NULL, 0);
    for (float total = 0; bytes_left(&sections) > 0;) {
        const char *name = take_string(&sections).bytes;
        ByteReader block = take_block(&sections);
        float weight = sqrtf((float)bytes_left(&block));
        total += weight;
        if (test_random_float(random, 0, total) >= weight)
            continue;
        picked = block;
        *is_table = strcmp(name, "geometry") != 0 && strcmp(name, "names") != 0 && strcmp(name, "patch_counts") != 0;
    }
    return picked;
}

static void list_columns(ByteReader in, Table *table) {
    table->row_count = take_count(&in, INT16_MAX);
    while (table->row_count > 0 && table->column_count < COLUMN_LIMIT) {
        Column column = {.name = (uint8_t *)take_string(&in).bytes};
        column.type = take_u8(&in);
        column.width = take_count(&in, INT16_MAX);
        column.planes = (uint8_t *)take_bytes(&in, (uint64_t)column.width * (uint64_t)table->row_count);
        if (!column.planes || column.width == 0)
            return;
        table->columns[table->column_count++] = column;
    }
}

// One that is in use, if a few tries find one.
static int32_t pick_row(TestRandom *random, const Table *table) {
    int32_t row = 0;
    for (int32_t tries = 0; tries < 20; tries++) {
        row = test_random_int(random, 0, table->row_count - 1);
        if (table->columns[0].planes[row])
            break;
    }
    return row;
}

static void copy_value(const Table *table, const Column *column, int32_t from, int32_t to) {
    for (int32_t plane = 0; plane < column->width; plane++)
        column->planes[plane * table->row_count + to] = column->planes[plane * table->row_count + from];
}

static void mutate_cell(TestRandom *random, const Table *table, const Column *column, int32_t row) {
    int32_t size = column->type == CELL_BYTE ? 1 : column->type == CELL_INT || column->type == CELL_FLOAT ? 4 : 8;
    if (size > column->width)
        return;
    union {
        uint8_t bytes[8];
        int32_t i;
        float f;
        int64_t l;
        double d;
    } cell = {{0}};
    int32_t first = size * test_random_int(random, 0, column->width / size - 1);
    for (int32_t i = 0; i < size; i++)
        cell.bytes[i] = column->planes[(first + i) * table->row_count + row];
    switch (column->type) {
    case CELL_BYTE: cell.i = test_random_int(random, 0, 3) ? !cell.i : test_random_int(random, 0, 8); break;
    case CELL_FLOAT: cell.f = awkward_float(random, cell.f); break;
    case CELL_DOUBLE: cell.d = (double)awkward_float(random, 10); break;
    case CELL_LONG: cell.l = (int64_t)awkward_int(random, cell.i) * (1 << test_random_int(random, 0, 30)); break;
    default: cell.i = awkward_int(random, cell.i);
    }
    // Sometimes a whole vector gets the value.
    bool fills = test_random_int(random, 0, 5) == 0;
    for (int32_t i = fills ? 0 : first; i < (fills ? column->width : first + size); i++)
        column->planes[i * table->row_count + row] = cell.bytes[i % size];
}

bool mutate_state(TestRandom *random, ByteWriter *content) {
    ByteReader state = {0};
    if (!pick_state(random, content, &state))
        return false;
    ByteReader half = section_find(state, test_random_int(random, 0, 3) ? "logical" : "cache");
    bool is_table = false;
    ByteReader section = pick_section(random, half, &is_table);
    Table table = {0};
    if (is_table)
        list_columns(section, &table);
    if (table.column_count == 0) {
        mutate_in_place(random, (uint8_t *)section.next, (int32_t)bytes_left(&section));
        return true;
    }
    const Column *column = &table.columns[test_random_int(random, 0, table.column_count - 1)];
    int32_t row = pick_row(random, &table), other = pick_row(random, &table), choice = test_random_int(random, 0, 19);
    if (choice == 0 && column->name[0])
        column->name[0] ^= 0x20; // so that the column is missing
    else if (choice == 1)
        for (int32_t i = 0; i < table.column_count; i++)
            copy_value(&table, &table.columns[i], other, row);
    else if (choice < 5)
        copy_value(&table, column, other, row);
    else
        mutate_cell(random, &table, column, row);
    return true;
}
