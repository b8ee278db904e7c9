// Worlds: making, stepping and freeing them.
#include "commands/physics/world.h"

#include "commands/physics/display_versions.h"
#include "commands/physics/link.h"
#include "commands/physics/ragdoll/puppet.h"
#include "commands/physics/recorder_notes.h"
#include "core/base/encoding.h"
#include "core/dynamics/breaking/breaking.h"
#include "core/dynamics/explosion.h"
#include "generated/physics/world.h"

static void free_handle(void *context, int32_t handle) {
    (void)context;
    handle_free(handle);
}

PhysicsWorld *physics_world_adopt(World *core, float pixels_per_metre) {
    PhysicsWorld *world = core ? memory_allocate(sizeof *world) : NULL;
    int32_t handle = world ? command_new_handle(KIND_WORLD, world, 0) : command_fail_memory();
    if (!world || !handle) {
        if (core)
            world_destroy(core);
        memory_free(world);
        return NULL;
    }
    *world = (PhysicsWorld){.core = core, .handle = handle, .pixels_per_metre = pixels_per_metre};
    core->pixels_per_metre = pixels_per_metre;
    core->host.handle_freed = free_handle;
    pieces_watch(world);
    return world;
}

int32_t physics_world_create(Vec3 gravity, float pixels_per_metre) {
    PhysicsWorld *world = physics_world_adopt(world_create(gravity, pixels_per_metre != 0), pixels_per_metre);
    if (!world)
        return 0;
    recorder_note_new_world(world);
    return world->handle;
}

void physics_world_free(PhysicsWorld *world) {
    recorder_note_world_freed(world);
    link_clear(world);
    covers_free(world);
    pieces_free(world);
    display_version_release(world->display.version);
    physics_display_free(&world->display);
    ragdolls_free(world);
    wheel_links_free(&world->wheel_entities);
    world_destroy(world->core);
    handle_free(world->handle);
    shape_release(&world->last_parts);
    ARRAY_FREE(&world->entities);
    ARRAY_FREE(&world->entity_leads);
    ARRAY_FREE(&world->materials);
    ARRAY_FREE(&world->found);
    ARRAY_FREE(&world->hits);
    ARRAY_FREE(&world->overlaps);
    ARRAY_FREE(&world->casts);
    memory_free(world);
}

bool physics_set_name(PhysicsWorld *world, NamedKind kind, int32_t id, StringView text) {
    if (text.length >= NAME_SIZE)
        return command_fail("name must be at most %d bytes long, not %d", NAME_SIZE - 1, text.length);
    if (memchr(text.bytes, 0, (size_t)text.length))
        return command_fail("name must not contain Chr(0)");
    return world_set_name(world->core, kind, id, text.bytes) || command_fail_memory();
}

bool physics_name_is(const World *core, int32_t name, StringView text) {
    const char *own = world_name(core, name);
    int32_t i = 0;
    while (i < text.length && own[i] && ascii_lower(own[i]) == ascii_lower(text.bytes[i]))
        i++;
    return name && i == text.length && !own[i];
}

int32_t physics_find_named(const World *core, NamedKind kind, StringView text) {
    return memchr(text.bytes, 0, (size_t)text.length) ? NO_ID : world_find_named(core, kind, text.bytes);
}

bool physics_check_index(const char *parameter, int32_t index, int32_t count, const char *counter) {
    if (count == 0)
        return command_fail("%s is %d, but the list is empty; check %s first", parameter, index, counter);
    return (index >= 1 && index <= count) ||
           command_fail("%s must be between 1 and %d (%s), not %d", parameter, count, counter, index);
}

/*: topic Worlds */

/*: CreatePhysicsWorld(gx#=0, gy#=-9.81, gz#=0) -> world
    Makes an empty 3D world. Worlds are independent, and different threads may step different ones.
    gx, gy, gz: [-1e6..1e6] {acceleration} Gravity.
    @see StepPhysics, CreatePhysicsBody, CreatePhysicsWorld2D, FreePhysicsWorld
 */
