#include "commands/tools/stage/picking.h"

#include "core/scene/camera.h"

// So that a line can be clicked.
static const float PLANAR_SLACK_PIXELS = 4;

static int32_t pick_planar(const World *world, const View *view, float x, float y, const QueryFilter *filter) {
    Shape pointer = {SHAPE_CIRCLE, .radius = PLANAR_SLACK_PIXELS / view_scale(view)};
    QueryHitArray hits = {0};
    bool is_found =
        query_overlap(world, &pointer, (Pose){view_point_at(view, x, y), QUAT_IDENTITY}, filter, &hits) && hits.count;
    int32_t shape = is_found ? hits.items[0].shape : NO_ID;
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
