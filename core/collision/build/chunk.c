// Wraps and cuts chunks. A cut is chosen, from planes along the axes and along the chunk's largest faces, as the one
// that leaves the least volume in the two hulls.
#include "core/collision/build/chunk.h"

#include "core/collision/query/query.h"
#include "core/collision/shapes/convex.h"
#include "core/collision/shapes/moments.h"

enum {
    SAMPLE_FACETS = 150, // cuts are judged on about this many facets, and hulls of this many vertices
    SAMPLE_VERTICES = 40,
    FACE_CUTS = 10,
    MAX_CUTS = 15 + 2 * FACE_CUTS,
};

// The distance, as a share of the mesh's size, within which a point is on a cut.
#define ON_CUT 1e-4f

static HalfSpace reversed(HalfSpace plane) {
    return (HalfSpace){vec3_negate(plane.normal), -plane.offset};
}

static float height_over_cut(const Chopper *chopper, HalfSpace cut, Vec3 point) {
    float height = half_space_height(cut, point);
    return fabsf(height) > ON_CUT * chopper->survey.size ? height : 0;
}

// Keeps what is below the cut. Facets that lie in it stay only if asked: a solid's are implied by their neighbours.
static bool cut_facets(const Chopper *chopper, const FacetArray *facets, HalfSpace cut, bool keeps_level,
                       FacetArray *kept) {
    kept->count = 0;
    for (int32_t f = 0; f < facets->count; f++) {
        const Facet *facet = &facets->items[f];
        float heights[3];
        for (int32_t i = 0; i < 3; i++)
            heights[i] = height_over_cut(chopper, cut, facet->corners[i]);
        bool is_level = heights[0] == 0 && heights[1] == 0 && heights[2] == 0;
        if (is_level ? !keeps_level : min_float(heights[0], min_float(heights[1], heights[2])) >= 0)
            continue;
        Vec3 outline[4];
        int32_t count = 0;
        for (int32_t i = 0, before = 2; i < 3; before = i++) {
            if (heights[before] * heights[i] < 0)
                outline[count++] = vec3_lerp(facet->corners[before], facet->corners[i],
                                             heights[before] / (heights[before] - heights[i]));
            if (heights[i] <= 0)
                outline[count++] = facet->corners[i];
        }
        for (int32_t i = 2; i < count; i++)
            if (!ARRAY_PUSH(kept, (Facet){{outline[0], outline[i - 1], outline[i]}, facet->normal}))
                return false;
    }
    return true;
}

// The corners of the part of a cell below a cut, into chopper->corners.
static bool cut_cell(Chopper *chopper, const Hull *cell, HalfSpace cut) {
    chopper->corners.count = 0;
    if (!cell)
        return true;
    if (!ARRAY_RESERVE(&chopper->corners, cell->vertex_count + cell->edge_count))
        return false;
    for (int32_t i = 0; i < cell->vertex_count; i++)
        if (height_over_cut(chopper, cut, cell->vertices[i]) <= 0)
            ARRAY_PUSH_RESERVED(&chopper->corners, cell->vertices[i]);
    for (int32_t i = 0; i < cell->edge_count; i++) {
        Vec3 from = cell->vertices[cell->edges[i].from], to = cell->vertices[cell->edges[i].to];
        float start = height_over_cut(chopper, cut, from), end = height_over_cut(chopper, cut, to);
        if (start * end < 0)
            ARRAY_PUSH_RESERVED(&chopper->corners, vec3_lerp(from, to, start / (start - end)));
    }
    return true;
}

// How far a chunk is thickened to either side of its facets.
static float lift_of(const Chopper *chopper, bool is_sheet) {
    return is_sheet ? 0.5f * SHEET_THICKNESS * chopper->survey.size : 0;
}

