// A column is stored byte by byte: the first byte of every row, then the second of every row, and so on. Like bytes
// then lie together, which lets a quick compressor do well.
#include "core/replay/table.h"

#include <assert.h>

#include "core/dynamics/id_set.h"

enum {
    // Rows are turned in batches that stay in the processor's cache through all the columns.
    BATCH_ROWS = 64,
    FIELD_LIMIT = 96,
    ROW_SIZE_LIMIT = 4096,
    // Of sections in a list, and of columns in a table: millions of empty ones would take a minute to pass over.
    NAME_COUNT_LIMIT = 1000,
};

// A few products of such rotations still pass the checks on a joint's frames.
static const double UNIT_TOLERANCE = 1e-4;

static const uint8_t unused_row[ROW_SIZE_LIMIT];

int32_t section_begin(ByteWriter *out, const char *name) {
    put_string(out, string_view(name));
    return put_block_begin(out);
}

ByteReader section_find(ByteReader sections, const char *name) {
    for (int32_t count = 0; bytes_left(&sections) > 0; count++) {
        sections.has_failed |= count == NAME_COUNT_LIMIT;
        StringView found = take_string(&sections);
        ByteReader block = take_block(&sections);
        if (block.has_failed || strcmp(found.bytes, name) == 0)
            return block;
    }
    return sections;
}

// `planes` is where the first of these rows goes in the column's first plane.
static void spread_batch(uint8_t *planes, size_t plane_size, const Field *field, const uint8_t *const *rows,
                         int32_t count) {
    size_t at = field->offset, end = at + field->size;
    for (; at + 4 <= end; at += 4, planes += 4 * plane_size) {
        uint32_t words[BATCH_ROWS] = {0};
        uint8_t bytes[4][BATCH_ROWS];
        for (int32_t row = 0; row < count; row++)
            memcpy(&words[row], rows[row] + at, 4);
        for (size_t plane = 0; plane < 4; plane++) {
            for (int32_t row = 0; row < BATCH_ROWS; row++)
                bytes[plane][row] = (uint8_t)(words[row] >> 8 * plane);
            memcpy(planes + plane * plane_size, bytes[plane], (size_t)count);
        }
    }
    for (; at < end; at++, planes += plane_size)
        for (int32_t row = 0; row < count; row++)
            planes[row] = rows[row][at];
}

static bool is_zero_throughout(const Field *field, const RowList *rows) {
    for (int32_t row = 0; row < rows->count; row++)
        if (rows->items[row] && memcmp((const uint8_t *)rows->items[row] + field->offset, unused_row, field->size) != 0)
            return false;
    return true;
}

void table_write(ByteWriter *out, const Schema *schema, unsigned roles, const RowList *rows) {
    assert(schema->field_count <= FIELD_LIMIT && schema->row_size <= ROW_SIZE_LIMIT);
    if (rows->count == 0)
        return;
    int32_t section = section_begin(out, schema->name), column_starts[FIELD_LIMIT] = {0};
    put_varint(out, (uint64_t)rows->count);
    for (int32_t i = 0; i < schema->field_count; i++) {
        const Field *field = &schema->fields[i];
        if (!(field->role & roles) || (field->is_optional && is_zero_throughout(field, rows)))
            continue;
        put_string(out, string_view(field->name));
        put_u8(out, (uint8_t)field->type);
        put_varint(out, field->size);
        column_starts[i] = out->bytes.count;
        put_room(out, field->size * (size_t)rows->count);
    }
    put_block_end(out, section);
    for (int32_t first = 0; first < rows->count && !out->has_failed; first += BATCH_ROWS) {
        const uint8_t *batch[BATCH_ROWS];
        int32_t count = min_int(BATCH_ROWS, rows->count - first);
        for (int32_t row = 0; row < count; row++)
            batch[row] = rows->items[first + row] ? rows->items[first + row] : unused_row;
        for (int32_t i = 0; i < schema->field_count; i++)
            if (column_starts[i])
                spread_batch(out->bytes.items + column_starts[i] + first, (size_t)rows->count, &schema->fields[i],
                             batch, count);
    }
}

