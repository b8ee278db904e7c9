// Contacts between pieces: the separating axis test picks a face, and the other piece's nearest face is clipped to it.
// A normal is then replaced if it would trip a mover at a join, whether within one outline or between two shapes.
#include "core/collision/planar/contact.h"

// B's face is used only if it is better by this much, so that a resting contact keeps its face.
#define FACE_PREFERENCE (0.1f * COLLISION_SLOP)
// A face is lengthened by this much when clipping, so that nothing slips between two faces in line.
#define FACE_OVERHANG (0.01f * COLLISION_SLOP)
// Faces are in line if the sine between them is below this.
#define IN_LINE_SINE 1e-3f
// A slower approach than this, in a step, is too gentle to trip on.
#define LEAST_TRIP (0.1f * COLLISION_SLOP)

typedef struct {
    const Piece *pieces[2];
    float margin;
} PiecePair;

static uint32_t feature_id(int32_t corner_a, int32_t corner_b) {
    return (uint32_t)(corner_a * PIECE_MAX_POINTS + corner_b);
}

static Vec2 face_normal(const PiecePair *pair, int32_t side, int32_t face) {
    Vec2 normal = pair->pieces[side]->normals[face];
    return side ? vec2_negate(normal) : normal;
}

static int32_t most_opposed_face(const Piece *piece, Vec2 normal) {
    int32_t best = 0;
    float least = FLT_MAX;
    for (int32_t face = 0; face < piece_face_count(piece); face++) {
        float alignment = vec2_dot(piece->normals[face], normal);
        if (alignment < least) {
            least = alignment;
            best = face;
        }
    }
    return best;
}

static bool are_in_line(const Piece *piece, int32_t face, int32_t other) {
    return vec2_dot(piece->normals[face], piece->normals[other]) > 0 &&
           fabsf(vec2_cross(piece->normals[face], piece->normals[other])) < IN_LINE_SINE;
}

// The first and last points of the straight side that a face is part of. The bar of a T has three faces in line, which
// are all as near to whatever they face, and only one of them may be across from it.
static void find_side(const Piece *piece, int32_t face, int32_t *first, int32_t *last) {
    *first = face;
    *last = piece_next(piece, face);
    for (int32_t i = 3; i < piece->count && piece->hidden; i++) {
        int32_t before = (*first > 0 ? *first : piece->count) - 1;
        *first = are_in_line(piece, face, before) ? before : *first;
        *last = are_in_line(piece, face, *last) ? piece_next(piece, *last) : *last;
    }
}

// The contact with a face of piece `side`.
static PlanarContact clip_to_face(const PiecePair *pair, int32_t side, int32_t face) {
    const Piece *piece = pair->pieces[side], *other = pair->pieces[1 - side];
    Vec2 normal = piece->normals[face], along = vec2_along(normal);
    int32_t own_ends[2], other_ends[2];
    find_side(piece, face, &own_ends[0], &own_ends[1]);
    find_side(other, most_opposed_face(other, normal), &other_ends[1], &other_ends[0]);
    Vec2 origin = piece->points[own_ends[0]];
    Vec2 from = vec2_sub(other->points[other_ends[0]], origin), to = vec2_sub(other->points[other_ends[1]], origin);
    float start = vec2_dot(from, along), end = vec2_dot(to, along);
    float length = vec2_dot(vec2_sub(piece->points[own_ends[1]], origin), along);
    PlanarContact contact = {.normal = face_normal(pair, side, face)};
    if (end < -FACE_OVERHANG || start > length + FACE_OVERHANG)
        return contact;
    Vec2 clipped[2] = {from, to};
    if (start < -FACE_OVERHANG)
        clipped[0] = vec2_lerp(from, to, min_float(-start / (end - start), 1));
    if (end > length + FACE_OVERHANG)
        clipped[1] = vec2_lerp(from, to, max_float((length - start) / (end - start), 0));
    for (int32_t i = 0; i < min_int(other->count, 2); i++) {
        float separation = vec2_dot(clipped[i], normal) - piece->radius - other->radius;
        if (separation > pair->margin)
            continue;
        contact.points[contact.count].point =
            vec2_add_scaled(vec2_add(origin, clipped[i]), normal, -other->radius - 0.5f * separation);
        contact.points[contact.count].separation = separation;
        contact.points[contact.count++].id =
            side ? feature_id(other_ends[i], own_ends[i]) : feature_id(own_ends[i], other_ends[i]);
    }
    return contact;
}

static float deepest_of(const PlanarContact *contact) {
    float least = FLT_MAX;
    for (int32_t i = 0; i < contact->count; i++)
        least = min_float(least, contact->points[i].separation);
    return least;
}

// The contact that two lone pieces would have. `gap` is how far apart they are at least.
static PlanarContact plain_contact(const PiecePair *pair, float *gap) {
    const Piece *a = pair->pieces[0], *b = pair->pieces[1];
    float radii = a->radius + b->radius;
    PlanarContact contact = {0};
    FaceGap of_a = piece_widest_gap(a, b);
    *gap = of_a.gap - radii;
    if (*gap > pair->margin)
        return contact;
    FaceGap of_b = piece_widest_gap(b, a);
    *gap = max_float(of_a.gap, of_b.gap) - radii;
    if (*gap > pair->margin)
        return contact;
    if (a->count + b->count > 2) {
        bool uses_b = of_b.gap > of_a.gap + FACE_PREFERENCE;
        contact = clip_to_face(pair, uses_b, uses_b ? of_b.face : of_a.face);
        if (radii == 0 || deepest_of(&contact) < *gap + FACE_PREFERENCE)
            return contact;
    }
    // The nearest part of a round piece may be beyond the face's end.
    PieceGap nearest = pieces_gap(a, b);
    if (deepest_of(&contact) < nearest.gap + 2 * FACE_PREFERENCE)
        return contact;
    *gap = nearest.gap;
    // Close to a face's end the normal is still the face's, so the two nearest points are not in line with it. The
    // rounder piece's counts, since a point that is off its radius would turn its spin into a hop.
    Vec2 point = a->radius > b->radius ? vec2_add_scaled(nearest.point_a, nearest.normal, 0.5f * nearest.gap)
                                       : vec2_add_scaled(nearest.point_b, nearest.normal, -0.5f * nearest.gap);
    return (PlanarContact){nearest.normal,
                           nearest.gap <= pair->margin,
                           {{point, nearest.gap, feature_id(nearest.corner_a, nearest.corner_b)}}};
}

