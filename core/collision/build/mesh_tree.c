// Builds and walks a mesh's tree. Ranges of triangles are cut twice a level, through the middle of their centres.
#include "core/collision/shapes/mesh.h"

#include "core/base/prefetch.h"
#include "core/collision/shapes/hull.h"
#include "core/collision/shapes/precise.h"
#include "core/collision/shapes/sieve.h"

enum {
    LEAF_SIZE = 4,
    LEAVES_AT_A_TIME = 12,
    SPATIAL_DEPTH = 24,                           // any deeper, ranges are halved by count, to bound the depth
    STACK_SIZE = 3 * (SPATIAL_DEPTH + 16) + 1 + 4 // three siblings wait on each level
};

typedef struct {
    Vec3 center;
    int32_t triangle;
} Entry;

typedef struct {
    TriangleMesh *mesh;
    Entry *entries;
} TreeBuilder;

static inline Bounds triangle_bounds(const Vec3 corners[3]) {
    return bounds_include(bounds_include((Bounds){corners[0], corners[0]}, corners[1]), corners[2]);
}

// Where the second half starts.
static int32_t split(Entry *entries, int32_t start, int32_t end, int32_t depth) {
    if (end - start <= LEAF_SIZE)
        return end;
    Bounds centers = BOUNDS_EMPTY;
    for (int32_t i = start; i < end; i++)
        centers = bounds_include(centers, entries[i].center);
    Vec3 size = bounds_size(centers);
    int32_t axis = vec3_greatest_axis(size);
    float middle = vec3_component(bounds_center(centers), axis);
    int32_t low = start;
    for (int32_t i = start; i < end; i++) {
        Entry entry = entries[i];
        entries[i] = entries[low];
        entries[low] = entry;
        low += vec3_component(entry.center, axis) < middle;
    }
    return low == start || low == end || depth >= SPATIAL_DEPTH ? start + (end - start) / 2 : low;
}

static Bounds leaf_bounds(const TreeBuilder *builder, int32_t start, int32_t end) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t i = start; i < end; i++) {
        Vec3 corners[3];
        mesh_triangle(builder->mesh, builder->entries[i].triangle, corners);
        bounds = bounds_union(bounds, triangle_bounds(corners));
    }
    return bounds;
}

static bool build_node(TreeBuilder *builder, int32_t start, int32_t end, int32_t depth, Bounds *bounds) {
    TriangleMesh *mesh = builder->mesh;
    int32_t index = mesh->nodes.count;
    MeshNode node = {0};
    if (!ARRAY_PUSH(&mesh->nodes, node))
        return false;
    int32_t cuts[5] = {start, 0, split(builder->entries, start, end, depth), 0, end};
    cuts[1] = split(builder->entries, start, cuts[2], depth);
    cuts[3] = split(builder->entries, cuts[2], end, depth);
    *bounds = BOUNDS_EMPTY;
    for (int32_t child = 0; child < 4; child++) {
        int32_t count = cuts[child + 1] - cuts[child];
        Bounds box;
        if (count <= LEAF_SIZE) {
            node.first[child] = cuts[child];
            node.count[child] = (uint8_t)count;
            box = leaf_bounds(builder, cuts[child], cuts[child + 1]);
        } else {
            node.first[child] = mesh->nodes.count;
            if (!build_node(builder, cuts[child], cuts[child + 1], depth + 1, &box))
                return false;
        }
        for (int32_t axis = 0; axis < 3; axis++) {
            node.min[axis][child] = vec3_component(box.min, axis);
            node.max[axis][child] = vec3_component(box.max, axis);
        }
        *bounds = bounds_union(*bounds, box);
    }
    mesh->nodes.items[index] = node;
    return true;
}

static bool has_area(const Vec3 corners[3]) {
    double longest = (double)vec3_length(bounds_size(triangle_bounds(corners)));
    return precise_length(precise_area_vector(corners[0], corners[1], corners[2])) > 1e-7 * longest * longest + 1e-14;
}

ShapeError mesh_build_tree(TriangleMesh *mesh) {
    TreeBuilder builder = {mesh, memory_allocate_items((size_t)mesh->triangle_count, sizeof(Entry))};
    if (!builder.entries)
        return SHAPE_NO_MEMORY;
    int32_t count = 0;
    for (int32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        Vec3 corners[3];
        mesh_triangle(mesh, triangle, corners);
        if (has_area(corners))
            builder.entries[count++] = (Entry){bounds_center(triangle_bounds(corners)), triangle};
    }
    bool built = count > 0 && ARRAY_RESIZE(&mesh->order, count) && build_node(&builder, 0, count, 0, &mesh->bounds);
    for (int32_t i = 0; built && i < count; i++)
        mesh->order.items[i] = builder.entries[i].triangle;
    memory_free(builder.entries);
    return built ? SHAPE_OK : count > 0 ? SHAPE_NO_MEMORY : SHAPE_NO_TRIANGLES;
}

