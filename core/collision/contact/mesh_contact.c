// A convex piece against triangles. Alone, each triangle has sharp edges, which would bump whatever slides across it.
// So a normal that comes from an edge or a corner stands only if it is a normal of the whole surface there: no
// triangle that shares the edge or corner may rise along it. Triangles are neighbours when their corners are equal,
// so nothing is precomputed, seams in the indices do not matter, and either side of a mesh works.
#include "core/collision/contact/composite_contact.h"
#include "core/collision/contact/ground.h"

// The sine at which a neighbour counts as rising, and the cosine within which a normal is the face's. The second is
// the wider angle, so that no contact falls between two faces that count as level.
#define RISING_SINE 0.001f
#define FACE_COSINE 0.999998f

// Among more triangles than this, neighbours are found by hashing their corners.
enum { FEW_TRIANGLES = 48 };

typedef struct TriangleContact {
    Approach approach;
    Manifold manifold; // with no points if it is dropped
    int32_t index;
    Vec3 corners[3];
    Vec3 front;       // its normal, by its winding
    Vec3 face_normal; // and on B's side
    bool is_hidden;   // its normal leads into a neighbouring triangle
    // A long list is also a hash table of its triangles' corners, numbered 3 to a triangle. Chains end with -1.
    int32_t first_in_bucket, next_in_bucket[3];
} TriangleContact;

typedef struct {
    ConvexPair pair; // its A is `triangle`
    Convex triangle;
    bool is_one_sided;
} MeshContact;

static float manifold_least_separation(const Manifold *manifold) {
    float least = FLT_MAX;
    for (int32_t i = 0; i < manifold->count; i++)
        least = min_float(least, manifold->points[i].separation);
    return least;
}

static void turn_to(MeshContact *mesh, const TriangleContact *contact) {
    for (int32_t i = 0; i < 3; i++)
        mesh->triangle.corners[i] = contact->corners[i];
    mesh->triangle.normal = contact->front;
}

static void take_face(MeshContact *mesh, TriangleContact *contact, bool is_sure) {
    const ConvexPair *pair = &mesh->pair;
    turn_to(mesh, contact);
    Vec3 normal = contact->face_normal, lowest = convex_support(pair->b, vec3_negate(normal));
    float height = vec3_dot(vec3_sub(lowest, contact->corners[0]), normal);
    Approach face = {{normal, height, vec3_add_scaled(lowest, normal, -height)}, is_sure};
    if (height > pair->margin || !convex_manifold(pair, face, &contact->manifold))
        contact->manifold.count = 0;
}

// Finds how each triangle is approached, and drops those that are too far. Returns how many are left.
static int32_t approach_triangles(MeshContact *mesh, const Ground *ground, TriangleContact *contacts) {
    const ManifoldScratch *scratch = ground->scratch;
    TriangleContact *contact = contacts;
    for (int32_t i = 0; i < scratch->near_triangles.count; i++) {
        listed_triangle_corners(&scratch->near_triangles.items[i], contact->corners);
        Vec3 front = contact->front = triangle_normal(contact->corners);
        bool is_behind = !mesh->is_one_sided && vec3_dot(vec3_sub(ground->center, contact->corners[0]), front) < 0;
        contact->face_normal = is_behind ? vec3_negate(front) : front;
        contact->index = scratch->near_triangles.items[i].index;
        contact->manifold.count = 0;
        contact->is_hidden = false;
        turn_to(mesh, contact);
        contact += convex_approach(&mesh->pair, &(PairCache){0}, &contact->approach);
    }
    return (int32_t)(contact - contacts);
}

// Where a contact lies on its triangle's border: between two corners, or at one, which is then given twice.
static void locate_on_border(const Vec3 corners[3], Vec3 point, float near, Vec3 ends[2]) {
    float least = FLT_MAX;
    for (int32_t i = 0, before = 2; i < 3; before = i++) {
        Vec3 along = vec3_sub(corners[i], corners[before]), offset = vec3_sub(point, corners[before]);
        float t = clamp_float(vec3_dot(offset, along) / vec3_dot(along, along), 0, 1);
        float distance = vec3_length_squared(vec3_add_scaled(offset, along, -t));
        if (distance < least || i == 0) {
            least = distance;
            float end_share = min_float(near / vec3_length(along), 0.1f);
            ends[0] = corners[t < 1 - end_share ? before : i];
            ends[1] = corners[t > end_share ? i : before];
        }
    }
}

