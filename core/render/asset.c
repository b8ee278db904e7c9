#include "core/render/asset.h"

#include <string.h>

#include "core/desktop/driver.h"
#include "core/scene/skin.h"

enum {
    COLLECTION_SIZE = 32 << 20, // bytes that may be added before a collection, however little was kept
    ASSET_OVERHEAD = 8192,      // what an asset is taken to cost the driver, so that tiny ones are collected too
    SAMPLED_FLAGS = TEXTURE_ALPHA | TEXTURE_MASKED | TEXTURE_MIPMAPPED | TEXTURE_CLAMP_U | TEXTURE_CLAMP_V |
                    TEXTURE_MIRROR_U | TEXTURE_MIRROR_V | TEXTURE_SHARP,
};

static Asset *find(const AssetStore *store, uint64_t fingerprint) {
    int32_t index = key_map_get(&store->table, fingerprint) - 1;
    if (index < 0)
        return NULL;
    store->assets.items[index]->is_recent = true;
    return store->assets.items[index];
}

static void free_memory(Asset *asset) {
    memory_free(asset->contents);
    memory_free(asset);
}

// With room for its contents.
static Asset *add(AssetStore *store, AssetKind kind, uint64_t fingerprint, size_t size) {
    Asset *asset = memory_allocate(sizeof *asset);
    if (!asset)
        return NULL;
    *asset = (Asset){.kind = kind, .fingerprint = fingerprint, .is_recent = true, .size = size};
    asset->contents = memory_resize(NULL, size + 1);
    if (!asset->contents || !ARRAY_RESERVE(&store->assets, store->assets.count + 1) ||
        !key_map_set(&store->table, fingerprint, store->assets.count + 1)) {
        free_memory(asset);
        return NULL;
    }
    ARRAY_PUSH_RESERVED(&store->assets, asset);
    store->added_size += size + ASSET_OVERHEAD;
    return asset;
}

Asset *asset_for_surface(AssetStore *store, Surface *surface) {
    size_t vertex_size = (size_t)surface->vertices.count * sizeof(MeshVertex);
    size_t triangle_size = (size_t)surface->triangles.count * sizeof(MeshTriangle);
    size_t skin_size = surface_has_skin(surface) ? (size_t)surface->skin.count * sizeof(SkinVertex) : 0;
    if (!surface->fingerprint) {
        uint64_t seed = skin_size > 0 ? fingerprint_of(surface->skin.items, skin_size, ASSET_GEOMETRY) : ASSET_GEOMETRY;
        surface->fingerprint = fingerprint_of(surface->triangles.items, triangle_size,
                                              fingerprint_of(surface->vertices.items, vertex_size, seed));
    }
    Asset *asset = find(store, surface->fingerprint);
    if (asset)
        return asset;
    asset = add(store, ASSET_GEOMETRY, surface->fingerprint, vertex_size + triangle_size + skin_size);
    if (!asset || vertex_size == 0)
        return asset;
    memcpy(asset->contents, surface->vertices.items, vertex_size);
    asset->vertex_count = surface->vertices.count;
    if (skin_size > 0) {
        asset->skin_offset = vertex_size;
        memcpy((char *)asset->contents + asset->skin_offset, surface->skin.items, skin_size);
    }
    MeshTriangle *triangles = (MeshTriangle *)((char *)asset->contents + vertex_size + skin_size);
    for (int32_t i = 0; i < surface->triangles.count; i++)
        if (surface_triangle_is_whole(surface, surface->triangles.items[i]))
            triangles[asset->triangle_count++] = surface->triangles.items[i];
    return asset;
}

// A masked texel is opaque or zero, so the shader can undo the darkening that filtering brings to its edges.
static void copy_texels(Pixel *to, const Pixel *from, size_t count, int32_t flags) {
    if (flags & TEXTURE_MASKED) {
        for (size_t i = 0; i < count; i++)
            to[i] = (from[i] & PIXEL_RGB) && from[i] >> 24 >= 128 ? from[i] | PIXEL_OPAQUE : 0;
    } else {
        Pixel added = flags & TEXTURE_ALPHA ? 0 : PIXEL_OPAQUE;
        for (size_t i = 0; i < count; i++)
            to[i] = from[i] | added;
    }
}

Asset *asset_for_texture(AssetStore *store, const Texture *texture, int32_t frame) {
    TextureFrame *shown = texture_frame(texture, frame);
    size_t count = (size_t)texture->width * (size_t)texture->height;
    int32_t flags = texture->flags & SAMPLED_FLAGS;
    if (!shown->fingerprint || !pixel_rect_is_empty(shown->buffer.changed)) {
        uint64_t seed = (uint64_t)texture->width << 32 | (uint64_t)flags;
        shown->fingerprint = fingerprint_of(shown->buffer.pixels, count * sizeof(Pixel), seed);
        shown->buffer.changed = (PixelRect){0};
    }
    Asset *asset = find(store, shown->fingerprint);
    if (asset)
        return asset;
    asset = add(store, ASSET_PICTURE, shown->fingerprint, count * sizeof(Pixel));
    if (!asset)
        return NULL;
    asset->width = texture->width;
    asset->height = texture->height;
    asset->texture_flags = flags;
    copy_texels(asset->contents, shown->buffer.pixels, count, flags);
    return asset;
}

