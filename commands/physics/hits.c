// Reading what the last cast and the last overlap found.
#include "generated/physics/hits.h"

#include "commands/physics/link.h"

static const PhysicsHit *find_hit(const PhysicsHitArray *list, int32_t i, const char *counter) {
    static const PhysicsHit none;
    return physics_check_index("i", i, list->count, counter) ? &list->items[i - 1] : &none;
}

static const PhysicsHit *cast_hit(Ref world, int32_t i) {
    return find_hit(&world.world->hits, i, "the cast's result");
}

static int32_t body_shape_or_entity(const PhysicsHit *hit, int32_t which) {
    if (which < 2)
        return which == 0 ? hit->body : hit->shape;
    HandleTarget body = handle_find(hit->body);
    const Entity *entity = body.object ? link_entity_of(body.object, body.index) : NULL;
    return entity ? entity->handle : 0;
}

/*: topic Queries */

/*: PhysicsHit{Body,Shape,Entity}(world:world, i=1) -> int
    Returns the body, shape or entity that the world's last cast hit. The entity is 0 if the body has none.
    world: The world that was searched.
    i: From 1, the nearest, to what the cast returned.
    @fails i is not in the list
 */
int32_t do_PhysicsHitBodyShapeEntity(Ref world, int32_t i, int32_t which) {
    return body_shape_or_entity(cast_hit(world, i), which);
}

/*: PhysicsHitSoft(world:world, i=1) -> soft
    Returns the rope, cloth or soft body that the world's last cast hit, or 0 if it hit a shape. Casts find softs only with
    the flag PHYSICS_SOFTS, and such a hit has no body, shape or entity.
    world: The world that was searched.
    i: From 1, the nearest, to what the cast returned.
    @fails i is not in the list
    @see FindPhysicsParticle
 */
int32_t do_PhysicsHitSoft(Ref world, int32_t i) {
    return cast_hit(world, i)->soft;
}

/*: PhysicsHit{X,Y,Z}(world:world, i=1) -> float {length}
    Returns the point on the surface that the last cast hit.
    world: The world that was searched.
    i: From 1, the nearest, to what the cast returned.
    @fails i is not in the list
 */
float do_PhysicsHitXYZ(Ref world, int32_t i, int32_t which) {
    return vec3_component(cast_hit(world, i)->point, which);
}

/*: PhysicsHitN{X,Y,Z}(world:world, i=1) -> float
    Returns the unit normal of the surface that the last cast hit, which points out of it.
    world: The world that was searched.
    i: From 1, the nearest, to what the cast returned.
    @fails i is not in the list
 */
float do_PhysicsHitNXYZ(Ref world, int32_t i, int32_t which) {
    return vec3_component(cast_hit(world, i)->normal, which);
}

/*: PhysicsHitDistance(world:world, i=1) -> float {length}
    Returns how far the last cast travelled before a hit.
    world: The world that was searched.
    i: From 1, the nearest, to what the cast returned.
    @fails i is not in the list
 */
float do_PhysicsHitDistance(Ref world, int32_t i) {
    return cast_hit(world, i)->distance;
}

/*: PhysicsOverlap{Body,Shape,Entity}(world:world, i=1) -> int
    Returns a body, shape or entity that the world's last overlap found. Casts leave this list alone.
    world: The world that was searched.
    i: From 1, the nearest, to what the overlap returned.
    @fails i is not in the list
 */
int32_t do_PhysicsOverlapBodyShapeEntity(Ref world, int32_t i, int32_t which) {
    return body_shape_or_entity(find_hit(&world.world->overlaps, i, "the overlap's result"), which);
}
