// Carving a planar body. Only the shapes that the hole meets are made again, and a large one is first cut down round the
// hole, so that the next hole near it has little to do.
//
// To find what has come loose, a search spreads from each shape that is left at the hole. Searches that meet are one, and
// the one that has covered the least area goes next. They stop when only one is left, so the bulk of the body is never
// visited.
#include "core/dynamics/breaking/fragments.h"
#include "core/dynamics/internal.h"

// A polygon with more corners than this is halved, unless it is within so many of the hole's widths.
enum { MOST_CARVED_POINTS = 96, LEAST_HALVED_WIDTHS = 2, MOST_HALVINGS = 24 };

typedef struct {
    int32_t leader;      // an earlier search that it has met, or itself
    int32_t first, last; // its queue, through Visit.next
    int32_t cause;       // searches with different causes were apart before the hole
    float area;
} PartSearch;

typedef struct {
    int32_t shape, search, next;
} Visit;

typedef struct {
    World *world;
    int32_t body;
    Vec2 center; // in its space
    float radius;
    KeyArray near, carved;
    IntArray causes; // for each carved shape, the first that it touched, however indirectly
    Fragments fragments;
    ARRAY(PartSearch) searches;
    ARRAY(Visit) visits;
    KeyMap visited; // from a shape to its visit plus 1
    IntArray pieces;
} Carving;

static bool list_near(Carving *carving, Bounds box) {
    const World *world = carving->world;
    const Body *body = world_body(world, carving->body);
    carving->near.count = 0;
    bool has_room = true;
    for (int32_t id = body->first_shape; !body->enabled && id != NO_ID; id = world_shape(world, id)->next)
        if (!world_shape(world, id)->sensor && bounds_overlap(box, world_shape(world, id)->bounds))
            has_room &= ARRAY_PUSH(&carving->near, (uint64_t)id);
    TreeQuery query;
    tree_query_begin(&query, &world->trees[body->type], box);
    for (int32_t id; (id = tree_query_next(&query)) != TREE_NONE;) {
        const BodyShape *shape = world_shape(world, id);
        if (shape->body == carving->body && !shape->sensor && bounds_overlap(box, shape->bounds))
            has_room &= ARRAY_PUSH(&carving->near, (uint64_t)id);
    }
    keys_sort(&carving->near);
    return has_room;
}

static Bounds bounds_of_region(const Region *region) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t i = 0; i < region->points.count; i++)
        bounds = bounds_include(bounds, vec2_to_vec3(region->points.items[i]));
    return bounds;
}

static BreakError carve_region(Carving *carving, Region *region, float nudge, int32_t halvings, Fragment model) {
    Bounds bounds = bounds_of_region(region);
    Vec3 center = vec2_to_vec3(carving->center), size = bounds_size(bounds);
    bool is_near = bounds_overlap(bounds, bounds_inflate((Bounds){center, center}, carving->radius)), is_changed;
    if (is_near && halvings > 0 && region->points.count > MOST_CARVED_POINTS &&
        vec3_greatest(size) > LEAST_HALVED_WIDTHS * 2 * carving->radius) {
        Vec2 normal = size.x >= size.y ? vec2(1, 0) : vec2(0, 1);
        Region beyond = {0};
        BreakError error =
            region_split(region, normal, vec2_dot(normal, vec2_from_vec3(bounds_center(bounds))), nudge, &beyond)
                ? carve_region(carving, region, nudge, halvings - 1, model)
                : BREAK_NO_MEMORY;
        error = error ? error : carve_region(carving, &beyond, nudge, halvings - 1, model);
        region_free(&beyond);
        return error;
    }
    if (is_near && !(region_subtract_disc(region, carving->center, carving->radius, nudge, &is_changed) &&
                     region_open_holes(region, nudge)))
        return BREAK_NO_MEMORY;
    return fragments_add_region(&carving->fragments, region, model);
}

static BreakError carve_shape(Carving *carving, int32_t id) {
    const BodyShape *shape = world_shape(carving->world, id);
    Shape disc = {.kind = SHAPE_CIRCLE, .radius = carving->radius};
    if (!shapes_overlap(&shape->geometry, shape->offset, &disc, (Pose){vec2_to_vec3(carving->center), QUAT_IDENTITY}))
        return BREAK_OK;
    if (shape_is_static_only(shape->geometry.kind))
        return BREAK_ENDLESS;
    int32_t first = carving->fragments.count;
    Fragment model = {.offset = POSE_IDENTITY, .source = id, .part = carving->carved.count, .density = shape->density};
    BreakError error = BREAK_TOO_INTRICATE;
    // Rounding may make a thin neck touch itself, and then a slightly different cut does not.
    for (int32_t attempt = 1; attempt <= 4 && error == BREAK_TOO_INTRICATE; attempt++) {
        while (carving->fragments.count > first)
            shape_release(&carving->fragments.items[--carving->fragments.count].geometry);
        Region region = {0};
        error = region_add_shape(&region, &shape->geometry, pose2_from_pose(shape->offset))
                    ? carve_region(carving, &region, (float)(attempt * attempt) * cutting_nudge(shape), MOST_HALVINGS,
                                   model)
                    : BREAK_NO_MEMORY;
        region_free(&region);
    }
    return error || ARRAY_PUSH(&carving->carved, (uint64_t)id) ? error : BREAK_NO_MEMORY;
}

