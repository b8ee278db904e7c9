// A convex piece against triangles. Alone, each triangle has sharp edges, which would bump whatever slides across it.
// So a normal that comes from an edge or a corner stands only if it is a normal of the whole surface there: no
// triangle that shares the edge or corner may rise along it. Triangles are neighbours when their corners are equal,
// so nothing is precomputed, seams in the indices do not matter, and either side of a mesh works.
#include "core/collision/composite_contact.h"
#include "core/collision/mesh.h"

// A normal whose cosine with the face's is past this is the face's; half a degree.
#define FACE_COSINE 0.99996f
// The sine at which a neighbour counts as rising.
#define RISING 0.004f

typedef struct {
    ConvexPair pair; // its A changes from triangle to triangle
    Vec3 center;     // of B
    bool is_one_sided, failed;
    ManifoldScratch *scratch;
} MeshContact;

static void take_face(PieceContact *contact, const ConvexPair *pair) {
    Approach face = {{contact->face_normal, convex_gap_along(pair->a, pair->b, contact->face_normal), VEC3_ZERO},
                     false};
    if (face.gap.separation > pair->margin || !convex_manifold(pair, face, &contact->manifold))
        contact->manifold.count = 0;
}

static bool touch_triangle(void *context, const Vec3 corners[3], int32_t index) {
    MeshContact *mesh = context;
    Convex triangle = convex_of_triangle(corners);
    ConvexPair pair = mesh->pair;
    pair.a = &triangle;
    bool is_behind = !mesh->is_one_sided && vec3_dot(vec3_sub(mesh->center, corners[0]), triangle.normal) < 0;
    Vec3 face_normal = is_behind ? vec3_negate(triangle.normal) : triangle.normal;
    Approach approach;
    if (-convex_reach(pair.b, vec3_negate(face_normal)) - vec3_dot(corners[0], face_normal) > pair.margin ||
        !convex_approach(&pair, &(PairCache){0}, &approach))
        return true;
    mesh->failed = !ARRAY_RESERVE(&mesh->scratch->pieces, (int64_t)mesh->scratch->pieces.count + 1);
    if (mesh->failed)
        return false;
    PieceContact *contact = &mesh->scratch->pieces.items[mesh->scratch->pieces.count++];
    *contact = (PieceContact){.approach = approach,
                              .key = (uint32_t)index,
                              .corners = {corners[0], corners[1], corners[2]},
                              .face_normal = face_normal};
    return true;
}

// Where a contact lies on its triangle's border: between two corners, or at one, which is then given twice.
static void locate_on_border(const Vec3 corners[3], Vec3 point, Vec3 ends[2]) {
    float least = FLT_MAX;
    for (int32_t i = 0, before = 2; i < 3; before = i++) {
        Vec3 along = vec3_sub(corners[i], corners[before]), offset = vec3_sub(point, corners[before]);
        float t = clamp_float(vec3_dot(offset, along) / vec3_dot(along, along), 0, 1);
        float distance = vec3_length_squared(vec3_add_scaled(offset, along, -t));
        if (distance < least || i == 0) {
            least = distance;
            ends[0] = corners[t < 0.999f ? before : i];
            ends[1] = corners[t > 0.001f ? i : before];
        }
    }
}

static bool has_corner(const Vec3 corners[3], Vec3 point) {
    return vec3_equal(corners[0], point) || vec3_equal(corners[1], point) || vec3_equal(corners[2], point);
}

static bool rises_from(const Vec3 corners[3], const Vec3 ends[2], Vec3 normal) {
    if (!has_corner(corners, ends[0]) || !has_corner(corners, ends[1]))
        return false;
    Vec3 along = vec3_normalize(vec3_sub(ends[1], ends[0]));
    for (int32_t i = 0; i < 3; i++) {
        Vec3 offset = vec3_sub(corners[i], ends[0]);
        offset = vec3_add_scaled(offset, along, -vec3_dot(offset, along));
        if (!vec3_equal(corners[i], ends[1]) && vec3_dot(offset, normal) > RISING * vec3_length(offset))
            return true;
    }
    return false;
}

