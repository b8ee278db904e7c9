// Walks a mesh's tree: within a box, along a path, outward from a box, or to its farthest points.
#include "core/base/prefetch.h"
#include "core/collision/shapes/mesh.h"
#include "core/collision/shapes/sieve.h"

enum {
    STACK_SIZE = 3 * MESH_MAX_DEPTH + 1 + 4, // three siblings wait on each level
    WIDEST_FRONT = 64,                       // with more nodes waiting than this, a walk goes down instead of across
    RING_SIZE = 256,
    LEAVES_AT_A_TIME = 12,
    LIST_SIZE = 4 * MESH_LEAF_SIZE,
};
_Static_assert(WIDEST_FRONT + STACK_SIZE + 4 <= RING_SIZE, "the ring must hold the front and a descent from it");

static const Sieve NO_SIEVE;

// Children that are larger than the piece are seldom outside one plane, and are not worth the test.
static inline uint32_t sift_children(const Sieve *sieve, const MeshNode *node, uint32_t children) {
    QuadVector min = {quad_load(node->min[0]), quad_load(node->min[1]), quad_load(node->min[2])};
    QuadVector max = {quad_load(node->max[0]), quad_load(node->max[1]), quad_load(node->max[2])};
    if (!(quad_bits((max.x - min.x < sieve->width) & (max.z - min.z < sieve->width)) & children))
        return children;
    return children & ~quad_bits(sieve_stops_boxes(sieve, min, max));
}

typedef struct {
    int32_t first, count, vertex_count;
} Leaf;

static inline Leaf leaf_of(const MeshNode *node, int32_t child) {
    return (Leaf){node->first[child], node->count[child], node->vertex_count[child]};
}

static inline void prefetch_leaf(const TriangleMesh *mesh, Leaf leaf) {
    prefetch_record(mesh->leaves.items + leaf.first,
                    (size_t)leaf.vertex_count * sizeof(Vec3) + (size_t)leaf.count * sizeof(LeafTriangle));
}

// Lists the triangles of a leaf whose bounds meet a box, and returns how many.
static int32_t list_leaf(const TriangleMesh *mesh, Leaf leaf, const Bounds *box, ListedTriangle *listed) {
    const int32_t *vertices = mesh->leaves.items + leaf.first;
    const char *triangles = (const char *)(vertices + 3 * leaf.vertex_count);
    Quad low = quad_of(box->min), high = quad_of(box->max);
    uint8_t outside[3 * MESH_LEAF_SIZE];
    for (int32_t i = 0; i < leaf.vertex_count; i++) {
        Quad at = quad_load(vertices + 3 * i); // with a word too many, which is ignored
        outside[i] = (uint8_t)(quad_bits(at < low) << 4 | quad_bits(at > high));
    }
    uint32_t kept = 0;
    for (int32_t i = 0; i < leaf.count; i++) {
        const uint8_t *corners = (const uint8_t *)triangles + (size_t)i * sizeof(LeafTriangle);
        // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): they are among the leaf's vertices
        kept |= (uint32_t)((outside[corners[0]] & outside[corners[1]] & outside[corners[2]] & 0x77) == 0) << i;
    }
    int32_t count = 0;
    for (; kept != 0; kept &= kept - 1, count++) {
        LeafTriangle triangle;
        memcpy(&triangle, triangles + (size_t)__builtin_ctz(kept) * sizeof triangle, sizeof triangle);
#pragma GCC unroll 3
        for (int32_t k = 0; k < 3; k++)
            memcpy(&listed[count].corners[k], vertices + 3 * triangle.corners[k], sizeof listed[count].corners[k]);
        listed[count].index = triangle.index;
    }
    return count;
}

typedef struct {
    const MeshNode *node;
    int32_t child;
} Child;

static bool visit_leaves(const TriangleMesh *mesh, const Child *leaves, int32_t leaf_count, const Bounds *box,
                         TriangleListVisitor *visit, void *context) {
    ListedTriangle triangles[LIST_SIZE];
    int32_t count = 0;
    for (int32_t i = 0; i < leaf_count; i++) // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): all are written
        prefetch_leaf(mesh, leaf_of(leaves[i].node, leaves[i].child));
    for (int32_t i = 0; i < leaf_count; i++) {
        if (count > LIST_SIZE - MESH_LEAF_SIZE) {
            if (!visit(context, triangles, count))
                return false;
            count = 0;
        }
        count += list_leaf(mesh, leaf_of(leaves[i].node, leaves[i].child), box, triangles + count);
    }
    return count == 0 || visit(context, triangles, count);
}

