// Reading the objects that are placed on a map, such as where the player starts.
#include "generated/graphics/levels/map_objects.h"

#include "commands/graphics/levels/map_colliders.h"

// NULL after command_fail.
static const MapObject *find_object(const LoadedMap *map, int32_t i) {
    if (i >= 1 && i <= map->map.objects.count)
        return &map->map.objects.items[i - 1];
    command_fail("i must be between 1 and %d (CountMapObjects), not %d", map->map.objects.count, i);
    return NULL;
}

/*: topic Tile maps */

/*: CountMapObjects(map:map) -> int
    Returns how many objects a map has, on all its object layers, shown or not.
    map: Which one.
    @see MapObjectX, MapObjectName, MapObjectProperty
 */
int32_t do_CountMapObjects(LoadedMap *map) {
    return map->map.objects.count;
}

/*: MapObject{X,Y,Width,Height}(map:map, i) -> float
    Returns an object's top left corner or its size, in pixels. That is so for a tile too, which Tiled places by another
    corner. A point, a polygon or a line has its own origin, and no size.
    map: Which one.
    i: From 1 to CountMapObjects.
    @fails the map has no such object
    @see MapObjectAngle
 */
float do_MapObjectXYWidthHeight(LoadedMap *map, int32_t i, int32_t which) {
    const MapObject *object = find_object(map, i);
    if (!object)
        return 0;
    const MapTileset *set = map_tile(&map->map, object->cell).tileset;
    MapPoint offset = map->map.layers.items[object->layer].offset, share = set ? set->alignment : (MapPoint){0, 0};
    MapTransform corner =
        map_transform_within(map_place_of_object(object), (MapTransform){1, 0, 0, 1, (double)(-share.x * object->width),
                                                                         (double)(-share.y * object->height)});
    return (const float[]){(float)corner.x + offset.x, (float)corner.y + offset.y, object->width,
                           object->height}[which];
}

/*: MapObjectAngle(map:map, i) -> float {radians}
    Returns how far an object is turned clockwise about its top left corner.
    map: Which one.
    i: From 1 to CountMapObjects.
    @fails the map has no such object
 */
float do_MapObjectAngle(LoadedMap *map, int32_t i) {
    const MapObject *object = find_object(map, i);
    return object ? object->degrees * (PI_FLOAT / 180) : 0;
}

/*: MapObject{Name,Class,Layer}(map:map, i) -> string
    Returns an object's name, its class, or its layer's name. One that has no class takes its tile's.
    map: Which one.
    i: From 1 to CountMapObjects.
    @fails the map has no such object
 */
StringView do_MapObjectNameClassLayer(LoadedMap *map, int32_t i, int32_t which) {
    const TileMap *tiles = &map->map;
    const MapObject *object = find_object(map, i);
    if (!object)
        return string_view("");
    return string_view(which == 1 ? map_object_class(tiles, object)
                                  : map_text(tiles, which ? tiles->layers.items[object->layer].name : object->name));
}

/*: MapObjectProperty(map:map, i, name$) -> string
    Returns one of an object's custom properties as text, or its template's or tile's, or else "". A tick gives "true" or
    "false", and a text object has its words as "text".
    map: Which one.
    i: From 1 to CountMapObjects.
    name: In any letter case. A member of a class is named as in "damage.fire".
    @fails the map has no such object
 */
StringView do_MapObjectProperty(LoadedMap *map, int32_t i, StringView name) {
    const MapObject *object = find_object(map, i);
    return string_view(object ? map_object_property(&map->map, object, name.bytes) : "");
}
