#include "core/render/model_brushes.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/path.h"
#include "core/render/b3d_tables.h"
#include "core/render/picture.h"
#include "core/render/texture_pixels.h"

// A texture that materials may share. The key tells apart uses of one picture that need textures of their own.
typedef struct {
    Texture *texture; // a reference
    int32_t key;
} KnownTexture;

typedef struct {
    const ModelRequest *request;
    const struct aiScene *file;
    B3dTables b3d;
    ARRAY(KnownTexture) textures;
    bool lacks_memory;
} BrushMaker;

// "" if the material lacks it.
static struct aiString material_text(const struct aiMaterial *material, const char *key, unsigned type,
                                     unsigned index) {
    struct aiString text = {0};
    assimp_library()->material_string(material, key, type, index, &text);
    return text;
}

static bool is_gltf(const char *path) {
    return path_has_extension(path, ".gltf") || path_has_extension(path, ".glb");
}

// A file often names its textures by where they were on the artist's machine, so the model's own folder is tried too.
static char *find_picture(const char *model, const char *name) {
    char *path = path_find_beside(model, name, strlen(name));
    if (!path || path_kind(path) == PATH_FILE)
        return path;
    memory_free(path);
    return path_find_beside(model, path_file_name(name), strlen(path_file_name(name)));
}

// For a name of the form "*3". NULL for any other, and for a picture that is not stored as a file's bytes.
static const struct aiTexture *embedded_picture(const struct aiScene *file, const char *name) {
    unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : file->mNumTextures;
    return index < file->mNumTextures && file->mTextures[index]->mHeight == 0 ? file->mTextures[index] : NULL;
}

// What TextureName will give.
static char *full_name(const BrushMaker *maker, const char *name) {
    if (embedded_picture(maker->file, name))
        return memory_duplicate_string(name);
    char *path = find_picture(maker->request->path, name);
    char *absolute = path ? path_make_absolute(path) : NULL;
    memory_free(path);
    return absolute;
}

static Texture *read_texture(BrushMaker *maker, const char *name, int32_t flags) {
    const struct aiTexture *embedded = embedded_picture(maker->file, name);
    PixelBuffer picture;
    bool has_alpha = false;
    PictureStatus status = embedded ? picture_decode(&picture, embedded->pcData, embedded->mWidth, &has_alpha)
                                    : picture_load(&picture, name, &has_alpha);
    // glTF asks for the picture's own alpha, and not for one made from its brightness.
    if (!has_alpha && is_gltf(maker->request->path))
        flags &= ~TEXTURE_ALPHA;
    Texture *texture = NULL;
    if (status == PICTURE_LOADED)
        texture = texture_from_picture(&picture, has_alpha, texture_whole_picture(&picture), flags);
    maker->lacks_memory |= !texture && status != PICTURE_UNREADABLE;
    pixels_free(&picture);
    return texture;
}

// The maker keeps the reference. NULL if it cannot be had.
static Texture *find_texture(BrushMaker *maker, const char *written_name, int32_t flags, int32_t key) {
    char *name = full_name(maker, written_name);
    if (!name || !ARRAY_RESERVE(&maker->textures, maker->textures.count + 1)) {
        maker->lacks_memory = true;
        memory_free(name);
        return NULL;
    }
    for (int32_t i = 0; i < maker->textures.count; i++) {
        KnownTexture known = maker->textures.items[i];
        if (known.key == key && strcmp(known.texture->name, name) == 0) {
            memory_free(name);
            return known.texture;
        }
    }
    Texture *texture = read_texture(maker, name, flags | maker->request->texture_flags(written_name));
    if (!texture) {
        memory_free(name);
        return NULL;
    }
    texture->name = name;
    ARRAY_PUSH_RESERVED(&maker->textures, (KnownTexture){texture, key});
    return texture;
}

// assimp makes up a grey one for a mesh that has none, where Blitz3D's is white.
static bool is_made_up(const struct aiMaterial *material, const char *path) {
    struct aiString name = material_text(material, AI_MATKEY_NAME);
    if (path_has_extension(path, ".x"))
        return name.length == 0 && material->mNumProperties <= 5;
    return strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0 || strcmp(name.data, "%%%DEFAULT") == 0;
}