IN_REGISTERS uint32_t children_in(const MeshNode *node, QuadVector low, QuadVector high) {
    return quad_bits((quad_load(node->min[0]) <= high.x) & (quad_load(node->max[0]) >= low.x) &
                     (quad_load(node->min[1]) <= high.y) & (quad_load(node->max[1]) >= low.y) &
                     (quad_load(node->min[2]) <= high.z) & (quad_load(node->max[2]) >= low.z));
}

// The node at which a walk first branches or ends. Going straight there is about twice as quick as walking.
IN_REGISTERS int32_t first_fork(const TriangleMesh *mesh, QuadVector low, QuadVector high) {
    for (int32_t index = 0;;) {
        const MeshNode *node = &mesh->nodes.items[index];
        uint32_t met = children_in(node, low, high);
        if (met == 0 || (met & (met - 1)) != 0 || node->count[__builtin_ctz(met)] > 0)
            return index;
        index = node->first[__builtin_ctz(met)];
    }
}

// It goes across each level before the next, so that no node waits for the test of the one before it.
void mesh_list_box(const TriangleMesh *mesh, Bounds box, const Sieve *sieve, TriangleListVisitor *visit,
                   void *context) {
    // Even a box that holds everything must miss the unused children.
    box = bounds_shared(box, mesh->bounds);
    QuadVector low = quad_vector_splat(box.min), high = quad_vector_splat(box.max);
    int32_t ring[RING_SIZE], count = 0;
    Child leaves[LEAVES_AT_A_TIME + 4];
    uint32_t front = 0, back = 1;
    sieve = sieve ? sieve : &NO_SIEVE;
    ring[0] = first_fork(mesh, low, high);
    while (front != back) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.ArraySubscript): `back` passes only what is written
        const MeshNode *node = &mesh->nodes.items[ring[(back - front < WIDEST_FRONT ? front++ : --back) % RING_SIZE]];
        for (uint32_t met = sift_children(sieve, node, children_in(node, low, high)); met != 0; met &= met - 1) {
            int32_t child = __builtin_ctz(met);
            ring[back % RING_SIZE] = node->first[child];
            back += node->count[child] == 0;
            leaves[count].node = node;
            leaves[count].child = child;
            count += node->count[child] > 0;
        }
        if (count >= LEAVES_AT_A_TIME) {
            if (!visit_leaves(mesh, leaves, count, &box, visit, context))
                return;
            count = 0;
        }
    }
    visit_leaves(mesh, leaves, count, &box, visit, context);
}

typedef struct {
    TriangleVisitor *visit;
    void *context;
} Relay;

static bool visit_each(void *context, const ListedTriangle *triangles, int32_t count) {
    const Relay *relay = context;
    for (int32_t i = 0; i < count; i++) {
        Vec3 corners[3];
        listed_triangle_corners(&triangles[i], corners);
        if (!relay->visit(relay->context, corners, triangles[i].index))
            return false;
    }
    return true;
}

void mesh_visit_box(const TriangleMesh *mesh, Bounds box, TriangleVisitor *visit, void *context) {
    mesh_list_box(mesh, box, NULL, visit_each, &(Relay){visit, context});
}

// A moving box as slabs: along each axis, where its leading and trailing sides start.
typedef struct {
    float leading[3], trailing[3], inverse[3];
    Vec3 displacement;
} BoxPath;

static BoxPath path_of(Bounds box, Vec3 displacement) {
    BoxPath path = {.displacement = displacement};
    for (int32_t axis = 0; axis < 3; axis++) {
        float along = vec3_component(displacement, axis);
        path.inverse[axis] = fabsf(along) > 1e-20f ? 1 / along : 1e20f;
        path.leading[axis] = vec3_component(path.inverse[axis] > 0 ? box.max : box.min, axis);
        path.trailing[axis] = vec3_component(path.inverse[axis] > 0 ? box.min : box.max, axis);
    }
    return path;
}

