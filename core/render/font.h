// Fonts, and single lines of text in them. Text is UTF-8; a byte that is not part of a valid sequence is read as
// Windows-1252. Glyphs are drawn once and kept.
#pragma once

#include "core/base/value.h"
#include "core/render/canvas.h"

typedef struct Font Font;

enum { FONT_HEIGHT_LIMIT = 2048 };

typedef struct {
    int32_t height; // of a line, in pixels
    bool is_bold, is_italic, is_underlined;
} FontStyle;

// Both return NULL if the font cannot be read or there is no memory.
Font *font_open_file(const char *path, FontStyle style);
// The installed font of that family, or else the nearest DejaVu face. "" is a monospaced one.
Font *font_open_family(const char *family, FontStyle style);
void font_free(Font *font);

int32_t font_height(const Font *font);
int32_t font_widest_advance(Font *font);
int32_t font_text_width(Font *font, StringView text);
// x, y is the top left. The colour's alpha blends.
void font_draw(Font *font, const Canvas *canvas, int32_t x, int32_t y, StringView text, Pixel color);
