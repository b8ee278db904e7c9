// Characters: bodies that walk.
#include "generated/physics/characters.h"

#include "commands/physics/bodies.h"
#include "commands/physics/limits.h"
#include "commands/physics/link.h"
#include "commands/physics/shapes.h"
#include "core/dynamics/character/character.h"
#include "tumble/physics.h"

static Character *character_of(Ref body) {
    return character_find(body.world->core, body.id);
}

/*: kind character of body
    @noun a physics character
    @from CreatePhysicsCharacter
 */
bool is_character(Ref body) {
    return character_of(body) != NULL;
}

static int32_t add_character(PhysicsWorld *world, float diameter, float height) {
    if (!physics_check_room(world->core->shape_ids.count, WORLD_SHAPE_LIMIT, "shapes"))
        return 0;
    // The handle comes first, so that nothing can fail once the character is there.
    int32_t shape_handle = command_new_handle(KIND_SHAPE, world, NO_ID);
    int32_t body = shape_handle ? physics_add_body(world, BODY_DYNAMIC, POSE_IDENTITY) : NO_ID;
    int32_t shape = body == NO_ID ? NO_ID : character_create(world->core, body, diameter, height);
    if (shape == NO_ID) {
        handle_free(shape_handle);
        // A body was made and logs will not hear of it, so the world cannot go on.
        world->core->out_of_memory |= body != NO_ID;
        return command_fail_memory();
    }
    handle_rebind(shape_handle, world, shape);
    world_shape(world->core, shape)->handle = shape_handle;
    return body_handle(world, body);
}

/*: topic Characters */

/*: CreatePhysicsCharacter(world:world, entity:entity?, diameter#, height#) -> body
    Makes a body that walks: an upright capsule of 70 kg, centred on the entity. It climbs steps, stops at steep slopes,
    stands still on gentle ones, rides platforms, pushes crates and sets off sensors. The entity's rotation is the
    program's to turn.
    world: The world that it lives in.
    entity: What shows it. With 0, as in a 2D world, it starts at the origin.
    diameter: [0.01..1000] {length} Its full width.
    height: [0.01..1000] {length} From its feet to its crown, so at least the diameter.
    @log 350
    @see MovePhysicsCharacter, JumpPhysicsCharacter, PhysicsCharacterLimits
    @fails height is less than diameter
    @fails entity already has a body, or is not 0 in a 2D world
 */
int32_t do_CreatePhysicsCharacter(Ref world, Entity *entity, float diameter, float height) {
    Shape capsule;
    if (!physics_sized_shape(world.world, SHAPE_CAPSULE, vec3(diameter, height, 0), &capsule))
        return 0;
    if (!entity)
        return add_character(world.world, diameter, height);
    command_skip_log();
    if (!link_check_new(world.world, entity))
        return 0;
    return link_new_body(CreatePhysicsCharacter(world.world->handle, 0, diameter, height), entity);
}

/*: MovePhysicsCharacter(body:character, vx#, vz#)
    Sets a character walking, until it is told otherwise. It steers in the air too.
    body: The character.
    vx, vz: [-1000..1000] {speed} Its level velocity in the world, on top of that of what it stands on. In a 2D
    world vz must be 0, unless the character is top-down: then it is the speed along Y.
    @log 351
    @see PhysicsCharacterAcceleration, PhysicsCharacterTopDown
    @fails vz is not 0 for a 2D character that is not top-down
 */
void do_MovePhysicsCharacter(Ref body, float vx, float vz) {
    Character *character = character_of(body);
    if (body.world->core->planar && !character->is_top_down && vz != 0)
        command_fail(
            "vz must be 0 in a 2D world; use JumpPhysicsCharacter, or PhysicsCharacterTopDown to walk along Y");
    else
        character_move(body.world->core, character, character->is_top_down ? vec3(vx, vz, 0) : vec3(vx, 0, vz));
}

/*: JumpPhysicsCharacter(body:character, speed#)
    Makes a character jump if it is on the ground, and pushes that ground down. In the air it does nothing, unless
    PhysicsCharacterJumps allows it.
    body: The character.
    speed: [0..1000] {speed} Upward. 5 m/s clears about 1.25 m.
    @log 352
 */
void do_JumpPhysicsCharacter(Ref body, float speed) {
    character_jump(body.world->core, character_of(body), speed);
}

/*: PhysicsCharacterOnGround(body:character) -> int
    Returns 1 if the last step left a character standing on something, else 0. A slope that is too steep does not count.
    body: The character.
 */
int32_t do_PhysicsCharacterOnGround(Ref body) {
    return character_of(body)->ground != NO_ID;
}

/*: PhysicsCharacterGround(body:character) -> body
    Returns the body that a character stands on, or 0.
    body: The character.
 */
int32_t do_PhysicsCharacterGround(Ref body) {
    return body_handle(body.world, character_of(body)->ground);
}

/*: PhysicsCharacterLimits(body:character, max_slope#, step_height#)
    Sets what a character can climb.
    body: The character.
    max_slope: [0..1.571] {radians} The steepest slope that it can stand on; 0.8 at first.
    step_height: [0..1000] {length} The highest step that it walks up; 0.3 m at first.
    @log 353
    @readers
 */
void do_PhysicsCharacterLimits(Ref body, float max_slope, float step_height) {
    character_of(body)->max_slope = max_slope;
    character_of(body)->step_height = step_height;
    body_wake(body.world->core, body.id);
}

void read_PhysicsCharacterLimits(Ref body, float *max_slope, float *step_height) {
    *max_slope = character_of(body)->max_slope;
    *step_height = character_of(body)->step_height;
}

