// A file is a tree of chunks, each a tag, a size, its own fields and then its children.
#include "core/media/model/b3d_file.h"

#include <string.h>

#include "core/scene/mesh_edit.h"
#include "core/scene/skin.h"

enum { SECOND_COORDINATES = 65536 };      // a texture's flag
enum { HAS_NORMALS = 1, HAS_COLORS = 2 }; // the vertices' flags
enum { KEYS_POSITION = 1, KEYS_SCALE = 2, KEYS_ROTATION = 4 };
enum { SET_LIMIT = 8, SET_SIZE_LIMIT = 4 }; // of texture coordinates

typedef struct {
    const uint8_t *at, *end;
} B3dChunk;

// A vertex of a mesh. Its pieces share it in the file, and each gets a copy.
typedef struct {
    MeshVertex vertex;
    int32_t piece, index; // the last piece to use it, and where it is in that
    SkinVertex skin;      // its bones come later in the file
} SharedVertex;

typedef struct {
    B3dChunk rest;
    int32_t node;
    ModelSpan own, skin; // of the shared vertices: its mesh's, and those that its bones name
} OpenNode;

// After the first failure, all that is read is zero.
typedef struct {
    ModelData *data;
    LoadResult result;
    ARRAY(SharedVertex) vertices;
    ModelSpan mesh;   // of those, the last mesh's
    IntArray sources; // for each of the data's vertices, the shared one that it is a copy of
    bool is_animated;
    int32_t frame_count;
    ARRAY(OpenNode) open; // the file itself, and the nodes that the reading is within
} Reader;

static bool is_going(const Reader *reader) {
    return reader->result.status == LOAD_DONE;
}

static bool has_more(const Reader *reader, B3dChunk chunk) {
    return is_going(reader) && chunk.at < chunk.end;
}

static bool require(Reader *reader, bool condition, const char *otherwise) {
    if (is_going(reader) && !condition)
        reader->result = load_refuse("is damaged or cut short: %s", otherwise);
    return is_going(reader);
}

static void *extend(Reader *reader, ModelSection section, int32_t count) {
    return is_going(reader) ? model_data_extend(reader->data, section, count, &reader->result) : NULL;
}

static B3dChunk take(Reader *reader, B3dChunk *chunk, size_t size) {
    if (!require(reader, size <= (size_t)(chunk->end - chunk->at), "a chunk ends too soon"))
        return (B3dChunk){chunk->at, chunk->at};
    chunk->at += size;
    return (B3dChunk){chunk->at - size, chunk->at};
}

static int32_t take_int(Reader *reader, B3dChunk *chunk) {
    B3dChunk field = take(reader, chunk, 4);
    return (int32_t)load_little_endian(field.at, (int32_t)(field.end - field.at));
}

static float take_float(Reader *reader, B3dChunk *chunk) {
    int32_t bits = take_int(reader, chunk);
    float value;
    memcpy(&value, &bits, sizeof value);
    return isfinite(value) ? value : 0;
}

static Vec3 take_vector(Reader *reader, B3dChunk *chunk) {
    float x = take_float(reader, chunk), y = take_float(reader, chunk);
    return vec3(x, y, take_float(reader, chunk));
}

static ModelSpan take_name(Reader *reader, B3dChunk *chunk) {
    size_t length = strnlen((const char *)chunk->at, (size_t)(chunk->end - chunk->at));
    B3dChunk name = take(reader, chunk, length + 1);
    ModelSpan span = {reader->data->bytes.count, (int32_t)length};
    uint8_t *copy = extend(reader, MODEL_SECTION_bytes, span.count);
    if (copy)
        memcpy(copy, name.at, length);
    return span;
}

static B3dChunk take_child(Reader *reader, B3dChunk *chunk, uint32_t *tag) {
    *tag = (uint32_t)take_int(reader, chunk);
    return take(reader, chunk, (uint32_t)take_int(reader, chunk));
}

static bool is_tag(uint32_t tag, const char *letters) {
    return tag == load_little_endian((const uint8_t *)letters, 4);
}

static float inverse_or_zero(float value) {
    return isfinite(1 / value) ? 1 / value : 0;
}

