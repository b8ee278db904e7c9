// Loads an input as a map, and then draws it, collides with it, changes it and reads its objects. What follows the first
// form feed is a second file, "other", for a tileset or a template. There is also a picture, "t.bmp".
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands/graphics/session.h"
#include "tests/fuzz/basic/scratch.h"
#include "tumble/graphics.h"
#include "tumble/physics.h"

// Larger maps are fair, but slow to make solid.
enum { SOLID_CELL_LIMIT = 4096 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static ScratchPath save(const char *name, const uint8_t *bytes, size_t size) {
    ScratchPath path = scratch_path(string_view(name));
    FILE *file = fopen(path.text, "wb");
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        abort();
    return path;
}

static void begin(void) {
    if (session_begin(&(SessionOptions){.is_headless = true}))
        abort();
    PhysicsErrorMode(2);
    scratch_clear();
    int canvas = CreateImage(32, 32, 1);
    SaveImage(canvas, scratch_path(string_view("t.bmp")).text, 0);
    SetBuffer(ImageBuffer(canvas, 0));
}

static void exercise(int map) {
    int world = CreatePhysicsWorld2D(8, 0, 10), body = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    DrawTileMap(map, 0, "");
    PhysicsWorldView(world, -20.3f, -7.5f, 0.6f);
    DrawTileMap(map, world, "");
    if ((int64_t)TileMapWidth(map) * TileMapHeight(map) <= SOLID_CELL_LIMIT)
        PhysicsBodyTileMap(body, map, "");
    PhysicsBodyTileMap(body, map, "things");
    SetTile(map, "", 1, 0, GetTile(map, "", 0, 0));
    for (int i = 1; i <= CountMapObjects(map); i++) {
        MapObjectX(map, i);
        MapObjectClass(map, i);
        MapObjectProperty(map, i, "a");
    }
    FreePhysicsWorld(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static bool has_begun;
    if (!has_begun)
        begin();
    has_begun = true;
    const uint8_t *feed = memchr(bytes, '\f', size);
    size_t length = feed ? (size_t)(feed - bytes) : size;
    save("other", bytes + length + (feed != NULL), size - length - (feed != NULL));
    int map = LoadTileMap(save("map", bytes, length).text);
    if (map)
        exercise(map);
    FreeTileMap(map);
    return 0;
}
