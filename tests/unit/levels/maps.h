// Small maps for the tests, in the scratch folder.
#pragma once

#include "core/base/memory.h"
#include "tests/unit/screen/fixture.h"
#include "tumble/physics.h"

// tiles.bmp has four tiles of 2 pixels: "rg b#", and then plain red, green and blue.
#define SMALL_TILES                                                                                                    \
    "<tileset firstgid='1' tilewidth='2' tileheight='2'><image source='tiles.bmp' trans='000000'/></tileset>"

// Starts a screen, and saves tiles.bmp and big.bmp, which has 8 white tiles of 16 pixels.
void maps_begin(int32_t width, int32_t height);
const char *save_text(const char *name, const char *text);
// `attributes` are the map's, beyond its orientation.
int32_t load_map(const char *attributes, const char *contents);
