// Making, finding, cutting and freeing softs.
#include "commands/physics/soft/softs.h"

#include "commands/physics/geometry.h"
#include "commands/physics/soft/cover.h"
#include "core/collision/planar/outline.h"
#include "generated/physics/soft/softs.h"
#include "tumble/physics.h"

/*: kind soft Ref
    @noun a rope, cloth or soft body
    @from CreatePhysicsRope, CreatePhysicsSheet, CreatePhysicsCloth or CreatePhysicsSoftBody
    @in_world
 */

// In metres, and in CreatePhysicsRope's declaration.
#define DEFAULT_ROPE_DIAMETER 0.05f

// `what` names the arguments that give its size.
static int32_t refuse_soft(const PhysicsWorld *world, SoftError error, const char *what) {
    switch (error) {
    case SOFT_TOO_MANY_SOFTS:
        return command_fail("a world holds at most %d softs; free some, or use another world", WORLD_SOFT_LIMIT);
    case SOFT_TOO_LARGE:
        if (world->core->planar)
            return command_fail("%s has more than %d vertices; use a coarser outline", what, POLYGON_MAX_POINTS);
        return command_fail("%s would give more than the %d particles or %d triangles that a soft may have; use fewer",
                            what, SOFT_PARTICLE_LIMIT, SOFT_FACE_LIMIT);
    case SOFT_WORLD_FULL:
        return command_fail(
            "a world's softs hold at most %d particles and %d triangles in all; free some, or use fewer",
            WORLD_PARTICLE_LIMIT, WORLD_SOFT_FACE_LIMIT);
    case SOFT_OUT_OF_RANGE:
        return command_fail("%s would make it more than %.0f metres across, or more than %.0f from the origin", what,
                            (double)SOFT_GREATEST_SIZE, (double)SOFT_GREATEST_COORDINATE);
    case SOFT_DEGENERATE:
        return command_fail(world->core->planar ? "%s encloses nothing; add 3 or more vertices that are not on one line"
                                                : "%s has no triangle with any area; add some with AddPhysicsTriangle",
                            what);
    case SOFT_OUTLINE_CROSSES:
        return command_fail("%s has an outline that crosses itself; add its vertices in order round the edge", what);
    default: return command_fail_memory();
    }
}

// The handle was issued first, so that nothing can fail once the soft is made.
static int32_t publish(PhysicsWorld *world, int32_t handle, SoftError error, int32_t id, const char *what) {
    if (error) {
        handle_free(handle);
        return refuse_soft(world, error, what);
    }
    handle_rebind(handle, world, id);
    return world_soft(world->core, id)->handle = handle;
}

/*: topic Ropes, cloth and soft bodies */

/*: CreatePhysicsRope(world:world, x1#, y1#, z1#, x2#, y2#, z2#, length#=0, diameter#=0.05, kg#=1) -> soft
    Makes a rope between two points. Its ends are loose until they are pinned: they are particle 1 and particle
    CountPhysicsParticles. It has a particle every two diameters, and from 9 to 257 in all.
    world: The world that it lives in.
    x1, y1, z1: [-1e6..1e6] {length} flat(z1) Where it starts.
    x2, y2, z2: [-1e6..1e6] {length} flat(z2) Where it ends.
    length: [0..10000] {length} 0 makes it taut. A longer one starts as a sagging arc.
    diameter: [0..100] {length} Its thickness. In a 2D world the default stands for 5 cm, however many pixels that is.
    kg: [0.000001..1e9] {mass} Its whole mass.
    @log 770
    @see PinPhysicsSoft, PhysicsSoftEntity, CutPhysicsSofts
    @fails length is not 0, and is less than the distance between the ends
    @fails it would be less than a millimetre long or thick
 */
int32_t do_CreatePhysicsRope(Ref world, float x1, float y1, float z1, float x2, float y2, float z2, float length,
                             float diameter, float kg) {
    Vec3 from = {x1, y1, z1}, to = {x2, y2, z2};
    float span = vec3_distance(from, to), scale = physics_length_scale(world.world);
    if (fabsf(diameter * scale - DEFAULT_ROPE_DIAMETER) < 1e-7f)
        diameter = DEFAULT_ROPE_DIAMETER;
    if (diameter < 0.999f * SOFT_LEAST_SIZE)
        return command_fail("diameter must be at least %g, not %g", (double)(SOFT_LEAST_SIZE * scale),
                            (double)(diameter * scale));
    if (length > 0 && length < 0.999f * span)
        return command_fail("length must be at least the distance between the ends, %g, not %g; pass 0 for a taut rope",
                            (double)(span * scale), (double)(length * scale));
    length = max_float(length, span);
    if (length < SOFT_LEAST_SIZE)
        return command_fail("length must be at least %g for a rope whose ends are in one place",
                            (double)(SOFT_LEAST_SIZE * scale));
    int32_t handle = command_new_handle(KIND_SOFT, world.world, NO_ID), id = NO_ID;
    if (!handle)
        return 0;
    SoftError error = soft_create_rope(world.world->core, from, to, length, diameter / 2, kg, &id);
    return publish(world.world, handle, error, id, "its ends");
}