// The points that span a chunk, into chopper->points: its facets, and the corners of its cell that are in the solid.
static bool gather_points(Chopper *chopper, const FacetArray *facets, bool is_sheet, const Vec3 *corners,
                          int32_t corner_count) {
    PointArray *points = &chopper->points;
    points->count = 0;
    if (!ARRAY_RESERVE(points, 6 * (int64_t)facets->count + corner_count))
        return false;
    float lift = lift_of(chopper, is_sheet);
    for (int32_t i = 0; i < 3 * facets->count; i++) {
        const Facet *facet = &facets->items[i / 3];
        ARRAY_PUSH_RESERVED(points, vec3_add_scaled(facet->corners[i % 3], facet->normal, lift));
        if (is_sheet)
            ARRAY_PUSH_RESERVED(points, vec3_add_scaled(facet->corners[i % 3], facet->normal, -lift));
    }
    Vec3 middle = VEC3_ZERO;
    for (int32_t i = 0; i < corner_count; i++)
        middle = vec3_add_scaled(middle, corners[i], 1 / (float)corner_count);
    for (int32_t i = 0; i < corner_count; i++) // a corner on the surface counts if the solid is on the cell's side
        if (survey_is_inside(&chopper->survey, vec3_add_scaled(corners[i], vec3_normalize(vec3_sub(middle, corners[i])),
                                                               5 * ON_CUT * chopper->survey.size)))
            ARRAY_PUSH_RESERVED(points, corners[i]);
    return true;
}

typedef struct {
    Survey *survey;
    float farthest, enough; // the search stops once it is past `enough`
} Standoff;

static bool is_near_mesh(const Survey *survey, Vec3 point, float reach, float *distance) {
    ShapeDistance nearest = {.distance = reach};
    bool is_near = shapes_distance(&survey->mesh, POSE_IDENTITY, &(Shape){SHAPE_SPHERE, .radius = 1e-3f * survey->size},
                                   (Pose){point, QUAT_IDENTITY}, reach, &nearest);
    *distance = nearest.distance;
    return is_near;
}

static bool measure_standoff(void *context, const Vec3 corners[3], int32_t face) {
    (void)face;
    Standoff *standoff = context;
    Survey *survey = standoff->survey;
    float longest = vec3_length(bounds_size(triangle_bounds(corners))), distance;
    int32_t steps = longest > 0.2f * survey->size ? 6 : 3;
    for (int32_t i = 0; i < steps && longest > standoff->farthest; i++)
        for (int32_t j = i == 0; i + j <= steps && j < steps; j++) {
            Vec3 point = vec3_add_scaled(vec3_lerp(corners[0], corners[1], (float)i / (float)steps),
                                         vec3_sub(corners[2], corners[0]), (float)j / (float)steps);
            if (!is_near_mesh(survey, point, standoff->farthest, &distance) && !survey_is_inside(survey, point))
                is_near_mesh(survey, point, survey->size, &standoff->farthest);
        }
    return standoff->farthest <= standoff->enough;
}

float chunk_concavity(Chopper *chopper, const Hull *hull, bool is_sheet, float enough) {
    float lift = lift_of(chopper, is_sheet);
    Standoff standoff = {&chopper->survey, lift + 0.5f * CHUNK_FIT * chopper->survey.size, lift + enough};
    hull_visit_triangles(hull, measure_standoff, &standoff);
    return standoff.farthest - lift;
}

bool chunk_wrap(Chopper *chopper, MeshChunk *chunk, int32_t max_vertices) {
    const Hull *cell = chunk->cell;
    memory_free(chunk->hull);
    chunk->hull = NULL;
    chunk->concavity = 0;
    if (!gather_points(chopper, &chunk->facets, !cell, cell ? cell->vertices : NULL, cell ? cell->vertex_count : 0))
        return false;
    // A thickened sheet must stay in range too.
    Vec3 most = {SHAPE_MAX_COORDINATE, SHAPE_MAX_COORDINATE, SHAPE_MAX_COORDINATE};
    for (int32_t i = 0; i < chopper->points.count; i++)
        chopper->points.items[i] = vec3_min(vec3_max(chopper->points.items[i], vec3_negate(most)), most);
    ShapeError error = hull_build(&chunk->hull, chopper->points.items, chopper->points.count, max_vertices);
    if (error == SHAPE_OK)
        chunk->concavity = chunk_concavity(chopper, chunk->hull, !cell, chopper->survey.size);
    return error != SHAPE_NO_MEMORY;
}

