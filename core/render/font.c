#include "core/render/font.h"

#include <SDL_ttf.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/base/array.h"
#include "core/base/encoding.h"
#include "core/base/scalar.h"
#include "core/media/blend.h"
#include "core/os/file.h"
#include "core/os/path.h"

// At this resolution a point is a pixel.
enum { PLAIN_DPI = 72, MEASURING_SIZE = 200 };

typedef struct {
    uint32_t character;
    int32_t advance;
    int32_t left, top;     // of the coverage, from the pen and the baseline
    SDL_Surface *coverage; // a byte a pixel; NULL until it is drawn, and for a blank
} Glyph;

struct Font {
    TTF_Font *face;
    int32_t height, baseline;
    bool is_underlined;
    ARRAY(Glyph) glyphs; // by rising character
};

static Font *open_font(const char *path, int32_t size, uint32_t dpi_across, uint32_t dpi_down) {
    if (path_kind(path) != PATH_FILE || TTF_Init() != 0)
        return NULL;
    TTF_Font *face = TTF_OpenFontDPI(path, size, dpi_across, dpi_down);
    Font *font = face ? memory_allocate(sizeof *font) : NULL;
    if (!font) {
        if (face)
            TTF_CloseFont(face);
        TTF_Quit();
        return NULL;
    }
    font->face = face;
    TTF_SetFontHinting(face, TTF_HINTING_LIGHT);
    return font;
}

// Blitz3D's height is that of a whole line, where a font's own size is that of its em.
static Font *open_by_line_height(const char *path, FontStyle style, double narrowing) {
    Font *font = open_font(path, MEASURING_SIZE, PLAIN_DPI, PLAIN_DPI);
    if (!font)
        return NULL;
    int32_t ascent = max_int(TTF_FontAscent(font->face), 1);
    int32_t line = ascent + max_int(-TTF_FontDescent(font->face), 0);
    double dpi = (double)PLAIN_DPI * MEASURING_SIZE / line;
    // A damaged font may claim a line so low that its letters would come out enormous.
    if (line < MEASURING_SIZE / 4 ||
        TTF_SetFontSizeDPI(font->face, style.height, (uint32_t)(dpi * narrowing + 0.5), (uint32_t)(dpi + 0.5)) != 0) {
        font_free(font);
        return NULL;
    }
    TTF_SetFontStyle(font->face, (style.is_bold ? TTF_STYLE_BOLD : 0) | (style.is_italic ? TTF_STYLE_ITALIC : 0));
    font->height = style.height;
    font->baseline = (int32_t)((double)style.height * ascent / line + 0.5);
    font->is_underlined = style.is_underlined;
    return font;
}

LoadResult font_open_file(Font **font, const char *path, FontStyle style) {
    LoadResult result = load_check_file(path, NULL);
    SDL_ClearError();
    *font = result.status == LOAD_DONE ? open_by_line_height(path, style, 1) : NULL;
    return *font || result.status != LOAD_DONE ? result : load_refuse_damaged(TTF_GetError());
}

// A face's file is named after its PostScript name.
bool font_find_file(InstalledFonts *installed, const char *postscript_name, char path[PATH_CAPACITY]) {
    const char *folder = getenv("TUMBLE_FONTS");
    if (folder)
        snprintf(path, PATH_CAPACITY, "%s/%s.ttf", folder, postscript_name);
    return folder || installed_fonts_find(installed, postscript_name, path);
}

static bool find_dejavu(InstalledFonts *installed, char path[PATH_CAPACITY], const char *face, bool is_bold) {
    char name[32];
    snprintf(name, sizeof name, "DejaVu%s%s", face, is_bold ? "-Bold" : "");
    return font_find_file(installed, name, path);
}

typedef struct {
    const char *word; // in the family's name
    const char *face;
    double narrowing;
} Substitute;

static Substitute substitute_for(const char *family) {
    static const Substitute substitutes[] = {
        {"mono", "SansMono", 1},      {"courier", "SansMono", 1}, {"consol", "SansMono", 1}, {"fixed", "SansMono", 1},
        {"terminal", "SansMono", 1},  {"blitz", "SansMono", 1},   {"verdana", "Sans", 0.96}, {"dejavu sans", "Sans", 1},
        {"dejavu serif", "Serif", 1}, {"sans", "Sans", 0.88},     {"times", "Serif", 0.8},   {"georgia", "Serif", 0.88},
        {"serif", "Serif", 0.8},      {"narrow", "Sans", 0.72},
    };
    char name[64] = {0};
    for (size_t i = 0; i + 1 < sizeof name && family[i]; i++)
        name[i] = ascii_lower(family[i]);
    for (int32_t i = 0; i < COUNT_OF(substitutes); i++)
        if (strstr(name, substitutes[i].word))
            return substitutes[i];
    return (Substitute){"arial", "Sans", 0.88};
}

Font *font_open_family(InstalledFonts *installed, const char *family, FontStyle style) {
    Substitute substitute = substitute_for(family);
    char path[PATH_CAPACITY];
    if (!find_dejavu(installed, path, substitute.face, style.is_bold))
        return NULL;
    style.is_bold = false; // the file is
    return open_by_line_height(path, style, substitute.narrowing);
}

