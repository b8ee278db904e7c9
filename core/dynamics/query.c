#include "core/dynamics/query.h"

#include <stdlib.h>

#include "core/dynamics/tuning.h"

static bool is_wanted(const QueryFilter *filter, const BodyShape *shape) {
    return ((shape->filter.category & filter->mask) || filter->finds_any_category) &&
           shape->body != filter->ignore_body && (!shape->sensor || filter->finds_sensors) &&
           (!filter->accepts || filter->accepts(filter->context, shape));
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

static bool is_centered(const Pose *offset) {
    return vec3_equal(offset->position, VEC3_ZERO) && vec3_equal(quat_vector(offset->rotation), VEC3_ZERO);
}

// Always casts the whole way: an iterative cast that was cut short by an earlier hit could round differently, and
// which hit comes earlier depends on the trees' layout.
static inline bool cast_at(const World *world, const Cast *cast, int32_t id, CastHit *found) {
    const BodyShape *target = world_shape(world, id);
    Pose offset_pose;
    const Pose *pose = &world_body(world, target->body)->pose;
    if (!is_centered(&target->offset)) {
        offset_pose = body_shape_pose(world, target);
        pose = &offset_pose;
    }
    return cast->shape ? shape_cast(&target->geometry, *pose, cast->shape, cast->start, cast->displacement, 1,
                                    cast->manner, found)
                       : shape_ray_cast(&target->geometry, pose, cast->start.position, cast->displacement, 1, found);
}

// A shape casts its box, with the room that shape casts leave. The walk starts among the dynamic bodies, which usually
// stand in front of the scenery.
static void begin_walk(TreeCast *walk, const World *world, const Cast *cast) {
    Vec3 center = cast->start.position, half_size = VEC3_ZERO;
    if (cast->shape) {
        Bounds box = bounds_inflate(shape_bounds(cast->shape, cast->start), COLLISION_SLOP);
        center = bounds_center(box);
        half_size = vec3_scale(bounds_size(box), 0.5f);
    }
    tree_cast_begin(walk, &world->trees[BODY_DYNAMIC], center, cast->displacement, half_size);
}

CastManner query_manner_of(const World *world, const Cast *cast, const QueryFilter *filter) {
    for (int32_t type = 0; cast->shape && type < BODY_TYPE_COUNT; type++) {
        TreeQuery walk;
        tree_query_begin(&walk, &world->trees[type], shape_bounds(cast->shape, cast->start));
        for (int32_t id; (id = tree_query_next(&walk)) != TREE_NONE;) {
            const BodyShape *target = world_shape(world, id);
            ShapeDistance gap;
            if (is_wanted(filter, target) && shapes_distance(&target->geometry, body_shape_pose(world, target),
                                                             cast->shape, cast->start, TOUCH_BEGIN_GAP, &gap))
                return CAST_SLIDING;
        }
    }
    return CAST_FREE;
}

bool query_cast_nearest(const World *world, const Cast *cast, const QueryFilter *filter, QueryHit *hit) {
    // The nearest so far stays where it was written. Copying it at once would wait for its normal.
    CastHit found[2], *spare = found, *nearest = found + 1;
    int32_t shape = INT32_MAX;
    float fraction = 1;
    TreeCast walk;
    begin_walk(&walk, world, cast);
    for (int32_t type = BODY_DYNAMIC; type >= 0; type--) {
        if (world->trees[type].item_count == 0)
            continue;
        tree_cast_again(&walk, &world->trees[type]);
        for (int32_t id; (id = tree_cast_next(&walk, fraction)) != TREE_NONE;) {
            if (!is_wanted(filter, world_shape(world, id)) || !cast_at(world, cast, id, spare) ||
                !(spare->fraction < fraction || (spare->fraction == fraction && id < shape)))
                continue;
            CastHit *beaten = nearest;
            nearest = spare;
            spare = beaten;
            shape = id;
            fraction = nearest->fraction;
        }
    }
    *hit = shape != INT32_MAX ? (QueryHit){shape, nearest->point, nearest->normal, fraction}
                              : (QueryHit){.shape = shape, .fraction = 1};
    return shape != INT32_MAX;
}

bool query_cast_all(const World *world, const Cast *cast, const QueryFilter *filter, QueryHitArray *hits) {
    CastHit hit;
    TreeCast walk;
    hits->count = 0;
    begin_walk(&walk, world, cast);
    for (int32_t type = BODY_DYNAMIC; type >= 0; type--) {
        tree_cast_again(&walk, &world->trees[type]);
        for (int32_t id; (id = tree_cast_next(&walk, 1)) != TREE_NONE;)
            if (is_wanted(filter, world_shape(world, id)) && cast_at(world, cast, id, &hit) &&
                !ARRAY_PUSH(hits, (QueryHit){id, hit.point, hit.normal, hit.fraction}))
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