// Which children the path enters, as bits, and when it enters and leaves them.
static uint32_t enter_children(const MeshNode *node, const BoxPath *path, float max_fraction, Quad *entries,
                               Quad *exits) {
    Quad enter = quad_splat(0), leave = quad_splat(max_fraction);
    for (int32_t axis = 0; axis < 3; axis++) {
        Quad front = quad_load(path->inverse[axis] > 0 ? node->min[axis] : node->max[axis]);
        Quad back = quad_load(path->inverse[axis] > 0 ? node->max[axis] : node->min[axis]);
        enter = quad_max((front - path->leading[axis]) * path->inverse[axis], enter);
        leave = quad_min((back - path->trailing[axis]) * path->inverse[axis], leave);
    }
    *entries = enter;
    *exits = leave;
    return quad_bits((enter <= leave) & (quad_load(node->min[0]) <= quad_load(node->max[0])));
}

// Which children are within reach of a box, as bits, and how far they are.
static uint32_t near_children(const MeshNode *node, Bounds box, float reach, Quad *distances) {
    Quad squared = quad_splat(0);
    for (int32_t axis = 0; axis < 3; axis++) {
        Quad gap = quad_max(quad_load(node->min[axis]) - vec3_component(box.max, axis),
                            vec3_component(box.min, axis) - quad_load(node->max[axis]));
        gap = quad_max(gap, quad_splat(0));
        squared += gap * gap;
    }
    *distances = quad_sqrt(squared);
    return quad_bits((*distances <= reach) & (quad_load(node->min[0]) <= quad_load(node->max[0])));
}

// Holds a moving box between two fractions of its path. The padding is for their rounding.
static Bounds bounds_along(Bounds box, Vec3 displacement, float from, float to) {
    Vec3 first = vec3_scale(displacement, from * (1 - 1e-6f)), last = vec3_scale(displacement, to * (1 + 1e-6f));
    return (Bounds){vec3_add(box.min, vec3_min(first, last)), vec3_add(box.max, vec3_max(first, last))};
}

// Walks along a path, or outward from a box if there is none, up to a limit that the visitor may lower.
static inline void visit_in_order(const TriangleMesh *mesh, Bounds box, const BoxPath *path, const Sieve *sieve,
                                  const float *limit, TriangleListVisitor *visit, void *context) {
    typedef struct {
        Leaf child; // a node if it has no triangles
        float entry, exit;
    } Waiting;
    Waiting stack[STACK_SIZE];
    int32_t height = 0;
    stack[height++] = (Waiting){0};
    while (height > 0) {
        Waiting next = stack[--height];
        if (next.entry > *limit)
            continue;
        if (next.child.count > 0) {
            ListedTriangle triangles[MESH_LEAF_SIZE];
            Bounds near = path ? bounds_along(box, path->displacement, next.entry, min_float(next.exit, *limit))
                               : bounds_inflate(box, *limit);
            int32_t count = list_leaf(mesh, next.child, &near, triangles);
            if (count > 0 && !visit(context, triangles, count))
                return;
            continue;
        }
        const MeshNode *node = &mesh->nodes.items[next.child.first];
        Quad entries, exits = {0};
        uint32_t bits =
            path ? enter_children(node, path, *limit, &entries, &exits) : near_children(node, box, *limit, &entries);
        bits = sift_children(sieve, node, bits);
        for (int32_t base = height; bits != 0; bits &= bits - 1) {
            int32_t i = __builtin_ctz(bits), place = height++;
            if (node->count[i] > 0)
                prefetch_leaf(mesh, leaf_of(node, i));
            else
                prefetch_record(&mesh->nodes.items[node->first[i]], sizeof *node);
            for (; place > base && stack[place - 1].entry < entries[i]; place--)
                stack[place] = stack[place - 1];
            stack[place] = (Waiting){leaf_of(node, i), entries[i], exits[i]};
        }
    }
}

// So that a path along the join of two boxes meets at least one of them, however it is rounded.
static Bounds padded(const TriangleMesh *mesh, Bounds box) {
    float reach = vec3_length(vec3_max(vec3_abs(box.min), vec3_abs(box.max))) + vec3_length(bounds_size(mesh->bounds));
    return bounds_inflate(box, 1e-6f * reach);
}