/*: CreatePhysicsSheet(world:world, x#, y#, z#, width#, depth#, columns, rows, kg#=1) -> soft
    Makes a level rectangle of cloth. Its particles run along +X first, and its rows along +Z, so its corners are 1,
    columns, columns*(rows-1)+1 and columns*rows.
    world: The world that it lives in.
    x, y, z: [-1e6..1e6] {length} Its middle.
    width, depth: [0.01..10000] {length} Its size along X and Z.
    columns, rows: [2..65536] How many particles it has along each.
    kg: [0.000001..1e9] {mass} Its whole mass.
    @log 771
    @3d CreatePhysicsRope
    @see PinPhysicsSoft, PhysicsSoftEntity, CreatePhysicsCloth
    @fails it would have more than 65536 particles
 */
int32_t do_CreatePhysicsSheet(Ref world, float x, float y, float z, float width, float depth, int32_t columns,
                              int32_t rows, float kg) {
    int32_t handle = command_new_handle(KIND_SOFT, world.world, NO_ID), id = NO_ID;
    if (!handle)
        return 0;
    SoftError error = soft_create_sheet(world.world->core, vec3(x, y, z), width, depth, columns, rows, kg, &id);
    return publish(world.world, handle, error, id, error == SOFT_TOO_LARGE ? "columns and rows" : "its place and size");
}

static SoftError create_outline(PhysicsWorld *world, const Geometry *geometry, float kg, int32_t *id) {
    int32_t count = geometry->vertices.count;
    if (count > POLYGON_MAX_POINTS)
        return SOFT_TOO_LARGE;
    Vec3 *points = memory_allocate_items((size_t)count, sizeof *points);
    if (!points)
        return SOFT_NO_MEMORY;
    for (int32_t i = 0; i < count; i++)
        points[i] = vec3(geometry->vertices.items[i].x / world->pixels_per_metre,
                         geometry->vertices.items[i].y / world->pixels_per_metre, 0);
    SoftError error = soft_create_outline(world->core, points, count, kg, id);
    memory_free(points);
    return error;
}

static int32_t create_from_source(PhysicsWorld *world, SoftKind kind, Ref source, float kg) {
    if (source.kind != KIND_GEOMETRY) {
        command_skip_log();
        return cover_create_soft(world, kind, source.object, kg);
    }
    const Geometry *geometry = source.object;
    for (int32_t i = 0; world->core->planar && i < geometry->vertices.count; i++)
        if (geometry->vertices.items[i].z != 0)
            return command_fail("source has a vertex whose z is not 0, in a 2D world");
    int32_t handle = command_new_handle(KIND_SOFT, world, NO_ID), id = NO_ID;
    if (!handle)
        return 0;
    TriangleList triangles = {geometry->vertices.items, geometry->indices.items, geometry->vertices.count,
                              geometry->indices.count / 3};
    SoftError error = world->core->planar ? create_outline(world, geometry, kg, &id)
                                          : soft_create_surface(world->core, kind, triangles, kg, &id);
    return publish(world, handle, error, id, "source");
}

/*: CreatePhysicsCloth(world:world, source:entity|geometry, kg#=1) -> soft
    Makes cloth of any shape, with a particle at each vertex and a link along each side of a triangle.
    world: The world that it lives in.
    source: A mesh entity, which starts where it is and from then on shows the cloth from both sides; or a geometry, whose
        vertices are places in the world. An entity's vertices that lie in one place are one particle.
    kg: [0.000001..1e9] {mass} Its whole mass.
    @log 772
    @3d CreatePhysicsRope
    @see FindPhysicsParticle, PinPhysicsSoft, CreatePhysicsSheet
    @fails source has no triangle with any area, or more than 65536 vertices
    @fails source is an entity that already has a body or a soft
 */
