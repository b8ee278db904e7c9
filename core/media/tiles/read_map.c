// The map itself, and its layers.
#include <stdlib.h>
#include <string.h>

#include "core/base/scalar.h"
#include "core/media/tiles/reader.h"

enum { GROUP_DEPTH_LIMIT = 32 };

static Pixel multiply_colors(Pixel a, Pixel b) {
    Pixel product = 0;
    for (int32_t shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

typedef struct {
    float y;
    int32_t object;
} ObjectDepth;

static int compare_depths(const void *first, const void *second) {
    const ObjectDepth *a = first, *b = second;
    return a->y != b->y ? (a->y < b->y ? -1 : 1) : a->object - b->object;
}

static void order_objects(MapReader *reader, MapRun run, bool is_by_depth) {
    TileMap *map = reader->map;
    ObjectDepth *depths = memory_allocate_items((size_t)run.count, sizeof *depths);
    if (depths && ARRAY_RESIZE(&map->drawing_order, map->objects.count)) {
        for (int32_t i = 0; i < run.count; i++)
            depths[i] = (ObjectDepth){is_by_depth ? map->objects.items[run.first + i].y : 0, run.first + i};
        qsort(depths, (size_t)run.count, sizeof *depths, compare_depths);
        for (int32_t i = 0; i < run.count; i++)
            map->drawing_order.items[run.first + i] = depths[i].object;
    } else {
        reader_lacks_memory(reader);
    }
    memory_free(depths);
}

static MapLayerKind kind_of(MapReader *reader, const cJSON *node) {
    static const char *const types[] = {[MAP_TILE_LAYER] = "tilelayer",
                                        [MAP_OBJECT_LAYER] = "objectgroup",
                                        [MAP_IMAGE_LAYER] = "imagelayer",
                                        [MAP_GROUP] = "group"};
    const char *mode = member_string(node, "mode");
    if (*mode && strcmp(mode, "normal") != 0)
        reader_refuse(reader, "has the blend mode \"%.40s\" on layer \"%.60s\", and only \"normal\" is supported", mode,
                      member_string(node, "name"));
    for (MapLayerKind kind = 0; kind <= MAP_GROUP; kind++)
        if (strcmp(member_string(node, "type"), types[kind]) == 0)
            return kind;
    reader_refuse(reader, "has a layer of the type \"%.40s\", which is not supported", member_string(node, "type"));
    return MAP_GROUP;
}

static MapLayer read_layer(MapReader *reader, const cJSON *node, int32_t group) {
    MapLayer layer =
        group < 0 ? (MapLayer){.tint = PIXEL_OPAQUE | PIXEL_RGB, .parallax = {1, 1}} : reader->map->layers.items[group];
    Pixel opacity = (Pixel)(reader_number(reader, node, "opacity", 1, 0, 1) * 255 + 0.5) << 24 | PIXEL_RGB;
    layer.kind = kind_of(reader, node);
    layer.group = group;
    layer.name = reader_keep_text(reader, member_string(node, "name"));
    layer.is_visible = reader_flag(reader, node, "visible", true);
    layer.tint =
        multiply_colors(multiply_colors(layer.tint, opacity), reader_color(reader, node, "tintcolor", UINT32_MAX));
    // Old maps place a picture by its x and y.
    bool is_picture = layer.kind == MAP_IMAGE_LAYER;
    layer.offset.x += reader_float(reader, node, "offsetx", is_picture ? reader_float(reader, node, "x", 0) : 0);
    layer.offset.y += reader_float(reader, node, "offsety", is_picture ? reader_float(reader, node, "y", 0) : 0);
    layer.parallax.x = clamp_float(layer.parallax.x * reader_float(reader, node, "parallaxx", 1), -1e9f, 1e9f);
    layer.parallax.y = clamp_float(layer.parallax.y * reader_float(reader, node, "parallaxy", 1), -1e9f, 1e9f);
    layer.repeats_x = reader_flag(reader, node, "repeatx", false);
    layer.repeats_y = reader_flag(reader, node, "repeaty", false);
    layer.picture = is_picture ? reader_picture(reader, node) : -1;
    layer.properties = reader_properties(reader, node);
    return layer;
}

static void read_layers(MapReader *reader, const cJSON *parent, int32_t group, int32_t depth) {
    TileMap *map = reader->map;
    FOR_EACH_ITEM (node, parent, "layers") {
        int32_t index = map->layers.count;
        MapLayer layer = read_layer(reader, node, group);
        if (layer.kind == MAP_OBJECT_LAYER) {
            layer.objects = read_objects(reader, node, &map->objects, index);
            order_objects(reader, layer.objects, strcmp(member_string(node, "draworder"), "index") != 0);
        }
        if (index == MAP_LAYER_LIMIT || depth > GROUP_DEPTH_LIMIT)
            reader_refuse(reader, "has more than %d layers, or groups nested more than %d deep", MAP_LAYER_LIMIT,
                          GROUP_DEPTH_LIMIT);
        else if (!ARRAY_PUSH(&map->layers, layer))
            reader_lacks_memory(reader);
        else if (layer.kind == MAP_TILE_LAYER)
            read_cells(reader, node, index);
        else if (layer.kind == MAP_GROUP)
            read_layers(reader, node, index, depth + 1);
    }
}

static void warn_of_text(MapReader *reader) {
    const TileMap *map = reader->map;
    for (int32_t i = 0; i < map->objects.count && reader_is_well(reader); i++) {
        const MapObject *object = &map->objects.items[i];
        if (object->form == MAP_TEXT && object->is_visible && map_layer_is_shown(map, object->layer, ""))
            reader_warn(reader, "has text objects, which DrawTileMap does not draw; hide them in Tiled, and draw their "
                                "\"text\" property with Text");
    }
}

static void read_map(MapReader *reader, const cJSON *node) {
    TileMap *map = reader->map;
    const char *orientation = member_string(node, "orientation"), *order = member_string(node, "renderorder");
    if (!*orientation)
        reader_refuse(reader, "is not a map from Tiled, for it has no orientation");
    if (strcmp(orientation, "orthogonal") != 0)
        reader_refuse(reader, "is %.40s, and only orthogonal maps are supported", orientation);
    map->tile_width = reader_int(reader, node, "tilewidth", 0, 1, PIXELS_SIDE_LIMIT);
    map->tile_height = reader_int(reader, node, "tileheight", 0, 1, PIXELS_SIDE_LIMIT);
    map->is_infinite = reader_flag(reader, node, "infinite", false);
    if (!map->is_infinite) {
        map->extent.right = reader_int(reader, node, "width", -1, 0, MAP_REACH_LIMIT);
        map->extent.bottom = reader_int(reader, node, "height", -1, 0, MAP_REACH_LIMIT);
    }
    if ((int64_t)map->extent.right * map->extent.bottom > MAP_AREA_LIMIT)
        reader_refuse(reader, "is %d by %d, and a map covers at most %d cells", map->extent.right, map->extent.bottom,
                      MAP_AREA_LIMIT);
    map->draws_leftward = strstr(order, "left") != NULL;
    map->draws_upward = strstr(order, "up") != NULL;
    map->background = reader_color(reader, node, "backgroundcolor", 0);
    map->parallax_origin.x = reader_float(reader, node, "parallaxoriginx", 0);
    map->parallax_origin.y = reader_float(reader, node, "parallaxoriginy", 0);
    map->own_properties = reader_properties(reader, node);
    read_tilesets(reader, node);
    read_layers(reader, node, -1, 0);
    warn_of_text(reader);
}

LoadResult tile_map_load(TileMap *map, const char *path) {
    MapReader reader = {.map = map, .path = path};
    MapFile file = reader_enter(&reader, NULL, "map");
    if (file.tree)
        read_map(&reader, file.tree);
    reader_leave(&reader, file);
    key_map_free(&reader.pictures);
    key_map_free(&reader.template_places);
    key_map_free(&reader.tilesets);
    ARRAY_FREE(&reader.templates);
    return reader.result;
}
