// The file's normals are indices into a coarse table, so they are worked out from each frame's faces instead.
#include "core/media/model/md2_file.h"

#include <string.h>

#include "core/base/key_map.h"

// The header's numbers, in order.
enum {
    MAGIC,
    VERSION,
    SKIN_WIDTH,
    SKIN_HEIGHT,
    FRAME_SIZE,
    SKIN_COUNT,
    POINT_COUNT,
    UV_COUNT,
    TRIANGLE_COUNT,
    STRIP_COUNT,
    FRAME_COUNT,
    SKINS_AT,
    UVS_AT,
    TRIANGLES_AT,
    FRAMES_AT,
    STRIPS_AT,
    END_AT,
    FIELD_COUNT,
};

enum { UV_SIZE = 4, TRIANGLE_SIZE = 12, FRAME_HEAD_SIZE = 40, POINT_SIZE = 4 };

typedef struct {
    const ByteArray *file;
    int64_t header[FIELD_COUNT];
    IntArray points; // for each vertex: they share a point where the texture has a seam
} Md2;

static uint32_t number_at(const Md2 *md2, int64_t offset, int32_t size) {
    return load_little_endian(md2->file->items + offset, size);
}

static float float_at(const Md2 *md2, int64_t offset) {
    uint32_t bits = number_at(md2, offset, 4);
    float value;
    memcpy(&value, &bits, sizeof value);
    return fabsf(value) < 1e15f ? value : 0;
}

static bool holds(const Md2 *md2, int32_t at, int32_t count, int64_t size) {
    return md2->header[count] <= MESH_SIZE_LIMIT && md2->header[at] + md2->header[count] * size <= md2->file->count;
}

static LoadResult read_header(Md2 *md2) {
    int64_t *header = md2->header;
    if (md2->file->count < 4 * FIELD_COUNT || memcmp(md2->file->items, "IDP2", 4) != 0)
        return load_refuse("is not an .md2 file");
    for (int64_t i = 0; i < FIELD_COUNT; i++)
        header[i] = number_at(md2, 4 * i, 4);
    // Some exporters write a wrong size for a frame, which is known from its points.
    header[FRAME_SIZE] = FRAME_HEAD_SIZE + POINT_SIZE * header[POINT_COUNT];
    if (header[FRAME_COUNT] == 0 || header[TRIANGLE_COUNT] == 0 || !holds(md2, UVS_AT, UV_COUNT, UV_SIZE) ||
        !holds(md2, TRIANGLES_AT, TRIANGLE_COUNT, TRIANGLE_SIZE) ||
        !holds(md2, FRAMES_AT, FRAME_COUNT, header[FRAME_SIZE]))
        return load_refuse("is damaged or cut short: it lacks some of its frames or triangles");
    return LOADED;
}

// A file without texture coordinates may name any.
static MeshVertex vertex_with_uv(const Md2 *md2, int64_t uv) {
    if (uv >= md2->header[UV_COUNT])
        return mesh_vertex(VEC3_ZERO, VEC3_ZERO, 0, 0);
    int64_t at = md2->header[UVS_AT] + uv * UV_SIZE;
    return mesh_vertex(VEC3_ZERO, VEC3_ZERO,
                       (float)(int16_t)number_at(md2, at, 2) / max_float((float)md2->header[SKIN_WIDTH], 1),
                       (float)(int16_t)number_at(md2, at + 2, 2) / max_float((float)md2->header[SKIN_HEIGHT], 1));
}

