// Lights.
#include "generated/scene/lights.h"

#include "commands/scene/arguments.h"
#include "commands/scene/handles.h"

/*: topic Lights */

/*: kind light of entity
    @noun a light
    @from CreateLight
 */
bool is_light(Entity *entity) {
    return entity->kind == ENTITY_LIGHT;
}

/*: CreateLight(type=1, parent:entity=0) -> light
    Makes a white light. Light is worked out at vertices, and the first 8 lights that are shown count.
    type: 1 shines along its +Z everywhere, like the sun. 2 shines all round from its position. 3 is a spotlight.
    parent: What it moves with.
 */
int32_t do_CreateLight(int32_t type, Entity *parent) {
    Entity *light = entity_create(scene_current(), ENTITY_LIGHT, parent);
    if (light && (type == LIGHT_POINT || type == LIGHT_SPOT))
        light->light.kind = (LightKind)type;
    return entity_publish(light);
}

/*: AmbientLight(red#, green#, blue#)
    Sets the light that reaches everything from all sides. It is half grey at first.
    red, green, blue: [any] From 0 to 255.
 */
void do_AmbientLight(float red, float green, float blue) {
    scene_current()->ambient = clamped_color_from_bytes(red, green, blue);
}

/*: LightColor(light:light, red#, green#, blue#)
    Sets a light's colour.
    light: Which one.
    red, green, blue: [any] From 0 to 255. More is brighter still, and less than 0 darkens.
 */
void do_LightColor(Entity *light, float red, float green, float blue) {
    light->light.color = color_from_bytes(red, green, blue);
}

/*: LightRange(light:light, range#)
    Sets the strength of a light that has a position. Its brightness is its range over the distance.
    light: Which one.
    range: [any] 1000 at first.
 */
void do_LightRange(Entity *light, float range) {
    light->light.range = finite_or_zero(range);
}

/*: LightConeAngles(light:light, inner_angle#, outer_angle#)
    Sets the width of a spotlight's beam: 0 and 90 at first.
    light: Which one.
    inner_angle, outer_angle: {degrees} It is at full strength across the first, and fades to nothing at the second.
 */
void do_LightConeAngles(Entity *light, float inner_angle, float outer_angle) {
    light->light.outer_degrees = clamp_float(outer_angle, 0, 180);
    light->light.inner_degrees = clamp_float(inner_angle, 0, light->light.outer_degrees);
}

/*: LightShadows(light:light, enable)
    Makes a light cast shadows of solid meshes and terrain. The first two such lights that are shown have them.
    light: Which one.
    enable: True for shadows.
 */
void do_LightShadows(Entity *light, int32_t enable) {
    light->light.casts_shadows = enable != 0;
}
