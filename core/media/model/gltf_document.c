#include "core/media/model/gltf_document.h"

#include "core/base/base64.h"
#include <errno.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

#include "core/os/path.h"

static const char *const LIST_NAMES[GLTF_LIST_COUNT] = {"accessors", "buffers", "bufferViews", "images",
                                                        "materials", "meshes",  "nodes",       "samplers",
                                                        "scenes",    "skins",   "textures"};

// Blender marks its lights as required. Like cameras, they are left out of a model in every format.
static const char *const KNOWN_EXTENSIONS[] = {
    "KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit", "KHR_mesh_quantization",           "KHR_texture_transform"};

enum { WORK_LIMIT = 8 * MESH_SIZE_LIMIT };

bool gltf_fail(Gltf *gltf, LoadResult fault) {
    // It may quote the file.
    for (char *at = fault.fault; *at; at++)
        if ((uint8_t)*at < ' ')
            *at = '?';
    if (gltf_is_well(gltf))
        gltf->result = fault;
    return false;
}

bool gltf_fail_at(Gltf *gltf, const char *name) {
    return gltf_fail(gltf, load_refuse("is damaged: one of its \"%s\" is missing or wrong", name));
}

bool gltf_spend(Gltf *gltf, int32_t work) {
    gltf->work += work;
    if (gltf->work > WORK_LIMIT)
        gltf_fail(gltf, load_refuse("has too many morph targets, sets of joints or primitives for its vertices"));
    return gltf_is_well(gltf);
}

const cJSON *gltf_member(const cJSON *object, const char *name) {
    const cJSON *member = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, name) : NULL;
    return cJSON_IsNull(member) ? NULL : member;
}

const cJSON *gltf_extension(const cJSON *object, const char *name) {
    return gltf_member(gltf_member(object, "extensions"), name);
}

const char *gltf_text(const cJSON *object, const char *name, const char *otherwise) {
    const char *text = cJSON_GetStringValue(gltf_member(object, name));
    return text ? text : otherwise;
}

static bool is_float(const cJSON *number) {
    return number && cJSON_IsNumber(number) && fabs(number->valuedouble) <= (double)FLT_MAX;
}

static bool is_whole(const cJSON *number, int32_t limit) {
    return is_float(number) && number->valueint >= 0 && number->valueint < limit &&
           number->valuedouble == number->valueint;
}

float gltf_number(Gltf *gltf, const cJSON *object, const char *name, float otherwise) {
    const cJSON *number = gltf_member(object, name);
    return number && (is_float(number) || gltf_fail_at(gltf, name)) ? (float)number->valuedouble : otherwise;
}

int32_t gltf_whole_number(Gltf *gltf, const cJSON *object, const char *name, int32_t otherwise) {
    const cJSON *number = gltf_member(object, name);
    return number && (is_whole(number, INT32_MAX) || gltf_fail_at(gltf, name)) ? number->valueint : otherwise;
}

void gltf_numbers(Gltf *gltf, const cJSON *object, const char *name, float *numbers, int32_t count) {
    const cJSON *list = gltf_member(object, name), *number = list ? list->child : NULL;
    for (int32_t i = 0; list && i < count && (is_float(number) || gltf_fail_at(gltf, name)); i++, number = number->next)
        numbers[i] = (float)number->valuedouble;
}

int32_t gltf_index(Gltf *gltf, const cJSON *number, GltfList list) {
    if (number && !is_whole(number, gltf->lists[list].count))
        gltf_fail(gltf, load_refuse("is damaged: it names one of its \"%s\" that is not there", LIST_NAMES[list]));
    return number && gltf_is_well(gltf) ? number->valueint : MODEL_NONE;
}

const cJSON *gltf_follow(Gltf *gltf, const cJSON *object, const char *name, GltfList list) {
    int32_t index = gltf_index(gltf, gltf_member(object, name), list);
    return index == MODEL_NONE ? NULL : gltf->lists[list].items[index];
}