static const Sieve NO_SIEVE;

static inline bool triangle_meets(const Vec3 corners[3], Bounds box) {
    Quad a = quad_of(corners[0]), b = quad_of(corners[1]), c = quad_of(corners[2]);
    return quad_bits((quad_min(quad_min(a, b), c) <= quad_of(box.max)) &
                     (quad_max(quad_max(a, b), c) >= quad_of(box.min))) == 15;
}

// A child that is larger than the piece is seldom outside one plane, and is not worth the test.
static inline bool sieve_stops_child(const Sieve *sieve, const MeshNode *node, int32_t i, float fraction) {
    if (!(node->max[0][i] - node->min[0][i] < sieve->width))
        return false;
    Bounds box = {{node->min[0][i], node->min[1][i], node->min[2][i]},
                  {node->max[0][i], node->max[1][i], node->max[2][i]}};
    return sieve_stops_box(sieve, bounds_center(box), vec3_scale(bounds_size(box), 0.5f), fraction);
}

// Leaves whose triangles are still to be visited. A triangle is three loads from its leaf, each likely to miss the caches,
// so each of those is asked for over all the leaves before any is waited for.
typedef struct {
    int32_t count;
    int32_t triangles[(LEAVES_AT_A_TIME + 4) * LEAF_SIZE]; // places in `order`, until they are visited
} Harvest;

static bool visit_harvest(const TriangleMesh *mesh, Harvest *harvest, Bounds box, const Sieve *sieve,
                          TriangleVisitor *visit, void *context) {
    int32_t count = harvest->count, *triangles = harvest->triangles;
    Vec3 corners[sizeof harvest->triangles / sizeof *triangles][3];
    harvest->count = 0;
    for (int32_t i = 0; i < count; i++)
        triangles[i] = mesh->order.items[triangles[i]];
    for (int32_t i = 0; i < count; i++)
        mesh_triangle(mesh, triangles[i], corners[i]);
    for (int32_t i = 0; i < count; i++)
        if (triangle_meets(corners[i], box) && !sieve_stops(sieve, corners[i], 0) &&
            !visit(context, corners[i], triangles[i]))
            return false;
    return true;
}

void mesh_visit_sieved(const TriangleMesh *mesh, Bounds box, const Sieve *sieve, TriangleVisitor *visit,
                       void *context) {
    // Even a box that holds everything must miss the unused children.
    box = (Bounds){vec3_max(box.min, mesh->bounds.min), vec3_min(box.max, mesh->bounds.max)};
    int32_t stack[STACK_SIZE], height = 0;
    Harvest harvest;
    harvest.count = 0;
    stack[height++] = 0;
    while (height > 0) {
        const MeshNode *node = &mesh->nodes.items[stack[--height]];
        QuadMask meets = (quad_load(node->min[0]) <= box.max.x) & (quad_load(node->max[0]) >= box.min.x) &
                         (quad_load(node->min[1]) <= box.max.y) & (quad_load(node->max[1]) >= box.min.y) &
                         (quad_load(node->min[2]) <= box.max.z) & (quad_load(node->max[2]) >= box.min.z);
        for (uint32_t bits = quad_bits(meets); bits != 0; bits &= bits - 1) {
            int32_t child = __builtin_ctz(bits), first = node->first[child];
            if (sieve_stops_child(sieve, node, child, 0))
                continue;
            if (node->count[child] == 0) {
                stack[height++] = first;
                prefetch_record(&mesh->nodes.items[first], sizeof(MeshNode));
                continue;
            }
            __builtin_prefetch(&mesh->order.items[first]);
            for (int32_t i = 0; i < LEAF_SIZE; i++)
                harvest.triangles[harvest.count + i] = first + i;
            harvest.count += node->count[child];
        }
        if ((height == 0 || harvest.count > LEAVES_AT_A_TIME * LEAF_SIZE) &&
            !visit_harvest(mesh, &harvest, box, sieve, visit, context))
            return;
    }
}

void mesh_visit_box(const TriangleMesh *mesh, Bounds box, TriangleVisitor *visit, void *context) {
    mesh_visit_sieved(mesh, box, &NO_SIEVE, visit, context);
}

