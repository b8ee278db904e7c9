// Brushes: looks that can be painted onto entities and surfaces.
#include "generated/scene/brushes.h"

#include "commands/scene/arguments.h"
#include "commands/scene/handles.h"

/*: topic Brushes */

/*: kind brush struct SceneBrush *
    @noun a brush
    @from CreateBrush or LoadBrush
 */

/*: CreateBrush(red#=255, green#=255, blue#=255) -> brush
    Makes a brush: a colour, textures and effects to paint with.
    red, green, blue: [any] From 0 to 255.
    @see PaintEntity, PaintMesh, PaintSurface
 */
int32_t do_CreateBrush(float red, float green, float blue) {
    Brush brush = BRUSH_PLAIN;
    brush.color = color_from_bytes(red, green, blue);
    return brush_publish(&brush);
}

/*: FreeBrush(brush:brush?)
    Frees a brush. What was painted with it keeps its look.
    brush: What to free. 0 does nothing.
    @frees
 */
void do_FreeBrush(SceneBrush *brush) {
    if (brush)
        scene_free_brush(scene_current(), brush);
}

/*: BrushColor(brush:brush, red#, green#, blue#)
    Sets a brush's colour.
    brush: Which one.
    red, green, blue: [any] From 0 to 255.
 */
void do_BrushColor(SceneBrush *brush, float red, float green, float blue) {
    brush->brush.color = color_from_bytes(red, green, blue);
}

/*: BrushAlpha(brush:brush, alpha#)
    Makes a brush see-through.
    brush: Which one.
    alpha: [any] From 0, invisible, to 1, solid.
 */
void do_BrushAlpha(SceneBrush *brush, float alpha) {
    brush->brush.alpha = clamp_float(alpha, 0, 1);
}

/*: BrushShininess(brush:brush, shininess#)
    Gives a brush highlights.
    brush: Which one.
    shininess: [any] From 0, matt, to 1, with small bright highlights.
 */
void do_BrushShininess(SceneBrush *brush, float shininess) {
    brush->brush.shininess = clamp_float(shininess, 0, 1);
}

/*: BrushTexture(brush:brush, texture:texture, frame=0, index=0)
    Gives a brush a texture.
    brush: Which one.
    texture: The texture. The brush keeps it even after FreeTexture.
    frame: Which of the texture's frames, from 0.
    index: [0..7] The layer. Each is blended over those below it.
 */
void do_BrushTexture(SceneBrush *brush, Texture *texture, int32_t frame, int32_t index) {
    brush_set_texture(&brush->brush, index, texture, frame);
}

/*: GetBrushTexture(brush:brush, index=0) -> texture
    One of a brush's textures, or 0 if that layer is empty. Free it with FreeTexture.
    brush: Which one.
    index: [0..7] The layer.
 */
int32_t do_GetBrushTexture(SceneBrush *brush, int32_t index) {
    Texture *texture = brush->brush.textures[index];
    return texture ? texture_publish(texture) : 0;
}

/*: BrushBlend(brush:brush, blend)
    Chooses how a brush is mixed with what is behind it.
    brush: Which one.
    blend: 0 automatic, 1 by its alpha, 2 multiply, 3 add.
 */
void do_BrushBlend(SceneBrush *brush, int32_t blend) {
    brush->brush.blend = blend_from_number(blend);
}

/*: BrushFX(brush:brush, fx)
    Sets a brush's effects.
    brush: Which one.
    fx: As for EntityFX.
    @see EntityFX
 */
void do_BrushFX(SceneBrush *brush, int32_t fx) {
    brush->brush.effects = fx;
}