// RFC 3986. A percent sign without two hexadecimal digits stays, since some exporters do not escape names.
size_t gltf_unescape(const char *uri, char *name) {
    size_t length = 0;
    for (; *uri; uri++) {
        char digits[3] = "";
        if (uri[0] == '%' && uri[1])
            memcpy(digits, uri + 1, 2);
        bool is_escape = strspn(digits, "0123456789abcdefABCDEF") == 2;
        name[length++] = (char)(is_escape ? strtol(digits, NULL, 16) : *uri);
        uri += is_escape ? 2 : 0;
    }
    name[length] = '\0';
    return length;
}

bool gltf_uri_holds_data(const char *uri) {
    return strncmp(uri, "data:", strlen("data:")) == 0;
}

bool gltf_decode_uri(Gltf *gltf, const char *uri, ByteArray *bytes) {
    if (!ARRAY_RESERVE(bytes, strlen(uri) + 1) || !bytes->items)
        return gltf_fail(gltf, LOAD_LACKS_MEMORY);
    if (!gltf_uri_holds_data(uri)) {
        bytes->count = (int32_t)gltf_unescape(uri, (char *)bytes->items);
        return true;
    }
    const char *mark = strstr(uri, ";base64,");
    const char *text = mark ? mark + strlen(";base64,") : NULL;
    return (text && base64_decode(text, strlen(text), bytes)) || gltf_fail_at(gltf, "uri");
}

static void load_buffer(Gltf *gltf, const char *uri, ByteArray *buffer) {
    ByteArray name = {0};
    if (gltf_uri_holds_data(uri)) {
        gltf_decode_uri(gltf, uri, buffer);
    } else if (gltf_decode_uri(gltf, uri, &name)) {
        char *path = path_find_beside(gltf->path, (const char *)name.items, (size_t)name.count);
        LoadResult result = path ? load_bytes(buffer, path) : LOAD_LACKS_MEMORY;
        if (result.status == LOAD_REFUSED)
            result =
                load_refuse("keeps its geometry in \"%.100s\", which %.100s", (const char *)name.items, result.fault);
        gltf_fail(gltf, result);
        memory_free(path);
    }
    ARRAY_FREE(&name);
}

static GltfBytes buffer_of(Gltf *gltf, const cJSON *view) {
    int32_t index = gltf_index(gltf, gltf_member(view, "buffer"), GLTF_BUFFERS);
    if (index == MODEL_NONE)
        return (GltfBytes){0};
    const char *uri = gltf_text(gltf->lists[GLTF_BUFFERS].items[index], "uri", NULL);
    if (!uri)
        return index == 0 ? gltf->binary_chunk : (GltfBytes){0};
    ByteArray *buffer = &gltf->buffers[index];
    if (!buffer->items)
        load_buffer(gltf, uri, buffer);
    return (GltfBytes){buffer->items, buffer->count};
}

GltfBytes gltf_view_of(Gltf *gltf, const cJSON *object) {
    const cJSON *view = gltf_follow(gltf, object, "bufferView", GLTF_BUFFER_VIEWS);
    GltfBytes buffer = buffer_of(gltf, view);
    int32_t offset = gltf_whole_number(gltf, view, "byteOffset", 0),
            size = gltf_whole_number(gltf, view, "byteLength", 0);
    if (size == 0)
        gltf_fail_at(gltf, "bufferViews");
    if (size > buffer.size - offset)
        gltf_fail(gltf, load_refuse("is damaged or cut short: one of its buffers is too short"));
    return gltf_is_well(gltf) ? (GltfBytes){buffer.bytes + offset, size} : (GltfBytes){0};
}

