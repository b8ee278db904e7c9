// Which shapes collide with which.
#include "generated/physics/filters.h"

#include "commands/physics/limits.h"
#include "commands/physics/world.h"

static void split_filter(Filter filter, int32_t *category, int32_t *mask, int32_t *group) {
    *category = (int32_t)filter.category;
    *mask = (int32_t)filter.mask;
    *group = filter.group;
}

/*: topic Filtering */

/*: PhysicsShapeFilter(shape:shape, category, mask=-1, group=0)
    Says what a shape collides with. Equal non-zero groups decide alone. Otherwise each shape's mask must share a bit
    with the other's category, and the layer table must allow the pair.
    shape: The shape to change.
    category: Bits that say what it is; 1 at first.
    mask: Bits that say what it meets; -1 is everything.
    group: Shapes in the same positive group always collide, and in the same negative group never.
    @log 300
    @readers
    @see PhysicsBodyFilter, PhysicsBodyLayer
 */
void do_PhysicsShapeFilter(Ref shape, int32_t category, int32_t mask, int32_t group) {
    body_shape_set_filter(shape.world->core, shape.id, (Filter){(uint32_t)category, (uint32_t)mask, group});
}

void read_PhysicsShapeFilter(Ref shape, int32_t *category, int32_t *mask, int32_t *group) {
    split_filter(shape_of(shape)->filter, category, mask, group);
}

/*: PhysicsBodyFilter(body:body, category, mask=-1, group=0)
    Sets the filter of all a body's shapes, and of those added later.
    body: The body to change.
    category, mask, group: As for PhysicsShapeFilter.
    @log 301
    @readers
    @see PhysicsShapeFilter
 */
void do_PhysicsBodyFilter(Ref body, int32_t category, int32_t mask, int32_t group) {
    body_set_filter(body.world->core, body.id, (Filter){(uint32_t)category, (uint32_t)mask, group});
}

void read_PhysicsBodyFilter(Ref body, int32_t *category, int32_t *mask, int32_t *group) {
    split_filter(body_of(body)->filter, category, mask, group);
}

/*: PhysicsBodyLayer(body:body, layer)
    Puts a body on a layer, by setting the category of its shapes, and of those added later, to 1 Shl layer. Their masks
    and groups stay. The reader gives the lowest layer in the body's category, or -1.
    body: The body to change.
    layer: [0..31] 0 at first.
    @log 302
    @readers
    @see PhysicsLayerCollision, PhysicsLayerName
 */
void do_PhysicsBodyLayer(Ref body, int32_t layer) {
    World *core = body.world->core;
    uint32_t category = body_of(body)->filter.category = 1u << layer;
    for (int32_t id = body_of(body)->first_shape; id != NO_ID; id = world_shape(core, id)->next) {
        Filter filter = world_shape(core, id)->filter;
        body_shape_set_filter(core, id, (Filter){category, filter.mask, filter.group});
    }
}

void read_PhysicsBodyLayer(Ref body, int32_t *layer) {
    *layer = __builtin_ffs((int)body_of(body)->filter.category) - 1;
}

/*: PhysicsLayerCollision(world:world, layer_a, layer_b, enable)
    Says whether two layers collide. All do at first.
    world: The world whose table is changed.
    layer_a, layer_b: [0..31] The pair, in either order; they may be the same.
    enable: True or False.
    @log 303
    @see GetPhysicsLayerCollision, PhysicsBodyLayer
 */
void do_PhysicsLayerCollision(Ref world, int32_t layer_a, int32_t layer_b, int32_t enable) {
    world_set_layer_collision(world.world->core, layer_a, layer_b, enable);
}

/*: GetPhysicsLayerCollision(world:world, layer_a, layer_b) -> int
    Returns 1 if two layers collide, else 0.
    world: The world to ask.
    layer_a, layer_b: [0..31] The pair.
 */