static void retire(AssetStore *store, Asset *asset) {
    if (!asset->name) {
        free_memory(asset);
        return;
    }
    asset->next_retired = store->retired;
    store->retired = asset;
}

// Waiting until as much has been added as was kept makes the cost of copying things again a fixed share at worst.
void asset_store_collect(AssetStore *store) {
    if (store->added_size < COLLECTION_SIZE || store->added_size < store->kept_size)
        return;
    store->added_size = store->kept_size = 0;
    key_map_clear(&store->table);
    int32_t count = store->assets.count;
    store->assets.count = 0;
    for (int32_t i = 0; i < count; i++) {
        Asset *asset = store->assets.items[i];
        if (!asset->is_recent && asset->users == 0) {
            retire(store, asset);
            continue;
        }
        // Only what was asked for more than once counts, or a mesh that changes each frame would raise the bar for ever.
        if (asset->was_kept)
            store->kept_size += asset->size + ASSET_OVERHEAD;
        asset->is_recent = false;
        asset->was_kept = true;
        (void)key_map_set(&store->table, asset->fingerprint, store->assets.count + 1);
        ARRAY_PUSH_RESERVED(&store->assets, asset);
    }
}

// False if there is no memory.
static bool shrink_to_fit(Asset *asset) {
    int32_t limit = driver_texture_limit();
    if (asset->width <= limit && asset->height <= limit)
        return true;
    PixelBuffer whole = {.pixels = asset->contents, .width = asset->width, .height = asset->height}, shrunk;
    if (!pixels_create_resized(&shrunk, &whole, min_int(asset->width, limit), min_int(asset->height, limit)))
        return false;
    pixels_free(&whole);
    asset->contents = shrunk.pixels;
    asset->width = shrunk.width;
    asset->height = shrunk.height;
    return true;
}

static GLint wrapping(bool clamps, bool mirrors) {
    return clamps ? GL_CLAMP_TO_EDGE : mirrors ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

static void upload_picture(const Asset *asset) {
    int32_t flags = asset->texture_flags;
    bool has_mipmaps = (flags & TEXTURE_MIPMAPPED) != 0;
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, asset->width, asset->height, 0, GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV,
                 asset->contents);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrapping(flags & TEXTURE_CLAMP_U, flags & TEXTURE_MIRROR_U));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrapping(flags & TEXTURE_CLAMP_V, flags & TEXTURE_MIRROR_V));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, has_mipmaps ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, flags & TEXTURE_SHARP ? GL_NEAREST : GL_LINEAR);
    if (has_mipmaps)
        glGenerateMipmap(GL_TEXTURE_2D);
    if (asset_is_anisotropic(asset))
        driver_sharpen_slants();
}

// Some drivers blend the texels of any anisotropic texture, so a sharp one is not.
bool asset_is_anisotropic(const Asset *picture) {
    return (picture->texture_flags & (TEXTURE_MIPMAPPED | TEXTURE_SHARP)) == TEXTURE_MIPMAPPED;
}

// Its contents are the vertices, and then the triangles.
static void upload_geometry(const Asset *asset) {
    size_t vertices_size =
        (size_t)asset->vertex_count * (sizeof(MeshVertex) + (asset->skin_offset > 0 ? sizeof(SkinVertex) : 0));
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)vertices_size, asset->contents, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(asset->size - vertices_size),
                 (const char *)asset->contents + vertices_size, GL_STATIC_DRAW);
}

bool asset_bind(Asset *asset) {
    if (asset->kind == ASSET_GEOMETRY) {
        if (!asset->name) {
            glGenBuffers(1, &asset->name);
            glGenBuffers(1, &asset->indices);
        }
        glBindBuffer(GL_ARRAY_BUFFER, asset->name);
        glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, asset->indices);
    } else {
        if (!asset->name)
            glGenTextures(1, &asset->name);
        glBindTexture(GL_TEXTURE_2D, asset->name);
    }
    if (!asset->contents)
        return true;
    if (asset->kind == ASSET_GEOMETRY)
        upload_geometry(asset);
    else if (shrink_to_fit(asset))
        upload_picture(asset);
    else
        return false;
    if (driver_has_run_out_of_memory())
        return false;
    memory_free(asset->contents);
    asset->contents = NULL;
    return true;
}

void asset_store_delete_retired(AssetStore *store) {
    while (store->retired) {
        Asset *asset = store->retired;
        store->retired = asset->next_retired;
        if (asset->kind == ASSET_GEOMETRY)
            glDeleteBuffers(2, (GLuint[]){asset->name, asset->indices});
        else
            glDeleteTextures(1, &asset->name);
        free_memory(asset);
    }
}

void asset_store_free(AssetStore *store) {
    for (int32_t i = 0; i < store->assets.count; i++)
        retire(store, store->assets.items[i]);
    asset_store_delete_retired(store);
    ARRAY_FREE(&store->assets);
    key_map_free(&store->table);
    *store = (AssetStore){0};
}