static bool has_corner(const Vec3 corners[3], Vec3 point) {
    return vec3_equal(corners[0], point) || vec3_equal(corners[1], point) || vec3_equal(corners[2], point);
}

// A neighbour hides a contact if it rises along the normal, or carries the face on beyond the edge without falling away.
static bool hides(const Vec3 corners[3], const TriangleContact *contact, const Vec3 ends[2]) {
    if (!has_corner(corners, ends[0]) || !has_corner(corners, ends[1]))
        return false;
    bool is_edge = !vec3_equal(ends[0], ends[1]);
    Vec3 along = vec3_normalize(vec3_sub(ends[1], ends[0]));
    for (int32_t i = 0; i < 3; i++) {
        if (has_corner(contact->corners, corners[i]) && (is_edge || vec3_equal(corners[i], ends[0])))
            continue;
        Vec3 offset = vec3_sub(corners[i], ends[0]);
        offset = vec3_add_scaled(offset, along, -vec3_dot(offset, along));
        float level = RISING_SINE * vec3_length(offset);
        if (vec3_dot(offset, contact->approach.gap.normal) > level)
            return true;
        Vec3 inward = vec3_sub(vec3_add(vec3_add(contact->corners[0], contact->corners[1]), contact->corners[2]),
                               vec3_scale(ends[0], 3));
        if (is_edge && fabsf(vec3_dot(offset, contact->face_normal)) < level && vec3_dot(offset, inward) < 0)
            return true;
    }
    return false;
}

static int32_t bucket_of(Vec3 corner, int32_t count) {
    return (int32_t)((corner_hash(corner) >> 32) * (uint64_t)count >> 32);
}

static void hash_corners(TriangleContact *contacts, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        contacts[i].first_in_bucket = -1;
    for (int32_t corner = 0; corner < 3 * count; corner++) {
        int32_t *first = &contacts[bucket_of(contacts[corner / 3].corners[corner % 3], count)].first_in_bucket;
        contacts[corner / 3].next_in_bucket[corner % 3] = *first;
        *first = corner;
    }
}

static bool is_hidden(const TriangleContact *contacts, int32_t count, int32_t index, Vec3 point, float near) {
    const TriangleContact *contact = &contacts[index];
    Vec3 ends[2];
    locate_on_border(contact->corners, point, near, ends);
    if (count > FEW_TRIANGLES) {
        for (int32_t corner = contacts[bucket_of(ends[0], count)].first_in_bucket; corner >= 0;
             corner = contacts[corner / 3].next_in_bucket[corner % 3])
            if (corner / 3 != index && hides(contacts[corner / 3].corners, contact, ends))
                return true;
        return false;
    }
    // Neighbours in space are near in the list, so the search spreads outward from the contact itself.
    for (int32_t step = 1; step <= index || index + step < count; step++)
        if ((step <= index && hides(contacts[index - step].corners, contact, ends)) ||
            (index + step < count && hides(contacts[index + step].corners, contact, ends)))
            return true;
    return false;
}

// A gap that is not sure of its point has only its manifold to say where it lies. False if that is nowhere.
static bool locate_by_clipping(const ConvexPair *pair, Approach *approach, float tolerance) {
    Manifold manifold;
    if (!convex_manifold(pair, *approach, &manifold))
        return false;
    const ManifoldPoint *deepest = manifold.points;
    for (int32_t i = 1; i < manifold.count; i++)
        deepest = manifold.points[i].separation < deepest->separation ? &manifold.points[i] : deepest;
    approach->gap.point = vec3_add_scaled(deepest->point, manifold.normal, -0.5f * deepest->separation);
    return deepest->separation < approach->gap.separation + tolerance;
}

