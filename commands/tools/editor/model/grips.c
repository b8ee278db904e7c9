// Lists the grips of a selection.
#include "commands/tools/editor/model/grips.h"

#include "commands/tools/editor/model/scaling.h"
#include "core/dynamics/joints/families.h"

// A 3D geometry with more vertices is a model, which is not for editing by hand.
enum { SOLID_VERTEX_LIMIT = 64 };

static Vec3 unit_axis(int32_t axis) {
    return vec3(axis == 0, axis == 1, axis == 2);
}

static void add(Grips *grips, Grip grip) {
    (void)ARRAY_PUSH(grips, grip);
}

static void add_point(Grips *grips, GripKind kind, const SceneLine *line, int32_t parameter, Pose space,
                      int32_t object) {
    Vec3 point = pose_apply(space, line_vector(line, parameter));
    add(grips, (Grip){kind, point, point, .object = object, .line = line, .parameter = parameter, .space = space});
}

static void list_vertices(const Model *model, int32_t shape, Pose pose, Grips *grips) {
    const Document *document = &model->document;
    int32_t geometry = edit_geometry(model, shape), before = grips->count;
    for (int32_t i = 0; geometry && i < document->lines.count; i++) {
        const SceneLine *line = document->lines.items[i];
        if (line_subject(line) == geometry && command_is(line->command, "AddPhysicsVertex"))
            add_point(grips, GRIP_VERTEX, line, 1, pose, shape);
    }
    if (!model_is_planar(model) && grips->count - before > SOLID_VERTEX_LIMIT)
        grips->count = before;
}

static void list_shape(const Model *model, int32_t shape, Grips *grips) {
    const SceneLine *maker = document_maker(&model->document, shape);
    Pose pose = edit_pose(model, shape);
    Vec3 size;
    int32_t count = edit_size(model, shape, &size);
    for (int32_t side = 0; count > 0 && side < (model_is_planar(model) ? 4 : 6); side++) {
        // A round shape's first length serves for every axis that has none of its own.
        int32_t length = side / 2 < count ? side / 2 : 0;
        Vec3 axis = quat_rotate(pose.rotation, vec3_scale(unit_axis(side / 2), side % 2 ? -1 : 1));
        add(grips, (Grip){GRIP_SIZE, vec3_add_scaled(pose.position, axis, vec3_component(size, length) / 2),
                          pose.position, axis, .object = shape, .parameter = length});
    }
    for (int32_t first = 1; command_is(maker->command, "PhysicsBodyEdge") && first < 5; first += 2)
        add_point(grips, GRIP_POINT, maker, first, pose, shape);
    list_vertices(model, shape, pose, grips);
}

typedef struct {
    const Joint *state;
    int32_t object;
    Pose frames[2];
    Vec3 centre_of_b;
    float reach;
} JointView;

static void add_swing(const JointView *joint, const SceneLine *line, int32_t parameter, Grips *grips) {
    Mat3 axes = quat_to_matrix(joint->frames[0].rotation);
    bool is_cone = command_is(line->command, "PhysicsBallJointConeLimit");
    Vec3 origin = joint->frames[0].position;
    Vec3 axis = joint->state->type == JOINT_HINGE || is_cone ? axes.z
                : joint->state->type == JOINT_WHEEL          ? vec3_negate(axes.x)
                                                             : axes.x;
    // A hinge's arc is drawn where its body swings.
    Vec3 arm = quat_rotate(quat_mul(joint->frames[0].rotation, quat_conjugate(joint->frames[1].rotation)),
                           vec3_sub(joint->centre_of_b, origin));
    arm = vec3_add_scaled(arm, axis, -vec3_dot(arm, axis));
    bool has_arm = joint->state->type == JOINT_HINGE && vec3_length(arm) > joint->reach / 100;
    Vec3 zero = vec3_scale(has_arm ? vec3_normalize(arm) : is_cone ? axes.x : axes.y, joint->reach);
    Vec3 point = vec3_add(origin, quat_rotate(quat_from_axis_angle(axis, line->arguments[parameter].f), zero));
    add(grips, (Grip){GRIP_SWING, point, origin, axis, zero, joint->object, line, parameter, POSE_IDENTITY});
}

static void add_travel(const JointView *joint, const SceneLine *line, int32_t parameter, Grips *grips) {
    Vec3 origin = joint->frames[0].position;
    Vec3 axis = joint->state->type == JOINT_DISTANCE ? vec3_normalize(vec3_sub(joint->frames[1].position, origin))
                                                     : quat_rotate(joint->frames[0].rotation, unit_axis(0));
    add(grips, (Grip){GRIP_TRAVEL, vec3_add_scaled(origin, axis, line->arguments[parameter].f), origin, axis,
                      .object = joint->object, .line = line, .parameter = parameter});
}

static void list_limit(const JointView *joint, const SceneLine *line, Grips *grips) {
    if (!strstr(line->command->name, "Limit") || command_parameter(line->command, "enable") != 1 ||
        !line->arguments[1].i)
        return;
    for (int32_t i = 2; i < line->command->parameter_count; i++) {
        const UnitInfo *unit = line->command->parameters[i].unit;
        if (unit)
            (unit->is_pixels_in_2d ? add_travel : add_swing)(joint, line, i, grips);
    }
}

