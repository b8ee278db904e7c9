// Approximate convex decomposition (after Lien and Amato): the chunk whose hull stands farthest off the mesh is cut in
// two, until every hull fits, and then neighbours merge where they can. Hulls are spanned by the mesh's own cut
// triangles, so flat faces stay exactly in place.
#include <string.h>

#include "core/collision/build/chunk.h"
#include "core/collision/build/weigh.h"
#include "core/collision/shapes/convex.h"

enum {
    PART_VERTICES = 64,
    SPARE_PARTS = 16,     // kept back for fins
    SEPARATE_GROUPS = 48, // with more groups than this, the solid ones start as one chunk and the sheets as another
};

// Two hulls may merge into one that is this much larger than both.
#define MERGE_GROWTH 1.03f

typedef struct {
    Chopper chopper;
    MeshChunk chunks[PARTS_MAX_COUNT];
    int32_t count;
} Decomposition;

static bool enclose_in_cell(MeshChunk *chunk, float padding) {
    Bounds bounds = BOUNDS_EMPTY;
    for (int32_t i = 0; i < chunk->facets.count; i++)
        bounds = bounds_union(bounds, triangle_bounds(chunk->facets.items[i].corners));
    bounds = bounds_inflate(bounds, padding);
    Vec3 corners[8];
    for (int32_t i = 0; i < 8; i++)
        corners[i] = vec3(i & 1 ? bounds.max.x : bounds.min.x, i & 2 ? bounds.max.y : bounds.min.y,
                          i & 4 ? bounds.max.z : bounds.min.z);
    return hull_build(&chunk->cell, corners, 8, 8) != SHAPE_NO_MEMORY;
}

// A solid that is flat, or a sliver that stands off the mesh because the mesh crosses itself, is a sheet after all.
static bool wrap_or_flatten(Chopper *chopper, MeshChunk *chunk) {
    if (!chunk_wrap(chopper, chunk, PART_VERTICES))
        return false;
    float fit = CHUNK_FIT * chopper->survey.size;
    if (!chunk->cell || (chunk->hull && (chunk->concavity <= fit || chunk->hull->inner_radius > 0.25f * fit)))
        return true;
    memory_free(chunk->cell);
    chunk->cell = NULL;
    return chunk_wrap(chopper, chunk, PART_VERTICES);
}

static bool start_chunk(Chopper *chopper, MeshChunk *chunk, bool is_solid) {
    return (!is_solid || enclose_in_cell(chunk, 0.05f * chopper->survey.size)) && wrap_or_flatten(chopper, chunk);
}

static bool add_facet(MeshChunk *chunk, const Vec3 corners[3]) {
    return ARRAY_PUSH(&chunk->facets, (Facet){{corners[0], corners[1], corners[2]}, triangle_normal(corners)});
}

static bool start_chunks(Decomposition *work) {
    const Survey *survey = &work->chopper.survey;
    bool is_separate = survey->groups.count <= SEPARATE_GROUPS;
    work->count = is_separate ? survey->groups.count : 2;
    for (int32_t i = 0; i < survey->triangles.count; i++) {
        const SurveyTriangle *triangle = &survey->triangles.items[i];
        MeshChunk *chunk =
            &work->chunks[is_separate ? triangle->group : survey->groups.items[triangle->group].is_solid];
        if (!survey->groups.items[triangle->group].is_cavity && !add_facet(chunk, triangle->corners))
            return false;
    }
    for (int32_t i = 0; i < work->count; i++)
        if (work->chunks[i].facets.count > 0 &&
            !start_chunk(&work->chopper, &work->chunks[i], is_separate ? survey->groups.items[i].is_solid : i == 1))
            return false;
    return true;
}

