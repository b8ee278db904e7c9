// Chooses the few contacts that each particle keeps.
#include "core/dynamics/soft/meeting.h"

// In metres: a point this near to a plane lies on it.
#define FLUSH_GAP 1e-3f

static bool is_flush(const ShapeContact *plane, Vec3 point) {
    return vec3_dot(plane->normal, vec3_sub(point, plane->point)) <= FLUSH_GAP;
}

static bool move_together(const World *world, int32_t shape_a, int32_t shape_b) {
    int32_t a = world_shape(world, shape_a)->body, b = world_shape(world, shape_b)->body;
    return a == b || (world_body(world, a)->type == BODY_STATIC && world_body(world, b)->type == BODY_STATIC);
}

// The edge of the next tile or triangle would trip a particle that slides, unless the surface that it is on hid it.
static bool hides(const World *world, const ShapeContact *near, const ShapeContact *far) {
    return is_flush(near, far->point) && vec3_dot(near->normal, far->normal) > 0 &&
           move_together(world, near->shape, far->shape) &&
           (vec3_dot(near->normal, far->normal) > SAME_SURFACE_COSINE ||
            vec3_distance(near->point, far->point) > FLUSH_GAP);
}

void keep_for_point(const Meeting *meeting, const ShapeContact *contact, float distance) {
    PointContacts *kept = &meeting->work->point_contacts.items[contact->points[0]];
    int32_t place = 0;
    for (; place < kept->count && kept->distances[place] <= distance; place++)
        if (hides(meeting->world, &kept->nearest[place], contact))
            return;
    if (place == CONTACTS_PER_POINT)
        return;
    int32_t count = place;
    for (int32_t i = place; i < kept->count; i++) {
        if (hides(meeting->world, contact, &kept->nearest[i]))
            continue;
        kept->distances[count] = kept->distances[i];
        kept->nearest[count++] = kept->nearest[i];
    }
    kept->count = min_int(count + 1, CONTACTS_PER_POINT);
    for (int32_t i = kept->count - 1; i > place; i--) {
        kept->distances[i] = kept->distances[i - 1];
        kept->nearest[i] = kept->nearest[i - 1];
    }
    kept->distances[place] = distance;
    kept->nearest[place] = *contact;
}
