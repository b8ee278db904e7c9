#include "core/media/model/gltf_primitive.h"

#include <stdio.h>

#include "core/media/model/gltf_accessor.h"
#include "core/scene/skin.h"

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };
enum { JOINTS_A_SET = 4 };
// For gltf_spend: opening accessors costs as much as reading so many vertices, and reading one as passing so many by.
enum { OPENING_WORK = 16, SKIPS_A_READ = 32 };

typedef struct {
    Gltf *gltf;
    const cJSON *primitive, *attributes;
    const GltfInstance *instance;
    int32_t source_count; // of vertices, some of which may be only for other primitives
    IntArray sources;     // for each of `vertices`, its index among those
    ARRAY(MeshVertex) vertices;
    ARRAY(MeshTriangle) triangles;
    ARRAY(SkinVertex) skin;
} PrimitiveReader;

static GltfAccessor open_attribute(PrimitiveReader *reader, const cJSON *attributes, const char *name,
                                   int32_t least_width, int32_t most_width) {
    GltfAccessor accessor = gltf_accessor_open(reader->gltf, attributes, name, least_width, most_width);
    if (accessor.width > 0 && accessor.count < reader->source_count)
        gltf_fail_at(reader->gltf, name);
    return accessor;
}

static GltfAccessor open_numbered(PrimitiveReader *reader, const char *stem, int32_t set, int32_t width) {
    char name[32];
    snprintf(name, sizeof name, "%s_%d", stem, set);
    return open_attribute(reader, reader->attributes, name, width, width);
}

