// Files, pictures and values, in either of Tiled's formats.
#include "core/media/tiles/reader.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/encoding.h"
#include "core/media/picture.h"
#include "core/media/tiles/xml_tree.h"
#include "core/os/file.h"
#include "core/os/path.h"

enum { CLASS_DEPTH_LIMIT = 8, PROPERTY_NAME_SIZE = 256 };

static const double LENGTH_LIMIT = 1e9;

__attribute__((format(printf, 2, 0))) static void describe(MapReader *reader, const char *format, va_list arguments) {
    char *fault = reader->result.fault;
    int start = reader->inner_file
                    ? snprintf(fault, sizeof reader->result.fault, "uses \"%.80s\", which ", reader->inner_file)
                    : 0;
    vsnprintf(fault + start, sizeof reader->result.fault - (size_t)start, format, arguments);
    // The words may quote the file.
    for (; *fault; fault++)
        *fault = (uint8_t)*fault < ' ' ? ' ' : *fault;
}

bool reader_refuse(MapReader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (reader_is_well(reader)) {
        describe(reader, format, arguments);
        reader->result.status = LOAD_REFUSED;
    }
    va_end(arguments);
    return false;
}

void reader_warn(MapReader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (reader_is_well(reader) && !*reader->result.fault)
        describe(reader, format, arguments);
    va_end(arguments);
}

bool reader_lacks_memory(MapReader *reader) {
    if (reader_is_well(reader))
        reader->result = LOAD_LACKS_MEMORY;
    return false;
}

const cJSON *member_of(const cJSON *node, const char *name) {
    const cJSON *member = cJSON_IsObject(node) ? cJSON_GetObjectItemCaseSensitive(node, name) : NULL;
    return cJSON_IsNull(member) ? NULL : member;
}

const char *member_string(const cJSON *node, const char *name) {
    const char *text = cJSON_GetStringValue(member_of(node, name));
    return text ? text : "";
}

const cJSON *reader_first(MapReader *reader, const cJSON *node, const char *name) {
    const cJSON *list = member_of(node, name);
    if (list && !cJSON_IsArray(list))
        reader_refuse(reader, "has \"%s\" in a form from before Tiled 1.2, or is damaged; save it again in Tiled",
                      name);
    return list && cJSON_IsArray(list) ? list->child : NULL;
}

// cJSON's numbers do not depend on the locale, as strtod's do.
bool reader_take_number(const char **text, const char *end, double *number) {
    const char *start = *text + strspn(*text, " \t\r\n"), *after = start;
    cJSON *item = *start == '-' || (*start >= '0' && *start <= '9')
                      ? cJSON_ParseWithLengthOpts(start, (size_t)(end - start < 64 ? end - start : 64), &after, false)
                      : NULL;
    *number = item ? item->valuedouble : 0;
    if (item)
        *text = after + strspn(after, " \t\r\n");
    *text += item && **text == ',';
    cJSON_Delete(item);
    return item != NULL;
}

double reader_number(MapReader *reader, const cJSON *node, const char *name, double fallback, double low, double high) {
    const cJSON *member = member_of(node, name);
    const char *text = cJSON_GetStringValue(member);
    double number = !member ? fallback : cJSON_IsBool(member) ? cJSON_IsTrue(member) : member->valuedouble;
    if (text ? !reader_take_number(&text, text + strlen(text), &number) || *text
             : member && !cJSON_IsNumber(member) && !cJSON_IsBool(member))
        reader_refuse(reader, "has \"%.40s\" for %s, which must be a number", member_string(node, name), name);
    else if (!(number >= low && number <= high) && !member)
        reader_refuse(reader, "lacks a %s", name);
    else if (!(number >= low && number <= high))
        reader_refuse(reader, "has %.10g for %s, which must be between %.10g and %.10g", number, name, low, high);
    return reader_is_well(reader) ? number : fallback < low ? low : fallback;
}

int32_t reader_int(MapReader *reader, const cJSON *node, const char *name, int32_t fallback, int32_t low,
                   int32_t high) {
    return (int32_t)reader_number(reader, node, name, fallback, low, high);
}

float reader_float(MapReader *reader, const cJSON *node, const char *name, float fallback) {
    return (float)reader_number(reader, node, name, (double)fallback, -LENGTH_LIMIT, LENGTH_LIMIT);
}

bool reader_flag(MapReader *reader, const cJSON *node, const char *name, bool fallback) {
    return reader_number(reader, node, name, fallback, 0, 1) != 0;
}