int32_t do_CreatePhysicsWorld(float gx, float gy, float gz) {
    return physics_world_create(vec3(gx, gy, gz), 0);
}

/*: FreePhysicsWorld(world:world)
    Frees a world with all its bodies, shapes and joints, and ends its recording. Entities stay where they are,
    except those that were made for its ragdolls, softs and broken pieces, which go with it.
    world: The world to free.
    @frees
    @fails world belongs to a replay
 */
void do_FreePhysicsWorld(Ref world) {
    if (world.world->replay)
        command_fail("world is part of a replay; free that with FreePhysicsReplay");
    else
        physics_world_free(world.world);
}

/*: StepPhysics(world:world, dt#=1.0/60, substeps=4)
    Moves the world on by one step, and its entities with it. Events then describe that step.
    world: The world to step.
    dt: [0.000001..1] {seconds} The step's length. Write 1.0/60: in BASIC 1/60 is 0.
    substeps: [1..64] How finely the solver divides the step. Groups of bodies under strain get more by themselves.
    @log 1
    @see UpdatePhysics
 */
void do_StepPhysics(Ref world, float dt, int32_t substeps) {
    puppets_before_step(world.world, dt, dt);
    if (command_has_failed())
        return;
    if (world.world->recorder)
        link_copy_colors(world.world);
    covers_free_orphans(world.world);
    world_step(world.world->core, dt, substeps);
    covers_follow(world.world);
    link_move_stepped_entities(world.world);
    puppets_after_step(world.world);
}

/*: UpdatePhysics(world:world, elapsed#) -> int
    Runs as many fixed steps as fit the time that has passed, carries the remainder to the next call, and places entities
    between the last two steps, so that motion is smooth and the same at any frame rate. Forces and kinematic moves are
    spread over the time, and events cover all of the steps. Returns how many steps ran.
    world: The world to update.
    elapsed: [0..] {seconds} The time since the last call. Anything past a quarter of a second is dropped.
    @log 2
    @see PhysicsWorldStepRate, PhysicsBodyDrawX, StepPhysics
 */
int32_t do_UpdatePhysics(Ref world, float elapsed) {
    World *core = world.world->core;
    puppets_before_step(world.world, elapsed, core->update_step);
    if (command_has_failed())
        return 0;
    if (world.world->recorder)
        link_copy_colors(world.world);
    covers_free_orphans(world.world);
    int32_t steps = world_update_begin(core, elapsed);
    for (int32_t i = 0; i < steps && !core->out_of_memory; i++) {
        world_update_step(core);
        if (world.world->recorder && !core->out_of_memory)
            recorder_note_update_step(world.world);
    }
    world_update_end(core);
    covers_follow(world.world);
    link_move_stepped_entities(world.world);
    puppets_after_step(world.world);
    return steps;
}

/*: PhysicsWorldStepRate(world:world, hertz#, substeps=4)
    Sets the steps that UpdatePhysics takes: 60 a second with 4 substeps at first.
    world: The world to change.
    hertz: [1..10000] {hertz} Steps a second.
    substeps: [1..64] How finely the solver divides each step.
    @log 3
    @readers
 */
void do_PhysicsWorldStepRate(Ref world, float hertz, int32_t substeps) {
    world_set_step_rate(world.world->core, hertz, substeps);
}

void read_PhysicsWorldStepRate(Ref world, float *hertz, int32_t *substeps) {
    const World *core = world.world->core;
    // The world keeps the step's length. A whole rate that gives the same length is the one that was set.
    float whole = floorf(1 / core->update_step + 0.5f);
    *hertz = 1 / whole == core->update_step ? whole : 1 / core->update_step;
    *substeps = core->update_substeps;
}

/*: PhysicsWorldGravity(world:world, x#, y#, z#=0)
    Sets gravity, and wakes every body.
    world: The world to change.
    x, y, z: [-1e6..1e6] {acceleration} flat(z) The new gravity. In 2D, +Y is down.
    @log 4
    @readers
    @see PhysicsBodyGravityScale
 */