static bool hold_together(const World *world, int32_t first, int32_t second) {
    const BodyShape *a = world_shape(world, first), *b = world_shape(world, second);
    ShapeDistance distance;
    return bounds_overlap(bounds_inflate(a->bounds, HOLDING_GAP), b->bounds) &&
           shapes_distance(&a->geometry, a->offset, &b->geometry, b->offset, HOLDING_GAP, &distance);
}

static bool find_causes(Carving *carving) {
    int32_t count = carving->carved.count;
    if (!ARRAY_RESIZE(&carving->causes, count))
        return false;
    int32_t *causes = carving->causes.items;
    for (int32_t i = 0; i < count; i++) {
        causes[i] = i;
        for (int32_t k = 0; k < i; k++) {
            int32_t own = causes[i], other = causes[k];
            if (own == other ||
                !hold_together(carving->world, (int32_t)carving->carved.items[i], (int32_t)carving->carved.items[k]))
                continue;
            for (int32_t n = 0; n <= i; n++)
                causes[n] = causes[n] == max_int(own, other) ? min_int(own, other) : causes[n];
        }
    }
    return true;
}

static int32_t leader_of(const Carving *carving, int32_t search) {
    while (carving->searches.items[search].leader != search)
        search = carving->searches.items[search].leader;
    return search;
}

static void enqueue(Carving *carving, PartSearch *search, int32_t first, int32_t last) {
    if (first == NO_ID)
        return;
    *(search->first == NO_ID ? &search->first : &carving->visits.items[search->last].next) = first;
    search->last = last;
}

static bool visit(Carving *carving, int32_t search, int32_t shape) {
    int32_t index = carving->visits.count;
    if (!ARRAY_PUSH(&carving->visits, (Visit){shape, search, NO_ID}) ||
        !key_map_set(&carving->visited, (uint64_t)shape, index + 1))
        return false;
    const Shape *geometry = &world_shape(carving->world, shape)->geometry;
    // What hangs from an edge or a chain is part of the ground.
    carving->searches.items[search].area +=
        shape_is_static_only(geometry->kind) ? GREATEST_MASS : shape_mass(geometry, 1).mass;
    enqueue(carving, &carving->searches.items[search], index, index);
    return true;
}

static bool spread(Carving *carving, int32_t leader) {
    PartSearch *search = &carving->searches.items[leader];
    int32_t shape = carving->visits.items[search->first].shape;
    search->first = carving->visits.items[search->first].next;
    if (!list_near(carving, bounds_inflate(world_shape(carving->world, shape)->bounds, HOLDING_GAP)))
        return false;
    for (int32_t i = 0; i < carving->near.count; i++) {
        int32_t other = (int32_t)carving->near.items[i], seen = key_map_get(&carving->visited, (uint64_t)other);
        int32_t met = seen ? leader_of(carving, carving->visits.items[seen - 1].search) : NO_ID;
        if (met == leader || !hold_together(carving->world, shape, other))
            continue;
        if (!seen && !visit(carving, leader, other))
            return false;
        if (!seen)
            continue;
        PartSearch joined = carving->searches.items[met];
        carving->searches.items[met].leader = leader;
        search->area += joined.area;
        enqueue(carving, search, joined.first, joined.last);
        for (int32_t k = 0, cause = search->cause; k < carving->searches.count; k++)
            if (carving->searches.items[k].cause == joined.cause)
                carving->searches.items[k].cause = cause;
    }
    return true;
}

// Whether another search of the same cause has covered more, so that this is not yet known to be the part that stays.
static bool is_outdone(const Carving *carving, int32_t index) {
    const PartSearch *searches = carving->searches.items, *own = &searches[index];
    for (int32_t i = 0; i < carving->searches.count; i++)
        if (i != index && searches[i].leader == i && searches[i].cause == own->cause &&
            (searches[i].area > own->area || (searches[i].area == own->area && i < index)))
            return true;
    return false;
}

// Leaves each search either the largest of its cause, or finished and so loose.
static bool run_searches(Carving *carving) {
    for (;;) {
        const PartSearch *searches = carving->searches.items;
        int32_t least = NO_ID;
        for (int32_t i = 0; i < carving->searches.count; i++)
            if (searches[i].leader == i && searches[i].first != NO_ID &&
                (least == NO_ID || searches[i].area < searches[least].area) && is_outdone(carving, i))
                least = i;
        if (least == NO_ID)
            return true;
        if (!spread(carving, least))
            return false;
    }
}