// The file's numbers act on the coordinates, where a Texture's act on the picture.
static void read_texture(Reader *reader, B3dChunk *chunk) {
    ModelTexture texture = {.name = take_name(reader, chunk)};
    TextureSettings *settings = &texture.settings;
    int32_t flags = take_int(reader, chunk);
    settings->flags = flags & ~SECOND_COORDINATES;
    settings->coordinate_set = (flags & SECOND_COORDINATES) != 0;
    settings->blend = take_int(reader, chunk);
    settings->u_offset = -take_float(reader, chunk);
    settings->v_offset = -take_float(reader, chunk);
    settings->u_scale = inverse_or_zero(take_float(reader, chunk));
    settings->v_scale = inverse_or_zero(take_float(reader, chunk));
    settings->degrees = -degrees_from_radians(take_float(reader, chunk));
    ModelTexture *added = extend(reader, MODEL_SECTION_textures, 1);
    if (added)
        *added = texture;
}

static void read_brush(Reader *reader, B3dChunk *chunk, int32_t layer_count) {
    take_name(reader, chunk);
    ModelMaterial material = {.color = take_vector(reader, chunk)};
    material.alpha = take_float(reader, chunk);
    material.shininess = take_float(reader, chunk);
    material.blend = take_int(reader, chunk);
    material.effects = take_int(reader, chunk);
    for (int32_t i = 0; i < BRUSH_LAYER_COUNT; i++)
        material.textures[i] = i < layer_count ? take_int(reader, chunk) : MODEL_NONE;
    ModelMaterial *added = extend(reader, MODEL_SECTION_materials, 1);
    if (added)
        *added = material;
}

static void read_brushes(Reader *reader, B3dChunk chunk) {
    int32_t layer_count = take_int(reader, &chunk);
    require(reader, layer_count >= 0 && layer_count <= BRUSH_LAYER_COUNT, "its brushes have more than 8 layers");
    while (has_more(reader, chunk))
        read_brush(reader, &chunk, layer_count);
}

typedef struct {
    int32_t flags, set_count, set_size;
} VertexLayout;

static MeshVertex take_vertex(Reader *reader, B3dChunk *chunk, VertexLayout layout) {
    MeshVertex vertex = mesh_vertex(take_vector(reader, chunk), VEC3_ZERO, 0, 0);
    if (layout.flags & HAS_NORMALS)
        vertex.normal = take_vector(reader, chunk);
    for (int32_t i = 0; (layout.flags & HAS_COLORS) && i < COUNT_OF(vertex.color); i++)
        vertex.color[i] = vertex_color_byte(255 * take_float(reader, chunk));
    for (int32_t set = 0; set < layout.set_count; set++) {
        for (int32_t i = 0; i < layout.set_size; i++) {
            float coordinate = take_float(reader, chunk);
            // The first set stands in for a second that is not there.
            for (int32_t into = set; into < 2 && i < 3; into++)
                vertex.uv[into][i] = coordinate;
        }
    }
    return vertex;
}

static void read_vertices(Reader *reader, B3dChunk chunk) {
    VertexLayout layout = {.flags = take_int(reader, &chunk)};
    layout.set_count = take_int(reader, &chunk);
    layout.set_size = take_int(reader, &chunk);
    require(reader, (uint32_t)layout.set_count <= SET_LIMIT && (uint32_t)layout.set_size <= SET_SIZE_LIMIT,
            "its vertices have too many texture coordinates");
    while (has_more(reader, chunk)) {
        SharedVertex shared = {.vertex = take_vertex(reader, &chunk, layout), .piece = MODEL_NONE};
        if (reader->vertices.count == MESH_SIZE_LIMIT)
            reader->result = load_refuse("has more than the %d vertices that a model may have", MESH_SIZE_LIMIT);
        else if (!ARRAY_PUSH(&reader->vertices, shared))
            reader->result = LOAD_LACKS_MEMORY;
    }
    reader->mesh.count = reader->vertices.count - reader->mesh.first;
}

