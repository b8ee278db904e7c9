// Fonts and text. Programs load the same font again in every frame and never free it, so equal fonts share one face.
#include "generated/graphics/text.h"

#include "commands/graphics/loading.h"
#include "commands/graphics/state.h"
#include "core/base/scalar.h"
#include "core/os/folder.h"
#include "core/os/path.h"

/*: topic Text */

/*: kind font struct LoadedFont *
    @noun a font
    @from LoadFont
 */

typedef struct LoadedFont {
    Font *font;
    char *name; // after the folder that was current, since the same name is another file after ChangeDir
    FontStyle style;
    int64_t uses;
    struct LoadedFont *next;
} LoadedFont;

static void release_font(void *object) {
    LoadedFont *loaded = object, **link = &graphics.display.fonts;
    if (--loaded->uses > 0)
        return;
    while (*link != loaded)
        link = &(*link)->next;
    *link = loaded->next;
    if (display_pen()->font == loaded->font)
        display_pen()->font = NULL;
    font_free(loaded->font);
    memory_free(loaded->name);
    memory_free(loaded);
}

static const OwnedKind FONT_KIND = {KIND_FONT, release_font};

static LoadedFont *find_loaded(const char *name, FontStyle style) {
    LoadedFont *loaded = graphics.display.fonts;
    while (loaded && (strcmp(loaded->name, name) != 0 || loaded->style.height != style.height ||
                      loaded->style.is_bold != style.is_bold || loaded->style.is_italic != style.is_italic ||
                      loaded->style.is_underlined != style.is_underlined))
        loaded = loaded->next;
    return loaded;
}

// Takes over the font. NULL if there is no memory.
static LoadedFont *add_loaded(Font *font, const char *name, FontStyle style) {
    LoadedFont loaded = {font, memory_duplicate_string(name), style, 1, graphics.display.fonts};
    LoadedFont *added = loaded.name ? memory_duplicate(&loaded, sizeof loaded) : NULL;
    if (added)
        return graphics.display.fonts = added;
    memory_free(loaded.name);
    font_free(font);
    return NULL;
}

static bool names_a_file(const char *name) {
    return path_has_extension(name, ".ttf") || path_has_extension(name, ".otf") || path_has_extension(name, ".fon");
}

// NULL after a warning, or after refusing the command.
static Font *open_font(StringView name, FontStyle style) {
    char *path = path_find(name.bytes, (size_t)name.length);
    Font *font = NULL;
    if (!path || path_kind(path) == PATH_FILE || names_a_file(name.bytes))
        loading_report(name, path ? font_open_file(&font, path, style) : LOAD_LACKS_MEMORY);
    memory_free(path);
    if (font || command_has_failed())
        return font;
    font = font_open_family(&graphics.display.installed_fonts, name.bytes, style);
    if (!font)
        loading_report(name, load_refuse("has no stand-in, as DejaVu cannot be loaded; " DISPLAY_FONT_REMEDY));
    return font;
}

/*: LoadFont(name$, height=12, bold=0, italic=0, underline=0) -> font
    Loads a font file, or else the DejaVu face that is most like a named family, so text looks the same on every
    machine. Returns 0 only if DejaVu is not installed.
    name: A TrueType or OpenType file, or a family such as "Arial", "Times New Roman" or "Courier".
    height: [-2048..2048] The height of a line in pixels. Its sign is ignored, and 0 means 12.
    bold, italic, underline: True or False.
    @see SetFont
 */
int32_t do_LoadFont(StringView name, int32_t height, int32_t bold, int32_t italic, int32_t underline) {
    FontStyle style = {height ? max_int(height, -height) : 12, bold, italic, underline};
    char folder[PATH_CAPACITY], key[2 * PATH_CAPACITY];
    snprintf(key, sizeof key, "%s%s", folder_current(folder) ? folder : "", name.bytes);
    LoadedFont *loaded = find_loaded(key, style);
    if (loaded) {
        loaded->uses++;
        return owned_add(&graphics.display.owned, &FONT_KIND, loaded);
    }
    Font *font = open_font(name, style);
    return font ? owned_add(&graphics.display.owned, &FONT_KIND, add_loaded(font, key, style)) : 0;
}

/*: SetFont(font:font?)
    Chooses the font of Text, Print and Input.
    font: A font, or 0 for the default: monospaced, 8 by 13 pixels.
 */
void do_SetFont(LoadedFont *font) {
    display_pen()->font = font ? font->font : NULL;
}

/*: FreeFont(font)
    Frees a font. If it was in use, the default takes its place.
    font: A font. 0, or one that is already freed, is ignored.
 */
void do_FreeFont(int32_t font) {
    owned_free(&FONT_KIND, font);
}

/*: FontHeight() -> int
    The height of a line in the current font, in pixels.
 */
int32_t do_FontHeight(void) {
    return display_pen()->font ? font_height(display_pen()->font) : FONT_DEFAULT_HEIGHT;
}

/*: FontWidth() -> int
    The width of the current font's widest ASCII character, in pixels.
 */
int32_t do_FontWidth(void) {
    return display_pen()->font ? font_widest_advance(display_pen()->font) : FONT_DEFAULT_WIDTH;
}

/*: StringWidth(text$) -> int
    How wide Text would draw a string, in pixels.
    text: The string.
 */
int32_t do_StringWidth(StringView text) {
    Font *font = display_font();
    return font ? font_text_width(font, text) : 0;
}

/*: StringHeight(text$) -> int
    How tall Text would draw a string, in pixels. It is always one line, so this is FontHeight.
    text: The string.
 */
int32_t do_StringHeight(StringView text) {
    (void)text;
    return do_FontHeight();
}

/*: Text(x, y, text$, centre_x=0, centre_y=0)
    Draws a line of text in the current font and colour.
    x, y: Its top left.
    text: UTF-8 or Windows-1252.
    centre_x, centre_y: True to put its middle at x or y instead.
    @see SetFont, Color, Print
 */
void do_Text(int32_t x, int32_t y, StringView text, int32_t centre_x, int32_t centre_y) {
    const Canvas *canvas = display_canvas();
    Font *font = canvas ? display_font() : NULL;
    if (font)
        font_draw(font, canvas, (int64_t)x - (centre_x ? font_text_width(font, text) / 2 : 0),
                  (int64_t)y - (centre_y ? font_height(font) / 2 : 0), text, display_color());
}
