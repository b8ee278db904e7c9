// Builds a mesh's tree. Ranges of triangles are cut twice a level, through the middle of their centres.
#include "core/collision/shapes/mesh.h"

#include "core/collision/shapes/hull.h"
#include "core/collision/shapes/precise.h"

typedef struct {
    Vec3 center;
    int32_t triangle;
} Entry;

typedef struct {
    TriangleMesh *mesh;
    Entry *entries;
} TreeBuilder;

// Where the second half starts.
static int32_t split(Entry *entries, int32_t start, int32_t end, int32_t depth) {
    if (end - start <= MESH_LEAF_SIZE)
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
    return low == start || low == end || depth >= MESH_SPATIAL_DEPTH ? start + (end - start) / 2 : low;
}

static uint8_t find_or_add(Vec3 *vertices, uint8_t *count, Vec3 point) {
    for (int32_t i = *count - 1; i >= 0; i--)
        if (vec3_equal(vertices[i], point))
            return (uint8_t)i;
    vertices[*count] = point;
    return (*count)++;
}

static bool build_leaf(TriangleMesh *mesh, const Entry *entries, int32_t count, uint8_t *vertex_count, Bounds *bounds) {
    Vec3 vertices[3 * MESH_LEAF_SIZE];
    LeafTriangle triangles[MESH_LEAF_SIZE] = {0};
    for (int32_t i = 0; i < count; i++) {
        Vec3 corners[3];
        mesh_triangle(mesh, entries[i].triangle, corners);
        triangles[i].index = entries[i].triangle;
        for (int32_t k = 0; k < 3; k++)
            triangles[i].corners[k] = find_or_add(vertices, vertex_count, corners[k]);
    }
    *bounds = points_bounds(vertices, *vertex_count);
    return shape_words_append(&mesh->leaves, vertices, 3 * *vertex_count) &&
           shape_words_append(&mesh->leaves, triangles, count * (int64_t)(sizeof *triangles / sizeof(int32_t)));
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
        if (count <= MESH_LEAF_SIZE) {
            node.first[child] = mesh->leaves.count;
            node.count[child] = (uint8_t)count;
            if (!build_leaf(mesh, builder->entries + cuts[child], count, &node.vertex_count[child], &box))
                return false;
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
    mesh->solid_count = count;
    // About what the leaves of a grid take, so that a large one is not copied as they grow.
    bool built = count > 0 && ARRAY_RESERVE(&mesh->leaves, (int64_t)count * 11 / 2) &&
                 build_node(&builder, 0, count, 0, &mesh->bounds);
    memory_free(builder.entries);
    return built ? SHAPE_OK : count > 0 ? SHAPE_NO_MEMORY : SHAPE_NO_TRIANGLES;
}