static bool replace_shapes(Carving *carving) {
    World *world = carving->world;
    for (int32_t i = 0; i < carving->fragments.count; i++) {
        const Fragment *fragment = &carving->fragments.items[i];
        if (!fragment_attach(world, fragment, carving->body, VEC3_ZERO) ||
            !ARRAY_PUSH(&carving->searches, (PartSearch){i, NO_ID, NO_ID, carving->causes.items[fragment->part], 0}) ||
            !visit(carving, i, world_body(world, carving->body)->last_shape))
            return false;
    }
    for (int32_t i = 0; i < carving->carved.count; i++)
        body_shape_destroy(world, (int32_t)carving->carved.items[i]);
    return true;
}

// `weighting` turns the shapes' densities into those that give the body its mass.
static bool loosen(Carving *carving, int32_t leader, float weighting, Vec3 local_center) {
    World *world = carving->world;
    Fragments part = {0};
    bool has_room = true;
    for (int32_t i = 0; has_room && i < carving->visits.count; i++) {
        const Visit *found = &carving->visits.items[i];
        if (leader_of(carving, found->search) != leader)
            continue;
        const BodyShape *shape = world_shape(world, found->shape);
        shape_retain(&shape->geometry);
        has_room = fragments_add(&part, (Fragment){shape->geometry, shape->offset, found->shape, 0,
                                                   weighting * loose_density(world, shape)});
    }
    // One that could not be a body stays where it is.
    if (has_room && part.count <= MOVING_BODY_SHAPE_LIMIT && carving->searches.items[leader].area < GREATEST_MASS &&
        world_has_room_for_pieces(world, 1, part.count)) {
        int32_t piece = piece_create(world, carving->body, &part, 0, local_center);
        has_room = piece != NO_ID && ARRAY_PUSH(&carving->pieces, piece);
        for (int32_t i = 0; has_room && i < part.count; i++)
            body_shape_destroy(world, part.items[i].source);
    }
    fragments_free(&part);
    return has_room;
}

static float mass_of_shapes(const World *world, int32_t body) {
    float mass = 0;
    for (int32_t id = world_body(world, body)->first_shape; id != NO_ID; id = world_shape(world, id)->next)
        if (!world_shape(world, id)->sensor)
            mass += shape_mass(&world_shape(world, id)->geometry, world_shape(world, id)->density).mass;
    return mass;
}

static bool apply(Carving *carving) {
    World *world = carving->world;
    Body before = *world_body(world, carving->body);
    float weighed = before.custom_mass > 0 ? mass_of_shapes(world, carving->body) : 0;
    float weighting = weighed > 0 ? clamp_float(before.custom_mass / weighed, LEAST_MASS, GREATEST_MASS) : 1;
    if (!replace_shapes(carving) || !run_searches(carving))
        return false;
    for (int32_t i = 0; i < carving->searches.count; i++)
        if (carving->searches.items[i].leader == i && is_outdone(carving, i) &&
            !loosen(carving, i, weighting, world_body(world, carving->body)->local_center))
            return false;
    if (weighed > 0)
        body_set_mass(world, carving->body,
                      clamp_float(weighting * mass_of_shapes(world, carving->body), LEAST_MASS, GREATEST_MASS));
    pieces_take_over(world, carving->body, &carving->pieces, true);
    return true;
}

static BreakError prepare(Carving *carving, Vec3 center) {
    if (!list_near(carving, bounds_inflate((Bounds){center, center}, carving->radius)))
        return BREAK_NO_MEMORY;
    BreakError error = BREAK_OK;
    for (int32_t i = 0; !error && i < carving->near.count; i++)
        error = carve_shape(carving, (int32_t)carving->near.items[i]);
    if (error)
        return error;
    const Body *body = world_body(carving->world, carving->body);
    if (body->type != BODY_STATIC &&
        body->shape_count + carving->fragments.count - carving->carved.count > MOVING_BODY_SHAPE_LIMIT)
        return BREAK_TOO_INTRICATE;
    if (!world_has_room_for_pieces(carving->world, 0, carving->fragments.count))
        return BREAK_WORLD_FULL;
    return find_causes(carving) ? BREAK_OK : BREAK_NO_MEMORY;
}

BreakError body_carve(World *world, int32_t body, Vec3 center, float radius) {
    Carving carving = {world, body, vec2_from_vec3(pose_unapply(world_body(world, body)->pose, center)),
                       .radius = radius};
    BreakError error = prepare(&carving, center);
    if (!error && !world_has_room(world, apply(&carving)))
        error = BREAK_NO_MEMORY;
    if (!error && world->host.broke)
        world->host.broke(world->host.context,
                          &(Breakage){body, carving.pieces.items, carving.pieces.count,
                                      .hole_center = vec2_to_vec3(carving.center), .hole_radius = radius});
    ARRAY_FREE(&carving.near);
    ARRAY_FREE(&carving.carved);
    ARRAY_FREE(&carving.causes);
    fragments_free(&carving.fragments);
    ARRAY_FREE(&carving.searches);
    ARRAY_FREE(&carving.visits);
    key_map_free(&carving.visited);
    ARRAY_FREE(&carving.pieces);
    return error;
}
