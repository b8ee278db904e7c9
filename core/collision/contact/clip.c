// Cuts one feature to the outline of the other, as seen along the contact normal.
#include "core/collision/contact/clip.h"

// The cosine past which a face is square to the normal.
#define SQUARE_COSINE 0.999f

// One feature is the frame and the other is cut to fit it.
typedef struct {
    ClippedPoints *clipped;
    const Feature *frame, *cut;
    Vec3 outward;                // the normal, from the frame to the cut
    uint32_t frame_ids, cut_ids; // ID_OF_A or 0
} Clipping;

// `point` is on the piece that `outward` leads to.
static void add_point(ClippedPoints *clipped, Vec3 point, Vec3 outward, float separation, uint32_t id) {
    if (separation <= clipped->margin && clipped->count < CLIP_MAX_POINTS - 1)
        clipped->points[clipped->count++] =
            (ManifoldPoint){vec3_add_scaled(point, outward, -0.5f * separation), separation, id};
}

// How far `point` is from a face's plane, going along a direction.
static float height_along(const Feature *face, Vec3 direction, Vec3 point) {
    return vec3_dot(vec3_sub(point, face->points[0]), face->normal) / vec3_dot(direction, face->normal);
}

static void add_cut_point(const Clipping *clipping, Vec3 point, uint32_t id) {
    add_point(clipping->clipped, point, clipping->outward, height_along(clipping->frame, clipping->outward, point), id);
}

static HalfSpace side_plane(const Feature *face, int32_t side, Vec3 outward, float overhang) {
    Vec3 from = face->points[side], to = face->points[side + 1 < face->count ? side + 1 : 0];
    Vec3 normal = vec3_normalize(vec3_cross(vec3_sub(to, from), outward));
    return (HalfSpace){normal, vec3_dot(normal, from) + overhang};
}

static void clip_segment_to_polygon(const Clipping *clipping) {
    const Feature *frame = clipping->frame, *cut = clipping->cut;
    Vec3 ends[2] = {cut->points[0], cut->points[cut->count - 1]};
    uint32_t ids[2] = {clipping->cut_ids | cut->ids[0], clipping->cut_ids | cut->ids[cut->count - 1]};
    for (int32_t side = 0; side < frame->count; side++) {
        HalfSpace plane = side_plane(frame, side, clipping->outward, clipping->clipped->overhang);
        float first = half_space_height(plane, ends[0]), second = half_space_height(plane, ends[1]);
        if (first > 0 && second > 0)
            return;
        if (first > 0 || second > 0) // the end keeps its name, so that it keeps its impulse
            ends[second > 0] = vec3_lerp(ends[0], ends[1], first / (first - second));
    }
    for (int32_t i = 0; i < cut->count; i++)
        add_cut_point(clipping, ends[i], ids[i]);
}

static void clip_polygon_to_polygon(const Clipping *clipping) {
    const Feature *frame = clipping->frame, *cut = clipping->cut;
    ClipPoint buffers[2][CLIP_MAX_POINTS];
    int32_t count = cut->count;
    for (int32_t i = 0; i < count; i++)
        buffers[0][i] = (ClipPoint){cut->points[i], clipping->cut_ids | cut->ids[i], clipping->cut_ids | cut->ids[i]};
    for (int32_t side = 0; side < frame->count && count > 0; side++)
        count = clip_polygon(buffers[side % 2], count,
                             side_plane(frame, side, clipping->outward, clipping->clipped->overhang),
                             clipping->frame_ids | frame->ids[side], buffers[1 - side % 2]);
    for (int32_t i = 0; i < count; i++)
        add_cut_point(clipping, buffers[frame->count % 2][i].position, buffers[frame->count % 2][i].id);
}

static Vec3 flatten(Vec3 v, Vec3 normal) {
    return vec3_add_scaled(v, normal, -vec3_dot(v, normal));
}

// Adds the start of one side if it is on the disc, and where the side crosses the rim. True if the start was on it.
static bool clip_side_to_disc(const Clipping *clipping, int32_t side) {
    const Feature *disc = clipping->frame, *cut = clipping->cut;
    Vec3 from = cut->points[side], to = cut->points[(side + 1) % cut->count];
    Vec3 start = flatten(vec3_sub(from, disc->disc_center), disc->normal),
         along = flatten(vec3_sub(to, from), disc->normal);
    float radius = disc->disc_radius + clipping->clipped->overhang, length_squared = vec3_length_squared(along);
    uint32_t id = clipping->cut_ids | cut->ids[side];
    bool is_inside = vec3_length_squared(start) <= radius * radius;
    if (is_inside)
        add_cut_point(clipping, from, id);
    if (length_squared < 1e-20f || (cut->count == 2 && side == 1))
        return is_inside;
    float middle = -vec3_dot(start, along) / length_squared;
    float spread = (radius * radius - vec3_length_squared(vec3_add_scaled(start, along, middle))) / length_squared;
    for (uint32_t i = 0; i < 2 && spread > 0; i++) {
        float t = i == 0 ? middle - sqrtf(spread) : middle + sqrtf(spread);
        if (t > 0 && t < 1)
            add_cut_point(clipping, vec3_lerp(from, to, t), crossing_id(clipping->frame_ids | i, id));
    }
    return is_inside;
}

