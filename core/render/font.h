// Fonts, and single lines of text in them. Text is UTF-8; a byte that is not part of a valid sequence is read as
// Windows-1252. Glyphs are drawn once and kept.
#pragma once

#include "core/base/value.h"
#include "core/media/load.h"
#include "core/os/fonts.h"
#include "core/render/canvas.h"

typedef struct Font Font;

enum { FONT_DEFAULT_WIDTH = 8, FONT_DEFAULT_HEIGHT = 13 };

typedef struct {
    int32_t height; // of a line, in pixels
    bool is_bold, is_italic, is_underlined;
} FontStyle;

// A DejaVu face, such as "DejaVuSans-Bold": in the folder that TUMBLE_FONTS names, or else among the system's.
bool font_find_file(InstalledFonts *installed, const char *postscript_name, char path[PATH_CAPACITY]);

// Each gives NULL if the font cannot be read or there is no memory.
LoadResult font_open_file(Font **font, const char *path, FontStyle style);
// The DejaVu face that is nearest to a family such as "Arial" or "Courier New", narrowed to take about the same room.
Font *font_open_family(InstalledFonts *installed, const char *family, FontStyle style);
// Monospaced, with Blitz3D's cell of 8 by 13 pixels.
Font *font_open_default(InstalledFonts *installed);
void font_free(Font *font);

int32_t font_height(const Font *font);
int32_t font_widest_advance(Font *font);
int32_t font_text_width(Font *font, StringView text);
// x, y is the top left. The colour's alpha blends.
void font_draw(Font *font, const Canvas *canvas, int64_t x, int64_t y, StringView text, Pixel color);
