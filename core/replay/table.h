// Arrays of structs as tables of named columns. One description of a struct's fields serves for writing, hashing and
// checked reading. A reader skips columns that it does not know, and leaves fields without a column as they were.
#pragma once

#include "core/base/bounds.h"
#include "core/base/trouble.h"
#include "core/replay/bytes.h"

// The numbers are stored in files.
typedef enum { CELL_BYTE = 1, CELL_INT = 2, CELL_FLOAT = 3, CELL_LONG = 4, CELL_DOUBLE = 5 } CellType;

// Bits, so that a set of them picks columns.
typedef enum {
    ROLE_STATE = 1,   // what the world is: saved and hashed
    ROLE_LABEL = 2,   // saved, but it reaches no step's result and is not hashed
    ROLE_CACHE = 4,   // saved apart and hashed; another simulation version does without it
    ROLE_OMITTED = 8, // derived, or saved in another form
} FieldRole;

typedef enum { IDS_OF_BODIES, IDS_OF_SHAPES, IDS_OF_JOINTS, IDS_OF_WHEELS, ID_KIND_COUNT } IdKind;

typedef enum {
    CHECK_RANGE, // every cell lies from `low` to `high`
    CHECK_UNIT,  // the cells together have length 1
    CHECK_ID,    // NO_ID, or below the count of the objects of kind `ids`
} FieldCheck;

typedef struct {
    const char *name; // as files spell it, for good, whatever the member comes to be called
    size_t offset, size;
    CellType type;
    FieldRole role;
    FieldCheck check;
    IdKind ids;
    double low, high;
    bool is_optional; // left out while it is zero in every row, so that a world that does not use it keeps its hash
} Field;

typedef struct {
    const char *name;
    size_t row_size;
    const Field *fields;
    int32_t field_count;
} Schema;

// clang-format off
#define CELL_TYPE_OF(value) _Generic((value), \
    bool: CELL_BYTE, uint8_t: CELL_BYTE, bool *: CELL_BYTE, \
    int32_t: CELL_INT, uint32_t: CELL_INT, int32_t *: CELL_INT, uint32_t *: CELL_INT, \
    float: CELL_FLOAT, float *: CELL_FLOAT, Vec3: CELL_FLOAT, Vec3 *: CELL_FLOAT, Quat: CELL_FLOAT, Bounds: CELL_FLOAT, \
    int64_t: CELL_LONG, double: CELL_DOUBLE)
// clang-format on

// These describe members of the struct that the macro ROW names at the place of use. The last argument is a check.
#define FIELD_PLACE(member) .offset = offsetof(ROW, member), .size = sizeof(((ROW *)NULL)->member)
#define FIELD(field_role, column, member, ...)                                                                         \
    {                                                                                                                  \
        .name = (column), FIELD_PLACE(member), .type = CELL_TYPE_OF(((ROW *)NULL)->member), .role = (field_role),      \
        __VA_ARGS__                                                                                                    \
    }
#define STATE(column, member, ...) FIELD(ROLE_STATE, column, member, __VA_ARGS__)
#define OPTIONAL_STATE(column, member, ...) FIELD(ROLE_STATE, column, member, .is_optional = true, __VA_ARGS__)
#define LABEL(column, member, ...) FIELD(ROLE_LABEL, column, member, __VA_ARGS__)
#define CACHE(column, member, ...) FIELD(ROLE_CACHE, column, member, __VA_ARGS__)
#define OMITTED(member)                                                                                                \
    { .name = #member, FIELD_PLACE(member), .role = ROLE_OMITTED }

#define WITHIN(from, to) .check = CHECK_RANGE, .low = (from), .high = (to)
#define FLAG WITHIN(0, 1)
#define ANY_INT WITHIN(INT32_MIN, INT32_MAX)
#define ARGUMENT WITHIN(-1e9, 1e9) // as the commands allow
#define AMOUNT WITHIN(0, 1e9)
#define FINITE WITHIN(-(double)FLT_MAX, (double)FLT_MAX) // what the solver works out has no tighter limit
#define UP_TO(limit) WITHIN(-(double)(limit), (double)(limit))
#define UNIT .check = CHECK_UNIT
#define ID_OF(kind) .check = CHECK_ID, .ids = IDS_OF_##kind

#define SCHEMA(table, field_list)                                                                                      \
    { (table), sizeof(ROW), (field_list), COUNT_OF(field_list) }

// Where each row lies. A NULL row is not in use: it is written as zeros, and skipped when read.
typedef ARRAY(void *) RowList;

// A section is a name and a block. This one holds the columns that have one of `roles`.
void table_write(ByteWriter *out, const Schema *schema, unsigned roles, const RowList *rows);

// The block of the first section of that name. If there is none it is empty, and has not failed.
ByteReader section_find(ByteReader sections, const char *name);
int32_t section_begin(ByteWriter *out, const char *name);

// 0 if there is no such table, or -1 if it is cut short. The count is only a claim.
int32_t table_row_count(ByteReader sections, const Schema *schema);
// Fills and checks the fields that have one of `roles`. `id_counts` is indexed by IdKind.
bool table_read(ByteReader sections, const Schema *schema, unsigned roles, const RowList *rows,
                const int32_t *id_counts, Trouble *trouble);
