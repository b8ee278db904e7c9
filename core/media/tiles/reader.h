// What the parts of the map's reader share. The first fault is kept, and from then on everything gives harmless values,
// so the parts need look for one only in their loops.
#pragma once

#include <cjson/cJSON.h>

#include "core/media/tiles/tile_map.h"

typedef struct {
    TileMap *map;
    const char *path;       // of the file in hand, beside which the files that it names are
    const char *inner_file; // its name if it is not the map's own, or else NULL
    LoadResult result;
    int64_t byte_count, pixel_count, cell_count;
    KeyMap pictures, template_places, tilesets; // by file: an index plus 1
    MapObjects templates;
} MapReader;

#define FOR_EACH_ITEM(item, node, name)                                                                                \
    for (const cJSON *(item) = reader_first(reader, node, name); (item) && reader_is_well(reader);                     \
         (item) = (item)->next)

static inline bool reader_is_well(const MapReader *reader) {
    return reader->result.status == LOAD_DONE;
}

// The words follow the map's name. Both return false.
__attribute__((format(printf, 2, 3))) bool reader_refuse(MapReader *reader, const char *format, ...);
bool reader_lacks_memory(MapReader *reader);
// Of something that is left out of a map which loads all the same.
__attribute__((format(printf, 2, 3))) void reader_warn(MapReader *reader, const char *format, ...);

// `node` may be NULL, or no object. A member that is absent gives NULL, "" or the fallback.
const cJSON *member_of(const cJSON *node, const char *name);
const char *member_string(const cJSON *node, const char *name);
const cJSON *reader_first(MapReader *reader, const cJSON *node, const char *name);
double reader_number(MapReader *reader, const cJSON *node, const char *name, double fallback, double low, double high);
int32_t reader_int(MapReader *reader, const cJSON *node, const char *name, int32_t fallback, int32_t low, int32_t high);
// A length, or another number of that size.
float reader_float(MapReader *reader, const cJSON *node, const char *name, float fallback);
bool reader_flag(MapReader *reader, const cJSON *node, const char *name, bool fallback);
Pixel reader_color(MapReader *reader, const cJSON *node, const char *name, Pixel fallback);
// Passes a number in a string, and any spaces and one comma after it.
bool reader_take_number(const char **text, const char *end, double *number);

MapText reader_keep_text(MapReader *reader, const char *text);
MapRun reader_properties(MapReader *reader, const cJSON *node);
// The node's image, as an index; or -1 if it has none.
int32_t reader_picture(MapReader *reader, const cJSON *node);

// A file that is being read, and what to go back to.
typedef struct {
    cJSON *tree; // NULL after a fault
    char *path;
    const char *outer_path, *outer_inner_file;
} MapFile;

// The same for every name that leads to one file, beside the one in hand.
uint64_t reader_file_key(MapReader *reader, const char *name);
// `name` is NULL for the map itself. `type` is what the file must hold.
MapFile reader_enter(MapReader *reader, const char *name, const char *type);
void reader_leave(MapReader *reader, MapFile file);

// read_tilesets.c, read_objects.c and read_cells.c.
void read_tilesets(MapReader *reader, const cJSON *map);
MapRun read_objects(MapReader *reader, const cJSON *group, MapObjects *objects, int32_t layer);
void read_cells(MapReader *reader, const cJSON *node, int32_t layer);
