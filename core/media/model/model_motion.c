// Gives a model that has been built its skins and sequences.
#include "core/media/model/model_builder.h"
#include "core/scene/skin.h"
#include "core/scene/transform.h"

// With more clips times parts than this, a clip leaves alone what it does not move.
enum { RESTING_KEY_LIMIT = 1 << 20 };

Affine model_part_remainder(const ModelPart *part) {
    return affine_mul(affine_inverse(*entity_world_matrix(part->entity)), part->matrix);
}

static SkinBone bind(const ModelBuilder *builder, const ModelPart *owner, ModelBone bone) {
    Affine to_model =
        bone.is_at_rest
            ? owner->matrix
            : affine_mul((bone.node == MODEL_NONE ? owner : &builder->parts[bone.node])->matrix, bone.unbind);
    Entity *entity = bone.node == MODEL_NONE ? owner->entity : builder->parts[bone.node].entity;
    return (SkinBone){.to_bone = affine_mul(affine_inverse(*entity_world_matrix(entity)), to_model),
                      .to_mesh = affine_mul(affine_inverse(*entity_world_matrix(owner->entity)), to_model)};
}

// The place in a node's mesh of one of the data's bones, or of the node itself for MODEL_NONE. -1 without memory.
static int32_t find_bone(ModelBuilder *builder, int32_t node, int32_t index) {
    uint64_t key = (uint64_t)(node + 1) << 32 | (uint32_t)(index + 1);
    int32_t place = key_map_get(&builder->bone_places, key);
    if (place > 0)
        return place - 1;
    const ModelPart *owner = &builder->parts[node];
    ModelBone bone =
        index == MODEL_NONE ? (ModelBone){.node = MODEL_NONE, .is_at_rest = true} : builder->data->bones.items[index];
    Mesh *mesh = owner->entity->mesh;
    Rig *rig = rig_of(owner->entity);
    bool worked =
        rig && ARRAY_PUSH(&mesh->bones, bind(builder, owner, bone)) &&
        rig_list_add(&rig->bones, bone.node == MODEL_NONE ? owner->entity : builder->parts[bone.node].entity) &&
        key_map_set(&builder->bone_places, key, mesh->bones.count);
    return worked ? mesh->bones.count - 1 : -1;
}

// Renumbers its bones for the mesh, and makes its weights add up to 1. One that has none stays with the mesh.
static bool adopt_vertex(ModelBuilder *builder, int32_t node, SkinVertex *vertex) {
    float total = 0;
    for (int32_t i = 0; i < SKIN_VERTEX_BONES; i++) {
        vertex->weights[i] = vertex->weights[i] > 1e-6f ? min_float(vertex->weights[i], 1e6f) : 0;
        total += vertex->weights[i];
    }
    if (total == 0) {
        vertex->bones[0] = MODEL_NONE;
        vertex->weights[0] = total = 1;
    }
    for (int32_t i = 0; i < SKIN_VERTEX_BONES; i++) {
        vertex->bones[i] = vertex->weights[i] > 0 ? find_bone(builder, node, vertex->bones[i]) : 0;
        vertex->weights[i] /= total;
        if (vertex->bones[i] < 0)
            return false;
    }
    return true;
}

bool model_add_skin(ModelBuilder *builder, ModelPiece piece, const SkinVertex *skin, Surface *surface) {
    Affine to_node = affine_inverse(model_part_remainder(&builder->parts[piece.node]));
    int32_t first = surface->skin.count;
    if (!ARRAY_RESERVE(&surface->skin, first + piece.vertex_count))
        return false;
    for (int32_t i = 0; i < piece.vertex_count; i++) {
        const MeshVertex *resting = &surface->vertices.items[first + i];
        SkinVertex vertex = skin ? skin[i] : (SkinVertex){.position = affine_apply(to_node, resting->position)};
        if (!adopt_vertex(builder, piece.node, &vertex))
            return false;
        if (!vec3_is_finite(vertex.position))
            vertex.position = VEC3_ZERO;
        // A normal that the file lacks was worked out at rest, and goes back through the bones.
        for (int32_t k = 0; (!skin || vec3_equal(skin[i].normal, VEC3_ZERO)) && k < SKIN_VERTEX_BONES; k++)
            if (vertex.weights[k] > 0)
                vertex.normal = vec3_add_scaled(
                    vertex.normal,
                    mat3_apply_transposed(surface->mesh->bones.items[vertex.bones[k]].to_mesh.linear, resting->normal),
                    vertex.weights[k]);
        vertex.normal = vec3_normalize(vertex.normal);
        ARRAY_PUSH_RESERVED(&surface->skin, vertex);
    }
    return true;
}

