// Path joints.
#include "generated/physics/joints/path.h"

#include "commands/physics/geometry.h"
#include "commands/physics/joints/joints.h"
#include "core/dynamics/joints/path.h"

enum { PATH_KNOT_LIMIT = 65536, WORLD_KNOT_LIMIT = 1000000 };

/*: topic Path joints */

/*: kind path_joint of joint
    @noun a path joint
    @from CreatePhysicsPathJoint
 */
bool is_path_joint(Ref joint) {
    return joint_of(joint)->type == JOINT_PATH;
}

static bool check_vertices(const PhysicsWorld *world, const Geometry *geometry) {
    if (geometry->vertices.count > PATH_KNOT_LIMIT)
        return command_fail("geometry must have at most %d vertices, not %d; the curve is smooth with far fewer",
                            PATH_KNOT_LIMIT, geometry->vertices.count);
    if (world->core->knot_ids.count + geometry->vertices.count > WORLD_KNOT_LIMIT)
        return command_fail("a world's path joints have at most %d vertices in all; use fewer", WORLD_KNOT_LIMIT);
    float scale = physics_length_scale(world);
    for (int32_t i = 0; i < geometry->vertices.count; i++) {
        Vec3 vertex = geometry->vertices.items[i];
        if (world->core->planar && vertex.z != 0)
            return command_fail("vertex %d of geometry must have z 0 in a 2D world, not %g; use AddPhysicsVertex "
                                "geometry,x,y",
                                i, (double)vertex.z);
        if (vec3_greatest(vec3_abs(vertex)) / scale > SHAPE_MAX_COORDINATE)
            return command_fail("geometry must have every vertex within %g of its origin",
                                (double)(SHAPE_MAX_COORDINATE * scale));
    }
    return true;
}

// In metres, without those that repeat the one before. Returns how many there are.
static int32_t list_points(const Geometry *geometry, float scale, bool is_loop, Vec3 *points) {
    int32_t count = 0;
    for (int32_t i = 0; i < geometry->vertices.count; i++) {
        Vec3 vertex = geometry->vertices.items[i], point = {vertex.x / scale, vertex.y / scale, vertex.z / scale};
        if (count == 0 || vec3_distance(points[count - 1], point) >= PATH_LEAST_GAP)
            points[count++] = point;
    }
    while (is_loop && count > 1 && vec3_distance(points[count - 1], points[0]) < PATH_LEAST_GAP)
        count--;
    return count;
}

static int32_t add_path(Ref a, Ref b, const Vec3 *points, int32_t count, bool is_loop) {
    if (count < (is_loop ? 3 : 2))
        return command_fail("geometry must have at least %d different vertices; add them with AddPhysicsVertex",
                            is_loop ? 3 : 2);
    if (!path_reserve(b.world->core, count))
        return command_fail_memory();
    JointDefinition joint = joint_define_path(b.world->core, joint_end_id(a), b.id);
    int32_t handle = physics_joint_add(b.world, &joint);
    if (handle)
        path_attach(b.world->core, handle_find(handle).index, points, count, is_loop);
    return handle;
}

/*: CreatePhysicsPathJoint(a:body?, b:body, geometry:geometry, loop=False) -> joint
    Has B run along a smooth curve through some points, like a train or a coaster. B's origin is drawn to the nearest
    place on it, and from then on B turns as the curve does. An open path stops B at its ends.
    a: The body that carries the path, or 0 for the world.
    b: The body that runs along it.
    geometry: The points in order, in the world. The joint keeps its own copy.
    loop: True joins the last point to the first.
    @log 760
    @fails a and b are the same body
    @fails geometry has fewer than 2 different vertices, or 3 for a loop
    @see PhysicsPathJointMotor, PhysicsPathJointSwivel, PhysicsJointFrame
 */
int32_t do_CreatePhysicsPathJoint(Ref a, Ref b, Geometry *geometry, int32_t loop) {
    if (!physics_joint_check_bodies(a, b) || !check_vertices(b.world, geometry))
        return 0;
    Vec3 *points = memory_allocate_items((size_t)geometry->vertices.count + 1, sizeof *points);
    if (!points)
        return command_fail_memory();
    int32_t count = list_points(geometry, physics_length_scale(b.world), loop != 0, points);
    int32_t handle = add_path(a, b, points, count, loop != 0);
    memory_free(points);
    return handle;
}

/*: PhysicsPathJointMotor(joint:path_joint, enable, speed#, max_force#)
    Drives B along the path. At speed 0 it is a brake, or friction.
    joint: A path joint.
    enable: True turns it on.
    speed: {speed} The speed to reach. Positive is the order of the points.
    max_force: [0..1e15] {force} The most force that it may use.
    @log 761
    @readers
 */
void do_PhysicsPathJointMotor(Ref joint, int32_t enable, float speed, float max_force) {
    physics_joint_set_motor(joint, &detail_of(joint)->linear.motor, enable, speed, max_force);
}

void read_PhysicsPathJointMotor(Ref joint, int32_t *enable, float *speed, float *max_force) {
    physics_joint_read_motor(detail_of(joint)->linear.motor, enable, speed, max_force);
}

/*: PhysicsPathJointSwivel(joint:path_joint, enable)
    Lets B turn freely about its anchor, like a cable car that hangs from it.
    joint: A path joint.
    enable: True frees it. False, as at first, brings it back into line and holds it.
    @log 762
    @readers
 */
void do_PhysicsPathJointSwivel(Ref joint, int32_t enable) {
    detail_of(joint)->can_twist = enable != 0;
    joint_commit(joint);
}

void read_PhysicsPathJointSwivel(Ref joint, int32_t *enable) {
    *enable = detail_of(joint)->can_twist;
}

/*: PhysicsPathJointPosition(joint:path_joint) -> float {length}
    Returns how far along the curve B is from the first point. On a loop it starts again from 0 with each lap.
    joint: A path joint.
    @see PhysicsPathJointLength
 */
float do_PhysicsPathJointPosition(Ref joint) {
    return (float)joint_position(joint.world->core, joint_of(joint));
}

/*: PhysicsPathJointLength(joint:path_joint) -> float {length}
    Returns the length of the whole curve.
    joint: A path joint.
 */
float do_PhysicsPathJointLength(Ref joint) {
    return (float)detail_of(joint)->path_length;
}

/*: PhysicsPathJointSpeed(joint:path_joint) -> float {speed}
    Returns how fast B is travelling along the curve, relative to A.
    joint: A path joint.
 */
float do_PhysicsPathJointSpeed(Ref joint) {
    return joint_speed(joint.world->core, joint_of(joint));
}

/*: PhysicsPathJointMotorForce(joint:path_joint) -> float {force}
    Returns the force that the motor put on B as the last step ended.
    joint: A path joint.
 */
float do_PhysicsPathJointMotorForce(Ref joint) {
    return detail_of(joint)->motor_effort;
}