int32_t do_GetPhysicsLayerCollision(Ref world, int32_t layer_a, int32_t layer_b) {
    return world.world->core->layer_masks[layer_a] >> layer_b & 1;
}

static StringView trimmed(const char *start, const char *end) {
    while (start < end && *start == ' ')
        start++;
    while (start < end && end[-1] == ' ')
        end--;
    return (StringView){start, (int32_t)(end - start)};
}

/*: PhysicsLayerName(world:world, layer, name$)
    Names a layer, for PhysicsLayerMask.
    world: The world whose layer is named.
    layer: [0..31] The layer.
    name: Up to 127 bytes, with no comma and no space at either end.
    @log 304
    @fails name is too long, or holds Chr(0)
    @fails name has a comma, or a space at either end
 */
void do_PhysicsLayerName(Ref world, int32_t layer, StringView name) {
    if (strchr(name.bytes, ',') || trimmed(name.bytes, name.bytes + name.length).length != name.length)
        command_fail("name must have no comma and no space at either end, not \"%.200s\"", name.bytes);
    else
        physics_set_name(world.world, NAMED_LAYER, layer, name);
}

/*: GetPhysicsLayerName(world:world, layer) -> string
    Returns a layer's name, or "".
    world: The world to ask.
    layer: [0..31] The layer.
 */
StringView do_GetPhysicsLayerName(Ref world, int32_t layer) {
    return string_view(world_name(world.world->core, world.world->core->layer_names[layer]));
}

/*: PhysicsLayerMask(world:world, names$) -> int
    Returns the mask that holds some named layers, for filters and queries.
    world: The world whose layers they are.
    names: Names from PhysicsLayerName with commas between them, in any letter case: "enemy,wall".
    @fails a name is no layer's
 */
int32_t do_PhysicsLayerMask(Ref world, StringView names) {
    const World *core = world.world->core;
    const char *end = names.bytes + names.length;
    uint32_t mask = 0;
    for (const char *start = names.bytes, *comma; start < end; start = comma + 1) {
        comma = memchr(start, ',', (size_t)(end - start));
        comma = comma ? comma : end;
        StringView name = trimmed(start, comma);
        uint32_t layers = 0;
        for (int32_t layer = 0; layer < LAYER_COUNT; layer++)
            layers |= (uint32_t)physics_name_is(core, core->layer_names[layer], name) << layer;
        if (name.length && !layers)
            return command_fail("names has \"%.*s\", which is no layer's name; name one with PhysicsLayerName",
                                min_int(name.length, NAME_SIZE), name.bytes);
        mask |= layers;
    }
    return (int32_t)mask;
}

/*: PhysicsBodyIgnore(a:body, b:body, enable)
    Keeps one pair of bodies from colliding, whatever their filters say: a gunner and his own shell.
    a, b: Two different bodies.
    enable: True to pass through each other, False to collide again.
    @log 305
    @see GetPhysicsBodyIgnore
    @fails a and b are the same body
 */
void do_PhysicsBodyIgnore(Ref a, Ref b, int32_t enable) {
    if (a.id == b.id)
        command_fail("a and b are the same body; pass two different ones");
    else if (enable && a.world->core->ignored_pairs.count >= WORLD_IGNORED_PAIR_LIMIT &&
             !body_is_ignored(a.world->core, a.id, b.id))
        command_fail("a world holds at most %d ignored pairs; use layers or groups for crowds",
                     WORLD_IGNORED_PAIR_LIMIT);
    else if (!body_set_ignored(a.world->core, a.id, b.id, enable))
        command_fail_memory();
}

/*: GetPhysicsBodyIgnore(a:body, b:body) -> int
    Returns 1 if PhysicsBodyIgnore keeps two bodies from colliding, else 0.
    a, b: The pair, in either order.
 */
int32_t do_GetPhysicsBodyIgnore(Ref a, Ref b) {
    return body_is_ignored(a.world->core, a.id, b.id);
}
