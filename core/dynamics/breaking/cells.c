// Cuts a body's shapes into Voronoi cells.
#include "core/base/elementary.h"
#include "core/collision/shapes/pieces.h"
#include "core/dynamics/breaking/fragments.h"
#include "core/dynamics/pair_key.h"

// A round shape becomes the hull of so many points, or of rings of so many.
enum { ROUND_POINTS = 160, RING_POINTS = 24 };
#define GOLDEN_ANGLE 2.399963229728653

static int32_t corners_of(const Convex *convex, Vec3 points[HULL_MAX_VERTICES]) {
    int32_t count = 0;
    if (convex->kind == CONVEX_BOX || convex->kind == CONVEX_HULL) {
        for (; count < (convex->kind == CONVEX_BOX ? 8 : convex->hull->vertex_count); count++)
            points[count] =
                matrix_pose_apply(&convex->place, convex->kind == CONVEX_BOX ? box_vertex(convex->half_size, count)
                                                                             : convex->hull->vertices[count]);
    } else if (convex->kind == CONVEX_CYLINDER || convex->kind == CONVEX_CONE) {
        for (; count < 2 * RING_POINTS; count++) {
            SineCosine turn = exact_sincos_degrees(360.0 * count / RING_POINTS);
            bool is_top = count >= RING_POINTS;
            float radius = is_top && convex->kind == CONVEX_CONE ? 0 : convex->radius;
            points[count] = matrix_pose_apply(&convex->place, vec3(radius * (float)turn.cosine,
                                                                   is_top ? convex->half_height : -convex->half_height,
                                                                   radius * (float)turn.sine));
        }
    } else {
        for (; count < ROUND_POINTS; count++) {
            float y = 1 - (2 * (float)count + 1) / ROUND_POINTS, across = sqrtf(1 - y * y);
            SineCosine turn = exact_sincos(GOLDEN_ANGLE * count);
            points[count] = convex_support(convex, mat3_apply(convex->place.axes, vec3(across * (float)turn.cosine, y,
                                                                                       across * (float)turn.sine)));
        }
    }
    return count;
}

// Points that enclose nothing add nothing.
static bool add_hull(Fragments *fragments, const Vec3 *points, int32_t count, Fragment model) {
    ShapeError error = shape_make_hull(&model.geometry, points, count);
    return error == SHAPE_OK ? fragments_add(fragments, model) : error != SHAPE_NO_MEMORY;
}

static BreakError add_solid(Fragments *whole, const BodyShape *shape, Fragment model) {
    Shape solid = shape->geometry;
    ShapeError error = solid.kind == SHAPE_MESH ? shape_make_parts_of_mesh(&solid, &shape->geometry) : SHAPE_OK;
    if (error)
        return error == SHAPE_NO_MEMORY ? BREAK_NO_MEMORY : BREAK_TOO_INTRICATE;
    bool has_room = true;
    for (int32_t i = 0; has_room && i < solid_piece_count(&solid); i++) {
        Convex convex = solid_piece(&solid, i, matrix_pose_of(shape->offset));
        Vec3 points[HULL_MAX_VERTICES];
        has_room = add_hull(whole, points, corners_of(&convex, points), model);
    }
    if (shape->geometry.kind == SHAPE_MESH)
        shape_release(&solid);
    return has_room ? BREAK_OK : BREAK_NO_MEMORY;
}

static BreakError add_flat(Fragments *whole, const BodyShape *shape, Fragment model) {
    Region region = {0};
    BreakError error = region_add_shape(&region, &shape->geometry, pose2_from_pose(shape->offset))
                           ? fragments_add_region(whole, &region, model)
                           : BREAK_NO_MEMORY;
    region_free(&region);
    return error;
}

BreakError fragments_of_body(const World *world, int32_t body, Fragments *whole) {
    BreakError error = BREAK_OK;
    for (int32_t id = world_body(world, body)->first_shape; !error && id != NO_ID; id = world_shape(world, id)->next) {
        const BodyShape *shape = world_shape(world, id);
        Fragment model = {.offset = POSE_IDENTITY, .source = id, .density = loose_density(world, shape)};
        if (!shape->sensor)
            error = world->planar ? add_flat(whole, shape, model) : add_solid(whole, shape, model);
    }
    return error;
}

