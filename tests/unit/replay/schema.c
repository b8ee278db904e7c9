// Every member of every stored struct is in its schema, so none can be added without the format noticing.
#include "core/dynamics/character/character.h"
#include "core/dynamics/joints/joint.h"
#include "core/dynamics/joints/path.h"
#include "core/dynamics/soft/soft.h"
#include "core/dynamics/vehicle/vehicle.h"
#include "core/replay/world_tables.h"
#include "tests/unit/support/test.h"

// `mask` has 0 for each byte of padding, and 255 for the others.
static void assert_covers(const Schema *schema, const uint8_t *mask, size_t size) {
    ck_assert_uint_eq(schema->row_size, size);
    for (size_t at = 0; at < size; at++) {
        int32_t count = 0;
        for (int32_t i = 0; i < schema->field_count; i++)
            count += at >= schema->fields[i].offset && at < schema->fields[i].offset + schema->fields[i].size;
        ASSERT_THAT(count == 1 || (count == 0 && !mask[at]),
                    "byte %zu of a row of \"%s\" is in %d fields; describe each member once in core/replay/schema*.c",
                    at, schema->name, count);
    }
}

// Without the compiler's help, only a gap too wide to be padding shows.
static void guess_members(uint8_t *mask, const Schema *schema, size_t from) {
    memset(mask + from, 255, schema->row_size - from);
    for (const Field *field = schema->fields; field < schema->fields + schema->field_count; field++)
        for (size_t at = field->offset + field->size; at >= from && at % 8 && at < schema->row_size; at++)
            mask[at] = 0;
}

// gcc 12 loses its place after a large array of structs that have padding, such as a world's trees.
#if __has_builtin(__builtin_clear_padding)
#define FIND_MEMBERS(row, schema)                                                                                      \
    (memset(row, 255, sizeof *(row)), __builtin_clear_padding(row),                                                    \
     guess_members((uint8_t *)(row), &(schema), &(schema) == &world_schema ? offsetof(World, trees) : sizeof *(row)))
#else
#define FIND_MEMBERS(row, schema) guess_members((uint8_t *)(row), &(schema), 0)
#endif

#define ASSERT_DESCRIBES(schema, Row)                                                                                  \
    do {                                                                                                               \
        Row row;                                                                                                       \
        FIND_MEMBERS(&row, schema);                                                                                    \
        assert_covers(&(schema), (const uint8_t *)&row, sizeof row);                                                   \
    } while (0)

TEST(every_member_is_described_once) {
    ASSERT_DESCRIBES(world_schema, World);
    ASSERT_DESCRIBES(body_schema, Body);
    ASSERT_DESCRIBES(shape_schema, BodyShape);
    ASSERT_DESCRIBES(contact_schema, Contact);
    ASSERT_DESCRIBES(patch_schema, Patch);
    ASSERT_DESCRIBES(joint_schema, Joint);
    ASSERT_DESCRIBES(joint_detail_schema, JointDetail);
    ASSERT_DESCRIBES(path_knot_schema, PathKnot);
    ASSERT_DESCRIBES(vehicle_schema, Vehicle);
    ASSERT_DESCRIBES(wheel_schema, Wheel);
    ASSERT_DESCRIBES(character_schema, Character);
    ASSERT_DESCRIBES(ignored_pair_schema, IgnoredPair);
    ASSERT_DESCRIBES(soft_schema, Soft);
    ASSERT_DESCRIBES(particle_schema, Particle);
    ASSERT_DESCRIBES(soft_link_schema, SoftLink);
    ASSERT_DESCRIBES(soft_face_schema, SoftFace);
    ASSERT_DESCRIBES(event_schema, Event);
}

typedef struct {
    bool is_open;
    int32_t count;
    Vec3 place;
    Quat turn;
} Sample;

#define ROW Sample
static const Field old_fields[] = {STATE("count", count, WITHIN(0, 1000)), STATE("retired", place, FINITE)};
static const Field new_fields[] = {STATE("is_open", is_open, FLAG), STATE("count", count, WITHIN(0, 99)),
                                   STATE("turn", turn, UNIT)};
static const Schema old_schema = SCHEMA("samples", old_fields), new_schema = SCHEMA("samples", new_fields);

static Trouble carry_over(Sample from, const Schema *writer, Sample *to, const Schema *reader) {
    void *written[] = {NULL, &from}, *read[] = {NULL, to};
    ByteWriter bytes = {0};
    Trouble trouble = {0};
    table_write(&bytes, writer, ROLE_STATE, &(RowList){written, 2, 2});
    ck_assert_int_eq(table_row_count(written_bytes(&bytes), reader), 2);
    bool is_read = table_read(written_bytes(&bytes), reader, ROLE_STATE, &(RowList){read, 2, 2}, NULL, &trouble);
    ASSERT(is_read == (trouble.kind == TROUBLE_NONE));
    byte_writer_free(&bytes);
    return trouble;
}

TEST(columns_may_come_and_go) {
    Sample read = {.is_open = true, .turn = QUAT_IDENTITY};
    ASSERT(carry_over((Sample){.count = 42, .place = {1, 2, 3}}, &old_schema, &read, &new_schema).kind == TROUBLE_NONE);
    ASSERT(read.count == 42 && read.is_open && read.place.x == 0);
}

TEST(a_cell_out_of_range_is_named) {
    Sample read = {.turn = QUAT_IDENTITY};
    ck_assert_str_eq(carry_over((Sample){.count = 100}, &old_schema, &read, &new_schema).field, "count");
    ck_assert_str_eq(carry_over((Sample){.place = {0, NAN, 0}}, &old_schema, &read, &old_schema).field, "retired");
    ck_assert_str_eq(carry_over((Sample){.turn = {0, 0, 0, 2}}, &new_schema, &read, &new_schema).field, "turn");
    read = (Sample){0};
    ck_assert_str_eq(carry_over((Sample){0}, &old_schema, &read, &new_schema).field, "turn");
}