static bool both_show(const PiecePair *pair, Vec2 normal) {
    return piece_shows_normal(pair->pieces[0], normal) && piece_shows_normal(pair->pieces[1], vec2_negate(normal));
}

// The shallowest contact with a face that is really on the surface. It may be little deeper than the plain one: a much
// deeper one is with the far side of something. A chain that has cut well into a polygon pushes on any of its pieces.
static PlanarContact contact_with_shown_face(const PiecePair *pair, float gap) {
    PlanarContact best = {0};
    float widest = -FLT_MAX;
    for (int32_t side = 0; side < 2; side++) {
        const Piece *piece = pair->pieces[side];
        for (int32_t face = 0; face < piece->count && piece->hidden; face++) {
            float face_gap = piece_face_gap(piece, face, pair->pieces[1 - side]);
            if (face_gap > widest && !piece_hides(piece, face) &&
                ((piece->is_one_sided && gap < -2 * COLLISION_SLOP) ||
                 both_show(pair, face_normal(pair, side, face)))) {
                widest = face_gap;
                best = clip_to_face(pair, side, face);
            }
        }
    }
    if (deepest_of(&best) < 2 * min_float(gap, 0) - COLLISION_MARGIN)
        best.count = 0;
    return best;
}

// If B would hit A only by clipping a corner no deeper than the slop, replaces the contact by one with the face that it
// is skimming.
static void skim(const PiecePair *pair, Vec2 motion, PlanarContact *contact) {
    float approach = -vec2_dot(motion, contact->normal), radii = pair->pieces[0]->radius + pair->pieces[1]->radius;
    if (approach < LEAST_TRIP)
        return;
    for (int32_t side = 0; side < 2; side++) {
        const Piece *piece = pair->pieces[side];
        for (int32_t face = 0; face < piece_face_count(piece); face++) {
            Vec2 normal = face_normal(pair, side, face);
            float sinking = max_float(-vec2_dot(motion, normal), 0);
            if (sinking > 0.25f * approach || piece_hides(piece, face) ||
                piece_face_gap(piece, face, pair->pieces[1 - side]) - radii - sinking < -COLLISION_SLOP ||
                !both_show(pair, normal))
                continue;
            PlanarContact on_face = clip_to_face(pair, side, face);
            // One that has not reached the face yet will within the step, and must find it there. The point goes round
            // to the side of it that is toward the face, or a wheel's spin would make it hop.
            if (on_face.count == 0) {
                float radius = pair->pieces[1 - side]->radius, sign = side ? -1 : 1;
                Vec2 core = vec2_add_scaled(contact->points[0].point, contact->normal,
                                            sign * (radius + 0.5f * contact->points[0].separation));
                on_face = (PlanarContact){.normal = normal, .count = 1, .points = {contact->points[0]}};
                on_face.points[0].separation = piece_face_gap(piece, face, pair->pieces[1 - side]) - radii;
                on_face.points[0].point =
                    vec2_add_scaled(core, normal, -sign * (radius + 0.5f * on_face.points[0].separation));
            }
            *contact = on_face;
            return;
        }
    }
}

// FLT_MAX for a line, or for part of an outline.
static float size_of_whole_solid(const Piece *piece) {
    if (piece->hidden || (piece->count < 3 && piece->radius == 0))
        return FLT_MAX;
    return vec3_length(bounds_size(piece_bounds(piece, vec2(0, 0), 0)));
}

// A solid that has sunk as far as its middle is pushed there. At any other point a fast spin can look like parting,
// while the middle goes on through.
static PlanarContact contact_at_middle(PiecePair pair, float gap) {
    float sizes[2] = {size_of_whole_solid(pair.pieces[0]), size_of_whole_solid(pair.pieces[1])}, middle_gap;
    int32_t side = sizes[1] <= sizes[0];
    if (sizes[side] == FLT_MAX)
        return (PlanarContact){0};
    Piece middle;
    piece_of_disc(&middle, piece_center(pair.pieces[side]), 0);
    pair.pieces[side] = &middle;
    pair.margin = COLLISION_MARGIN;
    PlanarContact contact = plain_contact(&pair, &middle_gap);
    if (!both_show(&pair, contact.normal))
        contact.count = 0;
    contact.points[0].point = middle.points[0];
    contact.points[0].separation = gap;
    return contact;
}

PlanarContact pieces_collide(const Piece *a, const Piece *b, float margin, Vec2 motion, float *gap) {
    PiecePair pair = {{a, b}, margin};
    PlanarContact contact = plain_contact(&pair, gap);
    if (*gap > margin)
        return contact;
    if (*gap < -COLLISION_MARGIN) {
        PlanarContact central = contact_at_middle(pair, *gap);
        if (central.count)
            return central;
    }
    if ((a->hidden || b->hidden) && !both_show(&pair, contact.normal))
        return contact_with_shown_face(&pair, *gap);
    if (contact.count)
        skim(&pair, motion, &contact);
    return contact;
}
