// Shattering, carving, gluing and blasts.
#include "generated/physics/breaking/breaking.h"

#include "commands/physics/limits.h"
#include "commands/physics/world.h"
#include "core/dynamics/breaking/breaking.h"
#include "core/dynamics/joints/joint.h"

/*: const PHYSICS_SHATTER = 7  A type of event: fragile body A was hit by B, or by a blast, and has been replaced by pieces. */

// PhysicsBodyFragile's default, which a body that was never made fragile holds as 0.
enum { USUAL_PIECES = 12 };

static int32_t refuse_break(BreakError error, const char *remedy) {
    switch (error) {
    case BREAK_NO_SOLID: return command_fail("body has no solid shape to break; add one first");
    case BREAK_ENDLESS:
        return command_fail("body has a plane, terrain, edge or chain, which has no inside to break; %s", remedy);
    case BREAK_WORLD_FULL:
        return command_fail("the pieces would pass the %d bodies or %d shapes that a world holds; free some",
                            WORLD_BODY_LIMIT, WORLD_SHAPE_LIMIT);
    case BREAK_TOO_INTRICATE:
        return command_fail("body is too intricate to break there: it or a piece would have more than %d shapes, or an "
                            "outline that touches itself",
                            MOVING_BODY_SHAPE_LIMIT);
    default: return command_fail_memory();
    }
}

/*: topic Breaking things */

/*: ShatterPhysicsBody(body:body, pieces, x#, y#, z#=0) -> int
    Frees a body, puts dynamic pieces in its place, and returns how many. They keep its mass, motion and material. Each
    joint and pin goes to the piece that holds its anchor. Each piece gets its part of the body's entity, which is then
    hidden, or of its image.
    body: The body to break, of any type. Its sensors are lost.
    pieces: [2..256] How many to aim for. A hollow body may give more.
    x, y, z: {length} flat(z) Where it is struck, in the world. The pieces are smaller there.
    @log 800
    @frees
    @fails body has no solid shape, or has a plane, terrain, edge or chain
    @see PhysicsPiece, PhysicsBodyFragile, PhysicsBlast
 */
int32_t do_ShatterPhysicsBody(Ref body, int32_t pieces, float x, float y, float z) {
    BreakError error =
        body_shatter(body.world->core, body.id, pieces, pose_unapply(body_of(body)->pose, vec3(x, y, z)));
    return error ? refuse_break(error, "put that shape on a body of its own") : body.world->pieces.latest.count;
}

/*: PhysicsBodyFragile(body:body, speed#, pieces=12)
    Makes a body shatter when it hits a body, or is hit, fast enough. The step then has a PHYSICS_SHATTER event. What hit
    it carries on, slowed. A blast or an explosion that would give it that speed shatters it too, even if it is static, and
    the event comes with the next step. Its pieces are not fragile.
    body: The body to change.
    speed: [0..1e6] {speed} The least speed of approach that breaks it. 0, as at first, never does.
    pieces: [2..256] As for ShatterPhysicsBody.
    @log 801
    @readers
    @fails body has a plane, terrain, edge or chain
    @see PhysicsEventSpeed, CountPhysicsPieces
 */
void do_PhysicsBodyFragile(Ref body, float speed, int32_t pieces) {
    if (speed > 0 && body_can_shatter(body.world->core, body.id) == BREAK_ENDLESS) {
        refuse_break(BREAK_ENDLESS, "put that shape on a body of its own");
        return;
    }
    body_of(body)->fragile_speed = speed;
    body_of(body)->fragile_pieces = speed > 0 || pieces != USUAL_PIECES ? pieces : 0;
}

void read_PhysicsBodyFragile(Ref body, float *speed, int32_t *pieces) {
    *speed = body_of(body)->fragile_speed;
    *pieces = body_of(body)->fragile_pieces >= 2 ? body_of(body)->fragile_pieces : USUAL_PIECES;
}

/*: CarvePhysicsBody(body:body, x#, y#, diameter#) -> int
    Takes a round hole out of a body's shapes and image. Parts that come loose become dynamic pieces, and the largest part
    stays the body. Returns how many pieces there are. Each shape that the hole meets is replaced by polygons.
    body: The body to dig into, of any type.
    x, y: {length} The middle of the hole, in the world.
    diameter: [0.01..100000] {length} Its full width.
    @log 802
    @2d ShatterPhysicsBody
    @fails the hole meets an edge or a chain
    @see PhysicsPiece, PhysicsBodyFitImage
 */
