#include "core/media/model/assimp_motion.h"

#include "core/media/fingerprint.h"
#include "core/scene/skin.h"

// What assimp's own viewer takes where a file does not say.
#define USUAL_TICKS_A_SECOND 25.0

Affine assimp_affine(const struct aiMatrix4x4 *m) {
    return (Affine){{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}}, {m->a4, m->b4, m->c4}};
}

static Vec3 vector_of(struct aiVector3D vector) {
    return vec3(vector.x, vector.y, vector.z);
}

static uint64_t key_of(const struct aiString *name) {
    return fingerprint_of(name->data, name->length, 0);
}

// It recurses no deeper than assimp has done in reading the file.
void assimp_number_nodes(AssimpNodes *nodes, const struct aiNode *top) {
    nodes->count++;
    if (!key_map_has(&nodes->places, key_of(&top->mName)))
        (void)key_map_set(&nodes->places, key_of(&top->mName), nodes->count);
    for (unsigned i = 0; i < top->mNumChildren; i++)
        assimp_number_nodes(nodes, top->mChildren[i]);
}

static int32_t find_node(const AssimpNodes *nodes, const struct aiString *name) {
    return key_map_get(&nodes->places, key_of(name)) - 1;
}

bool assimp_write_skin(ModelWriter *writer, const AssimpNodes *nodes, const struct aiMesh *mesh) {
    SkinVertex *skin = mesh->mNumBones > 0 ? memory_allocate_items(mesh->mNumVertices, sizeof *skin) : NULL;
    if (!skin)
        return false;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        skin[i].position = vector_of(mesh->mVertices[i]);
        skin[i].normal = mesh->mNormals ? vector_of(mesh->mNormals[i]) : VEC3_ZERO;
    }
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *source = mesh->mBones[i];
        int32_t node = find_node(nodes, &source->mName);
        ModelBone bone = {node, node == MODEL_NONE, assimp_affine(&source->mOffsetMatrix)};
        int32_t index = model_stream_write(writer, MODEL_SECTION_bones, &bone, 1);
        for (unsigned k = 0; k < source->mNumWeights; k++)
            if (source->mWeights[k].mVertexId < mesh->mNumVertices)
                skin_vertex_add_bone(&skin[source->mWeights[k].mVertexId], index, source->mWeights[k].mWeight);
    }
    model_stream_write(writer, MODEL_SECTION_skin_vertices, skin, (int32_t)mesh->mNumVertices);
    memory_free(skin);
    return true;
}

static float frame_at(double frame) {
    return fabs(frame) < 1e9 ? (float)frame : 0;
}

static void write_channel(ModelWriter *writer, int32_t node, const struct aiNodeAnim *channel, double frames_a_tick) {
    for (unsigned i = 0; i < channel->mNumPositionKeys + channel->mNumScalingKeys; i++) {
        bool is_position = i < channel->mNumPositionKeys;
        const struct aiVectorKey *source =
            is_position ? &channel->mPositionKeys[i] : &channel->mScalingKeys[i - channel->mNumPositionKeys];
        Key key = {node, is_position ? KEY_POSITION : KEY_SCALE, frame_at(source->mTime * frames_a_tick), 0,
                   key_of_vector(vector_of(source->mValue))};
        model_stream_write(writer, MODEL_SECTION_keys, &key, 1);
    }
    for (unsigned i = 0; i < channel->mNumRotationKeys; i++) {
        struct aiQuaternion q = channel->mRotationKeys[i].mValue;
        Key key = {
            node, KEY_ROTATION, frame_at(channel->mRotationKeys[i].mTime * frames_a_tick), 0, {q.x, q.y, q.z, q.w}};
        model_stream_write(writer, MODEL_SECTION_keys, &key, 1);
    }
}

void assimp_write_clips(ModelWriter *writer, const AssimpNodes *nodes, const struct aiScene *file,
                        bool ticks_are_frames) {
    for (unsigned i = 0; i < file->mNumAnimations; i++) {
        const struct aiAnimation *source = file->mAnimations[i];
        double rate = source->mTicksPerSecond > 0 ? source->mTicksPerSecond : USUAL_TICKS_A_SECOND;
        double frames_a_tick = ticks_are_frames ? 1 : (double)MODEL_FRAMES_A_SECOND / rate;
        int32_t first_key = writer->counts[MODEL_SECTION_keys], length = (int32_t)source->mName.length;
        for (unsigned k = 0; k < source->mNumChannels; k++) {
            int32_t node = find_node(nodes, &source->mChannels[k]->mNodeName);
            if (node != MODEL_NONE)
                write_channel(writer, node, source->mChannels[k], frames_a_tick);
        }
        ModelClip clip = {{model_stream_write(writer, MODEL_SECTION_bytes, source->mName.data, length), length},
                          frame_at(source->mDuration * frames_a_tick),
                          writer->counts[MODEL_SECTION_keys] - first_key,
                          !ticks_are_frames};
        model_stream_write(writer, MODEL_SECTION_clips, &clip, 1);
    }
}
