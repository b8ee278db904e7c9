// Shapes as 32-bit words. After the kind come:
//   box, rect              half_size (three floats)
//   sphere, circle         radius
//   capsule, 2D capsule    radius, half_height
//   cylinder, cone         radius, half_height
//   edge                   x1, y1, x2, y2
//   plane                  nothing
//   hull                   vertex count, vertices, face count, and for each face its corner count and corners
//   sphere hull            count, and for each sphere its centre and radius
//   mesh                   vertex count, vertices, triangle count, three indices a triangle
//   heightfield            vertex count, vertices, columns
//   parts                  count, and each part as a hull; if the count is negated, then a PartsWeight
//   polygon, chain         see planar_encode
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "core/collision/planar/planar.h"
#include "core/collision/shapes/mesh.h"
#include "core/collision/shapes/parts.h"
#include "core/collision/shapes/sphere_hull.h"

// Far below the least size that a command accepts, and large enough for a volume not to round to nothing.
#define LEAST_SIZE 1e-7f

enum { WEIGHT_WORDS = 17 };
static_assert(sizeof(PartsWeight) == WEIGHT_WORDS * sizeof(int32_t), "files hold a PartsWeight as it is");

bool shape_words_append(IntArray *words, const void *from, int64_t count) {
    if (!ARRAY_RESERVE(words, words->count + count))
        return false;
    if (count > 0)
        memcpy(words->items + words->count, from, (size_t)count * sizeof(int32_t));
    words->count += (int32_t)count;
    return true;
}

static bool write_list(IntArray *words, const void *items, int32_t count, int32_t words_each) {
    return ARRAY_PUSH(words, count) && shape_words_append(words, items, (int64_t)count * words_each);
}

static bool write_hull(IntArray *words, const Hull *hull) {
    if (!write_list(words, hull->vertices, hull->vertex_count, 3) ||
        !ARRAY_RESERVE(words, (int64_t)words->count + 1 + hull->face_count + 2 * hull->edge_count))
        return false;
    ARRAY_PUSH_RESERVED(words, hull->face_count);
    for (int32_t face = 0; face < hull->face_count; face++) {
        ARRAY_PUSH_RESERVED(words, hull->face_starts[face + 1] - hull->face_starts[face]);
        for (int32_t i = hull->face_starts[face]; i < hull->face_starts[face + 1]; i++)
            ARRAY_PUSH_RESERVED(words, hull->corners[i]);
    }
    return true;
}

static bool write_parts(IntArray *words, const ConvexParts *parts) {
    bool written = ARRAY_PUSH(words, parts->has_own_weight ? -parts->count : parts->count);
    for (int32_t i = 0; written && i < parts->count; i++)
        written = write_hull(words, parts->hulls[i]);
    return written && (!parts->has_own_weight || shape_words_append(words, &parts->weight, WEIGHT_WORDS));
}

// How many floats a kind without shared data has; they start where `edge` does.
static int32_t float_count(ShapeKind kind) {
    switch (kind) {
    case SHAPE_EDGE: return 4;
    case SHAPE_BOX:
    case SHAPE_RECT: return 3;
    case SHAPE_SPHERE:
    case SHAPE_CIRCLE: return 1;
    case SHAPE_PLANE: return 0;
    default: return 2;
    }
}

bool shape_encode(const Shape *shape, IntArray *words) {
    if (!ARRAY_PUSH(words, (int32_t)shape->kind))
        return false;
    switch (shape->kind) {
    case SHAPE_HULL: return write_hull(words, shape->hull);
    case SHAPE_SPHERE_HULL: return write_list(words, shape->sphere_hull->spheres, shape->sphere_hull->count, 4);
    case SHAPE_MESH:
        return write_list(words, shape->mesh->vertices, shape->mesh->vertex_count, 3) &&
               write_list(words, shape->mesh->indices, shape->mesh->triangle_count, 3);
    case SHAPE_HEIGHTFIELD:
        return write_list(words, shape->mesh->vertices, shape->mesh->vertex_count, 3) &&
               ARRAY_PUSH(words, shape->mesh->columns);
    case SHAPE_PARTS: return write_parts(words, shape->parts);
    case SHAPE_POLYGON:
    case SHAPE_CHAIN: return planar_encode(shape, words);
    default: return shape_words_append(words, &shape->edge, float_count(shape->kind));
    }
}

// Once it has failed, a reader gives only zeros and empty lists.
typedef struct {
    const int32_t *next;
    int32_t left;
    bool failed;
} WordReader;

static int32_t read_int(WordReader *reader, int32_t low, int32_t high) {
    reader->failed = reader->failed || reader->left == 0 || *reader->next < low || *reader->next > high;
    if (reader->failed)
        return 0;
    reader->left--;
    return *reader->next++;
}

static const int32_t *read_list(WordReader *reader, int32_t max_count, int32_t words_each, int32_t *count) {
    *count = read_int(reader, 1, min_int(max_count, (reader->left - 1) / words_each));
    const int32_t *items = reader->next;
    reader->next += *count * words_each;
    reader->left -= *count * words_each;
    return items;
}

static ShapeError read_hull(WordReader *reader, Hull **hull) {
    HullDraft draft = {0};
    const int32_t *vertices = read_list(reader, HULL_MAX_VERTICES, 3, &draft.vertex_count);
    memcpy(draft.vertices, vertices, (size_t)draft.vertex_count * sizeof(Vec3));
    draft.face_count = read_int(reader, 4, HULL_MAX_FACES);
    for (int32_t face = 0, end = 0; face < draft.face_count; face++) {
        for (int32_t left = read_int(reader, 3, COUNT_OF(draft.corners) - end); left > 0; left--)
            draft.corners[end++] = (uint8_t)read_int(reader, 0, draft.vertex_count - 1);
        draft.face_starts[face + 1] = (uint16_t)end;
    }
    if (reader->failed || !points_are_in_range(draft.vertices, draft.vertex_count))
        return SHAPE_MALFORMED;
    return hull_assemble(hull, &draft);
}

