#include "core/media/model/model.h"

#include "core/media/model/assimp_process.h"
#include "core/media/model/b3d_file.h"
#include "core/media/model/brushes.h"
#include "core/media/model/gltf_file.h"
#include "core/media/model/x_file.h"
#include "core/os/path.h"
#include "core/scene/mesh_edit.h"
#include "core/scene/transform.h"

#define FLIP_Z ((Mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, -1}})
#define SWAP_Y_AND_Z ((Mat3){{1, 0, 0}, {0, 0, 1}, {0, 1, 0}})

// What a node has become.
typedef struct {
    Affine matrix;  // from its space to the scene's axes, at the model's origin
    Entity *entity; // that gets its geometry
} Part;

typedef struct {
    const ModelRequest *request;
    const ModelData *data;
    Mat3 axes; // from the data's to the scene's
    Brush *brushes;
    Part *parts;
    Entity *root;
} Builder;

static Mat3 axes_of(const ModelRequest *request) {
    Mat3 chosen = request->matrix ? *request->matrix : MAT3_IDENTITY;
    // assimp gives right-handed coordinates, so it has mirrored this format, which was left-handed already.
    if (path_has_extension(request->path, ".x"))
        return mat3_mul(chosen, FLIP_Z);
    if (request->matrix || path_has_extension(request->path, ".b3d"))
        return chosen;
    return path_has_extension(request->path, ".3ds") ? SWAP_Y_AND_Z : FLIP_Z;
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

// The model itself stands for the file's top node, but in Blitz3D a DirectX file's top frame is a child.
static bool has_own_entity(const Builder *builder, int32_t node) {
    bool is_frame = path_has_extension(builder->request->path, ".x") && builder->data->nodes.items[node].name.count > 0;
    return builder->request->keeps_parts && (node > 0 || is_frame);
}

static bool add_node(Builder *builder, int32_t index) {
    const ModelNode *node = &builder->data->nodes.items[index];
    Part above =
        node->parent == MODEL_NONE ? (Part){{builder->axes, VEC3_ZERO}, builder->root} : builder->parts[node->parent];
    Part *part = &builder->parts[index];
    *part = (Part){affine_mul(above.matrix, node->matrix), builder->root};
    if (has_own_entity(builder, index)) {
        part->entity = add_mesh_entity(builder->root->scene, above.entity);
        if (!part->entity)
            return false;
        Affine in_scene_axes = affine_mul(part->matrix, (Affine){mat3_inverse(builder->axes), VEC3_ZERO});
        part->entity->local =
            placement_near(affine_mul(affine_inverse(*entity_world_matrix(above.entity)), in_scene_axes));
    }
    if (!builder->request->keeps_parts || node->name.count == 0)
        return true;
    part->entity->name = model_data_text(builder->data, node->name);
    return part->entity->name != NULL;
}

static bool fill_surface(Surface *surface, const ModelData *data, ModelPiece piece, MeshSize first, Affine matrix) {
    if (!ARRAY_RESERVE(&surface->vertices, piece.vertex_count) ||
        !ARRAY_RESERVE(&surface->triangles, piece.triangle_count))
        return false;
    bool has_normals = false;
    for (int32_t i = 0; i < piece.vertex_count; i++) {
        ARRAY_PUSH_RESERVED(&surface->vertices, data->vertices.items[first.vertices + i]);
        has_normals |= !vec3_equal(surface->vertices.items[i].normal, VEC3_ZERO);
    }
    for (int32_t i = 0; i < piece.triangle_count; i++)
        ARRAY_PUSH_RESERVED(&surface->triangles, data->triangles.items[first.triangles + i]);
    surface->brush.effects |= piece.effects;
    surface_transform(surface, matrix);
    if (mat3_determinant(matrix.linear) < 0)
        surface_flip(surface);
    return has_normals || surface_update_normals(surface);
}

static bool add_piece(const Builder *builder, ModelPiece piece, MeshSize first) {
    Part part = builder->parts[piece.node];
    Affine matrix = affine_mul(affine_inverse(*entity_world_matrix(part.entity)), part.matrix);
    Mesh *alone = mesh_create();
    const Brush *brush = piece.material == MODEL_NONE ? NULL : &builder->brushes[piece.material];
    Surface *surface = alone ? mesh_add_surface(alone, brush) : NULL;
    bool worked = surface && fill_surface(surface, builder->data, piece, first, matrix) &&
                  mesh_append(part.entity->mesh, alone, true);
    mesh_release(alone);
    return worked;
}

static bool add_contents(Builder *builder) {
    const ModelData *data = builder->data;
    for (int32_t i = 0; i < data->nodes.count; i++)
        if (!add_node(builder, i))
            return false;
    MeshSize first = {0};
    for (int32_t i = 0; i < data->pieces.count; i++) {
        ModelPiece piece = data->pieces.items[i];
        if (piece.triangle_count > 0 && !add_piece(builder, piece, first))
            return false;
        first.vertices += piece.vertex_count;
        first.triangles += piece.triangle_count;
    }
    return true;
}

// NULL if there is no memory.
static Entity *build(Scene *scene, const ModelRequest *request, const ModelData *data) {
    Builder builder = {.request = request, .data = data, .axes = axes_of(request)};
    builder.brushes = memory_allocate_items((size_t)data->materials.count, sizeof *builder.brushes);
    builder.parts = memory_allocate_items((size_t)data->nodes.count, sizeof *builder.parts);
    if (builder.brushes && builder.parts && model_make_brushes(request, data, builder.brushes))
        builder.root = add_mesh_entity(scene, NULL);
    if (builder.root && !add_contents(&builder)) {
        entity_free(builder.root);
        builder.root = NULL;
    }
    for (int32_t i = 0; builder.brushes && i < data->materials.count; i++)
        brush_release(&builder.brushes[i]);
    memory_free(builder.brushes);
    memory_free(builder.parts);
    return builder.root;
}

static LoadResult read_data(const ModelRequest *request, ModelData *data) {
    const char *path = request->path;
    bool is_gltf = path_has_extension(path, ".gltf") || path_has_extension(path, ".glb");
    bool is_b3d = path_has_extension(path, ".b3d");
    if (!is_gltf && !is_b3d && !path_has_extension(path, ".x")) {
        int32_t size = 0;
        LoadResult result = load_check_file(path, &size);
        return result.status == LOAD_DONE ? assimp_process_read(request->reader, path, size, NULL, data) : result;
    }
    ByteArray bytes = {0}, rewritten = {0};
    LoadResult result = load_bytes(&bytes, path);
    if (result.status == LOAD_DONE && is_gltf)
        result = gltf_file_read(request->reader, path, &bytes, data);
    else if (result.status == LOAD_DONE && is_b3d)
        result = b3d_file_read(&bytes, data);
    else if (result.status == LOAD_DONE)
        result = x_file_rewrite(&bytes, &rewritten)
                     ? assimp_process_read(request->reader, path, bytes.count, &rewritten, data)
                     : LOAD_LACKS_MEMORY;
    ARRAY_FREE(&bytes);
    ARRAY_FREE(&rewritten);
    return result;
}

LoadResult model_load(Scene *scene, const ModelRequest *request, Entity **model) {
    ModelData data = {0};
    LoadResult result = read_data(request, &data);
    if (result.status == LOAD_DONE && !model_data_is_sound(&data))
        result = load_refuse("is damaged: it is empty, or names a part that is not there");
    if (result.status == LOAD_DONE && !scene_has_room(scene, request->keeps_parts ? data.nodes.count + 1 : 1))
        result = load_refuse("would make more than the %d entities that there may be", SCENE_ENTITY_LIMIT);
    if (result.status == LOAD_DONE) {
        *model = build(scene, request, &data);
        result = *model ? LOADED : LOAD_LACKS_MEMORY;
    }
    model_data_free(&data);
    return result;
}
