#include "core/render/model.h"

#include <assimp/postprocess.h>

#include "core/base/path.h"
#include "core/render/model_brushes.h"
#include "core/render/model_file.h"
#include "core/render/x_file.h"
#include "core/scene/mesh_edit.h"
#include "core/scene/transform.h"

#define FLIP_Z ((Mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, -1}})
#define SWAP_Y_AND_Z ((Mat3){{1, 0, 0}, {0, 0, 1}, {0, 1, 0}})

// A node that is waiting to be read.
typedef struct {
    const struct aiNode *node;
    Affine matrix; // from its space to the scene's axes, at the model's origin
    Entity *parent;
} Visit;

typedef struct {
    const ModelRequest *request;
    const struct aiScene *file;
    Mat3 axes; // from assimp's to the scene's
    Brush *brushes;
    Entity *root;
    ARRAY(Visit) waiting;
} Importer;

// assimp gives right-handed coordinates, so it has mirrored those formats that were left-handed already.
static Mat3 axes_of(const ModelRequest *request) {
    if (path_has_extension(request->path, ".x") || path_has_extension(request->path, ".b3d"))
        return mat3_mul(request->matrix ? *request->matrix : MAT3_IDENTITY, FLIP_Z);
    if (request->matrix)
        return *request->matrix;
    return path_has_extension(request->path, ".3ds") ? SWAP_Y_AND_Z : FLIP_Z;
}