Font *font_open_default(InstalledFonts *installed) {
    char path[PATH_CAPACITY];
    Font *font = find_dejavu(installed, path, "SansMono", false) ? open_font(path, 13, PLAIN_DPI, 68) : NULL;
    if (font) {
        font->height = FONT_DEFAULT_HEIGHT;
        font->baseline = 10;
    }
    return font;
}

void font_free(Font *font) {
    if (!font)
        return;
    for (int32_t i = 0; i < font->glyphs.count; i++)
        SDL_FreeSurface(font->glyphs.items[i].coverage);
    ARRAY_FREE(&font->glyphs);
    TTF_CloseFont(font->face);
    TTF_Quit();
    memory_free(font);
}

static Glyph measure_glyph(Font *font, uint32_t character) {
    int left = 0, rise = 0, advance = 0;
    TTF_GlyphMetrics32(font->face, character, &left, NULL, NULL, &rise, &advance);
    // SDL2_ttf moves a glyph that sticks out to the left or above, so that all of it is on the surface.
    return (Glyph){character, advance, min_int(left, 0), -max_int(rise, TTF_FontAscent(font->face)), NULL};
}

// The next character's glyph, or NULL if there is no memory for it. Control characters are blanks.
static Glyph *next_glyph(Font *font, StringView text, size_t *position) {
    uint32_t character = encoding_next(text.bytes, (size_t)text.length, position);
    if (character < ' ' || character == 127)
        character = ' ';
    int32_t low = 0, high = font->glyphs.count;
    while (low < high) {
        int32_t middle = (low + high) / 2;
        if (font->glyphs.items[middle].character == character)
            return &font->glyphs.items[middle];
        if (font->glyphs.items[middle].character < character)
            low = middle + 1;
        else
            high = middle;
    }
    if (!ARRAY_RESERVE(&font->glyphs, font->glyphs.count + 1))
        return NULL;
    Glyph *place = &font->glyphs.items[low];
    memmove(place + 1, place, (size_t)(font->glyphs.count++ - low) * sizeof *place);
    *place = measure_glyph(font, character);
    return place;
}

int32_t font_height(const Font *font) {
    return font->height;
}

int32_t font_widest_advance(Font *font) {
    int32_t widest = 0;
    for (int32_t letter = ' '; letter <= '~'; letter++)
        widest = max_int(widest, font_text_width(font, (StringView){(char[]){(char)letter, 0}, 1}));
    return widest;
}

int32_t font_text_width(Font *font, StringView text) {
    int64_t width = 0;
    for (size_t position = 0; position < (size_t)text.length;) {
        const Glyph *glyph = next_glyph(font, text, &position);
        width += glyph ? glyph->advance : 0;
    }
    return width < INT32_MAX ? (int32_t)width : INT32_MAX;
}

// x, y is the pen on the baseline, in the buffer's own coordinates.
static void draw_glyph(Font *font, Glyph *glyph, const Canvas *canvas, int64_t x, int64_t y, Pixel color) {
    if (!glyph->coverage && glyph->character != ' ')
        glyph->coverage = TTF_RenderGlyph32_Shaded(font->face, glyph->character, (SDL_Color){255, 255, 255, 255},
                                                   (SDL_Color){0, 0, 0, 255});
    const SDL_Surface *surface = glyph->coverage;
    if (!surface)
        return;
    int64_t left = x + glyph->left, top = y + glyph->top;
    PixelRect area = pixel_rect_intersect(canvas->clip, pixel_rect(left, top, surface->w, surface->h));
    pixels_mark_changed(canvas->buffer, area);
    for (int32_t row = area.top; row < area.bottom; row++) {
        const uint8_t *coverage = (const uint8_t *)surface->pixels + (row - top) * surface->pitch;
        Pixel *pixels = pixels_row(canvas->buffer, row);
        for (int32_t column = area.left; column < area.right; column++)
            pixels[column] =
                blend_over(canvas->buffer, pixels[column], color, coverage[column - left] * (color >> 24) / 255);
    }
}

void font_draw(Font *font, const Canvas *canvas, int64_t x, int64_t y, StringView text, Pixel color) {
    int64_t start = x + canvas->origin_x, baseline = y + canvas->origin_y + font->baseline;
    int64_t pen = start;
    for (size_t position = 0; position < (size_t)text.length && pen < canvas->clip.right + font->height;) {
        Glyph *glyph = next_glyph(font, text, &position);
        if (!glyph)
            return;
        draw_glyph(font, glyph, canvas, pen, baseline, color);
        pen += glyph->advance;
    }
    if (font->is_underlined) {
        int32_t thickness = 1 + font->height / 24;
        PixelRect line = pixel_rect(start, baseline + thickness, pen - start, thickness);
        pixels_fill(canvas->buffer, pixel_rect_intersect(canvas->clip, line), color | PIXEL_OPAQUE);
    }
}