// Which of a primitive's indices is at a corner. Every other triangle of a strip is turned over, to face as the rest do.
static int32_t place_of_corner(int32_t mode, int32_t triangle, int32_t corner) {
    if (mode == MODE_STRIP)
        return triangle + (corner > 0 && triangle % 2 ? 3 - corner : corner);
    if (mode == MODE_FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    return 3 * triangle + corner;
}

static bool read_triangles(PrimitiveReader *reader, int32_t mode) {
    GltfAccessor indices = gltf_accessor_open(reader->gltf, reader->primitive, "indices", 1, 1);
    int32_t index_count = indices.width > 0 ? indices.count : reader->source_count;
    int32_t count = mode == MODE_TRIANGLES ? index_count / 3 : max_int(index_count - 2, 0);
    if (!ARRAY_RESIZE(&reader->triangles, count))
        return gltf_fail(reader->gltf, LOAD_LACKS_MEMORY);
    for (int32_t i = 0; i < 3 * count; i++) {
        int32_t place = place_of_corner(mode, i / 3, i % 3);
        float index = indices.width > 0 ? gltf_accessor_vector(&indices, place).x : (float)place;
        if (!(index >= 0 && index < (float)reader->source_count))
            return gltf_fail_at(reader->gltf, "indices");
        reader->triangles.items[i / 3].corners[i % 3] = (int32_t)index;
    }
    return count > 0;
}

// Flat faces share no vertices.
static bool give_each_corner_a_vertex(PrimitiveReader *reader) {
    if (!ARRAY_RESERVE(&reader->sources, 3 * reader->triangles.count))
        return false;
    for (int32_t i = 0; i < 3 * reader->triangles.count; i++) {
        int32_t *corner = &reader->triangles.items[i / 3].corners[i % 3];
        ARRAY_PUSH_RESERVED(&reader->sources, *corner);
        *corner = i;
    }
    return true;
}

// They keep the file's order.
static bool pick_used_vertices(PrimitiveReader *reader) {
    int32_t *places = memory_allocate_items((size_t)reader->source_count, sizeof *places);
    bool has_room =
        places && ARRAY_RESERVE(&reader->sources, min_int(reader->source_count, 3 * reader->triangles.count));
    for (int32_t i = 0; has_room && i < 3 * reader->triangles.count; i++)
        places[reader->triangles.items[i / 3].corners[i % 3]] = 1;
    for (int32_t source = 0; has_room && source < reader->source_count; source++) {
        if (places[source]) {
            places[source] = reader->sources.count;
            ARRAY_PUSH_RESERVED(&reader->sources, source);
        }
    }
    for (int32_t i = 0; has_room && i < 3 * reader->triangles.count; i++) {
        int32_t *corner = &reader->triangles.items[i / 3].corners[i % 3];
        *corner = places[*corner];
    }
    memory_free(places);
    return has_room;
}

// The attributes are the primitive's own, with a weight of 1, or a morph target's.
static void add_shape(PrimitiveReader *reader, const cJSON *attributes, float weight) {
    GltfAccessor positions = open_attribute(reader, attributes, "POSITION", 3, 3);
    GltfAccessor normals = open_attribute(reader, attributes, "NORMAL", 3, 3);
    for (int32_t i = 0; i < reader->vertices.count; i++) {
        MeshVertex *vertex = &reader->vertices.items[i];
        int32_t source = reader->sources.items[i];
        vertex->position = vec3_add_scaled(vertex->position, gltf_accessor_vector(&positions, source), weight);
        vertex->normal = vec3_add_scaled(vertex->normal, gltf_accessor_vector(&normals, source), weight);
    }
}

static void morph(PrimitiveReader *reader) {
    const cJSON *targets = gltf_member(reader->primitive, "targets"), *weights = reader->instance->morph_weights;
    const cJSON *target = targets ? targets->child : NULL, *weight = weights ? weights->child : NULL;
    for (; target && weight && gltf_spend(reader->gltf, 1); target = target->next, weight = weight->next)
        if (weight->valuedouble != 0 && gltf_spend(reader->gltf, OPENING_WORK + reader->vertices.count))
            add_shape(reader, target, (float)weight->valuedouble);
}

static void add_scaled_map(Affine *sum, const Affine *map, float weight) {
    sum->linear.x = vec3_add_scaled(sum->linear.x, map->linear.x, weight);
    sum->linear.y = vec3_add_scaled(sum->linear.y, map->linear.y, weight);
    sum->linear.z = vec3_add_scaled(sum->linear.z, map->linear.z, weight);
    sum->translation = vec3_add_scaled(sum->translation, map->translation, weight);
}

// Adds one set's four joints to each vertex's weighted sum of maps. False if there is no such set.
static bool add_joint_set(PrimitiveReader *reader, int32_t set, Affine *sums, float *totals) {
    GltfAccessor joints = open_numbered(reader, "JOINTS", set, JOINTS_A_SET),
                 weights = open_numbered(reader, "WEIGHTS", set, JOINTS_A_SET);
    for (int32_t i = 0; joints.width > 0 && i < reader->vertices.count; i++) {
        float joint[JOINTS_A_SET] = {0}, weight[JOINTS_A_SET] = {0};
        gltf_accessor_read(&joints, reader->sources.items[i], joint);
        gltf_accessor_read(&weights, reader->sources.items[i], weight);
        for (int32_t k = 0; k < JOINTS_A_SET; k++) {
            if (weight[k] <= 0)
                continue;
            if (!(joint[k] >= 0 && joint[k] < (float)reader->instance->joint_count))
                return gltf_fail_at(reader->gltf, "JOINTS");
            add_scaled_map(&sums[i], &reader->instance->joints[(int32_t)joint[k]], weight[k]);
            totals[i] += weight[k];
            skin_vertex_add_bone(&reader->skin.items[i], reader->instance->first_bone + (int32_t)joint[k], weight[k]);
        }
    }
    return joints.width > 0 && gltf_spend(reader->gltf, OPENING_WORK + reader->vertices.count);
}

static void skin(PrimitiveReader *reader) {
    Affine *sums = memory_allocate_items((size_t)reader->vertices.count, sizeof *sums);
    float *totals = memory_allocate_items((size_t)reader->vertices.count, sizeof *totals);
    bool has_room = (sums && totals && ARRAY_RESIZE(&reader->skin, reader->vertices.count)) ||
                    gltf_fail(reader->gltf, LOAD_LACKS_MEMORY);
    // A morph target can have normals for a primitive that has none.
    bool has_normals = gltf_member(reader->attributes, "NORMAL");
    for (int32_t i = 0; has_room && i < reader->vertices.count; i++)
        reader->skin.items[i] = (SkinVertex){.position = reader->vertices.items[i].position,
                                             .normal = has_normals ? reader->vertices.items[i].normal : VEC3_ZERO};
    for (int32_t set = 0; has_room && add_joint_set(reader, set, sums, totals);)
        set++;
    for (int32_t i = 0; has_room && i < reader->vertices.count; i++) {
        MeshVertex *vertex = &reader->vertices.items[i];
        if (totals[i] == 0)
            continue;
        // Weights that were rounded to bytes need not add up to 1.
        vertex->position = vec3_scale(affine_apply(sums[i], vertex->position), 1 / totals[i]);
        Mat3 inverse = mat3_inverse(sums[i].linear);
        vertex->normal = vec3(vec3_dot(inverse.x, vertex->normal), vec3_dot(inverse.y, vertex->normal),
                              vec3_dot(inverse.z, vertex->normal));
    }
    memory_free(sums);
    memory_free(totals);
}

static void finish_shape(PrimitiveReader *reader, bool is_flat) {
    MeshVertex *vertices = reader->vertices.items;
    for (int32_t i = 0; i < reader->vertices.count; i++) {
        const MeshVertex *face = &vertices[i - i % 3];
        Vec3 normal =
            is_flat ? vec3_cross(vec3_sub(face[1].position, face->position), vec3_sub(face[2].position, face->position))
                    : vertices[i].normal;
        normal = vec3_normalize(normal);
        vertices[i].normal = vec3_is_finite(normal) ? normal : VEC3_ZERO;
        if (!vec3_is_finite(vertices[i].position))
            gltf_fail_at(reader->gltf, "POSITION");
    }
}

static void read_coordinates(PrimitiveReader *reader, const GltfLook *look, int32_t slot) {
    GltfAccessor coordinates = open_numbered(reader, "TEXCOORD", look->coordinates[slot].set, 2);
    if (coordinates.width == 0)
        coordinates = open_numbered(reader, "TEXCOORD", 0, 2);
    for (int32_t i = 0; i < reader->vertices.count; i++) {
        Vec3 plain = gltf_accessor_vector(&coordinates, reader->sources.items[i]);
        gltf_place_vertex(&reader->vertices.items[i], look, slot, plain.x, plain.y);
    }
}

// Returns the effects that they need.
static int32_t read_colors(PrimitiveReader *reader, const GltfLook *look) {
    GltfAccessor colors = open_attribute(reader, reader->attributes, "COLOR_0", 3, 4);
    int32_t effects = 0;
    for (int32_t i = 0; colors.width > 0 && i < reader->vertices.count; i++) {
        float linear[4] = {1, 1, 1, 1};
        gltf_accessor_read(&colors, reader->sources.items[i], linear);
        effects |=
            gltf_color_vertex(&reader->vertices.items[i], look, vec3(linear[0], linear[1], linear[2]), linear[3]);
    }
    return effects;
}

static bool read_shape(PrimitiveReader *reader) {
    int32_t mode = gltf_whole_number(reader->gltf, reader->primitive, "mode", MODE_TRIANGLES);
    if (mode > MODE_FAN)
        return gltf_fail_at(reader->gltf, "mode");
    reader->source_count = gltf_accessor_open(reader->gltf, reader->attributes, "POSITION", 3, 3).count;
    if (mode < MODE_TRIANGLES || reader->source_count == 0 || !read_triangles(reader, mode))
        return false;
    bool is_flat = !gltf_member(reader->attributes, "NORMAL");
    if (!gltf_spend(reader->gltf, is_flat ? 0 : reader->source_count / SKIPS_A_READ))
        return false;
    if (!(is_flat ? give_each_corner_a_vertex : pick_used_vertices)(reader))
        return gltf_fail(reader->gltf, LOAD_LACKS_MEMORY);
    if (reader->sources.count > MESH_SIZE_LIMIT)
        return gltf_fail(reader->gltf,
                         load_refuse("has more than the %d vertices that a model may have", MESH_SIZE_LIMIT));
    if (!ARRAY_RESIZE(&reader->vertices, reader->sources.count))
        return gltf_fail(reader->gltf, LOAD_LACKS_MEMORY);
    for (int32_t i = 0; i < reader->vertices.count; i++)
        reader->vertices.items[i] = mesh_vertex(VEC3_ZERO, VEC3_ZERO, 0, 0);
    add_shape(reader, reader->attributes, 1);
    morph(reader);
    if (reader->instance->joints)
        skin(reader);
    finish_shape(reader, is_flat);
    return true;
}

static void add_piece(PrimitiveReader *reader, ModelData *data) {
    Gltf *gltf = reader->gltf;
    int32_t material = gltf_index(gltf, gltf_member(reader->primitive, "material"), GLTF_MATERIALS);
    GltfLook look = material == MODEL_NONE ? GLTF_PLAIN_LOOK : reader->instance->looks[material];
    for (int32_t slot = 0; slot < COUNT_OF(look.coordinates); slot++)
        read_coordinates(reader, &look, slot);
    ModelPiece piece = {reader->instance->node,     material,
                        read_colors(reader, &look), reader->vertices.count,
                        reader->triangles.count,    reader->skin.count > 0};
    if (piece.has_skin)
        model_data_append(data, MODEL_SECTION_skin_vertices, reader->skin.items, piece.vertex_count, &gltf->result);
    model_data_append(data, MODEL_SECTION_vertices, reader->vertices.items, piece.vertex_count, &gltf->result);
    model_data_append(data, MODEL_SECTION_triangles, reader->triangles.items, piece.triangle_count, &gltf->result);
    model_data_append(data, MODEL_SECTION_pieces, &piece, 1, &gltf->result);
}

void gltf_add_primitive(Gltf *gltf, ModelData *data, const cJSON *primitive, const GltfInstance *instance) {
    PrimitiveReader reader = {
        .gltf = gltf, .primitive = primitive, .attributes = gltf_member(primitive, "attributes"), .instance = instance};
    if (gltf_spend(gltf, OPENING_WORK) && read_shape(&reader))
        add_piece(&reader, data);
    ARRAY_FREE(&reader.sources);
    ARRAY_FREE(&reader.vertices);
    ARRAY_FREE(&reader.triangles);
    ARRAY_FREE(&reader.skin);
}