void mesh_visit_path(const TriangleMesh *mesh, Bounds box, Vec3 displacement, const float *max_fraction,
                     TriangleVisitor *visit, void *context) {
    box = padded(mesh, box);
    BoxPath path = path_of(box, displacement);
    visit_in_order(mesh, box, &path, &NO_SIEVE, max_fraction, visit_each, &(Relay){visit, context});
}

void mesh_list_path(const TriangleMesh *mesh, Bounds box, Vec3 displacement, const Sieve *sieve,
                    const float *max_fraction, TriangleListVisitor *visit, void *context) {
    Vec3 travel = vec3_scale(displacement, *max_fraction);
    box = padded(mesh, box);
    if (vec3_greatest(vec3_abs(travel)) < vec3_least(bounds_size(box))) {
        mesh_list_box(mesh, bounds_along(box, displacement, 0, *max_fraction), sieve, visit, context);
        return;
    }
    BoxPath path = path_of(box, displacement);
    visit_in_order(mesh, box, &path, sieve, max_fraction, visit, context);
}

typedef struct {
    Relay relay;
    Bounds box;
    const float *reach;
} Nearness;

// The reach falls as a leaf's triangles are visited, so the nearest goes first and the rest are asked again.
static bool visit_nearest_first(void *context, const ListedTriangle *triangles, int32_t count) {
    Nearness *near = context;
    float distances[MESH_LEAF_SIZE];
    int32_t nearest = 0;
    for (int32_t i = 0; i < count; i++) {
        Vec3 corners[3];
        listed_triangle_corners(&triangles[i], corners);
        Bounds bounds = triangle_bounds(corners);
        Vec3 gaps = vec3_max(vec3_sub(bounds.min, near->box.max), vec3_sub(near->box.min, bounds.max));
        distances[i] = vec3_length(vec3_max(gaps, VEC3_ZERO));
        nearest = distances[i] < distances[nearest] ? i : nearest;
    }
    for (int32_t turn = 0; turn < count; turn++) {
        int32_t i = turn == 0 ? nearest : turn == nearest ? 0 : turn;
        if (distances[i] <= *near->reach && !visit_each(&near->relay, &triangles[i], 1))
            return false;
    }
    return true;
}

void mesh_visit_near(const TriangleMesh *mesh, Bounds box, const float *reach, TriangleVisitor *visit, void *context) {
    visit_in_order(mesh, box, NULL, &NO_SIEVE, reach, visit_nearest_first, &(Nearness){{visit, context}, box, reach});
}

// The greater of `reach` and how far a node's triangles go along a direction. The most promising child comes first.
static float reach_of_node(const TriangleMesh *mesh, const MeshNode *node, Vec3 direction, float reach) {
    Quad most = quad_splat(0);
    for (int32_t axis = 0; axis < 3; axis++) {
        float along = vec3_component(direction, axis);
        most += quad_load(along < 0 ? node->min[axis] : node->max[axis]) * along;
    }
    most = quad_select(quad_load(node->min[0]) <= quad_load(node->max[0]), most, quad_splat(-FLT_MAX));
    while (quad_greatest(most) > reach) {
        int32_t child = quad_greatest_lane(most), first = node->first[child];
        most[child] = -FLT_MAX;
        if (node->count[child] == 0)
            reach = reach_of_node(mesh, &mesh->nodes.items[first], direction, reach);
        for (int32_t i = 0; i < node->vertex_count[child]; i++) {
            Vec3 vertex;
            memcpy(&vertex, mesh->leaves.items + first + 3 * i, sizeof vertex);
            reach = max_float(reach, vec3_dot(vertex, direction));
        }
    }
    return reach;
}

static Vec3 reaches_along(const TriangleMesh *mesh, Mat3 directions) {
    return vec3(reach_of_node(mesh, mesh->nodes.items, directions.x, -FLT_MAX),
                reach_of_node(mesh, mesh->nodes.items, directions.y, -FLT_MAX),
                reach_of_node(mesh, mesh->nodes.items, directions.z, -FLT_MAX));
}

Bounds mesh_tight_bounds(const TriangleMesh *mesh, Pose pose) {
    Mat3 world_axes = mat3_transpose(quat_to_matrix(pose.rotation));
    return (Bounds){vec3_sub(pose.position, reaches_along(mesh, mat3_scale(world_axes, -1))),
                    vec3_add(pose.position, reaches_along(mesh, world_axes))};
}