static void list_joint_maker(const JointView *joint, const SceneLine *maker, bool has_frames, Grips *grips) {
    const CommandInfo *command = maker->command;
    Mat3 axes = quat_to_matrix(joint->frames[0].rotation);
    for (int32_t first = 0, size; first < command->parameter_count; first += size) {
        const ParameterInfo *parameter = &command->parameters[first];
        size = parameter_group_size(command, first);
        if (size > 1 && parameter->unit && (!has_frames || parameter->name[0] == 'g'))
            add_point(grips, GRIP_POINT, maker, first, POSE_IDENTITY, joint->object);
        if (size == 1 || parameter->unit)
            continue;
        Vec3 axis = joint->state->type == JOINT_HINGE || strcmp(parameter->name, "axle_x") == 0 ? axes.z : axes.x;
        Vec3 origin = joint->frames[0].position;
        add(grips, (Grip){GRIP_AXIS, vec3_add_scaled(origin, axis, joint->reach), origin, axis, .object = joint->object,
                          .line = maker, .parameter = first});
    }
}

static void list_joint(const Model *model, int32_t object, float reach, Grips *grips) {
    const Document *document = &model->document;
    const World *world = model->build.world->core;
    const SceneLine *maker = document_maker(document, object);
    const Joint *state = build_joint(&model->build, object);
    JointView joint = {.state = state, .object = object, .reach = reach};
    joint.centre_of_b = vec3_scale(world_body(world, state->body[1])->center, model_scale(model));
    for (int32_t side = 0; side < 2; side++) {
        joint.frames[side] = joint_world_frame(world, state, side);
        joint.frames[side].position = vec3_scale(joint.frames[side].position, model_scale(model));
    }
    int32_t ends[2];
    edit_joint_ends(maker, ends);
    list_joint_maker(&joint, maker, document_find(document, object, "PhysicsJointFrame") != NULL, grips);
    for (int32_t i = 0; i < document->lines.count; i++) {
        const SceneLine *line = document->lines.items[i];
        if (line->made || line_subject(line) != object)
            continue;
        if (command_is(line->command, "PhysicsJointFrame"))
            add_point(grips, GRIP_POINT, line, 2, edit_pose(model, ends[line->arguments[1].i]), object);
        if (command_is(line->command, "PhysicsMouseJointTarget"))
            add_point(grips, GRIP_POINT, line, 1, POSE_IDENTITY, object);
        list_limit(&joint, line, grips);
    }
}

static void list_picture(int32_t body, Pose pose, Bounds bounds, Grips *grips) {
    for (int32_t place = 0; place < 9; place++) {
        int32_t column = place % 3 - 1, row = place / 3 - 1;
        Vec3 way = {(float)column, (float)row, 0}, point = vec3_mul(way, bounds.max);
        if (column || row)
            add(grips, (Grip){GRIP_PICTURE, pose_apply(pose, point), pose_apply(pose, vec3_negate(point)),
                              vec3_abs(way), .object = body, .space = pose});
    }
}

// In 2D it stands clear of the shape, and turns with it.
static void add_planar_turn(const Model *model, int32_t object, Pose pose, float reach, Grips *grips) {
    int32_t shape = edit_sole_shape(model, object);
    Vec3 size = VEC3_ZERO;
    float height = shape && edit_size(model, shape, &size) == 1 ? size.x : size.y;
    Bounds picture;
    if (edit_picture_bounds(model, object, &picture))
        height = bounds_size(picture).y;
    Vec3 point = pose_apply(pose, vec3(0, height > 0 ? -height / 2 - reach / 2 : -reach, 0));
    add(grips, (Grip){GRIP_TURN, point, pose.position, unit_axis(2), .object = object});
}

void grips_list(const Model *model, const IntArray *selection, int32_t shown, float reach, Grips *grips) {
    int32_t object = selection->count ? selection->items[0] : 0;
    HandleKind kind = document_kind(&model->document, object);
    grips->count = 0;
    if (kind == KIND_JOINT && selection->count == 1)
        list_joint(model, object, reach, grips);
    for (int32_t first = 1;
         kind == KIND_SOFT && command_is(document_maker(&model->document, object)->command, "CreatePhysicsRope") &&
         first <= 4;
         first += 3)
        add_point(grips, GRIP_POINT, document_maker(&model->document, object), first, POSE_IDENTITY, object);
    if (kind == KIND_WHEEL)
        add_point(grips, GRIP_POINT, document_maker(&model->document, object), 2,
                  edit_pose(model, document_body_of(&model->document, object)), object);
    if (kind != KIND_BODY && kind != KIND_SHAPE)
        return;
    Pose pose = edit_pose(model, object);
    bool is_planar = model_is_planar(model);
    Bounds picture;
    if (selection->count == 1 && edit_picture_bounds(model, object, &picture))
        list_picture(object, pose, picture, grips);
    else if ((is_planar || shown & GRIPS_SIZE) && selection->count == 1 && edit_sole_shape(model, object))
        list_shape(model, edit_sole_shape(model, object), grips);
    if (is_planar)
        add_planar_turn(model, object, pose, reach, grips);
    for (int32_t i = 0; i < 3 && !is_planar; i++) {
        Vec3 axis = unit_axis(i), across = vec3_normalize(vec3_sub(unit_axis((i + 1) % 3), unit_axis((i + 2) % 3)));
        if (shown & GRIPS_MOVE)
            add(grips,
                (Grip){GRIP_ARROW, vec3_add_scaled(pose.position, axis, reach), pose.position, axis, .object = object});
        if (shown & GRIPS_TURN)
            add(grips, (Grip){GRIP_TURN, vec3_add_scaled(pose.position, across, reach), pose.position, axis,
                              .object = object});
    }
}
