// Welds a mesh, groups its triangles, and measures the holes in each group.
#include "core/collision/build/survey.h"

#include <string.h>

#include "core/base/key_map.h"
#include "core/collision/contact/gap.h"
#include "core/collision/shapes/mesh.h"
#include "core/collision/shapes/precise.h"

// A group is solid if its holes are no more than this share of its area.
#define LEAKAGE 0.01

typedef struct {
    int32_t parent, rim_parent; // union-find: by triangles, and by the edges that have only one triangle
    int32_t group;              // at a root; -1 at first
    Vec3 position;
    Precise rim_area;   // at a rim's root: twice the area that the rim spans
    Precise rim_sum;    // and the sum of its sides' starts,
    int32_t rim_length; // and how many those are
} Vertex;

typedef struct {
    Survey *survey;
    KeyMap seen; // used for one job after another, with room for a key for each corner
    ARRAY(Vertex) vertices;
    IntArray indices;
    IntArray windings, skins; // of each triangle
} Surveyor;

static WideKey key_of(int32_t a, int32_t b, int32_t c) {
    return wide_key((uint32_t)a, (uint32_t)b, (uint32_t)c);
}

static void count_key(Surveyor *surveyor, WideKey key) {
    key_map_set_wide(&surveyor->seen, key, key_map_get_wide(&surveyor->seen, key) + 1);
}

static int32_t weld(Surveyor *surveyor, Vec3 point) {
    // The odd shift keeps round coordinates away from the borders of cells.
    Vec3 cell =
        vec3_scale(vec3_sub(point, surveyor->survey->bounds.min), 1 / (SURVEY_WELDING * surveyor->survey->size));
    WideKey key = key_of((int32_t)(cell.x + 0.37f), (int32_t)(cell.y + 0.37f), (int32_t)(cell.z + 0.37f));
    int32_t known = key_map_get_wide(&surveyor->seen, key), index = surveyor->vertices.count;
    if (known)
        return known - 1;
    ARRAY_PUSH_RESERVED(&surveyor->vertices, (Vertex){index, index, -1, .position = point});
    key_map_set_wide(&surveyor->seen, key, index + 1);
    return index;
}

// The same for triangles that go round the same corners the same way.
static bool ascends(const int32_t at[3]) {
    return (at[0] < at[1]) + (at[1] < at[2]) + (at[2] < at[0]) == 2;
}

static void drop_repeated_triangles(Surveyor *surveyor) {
    key_map_clear(&surveyor->seen);
    int32_t *indices = surveyor->indices.items, kept = 0;
    for (int32_t i = 0; i < surveyor->indices.count; i += 3) {
        int32_t a = indices[i], b = indices[i + 1], c = indices[i + 2];
        int32_t low = min_int(a, min_int(b, c)), high = max_int(a, max_int(b, c));
        if (a == b || b == c || c == a)
            continue;
        WideKey key = key_of(low, a ^ b ^ c ^ low ^ high, high);
        int32_t known = key_map_get_wide(&surveyor->seen, key) - 1;
        if (known >= 0) {
            surveyor->windings.items[known / 3] += ascends(indices + i) == ascends(indices + known) ? 1 : -1;
            continue;
        }
        key_map_set_wide(&surveyor->seen, key, kept + 1);
        surveyor->windings.items[kept / 3] = 1;
        memmove(indices + kept, indices + i, 3 * sizeof *indices);
        kept += 3;
    }
    surveyor->indices.count = kept;
}

static int32_t root_of(Vertex *vertices, int32_t index, bool by_rim) {
    for (;;) {
        int32_t *parent = by_rim ? &vertices[index].rim_parent : &vertices[index].parent;
        if (*parent == index)
            return index;
        index = *parent = by_rim ? vertices[*parent].rim_parent : vertices[*parent].parent;
    }
}

static int32_t side_end(const Surveyor *surveyor, int32_t side) {
    return surveyor->indices.items[side % 3 == 2 ? side - 2 : side + 1];
}