static bool read_weight(WordReader *reader, ConvexParts *parts) {
    PartsWeight weight;
    if (reader->left != WEIGHT_WORDS)
        return false;
    memcpy(&weight, reader->next, sizeof weight);
    reader->left = 0;
    return parts_set_weight(parts, weight);
}

static ShapeError read_parts(WordReader *reader, Shape *shape) {
    Hull *hulls[PARTS_MAX_COUNT];
    int32_t signed_count = read_int(reader, -PARTS_MAX_COUNT, PARTS_MAX_COUNT), count = abs(signed_count);
    for (int32_t i = 0; i < count; i++) {
        ShapeError error = read_hull(reader, &hulls[i]);
        if (error != SHAPE_OK) {
            parts_free_hulls(hulls, i);
            return error;
        }
    }
    ShapeError error = count > 0 ? parts_assemble(shape, hulls, count) : SHAPE_MALFORMED;
    if (error != SHAPE_OK || signed_count > 0 || read_weight(reader, shape->parts))
        return error;
    shape_release(shape);
    return SHAPE_MALFORMED;
}

static bool is_size(float value, float least) {
    return value >= least && value <= SHAPE_MAX_COORDINATE;
}

static ShapeError read_sphere_hull(WordReader *reader, Shape *shape) {
    HullSphere spheres[HULL_MAX_VERTICES];
    int32_t count;
    const int32_t *words = read_list(reader, HULL_MAX_VERTICES, 4, &count);
    memcpy(spheres, words, (size_t)count * sizeof *spheres);
    for (int32_t i = 0; i < count; i++)
        if (!points_are_in_range(&spheres[i].center, 1) || !is_size(spheres[i].radius, 0))
            return SHAPE_MALFORMED;
    return count > 0 ? sphere_hull_assemble(shape, spheres, count) : SHAPE_MALFORMED;
}

static ShapeError read_mesh(WordReader *reader, Shape *shape) {
    TriangleList list = {0};
    const int32_t *words = read_list(reader, INT32_MAX, 3, &list.vertex_count);
    int32_t columns = 0;
    if (shape->kind == SHAPE_MESH)
        list.indices = read_list(reader, INT32_MAX, 3, &list.triangle_count);
    else
        columns = read_int(reader, 2, INT32_MAX);
    if (reader->failed)
        return SHAPE_MALFORMED;
    Vec3 *vertices = memory_duplicate(words, (size_t)list.vertex_count * sizeof *vertices);
    if (!vertices)
        return SHAPE_NO_MEMORY;
    list.vertices = vertices;
    ShapeError error = columns > 0 ? shape_make_heightfield(shape, vertices, list.vertex_count, columns)
                                   : shape_make_mesh(shape, list);
    memory_free(vertices);
    return error;
}

static bool sizes_are_valid(const Shape *shape) {
    switch (shape->kind) {
    case SHAPE_BOX:
    case SHAPE_RECT:
        return is_size(shape->half_size.x, LEAST_SIZE) && is_size(shape->half_size.y, LEAST_SIZE) &&
               (shape->kind == SHAPE_BOX ? is_size(shape->half_size.z, LEAST_SIZE) : shape->half_size.z == 0);
    case SHAPE_CYLINDER:
    case SHAPE_CONE: return is_size(shape->radius, LEAST_SIZE) && is_size(shape->half_height, LEAST_SIZE);
    case SHAPE_EDGE: {
        Vec3 ends[2] = {{shape->edge.x1, shape->edge.y1, 0}, {shape->edge.x2, shape->edge.y2, 0}};
        return points_are_in_range(ends, 2) && vec3_distance(ends[0], ends[1]) >= LEAST_SIZE;
    }
    case SHAPE_PLANE: return true;
    default: return is_size(shape->radius, LEAST_SIZE) && is_size(shape->half_height, 0);
    }
}

static ShapeError read_shape(WordReader *reader, Shape *shape) {
    switch (shape->kind) {
    case SHAPE_HULL: return read_hull(reader, &shape->hull);
    case SHAPE_SPHERE_HULL: return read_sphere_hull(reader, shape);
    case SHAPE_MESH:
    case SHAPE_HEIGHTFIELD: return read_mesh(reader, shape);
    case SHAPE_PARTS: return read_parts(reader, shape);
    default: break;
    }
    int32_t count = reader->left;
    reader->left = 0;
    if (shape->kind == SHAPE_POLYGON || shape->kind == SHAPE_CHAIN)
        return planar_decode(shape, reader->next, count);
    if (count != float_count(shape->kind))
        return SHAPE_MALFORMED;
    memcpy(&shape->edge, reader->next, (size_t)count * sizeof(float));
    return sizes_are_valid(shape) ? SHAPE_OK : SHAPE_MALFORMED;
}

ShapeError shape_decode(Shape *shape, const int32_t *words, int32_t count) {
    WordReader reader = {words, count, false};
    Shape read = {(ShapeKind)read_int(&reader, SHAPE_BOX, SHAPE_CHAIN), .edge = {0}};
    ShapeError error = reader.failed ? SHAPE_MALFORMED : read_shape(&reader, &read);
    if (error != SHAPE_OK)
        return error == SHAPE_NO_MEMORY ? error : SHAPE_MALFORMED;
    if (reader.left > 0) {
        shape_release(&read);
        return SHAPE_MALFORMED;
    }
    *shape = read;
    return SHAPE_OK;
}
