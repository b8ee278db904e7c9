// What the files that find a soft's contacts with shapes have in common.
#pragma once

#include "core/dynamics/soft/work.h"
#include "core/dynamics/step/stages.h"

// A soft against one shape. Places are measured from the soft's origin.
typedef struct {
    const World *world;
    SoftWork *work;
    const ActiveSoft *active;
    const Soft *soft;
    SoftArrays arrays;
    float seconds;
    float margin;        // beyond a point's own travel
    float curved_cosine; // between the normals at an element's corners, where a round shape would begin to press it

    int32_t shape_id;
    const BodyShape *shape;
    const Body *body;
    MatrixPose place;
    bool has_room;
} Meeting;

// These measure against the shape's pieces, and keep the contacts that come of it (probes.c).
// The first also notes each point's least gap in the work's `gaps`, out to `beyond` past the margin.
void meet_points(Meeting *meeting, const int32_t *points, int32_t count, float beyond);
// A link or a face, or a single point. Unused points are NO_ID.
void meet_element(Meeting *meeting, const int32_t points[3]);

// Keeps a particle's contact if it is among its nearest, and no other hides it (point_contacts.c). A fast particle's plane
// may be nearer than the piece that gave it, so they are ranked by the piece's own `distance`.
void keep_for_point(const Meeting *meeting, const ShapeContact *contact, float distance);

static inline Vec3 travel_against(const Meeting *meeting, Vec3 at, Vec3 velocity) {
    Vec3 own = body_point_velocity(meeting->body, vec3_add(at, meeting->active->origin));
    return vec3_scale(vec3_sub(velocity, own), meeting->seconds);
}

static inline bool lets_through(const Meeting *meeting, Vec3 normal, float gap) {
    return meeting->shape->one_way &&
           (vec3_dot(normal, body_shape_upper_side(meeting->world, meeting->shape)) < ONE_WAY_COSINE ||
            gap < -meeting->soft->radius);
}
