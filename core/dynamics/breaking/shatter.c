// Shattering: scatters sites through a body, more thickly near the blow, and makes a piece of what is nearest to each.
#include "core/collision/shapes/hull.h"
#include "core/dynamics/breaking/fragments.h"
#include "core/dynamics/internal.h"

// Each site is the best of so many tries (Mitchell, 1991), which keeps pieces from being slivers.
enum { SITE_TRIES = 12, POINT_TRIES = 16 };
// Sites lie apart in proportion to their distance from the blow, plus this share of the body's size.
#define CORE_SHARE 0.1f
// The step has stopped the blow, though the body broke before it could. This share of the approach is given back.
#define FOLLOW_THROUGH 0.7f

typedef struct {
    World *world;
    int32_t body;
    Fragments whole, fragments;
    float *volumes; // of the whole's, each added to those before
    uint64_t random;
    Vec3 sites[SHATTER_MOST_PIECES];
    int32_t site_count;
    IntArray piece_sites, pieces;
} Shatter;

// From 0 to 1, by Knuth's linear congruential generator.
static float draw(Shatter *shatter) {
    shatter->random = shatter->random * 6364136223846793005U + 1442695040888963407U;
    return (float)(shatter->random >> 40) / (float)(1 << 24);
}

static Vec3 point_in_polygon(Shatter *shatter, const Outline *outline) {
    int32_t end = outline->count;
    const Region region = {{outline->points, end, end}, {&end, 1, 1}};
    for (int32_t i = 0; i < POINT_TRIES; i++) {
        float x = draw(shatter), y = draw(shatter);
        Vec2 tried =
            vec2_from_vec3(vec3_add(outline->bounds.min, vec3_mul(bounds_size(outline->bounds), vec3(x, y, 0))));
        if (region_holds(&region, tried))
            return vec2_to_vec3(tried);
    }
    int32_t corner = (int32_t)(draw(shatter) * (float)end);
    return vec2_to_vec3(
        vec2_lerp(outline->points[corner], outline->points[outline_next(outline, corner)], draw(shatter)));
}

static Vec3 point_in_hull(Shatter *shatter, const Hull *hull) {
    for (int32_t i = 0; i < POINT_TRIES; i++) {
        float x = draw(shatter), y = draw(shatter), z = draw(shatter);
        Vec3 tried = vec3_add(hull->bounds.min, vec3_mul(bounds_size(hull->bounds), vec3(x, y, z)));
        int32_t face = 0;
        while (face < hull->face_count && half_space_height(hull->planes[face], tried) < 0)
            face++;
        if (face == hull->face_count)
            return tried;
    }
    // It is thin and askew, and fills little of its bounds.
    Vec3 point = hull->unit_mass.center;
    for (int32_t i = 0; i < 2; i++) {
        Vec3 corner = hull->vertices[(int32_t)(draw(shatter) * (float)hull->vertex_count)];
        point = vec3_lerp(point, corner, 0.8f * draw(shatter));
    }
    return point;
}

static Vec3 point_inside(Shatter *shatter) {
    float volume = draw(shatter) * shatter->volumes[shatter->whole.count - 1];
    int32_t index = 0;
    while (index + 1 < shatter->whole.count && shatter->volumes[index] <= volume)
        index++;
    const Shape *shape = &shatter->whole.items[index].geometry;
    return shatter->world->planar ? point_in_polygon(shatter, shape->outline) : point_in_hull(shatter, shape->hull);
}

static void scatter_sites(Shatter *shatter, int32_t count, Vec3 blow) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t i = 0; i < shatter->whole.count; i++) {
        const Shape *shape = &shatter->whole.items[i].geometry;
        shatter->volumes[i] = (i > 0 ? shatter->volumes[i - 1] : 0) + shape_mass(shape, 1).mass;
        bounds = bounds_union(bounds, shape_bounds(shape, POSE_IDENTITY));
    }
    blow = vec3_min(vec3_max(blow, bounds.min), bounds.max);
    float core = CORE_SHARE * vec3_length(bounds_size(bounds));
    for (int32_t made = 0; made < count; made++) {
        float best = 0;
        for (int32_t i = 0; i < SITE_TRIES; i++) {
            Vec3 site = point_inside(shatter);
            float room = core / CORE_SHARE;
            for (int32_t k = 0; k < shatter->site_count; k++)
                room = min_float(room, vec3_distance(site, shatter->sites[k]));
            float score = room / (core + vec3_distance(site, blow));
            if (score > best && room > 1e-3f * core) {
                best = score;
                shatter->sites[shatter->site_count] = site;
            }
        }
        shatter->site_count += best > 0;
    }
}

static bool hold_together(const Fragment *a, const Fragment *b) {
    ShapeDistance distance;
    return bounds_overlap(bounds_inflate(shape_bounds(&a->geometry, a->offset), HOLDING_GAP),
                          shape_bounds(&b->geometry, b->offset)) &&
           shapes_distance(&a->geometry, a->offset, &b->geometry, b->offset, HOLDING_GAP, &distance);
}

