// Placing entities, and reading where they are.
#include "generated/scene/movement.h"

#include "commands/scene/arguments.h"
#include "commands/scene/current.h"
#include "core/base/elementary.h"

/*: topic Moving entities */

static Pose pose_in(Entity *entity, int32_t global) {
    return global ? entity_world_pose(entity) : entity->local.pose;
}

static float degrees_towards(float y, float x) {
    return (float)(exact_atan2((double)y, (double)x) * (180 / PI_DOUBLE));
}

// Subtracting from 0 and adding 0 keep a level direction from reading as -0.
static float yaw_of(Vec3 direction) {
    return degrees_towards(0 - direction.x, direction.z + 0);
}

static float pitch_of(Vec3 direction) {
    return degrees_towards(0 - direction.y, vec3_length(vec3(direction.x, 0, direction.z)));
}

static Vec3 line_between(Entity *from, Entity *to) {
    return vec3_sub(entity_world_pose(to).position, entity_world_pose(from).position);
}

/*: PositionEntity(entity:entity, x#, y#, z#, global=False)
    Puts an entity at a point.
    entity: What to move.
    x, y, z: The point: +X is right, +Y up and +Z forward.
    global: True for world coordinates, False for its parent's.
 */
void do_PositionEntity(Entity *entity, float x, float y, float z, int32_t global) {
    entity_set_position(entity, vec3(x, y, z), space_from_flag(global));
}

/*: MoveEntity(entity:entity, x#, y#, z#)
    Moves an entity along its own axes, so that +Z is wherever it faces.
    entity: What to move.
    x, y, z: How far to its right, up and forward.
    @see TranslateEntity
 */
void do_MoveEntity(Entity *entity, float x, float y, float z) {
    if (x != 0 || y != 0 || z != 0)
        entity_begin_nudge(entity, MOVED_POSITION);
    entity_set_position(entity, pose_apply(entity->local.pose, vec3(x, y, z)), SPACE_PARENT);
}

/*: TranslateEntity(entity:entity, x#, y#, z#, global=False)
    Moves an entity, whichever way it faces.
    entity: What to move.
    x, y, z: How far.
    global: True for the world's axes, False for its parent's.
 */
void do_TranslateEntity(Entity *entity, float x, float y, float z, int32_t global) {
    if (x != 0 || y != 0 || z != 0)
        entity_begin_nudge(entity, MOVED_POSITION);
    entity_set_position(entity, vec3_add(pose_in(entity, global).position, vec3(x, y, z)), space_from_flag(global));
}

/*: RotateEntity(entity:entity, pitch#, yaw#, roll#, global=False)
    Sets which way an entity faces. Roll acts first, then pitch, then yaw.
    entity: What to turn.
    pitch: {degrees} Positive lowers its nose.
    yaw: {degrees} Positive turns it left.
    roll: {degrees} Positive lifts its right side.
    global: True to count from the world's axes, False from its parent's.
 */
void do_RotateEntity(Entity *entity, float pitch, float yaw, float roll, int32_t global) {
    entity_set_rotation(entity, quat_from_euler(pitch, yaw, roll), space_from_flag(global));
}

/*: TurnEntity(entity:entity, pitch#, yaw#, roll#, global=False)
    Turns an entity further.
    entity: What to turn.
    pitch, yaw, roll: {degrees} How far, with RotateEntity's signs.
    global: True to turn about the world's axes, False about its own.
 */
void do_TurnEntity(Entity *entity, float pitch, float yaw, float roll, int32_t global) {
    if (pitch == 0 && yaw == 0 && roll == 0)
        return;
    entity_begin_nudge(entity, MOVED_ROTATION);
    Quat turn = quat_from_euler(pitch, yaw, roll), now = pose_in(entity, global).rotation;
    entity_set_rotation(entity, quat_normalize(global ? quat_mul(turn, now) : quat_mul(now, turn)),
                        space_from_flag(global));
}