// Returns the vertex's index within the last piece.
static int32_t take_corner(Reader *reader, B3dChunk *chunk, ModelPiece *piece) {
    int32_t index = take_int(reader, chunk), piece_index = reader->data->pieces.count - 1;
    if (!require(reader, index >= 0 && index < reader->mesh.count, "a triangle names a vertex that is not there"))
        return 0;
    SharedVertex *shared = &reader->vertices.items[reader->mesh.first + index];
    MeshVertex *copy = shared->piece != piece_index ? extend(reader, MODEL_SECTION_vertices, 1) : NULL;
    if (copy) {
        if (!ARRAY_PUSH(&reader->sources, reader->mesh.first + index))
            reader->result = LOAD_LACKS_MEMORY;
        *copy = shared->vertex;
        shared->piece = piece_index;
        shared->index = piece->vertex_count++;
    }
    return shared->index;
}

static void read_triangles(Reader *reader, B3dChunk chunk, int32_t node, int32_t mesh_brush) {
    int32_t brush = take_int(reader, &chunk);
    ModelPiece *piece = extend(reader, MODEL_SECTION_pieces, 1);
    if (!piece)
        return;
    *piece = (ModelPiece){.node = node, .material = brush == MODEL_NONE ? mesh_brush : brush};
    for (; has_more(reader, chunk); piece->triangle_count++) {
        MeshTriangle *triangle = extend(reader, MODEL_SECTION_triangles, 1);
        for (int32_t i = 0; triangle && i < 3; i++)
            triangle->corners[i] = take_corner(reader, &chunk, piece);
    }
}

static void read_mesh(Reader *reader, B3dChunk chunk, OpenNode *within) {
    int32_t brush = take_int(reader, &chunk);
    reader->mesh = (ModelSpan){reader->vertices.count, 0};
    while (has_more(reader, chunk)) {
        uint32_t tag;
        B3dChunk child = take_child(reader, &chunk, &tag);
        if (is_tag(tag, "VRTS"))
            read_vertices(reader, child);
        else if (is_tag(tag, "TRIS"))
            read_triangles(reader, child, within->node, brush);
    }
    within->own = reader->mesh;
    if (within->skin.count == 0)
        within->skin = reader->mesh;
}

// Its weights are for the mesh of the nearest node above it that is animated.
static void read_bone(Reader *reader, B3dChunk chunk, const OpenNode *within) {
    ModelSpan skin = within->skin.count > 0 ? within->skin : reader->mesh;
    ModelBone bone = {.node = within->node, .is_at_rest = true};
    int32_t index = model_data_append(reader->data, MODEL_SECTION_bones, &bone, 1, &reader->result);
    while (has_more(reader, chunk)) {
        int32_t vertex = take_int(reader, &chunk);
        float weight = take_float(reader, &chunk);
        if (is_going(reader) && vertex >= 0 && vertex < skin.count)
            skin_vertex_add_bone(&reader->vertices.items[skin.first + vertex].skin, index, weight);
    }
}

// Blitz3D's quaternions turn the other way.
static Quat take_rotation(Reader *reader, B3dChunk *chunk) {
    float w = take_float(reader, chunk);
    Vec3 axis = take_vector(reader, chunk);
    return quat_normalize((Quat){.x = -axis.x, .y = -axis.y, .z = -axis.z, .w = w});
}

static void add_key(Reader *reader, int32_t node, KeyPart part, float frame, Quat value) {
    model_data_append(reader->data, MODEL_SECTION_keys, &(Key){node, (int32_t)part, frame, 0, value}, 1,
                      &reader->result);
}

static void read_keys(Reader *reader, B3dChunk chunk, int32_t node) {
    int32_t flags = take_int(reader, &chunk);
    while (has_more(reader, chunk)) {
        float frame = (float)take_int(reader, &chunk);
        if (flags & KEYS_POSITION)
            add_key(reader, node, KEY_POSITION, frame, key_of_vector(take_vector(reader, &chunk)));
        if (flags & KEYS_SCALE)
            add_key(reader, node, KEY_SCALE, frame, key_of_vector(take_vector(reader, &chunk)));
        if (flags & KEYS_ROTATION)
            add_key(reader, node, KEY_ROTATION, frame, take_rotation(reader, &chunk));
    }
}

static void read_animation(Reader *reader, B3dChunk chunk, OpenNode *within) {
    take_int(reader, &chunk); // flags, which have no use
    int32_t frame_count = take_int(reader, &chunk);
    reader->frame_count = max_int(reader->frame_count, frame_count);
    reader->is_animated = true;
    if (within->own.count > 0)
        within->skin = within->own;
}

