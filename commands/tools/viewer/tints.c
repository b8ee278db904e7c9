#include "commands/tools/viewer/tints.h"

#include "commands/physics/marks.h"

// None is near the yellow that marks the selected body.
static const uint32_t PALETTE[] = {0xE8655A, 0x4DB6AC, 0x5C9DED, 0x8FC45B, 0xE98AB8,
                                   0x9C7BE0, 0xE8893C, 0x3F8F5F, 0xA8694A, 0x8FD8EE};
// How much black is mixed in, or white for a dark colour.
static const float SHADES[] = {0, 0.22f, 0.4f, 0.11f, 0.31f};
// Neighbours are looked for this many times as far as a body reaches, but within so many metres.
static const float NEARNESS = 1.2f, FARTHEST_NEIGHBOUR = 50;

static uint64_t key_of(const ReplayWorld *played, const Body *body) {
    return (uint64_t)played->number << 32 | body->serial;
}

static bool has_sensor(const World *world, const Body *body) {
    int32_t id = world->sensor_count > 0 ? body->first_shape : NO_ID;
    while (id != NO_ID && !world_shape(world, id)->sensor)
        id = world_shape(world, id)->next;
    return id != NO_ID;
}

// The colour to make shades of, or 0 for the palette.
static uint32_t base_of(const World *world, const Body *body) {
    if (!body->color && body->type == BODY_DYNAMIC)
        return 0;
    return 0xFF000000u | marks_shape_color(world, world_shape(world, body->first_shape));
}

static bool choose(Tints *tints, const ReplayWorld *played, int32_t id) {
    const World *world = played->world->core;
    const Body *body = world_body(world, id);
    Bounds bounds = body_bounds(world, id);
    Vec3 middle = bounds_center(bounds);
    float radius = clamp_float(NEARNESS * vec3_length(bounds_size(bounds)) / 2, 0.001f, FARTHEST_NEIGHBOUR);
    Shape around = {world->planar ? SHAPE_CIRCLE : SHAPE_SPHERE, .radius = radius};
    QueryFilter filter = {.mask = UINT32_MAX, .ignore_body = id};
    tints->near.count = 0;
    if (vec3_is_finite(middle) && !query_overlap(world, &around, (Pose){middle, QUAT_IDENTITY}, &filter, &tints->near))
        return false;
    uint32_t base = base_of(world, body);
    float uses[COUNT_OF(PALETTE)] = {0};
    for (int32_t i = 0; i < tints->near.count; i++) {
        const Body *other = world_body(world, world_shape(world, tints->near.items[i].shape)->body);
        int32_t choice = key_map_get(&tints->choices, key_of(played, other));
        // One that shares a face counts for far more than those that share only an edge.
        float distance = 0.1f + vec3_distance(other->center, body->center) / radius, square = distance * distance;
        if (choice && base_of(world, other) == base)
            uses[choice - 1] += 1 / (square * square * square * square);
    }
    // A colour that the program chose is kept as it is unless a neighbour has it too.
    int32_t count = base ? COUNT_OF(SHADES) : COUNT_OF(PALETTE), first = base ? 0 : id % count, best = first;
    for (int32_t i = 1; i < count; i++)
        best = uses[(first + i) % count] < uses[best] ? (first + i) % count : best;
    return key_map_set(&tints->choices, key_of(played, body), best + 1);
}

static uint32_t color_of(uint32_t base, int32_t choice) {
    if (!base)
        return PALETTE[choice];
    bool is_dark = (base & 0x808080) == 0;
    return marks_mix_colors(base, is_dark ? 0xFFFFFF : 0, SHADES[choice % COUNT_OF(SHADES)]);
}

// A sensor is known by its colour.
static bool is_tinted(const World *world, const Body *body) {
    return body->alive && body->first_shape != NO_ID && (body->color || !has_sensor(world, body));
}

bool tints_lay(Tints *tints, const ReplayWorld *played) {
    const World *world = played->world->core;
    for (int32_t id = 0; id < world->bodies.count; id++) {
        const Body *body = world_body(world, id);
        if (is_tinted(world, body) && !key_map_has(&tints->choices, key_of(played, body)) && !choose(tints, played, id))
            return false;
    }
    if (!ARRAY_RESIZE(&tints->own_colors, world->bodies.count))
        return false;
    for (int32_t id = 0; id < world->bodies.count; id++) {
        Body *body = world_body(world, id);
        tints->own_colors.items[id] = body->color;
        if (is_tinted(world, body))
            body->color =
                0xFF000000u | color_of(base_of(world, body), key_map_get(&tints->choices, key_of(played, body)) - 1);
    }
    return true;
}

void tints_lift(Tints *tints, const ReplayWorld *played) {
    for (int32_t id = 0; id < tints->own_colors.count; id++)
        world_body(played->world->core, id)->color = tints->own_colors.items[id];
    tints->own_colors.count = 0;
}

void tints_free(Tints *tints) {
    key_map_free(&tints->choices);
    ARRAY_FREE(&tints->own_colors);
    ARRAY_FREE(&tints->near);
}
