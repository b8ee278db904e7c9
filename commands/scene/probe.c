#include "commands/scene/probe.h"

#include "commands/scene/handles.h"
#include "core/collision/trees/tree.h"

enum { FEWEST_TRIANGLES_FOR_TREE = 24 };

// A probe at one entity, in a space stretched along Y so that the ellipsoid is a sphere.
typedef struct {
    SphereCast cast;
    float stretch;
    Affine matrix; // from the entity's space into that one
    SphereCastHit nearest;
    Surface *surface;
    int32_t triangle;
    bool has_hit;
} Search;

// The same motion in the entity's own space, where the sphere fits a box.
typedef struct {
    Vec3 origin, displacement, half_size;
} LocalCast;

Probe probe_make(Vec3 origin, Vec3 displacement, float x_radius, float y_radius) {
    return (Probe){origin, displacement, x_radius, y_radius, .hit = SPHERE_CAST_NO_HIT};
}

static bool test_triangle(Search *search, Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 corners[3] = {affine_apply(search->matrix, a), affine_apply(search->matrix, b),
                             affine_apply(search->matrix, c)};
    bool hits = sphere_cast_triangle(&search->cast, corners, &search->nearest);
    search->has_hit |= hits;
    return hits;
}

// The corners run clockwise.
static void test_quad(Search *search, const Vec3 corners[4]) {
    test_triangle(search, corners[0], corners[1], corners[2]);
    test_triangle(search, corners[0], corners[2], corners[3]);
}

static void test_box(Search *search, Bounds box) {
    // Bits 0, 1 and 2 of a corner's number choose the greater x, y and z.
    static const int32_t faces[6][4] = {{2, 3, 1, 0}, {3, 7, 5, 1}, {7, 6, 4, 5},
                                        {6, 2, 0, 4}, {6, 7, 3, 2}, {0, 1, 5, 4}};
    for (int32_t face = 0; face < COUNT_OF(faces); face++) {
        Vec3 corners[4];
        for (int32_t i = 0; i < 4; i++) {
            int32_t bits = faces[face][i];
            corners[i] = vec3(bits & 1 ? box.max.x : box.min.x, bits & 2 ? box.max.y : box.min.y,
                              bits & 4 ? box.max.z : box.min.z);
        }
        test_quad(search, corners);
    }
}

// False for an entity that is squashed flat, whose space cannot be entered.
static bool enter_space(const Search *search, LocalCast *local) {
    Mat3 inverse = mat3_inverse(search->matrix.linear), rows = mat3_transpose(inverse);
    Vec3 reach = {vec3_length(rows.x), vec3_length(rows.y), vec3_length(rows.z)};
    float rounding = 1e-5f * (vec3_length(search->cast.origin) + vec3_length(search->matrix.translation) + 1);
    *local =
        (LocalCast){mat3_apply(inverse, vec3_sub(search->cast.origin, search->matrix.translation)),
                    mat3_apply(inverse, search->cast.displacement), vec3_scale(reach, search->cast.radius + rounding)};
    return reach.x > 0 && vec3_is_finite(vec3_add(local->origin, vec3_add(local->displacement, local->half_size)));
}

// Narrows a range of fractions to where the cast's box meets another. False if nothing is left.
static bool clip_to_box(const LocalCast *local, Bounds box, float *first, float *last) {
    Vec3 low = vec3_sub(vec3_sub(box.min, local->half_size), local->origin);
    Vec3 high = vec3_sub(vec3_add(box.max, local->half_size), local->origin);
    for (int32_t axis = 0; axis < 3; axis++) {
        float motion = vec3_component(local->displacement, axis);
        float from = vec3_component(low, axis), to = vec3_component(high, axis);
        if (motion == 0 && (from > 0 || to < 0))
            return false;
        if (motion != 0) {
            *first = max_float(*first, min_float(from / motion, to / motion));
            *last = min_float(*last, max_float(from / motion, to / motion));
        }
    }
    return *first <= *last;
}

typedef struct {
    Surface *surface;
    int32_t index;
} TriangleName;

typedef struct {
    Tree tree;
    ARRAY(TriangleName) triangles;
} MeshTree;

static Vec3 corner_of(TriangleName name, int32_t corner) {
    return name.surface->vertices.items[name.surface->triangles.items[name.index].corners[corner]].position;
}

static void free_mesh_tree(void *data) {
    MeshTree *tree = data;
    tree_free(&tree->tree);
    ARRAY_FREE(&tree->triangles);
    memory_free(tree);
}

