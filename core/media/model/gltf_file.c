#include "core/media/model/gltf_file.h"

#include <string.h>

#include "core/base/bounds.h"
#include "core/media/model/assimp_process.h"
#include "core/media/model/gltf_accessor.h"
#include "core/media/model/gltf_animation.h"
#include "core/media/model/gltf_primitive.h"

// Files round their matrices, so joints count as agreeing to within this share of their mesh's size.
#define JOINT_TOLERANCE 1e-3f

typedef struct {
    int32_t parent, first_child, next_sibling; // each may be MODEL_NONE
    Affine local;
    Affine world; // once it has been placed
    bool is_placed;
    int32_t added_as; // its index in the model's data; MODEL_NONE if it is not in the scene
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
        reader->nodes[i] = (Node){MODEL_NONE, MODEL_NONE, MODEL_NONE,
                                  .local = read_local_matrix(gltf, node_source(reader, i)), .added_as = MODEL_NONE};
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

// One that is not in the scene stays where it is.
static void add_bone(SceneReader *reader, const Node *joint, Affine unbind) {
    ModelBone bone = {.node = joint->added_as,
                      .unbind = joint->added_as == MODEL_NONE ? affine_mul(joint->world, unbind) : unbind};
    model_data_append(reader->data, MODEL_SECTION_bones, &bone, 1, &reader->gltf->result);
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
        if (joint != MODEL_NONE && !gltf->needs_draco)
            add_bone(reader, &reader->nodes[joint], affine_from_numbers(matrix));
    }
}

static const cJSON *morph_weights(const cJSON *node, const cJSON *mesh) {
    return gltf_member(gltf_member(node, "weights") ? node : mesh, "weights");
}

static void add_mesh(SceneReader *reader, const cJSON *node, int32_t added_as) {
    Gltf *gltf = reader->gltf;
    const cJSON *mesh = gltf_follow(gltf, node, "mesh", GLTF_MESHES),
                *skin = gltf_follow(gltf, node, "skin", GLTF_SKINS);
    int32_t first_bone = reader->data->bones.count;
    pose_joints(reader, skin);
    GltfInstance instance = {
        added_as,     morph_weights(node, mesh), skin ? reader->joints.items : NULL, reader->joints.count, first_bone,
        reader->looks};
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
    for (int32_t i = 0; i < count; i++)
        reader->nodes[order[i]].added_as = i + (root_count != 1);
    for (int32_t i = 0; i < count && result->status == LOAD_DONE; i++) {
        const Node *node = &reader->nodes[order[i]];
        const cJSON *source = node_source(reader, order[i]);
        const char *name = gltf_text(source, "name", "");
        ModelNode added = {node->parent != MODEL_NONE ? reader->nodes[node->parent].added_as
                           : root_count != 1          ? 0
                                                      : MODEL_NONE,
                           model_data_add_bytes(data, name, (int32_t)strlen(name), result),
                           .matrix = matrix_to_add(reader, order[i])};
        if (is_skinned(reader, node->parent))
            added.key_space = reader->nodes[node->parent].world;
        model_data_append(data, MODEL_SECTION_nodes, &added, 1, result);
        add_mesh(reader, source, node->added_as);
    }
}

static int32_t arrange_nodes(SceneReader *reader, IntArray *order) {
    link_nodes(reader);
    return gltf_is_well(reader->gltf) ? place_nodes(reader, order) : 0;
}

// A skinned mesh's own node places nothing, so its keys are left out.
static void add_animations(SceneReader *reader) {
    int32_t count = reader->gltf->lists[GLTF_NODES].count;
    int32_t *targets = memory_allocate_items((size_t)count, sizeof *targets);
    if (!targets)
        gltf_fail(reader->gltf, LOAD_LACKS_MEMORY);
    for (int32_t i = 0; targets && i < count; i++)
        targets[i] = is_skinned(reader, i) ? MODEL_NONE : reader->nodes[i].added_as;
    if (targets && gltf_is_well(reader->gltf))
        gltf_add_animations(reader->gltf, reader->data, targets);
    memory_free(targets);
}

static void read_scene(SceneReader *reader, IntArray *order) {
    int32_t count = arrange_nodes(reader, order);
    if (gltf_is_well(reader->gltf))
        gltf_add_materials(reader->gltf, reader->data, reader->looks);
    add_nodes(reader, order->items, count);
    add_animations(reader);
}

static void refuse_compressed(Gltf *gltf, const char *what) {
    gltf_fail(
        gltf,
        load_refuse("has %s, which cannot be applied with KHR_draco_mesh_compression; export it without Draco", what));
}

