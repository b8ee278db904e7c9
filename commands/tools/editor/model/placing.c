// Where things are and how large, as the document's lines say.
#include "commands/tools/editor/model/edits.h"
#include "commands/tools/editor/model/ropes.h"

static const double PIXEL_STEP = 0.01, METRE_STEP = 0.0001, DEGREE_STEP = 0.01;

float round_to_step(float value, double step) {
    return (float)(floor((double)value / step + 0.5) * step) + 0.0f;
}

static Vec3 round_vector(Vec3 vector, double step) {
    return vec3(round_to_step(vector.x, step), round_to_step(vector.y, step), round_to_step(vector.z, step));
}

Vec3 edit_round(const Model *model, Vec3 lengths) {
    if (model_is_planar(model))
        lengths.z = 0;
    return round_vector(lengths, model_is_planar(model) ? PIXEL_STEP : METRE_STEP);
}

Quat line_rotation(const SceneLine *line, int32_t first) {
    Vec3 angles = line_vector(line, first);
    return quat_from_euler(angles.x, angles.y, angles.z);
}

void line_set_rotation(SceneLine *line, int32_t first, Quat rotation, bool is_planar) {
    Vec3 angles = round_vector(quat_to_euler(rotation), DEGREE_STEP);
    line_set_vector(line, first, is_planar ? vec3(0, 0, angles.z) : angles);
}

static void apply_to_pose(const SceneLine *line, Pose *pose) {
    static const char *const placers[] = {"PhysicsBodyPosition", "CreatePhysicsBody2D", "CreatePhysicsRope",
                                          "CreatePhysicsSheet", NULL};
    if (command_is_among(line->command, placers))
        pose->position = line_vector(line, 1);
    else if (command_is(line->command, "PhysicsBodyRotation"))
        pose->rotation = line_rotation(line, 1);
    else if (command_is(line->command, "PhysicsBodyAngle"))
        pose->rotation = quat_from_axis_angle(vec3(0, 0, 1), line->arguments[1].f);
    else if (command_is(line->command, "PhysicsBodyQuat"))
        pose->rotation = quat_normalize(
            (Quat){line->arguments[1].f, line->arguments[2].f, line->arguments[3].f, line->arguments[4].f});
    else if (command_is(line->command, "PhysicsShapeOffset"))
        *pose = (Pose){line_vector(line, 1), line_rotation(line, 4)};
}

// A body's in the world, or a shape's in its body.
static Pose own_pose(const Document *document, int32_t object) {
    Pose pose = POSE_IDENTITY;
    for (int32_t i = 0; object && i < document->lines.count; i++) {
        const SceneLine *line = document->lines.items[i];
        if (line->made == object || line_subject(line) == object)
            apply_to_pose(line, &pose);
    }
    return pose;
}

static Pose parent_pose(const Document *document, int32_t object) {
    bool is_shape = document_kind(document, object) == KIND_SHAPE;
    return own_pose(document, is_shape ? document_body_of(document, object) : 0);
}

bool object_is_carried(const Document *document, int32_t object) {
    return document_kind(document, object) == KIND_BODY || document_kind(document, object) == KIND_SOFT;
}

Pose edit_pose(const Model *model, int32_t object) {
    return pose_mul(parent_pose(&model->document, object), own_pose(&model->document, object));
}

static bool is_turned_from(Quat a, Quat b) {
    return vec3_length(quat_vector(quat_mul(a, quat_conjugate(b)))) > 1e-5f;
}

static void position_body(Model *model, int32_t body, Vec3 position) {
    const SceneLine *maker = document_maker(&model->document, body);
    bool is_in_maker = command_is(maker->command, "CreatePhysicsBody2D") &&
                       !document_find(&model->document, body, "PhysicsBodyPosition");
    SceneLine line = is_in_maker ? *maker : line_about("PhysicsBodyPosition", body);
    line_set_vector(&line, 1, edit_round(model, position));
    if (is_in_maker)
        document_replace(&model->document, maker, line);
    else
        edit_set(model, line);
}

static void rotate_body(Model *model, int32_t body, Quat rotation) {
    Document *document = &model->document;
    for (const SceneLine *other; (other = document_find(document, body, "PhysicsBodyAngle")) ||
                                 (other = document_find(document, body, "PhysicsBodyQuat"));)
        document_remove(document, other);
    SceneLine line = line_about("PhysicsBodyRotation", body);
    line_set_rotation(&line, 1, rotation, model_is_planar(model));
    edit_set(model, line);
}