// A cell may take in parts of a hollow body that do not touch. Each is a piece of its own.
static bool number_pieces(Shatter *shatter, int32_t first, int32_t site) {
    Fragment *fragments = shatter->fragments.items;
    for (int32_t reached = first, next = first; next < shatter->fragments.count; next++) {
        if (next == reached) {
            if (!ARRAY_PUSH(&shatter->piece_sites, site))
                return false;
            reached++;
        }
        fragments[next].part = shatter->piece_sites.count - 1;
        for (int32_t i = reached; i < shatter->fragments.count; i++) {
            if (!hold_together(&fragments[next], &fragments[i]))
                continue;
            Fragment found = fragments[i];
            fragments[i] = fragments[reached];
            fragments[reached++] = found;
        }
    }
    return true;
}

// Makes up for what rounding off has lost, and for a mass that the program set. Returns the fragments' centre of mass.
static Vec3 keep_mass(Shatter *shatter) {
    const Body *body = world_body(shatter->world, shatter->body);
    Fragments *fragments = &shatter->fragments;
    bool has_density = false;
    for (int32_t i = 0; i < fragments->count; i++)
        has_density |= fragments->items[i].density > 0;
    double total = 0, wanted = body->type == BODY_DYNAMIC ? (double)body->mass : (double)body->custom_mass;
    Vec3 center = VEC3_ZERO;
    for (Fragment *fragment = fragments->items; fragment < fragments->items + fragments->count; fragment++) {
        fragment->density = has_density ? fragment->density : 1;
        ShapeMass mass = shape_mass(&fragment->geometry, fragment->density);
        total += (double)mass.mass;
        if (total > 0)
            center = vec3_lerp(center, mass.center, (float)((double)mass.mass / total));
    }
    for (int32_t i = 0; wanted > 0 && total > 0 && i < fragments->count; i++)
        fragments->items[i].density = min_float(fragments->items[i].density * (float)(wanted / total), GREATEST_FORCE);
    return center;
}

static BreakError cut_up(Shatter *shatter, int32_t piece_count, Vec3 blow) {
    BreakError error = fragments_of_body(shatter->world, shatter->body, &shatter->whole);
    if (error || shatter->whole.count == 0)
        return error ? error : BREAK_NO_SOLID;
    shatter->volumes = memory_allocate_items((size_t)shatter->whole.count, sizeof(float));
    if (!shatter->volumes)
        return BREAK_NO_MEMORY;
    scatter_sites(shatter, piece_count, blow);
    for (int32_t site = 0; !error && site < shatter->site_count; site++) {
        int32_t first = shatter->fragments.count;
        error = fragments_of_cell(shatter->world, &shatter->whole, shatter->sites, shatter->site_count, site,
                                  &shatter->fragments);
        if (!error && shatter->fragments.count - first > MOVING_BODY_SHAPE_LIMIT)
            error = BREAK_TOO_INTRICATE;
        if (!error && !number_pieces(shatter, first, site))
            error = BREAK_NO_MEMORY;
    }
    if (error || shatter->fragments.count == 0)
        return error ? error : BREAK_NO_SOLID;
    if (!world_has_room_for_pieces(shatter->world, shatter->piece_sites.count, shatter->fragments.count))
        return BREAK_WORLD_FULL;
    return ARRAY_RESERVE(&shatter->pieces, shatter->piece_sites.count) ? BREAK_OK : BREAK_NO_MEMORY;
}

static BreakError replace_body(Shatter *shatter) {
    World *world = shatter->world;
    Vec3 center = keep_mass(shatter);
    for (int32_t part = 0; part < shatter->piece_sites.count; part++) {
        int32_t piece = piece_create(world, shatter->body, &shatter->fragments, part, center);
        if (piece == NO_ID)
            return BREAK_NO_MEMORY;
        ARRAY_PUSH_RESERVED(&shatter->pieces, piece);
    }
    pieces_take_over(world, shatter->body, &shatter->pieces, false);
    if (world->host.broke)
        world->host.broke(world->host.context,
                          &(Breakage){shatter->body, shatter->pieces.items, shatter->pieces.count, shatter->sites,
                                      shatter->piece_sites.items, .site_count = shatter->site_count});
    body_destroy(world, shatter->body);
    return BREAK_OK;
}

BreakError body_can_shatter(const World *world, int32_t body) {
    BreakError error = BREAK_NO_SOLID;
    for (int32_t id = world_body(world, body)->first_shape; id != NO_ID; id = world_shape(world, id)->next) {
        const BodyShape *shape = world_shape(world, id);
        if (!shape->sensor && shape_is_static_only(shape->geometry.kind) && shape->geometry.kind != SHAPE_MESH)
            return BREAK_ENDLESS;
        error = shape->sensor ? error : BREAK_OK;
    }
    return world_body(world, body)->shape_count > MOVING_BODY_SHAPE_LIMIT ? BREAK_TOO_INTRICATE : error;
}