static void add_skins(Reader *reader) {
    ModelData *data = reader->data;
    for (int32_t i = 0, first = 0; i < data->pieces.count && is_going(reader); i++) {
        ModelPiece *piece = &data->pieces.items[i];
        for (int32_t k = 0; k < piece->vertex_count && first + k < reader->sources.count; k++)
            piece->has_skin |= reader->vertices.items[reader->sources.items[first + k]].skin.weights[0] > 0;
        SkinVertex *skin = piece->has_skin ? extend(reader, MODEL_SECTION_skin_vertices, piece->vertex_count) : NULL;
        for (int32_t k = 0; skin && k < piece->vertex_count; k++) {
            const SharedVertex *shared = &reader->vertices.items[reader->sources.items[first + k]];
            skin[k] = shared->skin;
            skin[k].position = shared->vertex.position;
            skin[k].normal = shared->vertex.normal;
        }
        first += piece->vertex_count;
    }
}

static void add_clip(Reader *reader) {
    ModelData *data = reader->data;
    ModelClip clip = {.length = (float)reader->frame_count, .key_count = data->keys.count};
    for (int32_t i = 0; !reader->is_animated && i < data->keys.count; i++)
        clip.length = max_float(clip.length, data->keys.items[i].frame);
    if (reader->is_animated || clip.key_count > 0)
        model_data_append(data, MODEL_SECTION_clips, &clip, 1, &reader->result);
}

static void enter(Reader *reader, B3dChunk rest, int32_t node) {
    ModelSpan skin = reader->open.count > 0 ? reader->open.items[reader->open.count - 1].skin : (ModelSpan){0};
    if (is_going(reader) && !ARRAY_PUSH(&reader->open, (OpenNode){.rest = rest, .node = node, .skin = skin}))
        reader->result = LOAD_LACKS_MEMORY;
}

static void open_node(Reader *reader, B3dChunk chunk, int32_t parent) {
    ModelSpan name = take_name(reader, &chunk);
    Vec3 position = take_vector(reader, &chunk), scale = take_vector(reader, &chunk);
    Quat rotation = take_rotation(reader, &chunk);
    ModelNode *node = extend(reader, MODEL_SECTION_nodes, 1);
    if (node)
        *node =
            (ModelNode){.parent = parent, .name = name, .matrix = affine_from_pose((Pose){position, rotation}, scale)};
    enter(reader, chunk, reader->data->nodes.count - 1);
}

static void read_child(Reader *reader, OpenNode *within) {
    uint32_t tag;
    B3dChunk chunk = take_child(reader, &within->rest, &tag);
    if (is_tag(tag, "NODE"))
        open_node(reader, chunk, within->node);
    else if (is_tag(tag, "MESH"))
        read_mesh(reader, chunk, within);
    else if (is_tag(tag, "BONE"))
        read_bone(reader, chunk, within);
    else if (is_tag(tag, "KEYS") && within->node != MODEL_NONE)
        read_keys(reader, chunk, within->node);
    else if (is_tag(tag, "ANIM"))
        read_animation(reader, chunk, within);
    else if (is_tag(tag, "BRUS"))
        read_brushes(reader, chunk);
    else if (is_tag(tag, "TEXS"))
        while (has_more(reader, chunk))
            read_texture(reader, &chunk);
}

LoadResult b3d_file_read(const ByteArray *file, ModelData *data) {
    if (file->count < 4 || memcmp(file->items, "BB3D", 4) != 0)
        return load_refuse("is not a .b3d file");
    Reader reader = {.data = data, .result = LOADED};
    uint32_t tag;
    B3dChunk all = take_child(&reader, &(B3dChunk){file->items, file->items + file->count}, &tag);
    take_int(&reader, &all); // the version
    enter(&reader, all, MODEL_NONE);
    while (is_going(&reader) && reader.open.count > 0) {
        OpenNode *within = &reader.open.items[reader.open.count - 1];
        if (has_more(&reader, within->rest))
            read_child(&reader, within);
        else
            reader.open.count--;
    }
    add_skins(&reader);
    add_clip(&reader);
    ARRAY_FREE(&reader.sources);
    ARRAY_FREE(&reader.vertices);
    ARRAY_FREE(&reader.open);
    return reader.result;
}
