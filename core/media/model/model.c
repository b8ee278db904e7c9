#include "core/media/model/model.h"

#include "core/media/model/assimp_process.h"
#include "core/media/model/b3d_file.h"
#include "core/media/model/brushes.h"
#include "core/media/model/gltf_file.h"
#include "core/media/model/model_builder.h"
#include "core/media/model/x_file.h"
#include "core/os/path.h"
#include "core/scene/mesh_edit.h"
#include "core/scene/skin.h"
#include "core/scene/transform.h"

#define FLIP_Z ((Mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, -1}})
#define SWAP_Y_AND_Z ((Mat3){{1, 0, 0}, {0, 0, 1}, {0, 1, 0}})

static Mat3 axes_of(const ModelRequest *request) {
    Mat3 chosen = request->matrix ? *request->matrix : MAT3_IDENTITY;
    // assimp gives right-handed coordinates, so it has mirrored this format, which was left-handed already.
    if (path_has_extension(request->path, ".x"))
        return mat3_mul(chosen, FLIP_Z);
    if (request->matrix || path_has_extension(request->path, ".b3d"))
        return chosen;
    return path_has_extension(request->path, ".3ds") ? SWAP_Y_AND_Z : FLIP_Z;
}

Placement model_placement_near(Affine matrix) {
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

// In Blitz3D an animated .b3d model is its top node, with that node's placement and keys.
static bool is_root_itself(const ModelBuilder *builder, int32_t node) {
    const ModelData *data = builder->data;
    return builder->request->keeps_parts && node == 0 && path_has_extension(builder->request->path, ".b3d") &&
           (data->clips.count > 0 || data->bones.count > 0);
}

// Otherwise the model stands for the file's top node, unless that moves or is a DirectX file's top frame.
static bool has_own_entity(const ModelBuilder *builder, int32_t node) {
    bool is_frame = path_has_extension(builder->request->path, ".x") && builder->data->nodes.items[node].name.count > 0;
    return builder->request->keeps_parts && (node > 0 || is_frame || builder->parts[node].is_moved);
}

static bool add_node(ModelBuilder *builder, int32_t index) {
    const ModelNode *node = &builder->data->nodes.items[index];
    ModelPart above = node->parent == MODEL_NONE
                          ? (ModelPart){.matrix = {builder->axes, VEC3_ZERO}, .entity = builder->root}
                          : builder->parts[node->parent];
    ModelPart *part = &builder->parts[index];
    part->matrix = affine_mul(above.matrix, node->matrix);
    part->entity = builder->root;
    if (is_root_itself(builder, index)) {
        part->entity->local =
            model_placement_near(affine_mul(part->matrix, (Affine){mat3_inverse(builder->axes), VEC3_ZERO}));
        entity_mark_stale(part->entity);
    } else if (has_own_entity(builder, index)) {
        part->entity = add_mesh_entity(builder->root->scene, above.entity);
        if (!part->entity)
            return false;
        Affine in_scene_axes = affine_mul(part->matrix, (Affine){mat3_inverse(builder->axes), VEC3_ZERO});
        part->entity->local =
            model_placement_near(affine_mul(affine_inverse(*entity_world_matrix(above.entity)), in_scene_axes));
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

static bool add_piece(ModelBuilder *builder, ModelPiece piece, MeshSize first, int32_t first_skin_vertex) {
    const ModelPart *part = &builder->parts[piece.node];
    Mesh *alone = mesh_create(), *mesh = part->entity->mesh;
    const Brush *brush = piece.material == MODEL_NONE ? NULL : &builder->brushes[piece.material];
    Surface *surface = alone ? mesh_add_surface(alone, brush) : NULL;
    bool worked = surface && fill_surface(surface, builder->data, piece, first, model_part_remainder(part)) &&
                  mesh_append(mesh, alone, true);
    if (worked && part->has_skin)
        worked = model_add_skin(builder, piece,
                                piece.has_skin ? builder->data->skin_vertices.items + first_skin_vertex : NULL,
                                mesh_find_surface(mesh, &surface->brush));
    mesh_release(alone);
    return worked;
}

static void mark_moving_parts(const ModelBuilder *builder) {
    const ModelData *data = builder->data;
    for (int32_t i = 0; i < data->keys.count; i++)
        builder->parts[data->keys.items[i].member].is_moved = true;
    for (int32_t i = 0; i < data->bones.count; i++)
        if (data->bones.items[i].node != MODEL_NONE)
            builder->parts[data->bones.items[i].node].is_moved = true;
    for (int32_t i = 0; i < data->pieces.count; i++)
        builder->parts[data->pieces.items[i].node].has_skin |= data->pieces.items[i].has_skin != 0;
}

static bool add_contents(ModelBuilder *builder) {
    const ModelData *data = builder->data;
    if (builder->request->keeps_parts)
        mark_moving_parts(builder);
    for (int32_t i = 0; i < data->nodes.count; i++)
        if (!add_node(builder, i))
            return false;
    MeshSize first = {0};
    for (int32_t i = 0, first_skin_vertex = 0; i < data->pieces.count; i++) {
        ModelPiece piece = data->pieces.items[i];
        if (piece.triangle_count > 0 && !add_piece(builder, piece, first, first_skin_vertex))
            return false;
        first.vertices += piece.vertex_count;
        first.triangles += piece.triangle_count;
        first_skin_vertex += piece.has_skin ? piece.vertex_count : 0;
    }
    for (int32_t i = 0; i < data->nodes.count; i++)
        if (builder->parts[i].has_skin)
            skin_measure(builder->parts[i].entity->mesh);
    return !builder->request->keeps_parts || model_add_sequences(builder);
}

// NULL if there is no memory.
static Entity *build(Scene *scene, const ModelRequest *request, const ModelData *data) {
    ModelBuilder builder = {.request = request, .data = data, .axes = axes_of(request)};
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
    key_map_free(&builder.bone_places);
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

LoadResult model_from_data(Scene *scene, const ModelRequest *request, const ModelData *data, Entity **model) {
    if (!model_data_is_sound(data))
        return load_refuse("is damaged: it is empty, or names a part that is not there");
    if (!scene_has_room(scene, request->keeps_parts ? data->nodes.count + 1 : 1))
        return load_refuse("would make more than the %d entities that there may be", SCENE_ENTITY_LIMIT);
    *model = build(scene, request, data);
    return *model ? LOADED : LOAD_LACKS_MEMORY;
}

LoadResult model_load(Scene *scene, const ModelRequest *request, Entity **model) {
    ModelData data = {0};
    LoadResult result = read_data(request, &data);
    if (result.status == LOAD_DONE)
        result = model_from_data(scene, request, &data, model);
    model_data_free(&data);
    return result;
}
