#include "core/render/model_brushes.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/path.h"
#include "core/render/picture.h"
#include "core/render/texture_pixels.h"

typedef struct {
    const ModelRequest *request;
    const struct aiScene *file;
    ARRAY(Texture *) textures; // a reference each, so that materials share what they have in common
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

static Texture *read_texture(BrushMaker *maker, const char *name, int32_t flags, bool uses_own_alpha) {
    const struct aiTexture *embedded = embedded_picture(maker->file, name);
    PixelBuffer picture;
    bool has_alpha = false;
    PictureStatus status = embedded ? picture_decode(&picture, embedded->pcData, embedded->mWidth, &has_alpha)
                                    : picture_load(&picture, name, &has_alpha);
    Texture *texture = NULL;
    if (status == PICTURE_LOADED)
        texture = texture_from_picture(&picture, has_alpha, texture_whole_picture(&picture),
                                       flags | (has_alpha && uses_own_alpha ? TEXTURE_ALPHA : 0));
    maker->lacks_memory |= !texture && status != PICTURE_UNREADABLE;
    pixels_free(&picture);
    return texture;
}

// The maker keeps the reference. NULL if it cannot be had.
static Texture *find_texture(BrushMaker *maker, const char *written_name, bool uses_own_alpha) {
    char *name = full_name(maker, written_name);
    if (!name || !ARRAY_RESERVE(&maker->textures, maker->textures.count + 1)) {
        maker->lacks_memory = true;
        memory_free(name);
        return NULL;
    }
    for (int32_t i = 0; i < maker->textures.count; i++) {
        Texture *known = maker->textures.items[i];
        if (strcmp(known->name, name) == 0 && (!uses_own_alpha || (known->flags & TEXTURE_ALPHA))) {
            memory_free(name);
            return known;
        }
    }
    Texture *texture =
        read_texture(maker, name, TEXTURE_COLOR | maker->request->texture_flags(written_name), uses_own_alpha);
    if (!texture) {
        memory_free(name);
        return NULL;
    }
    texture->name = name;
    ARRAY_PUSH_RESERVED(&maker->textures, texture);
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

static void make_brush(BrushMaker *maker, const struct aiMaterial *material, Brush *brush) {
    const char *path = maker->request->path;
    *brush = BRUSH_PLAIN;
    if (!is_made_up(material, path))
        read_colors(material, path, brush);
    struct aiString name = material_text(material, AI_MATKEY_TEXTURE_DIFFUSE(0));
    struct aiString alpha_mode = material_text(material, "$mat.gltf.alphaMode", 0, 0);
    bool uses_own_alpha = is_gltf(path) && strcmp(alpha_mode.data, "OPAQUE") != 0;
    Texture *texture = name.length > 0 ? find_texture(maker, name.data, uses_own_alpha) : NULL;
    brush_set_texture(brush, 0, texture, 0);
    // In the other formats a texture takes the colour's place.
    if (texture && !is_gltf(path) && !path_has_extension(path, ".b3d"))
        brush->color = vec3(1, 1, 1);
}

bool model_make_brushes(const ModelRequest *request, const struct aiScene *file, Brush *brushes) {
    BrushMaker maker = {.request = request, .file = file};
    for (unsigned i = 0; i < file->mNumMaterials && !maker.lacks_memory; i++)
        make_brush(&maker, file->mMaterials[i], &brushes[i]);
    for (int32_t i = 0; i < maker.textures.count; i++)
        texture_release(maker.textures.items[i]);
    ARRAY_FREE(&maker.textures);
    return !maker.lacks_memory;
}
