#include "tests/unit/levels/maps.h"

void maps_begin(int32_t width, int32_t height) {
    screen_test_graphics(width, height);
    SaveImage(image_from_rows("rgrrggbb b#rrggbb"), scratch_path("tiles.bmp"), 0);
    int32_t big = CreateImage(128, 16, 1);
    SetBuffer(ImageBuffer(big, 0));
    Rect(0, 0, 128, 16, true);
    SaveImage(big, scratch_path("big.bmp"), 0);
    FreeImage(big);
}

const char *save_text(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}

int32_t load_map(const char *attributes, const char *contents) {
    return LoadTileMap(
        save_text("map.tmx", test_format("<map orientation='orthogonal' %s>%s</map>", attributes, contents)));
}