static LoadResult read_triangles(Md2 *md2, Surface *surface, KeyMap *vertices) {
    if (!ARRAY_RESIZE(&surface->triangles, md2->header[TRIANGLE_COUNT]))
        return LOAD_LACKS_MEMORY;
    for (int64_t i = 0; i < 3 * md2->header[TRIANGLE_COUNT]; i++) {
        int64_t at = md2->header[TRIANGLES_AT] + i / 3 * TRIANGLE_SIZE + i % 3 * 2;
        uint32_t point = number_at(md2, at, 2), uv = number_at(md2, at + 6, 2);
        if (point >= md2->header[POINT_COUNT])
            return load_refuse("is damaged: a triangle names a vertex that is not there");
        uint64_t key = (uint64_t)(point + 1) << 32 | uv;
        if (!key_map_has(vertices, key) &&
            !(ARRAY_PUSH(&surface->vertices, vertex_with_uv(md2, uv)) && ARRAY_PUSH(&md2->points, (int32_t)point) &&
              key_map_set(vertices, key, surface->vertices.count)))
            return LOAD_LACKS_MEMORY;
        // Blitz3D's axes mirror the file's, so the corners go round the other way.
        surface->triangles.items[i / 3].corners[2 - i % 3] = key_map_get(vertices, key) - 1;
    }
    return LOADED;
}

// `normals` is scratch, with room for each point.
static void read_frame(const Md2 *md2, int64_t frame, const Surface *surface, MorphVertex *shape, Vec3 *normals) {
    int64_t at = md2->header[FRAMES_AT] + frame * md2->header[FRAME_SIZE];
    Vec3 scale = {float_at(md2, at + 4), float_at(md2, at + 8), float_at(md2, at)};
    Vec3 origin = {float_at(md2, at + 16), float_at(md2, at + 20), float_at(md2, at + 12)};
    for (int32_t i = 0; i < md2->points.count; i++) {
        const uint8_t *point = md2->file->items + at + FRAME_HEAD_SIZE + (int64_t)md2->points.items[i] * POINT_SIZE;
        shape[i].position = vec3_add(origin, vec3_mul(scale, vec3(point[1], point[2], point[0])));
        normals[md2->points.items[i]] = VEC3_ZERO;
    }
    for (int32_t i = 0; i < surface->triangles.count; i++) {
        const int32_t *corners = surface->triangles.items[i].corners;
        Vec3 first = shape[corners[0]].position;
        Vec3 face =
            vec3_cross(vec3_sub(shape[corners[1]].position, first), vec3_sub(shape[corners[2]].position, first));
        for (int32_t k = 0; k < 3; k++)
            normals[md2->points.items[corners[k]]] = vec3_add(normals[md2->points.items[corners[k]]], face);
    }
    for (int32_t i = 0; i < md2->points.count; i++)
        shape[i].normal = vec3_normalize(normals[md2->points.items[i]]);
}

static LoadResult read_frames(const Md2 *md2, Mesh *mesh, Surface *surface) {
    int64_t size = md2->points.count, frames = md2->header[FRAME_COUNT];
    if (max_int(md2->points.count, surface->triangles.count) * frames > MESH_SIZE_LIMIT)
        return load_refuse("has more than the %d vertices or triangles that a model may have in all its frames",
                           MESH_SIZE_LIMIT);
    Vec3 *normals = memory_allocate_items((size_t)md2->header[POINT_COUNT], sizeof *normals);
    bool has_room = normals && ARRAY_RESIZE(&mesh->shapes, size * frames);
    for (int64_t frame = 0; has_room && frame < frames; frame++)
        read_frame(md2, frame, surface, mesh->shapes.items + frame * size, normals);
    memory_free(normals);
    if (!has_room)
        return LOAD_LACKS_MEMORY;
    mesh->shape_count = (int32_t)frames;
    mesh->has_cull_box = true;
    mesh->cull_box = BOUNDS_EMPTY;
    for (int32_t i = 0; i < mesh->shapes.count; i++)
        mesh->cull_box = bounds_include(mesh->cull_box, mesh->shapes.items[i].position);
    return LOADED;
}

LoadResult md2_file_read(const ByteArray *file, Mesh *mesh) {
    Md2 md2 = {.file = file};
    KeyMap vertices = {0};
    Surface *surface = mesh_add_surface(mesh, NULL);
    if (!surface)
        return LOAD_LACKS_MEMORY;
    LoadResult result = read_header(&md2);
    if (result.status == LOAD_DONE)
        result = read_triangles(&md2, surface, &vertices);
    if (result.status == LOAD_DONE)
        result = read_frames(&md2, mesh, surface);
    key_map_free(&vertices);
    ARRAY_FREE(&md2.points);
    return result;
}