static int32_t take_row_count(ByteReader *table) {
    int32_t count = bytes_left(table) > 0 ? take_count(table, INT32_MAX) : 0;
    return table->has_failed ? -1 : count;
}

int32_t table_row_count(ByteReader sections, const Schema *schema) {
    ByteReader table = section_find(sections, schema->name);
    return take_row_count(&table);
}

static double take_cell(ByteReader *cells, CellType type) {
    if (type == CELL_BYTE)
        return take_u8(cells);
    if (type == CELL_INT)
        return (int32_t)take_u32(cells);
    if (type == CELL_FLOAT)
        return (double)take_float(cells);
    return type == CELL_LONG ? (double)(int64_t)take_u64(cells) : take_double(cells);
}

static bool passes_check(const Field *field, const uint8_t *value, const int32_t *id_counts) {
    double low = field->check == CHECK_ID ? NO_ID : field->low;
    double high = field->check == CHECK_ID ? id_counts[field->ids] - 1 : field->high;
    double length_squared = 0;
    for (ByteReader cells = byte_reader(value, field->size); bytes_left(&cells) > 0;) {
        double cell = take_cell(&cells, field->type);
        length_squared += cell * cell;
        if (field->check != CHECK_UNIT && !(cell >= low && cell <= high))
            return false;
    }
    return field->check != CHECK_UNIT || fabs(length_squared - 1) <= UNIT_TOLERANCE;
}

static bool read_column(const Field *field, const uint8_t *planes, const RowList *rows, const int32_t *id_counts) {
    for (int32_t row = 0; row < rows->count; row++) {
        if (!rows->items[row])
            continue;
        uint8_t *value = (uint8_t *)rows->items[row] + field->offset;
        for (size_t plane = 0; plane < field->size; plane++)
            value[plane] = planes[plane * (size_t)rows->count + (size_t)row];
        if (!passes_check(field, value, id_counts)) {
            // Not even a refused world may hold a bool that is neither true nor false.
            memset(value, 0, field->size);
            return false;
        }
    }
    return true;
}

static int32_t find_field(const Schema *schema, unsigned roles, const char *name) {
    for (int32_t i = 0; i < schema->field_count; i++)
        if ((schema->fields[i].role & roles) && strcmp(schema->fields[i].name, name) == 0)
            return i;
    return -1;
}

// A field without a column keeps the value that the row came with, which must be a fit one.
static bool check_absent_field(const Field *field, const RowList *rows, const int32_t *id_counts) {
    for (int32_t row = 0; row < rows->count; row++)
        if (rows->items[row] && !passes_check(field, (const uint8_t *)rows->items[row] + field->offset, id_counts))
            return false;
    return true;
}

bool table_read(ByteReader sections, const Schema *schema, unsigned roles, const RowList *rows,
                const int32_t *id_counts, Trouble *trouble) {
    ByteReader table = section_find(sections, schema->name);
    int32_t row_count = take_row_count(&table);
    if (row_count != rows->count)
        return trouble_invalid(trouble, schema->name, "row count");
    bool is_present[FIELD_LIMIT] = {false};
    for (int32_t count = 0; bytes_left(&table) > 0; count++) {
        int32_t index = find_field(schema, roles, take_string(&table).bytes);
        CellType type = take_u8(&table);
        size_t size = (size_t)take_count(&table, INT32_MAX);
        const uint8_t *planes = take_bytes(&table, (uint64_t)size * (uint64_t)row_count);
        if (!planes || count == NAME_COUNT_LIMIT)
            return trouble_invalid(trouble, schema->name, "column size");
        if (index < 0)
            continue;
        const Field *field = &schema->fields[index];
        if (type != field->type || size != field->size || !read_column(field, planes, rows, id_counts))
            return trouble_invalid(trouble, schema->name, field->name);
        is_present[index] = true;
    }
    for (int32_t i = 0; i < schema->field_count; i++)
        if ((schema->fields[i].role & roles) && !is_present[i] &&
            !check_absent_field(&schema->fields[i], rows, id_counts))
            return trouble_invalid(trouble, schema->name, schema->fields[i].name);
    return true;
}