static bool split_chunk(Decomposition *work, MeshChunk *chunk) {
    MeshChunk halves[2] = {0};
    bool worked = chunk_split(&work->chopper, chunk, halves) && wrap_or_flatten(&work->chopper, &halves[0]) &&
                  wrap_or_flatten(&work->chopper, &halves[1]);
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

static bool refine(Decomposition *work, int32_t max_count) {
    while (work->count < max_count) {
        MeshChunk *worst = work->chunks;
        for (int32_t i = 1; i < work->count; i++)
            worst = work->chunks[i].concavity > worst->concavity ? &work->chunks[i] : worst;
        if (worst->concavity <= CHUNK_FIT * work->chopper.survey.size)
            break;
        if (!split_chunk(work, worst))
            return false;
    }
    return true;
}

// Replaces the first chunk's hull by the hull of both and empties the second, if that fits as well and adds little.
static bool try_merging(Chopper *chopper, MeshChunk *kept, MeshChunk *other) {
    const Hull *a = kept->hull, *b = other->hull;
    float size = chopper->survey.size;
    if (!a || !b || !bounds_overlap(bounds_inflate(a->bounds, 1e-3f * size), b->bounds))
        return true;
    Vec3 points[2 * PART_VERTICES];
    memcpy(points, a->vertices, (size_t)a->vertex_count * sizeof *points);
    memcpy(points + a->vertex_count, b->vertices, (size_t)b->vertex_count * sizeof *points);
    Hull *both;
    ShapeError error = hull_build(&both, points, a->vertex_count + b->vertex_count, PART_VERTICES);
    if (error != SHAPE_OK)
        return error != SHAPE_NO_MEMORY;
    float allowed = max_float(CHUNK_FIT * size, max_float(kept->concavity, other->concavity));
    float concavity = both->unit_mass.mass > MERGE_GROWTH * (a->unit_mass.mass + b->unit_mass.mass)
                          ? FLT_MAX
                          : chunk_concavity(chopper, both, !kept->cell, allowed);
    if (concavity > allowed) {
        memory_free(both);
        return true;
    }
    memory_free(kept->hull);
    kept->hull = both;
    kept->concavity = 0; // its facets no longer span it, so it must not be cut again
    chunk_free(other);
    return true;
}

// A cut runs right across its chunk, and so parts much that could have stayed together.
static bool merge_chunks(Decomposition *work) {
    for (int32_t i = 0; i < work->count * work->count; i++) {
        int32_t first = i / work->count, second = i % work->count;
        if (first < second && !try_merging(&work->chopper, &work->chunks[first], &work->chunks[second]))
            return false;
    }
    int32_t count = work->count;
    work->count = 0;
    for (int32_t i = 0; i < count; i++) {
        MeshChunk chunk = work->chunks[i];
        work->chunks[i] = (MeshChunk){0};
        if (chunk.hull)
            work->chunks[work->count++] = chunk;
        else
            chunk_free(&chunk);
    }
    return true;
}

static bool is_covered(const Decomposition *work, Vec3 point) {
    float reach = 2 * CHUNK_FIT * work->chopper.survey.size;
    for (int32_t i = 0; i < work->count; i++) {
        const Hull *hull = work->chunks[i].hull;
        bool is_near = bounds_overlap(bounds_inflate(hull->bounds, reach), (Bounds){point, point});
        for (int32_t face = 0; is_near && face < hull->face_count; face++)
            is_near = half_space_height(hull->planes[face], point) <= reach;
        if (is_near)
            return true;
    }
    return false;
}

// A fin without thickness on a solid has no volume, and so no hull yet. What is left bare becomes a sheet.
static bool cover_fins(Decomposition *work) {
    const Survey *survey = &work->chopper.survey;
    MeshChunk fins = {0};
    bool worked = true;
    for (int32_t i = 0; worked && i < survey->triangles.count; i++) {
        const Vec3 *corners = survey->triangles.items[i].corners;
        if (!is_covered(work, triangle_center(corners)))
            worked = add_facet(&fins, corners);
    }
    work->chunks[work->count++] = fins;
    return worked && chunk_wrap(&work->chopper, &work->chunks[work->count - 1], PART_VERTICES) &&
           refine(work, PARTS_MAX_COUNT);
}

static bool find_chunks(Decomposition *work) {
    if (!start_chunks(work) || !refine(work, PARTS_MAX_COUNT - SPARE_PARTS))
        return false;
    if (work->count == 1) // a mesh that is convex already can afford to be round
        return chunk_wrap(&work->chopper, work->chunks, HULL_MAX_VERTICES);
    return merge_chunks(work) && cover_fins(work);
}

static ShapeError decompose(Decomposition *work, Shape *shape, const Shape *mesh) {
    ShapeError error = survey_mesh(&work->chopper.survey, mesh);
    if (error != SHAPE_OK)
        return error;
    PartsWeight weight;
    if (!weigh_mesh(&work->chopper.survey, &weight) || !find_chunks(work))
        return SHAPE_NO_MEMORY;
    Hull *hulls[PARTS_MAX_COUNT];
    int32_t count = 0;
    for (int32_t i = 0; i < work->count; i++) {
        if (work->chunks[i].hull)
            hulls[count++] = work->chunks[i].hull;
        work->chunks[i].hull = NULL;
    }
    error = count > 0 ? parts_assemble(shape, hulls, count) : SHAPE_NO_TRIANGLES;
    if (error == SHAPE_OK) // a mesh that cannot be weighed, or turns itself inside out, weighs what its parts do
        parts_set_weight(shape->parts, weight);
    return error;
}

ShapeError shape_make_parts_of_mesh(Shape *shape, const Shape *mesh) {
    Decomposition work = {0};
    ShapeError error = decompose(&work, shape, mesh);
    for (int32_t i = 0; i < work.count; i++)
        chunk_free(&work.chunks[i]);
    chopper_free(&work.chopper);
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