// A moving box as slabs: along each axis, where its leading and trailing sides start.
typedef struct {
    float leading[3], trailing[3], inverse[3];
} BoxPath;

static BoxPath path_of(Bounds box, Vec3 displacement) {
    BoxPath path;
    for (int32_t axis = 0; axis < 3; axis++) {
        float along = vec3_component(displacement, axis);
        path.inverse[axis] = fabsf(along) > 1e-20f ? 1 / along : 1e20f;
        path.leading[axis] = vec3_component(path.inverse[axis] > 0 ? box.max : box.min, axis);
        path.trailing[axis] = vec3_component(path.inverse[axis] > 0 ? box.min : box.max, axis);
    }
    return path;
}

// Which children the path enters, as bits, and when.
static uint32_t enter_children(const MeshNode *node, const BoxPath *path, float max_fraction, Quad *entries) {
    Quad enter = quad_splat(0), leave = quad_splat(max_fraction);
    for (int32_t axis = 0; axis < 3; axis++) {
        Quad front = quad_load(path->inverse[axis] > 0 ? node->min[axis] : node->max[axis]);
        Quad back = quad_load(path->inverse[axis] > 0 ? node->max[axis] : node->min[axis]);
        enter = quad_max((front - path->leading[axis]) * path->inverse[axis], enter);
        leave = quad_min((back - path->trailing[axis]) * path->inverse[axis], leave);
    }
    *entries = enter;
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

// Walks along a path, or outward from a box if there is none, up to a limit that the visitor may lower.
static inline void visit_in_order(const TriangleMesh *mesh, Bounds box, const BoxPath *path, const Sieve *sieve,
                                  const float *limit, TriangleVisitor *visit, void *context) {
    typedef struct {
        int32_t first, count;
        float entry;
    } Waiting;
    Waiting stack[STACK_SIZE];
    int32_t height = 0;
    stack[height++] = (Waiting){0, 0, 0};
    while (height > 0) {
        Waiting next = stack[--height];
        if (next.entry > *limit)
            continue;
        Vec3 corners[LEAF_SIZE][3];
        for (int32_t i = 0; i < next.count; i++)
            mesh_triangle(mesh, mesh->order.items[next.first + i], corners[i]);
        for (int32_t i = 0; i < next.count; i++)
            if (!sieve_stops(sieve, corners[i], *limit) &&
                !visit(context, corners[i], mesh->order.items[next.first + i]))
                return;
        if (next.count > 0)
            continue;
        const MeshNode *node = &mesh->nodes.items[next.first];
        Quad entries;
        uint32_t bits =
            path ? enter_children(node, path, *limit, &entries) : near_children(node, box, *limit, &entries);
        for (int32_t base = height; bits != 0; bits &= bits - 1) {
            int32_t i = __builtin_ctz(bits);
            if (sieve_stops_child(sieve, node, i, *limit))
                continue;
            __builtin_prefetch(node->count[i] > 0 ? (const void *)&mesh->order.items[node->first[i]]
                                                  : &mesh->nodes.items[node->first[i]]);
            int32_t place = height++;
            for (; place > base && stack[place - 1].entry < entries[i]; place--)
                stack[place] = stack[place - 1];
            stack[place] = (Waiting){node->first[i], node->count[i], entries[i]};
        }
    }
}

void mesh_visit_path(const TriangleMesh *mesh, Bounds box, Vec3 displacement, const Sieve *sieve,
                     const float *max_fraction, TriangleVisitor *visit, void *context) {
    // Padded for rounding, so that a path along the join of two boxes meets at least one of them.
    float reach = vec3_length(vec3_max(vec3_abs(box.min), vec3_abs(box.max))) + vec3_length(bounds_size(mesh->bounds));
    BoxPath path = path_of(bounds_inflate(box, 1e-6f * reach), displacement);
    visit_in_order(mesh, box, &path, sieve ? sieve : &NO_SIEVE, max_fraction, visit, context);
}

void mesh_visit_near(const TriangleMesh *mesh, Bounds box, const float *reach, TriangleVisitor *visit, void *context) {
    visit_in_order(mesh, box, NULL, &NO_SIEVE, reach, visit, context);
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
        for (int32_t i = first; i < first + node->count[child]; i++) {
            Vec3 corners[3];
            mesh_triangle(mesh, mesh->order.items[i], corners);
            for (int32_t k = 0; k < 3; k++)
                reach = max_float(reach, vec3_dot(corners[k], direction));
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