void cell_find_walls(CellWalls *walls, const Vec3 *sites, int32_t site_count, int32_t site) {
    uint64_t keys[SHATTER_MOST_PIECES];
    walls->count = 0;
    for (int32_t i = 0; i < site_count; i++) {
        union {
            float distance;
            uint32_t bits;
        } away = {vec3_distance(sites[i], sites[site])};
        if (i != site)
            keys[walls->count++] = (uint64_t)away.bits << 32 | (uint64_t)i;
    }
    keys_sort(&(KeyArray){keys, walls->count, walls->count});
    for (int32_t i = 0; i < walls->count; i++) {
        Vec3 other = sites[key_second(keys[i])], normal = vec3_normalize(vec3_sub(other, sites[site]));
        walls->planes[i] = (HalfSpace){normal, vec3_dot(normal, vec3_lerp(other, sites[site], 0.5f))};
    }
}

static float reach_past(const Hull *hull, HalfSpace plane, float direction) {
    return direction *
           half_space_height(plane, hull->vertices[hull_support(hull, vec3_scale(plane.normal, direction))]);
}

// Leaves the shape with no kind if nothing is left of it.
static bool clip_hull(Shape *shape, HalfSpace plane) {
    const Hull *hull = shape->hull;
    if (reach_past(hull, plane, 1) <= 0)
        return true;
    Vec3 points[HULL_MAX_VERTICES + HULL_MAX_EDGES];
    int32_t count = 0;
    for (int32_t i = 0; i < hull->vertex_count; i++)
        if (half_space_height(plane, hull->vertices[i]) <= 0)
            points[count++] = hull->vertices[i];
    for (int32_t i = 0; i < hull->edge_count; i++) {
        Vec3 from = hull->vertices[hull->edges[i].from], to = hull->vertices[hull->edges[i].to];
        float first = half_space_height(plane, from), second = half_space_height(plane, to);
        if ((first > 0) != (second > 0))
            points[count++] = vec3_lerp(from, to, first / (first - second));
    }
    Shape clipped;
    ShapeError error = count >= 4 ? shape_make_hull(&clipped, points, count) : SHAPE_TOO_FEW_POINTS;
    shape_release(shape);
    *shape = error ? (Shape){0} : clipped;
    return error != SHAPE_NO_MEMORY;
}

static BreakError clip_solid(Fragment fragment, const CellWalls *walls, Fragments *cell) {
    for (int32_t i = 0; i < walls->count; i++)
        if (reach_past(fragment.geometry.hull, walls->planes[i], -1) <= 0)
            return BREAK_OK;
    shape_retain(&fragment.geometry);
    for (int32_t i = 0; i < walls->count && fragment.geometry.kind; i++)
        if (!clip_hull(&fragment.geometry, walls->planes[i]))
            return BREAK_NO_MEMORY;
    return !fragment.geometry.kind || fragments_add(cell, fragment) ? BREAK_OK : BREAK_NO_MEMORY;
}

static BreakError clip_flat(Fragment fragment, const CellWalls *walls, float nudge, Fragments *cell) {
    Region region = {0};
    bool has_room = region_add_shape(&region, &fragment.geometry, POSE2_IDENTITY);
    for (int32_t i = 0; has_room && i < walls->count && region.ends.count > 0; i++)
        has_room = region_clip(&region, vec2_from_vec3(walls->planes[i].normal), walls->planes[i].offset, nudge);
    BreakError error = has_room ? fragments_add_region(cell, &region, fragment) : BREAK_NO_MEMORY;
    region_free(&region);
    return error;
}

BreakError fragments_of_cell(const World *world, const Fragments *whole, const Vec3 *sites, int32_t site_count,
                             int32_t site, Fragments *cell) {
    CellWalls walls;
    cell_find_walls(&walls, sites, site_count, site);
    BreakError error = BREAK_OK;
    for (int32_t i = 0; !error && i < whole->count; i++) {
        Fragment fragment = whole->items[i];
        error = world->planar ? clip_flat(fragment, &walls, cutting_nudge(world_shape(world, fragment.source)), cell)
                              : clip_solid(fragment, &walls, cell);
    }
    return error;
}
