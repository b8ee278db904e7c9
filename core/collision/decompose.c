// Approximate convex decomposition (after Lien and Amato): the chunk whose hull stands farthest off the mesh is cut in
// two, until every hull fits. Hulls are spanned by the mesh's own cut triangles, so flat faces stay exactly in place.
#include "core/collision/chunk.h"
#include "core/collision/convex.h"
#include "core/collision/parts.h"

enum {
    PART_VERTICES = 64,
    SEPARATE_GROUPS = 48, // with more groups than this, the solid ones start as one chunk and the sheets as another
};

// How far a hull may stand off the mesh, as a share of the mesh's size.
#define FIT 0.008f

typedef struct {
    Chopper chopper;
    Chunk chunks[PARTS_MAX_COUNT];
    int32_t count;
} Decomposition;

static bool enclose_in_cell(Chunk *chunk, float padding) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t i = 0; i < chunk->facets.count; i++)
        bounds = bounds_union(bounds, points_bounds(chunk->facets.items[i].corners, 3));
    bounds = bounds_inflate(bounds, padding);
    Vec3 corners[8];
    for (int32_t i = 0; i < 8; i++)
        corners[i] = vec3(i & 1 ? bounds.max.x : bounds.min.x, i & 2 ? bounds.max.y : bounds.min.y,
                          i & 4 ? bounds.max.z : bounds.min.z);
    return hull_build(&chunk->cell, corners, 8, 8) != SHAPE_NO_MEMORY;
}

static bool start_chunk(Chopper *chopper, Chunk *chunk, bool is_solid) {
    if (is_solid &&
        !(enclose_in_cell(chunk, 0.05f * chopper->survey.size) && chunk_wrap(chopper, chunk, PART_VERTICES)))
        return false;
    if (chunk->hull)
        return true;
    memory_free(chunk->cell); // a solid that is flat is a sheet after all
    chunk->cell = NULL;
    return chunk_wrap(chopper, chunk, PART_VERTICES);
}

static bool start_chunks(Decomposition *work) {
    const Survey *survey = &work->chopper.survey;
    bool is_separate = survey->groups.count <= SEPARATE_GROUPS;
    work->count = is_separate ? survey->groups.count : 2;
    for (int32_t i = 0; i < survey->triangles.count; i++) {
        const SurveyTriangle *triangle = &survey->triangles.items[i];
        const Vec3 *corners = triangle->corners;
        Chunk *chunk = &work->chunks[is_separate ? triangle->group : survey->groups.items[triangle->group].is_solid];
        if (!ARRAY_PUSH(&chunk->facets, (Facet){{corners[0], corners[1], corners[2]}, triangle_normal(corners)}))
            return false;
    }
    for (int32_t i = 0; i < work->count; i++)
        if (work->chunks[i].facets.count > 0 &&
            !start_chunk(&work->chopper, &work->chunks[i], is_separate ? survey->groups.items[i].is_solid : i == 1))
            return false;
    return true;
}

static bool split_chunk(Decomposition *work, Chunk *chunk) {
    Chunk halves[2] = {0};
    bool worked = chunk_split(&work->chopper, chunk, halves) && chunk_wrap(&work->chopper, &halves[0], PART_VERTICES) &&
                  chunk_wrap(&work->chopper, &halves[1], PART_VERTICES);
    if (worked && halves[0].hull && halves[1].hull) {
        chunk_free(chunk);
        *chunk = halves[0];
        work->chunks[work->count++] = halves[1];
        return true;
    }
    chunk_free(&halves[0]);
    chunk_free(&halves[1]);
    chunk->concavity = 0; // it cannot be bettered
    return worked;
}

static bool refine(Decomposition *work) {
    while (work->count < PARTS_MAX_COUNT) {
        Chunk *worst = work->chunks;
        for (int32_t i = 1; i < work->count; i++)
            worst = work->chunks[i].concavity > worst->concavity ? &work->chunks[i] : worst;
        if (worst->concavity <= FIT * work->chopper.survey.size)
            break;
        if (!split_chunk(work, worst))
            return false;
    }
    // A mesh that is convex already can afford to be round.
    return work->count > 1 || chunk_wrap(&work->chopper, work->chunks, HULL_MAX_VERTICES);
}

static ShapeError decompose(Decomposition *work, Shape *shape, const Shape *mesh) {
    ShapeError error = survey_mesh(&work->chopper.survey, mesh);
    if (error != SHAPE_OK)
        return error;
    if (!start_chunks(work) || !refine(work))
        return SHAPE_NO_MEMORY;
    Hull *hulls[PARTS_MAX_COUNT];
    int32_t count = 0;
    for (int32_t i = 0; i < work->count; i++) {
        if (work->chunks[i].hull)
            hulls[count++] = work->chunks[i].hull;
        work->chunks[i].hull = NULL;
    }
    return count > 0 ? parts_assemble(shape, hulls, count) : SHAPE_NO_TRIANGLES;
}

ShapeError shape_make_parts_of_mesh(Shape *shape, const Shape *mesh) {
    Decomposition work = {0};
    ShapeError error = decompose(&work, shape, mesh);
    for (int32_t i = 0; i < work.count; i++)
        chunk_free(&work.chunks[i]);
    Chopper *chopper = &work.chopper;
    survey_free(&chopper->survey);
    quickhull_free(&chopper->quickhull);
    ARRAY_FREE(&chopper->points);
    ARRAY_FREE(&chopper->corners);
    ARRAY_FREE(&chopper->sample);
    ARRAY_FREE(&chopper->half);
    return error;
}

ShapeError shape_make_parts(Shape *shape, TriangleList triangles) {
    Shape mesh;
    ShapeError error = shape_make_mesh(&mesh, triangles);
    if (error != SHAPE_OK)
        return error;
    error = shape_make_parts_of_mesh(shape, &mesh);
    shape_release(&mesh);
    return error;
}