static Affine node_matrix(const struct aiNode *node) {
    const struct aiMatrix4x4 *m = &node->mTransformation;
    return (Affine){{{m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}}, {m->a4, m->b4, m->c4}};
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

static bool read_surface(Surface *surface, const struct aiMesh *source, Affine matrix) {
    if (!ARRAY_RESERVE(&surface->vertices, source->mNumVertices) ||
        !ARRAY_RESERVE(&surface->triangles, source->mNumFaces))
        return false;
    bool has_normals = false;
    for (unsigned i = 0; i < source->mNumVertices; i++) {
        ARRAY_PUSH_RESERVED(&surface->vertices, read_vertex(source, i));
        has_normals |= !vec3_equal(surface->vertices.items[i].normal, VEC3_ZERO);
    }
    for (unsigned i = 0; i < source->mNumFaces; i++) {
        const unsigned *at = source->mFaces[i].mIndices;
        if (source->mFaces[i].mNumIndices == 3)
            ARRAY_PUSH_RESERVED(&surface->triangles, (MeshTriangle){{(int32_t)at[0], (int32_t)at[1], (int32_t)at[2]}});
    }
    if (source->mColors[0])
        surface->brush.effects |= FX_VERTEX_COLORS;
    surface_transform(surface, matrix);
    if (mat3_determinant(matrix.linear) < 0)
        surface_flip(surface);
    return has_normals || surface_update_normals(surface);
}

static bool add_geometry(const Importer *importer, const struct aiNode *node, Mesh *mesh, Affine matrix) {
    Mesh *part = mesh_create();
    bool worked = part != NULL;
    for (unsigned i = 0; worked && i < node->mNumMeshes; i++) {
        const struct aiMesh *source = importer->file->mMeshes[node->mMeshes[i]];
        if (!(source->mPrimitiveTypes & aiPrimitiveType_TRIANGLE))
            continue;
        bool has_brush = source->mMaterialIndex < importer->file->mNumMaterials;
        Surface *surface = mesh_add_surface(part, has_brush ? &importer->brushes[source->mMaterialIndex] : NULL);
        worked = surface && read_surface(surface, source, matrix);
    }
    worked = worked && mesh_append(mesh, part, true);
    mesh_release(part);
    return worked;
}

// The nearest that an entity can come to a matrix. Any shear or mirroring that is left goes into its vertices.
static Placement placement_near(Affine matrix) {
    Mat3 axes = matrix.linear;
    Vec3 scale = {vec3_length(axes.x), vec3_length(axes.y), vec3_length(axes.z)};
    Vec3 position = vec3_is_finite(matrix.translation) ? matrix.translation : VEC3_ZERO;
    if (!vec3_is_finite(scale) || !(fabsf(mat3_determinant(axes)) > 1e-30f))
        return (Placement){{position, QUAT_IDENTITY}, {1, 1, 1}};
    Vec3 forward = vec3_normalize(axes.z), right = vec3_normalize(vec3_cross(axes.y, forward));
    return (Placement){{position, quat_from_matrix((Mat3){right, vec3_cross(forward, right), forward})}, scale};
}

static Entity *add_mesh_entity(Scene *scene, Entity *parent) {
    Entity *entity = entity_create(scene, ENTITY_MESH, parent);
    if (entity)
        entity->mesh = mesh_create();
    if (!entity || entity->mesh)
        return entity;
    entity_free(entity);
    return NULL;
}

// Names in angle brackets, or with a dollar sign, are assimp's own.
static bool has_own_name(const struct aiNode *node) {
    return node->mName.length > 0 && node->mName.data[0] != '<' && node->mName.data[0] != '$';
}

// The model itself stands for the file's top node, but in Blitz3D a DirectX file's top frame is a child.
static Entity *entity_for(const Importer *importer, Visit visit) {
    bool is_top = visit.node == importer->file->mRootNode;
    bool is_top_frame = path_has_extension(importer->request->path, ".x") && has_own_name(visit.node);
    if (!importer->request->keeps_parts || (is_top && !is_top_frame))
        return importer->root;
    Entity *entity = add_mesh_entity(importer->root->scene, visit.parent);
    if (entity) {
        Affine in_scene_axes = affine_mul(visit.matrix, (Affine){mat3_inverse(importer->axes), VEC3_ZERO});
        entity->local = placement_near(affine_mul(affine_inverse(*entity_world_matrix(visit.parent)), in_scene_axes));
    }
    return entity;
}

static bool read_node(Importer *importer, Visit visit) {
    Entity *entity = entity_for(importer, visit);
    if (!entity || !add_geometry(importer, visit.node, entity->mesh,
                                 affine_mul(affine_inverse(*entity_world_matrix(entity)), visit.matrix)))
        return false;
    if (importer->request->keeps_parts && has_own_name(visit.node)) {
        entity->name = memory_duplicate_string(visit.node->mName.data);
        if (!entity->name)
            return false;
    }
    for (unsigned i = visit.node->mNumChildren; i > 0; i--) {
        const struct aiNode *child = visit.node->mChildren[i - 1];
        if (!ARRAY_PUSH(&importer->waiting, (Visit){child, affine_mul(visit.matrix, node_matrix(child)), entity}))
            return false;
    }
    return true;
}

static bool read_nodes(Importer *importer) {
    const struct aiNode *top = importer->file->mRootNode;
    Visit visit = {top, {importer->axes, VEC3_ZERO}, importer->root};
    // The top of a .3ds file holds only assimp's turn to Y up and a unit of length, which Blitz3D ignores.
    if (!path_has_extension(importer->request->path, ".3ds"))
        visit.matrix = affine_mul(visit.matrix, node_matrix(top));
    while (read_node(importer, visit)) {
        if (importer->waiting.count == 0)
            return true;
        visit = importer->waiting.items[--importer->waiting.count];
    }
    return false;
}

static Entity *import(Scene *scene, const ModelRequest *request, const struct aiScene *file) {
    Importer importer = {.request = request, .file = file, .axes = axes_of(request)};
    importer.brushes = memory_allocate_items(file->mNumMaterials, sizeof *importer.brushes);
    if (importer.brushes && model_make_brushes(request, file, importer.brushes))
        importer.root = add_mesh_entity(scene, NULL);
    if (importer.root && !read_nodes(&importer)) {
        entity_free(importer.root);
        importer.root = NULL;
    }
    for (unsigned i = 0; importer.brushes && i < file->mNumMaterials; i++)
        brush_release(&importer.brushes[i]);
    memory_free(importer.brushes);
    ARRAY_FREE(&importer.waiting);
    return importer.root;
}

// False if there is no memory. `*file` is NULL if assimp cannot read it.
static bool open_file(const AssimpLibrary *assimp, const char *path, const struct aiScene **file) {
    // Validation is what makes the file's indices safe to follow.
    unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_JoinIdenticalVertices;
    if (!path_has_extension(path, ".x")) {
        *file = assimp->import_file(path, steps);
        return true;
    }
    ByteArray bytes = {0}, rewritten = {0};
    bool worked = model_file_read(&bytes, path) && x_file_rewrite(&bytes, &rewritten);
    if (worked && rewritten.count > 0)
        *file = assimp->import_bytes((const char *)rewritten.items, (unsigned)rewritten.count, steps, "x");
    ARRAY_FREE(&bytes);
    ARRAY_FREE(&rewritten);
    return worked;
}

ModelStatus model_load(Scene *scene, const ModelRequest *request, Entity **model) {
    if (path_kind(request->path) != PATH_FILE)
        return MODEL_UNREADABLE;
    const AssimpLibrary *assimp = assimp_library();
    if (!assimp)
        return MODEL_NO_LIBRARY;
    const struct aiScene *file = NULL;
    if (!open_file(assimp, request->path, &file))
        return MODEL_NO_MEMORY;
    ModelStatus status = MODEL_UNREADABLE;
    if (file && file->mRootNode) {
        *model = import(scene, request, file);
        status = *model ? MODEL_LOADED : MODEL_NO_MEMORY;
    }
    assimp->release_import(file);
    return status;
}