void do_PhysicsWorldGravity(Ref world, float x, float y, float z) {
    world_set_gravity(world.world->core, vec3(x, y, z));
}

void read_PhysicsWorldGravity(Ref world, float *x, float *y, float *z) {
    split_vec3(world.world->core->gravity, x, y, z);
}

/*: PhysicsWorldSleep(world:world, enable)
    Lets bodies that have come to rest sleep, costing nothing until something disturbs them. On at first.
    world: The world to change.
    enable: True or False.
    @log 5
    @readers
    @see PhysicsBodyAllowSleep
 */
void do_PhysicsWorldSleep(Ref world, int32_t enable) {
    world_set_allow_sleep(world.world->core, enable);
}

void read_PhysicsWorldSleep(Ref world, int32_t *enable) {
    *enable = world.world->core->allow_sleep;
}

/*: PhysicsWorldThreads(world:world, count)
    Sets how many threads a step may use. Results never depend on it.
    world: The world to change.
    count: [0..64] 0, as at first, picks by cores and load, or takes TUMBLE_THREADS if that is set.
    @readers
 */
void do_PhysicsWorldThreads(Ref world, int32_t count) {
    world.world->core->host.thread_count = count;
}

void read_PhysicsWorldThreads(Ref world, int32_t *count) {
    *count = world.world->core->host.thread_count;
}

/*: CountPhysicsBodies(world:world) -> int
    Returns how many bodies a world has, of every type.
    world: The world to ask.
    @see GetPhysicsBody
 */
int32_t do_CountPhysicsBodies(Ref world) {
    return world.world->core->body_ids.count;
}

/*: CountAwakePhysicsBodies(world:world) -> int
    Returns how many bodies are awake. It is 0 once everything has come to rest.
    world: The world to ask.
 */
int32_t do_CountAwakePhysicsBodies(Ref world) {
    return world.world->core->awake_bodies.count;
}

/*: GetPhysicsBody(world:world, index) -> body
    Returns one of a world's bodies, oldest first. Freeing a body moves the later ones down, so count down to free them.
    world: The world to ask.
    index: From 1 to CountPhysicsBodies.
    @fails index is not in the list
 */
int32_t do_GetPhysicsBody(Ref world, int32_t index) {
    const World *core = world.world->core;
    if (!physics_check_index("index", index, core->body_ids.count, "CountPhysicsBodies"))
        return 0;
    return body_handle(world.world, age_list_at(&core->body_order, index - 1));
}

/*: FindPhysicsBody(world:world, name$) -> body
    Returns the oldest body with this name, in any letter case, or 0.
    world: The world to search.
    name: As given to PhysicsBodyName.
 */
int32_t do_FindPhysicsBody(Ref world, StringView name) {
    return body_handle(world.world, physics_find_named(world.world->core, NAMED_BODY, name));
}

/*: PhysicsExplosion(world:world, x#, y#, z#, diameter#, speed#, mask=-1)
    Throws dynamic bodies and softs outward, light and heavy alike, by how near they are. Walls give no cover.
    It first shatters the fragile bodies that it would throw fast enough.
    world: The world that it happens in.
    x, y, z: {length} flat(z) Its centre.
    diameter: [0.001..100000] {length} Its full width.
    speed: [-1e6..1e6] {speed} Given at the centre, fading to 0 at the edge. A negative speed pulls inward.
    mask: Only bodies with a shape whose category meets this are thrown.
    @log 6
    @see PhysicsBlast
 */
void do_PhysicsExplosion(Ref world, float x, float y, float z, float diameter, float speed, int32_t mask) {
    pieces_set_in_blast(&world.world->pieces, true);
    bodies_shatter_in_explosion(world.world->core, vec3(x, y, z), diameter / 2, speed, (uint32_t)mask);
    pieces_set_in_blast(&world.world->pieces, false);
    world_explode(world.world->core, vec3(x, y, z), diameter / 2, speed, (uint32_t)mask);
    softs_explode(world.world->core, vec3(x, y, z), diameter / 2, speed, (uint32_t)mask);
}
