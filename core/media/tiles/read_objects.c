// Objects, on layers and as tiles' shapes, and the templates that they may start from.
#include <math.h>
#include <string.h>

#include "core/media/tiles/reader.h"

static void add_point(MapReader *reader, double x, double y) {
    if (!(fabs(x) <= 1e9 && fabs(y) <= 1e9))
        reader_refuse(reader, "has a point that is more than 1000000000 pixels out");
    else if (!ARRAY_PUSH(&reader->map->points, (MapPoint){(float)x, (float)y}))
        reader_lacks_memory(reader);
}

// JSON has a list, and XML a string.
static MapRun read_points(MapReader *reader, const cJSON *outline) {
    int32_t first = reader->map->points.count;
    const char *text = member_string(outline, "points"), *end = text + strlen(text);
    for (double x, y; *text && reader_is_well(reader);) {
        if (reader_take_number(&text, end, &x) && reader_take_number(&text, end, &y))
            add_point(reader, x, y);
        else
            reader_refuse(reader, "has \"%.20s\" among a polygon's points, which must be pairs of numbers", text);
    }
    for (const cJSON *point = cJSON_IsArray(outline) ? outline->child : NULL; point && reader_is_well(reader);
         point = point->next) {
        double x = (double)reader_float(reader, point, "x", 0);
        add_point(reader, x, (double)reader_float(reader, point, "y", 0));
    }
    return (MapRun){first, reader->map->points.count - first};
}

static void read_form(MapReader *reader, const cJSON *node, MapObject *object) {
    static const char *const members[] = {[MAP_ELLIPSE] = "ellipse", [MAP_CAPSULE] = "capsule",   [MAP_POINT] = "point",
                                          [MAP_POLYGON] = "polygon", [MAP_POLYLINE] = "polyline", [MAP_TEXT] = "text"};
    for (MapForm form = MAP_ELLIPSE; form <= MAP_TEXT; form++) {
        const cJSON *member = member_of(node, members[form]);
        if (!member || cJSON_IsFalse(member))
            continue;
        object->form = form;
        if (form == MAP_POLYGON || form == MAP_POLYLINE)
            object->points = read_points(reader, member);
    }
    object->cell = (uint32_t)reader_number(reader, node, "gid", object->cell, 0, UINT32_MAX);
    object->form = object->cell ? MAP_TILE : object->form;
}

// What the node leaves out stays as it is.
static void read_object(MapReader *reader, const cJSON *node, MapObject *object) {
    const char *class_member = member_of(node, "class") ? "class" : "type";
    if (member_of(node, "name"))
        object->name = reader_keep_text(reader, member_string(node, "name"));
    if (*member_string(node, class_member))
        object->class_name = reader_keep_text(reader, member_string(node, class_member));
    object->x = reader_float(reader, node, "x", object->x);
    object->y = reader_float(reader, node, "y", object->y);
    object->width = reader_float(reader, node, "width", object->width);
    object->height = reader_float(reader, node, "height", object->height);
    object->degrees = reader_float(reader, node, "rotation", object->degrees);
    object->opacity = (float)reader_number(reader, node, "opacity", (double)object->opacity, 0, 1);
    object->is_visible = reader_flag(reader, node, "visible", object->is_visible);
    object->template_properties = object->properties;
    object->properties = reader_properties(reader, node);
    read_form(reader, node, object);
    // A text's words are one more of its properties.
    const cJSON *words = member_of(node, "text");
    if (words) {
        MapProperty property = {reader_keep_text(reader, "text"),
                                reader_keep_text(reader, member_string(words, "text"))};
        object->properties.count += ARRAY_PUSH(&reader->map->properties, property) || reader_lacks_memory(reader);
    }
}

// A template numbers its tile for itself, and the map has the same tileset under another first number.
static void renumber_tile(MapReader *reader, const cJSON *tileset, MapObject *object) {
    const char *source = member_string(tileset, "source");
    int64_t first = key_map_get(&reader->tilesets, reader_file_key(reader, source));
    int64_t id = (object->cell & CELL_TILE) + first - reader_int(reader, tileset, "firstgid", 1, 1, (int32_t)CELL_TILE);
    if (!first || id < first || id > CELL_TILE)
        reader_refuse(reader, "has a tile from \"%.80s\", and the map lacks that tileset", source);
    else
        object->cell = (object->cell & ~CELL_TILE) | (uint32_t)id;
}

static void start_from_template(MapReader *reader, const char *name, MapObject *object) {
    uint64_t key = reader_file_key(reader, name);
    int32_t place = key_map_get(&reader->template_places, key);
    if (place) {
        *object = reader->templates.items[place - 1];
        return;
    }
    MapFile file = reader_enter(reader, name, "template");
    read_object(reader, member_of(file.tree, "object"), object);
    if (object->cell)
        renumber_tile(reader, member_of(file.tree, "tileset"), object);
    reader_leave(reader, file);
    if (!ARRAY_PUSH(&reader->templates, *object) ||
        !key_map_set(&reader->template_places, key, reader->templates.count))
        reader_lacks_memory(reader);
}

// Old maps leave out the size of a tile that has not been resized.
static void check_tile(MapReader *reader, MapObject *object) {
    MapTile tile = map_tile(reader->map, object->cell);
    if (!tile.tileset)
        reader_warn(reader, "has an object whose tile, %u, is in none of its tilesets, so it is not drawn",
                    object->cell & CELL_TILE);
    if (object->width == 0)
        object->width = (float)(tile.part.right - tile.part.left);
    if (object->height == 0)
        object->height = (float)(tile.part.bottom - tile.part.top);
}

MapRun read_objects(MapReader *reader, const cJSON *group, MapObjects *objects, int32_t layer) {
    MapRun run = {objects->count, 0};
    FOR_EACH_ITEM (node, group, "objects") {
        MapObject object = {.opacity = 1, .is_visible = true};
        if (*member_string(node, "template"))
            start_from_template(reader, member_string(node, "template"), &object);
        read_object(reader, node, &object);
        object.layer = layer;
        if (object.form == MAP_TILE && layer >= 0)
            check_tile(reader, &object);
        run.count += ARRAY_PUSH(objects, object) || reader_lacks_memory(reader);
    }
    return run;
}
