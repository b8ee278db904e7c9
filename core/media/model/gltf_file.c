#include "core/media/model/gltf_file.h"

#include <string.h>

#include "core/media/model/assimp_process.h"
#include "core/media/model/gltf_accessor.h"
#include "core/media/model/gltf_primitive.h"

typedef struct {
    int32_t parent, first_child, next_sibling; // each may be MODEL_NONE
    Affine local;
    Affine world; // once it has been placed
    bool is_placed;
    int32_t added_as; // its index in the model's data, once it is there
} Node;

typedef struct {
    Gltf *gltf;
    ModelData *data;
    Node *nodes;
    GltfLook *looks;
    ARRAY(Affine) joints;
} SceneReader;

// Columns first.
static Affine affine_from_numbers(const float m[16]) {
    return (Affine){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
}

static Affine read_local_matrix(Gltf *gltf, const cJSON *node) {
    float matrix[16] = {0}, move[3] = {0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    gltf_numbers(gltf, node, "matrix", matrix, 16);
    if (gltf_member(node, "matrix"))
        return affine_from_numbers(matrix);
    gltf_numbers(gltf, node, "translation", move, 3);
    gltf_numbers(gltf, node, "rotation", turn, 4);
    gltf_numbers(gltf, node, "scale", scale, 3);
    Quat rotation = quat_normalize((Quat){.x = turn[0], .y = turn[1], .z = turn[2], .w = turn[3]});
    return affine_from_pose((Pose){{move[0], move[1], move[2]}, rotation}, vec3(scale[0], scale[1], scale[2]));
}

static const cJSON *node_source(const SceneReader *reader, int32_t index) {
    return reader->gltf->lists[GLTF_NODES].items[index];
}

static void link_nodes(SceneReader *reader) {
    Gltf *gltf = reader->gltf;
    for (int32_t i = 0; i < gltf->lists[GLTF_NODES].count; i++)
        reader->nodes[i] =
            (Node){MODEL_NONE, MODEL_NONE, MODEL_NONE, .local = read_local_matrix(gltf, node_source(reader, i))};
    for (int32_t i = 0; i < gltf->lists[GLTF_NODES].count; i++) {
        const cJSON *children = gltf_member(node_source(reader, i), "children"), *number;
        int32_t *link = &reader->nodes[i].first_child;
        cJSON_ArrayForEach(number, children) {
            int32_t child = gltf_index(gltf, number, GLTF_NODES);
            if (child == MODEL_NONE || reader->nodes[child].parent != MODEL_NONE) {
                gltf_fail_at(gltf, "children");
                return;
            }
            reader->nodes[child].parent = i;
            *link = child;
            link = &reader->nodes[child].next_sibling;
        }
    }
}

// Depth first, and MODEL_NONE after a tree's last. No node has two parents, so from a root it meets no circle.
static int32_t next_in_tree(const Node *nodes, int32_t index) {
    if (nodes[index].first_child != MODEL_NONE)
        return nodes[index].first_child;
    while (index != MODEL_NONE && nodes[index].next_sibling == MODEL_NONE)
        index = nodes[index].parent;
    return index == MODEL_NONE ? MODEL_NONE : nodes[index].next_sibling;
}

// Also adds its nodes to the order.
static void place_tree(SceneReader *reader, int32_t root, IntArray *order) {
    Gltf *gltf = reader->gltf;
    if (root == MODEL_NONE || reader->nodes[root].is_placed)
        return;
    if (reader->nodes[root].parent != MODEL_NONE) {
        gltf_fail_at(gltf, "scenes");
        return;
    }
    for (int32_t index = root; index != MODEL_NONE; index = next_in_tree(reader->nodes, index)) {
        Node *node = &reader->nodes[index];
        node->world =
            node->parent == MODEL_NONE ? node->local : affine_mul(reader->nodes[node->parent].world, node->local);
        node->is_placed = true;
        ARRAY_PUSH_RESERVED(order, index);
    }
}

// Places every tree, since a joint may be in any. Returns how many nodes at the start of `order` are the scene's.
static int32_t place_nodes(SceneReader *reader, IntArray *order) {
    Gltf *gltf = reader->gltf;
    const cJSON *scene = gltf_follow(gltf, gltf->root, "scene", GLTF_SCENES), *root;
    if (!scene && gltf->lists[GLTF_SCENES].count > 0)
        scene = gltf->lists[GLTF_SCENES].items[0];
    const cJSON *roots = gltf_member(scene, "nodes");
    cJSON_ArrayForEach(root, roots) {
        place_tree(reader, gltf_index(gltf, root, GLTF_NODES), order);
    }
    int32_t scene_count = order->count;
    for (int32_t i = 0; i < gltf->lists[GLTF_NODES].count; i++)
        if (reader->nodes[i].parent == MODEL_NONE)
            place_tree(reader, i, order);
    if (order->count < gltf->lists[GLTF_NODES].count)
        gltf_fail_at(gltf, "children");
    return scene ? scene_count : order->count;
}

static bool is_skinned(const SceneReader *reader, int32_t index) {
    return index != MODEL_NONE && gltf_member(node_source(reader, index), "skin");
}

// Only its joints place a skinned mesh. So its node is put at the scene's origin, and its children make up for that.
static Affine matrix_to_add(const SceneReader *reader, int32_t index) {
    const Node *node = &reader->nodes[index];
    if (is_skinned(reader, node->parent))
        return is_skinned(reader, index) ? AFFINE_IDENTITY : node->world;
    if (!is_skinned(reader, index))
        return node->local;
    return node->parent == MODEL_NONE ? AFFINE_IDENTITY : affine_inverse(reader->nodes[node->parent].world);
}

static void pose_joints(SceneReader *reader, const cJSON *skin) {
    Gltf *gltf = reader->gltf;
    GltfAccessor unbinding = gltf_accessor_open(gltf, skin, "inverseBindMatrices", 16, 16);
    const cJSON *joints = gltf_member(skin, "joints"), *number;
    reader->joints.count = 0;
    cJSON_ArrayForEach(number, joints) {
        int32_t joint = gltf_index(gltf, number, GLTF_NODES);
        if (unbinding.width > 0 && reader->joints.count >= unbinding.count)
            gltf_fail_at(gltf, "inverseBindMatrices");
        float matrix[16] = {[0] = 1, [5] = 1, [10] = 1};
        gltf_accessor_read(&unbinding, reader->joints.count, matrix);
        if (joint != MODEL_NONE &&
            !ARRAY_PUSH(&reader->joints, affine_mul(reader->nodes[joint].world, affine_from_numbers(matrix))))
            gltf_fail(gltf, LOAD_LACKS_MEMORY);
    }
}

static void add_mesh(SceneReader *reader, const cJSON *node, int32_t added_as) {
    Gltf *gltf = reader->gltf;
    const cJSON *mesh = gltf_follow(gltf, node, "mesh", GLTF_MESHES),
                *skin = gltf_follow(gltf, node, "skin", GLTF_SKINS);
    pose_joints(reader, skin);
    GltfInstance instance = {added_as, gltf_member(gltf_member(node, "weights") ? node : mesh, "weights"),
                             skin ? reader->joints.items : NULL, reader->joints.count, reader->looks};
    const cJSON *primitives = gltf_member(mesh, "primitives"), *primitive;
    cJSON_ArrayForEach(primitive, primitives) {
        gltf_add_primitive(gltf, reader->data, primitive, &instance);
    }
}

// A model has one node at its top, so one is made up for a scene that has several.
static void add_nodes(SceneReader *reader, const int32_t *order, int32_t count) {
    ModelData *data = reader->data;
    LoadResult *result = &reader->gltf->result;
    int32_t root_count = 0;
    for (int32_t i = 0; i < count; i++)
        root_count += reader->nodes[order[i]].parent == MODEL_NONE;
    if (root_count != 1)
        model_data_append(data, MODEL_SECTION_nodes, &(ModelNode){MODEL_NONE, .matrix = AFFINE_IDENTITY}, 1, result);
    for (int32_t i = 0; i < count && result->status == LOAD_DONE; i++) {
        Node *node = &reader->nodes[order[i]];
        const cJSON *source = node_source(reader, order[i]);
        const char *name = gltf_text(source, "name", "");
        ModelNode added = {node->parent != MODEL_NONE ? reader->nodes[node->parent].added_as
                           : root_count != 1          ? 0
                                                      : MODEL_NONE,
                           model_data_add_bytes(data, name, (int32_t)strlen(name), result),
                           matrix_to_add(reader, order[i])};
        node->added_as = model_data_append(data, MODEL_SECTION_nodes, &added, 1, result);
        add_mesh(reader, source, node->added_as);
    }
}

static void read_scene(SceneReader *reader, IntArray *order) {
    link_nodes(reader);
    int32_t count = gltf_is_well(reader->gltf) ? place_nodes(reader, order) : 0;
    if (gltf_is_well(reader->gltf))
        gltf_add_materials(reader->gltf, reader->data, reader->looks);
    add_nodes(reader, order->items, count);
}

// assimp keeps the materials in their order, and adds one for primitives that have none.
static void read_compressed_scene(SceneReader *reader, Child *assimp, int32_t file_size) {
    Gltf *gltf = reader->gltf;
    ModelData *data = reader->data;
    gltf->result = assimp_process_read(assimp, gltf->path, file_size, NULL, data);
    if (!gltf_is_well(gltf) || !model_data_is_sound(data))
        return;
    data->materials.count = data->textures.count = 0;
    gltf_add_materials(gltf, data, reader->looks);
    MeshVertex *vertices = data->vertices.items;
    for (int32_t i = 0; i < data->pieces.count && gltf_is_well(gltf); i++) {
        ModelPiece *piece = &data->pieces.items[i];
        piece->material = piece->material < data->materials.count ? piece->material : MODEL_NONE;
        GltfLook look = piece->material == MODEL_NONE ? GLTF_PLAIN_LOOK : reader->looks[piece->material];
        for (int32_t left = piece->vertex_count; left > 0; left--, vertices++) {
            const MeshVertex plain = *vertices;
            for (int32_t slot = 0; slot < COUNT_OF(look.coordinates); slot++) {
                const float *uv = plain.uv[look.coordinates[slot].set != 0];
                gltf_place_vertex(vertices, &look, slot, uv[0], uv[1]);
            }
            const uint8_t *color = plain.color;
            if (piece->effects & FX_VERTEX_COLORS)
                piece->effects |= gltf_color_vertex(
                    vertices, &look, vec3_scale(vec3(color[0], color[1], color[2]), 1.0f / 255), (float)color[3] / 255);
        }
    }
}

LoadResult gltf_file_read(Child *assimp, const char *path, const ByteArray *bytes, ModelData *data) {
    Gltf gltf;
    gltf_open(&gltf, path, bytes);
    int32_t node_count = gltf.lists[GLTF_NODES].count;
    SceneReader reader = {.gltf = &gltf,
                          .data = data,
                          .nodes = memory_allocate_items((size_t)node_count, sizeof *reader.nodes),
                          .looks =
                              memory_allocate_items((size_t)gltf.lists[GLTF_MATERIALS].count, sizeof *reader.looks)};
    IntArray order = {0};
    if (gltf.is_version_1)
        gltf.result = assimp_process_read(assimp, path, bytes->count, NULL, data);
    else if (!reader.nodes || !reader.looks || !ARRAY_RESERVE(&order, node_count))
        gltf_fail(&gltf, LOAD_LACKS_MEMORY);
    else if (gltf_is_well(&gltf) && gltf.needs_draco)
        read_compressed_scene(&reader, assimp, bytes->count);
    else if (gltf_is_well(&gltf))
        read_scene(&reader, &order);
    ARRAY_FREE(&order);
    ARRAY_FREE(&reader.joints);
    memory_free(reader.nodes);
    memory_free(reader.looks);
    gltf_close(&gltf);
    return gltf.result;
}