int32_t do_CreatePhysicsCloth(Ref world, Ref source, float kg) {
    return create_from_source(world.world, SOFT_CLOTH, source, kg);
}

/*: CreatePhysicsSoftBody(world:world, source:entity|geometry, kg#=1) -> soft
    Makes a jelly, which squashes and springs back to its shape. If its mesh is closed, it keeps its volume too. It bends
    only at vertices, so a mesh of a few hundred looks best.
    world: The world that it lives in.
    source: As for CreatePhysicsCloth. In a 2D world, a geometry whose vertices go round an outline.
    kg: [0.000001..1e9] {mass} Its whole mass.
    @log 773
    @see PhysicsSoftStiffness, PhysicsSoftPressure
    @fails source has no triangle with any area, or more than 65536 vertices
    @fails source is an entity that already has a body or a soft
    @fails in 2D, the outline encloses nothing, crosses itself or has more than 4096 vertices
 */
int32_t do_CreatePhysicsSoftBody(Ref world, Ref source, float kg) {
    return create_from_source(world.world, SOFT_BODY, source, kg);
}

/*: FreePhysicsSoft(soft:soft)
    Frees a soft, and the entity that PhysicsSoftEntity made for it. An entity that it was made from stays as it looks now.
    soft: The soft to free.
    @log 774
    @frees
 */
void do_FreePhysicsSoft(Ref soft) {
    covers_forget_soft(soft.world, soft_of(soft)->handle);
    soft_destroy(soft.world->core, soft.id);
}

/*: CountPhysicsSofts(world:world) -> int
    Returns how many ropes, cloths and soft bodies a world has.
    world: The world to ask.
    @see GetPhysicsSoft
 */
int32_t do_CountPhysicsSofts(Ref world) {
    return world.world->core->soft_order.count;
}

/*: GetPhysicsSoft(world:world, index) -> soft
    Returns one of a world's softs, oldest first.
    world: The world to ask.
    index: From 1 to CountPhysicsSofts.
    @fails index is not in the list
 */
int32_t do_GetPhysicsSoft(Ref world, int32_t index) {
    const World *core = world.world->core;
    if (!physics_check_index("index", index, core->soft_order.count, "CountPhysicsSofts"))
        return 0;
    return world_soft(core, core->soft_order.items[index - 1])->handle;
}

/*: CutPhysicsSofts(world:world, x1#, y1#, z1#, x2#, y2#, z2#, diameter#=0) -> int
    Cuts every soft that a line touches, and returns how many links it cut. The parts stay one soft, and particles keep
    their numbers. Cloth loses the triangles along the cut, and a soft body goes limp.
    world: The world to cut in.
    x1, y1, z1: {length} flat(z1) Where the line starts, such as where the mouse was in the last frame.
    x2, y2, z2: {length} flat(z2) Where it ends.
    diameter: [0..100000] {length} The line's thickness.
    @log 775
    @see PhysicsSoftTear
 */
int32_t do_CutPhysicsSofts(Ref world, float x1, float y1, float z1, float x2, float y2, float z2, float diameter) {
    World *core = world.world->core;
    Vec3 from = {x1, y1, z1}, to = {x2, y2, z2};
    float reach = diameter / 2;
    int32_t count = 0;
    TreeCast walk;
    tree_cast_begin(&walk, &core->soft_tree, from, vec3_sub(to, from), vec3(reach, reach, reach));
    for (int32_t id; (id = tree_cast_next(&walk, 1)) != TREE_NONE;) {
        int32_t cuts = soft_cut(core, id, from, to, reach);
        if (cuts > 0)
            covers_follow_soft(world.world, world_soft(core, id)->handle);
        count += cuts;
    }
    return count;
}

/*: PhysicsWorldWind(world:world, x#, y#, z#=0)
    Sets the wind, which blows ropes, cloth and soft bodies about, with small gusts. Rigid bodies do not feel it.
    world: The world to change.
    x, y, z: [-200..200] {speed} flat(z) The air's velocity. It is still at first, and 8 m/s flies a flag.
    @log 776
    @readers
 */
void do_PhysicsWorldWind(Ref world, float x, float y, float z) {
    World *core = world.world->core;
    if (!vec3_equal(core->wind, vec3(x, y, z)))
        softs_wake_all(core);
    core->wind = vec3(x, y, z);
}

void read_PhysicsWorldWind(Ref world, float *x, float *y, float *z) {
    split_vec3(world.world->core->wind, x, y, z);
}
