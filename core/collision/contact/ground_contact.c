// Quick ways for simple ground. Where the triangles near a piece all face much the same way and leave no border, no edge
// can meet it from the side. Flat ground is then a plane; on gentle curves, a box's lowest face is cut to each triangle.
#include "core/collision/contact/clip.h"
#include "core/collision/contact/composite_contact.h"

// Triangles within 14 degrees of their mean count as gentle.
#define GENTLE_COSINE 0.97f

// Every side near the box must be run along once each way, and then a sum that changes sign with direction is zero.
static bool has_no_border(const PieceContact *contacts, int32_t count, Bounds box) {
    uint64_t sum = 0;
    for (int32_t t = 0; t < count; t++) {
        const Vec3 *corners = contacts[t].corners;
        uint64_t hashes[3] = {corner_hash(corners[0]), corner_hash(corners[1]), corner_hash(corners[2])};
        for (int32_t i = 0, before = 2; i < 3; before = i++)
            if (bounds_overlap(box,
                               (Bounds){vec3_min(corners[before], corners[i]), vec3_max(corners[before], corners[i])}))
                sum += hashes[before] * (hashes[i] >> 32) - hashes[i] * (hashes[before] >> 32);
    }
    return sum == 0;
}

// False if the face is deep below the triangle, where this way does not hold.
static bool cut_to_triangle(PieceContact *contact, const ClipPoint face[4], Vec3 up, float margin, float size) {
    const Vec3 *corners = contact->corners;
    HalfSpace plane = {contact->face_normal, vec3_dot(contact->face_normal, corners[0])};
    float lowest = FLT_MAX;
    for (int32_t i = 0; i < 4; i++)
        lowest = min_float(lowest, half_space_height(plane, face[i].position));
    contact->manifold.count = 0;
    if (lowest > margin)
        return true;
    // All triangles are seen along one direction, so that their outlines leave no gaps.
    Vec3 view = vec3_dot(contact->front, up) > 0 ? up : vec3_negate(up);
    ClipPoint buffers[2][8];
    const ClipPoint *outline = face;
    int32_t count = 4;
    for (int32_t i = 0, before = 2; i < 3 && count > 0; before = i++) {
        Vec3 outward = vec3_cross(vec3_sub(corners[i], corners[before]), view);
        count = clip_polygon(outline, count, (HalfSpace){outward, vec3_dot(outward, corners[i])},
                             ID_OF_A | (uint32_t)before, buffers[i % 2]);
        outline = buffers[i % 2];
    }
    ManifoldPoint points[8];
    int32_t kept = 0;
    for (int32_t i = 0; i < count; i++) {
        float height = half_space_height(plane, outline[i].position);
        if (height < -0.25f * size)
            return false;
        points[kept] =
            (ManifoldPoint){vec3_add_scaled(outline[i].position, plane.normal, -0.5f * height), height, outline[i].id};
        kept += height <= margin;
    }
    contact->manifold.normal = plane.normal;
    manifold_fill(&contact->manifold, points, kept, tie_depth(size));
    return true;
}

static bool rest_box(const Convex *box, Vec3 up, float margin, PieceContact *contacts, int32_t count) {
    Feature lowest;
    convex_feature(box, vec3_negate(up), &lowest);
    ClipPoint face[4];
    for (int32_t i = 0; i < 4; i++)
        face[i] = (ClipPoint){lowest.points[i], lowest.ids[i], lowest.ids[i]};
    for (int32_t i = 0; i < count; i++)
        if (!cut_to_triangle(&contacts[i], face, up, margin, box->inner_radius))
            return false;
    return true;
}

static bool is_level_with(const Convex *piece, const PieceContact *first, const Vec3 corners[3]) {
    for (int32_t i = 0; i < 3; i++)
        if (fabsf(vec3_dot(vec3_sub(corners[i], first->corners[0]), first->front)) >
            0.1f * tie_depth(piece->inner_radius))
            return false;
    return true;
}

bool ground_may_be_simple(const Convex *piece, const PieceContact *first, const Vec3 corners[3]) {
    return piece->kind == CONVEX_BOX || is_level_with(piece, first, corners);
}

static bool rest_on_plane(const Convex *piece, float margin, PieceContact *contacts, int32_t count) {
    Vec3 up = contacts[0].face_normal;
    Feature lowest;
    convex_feature(piece, vec3_negate(up), &lowest);
    bool is_over_ground = false;
    for (int32_t i = 0; i < count; i++) {
        is_over_ground = is_over_ground || triangle_covers(contacts[i].corners, contacts[i].front, lowest.points[0]);
        contacts[i].manifold.count = 0;
    }
    ClippedPoints clipped;
    clipped_points_begin(&clipped, up, margin, 0);
    clip_to_plane(&clipped, &lowest, vec3_dot(up, contacts[0].corners[0]));
    contacts[0].manifold.normal = up;
    contacts[0].key = UINT32_MAX; // the points keep their ids from one triangle to the next
    manifold_fill(&contacts[0].manifold, clipped.points, is_over_ground ? clipped.count : 0,
                  tie_depth(piece->inner_radius));
    return is_over_ground;
}

bool ground_collide(const Convex *piece, Bounds bounds, float margin, PieceContact *contacts, int32_t count) {
    Vec3 front = VEC3_ZERO;
    for (int32_t i = 0; i < count; i++)
        front = vec3_add(front, contacts[i].front);
    front = vec3_normalize(front);
    Vec3 up = vec3_dot(contacts[0].face_normal, front) > 0 ? front : vec3_negate(front);
    for (int32_t i = 0; i < count; i++)
        if (vec3_dot(contacts[i].front, front) < GENTLE_COSINE || vec3_dot(contacts[i].face_normal, up) < 0)
            return false;
    bool is_plane = true;
    for (int32_t i = 1; i < count && is_plane && piece->kind == CONVEX_BOX; i++)
        is_plane = is_level_with(piece, contacts, contacts[i].corners);
    if (!has_no_border(contacts, count, bounds))
        return false;
    return is_plane ? rest_on_plane(piece, margin, contacts, count) : rest_box(piece, up, margin, contacts, count);
}