/*: ScaleEntity(entity:entity, x_scale#, y_scale#, z_scale#, global=False)
    Stretches an entity and its descendants. Physics shapes keep their size.
    entity: What to stretch.
    x_scale, y_scale, z_scale: Its size along each of its axes, 1 being as it was made.
    global: True to cancel its ancestors' scale.
    @see ScaleMesh
 */
void do_ScaleEntity(Entity *entity, float x_scale, float y_scale, float z_scale, int32_t global) {
    entity_set_scale(entity, vec3(x_scale, y_scale, z_scale), space_from_flag(global));
}

/*: PointEntity(entity:entity, target:entity, roll#=0)
    Turns an entity to face another.
    entity: What to turn.
    target: What its +Z axis is to point at.
    roll: {degrees} How far it then leans about that axis.
 */
void do_PointEntity(Entity *entity, Entity *target, float roll) {
    Vec3 line = line_between(entity, target);
    entity_set_rotation(entity, quat_normalize(quat_from_euler(pitch_of(line), yaw_of(line), roll)), SPACE_WORLD);
}

/*: AlignToVector(entity:entity, vector_x#, vector_y#, vector_z#, axis, rate#=1)
    Turns one of an entity's axes towards a direction, the shortest way.
    entity: What to turn.
    vector_x, vector_y, vector_z: [any] The direction, in the world. One without a length does nothing.
    axis: [1..3] 1 for X, 2 for Y, 3 for Z.
    rate: How much of the way to turn: 1 is all of it.
 */
void do_AlignToVector(Entity *entity, float vector_x, float vector_y, float vector_z, int32_t axis, float rate) {
    entity_begin_nudge(entity, MOVED_ROTATION);
    Vec3 wanted = vec3_normalize(vec3(vector_x, vector_y, vector_z));
    if (!(vec3_length_squared(wanted) > 0.5f))
        return;
    Quat rotation = entity_world_pose(entity).rotation;
    Vec3 now = quat_rotate(rotation, vec3(axis == 1, axis == 2, axis == 3));
    Vec3 across = vec3_cross(now, wanted);
    float sine = vec3_length(across), cosine = vec3_dot(now, wanted);
    if (rate == 0 || (sine < 1e-6f && cosine > 0))
        return;
    // Turning right round, any axis will do; Blitz3D takes the entity's next one.
    Vec3 about = sine < 1e-6f ? quat_rotate(rotation, vec3(axis == 3, axis == 1, axis == 2)) : vec3_normalize(across);
    Quat turn = quat_from_axis_angle(about, atan2_float(sine, cosine) * rate);
    entity_set_rotation(entity, quat_normalize(quat_mul(turn, rotation)), SPACE_WORLD);
}

/*: Entity{X,Y,Z}(entity:entity, global=False) -> float
    Where an entity is.
    entity: Which one.
    global: True for world coordinates, False for its parent's.
 */
float do_EntityXYZ(Entity *entity, int32_t global, int32_t which) {
    return vec3_component(pose_in(entity, global).position, which);
}

/*: Entity{Pitch,Yaw,Roll}(entity:entity, global=False) -> float {degrees}
    Which way an entity faces. The angles are worked out afresh, so pitch is within 90 and the others within 180.
    entity: Which one.
    global: True to count from the world's axes, False from its parent's.
 */
float do_EntityPitchYawRoll(Entity *entity, int32_t global, int32_t which) {
    return vec3_component(quat_to_euler(pose_in(entity, global).rotation), which) + 0;
}

/*: EntityDistance(source_entity:entity, destination_entity:entity) -> float
    How far apart two entities' origins are in the world.
    source_entity, destination_entity: The two.
 */
float do_EntityDistance(Entity *source_entity, Entity *destination_entity) {
    return vec3_length(line_between(source_entity, destination_entity));
}

/*: Delta{Pitch,Yaw}(src_entity:entity, dest_entity:entity) -> float {degrees}
    How far one entity would have to turn to face another, the short way round.
    src_entity: The one that would turn.
    dest_entity: The one that it would face.
 */