static void clip_to_disc(const Clipping *clipping) {
    const Feature *disc = clipping->frame, *cut = clipping->cut;
    bool is_all_inside = true;
    for (int32_t side = 0; side < cut->count; side++)
        is_all_inside &= clip_side_to_disc(clipping, side);
    Vec3 inward = vec3_negate(clipping->outward);
    if (is_all_inside || !cut->is_face || vec3_dot(cut->normal, inward) < 0.1f)
        return;
    uint32_t outside = 0;
    for (int32_t side = 0; side < cut->count; side++) {
        HalfSpace plane = side_plane(cut, side, inward, 0);
        for (int32_t i = 0; i < disc->count; i++)
            outside |= (uint32_t)(half_space_height(plane, disc->points[i]) > 0) << i;
    }
    for (int32_t i = 0; i < disc->count; i++)
        if (!(outside >> i & 1))
            add_point(clipping->clipped, disc->points[i], inward, height_along(cut, inward, disc->points[i]),
                      clipping->frame_ids | disc->ids[i]);
}

// The ends of the stretch that two sides share. False if they are not parallel.
static bool clip_parallel(const Clipping *clipping, Vec3 from, Vec3 to) {
    const Feature *cut = clipping->cut;
    Vec3 along = vec3_sub(to, from), other = vec3_sub(cut->points[1], cut->points[0]);
    float length_squared = vec3_length_squared(along);
    if (!sides_are_parallel(along, other))
        return false;
    float start = vec3_dot(vec3_sub(cut->points[0], from), along) / length_squared;
    float end = vec3_dot(vec3_sub(cut->points[1], from), along) / length_squared;
    float shared[2] = {clamp_float(start, 0, 1), clamp_float(end, 0, 1)};
    if (fabsf(shared[1] - shared[0]) <= 0.02f * min_float(fabsf(end - start), 1))
        return false;
    for (int32_t i = 0; i < 2; i++) {
        Vec3 point = vec3_add_scaled(cut->points[0], other, (shared[i] - start) / (end - start));
        float separation = vec3_dot(vec3_sub(point, vec3_add_scaled(from, along, shared[i])), clipping->outward);
        add_point(clipping->clipped, point, clipping->outward, separation, clipping->cut_ids | cut->ids[i]);
    }
    return true;
}

// The side whose lower end is highest along the normal.
static bool clip_to_leading_side(const Clipping *clipping) {
    const Feature *frame = clipping->frame;
    int32_t best = 0;
    float best_height = -FLT_MAX;
    for (int32_t i = 0; i < frame->count; i++) {
        float height = min_float(vec3_dot(frame->points[i], clipping->outward),
                                 vec3_dot(frame->points[(i + 1) % frame->count], clipping->outward));
        best = height > best_height ? i : best;
        best_height = max_float(height, best_height);
    }
    return clip_parallel(clipping, frame->points[best], frame->points[(best + 1) % frame->count]);
}

// The squarer face makes the frame. Between two square ones the larger disc does, because only a frame is truly round.
static bool should_frame_with_b(const Feature *a, const Feature *b, Vec3 normal) {
    float facing_a = a->is_face ? vec3_dot(a->normal, normal) : -1,
          facing_b = b->is_face ? -vec3_dot(b->normal, normal) : -1;
    if (facing_a > SQUARE_COSINE && facing_b > SQUARE_COSINE)
        return b->disc_radius > a->disc_radius;
    return a->is_face || b->is_face ? facing_b > facing_a : b->count > a->count;
}

void clip_features(ClippedPoints *clipped, const Feature *a, const Feature *b) {
    Clipping clipping = should_frame_with_b(a, b, clipped->normal)
                            ? (Clipping){clipped, b, a, vec3_negate(clipped->normal), 0, ID_OF_A}
                            : (Clipping){clipped, a, b, clipped->normal, ID_OF_A, 0};
    const Feature *frame = clipping.frame;
    float facing = frame->is_face ? vec3_dot(frame->normal, clipping.outward) : 0;
    if (facing <= SQUARE_COSINE && clipping.cut->count == 2 && frame->disc_radius == 0 &&
        clip_to_leading_side(&clipping))
        return;
    if (facing > SQUARE_COSINE && frame->disc_radius > 0)
        clip_to_disc(&clipping);
    else if (facing > 0.5f && clipping.cut->count <= 2)
        clip_segment_to_polygon(&clipping);
    else if (facing > 0.5f)
        clip_polygon_to_polygon(&clipping);
}

void clip_to_plane(ClippedPoints *clipped, const Feature *b, float offset) {
    for (int32_t i = 0; i < b->count; i++)
        add_point(clipped, b->points[i], clipped->normal, vec3_dot(b->points[i], clipped->normal) - offset, b->ids[i]);
}
