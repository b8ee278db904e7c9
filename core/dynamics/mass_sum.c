#include "core/dynamics/mass_sum.h"

#include "core/dynamics/internal.h"

// Up to this many shapes are quicker to sum again than to keep a ledger for. It reaches no result.
enum { FEW_SHAPES = 16 };

// Digits of 40 bits, with room above for the sum of a million. Nothing is carried between them. They span the inertia of
// the lightest grain to that of the largest shape that commands can make.
static const double DIGIT_VALUES[MASS_DIGIT_COUNT] = {0x1p120, 0x1p80, 0x1p40, 1, 0x1p-40, 0x1p-80, 0x1p-120, 0x1p-160};
#define GREATEST_TERM 0x1p160

static void add_exactly(int64_t digits[MASS_DIGIT_COUNT], double value, int32_t sign) {
    if (!(fabs(value) < GREATEST_TERM))
        value = value < 0 ? -GREATEST_TERM : GREATEST_TERM;
    for (int32_t i = 0; i < MASS_DIGIT_COUNT && value != 0; i++) {
        if (fabs(value) < DIGIT_VALUES[i])
            continue;
        int64_t digit = (int64_t)(value / DIGIT_VALUES[i]);
        value -= (double)digit * DIGIT_VALUES[i];
        digits[i] += sign * digit;
    }
}

static double value_of(const int64_t digits[MASS_DIGIT_COUNT]) {
    double value = 0;
    for (int32_t i = 0; i < MASS_DIGIT_COUNT; i++)
        value += (double)digits[i] * DIGIT_VALUES[i];
    return value;
}

// The terms are the mass, then for each axis its moment and the inertia's row up to the diagonal.
static void enter(MassLedger *ledger, const BodyShape *shape, int32_t sign) {
    if (shape_is_static_only(shape->geometry.kind) || shape->density <= 0)
        return;
    ShapeMass unit = shape_mass(&shape->geometry, 1);
    Mat3 axes = quat_to_matrix(shape->offset.rotation);
    Mat3 inertia = mat3_mul(mat3_mul(axes, unit.inertia), mat3_transpose(axes));
    Vec3 center = pose_apply(shape->offset, unit.center), columns[3] = {inertia.x, inertia.y, inertia.z};
    double density = (double)shape->density, mass = density * (double)unit.mass;
    double c[3] = {(double)center.x, (double)center.y, (double)center.z};
    double reach = c[0] * c[0] + c[1] * c[1] + c[2] * c[2];
    int64_t(*term)[MASS_DIGIT_COUNT] = ledger->digits[shape->sensor];
    add_exactly(*term++, mass, sign);
    for (int32_t i = 0; i < 3; i++) {
        add_exactly(*term++, mass * c[i], sign);
        for (int32_t k = 0; k <= i; k++)
            add_exactly(*term++,
                        density * (double)vec3_component(columns[i], k) + mass * ((i == k ? reach : 0) - c[i] * c[k]),
                        sign);
    }
}

static MassSum read_ledger(const MassLedger *ledger) {
    const int64_t(*term)[MASS_DIGIT_COUNT] = ledger->digits[!(value_of(ledger->digits[0][0]) > 0)];
    MassSum sum = {.mass = value_of(*term++)};
    for (int32_t i = 0; i < 3; i++) {
        sum.moment[i] = value_of(*term++);
        for (int32_t k = 0; k <= i; k++)
            sum.inertia[i][k] = sum.inertia[k][i] = value_of(*term++);
    }
    return sum;
}

MassSum mass_sum_of(World *world, int32_t body) {
    Body *owner = world_body(world, body);
    if (owner->ledger)
        return read_ledger(&world->mass_ledgers.items[owner->ledger - 1]);
    MassLedger ledger = {.body = body};
    for (int32_t id = owner->first_shape; id != NO_ID; id = world_shape(world, id)->next)
        enter(&ledger, world_shape(world, id), 1);
    // Without memory it does without.
    if (owner->shape_count > FEW_SHAPES && ARRAY_PUSH(&world->mass_ledgers, ledger))
        owner->ledger = world->mass_ledgers.count;
    return read_ledger(&ledger);
}

void mass_ledger_enter(const World *world, const BodyShape *shape, int32_t sign) {
    int32_t ledger = world_body(world, shape->body)->ledger;
    if (ledger)
        enter(&world->mass_ledgers.items[ledger - 1], shape, sign);
}

void mass_ledger_close(World *world, int32_t body) {
    int32_t ledger = world_body(world, body)->ledger;
    if (!ledger)
        return;
    world_body(world, world->mass_ledgers.items[world->mass_ledgers.count - 1].body)->ledger = ledger;
    ARRAY_REMOVE_SWAP(&world->mass_ledgers, ledger - 1);
    world_body(world, body)->ledger = 0;
}
