// Maps from the Tiled editor: loading, drawing, changing and colliding with them.
#include "generated/graphics/levels/tile_maps.h"

#include <stdio.h>

#include "commands/graphics/display.h"
#include "commands/graphics/levels/map_colliders.h"
#include "commands/graphics/loading.h"
#include "commands/graphics/session.h"
#include "commands/graphics/state.h"
#include "commands/physics/display_versions.h"
#include "core/os/path.h"
#include "core/render/map_painter.h"

enum { FRAMES_A_SECOND = 60 };

/*: kind map struct LoadedMap *
    @noun a tile map
    @from LoadTileMap
 */

static void destroy_map(void *object) {
    LoadedMap *loaded = object;
    map_free_bindings(loaded);
    tile_map_free(&loaded->map);
    memory_free(loaded);
}

static const OwnedKind MAP_KIND = {KIND_MAP, destroy_map};

// 0 after freeing it, if there is no room.
static int32_t keep_map(LoadedMap *loaded) {
    int32_t handle = owned_add(&graphics.display.owned, &MAP_KIND, loaded);
    if (handle)
        loaded->handle = handle;
    return handle;
}

// The first that has the name, or is in a group that has. -1 after command_fail.
static int32_t find_layer(const TileMap *map, StringView name, bool needs_tiles) {
    char known[256] = "";
    for (int32_t i = 0; i < map->layers.count; i++)
        if ((!needs_tiles || map->layers.items[i].kind == MAP_TILE_LAYER) &&
            (!*name.bytes || map_layer_is_within(map, i, name.bytes)))
            return i;
    for (int32_t i = 0; i < map->layers.count; i++)
        if (!needs_tiles || map->layers.items[i].kind == MAP_TILE_LAYER)
            snprintf(known + strlen(known), sizeof known - strlen(known), "%s\"%s\"", *known ? ", " : "",
                     map_text(map, map->layers.items[i].name));
    command_fail("the map has no %slayer \"%.100s\"; it has %s", needs_tiles ? "tile " : "", name.bytes,
                 *known ? known : "none");
    return -1;
}

typedef struct {
    DisplayEdit base;
    int32_t map; // a handle, which may have gone stale
    int32_t layer, column, row;
    uint32_t cell;
} TileEdit;

// The cell has been set before, so its chunk is there, and this needs no memory.
static void exchange_cell(DisplayEdit *base) {
    TileEdit *edit = (TileEdit *)base;
    LoadedMap *loaded = handle_find(edit->map).object;
    if (!loaded)
        return;
    uint32_t old = map_cell(&loaded->map, edit->layer, edit->column, edit->row);
    map_set_cell(&loaded->map, edit->layer, edit->column, edit->row, edit->cell);
    edit->cell = old;
}

// Tells each world that collides with the map, for its snapshots. False without memory.
static bool note_edit(const LoadedMap *loaded, TileEdit undoing) {
    for (int32_t i = 0; i < loaded->bindings.count; i++) {
        PhysicsWorld *world = handle_find(loaded->bindings.items[i].body).object;
        if (world && !display_version_note(&world->display.version, &undoing.base, sizeof undoing))
            return false;
    }
    return true;
}

/*: topic Tile maps */

/*: LoadTileMap(file$) -> map
    Loads an orthogonal map from the Tiled editor, with its tilesets, templates and pictures. Graphics does not free it.
    file: A .tmx or .tmj file.
    @fails the map, or a file that it uses, cannot be read
    @fails it has something that is not supported, which the message names
    @see DrawTileMap, PhysicsBodyTileMap, CountMapObjects, FreeTileMap
 */
int32_t do_LoadTileMap(StringView file) {
    LoadedMap *loaded = memory_allocate(sizeof *loaded);
    if (!loaded)
        return command_fail_memory();
    char *path = path_find(file.bytes, (size_t)file.length);
    LoadResult result = path ? tile_map_load(&loaded->map, path) : LOAD_LACKS_MEMORY;
    memory_free(path);
    if (result.status == LOAD_REFUSED)
        command_fail("\"%s\" %s", file.bytes, result.fault);
    else if (loading_report(file, result))
        return keep_map(loaded);
    destroy_map(loaded);
    return 0;
}

/*: FreeTileMap(map)
    Frees a map. The shapes that were made from it stay on their bodies.
    map: A map. 0, or one that is already freed, is ignored.
 */
void do_FreeTileMap(int32_t map) {
    owned_free(&MAP_KIND, map);
}

/*: DrawTileMap(map:map, world:world=0, layer$="")
    Draws a map's tiles, tile objects and image layers as Tiled shows them, with the map's 0, 0 at the world's.
    Animated tiles move on by a sixtieth of a second at each Flip.
    map: What to draw.
    world: A 2D world, whose view scrolls and zooms it; or 0 for the screen's own pixels.
    layer: A layer or a group, which is drawn even if it is hidden; or "" for the background colour and all that is shown.
    @fails the map has no such layer
    @2d RenderWorld
    @see PhysicsWorldView, PhysicsWorldSmoothImages
 */
