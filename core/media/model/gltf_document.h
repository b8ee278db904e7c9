// A glTF 2.0 file's JSON and buffers. The first fault is kept in `result`, and after it every getter still gives
// something harmless, so a reader need only look before it trusts a size.
#pragma once

#include <cjson/cJSON.h>

#include "core/media/model/model_data.h"

// The arrays at the top of the JSON, whose items name each other by index.
typedef enum {
    GLTF_ACCESSORS,
    GLTF_BUFFERS,
    GLTF_BUFFER_VIEWS,
    GLTF_IMAGES,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SAMPLERS,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_TEXTURES,
    GLTF_LIST_COUNT,
} GltfList;

typedef struct {
    const uint8_t *bytes;
    int32_t size;
} GltfBytes;

typedef struct {
    const char *path;
    cJSON *root;
    ARRAY(const cJSON *) lists[GLTF_LIST_COUNT];
    GltfBytes binary_chunk; // of a .glb file
    ByteArray *buffers;     // each is read when it is first needed
    bool is_version_1;      // and then nothing else is read
    bool needs_draco;       // to decompress its geometry
    int64_t work;           // see gltf_spend
    LoadResult result;
} Gltf;

// The file's bytes must outlive it. It is to be closed whatever `result` then says.
void gltf_open(Gltf *gltf, const char *path, const ByteArray *file);
void gltf_close(Gltf *gltf);

static inline bool gltf_is_well(const Gltf *gltf) {
    return gltf->result.status == LOAD_DONE;
}

// These two return false. The second says that the member of this name is wrong.
bool gltf_fail(Gltf *gltf, LoadResult fault);
bool gltf_fail_at(Gltf *gltf, const char *name);
// Counts work that adds nothing to the model, in vertices. Nodes, primitives and targets can share what they name, so a
// small file could otherwise ask for hours of it. False after any fault.
bool gltf_spend(Gltf *gltf, int32_t work);

// Each takes NULL for the object, and gives NULL or `otherwise` for a member that is absent.
const cJSON *gltf_member(const cJSON *object, const char *name);
const cJSON *gltf_extension(const cJSON *object, const char *name);
const char *gltf_text(const cJSON *object, const char *name, const char *otherwise);
float gltf_number(Gltf *gltf, const cJSON *object, const char *name, float otherwise);
// Not below 0.
int32_t gltf_whole_number(Gltf *gltf, const cJSON *object, const char *name, int32_t otherwise);
// Leaves the numbers alone if the member is absent.
void gltf_numbers(Gltf *gltf, const cJSON *object, const char *name, float *numbers, int32_t count);

// The index that a JSON number gives into a list; MODEL_NONE for NULL or after a fault.
int32_t gltf_index(Gltf *gltf, const cJSON *number, GltfList list);
// The item that an object's member names by its index, or NULL.
const cJSON *gltf_follow(Gltf *gltf, const cJSON *object, const char *name, GltfList list);

// The contents of the buffer view that an object names. Empty after a fault, as when it names none.
GltfBytes gltf_view_of(Gltf *gltf, const cJSON *object);
// Writes the file's name that a URI spells, which is no longer than it is, and returns its length.
size_t gltf_unescape(const char *uri, char *name);
bool gltf_uri_holds_data(const char *uri);
// Into an empty array: the data that a URI holds, or else the file's name that it spells, with a NUL after it.
bool gltf_decode_uri(Gltf *gltf, const char *uri, ByteArray *bytes);
