// Sprites: flat pictures that turn to the camera.
#include "generated/scene/sprites.h"

#include "commands/scene/arguments.h"
#include "commands/scene/handles.h"

/*: topic Sprites */

/*: kind sprite of entity
    @noun a sprite
    @from CreateSprite or LoadSprite
 */
bool is_sprite(Entity *entity) {
    return entity->kind == ENTITY_SPRITE;
}

/*: CreateSprite(parent:entity=0) -> sprite
    Makes a full-bright square, 2 units wide, that faces the camera.
    parent: What it moves with.
 */
int32_t do_CreateSprite(Entity *parent) {
    return entity_handle_new(ENTITY_SPRITE, parent);
}

/*: ScaleSprite(sprite:sprite, x_scale#, y_scale#)
    Sets a sprite's size.
    sprite: Which one.
    x_scale, y_scale: [any] Half its width and half its height.
 */
void do_ScaleSprite(Entity *sprite, float x_scale, float y_scale) {
    sprite->sprite.x_scale = finite_or_zero(x_scale);
    sprite->sprite.y_scale = finite_or_zero(y_scale);
}

/*: RotateSprite(sprite:sprite, angle#)
    Turns a sprite about its handle.
    sprite: Which one.
    angle: [any] {degrees} Anticlockwise.
 */
void do_RotateSprite(Entity *sprite, float angle) {
    sprite->sprite.degrees = finite_or_zero(angle);
}

/*: HandleSprite(sprite:sprite, x_handle#, y_handle#)
    Chooses the point of a sprite that lies at its position.
    sprite: Which one.
    x_handle, y_handle: [any] 0,0 is its middle and -1,-1 its bottom left corner.
 */
void do_HandleSprite(Entity *sprite, float x_handle, float y_handle) {
    sprite->sprite.x_handle = finite_or_zero(x_handle);
    sprite->sprite.y_handle = finite_or_zero(y_handle);
}

/*: SpriteViewMode(sprite:sprite, view_mode)
    Chooses how a sprite turns to the camera.
    sprite: Which one.
    view_mode: 1 stays square to the screen. 2 turns only as an entity. 3 faces the camera, but keeps its own up
    direction. 4 turns only with the camera's yaw, as suits a tree.
 */
void do_SpriteViewMode(Entity *sprite, int32_t view_mode) {
    bool is_known = view_mode >= SPRITE_FACING && view_mode <= SPRITE_UPRIGHT_YAW;
    sprite->sprite.view = is_known ? (SpriteView)view_mode : SPRITE_FIXED;
}
