// What a tile map costs at two sizes, in processor time. It is rock with caves and slopes, from the example's tileset,
// which must lie beside the file that is named.
#include <stdio.h>
#include <time.h>

#include "tumble/graphics.h"
#include "tumble/physics.h"

enum { CHANGES = 20000, FRAMES = 50, ROCK = 1, SLOPE = 3 };

static int tile_at(int column, int row) {
    int place = (column + row / 5 * 7) % 23;
    return row % 5 > 2 || place > 14 ? ROCK : place == 14 && row % 5 == 2 ? SLOPE : 0;
}

static int write_map(const char *path, int side) {
    FILE *file = fopen(path, "w");
    if (!file)
        return 0;
    fprintf(file,
            "<map orientation='orthogonal' width='%d' height='%d' tilewidth='16' tileheight='16'><tileset firstgid='1' "
            "source='tiles.tsx'/><layer width='%d' height='%d'><data encoding='csv'>",
            side, side, side, side);
    for (int i = 0; i < side * side; i++)
        fprintf(file, "%d,", tile_at(i % side, i / side));
    fputs("</data></layer></map>", file);
    return fclose(file) == 0;
}

static double milliseconds_since(clock_t *start) {
    clock_t before = *start;
    return 1000.0 * (double)((*start = clock()) - before) / CLOCKS_PER_SEC;
}

static void measure(const char *path, int side) {
    int world = CreatePhysicsWorld2D(16, 0, 10), ground = CreatePhysicsBody2D(world, 0, 0, PHYSICS_STATIC);
    clock_t start = clock();
    int map = LoadTileMap(path);
    printf("%4d by %-4d %8.1f ms", side, side, milliseconds_since(&start));
    PhysicsBodyTileMap(ground, map, "");
    printf(" %8.1f ms", milliseconds_since(&start));
    // Each cell is changed and then put back, so that both maps stay as rough as they were.
    for (int i = 0; i < CHANGES / 2; i++) {
        int column = i * 7919 % side, row = i * 613 / 7 % side;
        SetTile(map, "", column, row, !tile_at(column, row));
        SetTile(map, "", column, row, tile_at(column, row));
    }
    printf(" %8.1f us", 1000 * milliseconds_since(&start) / CHANGES);
    for (int frame = 0; frame < FRAMES; frame++) {
        PhysicsWorldView(world, 0.3f + (float)frame, 0.3f, 1);
        DrawTileMap(map, world, "");
    }
    printf(" %8.1f ms\n", milliseconds_since(&start) / FRAMES);
    FreeTileMap(map);
    FreePhysicsWorld(world);
}

int main(int argc, char **argv) {
    PhysicsErrorMode(0);
    SetBuffer(ImageBuffer(CreateImage(1280, 720, 1), 0));
    puts("Map                 Load  Make solid     SetTile  Draw 1280 by 720");
    for (int side = 100; side <= 1000; side *= 10) {
        if (argc != 2 || !write_map(argv[1], side))
            return 1;
        measure(argv[1], side);
    }
    return 0;
}