static float facet_area(const Facet *facet) {
    return (float)precise_length(precise_area_vector(facet->corners[0], facet->corners[1], facet->corners[2])) / 2;
}

// Every large facet, and an even share of the rest.
static bool sample_facets(Chopper *chopper, const FacetArray *facets) {
    float total = 0;
    for (int32_t i = 0; i < facets->count; i++)
        total += facet_area(&facets->items[i]);
    chopper->sample.count = 0;
    int32_t stride = facets->count / SAMPLE_FACETS + 1;
    for (int32_t i = 0; i < facets->count; i++)
        if ((i % stride == 0 || facet_area(&facets->items[i]) * SAMPLE_FACETS > total) &&
            !ARRAY_PUSH(&chopper->sample, facets->items[i]))
            return false;
    return true;
}

static bool is_useful_cut(const Chopper *chopper, const MeshChunk *chunk, HalfSpace cut, const HalfSpace *cuts,
                          int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (fabsf(vec3_dot(cuts[i].normal, cut.normal)) > 0.999f &&
            height_over_cut(chopper, cuts[i], vec3_scale(cut.normal, cut.offset)) == 0)
            return false;
    const Hull *hull = chunk->hull;
    float above = half_space_height(cut, hull->vertices[hull_support(hull, cut.normal)]);
    float below = -half_space_height(cut, hull->vertices[hull_support(hull, vec3_negate(cut.normal))]);
    return min_float(above, below) > 2e-3f * chopper->survey.size;
}

static int32_t list_face_cuts(const Chopper *chopper, const MeshChunk *chunk, HalfSpace *cuts) {
    int32_t count = 0;
    for (int32_t round = 0; round < FACE_CUTS; round++) {
        float largest = 0;
        for (int32_t i = 0; i < chopper->sample.count; i++) {
            const Facet *facet = &chopper->sample.items[i];
            HalfSpace cut = {facet->normal, vec3_dot(facet->normal, facet->corners[0])};
            if (facet_area(facet) > largest && is_useful_cut(chopper, chunk, cut, cuts, count)) {
                largest = facet_area(facet);
                cuts[count] = cut;
            }
        }
        if (largest == 0)
            break;
        count++;
        if (!chunk->cell) { // the sheet in the cut may go with either side
            cuts[count] = reversed(cuts[count - 1]);
            count++;
        }
    }
    return count;
}

static int32_t list_cuts(const Chopper *chopper, const MeshChunk *chunk, HalfSpace cuts[MAX_CUTS]) {
    static const Vec3 directions[] = {{1, 0, 0}, {0, 1, 0},  {0, 0, 1}, {1, 1, 0}, {1, -1, 0},
                                      {1, 0, 1}, {1, 0, -1}, {0, 1, 1}, {0, 1, -1}};
    static const float shares[] = {0.5f, 0.25f, 0.75f};
    int32_t count = list_face_cuts(chopper, chunk, cuts);
    const Hull *hull = chunk->hull;
    for (int32_t i = 0; i < COUNT_OF(directions); i++) {
        Vec3 normal = vec3_normalize(directions[i]);
        float high = vec3_dot(normal, hull->vertices[hull_support(hull, normal)]);
        float low = vec3_dot(normal, hull->vertices[hull_support(hull, vec3_negate(normal))]);
        for (int32_t k = 0; k < (i < 3 ? 3 : 1); k++)
            cuts[count++] = (HalfSpace){normal, low + (high - low) * shares[k]};
    }
    return count;
}

typedef struct {
    double volume, area;
} SideSize;

