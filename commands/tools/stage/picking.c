#include "commands/tools/stage/picking.h"

#include "core/scene/camera.h"

// So that a line can be clicked.
static const float PLANAR_SLACK_PIXELS = 4;

// Of shapes that all cover the pointer it takes the one whose middle is nearest, so that each can be reached.
static int32_t pick_planar(const World *world, const View *view, float x, float y, const QueryFilter *filter) {
    Shape pointer = {SHAPE_CIRCLE, .radius = PLANAR_SLACK_PIXELS / view_scale(view)};
    Vec3 point = view_point_at(view, x, y);
    QueryHitArray hits = {0};
    int32_t count = query_overlap(world, &pointer, (Pose){point, QUAT_IDENTITY}, filter, &hits) ? hits.count : 0;
    int32_t shape = NO_ID;
    float least = FLT_MAX;
    for (int32_t i = 0; i < count && hits.items[i].fraction == hits.items[0].fraction; i++) {
        float distance = vec3_distance(point, bounds_center(world_shape(world, hits.items[i].shape)->bounds));
        shape = distance <= least ? hits.items[i].shape : shape;
        least = min_float(distance, least);
    }
    ARRAY_FREE(&hits);
    return shape;
}

static int32_t pick_solid(const World *world, int32_t camera, float x, float y, const QueryFilter *filter) {
    CameraRay ray = camera_ray(handle_find(camera).object, x, y);
    Cast cast = {.start = {ray.origin, QUAT_IDENTITY}, .displacement = ray.displacement};
    QueryHit hit;
    return query_cast_nearest(world, &cast, filter, &hit) ? hit.shape : NO_ID;
}

int32_t pick_shape(const World *world, const View *view, int32_t camera, float x, float y) {
    int32_t shape = NO_ID;
    for (int32_t pass = 0; pass < 2 && shape == NO_ID; pass++) {
        QueryFilter filter = {.mask = UINT32_MAX, .ignore_body = NO_ID, .finds_sensors = pass == 1};
        shape = world->planar ? pick_planar(world, view, x, y, &filter) : pick_solid(world, camera, x, y, &filter);
    }
    return shape;
}