Pixel reader_color(MapReader *reader, const cJSON *node, const char *name, Pixel fallback) {
    const char *text = member_string(node, name), *digits = text + (*text == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (!digits[length] && (length == 6 || length == 8))
        return (Pixel)strtoul(digits, NULL, 16) | (length == 6 ? PIXEL_OPAQUE : 0);
    if (*text)
        reader_refuse(reader, "has \"%.40s\" for %s, which must be a colour such as #ff00ff", text, name);
    return fallback;
}

MapText reader_keep_text(MapReader *reader, const char *text) {
    TileMap *map = reader->map;
    int32_t start = map->text.count ? map->text.count : 1;
    size_t size = strlen(text) + 1;
    if (size == 1 || !(ARRAY_RESIZE(&map->text, start + (int64_t)size) || reader_lacks_memory(reader)))
        return 0;
    memcpy(map->text.items + start, text, size);
    return start;
}

static void add_properties(MapReader *reader, const cJSON *list, const char *prefix, int32_t depth);

// A class's members are named after it: "damage.fire".
static void add_property(MapReader *reader, const char *prefix, const char *name, const cJSON *value, int32_t depth) {
    char full[PROPERTY_NAME_SIZE], number[64] = "";
    snprintf(full, sizeof full, "%s%s%s", prefix, *prefix ? "." : "", name);
    if (cJSON_IsObject(value) || cJSON_IsArray(value)) {
        add_properties(reader, value, full, depth + 1);
        return;
    }
    if (value && !cJSON_IsString(value))
        cJSON_PrintPreallocated((cJSON *)value, number, sizeof number, false);
    MapProperty property = {reader_keep_text(reader, full),
                            reader_keep_text(reader, cJSON_IsString(value) ? cJSON_GetStringValue(value) : number)};
    if (!ARRAY_PUSH(&reader->map->properties, property))
        reader_lacks_memory(reader);
    if (reader->map->text.count > 2 * MAP_FILE_LIMIT)
        reader_refuse(reader, "has more than %d MiB of names and values", 2 * MAP_FILE_LIMIT >> 20);
}

// Either a list of names and values, or an object whose members they are.
static void add_properties(MapReader *reader, const cJSON *list, const char *prefix, int32_t depth) {
    if (depth > CLASS_DEPTH_LIMIT)
        reader_refuse(reader, "has properties nested more than %d deep", CLASS_DEPTH_LIMIT);
    for (const cJSON *item = list ? list->child : NULL; item && reader_is_well(reader); item = item->next) {
        const cJSON *members = member_of(item, "properties");
        if (cJSON_IsObject(list))
            add_property(reader, prefix, item->string, item, depth);
        else
            add_property(reader, prefix, member_string(item, "name"), members ? members : member_of(item, "value"),
                         depth);
    }
}

MapRun reader_properties(MapReader *reader, const cJSON *node) {
    int32_t first = reader->map->properties.count;
    add_properties(reader, member_of(node, "properties"), "", 0);
    return (MapRun){first, reader->map->properties.count - first};
}

static char *find_file(MapReader *reader, const char *name) {
    char *path = path_find_beside(reader->path, name, strlen(name));
    if (!path)
        reader_lacks_memory(reader);
    return path;
}

uint64_t reader_file_key(MapReader *reader, const char *name) {
    char *path = find_file(reader, name);
    FileIdentity identity = path ? file_status(path).identity : (FileIdentity){0};
    memory_free(path);
    return identity.number ^ identity.volume << 40 ^ identity.volume >> 24;
}

static void take_result(MapReader *reader, const char *name, LoadResult result) {
    if (result.status == LOAD_NO_MEMORY)
        reader_lacks_memory(reader);
    else if (*result.fault && name && result.status == LOAD_DONE)
        reader_warn(reader, "uses \"%.80s\", which %s", name, result.fault);
    else if (*result.fault && name)
        reader_refuse(reader, "uses \"%.80s\", which %s", name, result.fault);
    else if (*result.fault)
        reader_refuse(reader, "%s", result.fault);
}

// `clear` is the colour that is not drawn, or 0.
static int32_t load_picture(MapReader *reader, const char *name, Pixel clear) {
    TileMap *map = reader->map;
    PixelBuffer picture = {0};
    char *path = ARRAY_RESERVE(&map->pictures, map->pictures.count + 1) ? find_file(reader, name) : NULL;
    take_result(reader, name, path ? picture_load(&picture, path, NULL) : LOAD_LACKS_MEMORY);
    memory_free(path);
    if (!picture.pixels)
        return -1;
    ARRAY_PUSH_RESERVED(&map->pictures, picture);
    size_t count = (size_t)picture.width * (size_t)picture.height;
    if ((reader->pixel_count += (int64_t)count) > MAP_PIXEL_LIMIT)
        reader_refuse(reader, "has pictures of more than %d pixels in all", MAP_PIXEL_LIMIT);
    for (size_t i = 0; clear && i < count; i++)
        picture.pixels[i] = picture.pixels[i] == clear ? 0 : picture.pixels[i];
    return map->pictures.count - 1;
}

int32_t reader_picture(MapReader *reader, const cJSON *node) {
    const cJSON *element = member_of(node, "image");
    const char *name = cJSON_IsObject(element) ? member_string(element, "source") : member_string(node, "image");
    Pixel clear = reader_color(reader, element, "trans", reader_color(reader, node, "transparentcolor", 0));
    if (member_of(element, "data") || strncmp(name, "data:", strlen("data:")) == 0)
        reader_refuse(reader, "has an embedded image, which is not supported; keep it as a file");
    if (!*name || !reader_is_well(reader))
        return -1;
    WideKey key = {reader_file_key(reader, name), clear};
    int32_t picture = key_map_get_wide(&reader->pictures, key) - 1;
    if (picture < 0 && (picture = load_picture(reader, name, clear)) >= 0 &&
        !key_map_set_wide(&reader->pictures, key, picture + 1))
        reader_lacks_memory(reader);
    return picture;
}

// cJSON would take 80 bytes for each of a layer's millions of cells. In quotes, they are read as CSV is.
static void quote_cell_lists(char *text) {
    for (char *at = text; (at = strstr(at, "\"data\""));) {
        at += strlen("\"data\"");
        at += strspn(at, ": \t\r\n");
        size_t length = *at == '[' ? strspn(at + 1, "0123456789, \t\r\n") : 0;
        if (length > 0 && at[1 + length] == ']' && strspn(at + 1, " \t\r\n") < length)
            at[0] = at[1 + length] = '"';
    }
}

static LoadResult parse_json(char *text, size_t length, cJSON **tree) {
    const char *end = text;
    quote_cell_lists(text);
    errno = 0;
    if ((*tree = cJSON_ParseWithLengthOpts(text, length + 1, &end, true)))
        return LOADED;
    if (errno == ENOMEM)
        return LOAD_LACKS_MEMORY;
    int32_t line = 1;
    for (const char *at = text; at < end; at++)
        line += *at == '\n';
    return load_refuse("is damaged or cut short at line %d", line);
}

static LoadResult parse(const ByteArray *bytes, cJSON **tree) {
    size_t length = 0;
    char *decoded = encoding_read_text_file((const char *)bytes->items, (size_t)bytes->count, &length);
    char *text = decoded ? encoding_to_utf8(decoded, length, &length) : NULL;
    memory_free(decoded);
    if (!text)
        return LOAD_LACKS_MEMORY;
    const char *start = text + strspn(text, " \t\r\n");
    LoadResult result = *start == '<'   ? xml_tree_read(start, (int32_t)(length - (size_t)(start - text)), tree)
                        : *start == '{' ? parse_json(text, length, tree)
                                        : load_refuse("is neither XML nor JSON; save it from Tiled as .tmx or .tmj");
    memory_free(text);
    return result;
}

MapFile reader_enter(MapReader *reader, const char *name, const char *type) {
    MapFile file = {.path = name ? find_file(reader, name) : NULL,
                    .outer_path = reader->path,
                    .outer_inner_file = reader->inner_file};
    if (!reader_is_well(reader))
        return file;
    ByteArray bytes = {0};
    int32_t size = 0;
    reader->path = name ? file.path : reader->path;
    reader->inner_file = name;
    take_result(reader, NULL, load_check_file(reader->path, &size));
    if ((reader->byte_count += size) > MAP_FILE_LIMIT)
        reader_refuse(reader, "brings the map's files to more than %d MiB; choose a compressed layer format in Tiled",
                      MAP_FILE_LIMIT >> 20);
    if (reader_is_well(reader))
        take_result(reader, NULL, load_bytes(&bytes, reader->path));
    if (reader_is_well(reader))
        take_result(reader, NULL, parse(&bytes, &file.tree));
    ARRAY_FREE(&bytes);
    const char *held = member_string(file.tree, "type");
    if (*held && strcmp(held, type) != 0)
        reader_refuse(reader, "holds a \"%.40s\", not a %s from Tiled", held, type);
    if (!reader_is_well(reader)) {
        cJSON_Delete(file.tree);
        file.tree = NULL;
    }
    return file;
}

void reader_leave(MapReader *reader, MapFile file) {
    cJSON_Delete(file.tree);
    memory_free(file.path);
    reader->path = file.outer_path;
    reader->inner_file = file.outer_inner_file;
}
