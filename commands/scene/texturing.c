// Placing and blending textures. Making them needs pixels, and is in the graphics library.
#include "generated/scene/texturing.h"

#include "commands/scene/arguments.h"
#include "commands/scene/current.h"

/*: topic Textures */

/*: kind texture struct Texture *
    @noun a texture
    @from LoadTexture or CreateTexture
 */

/*: FreeTexture(texture:texture?)
    Frees a texture's handle. Entities and brushes that wear the texture keep it.
    texture: What to free. 0 does nothing.
    @frees
 */
void do_FreeTexture(Texture *texture) {
    if (texture && --texture->handle_uses == 0)
        scene_drop_texture(scene_current(), texture);
}

/*: TextureBlend(texture:texture, blend)
    Chooses how a texture is mixed with the layers below it.
    texture: Which one.
    blend: 0 not at all, 1 by its alpha, 2 multiply (as at first), 3 add, 4 dot product, 5 multiply and double.
 */
void do_TextureBlend(Texture *texture, int32_t blend) {
    texture->blend = layer_blend_from_number(blend);
}

/*: TextureCoords(texture:texture, coords)
    Chooses which of the vertices' two sets of texture coordinates a texture follows.
    texture: Which one.
    coords: 0 or 1.
 */
void do_TextureCoords(Texture *texture, int32_t coords) {
    texture->coordinate_set = coords != 0;
}

/*: ScaleTexture(texture:texture, u_scale#, v_scale#)
    Stretches a texture on everything that wears it.
    texture: Which one.
    u_scale, v_scale: [any] 2 shows it twice as large; 0.5 repeats it twice.
 */
void do_ScaleTexture(Texture *texture, float u_scale, float v_scale) {
    texture->u_scale = finite_or_zero(u_scale);
    texture->v_scale = finite_or_zero(v_scale);
}

/*: PositionTexture(texture:texture, u_offset#, v_offset#)
    Slides a texture on everything that wears it.
    texture: Which one.
    u_offset, v_offset: [any] How far right and down, 1 being its whole width or height.
 */
void do_PositionTexture(Texture *texture, float u_offset, float v_offset) {
    texture->u_offset = finite_or_zero(u_offset);
    texture->v_offset = finite_or_zero(v_offset);
}

/*: RotateTexture(texture:texture, angle#)
    Turns a texture about its top left corner, on everything that wears it.
    texture: Which one.
    angle: [any] {degrees} Clockwise.
 */
void do_RotateTexture(Texture *texture, float angle) {
    texture->degrees = finite_or_zero(angle);
}

/*: Texture{Width,Height}(texture:texture) -> int
    A texture's size in pixels, which is always a power of two.
    texture: Which one.
 */
int32_t do_TextureWidthHeight(Texture *texture, int32_t which) {
    return which == 0 ? texture->width : texture->height;
}

/*: TextureName(texture:texture) -> string
    The full path of the file that a texture came from, or "".
    texture: Which one.
 */
StringView do_TextureName(Texture *texture) {
    return string_view(texture->name ? texture->name : "");
}