void edit_place(Model *model, int32_t object, Pose pose) {
    const Document *document = &model->document;
    if (!document_maker(document, object))
        return;
    Pose before = own_pose(document, object);
    pose = pose_relative(parent_pose(document, object), pose);
    bool is_moved = !vec3_equal(edit_round(model, before.position), edit_round(model, pose.position));
    bool is_turned = is_turned_from(before.rotation, pose.rotation);
    if (document_kind(document, object) == KIND_BODY) {
        if (is_moved)
            position_body(model, object, pose.position);
        if (is_turned)
            rotate_body(model, object, pose.rotation);
    } else if (is_moved || is_turned) {
        SceneLine line = line_about("PhysicsShapeOffset", object);
        line_set_vector(&line, 1, edit_round(model, pose.position));
        line_set_rotation(&line, 4, pose.rotation, model_is_planar(model));
        edit_set(model, line);
    }
}

void edit_joint_ends(const SceneLine *joint, int32_t ends[2]) {
    bool has_two = joint->command->parameters[1].kinds[0] != NULL;
    ends[0] = has_two ? joint->arguments[0].i : 0;
    ends[1] = joint->arguments[has_two].i;
}

static Vec3 moved_point(Movement movement, Vec3 point) {
    return vec3_add(vec3_add(movement.pivot, quat_rotate(movement.turn, vec3_sub(point, movement.pivot))),
                    movement.shift);
}

// A shared anchor goes with B. Axes and a pulley's wheels go only when the whole joint does.
static void carry_joint(Model *model, const SceneLine *joint, const bool moves[2], bool is_whole, Movement movement) {
    SceneLine line = *joint;
    const CommandInfo *command = line.command;
    for (int32_t first = 0, size; first < command->parameter_count; first += size) {
        const char *name = command->parameters[first].name;
        size = parameter_group_size(command, first);
        bool is_point = command->parameters[first].unit != NULL;
        bool goes = strcmp(name, "ax") == 0 ? moves[0] : !is_point || name[0] == 'g' ? is_whole : moves[1];
        if (size == 1 || !goes)
            continue;
        Vec3 vector = line_vector(&line, first);
        line_set_vector(&line, first,
                        is_point ? edit_round(model, moved_point(movement, vector))
                                 : round_vector(quat_rotate(movement.turn, vector), METRE_STEP));
    }
    document_replace(&model->document, joint, line);
}

// For what has its geometry in the world, such as a path.
static void carry_geometry(Model *model, int32_t object, Movement movement) {
    Document *document = &model->document;
    int32_t geometry = line_resource(document, document_maker(document, object));
    for (int32_t i = 0; geometry && i < document->lines.count; i++) {
        SceneLine line = *document->lines.items[i];
        if (line_subject(&line) != geometry || !command_is(line.command, "AddPhysicsVertex"))
            continue;
        line_set_vector(&line, 1, edit_round(model, moved_point(movement, line_vector(&line, 1))));
        document_replace(document, document->lines.items[i], line);
    }
}

// A path's points are in that frame, so they go wherever it does.
static bool sets_first_frame(const Document *document, int32_t joint) {
    for (int32_t i = 0; i < document->lines.count; i++) {
        const SceneLine *line = document->lines.items[i];
        if (command_is(line->command, "PhysicsJointFrame") && line_subject(line) == joint && line->arguments[1].i == 0)
            return true;
    }
    return false;
}

// The lines that fix one end of a joint to a body that stays where it is, or to the world for 0.
static void carry_end(Model *model, int32_t joint, int32_t side, int32_t body, Movement movement) {
    Document *document = &model->document;
    for (int32_t i = 0; i < document->lines.count; i++) {
        SceneLine line = *document->lines.items[i];
        bool is_frame = command_is(line.command, "PhysicsJointFrame") && line.arguments[1].i == side;
        bool is_target = side == 0 && command_is(line.command, "PhysicsMouseJointTarget");
        if (line_subject(&line) != joint || (!is_frame && !is_target))
            continue;
        Pose space = edit_pose(model, body);
        Vec3 point = moved_point(movement, pose_apply(space, line_vector(&line, 1 + is_frame)));
        line_set_vector(&line, 1 + is_frame, edit_round(model, pose_unapply(space, point)));
        if (is_frame && is_turned_from(movement.turn, QUAT_IDENTITY)) {
            Quat turned = quat_mul(movement.turn, quat_mul(space.rotation, line_rotation(&line, 5)));
            line_set_rotation(&line, 5, quat_mul(quat_conjugate(space.rotation), turned), model_is_planar(model));
        }
        document_replace(document, document->lines.items[i], line);
    }
}