BreakError body_shatter(World *world, int32_t body, int32_t piece_count, Vec3 local_point) {
    // The id makes like bodies break differently.
    Shatter shatter = {world, body, .random = (uint64_t)body << 16 | (uint64_t)piece_count};
    BreakError error = body_can_shatter(world, body);
    error = error ? error : cut_up(&shatter, piece_count, local_point);
    error = error ? error : replace_body(&shatter);
    fragments_free(&shatter.whole);
    fragments_free(&shatter.fragments);
    memory_free(shatter.volumes);
    ARRAY_FREE(&shatter.piece_sites);
    ARRAY_FREE(&shatter.pieces);
    return error;
}

static bool is_there(const World *world, EventObject body) {
    return world_body(world, body.id)->alive && world_body(world, body.id)->serial == body.serial;
}

static bool breaks_in(const World *world, const Event *hit, int32_t side) {
    const Body *body = world_body(world, hit->bodies[side].id);
    return is_there(world, hit->bodies[side]) && body->fragile_speed > 0 && hit->speed >= body->fragile_speed &&
           body_can_shatter(world, hit->bodies[side].id) == BREAK_OK;
}

static void follow_through(World *world, const Event *hit) {
    if (!is_there(world, hit->bodies[0]) || !is_there(world, hit->bodies[1]))
        return;
    const Body *a = world_body(world, hit->bodies[0].id), *b = world_body(world, hit->bodies[1].id);
    float approach = vec3_dot(vec3_sub(a->linear_velocity, b->linear_velocity), hit->normal);
    float give = a->inverse_mass + b->inverse_mass;
    float impulse = give > 0 ? clamp_float((FOLLOW_THROUGH * hit->speed - approach) / give, 0, hit->impulse) : 0;
    body_apply_impulse(world, hit->bodies[0].id, vec3_scale(hit->normal, impulse), VEC3_ZERO);
    body_apply_impulse(world, hit->bodies[1].id, vec3_scale(hit->normal, -impulse), VEC3_ZERO);
}

static void shatter_in_hit(World *world, Event hit, int32_t side) {
    const Body *body = world_body(world, hit.bodies[side].id);
    Shattering shattering = {hit.bodies[side].id, max_int(body->fragile_pieces, 2), pose_unapply(body->pose, hit.point),
                             body->serial};
    BreakError error = body_shatter(world, shattering.body, shattering.piece_count, shattering.local_point);
    if (!world_has_room(world, error != BREAK_NO_MEMORY && (error || ARRAY_PUSH(&world->shatterings, shattering))) ||
        error)
        return;
    event_add(world, (Event){.type = EVENT_SHATTER,
                             .bodies = {hit.bodies[side], hit.bodies[1 - side]},
                             .shapes = {hit.shapes[side], hit.shapes[1 - side]},
                             .joint = EVENT_OBJECT_NONE,
                             .point = hit.point,
                             .normal = side ? vec3_negate(hit.normal) : hit.normal,
                             .speed = hit.speed,
                             .impulse = hit.impulse});
}

void bodies_shatter_fragile(World *world, int32_t first_event) {
    for (int32_t i = first_event, end = world->events.count; i < end && !world->out_of_memory; i++) {
        Event hit = world->events.items[i];
        if (hit.type != EVENT_CONTACT_BEGIN || !(breaks_in(world, &hit, 0) || breaks_in(world, &hit, 1)))
            continue;
        follow_through(world, &hit);
        for (int32_t side = 0; side < 2 && !world->out_of_memory; side++)
            if (breaks_in(world, &hit, side))
                shatter_in_hit(world, hit, side);
    }
}

void body_shatter_in_blast(World *world, int32_t id, Vec3 center, float speed) {
    const Body *body = world_body(world, id);
    if (!(speed >= body->fragile_speed) || world->out_of_memory)
        return;
    Bounds bounds = body_bounds(world, id);
    Event event = {.type = EVENT_SHATTER,
                   .bodies = {event_body(world, id), EVENT_OBJECT_NONE},
                   .shapes = {EVENT_OBJECT_NONE, EVENT_OBJECT_NONE},
                   .joint = EVENT_OBJECT_NONE,
                   .point = vec3_min(vec3_max(center, bounds.min), bounds.max),
                   .speed = min_float(speed, GREATEST_SPEED)};
    event.normal = vec3_normalize(vec3_sub(center, event.point));
    BreakError error = body_shatter(world, id, max_int(body->fragile_pieces, 2), pose_unapply(body->pose, center));
    if (world_has_room(world, error != BREAK_NO_MEMORY) && !error)
        event_add(world, event);
}