static WideKey side_key(const Surveyor *surveyor, int32_t side) {
    int32_t from = surveyor->indices.items[side], to = side_end(surveyor, side);
    return key_of(min_int(from, to), max_int(from, to), 0);
}

enum { NO_TWIN = -1, CROWDED = -2 };

// Gives each side the one that shares its edge. That is negative on a rim, and where more than two meet.
static void find_twins(Surveyor *surveyor, int32_t *twins) {
    key_map_clear(&surveyor->seen);
    for (int32_t side = 0; side < surveyor->indices.count; side++) {
        int32_t first = key_map_get_wide(&surveyor->seen, side_key(surveyor, side)) - 1;
        twins[side] = NO_TWIN;
        if (first < 0) {
            key_map_set_wide(&surveyor->seen, side_key(surveyor, side), side + 1);
        } else if (twins[first] == NO_TWIN) {
            twins[first] = side;
            twins[side] = first;
        } else if (twins[first] >= 0) {
            twins[twins[first]] = CROWDED;
            twins[first] = CROWDED;
        }
    }
}

// Winds each triangle as its neighbours are wound, so that the sides round a hole all run one way and add up to its area.
static bool wind_alike(Surveyor *surveyor) {
    int32_t side_count = surveyor->indices.count, count = side_count / 3, *indices = surveyor->indices.items;
    int32_t *twins = memory_allocate_items((size_t)side_count + 2 * (size_t)count + 1, sizeof *twins);
    if (!twins)
        return false;
    int32_t *signs = twins + side_count, *reached = signs + count; // a sign is 0 until its triangle is reached
    find_twins(surveyor, twins);
    for (int32_t start = 0, next = 0, end = 0; start < count; start++) {
        if (signs[start] != 0)
            continue;
        signs[reached[end++] = start] = 1;
        for (surveyor->survey->skin_count++; next < end; next++) {
            surveyor->skins.items[reached[next]] = surveyor->survey->skin_count - 1;
            for (int32_t side = 3 * reached[next]; side < 3 * reached[next] + 3; side++) {
                int32_t twin = twins[side];
                if (twin >= 0 && signs[twin / 3] == 0)
                    signs[reached[end++] = twin / 3] =
                        indices[twin] == indices[side] ? -signs[side / 3] : signs[side / 3];
            }
        }
    }
    for (int32_t i = 0; i < count; i++)
        if (signs[i] < 0) {
            int32_t first = indices[3 * i];
            indices[3 * i] = indices[3 * i + 1];
            indices[3 * i + 1] = first;
            surveyor->windings.items[i] *= -1;
        }
    memory_free(twins);
    return true;
}

// Once join_sides has counted the edges.
static bool is_on_rim(const Surveyor *surveyor, int32_t side) {
    return key_map_get_wide(&surveyor->seen, side_key(surveyor, side)) == 1;
}

static void join_sides(Surveyor *surveyor) {
    key_map_clear(&surveyor->seen);
    Vertex *vertices = surveyor->vertices.items;
    for (int32_t side = 0; side < surveyor->indices.count; side++) {
        count_key(surveyor, side_key(surveyor, side));
        int32_t root = root_of(vertices, surveyor->indices.items[side], false);
        vertices[root_of(vertices, side_end(surveyor, side), false)].parent = root;
    }
    for (int32_t side = 0; side < surveyor->indices.count; side++) {
        if (!is_on_rim(surveyor, side))
            continue;
        int32_t from = surveyor->indices.items[side], to = side_end(surveyor, side);
        int32_t root = root_of(vertices, from, true), other = root_of(vertices, to, true);
        Precise area =
            precise_area_vector(surveyor->survey->bounds.min, vertices[from].position, vertices[to].position);
        if (other != root) {
            area = precise_add(area, vertices[other].rim_area);
            vertices[other].rim_parent = root;
        }
        vertices[root].rim_area = precise_add(vertices[root].rim_area, area);
    }
}

