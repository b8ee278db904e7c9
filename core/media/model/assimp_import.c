#include "core/media/model/assimp_import.h"

#include <assimp/postprocess.h>
#include <stdlib.h>
#include <string.h>

#include "core/media/model/assimp_files.h"
#include "core/media/model/assimp_motion.h"
#include "core/os/path.h"
#include "core/scene/mesh_edit.h"

typedef struct {
    const AssimpLibrary *assimp;
    const struct aiScene *file;
    bool is_x, is_3ds;
    ModelWriter writer;
    AssimpNodes nodes;
    ModelSpan pictures[MODEL_MATERIAL_LIMIT]; // those inside the file, once they have been written
} Importer;

static ModelSpan write_bytes(Importer *importer, const void *bytes, unsigned size) {
    int32_t count = (int32_t)(size & INT32_MAX);
    return (ModelSpan){model_stream_write(&importer->writer, MODEL_SECTION_bytes, bytes, count), count};
}

// "" if the material lacks it.
static struct aiString material_text(const Importer *importer, const struct aiMaterial *material, const char *key,
                                     unsigned type, unsigned index) {
    struct aiString text = {0};
    importer->assimp->material_string(material, key, type, index, &text);
    return text;
}

// For a name of the form "*3". Empty for any other, and for a picture that is not stored as a file's bytes.
static ModelSpan write_inner_picture(Importer *importer, const char *name) {
    unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : MODEL_MATERIAL_LIMIT;
    if (index >= MODEL_MATERIAL_LIMIT || index >= importer->file->mNumTextures)
        return (ModelSpan){0};
    const struct aiTexture *picture = importer->file->mTextures[index];
    if (picture->mHeight == 0 && importer->pictures[index].count == 0)
        importer->pictures[index] = write_bytes(importer, picture->pcData, picture->mWidth);
    return importer->pictures[index];
}

static int32_t write_texture(Importer *importer, const struct aiMaterial *material) {
    struct aiString name = material_text(importer, material, AI_MATKEY_TEXTURE_DIFFUSE(0));
    if (name.length == 0)
        return MODEL_NONE;
    ModelTexture texture = {.name = write_bytes(importer, name.data, name.length),
                            .settings = {.flags = TEXTURE_COLOR, .blend = LAYER_MULTIPLY, .u_scale = 1, .v_scale = 1}};
    texture.picture = write_inner_picture(importer, name.data);
    return model_stream_write(&importer->writer, MODEL_SECTION_textures, &texture, 1);
}

// assimp makes up a grey one for a mesh that has none, where Blitz3D's is white.
static bool is_made_up(const Importer *importer, const struct aiMaterial *material) {
    struct aiString name = material_text(importer, material, AI_MATKEY_NAME);
    if (importer->is_x)
        return name.length == 0 && material->mNumProperties <= 5;
    return strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0 || strcmp(name.data, "%%%DEFAULT") == 0;
}

static void write_material(Importer *importer, const struct aiMaterial *source) {
    struct aiColor4D color = {1, 1, 1, 1};
    int is_two_sided = 0;
    if (!is_made_up(importer, source)) {
        importer->assimp->material_color(source, AI_MATKEY_COLOR_DIFFUSE, &color);
        importer->assimp->material_floats(source, AI_MATKEY_OPACITY, &color.a, &(unsigned){1});
        importer->assimp->material_integers(source, AI_MATKEY_TWOSIDED, &is_two_sided, &(unsigned){1});
    }
    ModelMaterial material = {.color = {color.r, color.g, color.b},
                              .alpha = color.a > 0 ? color.a : 1, // old exporters write 0 for "not set"
                              .effects = is_two_sided && !importer->is_3ds ? FX_TWO_SIDED : 0,
                              .is_white_if_textured = true};
    for (int32_t layer = 0; layer < BRUSH_LAYER_COUNT; layer++)
        material.textures[layer] = layer == 0 ? write_texture(importer, source) : MODEL_NONE;
    model_stream_write(&importer->writer, MODEL_SECTION_materials, &material, 1);
}

static Vec3 finite_vector(struct aiVector3D vector) {
    Vec3 plain = {vector.x, vector.y, vector.z};
    return vec3_is_finite(plain) ? plain : VEC3_ZERO;
}