float do_DeltaPitchYaw(Entity *src_entity, Entity *dest_entity, int32_t which) {
    Vec3 wanted = line_between(src_entity, dest_entity), now = entity_world_matrix(src_entity)->linear.z;
    float turn = which == 0 ? pitch_of(wanted) - pitch_of(now) : yaw_of(wanted) - yaw_of(now);
    return turn < -180 ? turn + 360 : turn >= 180 ? turn - 360 : turn;
}

/*: Vector{Pitch,Yaw}(x#, y#, z#) -> float {degrees}
    The angle that RotateEntity needs to face along a direction.
    x, y, z: [any] The direction.
 */
float do_VectorPitchYaw(float x, float y, float z, int32_t which) {
    return which == 0 ? pitch_of(vec3(x, y, z)) : yaw_of(vec3(x, y, z));
}

/*: GetMatElement(entity:entity, row, column) -> float
    One number of an entity's world matrix.
    entity: Which one.
    row: [0..3] 0, 1 and 2 are its X, Y and Z axes, scale included. 3 is its position.
    column: [0..3] 0, 1 and 2 are x, y and z.
 */
float do_GetMatElement(Entity *entity, int32_t row, int32_t column) {
    const Affine *matrix = entity_world_matrix(entity);
    const Vec3 rows[] = {matrix->linear.x, matrix->linear.y, matrix->linear.z, matrix->translation};
    return column == 3 ? (float)(row == 3) : vec3_component(rows[row], column);
}

static Affine space_of(Entity *entity) {
    return entity ? *entity_world_matrix(entity) : AFFINE_IDENTITY;
}

/*: TFormPoint(x#, y#, z#, source_entity:entity?, dest_entity:entity?)
    Converts a point from one entity's coordinates to another's, for TFormedX, TFormedY and TFormedZ to read.
    x, y, z: [any] The point.
    source_entity, dest_entity: Whose coordinates it is in, and whose are wanted. 0 is the world.
 */
void do_TFormPoint(float x, float y, float z, Entity *source_entity, Entity *dest_entity) {
    Vec3 in_world = affine_apply(space_of(source_entity), vec3(x, y, z));
    Affine destination = space_of(dest_entity);
    scene_current()->transformed =
        mat3_apply(mat3_inverse(destination.linear), vec3_sub(in_world, destination.translation));
}

static Mat3 axes_between(Entity *source, Entity *destination) {
    return mat3_mul(mat3_inverse(space_of(destination).linear), space_of(source).linear);
}

/*: TFormVector(x#, y#, z#, source_entity:entity?, dest_entity:entity?)
    As TFormPoint, for a displacement: it is turned and scaled, but the entities' positions do not count.
    x, y, z: [any] The displacement.
    source_entity, dest_entity: Whose axes it is in, and whose are wanted. 0 is the world.
 */
void do_TFormVector(float x, float y, float z, Entity *source_entity, Entity *dest_entity) {
    scene_current()->transformed = mat3_apply(axes_between(source_entity, dest_entity), vec3(x, y, z));
}

/*: TFormNormal(x#, y#, z#, source_entity:entity?, dest_entity:entity?)
    As TFormVector, for the direction that a surface faces. The result is square to that surface, and 1 long.
    x, y, z: [any] The direction.
    source_entity, dest_entity: Whose axes it is in, and whose are wanted. 0 is the world.
 */
void do_TFormNormal(float x, float y, float z, Entity *source_entity, Entity *dest_entity) {
    Mat3 normals = mat3_cofactor(axes_between(source_entity, dest_entity));
    scene_current()->transformed = vec3_normalize(mat3_apply(normals, vec3(x, y, z)));
}

/*: TFormed{X,Y,Z}() -> float
    The result of the last TFormPoint, TFormVector or TFormNormal.
 */
float do_TFormedXYZ(int32_t which) {
    return vec3_component(scene_current()->transformed, which);
}
