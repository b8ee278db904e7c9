// How whole entities look.
#include "generated/scene/appearance.h"

#include "commands/scene/arguments.h"
#include "commands/scene/handles.h"

/*: topic How entities look */

/*: EntityColor(entity:entity, red#, green#, blue#)
    Colours an entity. This multiplies its surfaces' colours and its textures.
    entity: What to colour.
    red, green, blue: [any] From 0 to 255.
 */
void do_EntityColor(Entity *entity, float red, float green, float blue) {
    entity->brush.color = color_from_bytes(red, green, blue);
}

/*: EntityAlpha(entity:entity, alpha#)
    Makes an entity see-through. At 0 it is not drawn, but is still picked and collided with.
    entity: Which one.
    alpha: [any] From 0, invisible, to 1, solid.
 */
void do_EntityAlpha(Entity *entity, float alpha) {
    entity->brush.alpha = clamp_float(alpha, 0, 1);
}

/*: EntityShininess(entity:entity, shininess#)
    Gives an entity highlights.
    entity: Which one.
    shininess: [any] From 0, matt, to 1, with small bright highlights.
 */
void do_EntityShininess(Entity *entity, float shininess) {
    entity->brush.shininess = clamp_float(shininess, 0, 1);
}

/*: EntityTexture(entity:entity, texture:texture, frame=0, index=0)
    Puts a texture on all of an entity.
    entity: Which one.
    texture: The texture. The entity keeps it even after FreeTexture.
    frame: Which of the texture's frames, from 0.
    index: [0..7] The layer. Each is blended over those below it.
    @see TextureBlend
 */
void do_EntityTexture(Entity *entity, Texture *texture, int32_t frame, int32_t index) {
    brush_set_texture(&entity->brush, index, texture, frame);
}

/*: EntityBlend(entity:entity, blend)
    Chooses how an entity is mixed with what is behind it.
    entity: Which one.
    blend: 0 automatic, 1 by its alpha, 2 multiply, 3 add.
 */
void do_EntityBlend(Entity *entity, int32_t blend) {
    entity->brush.blend = blend_from_number(blend);
}

/*: EntityFX(entity:entity, fx)
    Sets an entity's effects.
    entity: Which one.
    fx: The sum of 1 full-bright, 2 vertex colours, 4 flat shading, 8 no fog, 16 two-sided, 32 always alpha-blended.
 */
void do_EntityFX(Entity *entity, int32_t fx) {
    entity->brush.effects = fx;
}

/*: EntityOrder(entity:entity, order)
    Draws an entity behind or in front of all others, whatever its distance. Cameras take their turns in this order too.
    entity: Which one.
    order: 0 is normal. Above 0 is drawn first and below 0 last, from the highest to the lowest.
 */
void do_EntityOrder(Entity *entity, int32_t order) {
    entity->order = order;
}

/*: EntityAutoFade(entity:entity, near_range#, far_range#)
    Makes an entity fade away with its distance from the camera.
    entity: Which one.
    near_range, far_range: It is solid up to the first distance, and gone from the second.
 */
void do_EntityAutoFade(Entity *entity, float near_range, float far_range) {
    entity->fades = true;
    entity->fade_near = near_range;
    entity->fade_far = far_range;
}

/*: PaintEntity(entity:entity, brush:brush)
    Sets all of an entity's look from a brush. Later changes to the brush do not reach it.
    entity: What to paint.
    brush: The look.
 */
void do_PaintEntity(Entity *entity, SceneBrush *brush) {
    brush_assign(&entity->brush, &brush->brush);
}

/*: GetEntityBrush(entity:entity) -> brush
    A new brush with an entity's look. Free it with FreeBrush.
    entity: Whose look.
 */
int32_t do_GetEntityBrush(Entity *entity) {
    return brush_publish(&entity->brush);
}

/*: WireFrame(enable)
    Makes RenderWorld draw only the edges of triangles.
    enable: True for edges, False for faces.
 */
void do_WireFrame(int32_t enable) {
    scene_current()->is_wireframe = enable != 0;
}