static MeshVertex read_vertex(const struct aiMesh *source, unsigned index) {
    Vec3 normal = source->mNormals ? finite_vector(source->mNormals[index]) : VEC3_ZERO;
    MeshVertex vertex = mesh_vertex(finite_vector(source->mVertices[index]), normal, 0, 0);
    for (int32_t set = 0; set < 2 && source->mTextureCoords[0]; set++) {
        Vec3 uv = finite_vector(source->mTextureCoords[source->mTextureCoords[set] ? set : 0][index]);
        vertex.uv[set][0] = uv.x;
        vertex.uv[set][1] = 1 - uv.y;
    }
    if (source->mColors[0]) {
        struct aiColor4D color = source->mColors[0][index];
        const float channels[] = {color.r, color.g, color.b, color.a};
        for (int32_t i = 0; i < COUNT_OF(channels); i++)
            vertex.color[i] = vertex_color_byte(255 * channels[i]);
    }
    return vertex;
}

// In Blitz3D a DirectX mesh shows its vertices' colours only if it has no material.
static bool has_own_material(const Importer *importer, const struct aiMesh *mesh) {
    return mesh->mMaterialIndex < importer->file->mNumMaterials &&
           !is_made_up(importer, importer->file->mMaterials[mesh->mMaterialIndex]);
}

static void write_piece(Importer *importer, const struct aiMesh *source, int32_t node) {
    bool has_material = source->mMaterialIndex < importer->file->mNumMaterials;
    ModelPiece piece = {node,
                        has_material ? (int32_t)source->mMaterialIndex : MODEL_NONE,
                        source->mColors[0] && !(importer->is_x && has_own_material(importer, source)) ? FX_VERTEX_COLORS
                                                                                                      : 0,
                        (int32_t)source->mNumVertices,
                        0,
                        assimp_write_skin(&importer->writer, &importer->nodes, source)};
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        MeshVertex vertex = read_vertex(source, i);
        model_stream_write(&importer->writer, MODEL_SECTION_vertices, &vertex, 1);
    }
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const unsigned *at = source->mFaces[i].mIndices;
        if (source->mFaces[i].mNumIndices != 3)
            continue;
        MeshTriangle triangle = {{(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]}};
        model_stream_write(&importer->writer, MODEL_SECTION_triangles, &triangle, 1);
        piece.triangle_count++;
    }
    model_stream_write(&importer->writer, MODEL_SECTION_pieces, &piece, 1);
}

// It recurses no deeper than assimp has done in reading the file.
static void write_node(Importer *importer, const struct aiNode *source, int32_t parent) {
    ModelNode node = {.parent = parent, .matrix = assimp_affine(&source->mTransformation)};
    // The top of a .3ds file holds only assimp's turn to Y up and a unit of length, which Blitz3D ignores.
    if (importer->is_3ds && parent == MODEL_NONE)
        node.matrix = AFFINE_IDENTITY;
    // Names in angle brackets, or with a dollar sign, are assimp's own.
    if (source->mName.data[0] != '<' && source->mName.data[0] != '$')
        node.name = write_bytes(importer, source->mName.data, source->mName.length);
    int32_t index = model_stream_write(&importer->writer, MODEL_SECTION_nodes, &node, 1);
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *mesh = importer->file->mMeshes[source->mMeshes[i]];
        if (mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE)
            write_piece(importer, mesh, index);
    }
    for (unsigned i = 0; i < source->mNumChildren; i++)
        write_node(importer, source->mChildren[i], index);
}

void assimp_import(const AssimpJob *job, FILE *stream) {
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_JoinIdenticalVertices;
    struct aiFileIO files = assimp_files();
    const ByteArray *bytes = job->x_bytes;
    const struct aiScene *file =
        bytes ? job->assimp->import_bytes((const char *)bytes->items, (unsigned)bytes->count, steps, "x")
              : job->assimp->import_file(job->path, steps, &files);
    Importer importer = {.assimp = job->assimp,
                         .file = file,
                         .is_x = path_has_extension(job->path, ".x"),
                         .is_3ds = path_has_extension(job->path, ".3ds"),
                         .writer = {.file = stream}};
    for (unsigned i = 0; file && i < file->mNumMaterials; i++)
        write_material(&importer, file->mMaterials[i]);
    if (file && file->mRootNode) {
        assimp_number_nodes(&importer.nodes, file->mRootNode);
        write_node(&importer, file->mRootNode, MODEL_NONE);
        assimp_write_clips(&importer.writer, &importer.nodes, file, importer.is_x || importer.is_3ds);
        key_map_free(&importer.nodes.places);
    }
    job->assimp->release_import(file);
    model_stream_finish(&importer.writer, file ? LOADED : load_refuse_damaged(job->assimp->error_text()));
}