// A node's keys make a matrix N, and its entity then needs `before` N `after`.
typedef struct {
    Affine before;
    Mat3 after;
    Mat3 rotation; // the node's own, at rest
    Vec3 scale;
    int32_t member;               // in the cast, from 1; 0 until it has a key
    uint8_t parts, parts_in_clip; // bits for the KeyParts that have keys
} KeyFrame;

// A matrix that mirrors does not say along which axis. The one that leaves it least turned from a key is taken.
static void split_rest(KeyFrame *frame, Mat3 rest, Mat3 keyed_rotation) {
    Vec3 scale = {vec3_length(rest.x), vec3_length(rest.y), vec3_length(rest.z)};
    Mat3 turn = {vec3_normalize(rest.x), vec3_normalize(rest.y), vec3_normalize(rest.z)};
    if (mat3_determinant(rest) < 0) {
        int32_t axis =
            vec3_greatest_axis(vec3_negate(vec3(vec3_dot(turn.x, keyed_rotation.x), vec3_dot(turn.y, keyed_rotation.y),
                                                vec3_dot(turn.z, keyed_rotation.z))));
        Vec3 signs = {axis == 0 ? -1 : 1, axis == 1 ? -1 : 1, axis == 2 ? -1 : 1};
        scale = vec3_mul(scale, signs);
        turn = mat3_mul(turn, mat3_diagonal(signs));
    }
    bool is_flat = !(mat3_determinant(turn) > 0.01f);
    frame->rotation = is_flat ? MAT3_IDENTITY : turn;
    frame->scale = is_flat ? vec3(1, 1, 1) : scale;
}

static void find_key_frame(const ModelBuilder *builder, KeyFrame *frame, const Key *key) {
    const ModelNode *node = &builder->data->nodes.items[key->member];
    Affine space = mat3_determinant(node->key_space.linear) != 0 ? node->key_space : AFFINE_IDENTITY;
    Affine above =
        node->parent == MODEL_NONE ? (Affine){builder->axes, VEC3_ZERO} : builder->parts[node->parent].matrix;
    Entity *entity = builder->parts[key->member].entity;
    if (entity->parent)
        above = affine_mul(affine_inverse(*entity_world_matrix(entity->parent)), above);
    frame->before = affine_mul(above, space);
    Mat3 remainder = model_part_remainder(&builder->parts[key->member]).linear;
    frame->after = mat3_inverse(mat3_determinant(remainder) != 0 ? remainder : builder->axes);
    split_rest(frame, affine_mul(affine_inverse(space), node->matrix).linear,
               key->part == KEY_ROTATION ? quat_to_matrix(quat_normalize(key->value)) : MAT3_IDENTITY);
}

static Quat value_for_entity(const KeyFrame *frame, const Key *key) {
    Vec3 vector = quat_vector(key->value);
    if (key->part == KEY_POSITION) {
        vector = affine_apply(frame->before, vector);
        return key_of_vector(vec3_is_finite(vector) ? vector : VEC3_ZERO);
    }
    Mat3 own = key->part == KEY_ROTATION
                   ? mat3_mul(quat_to_matrix(quat_normalize(key->value)), mat3_diagonal(frame->scale))
                   : mat3_mul(frame->rotation, mat3_diagonal(vector));
    Mat3 local = mat3_mul(mat3_mul(frame->before.linear, own), frame->after);
    if (key->part == KEY_ROTATION)
        return model_placement_near((Affine){local, VEC3_ZERO}).pose.rotation;
    vector = vec3(vec3_length(local.x), vec3_length(local.y), vec3_length(local.z));
    return key_of_vector(vec3_is_finite(vector) ? vector : vec3(1, 1, 1));
}