static bool fill_mesh_tree(MeshTree *tree, const Mesh *mesh) {
    ARRAY(Bounds) boxes = {0};
    bool worked = true;
    for (int32_t i = 0; i < mesh->surfaces.count; i++) {
        TriangleName name = {mesh->surfaces.items[i], 0};
        for (; worked && name.index < name.surface->triangles.count; name.index++) {
            if (!surface_triangle_is_whole(name.surface, name.surface->triangles.items[name.index]))
                continue;
            Bounds box = BOUNDS_EMPTY;
            for (int32_t corner = 0; corner < 3; corner++)
                box = bounds_include(box, corner_of(name, corner));
            worked = ARRAY_PUSH(&boxes, box) && ARRAY_PUSH(&tree->triangles, name);
        }
    }
    worked = worked && tree_build(&tree->tree, boxes.items, boxes.count);
    ARRAY_FREE(&boxes);
    return worked;
}

// NULL for a small mesh, or if there is no memory: every triangle is then tested.
static const MeshTree *mesh_tree(Mesh *mesh) {
    if (mesh->collider.data)
        return mesh->collider.data;
    MeshTree *tree = mesh_size(mesh).triangles >= FEWEST_TRIANGLES_FOR_TREE ? memory_allocate(sizeof *tree) : NULL;
    mesh->collider = (ShapeCache){tree, free_mesh_tree};
    if (tree && !fill_mesh_tree(tree, mesh))
        shape_cache_clear(&mesh->collider);
    return mesh->collider.data;
}

static void test_named_triangle(Search *search, TriangleName name) {
    if (test_triangle(search, corner_of(name, 0), corner_of(name, 1), corner_of(name, 2))) {
        search->surface = name.surface;
        search->triangle = name.index;
    }
}

static void test_mesh(Search *search, Mesh *mesh) {
    LocalCast local;
    float first = 0, last = search->nearest.fraction;
    bool has_space = enter_space(search, &local);
    if (has_space && !clip_to_box(&local, mesh_bounds(mesh), &first, &last))
        return;
    const MeshTree *tree = has_space ? mesh_tree(mesh) : NULL;
    if (tree) {
        TreeCast walk;
        tree_cast_begin(&walk, &tree->tree, local.origin, local.displacement, local.half_size);
        for (int32_t item; (item = tree_cast_next(&walk, search->nearest.fraction)) != TREE_NONE;)
            test_named_triangle(search, tree->triangles.items[item]);
        return;
    }
    for (int32_t i = 0; i < mesh->surfaces.count; i++)
        for (TriangleName name = {mesh->surfaces.items[i], 0}; name.index < name.surface->triangles.count; name.index++)
            if (surface_triangle_is_whole(name.surface, name.surface->triangles.items[name.index]))
                test_named_triangle(search, name);
}

static int32_t cell_at(const Terrain *terrain, float coordinate) {
    return (int32_t)clamp_float(coordinate, 0, (float)(terrain->size - 1));
}

static void test_cells(Search *search, const Terrain *terrain, Bounds box) {
    static const int32_t steps[4][2] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    for (int32_t z = cell_at(terrain, box.min.z); z <= cell_at(terrain, box.max.z); z++) {
        for (int32_t x = cell_at(terrain, box.min.x); x <= cell_at(terrain, box.max.x); x++) {
            Vec3 corners[4];
            Bounds cell = BOUNDS_EMPTY;
            for (int32_t i = 0; i < 4; i++) {
                int32_t column = x + steps[i][0], row = z + steps[i][1];
                corners[i] = vec3((float)column, terrain_height(terrain, column, row), (float)row);
                cell = bounds_include(cell, corners[i]);
            }
            if (bounds_overlap(cell, box))
                test_quad(search, corners);
        }
    }
}

// Walks the cast in steps about as long as the sphere is wide, and stops at the first step that lies beyond a hit.
static void test_terrain(Search *search, const Terrain *terrain) {
    // A terrain scaled to no height is a floor, whose cells can still be found.
    Search upright = *search;
    bool is_level = vec3_equal(search->matrix.linear.y, VEC3_ZERO);
    if (is_level)
        upright.matrix.linear.y = vec3_normalize(vec3_cross(search->matrix.linear.z, search->matrix.linear.x));
    LocalCast local;
    if (!enter_space(&upright, &local))
        return;
    local.half_size.y += is_level ? 1 : 0;
    float first = 0, last = search->nearest.fraction;
    if (!clip_to_box(&local, terrain_bounds(terrain), &first, &last))
        return;
    float length = (last - first) * max_float(fabsf(local.displacement.x), fabsf(local.displacement.z));
    float stride = 2 * max_float(1, max_float(local.half_size.x, local.half_size.z));
    int32_t count = 1 + (int32_t)clamp_float(length / stride, 0, (float)terrain->size);
    for (int32_t i = 0; i < count && first <= search->nearest.fraction; i++) {
        float next = first + (last - first) / (float)(count - i);
        Bounds from = bounds_around(vec3_add_scaled(local.origin, local.displacement, first), local.half_size);
        Bounds to = bounds_around(vec3_add_scaled(local.origin, local.displacement, next), local.half_size);
        test_cells(search, terrain, bounds_union(from, to));
        first = next;
    }
}