static bool is_morphed(Gltf *gltf, const cJSON *node) {
    const cJSON *mesh = gltf_follow(gltf, node, "mesh", GLTF_MESHES), *weights = morph_weights(node, mesh);
    const cJSON *primitives = gltf_member(mesh, "primitives"), *primitive;
    cJSON_ArrayForEach(primitive, primitives) {
        const cJSON *targets = gltf_member(primitive, "targets");
        const cJSON *target = targets ? targets->child : NULL, *weight = weights ? weights->child : NULL;
        for (; target && weight; target = target->next, weight = weight->next)
            if (weight->valuedouble != 0 && (gltf_member(target, "POSITION") || gltf_member(target, "NORMAL")))
                return true;
    }
    return false;
}

static bool joints_agree(const SceneReader *reader, Bounds box) {
    const Affine *joints = reader->joints.items;
    float limit = JOINT_TOLERANCE * vec3_length(bounds_size(bounds_map(box, joints->linear, VEC3_ZERO)));
    for (int32_t i = 0; i < 8; i++) {
        Vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y, i & 4 ? box.max.z : box.min.z};
        for (int32_t joint = 0; joint < reader->joints.count; joint++)
            if (!(vec3_distance(affine_apply(joints[joint], corner), affine_apply(*joints, corner)) <= limit))
                return false;
    }
    return true;
}

// The vertices' weights are not known. But in the bind pose all joints move a mesh alike, so the weights do not matter.
static void skin_rigidly(SceneReader *reader, const cJSON *node, MeshVertex *vertices, int32_t count) {
    pose_joints(reader, gltf_follow(reader->gltf, node, "skin", GLTF_SKINS));
    if (reader->joints.count == 0 || count == 0)
        return;
    Bounds box = BOUNDS_EMPTY;
    for (int32_t i = 0; i < count; i++)
        box = bounds_include(box, vertices[i].position);
    if (!joints_agree(reader, box)) {
        refuse_compressed(reader->gltf, "a skin that is not in its bind pose");
        return;
    }
    Affine map = reader->joints.items[0];
    Mat3 for_normals = mat3_transpose(mat3_inverse(map.linear));
    for (int32_t i = 0; i < count; i++) {
        Vec3 normal = vec3_normalize(mat3_apply(for_normals, vertices[i].normal));
        vertices[i].normal = vec3_is_finite(normal) ? normal : VEC3_ZERO;
        vertices[i].position = affine_apply(map, vertices[i].position);
    }
}

// assimp neither morphs nor skins. It lists nodes as add_nodes does, and each node's pieces together.
static void pose_compressed_scene(SceneReader *reader, IntArray *order) {
    Gltf *gltf = reader->gltf;
    ModelData *data = reader->data;
    int32_t count = arrange_nodes(reader, order), made_up = data->nodes.count - count;
    bool has_skin = false;
    for (int32_t i = 0; i < count; i++) {
        has_skin |= is_skinned(reader, order->items[i]);
        if (is_morphed(gltf, node_source(reader, order->items[i])))
            refuse_compressed(gltf, "morph targets whose weights are not 0");
    }
    if (has_skin && made_up != 0 && made_up != 1)
        gltf_fail_at(gltf, "scenes");
    MeshVertex *vertices = data->vertices.items;
    for (int32_t i = 0, piece = 0; has_skin && i < count && gltf_is_well(gltf); i++) {
        int32_t vertex_count = 0;
        for (; piece < data->pieces.count && data->pieces.items[piece].node == made_up + i; piece++)
            vertex_count += data->pieces.items[piece].vertex_count;
        data->nodes.items[made_up + i].matrix = matrix_to_add(reader, order->items[i]);
        skin_rigidly(reader, node_source(reader, order->items[i]), vertices, vertex_count);
        vertices += vertex_count;
    }
}

// assimp keeps the materials in their order, and adds one for primitives that have none.
static void read_compressed_scene(SceneReader *reader, IntArray *order, Child *assimp, int32_t file_size) {
    Gltf *gltf = reader->gltf;
    ModelData *data = reader->data;
    gltf->result = assimp_process_read(assimp, gltf->path, file_size, NULL, data);
    if (!gltf_is_well(gltf) || !model_data_is_sound(data))
        return;
    pose_compressed_scene(reader, order);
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
        read_compressed_scene(&reader, &order, assimp, bytes->count);
    else if (gltf_is_well(&gltf))
        read_scene(&reader, &order);
    ARRAY_FREE(&order);
    ARRAY_FREE(&reader.joints);
    memory_free(reader.nodes);
    memory_free(reader.looks);
    gltf_close(&gltf);
    return gltf.result;
}
