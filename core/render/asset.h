// The geometry and pictures that the GPU draws from. An asset is a frozen copy, found by the fingerprint of its
// contents. So a thousand cubes made one by one share one asset and one draw call, and a frame that is painted late
// still shows what was there when it was gathered. OpenGL is not touched until an asset is first drawn with.
#pragma once

#include <glad/gl.h>

#include "core/base/key_map.h"
#include "core/media/fingerprint.h"
#include "core/media/texture_pixels.h"
#include "core/scene/mesh.h"

typedef enum { ASSET_GEOMETRY, ASSET_PICTURE } AssetKind;

typedef struct Asset {
    AssetKind kind;
    uint64_t fingerprint;
    int32_t users;  // draw lists that need it
    bool is_recent; // asked for since the last collection
    bool was_kept;  // it has been through a collection
    size_t size;    // in bytes
    void *contents; // NULL once the GPU has them
    GLuint name;    // a texture, or a buffer of MeshVertex and then SkinVertex; 0 until then
    GLuint indices; // a buffer of MeshTriangle. WebGL lets no buffer hold both
    int32_t vertex_count, triangle_count;
    size_t skin_offset; // 0 without a skin
    int32_t width, height, texture_flags;
    struct Asset *next_retired;
} Asset;

// A zeroed store is empty.
typedef struct {
    ARRAY(Asset *) assets;
    KeyMap table;                 // from fingerprints to places in the list, from 1
    size_t kept_size, added_size; // what the last collection left, and what has come since
    Asset *retired;               // collected, but their GL objects are yet to be deleted
} AssetStore;

// These two are NULL if there is no memory. An asset lasts until a collection finds it without users.
Asset *asset_for_surface(AssetStore *store, Surface *surface);
Asset *asset_for_texture(AssetStore *store, const Texture *texture, int32_t frame);
// Drops what has not been asked for lately, once enough has been added to make that worth doing.
void asset_store_collect(AssetStore *store);

// The rest need the context to be current, if anything was ever bound.
// Binds geometry's vertex and index buffers, and a picture to the active texture unit. False if
// there is no memory for it, here or on the GPU.
bool asset_bind(Asset *asset);
void asset_store_delete_retired(AssetStore *store);
void asset_store_free(AssetStore *store);
// Whether a picture is filtered so as to stay sharp at a slant.
bool asset_is_anisotropic(const Asset *picture);