/*: PhysicsCharacterCrouch(body:character, height#) -> int
    Changes a character's height, keeping its feet where they are. Returns 1, or 0 if there is no room to stand so tall.
    body: The character.
    height: [0.01..1000] {length} At least its diameter.
    @log 354
    @fails height is less than its diameter
    @fails its capsule has been freed
 */
int32_t do_PhysicsCharacterCrouch(Ref body, float height) {
    const BodyShape *capsule = character_capsule(body.world->core, character_of(body));
    Shape resized;
    if (!capsule)
        return command_fail("body's capsule has been freed, so it has no height; make a new character");
    if (!physics_sized_shape(body.world, SHAPE_CAPSULE, vec3(2 * capsule->geometry.radius, height, 0), &resized))
        return 0;
    float before = body_of(body)->pose.position.y;
    bool has_room = character_set_height(body.world->core, character_of(body), height);
    if (body_of(body)->pose.position.y != before)
        link_move_entity(body.world, body.id);
    return has_room;
}

/*: PhysicsCharacterAcceleration(body:character, ground#, air#)
    Sets how quickly a character takes up a new move. At first both are 1e9, which is at once. Ground with less than
    the usual friction of 0.6 sets a limit of its own.
    body: The character.
    ground: [0..1e9] {acceleration} While it stands on something, or is top-down.
    air: [0..1e9] {acceleration} At other times. With 0 it cannot steer a jump.
    @log 700
    @readers
 */
void do_PhysicsCharacterAcceleration(Ref body, float ground, float air) {
    Character *character = character_of(body);
    character->has_accelerations = true;
    character->ground_acceleration = ground;
    character->air_acceleration = air;
    body_wake(body.world->core, body.id);
}

void read_PhysicsCharacterAcceleration(Ref body, float *ground, float *air) {
    const Character *character = character_of(body);
    *ground = character->has_accelerations ? character->ground_acceleration : CHARACTER_INSTANT;
    *air = character->has_accelerations ? character->air_acceleration : CHARACTER_INSTANT;
}

/*: PhysicsCharacterStrength(body:character, force#)
    Sets how hard a character can push, and resist being pushed.
    body: The character.
    force: [0..1e9] {force} 0 returns to the default, which is 20 N for each kilogram of its mass.
    @log 701
    @readers
 */
void do_PhysicsCharacterStrength(Ref body, float force) {
    character_of(body)->strength = force;
    body_wake(body.world->core, body.id);
}

void read_PhysicsCharacterStrength(Ref body, float *force) {
    *force = character_strength(body.world->core, character_of(body));
}

/*: PhysicsCharacterJumps(body:character, grace#, air_jumps=0)
    Makes JumpPhysicsCharacter forgiving, and allows double jumps. Each call of that in the air uses one up, so make it
    on KeyHit, not on KeyDown.
    body: The character.
    grace: [0..10] {seconds} For this long after leaving a ledge it can still jump, and a jump that is asked for this long
    before landing happens when it lands. 0.1 is usual.
    air_jumps: [0..1000000] How many more times it can jump before it lands.
    @log 702
    @readers
 */
void do_PhysicsCharacterJumps(Ref body, float grace, int32_t air_jumps) {
    Character *character = character_of(body);
    character->grace = grace;
    character->air_jumps = air_jumps;
    character->late_jump_time = character->ground != NO_ID ? grace : min_float(character->late_jump_time, grace);
}

void read_PhysicsCharacterJumps(Ref body, float *grace, int32_t *air_jumps) {
    *grace = character_of(body)->grace;
    *air_jumps = character_of(body)->air_jumps;
}

/*: DropPhysicsCharacter(body:character)
    Lets a character fall through the one-way shape that it stands on. On anything else it does nothing.
    body: The character.
    @log 703
    @see PhysicsShapeOneWay
 */
void do_DropPhysicsCharacter(Ref body) {
    character_drop(body.world->core, character_of(body));
}

/*: PhysicsCharacterTopDown(body:character, enable)
    Makes a character one that is seen from above. It walks along X and Y, and neither falls nor jumps.
    body: The character.
    enable: True or False.
    @log 704
    @2d MovePhysicsCharacter, which already walks along X and Z
    @readers
    @see MovePhysicsCharacter
 */
void do_PhysicsCharacterTopDown(Ref body, int32_t enable) {
    character_set_top_down(body.world->core, character_of(body), enable != 0);
}

void read_PhysicsCharacterTopDown(Ref body, int32_t *enable) {
    *enable = character_of(body)->is_top_down;
}

/*: PhysicsCharacterOnWall(body:character) -> body
    Returns the body of a wall, or of a slope too steep to stand on, that a character is against; or 0.
    body: The character.
 */
int32_t do_PhysicsCharacterOnWall(Ref body) {
    return body_handle(body.world, character_wall(body.world->core, character_of(body)));
}

/*: PhysicsCharacterTurn(body:character) -> float {radians}
    Returns how far a character's ground turned in the last step or update: about +Y, or clockwise in a 2D world.
    Yaw goes the other way, so `TurnEntity hero,0,-PhysicsDegrees(PhysicsCharacterTurn(body)),0` turns an entity with it.
    body: The character.
 */
float do_PhysicsCharacterTurn(Ref body) {
    return character_of(body)->turn;
}

/*: PhysicsCharacterCrushed(body:character) -> body
    Returns the body that pins a character against another, or 0. A kinematic body that does so goes on through the
    character, which stays on its own side of a wall.
    body: The character.
 */
int32_t do_PhysicsCharacterCrushed(Ref body) {
    return body_handle(body.world, character_crusher(body.world->core, character_of(body)));
}