void do_DrawTileMap(LoadedMap *map, Ref world, StringView layer) {
    const PhysicsDisplay *display = world.world ? &world.world->display : &(PhysicsDisplay){0};
    const Canvas *canvas = *layer.bytes && find_layer(&map->map, layer, false) < 0 ? NULL : display_canvas();
    MapView view = {(double)display->view_x, (double)display->view_y, (double)physics_display_zoom(display),
                    (int64_t)session_frame() * 1000 / FRAMES_A_SECOND, !display->has_sharp_images};
    if (canvas)
        map_paint(canvas, &map->map, view, layer.bytes);
}

/*: PhysicsBodyTileMap(body:body, map:map, layer$="")
    Makes a map solid. A tile has the shapes that Tiled's collision editor gave it, or else fills its cell, and
    neighbours are merged. Each shape is named after its object's or tile's class, and the properties one_way and sensor
    set those.
    body: The body that gets the shapes, usually a static one at 0, 0. The map's 0, 0 lies on it.
    map: Which one. SetTile changes the shapes too.
    layer: A tile layer, an object layer or a group, shown or not; or "" for all the tile layers.
    @fails the map has no such layer
    @fails a polygon crosses itself
    @changes
    @2d PhysicsBodyMesh
    @see PhysicsBodyFriction, PhysicsShapeName, PhysicsShapeOneWay
 */
void do_PhysicsBodyTileMap(Ref body, LoadedMap *map, StringView layer) {
    if (!*layer.bytes || find_layer(&map->map, layer, false) >= 0)
        map_bind(map, body, layer.bytes);
}

/*: GetTile(map:map, layer$, column, row) -> int
    Returns the tile in a cell, as Tiled's global id without its flip bits. It is 0 for none, and outside the map.
    map: Which one.
    layer: A tile layer, or "" for the first.
    column, row: From 0, 0 at the top left. An infinite map's may be negative.
    @fails the map has no such tile layer
    @see SetTile, TileMapCellWidth
 */
int32_t do_GetTile(LoadedMap *map, StringView layer, int32_t column, int32_t row) {
    int32_t index = find_layer(&map->map, layer, true);
    return index < 0 ? 0 : (int32_t)(map_cell(&map->map, index, column, row) & CELL_TILE);
}

/*: SetTile(map:map, layer$, column, row, tile)
    Changes a cell, and the shapes that PhysicsBodyTileMap made from it.
    map: Which one.
    layer: A tile layer, or "" for the first.
    column, row: From 0, 0 at the top left. An infinite map grows to hold them.
    tile: [0..268435455] As GetTile gives it, or 0 for none. It is not flipped.
    @fails the map has no such tile layer, cell or tile
 */
void do_SetTile(LoadedMap *map, StringView layer, int32_t column, int32_t row, int32_t tile) {
    TileMap *tiles = &map->map;
    int32_t index = find_layer(tiles, layer, true);
    if (index < 0)
        return;
    if (tile && !map_tile(tiles, (uint32_t)tile).tileset)
        command_fail("tile must be in one of the map's tilesets, or 0, not %d; the first tileset's start at 1", tile);
    else if (!tiles->is_infinite && !pixel_rect_contains(tiles->extent, column, row))
        command_fail("column, row must be between 0, 0 and %d, %d for this map, not %d, %d", tiles->extent.right - 1,
                     tiles->extent.bottom - 1, column, row);
    else if (!map_can_hold(tiles, index, column, row))
        command_fail("a map covers at most %d cells, none more than %d out, so it cannot grow to %d, %d",
                     MAP_AREA_LIMIT, MAP_REACH_LIMIT, column, row);
    if (command_has_failed())
        return;
    uint32_t old = map_cell(tiles, index, column, row);
    if (!note_edit(map, (TileEdit){{exchange_cell}, map->handle, index, column, row, old}) ||
        !map_set_cell(tiles, index, column, row, (uint32_t)tile)) {
        command_fail_memory();
        return;
    }
    int32_t chunk = map_find_chunk(tiles, index, map_chunk_of(column), map_chunk_of(row));
    if (chunk >= 0 && !map_follow_chunk(map, chunk))
        map_set_cell(tiles, index, column, row, old);
}

/*: TileMap{Width,Height,Left,Top}(map:map) -> int
    Returns how many columns or rows a map has, or its first column or row. The last two are 0 unless the map is
    infinite, and such a map reaches as far as its tiles do.
    map: Which one.
    @see TileMapCellWidth
 */
int32_t do_TileMapWidthHeightLeftTop(LoadedMap *map, int32_t which) {
    PixelRect extent = map->map.extent;
    return (const int32_t[]){extent.right - extent.left, extent.bottom - extent.top, extent.left, extent.top}[which];
}

/*: TileMapCell{Width,Height}(map:map) -> int
    Returns the size of a map's cells, in pixels.
    map: Which one.
 */
int32_t do_TileMapCellWidthHeight(LoadedMap *map, int32_t which) {
    return which ? map->map.tile_height : map->map.tile_width;
}

/*: TileMapProperty(map:map, name$) -> string
    Returns one of the map's own custom properties as text, or "" if it has none of that name.
    map: Which one.
    name: In any letter case.
    @see MapObjectProperty
 */
StringView do_TileMapProperty(LoadedMap *map, StringView name) {
    return string_view(map_property(&map->map, map->map.own_properties, name.bytes));
}
