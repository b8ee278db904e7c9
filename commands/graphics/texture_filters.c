#include "generated/graphics/texture_filters.h"

#include "commands/graphics/state.h"
#include "commands/graphics/texture_filters.h"
#include "core/base/array.h"
#include "core/base/encoding.h"
#include "core/scene/texture.h"

/*: topic Textures */

int32_t texture_filter_flags(const char *path) {
    int32_t flags = graphics.mode.lacks_default_filter ? 0 : TEXTURE_COLOR | TEXTURE_MIPMAPPED;
    for (int32_t i = 0; i < graphics.mode.texture_filters.count; i++)
        if (ascii_contains_ignoring_case(path, graphics.mode.texture_filters.items[i].text))
            flags |= graphics.mode.texture_filters.items[i].flags;
    return flags;
}

/*: TextureFilter(match_text$, texture_flags=0)
    Adds flags to textures that load from now on, those of models too. At first, all get 1+8.
    match_text: What the file's name must contain, in any letter case. "" matches all.
    texture_flags: As for LoadTexture.
 */
void do_TextureFilter(StringView match_text, int32_t texture_flags) {
    char *text = memory_duplicate_string(match_text.bytes);
    if (!text || !ARRAY_PUSH(&graphics.mode.texture_filters, (FilterRule){text, texture_flags})) {
        memory_free(text);
        command_fail_memory();
    }
}

/*: ClearTextureFilters()
    Removes every texture filter, including the one that turns mipmaps on.
 */
void do_ClearTextureFilters(void) {
    graphics_clear_texture_filters();
    graphics.mode.lacks_default_filter = true;
}
