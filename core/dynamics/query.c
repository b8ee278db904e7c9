#include "core/dynamics/query.h"

#include <stdlib.h>

static bool is_wanted(const QueryFilter *filter, const BodyShape *shape) {
    return (shape->filter.category & filter->mask) && shape->body != filter->ignore_body &&
           (!shape->sensor || filter->finds_sensors) && (!filter->accepts || filter->accepts(filter->context, shape));
}

static bool is_before(const QueryHit *a, const QueryHit *b) {
    return a->fraction < b->fraction || (a->fraction == b->fraction && a->shape < b->shape);
}

static int compare_hits(const void *a, const void *b) {
    return is_before(b, a) - is_before(a, b);
}

static void sort_hits(QueryHitArray *hits) {
    if (hits->count > 1)
        qsort(hits->items, (size_t)hits->count, sizeof *hits->items, compare_hits);
}

// Always casts the whole way: an iterative cast that was cut short by an earlier hit could round differently, and
// which hit comes earlier depends on the trees' layout.
static bool cast_at(const World *world, const Cast *cast, int32_t id, QueryHit *hit) {
    const BodyShape *target = world_shape(world, id);
    Pose pose = body_shape_pose(world, target);
    CastHit found;
    if (cast->shape ? !shape_cast(&target->geometry, pose, cast->shape, cast->start, cast->displacement, 1, &found)
                    : !shape_ray_cast(&target->geometry, pose, cast->start.position, cast->displacement, 1, &found))
        return false;
    *hit = (QueryHit){id, found.point, found.normal, found.fraction};
    return true;
}

// The box that a cast sweeps, with the room that shape casts leave.
static Bounds cast_box(const Cast *cast) {
    if (!cast->shape)
        return (Bounds){cast->start.position, cast->start.position};
    return bounds_inflate(shape_bounds(cast->shape, cast->start), COLLISION_SLOP);
}

static void begin_cast(TreeCast *walk, const Tree *tree, Bounds box, Vec3 displacement) {
    tree_cast_begin(walk, tree, bounds_center(box), displacement, vec3_scale(bounds_size(box), 0.5f));
}

bool query_cast_nearest(const World *world, const Cast *cast, const QueryFilter *filter, QueryHit *hit) {
    QueryHit nearest = {.shape = INT32_MAX, .fraction = 1}, candidate;
    Bounds box = cast_box(cast);
    // Moving bodies first: they usually stand in front of the scenery.
    for (int32_t type = BODY_TYPE_COUNT - 1; type >= 0; type--) {
        if (!world->trees[type].item_count)
            continue;
        TreeCast walk;
        begin_cast(&walk, &world->trees[type], box, cast->displacement);
        for (int32_t id; (id = tree_cast_next(&walk, nearest.fraction)) != TREE_NONE;)
            if (is_wanted(filter, world_shape(world, id)) && cast_at(world, cast, id, &candidate) &&
                is_before(&candidate, &nearest))
                nearest = candidate;
    }
    *hit = nearest;
    return nearest.shape != INT32_MAX;
}

bool query_cast_all(const World *world, const Cast *cast, const QueryFilter *filter, QueryHitArray *hits) {
    Bounds box = cast_box(cast);
    hits->count = 0;
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++) {
        TreeCast walk;
        QueryHit hit;
        begin_cast(&walk, &world->trees[type], box, cast->displacement);
        for (int32_t id; (id = tree_cast_next(&walk, 1)) != TREE_NONE;)
            if (is_wanted(filter, world_shape(world, id)) && cast_at(world, cast, id, &hit) && !ARRAY_PUSH(hits, hit))
                return false;
    }
    sort_hits(hits);
    return true;
}

static QueryHit nearest_point(const World *world, int32_t id, Vec3 from) {
    const BodyShape *target = world_shape(world, id);
    Shape point = {.kind = world->planar ? SHAPE_CIRCLE : SHAPE_SPHERE};
    ShapeDistance gap = {.point_a = from};
    shapes_distance(&target->geometry, body_shape_pose(world, target), &point, (Pose){from, QUAT_IDENTITY},
                    SHAPE_MAX_COORDINATE, &gap);
    return (QueryHit){id, gap.point_a, gap.normal, gap.distance};
}

bool query_overlap(const World *world, const Shape *shape, Pose pose, const QueryFilter *filter, QueryHitArray *hits) {
    Bounds box = shape_bounds(shape, pose);
    hits->count = 0;
    for (int32_t type = 0; type < BODY_TYPE_COUNT; type++) {
        TreeQuery walk;
        tree_query_begin(&walk, &world->trees[type], box);
        for (int32_t id; (id = tree_query_next(&walk)) != TREE_NONE;) {
            const BodyShape *target = world_shape(world, id);
            if (is_wanted(filter, target) &&
                shapes_overlap(&target->geometry, body_shape_pose(world, target), shape, pose) &&
                !ARRAY_PUSH(hits, nearest_point(world, id, pose.position)))
                return false;
        }
    }
    sort_hits(hits);
    return true;
}