// Neighbours in space are near in the list, so the search spreads outward from the contact itself.
static bool is_hidden(const PieceContact *contacts, int32_t count, int32_t index, Vec3 point) {
    Vec3 ends[2], normal = contacts[index].approach.gap.normal;
    locate_on_border(contacts[index].corners, point, ends);
    for (int32_t step = 1; step <= index || index + step < count; step++)
        if ((step <= index && rises_from(contacts[index - step].corners, ends, normal)) ||
            (index + step < count && rises_from(contacts[index + step].corners, ends, normal)))
            return true;
    return false;
}

static Vec3 deepest_on_a(const Manifold *manifold) {
    const ManifoldPoint *deepest = manifold->points;
    for (int32_t i = 1; i < manifold->count; i++)
        deepest = manifold->points[i].separation < deepest->separation ? &manifold->points[i] : deepest;
    return vec3_add_scaled(deepest->point, manifold->normal, -0.5f * deepest->separation);
}

// Gives a contact its manifold, unless it is hidden.
static void judge(const MeshContact *mesh, const ConvexPair *pair, PieceContact *contacts, int32_t count,
                  int32_t index) {
    PieceContact *contact = &contacts[index];
    Approach approach = contact->approach;
    float facing = vec3_dot(approach.gap.normal, contact->face_normal);
    if (facing > FACE_COSINE) {
        approach.gap.normal = contact->face_normal;
    } else {
        contact->is_hidden = mesh->is_one_sided && facing < -0.01f;
        // A gap that is not sure of its point has only its manifold to say where it lies.
        if (!contact->is_hidden && !approach.is_sure && convex_manifold(pair, approach, &contact->manifold))
            approach.gap.point = deepest_on_a(&contact->manifold);
        contact->is_hidden = contact->is_hidden || is_hidden(contacts, count, index, approach.gap.point);
        if (!contact->is_hidden)
            convex_heed_skimming(pair, &approach);
    }
    if (contact->is_hidden || !convex_manifold(pair, approach, &contact->manifold))
        contact->manifold.count = 0;
}

bool mesh_collide(const Shape *shape, const Convex *piece, float margin, Vec3 motion, ManifoldScratch *scratch) {
    MeshContact mesh = {
        {NULL, piece, margin, motion}, convex_center(piece), shape->kind == SHAPE_HEIGHTFIELD, false, scratch};
    int32_t first = scratch->pieces.count;
    mesh_visit_box(shape->mesh, bounds_inflate(convex_bounds(piece), margin), touch_triangle, &mesh);
    int32_t count = scratch->pieces.count - first;
    if (mesh.failed || count == 0)
        return !mesh.failed;

    PieceContact *contacts = scratch->pieces.items + first;
    Convex triangle;
    mesh.pair.a = &triangle;
    float deepest = FLT_MAX;
    for (int32_t i = 0; i < count; i++) {
        triangle = convex_of_triangle(contacts[i].corners);
        judge(&mesh, &mesh.pair, contacts, count, i);
        if (!contacts[i].is_hidden)
            deepest = min_float(deepest, contacts[i].approach.gap.separation);
    }
    // A hidden edge's triangle still bears what lies over its face, unless that is far deeper than any true contact:
    // then the piece is beside the triangle, not on it. With no true contact it is buried, and all faces push it out.
    for (int32_t i = 0; i < count; i++) {
        if (!contacts[i].is_hidden || (piece->kind == CONVEX_POINT && deepest < FLT_MAX))
            continue;
        triangle = convex_of_triangle(contacts[i].corners);
        take_face(&contacts[i], &mesh.pair);
        if (deepest < FLT_MAX &&
            manifold_least_separation(&contacts[i].manifold) < deepest - graze_depth(piece->inner_radius))
            contacts[i].manifold.count = 0;
    }
    return true;
}