static void test_polygons(Search *search, Entity *entity) {
    if (entity->kind == ENTITY_MESH) {
        test_mesh(search, entity->mesh);
    } else if (entity->kind == ENTITY_TERRAIN) {
        test_terrain(search, entity->terrain);
    } else if (entity->kind == ENTITY_PLANE) {
        Vec3 up = vec3_normalize(vec3_cross(search->matrix.linear.z, search->matrix.linear.x));
        search->has_hit = sphere_cast_plane(&search->cast, search->matrix.translation, up, &search->nearest);
    }
}

static Affine without_scale(const Affine *matrix) {
    Mat3 axes = {vec3_normalize(matrix->linear.x), vec3_normalize(matrix->linear.y), vec3_normalize(matrix->linear.z)};
    if (mat3_determinant(axes) < 0)
        axes.x = vec3_negate(axes.x);
    return (Affine){axes, matrix->translation};
}

static Vec3 stretched(Vec3 vector, float stretch) {
    return vec3(vector.x, vector.y * stretch, vector.z);
}

static Search begin_search(const Probe *probe, const Collider *target, TargetShape shape, const Affine *matrix) {
    // Two ellipsoids meet much as a point meets one whose radii are their sums.
    float x_radius = probe->x_radius + (shape == TARGET_SPHERE ? target->x_radius : 0);
    float y_radius = probe->y_radius + (shape == TARGET_SPHERE ? target->y_radius : 0);
    float stretch = x_radius > 0 && y_radius > 0 ? x_radius / y_radius : 1;
    Affine stretching = {mat3_diagonal(vec3(1, stretch, 1)), VEC3_ZERO};
    return (Search){
        .cast = {stretched(probe->origin, stretch), stretched(probe->displacement, stretch), probe->x_radius},
        .stretch = stretch,
        .matrix = affine_mul(stretching, shape == TARGET_BOX ? without_scale(matrix) : *matrix),
        .nearest = probe->hit};
}

bool probe_entity(Probe *probe, Entity *entity, TargetShape shape, const Affine *matrix) {
    Search search = begin_search(probe, &entity->collider, shape, matrix);
    if (shape == TARGET_SPHERE)
        search.has_hit =
            sphere_cast_sphere(&search.cast, search.matrix.translation, entity->collider.x_radius, &search.nearest);
    else if (shape == TARGET_BOX)
        test_box(&search, entity->collider.box);
    else if (shape == TARGET_POLYGONS)
        test_polygons(&search, entity);
    if (!search.has_hit)
        return false;
    Vec3 center = vec3_add_scaled(search.cast.origin, search.cast.displacement, search.nearest.fraction);
    Vec3 point = vec3_add_scaled(center, search.nearest.normal, search.nearest.overlap - search.cast.radius);
    probe->entity = entity;
    probe->surface = search.surface;
    probe->triangle = search.triangle;
    probe->point = stretched(point, 1 / search.stretch);
    probe->hit = search.nearest;
    probe->hit.normal = vec3_add(vec3_normalize(stretched(search.nearest.normal, search.stretch)), VEC3_ZERO);
    return true;
}

Bounds probe_target_bounds(Entity *entity, const Affine *matrix) {
    const Collider *collider = &entity->collider;
    if (entity->kind == ENTITY_PLANE)
        return bounds_around(VEC3_ZERO, vec3(TREE_REACH, TREE_REACH, TREE_REACH));
    Bounds all = bounds_around(matrix->translation, vec3(collider->x_radius, collider->y_radius, collider->x_radius));
    all = bounds_union(all, affine_bounds(without_scale(matrix), collider->box));
    if (entity->kind == ENTITY_MESH)
        return bounds_union(all, affine_bounds(*matrix, mesh_bounds(entity->mesh)));
    if (entity->kind == ENTITY_TERRAIN)
        return bounds_union(all, affine_bounds(*matrix, terrain_bounds(entity->terrain)));
    return all;
}

SceneHit probe_result(const Probe *probe) {
    int32_t entity = entity_handle(probe->entity);
    return (SceneHit){
        entity, surface_handle(probe->surface), probe->triangle, probe->point, probe->hit.normal, probe->hit.fraction};
}