static void read_colors(const struct aiMaterial *material, const char *path, Brush *brush) {
    struct aiColor4D color = {1, 1, 1, 1};
    assimp_library()->material_color(material, AI_MATKEY_COLOR_DIFFUSE, &color);
    brush->color = vec3(clamp_float(color.r, 0, 1), clamp_float(color.g, 0, 1), clamp_float(color.b, 0, 1));
    assimp_library()->material_floats(material, AI_MATKEY_OPACITY, &color.a, NULL);
    // Old exporters write an alpha of 0 for "not set".
    brush->alpha = color.a > 0 ? min_float(color.a, 1) : 1;
    int is_two_sided = 0;
    assimp_library()->material_integers(material, AI_MATKEY_TWOSIDED, &is_two_sided, NULL);
    brush->effects = is_two_sided && !path_has_extension(path, ".3ds") ? FX_TWO_SIDED : 0;
}

static void add_texture(BrushMaker *maker, const struct aiMaterial *material, Brush *brush) {
    bool keeps_color = is_gltf(maker->request->path);
    struct aiString name = material_text(material, AI_MATKEY_TEXTURE_DIFFUSE(0));
    struct aiString alpha_mode = material_text(material, "$mat.gltf.alphaMode", 0, 0);
    int32_t flags =
        TEXTURE_COLOR | (alpha_mode.length > 0 && strcmp(alpha_mode.data, "OPAQUE") != 0 ? TEXTURE_ALPHA : 0);
    Texture *texture = name.length > 0 ? find_texture(maker, name.data, flags, flags) : NULL;
    brush_set_texture(brush, 0, texture, 0);
    if (texture && !keeps_color)
        brush->color = vec3(1, 1, 1);
}

// assimp gives only the first set of coordinates, so a texture that needs the second is left off.
static Texture *find_b3d_texture(BrushMaker *maker, int32_t index) {
    const B3dTexture *written =
        index >= 0 && index < maker->b3d.textures.count ? &maker->b3d.textures.items[index] : NULL;
    bool is_usable = written && !(written->flags & B3D_SECOND_COORDINATES);
    Texture *texture = is_usable ? find_texture(maker, written->name, written->flags, index) : NULL;
    if (!texture)
        return NULL;
    texture->blend = layer_blend_from_number(written->blend);
    texture->u_offset = -written->offset[0];
    texture->v_offset = -written->offset[1];
    texture->u_scale = written->repeats[0] != 0 ? 1 / written->repeats[0] : 0;
    texture->v_scale = written->repeats[1] != 0 ? 1 / written->repeats[1] : 0;
    texture->degrees = -degrees_from_radians(written->radians);
    return texture;
}

static void add_b3d_look(BrushMaker *maker, const B3dBrush *written, Brush *brush) {
    brush->shininess = clamp_float(written->shininess, 0, 1);
    // Exporters write 1 for a surface that is not blended at all.
    brush->blend = written->blend == BLEND_ALPHA ? BLEND_AUTOMATIC : blend_from_number(written->blend);
    brush->effects = written->effects;
    for (int32_t layer = 0; layer < BRUSH_LAYER_COUNT; layer++)
        brush_set_texture(brush, layer, find_b3d_texture(maker, written->textures[layer]), 0);
}

bool model_make_brushes(const ModelRequest *request, const struct aiScene *file, Brush *brushes) {
    BrushMaker maker = {.request = request, .file = file};
    maker.lacks_memory = path_has_extension(request->path, ".b3d") && !b3d_tables_read(&maker.b3d, request->path);
    for (unsigned i = 0; i < file->mNumMaterials && !maker.lacks_memory; i++) {
        brushes[i] = BRUSH_PLAIN;
        if (!is_made_up(file->mMaterials[i], request->path))
            read_colors(file->mMaterials[i], request->path, &brushes[i]);
        if (i < (unsigned)maker.b3d.brushes.count)
            add_b3d_look(&maker, &maker.b3d.brushes.items[i], &brushes[i]);
        else
            add_texture(&maker, file->mMaterials[i], &brushes[i]);
    }
    for (int32_t i = 0; i < maker.textures.count; i++)
        texture_release(maker.textures.items[i].texture);
    ARRAY_FREE(&maker.textures);
    b3d_tables_free(&maker.b3d);
    return !maker.lacks_memory;
}