// A rope's end goes with the body that it is tied to, and any other end with the rope itself, or as a cord's does.
static void carry_soft(Model *model, int32_t soft, const IntArray *objects, Movement movement) {
    const SceneLine *maker = document_maker(&model->document, soft), *pins[2] = {NULL, NULL};
    SceneLine line = *maker;
    bool is_listed = objects_include(objects, soft), moves[2];
    if (command_is(line.command, "CreatePhysicsRope"))
        rope_end_pins(model, soft, pins);
    int32_t bodies[] = {pins[0] ? pins[0]->arguments[2].i : 0, pins[1] ? pins[1]->arguments[2].i : 0};
    for (int32_t side = 0; side < 2; side++)
        moves[side] = bodies[side] ? objects_include(objects, bodies[side])
                                   : is_listed || (movement.takes_anchors && objects_include(objects, bodies[!side]));
    for (int32_t i = 0, side = 0; i < line.command->parameter_count; i++)
        if (parameter_world_axis(line.command, i) == 0 && moves[side++])
            line_set_vector(&line, i, edit_round(model, moved_point(movement, line_vector(&line, i))));
    if (moves[0] || moves[1])
        edit_replace_line(model, maker, line);
    if (is_listed)
        carry_geometry(model, soft, movement);
}

void edit_move(Model *model, const IntArray *objects, Movement movement) {
    Document *document = &model->document;
    int32_t body_count = 0;
    for (int32_t i = 0; i < objects->count; i++)
        body_count += document_kind(document, objects->items[i]) == KIND_BODY;
    movement.takes_anchors |= body_count > 1;
    for (int32_t at = 0, soft; (soft = document_next(document, KIND_SOFT, 0, &at));)
        carry_soft(model, soft, objects, movement);
    for (int32_t i = 0; i < objects->count; i++) {
        int32_t object = objects->items[i];
        HandleKind kind = document_kind(document, object);
        if (kind != KIND_BODY &&
            (kind != KIND_SHAPE || objects_include(objects, line_subject(document_maker(document, object)))))
            continue;
        Pose pose = edit_pose(model, object);
        edit_place(model, object, (Pose){moved_point(movement, pose.position), quat_mul(movement.turn, pose.rotation)});
    }
    for (int32_t at = 0, joint; (joint = document_next(document, KIND_JOINT, 0, &at));) {
        int32_t ends[2];
        edit_joint_ends(document_maker(document, joint), ends);
        bool is_listed = objects_include(objects, joint);
        bool moves[] = {is_listed || objects_include(objects, ends[0]), is_listed || objects_include(objects, ends[1])};
        bool is_whole = moves[1] && (moves[0] || !ends[0]);
        bool is_cord = command_parameter(document_maker(document, joint)->command, "ax") >= 0;
        moves[0] |= is_whole && (!is_cord || movement.takes_anchors);
        if (moves[0] || moves[1])
            carry_joint(model, document_maker(document, joint), moves, is_whole, movement);
        if (moves[0] && line_resource(document, document_maker(document, joint)) && !sets_first_frame(document, joint))
            carry_geometry(model, joint, movement);
        for (int32_t side = 0; side < 2; side++)
            if (moves[side] && !objects_include(objects, ends[side]))
                carry_end(model, joint, side, ends[side], movement);
    }
}

// The line whose arguments from 1 on are the shape's lengths.
static const SceneLine *sizing_line(const Document *document, int32_t shape) {
    const SceneLine *resizing = document_find(document, shape, "PhysicsShapeSize");
    return resizing ? resizing : document_maker(document, shape);
}

int32_t edit_size(const Model *model, int32_t shape, Vec3 *size) {
    const CommandInfo *command = document_maker(&model->document, shape)->command;
    bool is_sized = command_parameter(command, "width") == 1 || command_parameter(command, "diameter") == 1;
    int32_t count = is_sized ? command->required_count - 1 : 0;
    const Value *lengths = sizing_line(&model->document, shape)->arguments + 1;
    *size = vec3(count > 0 ? lengths[0].f : 0, count > 1 ? lengths[1].f : 0, count > 2 ? lengths[2].f : 0);
    return count;
}

void edit_resize(Model *model, int32_t shape, Vec3 size) {
    const SceneLine *old = sizing_line(&model->document, shape);
    SceneLine line = *old;
    for (int32_t i = edit_size(model, shape, &(Vec3){0}); i > 0; i--)
        line.arguments[i].f = vec3_component(edit_round(model, size), i - 1);
    document_replace(&model->document, old, line);
}

int32_t edit_sole_shape(const Model *model, int32_t object) {
    const Document *document = &model->document;
    if (document_kind(document, object) != KIND_BODY)
        return document_kind(document, object) == KIND_SHAPE ? object : 0;
    int32_t at = 0, shape = document_next(document, KIND_SHAPE, object, &at);
    return document_next(document, KIND_SHAPE, object, &at) ? 0 : shape;
}

int32_t edit_geometry(const Model *model, int32_t shape) {
    const SceneLine *maker = document_maker(&model->document, shape);
    return maker->command->parameter_count > 1 && maker->command->parameters[1].kinds[0] ? maker->arguments[1].i : 0;
}