static bool measure_side(Chopper *chopper, const MeshChunk *chunk, HalfSpace cut, bool is_first, SideSize *size) {
    if (!cut_facets(chopper, &chopper->sample, cut, is_first && !chunk->cell, &chopper->half) ||
        !cut_cell(chopper, chunk->cell, cut) ||
        !gather_points(chopper, &chopper->half, !chunk->cell, chopper->corners.items, chopper->corners.count))
        return false;
    Quickhull *hull = &chopper->quickhull;
    ShapeError error = quickhull_run(hull, chopper->points.items, chopper->points.count, SAMPLE_VERTICES);
    Moments moments = {.origin = chunk->hull->unit_mass.center};
    *size = (SideSize){0, 0};
    for (int32_t t = 0; error == SHAPE_OK && t < hull->triangles.count; t++) {
        const QuickhullTriangle *triangle = &hull->triangles.items[t];
        if (!triangle->alive)
            continue;
        const QuickhullPoint *points = hull->points.items;
        moments_add(&moments, (Vec3[]){points[triangle->corners[0]].position, points[triangle->corners[1]].position,
                                       points[triangle->corners[2]].position});
        size->area += triangle->area;
    }
    size->volume = moments.volume;
    return error != SHAPE_NO_MEMORY;
}

static double area_in_cut(const Chopper *chopper, HalfSpace cut) {
    double area = 0;
    for (int32_t i = 0; i < chopper->sample.count; i++) {
        const Facet *facet = &chopper->sample.items[i];
        if (fabsf(vec3_dot(facet->normal, cut.normal)) > 0.9999f &&
            height_over_cut(chopper, cut, facet->corners[0]) == 0)
            area += (double)facet_area(facet);
    }
    return area;
}

static bool choose_cut(Chopper *chopper, const MeshChunk *chunk, HalfSpace *best) {
    if (!sample_facets(chopper, &chunk->facets))
        return false;
    HalfSpace cuts[MAX_CUTS];
    int32_t count = list_cuts(chopper, chunk, cuts);
    double least = DBL_MAX;
    *best = cuts[count - 1];
    for (int32_t i = 0; i < count; i++) {
        SideSize below, above;
        if (!measure_side(chopper, chunk, cuts[i], true, &below) ||
            !measure_side(chopper, chunk, reversed(cuts[i]), false, &above))
            return false;
        // No first cut through a ring or a bowl saves much volume. The cost then favours an even cut, or one along a
        // broad face.
        double larger = below.area > above.area ? below.area : above.area;
        double cost =
            below.volume + above.volume + 0.1 * (double)chunk->concavity * (larger - 4 * area_in_cut(chopper, cuts[i]));
        if (below.volume > 0 && above.volume > 0 && cost < least) {
            least = cost;
            *best = cuts[i];
        }
    }
    return true;
}

bool chunk_split(Chopper *chopper, const MeshChunk *chunk, MeshChunk halves[2]) {
    HalfSpace cut;
    if (!choose_cut(chopper, chunk, &cut))
        return false;
    for (int32_t side = 0; side < 2; side++, cut = reversed(cut)) {
        if (!cut_facets(chopper, &chunk->facets, cut, side == 0 && !chunk->cell, &halves[side].facets) ||
            !cut_cell(chopper, chunk->cell, cut))
            return false;
        ShapeError error = chunk->cell ? hull_build(&halves[side].cell, chopper->corners.items, chopper->corners.count,
                                                    HULL_MAX_VERTICES)
                                       : SHAPE_OK;
        if (error == SHAPE_NO_MEMORY)
            return false;
        if (error != SHAPE_OK)
            halves[side].facets.count = 0;
    }
    return true;
}

void chunk_free(MeshChunk *chunk) {
    ARRAY_FREE(&chunk->facets);
    memory_free(chunk->cell);
    memory_free(chunk->hull);
    *chunk = (MeshChunk){0};
}

void chopper_free(Chopper *chopper) {
    survey_free(&chopper->survey);
    quickhull_free(&chopper->quickhull);
    ARRAY_FREE(&chopper->points);
    ARRAY_FREE(&chopper->corners);
    ARRAY_FREE(&chopper->sample);
    ARRAY_FREE(&chopper->half);
}