static bool find_cast(const ModelBuilder *builder, Rig *rig, KeyFrame *frames, IntArray *nodes) {
    for (int32_t i = 0; i < builder->data->keys.count; i++) {
        const Key *key = &builder->data->keys.items[i];
        KeyFrame *frame = &frames[key->member];
        if (!frame->member) {
            if (!rig_list_add(&rig->cast, builder->parts[key->member].entity) || !ARRAY_PUSH(nodes, key->member))
                return false;
            frame->member = rig->cast.count;
        }
        if (!frame->parts || (key->part == KEY_ROTATION && !(frame->parts >> KEY_ROTATION & 1)))
            find_key_frame(builder, frame, key);
        frame->parts |= (uint8_t)(1 << key->part);
    }
    return true;
}

static bool add_resting_keys(const ModelBuilder *builder, const KeyFrame *frames, const IntArray *nodes,
                             KeyList *keys) {
    for (int32_t member = 0; member < nodes->count; member++) {
        const KeyFrame *frame = &frames[nodes->items[member]];
        Placement rest = builder->parts[nodes->items[member]].entity->local;
        const Quat values[] = {key_of_vector(rest.pose.position), rest.pose.rotation, key_of_vector(rest.scale)};
        for (int32_t part = 0; part < KEY_PART_COUNT; part++)
            if ((frame->parts & ~frame->parts_in_clip) >> part & 1 &&
                !ARRAY_PUSH(keys, (Key){.member = member, .part = part, .value = values[part]}))
                return false;
    }
    return true;
}

static bool add_sequence(const ModelBuilder *builder, KeyFrame *frames, const IntArray *nodes, ModelClip clip,
                         int32_t first_key) {
    const ModelData *data = builder->data;
    KeyList keys = {0};
    bool worked = ARRAY_RESERVE(&keys, clip.key_count);
    for (int32_t i = 0; worked && i < clip.key_count; i++) {
        Key key = data->keys.items[first_key + i];
        KeyFrame *frame = &frames[key.member];
        frame->parts_in_clip |= (uint8_t)(1 << key.part);
        ARRAY_PUSH_RESERVED(&keys, (Key){frame->member - 1, key.part, clamp_float(key.frame, -1e9f, 1e9f), 0,
                                         value_for_entity(frame, &key)});
    }
    if (worked && clip.is_whole_pose && (int64_t)nodes->count * data->clips.count <= RESTING_KEY_LIMIT)
        worked = add_resting_keys(builder, frames, nodes, &keys);
    for (int32_t i = 0; i < clip.key_count; i++)
        frames[data->keys.items[first_key + i].member].parts_in_clip = 0;
    Sequence sequence = {worked ? clip_create(keys.items, keys.count) : NULL, 0, clamp_float(clip.length, 0, 1e9f),
                         model_data_text(data, clip.name)};
    worked = sequence.clip && sequence.name && animator_add_sequence(builder->root->rig, sequence);
    clip_release(sequence.clip);
    memory_free(sequence.name);
    ARRAY_FREE(&keys);
    return worked;
}

// As in Blitz3D, a model without animation has an empty sequence 0, so that those loaded for it count from 1.
bool model_add_sequences(const ModelBuilder *builder) {
    const ModelData *data = builder->data;
    Rig *rig = rig_of(builder->root);
    KeyFrame *frames = memory_allocate_items((size_t)data->nodes.count, sizeof *frames);
    IntArray nodes = {0};
    bool worked = rig && frames && find_cast(builder, rig, frames, &nodes);
    for (int32_t i = 0, first_key = 0; worked && i < max_int(data->clips.count, 1); i++) {
        ModelClip clip = i < data->clips.count ? data->clips.items[i] : (ModelClip){0};
        worked = add_sequence(builder, frames, &nodes, clip, first_key);
        first_key += clip.key_count;
    }
    memory_free(frames);
    ARRAY_FREE(&nodes);
    return worked;
}