// Gives a contact its manifold, unless it is hidden.
static void judge(const MeshContact *mesh, TriangleContact *contacts, int32_t count, int32_t index) {
    const ConvexPair *pair = &mesh->pair;
    TriangleContact *contact = &contacts[index];
    Approach approach = contact->approach;
    Gap *gap = &approach.gap;
    float facing = vec3_dot(gap->normal, contact->face_normal), graze = graze_depth(pair->b->inner_radius);
    if (facing > FACE_COSINE) {
        // It turns about B's core, so that a ball is still pushed through its centre.
        gap->point = vec3_add_scaled(gap->point, vec3_sub(gap->normal, contact->face_normal),
                                     gap->separation + pair->b->rounding);
        gap->normal = contact->face_normal;
    } else {
        // Nothing is pushed down through a heightfield, nor through a mesh to the side away from its centre.
        contact->is_hidden = facing < (mesh->is_one_sided ? -0.01f : -0.999f) ||
                             (!approach.is_sure && !locate_by_clipping(pair, &approach, 0.5f * graze)) ||
                             is_hidden(contacts, count, index, gap->point, 0.2f * graze);
        if (contact->is_hidden)
            return;
        convex_heed_skimming(pair, &approach);
    }
    if (!convex_manifold(pair, approach, &contact->manifold))
        contact->manifold.count = 0;
}

// With no true contact, a piece that overlaps the surface is buried in it, and every face that it is under pushes.
static void dig_out(MeshContact *mesh, TriangleContact *contacts, int32_t count) {
    TriangleContact *deepest = contacts;
    bool is_pushed = false;
    for (int32_t i = 0; i < count; i++) {
        take_face(mesh, &contacts[i], false);
        is_pushed |= contacts[i].manifold.count > 0;
        deepest = contacts[i].approach.gap.separation < deepest->approach.gap.separation ? &contacts[i] : deepest;
    }
    if (!is_pushed && deepest->approach.gap.separation < 0)
        take_face(mesh, deepest, true);
}

static void judge_triangles(MeshContact *mesh, TriangleContact *contacts, int32_t count) {
    float deepest = FLT_MAX;
    if (count > FEW_TRIANGLES)
        hash_corners(contacts, count);
    for (int32_t i = 0; i < count; i++) {
        turn_to(mesh, &contacts[i]);
        judge(mesh, contacts, count, i);
        if (!contacts[i].is_hidden)
            deepest = min_float(deepest, contacts[i].approach.gap.separation);
    }
    if (deepest == FLT_MAX) {
        dig_out(mesh, contacts, count);
        return;
    }
    // A hidden edge's triangle still bears what lies over its face, unless that is far deeper than any true contact:
    // then the piece is beside the triangle, not on it.
    for (int32_t i = 0; i < count && mesh->pair.b->kind != CONVEX_POINT; i++) {
        if (!contacts[i].is_hidden)
            continue;
        take_face(mesh, &contacts[i], false);
        if (manifold_least_separation(&contacts[i].manifold) < deepest - graze_depth(mesh->pair.b->inner_radius))
            contacts[i].manifold.count = 0;
    }
}

static bool collide_each_triangle(const Ground *ground, Vec3 motion) {
    ManifoldScratch *scratch = ground->scratch;
    MeshContact mesh = {{&mesh.triangle, ground->piece, ground->margin, motion},
                        {CONVEX_TRIANGLE, 0, FLT_MAX, MATRIX_POSE_IDENTITY, .normal = {0, 1, 0}},
                        ground->is_one_sided};
    if (!ARRAY_RESERVE(&scratch->contacts, scratch->near_triangles.count))
        return false;
    TriangleContact *contacts = scratch->contacts.items;
    int32_t count = approach_triangles(&mesh, ground, contacts);
    if (count > 0)
        judge_triangles(&mesh, contacts, count);
    for (int32_t i = 0; i < count; i++)
        if (!composite_add_points(scratch, &contacts[i].manifold, (uint32_t)contacts[i].index + 1))
            return false;
    return true;
}

bool mesh_collide(const Shape *shape, const Convex *piece, float margin, Vec3 motion, ManifoldScratch *scratch) {
    Ground ground;
    ground_find(&ground, shape, piece, margin, scratch);
    if (ground.failed || scratch->near_triangles.count == 0 || ground_collide(&ground))
        return !ground.failed;
    return !ground.failed && collide_each_triangle(&ground, motion);
}