// Splitmix64's mixer.
static uint64_t side_hash(int32_t from, int32_t to) {
    uint64_t bits = (uint64_t)from << 32 | (uint64_t)to;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    return bits ^ bits >> 31;
}

static SurveyTriangle describe_triangle(Surveyor *surveyor, int32_t index, int32_t group) {
    Vertex *vertices = surveyor->vertices.items;
    SurveyTriangle triangle = {group, .skin = surveyor->skins.items[index], .winding = surveyor->windings.items[index]};
    for (int32_t i = 0; i < 3; i++) {
        int32_t side = 3 * index + i, from = surveyor->indices.items[side], to = side_end(surveyor, side);
        triangle.corners[i] = vertices[from].position;
        if (!is_on_rim(surveyor, side)) {
            triangle.leak += side_hash(from, to) - side_hash(to, from);
            continue;
        }
        const Vertex *rim = &vertices[root_of(vertices, from, true)];
        triangle.rim_sides |= (uint8_t)(1 << i);
        triangle.hole_middle = precise_round(precise_scale(rim->rim_sum, 1.0 / rim->rim_length));
    }
    return triangle;
}

static bool form_groups(Surveyor *surveyor) {
    Survey *survey = surveyor->survey;
    Vertex *vertices = surveyor->vertices.items;
    for (int32_t side = 0; side < surveyor->indices.count; side++) {
        if (!is_on_rim(surveyor, side))
            continue;
        Vertex *rim = &vertices[root_of(vertices, surveyor->indices.items[side], true)];
        rim->rim_sum = precise_add(rim->rim_sum, precise(vertices[surveyor->indices.items[side]].position));
        rim->rim_length++;
    }
    for (int32_t i = 0; i < surveyor->indices.count; i += 3) {
        Vertex *root = &vertices[root_of(vertices, surveyor->indices.items[i], false)];
        if (root->group < 0 && !ARRAY_PUSH(&survey->groups, (SurveyGroup){0}))
            return false;
        root->group = root->group < 0 ? survey->groups.count - 1 : root->group;
        SurveyTriangle triangle = describe_triangle(surveyor, i / 3, root->group);
        survey->groups.items[root->group].triangle_count++;
        survey->groups.items[root->group].area +=
            precise_length(precise_area_vector(triangle.corners[0], triangle.corners[1], triangle.corners[2]));
        if (!ARRAY_PUSH(&survey->triangles, triangle))
            return false;
    }
    for (int32_t i = 0; i < surveyor->vertices.count; i++) {
        int32_t group = vertices[root_of(vertices, i, false)].group;
        if (group >= 0 && vertices[i].rim_parent == i)
            survey->groups.items[group].hole_area += precise_length(vertices[i].rim_area);
    }
    for (int32_t i = 0; i < survey->groups.count; i++)
        survey->groups.items[i].is_solid = survey->groups.items[i].hole_area < LEAKAGE * survey->groups.items[i].area;
    return true;
}

static ShapeError make_welded_mesh(Surveyor *surveyor) {
    Vec3 *positions = memory_allocate_items((size_t)surveyor->vertices.count, sizeof *positions);
    if (!positions)
        return SHAPE_NO_MEMORY;
    for (int32_t i = 0; i < surveyor->vertices.count; i++)
        positions[i] = surveyor->vertices.items[i].position;
    ShapeError error =
        shape_make_mesh(&surveyor->survey->mesh, (TriangleList){positions, surveyor->indices.items,
                                                                surveyor->vertices.count, surveyor->indices.count / 3});
    memory_free(positions);
    return error;
}

static bool weld_triangle(void *context, const Vec3 corners[3], int32_t index) {
    (void)index;
    Surveyor *surveyor = context;
    for (int32_t k = 0; k < 3; k++)
        ARRAY_PUSH_RESERVED(&surveyor->indices, weld(surveyor, corners[k]));
    return true;
}

