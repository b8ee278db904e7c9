#include "generated/graphics/texture_filters.h"

#include "commands/graphics/display.h"
#include "commands/graphics/texture_filters.h"
#include "core/base/array.h"
#include "core/base/encoding.h"
#include "core/scene/texture.h"

/*: topic Textures */

typedef struct {
    char *text;
    int32_t flags;
} FilterRule;

static ARRAY(FilterRule) rules;
static bool lacks_default_rule;

static void reset_filters(DisplayReset why) {
    (void)why;
    for (int32_t i = 0; i < rules.count; i++)
        memory_free(rules.items[i].text);
    ARRAY_FREE(&rules);
    lacks_default_rule = false;
}

int32_t texture_filter_flags(const char *path) {
    int32_t flags = lacks_default_rule ? 0 : TEXTURE_COLOR | TEXTURE_MIPMAPPED;
    for (int32_t i = 0; i < rules.count; i++)
        if (ascii_contains_ignoring_case(path, rules.items[i].text))
            flags |= rules.items[i].flags;
    return flags;
}

/*: TextureFilter(match_text$, texture_flags=0)
    Adds flags to textures that load from now on, those of models too. At first, all get 1+8.
    match_text: What the file's name must contain, in any letter case. "" matches all.
    texture_flags: As for LoadTexture.
 */
void do_TextureFilter(StringView match_text, int32_t texture_flags) {
    display_on_reset(reset_filters);
    char *text = memory_duplicate_string(match_text.bytes);
    if (!text || !ARRAY_PUSH(&rules, (FilterRule){text, texture_flags})) {
        memory_free(text);
        command_fail_memory();
    }
}

/*: ClearTextureFilters()
    Removes every texture filter, including the one that turns mipmaps on.
 */
void do_ClearTextureFilters(void) {
    display_on_reset(reset_filters);
    reset_filters(DISPLAY_MODE_CHANGES);
    lacks_default_rule = true;
}