// A .glb file is a header, and then chunks that each have a length and a tag. Returns the JSON.
static GltfBytes unwrap(Gltf *gltf, GltfBytes file) {
    enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };
    if (file.size < HEADER_SIZE || memcmp(file.bytes, "glTF", 4) != 0)
        return file;
    gltf->is_version_1 = load_little_endian(file.bytes + 4, 4) == 1;
    int64_t end = load_little_endian(file.bytes + 8, 4);
    if (end > file.size)
        gltf_fail(gltf, load_refuse("is cut short"));
    GltfBytes json = {0};
    for (int64_t at = HEADER_SIZE, size; gltf_is_well(gltf) && at + CHUNK_HEADER_SIZE <= end;
         at += CHUNK_HEADER_SIZE + size) {
        size = load_little_endian(file.bytes + at, 4);
        if (size > end - at - CHUNK_HEADER_SIZE)
            break;
        GltfBytes chunk = {file.bytes + at + CHUNK_HEADER_SIZE, (int32_t)size};
        if (memcmp(file.bytes + at + 4, "JSON", 4) == 0)
            json = chunk;
        else if (memcmp(file.bytes + at + 4, "BIN", 4) == 0)
            gltf->binary_chunk = chunk;
    }
    return json;
}

static void check_requirements(Gltf *gltf) {
    const cJSON *asset = gltf_member(gltf->root, "asset"), *extension;
    const char *version = gltf_text(asset, "version", NULL), *least = gltf_text(asset, "minVersion", "2.0");
    const cJSON *number = gltf_member(asset, "version");
    gltf->is_version_1 |= version ? strtol(version, NULL, 10) == 1 : number && number->valueint == 1;
    if (!version)
        gltf_fail(gltf, load_refuse("is not a glTF file: it does not give its version"));
    else if (strtol(version, NULL, 10) != 2)
        gltf_fail(gltf, load_refuse("is glTF %.10s, which cannot be read", version));
    if (strcmp(least, "2.0") != 0)
        gltf_fail(gltf, load_refuse("needs glTF %.10s, and only 2.0 can be read", least));
    const cJSON *required = gltf_member(gltf->root, "extensionsRequired");
    cJSON_ArrayForEach(extension, required) {
        const char *name = cJSON_IsString(extension) ? extension->valuestring : "";
        bool is_known = strcmp(name, "KHR_draco_mesh_compression") == 0;
        gltf->needs_draco |= is_known;
        for (int32_t i = 0; i < COUNT_OF(KNOWN_EXTENSIONS); i++)
            is_known |= strcmp(name, KNOWN_EXTENSIONS[i]) == 0;
        if (!is_known)
            gltf_fail(
                gltf,
                load_refuse("needs the glTF extension %.100s, which is not supported; export it without that", name));
    }
}

// cJSON's arrays are linked lists.
static bool index_lists(Gltf *gltf) {
    for (GltfList list = 0; list < GLTF_LIST_COUNT; list++) {
        const cJSON *items = gltf_member(gltf->root, LIST_NAMES[list]), *item;
        cJSON_ArrayForEach(item, items) {
            if (!ARRAY_PUSH(&gltf->lists[list], item))
                return false;
        }
    }
    gltf->buffers = memory_allocate_items((size_t)gltf->lists[GLTF_BUFFERS].count, sizeof *gltf->buffers);
    return gltf->buffers != NULL;
}

void gltf_open(Gltf *gltf, const char *path, const ByteArray *file) {
    *gltf = (Gltf){.path = path};
    GltfBytes json = unwrap(gltf, (GltfBytes){file->items, file->count});
    errno = 0;
    gltf->root = cJSON_ParseWithLength((const char *)json.bytes, (size_t)json.size);
    if (!gltf->root)
        gltf_fail(gltf, errno == ENOMEM
                            ? LOAD_LACKS_MEMORY
                            : load_refuse("is damaged, cut short or of another kind: its JSON cannot be read"));
    check_requirements(gltf);
    if (!index_lists(gltf))
        gltf_fail(gltf, LOAD_LACKS_MEMORY);
}

void gltf_close(Gltf *gltf) {
    for (int32_t i = 0; gltf->buffers && i < gltf->lists[GLTF_BUFFERS].count; i++)
        ARRAY_FREE(&gltf->buffers[i]);
    memory_free(gltf->buffers);
    for (GltfList list = 0; list < GLTF_LIST_COUNT; list++)
        ARRAY_FREE(&gltf->lists[list]);
    cJSON_Delete(gltf->root);
}