static ShapeError run_survey(Surveyor *surveyor, const TriangleMesh *source) {
    int64_t corner_count = 3 * (int64_t)source->solid_count;
    if (!key_map_reserve(&surveyor->seen, corner_count) || !ARRAY_RESERVE(&surveyor->indices, corner_count) ||
        !ARRAY_RESERVE(&surveyor->vertices, source->vertex_count) ||
        !ARRAY_RESIZE(&surveyor->windings, source->solid_count) || !ARRAY_RESIZE(&surveyor->skins, source->solid_count))
        return SHAPE_NO_MEMORY;
    mesh_visit_box(source, source->bounds, weld_triangle, surveyor);
    drop_repeated_triangles(surveyor);
    if (!wind_alike(surveyor))
        return SHAPE_NO_MEMORY;
    join_sides(surveyor);
    return form_groups(surveyor) ? make_welded_mesh(surveyor) : SHAPE_NO_MEMORY;
}

ShapeError survey_mesh(Survey *survey, const Shape *source) {
    survey->bounds = source->mesh->bounds;
    survey->size = vec3_length(bounds_size(survey->bounds));
    Surveyor surveyor = {.survey = survey};
    ShapeError error = run_survey(&surveyor, source->mesh);
    key_map_free(&surveyor.seen);
    ARRAY_FREE(&surveyor.vertices);
    ARRAY_FREE(&surveyor.indices);
    ARRAY_FREE(&surveyor.windings);
    ARRAY_FREE(&surveyor.skins);
    return error;
}

typedef struct {
    Survey *survey;
    Vec3 origin, direction;
    int32_t ignored_group, crossings, odd_groups;
} ParityRay;

static bool cross_triangle(void *context, const Vec3 corners[3], int32_t index) {
    ParityRay *probe = context;
    int32_t group_index = probe->survey->triangles.items[index].group;
    SurveyGroup *group = &probe->survey->groups.items[group_index];
    Vec3 normal = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    float rise = vec3_dot(normal, probe->direction), depth = vec3_dot(normal, vec3_sub(corners[0], probe->origin));
    if (group->is_solid && group_index != probe->ignored_group && rise != 0 && (rise > 0) == (depth > 0) &&
        triangle_covers(corners, vec3_normalize(normal),
                        vec3_add_scaled(probe->origin, probe->direction, depth / rise))) {
        group->is_crossed_oddly = !group->is_crossed_oddly;
        probe->odd_groups += group->is_crossed_oddly ? 1 : -1;
        probe->crossings++;
    }
    return true;
}

// Rays vote, since one may leave by a crack or cross an inner wall.
bool survey_is_inside_others(Survey *survey, Vec3 point, int32_t group) {
    static const Vec3 directions[] = {
        {0.61f, 0.53f, 0.59f}, {-0.57f, -0.62f, 0.54f}, {-0.52f, 0.58f, -0.63f}, {0.64f, -0.55f, -0.51f}};
    int32_t odd_rays = 0, free_rays = 0;
    for (int32_t i = 0; i < COUNT_OF(directions) && odd_rays < 3 && free_rays < 2; i++) {
        ParityRay probe = {survey, point, vec3_scale(directions[i], 2 * survey->size), group, 0, 0};
        mesh_visit_path(survey->mesh.mesh, (Bounds){point, point}, probe.direction, &(float){1}, cross_triangle,
                        &probe);
        odd_rays += probe.odd_groups > 0;
        free_rays += probe.crossings == 0;
        for (int32_t k = 0; k < survey->groups.count && probe.odd_groups > 0; k++)
            survey->groups.items[k].is_crossed_oddly = false;
    }
    return odd_rays >= 3 || (odd_rays > 0 && free_rays == 0);
}

bool survey_is_inside(Survey *survey, Vec3 point) {
    return survey_is_inside_others(survey, point, -1);
}

void survey_free(Survey *survey) {
    shape_release(&survey->mesh);
    ARRAY_FREE(&survey->triangles);
    ARRAY_FREE(&survey->groups);
}