int32_t do_CarvePhysicsBody(Ref body, float x, float y, float diameter) {
    BreakError error = body_carve(body.world->core, body.id, vec3(x, y, 0), diameter / 2);
    return error ? refuse_break(error, "make ground that can be dug with PhysicsBodyPolygon or PhysicsBodyFitImage")
                 : body.world->pieces.latest.count;
}

/*: CountPhysicsPieces(world:world) -> int
    Returns how many pieces came of the last shatter or carving. Those of all the fragile bodies that broke in one step,
    update or blast are listed together.
    world: The world to ask.
    @see PhysicsPiece
 */
int32_t do_CountPhysicsPieces(Ref world) {
    return world.world->pieces.latest.count;
}

/*: PhysicsPiece(world:world, i) -> body
    Returns one of those pieces. It is an ordinary body, and may since have been freed.
    world: The world to ask.
    i: From 1 to CountPhysicsPieces.
    @fails i is not in the list
    @see PhysicsBodyEntity
 */
int32_t do_PhysicsPiece(Ref world, int32_t i) {
    const IntArray *pieces = &world.world->pieces.latest;
    return physics_check_index("i", i, pieces->count, "CountPhysicsPieces") ? pieces->items[i - 1] : 0;
}

/*: GluePhysicsBodies(world:world, force#, torque#, mask=-1) -> int
    Joins every two bodies that are within a centimetre of each other with a weld that breaks, and returns how many it
    made. They are the world's newest joints. It leaves out characters, and pairs that could not collide, as when they
    are welded already.
    world: The world to glue in.
    force: [0..1e15] {force} The most that a weld bears, or 0 for no limit. Under more it gives a little, and then breaks.
    torque: [0..1e15] {torque} Likewise.
    mask: Only shapes whose category meets this are glued. Static ones are too, unless this leaves them out.
    @log 803
    @see PhysicsJointOverload
 */
int32_t do_GluePhysicsBodies(Ref world, float force, float torque, int32_t mask) {
    World *core = world.world->core;
    IntArray made = {0};
    int32_t room = WORLD_JOINT_LIMIT - core->joint_ids.count,
            count = world_glue(core, force, torque, (uint32_t)mask, room, &made);
    for (int32_t i = 0; i < made.count; i++) {
        int32_t handle = world_joint(core, made.items[i])->handle =
            handle_create(KIND_JOINT, world.world, made.items[i]);
        core->out_of_memory |= !handle;
    }
    ARRAY_FREE(&made);
    if (count > room)
        return physics_check_room(WORLD_JOINT_LIMIT, WORLD_JOINT_LIMIT, "joints");
    return count < 0 ? command_fail_memory() : count;
}

/*: PhysicsBlast(world:world, x#, y#, z#, diameter#, impulse#, mask=-1)
    Pushes dynamic bodies and softs outward by the area that they show to a point. So light, broad things fly farthest,
    what is hit off its centre spins, and what is behind any solid shape is safe. It first shatters the fragile bodies that
    it would throw fast enough.
    world: The world that it happens in.
    x, y, z: {length} flat(z) Its centre. A shape that this is inside is neither pushed nor any cover.
    diameter: [0.001..100000] {length} Its full width.
    impulse: [-1e9..1e9] Newton seconds for each square metre that faces it, or in 2D each metre. It fades to 0 at the edge.
        1000 gives a metre cube of density 1000 up to 1 m/s. A negative one pulls inward.
    mask: Only shapes and softs whose category meets this are pushed.
    @log 804
    @see PhysicsExplosion, CarvePhysicsBody
 */
void do_PhysicsBlast(Ref world, float x, float y, float z, float diameter, float impulse, int32_t mask) {
    pieces_set_in_blast(&world.world->pieces, true);
    world_blast(world.world->core, vec3(x, y, z), diameter / 2, impulse, (uint32_t)mask);
    pieces_set_in_blast(&world.world->pieces, false);
}
